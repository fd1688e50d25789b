"""The worksheet command."""

import sys
from argparse import Namespace
from pathlib import Path

from game.cli.own_code import explaining
from game.formats import class_list
from game.formats.decks import read_deck
from game.formats.sheet_rows import read_sheet
from game.formats.worksheet import file_names, making_pages
from game.text.language import _
from game.text.packages import require
from game.text.parsing import UserError
from game.text.phrases import tr


def write(options: Namespace) -> None:
    with explaining(options.code):
        deck = read_deck(Path(options.target), options.code.for_readers)
    if options.columns is not None and not options.names:
        raise UserError(tr("--columns says where the names are in the file of --names."))
    students = _students(options.names, options.columns) if options.names else []
    require("pygame")
    from game.ui.lesson.slide_art import slide_picture

    said = 0
    with explaining(options.code):
        for share in making_pages(deck, slide_picture, options.out.joinpath, students):
            if (percent := int(share * 10) * 10) > said and (students or sys.stderr.isatty()):
                print(f"{(said := percent)}%", file=sys.stderr, flush=True)
    for name in file_names(students):
        print(options.out / name)


def _students(path: Path, typed: str | None) -> list[str]:
    """They are listed first, so that the teacher sees what will be printed."""
    sheet = read_sheet(path)
    if typed is not None:
        columns = class_list.typed_columns(sheet, typed)
    else:
        columns = class_list.guess_columns(sheet)
        if doubt := class_list.doubt_about(sheet, columns):
            previews = class_list.column_previews(sheet, columns.heading).values()
            advice = _(
                "Say which columns to print, by their headings: --columns Surname,Forename. "
                "If they have no headings, give their numbers: --columns 1,2"
            )
            raise UserError("\n".join([doubt, *(f"  {text}" for text in previews), tr(advice)]))
    students = class_list.students_in(sheet, columns)
    listed = (f"  {name}" for name in students.names)
    print(sheet.source, *listed, students.summary(), sep="\n", file=sys.stderr)
    return students.names

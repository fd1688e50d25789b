"""Worksheets from the window."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from game.formats import storage
from game.formats.decks import Deck
from game.formats.homework import LONGEST_NAME, MOST_STUDENTS, parse_names, read_names
from game.formats.worksheet import making_pages
from game.gfx.text_field import TextField
from game.text.language import _
from game.text.phrases import tr
from game.ui.lesson.slide_art import slide_picture
from game.ui.overlays.choices import Choice
from game.ui.overlays.file_list import FileList
from game.ui.shell import Shell


def offer_worksheets(shell: Shell, deck: Deck) -> None:
    def start(students: Sequence[str] = ()) -> None:
        stem = f"{str(deck.title)[:28]} {tr('Worksheet')}"
        shell.exports.start(stem, ".html", partial(_steps, deck, students))

    def type_names() -> None:
        note = tr("One on each line. Shift+Enter starts a line, and Ctrl+V pastes a column.")
        shell.ask(
            tr("The students' names"),
            lambda text: start(parse_names(text)),
            note,
            TextField(
                style="body", longest=LONGEST_NAME * MOST_STUDENTS // 5, rows=8, has_lines=True
            ),
            lambda text: tr("Students: {count}", count=len(parse_names(text))) + "\n" + note,
        )

    def pick_file() -> None:
        shell.overlay = FileList(
            shell.controls,
            storage.home().absolute(),
            lambda path: start(read_names(path)),
            _("The students' names"),
            (".txt", ".csv", ".tsv"),
        )

    choices = [
        Choice(tr("The same sheet for everyone"), start),
        Choice(tr("A sheet for each student: type the names…"), type_names),
        Choice(tr("A sheet for each student: a file of names…"), pick_file),
    ]
    note = tr("Open the saved page in a browser, and print it. The answers are saved beside it.")
    shell.offer(_("Worksheets"), lambda: choices, note)


def _steps(deck: Deck, students: Sequence[str], path: Path) -> Iterator[float]:
    files: dict[str, str] = {}
    yield from making_pages(deck, slide_picture, files, students)
    storage.write(path, files.pop("worksheet.html"))
    for name, text in files.items():
        storage.write(path.with_name(f"{path.stem}-{name}"), text)

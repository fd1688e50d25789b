"""Worksheets from the window."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from game.formats import sheet_rows, storage
from game.formats.class_list import LONGEST_NAME, MOST_STUDENTS
from game.formats.decks import Deck
from game.formats.placeholders import mended_question
from game.formats.worksheet import making_pages
from game.gfx.text_field import TextField
from game.text.language import _
from game.text.phrases import tr
from game.ui.lesson.class_pages import ClassPages
from game.ui.lesson.fields import offer_placeholders
from game.ui.lesson.slide_art import slide_picture
from game.ui.overlays.choices import Choice
from game.ui.overlays.file_list import FileList
from game.ui.shell import Shell


def offer_worksheets(
    shell: Shell, deck: Callable[[], Deck], reword: Callable[[int, str], None]
) -> None:
    """`deck` gives it as it is now, and `reword` changes the question of one of its slides."""

    def start(students: Sequence[str] = ()) -> None:
        stem = f"{str(deck().title)[:28]} {tr('Worksheet')}"
        shell.exports.start(stem, ".html", partial(_steps, deck(), students))

    def check_questions(then: Callable[[], None]) -> None:
        def mend(index: int, question: str) -> None:
            reword(index, question)
            check_questions(then)

        for index, slide in enumerate(deck().slides):
            if mended := mended_question(slide):
                offer_placeholders(shell, index, mended, partial(mend, index))
                return
        then()

    def show(sheet: sheet_rows.Sheet) -> None:
        ClassPages(shell, sheet, start).open()

    def type_names() -> None:
        title = tr("The students' names")
        shell.ask(
            title,
            lambda text: show(sheet_rows.parse_sheet(text, title)),
            tr("One on each line. Shift+Enter starts a line, and Ctrl+V pastes a column."),
            TextField(
                style="body", longest=LONGEST_NAME * MOST_STUDENTS // 5, rows=8, has_lines=True
            ),
        )

    def pick_file() -> None:
        shell.overlay = FileList(
            shell.controls,
            storage.home().absolute(),
            lambda path: show(sheet_rows.read_sheet(path)),
            _("The students' names"),
            sheet_rows.SUFFIXES,
        )

    choices = [
        Choice(tr("The same sheet for everyone"), start),
        Choice(
            tr("A sheet for each student: type the names…"), partial(check_questions, type_names)
        ),
        Choice(
            tr("A sheet for each student: a file of names…"), partial(check_questions, pick_file)
        ),
    ]
    note = tr("Open the saved page in a browser, and print it. The answers are saved beside it.")
    if not any(slide.vary for slide in deck().slides):
        note += "\n" + tr("No slide varies in homework, so everyone gets the same numbers.")
    shell.offer(_("Worksheets"), lambda: choices, note)


def _steps(deck: Deck, students: Sequence[str], path: Path) -> Iterator[float]:
    def path_of(name: str) -> Path:
        return path if name == "worksheet.html" else path.with_name(f"{path.stem}-{name}")

    return making_pages(deck, slide_picture, path_of, students)

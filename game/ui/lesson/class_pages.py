"""From a class list to its names: the teacher ticks the columns if need be, and sees the names."""

from collections.abc import Callable, Sequence
from functools import partial

from game.formats import class_list
from game.formats.class_list import Columns, Students
from game.formats.sheet_rows import Sheet
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.overlays.choices import Choice
from game.ui.shell import Shell


class ClassPages:
    def __init__(self, shell: Shell, sheet: Sheet, take: Callable[[Sequence[str]], None]) -> None:
        self._shell, self._sheet, self._take = shell, sheet, take
        self._columns = class_list.guess_columns(sheet)
        self._has_columns = len(class_list.used_columns(sheet)) > 1

    def open(self) -> None:
        if self._columns.numbers:
            self._offer_names()
        else:
            self._offer_columns()

    def _offer_columns(self) -> None:
        sheet = self._sheet
        heading = self._columns.heading or class_list.first_full_row(sheet)
        previews = {row: class_list.column_previews(sheet, row) for row in (None, heading)}

        def tick(column: int) -> None:
            numbers = tuple(sorted({*self._columns.numbers} ^ {column}))
            self._columns = self._columns._replace(numbers=numbers)

        def tick_heading() -> None:
            self._columns = Columns(
                self._columns.numbers, None if self._columns.heading else heading
            )

        def go_on() -> None:
            if not self._columns.numbers:
                raise UserError(tr("Tick the columns that hold the names."))
            self._offer_names()

        def choices() -> list[Choice]:
            now, label = self._columns, tr("Line {line} is the headings", line=heading.line)
            return [
                Choice(tr("Show the names"), go_on, stays=True),
                Choice(label, tick_heading, is_on=now.heading is not None, stays=True),
                *(
                    Choice(text, partial(tick, n), "", n in now.numbers, True, sheet.source)
                    for n, text in previews[now.heading].items()
                ),
            ]

        note = tr("Tick the columns that hold the names.")
        self._shell.offer(_("The students' names"), choices, note)

    def _offer_names(self) -> None:
        students = class_list.students_in(self._sheet, self._columns)
        doubt = class_list.doubt_about(self._sheet, self._columns)
        unticked: set[int] = set()

        def make() -> None:
            names = [name for n, name in enumerate(students.names) if n not in unticked]
            if not names:
                raise UserError(tr("Tick at least one name."))
            self._take(names)
            self._shell.overlay = None

        def choices() -> list[Choice]:
            count = len(students.names) - len(unticked)
            found = [Choice(tr("Make the sheets: {count}", count=count), make, stays=True)]
            if self._has_columns:
                found.append(Choice(tr("Choose other columns…"), self._offer_columns))
            for n, name in enumerate(students.names):
                tick = partial(unticked.symmetric_difference_update, {n})
                found.append(Choice(name, tick, is_on=n not in unticked, stays=True))
            return found

        self._shell.offer(_("The students' names"), choices, _note(students, doubt))


def _note(students: Students, doubt: str) -> str:
    advice = tr("Each ticked name is printed on a sheet, just as it is here.")
    return "\n".join(filter(None, [students.summary(), advice, doubt]))

"""The students' names in a class list. Its other columns are private, and never leave it."""

import itertools
import re
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from game.formats.name_headings import (
    NamePart,
    is_a_class,
    is_a_sum,
    name_columns,
    part_headed,
    plain,
)
from game.formats.sheet_rows import Sheet, SheetRow
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

MOST_STUDENTS = 500
LONGEST_NAME = 100
_MOST_TITLE_ROWS = 20
_NOT_CLEAR = _("It is not clear which columns hold the names.")
_LIST_MARK = re.compile(r"^(\d+[.)]|[-•*]) +")  # as in "12. Ana Ruiz"
# A date, a mark, an address, a remark, or a second line.
_MORE_THAN_A_NAME = re.compile(r"\d[.,/-]\d|\d{4}|[@#(\[:;|\n]| [-–—] ")


class Columns(NamedTuple):
    """Where the names are."""

    numbers: tuple[int, ...]  # from 0
    heading: SheetRow | None


class Students(NamedTuple):
    names: list[str]
    left_out: list[int]  # the lines under the heading that are not students

    def summary(self) -> str:
        text = tr("Students: {count}", count=len(self.names))
        if self.left_out:
            lines = ", ".join(map(str, self.left_out))
            text += "\n" + tr("Lines left out, as they name no student: {lines}", lines=lines)
        return text


def guess_columns(sheet: Sheet) -> Columns:
    """Only a heading can tell names from other words, unless there is a single column."""
    if not sheet.rows:
        raise _wrong_count(sheet)
    if heading := _known_heading(sheet):
        return Columns(tuple(name_columns(heading.cells)), heading)
    used = used_columns(sheet)
    return Columns(tuple(used) if len(used) == 1 else (), _unknown_heading(sheet))


def doubt_about(sheet: Sheet, columns: Columns) -> str:
    """Why the teacher has to look at a guess; or nothing, if it is clear."""
    if not columns.numbers:
        return sheet.complaint(None, tr(_NOT_CLEAR))
    rows, heading = _student_rows(sheet, columns), columns.heading
    if not heading and any(part_headed(row.cell(columns.numbers[0])) for row in sheet.rows):
        return sheet.complaint(None, tr(_NOT_CLEAR))  # it seems to be a column of roles
    for row in rows:
        cells = [row.cell(n) for n in columns.numbers if row.cell(n)]
        is_title = not heading and row is rows[0] and _stands_apart(rows)
        if is_title or not all(map(_looks_like_a_name, cells)):
            problem = tr("{value} may be more than a name.", value=quoted(" ".join(cells)))
            return sheet.complaint(row.line, problem)
        if heading and _may_be_shifted(row, heading, columns):
            return sheet.complaint(row.line, tr("This row has more cells than there are headings."))
    return ""


def typed_columns(sheet: Sheet, text: str) -> Columns:
    """Headings or numbers, with commas between them."""
    guess, top = guess_columns(sheet), sheet.rows[:_MOST_TITLE_ROWS]
    rows = [guess.heading, *top] if guess.heading else top
    if all(word.strip().isdecimal() for word in text.split(",")):
        wanted = [int(word[:9]) - 1 for word in text.replace(" ", "").split(",")]
        if set(wanted) <= set(used_columns(sheet)):
            return Columns(tuple(dict.fromkeys(wanted)), guess.heading)
    else:
        # A heading may have a comma of its own: "Surname, Name".
        for row, words in itertools.product(rows, ([text], text.split(","))):
            headings = [plain(cell) or None for cell in row.cells]
            if all(headings.count(plain(word)) == 1 for word in words):
                return Columns(tuple(dict.fromkeys(headings.index(plain(w)) for w in words)), row)
    problem = sheet.complaint(None, tr("It has no columns {names}.", names=quoted(text)))
    raise UserError("\n".join([problem, *column_previews(sheet, guess.heading).values()]))


def students_in(sheet: Sheet, columns: Columns) -> Students:
    rows, names = _student_rows(sheet, columns), []
    for row in rows:
        name = _LIST_MARK.sub("", " ".join(" ".join(map(row.cell, columns.numbers)).split()))
        if len(name) > LONGEST_NAME:
            problem = tr("A text may have up to {limit} characters.", limit=LONGEST_NAME)
            raise UserError(sheet.complaint(row.line, problem))
        names.append(name)
    if not 0 < len(names) <= MOST_STUDENTS:
        raise _wrong_count(sheet)
    taken = {row.line for row in rows}
    lines = (row.line for row in _rows_under(sheet, columns.heading))
    return Students(names, [line for line in lines if line not in taken])


def used_columns(sheet: Sheet) -> list[int]:
    return sorted({column for row in sheet.rows for column in row.filled})


def first_full_row(sheet: Sheet) -> SheetRow:
    """What stands above it is a title."""
    least = min(2, _usual_width(sheet))
    return next(row for row in sheet.rows if len(row.filled) >= least)


def column_previews(sheet: Sheet, heading: SheetRow | None) -> dict[int, str]:
    """Each column's number and its first cells, such as "2. Forename: Ana | Bo | Cy"."""
    start = heading.line + 1 if heading else first_full_row(sheet).line
    rows = [row for row in sheet.rows if row.line >= start][:3]

    def short(cell: str) -> str:
        start = " ".join(cell[:24].split())

        return f"{start}…" if len(cell) > 24 else start

    def preview(column: int) -> str:
        title = f"{short(heading.cell(column))}: " if heading and heading.cell(column) else ""
        return f"{column + 1}. {title}" + " | ".join(short(row.cell(column)) for row in rows)

    return {column: preview(column) for column in used_columns(sheet)}


# Finding the heading.


def _known_heading(sheet: Sheet) -> SheetRow | None:
    """Of the first rows, the one with most headings of names."""
    top, least = sheet.rows[:_MOST_TITLE_ROWS], min(2, _usual_width(sheet))

    def count(row: SheetRow) -> int:
        parts = {column: part_headed(row.cells[column]) for column in row.filled}
        return sum(
            part is not None and not (part is NamePart.STUDENT and _is_a_role(sheet, row, column))
            for column, part in parts.items()
        )

    found = [row for row in top if len(row.filled) >= least and count(row)]
    return max(found, key=lambda row: (count(row), len(row.filled)), default=None)


def _is_a_role(sheet: Sheet, row: SheetRow, column: int) -> bool:
    """Whether this "Student" is in a row like the others, and not above them."""
    for other in sheet.rows:
        is_like_it = other.filled == row.filled and not is_a_class(other.cell(column))
        is_repeated = other.cell(column) == row.cell(column) and other.cells != row.cells
        if is_like_it and (other.line < row.line or is_repeated):
            return True
    return False


def _unknown_heading(sheet: Sheet) -> SheetRow | None:
    """In any language, a word above a column of numbers is a heading."""
    first = first_full_row(sheet)
    if len(first.filled) < 2:
        return None
    below = _rows_under(sheet, first)
    for column in first.filled:
        cells = [row.cell(column) for row in below if row.cell(column)]
        if cells and not _has_digits(first.cells[column]) and all(map(_has_digits, cells)):
            return first
    return None


# Telling students from the other rows.


def _student_rows(sheet: Sheet, columns: Columns) -> list[SheetRow]:
    is_a_table, first = _usual_width(sheet) > len(columns.numbers), min(columns.numbers)

    def is_a_student(row: SheetRow) -> bool:
        cells = [row.cell(n) for n in columns.numbers if row.cell(n)]
        if all(map(part_headed, cells)):  # it has no name, or is the heading again
            return False
        if columns.heading and row.cells == columns.heading.cells:
            return False
        if all(map(is_a_sum, cells)):
            return False
        if is_a_sum(row.cells[row.filled[0]]) and not all(map(_looks_like_a_name, cells)):
            return False
        if len(row.filled) > 1:
            return True
        # A lone cell may be a title or a footnote, such as "Printed 03/04/2026".
        is_a_note = is_a_table and row.filled[0] <= first and not _looks_like_a_name(cells[0])
        return not (is_a_note or is_a_class(cells[0]))

    return list(filter(is_a_student, _rows_under(sheet, columns.heading)))


def _rows_under(sheet: Sheet, heading: SheetRow | None) -> list[SheetRow]:
    return [row for row in sheet.rows if heading is None or row.line > heading.line]


def _usual_width(sheet: Sheet) -> int:
    return median_high(len(row.filled) for row in sheet.rows)


def _has_digits(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _looks_like_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _MORE_THAN_A_NAME.search(_LIST_MARK.sub("", cell))


def _stands_apart(rows: Sequence[SheetRow]) -> bool:
    """Whether a gap follows the first row, as it does a title, and not the second."""
    return len(rows) > 2 and rows[1].line - rows[0].line > rows[2].line - rows[1].line


def _may_be_shifted(row: SheetRow, heading: SheetRow, columns: Columns) -> bool:
    """A comma with no quotes round it splits a cell. In a mark after the name it does no harm."""
    after = row.cells[max(columns.numbers) + 1 :]
    split_marks = sum(a.isdigit() and b.isdigit() for a, b in itertools.pairwise(after))
    return row.filled[-1] + 1 - split_marks > len(heading.cells)


def _wrong_count(sheet: Sheet) -> UserError:
    message = _("Give from 1 to {limit} names, one on each line.")
    return UserError(sheet.complaint(None, tr(message, limit=MOST_STUDENTS)))

"""The rows of a teacher's table: a CSV file, an Excel workbook, or what was pasted."""

import csv
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.formats.decoding import OLD_ENCODING, UNDECODED, located, read_bytes, read_text
from game.text.language import _
from game.text.packages import require
from game.text.parsing import UserError
from game.text.phrases import tr

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx")
MOST_ROWS, MOST_COLUMNS = 2000, 500
_LARGEST_UNPACKED = 20_000_000  # bytes: a workbook is a zip file
_SEPARATORS = "\t;|,"  # a comma is last, since names and decimals have commas too
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_NOT_A_WORKBOOK = _("{file} cannot be read. Save it as .xlsx or CSV, with no password.")


class SheetRow(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        """The columns that have something in them."""
        return [column for column, cell in enumerate(self.cells) if cell]


class Sheet(NamedTuple):
    source: str  # the file's name, for messages
    rows: list[SheetRow]  # none is empty

    def complaint(self, line: int | None, problem: str) -> str:
        return located(self.source, line, problem)


def read_sheet(path: Path) -> Sheet:
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _read_workbook(path)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise UserError(tr(_NOT_A_WORKBOOK, file=path.name))
    return parse_sheet(read_text(path), path.name)


def parse_sheet(text: str, source: str) -> Sheet:
    if found := UNDECODED.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise UserError(located(source, line, tr(OLD_ENCODING)))
    if declared := re.match(r'"?sep=(.)"?$', text, re.MULTILINE):  # Excel's own hint
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator_of(text)
    return _sheet(source, _csv_rows(text, separator, source))


def _separator_of(text: str) -> str:
    """The first that splits half of the lines; or else the one that splits most."""
    lines = [line for line in re.sub(r'"[^"]*"', "x", text).split("\n") if line.strip()]
    splits = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    return max(_SEPARATORS, key=lambda mark: min(splits[mark], len(lines) / 2))


def _csv_rows(text: str, separator: str, source: str) -> Iterator[tuple[int, Sequence[object]]]:
    # A stray space after a closing quote is harmless, but the strict reader would stop at it.
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        problem = tr("A cell here has a stray quotation mark, or is far too long.")
        raise UserError(located(source, line, problem)) from None


def _read_workbook(path: Path) -> Sheet:
    """Its sheet that was on top when it was saved."""
    openpyxl, data = require("openpyxl"), io.BytesIO(read_bytes(path))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > _LARGEST_UNPACKED:
            raise _too_large(path.name)
        with warnings.catch_warnings(action="ignore"):  # they are about styles and charts
            book = openpyxl.load_workbook(data, read_only=True, data_only=True)
            page = book.active
            page.reset_dimensions()  # some programs write a wrong size
            source = f"{path.name} [{page.title}]" if len(book.sheetnames) > 1 else path.name
            return _sheet(source, enumerate(page.iter_rows(values_only=True), 1))
    except UserError:
        raise
    except Exception:  # a damaged workbook can fail in any way
        raise UserError(tr(_NOT_A_WORKBOOK, file=path.name)) from None


def _sheet(source: str, lines: Iterable[tuple[int, Sequence[object]]]) -> Sheet:
    rows = (
        SheetRow(line, tuple(map(_tidied, cells[: MOST_COLUMNS + 1])))
        for line, cells in lines
        if any(cells)
    )
    kept = list(itertools.islice((row for row in rows if row.filled), MOST_ROWS + 1))
    if len(kept) > MOST_ROWS or any(row.cell(MOST_COLUMNS) for row in kept):
        raise _too_large(source)
    return Sheet(source, kept)


def _tidied(cell: object) -> str:
    """With single spaces. Its lines are kept apart."""
    if isinstance(cell, datetime):
        cell = cell.date()
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", "" if cell is None else str(cell)))
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def _too_large(source: str) -> UserError:
    message = _(
        "{file} is too large for a class list: the limit is {rows} rows of {columns} cells."
    )
    return UserError(tr(message, file=source, rows=MOST_ROWS, columns=MOST_COLUMNS))

"""CSV as this computer's spreadsheet expects it. Numbers arrive as numbers, and text as text."""

import csv
import io
import math
from collections.abc import Iterable

from game.text.region import spreadsheet_marks

Cell = str | float | None

UTF8_MARK = "\ufeff"  # without it, a spreadsheet guesses at a code page
# Plain ASCII opens whole in any spreadsheet, whatever code page it assumes.
_ASCII = str.maketrans({"²": "^2", "°": "deg", "·": "*"})


def column_title(name: str, unit: str) -> str:
    return f"{name} ({unit.translate(_ASCII)})" if unit else name


def csv_line(cells: Iterable[Cell]) -> str:
    decimal, separator = spreadsheet_marks()
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(_spelled(cell, decimal) for cell in cells)
    return line.getvalue().removesuffix("\r\n") + "\n"


def csv_file(rows: Iterable[Iterable[Cell]]) -> str:
    """A whole table, ready for storage.write()."""
    text = "".join(csv_line(row)[:-1] + "\r\n" for row in rows)
    return text if text.isascii() else UTF8_MARK + text


def _spelled(cell: Cell, decimal: str) -> str:
    if isinstance(cell, str):  # a spreadsheet would run a text that begins like a formula
        return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
    if cell is None or not math.isfinite(cell):
        return ""
    return str(cell + 0).replace(".", decimal)  # adding 0 turns −0.0 into 0.0

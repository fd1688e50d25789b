"""Text files as editors really save them: with byte-order marks, CRLF, UTF-16 or a code page."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path

from game.formats.storage import reason
from game.text.parsing import UserError
from game.text.phrases import tr

LARGEST_FILE = 1_000_000  # bytes
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CODE_PAGES = ("cp1252", "cp1251")  # Western and Cyrillic Windows
_CODING_LINE = re.compile(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            raise OSError(tr("it is not a plain file"))  # a pipe would keep us waiting
        with path.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        message = tr("Could not open {file}: {reason}.", file=path, reason=reason(error))
        raise UserError(message) from None
    if len(data) > LARGEST_FILE:
        raise UserError(tr("{file} is larger than the limit of 1 MB.", file=path.name))
    return data


def decode(data: bytes, name: str, meaning: Callable[[str], object]) -> str:
    """The text, with plain line ends.

    A legacy code page is accepted when it does not matter which one it is: when `meaning` finds
    the same in each reading, as it does if only comments have accents.
    """
    try:
        text = data.decode(_encoding(data))
    except (UnicodeError, LookupError) as error:
        readings = [data.decode(page, "replace") for page in _CODE_PAGES]
        if not _mean_the_same(readings, meaning):
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            problem = tr("The text is in an old encoding. Save the file as UTF-8.")
            raise UserError(located(name, line, problem)) from None
        text = readings[0]
    if "\0" in text:
        raise UserError(tr("{file} is not a text file.", file=name))
    return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def located(name: str, line: int | None, problem: str) -> str:
    where = tr("{file}, line {line}", file=name, line=line) if line else name
    return f"{where}: {problem}"


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode()
    except UnicodeError:
        if declared := _CODING_LINE.match(data):
            return declared[1].decode()
    return "utf-8"


def _mean_the_same(readings: list[str], meaning: Callable[[str], object]) -> bool:
    try:
        return meaning(readings[0]) == meaning(readings[1])
    except (ValueError, SyntaxError, RecursionError, MemoryError, UserError):
        return False

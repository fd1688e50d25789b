"""Text files as editors really save them: with byte-order marks, CRLF or UTF-16."""

import ast
import json
import re
import tokenize
from pathlib import Path

from game.formats.storage import cannot_open
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

LARGEST_FILE = 1_000_000  # bytes
UNDECODED = re.compile("[\udc80-\udcff]")  # what stands for a byte of an old code page
OLD_ENCODING = _("The text is in an old encoding. Save the file as UTF-8.")


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            raise OSError(tr("it is not a plain file"))  # a pipe would keep us waiting
        with path.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise cannot_open(path, error) from None
    if len(data) > LARGEST_FILE:
        raise UserError(tr("{file} is larger than the limit of 1 MB.", file=path.name))
    return data


def read_text(path: Path, encoding: str = "") -> str:
    """With plain line ends. It may hold UNDECODED bytes, which do no harm in a comment."""
    data = read_bytes(path)
    try:
        text = data.decode(encoding or json.detect_encoding(data), "surrogateescape")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise UserError(tr("{file} is not a text file.", file=path.name))
    return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def read_script(path: Path) -> str:
    """Python's source, which may declare its coding."""
    text, line = read_text(path), None
    if not UNDECODED.search(text):
        return text
    try:
        lines = iter(text.encode("ascii", "replace").splitlines(keepends=True))
        text = UNDECODED.sub("\ufffd", read_text(path, tokenize.detect_encoding(lines.__next__)[0]))
        values = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant))
        if not (line := next((v.lineno for v in values if "\ufffd" in str(v.value)), None)):
            return text
    except (SyntaxError, LookupError) as error:
        line = error.lineno if isinstance(error, SyntaxError) else None
    raise UserError(located(path.name, line, tr(OLD_ENCODING)))


def located(name: str, line: int | None, problem: str) -> str:
    where = tr("{file}, line {line}", file=name, line=line) if line else name
    return f"{where}: {problem}"

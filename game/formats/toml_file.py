"""Reading our TOML files forgivingly, with errors that name the line."""

import contextlib
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.formats.decoding import decode, located, read_bytes
from game.text.language import _
from game.text.packages import require
from game.text.parsing import UserError, match_name, parse_number, quoted
from game.text.phrases import tr

FORMAT = 1
DEEPEST_NESTING = 16

_STRING_OR_COMMENT = re.compile(
    r"""("{3}(?:\\.|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*+)""",
    re.DOTALL,
)
_TYPOGRAPHY = str.maketrans("−–\u00a0\u202f", "--  ")
_BARE_COMMA = re.compile(r"=\s*([-+−]?\d+,\d+)")


class LocatedError(UserError):
    """It already names its file and line."""


@dataclass(frozen=True)
class Table:
    """A TOML table that knows where in its file it is."""

    data: Mapping[str, Any]
    file: str
    text: str
    start: int = 0  # in the text

    def __contains__(self, key: str) -> bool:
        return key in self.data

    @contextlib.contextmanager
    def about(self, key: str) -> Iterator[None]:
        """Put the file and the line of `key` in front of any complaint raised inside."""
        try:
            yield
        except LocatedError:
            raise
        except UserError as error:
            line = self.text.count("\n", 0, self._find(key)) + 1
            raise LocatedError(located(self.file, line, str(error))) from None

    def with_keys(self, known: Iterable[str]) -> "Table":
        """The same table with its keys spelled as we spell them. Any other key is refused."""
        known, data = list(known), {}
        for raw, value in self.data.items():
            with self.about(raw):
                key = match_name(raw, known, _("There is no key {name}."))
                if key in data:
                    raise UserError(tr("{name} is given twice.", name=quoted(key)))
                data[key] = value
        return replace(self, data=data)

    def need(self, key: str) -> Any:
        with self.about(key):
            if key not in self.data:
                raise UserError(tr("The key {name} is missing.", name=quoted(key)))
        return self.data[key]

    def number(self, key: str, low: float, high: float) -> float:
        with self.about(key):
            number = parse_number(self.data.get(key, 0))
            if not low <= number <= high:
                message = _("{value} is past the limit. Use a value from {low} to {high}.")
                raise UserError(tr(message, value=quoted(self.data[key]), low=low, high=high))
        return number

    def names(self, key: str) -> list[object]:
        """A list, which may also be written as one text with commas."""
        value = self.data.get(key, [])
        if isinstance(value, str):
            return [name for name in value.split(",") if name.strip()]
        return list(self._typed(key, list, value, f'{key} = ["…", "…"]'))

    def table(self, key: str) -> "Table":
        data = self._typed(key, dict, self.data.get(key, {}), f"[{key}]")
        return replace(self, data=data, start=self._find(key))

    def tables(self, key: str) -> list["Table"]:
        value = self.data.get(key, [])
        rows = self._typed(key, list, [value] if isinstance(value, dict) else value, f"[[{key}]]")
        header = re.compile(rf"^[ \t]*\[\[\s*(?:\w+\.)?{key}\s*\]\]", re.MULTILINE | re.IGNORECASE)
        starts = header.finditer(self.text, self.start)
        return [
            replace(
                self,
                data=self._typed(key, dict, row, f"[[{key}]]"),
                start=found.start() if (found := next(starts, None)) else self.start,
            )
            for row in rows
        ]

    def _typed(self, key: str, kind: type, value: Any, example: str) -> Any:
        with self.about(key):
            if not isinstance(value, kind):
                raise UserError(
                    tr("Write {name} like this: {example}", name=quoted(key), example=example)
                )
        return value

    def _find(self, key: str) -> int:
        word = re.escape(key.rpartition(".")[2][:100])
        pattern = re.compile(rf"""(?<!\w){word}["']?[ \t]*[=\].]""", re.IGNORECASE)
        for found in pattern.finditer(self.text, self.start):
            line = self.text[self.text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if not line.lstrip().startswith("#"):
                return found.start()
        return self.start


def read_toml(path: Path) -> Table:
    return parse_toml(read_toml_text(path), path.name)


def read_toml_text(path: Path) -> str:
    return decode(read_bytes(path), path.name, lambda text: parse_toml(text, path.name).data)


def parse_toml(text: str, name: str) -> Table:
    """The file's top table, without its `format`, which is checked here."""
    try:
        data = tomllib.loads(_tidied(text, name))
    except ValueError as error:
        raise LocatedError(_syntax_complaint(error, text, name)) from None
    table = Table(data, name, text)
    for key in [key for key in data if key.strip().lower() == "format"]:
        with table.about(key):
            if parse_number(version := data.pop(key)) != FORMAT:
                message = _("This version reads format 1, not format {value}. Update Motion Lab.")
                raise UserError(tr(message, value=quoted(version)))
    return table


def toml_text(data: Mapping[str, Any]) -> str:
    return str(require("tomli_w").dumps(data))


def _tidied(text: str, name: str) -> str:
    """Outside strings, mend what a word processor or a Python habit has done, and check depth."""
    pieces = _STRING_OR_COMMENT.split(text)
    pieces[::2] = [
        re.sub(
            r"(?<==)[ \t]*(True|False|TRUE|FALSE)\b",
            lambda word: word[0].lower(),
            bare.translate(_TYPOGRAPHY),
        )
        for bare in pieces[::2]
    ]
    depth = dots = 0
    for sign in re.findall(r"[][{}.=,\n]", "".join(pieces[::2])):
        depth += (sign in "[{") - (sign in "]}")
        dots = dots + 1 if sign == "." else 0
        if max(depth, dots) > DEEPEST_NESTING:
            raise LocatedError(
                tr(
                    "{file} is nested deeper than the limit of {limit}.",
                    file=name,
                    limit=DEEPEST_NESTING,
                )
            )
    return "".join(pieces)


def _syntax_complaint(error: ValueError, text: str, name: str) -> str:
    lines = text.split("\n")
    found = re.search(r"at line (\d+)", str(error))
    number = min(int(found[1]), len(lines)) if found else len(text.rstrip().split("\n"))
    line = lines[number - 1]
    if comma := _BARE_COMMA.search(line):
        problem = tr(
            "{value} has a decimal comma. Write {mended}, or put it in quotes.",
            value=quoted(comma[1]),
            mended=comma[1].replace(",", "."),
        )
    elif re.search(r"[=\[,]\s*[“”„«‘’]", line):
        problem = tr('The quotes are curly. Use straight ones: "like this".')
    elif re.search(r"=\s*[^\W\d][^\"']*$", line):
        problem = tr('A text needs quotes around it: "like this".') + f" {quoted(line.strip())}"
    else:
        cause = re.sub(r" \(at .*", "", str(error))[:100]
        problem = tr("{text} is not valid TOML ({cause}).", text=quoted(line.strip()), cause=cause)
    return located(name, number, problem)

"""Reading our TOML files forgivingly, with errors that say which table and key are at fault."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NoReturn

from game.formats import toml_syntax
from game.formats.decoding import LARGEST_FILE, OLD_ENCODING, UNDECODED, located, read_text
from game.formats.toml_syntax import BACKSLASH, BACKSLASH_EXAMPLE, KeyPath, for_example
from game.sandbox.check import NO_CHOICE
from game.sim.constant import Constant, Value
from game.text.language import LANGUAGES, Text, _
from game.text.parsing import UserError, match_name, parse_number, quoted
from game.text.phrases import tr

NEWEST_FORMAT = 3  # of setups, worlds and decks; the only one that is written
DEEPEST_NESTING = 16
LONGEST_TEXT = 4000

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_ENDLESS_KEY = re.compile(r"""(?:\. *[\w"'-]++ *){200}""")  # the parser would take minutes
_SWITCH = Constant(False)
_UNCHECKED = "proof"  # a damaged one only fails to prove


class LocatedError(UserError):
    """It already says where in its file it is."""


@dataclass(frozen=True)
class Table:
    """A TOML table that knows where in its file it is."""

    data: Mapping[str, Any]
    file: str
    text: str  # of the whole file
    format: int = 1
    path: KeyPath = ()
    place: tuple[str, ...] = ()  # for people: slide 2, body “ball”
    spellings: Mapping[str, str] = field(default_factory=dict)  # of its keys, in the file

    def __contains__(self, key: str) -> bool:
        return key in self.data

    @contextlib.contextmanager
    def about(self, key: str) -> Iterator[None]:
        """Put the file, the line, this table and `key` in front of any complaint raised inside."""
        try:
            yield
        except LocatedError:
            raise
        except UserError as error:
            self.refuse(key, str(error))

    def refuse(self, key: str, problem: str) -> NoReturn:
        is_named = not key or problem.startswith(f"{key}:") or quoted(key) in problem
        place = ", ".join(self.place if is_named else (*self.place, quoted(key)[1:-1]))
        line = toml_syntax.line_of(self._path_to(key), self.text)
        message = located(self.file, line, f"{place}: {problem}" if place else problem)
        raise LocatedError(message) from None

    def with_keys(self, known: Iterable[str]) -> "Table":
        """The same table with its keys spelled as we spell them. Any other key is refused."""
        known, data, spellings = list(known), {}, {}
        for raw, value in self.data.items():
            with self.about(raw):
                key = match_name(raw, known, _("There is no key {name}."))
                if key in data:
                    raise UserError(tr("{name} is given twice.", name=quoted(key)))
                data[key], spellings[key] = value, self.spellings.get(raw, raw)
        return replace(self, data=data, spellings=spellings)

    def leniently(self) -> "Table":
        """The same table with its keys in small letters, whatever they are."""
        plain = {key: key.strip().lower() for key in self.data}
        spellings = {plain[key]: self.spellings.get(key, key) for key in self.data}
        return replace(self, data={plain[k]: v for k, v in self.data.items()}, spellings=spellings)

    def flattened(self) -> Iterator[tuple[str, object]]:
        """Its keys and values. TOML reads an unquoted `car.radius = 50` as a table `car`."""
        for key, value in self.data.items():
            if isinstance(value, dict) and value:
                yield from ((f"{key}.{rest}", inner) for rest, inner in self.table(key).flattened())
            else:
                yield key, value

    def need(self, key: str) -> Any:
        if key not in self.data:
            self.refuse(key, tr("The key {name} is missing.", name=quoted(key)))
        return self.data[key]

    def number(self, key: str, low: float, high: float) -> float:
        with self.about(key):
            number = parse_number(self.data.get(key, 0))
            if not low <= number <= high:
                message = _("{value} is past the limit. Use a value from {low} to {high}.")
                raise UserError(tr(message, value=quoted(self.data[key]), low=low, high=high))
        return number

    def value(self, key: str, constant: Constant[Any], default: Value = 0) -> Value:
        with self.about(key):
            return constant.parse(self.data[key]) if key in self else default

    def switch(self, key: str, default: bool = False) -> bool:
        return bool(self.value(key, _SWITCH, default))

    def choice(
        self, key: str, known: Iterable[str], default: str | None = None, complaint: str = NO_CHOICE
    ) -> str:
        """One of the `known` words, however it is spelled. With no `default`, the key is needed."""
        if default is not None and self.data.get(key, default) == default:
            return default
        with self.about(key):
            return match_name(self.need(key), known, complaint)

    def names(self, key: str) -> list[object]:
        """A list, which may also be written as one text with commas."""
        value = self.data.get(key, [])
        if isinstance(value, str):
            return [name for name in value.split(",") if name.strip()]
        return list(self.typed(key, list, value, f'{key} = ["…", "…"]'))

    def words(self, key: str) -> Text:
        """A text for people: a string, or a table of languages."""
        value = self.data.get(key, "")
        texts = (
            self.table(key).with_keys(LANGUAGES).data if isinstance(value, dict) else {"en": value}
        )
        for text in texts.values():
            if len(self.typed(key, str, text, f'{key} = "…"')) > LONGEST_TEXT:
                self.refuse(
                    key, tr("A text may have up to {limit} characters.", limit=LONGEST_TEXT)
                )
        return Text({language: text.strip() for language, text in texts.items() if text.strip()})

    def table(self, key: str) -> "Table":
        data = self.typed(key, dict, self.data.get(key, {}), f"[{key}]")
        return self._inner(data, self._path_to(key), key)

    def tables(self, key: str) -> list["Table"]:
        rows = self.data.get(key, [])
        if isinstance(rows, dict):
            return [self.table(key)]
        found, path = [], self._path_to(key)
        for index, row in enumerate(self.typed(key, list, rows, f"[[{key}]]")):
            name = self.typed(key, dict, row, f"[[{key}]]").get("name")
            found.append(
                self._inner(row, (*path, index), f"{key} {quoted(name) if name else index + 1}")
            )
        return found

    def typed(self, key: str, kind: type, value: Any, example: str) -> Any:
        if not isinstance(value, kind):
            self.refuse(
                key, tr("Write {name} like this: {example}", name=quoted(key), example=example)
            )
        return value

    def _inner(self, data: Mapping[str, Any], path: KeyPath, label: str) -> "Table":
        return Table(data, self.file, self.text, self.format, path, (*self.place, label))

    def _path_to(self, key: str) -> KeyPath:
        """To the key; or, if it is missing, to this table."""
        if key in self.data:
            return (*self.path, self.spellings.get(key, key))
        return (*self.path, *key.split(".")) if key.partition(".")[0] in self.data else self.path


def read_toml(path: Path, newest: int = NEWEST_FORMAT) -> Table:
    return parse_toml(read_text(path), path.name, newest)


def parse_toml(text: str, name: str, newest: int = NEWEST_FORMAT) -> Table:
    """The file's top table, without its `format`, which is checked here."""
    try:
        if _ENDLESS_KEY.search(text):
            raise RecursionError
        data, text = toml_syntax.parse(text, name)
        table = Table(data, name, text)
        for key in [key for key in data if key.strip().lower() == "format"]:
            table = replace(table, format=_format(table, key, newest))
            del data[key]
        _check_texts(table)
    except RecursionError:
        message = _("{file} is nested deeper than the limit of {limit}.")
        raise LocatedError(tr(message, file=name, limit=DEEPEST_NESTING)) from None
    return table


def reopened(text: str, name: str) -> Table:
    """A text that is about to be saved, as it will be read."""
    if len(text.encode("utf-8", "replace")) > LARGEST_FILE:
        raise UserError(tr("{file} is larger than the limit of 1 MB.", file=name))
    return parse_toml(text, name)


def _format(table: Table, key: str, newest: int) -> int:
    with table.about(key):
        if (version := parse_number(table.data[key])) not in range(1, newest + 1):
            message = _("This version reads up to format {limit}, not {value}. Update Motion Lab.")
            raise UserError(tr(message, limit=newest, value=quoted(table.data[key])))
    return int(version)


def _check_texts(table: Table) -> None:
    """Refuse bytes that could not be decoded, and the control characters that "\\times" makes."""
    for key, value in table.data.items():
        if isinstance(value, dict):
            _check_depth(table.path)
            _check_texts(table.table(key))
        elif isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
            _check_depth(table.path)
            for row in table.tables(key):
                _check_texts(row)
        elif key != _UNCHECKED:
            for text in (key, *_strings(value, table.path)):
                if UNDECODED.search(text):
                    table.refuse(key, tr(OLD_ENCODING))
                # A tab that was typed as a tab is only white space.
                after_tab = text.partition("\t")[2][:1]
                if _CONTROL.search(text) or (
                    after_tab.isalpha() and f"\\t{after_tab}" in table.text
                ):
                    table.refuse(key, f"{tr(BACKSLASH)} {for_example(BACKSLASH_EXAMPLE)}")


def _strings(value: object, path: KeyPath) -> list[str]:
    if isinstance(value, list):
        _check_depth(path)
        return [text for item in value for text in _strings(item, (*path, 0))]
    return [value] if isinstance(value, str) else []


def _check_depth(path: KeyPath) -> None:
    if len(path) >= DEEPEST_NESTING:
        raise RecursionError

"""What a list shows of a file. Only its top is parsed, so a menu of many opens at once."""

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from game.formats.decks import deck_title, is_deck
from game.formats.decoding import read_text
from game.formats.toml_file import Table, parse_toml
from game.text.parsing import UserError

_FIRST_ROW = re.compile(r"^\[\[.*", re.MULTILINE)  # of slides or bodies


class Cover(NamedTuple):
    is_deck: bool = False
    title: str = ""
    hint: str = ""
    idea: str = ""


def cover_of(path: Path) -> Cover:
    """Blank if the file cannot be read. Opening it will say why."""
    with contextlib.suppress(UserError):
        table = _top(read_text(path), path.name)
        if is_deck(table):
            return Cover(True, str(deck_title(table)))
        return Cover(False, *(str(table.words(key)) for key in ("title", "hint", "idea")))
    return Cover()


def _top(text: str, name: str) -> Table:
    if row := _FIRST_ROW.search(text):
        with contextlib.suppress(UserError):  # that line may be inside a long text
            table = parse_toml(text[: row.end()] + "\n", name)
            if "title" in table or not is_deck(table):  # a [title] may follow the slides
                return table
    return parse_toml(text, name)

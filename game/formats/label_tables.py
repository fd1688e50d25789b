"""A world's labels and names as TOML tables, and back."""

import unicodedata
from typing import Any

from game.formats.toml_file import Table
from game.sandbox.labels import KINDS, SIDES, anchors_of
from game.sandbox.world import Anchor, LabelPlan
from game.text.language import Text
from game.text.parsing import parse_number


def parse_label(row: Table) -> LabelPlan:
    row = row.with_keys(("kind", "at", "from", "to", "text", "side", "vertical", "asked"))
    return LabelPlan(
        row.choice("kind", KINDS, "text"),
        _anchor(row, "at"),
        _anchor(row, "from"),
        _anchor(row, "to"),
        row.words("text"),
        row.choice("side", SIDES, ""),
        row.switch("vertical"),
        row.switch("asked"),
    )


def _anchor(row: Table, key: str) -> Anchor:
    given = row.data.get(key, "")
    if isinstance(given, str):
        return unicodedata.normalize("NFC", given.strip())
    pair = given if isinstance(given, list) and len(given) == 2 else None
    parts = row.typed(key, list, pair, f'{key} = [2, "ball.y"]')
    with row.about(key):
        x, y = (part if isinstance(part, str) else parse_number(part) for part in parts)
    return x, y


def parse_names(table: Table) -> dict[str, Text]:
    return {unicodedata.normalize("NFC", name): table.words(name) for name in table.data}


def label_data(label: LabelPlan) -> dict[str, Any]:
    return {
        "kind": label.kind,
        **anchors_of(label),
        "text": label.text,
        "side": label.side,
        "vertical": label.vertical or None,
        "asked": label.asked or None,
    }

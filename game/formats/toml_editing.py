"""Writing TOML, and changing a file so that its comments and layout stay.

tomlkit is imported only here, and late: opening and playing need pygame alone.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import getitem
from typing import Any

from game.formats.decoding import OLD_ENCODING, UNDECODED, located
from game.formats.toml_file import Table
from game.text.packages import require
from game.text.parsing import UserError
from game.text.phrases import tr

Data = Mapping[str, Any]


def toml_text(data: Data) -> str:
    return str(require("tomlkit").dumps(data))


def edited_text(file: Table, old: Data, new: Data) -> str:
    """The file's text, changed only where `new` differs from `old`, which is what it says now."""
    if UNDECODED.search(file.text):  # its comments would be garbled
        raise UserError(located(file.file, None, tr(OLD_ENCODING)))
    document = require("tomlkit").parse(file.text.rstrip("\n") + "\n")
    lifted = _lift_comments(document)
    _edit_table(document, (), old, new)
    comments = {id(table): above for table, above in lifted}
    for table in _headed_tables(document):
        table.trivia.indent = comments.get(id(table), "\n")
    return str(document.as_string())


def edited_by_rows(file: Table, key: str, old: Data, new: Data) -> str:
    """The same for a long file of [[key]] tables. tomlkit is slow, so it sees only what changed."""
    heading = rf"(?m)^(?:[ \t]*+(?:#.*)?\n)*+[ \t]*(\[\[{key}\]\])?"  # with the comments above it
    whole = file.text.rstrip("\n") + "\n"
    cuts = [0, *(found.start() for found in re.finditer(heading, whole) if found[1]), None]
    head, *pieces = (whole[start:end] for start, end in pairwise(cuts))
    if len(pieces) != len(old[key]) or not all(_has_only(key, piece) for piece in pieces):
        return edited_text(file, old, new)

    def edited(text: str, before: Data, after: Data) -> str:
        is_kept = before == after and not UNDECODED.search(text)
        return text if is_kept else edited_text(replace(file, text=text), before, after)

    texts, sources = [edited(head, {**old, key: 0}, {**new, key: 0})], _sources(old[key], new[key])
    for place, row in enumerate(new[key]):
        if (n := sources.get(place)) is None:
            texts.append("\n" + toml_text({key: [row]}))
        else:
            texts.append(edited(pieces[n], {key: [old[key][n]]}, {key: [row]}))
    return "".join(texts)


def _has_only(key: str, text: str) -> bool:
    try:
        return list(tomllib.loads(text)) == [key]
    except ValueError:
        return False


def _edit_table(root: Any, path: tuple[str, ...], old: Data, new: Data) -> None:
    spelled = {key.strip().lower(): key for key in reduce(getitem, path, root)}
    for key in {**old, **new}:
        if old.get(key) == new.get(key):
            continue
        # Found afresh: tomlkit's view of dotted keys, a.x and a.y, goes stale once one is removed.
        table = reduce(getitem, path, root)
        raw = key if key in table else spelled.get(key.lower(), key)
        before, after, item = old.get(key), new.get(key), table.get(raw)
        if after is None:
            table.pop(raw, None)
        elif all(isinstance(value, dict) for value in (before, after, item)):
            _edit_table(root, (*path, raw), before, after)  # type: ignore[arg-type]
        elif before and isinstance(item, require("tomlkit.items").AoT):
            _edit_rows(item, before, after)
        else:
            table[raw] = after


def _edit_rows(rows: Any, old: list[Data], new: list[Data]) -> None:
    items, sources = list(rows), _sources(old, new)
    rows.clear()
    for place, row in enumerate(new):
        if place in sources:
            _edit_table(items[sources[place]], (), old[sources[place]], row)
        rows.append(items[sources[place]] if place in sources else row)


def _sources(old: list[Data], new: list[Data]) -> dict[int, int]:
    """Each new row takes over the old one that is most like it, with that one's comments."""
    unused = dict(enumerate(old))
    sources: dict[int, int] = {}
    for is_match in (
        lambda a, b: a is b,
        lambda a, b: a == b,
        lambda a, b: a.get("name", a.get("do")) == b.get("name", b.get("do")),
        lambda a, b: {**a, "name": ""} == {**b, "name": ""},
    ):
        for place, row in enumerate(new):
            found = (index for index, other in unused.items() if is_match(row, other))
            if place not in sources and (index := next(found, None)) is not None:
                sources[place] = index
                del unused[index]
    return sources


def _lift_comments(document: Any) -> list[tuple[Any, str]]:
    """To tomlkit the comments above a heading end the table before. Take them out of that one."""
    items = require("tomlkit.items")
    lifted, body = [], document.body
    for table in _headed_tables(document):
        ends = (
            n
            for n, (key, item) in enumerate(body)
            if isinstance(item, items.Table | items.AoT) and not key.is_dotted()
        )
        index, above = next(ends, len(body)) - 1, table.trivia.indent
        while index >= 0 and body[index][0] is None:
            above = body[index][1].as_string() + above
            body[index] = (None, items.Null())
            index -= 1
        lifted.append((table, above))
        body = table.value.body
    return lifted


def _headed_tables(container: Any) -> Iterator[Any]:
    """In the order of the file."""
    items = require("tomlkit.items")
    for _key, item in container.body:
        for table in item.body if isinstance(item, items.AoT) else [item]:
            if isinstance(table, items.Table):
                if table.is_aot_element() or not table.is_super_table():
                    yield table
                yield from _headed_tables(table.value)

import itertools
import tomllib

import pytest

from game.formats.toml_editing import edited_text
from game.formats.toml_file import Table

KEPT = "format = 2  # mine\n"
LAYOUTS = {
    "headed": "[t]\na = 1\nb = 2\nc = 3\n",
    "inline": "t = { a = 1, b = 2, c = 3 }\n",
    "dotted": "t.a = 1\nt.b = 2\nt.c = 3\n",
    "dotted, among others": "t.a = 1\nx = 0\nt.b = 2\ny = 0\nt.c = 3\n",
    "dotted twice": "t.a.x = 1\nt.b = 2\nt.a.y = 3\nt.c.x = 4\n",
    "dotted inline": "t = { a.x = 1, a.y = 2, b = 2, c = 3 }\n",
    "headed, among others": "[t.a]\nx = 1\n[u]\n[t.b]\nx = 2\n[v]\n[t.c]\nx = 3\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_keys_are_removed_and_changed_together_however_their_table_is_laid_out(layout):
    text = KEPT + LAYOUTS[layout]
    old = tomllib.loads(text)
    fates = [
        [{}, {key: value}, {key: {"z": 9} if isinstance(value, dict) else 9}]
        for key, value in old["t"].items()
    ]
    for a, b, c, added in itertools.product(*fates, [{}, {"d": 4}]):
        if table := a | b | c | added:
            new = {**old, "t": table}
            written = edited_text(Table(old, "mine.toml", text), old, new)
            assert tomllib.loads(written) == new and written.startswith(KEPT)

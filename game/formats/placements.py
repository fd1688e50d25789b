"""A setup's [[object]] tables: what someone added to a scene, moved or removed."""

import re
from collections.abc import Collection
from dataclasses import asdict, fields
from typing import Any

from game.formats.toml_file import Table
from game.sim.motion import FLOWN_OFF
from game.sim.placement import Placement
from game.text.language import _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr


def placement_data(placement: Placement) -> dict[str, Any]:
    needed = () if placement.removed else ("x", "y")
    return {key: value for key, value in asdict(placement).items() if value or key in needed}


def parse_placements(
    table: Table, kinds: Collection[str], own: Collection[str]
) -> tuple[Placement, ...]:
    """`kinds` can be added to the scene, and `own` are the objects that it makes itself."""
    rows = table.tables("object")
    if not kinds and any("kind" in row or "removed" in row for row in rows):
        table.refuse("object", tr("Objects cannot be added to this scene."))
    if len(rows) > Placement.MOST:
        table.refuse("object", tr("The limit is {limit} objects.", limit=Placement.MOST))
    placed: dict[str, Placement] = {}
    for number, row in enumerate(rows, 1):
        placement = _placement(
            row.with_keys(field.name for field in fields(Placement)), kinds, own, number
        )
        if placement.name in placed:
            row.refuse("name", tr("{name} is given twice.", name=quoted(placement.name)))
        placed[placement.name] = placement
    return tuple(placed.values())


def _placement(row: Table, kinds: Collection[str], own: Collection[str], number: int) -> Placement:
    kind = ""
    if "kind" in row or "name" not in row:
        kind = row.choice("kind", kinds, complaint=_("There is no kind of object {name}."))
    with row.about("name"):
        name = str(row.data.get("name", f"{kind}_{number}")).strip()
        if not kind:
            name = match_name(name, sorted(own), _("This scene has no object {name}."))
        elif name in own:
            raise UserError(tr("{name} is given twice.", name=quoted(name)))
        elif not re.fullmatch(r"\w{1,40}", name):
            raise UserError(
                tr("{name} cannot be a name: use up to 40 letters and digits.", name=quoted(name))
            )
    removed, stopped = row.switch("removed"), row.switch("stopped")
    for key in () if kind or removed else ("x", "y"):  # or it would be moved to (0, 0) unasked
        row.need(key)
    x, y, z, vx, vy, ax, ay = (
        row.number(key, -FLOWN_OFF, FLOWN_OFF) for key in ("x", "y", "z", "vx", "vy", "ax", "ay")
    )
    return Placement(name, kind, x, y, z, vx, vy, removed, stopped, ax, ay)

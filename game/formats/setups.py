"""Setups as TOML. A setup is data: opening one runs no code."""

import re
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from game.formats import storage
from game.formats.toml_editing import toml_text
from game.formats.toml_file import Table
from game.scenes import find_scene
from game.sim.constant import Constant
from game.sim.motion import FLOWN_OFF
from game.sim.placement import Placement
from game.sim.scene import Scene
from game.sim.setup import Setup, parse_instruments
from game.sim.tuning import parse_values
from game.text.language import _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr

SETUP_KEYS = ("scene", "show", "chosen", "constants", "object")


def parse_setup(table: Table, open_scene: type[Scene] | None = None) -> Setup:
    """`table` has had its keys checked. A student's scene is known only if it is `open_scene`."""
    name = str(table.need("scene")).strip()
    with table.about("scene"):
        if open_scene and name == Setup(open_scene).name:
            scene = open_scene
        elif name.lower().endswith(".py"):
            raise UserError(
                tr(
                    "Open {file} first, then this setup: a setup never runs code.",
                    file=quoted(name),
                )
            )
        else:
            scene = find_scene(name)
    setup = Setup(scene, placed=_placements(table, scene))
    built, constants = setup.build(), table.table("constants")
    values = parse_values(built, constants.flattened(), constants.about)
    with table.about("show"):
        show = parse_instruments(table.names("show")) if "show" in table else None
    setup, chosen = replace(setup, values=values, show=show), ""
    if "chosen" in table:
        with table.about("chosen"):
            chosen = match_name(
                table.data["chosen"], setup.build().objects, _("This scene has no object {name}.")
            )
    return replace(setup, chosen=chosen)


def setup_data(setup: Setup) -> dict[str, Any]:
    """The setup as a TOML table."""
    data: dict[str, Any] = {"scene": setup.name}
    if setup.show is not None:
        data["show"] = list(setup.show)
    if setup.chosen and setup.chosen in setup.build().objects:
        data["chosen"] = setup.chosen
    if setup.values:
        data["constants"] = dict(setup.values)
    for placement in setup.placed:
        needed = () if placement.removed else ("x", "y")
        given = {key: value for key, value in asdict(placement).items() if value or key in needed}
        data.setdefault("object", []).append(given)
    return data


def save_setup(setup: Setup) -> Path:
    text = toml_text({"format": 1} | setup_data(setup))
    return storage.write(storage.unused_path(setup.stem, ".toml"), text)


def _placements(table: Table, scene: type[Scene]) -> tuple[Placement, ...]:
    rows = table.tables("object")
    with table.about("object"):
        if rows and not scene.kinds:
            raise UserError(tr("Objects cannot be added to this scene."))
        if len(rows) > Placement.MOST:
            raise UserError(tr("The limit is {limit} objects.", limit=Placement.MOST))
    own = set(scene().objects) if rows else set()
    placed: dict[str, Placement] = {}
    for number, row in enumerate(rows, 1):
        placement = _placement(
            row.with_keys(field.name for field in fields(Placement)), scene, own, number
        )
        with row.about("name"):
            if placement.name in placed:
                raise UserError(tr("{name} is given twice.", name=quoted(placement.name)))
        placed[placement.name] = placement
    return tuple(placed.values())


def _placement(row: Table, scene: type[Scene], own: set[str], number: int) -> Placement:
    kind = ""
    if "kind" in row or "name" not in row:
        with row.about("kind"):
            kind = match_name(
                row.need("kind"), scene.kinds, _("There is no kind of object {name}.")
            )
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
    with row.about("removed"):
        removed = bool(Constant(False).parse(row.data.get("removed", False)))
    for key in () if kind or removed else ("x", "y"):  # or it would be moved to (0, 0) unasked
        row.need(key)
    x, y, z, vx, vy = (
        row.number(key, -FLOWN_OFF, FLOWN_OFF) for key in ("x", "y", "z", "vx", "vy")
    )
    return Placement(name, kind, x, y, z, vx, vy, removed)

"""Setups as TOML. A setup is data: it may name a student's code, but cannot make it run."""

import contextlib
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.formats import storage
from game.formats.code_files import NO_CODE, Code, code_in, name_for
from game.formats.old_playground import KINDS, PLAYGROUND, migrated
from game.formats.own_rules import names_own_rules
from game.formats.placements import parse_placements, placement_data
from game.formats.shipped import SANDBOX, find_setup, shipped_names
from game.formats.toml_editing import edited_text, toml_text
from game.formats.toml_file import NEWEST_FORMAT, Table, read_toml, reopened
from game.formats.worlds import WORLD_KEYS, parse_world, plain, world_data
from game.sandbox.editing import folded
from game.sandbox.world import World
from game.sim.canvas import View
from game.sim.constant import Constant
from game.sim.setup import Setup, parse_instruments
from game.sim.tuning import parse_values
from game.text.language import _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr

SETUP_KEYS = ("scene", "show", "chosen", "view", "constants", "object", *WORLD_KEYS)
_SIDE = Constant(0.0, limits=(-1e24, 1e24))


def parse_setup(table: Table, code: Code = NO_CODE) -> Setup:
    """`table` has had its keys checked."""
    setup = _scene(table, code)
    if setup.name == SANDBOX:
        setup = replace(setup, world=parse_world(table, code))
    elif key := next((key for key in table.data if key in WORLD_KEYS), None):
        message = _('{name} is a key of scene = "sandbox". Other scenes have [constants].')
        table.refuse(key, tr(message, name=quoted(key)))
    if has_old_objects(table, setup):
        setup = migrated(setup, parse_placements(table, KINDS, KINDS))
    elif "object" in table:
        scene = setup.build()
        setup = replace(setup, placed=parse_placements(table, scene.kinds, scene.objects))
    if (constants := table.table("constants")).data:
        values = parse_values(setup.build(), constants.flattened(), constants.about)
        setup = replace(setup, values=values)
    with table.about("show"):
        show = parse_instruments(table.names("show")) if "show" in table else setup.show
    with table.about("chosen"):
        chosen = setup.chosen
        if "chosen" in table:
            complaint = _("This scene has no object {name}.")
            chosen = match_name(table.data["chosen"], setup.build().objects, complaint)
    view = _view(table) if "view" in table else setup.view
    return replace(setup, show=show, chosen=chosen, view=view)


def has_old_objects(table: Table, setup: Setup) -> bool:
    """Only in format 1 do the playground's [[object]] tables stand for bodies."""
    return "object" in table and setup.name == PLAYGROUND and table.format == 1


def _view(table: Table) -> View:
    sides = table.data["view"]
    four = sides if isinstance(sides, list) and len(sides) == 4 else None
    with table.about("view"):
        sides = table.typed("view", list, four, "view = [-2, -1, 14, 8]")
        left, bottom, right, top = (float(_SIDE.parse(side)) for side in sides)
    if left >= right or bottom == top:
        message = _("Give its left, bottom, right and top, with some room between them.")
        table.refuse("view", tr(message))
    return View(left, min(bottom, top), right, max(bottom, top))  # in pixels, y points down


def _scene(table: Table, code: Code) -> Setup:
    is_a_world = "scene" not in table and ("body" in table or "wall" in table)
    name = SANDBOX if is_a_world else str(table.need("scene")).strip()
    with table.about("scene"):
        if name.lower().endswith((".py", ".py.txt")):
            return Setup(code.file_called(name).need_scene())
        return find_setup(name)


def as_saved(setup: Setup) -> Setup:
    """A world is written out whole, with its tweaks, unless its name is enough to find it."""
    world = setup.world
    if not isinstance(world, World) or setup.scene.student_file:
        return setup
    name = world.scene_name
    if name != SANDBOX and name in shipped_names() and world == find_setup(name).world:
        return setup
    return replace(setup, values={}, world=replace(folded(world, setup.values), scene_name=SANDBOX))


def setup_data(setup: Setup, folder: Path | None = None) -> dict[str, Any]:
    """The setup as a TOML table. `folder` is where it will be saved, if not the user's own."""
    file = setup.scene.student_file
    data: dict[str, Any] = {"scene": name_for(file, folder) if file else setup.name}
    if setup.show is not None:
        data["show"] = list(setup.show)
    if setup.chosen and setup.chosen in setup.build().objects:
        data["chosen"] = setup.chosen
    if view := setup.view:
        bottom, top = view.min_y, view.max_y
        if not setup.build().units.y_up:
            bottom, top = top, bottom
        data["view"] = plain((view.min_x, bottom, view.max_x, top))
    if isinstance(setup.world, World) and setup.name == SANDBOX:
        data |= world_data(setup.world, folder)
    if setup.values:
        data["constants"] = dict(setup.values)
    if setup.placed:
        data["object"] = [placement_data(placement) for placement in setup.placed]
    return data


def file_data(setup: Setup, folder: Path | None = None) -> dict[str, Any]:
    """All that its own file says."""
    return {"format": NEWEST_FORMAT, **setup_data(as_saved(setup), folder)}


def save_setup(setup: Setup, path: Path | None = None) -> Path:
    """Under a new name, or over `path`, whose comments stay. What would not open is not saved."""
    code = code_in(setup, path)
    setup, new = as_saved(setup), file_data(setup, code.folder)
    if path and os.path.lexists(path):
        return storage.write(path, _edited(path, new, code))
    text = toml_text(new)
    parse_setup(reopened(text, path.name if path else setup.stem).with_keys(SETUP_KEYS), code)
    return storage.write(path or storage.unused_path(setup.stem, ".toml"), text)


def _edited(path: Path, new: dict[str, Any], code: Code) -> str:
    def meaning(table: Table) -> dict[str, Any]:
        setup = parse_setup(table.with_keys(SETUP_KEYS), code)
        return {"format": table.format, **setup_data(setup, code.folder)}

    table = read_toml(path)
    wanted = meaning(reopened(toml_text(new), path.name))
    # Change only what differs in meaning; failing that, all that differs in spelling too.
    readings = [{"format": table.format, **table.data}]
    try:
        readings.insert(0, meaning(table))
    except UserError:
        if not names_own_rules(table):  # those may have been renamed or removed since
            raise
    for old in readings:
        text = edited_text(table, old, new)
        with contextlib.suppress(UserError):
            if meaning(reopened(text, path.name)) == wanted:
                return text
    message = _("{file} is laid out in a way that cannot be kept. Save under another name.")
    raise UserError(tr(message, file=path.name))

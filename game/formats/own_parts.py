"""The user's own parts for the palette. Each is a world file in the folder `parts`."""

import itertools
import re
from pathlib import Path

from game.formats import storage
from game.formats.code_files import NO_CODE, Code
from game.formats.setups import save_setup
from game.formats.targets import read_file
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import World
from game.sim.setup import Setup
from game.text.parsing import UserError, quoted
from game.text.phrases import tr


def folder() -> Path:
    return storage.home().absolute() / "parts"


def paths() -> list[Path]:
    return sorted(folder().glob("*.toml"))


def save_part(name: str, part: World) -> Path:
    """It never takes the place of another."""
    stem = re.sub(r"\W+", "-", name).strip("-")[:40] or "part"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    path = next(path for s in stems if not (path := folder() / f"{s}.toml").exists())
    return save_setup(Setup(Sandbox, world=part), path)


def read_part(path: Path, code: Code = NO_CODE) -> World:
    setup = read_file(path, code)
    world = setup.world if isinstance(setup, Setup) else None
    if not isinstance(world, World) or not (
        world.walls or any(not body.template for body in world.bodies)
    ):
        raise UserError(tr("{file} has no body or wall to put in.", file=quoted(path.name)))
    return world

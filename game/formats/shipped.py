"""What comes with the program, by name: the Python scenes, and the worlds in assets/worlds."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from game.assets import ASSETS
from game.formats.toml_file import read_toml
from game.formats.worlds import WORLD_KEYS, parse_world
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import World
from game.scenes import all_scenes, find_scene, scene_names
from game.sim.setup import Setup, parse_instruments
from game.text.language import _
from game.text.parsing import match_name

WORLDS = ASSETS / "worlds"
THINGS = WORLDS / "things"  # the palette's, which are put into other worlds
SANDBOX = World.scene_name  # an empty world; in a file, one that the file itself describes


@cache
def world_paths() -> dict[str, Path]:
    """A world is called by its file's name, whichever folder it is in."""
    paths = sorted(WORLDS.rglob("*.toml"))
    return {path.stem: path for path in paths if path.parent != THINGS}


def shipped_names() -> list[str]:
    return list(dict.fromkeys([SANDBOX, *scene_names(), *world_paths()]))


def find_setup(name: object) -> Setup:
    name = match_name(name, shipped_names(), _("There is no scene {name}."))
    if name == SANDBOX:
        return Setup(Sandbox, world=World())
    return Setup(find_scene(name)) if name in scene_names() else _read(world_paths()[name])


def paths_in(folder: str) -> list[Path]:
    """The worlds in one folder of assets/worlds, such as "gallery"."""
    return sorted((WORLDS / folder).glob("*.toml"))


def worlds_in(folder: str) -> dict[str, Setup]:
    return {path.stem: _read(path) for path in paths_in(folder)}


def thing_named(name: str) -> World:
    world = _read(THINGS / f"{name}.toml").world
    assert isinstance(world, World)
    return world


def all_setups() -> dict[str, Setup]:
    """What PageDown goes through: the playground, the scenes in teaching order, an empty world."""
    names = [*(name for name in all_scenes() if name != SANDBOX), SANDBOX]
    return worlds_in("") | {name: find_setup(name) for name in names}


def next_setup(name: str, way: int) -> Setup:
    """After it or before it: in the gallery if it is there, or else in all_setups()."""
    names = [path.stem for path in paths_in("gallery")]
    if name not in names:
        names = list(all_setups())
    return find_setup(names[(names.index(name) + way) % len(names) if name in names else 0])


@cache
def _read(path: Path) -> Setup:
    table = read_toml(path).with_keys(("scene", "show", "chosen", *WORLD_KEYS))
    return Setup(
        Sandbox,
        show=parse_instruments(table.names("show")) if "show" in table else None,
        chosen=table.data.get("chosen", ""),
        world=replace(parse_world(table), scene_name=path.stem),
    )

"""One file a scene. A file dropped in this folder is found, and is called by its file's name."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType

from game.sim.scene import Scene
from game.sim.sources import remember_loaded_modules
from game.text.language import _
from game.text.parsing import UserError, match_name
from game.text.phrases import tr

# A scene's `menu_place` names one of these.
CHAPTERS = {
    "play": _("Play"),
    "straight": _("Speed and acceleration"),
    "gravity": _("Forces and gravity"),
    "curves": _("Turning and aiming"),
    "following": _("Following"),
    "3d": _("Three dimensions"),
    "": _("More scenes"),
}


def scenes_in(module: ModuleType) -> list[type[Scene]]:
    return [
        member
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, Scene)
        and member.__module__ == module.__name__
    ]


@cache
def scene_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def find_scene(name: object) -> type[Scene]:
    """Only the scene that is asked for is imported, so the window opens sooner."""
    name = match_name(name, scene_names(), _("There is no scene {name}."))
    found = scenes_in(importlib.import_module(f"{__name__}.{name}"))
    if not found:
        raise UserError(tr("{file} has no Scene or CGameObject class to show.", file=f"{name}.py"))
    remember_loaded_modules()
    return found[-1]


@cache
def all_scenes() -> dict[str, type[Scene]]:
    """Every scene by name, in teaching order."""
    chapters = list(CHAPTERS)
    scenes = {name: find_scene(name) for name in scene_names()}
    ranks = {name: (chapters.index(s.menu_place[0]), s.menu_place[1]) for name, s in scenes.items()}
    return {name: scenes[name] for name in sorted(scenes, key=ranks.__getitem__)}

"""Loading a student's file as a scene."""

import inspect
import sys
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from game.formats.decoding import read_script
from game.physics.game_object import CGameObject
from game.scenes import scenes_in
from game.sim import sources
from game.sim.about import About
from game.sim.scene import Scene
from game.sim.units import WORLD_HEIGHT
from game.student.watchdog import time_limit
from game.text.parsing import UserError
from game.text.phrases import tr

SECONDS_TO_LOAD = 5
SECONDS_A_FRAME = 2
# Never the file's own name, so that a student's random.py cannot replace Python's.
_MODULE = "motionlab_student"
_loads = 0


def load_scene(path: Path) -> type[Scene]:
    """Run the file, and return its last scene. Any mistake in it is raised as it is."""
    global _loads
    _refuse_a_clash(path)
    text = read_script(path)
    sources.remember(str(path), text)
    _loads += 1
    module = ModuleType(f"{_MODULE}_{_loads}")
    vars(module).update(__file__=str(path), input=_no_input)
    # Snapshots find classes through sys.modules. A few older loads stay, for exports under way.
    sys.modules[module.__name__] = module
    sys.modules.pop(f"{_MODULE}_{_loads - 20}", None)
    _forget_neighbours(path.parent)
    with time_limit(SECONDS_TO_LOAD):
        exec(compile(text, str(path), "exec"), vars(module))
    scene = (scenes_in(module) or [_empty_world(module, path)])[-1]
    scene.student_file = path
    if not scene.about.title:
        scene.about = About(path.stem)
    return scene


def clash(path: Path) -> UserError:
    return UserError(
        tr(
            "{file} clashes with Motion Lab's own package, which is also called game. Rename it.",
            file=path,
        )
    )


def _empty_world(module: ModuleType, path: Path) -> type[Scene]:
    """A scene with one of each of the file's movers."""
    movers = [
        member
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, CGameObject)
        and member.__module__ == module.__name__
    ]
    if not movers:
        raise UserError(tr("{file} has no Scene or CGameObject class to show.", file=path.name))
    simple = [mover for mover in dict.fromkeys(movers) if _needs_no_arguments(mover)]
    if not simple:
        raise UserError(
            tr(
                "{name} needs arguments. Give them defaults, or make it in a Scene's setup().",
                name=f"{path.name}: {movers[0].__name__}",
            )
        )

    def setup(self: Scene) -> None:
        for number, kind in enumerate(simple, 1):
            name = kind.__name__
            mover = self.add(
                (name[1:] if name[:2].isupper() and name[0] == "C" else name).lower(), kind()
            )
            if mover.getXY() == (0, 0):  # not placed by its own code: keep it in view
                mover.setXY(80, WORLD_HEIGHT * number / (len(simple) + 1))

    world = type("EmptyWorld", (Scene,), {"setup": setup, "__module__": module.__name__})
    vars(module)[world.__name__] = world
    return world


def _needs_no_arguments(mover: type) -> bool:
    try:
        inspect.signature(mover).bind()
    except (TypeError, ValueError):
        return "self" not in inspect.signature(mover.__init__).parameters  # type: ignore[misc]
    return True


def _refuse_a_clash(path: Path) -> None:
    ours = Path(__file__).resolve().parents[1]
    for other in (path.parent / "game.py", path.parent / "game"):
        is_code = other.is_file() if other.suffix else any(other.glob("*.py"))
        if (
            is_code
            and other.resolve() != ours
            and not (other / "physics" / "game_object.py").exists()
        ):
            raise clash(other)


def _forget_neighbours(folder: Path) -> None:
    """Let the file import its neighbours, afresh. They come last, so they can hide nothing."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    for name, module in list(sys.modules.items()):
        is_neighbour = getattr(module, "__dict__", {}).get("__file__") == str(folder / f"{name}.py")
        if is_neighbour:
            del sys.modules[name]


def _no_input(prompt: object = "") -> NoReturn:
    raise UserError(
        tr("input() would freeze the window. Use a Constant, or the inputs of update().")
    )

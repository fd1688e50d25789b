"""Running a student's file, for the scene and the rules in it."""

import importlib
import inspect
import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from game.formats.code_files import CodeFile
from game.formats.decoding import located
from game.formats.toml_file import LocatedError
from game.physics.game_object import CGameObject
from game.scenes import scenes_in
from game.sim import sources
from game.sim.scene import Scene
from game.sim.units import WORLD_HEIGHT
from game.student.own_rules import fault_of, rules_in
from game.student.program import is_event_loop, read_program
from game.student.watchdog import time_limit
from game.text.language import Verbatim
from game.text.parsing import UserError
from game.text.phrases import tr

SECONDS_TO_LOAD = 5
SECONDS_A_FRAME = 2
# Never the file's own name, so that a student's random.py cannot replace Python's.
_MODULE = "motionlab_student"
_LOADS_KEPT = 20
_loads = 0
_folders: list[str] = []  # what we have added to sys.path


def load_file(path: Path) -> CodeFile:
    """Run the file. Its scene is its last one. Any mistake in it is raised as it is."""
    global _loads
    _refuse_a_clash(path)
    _forget_neighbours(path.parent)
    program = read_program(path)
    if loop := next(filter(is_event_loop, sources.tree_of(path).body), None):
        problem = tr("This program has its own loop, so it can only be run on its own.")
        raise UserError(located(path.name, loop.lineno, problem))
    _loads += 1
    module = ModuleType(f"{_MODULE}_{_loads}")
    vars(module).update(__file__=str(path), input=_no_input)
    # Snapshots find classes through sys.modules.
    sys.modules[module.__name__] = module
    program.variables = vars(module)
    # Python's cache of a neighbour goes by its size and its second, so it would miss a quick save.
    caches, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with time_limit(SECONDS_TO_LOAD):
            exec(compile(sources.source_of(str(path)), str(path), "exec"), vars(module))
    finally:
        sys.dont_write_bytecode = caches
    _forget_old_loads(path)
    scenes, movers = scenes_in(module), _movers_in(module)
    faults = {rule: fault_of(rule, path) for rule in rules_in(module, path)}
    rules = {rule.do: rule for rule, fault in faults.items() if not fault}
    if faults and not scenes and not movers:  # a scene may use its own rules in any way it likes
        if fault := next(filter(None, faults.values()), ""):
            raise LocatedError(fault)
        return CodeFile(path, None, rules)
    scene = scenes[-1] if scenes else _empty_world(module, movers, path)
    scene.student_file, scene.tracks_hidden = path, True
    if not scene.about.title:
        scene.about = replace(scene.about, title=Verbatim(path.stem))
    return CodeFile(path, scene, rules)


def clash(path: Path) -> UserError:
    return UserError(
        tr(
            "{file} clashes with Motion Lab's own package, which is also called game. Rename it.",
            file=path,
        )
    )


def _forget_old_loads(path: Path) -> None:
    """A few stay, for exports that are under way."""
    loads = [name for name in list(sys.modules) if name.startswith(_MODULE)]
    for name in [name for name in loads if sys.modules[name].__file__ == str(path)][:-_LOADS_KEPT]:
        del sys.modules[name]


def _movers_in(module: ModuleType) -> list[type[CGameObject]]:
    return [
        member
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, CGameObject)
        and member.__module__ == module.__name__
    ]


def _empty_world(module: ModuleType, movers: list[type[CGameObject]], path: Path) -> type[Scene]:
    """A scene with one of each of the file's movers."""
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
            mover = self.add(kind())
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
    for program in sources.programs.values():
        for name in program.imported():
            del sys.modules[name]
    sys.path[:] = [entry for entry in sys.path if entry not in _folders]
    _folders[:] = {str(folder)} - set(sys.path)
    sys.path += _folders
    importlib.invalidate_caches()


def run_alone(path: Path) -> None:
    """Run a program that has its own loop, as Python would."""
    _refuse_a_clash(path)
    _forget_neighbours(path.parent)
    main = {"__name__": "__main__", "__file__": str(path)}
    exec(compile(sources.source_of(str(path)), str(path), "exec"), main)


def _no_input(prompt: object = "") -> NoReturn:
    raise UserError(
        tr("input() would freeze the window. Use a Constant, or the inputs of update().")
    )

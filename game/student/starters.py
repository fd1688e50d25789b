"""New files for students: a short starter, or a copy of one of our scenes."""

import ast
import importlib
import keyword
import os
import sys
import unicodedata
from pathlib import Path

import game
from game.assets import ASSETS
from game.formats import storage
from game.formats.code_files import NO_CODE, Code
from game.formats.shipped import find_setup, shipped_names
from game.formats.targets import Target, read_file
from game.rules import RULES
from game.sandbox.editing import folded
from game.sandbox.world import World
from game.sim.setup import Setup
from game.sim.sources import source_of
from game.student.loader import clash
from game.student.world_code import python_of, starter_rule
from game.text.language import _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr

_LONGEST_NAME = 40
_STARTER = '''\
"""{purpose}"""

from game import CGameObject, Constant, Measure, Scene, WORLD_WIDTH, WORLD_HEIGHT


class CRocket(CGameObject):
    sprite = "ship_red"  # {sprite}
    size = 44

    thrust = Constant(0.05, "{thrust}", "px/frame²", step=0.01, slider=(-0.3, 0.3))
    gravity = Constant(0.1, "{gravity}", "px/frame²", step=0.01, slider=(0, 0.5))

    def update(self):
        # {rule}
        self.setAccelXY(self.thrust, self.gravity)
        CGameObject.update(self)
        self.faceVelocity()


class MyScene(Scene):
    shows = ("trails", "arrows")

    def setup(self):
        self.rocket = self.add("rocket", CRocket())
        self.rocket.setXY(40, 100)
        self.rocket.setBounds(0, 0, WORLD_WIDTH, WORLD_HEIGHT)
        self.rocket.setBoundAction(CGameObject.BOUNCE)

    @Measure("{speed}", "px/frame")
    def speed(self):
        return self.rocket.getVelXY().length()
'''


def create(path: Path, original: str | Setup | None = None, code: Code = NO_CODE) -> Path:
    _need_a_free_name(path)
    return storage.write(path, starter() if original is None else copy_of(original, code))


def create_rule(typed: str, units: str) -> Path:
    """A file in the user's folder, with one Push of this name."""
    name = "".join(word[0].upper() + word[1:] for word in typed.split())
    name = unicodedata.normalize("NFKC", name)  # as Python will
    if not name.isidentifier() or keyword.iskeyword(name) or len(name) > _LONGEST_NAME:
        message = _("{name} cannot be the name of a class. Use letters and digits, such as Gust.")
        raise UserError(tr(message, name=quoted(typed)))
    if name.lower() in RULES or name in game.__all__:
        raise UserError(tr("There is already a rule called {name}. Pick another name.", name=name))
    _need_a_free_name(path := storage.home().absolute() / f"{name.lower()}_rule.py")
    purpose = tr("My own rule. Change a line and save: the world follows.")
    head = f'"""{purpose}"""\n\nfrom game import Constant, CVector, Push\n\n\n'
    return storage.write(path, head + starter_rule(name, units, tr("It pushes to the right.")))


def _need_a_free_name(path: Path) -> None:
    if path.suffix.lower() != ".py":
        raise UserError(tr("The name of a scene's file ends in .py, such as mine.py."))
    if path.stem.lower() == "game":
        raise clash(path)
    if os.path.lexists(path):
        raise UserError(
            tr("{file} already exists, and was left as it is. Pick another name.", file=path)
        )


def starter() -> str:
    return _STARTER.format(
        purpose=tr("My own scene. Change a line and save: the window follows."),
        sprite=tr("or a PNG or SVG file of your own, beside this one"),
        rule=tr(
            "Your rule: set the velocity or the acceleration, then let the base class move it."
        ),
        thrust=tr("Thrust"),
        gravity=tr("Gravity"),
        speed=tr("Speed"),
    )


def copy_of(original: str | Setup, code: Code = NO_CODE) -> str:
    """A starter, a scene or a world by its name; or a world's file or setup."""
    if isinstance(original, Setup):
        return _world_copy(original)
    if Path(original).suffix:
        return _world_copy(read_file(Path(original), code))
    games = {file.stem: file for file in sorted((ASSETS / "starters").glob("*.py"))}
    name = match_name(original, [*games, *shipped_names()], _("There is no scene {name}."))
    if name in games:
        return games[name].read_text("utf-8")
    setup = find_setup(name)
    return _world_copy(setup) if setup.world else _scene_copy(setup.scene.__module__)


def _world_copy(setup: Target) -> str:
    if not isinstance(setup, Setup) or not isinstance(setup.world, World):
        raise UserError(tr("Only a world's file can be copied. For a scene, give its name."))
    return python_of(folded(setup.world, setup.values), setup.show, setup.chosen, setup.view)


def _scene_copy(module: str) -> str:
    """The scene's file, with the files of its movers put in, so that their rules are in view."""
    scene = _Source(module)
    movers: dict[str, _Source] = {}
    _gather(scene, movers)
    parts = [*movers.values(), scene]
    defined = {name for part in parts for name in part.defined}
    imported = sorted({name for part in parts for name in part.from_game} - defined)
    others = sorted({line for part in parts for line in part.other_imports})
    imports = "".join(f"    {name},\n" for name in imported)
    head = [
        scene.docstring,
        "\n".join(sorted(others, key=lambda line: "__future__" not in line)),
        f"from game import (\n{imports})",
    ]
    return (
        "\n\n".join(filter(None, head)) + "\n\n" + "\n\n\n".join(part.body for part in parts) + "\n"
    )


class _Source:
    """A module's text, split into its imports and the rest."""

    def __init__(self, module: str) -> None:
        text = source_of(importlib.import_module(module).__file__ or "")
        tree, lines = ast.parse(text), text.split("\n")
        imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        ours = [
            n
            for n in imports
            if isinstance(n, ast.ImportFrom) and f"{n.module}.".startswith("game.")
        ]
        self.docstring = "\n".join(lines[: tree.body[0].end_lineno])
        self.from_game = [alias.name for node in ours for alias in node.names]
        self.other_imports = [ast.unparse(node) for node in imports if node not in ours]
        self.defined = [node.name for node in tree.body if isinstance(node, ast.ClassDef)]
        self.body = "\n".join(lines[imports[-1].end_lineno :]).strip("\n")


def _gather(source: _Source, movers: dict[str, _Source]) -> None:
    """The actors' modules that `source` uses, each after those that it builds on."""
    for name in source.from_game:
        module = getattr(getattr(game, name, None), "__module__", "")
        if module.startswith("game.actors.") and module in sys.modules and module not in movers:
            actor = _Source(module)
            _gather(actor, movers)
            movers[module] = actor

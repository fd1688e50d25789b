"""Beginners' slips that Python accepts in silence, or punishes far from where they were made.

Most can be read in the source. These are the ones that show only as the scene runs.
"""

import ast
import difflib
import math
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.formats.pictures import files_of_sprite
from game.physics.game_object import CGameObject
from game.sim import sources
from game.sim.colors import color_named
from game.sim.looks import sprite_of
from game.sim.scene import Scene
from game.sim.tunes import TUNES
from game.student.source_slips import Slip, slips_in_source
from game.text.language import _
from game.text.parsing import UserError, match_name
from game.text.phrases import tr

_LOOK_EVERY = 20  # frames
_FIELDS = ("mX", "mY", "mVelX", "mVelY", "mAccelX", "mAccelY", "mHeading")
_READ_BY_US = ("sprite", "size", "color", "pose", "label", *_FIELDS)
_USUAL = CGameObject()
_MEANT = {field[1:].lower(): field for field in _FIELDS}
_MEANT |= {"vx": "mVelX", "vy": "mVelY", "ax": "mAccelX", "ay": "mAccelY"}
_MEANT |= {f"{word}{axis}": _MEANT[f"v{axis}"] for word in ("speed", "velocity") for axis in "xy"}
_MEANT |= {"posx": "mX", "posy": "mY", "pos": "setXY()", "position": "setXY()"}
_MEANT |= {"vel": "setVelXY()", "velocity": "setVelXY()", "acceleration": "setAccelXY()"}
_MEANT |= {field.lower(): field for field in vars(CGameObject())}


def field_meant_by(name: str) -> str:
    """mVelX for `vx` or `mVelx`. Any other name is taken as it is."""
    return _MEANT.get(name.lower().replace("_", ""), name)


class Slips:
    """All that has been noticed in one load of a student's file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._found = set(slips_in_source(path))
        self._judged: set[object] = set()  # so that the source is searched once for each suspect

    def hints(self) -> list[str]:
        return [str(slip) for slip in sorted(self._found)]

    def look_at(self, scene: Scene, now: bool = False) -> None:
        if now or scene.frame % _LOOK_EVERY == 1:
            for mover in scene.objects.values():
                self._found.update(self._about_mover(mover))
            self._found.update(self._about_names(scene))
            for burst in scene.bursts:
                if burst.sound and self._is_new("sound", burst.sound):
                    self._found.update(self._about_sound(burst.sound))

    def _is_new(self, *suspect: object) -> bool:
        is_new = suspect not in self._judged
        self._judged.add(suspect)
        return is_new

    def _nodes(self) -> Iterator[tuple[Path, ast.AST]]:
        for file in sources.programs[self.path].files:
            yield from ((file, node) for node in ast.walk(sources.tree_of(file)))

    def _about_mover(self, mover: CGameObject) -> Iterator[Slip]:
        kind, fields = type(mover), vars(mover)
        if self._is_new(kind, *fields):
            plain = [n for n, v in vars(kind).items() if isinstance(v, int | float | str | tuple)]
            for name in (*fields, *plain):
                if self._is_new(kind, "field", name) and not hasattr(_USUAL, name):
                    yield from self._about_field(kind, name)
        yield from self._about_looks(mover)
        sides = mover.mMinX, mover.mMinY, mover.mMaxX, mover.mMaxY
        if mover.mBoundAction and all(map(math.isinf, sides)) and self._is_new(kind, "bounds"):
            text = tr(
                "This does nothing without bounds. Add: {line}", line="setBounds(0, 0, 640, 360)"
            )
            calls: list[tuple[Path, ast.expr]] = [
                (file, node)
                for file, node in self._nodes()
                if isinstance(node, ast.Attribute) and node.attr.endswith("BoundAction")
            ]
            yield from self._likeliest(kind, calls, text)

    def _about_looks(self, mover: CGameObject) -> Iterator[Slip]:
        """Where nothing is drawn, as in `run`, a wrong name would go unnoticed."""
        find_sprite = partial(files_of_sprite, folder=self.path.parent)
        for find, name in (find_sprite, sprite_of(mover)), (color_named, mover.color):
            if isinstance(name, str) and name and self._is_new("look", find is color_named, name):
                try:
                    find(name)
                except UserError as error:
                    yield self._where_written(name, str(error))

    def _where_written(self, name: str, text: str) -> Slip:
        named = (
            Slip(file, node.lineno, text)
            for file, node in self._nodes()
            if isinstance(node, ast.Constant) and node.value == name
        )
        return next(named, Slip(self.path, 0, text))

    def _about_field(self, kind: type, name: str) -> Iterator[Slip]:
        """A field that we never read, whose name is much like one that we do."""
        known = {other.lower(): other for other in _READ_BY_US}
        near = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.88)
        if (meant := field_meant_by(name)) != name:
            is_meant, text = f".{name}" in self._names_that_move(), _("{name} does not move it.")
        elif near and (meant := known[near[0]]) != name:
            read = (n for _file, n in self._nodes() if isinstance(n, ast.Attribute))
            is_meant = any(n.attr == name and isinstance(n.ctx, ast.Load) for n in read)
            text = _("{name} is never used.")
        else:
            return
        stores = [] if is_meant else list(self._stores(kind, name))
        hint = f"{tr(text, name=name)} {tr('Did you mean {name}?', name=meant)}"
        yield from self._likeliest(kind, stores, hint)

    def _stores(self, kind: type, name: str) -> Iterator[tuple[Path, ast.expr]]:
        """Where it is assigned, unless that only keeps a note: `self.x = self.getX()`."""
        for file, node in self._nodes():
            match node:
                case ast.Assign(value=value) if re.search(r"\.(get|m)[A-Z]", ast.unparse(value)):
                    pass
                case ast.Assign() | ast.AugAssign() | ast.AnnAssign():
                    parts = (n for n in ast.walk(node) if isinstance(n, ast.Attribute))
                    stored = (n for n in parts if isinstance(n.ctx, ast.Store))
                    yield from ((file, n) for n in stored if n.attr == name)
                case ast.ClassDef(name=kind.__name__, body=body):
                    named = (n for a in body if isinstance(a, ast.Assign) for n in ast.walk(a))
                    yield from (
                        (file, n) for n in named if isinstance(n, ast.Name) and n.id == name
                    )

    def _names_that_move(self) -> set[str]:
        """The student's own variables whose values reach a setter or a field, by any route."""
        attributes = (node for _file, node in self._nodes() if isinstance(node, ast.Attribute))
        words = partial(
            _words, {ast.unparse(a) for a in attributes if isinstance(a.ctx, ast.Store)}
        )
        flows: list[tuple[set[str], set[str]]] = []  # to, and from
        for _file, node in self._nodes():
            match node:
                case ast.Assign(targets=targets, value=value):
                    flows.append((words(*targets), words(value)))
                case ast.AugAssign(target=target, value=value):
                    flows.append((words(target), words(value)))
                case ast.Call(func=ast.Attribute(attr=method)) if method.startswith("set"):
                    flows.append(({".mX"}, words(*node.args, *node.keywords)))
                case ast.FunctionDef(name=function):
                    results = (part for part in ast.walk(node) if isinstance(part, ast.Return))
                    flows.append(({function, f".{function}"}, words(*results)))
        moving = {f".{name}" for name in (*vars(CGameObject()), "accelerationAt")}
        while more := {word for to, read in flows if to & moving for word in read} - moving:
            moving |= more
        return moving

    def _likeliest(self, kind: type, places: list[tuple[Path, ast.expr]], text: str) -> list[Slip]:
        """The first place that is in the object's own class; or else the first that is in none."""
        owners = {
            node: owner
            for _file, owner in self._nodes()
            if isinstance(owner, ast.ClassDef)
            for node in ast.walk(owner)
        }
        family = {ancestor.__name__ for ancestor in kind.__mro__}

        def distance(node: ast.expr) -> int:
            if node in owners and owners[node].name in family:
                return 0
            return 2 if ast.unparse(node).split(".")[:-1] == ["self"] else 1

        ranked = sorted((distance(node), file, node.lineno) for file, node in places)
        return [Slip(file, line, text) for far, file, line in ranked[:1] if far < 2]

    def _about_names(self, scene: Scene) -> Iterator[Slip]:
        """Once may be meant, as when a ball is served again."""
        text = _("This name is taken, so the new object replaces the old. To keep both: {line}")
        for (path, line), times in scene.names_reused.items():
            if times > 1 and sources.is_students(path):
                yield Slip(Path(path), line, tr(text, line="self.add(mover)"))

    def _about_sound(self, name: str) -> Iterator[Slip]:
        if name in TUNES or (self.path.parent / name).is_file():
            return
        own = (file.name for file in self.path.parent.iterdir() if file.suffix in (".wav", ".ogg"))
        try:
            near = match_name(name, [*own, *TUNES], _("There is no sound {name}."))
            text = tr("Did you mean {name}?", name=near)
        except UserError as error:
            text = str(error)
        yield self._where_written(name, text)


def _words(stored: set[str], *trees: ast.AST) -> set[str]:
    """Variables, and attributes with their dot. A vector's x or y is not an object's."""
    words = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Name):
            words.add(node.id)
        elif isinstance(node, ast.Attribute):
            is_an_objects = ast.unparse(node) in stored or ast.unparse(node.value) == "self"
            if node.attr not in ("x", "y") or is_an_objects:
                words.add(f".{node.attr}")
    return words - {"self"}

"""Beginners' slips that Python accepts in silence, so that the scene just sits there."""

import ast
import difflib
from collections.abc import Iterator
from pathlib import Path

from game.formats.decoding import located
from game.physics.game_object import CGameObject
from game.sim.sources import source_of
from game.text.phrases import tr

_CALLED_FOR_YOU = ("__init__", "update", "setup", "draw")
_SETTERS = {name for name in vars(CGameObject) if name.startswith("set")}
_WAYS_TO_MOVE = {"update", "move_objects", "setX", "setY", "setXY", "mX", "mY"}


def first_slip(path: Path) -> str:
    """A hint about a file that has been loaded, or an empty text."""
    slips = sorted(_slips(ast.parse(source_of(str(path)))))
    return located(path.name, *slips[0]) if slips else ""


def _slips(tree: ast.Module) -> Iterator[tuple[int, str]]:
    used = _attributes(tree)
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name, ctx=ast.Store()) if name in _SETTERS:
                yield (
                    node.lineno,
                    tr("Call it with brackets, not with =: {line}", line=f"{name}(…)"),
                )
            case ast.ClassDef(bases=[_, *_], body=body):
                methods = [part for part in body if isinstance(part, ast.FunctionDef)]
                for method in methods:
                    if hint := _hint_about(method, methods, used):
                        yield method.lineno, hint


def _hint_about(method: ast.FunctionDef, methods: list[ast.FunctionDef], used: set[str]) -> str:
    if method.name == "update":
        helpers = [other for other in methods if other.name in _attributes(method)]
        if any(_WAYS_TO_MOVE & _attributes(part) for part in (method, *helpers)):
            return ""
        is_a_scene = len(method.args.args) > 1
        if not is_a_scene and not _SETTERS & _attributes(method):
            return ""  # it may be meant to stand still
        line = "self.move_objects()" if is_a_scene else "CGameObject.update(self)"
        return tr("Nothing will move until update() has this line: {line}", line=line)
    missing = set(_CALLED_FOR_YOU) - {other.name for other in methods}
    near = difflib.get_close_matches(method.name.lower(), missing, n=1, cutoff=0.8)
    if near and method.name not in used:
        return (
            tr("{name} is never called.", name=method.name)
            + " "
            + tr("Did you mean {name}?", name=near[0])
        )
    return ""


def _attributes(tree: ast.AST) -> set[str]:
    return {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}

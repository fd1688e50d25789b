"""What on the failing line is to blame, where Python's own message does not say.

The line's names are looked up in its frame, as they were when it failed. Nothing is called.
"""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.sim.canvas import Canvas
from game.sim.inputs import Inputs
from game.sim.sources import tree_of
from game.student.call_slips import NEEDS_BRACKETS, how_to_draw
from game.student.source_slips import Slip
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

_UNKNOWN = object()
_WHEN_NONE = {
    "pointer": _("{name} is None while the mouse is not over the world."),
    "click": _("{name} is None, except in the frame of a click."),
}
_CHECK_FIRST = _("Check that first: {line}")


def blame(error: BaseException, frame: FrameType, line: int) -> str:
    """In a beginner's words; or an empty text, if nothing on the line stands out."""
    if not isinstance(error, TypeError | AttributeError | ValueError | IndexError | UserError):
        return ""
    nodes = list(_expressions_on(Path(frame.f_code.co_filename), line))
    return (
        _method_not_called(error, nodes, frame)
        or _something_is_none(error, nodes, frame)
        or _wrong_arguments(error, nodes, frame)
    )


def _method_not_called(error: BaseException, nodes: list[ast.expr], frame: FrameType) -> str:
    if not _is_about_a_method(error):
        return ""
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and node not in called:
            value = _value_of(node, frame)
            if value is _UNKNOWN and isinstance(node, ast.Attribute):  # as of getXY().length
                value = getattr(CVector, node.attr, None) or getattr(CGameObject, node.attr, None)
            if inspect.isroutine(value):
                return tr(NEEDS_BRACKETS, line=f"{ast.unparse(node)}()")
    return ""


def kept_without_a_call(error: BaseException, frame: FrameType, line: int) -> Slip | None:
    """After `x = ship.getX` the error comes later, where x is used. This finds the first line."""
    if not _is_about_a_method(error):
        return None
    file = Path(frame.f_code.co_filename)
    nodes = list(_expressions_on(file, line))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    used = {
        ast.unparse(n) for n in nodes if n not in called and inspect.isroutine(_value_of(n, frame))
    }
    for node in ast.walk(tree_of(file)):
        match node:
            case ast.Assign([target], ast.Attribute() as method) if ast.unparse(target) in used:
                return Slip(file, node.lineno, tr(NEEDS_BRACKETS, line=f"{ast.unparse(method)}()"))
    return None


def _is_about_a_method(error: BaseException) -> bool:
    return not isinstance(error, UserError) and bool(re.search("method|function", str(error)))


def _something_is_none(error: BaseException, nodes: list[ast.expr], frame: FrameType) -> str:
    # A setter takes one argument for a vector, and then misses the second half of a None.
    names_none = "NoneType" in str(error)
    if not names_none and not re.search(r"\.set\w+\(\) missing", str(error)):
        return ""
    # What is only tested, as in `if inputs.click is None`, may well be None.
    tested = [node.left for node in nodes if isinstance(node, ast.Compare) and _is_an_is(node)]
    for node in nodes:
        is_read = isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
        if is_read and node not in tested and _value_of(node, frame) is None:
            name, when = ast.unparse(node), _("{name} is None here.")
            if isinstance(node, ast.Attribute) and isinstance(_value_of(node.value, frame), Inputs):
                when = _WHEN_NONE.get(node.attr, when)
            return f"{tr(when, name=name)} {tr(_CHECK_FIRST, line=f'if {name} is not None:')}"
    anything = _("Something on this line is None. A function gives None if it has no return.")
    return tr(anything) if names_none else ""


def _is_an_is(comparison: ast.Compare) -> bool:
    return isinstance(comparison.ops[0], ast.Is | ast.IsNot)


def _wrong_arguments(error: BaseException, nodes: list[ast.expr], frame: FrameType) -> str:
    """Of a call to us. Those who know pygame give a surface first, and x and y one by one."""
    is_of_count = isinstance(error, TypeError) and re.search(
        r"(\w+)\(\) (takes|missing|got)", str(error)
    )
    entered = _entered_from(frame, error)
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        function = _value_of(call.func, frame)
        name, home = getattr(function, "__name__", ""), getattr(function, "__module__", "")
        if not inspect.isroutine(function) or not str(home).startswith("game."):
            continue
        is_miscounted = is_of_count and is_of_count[1] == name and entered in ("", "either")
        is_of_a_canvas = hasattr(getattr(function, "__self__", None), "screen_text")
        if is_of_a_canvas and name in vars(Canvas) and (is_miscounted or entered == name):
            # A name that is unknown has a better message of its own.
            if not isinstance(error, UserError) or "255" in str(error):
                return how_to_draw(name, error if isinstance(error, UserError) else None)
        elif is_miscounted:
            wanted = (p.name for p in inspect.signature(function).parameters.values())
            line = f"{ast.unparse(call.func)}({', '.join(wanted)})"
            return tr("It takes other arguments: {line}", line=line)
    return ""


def _entered_from(frame: FrameType, error: BaseException) -> str:
    """The name of the function that this frame had called, if the error came from inside one."""
    step = error.__traceback__
    while step and step.tb_frame is not frame:
        step = step.tb_next
    return step.tb_next.tb_frame.f_code.co_name if step and step.tb_next else ""


def _expressions_on(file: Path, line: int) -> Iterator[ast.expr]:
    """With all of any that goes over several lines."""
    for statement in ast.walk(tree_of(file)):
        for part in ast.iter_child_nodes(statement) if isinstance(statement, ast.stmt) else ():
            if isinstance(part, ast.expr) and part.lineno <= line <= (part.end_lineno or 0):
                yield from (node for node in ast.walk(part) if isinstance(node, ast.expr))


def _value_of(node: ast.expr, frame: FrameType) -> Any:
    """Of `ship` or `self.ship.getX`."""
    if isinstance(node, ast.Name):
        return {**frame.f_builtins, **frame.f_globals, **frame.f_locals}.get(node.id, _UNKNOWN)
    if not isinstance(node, ast.Attribute) or (owner := _value_of(node.value, frame)) is _UNKNOWN:
        return _UNKNOWN
    try:
        return getattr(owner, node.attr)
    except Exception:  # a property may raise anything
        return _UNKNOWN

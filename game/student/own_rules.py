"""The Push and Drive classes in a student's file, made ready for worlds to use."""

import ast
import functools
import inspect
import random
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from game.formats.decoding import located
from game.formats.toml_file import LocatedError
from game.physics.vector import CVector
from game.rules import RULES
from game.rules.quantities import constants_of
from game.rules.rule import Drive, Push, Rule
from game.sim import sources
from game.text.language import Verbatim, _
from game.text.parsing import quoted
from game.text.phrases import tr

_FIRST_LINES = {
    "push": "def push(self, body, target, world):",
    "drive": "def drive(self, body, goal, world):",
}
_START = "def start(self, body, target, world):"
_RETURNS = _("push() must return the acceleration, as in: {line}")
_SETS = _("drive() must set the velocity, not return it: {line}")


def rules_in(module: ModuleType, path: Path) -> list[type[Rule]]:
    """Those that the file itself defines."""
    members = [member for member in vars(module).values() if isinstance(member, type)]
    rules = [
        member
        for member in dict.fromkeys(members)
        if issubclass(member, Rule) and member.__module__ == module.__name__
    ]
    for rule in rules:
        rule.student_file = path
        if "summary" not in vars(rule):
            rule.summary = Verbatim(" ".join((rule.__doc__ or path.name).split()))
        if issubclass(rule, Push) and "asked" not in vars(rule) and _throws_dice(rule):
            rule.asked = "each frame"  # no solver can follow a push that differs at every look
        for name, checked in ("push", _checked_push), ("drive", _checked_drive):
            if inspect.isfunction(method := vars(rule).get(name)):
                setattr(rule, name, checked(method))
    # A class that is only there for others to build on is no rule yet.
    return [rule for rule in rules if _has_its_method(rule) or not rule.__subclasses__()]


def fault_of(rule: type[Rule], path: Path) -> str:
    """Why a world cannot use it, with its line; or an empty text."""
    taken = {*dir(Push), *dir(Drive), *vars(Push()), "file"}
    clashes = [name for name in constants_of(rule, "pixels") if name in taken]
    if rule.do in RULES:
        problem = tr("There is already a rule called {name}. Pick another name.", name=rule.do)
    elif clashes:
        problem = tr("A rule already uses the name {name}. Pick another.", name=quoted(clashes[0]))
    elif not _has_its_method(rule):
        message = _("{name} needs a method that starts like this: {line}")
        problem = tr(message, name=rule.__name__, line=_FIRST_LINES[rule.kind])
    elif not _can_be_given(rule, "target", what="", on=True):
        problem = tr("A rule needs no __init__. Put those lines in {line}", line=_START)
    else:
        return ""
    classes = (node for node in ast.walk(sources.tree_of(path)) if isinstance(node, ast.ClassDef))
    line = next((node.lineno for node in classes if node.name == rule.__name__), 0)
    return located(path.name, line, problem)


def _throws_dice(rule: type[Push]) -> bool:
    code = getattr(vars(rule).get("push"), "__code__", None)
    return code is not None and not {"chance", *random.__all__}.isdisjoint(code.co_names)


def _has_its_method(rule: type[Rule]) -> bool:
    if rule.kind not in _FIRST_LINES:
        return True
    method = getattr(rule, rule.kind)
    return method not in (Push.push, Drive.drive) and _can_be_given(method, *range(4))


def _can_be_given(function: Callable[..., object], *arguments: object, **named: object) -> bool:
    try:
        inspect.signature(function).bind(*arguments, **named)
    except TypeError:
        return False
    return True


def _checked_push(push: Callable[..., Any]) -> Callable[..., CVector]:
    """A wrong result would fail later, in our code, where no line of theirs can be shown."""

    @functools.wraps(push)
    def checked(*arguments: Any, **named: Any) -> CVector:
        result = push(*arguments, **named)
        try:
            x, y = result
            return CVector(x + 0.0, y + 0.0)
        except (TypeError, ValueError):
            raise _mistake_in(push, tr(_RETURNS, line="return CVector(0.1, 0)")) from None

    return checked


def _checked_drive(drive: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(drive)
    def checked(self: Drive, body: Any, *arguments: Any, **named: Any) -> Any:
        result = drive(self, body, *arguments, **named)
        if isinstance(result, tuple) and any(result) and body.getVelXY() == (0, 0):
            raise _mistake_in(drive, tr(_SETS, line="body.setVelXY(2, 0)"))
        return result

    return checked


def _mistake_in(method: Callable[..., Any], problem: str) -> LocatedError:
    code = method.__code__
    return LocatedError(located(Path(code.co_filename).name, code.co_firstlineno, problem))

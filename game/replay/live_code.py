"""The lines that move an object, with their values, found by watching one real step."""

import ast
import sys
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import Any

from game.physics.body import CBody
from game.physics.integrators import INTEGRATORS
from game.replay.steps import work_on
from game.sim.inputs import Inputs
from game.sim.scene import Scene
from game.sim.sources import definition_at, is_students, source_of
from game.text.numbers import format_number

_MOST_LINES_TRACED = 2000
_OF_RULES = "drive", "push", "act", "twist", "tie"  # the methods in which a rule has its say
_MOST_CALLS, _CALLS_FOR_EACH = 15_000, 40  # watched in a step, and more for each object
_MOST_CALLS_AFTER = 5000  # once the object has moved, the rest of a crowd need not
_MOST_CALLS_AFTER_RULES = 600  # since a rule may have its say in two methods
_LONGEST_WATCH = 0.2  # seconds; the rules have their say at the start of a long step
_MOST_VALUES = 3  # beside one line
_INTEGRATORS = {step.__code__ for step in INTEGRATORS.values()}


@dataclass
class Listing:
    """One method, as it ran."""

    title: str
    path: str
    first_line: int
    lines: list[str]
    values: dict[int, str] = field(default_factory=dict)  # by line number, for lines that ran
    serves: "Listing | None" = None  # if it is a helper, the method that it was called for
    is_detail: bool = False  # a built-in rule's helper


class _SeenEnough(BaseException):
    """Ends the scratch copy's step early. A scene's own `except Exception` lets it by."""


def watch_step(scene: Scene, inputs: Inputs, name: str) -> list[Listing]:
    """Advance a scratch copy of a scene, and list the update() methods that moved the object.

    So are its rules, its integrator, its own accelerationAt(), and what a classic bug replaces. If
    the object has no rule of its own, the scene's update() is where its motion is decided, so that
    comes last. Each is followed by the student's own functions that it called. The other methods
    that a built-in rule called are at the very end.
    """
    mover = scene.objects.get(name)
    bug = scene.active_bug()
    faulty = set(vars(bug.twin)) if bug and isinstance(mover, bug.twin.__mro__[1]) else set()
    rules = scene.rules_of(name)
    watched = {"update", "accelerationAt", *faulty, *(_OF_RULES if rules else ())}
    unheard = list(rules)
    listings: dict[object, Listing] = {}
    leads_to: dict[FrameType, Listing] = {}  # for each call that is traced, the update() it serves
    lines_left, calls_left = _MOST_LINES_TRACED, _MOST_CALLS + _CALLS_FOR_EACH * len(scene.objects)

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal calls_left
        if (calls_left := calls_left - 1) < 0:
            raise _SeenEnough
        code = frame.f_code
        if code in listings or code is CBody.accelerationAt.__code__:
            return None
        served, is_detail = None, False
        if code.co_name in watched or code in _INTEGRATORS:
            method = frame.f_back if code in _INTEGRATORS and frame.f_back else frame
            if method.f_locals.get("self") not in (mover, scene, *rules):
                return None
        else:
            served = leads_to.get(frame.f_back or frame)
            is_detail = served is not None and not is_students(code.co_filename)
            if not served or (is_detail and not _is_method_of(rules, frame)):
                return None
        if not (listing := _listing(frame)):
            return None
        listings[code], leads_to[frame], listing.serves = listing, served or listing, served
        listing.is_detail, running = is_detail, 0

        def on_line(frame: FrameType, event: str, arg: object) -> Any:
            nonlocal running, lines_left, calls_left
            if running:  # the line before has now finished
                listing.values[running] = _values(listing, running, frame.f_locals)
            if event == "return":
                owner = frame.f_locals.get("self")
                unheard[:] = [rule for rule in unheard if rule is not owner]
                if code.co_name == "update" and owner is mover:
                    calls_left = min(calls_left, 0 if rules else _MOST_CALLS_AFTER)
                elif rules and not unheard and mover and mover.mCountsSeconds:  # it has no update()
                    calls_left = min(calls_left, _MOST_CALLS_AFTER_RULES)
            running, lines_left = frame.f_lineno, lines_left - 1
            return on_line if lines_left > 0 else None

        return on_line

    previous, step = sys.gettrace(), scene.advance_gradually(inputs)
    sys.settrace(on_call)
    try:
        work_on(step, _LONGEST_WATCH)
    except _SeenEnough:
        pass
    finally:
        sys.settrace(previous)
    of_scene = listings.pop(getattr(type(scene).update, "__code__", None), None)
    found = [listing for listing in listings.values() if listing.title != "Scene.update"]
    helpers, found = found, [listing for listing in found if listing.serves is None]
    found.sort(key=lambda listing: listing.title == "CBody.update")  # its integrator says more
    if of_scene and of_scene.title != "Scene.update" and len(found) < 2 and not (rules and found):
        found.append(of_scene)
    every = [one for main in found for one in (main, *(h for h in helpers if h.serves is main))]
    return sorted(every, key=lambda listing: listing.is_detail)


def _is_method_of(rules: Iterable[object], frame: FrameType) -> bool:
    """One that a rule's own class defines, and not a constant's getter or a comprehension."""
    owner = frame.f_locals.get("self")
    return any(rule is owner for rule in rules) and frame.f_code.co_name in vars(type(owner))


def _listing(frame: FrameType) -> Listing | None:
    path = frame.f_globals.get("__file__", "")
    definition = definition_at(source_of(path), frame.f_code.co_firstlineno)
    if definition is None:
        return None
    first = definition.body
    body = "\n".join(source_of(path).split("\n")[first - 1 : definition.last])
    lines = textwrap.dedent(body).expandtabs(4).split("\n")
    return Listing(frame.f_code.co_qualname, Path(path).name, first, lines)


def _values(listing: Listing, number: int, variables: Mapping[str, Any]) -> str:
    index = number - listing.first_line
    if not 0 <= index < len(listing.lines):
        return ""
    shown = []
    for path in _names_in(listing.lines[index].strip()):
        value = variables.get(path[0])
        for attribute in path[1:]:
            # Plain attributes only: a property could have side effects.
            is_property = type(getattr(type(value), attribute, None)) is property
            value = None if is_property else getattr(value, attribute, None)
        if text := _short(value):
            shown.append(f"{'.'.join(path).removeprefix('self.')} = {text}")
    return "   ".join(shown[:_MOST_VALUES])


@lru_cache(maxsize=512)
def _names_in(line: str) -> list[tuple[str, ...]]:
    """The dotted names on a line, from left to right. A setter stands for what it sets."""
    for attempt in (line, line.removeprefix("el") + " pass"):
        try:
            tree = ast.parse(attempt)
        except SyntaxError:
            continue
        nodes = [n for n in ast.walk(tree) if isinstance(n, ast.Name | ast.Attribute)]
        inner = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
        outer = sorted((n for n in nodes if id(n) not in inner), key=lambda n: n.col_offset)
        paths = [tuple(ast.unparse(node).split(".")) for node in outer]
        return list(dict.fromkeys(name for path in paths for name in _fields(path)))
    return []


def _fields(path: tuple[str, ...]) -> list[tuple[str, ...]]:
    *owner, last = path
    if not owner or last[:3] not in ("set", "get"):
        return [path, tuple(owner)] if len(owner) == 1 else [path]
    stem = "m" + last[3:]
    fields = [stem[:-1], stem[:-2] + "Y"] if stem.endswith("XY") else [stem]
    return [(*owner, name) for name in fields]


def _short(value: object) -> str:
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int | float):
        return format_number(value, 5).replace(",", ".") if abs(value) < 1e300 else "inf"
    if (
        isinstance(value, tuple)
        and 2 <= len(value) <= 3
        and all(isinstance(p, int | float) for p in value)
    ):
        return "(" + ", ".join(map(_short, value)) + ")"
    return ""

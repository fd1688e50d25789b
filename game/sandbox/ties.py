"""Numbers that are tied to a world's own constants, as in x = "length * cos(angle)".

A part keeps the number where it always does, so nothing else need know of the tie. Its `ties` say
which numbers to work out again, by their paths: `mass`, or `points.2.0` for the third point's x.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from game.sandbox.faults import At, Step
from game.sandbox.world import BodyPlan, RulePlan, Ties, WallPlan, World
from game.sim.expressions import expression
from game.sim.tuning import Constants
from game.text.language import _
from game.text.parsing import UserError, match_name, parse_number, quoted
from game.text.phrases import tr

Numbers = Mapping[str, float]  # of a world's own constants
Tied = TypeVar("Tied", World, BodyPlan, RulePlan, WallPlan)
Change = Callable[[Any, list[Step]], Any]  # given a part that has ties, and where it is
_PLACES = ("points", "to", "in_view")  # the keys that hold a place, or a list of places
_NOT_DECLARED = _("{name} is not one of this world's own constants.")


class _Declared:
    """All that a tie may read: the figure is built before anything moves."""

    def __init__(self, numbers: Numbers) -> None:
        self.read = numbers.get


def value_of(text: str, numbers: Numbers) -> float:
    parsed = expression(text)
    for name, asked_by, _span in parsed.mentions:
        if asked_by != "read" or name not in numbers:
            meant = match_name(name, numbers, _NOT_DECLARED)
            advice = tr("Did you mean {name}?", name=quoted(meant)) if meant != name else ""
            raise UserError(f"{tr(_NOT_DECLARED, name=quoted(name))} {advice}".strip())
    scope: Any = _Declared(numbers)
    if (value := parsed.value(scope)) is None:
        raise UserError(tr("{text} has no value with these constants.", text=quoted(text)))
    return value + 0.0  # which is never −0


def is_an_expression(value: object) -> bool:
    """A text that is not just a number in quotes."""
    if not isinstance(value, str):
        return False
    try:
        parse_number(value)
    except UserError:
        return True
    return False


# A table of a file, or the arguments of add_body(), has each expression where its number would be.


def taken_apart(
    given: Mapping[str, Any], constants: Constants, work_out: Callable[[str, str], float]
) -> tuple[dict[str, Any], Ties]:
    """The same with only numbers, and the ties. `work_out` is given a key and an expression."""
    ties: dict[str, str] = {}

    def untied(value: Any, path: str) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(untied(item, f"{path}.{n}") for n, item in enumerate(value))
        if not is_an_expression(value):
            return value
        ties[path] = " ".join(value.split())
        return work_out(path.partition(".")[0], ties[path])

    def can_be_tied(key: str, value: object) -> bool:
        if key in _PLACES:
            return isinstance(value, list | tuple)
        return key in constants and constants[key].is_number

    return {k: untied(v, k) if can_be_tied(k, v) else v for k, v in given.items()}, ties


def put_together(given: Mapping[str, Any], ties: Ties) -> dict[str, Any]:
    together = dict(given)
    for path, text in ties.items():
        key, *indices = path.split(".")
        together[key] = _with_item(together.get(key), indices, text)
    return together


def _with_item(nest: Any, indices: list[str], value: object) -> Any:
    if not indices:
        return value
    items, index = list(nest), int(indices[0])
    items[index] = _with_item(items[index], indices[1:], value)
    return type(nest)(items)


# The parts of a world.


def number_at(part: Tied, path: str) -> object:
    """None if there is no longer such a number."""
    key, *indices = path.split(".")
    found: Any = getattr(part, key) if indices else part.values.get(key)
    for index in map(int, indices):
        found = found[index] if isinstance(found, tuple) and index < len(found) else None
    return found


def with_number(part: Tied, path: str, number: float) -> Tied:
    key, *indices = path.split(".")
    if not indices:
        return replace(part, values={**part.values, key: number})
    return replace(part, **{key: _with_item(getattr(part, key), indices, number)})


def worked_out(part: Tied, numbers: Numbers, steps: list[Step]) -> Tied:
    for path, text in part.ties.items():
        with At(steps, path.partition(".")[0]):
            number = value_of(text, numbers)
        if number != number_at(part, path):
            part = with_number(part, path, number)
    return part


def without_broken_ties(part: Tied, numbers: Numbers) -> Tied:
    """A number that has been changed by hand is no longer tied; nor is one that names nothing."""
    kept = {
        p: text
        for p, text in part.ties.items()
        if expression(text).names and number_at(part, p) == value_of(text, numbers)
    }
    return part if len(kept) == len(part.ties) else replace(part, ties=kept)


def with_each_tied(world: World, change: Change) -> World:
    """The world, with `change` made to every part that has ties."""

    def changed(part: Tied, steps: list[Step]) -> Tied:
        new: Tied = change(part, steps) if part.ties else part
        return new

    def body(index: int, plan: BodyPlan) -> BodyPlan:
        steps = [("body", index, plan.name)]
        if any(rule.ties for rule in plan.rules):
            rules = tuple(changed(r, [*steps, ("rule", n, "")]) for n, r in enumerate(plan.rules))
            plan = plan if rules == plan.rules else replace(plan, rules=rules)
        return changed(plan, steps)

    return replace(
        changed(world, []),
        bodies=tuple(body(n, plan) for n, plan in enumerate(world.bodies)),
        walls=tuple(changed(w, [("wall", n, w.name)]) for n, w in enumerate(world.walls)),
    )

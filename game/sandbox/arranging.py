"""Turning and resizing parts of a world, with their joints; and finding what is one machine."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from game.physics.vector import CVector
from game.rules import Slider
from game.rules.joints import Fastening
from game.sandbox.vocabulary import body_constants
from game.sandbox.world import BodyPlan, Place, RulePlan, WallPlan, World
from game.sim.constant import Value

Part = BodyPlan | WallPlan
_SIZES = "size", "width", "height"
_RULE_LENGTHS = "at_x", "at_y", "to_x", "to_y", "length", "radius"


def is_fastening(rule: RulePlan) -> bool:
    return issubclass(rule.rule_class, Fastening)


def machine_of(world: World, names: Iterable[str]) -> list[str]:
    """These, and every body that hinges, welds and sliders join to them."""
    joined = _fastenings_of(_Same(world))
    found = dict.fromkeys(names)
    waiting = list(found)
    while waiting:
        new = [name for name in joined.get(waiting.pop(), ()) if name not in found]
        found |= dict.fromkeys(new)
        waiting += new
    return list(found)


@dataclass(frozen=True)
class _Same:
    """A world as the key of a cache. Two are equal only if they are the very same one."""

    world: World

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.world is self.world

    def __hash__(self) -> int:
        return id(self.world)


@lru_cache(maxsize=1)  # the editor asks in every frame
def _fastenings_of(key: _Same) -> dict[str, list[str]]:
    joined: dict[str, list[str]] = {}
    known = {body.name for body in key.world.bodies}
    for body in key.world.bodies:
        for rule in body.rules:
            if isinstance(rule.to, str) and rule.to in known and is_fastening(rule):
                joined.setdefault(body.name, []).append(rule.to)
                joined.setdefault(rule.to, []).append(body.name)
    return joined


def turned(part: Part, centre: Place, degrees: float) -> Part:
    """A joint's points are kept from its body's centre at heading 0, so they turn by themselves."""
    part = _carried(part, lambda place: (CVector(*place) - centre).rotated(degrees) + centre)
    if isinstance(part, WallPlan):
        return part
    values = {**part.values, "heading": _angle(part.values.get("heading", 0), degrees)}
    velocity = CVector(float(values.get("vx", 0)), float(values.get("vy", 0)))
    if velocity != (0, 0):
        values["vx"], values["vy"] = rounded(velocity.rotated(degrees))
    rules = tuple(
        replace(rule, values={**rule.values, "angle": _angle(rule.values.get("angle", 0), degrees)})
        if rule.do == Slider.do
        else rule
        for rule in part.rules
    )
    return replace(part, values=values, rules=rules)


def scaled(part: Part, centre: Place, factor: float, units: str) -> Part:
    part = _carried(part, lambda place: (CVector(*place) - centre) * factor + centre)
    if isinstance(part, WallPlan):
        return part

    def grown(length: Value) -> float:
        return float(f"{float(length) * factor:.6g}")

    usual = body_constants(units, part.shape)
    sizes = {k: grown(part.values.get(k, usual[k].default)) for k in _SIZES if k in usual}
    rules = tuple(
        replace(r, values={k: grown(v) if k in _RULE_LENGTHS else v for k, v in r.values.items()})
        for r in part.rules
    )
    points = tuple((grown(x), grown(y)) for x, y in part.points)
    return replace(part, values={**part.values, **sizes}, points=points, rules=rules)


def rounded(place: Place) -> Place:
    """Without the noise in its last digits."""
    return float(f"{place[0]:.7g}") + 0.0, float(f"{place[1]:.7g}") + 0.0


def _carried(part: Part, to: Callable[[Place], Place]) -> Part:
    if isinstance(part, WallPlan):
        return replace(part, points=tuple(rounded(to(point)) for point in part.points))
    rules = tuple(
        replace(rule, to=rounded(to(rule.to))) if isinstance(rule.to, tuple) else rule
        for rule in part.rules
    )
    x, y = rounded(to(part.start))
    return replace(part, values={**part.values, "x": x, "y": y}, rules=rules)


def _angle(old: Value, more: float) -> float:
    return round((float(old) + more + 180) % 360 - 180, 6)

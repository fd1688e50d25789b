"""The parts that a challenge gives its player, and the world that they make once placed."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.rules.rule import Target
from game.sandbox import editing
from game.sandbox.check import PARTS
from game.sandbox.world import BodyPlan, Place, RulePlan, WallPlan, World
from game.sim.canvas import View
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

LINKS = ("spring", "rope", "rod")


class Part(NamedTuple):
    """A wall joins two places, and a link ties a body to a place or to another body.

    A cell, or a copy of a template, has only a `start`: its place.
    """

    kind: str
    start: Target
    end: Target | None = None


def parts_left(world: World, parts: Sequence[Part]) -> dict[str, int]:
    used = Counter(part.kind for part in parts)
    given = world.challenge.parts if world.challenge else {}
    return {kind: count - used[kind] for kind, count in given.items() if count}


def longest_wall(view: View) -> float:
    """`view` is the challenge's own, at frame 0."""
    return (view.max_x - view.min_x) / 4


def can_be_tied(world: World, kind: str) -> list[str]:
    """The bodies that wait for such a link, switched off; or else all that it could move."""
    bodies = [body for body in world.bodies if not body.template]
    waiting = [body.name for body in bodies if _pattern(body, kind) is not None]
    return waiting or [
        body.name
        for body in bodies
        if not body.values.get("fixed") and all(r.rule_class.kind != "drive" for r in body.rules)
    ]


def with_parts(world: World, parts: Sequence[Part], view: View) -> World:
    """A UserError says which part was not given, or cannot go there."""
    left, built = parts_left(world, parts), world
    for part in parts:
        if left.get(part.kind, -1) < 0:
            raise UserError(tr("No part {name} is left to place.", name=quoted(part.kind)))
        match part:
            case Part("wall", tuple(start), tuple(end)):
                if not 0 < math.dist(start, end) <= longest_wall(view) * 1.02:
                    raise UserError(tr("A wall can be up to a quarter of the view long."))
                built = editing.put(
                    built, WallPlan(editing.fresh_name(built, "part"), (start, end))
                )
            case Part(kind, str(name), end) if kind in LINKS and name in can_be_tied(world, kind):
                built = _tied(built, name, kind, end)
            case Part("cell", tuple(place), None):
                built = _blocked(built, place)
            case Part(kind, tuple(place), None) if kind not in PARTS:
                built = _copied(built, kind, place)
            case _:
                raise _misplaced()
    return built


def _misplaced() -> UserError:
    return UserError(tr("That part cannot go there."))


def _pattern(body: BodyPlan, kind: str) -> int | None:
    return next((n for n, rule in enumerate(body.rules) if rule.do == kind and not rule.on), None)


def _tied(world: World, name: str, kind: str, end: Target | None) -> World:
    bodies = {body.name: body for body in world.bodies if not body.template}
    if end is None or end == name or (isinstance(end, str) and end not in bodies):
        raise _misplaced()
    rules = list(bodies[name].rules)
    if (index := _pattern(bodies[name], kind)) is None:
        rules.append(RulePlan(kind, to=end))
    else:
        rules[index] = replace(rules[index], to=end, on=True)
    return editing.put(world, replace(bodies[name], rules=tuple(rules)))


def _blocked(world: World, place: Place) -> World:
    if (grid := world.grid) is None:
        raise _misplaced()
    stood_on = {grid.cell_at(body.start) for body in world.bodies if not body.template}
    if (cell := grid.cell_at(place)) in grid.blocked | stood_on:
        raise _misplaced()
    return replace(world, grid=replace(grid, blocked=grid.blocked | {cell}))


def _copied(world: World, name: str, place: Place) -> World:
    template = world.body(name)
    x, y = template.start
    copy = editing.moved(template, (place[0] - x, place[1] - y), world.units)
    assert isinstance(copy, BodyPlan)
    fresh = editing.fresh_name(world, name)
    return editing.put(world, replace(copy, name=fresh, tags=(*copy.tags, name), template=False))

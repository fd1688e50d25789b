"""Putting a small world into another, and taking a selection out as a small world."""

import math
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from game.physics.vector import CVector
from game.sandbox import editing
from game.sandbox.body import outline_of
from game.sandbox.names import Names
from game.sandbox.ties import with_each_tied
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan, Place, World


def inserted(world: World, thing: World, at: Place) -> tuple[World, list[str]]:
    """With the middle of `thing` at this place, and the names of what is new. The units agree."""
    thing = _untied(thing)
    for name in Names(thing).parts:
        others = Names(thing).things.keys() - {name}
        if (fresh := editing.fresh_name(world, name, others)) != name:
            thing = editing.rename(thing, name, fresh)
    x, y = middle_of(thing)
    parts = [
        editing.moved(part, (at[0] - x, at[1] - y), world.units)
        for part in Names(thing).parts.values()
    ]
    world = replace(
        editing.put(world, *parts),
        touches=tuple(dict.fromkeys((*world.touches, *thing.touches))),
        follow=world.follow or thing.follow,
    )
    return world, [part.name for part in parts if not getattr(part, "template", False)]


def middle_of(thing: World) -> Place:
    """Where it is held: at its first body, or else in the middle of its walls."""
    if body := next((body for body in thing.bodies if not body.template), None):
        return body.start
    points = [point for wall in thing.walls for point in wall.points] or [(0, 0)]
    x, y = ((min(along) + max(along)) / 2 for along in zip(*points, strict=True))
    return x, y


def standing_height(world: World, thing: World, at: Place, near: float) -> float:
    """The y at which it stands on a wall, if at this place it would be in one or `near` it.

    What is put in the earth comes up to the ground.
    """
    down, (x, y) = 1 if world.units == "pixels" else -1, at
    feet = [
        (body.start[1] - middle_of(thing)[1]) * down + _depth(body, world.units, down)
        for body in thing.bodies
        if not body.template
    ]
    if not feet:
        return y
    floors = [
        (y0 + (y1 - y0) * (x - x0) / (x1 - x0), math.inf if wall.values.get("ground") else near)
        for wall in world.walls
        for (x0, y0), (x1, y1) in pairwise(line_of(wall))
        if min(x0, x1) <= x <= max(x0, x1) and abs(y1 - y0) < abs(x1 - x0)
    ]
    reached = [floor for floor, under in floors if -under <= (floor - y) * down <= max(feet) + near]
    floor = min(reached, key=lambda floor: abs(floor - y), default=None)
    return y if floor is None else floor - max(feet) * down


def _depth(body: BodyPlan, units: str, down: int) -> float:
    """How far it reaches below its centre."""
    outline, heading = outline_of(body, units), float(body.values.get("heading", 0))
    corners = (CVector(*corner).rotated(heading).y * down for corner in outline.corners)
    return max(corners, default=outline.radius)


def extracted(world: World, names: Collection[str]) -> World:
    """These bodies and walls, with what they make, and the joints and touches among them."""
    world, kept = _untied(world), set(names)
    while made := editing.made_by(world, kept) - kept:
        kept |= made
    bare = World(
        world.units,
        {key: value for key, value in world.values.items() if key == "gravity"},
        backdrop=world.backdrop,
        bodies=world.bodies,
        walls=world.walls,
        touches=world.touches,
        follow=world.follow,
    )
    bodies = tuple(
        replace(body, rules=tuple(rule for rule in body.rules if rule.do != "navigate"))
        for body in bare.bodies  # the grid stays behind
    )
    return editing.delete(replace(bare, bodies=bodies), Names(world).parts.keys() - kept)


def _untied(world: World) -> World:
    """Its own constants stay behind, so each number is just what it now is."""
    return with_each_tied(world, lambda part, _steps: replace(part, ties={}))

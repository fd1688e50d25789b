"""Laying a body flush on a slope.

One that starts a hair above it would land sliding, and static friction would never get its hold.
"""

from dataclasses import replace
from itertools import pairwise

from game.physics.vector import CVector
from game.sandbox.arranging import is_fastening, machine_of
from game.sandbox.body import outline_of
from game.sandbox.world import BodyPlan, World

_STEEPEST = 65  # degrees; a steeper wall is a side, and not a floor
_SQUARE = 0.1  # degrees; within this, a box lies along a line

Slope = tuple[CVector, CVector]  # from left to right


def seated(world: World, body: BodyPlan, near: float) -> BodyPlan:
    """A loose box or ball that is within `near` of a straight slope, exactly on it.

    Anything else stays as it is, and so does a box that was tilted on purpose, such as a ladder.
    """
    slopes = _slopes_of(world)
    if not (slopes and world.values.get("gravity") and _is_loose(world, body)):
        return body
    outline, heading = outline_of(body, world.units), float(body.values.get("heading", 0))
    angles = [0.0, *((end - start).angle() for start, end in slopes)]
    if outline.corners and all(abs(_turn_to(heading, angle)) > _SQUARE for angle in angles):
        return body
    for start, end in slopes:
        along = (end - start).normalized()
        upward = along.rotated(90 if world.units == "metres" else -90)
        flush = heading + _turn_to(heading, along.angle())
        corners = [CVector(*corner).rotated(flush) for corner in outline.corners]
        half_height = max((corner.dot(upward) for corner in corners), default=outline.radius)
        half_width = max((corner.dot(along) for corner in corners), default=0.0)
        offset = CVector(*body.start) - start
        fits = half_width <= offset.dot(along) <= (end - start).length() - half_width
        if fits and 0 <= offset.dot(upward) <= half_height + near:
            x, y = start + along * offset.dot(along) + upward * half_height
            turned = {"heading": flush} if corners else {}
            return replace(body, values={**body.values, "x": x, "y": y, **turned})
    return body


def _slopes_of(world: World) -> list[Slope]:
    straight = [w for w in world.walls if len(w.points) == 2 or not w.values.get("smooth")]
    pieces = [sorted(piece) for wall in straight for piece in pairwise(wall.points)]
    lines = [(CVector(*left), CVector(*right)) for left, right in pieces]
    return [(a, b) for a, b in lines if 0 < abs((b - a).angle()) <= _STEEPEST]


def _is_loose(world: World, body: BodyPlan) -> bool:
    is_solid = body.values.get("solid", bool(body.shape))
    is_pinned = any(map(is_fastening, body.rules)) or len(machine_of(world, [body.name])) > 1
    is_held = is_pinned or body.values.get("fixed")
    return bool(is_solid and not is_held and body.shape != "polygon")


def _turn_to(heading: float, angle: float) -> float:
    """The least turn that lays one of a box's sides along this angle."""
    return (angle - heading + 45) % 90 - 45

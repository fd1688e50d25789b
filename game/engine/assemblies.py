"""Making each kind of joint out of constraints. Bodies are given by their numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from game.engine.body import GROUND, Body
from game.engine.constraints import (
    ALONG,
    ANGLE,
    BRAKE,
    DISTANCE,
    FIXED,
    LIMIT,
    MOTOR,
    ROPE,
    Constraint,
)
from game.engine.outlines import Place
from game.engine.ropes import measure_span
from game.engine.trigonometry import length_of
from game.engine.world import Joint, Span


class End(NamedTuple):
    """A point on a body, from its centre at angle 0."""

    number: int
    body: Body
    at: Place = (0.0, 0.0)
    radius: float = 0.0  # if it is a pulley

    @property
    def place(self) -> Place:
        body, (x, y) = self.body, self.at
        return body.x + body.cos * x - body.sin * y, body.y + body.sin * x + body.cos * y


@dataclass
class Assembly:
    """A joint with all its parts. Each rope constraint's `feature` counts from its first span."""

    joint: Joint
    constraints: list[Constraint]
    spans: list[Span] = field(default_factory=list)

    def bodies(self) -> list[int]:
        return list(dict.fromkeys(number for part in self.parts() for number in (part.a, part.b)))

    def parts(self) -> list[Constraint | Span]:
        return [*self.constraints, *self.spans]


def point_on(body: Body, place: Place) -> Place:
    """A place in the world, as a point on a body."""
    return way_on(body, (place[0] - body.x, place[1] - body.y))


def way_on(body: Body, way: Place) -> Place:
    return body.cos * way[0] + body.sin * way[1], body.cos * way[1] - body.sin * way[0]


def _between(a: End, b: End, kind: int, role: int = FIXED, **more: float) -> Constraint:
    c = Constraint(kind, role, a.number, b.number, size=a.body.size)
    (c.a_x, c.a_y), (c.b_x, c.b_y) = a.at, b.at
    for name, value in more.items():
        setattr(c, name, value)
    return c


def _pin(a: End, b: End) -> list[Constraint]:
    return [_between(a, b, ALONG), _between(a, b, ALONG, axis_x=0.0, axis_y=1.0)]


def _rigidly(a: End, b: End, constraints: list[Constraint]) -> Assembly:
    return Assembly(Joint(a=a.number, b=b.number, stops_collision=b.number != GROUND), constraints)


def hinge(
    a: End, b: End, angle: float, limits: tuple[float, float], speed: float, torque: float
) -> Assembly:
    """`angle` is a's from b's as it was made, and the limits count from there."""
    constraints = _pin(a, b)
    for sign, limit in zip((1.0, -1.0), limits, strict=True):
        if math.isfinite(limit):
            offset = sign * (angle + limit)
            constraints.append(_between(a, b, ANGLE, LIMIT, sign=sign, offset=offset, size=1.0))
    if torque:
        constraints.append(_between(a, b, ANGLE, MOTOR, offset=speed, extent=torque, size=1.0))
    return _rigidly(a, b, constraints)


def weld(a: End, b: End, angle: float | None) -> Assembly:
    """With no angle, one of the two is a particle, which has no turning to be held."""
    turning = [] if angle is None else [_between(a, b, ANGLE, offset=angle, size=1.0)]
    return _rigidly(a, b, _pin(a, b) + turning)


def slider(a: End, b: End, angle: float | None, way: Place, speed: float, force: float) -> Assembly:
    constraints = [_between(a, b, ALONG, axis_x=-way[1], axis_y=way[0])]
    if angle is not None:
        constraints.append(_between(a, b, ANGLE, offset=angle, size=1.0))
    if force:
        motor = _between(a, b, ALONG, MOTOR, axis_x=way[0], axis_y=way[1])
        motor.offset, motor.extent = speed, force
        constraints.append(motor)
    return _rigidly(a, b, constraints)


def rod(a: End, b: End, length: float) -> Assembly:
    if length == 0:
        return Assembly(Joint(), _pin(a, b))
    return Assembly(Joint(), [_between(a, b, DISTANCE, sign=-1.0, offset=-length, size=length)])


def rope(a: End, b: End, length: float) -> Assembly:
    assembly = rod(a, b, length)
    if length:
        assembly.constraints[0].role = LIMIT
    return assembly


def spans_through(ends: Sequence[End]) -> list[Span]:
    """The rope goes round each pulley the way that it turns there, or else over its top."""
    places, radii = [end.place for end in ends], [0.0] * len(ends)
    for n in range(1, len(ends) - 1):
        (x0, y0), (x1, y1), (x2, y2) = places[n - 1 : n + 2]
        turn = (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1)
        radii[n] = math.copysign(ends[n].radius, turn or x0 - x2 or 1.0)
    spans: list[Span] = []
    for (a, a_radius), (b, b_radius) in pairwise(zip(ends, radii, strict=True)):
        span = Span(a.number, b.number, *a.at, *b.at, a_radius, b_radius)
        # The rope on a pulley is between none and a whole turn, and seldom near a whole one.
        span.angle = spans[-1].angle + math.copysign(2.6, a_radius) if spans else 0.0
        measure_span(span, a.body, b.body)
        spans.append(span)
    return spans


def taut_length(spans: Sequence[Span]) -> float:
    wound = [one.b_radius * (other.angle - one.angle) for one, other in pairwise(spans)]
    return math.fsum([*wound, *(span.length for span in spans)])


def rope_over(ends: Sequence[End], grips: Sequence[bool], length: float) -> Assembly:
    """A pulley that grips the rope parts it into two constraints, with tensions of their own."""
    spans, constraints = spans_through(ends), []
    taut = taut_length(spans)
    slack, first, used = length - taut, 0, 0.0
    for index, (span, (a, b)) in enumerate(zip(spans, pairwise(ends), strict=True)):
        used += measure_span(span, a.body, b.body)[0]
        if index == len(spans) - 1 or grips[index + 1]:
            c = _between(ends[first], b, ROPE, LIMIT, sign=-1.0, offset=-used - slack, size=taut)
            c.feature, c.span_count = first, index + 1 - first
            constraints.append(c)
            slack, first, used = 0.0, index + 1, 0.0
    # No span is wound right in: what is on its end stops at the pulley.
    for index, (a, b) in enumerate(pairwise(ends)):
        span = spans[index]
        stop = Span(a.number, b.number, *a.at, *b.at, span.a_radius, span.b_radius, 0.0, span.angle)
        room = min((a.radius + b.radius) / 2 + _overhang(a) + _overhang(b), span.length / 2)
        c = _between(a, b, ROPE, LIMIT, size=taut)
        c.offset = measure_span(stop, a.body, b.body)[0] - span.length + room
        c.feature, c.span_count = len(spans), 1
        spans.append(stop)
        constraints.append(c)
    return Assembly(Joint(), constraints, spans)


def _overhang(end: End) -> float:
    """How far a body reaches beyond where the rope is tied to it."""
    if end.radius or end.number == GROUND:
        return 0.0
    return max(end.body.size / 2 - length_of(*end.at), 0.0)


class Wire(NamedTuple):
    """A wall as a bead on it needs to know it."""

    wall: int
    pieces: range
    nearest: int  # of those, from 0
    is_loop: bool
    friction: float
    static_friction: float


def rail(a: End, ground: End, wire: Wire) -> Assembly:
    """joints.py lays it along each piece in turn."""
    role = LIMIT if wire.static_friction else FIXED
    sides = [_between(a, ground, ALONG, role) for _side in range(2)]
    for side in sides:
        side.friction, side.static_friction = wire.friction, wire.static_friction
    stops = [_between(a, ground, ALONG, LIMIT) for _end in range(2)]
    joint = Joint(a=a.number, b=-1 - wire.wall, stops_collision=True, is_loop=wire.is_loop)
    joint.first_piece, joint.piece_count = wire.pieces.start, len(wire.pieces)
    joint.piece = wire.nearest
    return Assembly(joint, sides + stops)


def brake(a: End, ground: End, force: float) -> Assembly:
    both_ways = [_between(a, ground, BRAKE, MOTOR, extent=force) for _way in range(2)]
    return Assembly(Joint(is_link=False), both_ways)


def grab(a: End, ground: End, velocity: Place, force: float) -> Assembly:
    """A hand that pulls a point at this velocity, with no more than this force along x and y."""
    ground = ground._replace(at=a.place)
    motors = [
        _between(a, ground, ALONG, MOTOR, axis_x=x, axis_y=y, offset=speed, extent=force)
        for (x, y), speed in zip(((1.0, 0.0), (0.0, 1.0)), velocity, strict=True)
    ]
    return Assembly(Joint(), motors)


def bounds(a: End, ground: End, box: Sequence[float], restitution: float) -> Assembly:
    """Keeps its centre within left, bottom, right and top."""
    inward = (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)
    constraints = [
        _between(a, ground, ALONG, LIMIT, axis_x=x, axis_y=y, offset=edge * (x + y))
        for (x, y), edge in zip(inward, box, strict=True)
        if math.isfinite(edge)
    ]
    for c in constraints:
        c.restitution = restitution
    return Assembly(Joint(is_link=False), constraints)

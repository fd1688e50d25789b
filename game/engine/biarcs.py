"""A smooth curve through some points, made of straight pieces and arcs of circles.

Each point is given a direction. Between two points, a *biarc* is two arcs that leave and arrive
in those directions and meet with no corner. Points on one circle give just that circle.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.engine.outlines import Place
from game.engine.trigonometry import length_of

_STRAIGHT = 1e-4  # radians: a piece that bends less is a segment
_ALIKE = 1e-3  # of a curvature: circles that differ by less are one circle
_LEAST_COSINE = 0.9  # of half the turn of one piece, which is then no more than about 50°


class Stretch(NamedTuple):
    start: Place
    end: Place
    curvature: float = 0.0  # 1 ÷ its radius, positive if it turns from +x toward +y


def direction(start: Place, end: Place) -> Place:
    return _unit(end[0] - start[0], end[1] - start[1])


def tangents_of(stretch: Stretch) -> tuple[Place, Place]:
    """As it starts and as it ends: its chord, turned each way by half its turn."""
    (x, y), sin = direction(stretch.start, stretch.end), _half_turn_sine(stretch)
    cos = math.sqrt(1 - sin * sin)
    return (x * cos + y * sin, y * cos - x * sin), (x * cos - y * sin, y * cos + x * sin)


def points_along(stretches: Sequence[Stretch], each: int = 8) -> list[Place]:
    """For drawing: `each`, a power of two, for every arc."""
    points = [stretches[0].start]
    for stretch in stretches:
        parts = [stretch]
        while stretch.curvature and len(parts) < each:
            parts = [half for part in parts for half in _halves(part)]
        points += [part.end for part in parts]
    return points


@lru_cache(maxsize=256)
def smooth(given: tuple[Place, ...]) -> tuple[Stretch, ...]:
    points = [given[0], *(q for p, q in pairwise(given) if p != q)]
    if len(points) < 3:
        return (Stretch(points[0], points[-1]),)
    if points[0] == points[-1] and len(points) > 3:  # it is closed, so it goes on past its ends
        tangents = _tangents([*points[-4:-1], *points, *points[1:4]])[3:-3]
    else:
        tangents = _tangents(points)
    return tuple(
        stretch
        for n in range(len(points) - 1)
        for stretch in _biarc(points[n], tangents[n], points[n + 1], tangents[n + 1])
    )


def _unit(x: float, y: float) -> Place:
    length = length_of(x, y)
    return (x / length, y / length) if length else (1.0, 0.0)


def _distance(p: Place, q: Place) -> float:
    return length_of(q[0] - p[0], q[1] - p[1])


def _half_turn_sine(stretch: Stretch) -> float:
    return min(max(stretch.curvature * _distance(stretch.start, stretch.end) / 2, -1), 1)


def _halves(stretch: Stretch) -> tuple[Stretch, Stretch]:
    middle = _middle(stretch.start, tangents_of(stretch)[0], stretch.end)
    return stretch._replace(end=middle), stretch._replace(start=middle)


def _middle(start: Place, tangent: Place, end: Place) -> Place:
    """Of the arc that leaves in this direction. It lies on the line between that and the chord."""
    chord = direction(start, end)
    x, y = _unit(chord[0] + tangent[0], chord[1] + tangent[1])
    reach = _distance(start, end) / 2 / max(x * chord[0] + y * chord[1], 1e-3)
    return start[0] + x * reach, start[1] + y * reach


def _mirrored(tangent: Place, chord: Place) -> Place:
    """An arc leaves and arrives at equal angles to its chord."""
    along = 2 * (tangent[0] * chord[0] + tangent[1] * chord[1])
    return along * chord[0] - tangent[0], along * chord[1] - tangent[1]


class _Circle(NamedTuple):
    """Through three points in a row."""

    tangents: tuple[Place, Place, Place]
    curvature: float
    is_straight: bool


def _circle(p: Place, q: Place, r: Place) -> _Circle:
    first, second, near, far = direction(p, q), direction(q, r), _distance(p, q), _distance(q, r)
    middle = _unit(first[0] * far + second[0] * near, first[1] * far + second[1] * near)
    sine = first[0] * second[1] - first[1] * second[0]
    is_straight = abs(sine) < _STRAIGHT and first[0] * second[0] + first[1] * second[1] > 0
    tangents = _mirrored(middle, first), middle, _mirrored(middle, second)
    return _Circle(tangents, 2 * sine / (_distance(p, r) or near), is_straight)


def _tangents(points: list[Place]) -> list[Place]:
    """Each is that of the circle through it and its neighbours.

    But a point at the end of three in line, or of four on one circle, keeps to that.
    """
    circles = {n: _circle(*points[n - 1 : n + 2]) for n in range(1, len(points) - 1)}

    def is_repeated(n: int) -> bool:
        own = circles[n].curvature
        others = [circles[m].curvature for m in (n - 1, n + 1) if m in circles]
        return any(abs(own - other) <= _ALIKE * abs(own) for other in others)

    tangents = []
    for n in range(len(points)):
        near = [m for m in (n, n - 1, n + 1) if m in circles]
        chosen = [m for m in near if circles[m].is_straight]
        chosen = chosen or [m for m in near if is_repeated(m)] or near[:1]
        ways = [circles[m].tangents[n - m + 1] for m in ([n] if n in chosen else chosen)]
        tangents.append(_unit(ways[0][0] + ways[-1][0], ways[0][1] + ways[-1][1]))
    return tangents


def _biarc(start: Place, leaving: Place, end: Place, arriving: Place) -> list[Stretch]:
    """The two arcs' tangents from the ends to where they cross are all of one length."""
    if _distance(_mirrored(leaving, direction(start, end)), arriving) < 1e-9:
        return _arc(start, leaving, end)
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = dx * (leaving[0] + arriving[0]) + dy * (leaving[1] + arriving[1])
    spread = 2 * max(1 - leaving[0] * arriving[0] - leaving[1] * arriving[1], 0)
    squared = dx * dx + dy * dy
    length = squared / max(
        along + math.sqrt(along * along + spread * squared), math.sqrt(squared) / 4
    )
    joint = (
        (start[0] + end[0] + length * (leaving[0] - arriving[0])) / 2,
        (start[1] + end[1] + length * (leaving[1] - arriving[1])) / 2,
    )
    return _arc(start, leaving, joint) + _arc(
        joint, _mirrored(leaving, direction(start, joint)), end
    )


def _arc(start: Place, tangent: Place, end: Place) -> list[Stretch]:
    if start == end:
        return []
    chord = direction(start, end)
    sine = tangent[0] * chord[1] - tangent[1] * chord[0]
    if abs(sine) < _STRAIGHT / 2:
        return [Stretch(start, end)]
    if tangent[0] * chord[0] + tangent[1] * chord[1] >= _LEAST_COSINE:
        return [Stretch(start, end, 2 * sine / _distance(start, end))]
    middle = _middle(start, tangent, end)
    return _arc(start, tangent, middle) + _arc(middle, chord, end)

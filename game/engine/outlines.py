"""A body's outline as the engine needs it: centred, weighed, and cut into convex parts."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from game.engine.trigonometry import length_of

Place = tuple[float, float]
Polygon = tuple[Place, ...]


class Outline(NamedTuple):
    """A disc has no corners and no parts."""

    corners: Polygon  # from its centre of mass, round from +x toward +y
    parts: tuple[Polygon, ...]  # each convex
    radius: float  # of the circle round it
    size: float  # the least width of any part
    area: float
    gyration: float  # its moment of inertia ÷ its mass


@lru_cache(maxsize=256)
def disc(radius: float, inertia_factor: float = 0.5) -> Outline:
    squared = radius * radius
    return Outline((), (), radius, 2 * radius, math.pi * squared, inertia_factor * squared)


@lru_cache(maxsize=256)
def box(width: float, height: float) -> Outline:
    x, y = width / 2, height / 2
    corners = (-x, -y), (x, -y), (x, y), (-x, y)
    gyration = (width * width + height * height) / 12
    return Outline(
        corners, (corners,), length_of(x, y), min(width, height), width * height, gyration
    )


@lru_cache(maxsize=256)
def polygon(points: Polygon) -> Outline:
    """A uniform plate. It is weighed as triangles, one from the centre to each edge."""
    centre_x, centre_y = centroid(points)
    corners = _without_straight_corners([(x - centre_x, y - centre_y) for x, y in points])
    if twice_area(corners) < 0:
        corners.reverse()
    moments = [
        _cross((0, 0), p, q) * (_dot(p, p) + _dot(p, q) + _dot(q, q)) for p, q in _edges(corners)
    ]
    parts = tuple(tuple(corners[index] for index in part) for part in _convex_parts(corners))
    radius = max(length_of(x, y) for x, y in corners)
    size = max(min(map(least_width, parts)), least_width(tuple(corners)) / 20, radius / 1000)
    area = twice_area(corners) / 2
    return Outline(tuple(corners), parts, radius, size, area, math.fsum(moments) / 12 / area)


def twice_area(points: Sequence[Place]) -> float:
    """The shoelace formula. It is negative if they go round from +y toward +x."""
    return math.fsum(_cross(points[0], p, q) for p, q in _edges(points))


def centroid(points: Sequence[Place]) -> Place:
    x0, y0 = points[0]
    triangles = [(_cross(points[0], p, q), p, q) for p, q in _edges(points)]
    total = 3 * twice_area(points)
    return (
        x0 + math.fsum(area * (p[0] + q[0] - 2 * x0) for area, p, q in triangles) / total,
        y0 + math.fsum(area * (p[1] + q[1] - 2 * y0) for area, p, q in triangles) / total,
    )


def least_width(corners: Polygon) -> float:
    return min(
        max(abs(_cross(p, q, corner)) for corner in corners) / length_of(q[0] - p[0], q[1] - p[1])
        for p, q in _edges(corners)
    )


def crosses_itself(points: Sequence[Place]) -> bool:
    """Whether two edges meet anywhere but at the corner that they share."""
    edges = [(p, q) for p, q in _edges(points) if p != q]
    for (i, (a, b)), (j, (c, d)) in combinations(enumerate(edges), 2):
        if j - i in (1, len(edges) - 1):
            p, corner, q = (a, b, d) if j - i == 1 else (c, d, b)
            back, on = (p[0] - corner[0], p[1] - corner[1]), (q[0] - corner[0], q[1] - corner[1])
            if _cross(corner, p, q) == 0 and _dot(back, on) > 0:
                return True
        elif segments_meet(a, b, c, d):
            return True
    return False


def segments_meet(a: Place, b: Place, c: Place, d: Place) -> bool:
    if _cross(a, b, c) * _cross(a, b, d) > 0 or _cross(c, d, a) * _cross(c, d, b) > 0:
        return False
    return all(
        min(a[axis], b[axis]) <= max(c[axis], d[axis])
        and min(c[axis], d[axis]) <= max(a[axis], b[axis])
        for axis in (0, 1)
    )


def contains(corners: Sequence[Place], point: Place) -> bool:
    """A ray from a point inside crosses the outline an odd number of times."""
    crossings = [
        (p[1] > point[1]) != (q[1] > point[1]) and (_cross(p, q, point) > 0) == (q[1] > p[1])
        for p, q in _edges(corners)
    ]
    return crossings.count(True) % 2 == 1


def _edges(points: Sequence[Place]) -> list[tuple[Place, Place]]:
    return list(zip(points, [*points[1:], points[0]], strict=True))


def _cross(origin: Place, p: Place, q: Place) -> float:
    """Positive if going from the origin to p and on to q is a turn from +x toward +y."""
    return (p[0] - origin[0]) * (q[1] - origin[1]) - (p[1] - origin[1]) * (q[0] - origin[0])


def _dot(p: Place, q: Place) -> float:
    return p[0] * q[0] + p[1] * q[1]


def _without_straight_corners(points: list[Place]) -> list[Place]:
    least = 1e-12 * abs(twice_area(points))
    index = 0
    while index < len(points):
        after = points[(index + 1) % len(points)]
        if len(points) > 3 and abs(_cross(points[index - 1], points[index], after)) <= least:
            del points[index]
            index = max(index - 1, 0)
        else:
            index += 1
    return points


def _is_convex(corners: list[Place], part: list[int]) -> bool:
    least = -1e-12 * twice_area(corners)
    return all(
        _cross(corners[part[index - 2]], corners[part[index - 1]], corners[part[index]]) >= least
        for index in range(len(part))
    )


def _convex_parts(corners: list[Place]) -> list[list[int]]:
    """Clip ears to make triangles; then rub out each cut that can go (Hertel and Mehlhorn)."""
    left = list(range(len(corners)))
    if _is_convex(corners, left):
        return [left]
    parts, cuts = [], []
    while len(left) > 3:
        ears = [[left[n - 2], left[n - 1], left[n]] for n in range(len(left))]
        ear = max(ears, key=lambda ear: _worth_of_ear(corners, left, ear))
        parts.append(ear)
        cuts.append((ear[2], ear[0]))
        left.remove(ear[1])
    parts.append(left)
    for start, end in cuts:
        one = next(part for part in parts if _has_edge(part, start, end))
        other = next(part for part in parts if _has_edge(part, end, start))
        joined = _starting_at(one, end)[:-1] + _starting_at(other, start)[:-1]
        if _is_convex(corners, joined):
            parts = [part for part in parts if part is not one and part is not other] + [joined]
    least = 1e-9 * twice_area(corners)
    kept = [part for part in parts if twice_area([corners[index] for index in part]) > least]
    return [
        [corners.index(p) for p in _without_straight_corners([corners[index] for index in part])]
        for part in kept
    ]


def _worth_of_ear(corners: list[Place], left: list[int], ear: list[int]) -> float:
    """Fat triangles are best. One that is inside out, or has another corner in it, is no ear."""
    a, b, c = (corners[index] for index in ear)
    others = (corners[index] for index in left if index not in ear)
    if any(min(_cross(a, b, p), _cross(b, c, p), _cross(c, a, p)) >= 0 for p in others):
        return -math.inf
    sides = [(q[0] - p[0], q[1] - p[1]) for p, q in _edges([a, b, c])]
    return _cross(a, b, c) / max(_dot(side, side) for side in sides)


def _has_edge(part: list[int], start: int, end: int) -> bool:
    return end in part and part[part.index(end) - 1] == start


def _starting_at(part: list[int], first: int) -> list[int]:
    return part[part.index(first) :] + part[: part.index(first)]

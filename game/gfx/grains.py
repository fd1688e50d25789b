"""The markings on a shape. They are laid out on one of radius 1, and turn with it."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from game.engine.outlines import contains
from game.physics.vector import CVector

Place = tuple[float, float]
Corners = tuple[Place, ...]  # a disc has none


class Patch(NamedTuple):
    """A line if it has two points, and else a filled shape."""

    points: Corners
    shade: float  # from −1, the colour of the edge, through the fill to 1, white


Grain = Callable[[Corners], list[Patch]]
_LONG = 2.5  # times its thickness: a longer box is a plank or a girder
_MOST_COURSES = 24


def plain(corners: Corners) -> list[Patch]:
    """A radius, so that a disc can be seen to turn."""
    return [] if corners else [Patch(((0, 0), (1, 0)), -1), Patch(_round((0, 0), 0.07), -1)]


def bevel(corners: Corners) -> list[Patch]:
    if not corners:
        return [Patch(((0, 0), *_arc(0.94, start, start + 90)), 0.6) for start in (0, 180)]
    inner = inset(corners, 0.1 * _thickness(corners))
    sides = zip(_sides(corners), _sides(inner), strict=True)
    return [
        Patch((p, q, q_in, p_in), 0.5 if q[0] - p[0] + q[1] - p[1] < 0 else -0.3)
        for (p, q), (p_in, q_in) in sides
    ]


def steel(corners: Corners) -> list[Patch]:
    """A riveted plate; or, if it is round, a wheel with a tyre."""
    if not corners:
        holes = [Patch(_round(_at(angle, 0.4), 0.12), -0.8) for angle in (0, 120, 240)]
        return [Patch(_round((0, 0), 0.95), -0.8), Patch(_round((0, 0), 0.64), 0.45), *holes]
    thickness = _thickness(corners)
    rivets = inset(corners, 0.23 * thickness) if len(corners) <= 8 else ()
    return bevel(corners) + [Patch(_round(at, 0.04 * thickness), -0.6) for at in rivets]


def wood(corners: Corners) -> list[Patch]:
    """A crate, a plank, boards, or a cartwheel."""
    if not corners:
        gaps = [(_at(a + 30, 0.26), *_arc(0.76, a + 8, a + 52)) for a in range(0, 360, 60)]
        return [Patch(gap, -0.65) for gap in gaps]
    x, y = (max(corner[axis] for corner in corners) for axis in (0, 1))
    if len(corners) != 4 or any((abs(p), abs(q)) != (x, y) for p, q in corners):
        return [Patch(line, -0.35) for n in range(-4, 5) for line in _across(corners, n / 4.5)]
    if max(x, y) > _LONG * min(x, y):
        streaks = (-0.92, 0.1, -0.4), (-0.45, 0.6, 0.05), (0.15, 0.93, 0.45), (-0.85, -0.3, 0.5)
        lines = [((start, side), (end, side)) for start, end, side in streaks]
        return [
            Patch(tuple((a * x, b * y) if x > y else (b * x, a * y) for a, b in line), -0.3)
            for line in lines
        ]
    frame = 0.28 * min(x, y)
    x, y, half = x - frame, y - frame, 0.7 * frame
    panel = (-x, -y), (x, -y), (x, y), (-x, y)
    brace = (-x, -y), (half - x, -y), (x, y - half), (x, y), (x - half, y), (-x, half - y)
    return [
        Patch(panel, -0.2),
        *(Patch(((n * x / 2, -y), (n * x / 2, y)), -0.45) for n in (-1, 0, 1)),
        Patch(brace, 0.15),
        *(Patch(side, -0.8) for side in (*_sides(panel), brace[1:3], brace[4:])),
    ]


def bricks(corners: Corners) -> list[Patch]:
    if not corners:
        return bevel(corners)
    low, high = min(y for _x, y in corners), max(y for _x, y in corners)
    courses = min(max(round((high - low) / max(_thickness(corners) / 3, 0.2)), 1), _MOST_COURSES)
    step, lines = (high - low) / courses, list[Corners]()
    length = max(2 * step, 2 / _MOST_COURSES)
    upright = tuple((y, x) for x, y in corners)
    for course in range(courses):
        foot = low + course * step
        lines += _across(corners, foot) if course else []
        for n in range(-math.ceil(1 / length), math.ceil(1 / length)):
            for (start, x), (end, _x) in _across(upright, (n + course % 2 / 2) * length):
                if max(start, foot) < min(end, foot + step):
                    lines.append(((x, max(start, foot)), (x, min(end, foot + step))))
    return [Patch(line, -0.6) for line in lines]


def stone(corners: Corners) -> list[Patch]:
    """A cut edge, and flecks."""
    spots = [_at(137.5 * n, 0.2 * math.sqrt(n)) for n in range(1, 17)]
    inner = inset(corners, 0.2 * _thickness(corners)) if corners else ()
    flecks = [
        Patch(_round(at, (0.03 + n % 3 * 0.012) * (_thickness(corners) if corners else 1.5)), -0.25)
        for n, at in enumerate(spots)
        if not corners or contains(inner, at)
    ]
    return (bevel(corners) if corners else []) + flecks


def ice(corners: Corners) -> list[Patch]:
    """Glints that run across it."""
    inner = inset(corners, 0.16 * _thickness(corners)) if corners else _round((0, 0), 0.8)
    slanted = tuple((x, x + y) for x, y in inner)
    lines = [line for level in (-0.5, -0.35, 0.3) for line in _across(slanted, level)]
    glints = [Patch(tuple((x, y - x) for x, y in line), 0.85) for line in lines]
    return (bevel(corners) if corners else []) + glints


def sheave(corners: Corners) -> list[Patch]:
    """An ideal pulley. It has no spin, so nothing on it would show one."""
    return [Patch(_round((0, 0), 0.72), -0.3), Patch(_round((0, 0), 0.62), 0)]


def _at(degrees: float, radius: float) -> Place:
    x, y = CVector.fromAngle(degrees, radius)
    return x, y


def _arc(radius: float, start: int, end: int) -> Corners:
    return tuple(_at(start + (end - start) * n / 8, radius) for n in range(9))


def _round(centre: Place, radius: float) -> Corners:
    rim = (_at(degrees, radius) for degrees in range(0, 360, 10 if radius > 0.3 else 30))
    return tuple((centre[0] + x, centre[1] + y) for x, y in rim)


def _sides(corners: Corners) -> list[tuple[Place, Place]]:
    return list(pairwise((*corners, corners[0])))


def _thickness(corners: Corners) -> float:
    """About its least width: a square's side, and twice a thin plank's."""
    area = sum(p[0] * q[1] - p[1] * q[0] for p, q in _sides(corners)) / 2
    return 4 * area / sum(math.dist(p, q) for p, q in _sides(corners))


def inset(corners: Corners, depth: float) -> Corners:
    """Each side moved inward. The tip of a sharp corner goes only so far."""
    inward = [(CVector(*q) - p).normalized().rotated(90) for p, q in _sides(corners)]
    pairs = zip(corners, (inward[-1], *inward), inward, strict=False)
    moved = ((a + b) * (depth / max(1 + a.dot(b), 0.1)) + corner for corner, a, b in pairs)
    return tuple((x, y) for x, y in moved)


def _across(corners: Corners, y: float) -> list[tuple[Place, Place]]:
    """The parts of a level line that are inside."""
    xs = sorted(
        p[0] + (q[0] - p[0]) * (y - p[1]) / (q[1] - p[1])
        for p, q in _sides(corners)
        if (p[1] > y) != (q[1] > y)
    )
    return [((left, y), (right, y)) for left, right in zip(xs[::2], xs[1::2], strict=True)]

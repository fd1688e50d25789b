"""Hits between two frames: a fast shot is tested along its whole step, not only at its ends."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from game.physics.vector import CVector, Pair


def first_moment(happened: Callable[[float], bool], early: float, late: float) -> float:
    """When something happens, found by halving. It has not by `early`, and has by `late`.

    >>> round(first_moment(lambda t: t * t >= 2, 1, 2), 6)
    1.414214
    """
    for _halving in range(50):
        middle = (early + late) / 2
        if happened(middle):
            late = middle
        else:
            early = middle
    return late


def swept_circle_hit(start: Pair, end: Pair, centre: Pair, radius: float) -> float | None:
    """Return how far along a step a moving point first touches a circle, or None if it misses.

    The result is a share of the step, from 0 at `start` to 1 at `end`. Use it for a fast shot,
    which could otherwise jump right over its target between two frames.

    >>> swept_circle_hit((0, 0), (100, 0), (52, 0), 2)
    0.5
    """
    offset, step = CVector(*start) - centre, CVector(*end) - start
    outside = offset.dot(offset) - radius * radius
    if outside <= 0:
        return 0.0
    closing = -offset.dot(step)
    discriminant = closing * closing - step.dot(step) * outside
    if not (closing > 0 and discriminant >= 0):
        return None
    share = outside / (closing + math.sqrt(discriminant))
    return share if share <= 1 else None


def distance_to(line: Sequence[Sequence[float]], point: CVector) -> float:
    """From a point to the nearest place on a line of one or more segments."""
    return min(math.dist(point, nearest_on(start, end, point)) for start, end in pairwise(line))


def nearest_on(start: Sequence[float], end: Sequence[float], point: CVector) -> CVector:
    """The place on a segment that is nearest to a point."""
    origin = CVector(*start)
    along = CVector(*end) - origin
    share = (point - origin).dot(along) / (along.dot(along) or 1)
    return origin + along * min(max(share, 0), 1)

"""Bézier curves of any degree, by de Casteljau's construction."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from game.physics.vector import CVector, Pair

Curve = tuple[CVector, ...]  # the control points

_PIECES = 400


def _vectors(curve: Sequence[Pair]) -> Curve:
    return tuple([point if isinstance(point, CVector) else CVector(*point) for point in curve])


def bezier_construction(curve: Sequence[Pair], t: float) -> list[Curve]:
    """Each row is the one before it, mixed in pairs. The last row is the point on the curve."""
    rows = [_vectors(curve)]
    while len(rows[-1]) > 1:
        rows.append(tuple([a.lerp(b, t) for a, b in pairwise(rows[-1])]))
    return rows


def bezier_point(curve: Sequence[Pair], t: float) -> CVector:
    """The point at `t`, which runs from 0 to 1.

    >>> bezier_point((CVector(0, 300), CVector(320, 0), CVector(640, 300)), 0.25)
    CVector(x=160.0, y=187.5)
    """
    return bezier_construction(curve, t)[-1][0]


def bezier_path(curve: Sequence[Pair], pieces: int = 48) -> Curve:
    """Points along the curve at equal steps of t."""
    return _path(_vectors(curve), pieces)


@lru_cache(maxsize=48)
def _path(curve: Curve, pieces: int) -> Curve:
    return tuple(bezier_point(curve, piece / pieces) for piece in range(pieces + 1))


@lru_cache(maxsize=256)
def _distances(curve: Curve) -> list[float]:
    points = (bezier_point(curve, piece / _PIECES) for piece in range(_PIECES + 1))
    chords = (math.dist(a, b) for a, b in pairwise(points))
    return list(accumulate(chords, initial=0.0))


def bezier_length(curve: Sequence[Pair]) -> float:
    return _distances(_vectors(curve))[-1]


def even_speed_t(curve: Sequence[Pair], share: float) -> float:
    """The t at which `share` of the curve's length has been covered."""
    distances = _distances(_vectors(curve))
    if not 0 < share < 1 or distances[-1] == 0:
        return share
    goal = share * distances[-1]
    piece = max(1, bisect_left(distances, goal))
    before, after = distances[piece - 1], distances[piece]
    return (piece - 1 + ((goal - before) / (after - before) if after > before else 0)) / _PIECES


def there_and_back(phase: float) -> float:
    """A t that goes from 0 to 1 as the phase does, and back to 0 as that goes on to 2."""
    return 1 - abs(1 - phase % 2)

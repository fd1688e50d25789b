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
    """Return the rows of points by which de Casteljau's method finds the curve's point at `t`.

    The first row is the control points. Each later row holds the points that are the share `t` of
    the way between neighbours in the row before. The last row is the point on the curve.

    >>> bezier_construction([(0, 0), (8, 0), (8, 8)], 0.5)[1]
    (CVector(x=4.0, y=0.0), CVector(x=8.0, y=4.0))
    """
    rows = [_vectors(curve)]
    while len(rows[-1]) > 1:
        rows.append(tuple([a.lerp(b, t) for a, b in pairwise(rows[-1])]))
    return rows


def bezier_point(curve: Sequence[Pair], t: float) -> CVector:
    """Return the point of a Bézier curve at `t`, which runs from 0 at its start to 1 at its end.

    `curve` is a list of control points. The curve begins at the first, ends at the last, and bends
    toward those in between.

    >>> bezier_point([(0, 300), (320, 0), (640, 300)], 0.25)
    CVector(x=160.0, y=187.5)
    """
    return bezier_construction(curve, t)[-1][0]


def bezier_path(curve: Sequence[Pair], pieces: int = 48) -> Curve:
    """Return `pieces + 1` points along the curve, at equal steps of t, for `canvas.path`."""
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
    """Return the length of the curve, found by adding up 400 short straight pieces.

    >>> round(bezier_length([(0, 0), (30, 40)]))
    50
    """
    return _distances(_vectors(curve))[-1]


def even_speed_t(curve: Sequence[Pair], share: float) -> float:
    """Return the t at which this share of the curve's length has been covered.

    Equal steps of t are not equal distances. To move at an even speed, take equal steps of `share`,
    from 0 to 1, and give the result to `bezier_point`.

    >>> curve = [(0, 0), (0, 0), (100, 0)]
    >>> round(bezier_point(curve, even_speed_t(curve, 0.5)).x)
    50
    """
    distances = _distances(_vectors(curve))
    if not 0 < share < 1 or distances[-1] == 0:
        return share
    goal = share * distances[-1]
    piece = max(1, bisect_left(distances, goal))
    before, after = distances[piece - 1], distances[piece]
    return (piece - 1 + ((goal - before) / (after - before) if after > before else 0)) / _PIECES


def there_and_back(phase: float) -> float:
    """Return a t that goes from 0 to 1 and back again, over and over, as `phase` grows.

    >>> [there_and_back(phase) for phase in (0, 0.5, 1, 1.5, 2)]
    [0, 0.5, 1, 0.5, 0]
    """
    return 1 - abs(1 - phase % 2)

"""From the pixels that a hand went through to the line that it meant."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

from game.engine.outlines import segments_meet
from game.gfx.compat import Pixel
from game.physics.hits import distance_to
from game.physics.vector import CVector

_WOBBLE = 7  # pixels that a hand may stray from a line that it means to be straight
_STEP = 5  # pixels between the points of a stroke that has been evened out
_ROUNDS = 14  # of averaging, which irons out what is smaller than about 15 pixels
_MOST_TURN, _LONGEST, _SHORTEST = 24, 90, 15  # degrees and pixels, between a curve's points


def straightened(stroke: Sequence[Pixel], wobble: float = _WOBBLE) -> list[Pixel]:
    """Ramer, Douglas and Peucker's method: keep the point that strays most, and go on each side."""
    ends = [stroke[0], stroke[-1]]
    stray, index = max((distance_to(ends, CVector(*point)), n) for n, point in enumerate(stroke))
    if stray < wobble * (1 + math.dist(*ends) / 280):
        return ends
    return straightened(stroke[: index + 1], wobble)[:-1] + straightened(stroke[index:], wobble)


def smoothed(stroke: Sequence[Pixel]) -> list[Pixel]:
    """A few points for a smooth curve to go through: more of them where it bends."""
    points = _evened(stroke)
    for _round in range(_ROUNDS if len(points) > 2 else 0):
        inner = (
            ((a[0] + 2 * b[0] + c[0]) / 4, (a[1] + 2 * b[1] + c[1]) / 4)
            for a, b, c in zip(points, points[1:], points[2:], strict=False)
        )
        points = [points[0], *inner, points[-1]]
    kept, way = [points[0]], None
    for here, after in pairwise(points):
        angle = math.degrees(math.atan2(after[1] - here[1], after[0] - here[0]))
        way = angle if way is None else way
        turn, gone = abs((angle - way + 180) % 360 - 180), math.dist(kept[-1], here)
        if gone > _LONGEST or (turn > _MOST_TURN and gone > _SHORTEST):
            kept, way = [*kept, here], angle
    if len(kept) > 1 and math.dist(kept[-1], points[-1]) < _SHORTEST:
        kept.pop()
    return [*kept, points[-1]]


def closed(stroke: Sequence[Pixel], most: int) -> list[Pixel]:
    """The corners of an outline. A hand that overshoots its start leaves tails, which are cut."""
    wobble = 3.0
    while len(corners := straightened(stroke, wobble)) > most:
        wobble *= 1.5
    sides = list(pairwise(corners))
    for (i, (a, b)), (j, (c, d)) in combinations(enumerate(sides), 2):
        if j - i > len(sides) / 2 and j - i > 1 and segments_meet(a, b, c, d):
            return [_crossing(a, b, c, d), *corners[i + 1 : j + 1]]
    is_back = len(corners) > 3 and math.dist(corners[0], corners[-1]) < 3 * _WOBBLE
    return corners[:-1] if is_back else corners


def _crossing(a: Pixel, b: Pixel, c: Pixel, d: Pixel) -> Pixel:
    across = (CVector(*d) - c).rotated(90)
    whole = (CVector(*b) - a).dot(across)
    return CVector(*a).lerp(b, (CVector(*c) - a).dot(across) / whole) if abs(whole) > 1e-6 else a


def _evened(stroke: Sequence[Pixel]) -> list[Pixel]:
    """The mouse reports its place at even times, not at even distances."""
    points, owed = [stroke[0]], float(_STEP)
    for start, end in pairwise(stroke):
        length = math.dist(start, end)
        while owed <= length:
            points.append(CVector(*start).lerp(end, owed / length))
            owed += _STEP
        owed -= length
    return [*points[: max(len(points) - 1, 1)], stroke[-1]]

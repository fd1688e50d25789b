"""What a graph still shows of frames too old to be kept: each quantity's highs and lows."""

from collections.abc import Container, Mapping, Sequence
from operator import itemgetter

Point = tuple[int, float]  # a frame, and a value
Key = tuple[str, str]  # an object and a part of its motion; or a measure, and "value" or "formula"

_MOST_POINTS = 512  # of each quantity
_VALUE = itemgetter(1)


class PathOutline:
    """It never changes, so copies of a recording can share one."""

    def __init__(self, points: Mapping[Key, Sequence[Point]], stretch: int = 30) -> None:
        self.points = points
        self._stretch = stretch  # frames, of which only the lowest and the highest value are kept

    def extended(
        self, more: Mapping[Key, Sequence[Point]], owners: Container[str]
    ) -> "PathOutline":
        """With these later points too, and without the objects that have gone."""
        points = {key: kept for key, kept in self.points.items() if key[0] in owners}
        for key, later in more.items():
            if key[0] in owners:
                kept = points.get(key, [])
                # The last stretch may have been only begun, so its points are chosen again.
                points[key] = [*kept[:-2], *_extremes([*kept[-2:], *later], self._stretch)]
        if all(len(kept) <= _MOST_POINTS for kept in points.values()):
            return PathOutline(points, self._stretch)
        longer = 2 * self._stretch
        return PathOutline({key: _extremes(kept, longer) for key, kept in points.items()}, longer)


def _extremes(points: Sequence[Point], stretch: int) -> list[Point]:
    stretches: dict[int, list[Point]] = {}
    for point in points:
        stretches.setdefault(point[0] // stretch, []).append(point)
    return sorted({pick(some, key=_VALUE) for some in stretches.values() for pick in (min, max)})

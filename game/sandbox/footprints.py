"""The room that a body or a wall takes at the start, for telling whether a part fits."""

import math
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from game.engine.outlines import contains, segments_meet
from game.physics.hits import distance_to
from game.physics.vector import CVector
from game.sandbox.body import outline_of
from game.sandbox.world import BodyPlan, Place

_SKIN = 0.02  # of a body's thickness: bodies that overlap by less only touch


class Footprint(NamedTuple):
    """All that is within `radius` of a line; and what the line encloses, if it is filled."""

    line: tuple[Place, ...]
    radius: float
    is_filled: bool
    low: Place  # the corners of the box round it
    high: Place

    @classmethod
    def of(cls, line: Sequence[Place], radius: float = 0, is_filled: bool = False) -> "Footprint":
        points = (*line, line[0]) if is_filled or len(line) == 1 else tuple(line)
        xs, ys = zip(*points, strict=True)
        low, high = (min(xs) - radius, min(ys) - radius), (max(xs) + radius, max(ys) + radius)
        return cls(points, radius, is_filled, low, high)

    def moved(self, dx: float, dy: float) -> "Footprint":
        low, high, *line = ((x + dx, y + dy) for x, y in (self.low, self.high, *self.line))
        return self._replace(line=tuple(line), low=low, high=high)

    def gap_to(self, place: Place) -> float:
        """From its edge; 0 inside."""
        if self.is_filled and contains(self.line, place):
            return 0
        return max(distance_to(self.line, CVector(*place)) - self.radius, 0)

    def is_near(self, place: Place, reach: float) -> bool:
        is_in_box = all(self.low[n] - reach <= place[n] <= self.high[n] + reach for n in (0, 1))
        return is_in_box and self.gap_to(place) <= reach

    def overlaps(self, other: "Footprint") -> bool:
        if any(self.low[n] > other.high[n] or other.low[n] > self.high[n] for n in (0, 1)):
            return False
        for one, against in ((self, other), (other, self)):
            if any(against.is_near(point, one.radius) for point in one.line):
                return True
        sides = product(pairwise(self.line), pairwise(other.line))
        return any(segments_meet(*mine, *theirs) for mine, theirs in sides)


def footprint_of(body: BodyPlan, units: str) -> Footprint:
    """A little smaller than the body, so that one which rests on another does not overlap it."""
    outline, heading = outline_of(body, units), float(body.values.get("heading", 0))
    skin = _SKIN * outline.size
    if not outline.corners:
        return Footprint.of([body.start], outline.radius - skin)
    corners = [
        CVector(x - math.copysign(skin, x), y - math.copysign(skin, y)).rotated(heading)
        for x, y in outline.corners
    ]
    return Footprint.of([corner + body.start for corner in corners], is_filled=True)

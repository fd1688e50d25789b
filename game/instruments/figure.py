"""Where an object is on screen: for picking it, marking it, and keeping labels off it."""

import math
from typing import NamedTuple

from pygame import Rect

from game.engine.outlines import contains
from game.gfx.compat import Pixel
from game.gfx.solids import Solid
from game.physics.hits import distance_to
from game.physics.vector import CVector


class Figure(NamedTuple):
    width: float
    centre: Pixel
    name: str
    solid: Solid | None = None  # if it is a rigid body
    angle: float = 0.0

    @property
    def outline(self) -> list[Pixel]:
        """Its corners, if it has any."""
        return self.solid.placed(self.solid.corners, self.centre, self.angle) if self.solid else []

    @property
    def core(self) -> Rect:
        """The part that a label should not cover."""
        if self.width < 1e6 and (outline := self.outline):
            xs, ys = zip(*outline, strict=True)
            return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        reach = min(self.width * 0.35, 1e6)
        return Rect(self.centre[0] - reach, self.centre[1] - reach, 2 * reach, 2 * reach)

    def gap_to(self, at: Pixel) -> float:
        """From its edge; 0 inside."""
        if outline := self.outline:
            return 0 if contains(outline, at) else distance_to([*outline, outline[0]], CVector(*at))
        return max(math.dist(self.centre, at) - self.width / 2, 0)

    def is_at(self, at: Pixel, reach: float) -> bool:
        """What is small or thin can be taken from a little way off."""
        distance = math.dist(self.centre, at)
        if distance < reach or self.solid is None:
            return distance < max(self.width / 2, reach)
        return distance < self.width / 2 + reach and self.gap_to(at) < reach / 3

    def depth_at(self, at: Pixel) -> tuple[float, ...]:
        """The least is the one that is meant: particles lie on top, and then small shapes."""
        distance = math.dist(self.centre, at)
        return (self.gap_to(at), self.width, distance) if self.solid else (0, 0, distance)

"""A box whose sides run along the axes."""

from __future__ import annotations

from itertools import combinations, product
from typing import NamedTuple

from game.physics.vector3 import CVector3, Trio


class CBox(NamedTuple):
    """A box in three dimensions whose sides run along the axes.

    `mins` is the corner with the least x, y and z, and `maxs` is the one with the greatest.

    >>> figure = CBox(CVector3(-20, -20, 0), CVector3(20, 20, 40))
    >>> figure.size()
    CVector3(x=40, y=40, z=40)
    >>> figure.touches(figure.at((50, 0, 0)))
    False
    """

    mins: CVector3
    maxs: CVector3

    @staticmethod
    def between(a: Trio, b: Trio) -> CBox:
        """Return the box that has these two opposite corners, given in either order."""
        return CBox(CVector3(*map(min, a, b)), CVector3(*map(max, a, b)))

    def at(self, position: Trio) -> CBox:
        """Return this box as it is when carried by an object that stands at `position`."""
        return CBox(CVector3(*self.mins) + position, CVector3(*self.maxs) + position)

    def size(self) -> CVector3:
        """Return how long the box is along x, y and z."""
        return CVector3(*self.maxs) - self.mins

    def touches(self, other: CBox) -> bool:
        """Return True if the boxes touch, which they do unless some axis has a gap between them."""
        return all(
            self.mins[n] <= other.maxs[n] and other.mins[n] <= self.maxs[n] for n in range(3)
        )

    def edges(self) -> list[tuple[CVector3, CVector3]]:
        """Return the edges to draw, each as a pair of corners that differ along one axis only."""
        corners = [CVector3(*corner) for corner in product(*zip(*self, strict=True))]
        return [(a, b) for a, b in combinations(corners, 2) if (a - b).count(0) == 2]

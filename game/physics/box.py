"""A box whose sides run along the axes."""

from __future__ import annotations

from itertools import combinations, product
from typing import NamedTuple

from game.physics.vector3 import CVector3, Trio


class CBox(NamedTuple):
    """From the lowest corner, `mins`, to the highest, `maxs`.

    >>> CBox(CVector3(-20, -20, 0), CVector3(20, 20, 40)).size()
    CVector3(x=40, y=40, z=40)
    """

    mins: CVector3
    maxs: CVector3

    @staticmethod
    def between(a: Trio, b: Trio) -> CBox:
        """The box with these opposite corners, in either order."""
        return CBox(CVector3(*map(min, a, b)), CVector3(*map(max, a, b)))

    def at(self, position: Trio) -> CBox:
        """This box, carried by an object that stands at `position`."""
        return CBox(CVector3(*self.mins) + position, CVector3(*self.maxs) + position)

    def size(self) -> CVector3:
        return CVector3(*self.maxs) - self.mins

    def touches(self, other: CBox) -> bool:
        """Boxes touch unless there is a gap between them along some axis."""
        return all(
            self.mins[n] <= other.maxs[n] and other.mins[n] <= self.maxs[n] for n in range(3)
        )

    def edges(self) -> list[tuple[CVector3, CVector3]]:
        """The lines to draw: those between corners that differ along one axis only."""
        corners = [CVector3(*corner) for corner in product(*zip(*self, strict=True))]
        return [(a, b) for a, b in combinations(corners, 2) if (a - b).count(0) == 2]

"""An immutable three-dimensional vector."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

Trio = Sequence[float]  # a CVector3, or any three numbers


class CVector3(NamedTuple):
    """A position or velocity in three dimensions. The axes are right-handed, and z is up.

    You can add and subtract these, and multiply one by a number. Like a `CVector`, it never
    changes.

    >>> CVector3(400, 0, 0) + (0, 0, 400)
    CVector3(x=400, y=0, z=400)
    """

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: Trio) -> CVector3:  # type: ignore[override]
        return CVector3(self.x + other[0], self.y + other[1], self.z + other[2])

    def __radd__(self, other: Trio) -> CVector3:
        return self + other  # or Python would join the two into a tuple of six

    def __sub__(self, other: Trio) -> CVector3:
        return CVector3(self.x - other[0], self.y - other[1], self.z - other[2])

    def __rsub__(self, other: Trio) -> CVector3:
        return self * -1 + other

    def __mul__(self, factor: float) -> CVector3:  # type: ignore[override]
        return CVector3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> CVector3:  # type: ignore[override]
        return self * factor

    def length(self) -> float:
        """Return how long the vector is."""
        return math.hypot(self.x, self.y, self.z)

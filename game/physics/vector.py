"""An immutable two-dimensional vector."""

from __future__ import annotations

import functools
import inspect
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

Pair = Sequence[float]  # a CVector, or any two numbers
Setter = TypeVar("Setter", bound=Callable[..., None])

_new = tuple.__new__  # the same as CVector(x, y), in half the time
_QUARTER_TURNS = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


class CVector(NamedTuple):
    """A pair of numbers, `x` and `y`, that stands for a position, a velocity or a direction.

    You can add and subtract vectors, and multiply or divide one by a number. A vector never
    changes: each operation returns a new one. Wherever a vector is asked for, you can also give a
    plain pair such as `(320, 180)`. Angles are in degrees, from +x toward +y.

    >>> CVector(3, 2) + CVector(-2, 3)
    CVector(x=1, y=5)
    >>> gap = CVector(40, 60) - (10, 20)
    >>> gap / 10
    CVector(x=3.0, y=4.0)
    >>> gap.x
    30
    """

    x: float = 0.0
    y: float = 0.0

    @staticmethod
    def fromAngle(degrees: float, length: float = 1.0) -> CVector:
        """Return the vector that points at this angle and has this length.

        >>> CVector.fromAngle(90, 5)
        CVector(x=0.0, y=5.0)
        """
        if degrees % 90 == 0:  # math.cos(π / 2) is 6e-17, and the board says 0
            cos, sin = _QUARTER_TURNS[int(degrees // 90) % 4]
        else:
            radians = math.radians(degrees)
            cos, sin = math.cos(radians), math.sin(radians)
        return _new(CVector, (cos * length, sin * length))

    def __add__(self, other: Pair) -> CVector:  # type: ignore[override]
        return _new(CVector, (self.x + other[0], self.y + other[1]))

    def __radd__(self, other: Pair) -> CVector:
        return self + other  # or Python would join the two into a tuple of four

    def __sub__(self, other: Pair) -> CVector:
        return _new(CVector, (self.x - other[0], self.y - other[1]))

    def __rsub__(self, other: Pair) -> CVector:
        return -self + other

    def __mul__(self, factor: float) -> CVector:  # type: ignore[override]
        return _new(CVector, (self.x * factor, self.y * factor))

    def __rmul__(self, factor: float) -> CVector:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> CVector:
        return _new(CVector, (self.x / divisor, self.y / divisor))

    def __neg__(self) -> CVector:
        return _new(CVector, (-self.x, -self.y))

    def length(self) -> float:
        """Return how long the vector is. The length of a velocity is the speed.

        >>> CVector(3, 4).length()
        5.0
        """
        return math.hypot(self.x, self.y)

    def angle(self) -> float:
        """Return its direction in degrees, from −180 to 180. A zero vector gives 0.

        >>> CVector(2, 2).angle()
        45.0
        """
        return math.degrees(math.atan2(self.y, self.x)) if self.x or self.y else 0.0

    def dot(self, other: Pair) -> float:
        """Return the dot product of the two vectors.

        It is above 0 if they point roughly the same way, 0 if they are at right angles, and below 0
        if they point roughly opposite ways.

        >>> CVector(1, 0).dot((-3, 4))
        -3
        """
        return self.x * other[0] + self.y * other[1]

    def normalized(self) -> CVector:
        """Return the vector of length 1 that points the same way. A zero vector stays zero.

        >>> CVector(3, 4).normalized()
        CVector(x=0.6, y=0.8)
        """
        x, y = self
        length = math.hypot(x, y)
        return _new(CVector, (x / length, y / length)) if length else self

    def withLength(self, length: float) -> CVector:
        """Return the vector of this length that points the same way. A zero vector stays zero.

        This is how to head for a target at a chosen speed:

        >>> here, target = CVector(10, 10), CVector(40, 50)
        >>> (target - here).withLength(5)
        CVector(x=3.0, y=4.0)
        """
        return self.normalized() * length

    def limited(self, longest: float) -> CVector:
        """Return this vector, shortened to `longest` if it is longer than that.

        >>> CVector(30, 40).limited(10)
        CVector(x=6.0, y=8.0)
        >>> CVector(3, 4).limited(10)
        CVector(x=3, y=4)
        """
        return self.withLength(longest) if self.length() > longest else self

    def rotated(self, degrees: float) -> CVector:
        """Return this vector turned from +x toward +y, which is clockwise where y points down.

        >>> CVector(5, 0).rotated(90)
        CVector(x=0.0, y=5.0)
        """
        cos, sin = CVector.fromAngle(degrees)
        return CVector(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def lerp(self, other: Pair, t: float) -> CVector:
        """Return the point that is the share `t` of the way from this one to `other`.

        The name is short for "linear interpolation". A `t` of 0 is here, and 1 is there.

        >>> CVector(0, 0).lerp((100, 40), 0.25)
        CVector(x=25.0, y=10.0)
        """
        return _new(CVector, (self.x + (other[0] - self.x) * t, self.y + (other[1] - self.y) * t))


ZERO = CVector()  # one for all to share, which keeps the snapshot of a crowd small


def or_vector(setter: Setter) -> Setter:
    """Let a method of two or three numbers take one vector in their place."""
    if not inspect.isfunction(setter) or setter.__code__.co_argcount < 3 or setter.__defaults__:
        return setter

    @functools.wraps(setter)
    def either(self: object, *parts: Any, **named: Any) -> Any:
        if len(parts) == 1 and hasattr(parts[0], "__len__"):
            parts = parts[0]
        return setter(self, *parts, **named)

    return cast(Setter, either)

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
    """A position, velocity or direction. Angles are in degrees, from +x toward +y.

    >>> CVector(3, 2) + CVector(-2, 3)
    CVector(x=1, y=5)
    >>> CVector(3, 4).length()
    5.0
    """

    x: float = 0.0
    y: float = 0.0

    @staticmethod
    def fromAngle(degrees: float, length: float = 1.0) -> CVector:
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
        return math.hypot(self.x, self.y)

    def angle(self) -> float:
        """The direction, from −180 to 180. A zero vector has none, and gives 0."""
        return math.degrees(math.atan2(self.y, self.x)) if self.x or self.y else 0.0

    def dot(self, other: Pair) -> float:
        return self.x * other[0] + self.y * other[1]

    def normalized(self) -> CVector:
        """The same direction with length 1. A zero vector stays zero."""
        x, y = self
        length = math.hypot(x, y)
        return _new(CVector, (x / length, y / length)) if length else self

    def withLength(self, length: float) -> CVector:
        return self.normalized() * length

    def limited(self, longest: float) -> CVector:
        """This vector, shortened if it is longer than `longest`."""
        return self.withLength(longest) if self.length() > longest else self

    def rotated(self, degrees: float) -> CVector:
        cos, sin = CVector.fromAngle(degrees)
        return CVector(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def lerp(self, other: Pair, t: float) -> CVector:
        """The point a share `t` of the way from here to `other`."""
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

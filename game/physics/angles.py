"""Angles, which are in degrees unless they are called radians."""

import math

from game.physics.vector import CVector, Pair


def shortest_turn(heading: float, goal: float) -> float:
    """Return the turn in degrees, from −180 up to 180, that takes `heading` to `goal`.

    Plain subtraction would sometimes go the long way round: here it would give −358.

    >>> shortest_turn(179, -179)
    2
    """
    return (goal - heading + 180) % 360 - 180


def point_on_circle(centre: Pair, radius: float, radians: float) -> CVector:
    """Return the point on a circle at this angle. The angle is in radians, not degrees.

    >>> point_on_circle((320, 180), 100, 0)
    CVector(x=420.0, y=180.0)
    """
    return CVector(math.cos(radians), math.sin(radians)) * radius + centre

"""Angles, which are in degrees unless they are called radians."""

import math

from game.physics.vector import CVector, Pair


def shortest_turn(heading: float, goal: float) -> float:
    """The turn, from −180 up to 180, that takes `heading` to `goal`.

    >>> shortest_turn(179, -179)
    2
    """
    return (goal - heading + 180) % 360 - 180


def point_on_circle(centre: Pair, radius: float, radians: float) -> CVector:
    return CVector(math.cos(radians), math.sin(radians)) * radius + centre

"""Angles, in degrees."""


def shortest_turn(heading: float, goal: float) -> float:
    """The turn, from −180 up to 180, that takes `heading` to `goal`.

    >>> shortest_turn(179, -179)
    2
    """
    return (goal - heading + 180) % 360 - 180

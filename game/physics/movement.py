"""The sums that an actor and the rule of the same movement share, so that each is written once."""

import math
from collections.abc import Sequence

from game.physics.angles import point_on_circle
from game.physics.bezier import even_speed_t, there_and_back
from game.physics.vector import CVector, Pair

NO_GAP = 1e-9  # a gap smaller than this is rounding noise, and has no direction
FOOT_OF_SCREEN = 350.0  # the y, in pixels, past which a shot has landed
LONGEST_FLIGHT = 300  # frames; a shot that never lands is then fired again


def heading_on_circle(radians: float, angular_speed: float) -> float:
    """Along the tangent: a quarter turn from the radius, the way that it goes round.

    >>> heading_on_circle(0, 0.05), heading_on_circle(0, -0.05)
    (90.0, -90.0)
    """
    return math.degrees(radians) + math.copysign(90, angular_speed)


def last_chord(centre: Pair, radius: float, radians: float, turn: float) -> CVector:
    """The straight move that has brought it to this angle, from a `turn` before."""
    before = point_on_circle(centre, radius, radians - turn)
    return point_on_circle(centre, radius, radians) - before


def t_on_curve(curve: Sequence[Pair], phase: float, at_even_speed: bool) -> float:
    """The phase goes from 0 to 1 on the way out, and on to 2 on the way back."""
    t = there_and_back(phase)
    return even_speed_t(curve, t) if at_even_speed else t


def cruising(velocity: CVector, heading: float, speed: float, settling_time: float) -> CVector:
    """The acceleration that settles a velocity to a steady speed, straight ahead.

    >>> cruising(CVector(1, 0), 0, 3, 20)
    CVector(x=0.1, y=0.0)
    """
    return (CVector.fromAngle(heading, speed) - velocity) / settling_time


def is_below_both(y: float, cannon_y: float, floor: float, up: float) -> bool:
    """Whether a shot has come down. `up` is 1 where y points up, and −1 where it points down."""
    return y * up < min(floor * up, cannon_y * up)

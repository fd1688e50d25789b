"""The sums that an actor and the rule of the same movement share, so that each is written once.

`motionlab new --from` copies a scene's actors into a student's file, which can import only what is
public. So those actors do not use this file, and their rules import from them instead.
"""

from game.physics.vector import CVector

FOOT_OF_SCREEN = 350.0  # the y, in pixels, past which a shot has landed
LONGEST_FLIGHT = 300  # frames; a shot that never lands is then fired again


def cruising(velocity: CVector, heading: float, speed: float, settling_time: float) -> CVector:
    """The acceleration that settles a velocity to a steady speed, straight ahead.

    >>> cruising(CVector(1, 0), 0, 3, 20)
    CVector(x=0.1, y=0.0)
    """
    return (CVector.fromAngle(heading, speed) - velocity) / settling_time


def is_below_both(y: float, cannon_y: float, floor: float, up: float) -> bool:
    """Whether a shot has come down. `up` is 1 where y points up, and −1 where it points down."""
    return y * up < min(floor * up, cannon_y * up)

"""Where things under constant acceleration go, and how to aim them."""

import math

from game.physics.hits import first_moment
from game.physics.vector import CVector, Pair
from game.physics.vector3 import CVector3, Trio

_LONGEST_CHASE = 600  # frames
_LEVEL = 1e-6  # a target that is no higher than this above the start is level with it


def future_position(position: Pair, velocity: Pair, accel: Pair, t: float) -> CVector:
    """The board's formula: x + vt + ½at²."""
    return CVector(*position) + CVector(*velocity) * t + CVector(*accel) * (t * t / 2)


def position_in_frames(position: Pair, velocity: Pair, accel: Pair, n: float) -> CVector:
    """Where `n` calls of CGameObject.update() lead: ½an further than the board's formula.

    >>> position_in_frames(CVector(), CVector(), CVector(0.1, 0), 60).x
    183.0
    """
    return future_position(position, velocity, accel, n) + CVector(*accel) * (n / 2)


def lob_velocity(start: Pair, target: Pair, gravity: Pair, frames: float) -> CVector:
    """The velocity that takes a CGameObject from `start` to `target` in so many frames."""
    return (CVector(*target) - position_in_frames(start, CVector(), gravity, frames)) / frames


def intercept(gap: Pair, velocity: Pair, accel: Pair, speed: float) -> CVector | None:
    """Where a shot of this speed first meets a CGameObject, measured from the gun.

    `gap` leads from the gun to the object. None if it cannot be caught within ten seconds.

    >>> [round(part) for part in intercept(CVector(0, 40), CVector(3, 0), CVector(), 5)]
    [30, 40]
    """
    (x, y), (vx, vy), (ax, ay) = gap, velocity, accel

    def is_in_reach(n: float) -> bool:
        steps = n * (n + 1) / 2  # as in position_in_frames(), but in plain floats for speed
        return math.hypot(x + vx * n + ax * steps, y + vy * n + ay * steps) <= speed * n

    for frame in range(1, _LONGEST_CHASE + 1):
        if is_in_reach(frame):
            n = first_moment(is_in_reach, frame - 1, frame)
            return position_in_frames(gap, velocity, accel, n)
    return None


def jump_speed(gravity: float, height: float) -> float:
    """The upward speed that just reaches `height`: √(2gh).

    >>> jump_speed(800, 156.25)
    500.0
    """
    return math.sqrt(2 * gravity * height)


def leap_velocity(start: Trio, target: Trio, gravity: float) -> CVector3:
    """The velocity that reaches a higher target at the very top of its arc.

    No arc has its top at a level or lower target, so that one peaks above both ends.

    >>> leap_velocity(CVector3(0, 0, 0), CVector3(300, 0, 100), 800)
    CVector3(x=600.0, y=0.0, z=400.0)
    """
    gap = CVector3(*target) - start
    rise = gap.z if gap.z > _LEVEL else max(math.hypot(gap.x, gap.y) / 4, 1)
    up, down = jump_speed(gravity, rise), jump_speed(gravity, rise - gap.z)
    seconds = (up + down) / gravity
    return CVector3(gap.x / seconds, gap.y / seconds, up)

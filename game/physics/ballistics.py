"""Where things under constant acceleration go, and how to aim them."""

import math

from game.physics.hits import first_moment
from game.physics.vector import CVector, Pair
from game.physics.vector3 import CVector3, Trio

_LONGEST_CHASE = 600  # frames
_LEVEL = 1e-6  # a target that is no higher than this above the start is level with it


def future_position(position: Pair, velocity: Pair, accel: Pair, t: float) -> CVector:
    """Return where something will be after the time `t`, by the formula x + vt + ½at².

    Any units will do, so long as all four arguments use the same ones.

    >>> future_position((0, 0), (3, 0), (0, 10), 2)
    CVector(x=6.0, y=20.0)
    """
    return CVector(*position) + CVector(*velocity) * t + CVector(*accel) * (t * t / 2)


def position_in_frames(position: Pair, velocity: Pair, accel: Pair, n: float) -> CVector:
    """Return where a `CGameObject` will really be after `n` calls of `update()`.

    That is ½an further than `future_position` says, because `update()` changes the velocity before
    it moves the object. The velocity and the acceleration are per frame.

    >>> position_in_frames((0, 0), (0, 0), (0.1, 0), 60).x
    183.0
    """
    return future_position(position, velocity, accel, n) + CVector(*accel) * (n / 2)


def lob_velocity(start: Pair, target: Pair, gravity: Pair, frames: float) -> CVector:
    """Return the velocity that throws a `CGameObject` from `start` to `target` in so many frames.

    `gravity` is a vector in pixels per frame², and the result is in pixels per frame.

    >>> lob_velocity((0, 300), (400, 300), (0, 0.5), 40)
    CVector(x=10.0, y=-10.25)
    """
    return (CVector(*target) - position_in_frames(start, CVector(), gravity, frames)) / frames


def intercept(gap: Pair, velocity: Pair, accel: Pair, speed: float) -> CVector | None:
    """Return where to aim a shot so that it meets a moving `CGameObject`, measured from the gun.

    `gap` leads from the gun to the object, and `velocity` and `accel` are the object's. `speed` is
    the shot's, in pixels per frame. The result is None if the shot cannot catch the object within
    ten seconds.

    >>> aim = intercept((0, 40), (3, 0), (0, 0), 5)
    >>> round(aim.x), round(aim.y)
    (30, 40)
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
    """Return the upward speed that just reaches `height`, which is √(2gh).

    Any units will do: with gravity in m/s² and the height in m, the speed is in m/s.

    >>> jump_speed(10, 5)
    10.0
    """
    return math.sqrt(2 * gravity * height)


def leap_velocity(start: Trio, target: Trio, gravity: float) -> CVector3:
    """Return the velocity, in three dimensions, of a leap from `start` to `target`.

    `gravity` is a positive number, and pulls down along z. A higher target is reached at the very
    top of the arc. That cannot be done for a level or lower one, so then the arc peaks above both
    ends.

    >>> leap_velocity((0, 0, 0), (300, 0, 100), 800)
    CVector3(x=600.0, y=0.0, z=400.0)
    """
    gap = CVector3(*target) - start
    rise = gap.z if gap.z > _LEVEL else max(math.hypot(gap.x, gap.y) / 4, 1)
    up, down = jump_speed(gravity, rise), jump_speed(gravity, rise - gap.z)
    seconds = (up + down) / gravity
    return CVector3(gap.x / seconds, gap.y / seconds, up)

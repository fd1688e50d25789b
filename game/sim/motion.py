"""Reading any object's motion in a scene's units, whichever class it is."""

import math
from typing import NamedTuple

from game.engine.mover import Mover
from game.physics.body import CBody
from game.physics.clock import FPS
from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.sim.units import UNITS_PER_METRE, Units

# x, y, z, vx, vy, vz. A plain tuple, because a run keeps thousands.
Motion = tuple[float, float, float, float, float, float]
Triple = tuple[float, float, float]

FLOWN_OFF = CGameObject.mFarthest


class NamedForce(NamedTuple):
    """One arrow of a free-body diagram."""

    label: str  # not yet translated
    vector: CVector  # mass times acceleration, in the scene's units
    at: CVector | None = None  # where it acts, on a body that can turn
    kind: str = ""  # "weight", a surface's "normal" or its "friction"; or none of those


def time_scale(mover: CGameObject, units: Units) -> float:
    """A CBody counts in seconds and the rest in frames: this turns either into the scene's."""
    if mover.mCountsSeconds:
        return 1 if units.time == "s" else 1 / FPS
    return units.frames_per_time_unit


def position_of(mover: CGameObject) -> Triple:
    return mover.mX, mover.mY, mover.mZ


def motion_of(mover: CGameObject, units: Units) -> Motion:
    scale = time_scale(mover, units)
    z, vz = mover.mZ, mover.mVelZ
    return mover.mX, mover.mY, z, mover.mVelX * scale, mover.mVelY * scale, vz * scale


def turning_of(mover: CGameObject) -> tuple[float, float] | None:
    """The heading and the spin of a rigid body. Nothing else has a spin."""
    if isinstance(mover, Mover) and mover.is_rigid:
        return mover.getHeading(), mover.getSpin()
    return None


def set_acceleration_of(mover: CGameObject, units: Units) -> Triple:
    """The acceleration that was set, which is not always the one that is measured."""
    scale = time_scale(mover, units) ** 2
    x, y = (
        mover.accelerationAt(*mover.getState()) if isinstance(mover, CBody) else mover.getAccelXY()
    )
    return x * scale, y * scale, mover.mAccelZ * scale


def is_jump(before: Motion, now: Motion, units: Units) -> bool:
    """In one frame it got much further than its velocity explains: a wrap or a teleport."""
    moved = math.hypot(now[0] - before[0], now[1] - before[1], now[2] - before[2])
    speed = max(math.hypot(*before[3:]), math.hypot(*now[3:]))
    slack = 0.5 if units.length == "m" else UNITS_PER_METRE / 2
    return not moved <= 3 * speed / units.frames_per_time_unit + slack


def has_flown_off(mover: CGameObject) -> bool:
    return not abs(mover.mX) + abs(mover.mY) < mover.mFarthest  # written so that NaN counts too

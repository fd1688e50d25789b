"""Where things under constant acceleration go, and how to aim them."""

from game.physics.vector import CVector


def future_position(position: CVector, velocity: CVector, accel: CVector, t: float) -> CVector:
    """The board's formula: x + vt + ½at²."""
    return position + velocity * t + accel * (t * t / 2)


def position_in_frames(position: CVector, velocity: CVector, accel: CVector, n: float) -> CVector:
    """Where `n` calls of CGameObject.update() lead: ½an further than the board's formula.

    >>> position_in_frames(CVector(), CVector(), CVector(0.1, 0), 60).x
    183.0
    """
    return future_position(position, velocity, accel, n) + accel * (n / 2)


def lob_velocity(start: CVector, target: CVector, gravity: CVector, frames: float) -> CVector:
    """The velocity that takes a CGameObject from `start` to `target` in so many frames."""
    return (target - position_in_frames(start, CVector(), gravity, frames)) / frames

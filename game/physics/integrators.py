"""Four ways to take one step of `dt` seconds. They differ in when they look at the velocity."""

from collections.abc import Callable

from game.physics.vector import CVector

State = tuple[CVector, CVector]  # position, velocity
Acceleration = Callable[[CVector, CVector], CVector]


def velocity_first(position: CVector, velocity: CVector, accel: Acceleration, dt: float) -> State:
    velocity += accel(position, velocity) * dt
    position += velocity * dt
    return position, velocity


def position_first(position: CVector, velocity: CVector, accel: Acceleration, dt: float) -> State:
    change = accel(position, velocity) * dt
    position += velocity * dt
    velocity += change
    return position, velocity


def half_step(position: CVector, velocity: CVector, accel: Acceleration, dt: float) -> State:
    """Exact while the acceleration is constant."""
    velocity += accel(position, velocity) * (dt / 2)
    position += velocity * dt
    velocity += accel(position, velocity) * (dt / 2)
    return position, velocity


def rk4(position: CVector, velocity: CVector, accel: Acceleration, dt: float) -> State:
    """Runge-Kutta: a weighted mean of four looks, at the start, the middle (twice) and the end."""
    v1, a1 = velocity, accel(position, velocity)
    v2 = velocity + a1 * (dt / 2)
    a2 = accel(position + v1 * (dt / 2), v2)
    v3 = velocity + a2 * (dt / 2)
    a3 = accel(position + v2 * (dt / 2), v3)
    v4 = velocity + a3 * dt
    a4 = accel(position + v3 * dt, v4)
    position += (v1 + (v2 + v3) * 2 + v4) * (dt / 6)
    velocity += (a1 + (a2 + a3) * 2 + a4) * (dt / 6)
    return position, velocity


INTEGRATORS = {step.__name__: step for step in (half_step, rk4, velocity_first, position_first)}

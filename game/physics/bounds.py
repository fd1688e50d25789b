"""What happens at the edge of the world, one axis at a time.

Each function returns the new position and velocity on that axis.
"""

import math


def stop(position: float, velocity: float, low: float, high: float) -> tuple[float, float]:
    if position < low:
        return low, max(velocity, 0.0)
    if position > high:
        return high, min(velocity, 0.0)
    return position, velocity


def wrap(position: float, velocity: float, low: float, high: float) -> tuple[float, float]:
    if low <= position <= high or low == high:
        return stop(position, velocity, low, high)
    return low + (position - low) % (high - low), velocity


def bounce(
    position: float, velocity: float, low: float, high: float, accel: float, lag: float
) -> tuple[float, float]:
    """Mirror in the wall. What is already heading back out of a wall is left to leave.

    `lag` is how much the stored velocity trails the true one at this position.
    """
    if position < low and velocity < 0:
        wall = low
    elif position > high and velocity > 0:
        wall = high
    else:
        return position, velocity
    mirrored = min(max(2 * wall - position, low), high)
    # Mirroring moves it against the acceleration. Paying for that in speed (v² = u² + 2as)
    # keeps a bouncing ball from gaining or losing height.
    speed = velocity + lag
    squared = speed * speed + 2 * accel * (mirrored - position)
    if squared < 0:
        return wall, 0.0
    return mirrored, -math.copysign(math.sqrt(squared), velocity) - lag


def unheld(push: float, position: float, velocity: float, low: float, high: float) -> float:
    """What is left of a push, for one that may be resting against a wall."""
    return 0.0 if velocity == 0 and position == (low if push < 0 else high) else push

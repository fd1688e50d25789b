"""What the engine's tests measure it against."""

from math import cos, radians, sin

from pytest import approx

from tests.worlds import wall

G = 9.8
GROUND = wall("ground", (-500, 0), (500, 0))


def exactly(value):
    """While accelerations are constant."""
    return approx(value, rel=1e-6, abs=1e-7)


def nearly(value):
    return approx(value, rel=5e-4, abs=1e-6)


def slope(degrees, **values):
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return wall("slope", (-50 * c, -50 * s), (50 * c, 50 * s), **values)


def on_slope(degrees, height, turned=False):
    """The start of a body whose centre is this far above the slope's middle."""
    place = {"x": -height * sin(radians(degrees)), "y": height * cos(radians(degrees))}
    return place | {"heading": degrees} if turned else place


def arc(x, y, radius, start, end, count=9):
    angles = (radians(start + (end - start) * n / (count - 1)) for n in range(count))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def integrate(rates, state, time, steps=4000):
    """The classic Runge–Kutta method, with fixed steps: nothing of the engine's own."""
    h = time / steps

    def moved(rate, share):
        return [value + change * h * share for value, change in zip(state, rate, strict=True)]

    for step in range(steps):
        t = step * h
        k1 = rates(t, state)
        k2 = rates(t + h / 2, moved(k1, 0.5))
        k3 = rates(t + h / 2, moved(k2, 0.5))
        k4 = rates(t + h, moved(k3, 1))
        state = moved(
            [a + 2 * b + 2 * c + d for a, b, c, d in zip(k1, k2, k3, k4, strict=True)], 1 / 6
        )
    return state

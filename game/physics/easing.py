"""Easing that takes the same time on every computer, and Robert Penner's curves."""

import math
from collections.abc import Callable

from game.physics.clock import FPS


def eased_share(share_per_frame: float, seconds: float) -> float:
    """Return the share of a gap to close in a step that lasts so many seconds.

    `share_per_frame` is the share that looks right at 60 frames a second. With the result, the
    motion takes the same time at any frame rate. What is left of the gap is multiplied, not added:
    two frames that each close a quarter leave ¾ · ¾ of it.

    >>> eased_share(0.25, 1 / 30)
    0.4375
    """
    return 1 - math.pow(1 - share_per_frame, FPS * seconds)


def _bounce(t: float) -> float:
    """Four parabolas, each a quarter as high as the next: where each peaks, and its height."""
    hops = ((1, 1), (5 / 11, 1 / 4), (2 / 11, 1 / 16), (1 / 22, 1 / 64))
    return max(height - 7.5625 * (t - peak) ** 2 for peak, height in hops)


# Each starts gently. Turned round it ends gently, and one after the other they do both.
_CURVES_IN: dict[str, Callable[[float], float]] = {
    "quad": lambda t: t**2,
    "cubic": lambda t: t**3,
    "sine": lambda t: 1 - math.cos(t * math.pi / 2),
    "circle": lambda t: 1 - math.sqrt(1 - t**2),
    "back": lambda t: t**2 * (2.70158 * t - 1.70158),
    "elastic": lambda t: 2 ** (10 * (t - 1)) * math.cos((t - 1) * math.tau / 0.3),
    "bounce": _bounce,
}
# For both ends at once, Penner tuned two of them differently.
_CURVES_IN_OUT = _CURVES_IN | {
    "back": lambda t: t**2 * (3.5949095 * t - 2.5949095),
    "elastic": lambda t: 2 ** (10 * (t - 1)) * math.cos((t - 1) * math.tau / 0.45),
}
EASINGS = ("linear", *(f"{name}_{end}" for name in _CURVES_IN for end in ("in", "out", "in_out")))


def eased(easing: str, t: float) -> float:
    """The share of the way that is done, when the share `t` of the time has gone.

    >>> eased("quad_in", 0.5), eased("quad_out", 0.5), eased("cubic_in_out", 0.25)
    (0.25, 0.75, 0.0625)
    """
    if easing == "linear" or not 0 < t < 1:
        return min(max(t, 0.0), 1.0)
    name, _gap, end = easing.partition("_")
    if end == "in":
        return _CURVES_IN[name](t)
    if end == "out":
        return 1 - _CURVES_IN[name](1 - t)
    curve = _CURVES_IN_OUT[name]
    return curve(2 * t) / 2 if t < 0.5 else 1 - curve(2 - 2 * t) / 2

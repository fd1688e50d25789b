"""Easing that takes the same time on every computer."""

import math

from game.physics.clock import FPS


def eased_share(share_per_frame: float, seconds: float) -> float:
    """The share of a gap to close in a step of `seconds`, to match one tuned at 60 frames a second.

    What is left of the gap is multiplied, not added: two frames of a quarter leave ¾ · ¾.

    >>> eased_share(0.25, 1 / 30)
    0.4375
    """
    return 1 - math.pow(1 - share_per_frame, FPS * seconds)

import math
from itertools import pairwise

import pytest

from game.physics.easing import EASINGS, eased
from game.rules.easing_labels import EASING_LABELS


@pytest.mark.parametrize("easing", EASINGS)
def test_each_curve_goes_from_0_to_1_without_a_jump(easing):
    shares = [eased(easing, n / 2000) for n in range(-1, 2002)]
    assert shares[:2] + shares[-2:] == [0, 0, 1, 1]
    assert max(abs(b - a) for a, b in pairwise(shares)) < 0.04


@pytest.mark.parametrize(
    ("easing", "t", "share"),
    [  # Penner's equations, as they are usually written
        ("sine_in_out", 0.3, -(math.cos(math.pi * 0.3) - 1) / 2),
        ("circle_out", 0.3, math.sqrt(1 - 0.7**2)),
        ("back_out", 0.6, 1 + 2.70158 * -(0.4**3) + 1.70158 * 0.4**2),
        ("back_in_out", 0.2, 0.4**2 * ((1.70158 * 1.525 + 1) * 0.4 - 1.70158 * 1.525) / 2),
        ("elastic_out", 0.2, 2**-2 * math.sin((2 - 0.75) * math.tau / 3) + 1),
        ("elastic_in_out", 0.4, -(2**-2) * math.sin((8 - 11.125) * math.tau / 4.5) / 2),
        ("bounce_out", 0.2, 7.5625 * 0.2**2),
        ("bounce_out", 0.5, 7.5625 * (0.5 - 1.5 / 2.75) ** 2 + 0.75),
        ("bounce_out", 0.8, 7.5625 * (0.8 - 2.25 / 2.75) ** 2 + 0.9375),
        ("bounce_out", 0.97, 7.5625 * (0.97 - 2.625 / 2.75) ** 2 + 0.984375),
    ],
)
def test_against_penners_equations(easing, t, share):
    assert eased(easing, t) == pytest.approx(share)


def test_every_curve_can_be_chosen_by_a_label():
    assert tuple(EASING_LABELS) == EASINGS

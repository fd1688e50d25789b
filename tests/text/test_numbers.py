import re

import pytest

from game import Constant
from game.scenes import all_scenes
from game.sim.units import format_quantity
from game.text.numbers import board_figures, format_number


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (6.674e-11 * 2 * 3, "N", "4.004e−10 N"),
        (9.109e-31, "kg", "9.109e−31 kg"),
        (5.972e24, "kg", "5.972e24 kg"),
        (0.1 + 0.2 - 0.3, "N", "0 N"),
        (3.3e-14, "px/frame", "0 px/frame"),
        (0.0, "1/m", "0 m⁻¹"),
        (2.0, "1/s²", "2 s⁻²"),
    ],
)
def test_a_tiny_value_is_shown_and_rounding_noise_is_not(value, unit, text):
    assert format_quantity(value, unit).replace("\u00a0", " ") == text


def test_at_the_board_there_are_four_figures():
    with board_figures():
        shown = [format_number(n) for n in (40.816326, 2.8861501, 156.25, 7543.21, 0.0123456)]
    assert shown == ["40.82", "2.886", "156.25", "7543", "0.01235"]
    assert format_number(40.816326) == "40.8163"


@pytest.mark.parametrize("name", all_scenes())
def test_no_scene_shows_rounding_noise(user, command, name):
    u = user(name, (800, 600))
    u.app.playback.shown = ["arrows"]
    texts = command("run", name, "--frames", 240 * (name != "swarm"))[1]
    for _look in range(2 * (name != "swarm")):
        u.wait(60)
        texts += u.reads()
    assert re.findall(r".{20}\de−[1-9]\d", texts) == []


def test_a_key_press_keeps_a_tiny_or_huge_constant_to_its_size():
    assert Constant(6.674e-11).nudged(6.674e-11, 1) == 7.674e-11
    strength = Constant(1, step=0.1, slider=(0, 10), limits=(0, 1e40))
    assert strength.nudged(6.674e-11, -1) == 6.574e-11
    assert strength.nudged(5.972e24, 1) == 6.072e24
    assert strength.nudged(strength.nudged(strength.nudged(0.3, -1), -1), -1) == 0
    assert strength.sized_for(0.02).slider == (0, 0.06)


def test_a_slider_stops_at_its_ends():
    constant = Constant(5, step=1, slider=(0.5, 9.5))
    assert [constant.slid_to(share) for share in (0, 0.5, 1)] == [0.5, 5, 9.5]


@pytest.mark.parametrize(
    ("declared", "ends"),
    [
        ({"whole": True, "slider": (0.5, 9.5)}, [1, 9]),
        ({"whole": True, "step": 2, "slider": (1, 9)}, [1, 9]),
        ({"step": 3, "slider": (0, 10)}, [0, 10]),
        ({"step": 1, "slider": (0.4, 9.4)}, [0.4, 9.4]),
    ],
)
def test_a_slider_reaches_ends_that_are_between_its_steps(declared, ends):
    values = [Constant(5, **declared).slid_to(share / 50) for share in range(51)]
    assert values == sorted(values) and [values[0], values[-1]] == ends


def test_constants_are_shown_and_typed_in_the_units_of_the_readouts(user):
    u = user("circle")
    u.press("U", "U", "Esc")
    assert {"2.5 m", "3 rad/s"} <= set(u.look())
    u.press("Enter")
    u.type("2")
    assert u.scene.radius == 80

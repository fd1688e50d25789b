from types import SimpleNamespace

import pytest

from game import Constant
from game.sim.formula import Formula
from game.sim.units import format_quantity
from game.text.language import set_language
from game.text.parsing import UserError

VALUES = SimpleNamespace(v=500.0, g=800.0, a=-2.0, zero=0.0, angle=30.0, later=None)


@pytest.mark.parametrize(
    ("expression", "text", "value"),
    [
        ("v**2 / (2 * g)", "500² / (2 · 800)", 156.25),
        ("sqrt(2 * g * 128)", "√(2 · 800 · 128)", 452.548),
        ("0.5 * a**2 - (v - g)", "½ · (−2)² − (500 − 800)", 302),
        ("v * sin(angle)", "500 · sin\u00a030°", 250),
        ("v^2 * sin(2 * 15)", "500² · sin(2 · 15°)", 125000),
        ("v if a > 0 else abs(a)", "|−2|", 2),
        ("v / zero", "500 / 0", None),
        ("sqrt(a)", "√(−2)", None),
        ("a**0.5", "(−2)^½", None),
        ("later + 1", "? + 1", None),
    ],
)
def test_a_formula_is_shown_as_it_is_worked_out(expression, text, value):
    formula = Formula(expression)
    assert formula.text(VALUES) == text
    assert formula.value(VALUES) == pytest.approx(value, abs=1e-3)


@pytest.mark.parametrize(
    ("value", "unit", "readout", "text"),
    [
        (4, "px/frame", "scene", "4 px/frame"),
        (4, "px/frame", "second", "240 px/s"),
        (4, "px/frame", "si", "6 m/s"),
        (0.1, "px/frame²", "si", "9 m/s²"),
        (800, "u/s²", "si", "20 m/s²"),
        (0.05, "rad/frame", "si", "3 rad/s"),
        (90, "frames", "second", "1.5 s"),
        (2, "1/s", "si", "2 s⁻¹"),
        (80, "°", "si", "80°"),
        (3, "apples", "si", "3 apples"),
    ],
)
def test_readouts(value, unit, readout, text):
    assert format_quantity(value, unit, readout).replace("\u00a0", " ") == text


def test_a_decimal_comma_language_reads_as_its_board_does():
    set_language("uk")
    assert format_quantity(9.8, "m/s²") == "9,8\u00a0м/с²"


def test_nudging_leaves_no_float_noise_and_stops_at_the_limits():
    constant, value = Constant(0, step=0.1, limits=(0, 1)), 0.0
    seen = [value := constant.nudged(value, 1) for _press in range(12)]
    assert seen == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1, 1]


def test_whole_numbers_move_by_at_least_one():
    assert Constant(5, whole=True).nudged(5, -0.1) == 4


@pytest.mark.parametrize("raw", ["11", "2.5", True, [1], "nan"])
def test_a_value_is_refused_and_never_clamped(raw):
    with pytest.raises(UserError, match="“"):
        Constant(1, whole=True, limits=(0, 10)).parse(raw)


def test_a_label_in_place_of_the_value_is_explained():
    with pytest.raises(TypeError, match="value first"):
        Constant("Speed", 4)

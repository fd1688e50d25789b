import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

parts = st.integers(-10_000, 10_000).map(lambda n: n / 10)


def test_the_figures_are_there_from_frame_0(play):
    run = play("vectors")
    figures = {"sum_x": 1, "sum_y": 5, "sum_length": 26**0.5, "rotated_x": -2, "rotated_y": 3}
    for name, figure in figures.items():
        run.agrees(name, figure)
    run.agrees("sum_angle", 78.690, abs=5e-4)
    run.agrees("a_radians", 0.588, abs=5e-4)


@pytest.mark.parametrize(
    ("operation", "result"),
    [("difference", (-5, -1)), ("scaled", (4.5, 6)), ("unit", (0.6, 0.8)), ("direction", (0, 1))],
)
def test_each_operation(play, operation, result):
    assert play("vectors", a_y=4, operation=operation).result() == approx(result)


def test_a_zero_vector_has_no_direction(play):
    run = play("vectors", 5, b_x=-3, b_y=-2)
    assert run.sum_angle is None
    assert "no direction" in run.caption()
    assert "no direction" in play("vectors", a_x=0, a_y=0, operation="unit").caption()


@given(parts, parts, st.floats(-720, 720))
def test_turning_is_multiplying_by_a_complex_number(play, x, y, degrees):
    run = play("vectors", 2).tweak("a_x", x).tweak("a_y", y).tweak("rotation", degrees).step()
    turned = complex(x, y) * 1j ** (degrees / 90)
    run.agrees("rotated_x", turned.real)
    run.agrees("rotated_y", turned.imag)


def test_the_pet_walks_a_then_b(play):
    assert play("vectors", 60)["pet"].getXY() == approx((3, 2))
    assert play("vectors", 120)["pet"].getXY() == approx((1, 5))

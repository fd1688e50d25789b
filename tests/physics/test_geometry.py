import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game import (
    CBox,
    CVector,
    CVector3,
    bezier_length,
    bezier_point,
    even_speed_t,
    shortest_turn,
    swept_circle_hit,
)

numbers = st.integers(-100_000, 100_000).map(lambda n: n / 100)
vectors = st.builds(CVector, numbers, numbers)


def test_a_vector_is_immutable():
    with pytest.raises(AttributeError):
        CVector(1, 2).x = 3


@given(vectors, vectors, numbers)
def test_vectors_behave_as_complex_numbers(a, b, k):
    z, w = complex(*a), complex(*b)
    assert complex(*a + b) == z + w
    assert complex(*a - b) == z - w
    assert complex(*k * a) == complex(*a * k) == approx(z * k)
    assert a.length() == approx(abs(z))
    assert a.dot(b) == approx((z * w.conjugate()).real)
    assert complex(*a.rotated(k)) == approx(z * 1j ** (k / 90))
    assert complex(*a.normalized()) == approx(z / abs(z) if z else 0)
    assert CVector.fromAngle(a.angle(), a.length()) == approx(a, abs=1e-9)


@given(numbers, numbers)
def test_the_shortest_turn_arrives_within_half_a_circle(heading, goal):
    turn = shortest_turn(heading, goal)
    assert abs(turn) <= 180
    assert math.remainder(heading + turn - goal, 360) == approx(0, abs=1e-9)


@given(vectors, vectors, vectors, vectors, st.floats(0, 1))
def test_a_cubic_is_its_polynomial(a, b, c, d, t):
    weights = (1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3
    expected = sum(k * complex(*p) for k, p in zip(weights, (a, b, c, d), strict=True))
    assert complex(*bezier_point((a, b, c, d), t)) == approx(expected, abs=1e-9)


def test_the_length_of_a_parabola():
    curve = CVector(0, 0), CVector(0.5, 0), CVector(1, 1)  # y = x²
    assert bezier_length(curve) == approx(math.sqrt(5) / 2 + math.asinh(2) / 4, rel=1e-5)


@given(st.floats(0.01, 1))
def test_even_speed_undoes_an_uneven_line(share):
    curve = CVector(0, 0), CVector(0, 0), CVector(1, 0)  # x = t²
    assert even_speed_t(curve, share) == approx(math.sqrt(share), abs=1e-4)


@given(st.floats(2, 99), st.floats(-0.99, 0.99))
def test_6000_px_a_second_hits_a_thin_target(x, y):
    share = swept_circle_hit(CVector(0, 0), CVector(100, 0), CVector(x, y), 1)
    assert share == approx((x - math.sqrt(1 - y * y)) / 100)


@pytest.mark.parametrize("centre", [(50, 1.1), (102, 0), (-2, 0)])
def test_a_step_that_misses(centre):
    assert swept_circle_hit(CVector(0, 0), CVector(100, 0), CVector(*centre), 1) is None


@given(st.tuples(*[st.integers(-60, 60)] * 3))
def test_equal_cubes_touch_within_one_side_of_each_other(offset):
    box = CBox.between(CVector3(20, -20, 40), CVector3(-20, 20, 0))
    assert box.touches(box.at(CVector3(*offset))) == (max(map(abs, offset)) <= 40)
    assert [math.dist(*edge) for edge in box.edges()] == [40] * 12

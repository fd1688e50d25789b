import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game import CBody, CBody3D, CBouncingBody, CSlidingBody


def after(body, frames):
    for _frame in range(frames):
        body.update()
    return body


@pytest.mark.parametrize(
    ("integrator", "lead"),
    [("half_step", 0), ("rk4", 0), ("velocity_first", 1), ("position_first", -1)],
)
@given(force=st.floats(-100, 100), mass=st.floats(0.1, 50), dt=st.floats(0.001, 1))
def test_a_steady_force(integrator, lead, force, mass, dt):
    body = CBody()
    body.setIntegrator(integrator)
    body.setTimeStep(dt)
    body.setMass(mass)
    body.setForceXY(force, 0)
    a, t = force / mass, 10 * dt
    assert after(body, 10).getVelX() == approx(a * t)
    assert body.getX() == approx(a * t * (t + lead * dt) / 2)


def test_an_acceleration_that_depends_on_position():
    class CSpring(CBody):
        def accelerationAt(self, position, velocity):
            return -position

    spring = CSpring()
    spring.setIntegrator("rk4")
    spring.setX(1)
    assert after(spring, 120).getX() == approx(math.cos(2))


@given(st.floats(0.001, 200), st.floats(1, 100))
def test_a_fall_through_air(terminal, gravity):
    body = CBody()
    body.setIntegrator("rk4")
    body.setAccelY(gravity)
    body.setTerminalSpeed(terminal)
    assert after(body, 30).getVelY() == approx(
        terminal * math.tanh(gravity / 2 / terminal), rel=1e-5
    )


@given(st.floats(-50, 50), st.floats(-50, 50), st.floats(80, 500))
def test_sliding_stops_at_exactly_zero(vx, vy, braking):
    puck = CSlidingBody()
    puck.setVelXY(vx, vy)
    puck.setBraking(braking)
    seconds = math.hypot(vx, vy) / braking
    assert after(puck, 60).getVelXY() == (0, 0)
    assert puck.getXY() == approx((vx * seconds / 2, vy * seconds / 2), abs=1e-9)


@given(st.floats(0.1, 3), st.floats(0, 1))
def test_a_ball_never_sinks_or_gains_energy(height, restitution):
    ball = CBouncingBody()
    ball.setY(height)
    ball.setAccelY(-30)
    ball.setRestitution(restitution)
    for _frame in range(100):
        ball.update()
        assert ball.getY() >= 0
        assert ball.getY() + ball.getVelY() ** 2 / 60 <= height + 1e-9


def test_the_third_axis():
    body = CBody3D()
    body.setXYZ(1, 2, 3)
    body.setVelXYZ(10, 20, 30)
    body.setAccelZ(-8)
    assert after(body, 60).getXYZ() == approx((11, 22, 29))
    body.stopMove()
    assert after(body, 5).getVelXYZ() == (0, 0, 0)


@pytest.mark.parametrize(
    ("setter", "value"),
    [
        ("setMass", 0),
        ("setTimeStep", 0),
        ("setDrag", -1),
        ("setTerminalSpeed", 0),
        ("setIntegrator", "euler"),
    ],
)
def test_nonsense_is_refused(setter, value):
    with pytest.raises(ValueError):
        getattr(CBody(), setter)(value)

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game import CBody, CBody3D, CBouncingBody, CGameObject, CSlidingBody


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


class CWeighted(CBouncingBody):
    def accelerationAt(self, position, velocity):
        return CBouncingBody.accelerationAt(self, position, velocity) + (0, -10)


def dropped(weight, restitution=0.5):
    """From 1 m, with a weight that gives 10 m/s² in one of three ways."""
    ball = CWeighted() if weight == "override" else CBouncingBody()
    ball.setY(1)
    ball.setMass(2)
    ball.setRestitution(restitution)
    ball.setAccelY(-10 if weight == "acceleration" else 0)
    ball.setForceXY(0, -20 if weight == "force" else 0)
    return ball


WEIGHTS = pytest.mark.parametrize("weight", ["acceleration", "force", "override"])


@WEIGHTS
@pytest.mark.parametrize("integrator", ["half_step", "rk4", "velocity_first"])
def test_a_ball_comes_to_rest_however_its_weight_is_given(weight, integrator):
    ball = dropped(weight)
    ball.setIntegrator(integrator)
    assert after(ball, 81).isResting()  # the hops add up to 1.342 s
    assert after(ball, 10).getState() == ((0, 0), (0, 0))


@WEIGHTS
@pytest.mark.parametrize("restitution", [0, 0.5])
def test_the_floor_holds_a_ball_up_and_never_back(weight, restitution):
    blown, thrown = dropped(weight, restitution), dropped(weight, restitution)
    blown.setForceXY(4, blown.mForce.y)
    thrown.setVelX(3)
    assert (*after(blown, 300).getXY(), *blown.getVelXY()) == approx((25, 0, 10, 0))
    assert (*after(thrown, 300).getXY(), *thrown.getVelXY()) == approx((15, 0, 3, 0))
    assert not blown.isResting() and not thrown.isResting()


@pytest.mark.parametrize(
    ("force", "place"), [((4, 0), (1, 0)), ((0, 28), (0, 2)), ((0, 19), (0, 0))]
)
def test_a_resting_ball_answers_a_new_force(force, place):
    ball = after(dropped("acceleration"), 100)
    ball.setForceXY(*force)
    assert after(ball, 60).getXY() == approx(place)


def test_a_rolling_ball_meets_air_and_walls():
    ball = dropped("force", 0)
    ball.setXY(0, 0)
    ball.setVelX(4)
    ball.setDrag(0.5)
    ball.setIntegrator("rk4")
    assert after(ball, 60).getVelXY() == approx((4 / (1 + 0.5 * 4), 0))
    ball.setBounds(0, 0, 3, 9)
    ball.setBoundAction(ball.STOP)
    assert after(ball, 120).getX() == 3 and ball.isResting()


def test_a_long_step_makes_no_ball_stick_and_lets_none_through():
    small, lifted = dropped("force", 1), CBouncingBody()
    small.setY(0.05)  # it is back every 0.2 s
    lifted.setY(3)
    lifted.setVelY(-8)  # it arrives after 0.5 s, at 4 m/s
    lifted.setAccelY(8)
    small.setTimeStep(1)
    lifted.setTimeStep(2)
    assert after(small, 3).getY() == approx(0.05)
    assert after(lifted, 1).getY() == approx(4 * 1.5 + 4 * 1.5**2)


@pytest.mark.parametrize("kind", [CBody, CBody3D, CSlidingBody])
@pytest.mark.parametrize("integrator", ["half_step", "velocity_first"])
def test_a_force_and_an_acceleration_move_a_body_alike(kind, integrator):
    pushed, pulled = kind(), kind()
    pushed.setForceXY(0, -10)
    pulled.setAccelY(-10)
    for body in (pushed, pulled):
        body.setY(1)
        body.setIntegrator(integrator)
        body.setTerminalSpeed(20)
        body.setBounds(-9, 0, 9, 9)
        body.setBoundAction(body.BOUNCE)
    assert after(pushed, 300).getState() == after(pulled, 300).getState()


def test_friction_brakes_a_spring_and_works_with_strong_drag():
    class COnASpring(CSlidingBody):
        def accelerationAt(self, position, velocity):
            return position * -25

    block, sled = COnASpring(), CSlidingBody()
    block.setX(1.05)
    block.setBraking(2.5)  # each swing ends 2·2.5/25 nearer, until the spring is too weak
    assert (after(block, 300).getX(), block.getVelX()) == (approx(-0.05, abs=0.005), 0)
    sled.setBraking(2)
    sled.setForceXY(10, 0)
    sled.setDrag(800)
    assert after(sled, 60).getVelX() == approx(math.sqrt(8 / 800))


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


@pytest.mark.parametrize("action", [CBody.STOP, CBody.BOUNCE])
@pytest.mark.parametrize(("push", "x", "vx"), [(1, 0, 0), (3, 12.5, 5)])
def test_friction_on_a_floor_answers_only_the_push_along_it(action, push, x, vx):
    block = CSlidingBody()
    block.setBounds(-50, 0, 50, 5)
    block.setBoundAction(action)
    block.setForceXY(push, -10)
    block.setBraking(2)
    after(block, 300)
    assert (block.getX(), block.getVelX(), block.getY()) == approx((x, vx, 0))


@pytest.mark.parametrize("action", [CBody.STOP, CBody.BOUNCE])
@pytest.mark.parametrize(("kind", "x"), [(CGameObject, 360), (CBody, 6)])
def test_top_speed_does_not_count_the_fall_that_the_floor_stops(action, kind, x):
    walker = kind()
    walker.setBounds(0, -5, 1000, 0)
    walker.setBoundAction(action)
    walker.setVelX(3)
    walker.setAccelY(1)
    walker.setMaxSpeed(3)
    after(walker, 120)
    assert (walker.getX(), walker.getVelX()) == approx((x, 3))

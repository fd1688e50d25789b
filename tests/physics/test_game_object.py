import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game import CCuadrado, CGameObject, CNave


def boxed(action, x, vx):
    mover = CGameObject()
    mover.setBounds(0, 0, 100, 100)
    mover.setBoundAction(action)
    mover.setXY(x, 50)
    mover.setVelX(vx)
    return mover


@pytest.mark.parametrize("stem", ["", "Vel", "Accel"])
def test_fields_start_at_zero_and_have_setters_and_getters(stem):
    mover = CGameObject()
    for axis, value in (("X", 1), ("Y", 2)):
        assert getattr(mover, f"m{stem}{axis}") == 0
        getattr(mover, f"set{stem}{axis}")(value)
        assert getattr(mover, f"get{stem}{axis}")() == value
    getattr(mover, f"set{stem}XY")(3, 4)
    assert getattr(mover, f"get{stem}XY")() == (3, 4)


@given(st.floats(-100, 100), st.floats(-10, 10), st.integers(0, 200))
def test_velocity_changes_first_then_position(v, a, n):
    mover = CGameObject()
    mover.setVelY(v)
    mover.setAccelY(a)
    for _frame in range(n):
        mover.update()
    assert mover.getY() == approx(v * n + a * n * (n + 1) / 2, abs=1e-6)


def test_friction_then_the_cap_then_the_move():
    mover = CGameObject()
    mover.setAccelXY(12, 16)
    mover.setFriction(0.5)
    mover.setMaxSpeed(5)
    mover.update()
    assert mover.getXY() == approx((3, 4))


@pytest.mark.parametrize(
    ("action", "x", "vx"),
    [("NONE", 105, 10), ("STOP", 100, 0), ("WRAP", 5, 10), ("BOUNCE", 95, -10), ("DIE", 105, 10)],
)
def test_bound_actions(action, x, vx):
    mover = boxed(getattr(CGameObject, action), 95, 10)
    mover.update()
    assert (mover.getX(), mover.getVelX(), mover.isDead()) == (x, vx, action == "DIE")


@pytest.mark.parametrize("action", [CGameObject.STOP, CGameObject.BOUNCE])
def test_what_starts_inside_a_wall_heading_out_leaves(action):
    mover = boxed(action, 120, -3)
    for _frame in range(10):
        mover.update()
    assert mover.getX() < 100
    assert mover.getVelX() == -3


@given(st.floats(0.05, 1), st.floats(0, 60))
def test_an_elastic_bounce_keeps_its_height(gravity, start):
    mover = boxed(CGameObject.BOUNCE, start, 0)
    mover.setAccelX(gravity)
    places = []
    for _frame in range(1000):
        mover.update()
        places.append(mover.getX())
    assert min(places[-200:]) == approx(start, abs=gravity / 4)


def test_stop_move_and_heading():
    ship = CNave(CNave.TYPE_GOLD)
    ship.setAccelY(1)
    ship.update()
    ship.stopMove()
    ship.update()
    assert (ship.getXY(), ship.getHeading()) == ((0, 1), 90)


def test_a_subclass_in_the_style_of_the_textbook():
    class CMine(CCuadrado):
        def update(self):
            self.setVelX(2)
            CGameObject.update(self)

    mine = CMine()
    mine.update()
    assert mine.getX() == 2


@pytest.mark.parametrize(
    ("setter", "values"),
    [("setMaxSpeed", [-1]), ("setBounds", [0, 640, 0, 360]), ("setBoundAction", ["wrap"])],
)
def test_nonsense_is_refused(setter, values):
    with pytest.raises(ValueError):
        getattr(CGameObject(), setter)(*values)

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx


def test_ten_newtons_on_three_masses(play):
    run = play("forces", 60)
    for name, accel in (("light", 10), ("medium", 5), ("heavy", 2)):
        run.agrees(f"{name}_accel", accel)
        assert (run[name].getX(), run[name].getVelX()) == approx((accel / 2, accel))
    run.finish()


def test_a_weak_push_never_starts_a_block(play):
    run = play("forces", 60, friction=0.25)
    assert run["heavy"].getState() == ((0, 0), (0, 0))
    run.agrees("heavy_accel", 0)
    run.agrees("light_accel", 7.5)


@given(st.floats(11, 30), st.floats(0.5, 1), st.floats(0.02, 0.6))
def test_friction_stops_a_block_at_exactly_zero(play, force, friction, push_time):
    run = play("forces", force=force, friction=friction, push_time=push_time)
    while run.slide_distance is None:
        assert run.step()["light"].getVelX() >= 0
    speed = (force - 10 * friction) * push_time
    run.agrees("slide_distance", speed**2 / (20 * friction))
    assert run.step(5)["light"].getVelXY() == (0, 0)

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


def test_a_coasting_block_has_no_acceleration(play):
    run = play("forces", 20, force=20, push_time=0.5)
    run.agrees("light_accel", 20)
    assert "pushes all three" in run.caption()
    run.step(20)
    for name in "light", "medium", "heavy":
        run.agrees(f"{name}_accel", 0)
    assert "no acceleration" in run.caption()


def test_after_the_push_friction_alone_slows_a_block_until_it_stops(play):
    run = play("forces", 45, force=20, friction=0.3, push_time=0.5)
    run.agrees("light_accel", -3)
    run.agrees("heavy_accel", 0)  # its 0.5 m/s were gone in a sixth of a second

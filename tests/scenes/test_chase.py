from hypothesis import given
from hypothesis import strategies as st
from pytest import approx


def test_the_dash_is_the_direction_times_the_speed(play):
    run = play("chase")
    assert run.way_length == approx(249.62, abs=0.005)
    run.agrees("dash_vx", 304.468, abs=5e-4)
    run.agrees("dash_vy", 396.610, abs=5e-4)


def test_a_boost_keeps_the_direction(play):
    run = play("chase", flying=True, target_x=-50)
    run["dasher"].setVelXY(152, 198)
    assert run.step(action=True)["dasher"].getVelXY() == approx((304.468, 396.610), abs=5e-4)


def test_the_ground_ends_a_dash_and_flying_keeps_it(play):
    run = play("chase", 70)
    assert run["dasher"].getVelXY() == (0, 0)
    run.agrees("dash_distance", 250)
    assert play("chase", 70, flying=True)["dasher"].getVelXY().length() == approx(500)


def test_a_target_under_its_feet_is_no_dash(play):
    assert play("chase", 5, target_x=0, target_y=0)["dasher"].getState() == ((0, 0), (0, 0))


def test_the_pet_thinks_five_times_a_second(play):
    run = play("chase")
    for gap in (400, 240, 144):
        run.agrees("gap", gap)
        run.step(12)
    run.finish()


def test_gain_10_swings_for_ever_and_11_flies_apart(play):
    play("chase", 1200, gain=10).agrees("gap", 400)
    assert play("chase", 120, gain=11).gap == approx(400 * 1.2**10)


@given(st.floats(0, 20), st.integers(1, 20), st.integers(0, 5))
def test_any_gain_and_interval(play, gain, frames, thoughts):
    run = play("chase", frames * thoughts, gain=gain, think_interval=frames / 60)
    run.agrees("gap", 400 * abs(1 - gain * frames / 60) ** thoughts)


def test_the_pointer_on_the_owner_moves_nothing(play):
    assert play("chase").step(5, pointer=(0, -130))["owner"].getState() == ((0, -130), (0, 0))

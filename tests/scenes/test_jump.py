import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

APEXES = {
    "half_step": (156.25, 128.03, 2.5),
    "rk4": (156.25, 128.03, 2.5),
    "velocity_first": (152.11, 124.26, 2.0),
    "position_first": (160.44, 131.81, 3.0),
}


def test_the_opening_jump(play):
    run = play("jump", 120)
    run.agrees("apex", 156.25)
    run.agrees("air_time", 1.25)
    run.agrees("needed_speed", 452.55, abs=0.005)
    assert run["jumper"].getState() == ((0, 0), (0, 0))
    assert run.is_over()


@pytest.mark.parametrize("integrator", APEXES)
def test_the_apex_of_each_integrator(play, integrator):
    setups = {}, {"speed": 452.6}, {"speed": 1, "gravity": 0.2, "step_rate": 1}
    apexes = [play("jump", integrator=integrator, **setup).finish().apex for setup in setups]
    assert apexes == approx(APEXES[integrator], abs=0.005)


def test_all_four_race(play):
    found = {
        each.mIntegrator: each.mApex for each in play("jump", race=True).finish().objects.values()
    }
    assert found == approx({name: apexes[0] for name, apexes in APEXES.items()}, abs=0.005)


@pytest.mark.parametrize(("integrator", "floor"), [("half_step", 128), ("velocity_first", 0)])
def test_steering_onto_the_crate(play, integrator, floor):
    run = play("jump", speed=452.6, integrator=integrator).step(45, steer=(1, 0)).step(60)
    assert run["jumper"].getY() == floor


def test_she_jumps_again_only_from_the_ground(play):
    run = play("jump", 10).step(action=True).step(80)
    run.agrees("apex", 156.25)
    assert run.step(action=True)["jumper"].getY() > 0


@given(
    st.floats(1, 1000),
    st.floats(800, 5000),
    st.floats(0.5, 3),
    st.floats(1, 200),
    st.sampled_from(["half_step", "rk4"]),
)
def test_the_curved_integrators_match_the_board_at_any_rate(
    play, speed, gravity, scale, rate, integrator
):
    values = {"speed": speed, "gravity": gravity, "gravity_scale": scale, "step_rate": rate}
    run = play("jump", integrator=integrator, **values).finish()
    run.agrees("apex", speed**2 / (2 * gravity * scale))
    run.agrees("air_time", 2 * speed / (gravity * scale))


def test_odd_jumps(play):
    play("jump", 2, speed=0).agrees("apex", 0)
    assert play("jump", 60, gravity=0)["jumper"].getY() == approx(500)

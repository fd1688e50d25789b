import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

places = st.integers(-3000, 3000)


def test_the_leap_to_the_window(play):
    run = play("leap").finish()
    for name, figure in {"launch_vx": -1152.41, "launch_vy": 371.22, "launch_vz": 646.57}.items():
        run.agrees(name, figure, abs=0.005)
    run.agrees("flight_time", 0.8082, abs=5e-5)
    assert run.miss == approx(0, abs=1e-9)


@pytest.mark.parametrize("target_z", [-91.96, -500])
def test_a_level_or_lower_target_gets_an_arc_above_both(play, target_z):
    run = play("leap", target_z=target_z)
    assert max(run.step()["leaper"].getZ() for _frame in range(200)) > -91.96 + 100
    assert run.miss == approx(0, abs=1e-9)


@given(places, places, places, st.floats(500, 1e4))
def test_any_target_is_hit(play, x, y, z, gravity):
    start = {"start_x": 0, "start_y": 0, "start_z": 0}
    run = play("leap", target_x=x, target_y=y, target_z=z, gravity=gravity, **start).finish()
    assert run["leaper"].getXYZ() == approx((x, y, z), abs=1e-7)
    run.agrees("flight_time", math.sqrt(2 * z / gravity) if z > 0 else run.flight_time)
    run.agrees("launch_vx", x / run.flight_time)

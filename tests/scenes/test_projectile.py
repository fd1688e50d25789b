import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game import Inputs
from game.replay.timeline import Timeline
from game.sim.setup import Setup


def test_the_opening_shot(play):
    run = play("projectile").finish()
    figures = {"range": 213.763, "apex": 303.077, "flight_time": 24.620, "impact_speed": 50}
    for name, figure in figures.items():
        run.agrees(name, figure, abs=5e-4)


def test_a_hand_calculation(play):
    run = play("projectile", speed=20, angle=45, gravity=9.8).finish()
    run.agrees("range", 40.82, abs=0.005)
    run.agrees("apex", 10.20, abs=0.005)
    run.agrees("flight_time", 2.886, abs=0.0005)


@given(st.floats(0.1, 100), st.floats(-90, 180), st.floats(20, 1000), st.floats(0.01, 200))
def test_any_shot_without_drag(play, speed, angle, gravity, height):
    run = play("projectile", speed=speed, angle=angle, gravity=gravity, height=height).finish()
    vx, vy = speed * math.cos(math.radians(angle)), speed * math.sin(math.radians(angle))
    seconds = (vy + math.sqrt(vy * vy + 2 * gravity * height)) / gravity
    run.agrees("flight_time", seconds)
    run.agrees("range", vx * seconds)
    run.agrees("apex", height + max(0, vy) ** 2 / (2 * gravity))


@pytest.mark.parametrize("drag", [0.001, 0.1, 2])
def test_drag_matches_a_fine_integration(play, drag):
    place, velocity, dt, apex, steps = 0j, 50 * 1j**0.5, 1e-4, 0, 0
    while place.imag >= 0:
        middle = velocity + (-9.8j - drag * abs(velocity) * velocity) * dt / 2
        velocity += (-9.8j - drag * abs(middle) * middle) * dt
        place, steps = place + middle * dt, steps + 1
        apex = max(apex, place.imag)
    run = play("projectile", angle=45, gravity=9.8, drag=drag).finish()
    expected = place.real, apex, steps * dt, abs(velocity)
    assert (run.range, run.apex, run.flight_time, run.impact_speed) == approx(expected, rel=5e-4)
    assert not run.reading("range").applies


def test_gravity_acts_at_once_on_a_shot_in_flight(play):
    run = play("projectile", 60, angle=90).tweak("gravity", 10).step(60)
    assert run["projectile"].getVelY() == approx(36)
    assert not run.reading("apex").applies


def test_the_target_never_stops_the_shot(play):
    assert play("projectile", target_x=100).finish().range == approx(213.763, abs=5e-4)


def test_odd_shots(play):
    assert play("projectile", 600, gravity=0).reading("range") == (None, None, False, False)
    play("projectile", speed=0).finish().agrees("range", 0)
    play("projectile", angle=90, gravity=50).finish().agrees("range", 0)
    play("projectile", angle=-90).finish().agrees("flight_time", 0)


def test_playback_speed_and_rewinding_change_no_number(play):
    timeline = Timeline(Setup(type(play("projectile").scene), {"drag": 0.01}))
    for _frame in range(240):
        timeline.step(Inputs())
    for stride in (1, 4, 60):
        for goal in range(0, 241, stride):
            timeline.seek(goal)
            timeline.catch_up()
        assert timeline.scene.shot.getState() == play("projectile", 240, drag=0.01).shot.getState()

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.physics.integrators import INTEGRATORS, rk4
from game.scenes import find_scene


def test_both_land_after_a_second_and_bounce_to_rest(play):
    run = play("falling", 120)
    run.agrees("fall_time", 1)
    run.agrees("heavy_fall_time", 1)
    run.agrees("bounce_height", 3.2)
    run.step(90).agrees("bounce_height", 2.048)
    assert run.finish().time == approx(9, abs=0.1)  # the sum of the geometric series
    assert run.step(10)["ball"].getState() == ((-1.25, 0), (0, 0))


def test_a_perfect_bounce_keeps_its_height(play):
    play("falling", 6000, restitution=1, height=1.234).agrees("bounce_height", 1.234, rel=1e-9)


def test_a_skydiver(play):
    run = play("falling", 620, height=1000, terminal_speed=55.56)
    run.agrees("time_to_terminal", 10.18, abs=0.005)


@given(st.floats(0.5, 50), st.floats(10, 200), st.floats(0.2, 1))
def test_any_drop(play, height, gravity, restitution):
    run = play("falling", height=height, gravity=gravity, restitution=restitution)
    run.until(lambda run: run.bounce_height).agrees("bounce_height", height * restitution**2)
    run.agrees("fall_time", math.sqrt(2 * height / gravity))


@pytest.mark.parametrize("terminal", [1, 4, 30])
def test_in_air_the_heavy_ball_lands_first(play, terminal):
    run = play("falling", terminal_speed=terminal).until(lambda run: run.fall_time)
    run.agrees("fall_time", terminal / 10 * math.acosh(math.exp(50 / terminal**2)), rel=1e-5)
    assert run.heavy_fall_time < run.fall_time


def test_odd_drops(play):
    assert play("falling", 60, gravity=0)["ball"].getY() == 5
    play("falling", 2, height=0).agrees("fall_time", 0)
    play("falling", restitution=0).finish().agrees("bounce_height", 0)
    assert play("falling", 60, terminal_speed=1e-4).speed == approx(1e-4)


def test_with_no_air_there_is_no_terminal_speed_to_reach(state):
    assert state("falling")["measures"]["time_to_terminal"]["value"] is None


def test_sudden_thick_air_takes_a_bounded_number_of_sub_steps(monkeypatch):
    scene, calls = find_scene("falling")(), []
    for _frame in range(30):
        scene.advance()
    scene.change_constant("terminal_speed", 1e-9)
    monkeypatch.setitem(INTEGRATORS, "rk4", lambda *state: calls.append(1) or rk4(*state))
    scene.advance()
    assert scene.speed < 0.01 and len(calls) < 2000

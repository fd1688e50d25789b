import math

import pytest
from pytest import approx

W, D, W_AND_D = (0, -1), (1, 0), (math.sqrt(0.5), -math.sqrt(0.5))


def test_thrust_follows_the_nose_and_space_keeps_the_velocity(play):
    run = play("pilot", surface="space", turn_speed=9).step(10, steer=D)
    assert (run["ship"].getHeading(), run.speed) == (90, 0)
    assert run.step(10, steer=W).step(20)["ship"].getVelXY() == approx((0, 2))


def test_turning_takes_nothing_from_the_thrust(play):
    assert play("pilot", surface="space").step(steer=W_AND_D).speed == approx(0.2)


@pytest.mark.parametrize(("surface", "top"), [("space", 6), ("ice", 6), ("dirt", 2.3)])
def test_the_top_speed_is_the_cap_or_what_friction_allows(play, surface, top):
    play("pilot", surface=surface, edge="wrap").step(300, steer=W).agrees("top_speed", top)


@pytest.mark.parametrize(
    ("edge", "x", "vx"),
    [
        ("none", 1340, 100),
        ("stop", 1280, 0),
        ("wrap", 60, 100),
        ("bounce", 1220, -100),
        ("die", 640, 0),
    ],
)
def test_each_bound_action(play, edge, x, vx):
    run = play("pilot", edge=edge, surface="space", thrust=100, max_speed=0)
    ship = run.step(steer=W).step(6)["ship"]
    assert (ship.getX(), ship.getVelX()) == approx((x, vx))


def test_the_camera_eases_after_the_ship(play):
    run = play("pilot", camera_divisor=4, thrust=0)
    run["ship"].setX(1040)
    assert run.step().view()[:4] == (420, 180, 1060, 540)


@pytest.mark.parametrize("surface", ["space", "ice", "dirt"])
def test_the_autopilot_collects_rings(play, surface):
    assert play("pilot", 1800, surface=surface).rings >= 4

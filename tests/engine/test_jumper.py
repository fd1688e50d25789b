"""A jumper on platforms, slopes, rough floors, crates and seesaws, in pixels."""

from math import cos, radians, sin

import pytest
from pytest import approx

from game import CVector, Inputs
from tests.worlds import ball, block, pixels, read, rule, run, wall

LEFT, RIGHT = Inputs(steer=CVector(-1, 0)), Inputs(steer=CVector(1, 0))
UP = Inputs(action_held=True)
FLOOR = wall("floor", (-900, 0), (900, 0), friction=0.8)


def hero(**place):
    return ball("hero", rule("keys", style="jump"), restitution=0, **{"y": -12} | place)


def on_a_platform(vx, vy):
    trip = rule("tween", (vx * 500, 10 + vy * 500), duration=500)
    return run(pixels(block("deck", trip, y=10, width=300, height=20), hero(), gravity=0.4), 10)


def test_she_rides_a_platform_walks_at_her_speed_and_lands_where_she_jumped():
    scene = on_a_platform(2, 0)
    spot = read(scene, "hero.x - deck.x")
    assert abs(spot) < 0.5 and read(run(scene, 30), "hero.x - deck.x") == approx(spot)
    assert read(run(scene, 25, UP), "hero.y") < -60
    assert read(run(scene, 30), "hero.x - deck.x", "hero.y") == approx((spot, -12), abs=1e-3)
    assert read(run(scene, 20, LEFT), "hero.vx") == approx(2 - 3.5)


def test_she_jumps_as_high_above_a_lift_that_rises():
    scene = on_a_platform(0, -5)
    assert max(read(run(scene, 1, UP), "deck.y - 22 - hero.y") for _n in range(40)) == approx(
        80, abs=0.1
    )


@pytest.mark.parametrize(("degrees", "friction"), [(30, 0), (45, 0), (45, 0.8), (0, 0.8)])
def test_she_stands_still_on_a_slope_or_a_rough_floor_and_walks_either_way(degrees, friction):
    c, s = cos(radians(degrees)), sin(radians(degrees))
    hill = wall("hill", (-900 * c, 900 * s), (900 * c, -900 * s), friction=friction)
    scene = run(pixels(hero(x=-12 * s, y=-12 * c), hill, gravity=0.4), 60)
    assert read(scene, "hero.x", "hero.speed") == approx((-12 * s, 0), abs=1e-6)
    assert read(run(scene, 30, RIGHT), "hero.vx", "hero.vy") == approx(
        (3.5 * c, -3.5 * s), abs=1e-6
    )
    assert read(run(scene, 40, LEFT), "hero.vx", "hero.vy") == approx((-3.5 * c, 3.5 * s), abs=1e-6)


def test_she_pushes_a_crate_along_a_rough_floor():
    crate = block("crate", x=40, y=-20, restitution=0)
    floor = wall("floor", (-900, 0), (900, 0), friction=0.5)
    assert read(run(pixels(hero(), crate, floor, gravity=0.4), 90, RIGHT), "crate.x") > 150


def test_her_weight_tips_a_seesaw_and_she_stays_on_it():
    seesaw = block("plank", rule("hinge", max_angle=15), y=-60, width=300, height=10, mass=2)
    scene = run(pixels(seesaw, hero(x=100, y=-77), FLOOR, gravity=0.4), 120)
    assert read(scene, "plank.turned", "hero.speed") == approx((15, 0), abs=1e-3)
    assert read(scene, "distance(hero, plank)") == approx(101.4, abs=3)

import math

import pytest
from pytest import approx

BUGS = [
    ("velocity", "whole_pixels"),
    ("circle", "sideways"),
    ("circle", "shared_angle"),
    ("vectors", "reused_x"),
    ("projectile", "degrees_as_radians"),
    ("bezier", "unclamped"),
    ("dragon", "long_way_round"),
    ("dragon", "overshoot"),
    ("chase", "not_normalized"),
    ("turret", "tunnelling"),
]


@pytest.mark.parametrize(("scene", "name"), BUGS)
def test_the_right_mover_is_untouched_and_the_lines_differ(play, play_bug, scene, name):
    buggy = play_bug(scene, name, 150)
    bug = buggy.active_bug()
    clean = play(scene, 150, **bug.preset)
    assert "twin" in buggy.objects
    assert "twin" not in clean.objects
    for key, mover in clean.objects.items():
        if not key.startswith("shot"):
            assert (buggy[key].getXY(), buggy[key].getHeading()) == (
                mover.getXY(),
                mover.getHeading(),
            )
    assert all(1 <= len(lines) <= 2 for lines in bug.lines())


def test_whole_pixels(play_bug):
    run = play_bug("velocity", "whole_pixels", 360)
    assert (run["twin"].getX(), run["platinum"].getX()) == approx((360, 637.2))


def test_sideways(play_bug):
    run = play_bug("circle", "sideways", 50)
    assert run["car"].getHeading() - run["twin"].getHeading() == approx(90)


def test_shared_angle(play_bug):
    run = play_bug("circle", "shared_angle", 10)
    assert (run["car"].mAngle, run["twin"].mAngle) == approx((0.2, 8 * 0.2))


def test_reused_x(play, play_bug):
    assert play("vectors", 3, bug="reused_x", a_x=1, a_y=0)["twin"].getXY() == (0, 0)
    run = play_bug("vectors", "reused_x", 60)
    assert run["twin"].getXY().length() == approx(71.95, abs=0.005)
    assert run["rotated"].getXY() == approx((100, 0), abs=1e-9)


def test_degrees_as_radians(play_bug):
    twin = play_bug("projectile", "degrees_as_radians", 60)["twin"]
    assert twin.getXY() == approx((50 * math.cos(80), 50 * math.sin(80) - 2))
    assert max(twin.getXY()) < 0


def test_unclamped(play):
    run = play("bezier", 400, bug="unclamped")
    assert run["flyer"].getXY() == approx((0, 300), abs=1e-6)
    assert run["twin"].getXY() == approx((1280, 1500))


def test_long_way_round(play):
    run = play("dragon", bug="long_way_round")
    for name in ("dragon", "twin"):
        run[name].setHeading(179)
    assert (run["dragon"].turnToward(-179), run["twin"].turnToward(-179)) == (2, -358)


def test_overshoot(play):
    run = play("dragon", bug="overshoot")
    xs = [run.step(pointer=(523, 180))["twin"].getX() for _frame in range(4)]
    assert (xs, run["master"].getX()) == ([525, 520, 525, 520], 523)


def test_not_normalized(play):
    assert play("chase", bug="not_normalized")["twin"].getVelXY() == (500 * 152, 500 * 198)


def test_tunnelling(play, play_bug):
    fast = play_bug("turret", "tunnelling", 900)
    assert fast.accuracy == 100
    assert fast["twin"].mMisses > 4 * fast["twin"].mHits
    assert play("turret", 900, bug="tunnelling")["twin"].mMisses == 0

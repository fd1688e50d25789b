import math

import pytest
from pytest import approx


@pytest.mark.parametrize(
    ("frame", "place"),
    [(0, (0, 300)), (50, (160, 187.5)), (100, (320, 150)), (200, (640, 300)), (350, (160, 187.5))],
)
def test_there_and_back(play, frame, place):
    assert play("bezier", frame)["flyer"].getXY() == approx(place)


@pytest.mark.parametrize(("degree", "middle"), [(1, (160, 150)), (3, (430, 157.5))])
def test_other_degrees(play, degree, middle):
    assert play("bezier", 100, degree=degree)["flyer"].getXY() == approx(middle)


def test_the_length(play):
    assert play("bezier").length == approx(724.15, abs=0.005)


def test_even_speed_takes_the_same_time_and_faces_its_way(play):
    run = play("bezier", even_speed=True)
    for _frame in range(200):
        run.step().agrees("speed", 724.15 / 200, rel=1e-3)
        flyer = run["flyer"]
        assert flyer.getHeading() == approx(math.degrees(math.atan2(flyer.mVelY, flyer.mVelX)))
    assert run["flyer"].getXY() == approx((640, 300))


@pytest.mark.parametrize("even_speed", [False, True])
def test_all_points_in_one_place(play, even_speed):
    points = {f"p{n}_{axis}": 50 for n in range(4) for axis in "xy"}
    run = play("bezier", 30, degree=3, even_speed=even_speed, **points)
    assert (run["flyer"].getXY(), run.length) == ((50, 50), 0)

import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx


def test_the_lap_time(play):
    play("circle", 130).agrees("lap_time", 2.094, abs=5e-4)


def test_the_radius_holds_and_the_nose_points_along_the_track(play):
    car = play("circle", 20_000)["car"]
    assert car.getXY() == approx((320 + 100 * math.cos(1000), 180 + 100 * math.sin(1000)), abs=1e-6)
    assert car.getHeading() % 360 == approx((math.degrees(1000) + 90) % 360)


def test_each_car_of_a_drifting_formation_has_its_own_angle(play):
    for n, car in enumerate(play("circle", 40, cars=4, drift=1).objects.values()):
        angle = 2 + n * math.pi / 2
        assert car.getXY() == approx((360 + 100 * math.cos(angle), 180 + 100 * math.sin(angle)))


@given(st.floats(0.03, 50), st.sampled_from([-1, 1]), st.floats(1, 1e4))
def test_any_lap(play, omega, way, radius):
    run = play("circle", angular_speed=omega * way, radius=radius).until(lambda run: run.lap_time)
    run.agrees("lap_time", math.tau / omega / 60)
    run.agrees("distance", radius)

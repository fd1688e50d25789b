from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx


def test_leading_hits_an_accelerating_ship_every_time(play):
    run = play("turret", 900)
    assert run.accuracy == 100
    assert run.hits > 15
    run.agrees("shot_time", run.hit_distance / 9)


def test_without_lead_the_shots_pass_behind(play):
    run = play("turret", lead=False).until(lambda run: "shot1" in run.objects)
    run.until(lambda run: run["shot1"].getY() <= run["ship"].getY())
    assert run["shot1"].getX() < run["ship"].getX() - 16
    assert run.step(900).accuracy == 0


@settings(max_examples=15)
@given(st.floats(8, 5000), st.floats(0, 0.03), st.floats(0.5, 3))
def test_lead_works_at_any_speed(play, shot_speed, ship_accel, ship_speed):
    run = play("turret", 200, shot_speed=shot_speed, ship_accel=ship_accel, ship_speed=ship_speed)
    assert run.accuracy == 100


def test_it_turns_to_the_pointer_at_its_turn_speed_and_fires_on_a_click(play):
    run = play("turret").step(5, pointer=(600, 310))
    assert run["turret"].getHeading() == approx(-60)
    run.step(20, pointer=(600, 310)).step(pointer=(600, 310), click=(600, 310))
    assert run["shot1"].getVelXY() == approx((9, 0))


def test_the_pointer_on_the_turret_keeps_its_heading(play):
    assert play("turret").step(5, pointer=(320, 310))["turret"].getHeading() == -90

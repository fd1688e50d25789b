import pytest
from hypothesis import given
from hypothesis import strategies as st


def test_the_ships_start_in_their_lanes_and_cross_in_160_320_and_640_frames(play):
    run = play("velocity")
    assert [ship.getXY() for ship in run.objects.values()] == [(0, 100), (0, 150), (0, 200)]
    assert run.gold_crossing_time is None
    assert run.finish().frame == 640
    run.agrees("platinum_crossing_time", 160 / 60)
    run.agrees("gold_crossing_time", 5.333, abs=5e-4)
    run.agrees("red_crossing_time", 640 / 60)


@pytest.mark.parametrize(("seconds", "speed"), [(6, 1.7778), (10, 1.0667)])
def test_the_speed_needed_to_cross_in_time(play, seconds, speed):
    play("velocity", goal_time=seconds).agrees("needed_speed", speed, abs=5e-5)


@given(st.floats(2, 5000))
def test_the_finish_is_found_inside_the_step(play, speed):
    run = play("velocity", gold_speed=speed).until(lambda run: run.gold_crossing_time)
    run.agrees("gold_crossing_time", 640 / speed / 60)

import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx


def test_each_part_of_the_velocity_works_alone(play):
    run = play("diagonal", 10)
    assert [ship.getXY() for ship in run.objects.values()] == [(20, 120), (40, 130), (10, 210)]
    run.agrees("platinum_actual_speed", 2.8284, abs=5e-5)
    run.finish()


def test_normalizing_makes_the_diagonal_as_fast_as_one_part(play):
    play("diagonal", normalize=True).agrees("platinum_actual_speed", 2)


@given(st.integers(-99, 99), st.integers(-99, 99))
def test_normalizing_keeps_the_direction(play, vx, vy):
    run = play("diagonal", 1, normalize=True, gold_vx=vx, gold_vy=vy)
    run.agrees("gold_actual_speed", max(abs(vx), abs(vy)))
    assert math.atan2(run["gold"].mVelY, run["gold"].mVelX) == approx(math.atan2(vy, vx))

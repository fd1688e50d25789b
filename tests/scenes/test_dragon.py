import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.sim.motion import has_flown_off


def test_the_gaps(play):
    run = play("dragon")
    for gap in (400, 300, 225, 168.75):
        run.agrees("gap", gap)
        run.step()


@given(st.floats(0.4, 1000), st.integers(0, 30))
def test_the_gap_shrinks_geometrically(play, divisor, frames):
    play("dragon", frames, divisor=divisor).agrees("gap", 400 * abs(1 - 1 / divisor) ** frames)


def test_a_divisor_of_one_snaps_after_the_master_has_moved(play):
    assert play("dragon", divisor=1).step(pointer=(600, 180))["dragon"].getXY() == (525, 180)


def test_it_turns_the_short_way(play):
    run = play("dragon")
    run["dragon"].setXY(
        520 + 100 * math.cos(math.radians(1)), 180 + 100 * math.sin(math.radians(1))
    )
    run["dragon"].setHeading(179)
    assert run.step()["dragon"].getHeading() == approx(179.5)


def test_a_gap_of_3_and_a_step_of_5_lands_and_stays(play):
    run = play("dragon")
    for _frame in range(5):
        assert run.step(pointer=(523, 180))["master"].getXY() == (523, 180)


@given(st.floats(0, 640), st.floats(0, 360))
def test_the_master_never_trembles(play, x, y):
    master = play("dragon", master_speed=20).step(35, pointer=(x, y))["master"]
    assert master.getXY() == approx((x, y), abs=1e-9)
    assert master.getVelXY() == (0, 0)


def test_nothing_moves_or_turns_with_the_pointer_on_both(play):
    run = play("dragon")
    for mover in run.objects.values():
        mover.setXY(520, 180)
        mover.setHeading(33)
    run.step(5, pointer=(520, 180), steer=(0, 0))
    assert {(mover.getXY(), mover.getHeading()) for mover in run.objects.values()} == {
        ((520, 180), 33)
    }


def test_two_keys_are_as_fast_as_one(play):
    master = play("dragon").step(10, steer=(math.sqrt(0.5), math.sqrt(0.5)))["master"]
    assert math.dist(master.getXY(), (520, 180)) == approx(50)


def test_walking_to_the_last_click_ignores_the_pointer(play):
    run = play("dragon", walk="click").step(click=(500, 180)).step(20, pointer=(0, 0))
    assert run["master"].getXY() == (500, 180)


def test_an_unstable_dragon_flies_off_and_the_scene_goes_on(play):
    run = play("dragon", 3000, divisor=0.1)
    assert has_flown_off(run["dragon"])
    assert math.isfinite(run.gap)
    assert "grows" in run.caption()

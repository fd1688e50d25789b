import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game import (
    CGameObject,
    CVector,
    CVector3,
    eased_share,
    intercept,
    jump_speed,
    leap_velocity,
    lob_velocity,
    position_in_frames,
)


def vectors(most):
    return st.builds(CVector, st.floats(-most, most), st.floats(-most, most))


def flown(start, velocity, accel, frames):
    mover = CGameObject()
    mover.setXY(*start)
    mover.setVelXY(*velocity)
    mover.setAccelXY(*accel)
    for _frame in range(frames):
        mover.update()
    return mover.getXY()


@given(vectors(500), vectors(500), vectors(1), st.integers(1, 100))
def test_a_lob_lands_where_it_is_predicted_to(start, target, gravity, frames):
    velocity = lob_velocity(start, target, gravity, frames)
    assert flown(start, velocity, gravity, frames) == approx(target, abs=1e-6)
    assert position_in_frames(start, velocity, gravity, frames) == approx(target, abs=1e-6)


@given(vectors(100), vectors(2), vectors(0.01), st.integers(1, 40))
def test_intercept_finds_a_meeting_that_was_arranged(offset, velocity, accel, frames):
    gap = offset + (500, 0)
    meeting = flown(gap, velocity, accel, frames)
    assert intercept(gap, velocity, accel, meeting.length() / frames) == approx(meeting, abs=1e-6)


def test_what_runs_away_faster_cannot_be_caught():
    assert intercept(CVector(100, 0), CVector(6, 0), CVector(), 5) is None


def test_the_jump_speed_for_a_crate():
    assert jump_speed(800, 128) == approx(452.55, abs=0.005)


@given(st.tuples(*[st.integers(-5000, 5000)] * 3), st.floats(1, 5000))
def test_a_leap_passes_through_its_target(target, gravity):
    x, y, z = target
    vx, vy, vz = leap_velocity(CVector3(), CVector3(*target), gravity)
    t = vz / gravity if z > 0 else (vz + math.sqrt(vz * vz - 2 * gravity * z)) / gravity
    assert vz > 0
    assert (vx * t, vy * t, vz * t - gravity * t * t / 2) == approx((x, y, z), abs=1e-6)


@given(st.floats(0, 0.5), st.integers(1, 500))
def test_easing_by_time_leaves_the_same_gap_at_any_rate(share, steps):
    assert (1 - eased_share(share, 0.1 / steps)) ** steps == approx((1 - share) ** 6)

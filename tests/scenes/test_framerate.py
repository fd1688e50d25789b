from hypothesis import given
from hypothesis import strategies as st


def test_a_faster_computer_has_a_faster_dragon(play):
    run = play("framerate", 12)
    for rate, gap in ((30, 71.19), (60, 12.67), (120, 0.40)):
        run.agrees(f"gap_{rate}", gap, abs=0.005)


def test_easing_by_time_is_the_same_everywhere(play):
    run = play("framerate", 12, time_based=True)
    for rate in (30, 60, 120):
        run.agrees(f"gap_{rate}", 12.67, abs=0.005)


@given(st.floats(1, 500), st.integers(0, 40), st.booleans())
def test_any_divisor_on_any_frame(play, divisor, frames, time_based):
    run = play("framerate", frames, divisor=divisor, time_based=time_based)
    steps = frames // 2 * (2 if time_based else 1)
    run.agrees("gap_30", 400 * (1 - 1 / divisor) ** steps)

"""Peaks, troughs and jumps are found at their moments, and looking for them changes nothing."""

from math import sqrt

import pytest
from pytest import approx

from tests.engine.truth import GROUND, G, exactly
from tests.worlds import ball, block, body, disc, measure, metres, motion, read, rule, run, wall

HALF_SWING = 2 * 1.8540746773 / sqrt(G)  # of a 1 m pendulum let go level: 2K(sin 45°)·√(L/g)


@pytest.mark.parametrize("what", ["a.y", "a.y + 1", "a.potential", "a.speed"])
@pytest.mark.parametrize("rules", [(), (rule("rope", (-1, 5.4)),)], ids=["dropped", "on a rope"])
def test_waiting_for_a_peak_does_not_change_the_motion(what, rules):
    parts = ball("a", *rules, y=0.5 + G / 2), GROUND  # it would land just as frame 60 ends
    watched = run(metres(*parts, measure("top", "a.y", f"peak({what})"), gravity=G), 150)
    assert motion(watched, "a") == approx(motion(run(metres(*parts, gravity=G), 150), "a"))
    if not rules:  # it comes back as high as it began, and is fastest at the floor
        assert read(watched, "top") == exactly(0.5 if what == "a.speed" else 0.5 + G / 2)
    assert read(watched, "top") is not None


@pytest.mark.parametrize("when", ["peak(a.y)", "trough(a.x)"])
@pytest.mark.parametrize("height", [0, 3])
def test_a_pendulum_let_go_level_turns_back_half_a_swing_later(when, height):
    bob = body("a", rule("rod", (0, height)), x=1, y=height)
    scene = run(metres(bob, measure("turn", "time", when), gravity=G), 90)
    assert read(scene, "turn") == approx(HALF_SWING, rel=1e-4)


def test_the_foot_of_a_loop_is_no_peak():
    points = (-6, 0), (-3, 0), (0, 0), (1, 1), (0, 2), (-1, 1), (0, 0), (3, 0), (6, 0)
    parts = wall("track", *points, smooth=True), disc("a", x=-4, y=0.1, size=0.2, vx=7)
    scene = run(metres(*parts, measure("top", "a.y", "peak(a.y)"), gravity=G), 90)
    assert read(scene, "top") == exactly(1.9)


@pytest.mark.parametrize("what", ["a.y", "2 * a.y"])
def test_a_force_that_switches_on_makes_no_trough(what):
    buoy = body("a", rule("formula", fy=f"{2 * G} * step(-a.y)"), y=1)
    scene = run(metres(buoy, measure("low", "a.y", f"trough({what})"), gravity=G), 60)
    assert read(scene, "low") == exactly(-1)


@pytest.mark.parametrize(
    ("force", "speedup", "gained"),
    [
        ("1000 * step(time - 0.501) * step(0.502 - time)", 1, 1),
        ("10 * step(time - 7.3) * step(7.4 - time)", 60, 1),
        ("1000 * STEP(a.x - (2 - 1)) * step(1.05 - a.x)", 1, 1000 * 0.05 / 30),
    ],
)
def test_a_pulse_shorter_than_a_frame_is_not_stepped_over(force, speedup, gained):
    scene = run(metres(body("a", rule("formula", fy=force), vx=30), speedup=speedup), 40)
    assert read(scene, "a.vy") == exactly(gained)


@pytest.mark.parametrize(
    ("friction", "when"), [(0.5, "a.x > 0"), (2, "a.spin < 0"), (2, "a.turned < 0")]
)
def test_rounding_does_not_count_as_moving(friction, when):
    """It slides, or tips, once the push is half its weight."""
    crate = block("a", rule("formula", fx="2 * time"), y=1, height=2, friction=friction)
    scene = run(metres(crate, GROUND, measure("goes", "time", when), gravity=G), 160)
    assert read(scene, "goes") == approx(G / 4, rel=5e-4)


def test_the_greatest_force_is_read_before_it_gives_way():
    crate = block("a", rule("formula", fx="3 * time"), y=0.5, friction=0.3, static_friction=0.5)
    grip = f"friction(a, {GROUND.name})"
    load = body("b", rule("rope", (9, 9), breaks_at=15), rule("formula", fy="-3 * time"), x=9, y=7)
    tension = measure("m1", "b.rope.tension", "Peak( (b.rope.tension) )")  # however it is typed
    most = measure("m0", grip, f"peak({grip})"), tension
    scene = run(metres(crate, load, GROUND, *most, gravity=G), 120)
    assert read(scene, "m0", "m1") == exactly((0.5 * G, 15))

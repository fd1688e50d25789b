"""The graph shows the whole run, and a picture at a hit shows the instant before it."""

import math

import pygame
import pytest

from game.instruments.graph import motion_plot, stretches
from game.replay.timeline import HISTORY, Timeline
from game.scenes import find_scene
from game.sim.inputs import Inputs
from game.sim.setup import Setup


def run_to_event(name, event, **values):
    timeline = Timeline(Setup(find_scene(name), values))
    while event not in timeline.scene.events:
        timeline.step(Inputs())
    return timeline.recording, timeline.frame


def test_the_projectiles_slide_stops_with_the_arrows_of_its_flight(user, tmp_path):
    (deck := tmp_path / "deck.toml").write_text(
        '[[slide]]\nscene = "projectile"\nask = "range"\nshow = ["arrows", "graph"]\n'
        'graph = ["acceleration"]\nconstants = { speed = 25, angle = 40, gravity = 9.8 }'
    )
    u = user(deck)
    while not u.app.playback.shows_answers:
        u.press("PageDown")
        u.wait(300)
    assert u.scene.range and u.app.playback.paused
    assert {"a = 9.8 m/s²", "v = 25 m/s", "ay −9.8"} <= set(u.look())


@pytest.mark.parametrize(
    ("scene", "event", "name", "velocity", "acceleration"),
    [
        ("jump", "air_time", "jumper", -500, -800),
        ("falling", "fall_time", "ball", -10, -10),  # which bounces
    ],
)
def test_the_motion_just_before_a_hit(scene, event, name, velocity, acceleration):
    recording, frame = run_to_event(scene, event)
    hit = recording.before_the_hit(name, frame)
    assert (hit.velocity[1], hit.acceleration[1]) == pytest.approx((velocity, acceleration), 1e-4)


def test_an_event_that_is_no_hit_changes_nothing():
    recording, frame = run_to_event("circle", "lap_time")
    assert recording.before_the_hit("car", frame) is None


def test_the_graph_keeps_its_start_and_the_wheel_zooms(user):
    u = user("circle")
    u.app.playback.shown = ["graph"]
    u.wait(30 * 60)
    u.press("Space")

    def graph():
        u.look()
        return next(z for z in u.app.shell.screen.zones if z.wheel and z.drag and not z.release)

    def frames_at_the_ends():
        ends = []
        for x in (graph().rect.right - 1, graph().rect.left):
            u.click((x, graph().rect.centery))
            ends.insert(0, u.app.playback.timeline.goal)
        return ends

    assert frames_at_the_ends() == [0, pytest.approx(1800, rel=0.02)]
    u.point(graph().rect.midleft)
    u.send(pygame.MOUSEWHEEL, y=5)
    assert frames_at_the_ends() == [0, pytest.approx(1800 / 1.25**5, rel=0.02)]
    u.send(pygame.MOUSEWHEEL, y=-5)
    assert frames_at_the_ends() == [0, pytest.approx(1800, rel=0.02)]


def test_a_run_that_is_too_long_to_rewind_is_still_graphed_whole_with_its_peaks():
    timeline = Timeline(Setup(find_scene("circle")))
    for _frame in range(3 * HISTORY):
        timeline.step(Inputs())
    recording = timeline.recording
    plot = motion_plot(recording, "car", "", 0)
    (line,) = stretches(plot, plot.curves[0], 0, timeline.frame)
    assert recording.first > HISTORY and line[0] == (0, 420) and len(line) < 1000
    assert [x for _frame, x in line] == pytest.approx(
        [320 + 100 * math.cos(0.05 * frame) for frame, _x in line]
    )
    for start in range(0, timeline.frame - 500, 500):
        xs = [x for frame, x in line if start <= frame < start + 500]
        assert (min(xs), max(xs)) == pytest.approx((220, 420), abs=0.1)

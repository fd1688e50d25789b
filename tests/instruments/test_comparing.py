import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.instruments.axes import AxisScale
from game.instruments.graph import motion_plot, stretches
from game.instruments.graph_view import plot_of
from game.replay.playback import Playback
from game.scenes import find_scene
from game.sim.inputs import Inputs
from game.sim.setup import Setup


def test_thinning_keeps_the_spikes_of_a_graph_and_the_bounces_of_a_trail():
    playback = Playback(Setup(find_scene("falling"), {"restitution": 1.0, "height": 5.0}))
    for _frame in range(600):
        playback.timeline.step(Inputs())
    recording, name = playback.timeline.recording, playback.chosen
    plot = motion_plot(recording, name, "", 2)
    spikes = {frame for frame in range(1, 601) if plot.curves[1].value_at(frame) > 0}
    drawn = [point for part in stretches(plot, plot.curves[1], 0, 600) for point in part]
    assert len(spikes) >= 4 and spikes <= {frame for frame, _value in drawn} and len(drawn) < 300
    heights = [motion[1] for stroke in recording.strokes(name, 0, 600, 20) for _f, motion in stroke]
    every = [sample.motions[name][1] for sample in recording.samples]
    assert (min(heights), max(heights)) == (min(every), max(every)) and len(heights) < 50


@given(st.floats(-11, 24), st.floats(-1, 1.001), st.integers(1, 30), st.booleans())
def test_an_axis_holds_its_values_and_no_two_ticks_read_the_same(power, share, steps, zero):
    values = [10**power, 10**power * share]
    scale = AxisScale.holding(values, steps, zero)
    marks = scale.marks()
    assert all(-1e-5 <= scale.share(value) <= 1 + 1e-5 for value in values)
    assert scale.high - scale.low <= 11 * 10**power and len(marks) >= 2
    for value, text in marks:
        number = float(text.replace("−", "-").replace(",", ""))
        assert number == pytest.approx(value, abs=scale.step / 100, rel=0)


def test_thousands_of_metres_read_as_kilometres():
    marks = AxisScale.holding([1e7], 2).marks("m")
    assert [text for _value, text in marks] == ["0", "5,000\u00a0km", "10,000\u00a0km"]


def test_a_pinned_run_stays_labelled_by_what_differs(user):
    u = user("jump")
    u.wait(90)
    u.press("Ctrl+P", "Enter")
    u.type("400")
    u.press("R", "G")
    u.wait(70)
    assert {"500 u/s", "156.25", "400 u/s", "100"} <= set(u.look())
    u.press("Ctrl+Shift+P")
    assert "500 u/s" not in u.look()


def test_a_sweep_shows_every_run_and_leaves_the_constant_alone(user):
    u = user("jump")
    u.press("Ctrl+W", "Enter")
    u.send(pygame.TEXTINPUT, text="200:600:200")
    assert "Runs: 3 (200; 400; 600) u/s" in u.look()
    u.press("Enter")
    assert [pin.readings["apex"].value for pin in u.app.mode.pins] == pytest.approx([25, 100, 225])
    assert {"Jump speed, u/s", "225"} <= set(u.look()) and u.scene.speed == 500


def test_several_curves_and_one_against_another(user):
    u = user("circle")
    u.wait(50)
    u.press("Shift+M", "Down", "Enter", "Down", "Enter")
    u.click(
        [w for w in u.look() and u.app.shell.screen.written if w.text == "Position x (Car)"][
            -1
        ].rect.center
    )
    u.press("Esc")
    plot = plot_of(u.app.playback, u.app.playback.timeline.recording)
    car = u.scene.objects[u.app.playback.chosen]
    shown = [curve.value_at(50) for curve in (*plot.curves, plot.against)]
    assert shown == pytest.approx([car.mY, car.mVelX, car.mX])
    assert any(text == "Position x (Car), px" for text in u.look())


def test_the_pen_draws_and_drags_nothing(user):
    u = user("dragon")
    u.press("Space", "F10")
    start = u.pixel((120, 180))
    before = {name: mover.getXY() for name, mover in u.scene.objects.items()}
    u.drag(start, (start[0] + 100, start[1]))
    u.press("Esc")
    u.look()
    inked = start[0] + 80, start[1]
    assert u.app.shell.screen.surface.get_at(inked)[:3] == u.app.shell.screen.colors["red"]
    assert {name: mover.getXY() for name, mover in u.scene.objects.items()} == before
    u.press("Shift+F10")
    u.look()
    assert u.app.shell.screen.surface.get_at(inked)[:3] != u.app.shell.screen.colors["red"]

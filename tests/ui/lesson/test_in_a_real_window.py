"""A lesson from an empty world to paper. A twin with no window shows where to point."""

import csv

import pytest

from game.formats.decks import read_deck, solve
from tests.ui import test_real_window as real
from tests.ui.editor.builder import Builder

pytestmark, desk = real.pytestmark, real.desk


def test_a_deck_is_made_given_by_clicker_with_a_what_if_and_printed(desk, home):
    twin = Builder(paused=False)
    twin.bench.tune({"gravity": 0.2})
    twin.app.shell.redraw()
    desk.start("sandbox", "--set", "gravity=0.2", "--size", "1280x720")

    def move(at):
        return "mousemove", "--window", desk.window, *at, "sleep", 0.1

    def click(*texts):
        for text in texts:
            desk.xdo(*move(at := twin.latest(text)), "click", 1)
            twin.click(at)

    def keys(*names):
        desk.xdo("key", "--delay", 40, *names)

    def enter(text):
        desk.xdo("type", text)
        keys("Return")

    def saved(pattern):
        return real.eventually(lambda: list(home.glob(pattern)))[0]

    keys("space", "r")
    twin.press("Space", "R")
    start, end = twin.find("Ball").center, twin.pixel((300, 100))
    desk.xdo(*move(start), "mousedown", 1, *move(end), "mouseup", 1)
    twin.drag(start, end)
    click("Events", "Add a measure", "Something about a body…", "ball", "Velocity y")

    keys(*"llll", "ctrl+d", "Return")
    enter("How fast?")
    keys("Return", "Return")  # no explanation; a new deck
    enter("Monday")
    keys(*"llll", "ctrl+d", "Return")
    enter("And later?")
    keys("Return", "Return", "ctrl+l", "Return", "ctrl+m", "Down", "Down", "Return")
    enter("Falling")
    keys("alt+Up", "alt+Up")
    path = saved("Monday-1.toml")
    real.eventually(lambda: str(read_deck(path).slides[0].question) == "Falling")
    title, *asking = read_deck(path).slides
    speeds = [solve(slide).reading.value for slide in asking]
    assert not title.has_scene and speeds == pytest.approx(
        [4 * 0.2, 8 * 0.2]
    )  # a ball falls at 0.2

    keys("F5", "Escape", "F5", "Next", "Next", "Next", "sleep", 0.3, "key", "F9", "Return")
    enter("3")
    keys("Next", "sleep", 0.3, "key", "ctrl+e")
    *_earlier, last = csv.DictReader(saved("*.csv").read_text("utf-8-sig").splitlines())
    assert (last["frame"], float(last["ball vy (px/frame)"])) == ("4", pytest.approx(12))

    keys("Prior", "Next", "ctrl+k", "Return")
    key = saved("*-answers.html").read_text("utf-8")
    assert "= 0.8\u00a0px/frame" in key and "= 1.6\u00a0px/frame" in key
    assert "And later?" in saved("*-Worksheet-1.html").read_text("utf-8")
    assert desk.quits_quietly(real.Q)

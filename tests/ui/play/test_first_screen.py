"""What a level shows before it starts, and what a click does in it."""

import math
import re

import pytest

from game import Inputs
from game.formats.shipped import find_setup
from game.quest import LEVELS
from game.sandbox import drawing, proof
from game.sandbox.parts import Part
from game.text.phrases import tr
from game.ui.play.attempt import Attempt
from game.ui.play.preview import Preview
from tests.worlds import run

SOURCES = [level.source for level in LEVELS if isinstance(level.source, str)]


def previewed(attempt):
    preview = Preview(attempt)
    preview.work(math.inf)
    return preview


@pytest.mark.parametrize("source", SOURCES)
def test_what_a_hint_talks_of_is_on_the_first_screen(source):
    attempt = Attempt(find_setup(source))
    world, said = attempt.world, set(re.findall(r"(\w+?)s?\b", str(attempt.world.hint).lower()))
    fired = {r.what for body in world.bodies for r in body.rules if r.values.get("every") == 0}
    later = {body.name for body in world.bodies if body.template and body.name in said}
    wanted = {
        name for name in later - fired - {*attempt.goal.parts} if not attempt.scene.named(name)
    }
    arrivals = previewed(attempt).arrivals if wanted else []
    assert wanted <= {body.plan.name for body, at, _heading in arrivals if 0 < at.x < 640}
    assert attempt.is_waiting and attempt.scene.frame == 0


def test_a_moon_shows_the_path_that_a_ship_will_take_and_follows_the_dial():
    attempt = Attempt(find_setup("level17_moon"), parts=[Part("moon", (300, 170))])
    preview = previewed(attempt)
    fast = preview.path
    attempt.tweak({"port.emit.speed": 3})
    assert preview.work(math.inf) and not preview.work(math.inf) and not attempt.is_practice
    assert preview.path[19] == run(attempt.scene, 60).objects["ship_1"].getXY() != fast[19]


def test_a_ramp_gives_nothing_away():
    preview = previewed(
        Attempt(find_setup("level09_roll"), parts=[Part("wall", (50, 99), (190, 147))])
    )
    assert preview.path == preview.arrivals == []


def test_a_click_aims_the_cannon_that_it_fires_and_f_keeps_the_aim(user):
    u = user("velocity")
    u.app.open_quest(3)
    u.press("Space")
    u.wait(5)
    u.look()
    u.click(u.pixel((50 + 100, 296 - 100 * math.sqrt(3))))
    u.wait(1)
    assert u.scene.objects["fireball_1"].getVelX() == pytest.approx(6 * math.cos(math.pi / 3))
    u.wait(80)
    u.point(u.pixel((600, 200)))
    u.press("F")
    u.wait(1)
    assert u.scene.objects["fireball_2"].getVelX() == pytest.approx(3)
    again = proof.replay(find_setup("level03_wall"), u.app.playback.as_proof())
    assert again.objects["fireball_2"].getXY() == u.scene.objects["fireball_2"].getXY()


def test_a_game_leaves_out_the_cells_that_the_search_looked_at(user, monkeypatch):
    shaded = []
    monkeypatch.setattr(drawing, "_looked_at", lambda *arguments: shaded.append(arguments))
    for name, is_shaded in ("level18_maze", False), ("hex_maze", True):
        u = user(name, (800, 600))
        u.app.playback.advance(2, Inputs(), math.inf)
        assert ("yellow" in u.reads()) == bool(shaded) == is_shaded


def test_the_first_power_has_a_childs_word_beside_its_term():
    (knob,) = Attempt(find_setup("level01_gems")).knobs()
    assert tr(knob.constant.label) == "Laziness (divisor)"

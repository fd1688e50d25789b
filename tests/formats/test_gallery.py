"""The gallery's worlds, with nobody at the mouse."""

import math

import pytest

from game.formats.shipped import world_paths, worlds_in
from game.scenes import scene_names
from game.text.language import LANGUAGES

GALLERY = worlds_in("gallery")
every_world = pytest.mark.parametrize("name", GALLERY)


def run(name, frames):
    scene = GALLERY[name].build()
    for _frame in range(frames):
        scene.advance()
    return scene


def places(scene):
    return {name: tuple(body.getXY()) for name, body in scene.objects.items()}


def test_there_are_a_dozen_and_none_hides_a_scene():
    assert len(GALLERY) >= 12
    assert GALLERY.keys().isdisjoint(scene_names())


@every_world
def test_it_has_a_title_and_a_hint_in_every_language_and_a_chosen_body(name):
    setup = GALLERY[name]
    for text in setup.world.title, setup.world.hint:
        assert text.by_language.keys() == LANGUAGES.keys()
    assert setup.chosen in setup.build().objects


@every_world
def test_it_keeps_moving_and_stays_in_view(name):
    first, scene = GALLERY[name].build().view(), run(name, 135)
    before = places(scene)
    scene.advance()
    assert places(scene) != before
    left, low, right, high = scene.view()[:4]
    assert right - left < 2 * (first.max_x - first.min_x)
    for body in scene.objects.values():
        x, y = body.getXY()
        assert math.isfinite(x + y)
        assert body.plan.template or (left <= x <= right and low <= y <= high), body.name


@every_world
def test_its_python_moves_the_same(name, command, state, home):
    copy = home / "copy.py"
    assert command("new", copy, "--from", name)[0] == 0
    original = state(world_paths()[name], "--frames", 30)
    assert state(copy, "--frames", 30)["objects"] == original["objects"]


def test_the_cradle_sends_out_one_ball_as_high_as_the_first_began():
    balls = run("cradle", 98).objects  # half a swing
    assert balls["ball5"].getY() == pytest.approx(1, abs=0.01)
    assert all(balls[f"ball{n}"].getVelXY().length() < 0.02 for n in range(1, 5))


def test_the_slingshot_more_than_doubles_the_speed():
    assert run("slingshot", 280).objects["probe"].getVelXY().length() > 2 * 1.5


def test_the_easing_race_is_a_tie():
    assert [x for x, _y in places(run("easing_race", 120)).values()] == pytest.approx([470] * 7)


def test_the_dragon_tours_all_four_nests():
    assert run("hex_maze", 1200).score >= 40

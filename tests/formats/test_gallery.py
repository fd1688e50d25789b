"""The gallery's worlds, with nobody at the mouse."""

import math

import pytest

from game import Inputs
from game.formats.shipped import world_paths, worlds_in
from game.gfx.theme import PALETTES
from game.scenes import scene_names
from game.text.language import LANGUAGES
from game.ui.overlays.photos import ready_made

GALLERY = worlds_in("gallery")
WAITING = "billiards", "hill_climb"  # for the player
every_world = pytest.mark.parametrize("name", GALLERY)


def run(name, frames, keys="", scene=None):
    scene = scene or GALLERY[name].build()
    for _frame in range(frames):
        scene.advance(Inputs(keys_down=frozenset(keys)))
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


@pytest.mark.parametrize("name", [name for name in GALLERY if name not in WAITING])
def test_it_keeps_moving_and_stays_in_view(name, quickly):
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
def test_its_python_moves_the_same(name, command, state, home, quickly):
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
    assert [x for x, _y in places(run("easing_race", 120)).values()] == pytest.approx([390] * 7)


def test_the_dragon_tours_all_four_nests():
    assert run("hex_maze", 1200).score >= 40


@every_world
def test_its_thumbnail_is_shipped(name):
    assert all(ready_made(name, (30, 17), theme) for theme in PALETTES)


def test_the_chain_reaction_reaches_its_star_in_about_half_a_minute(quickly):
    scene = run("chain_reaction", 24 * 60)
    assert "star" in scene.objects
    scene = run("", 8 * 60, scene=scene)
    assert "star" not in scene.objects and not scene.warnings()
    assert any(name.startswith("spark") for name in scene.objects)


@pytest.mark.parametrize(("name", "stands", "falls"), [("tower", 80, 160), ("trebuchet", 140, 160)])
def test_a_tower_stands_until_it_is_hit(quickly, name, stands, falls):
    scene, start = run(name, stands), GALLERY[name].world.body("roof").start
    assert math.dist(scene.objects["roof"].getXY(), start) < 3
    assert run("", falls, scene=scene).objects["roof"].getY() > 260


def test_the_smallest_domino_fells_the_giant(quickly):
    assert abs(math.sin(run("dominoes", 800).objects["giant9"].state.angle)) > 0.9


def test_the_bridge_bears_the_buggy_and_the_crates_but_not_the_weight(quickly):
    scene = run("bridge", 610)
    assert scene.objects["buggy"].getX() > 520 and scene.objects["plank5"].getY() < 260
    assert run("", 150, scene=scene).objects["plank5"].getY() > 290


def test_a_marble_goes_upside_down_in_the_loop_and_out_of_it():
    scene, path = run("marble_run", 1), []
    marble = scene.objects["marble_1"]
    for _frame in range(150):
        path.append((*run("", 1, scene=scene).objects[marble.name].getXY(), marble.getVelX()))
    assert any(280 < x < 320 and y < 175 and vx < 0 for x, y, vx in path)
    assert path[-1][0] > 450


def test_the_hills_can_be_climbed_with_one_key(quickly):
    assert run("hill_climb", 900, "D").objects["buggy"].getX() > 6400


def test_the_billiard_balls_wait_for_the_player():
    assert places(run("billiards", 30)) == places(GALLERY["billiards"].build())

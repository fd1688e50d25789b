"""The example worlds of format 3: how they are drawn, picked, framed and written out."""

import math
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from game.formats.setups import save_setup
from game.formats.targets import read_target
from game.gfx.finishes import finish_of
from game.gfx.painter import Painter
from game.sandbox import editing
from game.sandbox.proof import fingerprint
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import World
from game.student.loader import load_file
from game.student.starters import copy_of
from game.text.parsing import UserError
from game.ui.editor.poses import as_it_is_now
from tests.ui.editor.builder import Builder
from tests.user import User
from tests.worlds import block, disc, metres, rule, wall

EXAMPLES = Path(__file__).parents[1] / "fixtures" / "format3"
NAMES = sorted(path.stem for path in EXAMPLES.glob("*.toml"))


class Viewer(Builder):
    """It draws afresh, as these tests also change the world without the mouse."""

    look = User.look


def setup_of(name):
    return read_target(str(EXAMPLES / f"{name}.toml"))


def opened(name, frames=0, **settings):
    u = Viewer(EXAMPLES / f"{name}.toml", **settings)
    u.app.playback.advance(frames, u.app.mode.inputs(), math.inf)
    u.look()
    return u


def after(scene, frames):
    for _frame in range(frames):
        scene.advance()
    return scene


def places(scene):
    return {name: (*body.getXY(), body.getHeading()) for name, body in scene.objects.items()}


def color_at(u, place):
    x, y = u.pixel(place)
    return tuple(u.app.shell.screen.surface.get_at((round(x), round(y))))[:3]


@pytest.fixture
def paths(monkeypatch):
    """Every line that is drawn, with its colour."""
    drawn, draw = [], Painter.path

    def path(painter, points, color="muted", *more, **keys):
        drawn.append((color, list(points)))
        draw(painter, points, color, *more, **keys)

    monkeypatch.setattr(Painter, "path", path)
    return drawn


@pytest.mark.parametrize("name", NAMES)
def test_an_example_runs_draws_reopens_and_moves_the_same_as_python(name, tmp_path):
    u = opened(name, 12)
    assert {figure.name for figure in u.app.stage.world.mouse.figures} == set(u.scene.objects)
    for part in u.bench.names.parts:
        u.bench.select(part)
        assert part in u.look()
    assert not u.scene.warnings()
    saved = read_target(str(save_setup(u.app.playback.arranged(), tmp_path / "saved.toml")))
    assert saved.world == setup_of(name).world
    (tmp_path / "mine.py").write_text(copy_of(saved), encoding="utf-8")
    program = after(load_file(tmp_path / "mine.py").scene(), 12)
    assert places(program) == places(u.scene)
    assert program.running.plan.follow == saved.world.follow


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_plank_is_drawn_and_picked_by_its_outline(theme):
    u = opened("seesaw", theme=theme)
    u.bench.put(block("bar", width=2, height=0.2, x=0, y=2, heading=30, fixed=True))
    u.look()
    bar = u.scene.objects["bar"]
    fill = finish_of(bar.plan.look, bar.color, theme, False).fill
    end, beside = bar.place_of((0.9, 0)), bar.place_of((0.5, 0.3))
    assert color_at(u, end) == fill != color_at(u, beside)
    hand = u.app.stage.world.mouse
    assert (hand.name_at(u.pixel(end)), hand.name_at(u.pixel(beside))) == ("bar", "")


def test_a_track_ends_at_the_ground_and_a_bracket_does_not_reach_for_a_cliff(tmp_path, paths):
    lift = block("lift", rule("slider", angle=90), width=1, height=1, x=-2, y=0.5)
    beam = block("beam", rule("hinge"), width=2, height=0.2, x=0.4, y=0.1)
    world = metres(lift, beam, wall("ledge", (-4, 0), (0, 0))).running.plan
    setup = replace(setup_of("seesaw"), world=world, chosen="", show=())
    Viewer(save_setup(setup, tmp_path / "mounts.toml")).look()
    lines = [points for color, points in paths if color == "muted"]
    track = [y for line in lines for x, y in line if 0 < abs(x + 2) < 0.1]
    assert min(track) == pytest.approx(0, abs=1e-9) and max(track) > 1
    pin, left, right, _pin = next(line for line in lines if len(line) == 4)
    assert left[1] == pytest.approx(right[1]) and left[1] < pin[1]


def test_a_crowd_is_stamped_at_its_true_size_and_angle(tmp_path):
    boxes = [
        block(f"b{n}", width=1.6, height=0.5, x=2 * (n % 12), y=2 * (n // 12), heading=7 * n)
        for n in range(96)
    ]
    setup = replace(setup_of("seesaw"), world=World("metres", bodies=tuple(boxes)), chosen="")
    u = Builder(save_setup(replace(setup, show=()), tmp_path / "crowd.toml"))
    u.look()
    for box in list(u.scene.objects.values())[1:]:
        fill = finish_of(box.plan.look, box.color, "dark", False).fill
        assert color_at(u, box.place_of((0.55, 0))) == fill != color_at(u, box.place_of((0, 0.55)))


def test_a_disc_shows_its_turning_and_a_hoop_is_hollow():
    u, pictures = opened("seesaw"), []
    for heading, inertia_factor in (0, 0.5), (90, 0.5), (0, 1):
        values = {"heading": heading, "inertia_factor": inertia_factor}
        u.bench.put(disc("wheel", x=1, y=1.8, size=0.8, fixed=True, **values))
        u.look()
        area = pygame.Rect(0, 0, 60, 60).move(*u.pixel((0.9, 1.9)))
        picture = pygame.image.tobytes(u.app.shell.screen.surface.subsurface(area), "RGB")
        pictures.append((picture, color_at(u, (0.85, 1.65))))
    fill = finish_of("ball", "accent", "dark", False).fill
    assert pictures[0][0] != pictures[1][0] and pictures[0][1] == fill != pictures[2][1]


def test_a_rope_is_drawn_round_its_pulleys_and_is_as_long_as_it_is(paths):
    u = opened("tackle", 40)
    rope = [points for color, points in paths if color == "gold"][-1]
    assert sum(map(math.dist, rope, rope[1:])) == pytest.approx(
        u.scene.constant_value("effort.length"), rel=1e-3
    )
    for name in "upper", "lower":
        centre = u.scene.objects[name].getXY()
        assert min(math.dist(point, centre) for point in rope) == pytest.approx(0.25)


def test_a_broken_rope_is_not_drawn(paths):
    u = opened("breaking")
    assert any(color == "gold" and points[-1] == (0, 3.4) for color, points in paths)
    u.app.playback.advance(110, u.app.mode.inputs(), math.inf)
    paths.clear()
    u.look()
    assert paths and not any(color == "gold" and points[-1] == (0, 3.4) for color, points in paths)
    assert [each.on for each in as_it_is_now(u.bench).body("shelf").rules] == [True, False]


def test_a_smooth_wall_is_picked_on_its_curve():
    u = opened("loop")
    on_the_circle = 1.5 + 1.2 * math.sin(2), 1.2 - 1.2 * math.cos(2)
    u.bench.camera.zoom_by(3, u.pixel(on_the_circle))
    assert u.bench.wall_at(u.pixel(on_the_circle)).name == "loop"


def test_a_force_is_drawn_where_it_acts():
    u = opened("seesaw", 2)
    assert color_at(u, (-0.9, 0.4)) == color_at(u, (1.8, 0.45)) == u.app.shell.screen.colors["blue"]


def test_the_camera_follows_in_metres_from_a_saved_view():
    u = opened("car")
    u.app.playback.view = start = u.scene.view().moved(1, 0)
    u.app.playback.advance(180, u.app.mode.inputs(), math.inf)
    u.look()
    car, view = u.scene.objects["car"], u.app.stage.world.camera.view
    assert car.getX() > 7 and view.min_x - start.min_x == pytest.approx(car.getX(), abs=0.6)
    assert view.max_x - view.min_x == pytest.approx(start.max_x - start.min_x)


def test_the_camera_follows_in_pixels():
    scene = after(Sandbox(world=World(bodies=(disc("puck", vx=40),), follow="puck")), 60)
    assert scene.view().min_x + 200 < scene.objects["puck"].getX() < scene.view().max_x - 200


def test_follow_is_renamed_and_pruned_but_is_not_part_of_a_proof():
    world = setup_of("car").world
    assert editing.rename(world, "car", "jeep").follow == "jeep"
    assert editing.delete(world, ["car"]).follow == ""
    assert fingerprint(world) == fingerprint(replace(world, follow=""))


@pytest.mark.parametrize(("typed", "hint"), [('"cra"', "car"), ("3", 'follow = "car"')])
def test_a_wrong_follow_is_refused(refusal, tmp_path, typed, hint):
    text = (EXAMPLES / "car.toml").read_text().replace('follow = "car"', f"follow = {typed}")
    (tmp_path / "wrong.toml").write_text(text)
    assert hint in refusal("run", tmp_path / "wrong.toml")


def test_the_first_view_has_room_for_a_swing_and_no_more_than_a_plank_needs():
    rod = block("rod", rule("hinge", at_x=-1), width=2, height=0.1, x=1, y=3)
    scene = Sandbox(world=World("metres", {"gravity": 9.8}, bodies=(rod,)))
    first = scene.view()
    assert after(scene, 80).view() == first and first.max_y < 3.6


def test_a_stray_in_a_crowd_is_soon_in_view():
    crowd = [disc(f"d{n}", x=2 * n, solid=False) for n in range(450)]
    scene = Sandbox(world=World("metres", bodies=tuple(crowd)))
    scene.objects["d100"].setXY(0, 5000)
    assert after(scene, 3).view().max_y > 5000


def test_making_this_the_start_keeps_the_spin():
    u = opened("slider", 20)
    assert as_it_is_now(u.bench).body("crank").values["spin"] == pytest.approx(3)


def test_a_formula_and_pulleys_are_typed_and_survive_other_edits():
    u = opened("resonance")
    u.click(u.tipped("fy"))
    u.type("cart.x / 10")
    u.bench.tune({"cart.mass": 2})
    assert u.part("cart").rules[1].formulas == {"fx": "1.2 * cos(180 * time)", "fy": "cart.x / 10"}
    u = opened("tackle")
    u.bench.select("effort")
    u.click(u.tipped("Over pulleys"))
    u.type("upper")
    u.bench.tune({"effort.breaks_at": 500})
    assert u.part("effort").rules[0].over == ("upper",)


def test_the_editor_hides_what_does_nothing_and_explains_a_rail_with_no_wall():
    u = opened("seesaw")
    u.click("More")
    assert "Motor strength (torque)" in u.look() and "Motor speed" not in u.look()
    u.pick("Events", "Add a measure", "Something about a body…", "plank", "Force (Hinge)")
    assert u.world.measures[0].read == "plank.hinge.force"
    u = Builder()
    u.put("Gem", (100, 100))
    u.pick("Add a rule")
    assert "Twist (torque)" not in [item.label for item in u.app.shell.overlay.items]
    with pytest.raises(UserError, match="A rail is a wall"):
        next(item for item in u.app.shell.overlay.items if item.label == "Rail").pick()


def test_a_box_is_resized_by_its_corner():
    u = opened("seesaw")
    u.bench.select("heavy")
    u.drag(u.tipped("Size"), u.pixel((-0.35, 1.2)))
    values = u.part("heavy").values
    assert values["width"] > 0.9 and values["height"] < 0.5

import cmath
import math
import re
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from game.formats.setups import save_setup
from game.formats.targets import read_target
from game.replay import prediction
from game.rules import RULES
from game.sandbox.vocabulary import WORLD_READINGS
from game.sandbox.world import BodyPlan, Challenge, MeasurePlan, RulePlan, TouchPlan
from game.text.language import Text, set_language
from game.ui.editor.events_page import read_touch
from game.ui.editor.things import THINGS
from tests.ui.editor.builder import Builder
from tests.worlds import wall


def near(place):
    return pytest.approx(place, abs=1)


def start(body):
    return body.values["x"], body.values["y"]


@pytest.fixture(autouse=True)
def short_futures(monkeypatch):
    """With no window there is no hurry, so every edit would wait for all three seconds."""
    monkeypatch.setattr(prediction, "SECONDS_AHEAD", 0)


@pytest.fixture
def trio():
    u = Builder()
    for thing, place in ("Master", (300, 180)), ("Car", (380, 180)), ("Dragon", (480, 100)):
        u.put(thing, place)
    return u


def test_things_arrive_aimed_at_what_is_near(trio):
    aims = {body.name: (body.rules[0].do, body.rules[0].to) for body in trio.world.bodies}
    assert aims == {
        "master": ("walk", "pointer"),
        "car": ("circle", "master"),
        "dragon": ("ease", "car"),
    }
    trio.point((0, 0))
    trio.press("Space")
    trio.wait(90)
    master, car, dragon = (mover.getXY() for mover in trio.scene.objects.values())
    assert math.dist(master, car) == pytest.approx(80, abs=1.5)
    # Closing a twelfth of the gap each frame, it trails a point that turns 0.05 rad by this much.
    turn = cmath.exp(0.05j)
    lag = abs(80 * (1 - turn / (12 * turn - 11)))
    assert math.dist(car, dragon) == pytest.approx(lag, abs=1)


def test_a_dragon_rests_beside_the_master_and_still_reaches_a_gem_under_him():
    u = Builder()
    u.put("Master", (300, 180))
    u.put("Dragon", (100, 180))
    u.put("Gem", (100, 100))
    u.bench.tune({"gem.x": 300, "gem.y": 180})
    u.press("R")
    u.app.playback.paused = False
    u.wait(120)
    assert u.world.touches[0].who == "dragon" and u.scene.score == 10
    assert u.scene.objects["dragon"].getX() == near(268)


@pytest.mark.parametrize("units", ["pixels", "metres"])
def test_every_thing_and_every_rule_makes_a_world_that_runs_and_reopens(units, tmp_path):
    u = Builder()
    if units == "metres":
        u.pick("World", "pixels and frames", "metres and seconds")
    area = u.app.stage.world_rect
    for n, thing in enumerate(THINGS):
        u.drag(u.find(thing.label).center, (area.x + 90 + 90 * (n // 4), 200 + 90 * (n % 4)))
        assert u.bench.selected_names == [thing.name]
    gem = replace(u.part("gem"), shape="disc")
    u.bench.put(gem, wall("wire", gem.start, (gem.start[0] + 1, gem.start[1])))
    u.bench.select("gem")
    u.pick("Add a rule")
    for rule, item in zip(RULES.values(), u.app.shell.overlay.items[:-2], strict=True):
        item.pick()
        assert [plan.do for plan in u.part("gem").rules] == [rule.do]
        u.app.playback.advance(2, u.app.mode.inputs(), math.inf)
        u.app.playback.undo()
    path = save_setup(u.app.playback.arranged(), tmp_path / "all.toml")
    assert read_target(str(path)).world == u.world


def test_putting_down_sets_the_start_and_a_throw_is_only_play():
    u = Builder(paused=False)
    u.put("Ship", (100, 100))
    u.carry(u.at("ship"), u.pixel((200, 150)))
    assert start(u.part("ship")) == near((200, 150))
    u.drag(u.at("ship"), *(u.pixel((200 + 15 * n, 150)) for n in range(1, 7)))
    assert "A throw is only play" in u.reads() and u.scene.objects["ship"].getVelX() > 5
    assert start(u.part("ship")) == near((200, 150))
    u.wait(3)
    place = tuple(u.scene.objects["ship"].getXY())
    u.press("Home", "R")
    assert tuple(u.scene.objects["ship"].getXY()) == near(place)


def test_each_gesture_is_one_step_and_the_run_goes_on():
    u, worlds = Builder(paused=False), []
    gestures = [
        lambda: u.put("Peg", (100, 100)),
        lambda: u.put("Ship", (200, 100)),
        lambda: u.draw("Spring", (200, 100), (150, 100), (100, 100)),
        lambda: u.draw("Hexes", (400, 100), (450, 100), (450, 200)),
        lambda: u.draw("Wall", (50, 300), (150, 302), (300, 300)),
        lambda: u.carry(u.at("peg"), u.pixel((100, 200))),
        lambda: u.press("Ctrl+J"),
        lambda: u.click(u.at("peg"), button=3),
    ]
    for gesture in gestures:
        worlds.append(u.world)
        gesture()
        u.wait(2)
    last, frame = u.world, u.scene.frame
    assert not [rule for rule in u.part("ship").rules if rule.do == "spring"]
    for world in reversed(worlds):
        u.press("Ctrl+Z")
        assert u.world == world
    u.press(*["Ctrl+Y"] * len(worlds))
    assert (u.world, u.scene.frame) == (last, frame)


def test_an_edit_after_a_rewind_keeps_the_later_ones():
    u = Builder(paused=False)
    u.wait(10)
    u.put("Peg", (100, 100))
    u.press("J", "J")
    u.put("Gem", (200, 100))
    assert list(u.scene.objects) == ["peg", "gem"]


def test_a_wobbly_stroke_is_straight_a_bent_one_has_a_corner_and_ends_catch():
    u = Builder()
    u.draw("Wall", (50, 300), (100, 303), (200, 297), (300, 300))
    u.draw("Wall", (304, 296), (350, 250), (400, 200), (450, 250), (500, 300))
    first, second = u.world.walls
    assert (len(first.points), len(second.points)) == (2, 3)
    assert second.points[0] == first.points[1] and second.points[1] == near((400, 200))


def test_a_wire_is_dropped_on_a_body_a_place_or_the_pointer(trio):
    u, plug = trio, "Drag onto a body"
    u.drag(u.tipped(plug), u.at("master"))
    assert u.part("dragon").rules[0].to == "master"
    u.drag(u.tipped("Chase (ease). Drag"), u.pixel((100, 300)))
    assert u.part("dragon").rules[0].to == near((100, 300))
    u.drag(u.tipped(plug), u.pixel((50, 50)), release=False)
    socket = u.latest("the pointer")
    u.send(pygame.MOUSEMOTION, pos=socket)
    u.send(pygame.MOUSEBUTTONUP, pos=socket, button=1)
    assert u.part("dragon").rules[0].to == "pointer"


def test_handles_set_a_radius_a_size_a_launch_and_a_corner(trio):
    u = trio
    u.click(u.at("car"))
    u.drag(u.tipped("Radius"), u.pixel((300, 60)))
    assert u.bench.value("car.circle.radius") == near(120)
    u.put("Cannon", (100, 300))
    u.drag(u.tipped("Launch speed and angle"), u.pixel((100, 200)))
    assert u.bench.value("cannon.emit.angle") == near(90)
    u.drag(u.tipped("Size"), u.pixel((160, 300)))
    assert 95 < u.bench.value("cannon.size") < 120
    u.draw("Room", (20, 20), (620, 340))
    u.drag(u.tipped("Drag the corner"), u.pixel((60, 40)))
    assert u.world.walls[0].points[0] == u.world.walls[0].points[-1] == near((60, 40))


def test_several_are_selected_moved_copied_and_renamed(trio):
    u = trio
    u.key(pygame.KEYDOWN, "Shift+F12")
    u.drag(u.pixel((250, 140)), u.pixel((420, 220)))
    u.key(pygame.KEYUP, "F12")
    assert u.bench.selected_names == ["master", "car"]
    u.click(u.tipped("Snap"))
    u.drag(u.at("master"), u.pixel((203, 258)))
    assert start(u.part("master")) == (200, 260) and start(u.part("car")) == near((280, 260))
    u.press("Ctrl+J")
    assert u.part("car2").rules[0].to == "master2"
    u.bench.select("car")
    u.press("Ctrl+R")
    u.type("машина")
    assert u.part("dragon").rules[0].to == "машина"


def test_the_arrow_keys_tune_whatever_page_is_open(trio):
    u = trio
    u.press("Right")
    assert u.scene.constant_value("dragon.ease.divisor") == 12.5
    u.pick("Events", "When two things touch…", "dragon", "car", "collect")
    u.press("Right", "Right")
    assert u.world.touches == (TouchPlan("dragon", "car", ("collect",), 20),)
    u.pick("World")
    u.press("Enter")
    u.type("0,25")
    assert u.world.values == {"gravity": 0.25}


def test_a_push_switches_the_drive_off_and_back(trio):
    trio.pick("Add a rule", "Wander")
    assert [rule.on for rule in trio.part("dragon").rules] == [False, True]
    assert "Chase (ease) is switched off" in trio.reads()
    trio.click(trio.tipped("Switch on"))
    assert [rule.on for rule in trio.part("dragon").rules] == [True, False]


def test_measures_conditions_and_a_challenge_are_picked_from_menus(trio):
    u = trio
    u.click("More")
    u.click("Only while…")
    u.pick("In the first ten seconds")
    assert u.part("dragon").rules[0].condition == "time < 600"
    u.pick("Events", "Add a measure", "Something about a body…", "car", "Position x")
    u.click(u.tipped("Add a condition"))
    u.pick("Two things touch…", "dragon", "car")
    label = Text({"en": "car: Position x"})
    assert u.world.measures == (MeasurePlan("car_x", "car.x", "dragon touches car", label=label),)
    u.pick("Challenge", "Choose what wins", "Two things touch…", "dragon", "master")
    u.click(u.tipped("The only constants", -1))
    u.pick("dragon…", "Chase (ease): Laziness (divisor)")
    u.press("Right")
    goal = Challenge("dragon touches master", free=("dragon.divisor",), parts={"wall": 1})
    u.click(u.tipped("Its least"))
    u.type("2 8 0,5")
    goal = replace(goal, limits={"dragon.divisor": (2, 8, 0.5)})
    assert u.world.challenge == goal and "Unproven" in u.reads()


def test_every_reading_is_offered_in_words(trio):
    trio.pick("Events", "Add a measure")
    assert "Total energy" in trio.look() and not WORLD_READINGS.keys() & set(trio.look())
    trio.pick("Something about a body…", "car")
    assert not [text for text in trio.look() if text.startswith("car.")]
    trio.pick("Kinetic energy")
    assert trio.world.measures[0].read == "car.kinetic" and "car: Kinetic energy" in trio.look()


def test_the_worlds_gravity_says_who_falls_without_it():
    u = Builder()
    u.pick("World")
    assert "Fall rule" not in u.reads()
    u.bench.put(BodyPlan("ball", rules=(RulePlan("fall"),)))
    u.pick("World")
    assert "a Fall rule of their own: ball" in u.reads()


def test_drafts_of_new_worlds_are_called_by_what_is_in_them(home):
    u = Builder()
    for things in (["Ball", "Dragon", "Ball"], ["Car"]):
        for n, thing in enumerate(things):
            u.put(thing, (100 + 100 * n, 100))
            u.app.note_work()
            u.app.shell.works.finish()
        u.press("Ctrl+N")
        u.pick("From above")
    u.press("Tab")
    assert len(list((home / "drafts").glob("*.toml"))) == 2
    u.app.shell.overlay.cursor = 0
    u.click("Ball, Dragon")
    assert len(u.world.bodies) == 3


def test_a_refused_edit_says_why_and_changes_nothing(trio):
    world = trio.world
    trio.click("More")
    trio.click("Only while…")
    trio.pick("Type it…")
    trio.type("drgon.x > 3")
    assert "dragon" in trio.app.shell.overlay._remark()[0] and trio.world == world


@pytest.mark.parametrize(
    ("text", "then", "points"),
    [("a meets b", (), 0), ("when a meets b: hurt burst, −2,5", ("hurt", "burst"), -2.5)],
)
def test_a_touch_can_be_typed(text, then, points):
    assert read_touch(text) == TouchPlan("a", "b", then, points)


def test_paused_the_futures_are_where_the_bodies_then_go(trio, monkeypatch):
    monkeypatch.setattr(prediction, "SECONDS_AHEAD", 3)
    trio.point((0, 0))
    trio.press("P")
    ends = {name: path[max(path)][:2] for name, path in trio.app.stage.futures.paths.items()}
    trio.press("Space")
    trio.wait(180)
    assert ends == {name: mover.getXY() for name, mover in trio.scene.objects.items()}


def test_a_win_proves_a_challenge_and_an_edit_unproves_it_until_undone(trio):
    u = trio
    u.pick("Challenge", "Choose what wins", "Two things touch…", "dragon", "car")
    u.click("Play")
    u.press("F")
    u.wait(90)
    assert u.scene.outcome == "won"
    u.press("F5")
    assert "Proven" in u.reads()
    u.press("Right")
    assert "Unproven" in u.reads()
    u.press("Ctrl+Z")
    assert "Proven" in u.reads()
    u.press(*["Ctrl+Z"] * 3)
    assert [body.name for body in u.world.bodies] == ["master", "car"]


def test_in_the_playground_a_right_click_adds_and_a_reset_can_be_undone():
    u = Builder("playground")
    u.click(u.pixel((120, 120)), button=3)
    u.press("Right", "R")
    assert u.scene.constant_value("platinum2.speed") == 2.5
    u.press("Shift+R")
    assert "platinum2" not in u.scene.objects and "Undo brings your changes back" in u.reads()
    u.press("Ctrl+Z")
    assert u.scene.constant_value("platinum2.speed") == 2.5


def test_the_button_writes_the_world_as_python(trio, home, state):
    saved = save_setup(trio.app.playback.arranged(), home / "trio.toml")
    trio.pick("World", "Save as Python")
    (program,) = home.glob("*.py")
    assert trio.scene.student_file == program
    assert state(program, "--frames", 50)["objects"] == state(saved, "--frames", 50)["objects"]


@pytest.mark.parametrize(("size", "projector"), [((800, 600), False), ((1024, 768), True)])
def test_every_page_fits_in_russian_and_every_control_has_a_tooltip(size, projector):
    set_language("ru")
    u = Builder(
        Path(__file__).parents[2] / "fixtures/format2/world.toml", size=size, projector=projector
    )
    u.press("F5")
    for tab in range(4):
        u.app.stage.cards.show(tab)
        u.look()
        screen, world = u.app.shell.screen, u.app.stage.world_rect
        assert [written.text for written in screen.written if not written.whole] == []
        assert world.w * world.h > (size[0] - world.right) * world.bottom
        beside = [
            z for z in screen.zones if z.rect.y < world.bottom and not z.rect.colliderect(world)
        ]
        assert [z.rect for z in beside if z.click and not z.tip] == []


def test_escape_gives_up_a_stroke_and_the_next_one_starts_afresh():
    u = Builder()
    u.click("Wall")
    u.drag(u.pixel((50, 50)), u.pixel((200, 50)), release=False)
    u.press("Esc")
    u.send(pygame.MOUSEBUTTONUP, pos=u.pixel((200, 50)), button=1)
    u.draw("Wall", (50, 300), (300, 300))
    assert [wall.points[0] for wall in u.world.walls] == [near((50, 300))]


def test_the_wheel_scrolls_and_a_double_click_removes_one_rule(trio):
    u, world = trio, trio.world
    u.more()
    u.point(u.find("Size").center)
    u.send(pygame.MOUSEWHEEL, y=-1)
    assert u.world == world and u.app.stage.cards.scroller.offset > 0
    u.app.stage.cards.show(0)
    cross = u.tipped("Remove", -1)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        u.send(kind, pos=cross, button=1)
    assert u.part("dragon").rules == ()


def test_a_ball_that_has_fallen_is_hung_from_where_it_was_put():
    u = Builder(paused=False)
    u.bench.tune({"gravity": 0.2})
    u.put("Ball", (400, 100))
    u.wait(30)
    u.click("Rod")
    u.wait(30)
    u.drag(u.pixel((50, 50)), u.pixel((90, 50)))  # a miss leaves it in hand
    u.drag(u.pixel((300, 50)), u.pixel((400, 100)))
    u.wait(20)
    ball = u.scene.objects["ball"].getXY()
    assert ball.x < 390 and math.dist(ball, (300, 50)) == near(math.hypot(100, 50))
    length = next(text for text in u.look() if re.match(r"11\d\b.*px", text))
    assert len(length) <= len("111.803 px")


def test_a_dragon_that_is_put_in_a_maze_finds_its_way():
    u = Builder()
    u.draw("Squares", (256, 100), (256, 260))
    u.put("Master", (352, 192))
    u.put("Dragon", (160, 192))
    u.press("Space")
    u.wait(240)
    assert u.scene.objects["dragon"].getX() > 300


def test_a_first_game_can_be_won_as_it_comes_and_is_saved_under_its_name(home):
    u = Builder()
    for thing, x in ("Master", 520), ("Gem", 560), ("Gem", 600):
        u.put(thing, (x, 180))
    u.press("Space")
    u.key(pygame.KEYDOWN, "D")
    u.wait(60)
    u.key(pygame.KEYUP, "D")
    assert u.scene.score == 20 and u.scene.objects["master"].getX() <= 640
    u.pick("Challenge", "Choose what wins", "The score is reached")
    assert u.world.challenge.win == "score >= 20"
    u.press("F5", "Space")
    u.key(pygame.KEYDOWN, "D")
    u.wait(60)
    u.key(pygame.KEYUP, "D")
    u.press("F5")
    assert list(u.scene.objects) == ["master", "gem", "gem2"]
    u.pick("Save")
    u.type("Gem run")
    assert "Gem run" in u.look() and "Proven" in u.reads()
    assert str(read_target(str(home / "Gem run.toml")).world.title) == "Gem run"


def test_a_tooltip_waits_for_the_pointer_to_move_and_says_what_a_number_means():
    u = Builder(paused=False)
    u.put("Ball", (400, 100))
    u.wait(45)
    assert "Its start" not in u.reads()
    u.point(u.find("Bounciness (restitution)").center)
    u.wait(45)
    assert "How well it bounces" in u.reads()


def test_a_press_on_a_body_that_went_in_the_same_frame_takes_the_wall_under_it():
    u = Builder()
    u.draw("Wall", (200, 200), (400, 200))
    u.put("Gem", (300, 200))
    at = u.at("gem")
    u.app.shell.do("undo")
    u.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
    assert u.bench.selected_names == [u.world.walls[0].name]


def test_a_new_touch_does_only_what_was_chosen(trio):
    trio.pick("Events", "When two things touch…", "dragon", "car", "stick")
    assert trio.world.touches == (TouchPlan("dragon", "car", ("stick",), 0),)
    trio.pick("stick", "burst")
    assert trio.world.touches[0].then == ("burst",)

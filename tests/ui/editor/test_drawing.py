"""The drawing tools, the handles and the hand, driven by the events that a window sends."""

import math

import pygame
import pytest

from game import CVector
from game.formats.setups import save_setup
from game.formats.targets import read_target
from game.sandbox.vocabulary import CROWD
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan
from tests.ui.editor.builder import Builder

GROUND = 310


def ring(x, y, radius, last=360):
    return [CVector.fromAngle(degrees, radius) + (x, y) for degrees in range(0, last, 10)]


@pytest.fixture
def u():
    builder = Builder.starting("Side view")
    builder.press("Space")
    return builder


@pytest.fixture
def cart(u):
    u.draw("Box", (100, 262), (220, 288))
    for x in (120, 200):
        u.draw("Disc", (x, 286), (x + 23, 286))
    u.click("Motor")
    for x in (120, 200):
        u.click(u.pixel((x, 283)))
    return u


def start_distance(u, one, other):
    return math.dist(u.part(one).start, u.part(other).start)


@pytest.mark.parametrize(
    ("start", "units", "gravity"),
    [("Side view", "pixels", 0.3), ("From above", "pixels", 0), ("Physics", "metres", 9.8)],
)
def test_a_ball_in_a_new_world_has_the_worlds_gravity_and_no_other(start, units, gravity):
    u = Builder.starting(start)
    u.put("Ball", u.bench.camera.to_world(u.app.stage.world_rect.center))
    u.wait(5)
    assert u.world.units == units
    assert abs(u.scene.objects["ball"].getAccelY()) == pytest.approx(gravity)


def test_shapes_are_as_drawn_and_of_the_chosen_material(u):
    u.draw("Box", (100, 100), (180, 140))
    u.click("Disc")
    u.click("stone")
    u.drag(u.pixel((300, 100)), u.pixel((320, 100)))
    u.draw("Shape", (400, 100), (490, 100), (490, 160), (402, 102))
    box, disc, wedge = (u.scene.objects[name] for name in ("box", "disc", "polygon"))
    assert (*box.getXY(), box.mass) == pytest.approx((140, 120, 2), rel=0.03)
    assert disc.mass == pytest.approx(4 * math.pi * 0.5**2, rel=0.06)
    assert wedge.getXY() == pytest.approx((460, 120), abs=1.5)  # the mean of a triangle's corners


def test_an_outline_that_overshoots_is_closed_and_a_figure_of_eight_is_refused(u):
    u.draw("Shape", (160, 60), *ring(100, 100, 50, 350), (170, 135))
    assert u.scene.objects["polygon"].outline.area == pytest.approx(math.pi * 50**2, rel=0.1)
    before = u.world
    u.click("Shape")
    u.drag(*map(u.pixel, [(300, 100), (420, 200), (420, 60), (300, 170), (300, 102)]))
    assert u.world == before and "crosses itself" in u.reads()


@pytest.mark.parametrize(
    ("tool", "shown", "typed", "check"),
    [
        ("Box", "100 px × 100 px", "50 20", lambda part: part.values["width"] == 50),
        ("Disc", "141.5 px", "12,5", lambda part: part.values["size"] == 25),
        ("Wall", "141.5 px · 45°", "200 90", lambda part: part.points == ((100, 200), (100, 0))),
    ],
)
def test_a_size_is_shown_while_drawing_and_can_be_typed(u, tool, shown, typed, check):
    u.bench.snaps = True
    u.click(tool)
    u.drag(u.pixel((100, 200)), u.pixel((200, 100)), release=False)
    assert shown in u.reads().replace("\u00a0", " ")
    u.press("Enter")
    u.type("-1 -1"[: 2 + 3 * (" " in typed)])
    assert "more than zero" in u.reads()
    u.press("Ctrl+A")
    u.type(typed)
    assert check(u.part(tool.lower()))


def test_the_pencil_irons_out_a_shaky_hand(u):
    shaky = [p + (n % 3 - 1, n % 2) for n, p in enumerate(ring(300, 150, 100, 190))]
    u.draw("Pencil", *shaky)
    radii = [math.dist(point, (300, 150)) for point in line_of(u.part("track"))]
    assert u.part("track").values["smooth"] and 97 < min(radii) < max(radii) < 102


def test_a_pit_has_no_floor_and_its_sides_are_walls(u):
    u.draw("Pit", (200, GROUND), (300, GROUND))
    u.bench.put(BodyPlan("ball", values={"x": 230, "y": 330, "vx": 5, "solid": True}))
    u.press("Space")
    u.wait(60)
    x, y = u.scene.objects["ball"].getXY()
    assert 200 < x < 300 and y > 800


def test_motors_pinned_through_drawn_wheels_drive_the_cart(cart):
    assert cart.app.stage.hand.tool is None  # nothing is left to pin
    assert [cart.part(wheel).rules[0].to for wheel in ("disc", "disc2")] == ["box", "box"]
    cart.press("Space")
    cart.wait(90)
    rolling = 6 / 60 * cart.scene.objects["disc"].radius
    assert cart.scene.objects["box"].getVelX() == pytest.approx(rolling, rel=0.02)


def test_a_wheel_drawn_on_a_box_that_has_fallen_starts_on_it():
    u = Builder.starting("Side view")
    u.draw("Box", (100, 100), (220, 160))
    u.wait(70)
    u.click("Disc")
    u.click(u.pixel((120, 270)))
    u.wait(30)
    u.click("Hinge")
    u.click(u.pixel((120, 270)))
    assert u.part("disc").rules[0].to == "box"
    assert u.part("box").start == pytest.approx((160, GROUND - 30), abs=1)


def test_a_hinge_on_one_body_pins_that_point_to_the_world_and_a_weld_fixes_it(u):
    u.draw("Box", (100, 100), (200, 120))
    u.draw("Box", (300, 100), (400, 120))
    for tool, place in ("Hinge", (110, 110)), ("Weld", (310, 110)):
        u.click(tool)
        u.click(u.pixel(place))
    u.press("Space")
    u.wait(20)
    swung = u.scene.objects["box"].getXY()
    assert math.dist(swung, (110, 110)) == pytest.approx(40, abs=1) and swung.y > 130
    assert u.scene.objects["box2"].getXY() == u.part("box2").start


def test_a_machine_moves_turns_grows_and_is_copied_whole_and_each_is_one_step(cart, tmp_path):
    u, worlds, apart = cart, [cart.world], start_distance(cart, "disc", "disc2")

    def step(start, end):
        u.carry(start, end)
        worlds.append(u.world)

    step(u.at("box"), u.pixel((300, 150)))
    assert u.part("disc").start == pytest.approx((260, 161), abs=1.5)
    handle, centre = u.tipped("Drag to turn"), CVector(*u.pixel((300, 161)))
    step(handle, tuple(map(round, (handle - centre).rotated(90) + centre)))
    assert u.part("box").values["heading"] == 90
    assert u.part("disc2").start[1] - u.part("disc").start[1] == pytest.approx(apart)
    step(u.tipped("Drag a copy"), u.pixel((500, 100)))
    assert u.part("disc4").rules[0].to == "box2"
    handle = u.tipped("Resize all")
    step(handle, (handle[0] + 20, handle[1] + 40))
    grown = u.part("box2").values["width"] / u.part("box").values["width"]
    assert grown > 1.1 and start_distance(u, "disc3", "disc4") == pytest.approx(grown * apart)
    path = save_setup(u.app.playback.arranged(), tmp_path / "cart.toml")
    assert read_target(str(path)).world == u.world
    for world in reversed(worlds[:-1]):
        u.press("Ctrl+Z")
        assert u.world == world


def test_a_running_body_hangs_from_where_it_was_grabbed_and_a_rewind_replays_that(u):
    u.draw("Box", (100, 290), (220, GROUND))
    u.press("Space")
    u.drag(u.pixel((110, 300)), u.pixel((150, 200)), u.pixel((200, 80)), release=False)
    u.wait(150)
    hung, frame = u.scene.objects["box"].getXY(), u.scene.frame
    assert hung == pytest.approx((200, 130), abs=4)
    u.send(pygame.MOUSEBUTTONUP, pos=u.pixel((200, 80)), button=1)
    u.wait(20)
    assert u.scene.objects["box"].getY() > 170
    u.app.playback.seek(frame - 1)
    u.app.playback.timeline.catch_up()
    assert u.scene.objects["box"].getXY() == pytest.approx(hung, abs=0.5)


def test_a_pulled_body_does_not_go_through_the_ground(u):
    u.draw("Box", (100, 270), (140, GROUND))
    u.press("Space")
    u.drag(u.at("box"), u.pixel((120, 380)), release=False)
    u.wait(30)
    assert u.scene.objects["box"].getY() == pytest.approx(GROUND - 20, abs=1)


def test_in_a_crowd_a_machine_is_moved_only_when_it_is_let_go(cart):
    cart.bench.put(*(BodyPlan(f"b{n}", values={"x": 10 * n, "y": 30}) for n in range(CROWD)))
    cart.app.shell.redraw()
    before = cart.world
    cart.drag(cart.at("box"), cart.pixel((300, 150)), release=False)
    assert cart.look() and cart.world == before
    cart.send(pygame.MOUSEBUTTONUP, pos=cart.pixel((300, 150)), button=1)
    assert cart.part("disc").start == pytest.approx((260, 161), abs=1.5)

"""Each thing on the palette does its job as soon as it is dropped."""

import math
from dataclasses import replace

import pytest

from game.physics.vector import CVector
from game.replay import prediction
from game.sandbox.metres import in_other_units
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import RulePlan, WallPlan, World
from game.sim.inputs import Inputs
from game.sim.setup import Setup
from game.ui.editor.things import THINGS
from game.ui.editor.tools import give
from tests.ui.editor.builder import Builder

GROUND = WallPlan("ground", ((-600, 320), (1800, 320)), (), {"friction": 0.6})
SIDE = World(values={"gravity": 0.3}, walls=(GROUND,), backdrop="hills")


@pytest.fixture(autouse=True)
def short_futures(monkeypatch):
    monkeypatch.setattr(prediction, "SECONDS_AHEAD", 0)


def built(world, **places):
    u = Builder()
    u.bench.change(world)
    for name, place in places.items():
        u.app.shell.redraw()
        u.look()
        next(t for t in THINGS if t.name == name.rstrip("0123456789")).drop(u.bench, place)
    return u


def run(u, frames, keys="", steer=(0, 0), each=lambda scene: None):
    scene = Setup(Sandbox, world=u.world).build()
    for _frame in range(frames):
        scene.advance(Inputs(steer=CVector(*steer), keys_down=frozenset(keys)))
        each(scene)
    return scene


@pytest.mark.parametrize(
    ("keys", "least", "most"), [("D", 250, 600), ("A", -600, -250), ("", -1, 1)]
)
def test_a_buggy_is_driven_by_the_keys_and_followed(keys, least, most):
    u = built(SIDE, buggy=(200, 296))
    buggy = run(u, 100, keys).objects["buggy"]
    assert least < buggy.getX() - 200 < most and math.cos(buggy.state.angle) > 0.99
    assert u.world.follow == "buggy"


def test_a_buggy_drives_in_metres_too():
    world = in_other_units(SIDE)
    u = built(replace(world, values={"gravity": 9.8}), buggy=(5, 2))
    buggy = run(u, 120, "D").objects["buggy"]
    assert buggy.getX() > 5 + buggy.size and math.cos(buggy.state.angle) > 0.99


def test_wheels_on_a_plank_make_a_car_even_if_the_plank_has_fallen_since():
    u = built(SIDE, plank=(200, 200))
    u.app.playback.advance(60, Inputs(), math.inf)
    for x in (150, 250):
        u.app.shell.redraw()
        u.look()
        next(t for t in THINGS if t.name == "wheel").drop(u.bench, (x, u.scene.objects["plank"].mY))
    assert u.part("wheel").start == pytest.approx((150, 200), abs=1)
    assert run(u, 120, "D").objects["plank"].getX() > 450


def test_a_thruster_lifts_the_crate_that_it_is_put_on_while_its_key_is_held():
    u = built(SIDE, crate=(200, 304), thruster=(200, 300))
    assert run(u, 40).objects["crate"].getY() == pytest.approx(304, abs=0.5)
    assert run(u, 40, "W").objects["crate"].getY() < 200


def test_a_weight_on_a_seesaw_throws_a_crate():
    u, heights = built(SIDE, seesaw=(320, 280), crate=(245, 258), weight=(395, 60)), []
    run(u, 110, each=lambda scene: heights.append(scene.objects["crate"].getY()))
    assert min(heights) < 120


def test_a_bouncer_gives_a_crate_its_height_back():
    u, heights = built(SIDE, bouncer=(320, 310), crate=(320, 100)), []
    run(u, 80, each=lambda scene: heights.append(scene.objects["crate"].getY()))
    assert max(heights) > 270 and min(heights[50:]) == pytest.approx(100, abs=12)


@pytest.mark.parametrize("order", [("ship", "enemy"), ("enemy", "ship")])
def test_a_ships_shots_burst_an_enemy(order):
    places = {"ship": (100, 180), "enemy": (400, 180)}
    u = built(World(), **{name: places[name] for name in order})
    assert run(u, 40).score == 0
    scene = run(u, 40, "F")
    assert scene.score == 10 and "enemy" not in scene.objects


def test_a_spike_hurts_and_a_flag_wins():
    u = built(SIDE, flag=(400, 298), spike=(250, 312), jumper=(100, 303))
    scene = run(u, 100, steer=(1, 0))
    assert (scene.lives, scene.outcome, u.world.follow) == (2, "won", "jumper")


def test_a_pit_loses_and_a_platform_carries_the_jumper_over_it():
    pit = replace(SIDE, walls=(replace(GROUND, points=((0, 320), (50, 320))),))
    assert run(built(pit, jumper=(100, 280), flag=(600, 298)), 60).outcome == "lost"
    scene = run(built(pit, platform=(100, 304), jumper=(100, 280)), 150)
    assert scene.objects["jumper"].getX() == pytest.approx(220, abs=3)


def test_the_master_pushes_a_crate_and_the_floor_stops_it():
    u = built(World(backdrop="meadow"), master=(100, 180), crate=(160, 180))
    scene = run(u, 12, steer=(1, 0))
    for _frame in range(140):
        scene.advance(Inputs())
    crate = scene.objects["crate"]
    assert crate.getX() > 200 and crate.getVelXY().length() < 1e-6


def test_the_flyer_tows_a_crate_and_a_cannon_knocks_one_over():
    u = built(SIDE, flyer=(100, 220), crate=(100, 304))
    give(u.bench, u.world, "crate", RulePlan("rope", to="flyer"))
    assert run(u, 120).objects["crate"].getX() > 150
    u = built(SIDE, cannon=(100, 300), crate=(305, 304))
    assert run(u, 120).objects["crate"].getX() > 315


def test_two_of_a_thing_keep_their_own_joints():
    u = built(SIDE, buggy=(100, 296), buggy2=(300, 296))
    assert {rule.to for rule in u.part("rear_wheel2").rules} == {"buggy2"}
    assert not any(rule.do == "fall" for body in u.world.bodies for rule in body.rules)


def test_what_is_dropped_in_the_earth_stands_on_the_ground():
    u = built(replace(SIDE, walls=(replace(GROUND, values={"ground": True}),)), crate=(100, 400))
    assert u.part("crate").start == (100, 320 - 16)


def hillside(units, slope):
    """Too steep for sliding friction to stop a crate, but not for static friction to hold it."""
    k, gravity = (1, 0.3) if units == "pixels" else (0.02, 9.8)
    points = (0, (180 - 320 * slope) * k), (640 * k, (180 + 320 * slope) * k)
    rough = {"friction": 0.1, "static_friction": 2}
    return World(units, {"gravity": gravity}, walls=(WallPlan("hill", points, (), rough),)), k


def assert_is_held_flush(u, slope):
    crate = u.part("crate")
    assert math.tan(math.radians(crate.values["heading"])) == pytest.approx(slope)
    assert run(u, 30).objects["crate"].getXY() == pytest.approx(crate.start, abs=1e-7)


@pytest.mark.parametrize("units", ["pixels", "metres"])
@pytest.mark.parametrize("slope", [0.5, -0.6])
def test_a_crate_that_is_dropped_on_a_slope_is_held_by_static_friction(units, slope):
    world, k = hillside(units, slope)
    u = built(world, crate=(320 * k, (175 if units == "pixels" else 185) * k))
    assert_is_held_flush(u, slope)
    u.app.playback.paused = False
    u.wait(5)
    u.press("Home")
    assert_is_held_flush(u, slope)


def test_a_crate_that_is_carried_to_a_slope_lies_on_it_unless_it_was_tilted_on_purpose():
    u = built(hillside("pixels", 0.5)[0], crate=(400, 60), plank=(500, 60))
    u.carry(u.at("crate"), u.pixel((200, 100)))
    assert_is_held_flush(u, 0.5)
    u.bench.put(replace(u.part("plank"), values={**u.part("plank").values, "heading": 70}))
    u.carry(u.at("plank"), u.pixel((400, 212)))
    assert u.part("plank").values["heading"] == 70


def test_dropping_a_jumper_on_the_ground_leaves_the_view_where_it_was():
    ground = replace(GROUND, points=((-600, 310), (1800, 310)))
    scene = run(built(replace(SIDE, walls=(ground,)), jumper=(120, 293)), 10)
    assert scene.view()[:4] == pytest.approx((0, 0, 640, 360), abs=0.5)

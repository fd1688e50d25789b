"""A world as a Scene: its constants, touches, outcome and edits."""

from dataclasses import replace

import pytest
from pytest import approx

from game import METRES, Constant, CVector, Inputs, Push, Sandbox, rules
from game.physics.grid import Grid
from game.replay.edits import Move, Rebuild, Tweak
from game.replay.live_code import watch_step
from game.replay.timeline import Timeline
from game.sandbox.world import Challenge
from game.sim.setup import Setup
from game.text.parsing import UserError
from tests.worlds import (
    ball,
    body,
    measure,
    metres,
    motion,
    pixels,
    read,
    rule,
    run,
    touch,
    wall,
    world,
)

SPRINGS = body(
    "bob", rule("spring", (0, 0)), rule("spring", (9, 0), stiffness=3), rule("fall"), x=2
)
GEMS = [body(f"g{n}", tags=["gem"], x=100 * n) for n in (1, 2)]


def test_constants_have_short_names_where_they_can_and_the_worlds_values_as_defaults():
    scene = metres(SPRINGS, wall("floor", (0, -9), (1, -9)), gravity=2)
    listed = scene.list_constants()
    assert {"bob.gravity", "bob.spring2.stiffness", "bob.mass", "floor.friction"} <= listed.keys()
    assert "bob.fall.gravity" not in listed and listed["gravity"].default == 2
    assert (listed["bob.spring2.stiffness"].default, listed["bob.spring.stiffness"].unit) == (
        3,
        "N/m",
    )
    assert listed["bob.x"].starting and not listed["bob.mass"].starting
    assert scene.match_constant("Bob.Fall.Gravity") == "bob.gravity"
    with pytest.raises(UserError):
        scene.match_constant("bob.stiffness")


def test_a_value_set_at_the_start_is_the_same_as_one_in_the_world():
    setup = Setup(Sandbox, world=world("metres", SPRINGS))
    typed = setup.with_typed([("bob.fall.gravity", "1"), ("bob.x", "4"), ("gravity", 3)]).build()
    assert Setup.of(typed).values == {"bob.gravity": 1, "bob.x": 4, "gravity": 3}
    assert motion(run(Sandbox(world=typed.world_now()), 9), "bob") == motion(run(typed, 9), "bob")


def test_a_tweak_acts_from_now_on_and_reaches_the_copies_of_a_template():
    gun = body("gun", rule("emit", what="shot", every=99, speed=0))
    scene = run(pixels(gun, body("shot", rule("accelerate"), template=True)), 10)
    Tweak("shot.ax", 2).apply(scene)
    assert read(run(scene, 3), "shot_1.vx", "shot.ax * 0") == (6, None)
    assert "shot.ax" in scene.list_constants(["shot_1"])


def test_a_rods_length_is_measured_until_it_is_tuned():
    scene = run(metres(body("bob", rule("rod", (0, 0)), x=3, y=4)), 1)
    assert scene.constant_value("bob.length") == 5
    Tweak("bob.length", 10).apply(scene)
    assert motion(run(scene, 2), "bob") == approx((6, 8, 0, 0))
    assert Setup.of(scene).values == {"bob.length": 10}


def test_measures_work_out_their_units_and_build_on_one_another():
    scene = metres(
        body("a", vx=3, mass=2), measure("p", "a.mass * a.vx"), measure("e", "p^2 / a.mass / 2")
    )
    measures = scene.list_measures()
    assert (measures["e"].read(scene).value, measures["e"].unit) == (9, "J")


def test_a_fast_body_collects_what_it_passes_and_wins():
    challenge = Challenge("count(gem) = 0", stars=("time < 1", "time < 0.5"))
    scene = pixels(
        body("a", vx=300), *GEMS, touch("a", "gem", "collect", points=10), challenge=challenge
    )
    run(scene, 5)
    assert (scene.outcome, scene.score, scene.stars) == ("won", 20, (True, True, False))
    assert (scene.ended_at, list(scene.objects), read(scene, "a.x")) == (1, ["a"], 300)
    assert [burst.sound for burst in scene.bursts] == ["gem", "gem"]


def test_a_touch_fires_once_as_it_begins_even_along_a_wall_of_many_pieces():
    line = wall("line", *[(x, 5) for x in range(50, 300, 10)])
    scene = pixels(
        body("a", vx=3), *GEMS, line, touch("a", "gem", points=1), touch("a", "line", points=10)
    )
    assert run(scene, 120).score == 12


@pytest.mark.parametrize(("mercy", "lives", "outcome"), [(0, 0, "lost"), (30, 1, None)])
def test_hurts_take_lives_but_not_in_the_moment_of_mercy(mercy, lives, outcome):
    scene = pixels(body("a", vx=10), *GEMS, touch("a", "gem", "hurt"), lives=2, mercy=mercy)
    assert (run(scene, 40).lives, scene.outcome) == (lives, outcome)


def test_burst_takes_both_and_respawn_brings_one_back():
    scene = pixels(body("a", vx=10), *GEMS, touch("a", "gem", "burst", "respawn"))
    assert list(run(scene, 20).objects) == ["g2"]
    assert read(run(scene, 60), "count(gem)", "g1.x", "count(a)") == (2, 100, 0)


@pytest.mark.parametrize("make", [pixels, metres])
def test_pass_lets_solids_through_and_stick_joins_them(make):
    things = ball("a", vx=4, size=1), ball("b", x=2, y=0.3, mass=3, size=1)
    assert read(run(make(*things, touch("a", "b", "pass")), 60), "a.vx", "b.vx") == (4, 0)
    stuck = run(make(*things, touch("a", "b", "stick", points=1)), 60)
    assert read(stuck, "a.vx", "b.vx", "b.y - a.y", "score") == approx((1, 1, 0.3, 1))


def test_a_dart_sticks_in_a_wall():
    scene = metres(
        ball("dart", vx=9), wall("w", (5, -9), (5, 9)), touch("dart", "w", "stick"), gravity=2
    )
    assert motion(run(scene, 90), "dart") == approx((4.5, -0.25, 0, 0))


def test_a_world_in_metres_stops_at_the_moment_of_its_outcome():
    scene = run(metres(body("a", vx=7), challenge=Challenge("score > 0", lose="a.x > 1")), 30)
    assert (scene.outcome, read(scene, "a.x"), scene.time) == ("lost", approx(1), approx(1 / 7))


def test_a_rebuild_changes_what_differs_and_can_be_replayed():
    first = world("pixels", body("a", vx=1), body("b", vx=1), body("c", vx=1), measure("m", "c.x"))
    second = world(
        "pixels",
        body("a", rule("accelerate", ay=1), vx=1),
        body("b", vx=1, y=50),
        body("d", x=7),
        measure("n", "d.x"),
    )
    timeline = Timeline(Setup(Sandbox, world=first))
    for frame in range(20):
        if frame == 10:
            timeline.apply(Rebuild(second))
        timeline.step(Inputs())
    ends = {"a": (20, 55, 1, 10), "b": (10, 50, 1, 0), "d": (7, 0, 0, 0)}
    for _again in range(2):
        assert {name: motion(timeline.scene, name) for name in timeline.scene.objects} == ends
        for frame in (3, 20):
            timeline.seek(frame)
            timeline.catch_up()
    assert Setup.of(timeline.scene).world is second
    assert [list(timeline.recording.at(frame).readings) for frame in (9, 10)] == [["m"], ["n"]]


def test_deleting_a_body_and_undoing_that_gives_the_same_run():
    plan = world("metres", SPRINGS, body("tail", rule("rope", "bob"), x=3), gravity=5)
    scene, untouched = (run(Sandbox(world=plan), 20) for _one in range(2))
    Rebuild(replace(plan, bodies=plan.bodies[:1])).apply(scene)
    Rebuild(plan).apply(scene)
    assert motion(run(scene, 20), "tail") == approx(motion(run(untouched, 20), "tail"), abs=1e-5)


def test_a_navigator_plans_again_when_the_grid_changes():
    plan = world("pixels", body("a", rule("navigate", (100, 0))), grid=Grid("square", 20))
    scene = run(Sandbox(world=plan), 5)
    Rebuild(replace(plan, grid=Grid("square", 20, frozenset({(3, 0)})))).apply(scene)
    assert max(abs(read(run(scene, 1), "a.y")) for _frame in range(70)) == approx(20)
    assert read(scene, "a.x") == approx(100)


def test_a_held_body_stays_in_the_hand_and_is_thrown():
    scene = metres(body("a"), gravity=10)
    Move("a", CVector(1, 2), held=True).apply(scene)
    assert motion(run(scene, 9), "a") == (1, 2, 0, 0)
    Move("a", velocity=CVector(3, 0)).apply(scene)
    assert motion(run(scene, 60), "a") == approx((4, -3, 3, -10))


def test_the_code_view_shows_each_rule_of_the_chosen_body_with_its_values():
    scene = run(pixels(body("a", rule("force", fx=2), rule("drag", linear=0.5), mass=4)), 3)
    listings = {found.title: found for found in watch_step(scene, Inputs(), "a")}
    assert list(listings) == ["Force.push", "Drag.push", "CGameObject.update"]
    assert "body.mass = 4" in "".join(listings["Force.push"].values.values())


@pytest.mark.parametrize("size", [0.02, 7e6])
def test_the_view_fits_the_action_and_holds_still(size):
    scene = metres(body("a", rule("spring", (0, 0), length=size), x=1.5 * size))
    view = scene.view()
    assert view.min_x < 0 and 1.5 * size < view.max_x < 2 * size
    assert run(scene, 120).view() == view and scene.objects["a"].size < size / 2


class Pull(Push):
    strength = Constant(4, "Strength")

    def push(self, body, target, world):
        return (target.getXY() - body.getXY()) * self.strength


class Own(Sandbox):
    units = METRES

    def setup(self):
        self.set_world(gravity=1)
        self.add_body("a", Pull(to=(0, 0)), rules.Fall(gravity=-1), x=1)
        self.add_measure("quarter", "time", when="a.x = 0")


def test_a_students_rule_combines_with_ours_and_has_live_constants():
    scene = run(Setup(Own).with_typed([("a.strength", 9)]).build(), 40)
    assert read(scene, "quarter", "a.y") == approx((3.14159265 / 6, 0))
    assert motion(run(Setup.of(scene).build(), 40), "a") == motion(scene, "a")

"""Each rule in a world of pixels, against its actor or against what it promises."""

import math
from collections import deque
from itertools import pairwise
from random import Random

import pytest
from pytest import approx

from game import CCannonball, CCar, CCruiser, CDragon, CFlyer, CMaster, CNave, CVector, Inputs
from game.physics.grid import Grid
from game.replay.edits import Move, Tweak
from tests.worlds import ball, body, metres, motion, pixels, read, rule, run, wall

FLOOR = wall("floor", (0, 300), (400, 300))
RIGHT, UP = Inputs(steer=CVector(1, 0)), Inputs(action_held=True)


def state(mover):
    return (*mover.getXY(), *mover.getVelXY(), mover.getHeading())


def test_a_dragon_chases_a_car_as_the_actors_do():
    scene = pixels(
        body("dragon", rule("ease", "car"), x=10, y=20),
        body("car", rule("circle", (320, 180), radius=100, drift=0.5), x=500, y=180),
    )
    car = CCar()
    car.drift = 0.5
    dragon = CDragon(car)
    dragon.setXY(10, 20)
    for _frame in range(200):
        car.update(), dragon.update(), run(scene, 1)
        assert state(scene.objects["car"]) == approx(state(car), abs=1e-9)
        assert state(scene.objects["dragon"]) == approx(state(dragon), abs=1e-9)


@pytest.mark.parametrize("values", [{}, {"degree": 3, "even_speed": True, "step": 0.02}])
def test_curve_is_the_flyer(values):
    scene, flyer = pixels(body("bird", rule("curve", **values))), CFlyer()
    vars(flyer).update(values)
    flyer.onTweak()
    for _frame in range(230):
        assert state(scene.objects["bird"]) == state(flyer)
        flyer.update(), run(scene, 1)


@pytest.mark.parametrize("walk", ["follow", "click"])
def test_walk_is_the_master(walk):
    scene, master = pixels(body("master", rule("walk", "pointer", walk=walk))), CMaster()
    master.walk = walk
    for inputs in (Inputs(CVector(90, 33)), RIGHT, Inputs(CVector(1, 2), CVector(50, 7)), Inputs()):
        for _frame in range(25):
            master.obey(inputs), master.update(), run(scene, 1, inputs)
            assert state(scene.objects["master"]) == approx(state(master), abs=1e-9)


def test_cruise_with_keys_is_the_cruiser():
    scene = pixels(body("ship", rule("cruise"), rule("keys"), x=600, y=30, vx=2, edge="wrap"))
    ship = CCruiser(CNave.TYPE_GOLD)
    ship.setXY(600, 30)
    for steer in (CVector(), CVector(0, -1), CVector()):
        for _frame in range(40):
            ship.mSteer = steer
            ship.update(), run(scene, 1, Inputs(steer=steer))
            assert state(scene.objects["ship"]) == approx(state(ship), abs=1e-9)


def test_launch_again_is_the_cannonball():
    rules = rule("launch", angle=62, again=True), rule("fall", gravity=0.11)
    scene, shot = pixels(body("shot", *rules, x=46, y=338)), CCannonball(CVector(46, 338))
    for _frame in range(320):
        shot.update(), run(scene, 1)
        assert motion(scene, "shot") == approx(state(shot)[:4], abs=1e-9)


def test_pushes_add_up_and_move_as_a_game_does():
    pushes = rule("accelerate", ax=0.04), rule("force", fx=0.12)
    assert read(run(pixels(body("a", *pushes, mass=2)), 60), "a.x", "a.ax") == approx((183, 0.1))


@pytest.mark.parametrize(("condition", "frames"), [("time < 30", 30), ("time > 50", 10)])
def test_a_rule_works_while_its_condition_holds(condition, frames):
    scene = pixels(body("a", rule("accelerate", ax=1, only_while=condition)))
    assert read(run(scene, 60), "a.vx") == frames


def test_a_drive_is_switched_inside_the_frame():
    scene = metres(body("a", rule("walk", (99, 0), speed=2, only_while="0.21 < time < 0.705")))
    assert motion(run(scene, 60), "a") == approx((0.99, 0, 0, 0))


def test_a_drive_sees_where_a_bouncing_target_ends_the_frame():
    scene = pixels(body("shadow", rule("ease", "ball", divisor=1)), ball("ball", x=99, vy=7), FLOOR)
    for _frame in range(60):
        assert motion(run(scene, 1), "shadow")[:2] == approx(motion(scene, "ball")[:2])


def test_a_ring_of_drives_sees_where_the_frame_began():
    scene = pixels(body("a", rule("ease", "b")), body("b", rule("ease", "a"), x=80))
    assert read(run(scene, 1), "a.x", "b.x") == (20, 60)


@pytest.mark.parametrize(
    "do", ["ease", "walk", "seek", "flee", "spring", "attract", "rod", "tween"]
)
def test_exactly_on_its_target_it_keeps_its_place_and_heading(do):
    scene = run(pixels(body("a", rule(do, "b"), x=5, heading=30), body("b", x=5)), 20)
    assert state(scene.objects["a"]) == (5, 0, 0, 0, 30)


def test_a_tag_means_the_nearest_and_a_rule_rests_without_one():
    gems = [body(f"g{x}", tags=["gem"], x=x, vy=vy, edge="die") for x, vy in ((50, -1), (300, 9))]
    scene = pixels(body("a", rule("walk", "gem", speed=1), tags=["gem"], x=100), *gems)
    assert read(run(scene, 1), "a.vx") < 0 < read(run(scene, 1), "a.vx")
    assert read(run(scene, 60), "a.speed", "count(gem)") == (0, 1)


def test_a_tween_arrives_on_time_and_turns_back():
    scene = pixels(body("a", rule("tween", (100, 0), duration=60, easing="quad_in", ends="turn")))
    assert [read(run(scene, 30), "a.x") for _half in range(4)] == approx([25, 100, 25, 0])


def test_seek_arrives_from_a_sideways_start_without_going_round():
    scene = pixels(body("a", rule("seek", (0, 0), slow_within=60), x=200, vy=4))
    assert all(read(run(scene, 1), "a.x") > -1 for _frame in range(400))
    assert math.hypot(*motion(scene, "a")) < 1e-3


def test_leading_catches_a_crossing_target_sooner():
    def frames_to_catch(lead):
        scene = pixels(body("hawk", rule("seek", "dove", lead=lead)), body("dove", x=200, vy=3))
        return next(n for n in range(999) if read(run(scene, 1), "distance(hawk, dove)") < 20)

    assert frames_to_catch(True) < frames_to_catch(False)


def test_a_flock_lines_up_and_keeps_apart():
    dice, rules = Random(1), (rule("flock", "bird", range=60), rule("cruise"))
    places = [(dice.uniform(0, 90), dice.uniform(0, 90), dice.uniform(0, 200)) for _n in range(15)]
    birds = [
        body(f"b{n}", *rules, tags=["bird"], x=x, y=y, heading=heading)
        for n, (x, y, heading) in enumerate(places)
    ]
    scene = run(pixels(*birds), 200)
    assert read(scene, "sqrt(momentum_x^2 + momentum_y^2)") > 0.9 * 15 * 2
    assert read(scene, "distance(bird, bird)") > 8


def test_a_stroll_depends_on_the_seed_and_on_nobody_else():
    def end(*others, seed=0):
        return motion(run(pixels(*others, body("a", rule("wander")), seed=seed), 90), "a")

    assert end() == end(body("b", rule("wander"))) != end(seed=1)
    assert math.hypot(*end()[2:]) == approx(1.5, rel=0.3)


def hero(**keys):
    jumper = ball("hero", rule("keys", style="jump", **keys), x=390, y=288, restitution=0)
    return pixels(jumper, FLOOR, gravity=0.5)


def highest(scene, *spells):
    return max(288 - read(run(scene, 1, i), "hero.y") for i, n in spells for _frame in range(n))


def test_a_held_jump_reaches_its_height_and_a_tap_does_not():
    assert highest(hero(jump_height=80), (UP, 50)) == approx(80, abs=0.1)
    assert 20 < highest(hero(jump_height=80), (UP, 1), (Inputs(), 40)) < 30


@pytest.mark.parametrize(("coyote_time", "jumps"), [(8, True), (0, False)])
def test_a_jump_just_after_the_edge(coyote_time, jumps):
    scene = hero(coyote_time=coyote_time, thrust=5, top_speed=5)
    assert (highest(scene, (RIGHT, 7), (UP, 20)) > 30) == jumps


@pytest.mark.parametrize(("jump_buffer", "jumps"), [(8, True), (0, False)])
def test_a_jump_just_before_landing(jump_buffer, jumps):
    scene = hero(jump_buffer=jump_buffer, coyote_time=0)
    Move("hero", CVector(200, 238)).apply(scene)
    run(run(scene, 10), 6, UP)
    assert (highest(scene, (UP, 15)) > 60) == jumps


def test_a_car_turns_and_drives_the_way_it_points():
    scene = pixels(body("car", rule("keys", style="drive", turn=3, top_speed=2)))
    run(run(scene, 30, RIGHT), 30, Inputs(steer=CVector(0, -1)))
    assert read(scene, "car.heading", "car.vx", "car.vy") == approx((90, 0, 2))


def test_the_keys_go_to_the_chosen_body_or_else_the_first():
    scene = pixels(body("a", rule("keys")), body("b", rule("keys")))
    assert read(run(scene, 1, RIGHT), "a.vx", "b.vx") == (0.3, 0)
    assert read(run(scene, 1, Inputs(steer=CVector(1, 0), chosen="b")), "a.vx", "b.vx") == (
        0.3,
        0.3,
    )


def test_emit_names_its_copies_and_they_live_their_life():
    gun = ball("gun", rule("emit", what="shot", every=10, angle=90, life=25), y=300)
    scene = run(pixels(gun, ball("shot", template=True)), 41)
    assert list(scene.objects) == ["gun", "shot_3", "shot_4", "shot_5"]
    assert read(scene, "count(shot)", "shot_3.y", "gun.speed") == (3, 300 - 21 * 5, 0)


@pytest.mark.parametrize("make", [pixels, metres])
def test_f_lobs_a_shot_through_its_target(make):
    time = 30 if make is pixels else 0.5
    gun = body("gun", rule("emit", (40, 9), "shot", every=0, lob=time), fixed=True)
    scene = run(make(gun, body("shot", template=True), gravity=0.3), 5)
    run(run(scene, 1, Inputs(action=True)), 29)
    assert read(scene, "count(shot)", "shot_1.x", "shot_1.y") == approx((1, 40, 9))


def steps_by_flooding(grid, start, goal):
    steps, queue, extent = {start: 0}, deque([start]), grid.extent(map(grid.centre, (start, goal)))
    while queue:
        for near in grid.neighbours(cell := queue.popleft()):
            if near not in steps and near not in grid.blocked and extent.holds(near):
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps.get(goal, 0)


@pytest.mark.parametrize("kind", ["hex", "square"])
@pytest.mark.parametrize("seed", range(4))
def test_navigate_walks_as_short_a_way_as_flooding_finds(kind, seed):
    dice = Random(seed)
    blocked = {(dice.randrange(9), dice.randrange(9)) for _n in range(40)} - {(1, 1), (6, 6)}
    grid = Grid(kind, 20, frozenset(blocked))
    (x, y), goal = grid.centre((1, 1)), grid.centre((6, 6))
    walker = body("a", rule("navigate", goal, speed=7), x=x, y=y)
    scene = pixels(walker, grid=grid)
    places = [motion(run(scene, 1), "a")[:2] for _frame in range(100)]
    frames = sum(before != after for before, after in pairwise([(x, y), *places]))
    assert frames == math.ceil(steps_by_flooding(grid, (1, 1), (6, 6)) * 20 / 7)
    assert not blocked & set(map(grid.cell_at, places))


def test_a_dragged_car_takes_its_track_and_a_tuned_one_stands_on_it():
    scene = run(pixels(body("car", rule("circle", (0, 0)), y=50)), 10)
    Move("car", scene.objects["car"].getXY() + (7, 0), held=True).apply(scene)
    held = motion(scene, "car")[:2]
    assert motion(run(scene, 5), "car")[:2] == held
    Move("car").apply(scene)
    assert math.dist(motion(run(scene, 9), "car")[:2], (7, 0)) == approx(50)
    Tweak("car.radius", 80).apply(scene)
    assert math.dist(motion(scene, "car")[:2], (7, 0)) == approx(80)


def test_f_fires_along_its_angle_until_there_is_a_pointer():
    gun = body("gun", rule("emit", "pointer", "shot", every=0, angle=90))
    scene = run(pixels(gun, body("shot", template=True)), 1, Inputs(action=True))
    run(scene, 1, Inputs(CVector(9, 0), action=True))
    assert read(scene, "shot_1.vy", "shot_2.vx") == (-5, 5)

"""What holds in any world, tried on seeded random ones; and the ways that engines fail."""

import math
from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from game import CVector, Sandbox
from game.physics.grid import Grid
from game.replay.edits import Move
from game.replay.snapshots import restore, snapshot
from game.sim.motion import has_flown_off
from game.text.remarks import remarks
from tests.worlds import (
    ball,
    body,
    box,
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

both = pytest.mark.parametrize("units", ["pixels", "metres"])
GRAVITY, SPEED = {"pixels": -0.01, "metres": 9.8}, {"pixels": 0.1, "metres": 4}


def crowd(seed, count, speed, *, ratio=10, links=False, **values):
    """Discs in a box 10 wide, none touching."""
    dice, side, discs = Random(seed), math.ceil(math.sqrt(count)), []
    for n in range(count):
        x, y = ((k + 0.5 + dice.uniform(-0.1, 0.1)) * 10 / side for k in divmod(n, side))
        tie = rule(dice.choice(["rod", "rope", "spring"]), f"d{n - 1}")
        own = {
            "vx": dice.uniform(-speed, speed),
            "vy": dice.uniform(-speed, speed),
            "mass": dice.choice([1, ratio]),
            "size": dice.uniform(4, 7.5) / side,
            "restitution": dice.choice([0, 0.5, 1]),
            "friction": dice.choice([0, 0.4]),
        }
        discs.append(ball(f"d{n}", *[tie] * (links and n % 3 == 1), x=x, y=y, **own | values))
    return discs


def everyone(scene):
    return [part for name in sorted(scene.objects) for part in motion(scene, name)]


@pytest.mark.parametrize("count", [9, 70])
@pytest.mark.parametrize("seed", range(2))
def test_momentum_is_kept(seed, count):
    scene = metres(*crowd(seed, count, 8, links=True))
    before = read(scene, "momentum_x", "momentum_y")
    assert read(run(scene, 25), "momentum_x", "momentum_y") == approx(before, abs=1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_energy_never_grows_in_a_passive_world(seed):
    scene = metres(*crowd(seed, 5, 4, links=seed % 2), box(10, 10), gravity=9.8)
    start = energy = read(scene, "energy")
    for _frame in range(120):
        before, energy = energy, read(run(scene, 1), "energy")
        assert energy < before + 1e-5 * start


@pytest.mark.parametrize("count", [9, 80])
def test_an_elastic_gas_keeps_its_energy(count):
    scene = metres(*crowd(1, count, 6, restitution=1, friction=0), box(10, 10), gravity=2)
    energy = read(scene, "energy")
    assert read(run(scene, 60), "energy") == approx(energy, rel=1e-9 if count < 10 else 1e-3)


@both
@pytest.mark.parametrize(("speed", "count"), [(1, 9), (300, 4)])
def test_nothing_leaves_a_closed_box(units, speed, count):
    discs = crowd(2, count, speed * SPEED[units], ratio=1000)
    scene = Sandbox(world=world(units, *discs, box(10, 10), gravity=GRAVITY[units] * 5))
    for _frame in range(50):
        assert all(0 < part < 10 for d in run(scene, 1).objects.values() for part in d.getXY())


@both
def test_a_copy_steps_exactly_as_its_original(units):
    discs = crowd(3, 9, SPEED[units], links=units == "metres")
    scene = run(Sandbox(world=world(units, *discs, box(10, 10), gravity=GRAVITY[units])), 30)
    copy = restore(snapshot(scene))
    assert everyone(run(copy, 30)) == everyone(run(scene, 30))


@both
def test_the_order_of_the_tables_changes_nothing(units):
    plan = world(units, *crowd(4, 9, SPEED[units]), box(10, 10), gravity=GRAVITY[units])
    other = replace(plan, bodies=plan.bodies[::-1])
    assert everyone(run(Sandbox(world=plan), 50)) == everyone(run(Sandbox(world=other), 50))


@both
def test_a_pile_comes_to_rest_stays_exactly_still_and_wakes_when_struck(units):
    discs = crowd(5, 9, 0, restitution=0.2, friction=0.5, size=2.6)
    scene = run(Sandbox(world=world(units, *discs, box(10, 10), gravity=GRAVITY[units] * 3)), 200)
    rest = everyone(scene)
    assert read(scene, "momentum_x") == 0 and not any(
        b.state.is_awake for b in scene.objects.values()
    )
    assert everyone(run(scene, 30)) == rest
    assert read(scene, "distance(d0, d1)") > 2.6 * 0.99
    Move("d0", velocity=CVector(SPEED[units], SPEED[units]) * 5).apply(scene)
    assert everyone(run(scene, 3))[4:] != rest[4:]


@pytest.mark.parametrize("ratio", [10, 1000])
def test_a_light_disc_carries_a_heavy_one(ratio):
    stack = [ball(f"d{n}", y=n + 0.5, mass=ratio if n == 4 else 1) for n in range(5)]
    scene = run(metres(*stack, wall("floor", (-5, 0), (5, 0)), gravity=9.8), 60)
    assert motion(scene, "d4") == approx((0, 4.5, 0, 0), abs=1e-5)


@both
def test_discs_on_one_point_are_eased_apart_and_gain_no_speed(units):
    scene = run(Sandbox(world=world(units, ball("a"), ball("b"), ball("c"))), 30)
    gaps = read(scene, "distance(a, b) / a.size", "distance(b, c) / a.size")
    assert all(0.999 < gap < 2.1 for gap in gaps) and read(scene, "energy") == 0


def test_an_elastic_ball_in_pixels_keeps_its_height():
    scene = pixels(ball("a", y=40), wall("floor", (-9, 300), (9, 300)), gravity=0.37)
    tops = [min(read(run(scene, 1), "a.y") for _frame in range(80)) for _spell in range(9)]
    assert tops[1:] == approx([40] * 8, abs=0.37 / 8)


def test_a_pendulum_in_pixels_keeps_its_length_and_its_swing():
    scene = pixels(body("bob", rule("rod", (0, 0)), x=100), gravity=0.2)
    places = [motion(run(scene, 1), "bob")[:2] for _frame in range(900)]
    assert [math.hypot(*place) for place in places] == approx([100] * 900, rel=1e-4)
    assert min(y for _x, y in places[-200:]) == approx(0, abs=2)


@both
@pytest.mark.parametrize("way", [(3, 0), (0, 3), (0, -3)])
def test_a_driven_body_carries_what_rests_on_it(units, way):
    up, time = (1, 1) if units == "metres" else (-1, 60)
    lift = ball("lift", rule("tween", way, duration=time), size=4)
    plan = world(units, lift, ball("rider", y=2.5 * up, size=1), gravity=abs(GRAVITY[units]))
    scene = run(Sandbox(world=plan), 70)
    assert motion(scene, "rider") == approx((way[0], way[1] + 2.5 * up, 0, 0), abs=1e-6)


def test_a_driven_bat_is_as_heavy_as_a_wall():
    scene = pixels(ball("bat", rule("walk", (999, 0), speed=3)), ball("ball", x=50, mass=900))
    assert read(run(scene, 20), "bat.vx", "ball.vx") == approx((3, 6))


def test_blocked_cells_are_walls_with_no_gap_at_a_corner():
    grid = Grid("square", 20, frozenset({(1, 0), (0, 1)}))
    scene = run(pixels(ball("a", vx=3, vy=3, size=2), grid=grid), 9)
    assert motion(scene, "a")[2:] == approx((-3, -3))


def test_a_body_between_two_walls_at_a_wild_speed_makes_every_bounce():
    scene = run(metres(ball("a", x=5, y=5, vx=18 * 60 * 200 + 60), box(10, 10)), 1)
    assert motion(scene, "a") == approx((6, 5, 216060, 0), abs=1e-5)


def test_a_game_that_blows_up_flies_off_and_the_rest_goes_on():
    wild = ball("wild", rule("spring", (0, 0), stiffness=1e9), x=9, mass=1e-6)
    scene = run(pixels(wild, body("calm", y=50, vx=1)), 60)
    assert has_flown_off(scene.objects["wild"])
    assert read(scene, "wild.x", "calm.vx") == (None, 1)


def test_what_cannot_be_solved_is_rolled_back_stopped_and_named_and_the_rest_goes_on():
    wild = ball("wild", rule("spring", (0, 0), stiffness=1e9), x=9, mass=1e-6)
    with remarks() as heard:
        scene = run(metres(wild, body("calm", y=50, vx=1)), 60)
    assert (*motion(scene, "wild"), *motion(scene, "calm")) == approx((9, 0, 0, 0, 1, 50, 1, 0))
    assert heard == scene.warnings() == [scene.caption()] and "wild" in heard[0]


@pytest.mark.parametrize(
    ("edge", "after"), [("wrap", (5, 10)), ("bounce", (635, -10)), ("stop", (640, 0))]
)
def test_the_edge_of_the_world(edge, after):
    assert read(run(pixels(body("a", x=635, vx=10, edge=edge)), 1), "a.x", "a.vx") == after


@pytest.mark.parametrize("do", ["walk", "ease"])
def test_a_solid_chaser_slides_along_a_wall_into_a_corner(do):
    chaser = ball("a", rule(do, (900, 500)), x=50, y=50)
    scene = run(pixels(chaser, box(200, 100), touch("a", "box", points=1)), 90)
    assert (*motion(scene, "a"), scene.score) == approx((188, 88, 0, 0, 1), abs=1e-4)


def test_a_slack_chain_in_pixels_falls_and_settles():
    logs = [
        ball(f"k{n}", rule("rope", f"k{n - 1}", length=37), x=30 * n, size=28, fixed=n == 11)
        for n in range(1, 12)
    ]
    scene = pixels(body("k0", fixed=True), *logs, gravity=0.15)
    assert max(read(run(scene, 5), "energy") for _spell in range(40)) < 0
    assert read(scene, "k5.y") > 60


def test_a_bounce_at_the_edge_loses_height_by_its_restitution_and_comes_to_rest():
    scene = run(pixels(body("a", y=160, edge="bounce", restitution=0.5), gravity=0.25), 45)
    assert min(read(run(scene, 1), "a.y") for _frame in range(30)) == approx(310, abs=3)
    assert read(run(scene, 300), "a.y", "a.vy") == approx((360, 0), abs=0.2)

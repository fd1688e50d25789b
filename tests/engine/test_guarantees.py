"""What holds in every world: tried on the cases where engines fail, and on seeded random ones."""

import math
from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from game import CGameObject, Inputs, Sandbox
from game.engine import compiler
from game.replay.snapshots import restore, snapshot
from tests.engine.machines import everyone, machine, pyramid
from tests.engine.truth import GROUND, G, arc, exactly
from tests.worlds import (
    ball,
    block,
    body,
    box,
    disc,
    measure,
    metres,
    pixels,
    read,
    rule,
    run,
    touch,
    wall,
    world,
)

both = pytest.mark.parametrize("units", ["pixels", "metres"])
UNIT = {"width": 1, "height": 1}


def frames(engine, plain, compiled):
    """Plain Python is given less to do."""
    return plain if engine == "plain" else compiled


def energies(scene, count):
    return [read(scene, "energy"), *(read(run(scene, 1), "energy") for _frame in range(count))]


def greatest_rise(values):
    lowest, rise = values[0], 0
    for value in values:
        lowest, rise = min(lowest, value), max(rise, value - lowest)
    return rise


# No energy from nowhere.


def chain(count, link=0.2, last=1):
    return [
        body(
            f"k{n}",
            rule("rod", f"k{n - 1}" if n > 1 else (0, 0)),
            x=n * link,
            size=link / 2,
            mass=last if n == count else 1,
        )
        for n in range(1, count + 1)
    ]


@pytest.mark.parametrize(("count", "last"), [(15, 1), (20, 100)])
def test_a_chain_of_rods_keeps_its_energy(engine, count, last):
    scene = metres(*chain(count, last=last), gravity=G)
    assert max(map(abs, energies(scene, frames(engine, 30, 720)))) < 1e-4 * 235 * last


@both
def test_a_long_chain_gains_no_energy(engine, units):
    link, gravity = (0.2, G) if units == "metres" else (6, 0.2)
    scene = Sandbox(world=world(units, *chain(60, link), gravity=gravity))
    swing = gravity * link * 60 * 61 / 2
    assert greatest_rise(energies(scene, frames(engine, 20, 600))) < 1e-3 * swing
    assert read(scene, "distance(k1, k2)") == approx(link, rel=0.05)


def test_ten_bodies_that_attract_each_other_keep_their_energy(engine):
    dice, pull = Random(1), rule("attract", "star", strength=1)
    stars = [
        body(
            f"s{n}",
            pull,
            tags=["star"],
            x=dice.uniform(-4, 4),
            y=dice.uniform(-4, 4),
            vx=dice.uniform(-1, 1),
        )
        for n in range(10)
    ]
    values = energies(metres(*stars), frames(engine, 30, 300))
    assert values == approx([values[0]] * len(values), rel=1e-3)


def test_an_elastic_gas_of_boxes_and_discs_keeps_its_energy(engine):
    dice, side = Random(2), frames(engine, 4, 14)
    gas = [
        (block if n % 3 else disc)(
            f"g{n}",
            x=2 * (n % side) + 1,
            y=2 * (n // side) + 1,
            vx=dice.uniform(-6, 6),
            vy=dice.uniform(-6, 6),
        )
        for n in range(side * side)
    ]
    scene = metres(*gas, box(2 * side, 2 * side))
    energy = read(scene, "energy")
    assert read(run(scene, frames(engine, 90, 1800)), "energy") == approx(energy, rel=1e-4)


@both
@pytest.mark.parametrize("seed", range(12))
def test_a_passive_machine_gains_no_energy(engine, units, seed):
    if engine == "plain" and seed > 1:
        pytest.skip("the compiled engine gives the same bits")
    scene = Sandbox(world=machine(seed, units, has_springs=units == "metres"))
    values = energies(scene, frames(engine, 60, 400))
    # In pixels, the velocity of what flies free is half a frame old.
    allowed = 1e-3 if units == "metres" else 0.04
    assert greatest_rise(values) <= allowed * (values[0] - min(values))
    assert not scene.warnings()


# Bystanders, names and order.


@both
@pytest.mark.parametrize("seed", range(2))
def test_bystanders_change_nothing(engine, units, seed):
    alone, far = machine(seed, units), 1000 if units == "metres" else 40_000
    others = [ball(f"idle{n}", x=far + 50 * n, y=-far * (n % 3)) for n in range(58)]
    others += [
        body(
            "tap",
            rule(
                "emit",
                what="drop",
                every=0.013 if units == "metres" else 3,
                life=0.1 if units == "metres" else 6,
            ),
            x=-far,
            fixed=True,
        ),
        disc("drop", template=True),
        body("late", rule("accelerate", ax=1, only_while="late.vx < 0.37"), x=2 * far),
    ]
    crowded = replace(alone, bodies=(*others, *alone.bodies))
    count, names = frames(engine, 50, 300), [plan.name for plan in alone.bodies]
    assert everyone(run(Sandbox(world=crowded), count), names) == everyone(
        run(Sandbox(world=alone), count)
    )


def test_a_measure_does_not_change_what_it_measures():
    plan = machine(3, "metres")
    watching = measure("m", "b0.x", "normal(b1, box) > 1e9 or peak(b2.y) and b3.travelled > 1e9")
    seen = run(Sandbox(world=replace(plan, measures=(watching,))), 40)
    assert everyone(seen) == approx(everyone(run(Sandbox(world=plan), 40)), abs=1e-6)


@pytest.mark.parametrize("names", ["abc", "acb", "cab"])
def test_a_ball_hits_two_that_touch_dead_centre(names):
    a, b, c = names
    scene = run(metres(ball(a, x=-2, vx=3), ball(b, y=0.5), ball(c, y=-0.5)), 40)
    assert read(scene, f"{a}.vx", f"{a}.vy", f"{b}.speed", f"{c}.speed") == exactly(
        (-0.6, 0, 1.2 * math.sqrt(3), 1.2 * math.sqrt(3))
    )


def test_a_rack_of_fifteen_breaks_symmetrically():
    rack = [
        ball(f"r{row}_{n}", x=row * math.sqrt(0.75), y=n - row / 2)
        for row in range(5)
        for n in range(row + 1)
    ]
    scene = run(metres(ball("cue", x=-2, vx=10), *rack), 30)
    assert read(scene, "energy", "momentum_x", "momentum_y") == exactly((50, 10, 0))
    assert read(scene, "r4_0.vx", "r4_0.vy") == exactly(read(scene, "r4_4.vx", "-r4_4.vy"))


@pytest.mark.parametrize("link", ["rope", "rod"])
def test_two_balls_of_a_cradle_send_two_out(link):
    def hung(n, angle=0.0):
        x, y = 2 + 0.2 * n - math.sin(angle), -math.cos(angle)
        return ball(f"b{n}", rule(link, (2 + 0.2 * n, 0)), x=x, y=y, size=0.2)

    scene = metres(hung(0, 0.5), hung(1, 0.5), hung(2), hung(3), hung(4), gravity=G)
    energy = read(scene, "energy")
    run(scene, 60)
    assert read(scene, "b0.speed", "b1.speed", "b2.speed", "b3.y - b4.y") == exactly((0, 0, 0, 0))
    assert read(scene, "b4.y") == approx(-math.cos(0.5), abs=1e-3)
    assert read(run(scene, 240), "energy") == approx(energy, rel=1e-6)


# Nothing is dropped, goes through, or is fired off.


def test_blocks_count_the_digits_of_pi_at_a_hundred_thousand_to_one():
    small, large, count = 0.0, -1.0, 0
    while small < 0 or small > large:
        count += 1
        if small > large:
            centre = (small + 1e5 * large) / (1e5 + 1)
            small, large = 2 * centre - small, 2 * centre - large
        else:
            small = -small
    scene = metres(
        block("small", x=1),
        block("large", x=2.5, vx=-1, mass=1e5),
        wall("end", (0, -5), (0, 5)),
        touch("small", "large", points=1),
        touch("small", "end", points=1),
    )
    assert (*read(run(scene, 600), "small.vx", "large.vx"), scene.score) == exactly(
        (small, large, count)
    )


@both
@pytest.mark.parametrize("off_centre", [0, 0.001, 0.02])
@pytest.mark.parametrize("shape", ["disc", "box"])
def test_a_press_does_not_fire_off_what_is_under_it(units, off_centre, shape):
    up, time = (1, 1) if units == "metres" else (-1, 60)
    down = rule("tween", (off_centre, 0.6 * up), duration=time)
    sides = UNIT if shape == "box" else {"size": 1}
    press = body("press", down, shape=shape, x=off_centre, y=2.3 * up, **sides)
    plan = world(units, press, ball("a", y=0.5 * up, size=1), GROUND, gravity=G / time**2)
    scene = Sandbox(world=plan)
    assert max(read(run(scene, 1), "a.speed") for _frame in range(90)) * time < 10
    assert read(scene, "a.y") * up > 0.49


@pytest.mark.parametrize("speed", [50, 900, 1e5])
def test_a_bullet_does_not_go_through_a_thin_plank(speed):
    scene = metres(
        block("plank", width=0.002, height=2), disc("a", x=-0.7, vx=speed, size=0.005, mass=0.01)
    )
    assert read(run(scene, 2), "a.vx", "plank.vx") == approx(
        (-speed * 0.99 / 1.01, speed * 0.02 / 1.01)
    )


def test_a_spinning_plank_hits_a_small_ball():
    scene = metres(
        block("plank", width=4, height=0.02, spin=400, mass=100), ball("a", y=1.5, size=0.02)
    )
    energy = read(scene, "energy")
    assert read(run(scene, 1), "a.speed") > 1000 and read(scene, "energy") == approx(energy)


def test_a_bullet_does_not_go_through_a_heap():
    shot = disc("shot", x=-30, y=1.5, vx=900, size=0.05, mass=0.01, restitution=0)
    scene = run(metres(*pyramid(9), shot, GROUND, gravity=G), 4)
    assert read(scene, "shot.x") < -3 and abs(read(scene, "shot.vx")) < 30


# Large groups.


@both
def test_a_pyramid_stands_and_sleeps(engine, units):
    rows, (size, gravity) = frames(engine, 8, 20), (1, G) if units == "metres" else (-16, 0.2)
    top = measure("top", f"p{rows - 1}_0.y")
    scene = Sandbox(world=world(units, *pyramid(rows, size), GROUND, top, gravity=gravity))
    run(scene, frames(engine, 60, 600))
    assert read(scene, "top", f"p{rows - 1}_0.x") == approx(
        ((rows - 0.5) * size, 0), abs=0.1 * abs(size)
    )
    assert not any(body.state.is_awake for body in scene.objects.values())
    assert scene.list_measures()["top"].read(scene).is_rough


@pytest.mark.parametrize("rows", [1, 8])
def test_a_hundred_kilograms_rest_on_one(rows):
    load = block("load", y=rows + 0.5, mass=100, friction=0.6)
    scene = run(metres(*pyramid(rows), load, GROUND, measure("y", "load.y"), gravity=G), 90)
    assert read(scene, "load.x", "y", "load.speed") == approx(
        (0, rows + 0.5, 0), abs=0.03 if rows > 1 else 1e-9
    )
    assert scene.list_measures()["y"].read(scene).is_rough == (rows > 1)


def test_a_heap_lands_stays_in_its_box_and_sleeps(engine):
    dice, side = Random(3), frames(engine, 6, 20)
    heap = [
        block(
            f"b{n}",
            x=1.5 * (n % side) + dice.uniform(0.7, 0.8),
            y=1.5 * (n // side) + 1,
            heading=dice.uniform(0, 90),
            friction=0.6,
            restitution=0.1,
        )
        for n in range(side * side)
    ]
    scene = metres(*heap, box(1.5 * side, 99), gravity=G)
    values = energies(scene, frames(engine, 0, 900))
    assert greatest_rise(values) <= 1e-3 * (values[0] - values[-1])
    if engine == "compiled":
        assert all(0 < b.mX < 1.5 * side and b.mY > 0.4 for b in scene.objects.values())
        assert not any(b.state.is_awake for b in scene.objects.values())


def test_balls_that_bounce_at_the_edge_settle(engine):
    dice, count = Random(4), frames(engine, 10, 100)
    balls = [
        ball(
            f"b{n}",
            x=20 + 30 * (n % 20),
            y=330 - 30 * (n // 20),
            vx=dice.uniform(-2, 2),
            size=20,
            restitution=0.85,
            edge="bounce",
        )
        for n in range(count)
    ]
    scene = run(pixels(*balls, gravity=0.3), frames(engine, 300, 1200))
    assert max(abs(b.mVelY) for b in scene.objects.values()) < 0.3


# The same bits.


@both
@pytest.mark.parametrize("seed", range(3))
def test_a_copy_steps_exactly_as_its_original(units, seed):
    scene = run(Sandbox(world=machine(seed, units)), 25)
    copy = restore(snapshot(scene))
    assert everyone(run(copy, 25)) == everyone(run(scene, 25))


@pytest.mark.parametrize("plan", ["pixels", "metres", "pyramid"])
def test_it_can_be_compiled_in_the_middle_of_a_run(engine, monkeypatch, plan):
    if engine == "plain" or not compiler.has_numba():
        pytest.skip("it tries both")
    shot = disc("shot", x=-6, y=2, vx=20, mass=9)
    plan = (
        world("metres", *pyramid(9), shot, GROUND, gravity=G)
        if plan == "pyramid"
        else machine(5, plan)
    )
    compiled = run(Sandbox(world=plan), 30)
    monkeypatch.setenv("MOTIONLAB_ENGINE", "plain")
    plain, changing = run(Sandbox(world=plan), 30), run(Sandbox(world=plan), 5)
    monkeypatch.setenv("MOTIONLAB_ENGINE", "compiled")
    assert everyone(run(changing, 25)) == everyone(plain) == everyone(compiled)
    assert changing.running.space.tables.is_packed and not plain.running.space.tables.is_packed


# CGameObject drives it.


@both
@pytest.mark.parametrize("make", [body, ball, block])
def test_set_accel_adds_to_the_pushes_until_it_is_set_again(units, make):
    scene = Sandbox(world=world(units, make("a", rule("accelerate", ax=0.04))))
    scene.objects["a"].setAccelX(0.06)
    x, speed = (183, 6) if units == "pixels" else (0.05, 0.1)
    assert read(run(scene, 60), "a.x", "a.vx", "a.ax") == approx((x, speed, 0.1))
    scene.objects["a"].setAccelXY(-0.04, 0)
    assert read(run(scene, 60), "a.vx") == approx(speed)


@both
def test_the_setters_wake_a_body_that_rests_and_what_rests_on_it(units):
    up, gravity = (1, G) if units == "metres" else (-1, 0.003)
    stack = block("low", y=0.5 * up, **UNIT), block("top", y=1.5 * up, restitution=0, **UNIT)
    scene = run(Sandbox(world=world(units, *stack, GROUND, gravity=gravity)), 5)
    scene.objects["low"].setXY(5, 0.5 * up)
    scene.objects["low"].setVelX(0.01)
    assert read(run(scene, 60), "top.y", "low.x") == approx((0.5 * up, 5.01 if up > 0 else 5.6))


@both
@pytest.mark.parametrize("make", [body, ball])
def test_top_speed_friction_and_bounds_do_what_the_manual_says(units, make):
    time = 1 if units == "metres" else 60
    bodies = [make(name, y=9 * n, vx=6 / time, size=1) for n, name in enumerate("abcde")]
    scene = Sandbox(world=world(units, *bodies))
    a, b, *bounded = scene.objects.values()
    a.setMaxSpeed(2 / time)
    b.setFriction(0.9)
    for mover, action in zip(
        bounded, (CGameObject.BOUNCE, CGameObject.WRAP, CGameObject.DIE), strict=True
    ):
        mover.setBounds(-1, -99, 4.05, 99)
        mover.setBoundAction(action)
    assert read(run(scene, 60), "a.x", "b.vx", "c.x", "d.x") == approx(
        (2, 6 * 0.9**60 / time, 2.1, 0.95)
    )
    assert "e" not in scene.objects


# One moment fires once.


def test_each_turning_point_of_a_level_pendulum_counts_once():
    turns = [measure(f"t{n}", "time", "bob.vx = 0", nth=n) for n in (1, 2, 3)]
    scene = run(metres(body("bob", rule("rod", (0, 0)), x=1), *turns, gravity=G), 220)
    half = 2 * 1.8540746773 / math.sqrt(G)
    assert read(scene, "t1", "t2", "t3") == approx((half, 2 * half, 3 * half), rel=5e-4)


def test_what_holds_from_the_start_has_not_happened():
    scene = metres(
        block("a", y=0.5, vx=1, friction=0.1),
        GROUND,
        measure("level", "time", "a.vy = 0"),
        measure("down", "time", "a.y = 0.5"),
        measure("touch", "time", "a touches ground"),
        gravity=G,
    )
    assert read(run(scene, 90), "level", "down", "touch") == (None, None, None)


def test_peaks_and_troughs_are_found_at_their_moments():
    bob = body("a", rule("spring", (0, 0), stiffness=4), x=1)
    turns = measure("low", "time", "trough(a.x)"), measure("high", "time", "peak(a.x)")
    fastest = measure("fast", "time", "peak(a.kinetic)", nth=2)
    assert read(run(metres(bob, *turns, fastest), 200), "low", "high", "fast") == exactly(
        (math.pi / 2, math.pi, 0.75 * math.pi)
    )


@both
def test_a_rule_works_while_its_key_is_down(units):
    scene = Sandbox(world=world(units, body("a", rule("accelerate", ax=1, only_while="key(d)"))))
    run(run(run(scene, 5), 30, Inputs(keys_down=frozenset("D"))), 5)
    assert read(scene, "a.vx") == approx(30 if units == "pixels" else 0.5)


def test_a_rule_that_switches_itself_holds_its_level():
    car = body("a", rule("accelerate", ax=9, only_while="a.vx < 2"), rule("drag", linear=1))
    assert read(run(metres(car), 40), "a.vx") == approx(2, rel=5e-3)


# What cannot be right still does no harm.


@both
def test_joints_that_contradict_each_other_give_no_bang(units):
    gravity, time = (G, 1) if units == "metres" else (0.003, 60)
    torn = body("torn", rule("rod", (-2, 0), length=1), rule("rod", (2, 0), length=1), y=0.3)
    stuck = block(
        "stuck", rule("hinge"), rule("rod", (0, 12), length=1), rule("slider"), y=9, **UNIT
    )
    scene = Sandbox(world=world(units, torn, stuck, gravity=gravity))
    for _frame in range(40):
        assert read(run(scene, 1), "torn.speed + stuck.speed") * time < 10
    assert read(scene, "abs(torn.x) + abs(torn.y)") < 2 and 8 < read(scene, "stuck.y") < 12


@both
@pytest.mark.parametrize("count", [3, 40])
def test_boxes_that_start_inside_each_other_are_eased_apart(units, count):
    boxes = [block(f"b{n}", x=n / 100, heading=7 * n, **UNIT) for n in range(count)]
    scene = run(Sandbox(world=world(units, *boxes)), 30)
    assert read(scene, "energy") == approx(0, abs=1e-9)
    assert 0.5 < max(abs(b.mX) + abs(b.mY) for b in scene.objects.values()) < count


@pytest.mark.parametrize("height", [0.776, 0.5, 0.9])
def test_the_foot_of_a_bowl_is_no_peak(height):
    skater = ball("a", x=-math.sqrt(1 - (1 - height) ** 2), y=height, size=0.2, restitution=0)
    bowl = wall("bowl", *arc(0, 1, 1.1, 180, 360, 7), smooth=True)
    scene = metres(skater, bowl, measure("top", "a.y", "peak(a.y)"), gravity=15.6)
    assert read(run(scene, 70), "top") == exactly(height)

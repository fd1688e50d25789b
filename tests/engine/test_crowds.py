"""What is done in batches for a crowd gives the same as what is done for each body."""

from dataclasses import replace

import pytest
from pytest import approx

from game import CGameObject, Sandbox
from game.engine import compiler, space
from game.rules import Cruise, Flock
from game.sandbox.cast import Cast
from game.sandbox.columns import poses_of
from game.sandbox.vocabulary import CROWD
from game.text.parsing import UserError
from tests.worlds import ball, block, body, metres, motion, pixels, rule, run, touch, wall


def birds(count, *rules, **values):
    return [
        body(f"b{n}", *rules, tags=["bird"], x=9 * n % 70, y=13 * n % 50, heading=40 * n, **values)
        for n in range(count)
    ]


def motions(scene):
    return {name: motion(scene, name) for name in scene.objects}


def test_a_crowd_moves_to_the_last_bit_as_update_moves_each():
    plans = [
        body(f"b{n}", rule("accelerate", ax=0.1 * n, ay=-0.03), x=n / 7, vy=n / 3)
        for n in range(CROWD + 5)
    ]
    scene, twins = pixels(*plans), [CGameObject() for _plan in plans]
    for n, twin in enumerate(twins):
        twin.setX(n / 7), twin.setVelY(n / 3), twin.setAccelXY(0.1 * n, -0.03)
    for mover in scene.objects["b3"], twins[3]:
        mover.setFriction(0.9)
    for _frame in range(20):
        scene.advance()
        for twin in twins:
            twin.update()
    for mover, twin in zip(scene.objects.values(), twins, strict=True):
        assert (mover.getXY(), mover.getVelXY()) == (twin.getXY(), twin.getVelXY())


@pytest.mark.parametrize("make", [pixels, metres])
def test_the_engines_steering_is_the_rules_own(make, monkeypatch):
    rules = rule("flock", "bird", range=30, cohesion=2), rule("wander"), rule("cruise")
    built_in = run(make(*birds(12, *rules)), 15)
    assert len(built_in.running.jobs.steered) == 24
    for kind in Flock, Cruise:
        monkeypatch.setattr(kind, "steering", lambda *_arguments: None)
    in_python = run(make(*birds(12, *rules)), 15)
    assert not in_python.running.jobs.steered
    for name, moved in motions(in_python).items():
        assert motion(built_in, name) == approx(moved, abs=1e-9)


def test_a_flock_is_not_disturbed_when_the_tables_are_closed_up():
    flock = birds(8, rule("flock", "bird"), rule("cruise"))
    gun = body("gun", rule("emit", what="shot", every=1, life=1), y=-500)
    extras = [body(f"x{n}", y=-900, x=n, edge="die") for n in range(40)]
    busy = run(pixels(*flock, *extras, gun, body("shot", template=True)), 60)
    assert len(busy.running.space.handles) < 50
    assert motions(run(pixels(*flock), 60)).items() <= motions(busy).items()


@pytest.mark.parametrize("make", [pixels, metres])
def test_shots_that_come_and_go_alone_move_as_if_all_were_sorted_again(make, monkeypatch):
    unit, frame = (40, 1) if make is pixels else (1, 1 / 60)
    emit = rule("emit", what="shot", every=2.5 * frame, life=30 * frame, angle=-60, spread=50)
    parts = (
        body("gun", emit),
        ball("shot", rule("fall"), template=True, size=unit / 20),
        wall("floor", (0.8 * unit, -9 * unit), (0.8 * unit, 9 * unit)),
        touch("shot", "floor", "collect", points=1),
    )
    quick = run(make(*parts), 80)
    monkeypatch.setattr(Cast, "is_loner", lambda *_arguments: False)
    slow = run(make(*parts), 80)
    assert quick.score == slow.score > 0
    assert motions(quick) == motions(slow)


def test_a_shot_that_something_chases_is_no_loner():
    gun = body("gun", rule("emit", what="shot", every=20, speed=0), x=100)
    dragon = body("dragon", rule("ease", "shot"))
    scene = run(pixels(gun, dragon, body("shot", template=True)), 100)
    assert scene.objects["dragon"].getX() == approx(100)


def test_a_crowd_is_drawn_where_each_says_that_it_is():
    plans = birds(CROWD + 1, rule("cruise"))
    plans[0] = replace(plans[0], rules=())  # it has never moved, so it keeps its heading
    scene = run(pixels(*plans, body("car", rule("circle"))), 3)
    movers = list(scene.objects.values())
    assert scene.is_crowd()
    assert list(zip(*poses_of(scene, movers), strict=True)) == [
        ((m.getX(), m.getY(), 0), m.getVelX(), m.getVelY(), m.getHeading()) for m in movers
    ]


def test_a_pile_that_keeps_its_contacts_still_feels_a_change_of_friction():
    row = [block(f"b{n}", x=n * 0.5, y=0.25, width=0.5, height=0.5) for n in range(32)]
    row = [replace(b, rules=(rule("force", fx=2),)) for b in row]
    scene: Sandbox = metres(*row, wall("floor", (-5, 0), (50, 0), friction=0.5), gravity=10)
    run(scene, 10)
    assert scene.objects["b9"].state.is_crowded
    assert scene.objects["b9"].getVelX() == approx(0, abs=1e-3)
    scene.change_constant("floor.friction", 0.1)
    assert run(scene, 30).objects["b9"].getVelX() == approx((2 - 0.1 * 10) * 0.5, rel=0.02)


@pytest.mark.parametrize(("apart", "fits"), [(1.0, True), (0.3, False)])
def test_bodies_that_all_overlap_are_refused_before_they_fill_the_memory(monkeypatch, apart, fits):
    """Side by side, 64 discs make 210 pairs, with the diagonals. Overlapping, they make more."""
    monkeypatch.setattr(space, "_MOST_PAIRS", 300)
    discs = [ball(f"b{n}", x=n % 8 * apart, y=n // 8 * apart, size=0.9) for n in range(64)]
    if fits:
        assert run(metres(*discs), 2).running.space.world.counts.pairs == 1 + 210
    else:
        with pytest.raises(UserError, match="Too many bodies overlap"):
            run(metres(*discs), 2)


@pytest.mark.parametrize("units", [metres, pixels])
def test_a_sudden_crowd_is_compiled_at_once_and_moves_alike(engine, monkeypatch, units):
    def flood(choice):
        monkeypatch.setenv("MOTIONLAB_ENGINE", choice)
        every = 0.0002 if units is metres else 0.012
        gun = body("gun", rule("emit", what="shot", every=every, spread=90))
        return run(units(gun, body("shot", template=True)), 2)

    if engine != "compiled":
        pytest.skip("it tries both")
    compiler.load()
    monkeypatch.setattr(space, "_TOO_MANY_FOR_PLAIN", 50)
    monkeypatch.setattr(space, "_ONCE_LOADED", (1e9, 1e9))  # so that only the count can decide
    chosen, plain = flood(""), flood("plain")
    assert len(chosen.objects) > 50 and chosen.running.space.tables.is_packed
    assert motions(chosen) == motions(plain)

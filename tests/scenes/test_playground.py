import math

from pytest import approx

from game import CVector, Placement
from game.replay.edits import Move, Place


def test_it_opens_with_every_mover_and_is_alive_with_nobody_there(play):
    run = play("playground")
    names = ["platinum", "gold", "red", "car", "projectile", "flyer", "master", "dragon"]
    assert list(run.objects) == names
    run.step(1200)
    before = {name: run[name].getXY() for name in names}
    run.step(7)
    assert all(run[name].getXY() != before[name] for name in names)
    assert run.score > 0


def test_the_dragon_rests_beside_its_master(play):
    run = play("playground").step(400, pointer=(400, 100))
    assert run["master"].getXY() == approx((400, 100))
    assert math.dist(run["dragon"].getXY(), (400, 100)) == approx(40)


def test_the_dragon_collects_a_gem(play):
    run = play("playground")
    run["dragon"].setXY(*run.gems[1])
    assert run.step().score == 10
    assert len(run.gems) == 3


def test_a_shot_bursts_a_ship_which_comes_back(play):
    run = play("playground", **{"gold.speed": 0})
    run.step(action=True, pointer=run["gold"].getXY())
    run.until(lambda run: not run["gold"].sprite, most=30)
    assert run.score >= 25
    run.until(lambda run: run["gold"].sprite, most=120)


def test_the_keys_fly_the_chosen_ship(play):
    run = play("playground").step(10, steer=(0, -1), chosen="gold")
    assert run["gold"].getVelY() < 0 == run["platinum"].getVelY()


def test_every_kind_can_be_added_and_everything_removed(play):
    run = play("playground")
    for kind in run.kinds:
        Place(Placement(f"{kind}2", kind, 300, 200)).apply(run.scene)
        assert run[f"{kind}2"].getXY() == approx((300, 200))
    for name in list(run.step(30).objects):
        Place(Placement(name, removed=True)).apply(run.scene)
        run.step(2)
    assert not run.objects


def test_a_thrown_ship_settles_to_its_cruising_speed(play):
    run = play("playground")
    Move("red", CVector(100, 100), CVector(0, 20)).apply(run.scene)
    assert run.step()["red"].getVelY() > 15
    assert run.step(400)["red"].getVelXY().length() == approx(2, rel=1e-3)

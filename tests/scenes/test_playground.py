import math

import pytest
from pytest import approx

from game import CVector
from game.formats import storage
from game.formats.setups import save_setup
from game.formats.shipped import find_setup
from game.formats.targets import read_file
from game.replay.edits import Move

MOVERS = ["platinum", "gold", "red", "car", "projectile", "flyer", "master", "dragon"]


@pytest.fixture
def released(home):
    """Opens a setup as format 1 had it: each object is a name, its kind if it is new, and more."""

    def read(*objects):
        rows = [
            f'[[object]]\nname = "{name}"\n{rest}\n'.replace("; ", "\n") for name, rest in objects
        ]
        return read_file(storage.write(home / "old.toml", 'scene = "playground"\n' + "".join(rows)))

    return read


def test_it_opens_with_every_mover_and_is_alive_with_nobody_there(play):
    run = play("playground")
    assert list(run.objects)[:8] == MOVERS
    for _frame in range(1200):
        run.step()
        assert math.dist(run["dragon"].getXY(), run["master"].getXY()) > 25, "it hides under him"
    before = {name: run[name].getXY() for name in MOVERS}
    run.step(7)
    assert all(run[name].getXY() != before[name] for name in MOVERS)
    assert run.score == 0, "nobody has played"


def test_the_dragon_rests_beside_its_master(play):
    run = play("playground").step(400, pointer=(400, 100))
    assert run["master"].getXY() == approx((400, 100))
    assert math.dist(run["dragon"].getXY(), (400, 100)) == approx(40)


@pytest.mark.parametrize("short_of_it", [0, 15])
def test_the_dragon_gets_a_gem_that_the_master_stands_on(play, short_of_it):
    run = play("playground", **{"projectile.speed": 0, "gem3.y": 20})
    for _frame in range(90):
        run.step(pointer=(330 - short_of_it, 250))
    assert run.score == 10
    run.until(lambda run: "gem1" in run.objects, most=200)
    assert run["gem1"].getXY() != (330, 250)


def test_a_shot_bursts_a_ship_which_comes_back(play):
    run = play("playground", **{"gold.speed": 0, "gold.vx": 0, "gold.vy": 0})
    run.step(pointer=(250, 160)).step(action=True, pointer=(250, 160))
    run.until(lambda run: "gold" not in run.objects, most=30)
    assert run.score >= 25
    run.until(lambda run: "gold" in run.objects, most=120)


def test_the_keys_fly_the_chosen_ship(play):
    run = play("playground").step(10, steer=(0, -1), chosen="gold")
    assert run["gold"].getVelY() < -1 < 0 == run["platinum"].getVelY()


def test_a_thrown_ship_settles_to_its_cruising_speed(play):
    run = play("playground")
    Move("red", CVector(100, 100), CVector(0, 20)).apply(run.scene)
    assert run.step()["red"].getVelY() > 15
    assert run.step(400)["red"].getVelXY().length() == approx(2, rel=1e-3)


def test_the_ball_is_fired_from_where_the_cannon_is_dragged(play):
    run = play("playground").step(5)
    Move("cannon", CVector(300, 330)).apply(run.scene)
    run.until(lambda run: math.dist(run["projectile"].getXY(), (300, 330)) < 10, most=200)
    assert run["projectile"].getVelY() < 0


def test_a_drifting_car_comes_round_again(play):
    run = play("playground", **{"car.drift": 3})
    xs = [run.step()["car"].getX() for _frame in range(600)]
    assert -58 <= min(xs) < 100 < 600 < max(xs) <= 640 + 58


def test_tweaks_alone_are_saved_under_the_playgrounds_name():
    setup = find_setup("playground").with_typed([("dragon.mass", 3)])
    path = save_setup(setup)
    assert path.read_text().startswith('format = 3\nscene = "playground"\n')
    assert read_file(path) == setup


def test_released_dragons_still_queue_behind_the_master_before_them(released):
    kinds = {"d1": "dragon", "m": "master", "d2": "dragon", "d3": "dragon"}
    setup = released(
        ("master", "removed = true"), *((n, f'kind = "{k}"') for n, k in kinds.items())
    )
    leaders = {body.name: body.rules[0].to for body in setup.world.bodies if body.look == "dragon"}
    assert leaders == {"dragon": "m", "d1": "dragon", "d2": "m", "d3": "d2"}


def test_released_names_win_over_those_that_the_playground_has_gained(released):
    names = "cannon", "gem", "gem1", "shot", "ship", "pet", "ball"
    setup = released(*((name, 'kind = "projectile"; x = 70; y = 80') for name in names))
    scene = read_file(save_setup(setup)).build()
    assert {(scene.objects[name].sprite, *scene.objects[name].getXY()) for name in names} == {
        ("cannonball", 70, 80)
    }


def test_a_released_playground_with_everything_removed_opens_and_is_saved_over(released, home):
    setup = released(*((name, "removed = true") for name in MOVERS))
    scene = read_file(save_setup(setup, home / "old.toml")).build()
    scene.advance()
    assert scene.objects.keys().isdisjoint(MOVERS)

import math

import pytest
from pytest import approx

from game.sim.setup import Setup


def test_teleport_then_lift_then_fall(play):
    run = play("space").step(action=True)
    assert run["figure"].getXYZ() == (400, 0, 0)
    run.tweak("command", "lift").step(action=True)
    assert run["figure"].getXYZ() == (400, 0, 400)
    assert (run.relative_x, run.relative_y, run.relative_z) == (-200, 200, -400)
    run.agrees("distance", 200 * math.sqrt(6))
    assert run.step(30)["figure"].getZ() == approx(300)
    assert run.step(40)["figure"].getXYZ() == (400, 0, 0)


def test_the_box_is_40_each_way(play):
    for axis in "xyz":
        play("space").agrees(f"size_{axis}", 40)


@pytest.mark.parametrize(
    ("x", "z", "touching"), [(160, 0, True), (159, 0, False), (200, 40, True), (200, 41, False)]
)
def test_boxes_touch(play, x, z, touching):
    run = play("space", teleport_x=x, teleport_y=200, teleport_z=z).step(action=True)
    assert run.is_touching() == touching


def test_a_negative_mins_z_sinks(play):
    assert "sinks" in play("space", mins_z=-20).caption()


def test_a_setup_keeps_a_spawn_point_with_its_height(play):
    run = play("space", gravity=0, teleport_z=70).step(action=True)
    run.tweak("command", "mark").step(2, action=True).tweak("command", "respawn")
    run.scene = Setup.of(run.scene).build()
    visited = [run.step(action=True)["figure"].getXYZ() for _respawn in range(3)]
    assert visited == [(200, 0, 0), (400, 0, 70), (200, 0, 0)]


def test_left_alone_it_tours_and_touches_the_friend(play):
    run = play("space").until(lambda run: run["figure"].getZ() == 400, most=480)
    run.until(lambda run: run.is_touching(), most=480)

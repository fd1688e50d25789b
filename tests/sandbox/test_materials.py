"""A material sets mass, friction and bounce, and a key that is given overrides it."""

import math

import pytest

from game import Inputs
from game.sandbox.metres import in_other_units
from game.sandbox.sandbox import Sandbox
from tests.worlds import block, disc, measure, metres, wall, world


def run(scene, frames):
    for _frame in range(frames):
        scene.advance(Inputs())
    return scene


def test_mass_is_density_times_area_and_follows_a_resize():
    scene = metres(block("slab", width=2, height=0.5, material="stone"), measure("m", "slab.mass"))
    assert scene.objects["slab"].mass == scene.constant_value("slab.mass") == 4
    scene.change_constant("slab.width", 3)
    assert scene.objects["slab"].mass == scene.constant_value("slab.mass") == 6
    scene.change_constant("slab.material", "metal")
    assert scene.objects["slab"].mass == scene.running.readings.measure("m") == 18
    scene.change_constant("slab.mass", 5)
    assert scene.objects["slab"].mass == 5


def test_a_mass_that_was_tuned_is_kept_though_it_is_the_materials_own():
    scene = metres(block("slab", material="stone"))
    scene.change_constant("slab.mass", 4)
    assert scene.changed_constants() == {"slab.mass": 4}


def test_a_body_weighs_the_same_in_the_other_units():
    plan = in_other_units(world("metres", disc("puck", size=2, material="rubber")))
    assert Sandbox(world=plan).objects["puck"].mass == pytest.approx(2 * math.pi, rel=1e-3)


@pytest.mark.parametrize(("slider", "floor"), [("ice", "rubber"), ("stone", "ice")])
def test_ice_is_slippery_against_everything(slider, floor):
    ground = wall("ground", (-5, 0), (50, 0), material=floor)
    scene = run(metres(block("b", y=0.5, vx=3, material=slider), ground, gravity=10), 60)
    assert scene.objects["b"].mVelX == pytest.approx(3 - 0.02 * 10)


@pytest.mark.parametrize(("ball", "floor"), [("rubber", "stone"), ("stone", "rubber")])
def test_rubber_is_bouncy_against_everything(ball, floor):
    ground = wall("ground", (-5, 0), (5, 0), material=floor)
    scene = run(metres(disc("b", y=1, vy=-5, material=ball), ground), 20)
    assert scene.objects["b"].mVelY == pytest.approx(0.8 * 5)

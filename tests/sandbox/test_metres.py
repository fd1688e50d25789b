import pytest

from game.physics.grid import Grid
from game.sandbox.check import check_world
from game.sandbox.metres import in_other_units
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import BodyPlan, RulePlan, World

CAR = RulePlan("circle", {"radius": 80}, (200, 100))
WORLD = World(
    bodies=(
        BodyPlan("car", values={"x": 200, "y": 180}, rules=(CAR,)),
        BodyPlan("ship", values={"x": 40, "y": 40, "vx": 2, "vy": 1}),
    ),
    grid=Grid("hex", 32, frozenset({(3, 2), (4, 2), (3, 3)})),
)


def places(world):
    scene = Sandbox(world=world)
    for _frame in range(30):
        scene.advance()
    return [tuple(mover.getXY()) for mover in scene.objects.values()]


def test_a_converted_world_moves_the_same_at_40_px_to_the_metre():
    metres = in_other_units(WORLD)
    check_world(metres)
    for (x, y), place, again in zip(
        *map(places, (WORLD, metres, in_other_units(metres))), strict=True
    ):
        assert place == pytest.approx((x / 40, (360 - y) / 40)) and again == pytest.approx((x, y))


def test_a_maze_keeps_its_shape():
    plan = in_other_units(WORLD).grid
    grid = Grid(plan.kind, plan.spacing)
    steps = [grid.steps_between(a, b) for a in plan.blocked for b in plan.blocked if a < b]
    assert (plan.spacing, steps) == (0.8, [1, 1, 1])

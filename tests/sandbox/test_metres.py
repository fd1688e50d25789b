from dataclasses import replace

import pytest

from game.formats.shipped import find_setup, world_paths
from game.physics.grid import Grid
from game.rules import RULES
from game.rules.quantities import constants_of
from game.sandbox.check import check_world
from game.sandbox.metres import in_other_units
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import BodyPlan, Challenge, MeasurePlan, PresetPlan, RulePlan, World
from game.text.language import Text
from game.text.parsing import UserError

CAR = RulePlan("circle", {"radius": 80}, (200, 100))
WORLD = World(
    bodies=(
        BodyPlan("car", values={"x": 200, "y": 180}, rules=(CAR,)),
        BodyPlan("ship", values={"x": 40, "y": 40, "vx": 2, "vy": 1}),
    ),
)


def after_30_frames(world):
    scene = Sandbox(world=world)
    for _frame in range(30):
        scene.advance()
    return scene


def places(world):
    return [tuple(mover.getXY()) for mover in after_30_frames(world).objects.values()]


def test_a_converted_world_moves_the_same_at_40_px_to_the_metre():
    metres = in_other_units(WORLD)
    check_world(metres)
    for (x, y), place, again in zip(
        *map(places, (WORLD, metres, in_other_units(metres))), strict=True
    ):
        assert place == pytest.approx((x / 40, (360 - y) / 40)) and again == pytest.approx((x, y))


@pytest.mark.parametrize("kind", ["hex", "square"])
def test_a_maze_stays_where_it_was_among_the_bodies(kind):
    grid = Grid(kind, 32, frozenset({(3, 2)}))
    x, y = grid.centre((3, 2))
    metres = in_other_units(World(bodies=(BodyPlan("a", values={"x": x, "y": y}),), grid=grid))
    assert [*map(metres.grid.centre, metres.grid.blocked)] == [
        pytest.approx(metres.bodies[0].start)
    ]
    assert in_other_units(metres).grid == grid


def test_conditions_limits_and_presets_are_converted_too():
    goal = Challenge(
        "ship.x > 300 and not ship touches car",
        "time > 600",
        ("100 < ship.y <= 320", "distance(ship, car) < 20 or count(car) = 0"),
        ("ship.vy", "car.radius"),
        limits={"ship.vy": (1, 4, 0.5), "car.radius": (40, 120)},
    )
    preset = PresetPlan(Text({"en": "Low"}), {"ship.y": "320", "car.angular_speed": 0.1})
    world = replace(WORLD, challenge=goal, presets=(preset,))
    check_world(metres := in_other_units(world))
    assert metres.challenge == Challenge(
        "ship.x > 7.5 and (not ship touches car)",
        "time > 10",
        ("6.5 > ship.y and ship.y >= 1", "distance(ship, car) < 0.5 or count(car) = 0"),
        goal.free,
        limits={"ship.vy": (-6, -1.5, 0.75), "car.radius": (1, 3)},
    )
    assert metres.presets[0].values == {"ship.y": 1, "car.angular_speed": -6}
    back = in_other_units(metres).challenge
    assert (back.lose, back.limits) == (goal.lose, goal.limits)


@pytest.mark.parametrize(
    "text",
    [
        "300 - ship.y",
        "ship.y * ship.vy / 2 - time",
        "0.5 * 0.2 * time² + ship.x",
        "sqrt(ship.y) + abs(car.y - ship.y) + ship.y^1.5",
        "max(ship.y, 50, -car.vy) * min(2 * pi, time)",
        "sin(ship.heading) + atan2(ship.vy, ship.vx) + 2^(time / 10)",
        "-(ship.y + 10) - -momentum_y + ship.kinetic + car.radius * car.angular_speed",
        "first / 2 + first * first",
    ],
)
def test_a_measure_with_its_own_unit_reads_the_same_in_either_units(text):
    measures = MeasurePlan("first", "ship.y"), MeasurePlan("it", text, unit="things")
    bodies = replace(WORLD.bodies[0], rules=(replace(CAR, on=False),)), WORLD.bodies[1]
    world = replace(WORLD, bodies=bodies, measures=measures)
    metres = in_other_units(world)
    scenes = map(after_30_frames, (world, metres, in_other_units(metres)))
    first, *others = (scene.list_measures()["it"].read(scene).value for scene in scenes)
    assert first and others == pytest.approx([first, first])


def test_a_formula_still_agrees_with_its_measure():
    plan = MeasurePlan("low", "ship.y", "ship.x = 80", formula="40 + (80 - 40) / 2")
    scene = after_30_frames(in_other_units(replace(WORLD, measures=(plan,))))
    assert scene.list_measures()["low"].read(scene)[:2] == pytest.approx((7.5, 7.5))


def test_a_world_that_was_sped_up_goes_as_far_in_a_frame():
    world = World("metres", {"speedup": 5}, bodies=(BodyPlan("a", values={"vx": 2}),))
    assert places(in_other_units(world)) == [pytest.approx((40 * places(world)[0][0], 360))]


def test_every_constant_of_every_rule_comes_back_as_it_was():
    for do, kind in RULES.items():
        given = {key: 3 for key, c in constants_of(kind, "pixels").items() if c.is_number}
        world = World(bodies=(BodyPlan("a", rules=(RulePlan(do, given),)),))
        back = in_other_units(in_other_units(world)).bodies[0].rules[0].values
        assert {key: back[key] for key in given} == given


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"bodies": (BodyPlan("ball", values={"edge": "bounce"}),)}, "“ball.edge”.*“nothing”"),
        ({"presets": (PresetPlan(Text(), {"ship.edge": "wrap"}),)}, "“ship.edge”"),
        ({"values": {"gravity": 1}, "challenge": Challenge("energy < 5")}, "“energy < 5”"),
    ],
)
def test_what_cannot_be_converted_is_refused_by_name(change, named):
    with pytest.raises(UserError, match=named):
        in_other_units(replace(WORLD, **change))


@pytest.mark.parametrize("name", world_paths())
def test_a_ready_world_is_converted_whole_or_refused_by_name(name):
    world = find_setup(name).world
    try:
        other = in_other_units(world)
    except UserError as error:
        assert (world.constants[0].name if world.constants else ".edge") + "”" in str(error)
        return
    check_world(other)
    back = in_other_units(other)
    for old, new in zip(world.bodies, back.bodies, strict=True):
        assert new.start == pytest.approx(old.start)
    assert (len(back.presets), back.grid) == (len(world.presets), world.grid)

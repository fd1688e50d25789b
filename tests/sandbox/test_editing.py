from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.toml_file import read_toml
from game.formats.worlds import parse_world
from game.sandbox import editing
from game.sandbox.check import check_world
from game.sandbox.world import BodyPlan, MeasurePlan, RulePlan, World
from game.text.parsing import UserError

WORLD = parse_world(read_toml(Path(__file__).parents[1] / "fixtures" / "format2" / "world.toml"))
NAMES = ["ball", "тягарець", "gem", "spark", "ground", "first_landing", "lowest"]


def test_tweaks_are_folded_where_their_names_say():
    tweaks = {
        "gravity": 2,
        "ball.speed": 3,
        "ball.drag.linear": 4,
        "ball.x": 5,
        "ground.friction": 6,
    }
    world = editing.folded(WORLD, tweaks)
    ball = world.bodies[0]
    found = world.values["gravity"], ball.rules[0].values["speed"], ball.rules[1].values["linear"]
    assert (*found, ball.values["x"], world.walls[0].values["friction"]) == (2, 3, 4, 5, 6)
    assert (editing.folded(WORLD, {}), world.bodies[1:]) == (WORLD, WORLD.bodies[1:])


@pytest.mark.parametrize("name", [*NAMES, "prize"])
def test_everything_follows_a_new_name(name):
    world = editing.rename(WORLD, name, "class")
    check_world(world)
    assert world != WORLD == editing.rename(world, "class", name)


def test_a_body_and_a_measure_of_one_name_are_renamed_apart():
    measures = MeasurePlan("a", "a.x"), MeasurePlan("b", "a + count(a) + a_1.x + ab.x")
    world = World(bodies=(BodyPlan("a", template=True), BodyPlan("ab")), measures=measures)
    assert editing.rename(world, "a", "z").measures[1].read == "a + count(z) + z_1.x + ab.x"
    assert editing.rename(world, "a", "z", True).measures[1].read == "z + count(a) + a_1.x + ab.x"


@pytest.mark.parametrize("name", ["gem", "prize", "ground", "pointer", "a b", ""])
def test_a_name_that_cannot_be_used_is_refused(name):
    with pytest.raises(UserError):
        editing.rename(WORLD, "ball", name)


def test_deleting_takes_the_links_and_nothing_else():
    world = editing.delete(WORLD, ["ball"])
    assert ([m.name for m in world.measures], world.touches) == (["lowest"], ())
    assert (world.challenge.stars, world.challenge.free) == (
        ("lives = 2",),
        ("тягарець.stiffness",),
    )
    assert (world.bodies, world.presets[0].values) == (WORLD.bodies[1:], {"gravity": 1.62})
    world = editing.delete(WORLD, ["spark"])
    assert (world.bodies[2].rules, world.challenge.parts) == ((), {"wall": 2})
    assert editing.delete(WORLD, ["gem"]).challenge is None


def test_a_constant_keeps_its_meaning_as_rules_come_and_go():
    world = editing.add_rule(WORLD, "тягарець", RulePlan("spring", to="ball"))
    assert world.challenge.free[1] == "тягарець.spring.stiffness"
    free = ("тягарець.spring.length", "тягарець.spring2.damping")
    world = replace(world, challenge=replace(world.challenge, free=free))
    assert editing.remove_rule(world, "тягарець", 0).challenge.free == ("тягарець.spring.damping",)


def test_copies_are_linked_to_each_other_and_move_their_anchors():
    world = editing.add_rule(
        WORLD, "ball", RulePlan("rod", to="тягарець", condition="ball.x > gem.x")
    )
    world, names = editing.duplicate(world, ["ball", "тягарець", "ground"], (1, 2))
    ball, weight = world.bodies[-2:]
    assert names == ["ball2", "тягарець2", "ground2"]
    assert (ball.rules[2].to, ball.rules[2].condition) == ("тягарець2", "ball2.x > gem.x")
    assert (weight.values["x"], weight.rules[0].to) == (-19, (-19, 12))
    assert world.walls[1].points == ((-9, 2), (51, 2))
    assert [editing.fresh_name(world, stem) for stem in ("ball2", "car", "spark_1")] == [
        "ball3",
        "car",
        "spark2",
    ]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 99)), max_size=8))
def test_any_edits_leave_a_world_that_makes_sense(steps):
    world = WORLD
    for edit, pick in steps:
        if not world.bodies:
            break
        body, other = (world.bodies[n % len(world.bodies)] for n in (pick, pick // 7))
        if edit == 0:
            world = editing.delete(world, [body.name, NAMES[pick % 7]])
        elif edit == 1:
            world = editing.rename(world, body.name, editing.fresh_name(world, "if"))
        elif edit == 2:
            world = editing.duplicate(world, [body.name, other.name], (1, 1))[0]
        elif edit == 3 and body.rules:
            world = editing.remove_rule(world, body.name, pick % len(body.rules))
        elif other is not body:
            world = editing.add_rule(world, body.name, RulePlan("spring", to=other.name))
            world = editing.add_rule(world, body.name, RulePlan("launch"))
        check_world(world)

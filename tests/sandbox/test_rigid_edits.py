"""Shapes and joints go through a change of units, and through the editor's changes."""

import pytest

from game import Sandbox
from game.sandbox import editing
from game.sandbox.check import check_world
from game.sandbox.metres import in_other_units
from game.sandbox.world import Challenge
from game.text.parsing import UserError
from tests.worlds import block, body, disc, measure, plate, read, rule, run, wall, world

PLACE = {"x": 4, "y": 5}
GROUND = wall("ground", (0, 1), (16, 1), friction=0.5, restitution=0)
RIGS = {
    "limit": [block("a", rule("hinge", at_x=-0.4, at_y=0.2, min_angle=-20), **PLACE)],
    "motor": [block("a", rule("hinge", motor_speed=2, motor_torque=0.2), **PLACE)],
    "torque": [disc("a", rule("hinge"), rule("torque", torque=0.3), spin=-1, **PLACE)],
    "slider": [block("a", rule("slider", angle=30, motor_speed=1, motor_force=20), **PLACE)],
    "thruster": [
        block("a", rule("force", fx=3, fy=9, at_y=0.1, turns=True), rule("hinge"), **PLACE)
    ],
    "formula": [
        disc(
            "a",
            rule("formula", fx="3 * cos(90 * time)", fy="12 - a.y"),
            rule("rod", (4, 7)),
            **PLACE,
        )
    ],
    "polygon": [plate("a", [(3, 1.2), (5, 1.5), (3.5, 3)], restitution=0), GROUND],
    "rope": [
        block("a", rule("rope", "b", at_y=0.5, to_y=-0.3, to_x=0.2), **PLACE),
        block("b", x=5, y=7, fixed=True),
    ],
}


@pytest.mark.parametrize("name", RIGS)
def test_it_moves_the_same_in_pixels_and_comes_back_as_it_was(name):
    plan = world("metres", *RIGS[name], gravity=9.8)
    check_world(twin := in_other_units(plan))
    texts = "a.x", "a.y", "a.turned", "a.spin"
    wanted = read(run(Sandbox(world=plan), 40), *texts)
    x, y, turned, spin = read(run(Sandbox(world=twin), 40), *texts)
    assert (x / 40, 9 - y / 40, -turned, -60 * spin) == pytest.approx(wanted, rel=0.01, abs=0.01)
    back = read(run(Sandbox(world=in_other_units(twin)), 40), *texts)
    assert back == pytest.approx(wanted, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "converted"),
    [
        ("peak(a.y)", "trough(a.y)"),
        ("peak(a.x) and key(D)", "peak(a.x) and key(D)"),
        ("a.spin > 6", "a.spin < -0.1"),
        ("a.turned >= 90", "a.turned <= -90"),
        ("a.rope.tension > 90", "a.rope.tension > 1"),
        ("normal(a, b) > 9", "normal(a, b) > 0.1"),
        ("a.width < 2", "a.width < 80"),
    ],
)
def test_conditions_are_converted(text, converted):
    plan = world("metres", *RIGS["rope"], challenge=Challenge(text))
    assert in_other_units(plan).challenge.win == converted


@pytest.mark.parametrize("text", ["angular_momentum > 1", "a.potential > 1", "a.min_angle > 1"])
def test_what_has_no_twin_is_refused(text):
    with pytest.raises(UserError, match="cannot be converted"):
        in_other_units(world("metres", *RIGS["limit"], challenge=Challenge(text), gravity=9.8))


@pytest.fixture
def rig():
    rules = rule("rope", (0, 9)), rule("rope", "b", over=["D"], only_while="key(D)")
    return world(
        "metres",
        body("a", *rules),
        body("b", rule("rail", "wire"), rule("formula", fx="D.x"), x=2),
        disc("D", x=1, y=3, fixed=True),
        wall("wire", (2, -5), (2, 5)),
        measure("first", "a.rope.tension"),
        measure("second", "a.rope2.tension"),
    )


def test_renaming_follows_pulleys_rails_and_formulas_but_not_keys(rig):
    check_world(plan := editing.rename(editing.rename(rig, "D", "wheel"), "wire", "track"))
    rope, (rail, formula) = plan.body("a").rules[1], plan.body("b").rules
    assert (rope.over, rope.condition) == (("wheel",), "key(D)")
    assert (rail.to, formula.formulas) == ("track", {"fx": "wheel.x"})


def test_copies_are_joined_to_each_other(rig):
    plan, _names = editing.duplicate(rig, ["a", "b", "D", "wire"], (9, 0))
    rope, (rail, formula) = plan.body("a2").rules[1], plan.body("b2").rules
    assert (rope.to, rope.over, rope.condition) == ("b2", ("D2",), "key(D)")
    assert (rail.to, formula.formulas) == ("wire2", {"fx": "D2.x"})


def test_a_tension_stays_that_of_its_own_rope(rig):
    def measures(plan):
        check_world(plan)
        return {each.name: each.read for each in plan.measures}

    assert measures(editing.remove_rule(rig, "a", 0)) == {"second": "a.rope.tension"}
    assert measures(less := editing.delete(rig, ["D", "wire"])) == {"first": "a.rope.tension"}
    assert not less.body("b").rules

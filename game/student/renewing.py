"""Bringing a setup up to date, after a Python file that it is made from has been run again."""

import contextlib
from dataclasses import replace

from game.formats.code_files import Code
from game.rules.quantities import constants_of
from game.sandbox.check import check_world
from game.sandbox.editing import folded
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import BodyPlan, RulePlan, World
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.language import Text, _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

_GONE = _("{file} no longer has {rule}, which {body} uses. Put it back, or remove it from {body}.")


def renewed(setup: Setup, code: Code) -> Setup:
    """With the newest classes. A UserError says why they do not fit it."""
    if not code.is_newer_than(setup):
        return setup
    if file := setup.scene.student_file:
        scene = code.files[file].need_scene()
        return (setup.world and as_a_level(scene)) or Setup(scene, show=setup.show)
    assert isinstance(setup.world, World)
    world = folded(setup.world, setup.values)
    bodies = tuple(
        replace(body, rules=tuple(_rule(rule, body, world.units, code) for rule in body.rules))
        for body in world.bodies
    )
    check_world(world := replace(world, bodies=bodies))
    return replace(setup, values={}, world=world)


def renewed_if_possible(setup: Setup, code: Code) -> Setup:
    with contextlib.suppress(UserError):
        return renewed(setup, code)
    return setup


def _rule(plan: RulePlan, body: BodyPlan, units: str, code: Code) -> RulePlan:
    """It keeps the values of those constants that are still there, if they are still allowed."""
    path = plan.rule_class.student_file
    if path is None or path not in code.files:
        return plan
    file = code.files[path]
    new = file.rules.get(file.renamed.get(plan.do, plan.do))
    if new is None:
        rule = plan.rule_class.__name__
        raise UserError(tr(_GONE, file=path.name, rule=rule, body=quoted(body.name)))
    constants, values = constants_of(new, units), {}
    for key, value in plan.values.items():
        with contextlib.suppress(KeyError, UserError):
            values[key] = constants[key].parse(value)
    ties = {key: tie for key, tie in plan.ties.items() if key in values or key not in plan.values}
    return replace(plan, do=new.do, own=new, values=values, ties=ties)


def as_a_level(scene: type[Scene]) -> Setup | None:
    """If its setup() sets a challenge: the scene with its world, which the play screen needs."""
    if not issubclass(scene, Sandbox):
        return None
    built = scene()
    world, about = built.world_now(), built.about
    if world.challenge is None:
        return None
    if about is not Sandbox.about:
        world = replace(world, hint=Text({"en": about.summary}), idea=Text({"en": about.idea}))
    return Setup(scene, show=built.shows, chosen=built.focus, world=world)

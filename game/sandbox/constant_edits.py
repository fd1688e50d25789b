"""Editing a world's own constants, and tying its numbers to them."""

from dataclasses import replace

from game.sandbox import editing
from game.sandbox.check import check_constant_name
from game.sandbox.names import Names
from game.sandbox.own_constants import numbers_of, rebuilt, settled
from game.sandbox.references import respell_world
from game.sandbox.ties import Tied, is_an_expression, value_of, with_number
from game.sandbox.world import BodyPlan, ConstantPlan, World
from game.sim.expressions import Mention


def declared(world: World, plan: ConstantPlan) -> World:
    """It takes the place of the one with its name, or else goes last."""
    plans = {each.name: each for each in world.constants}
    if plan.name not in plans:
        check_constant_name(plan.name, [measure.name for measure in world.measures])
    return rebuilt(replace(world, constants=tuple((plans | {plan.name: plan}).values())))


def renamed_constant(world: World, old: str, new: str) -> World:
    if new == old:
        return world
    check_constant_name(new, [*numbers_of(world), *(m.name for m in world.measures)])

    def spelling(mention: Mention) -> str:
        return new if mention[:2] in ((old, "read"), (old, "constant")) else mention.name

    world = respell_world(world, spelling)
    plans = tuple(replace(plan, name=new) if plan.name == old else plan for plan in world.constants)
    return replace(world, constants=plans, renames=(*world.renames, (old, new, True)))


def without_constant(world: World, name: str) -> World:
    """Its present value takes its place in every expression, so the figure stays as it is."""
    number = repr(numbers_of(world)[name]).removesuffix(".0")
    number = f"({number})" if number.startswith("-") else number
    world = respell_world(world, lambda m: number if m[:2] == (name, "read") else m.name)
    plans = tuple(plan for plan in world.constants if plan.name != name)
    return editing.pruned(replace(settled(world), constants=plans))


def tied(part: Tied, path: str, text: str, world: World) -> Tied:
    """With one of its numbers following an expression from now on."""
    part = with_number(part, path, value_of(text, numbers_of(world)))
    ties = {key: each for key, each in part.ties.items() if key != path}
    return replace(part, ties=ties | {path: text} if is_an_expression(text) else ties)


def with_tie(world: World, name: str, text: str) -> World:
    """`name` is a constant's, such as gravity or block.mass."""
    part, rule, key, _constant = Names(world).constant(name)
    if part is None:
        return tied(world, key, text, world)
    if isinstance(part, BodyPlan):
        if rule is None:
            return editing.put(world, tied(part, key, text, world))
        rules = list(part.rules)
        rules[rule] = tied(rules[rule], key, text, world)
        return editing.put(world, replace(part, rules=tuple(rules)))
    return editing.put(world, tied(part, key, text, world))

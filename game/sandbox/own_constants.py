"""The constants that a world declares for itself, such as a slope's angle. Its figure follows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.sandbox.faults import At
from game.sandbox.ties import value_of, with_each_tied, without_broken_ties, worked_out
from game.sandbox.world import ConstantPlan, Values, World
from game.sim.constant import Constant
from game.text.parsing import UserError
from game.text.phrases import tr

MOST_CONSTANTS = 100


def numbers_of(world: World) -> dict[str, float]:
    """Of every one, in order: each may be worked out from those before it."""
    numbers: dict[str, float] = {}
    for index, plan in enumerate(world.constants):
        with At([("constant", index, plan.name)], "value"):
            is_worked_out = isinstance(plan.value, str)
            number = value_of(str(plan.value), numbers) if is_worked_out else float(plan.value)
            numbers[plan.name] = number
    return numbers


def tunable(world: World) -> dict[str, ConstantPlan]:
    """Those that are not worked out from others."""
    return {plan.name: plan for plan in world.constants if not isinstance(plan.value, str)}


def as_constant(plan: ConstantPlan) -> Constant[Any]:
    """Changing it makes another figure, so the run is redone from its start."""
    least, most, *step = plan.range or (0, 0)
    sizes: dict[str, Any] = {"limits": plan.limits} if plan.limits else {"limits": (-1e30, 1e30)}
    if plan.range:
        sizes |= {"slider": (least, most), "step": step[0] if step else _step_across(most - least)}
    label = plan.label.worded() or plan.name
    return Constant(float(plan.value), label, plan.unit, starting=True, **sizes)


def _step_across(width: float) -> float:
    """A power of ten, of which the slider has from 20 to 200."""
    return float(f"1e{f'{width / 20:e}'.partition('e')[2]}")


def check_range(plan: ConstantPlan, key: str) -> None:
    ends = plan.range if key == "range" else plan.limits
    lengths = (2, 3) if key == "range" else (2,)
    if ends and not (len(ends) in lengths and ends[0] < ends[1] and min(ends[2:] or [1]) > 0):
        example = "[0, 60, 5]" if key == "range" else "[0, 90]"
        raise UserError(tr("Give the least value and then the most: {example}", example=example))


def rebuilt(world: World) -> World:
    """With every tied number worked out afresh."""
    numbers = numbers_of(world)
    return with_each_tied(world, lambda part, steps: worked_out(part, numbers, steps))


def with_own_values(world: World, values: Values) -> World:
    """Of `values`, only the world's own constants are heeded."""
    own: Mapping[str, Any] = {name: values[name] for name in tunable(world) if name in values}
    if not own:
        return world
    plans = (replace(p, value=float(own[p.name])) if p.name in own else p for p in world.constants)
    return rebuilt(replace(world, constants=tuple(plans)))


def settled(world: World) -> World:
    """After an edit. What was dragged or typed over stays where it was put, and is untied."""
    if not world.constants:
        return world
    numbers = numbers_of(world)
    return with_each_tied(world, lambda part, _steps: without_broken_ties(part, numbers))

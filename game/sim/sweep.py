"""A constant taken through a range of values, a run for each."""

import math
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from game.sim.constant import Constant, Value
from game.sim.setup import Setup
from game.text.parsing import UserError, parse_number, quoted
from game.text.phrases import tr

MOST_RUNS = 1000


def parse_range(
    raw: str, most: int = MOST_RUNS, read: Callable[[str], float] = parse_number
) -> list[float]:
    """The values of FROM:TO:STEP. Both ends are among them, even if the last step is shorter.

    >>> parse_range("0.1:0.3:0.1"), parse_range("10:0:4")
    ([0.1, 0.2, 0.3], [10.0, 6.0, 2.0, 0.0])
    """
    parts = raw.split(":")
    if len(parts) != 3:
        raise UserError(tr("{value} is not FROM:TO:STEP, such as 15:75:15.", value=quoted(raw)))
    # In decimals, three steps of 0.1 make 0.3 exactly.
    first, last, step = (Decimal(repr(read(part))) for part in parts)
    if step == 0 or (step < 0 and first < last):
        raise UserError(tr("A step of {value} never gets to the end.", value=quoted(parts[2])))
    step = step.copy_sign(last - first)
    steps = math.ceil((last - first) / step - Decimal("1e-9"))
    if steps >= most:
        raise UserError(tr("The limit is {limit} runs. Use a larger step.", limit=most))
    return [float(first + number * step) for number in range(steps)] + [float(last)]


def checked(constant: Constant[Any], numbers: list[float]) -> list[Value]:
    """All of them are checked before the first is run."""
    if not constant.is_number:
        raise UserError(tr("{name} is not a number.", name=quoted(constant.name)))
    return [constant.parse(number) for number in numbers]


def swept_setups(setup: Setup, raw_name: str, numbers: list[float]) -> tuple[str, list[Setup]]:
    """The constant's own name, and a setup for each of its values."""
    scene = setup.build()
    constant = scene.find_constant(name := scene.match_constant(raw_name))
    assert constant
    values = checked(constant, numbers)
    return name, [replace(setup, values={**setup.values, name: value}) for value in values]

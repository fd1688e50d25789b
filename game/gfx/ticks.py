"""Round numbers for grids and graphs."""

import math

from game.text.numbers import format_exact, with_thousands


def round_step(at_least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20, 50 … (or 0.1, 0.2 …) that is not below `at_least`."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= at_least * (1 - 1e-9))


def ticks(low: float, high: float, step: float) -> list[float]:
    first = math.ceil(low / step - 1e-9)
    return [n * step for n in range(first, min(math.floor(high / step + 1e-9), first + 200) + 1)]


def larger_unit(unit: str, step: float) -> tuple[float, str]:
    """Where ticks are thousands of metres apart, the factor to kilometres, and their unit."""
    is_in_metres = unit == "m" or unit.startswith("m/")
    return (1e-3, f"k{unit}") if is_in_metres and step >= 999 else (1.0, unit)


def tick_text(value: float, step: float) -> str:
    """With as many figures as it takes to tell it from the ticks beside it."""
    if abs(value) < step / 2:
        return "0"
    power = math.floor(math.log10(abs(value)) + 1e-12)
    figures = max(1, power - math.floor(math.log10(step) + 1e-12) + 1)
    if -4 < power < 9:
        return with_thousands(format_exact(float(f"{value:.{figures}g}")))
    mantissa = format_exact(float(f"{value / 10.0**power:.{figures}g}"))
    return f"{mantissa}e{format_exact(power)}"

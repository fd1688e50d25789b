"""Constants that are declared once, for worlds in pixels and for worlds in metres."""

from functools import cache
from typing import Any

from game.sim.constant import Constant, declarations
from game.sim.tuning import Constants

# A unit in pixels, and in metres.
Unit = tuple[str, str]
NUMBER = "", ""
LENGTH = "px", "m"
TIME = "frames", "s"
MASS = "", "kg"
SPEED = "px/frame", "m/s"
ACCELERATION = "px/frame²", "m/s²"
FORCE = "px/frame²", "N"
SPIN = "rad/frame", "rad/s"
TORQUE = "px²/frame²", "N·m"
DAMPING = "1/frame", "kg/s"

Dial = tuple[float, float, float]  # the default, the step, and the end of the slider

_MOST_IN_PIXELS, _MOST_IN_METRES = 1e9, 1e45
_LEAST_IN_PIXELS, _LEAST_IN_METRES = 1e-6, 1e-45


class Quantity(Constant[float]):
    """It is the constant for pixels, and carries its twin for metres.

    It cannot be negative unless it is `signed`, nor zero if it is `above_zero`.
    """

    def __init__(
        self,
        label: str,
        unit: Unit,
        pixels: Dial,
        metres: Dial,
        *,
        signed: bool = False,
        above_zero: bool = False,
        starting: bool = False,
        for_zero: str = "",
    ) -> None:
        def terms(dial: Dial, least: float, most: float) -> dict[str, Any]:
            limits = -most if signed else least if above_zero else 0, most
            slider = -dial[2] if signed else dial[1] if above_zero else 0, dial[2]
            return {"step": dial[1], "slider": slider, "limits": limits, "starting": starting}

        super().__init__(
            pixels[0], label, unit[0], **terms(pixels, _LEAST_IN_PIXELS, _MOST_IN_PIXELS)
        )
        self.in_metres: Constant[float] = Constant(
            metres[0], label, unit[1], **terms(metres, _LEAST_IN_METRES, _MOST_IN_METRES)
        )
        self.for_zero = self.in_metres.for_zero = for_zero
        # In pixels a mass has no unit, so a stiffness would be in "frame⁻²", which helps nobody.
        self.is_bare = unit != FORCE and ("kg" in unit[1] or "N" in unit[1])

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.in_metres.__set_name__(owner, name)


def on_body(label: str) -> Quantity:
    """One coordinate of a point on a body, from its centre at heading 0."""
    return Quantity(label, LENGTH, (0, 2, 100), (0, 0.05, 2), signed=True)


def constants_of(owner: type, units: str) -> Constants:
    """Those that a class declares, for a world whose `units` are "pixels" or "metres"."""
    return _constants_of(owner, units)


@cache
def _constants_of(owner: type, units: str) -> Constants:
    return {
        name: constant.in_metres
        if units == "metres" and isinstance(constant, Quantity)
        else constant
        for name, constant in declarations(owner, Constant).items()
    }

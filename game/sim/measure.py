"""A number found by watching a scene, beside the formula that predicts it."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, Self, overload

from game.sim.formula import Formula
from game.sim.tuning import Tunable
from game.sim.units import format_quantity
from game.text.language import _
from game.text.numbers import format_number

ROUGH_NOTE = _("≈ Approximate: read from a large group of bodies, or a stopped one.")


class Reading(NamedTuple):
    value: float | None  # None until it has happened
    formula: float | None
    applies: bool  # False once the run has left the formula's assumptions
    is_rough: bool = False  # it was not worked out exactly, and is to be shown with that said

    def marked(self, text: str) -> str:
        """The text of its value, after a ≈ if it is rough."""
        return f"≈\u00a0{text}" if self.is_rough else text


class Measure:
    """Declared in the body of a scene, in one of two ways.

    An event is assigned when it happens, which also marks the timeline:

        apex = Measure("Apex", "m", formula="speed**2 / (2 * gravity)")

    A running value decorates the method that reads it:

        @Measure("Gap", "px")
        def gap(self): ...

    `holds` is an expression for when the formula applies, such as "drag == 0".
    """

    def __init__(self, label: str = "", unit: str = "", *, formula: str = "", holds: str = ""):
        self.name = ""
        self.label = label
        self.unit = unit
        self.formula = Formula(formula) if formula else None
        self.holds = Formula(holds or "True")
        self._reader: Callable[[Any], float | None] | None = None

    def __call__(self, reader: Callable[[Any], float | None]) -> Self:
        self._reader = reader
        return self

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.label = self.label or name.replace("_", " ").capitalize()

    @overload
    def __get__(self, scene: None, owner: type) -> Self: ...
    @overload
    def __get__(self, scene: Tunable, owner: type) -> float | None: ...

    def __get__(self, scene: Tunable | None, owner: type) -> Any:
        if scene is None:
            return self
        return self._reader(scene) if self._reader else vars(scene).get(self.name)

    def __set__(self, scene: Tunable, value: float | None) -> None:
        vars(scene)[self.name] = value
        if value is not None:
            scene.events.append(self.name)

    @property
    def is_event(self) -> bool:
        return self._reader is None

    def working(self, scene: Tunable, reading: Reading) -> str:
        """The formula with its numbers and its result: 500² / (2 · 800) = 156.25 u."""
        if self.formula is None or reading.formula is None:
            return ""
        text, result = self.formula.text(scene), format_quantity(reading.formula, self.unit)
        is_bare = text == format_number(reading.formula)
        return f"=\u00a0{result}" if is_bare else f"{text} =\u00a0{result}"

    def read(self, scene: Tunable) -> Reading:
        value = getattr(scene, self.name)
        value = float(value) if value is not None and math.isfinite(value) else None
        if self.formula is None:
            return Reading(value, None, False)
        expected = self.formula.value(scene)
        if expected is None or not self.holds.value(scene):
            return Reading(value, expected, False)
        # A change in flight spoils a formula, until a fresh measurement agrees with it again.
        spoiled = scene.was_disturbed(self.formula.names | self.holds.names)
        agrees = value is not None and math.isclose(value, expected, rel_tol=1e-6, abs_tol=1e-9)
        return Reading(value, expected, agrees or not spoiled)

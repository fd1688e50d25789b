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
    """A number that you find by watching the scene, shown beside the formula that predicts it.

    Declare it in the body of a scene, in one of two ways. For something that happens at one moment,
    assign to it at that moment, which also puts a mark on the timeline. Until then it is None. For
    a value that exists in every frame, write it as a decorator on the method that returns the
    value.

    >>> class Race(Scene):
    ...     speed = Constant(4, "Speed", "px/frame")
    ...     finish = Measure("Finish", "frames", formula="100 / speed", holds="speed > 0")
    ...     @Measure("Distance", "px", formula="speed * frame")
    ...     def distance(self):
    ...         return self.ship.getX()
    ...     def setup(self):
    ...         self.ship = self.add(CNave())
    ...     def update(self, inputs):
    ...         self.ship.setVelX(self.speed)
    ...         self.move_objects()
    ...         if self.finish is None and self.ship.getX() >= 100:
    ...             self.finish = self.frame
    >>> race = Race()
    >>> for frame in range(30):
    ...     race.advance()
    >>> race.finish, race.distance
    (25, 120.0)

    The names in a `formula` are attributes of the scene, and `ship.mX` or `ship.getX()` reads one
    of its objects. A formula can use `sqrt`, `tanh`, `atanh`, `acosh`, `exp`, `ln`, `abs`, `min`,
    `max` and `pi`, and also `sin`, `cos`, `tan` and `atan2`, which work in degrees. It can choose
    with `a if c else b`, where `c` may have comparisons, `and`, `or` and `not`. `holds` is such a
    condition, and the formula is greyed while it is false.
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

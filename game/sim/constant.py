"""A value that can be changed while a scene runs."""

from __future__ import annotations

import copy
import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, Literal, Self, TypeVar, overload

from game.sim.units import conversion, with_unit
from game.text.language import _
from game.text.numbers import format_exact, format_number, is_noise
from game.text.parsing import UserError, match_name, parse_number, parse_typed, quoted
from game.text.phrases import tr

Value = float | int | bool | str
T = TypeVar("T", bound=Value)
Declared = TypeVar("Declared")
Range = tuple[float, float]

_SWITCH_WORDS = {"true": True, "false": False, "on": True, "off": False, "yes": True, "no": False}
_SWITCH_WORDS |= {"1": True, "0": False}


class Constant(Generic[T]):
    """A value that the user can change in the panel while the scene runs.

    Declare it in the body of a scene, a mover or a rule, and read it like any other attribute. The
    default decides what sort it is: a number, a switch (True or False), or one of `choices`.

    >>> class Race(Scene):
    ...     speed = Constant(4, "Speed", "px/frame", step=0.5, slider=(0, 10))
    ...     cars = Constant(1, "Cars", whole=True, starting=True)
    ...     wrap = Constant(False, "Wrap")
    ...     walk = Constant("follow", "Walk", choices=["follow", "click"])
    >>> Race().speed * 2
    8.0

    - `label` and `unit` are shown beside the value.
    - `whole=True` allows only whole numbers.
    - `step` is how much one press of an arrow key changes it.
    - `slider` is the range of its slider, and `limits` is the range that can ever be typed.
    - `starting=True` is for a value that matters at the start. Changing it redoes the run up to the
      present frame. Any other constant takes effect from the present frame on.
    """

    for_zero = ""  # what a dial says in place of 0, such as "never"
    is_bare = False  # a dial leaves its unit out

    # The overloads only tell a type checker what reading the attribute gives.
    @overload
    def __init__(
        self: Constant[bool], default: bool, label: str = "", *, starting: bool = False
    ) -> None: ...
    @overload
    def __init__(
        self: Constant[str],
        default: str,
        label: str = "",
        *,
        choices: Mapping[str, str] | Sequence[str],
        starting: bool = False,
    ) -> None: ...
    @overload
    def __init__(
        self: Constant[int],
        default: int,
        label: str = "",
        unit: str = "",
        *,
        whole: Literal[True],
        step: float = ...,
        slider: Range = ...,
        limits: Range = ...,
        starting: bool = False,
    ) -> None: ...
    @overload
    def __init__(
        self: Constant[float],
        default: float,
        label: str = "",
        unit: str = "",
        *,
        step: float = ...,
        slider: Range = ...,
        limits: Range = ...,
        starting: bool = False,
    ) -> None: ...

    def __init__(
        self,
        default: Any,
        label: str = "",
        unit: str = "",
        *,
        whole: bool = False,
        step: float | None = None,
        slider: Range | None = None,
        limits: Range = (-1e6, 1e6),
        choices: Mapping[str, str] | Sequence[str] = (),
        starting: bool = False,
    ) -> None:
        if not all(isinstance(text, str) for text in (label, unit)) or (
            isinstance(default, str) and default not in choices
        ):
            raise TypeError(tr('Write the value first, then the label: Constant(4, "Speed").'))
        self.name = ""
        self.label = label
        self.unit = unit
        self.whole = whole
        self.limits = limits
        self.starting = starting
        self.choices = dict(choices) if isinstance(choices, Mapping) else {c: c for c in choices}
        self.is_switch = isinstance(default, bool)
        self.is_number = not self.is_switch and not self.choices
        self.default: Value = self.parse(default)
        self.origin: Constant[T] = self
        size = abs(default) if self.is_number and default else 1
        self.step = step or (1 if whole else _step_for(size))
        is_positive = self.is_number and default > 0
        low, high = slider or (0 if is_positive else -3 * size, 3 * size)
        self.slider = (max(low, limits[0]), min(high, limits[1]))

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.label = self.label or name.replace("_", " ").capitalize()

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...

    def __get__(self, instance: object, owner: type) -> Any:
        # A changed value sits in the instance's own __dict__, which Python looks at first.
        return self if instance is None else self.default

    def reuse(
        self, default: Value | None = None, label: str = "", *, starting: bool | None = None
    ) -> Self:
        """Return this constant again for another class, with a new default or label if you like.

        If a scene reuses a mover's constant, its one slider sets that constant in every such mover.

        >>> class Roundabout(Scene):
        ...     radius = CCar.radius.reuse(60)
        ...     def setup(self):
        ...         self.car = self.add(CCar())
        >>> Roundabout().car.radius
        60.0
        """
        again = copy.copy(self)
        again.default = self.default if default is None else self.parse(default)
        again.label = label or self.label
        again.starting = self.starting if starting is None else starting
        return again

    def sized_for(self, default: Value) -> Self:
        """With this default; and if its slider cannot reach that, with one that can."""
        again = self.reuse(default)
        number = float(again.default) if self.is_number else 0
        if number and (abs(number) < self.step or not self.slider[0] <= number <= self.slider[1]):
            again.step, reach = 1 if self.whole else _step_for(number / 5), 3 * abs(number)
            low = -reach if self.slider[0] < 0 or number < 0 else 0
            again.slider = max(low, self.limits[0]), min(reach, self.limits[1])
        return again

    def share_of(self, value: Value) -> float:
        """How far along the slider a value is."""
        low, high = self.slider
        return (float(value) - low) / (high - low) if high > low else 0

    def slid_to(self, share: float) -> Value:
        """The value so far along the slider: a whole number of steps, or one of its ends."""
        low, high = self.slider
        if self.whole and math.ceil(low) <= high:
            low, high = math.ceil(low), math.floor(high)
        wanted = low + (high - low) * share
        on_a_step = min(max(float(self.snapped(wanted)), low), high)
        return self.fitted(min(on_a_step, low, high, key=lambda value: abs(value - wanted)))

    def parse(self, raw: object) -> Value:
        """The value that `raw` spells, or a UserError that says why it cannot be used."""
        if self.choices:
            return match_name(raw, self.choices, _("{name} is not one of the choices."))
        if self.is_switch:
            if (switch := _SWITCH_WORDS.get(str(raw).strip().lower())) is None:
                raise UserError(tr("{value} is neither true nor false.", value=quoted(raw)))
            return switch
        number = parse_number(raw)
        if not self.limits[0] <= number <= self.limits[1]:
            raise self._past_the_limit(raw)
        if self.whole and not number.is_integer():
            raise UserError(tr("{value} is not a whole number.", value=quoted(raw)))
        return int(number) if self.whole else number + 0.0  # which is never −0

    def nudged(self, value: Value, steps: float) -> Value:
        """The value so many steps further on. Switches and choices go round."""
        if self.is_switch:
            return not value
        if self.choices:
            names = list(self.choices)
            return names[(names.index(str(value)) + (1 if steps > 0 else -1)) % len(names)]
        change = steps * self._step_at(float(value))
        if self.whole:
            change = math.copysign(max(1, abs(change)), change)
        return self.fitted(float(value) + change)

    def fitted(self, number: float) -> Value:
        """The nearest value allowed, without float noise: for keys and drags, which cannot err."""
        number = 0 if is_noise(number) else float(f"{number:.12g}")
        number = min(max(number, self.limits[0]), self.limits[1])
        return round(number) if self.whole else float(number)

    def snapped(self, number: float) -> Value:
        """The nearest whole number of steps."""
        return self.fitted(round(number / self.step) * self.step)

    def show(self, value: Value, briefly: bool = False, readout: str = "scene") -> str:
        if self.is_switch:
            return tr("on") if value else tr("off")
        if self.choices:
            return tr(self.choices.get(str(value), str(value)))
        factor, unit = conversion(self.unit, readout)
        write = format_number if briefly or factor != 1 else format_exact
        return with_unit(write(float(value) * factor), unit)

    def show_on_a_dial(self, value: Value, briefly: bool, readout: str) -> str:
        if self.for_zero and value == 0:
            return tr(self.for_zero)
        if self.is_bare and readout == "scene":
            return (format_number if briefly else format_exact)(float(value))
        return self.show(value, briefly, readout)

    def parse_in(self, readout: str, raw: str) -> Value:
        """A number that was typed in the units of a readout."""
        number, factor = parse_typed(raw), conversion(self.unit, readout)[0]
        if factor != 1:
            number = float(f"{number / factor:.12g}")
        if not self.limits[0] <= number <= self.limits[1]:
            raise self._past_the_limit(raw, readout)
        return self.parse(round(number) if self.whole and factor != 1 else number)

    def _past_the_limit(self, raw: object, readout: str = "scene") -> UserError:
        low, high = (self.show(limit, readout=readout) for limit in self.limits)
        message = _("{value} is past the limit. Use a value from {low} to {high}.")
        return UserError(tr(message, value=quoted(raw), low=low, high=high))

    def _step_at(self, number: float) -> float:
        """A value of quite another size than the step, such as 6.674e-11, moves by its own."""
        is_in_proportion = number == 0 or self.step / 1e3 < abs(number) < self.step * 1e7
        return self.step if is_in_proportion else _step_for(number) / 10


def _step_for(number: float) -> float:
    """The largest power of ten that is no more than half the number."""
    half = max(abs(number) / 2, 1e-300)
    exponent = math.floor(math.log10(half))
    return float(f"1e{exponent}")


def declarations(owner: type, kind: type[Declared]) -> dict[str, Declared]:
    """The constants or measures of a class, its own before those that it inherits."""
    return _declarations(owner, kind)  # type: ignore[arg-type]


@cache
def _declarations(owner: type, kind: type) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for ancestor in owner.__mro__:
        for name, member in vars(ancestor).items():
            members.setdefault(name, member)
    return {name: member for name, member in members.items() if isinstance(member, kind)}

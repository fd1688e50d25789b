"""Two axes with round ticks, for values of any size."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from pygame import Rect

from game.gfx.compat import Pixel
from game.gfx.screen import Screen
from game.gfx.ticks import larger_unit, round_step, tick_text, ticks
from game.sim.units import with_unit

_ROUNDING_NOISE = 1e-12  # values that are all below this are a flat zero


class AxisScale(NamedTuple):
    low: float
    high: float
    step: float  # between ticks

    @classmethod
    def holding(cls, values: Iterable[float], most_steps: int, zero: bool = True) -> "AxisScale":
        """Round limits that hold the values, and zero too if it is wanted."""
        values = [*values, *[0.0] * zero] or [0.0]
        low, high = min(values), max(values)
        if high - low < max(_ROUNDING_NOISE, abs(high) * 1e-7):
            spare = abs(high) / 10 if abs(high) > _ROUNDING_NOISE else 1.0
            low, high = low - spare, high + spare
        step = round_step((high - low) / max(1, most_steps))
        return cls(math.floor(low / step + 1e-6) * step, math.ceil(high / step - 1e-6) * step, step)

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def marks(self, unit: str = "") -> list[tuple[float, str]]:
        """Those that are not in `unit`, but in a larger one, say so."""
        factor, larger = larger_unit(unit, self.step)
        said = larger if larger != unit else ""
        return [
            (value, with_unit(tick_text(value * factor, self.step * factor), said * bool(value)))
            for value in ticks(*self)
        ]


class Axes:
    """`box` is the part of the room that is inside them."""

    def __init__(
        self,
        screen: Screen,
        room: Rect,
        heights: Iterable[float],
        unit: str = "",
        has_numbers: bool = True,
    ) -> None:
        """`unit` is that of the heights."""
        self.unit, self.has_numbers = unit, has_numbers
        self.screen, self.room, self.row = screen, room, screen.height("small")
        tall = room.h - 2 * self.row
        self.y, self.x = (
            AxisScale.holding(heights, tall // round(self.row * 1.5)),
            AxisScale(0, 1, 1),
        )
        texts = ["−000", *(text for _value, text in self.y.marks(unit))]
        left = max(screen.width(text, "small") for text in texts) + screen.px(8)
        self.box = Rect(room.x + left, room.y + self.row // 2, room.w - left - screen.px(14), tall)

    @property
    def has_room(self) -> bool:
        return min(self.box.size) >= self.row

    @property
    def most_x_steps(self) -> int:
        return max(1, round(self.box.w / (self.row * 3.5)))

    def pixel(self, x: float, y: float) -> Pixel:
        box = self.box
        return box.x + box.w * self.x.share(x), box.bottom - box.h * self.y.share(y)

    def draw(self, x: AxisScale, x_title: str, x_unit: str = "") -> None:
        screen, box, self.x = self.screen, self.box, x
        line, below = max(1, screen.px(1)), math.inf
        for value, text in self.y.marks(self.unit):
            y = round(self.pixel(x.low, value)[1])
            color = screen.colors["faint" if value else "muted"]
            screen.surface.fill(color, (box.x, y, box.w, line))
            if below - y >= self.row and (self.has_numbers or not value):
                screen.text(text, (box.x - screen.px(5), y), "small", "muted", "midright")
                below = y
        at = self.room.right, box.bottom + self.row // 2
        title = screen.text(x_title, at, "small", "muted", "topright", self.room.w)
        free = self.room.x
        for value, text in x.marks(x_unit):
            place, half = round(self.pixel(value, 0)[0]), screen.width(text, "small") // 2 + line
            screen.surface.fill(screen.colors["faint"], (place, box.y, line, box.h))
            if self.has_numbers and free <= place - half and place + half + screen.px(8) < title.x:
                label = screen.text(text, (place, title.y), "small", "muted", "midtop")
                free = label.right + screen.px(8)

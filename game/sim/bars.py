"""A bar chart of how much a scene has of something, such as energy."""

from typing import NamedTuple

from game.sim.canvas import Color

BAR_CHARTS = "energy", "momentum"  # the instruments


class Bar(NamedTuple):
    label: str  # not yet translated
    value: float
    color: Color
    is_a_part: bool = True  # of the total


class Chart(NamedTuple):
    title: str
    unit: str
    bars: list[Bar]
    at_first: float  # the total as the run began
    low: float  # the least and the most so far, so that the scale is steady
    high: float
    is_rough: bool = False

    @property
    def total(self) -> float:
        return sum(bar.value for bar in self.bars if bar.is_a_part)

"""Runs that are kept to compare with: pinned one by one, or made by a sweep."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.replay.long_step import LongStep
from game.replay.recording import Recording, Stroke
from game.replay.side_effects import side_effects_of
from game.replay.steps import work_on
from game.sim.constant import Value
from game.sim.looks import sprite_of
from game.sim.measure import Reading
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.parsing import UserError
from game.text.phrases import tr

MOST_PINS = 12
MOST_SWEPT = 100  # runs, in the window
_COLORS = ("violet", "green", "orange", "pink", "blue", "gold", "red")
_POINTS = 4000  # for all the runs of a sweep together


class PinnedLook(NamedTuple):
    sprite: str
    size: float
    pose: str


@dataclass(frozen=True, eq=False)
class Pin:
    values: dict[str, Value]  # of every constant
    readings: dict[str, Reading]  # at its end
    strokes: dict[str, list[Stroke]]  # the path of each object
    looks: dict[str, PinnedLook]
    recording: Recording | None  # a long sweep keeps only some, to save memory
    color: str


class Pins:
    def __init__(self) -> None:
        self.all: list[Pin] = []
        self.swept = ""  # the constant of the sweep, if they came from one
        self.measure = ""  # the one that the table and the plot show first
        self._sweep: Iterator[None] | None = None

    def __iter__(self) -> Iterator[Pin]:
        return iter(self.all)

    def __bool__(self) -> bool:
        return bool(self.all or self._sweep)

    def add(self, scene: Scene, recording: Recording) -> None:
        if len(self.all) >= MOST_PINS and not self.swept:
            raise UserError(tr("The limit is {limit} pinned runs.", limit=MOST_PINS))
        if self.swept:
            self.clear()
        used = [pin.color for pin in self.all]
        color = min(_COLORS, key=used.count)
        self.all = [*self.all, _pin(scene, recording.fork(), color, _POINTS // MOST_PINS)]

    def remove(self, pin: Pin) -> None:
        self.all = [other for other in self.all if other is not pin]

    def clear(self) -> None:
        self.all, self.swept, self._sweep = [], "", None

    def sweep(
        self, setup: Setup, name: str, values: Sequence[Value], is_done: Callable[[Scene], bool]
    ) -> None:
        """In place of the pins. The runs are made by work(), a little at a time."""

        def runs() -> Iterator[None]:
            for number, value in enumerate(values):
                scene = replace(setup, values={**setup.values, name: value}).build()
                recording = Recording(scene, setup.chosen)
                outside = side_effects_of(scene)
                while not is_done(scene):
                    if outside.problem:
                        raise UserError(outside.problem)
                    yield from LongStep(scene, None, outside).gradually()
                    recording.record(scene, setup.chosen)
                    yield
                points = _POINTS // max(len(values), MOST_PINS)
                pin = _pin(scene, recording, _COLORS[number % len(_COLORS)], points)
                is_kept = number % math.ceil(len(values) / MOST_PINS) == 0
                self.all = [*self.all, pin if is_kept else replace(pin, recording=None)]
                yield

        self.all, self.swept, self._sweep = [], name, runs()

    def work(self, seconds: float) -> bool:
        """Returns whether there was anything to do."""
        sweep, self._sweep = self._sweep, None  # if it fails, it is over
        if sweep and not work_on(sweep, seconds):
            self._sweep = sweep
        return sweep is not None

    def differing(self, scene: Scene) -> list[str]:
        """The constants that are not the same in every run, this one included."""
        if self.swept:
            return [self.swept]
        runs = [values_of(scene), *(pin.values for pin in self.all)]
        return [name for name in runs[0] if len({r[name] for r in runs if name in r}) > 1]


def values_of(scene: Scene) -> dict[str, Value]:
    return {name: scene.constant_value(name) for name in scene.list_constants()}


def _pin(scene: Scene, recording: Recording, color: str, points: int) -> Pin:
    first, last = recording.first, recording.last
    names = list(recording.at(first).motions | recording.at(last).motions)
    most = max(8, points // max(1, len(names)))
    strokes = {name: list(recording.strokes(name, first, last, most)) for name in names}
    movers = {name: scene.objects[name] for name in names if name in scene.objects}
    looks = {name: PinnedLook(sprite_of(m), m.size, m.pose) for name, m in movers.items()}
    return Pin(values_of(scene), recording.at(last).readings, strokes, looks, recording, color)

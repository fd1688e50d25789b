"""Homework that differs: round numbers for each student, that make a question with an answer."""

import itertools
import math
import random
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from game.formats.decks import MOST_FRAMES, Slide, unwatched
from game.formats.givens import constant_label
from game.formats.solutions import Solution, solution_of
from game.physics.clock import FPS
from game.replay.steps import Steps
from game.sim.scene import Scene
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

Numbers = tuple[float, ...]  # one from each of a slide's ranges

# Changing one of these changes the sheets that teachers have already handed out.
_FEWEST_VALUES = 20  # of each constant, if its range has them
_MOST_DRAWS = 200
_MOST_CORNERS = 16
_LEAST_WAIT = 30 * FPS  # frames, for a student's event to happen
_TIMES_LONGER = 10  # than the slide's own run
_AT_REST = 2 * FPS  # frames: when nothing has moved for so long, nothing more will happen


class Homework:
    """A slide's variants. Each is run once, however many students draw it."""

    def __init__(self, slide: Slide, own: Solution) -> None:
        """`own` is the solution with the slide's own numbers."""
        self.slide, self._scene = slide, slide.start()
        # In the order of their ranges, so that renaming a body changes nobody's numbers.
        self._names = sorted(slide.vary, key=slide.vary.__getitem__)
        self._choices = [self._round_numbers(name) for name in self._names]
        self._usual_frames = 0 if own.value is None else own.frames
        self.solutions: dict[Numbers, Solution] = {}

    def draw(self, student: str) -> Steps[Numbers]:
        """They depend on the slide and the name alone: not on the class, nor on any order."""
        for numbers in itertools.chain(self._draws(student), self._corners()):
            if (yield from self._has_answer(numbers)):
                return numbers
        message = _("No numbers in the range of {names} give an answer. Change the range.")
        labels = [constant_label(self._scene, name) for name in self.slide.vary]
        raise UserError(tr(message, names=", ".join(map(quoted, labels))))

    def extremes(self) -> Steps[list[Numbers]]:
        """The lowest numbers and the highest, if they have answers."""
        found = []
        for end in 0, -1:
            numbers = tuple(values[end] for values in self._choices)
            if (yield from self._has_answer(numbers)):
                found.append(numbers)
        return found

    def variant(self, numbers: Numbers) -> Slide:
        typed = zip(self._names, numbers, strict=True)
        values = unwatched(self.slide.setup).with_typed(typed).values
        return replace(self.slide, setup=replace(self.slide.setup, values=values))

    def _round_numbers(self, name: str) -> list[float]:
        constant = self._scene.find_constant(name)
        assert constant
        return round_numbers(*self.slide.vary[name], _FEWEST_VALUES, constant.whole)

    def _draws(self, student: str) -> Iterator[Numbers]:
        # "RUIZ, Ana" and "Ana Ruiz" are one student.
        words = sorted(re.findall(r"\w+", unicodedata.normalize("NFKC", student).casefold()))
        ranges = [end for name in self._names for end in self.slide.vary[name]]
        # Only random() is promised to stay the same in every version of Python.
        luck = random.Random(" ".join(words + [f"{end:g}" for end in ranges])).random
        for _draw in range(_MOST_DRAWS):
            yield tuple(values[int(luck() * len(values))] for values in self._choices)

    def _corners(self) -> Iterator[Numbers]:
        """If few numbers have an answer, they are likely to be at the ends of the ranges."""
        ends = [(values[0], values[-1]) for values in self._choices]
        return itertools.islice(itertools.product(*ends), _MOST_CORNERS)

    def _has_answer(self, numbers: Numbers) -> Steps[bool]:
        if numbers not in self.solutions:
            self.solutions[numbers] = yield from solution_of(self.variant(numbers), self._running)
        return self.slide.ask is None or self.solutions[numbers].value is not None

    def _running(self, variant: Slide) -> Steps[Scene]:
        """Up to its answer, but giving up early on one that will not come."""
        scene, places, moved_at = variant.start(), None, self._usual_frames
        last = min(max(_LEAST_WAIT, _TIMES_LONGER * self._usual_frames), MOST_FRAMES)
        while not variant.is_done(scene):
            if variant.frames is None and scene.frame >= min(last, moved_at + _AT_REST):
                break
            yield from scene.advance_gradually()
            before, places = places, [(m.mX, m.mY, m.mZ) for m in scene.objects.values()]
            if places != before:
                moved_at = max(moved_at, scene.frame)
            yield
        return scene


def round_numbers(low: float, high: float, wanted: int, whole: bool = False) -> list[float]:
    """The roundest from `low` to `high`, of which there are at least `wanted`.

    >>> round_numbers(10, 30, 5), round_numbers(0.1, 0.35, 3)
    ([10.0, 15.0, 20.0, 25.0, 30.0], [0.1, 0.2, 0.3])
    """
    first, last = Decimal(repr(low)), Decimal(repr(high))
    if last <= first:
        return [low]
    for step in _steps_below(last - first):
        multiples = range(math.ceil(first / step), math.floor(last / step) + 1)
        if len(multiples) >= wanted or (whole and step <= 1):
            return sorted({float(multiple * step) for multiple in multiples})
    return [low]


def _steps_below(size: Decimal) -> Iterator[Decimal]:
    """… 10, 5, 1, 0.5, 0.1 …"""
    for power in range(size.adjusted() + 1, size.adjusted() - 6, -1):
        yield from (Decimal(10) ** power, Decimal(10) ** power / 2)

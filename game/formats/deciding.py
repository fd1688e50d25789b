"""Which constants a slide's answer depends on, found by changing each one and running it again.

A formula's names would not do: some are working values, and some measures have no formula.
The runs are generators, so that a window can do a little at a time.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

from game.formats.decks import Slide, solving
from game.formats.givens import is_worth_saying
from game.formats.solutions import Solution, overhearing, solution_of
from game.physics.clock import FPS
from game.replay.steps import Steps
from game.sandbox.own_constants import tunable
from game.sandbox.world import World
from game.sim.constant import Value

_TRIED_SINGLY = 24  # constants; more are tried in groups
_MOST_TRIALS = 40  # of groups, so that the time grows only as the run itself does
_UNSEEN = 5e-5  # of an answer: a smaller change does not show in its four figures
_FROM_ZERO = 10  # steps, since a zero cannot be doubled
_SELDOM_MATTER = ("mass", "restitution", "lives")  # every world has them, whatever it is about
_LAYOUT = ("x", "y", "size", "width", "height")  # of a world's body


class AnswerSearch:
    """At any moment, `names` holds all that have not been ruled out."""

    def __init__(self, slide: Slide, known: frozenset[str] = frozenset()) -> None:
        """What is `known` to be given is not tried."""
        self._slide, self._scene = slide, slide.start()
        listed = self._scene.list_constants() if slide.ask else slide.setup.values
        self._suspects = [
            name
            for name in listed
            if name not in known and is_worth_saying(slide, self._scene, name)
        ]
        world = slide.setup.world
        if isinstance(world, World) and world.grid:  # there, places are counted off the picture
            self._suspects = [name for name in self._suspects if not self._is_layout(name)]
        self.names = set(self._suspects)
        if isinstance(world, World) and tunable(world):
            self._suspects = []  # a book gives them all: to leave one out would be a hint

    def running(self, solution: Solution | None = None) -> Steps[set[str]]:
        if not self._suspects or not self._slide.ask:
            return self.names
        solution = solution or (yield from solution_of(self._slide))
        if solution.value is None:  # with no answer to compare, nothing can be ruled out
            return self.names
        groups = self._first_groups()
        for _trial in range(_MOST_TRIALS):
            if not groups:
                break
            group = groups.pop(0)
            if not (yield from self._matters(group, solution)):
                self.names -= set(group)
            elif half := len(group) // 2:
                groups += [group[:half], group[half:]]
        return self.names

    def _first_groups(self) -> list[list[str]]:
        """Two runs clear a whole group, so those that seldom matter are tried together."""
        if len(self._suspects) > _TRIED_SINGLY:
            return [self._suspects]
        if not self._slide.setup.world:
            return [[name] for name in self._suspects]
        groups: dict[str, list[str]] = {}
        for name in self._suspects:
            key = name.rpartition(".")[2]
            groups.setdefault("(seldom)" if key in _SELDOM_MATTER else name, []).append(name)
        return list(groups.values())

    def _matters(self, group: list[str], solution: Solution) -> Steps[bool]:
        """Both ways, since a contact heeds only the larger of two frictions, for one."""
        was, is_layout = solution.value, len(group) == 1 and self._is_layout(group[0])
        assert was is not None
        has_risen = set()
        for way in 1, -1:
            # In a group each moves by its own amount, or two changes might cancel.
            changes = {
                name: self._changed(name, way * (1 + place * 0.618 % 1))
                for place, name in enumerate(group)
            }
            if all(value == self._scene.constant_value(name) for name, value in changes.items()):
                continue  # they are at their limits, and can go no further this way
            value = yield from _trial(self._slide, changes, solution)
            if value is None:
                return True
            if _differs(value, was):
                if not is_layout:
                    return True
                has_risen.add(value > was)
        # A place counts if the answer follows it both up and down. If moving it only spoils the
        # arrangement, as with two balls in line, the picture says all that is needed.
        return has_risen == {True, False}

    def _is_layout(self, name: str) -> bool:
        return bool(self._slide.setup.world) and name.partition(".")[2] in _LAYOUT

    def _changed(self, name: str, steps: float) -> Value:
        """Doubled or halved, so as to cross a threshold such as where a block starts to slide."""
        constant, now = self._scene.find_constant(name), self._scene.constant_value(name)
        assert constant
        if not constant.is_number or self._is_layout(name):
            return constant.nudged(now, steps)
        return constant.fitted(float(now) * 2**steps if now else _FROM_ZERO * steps * constant.step)


def deciding_constants(slide: Slide) -> Steps[set[str]]:
    return AnswerSearch(slide).running()


def moment_matters(slide: Slide, solution: Solution) -> Steps[bool]:
    """Whether the answer would be another if it were read a frame later."""
    if not slide.frames or solution.value is None:
        return False
    later = yield from _trial(replace(slide, frames=slide.frames + 1), {}, solution)
    return later is None or not math.isclose(later, solution.value, rel_tol=1e-7, abs_tol=1e-12)


def _differs(now: float, was: float) -> bool:
    noise = 1e-9 if abs(was) < 1e-12 else 0
    return not math.isclose(now, was, rel_tol=_UNSEEN, abs_tol=noise)


def _trial(slide: Slide, changes: Mapping[str, Value], usual: Solution) -> Steps[float | None]:
    trial = replace(slide, setup=replace(slide.setup, values={**slide.setup.values, **changes}))
    # A change may put an event off for ever, so do not wait very much longer than the real run.
    answer, _warnings = yield from overhearing(solving(trial, 3 * usual.frames + FPS))
    return answer.reading.value if answer.reading else None

"""A world's measures, as the instruments know measures."""

import math
from typing import Any

from game.sandbox.readings import Readings
from game.sandbox.referee import Referee
from game.sandbox.world import MeasurePlan
from game.sim.formula import WorldFormula
from game.sim.measure import Measure, Reading
from game.sim.tuning import Tunable


class WorldMeasure(Measure):
    def __init__(self, plan: MeasurePlan, unit: str) -> None:
        super().__init__(plan.label.worded(), unit)
        self.__set_name__(WorldMeasure, plan.name)
        self.formula = WorldFormula(plan.formula, _readings_of) if plan.formula else None
        self._plan = plan

    @property
    def is_event(self) -> bool:
        return bool(self._plan.when)

    def read(self, scene: Tunable) -> Reading:
        value = _readings_of(scene).measure(self.name)
        expected = self.formula.value(scene) if self.formula else None
        is_rough = value is not None and _referee_of(scene).is_rough(self._plan)
        if expected is None:
            return Reading(value, None, False, is_rough)
        # Any change in flight spoils a formula, until a fresh measurement agrees with it again.
        agrees = value is not None and math.isclose(value, expected, rel_tol=1e-6)
        applies = agrees or not scene.was_disturbed(set(scene.tweaks))
        return Reading(value, expected, applies, is_rough)


def _referee_of(sandbox: Any) -> Referee:
    referee: Referee = sandbox.running.referee
    return referee


def _readings_of(sandbox: Any) -> Readings:
    return _referee_of(sandbox).readings

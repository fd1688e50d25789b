"""A world's measures, as the instruments know measures."""

import math
from typing import Any

from game.sandbox.readings import Readings
from game.sandbox.world import MeasurePlan
from game.sim.formula import WorldFormula
from game.sim.measure import Measure, Reading
from game.sim.tuning import Tunable


class WorldMeasure(Measure):
    def __init__(self, plan: MeasurePlan, unit: str) -> None:
        super().__init__(plan.label.worded(), unit)
        self.__set_name__(WorldMeasure, plan.name)
        self.formula = WorldFormula(plan.formula, _readings_of) if plan.formula else None
        self._is_event = bool(plan.when)

    @property
    def is_event(self) -> bool:
        return self._is_event

    def read(self, scene: Tunable) -> Reading:
        value = _readings_of(scene).measure(self.name)
        expected = self.formula.value(scene) if self.formula else None
        if expected is None:
            return Reading(value, None, False)
        # Any change in flight spoils a formula, until a fresh measurement agrees with it again.
        agrees = value is not None and math.isclose(value, expected, rel_tol=1e-6)
        return Reading(value, expected, agrees or not scene.was_disturbed(set(scene.tweaks)))


def _readings_of(sandbox: Any) -> Readings:
    readings: Readings = sandbox.running.readings
    return readings

"""One frame of a scene, which may take several of the window's frames to work out."""

import contextlib
import time

from game.replay.side_effects import SideEffects
from game.replay.steps import Steps
from game.sim.inputs import Inputs
from game.sim.scene import Scene

PATIENCE = 0.05  # seconds that the window waits for a step, before it goes on without it
_BETWEEN_PAUSES = 0.001  # seconds


class LongStep:
    """Until it is done, its scene is half stepped: nobody may draw, copy or edit that."""

    def __init__(
        self, scene: Scene, inputs: Inputs | None, side_effects: SideEffects, is_real: bool = False
    ) -> None:
        """A step that is not real is a rehearsal, such as a replay: it must leave no trace."""
        self.scene, self.inputs = scene, inputs or Inputs()
        self.is_real = is_real
        self.is_slow = False  # the window has had to go on without it
        self.seconds = 0.0  # spent on it so far
        self._side_effects = side_effects
        self._pauses = scene.advance_gradually(inputs)  # nothing runs until work() asks

    def work(self, deadline: float) -> bool:
        """Advance the scene until the frame is done, or time is up. Returns whether it is done."""
        started = time.perf_counter()
        rehearsal = contextlib.nullcontext() if self.is_real else self._side_effects.rehearsal()
        try:
            with rehearsal, self._side_effects.chance_of(self.scene):
                for _pause in self._pauses:
                    if time.perf_counter() > deadline:
                        return False
            return True
        except RuntimeError as error:
            if isinstance(error.__cause__, StopIteration):  # a generator hides a student's own
                raise error.__cause__ from None
            raise
        finally:
            self.seconds += time.perf_counter() - started

    def gradually(self) -> Steps[None]:
        """The same work, as part of a longer job."""
        while not self.work(time.perf_counter() + _BETWEEN_PAUSES):
            yield

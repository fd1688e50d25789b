"""One frame of a scene, which may take several of the window's frames to work out."""

import contextlib
import time
from collections.abc import Iterator

from game.replay.side_effects import SideEffects
from game.replay.steps import in_spells, work_on
from game.sim.inputs import Inputs
from game.sim.scene import Scene

PATIENCE = 0.05  # seconds that the window waits for a step, before it goes on without it


class LongStep:
    """Until it is done, its scene is half stepped: nobody may draw, copy or edit that."""

    def __init__(
        self, scene: Scene, inputs: Inputs | None, side_effects: SideEffects, is_real: bool = False
    ) -> None:
        @contextlib.contextmanager
        def around() -> Iterator[None]:
            trace = contextlib.nullcontext() if is_real else side_effects.rehearsal()
            with trace, side_effects.chance_of(scene):
                yield

        self.scene, self.inputs = scene, inputs or Inputs()
        self.seconds = 0.0  # spent on it so far
        self.pauses = in_spells(scene.advance_gradually(inputs), around)

    def work(self, deadline: float) -> bool:
        """Returns whether it is done."""
        started = time.perf_counter()
        try:
            return work_on(self.pauses, deadline - started)
        except RuntimeError as error:
            if isinstance(error.__cause__, StopIteration):  # a generator hides a student's own
                raise error.__cause__ from None
            raise
        finally:
            self.seconds += time.perf_counter() - started

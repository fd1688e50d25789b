"""The future of one object, from the real step function on a copy of the scene."""

import math
import time

from game.physics.clock import FPS
from game.replay.snapshots import CannotCopy, copy_of
from game.replay.steps import Steps, work_on
from game.replay.timeline import Timeline
from game.sim.inputs import Inputs
from game.sim.motion import Motion, is_jump, motion_of
from game.sim.scene import Scene

SECONDS_AHEAD = 3
_SECONDS_TO_THE_END = 30  # how far a fast-playing run, such as a flight, is followed


class Prediction:
    """While nothing changes the copy just keeps its lead, at the cost of one step a frame."""

    def __init__(self) -> None:
        self.path: dict[int, Motion] = {}  # by frame
        self.jumps: set[int] = set()  # the frames in which it wraps or is teleported
        self.is_complete = True
        self._copy: Scene | None = None
        self._step: Steps[None] | None = None  # that the copy is in the middle of
        self._basis: object = None
        self._known_until = 0  # the copy had to guess the inputs after this frame

    def update(
        self, timeline: Timeline, name: str, inputs: Inputs, seconds: float = math.inf
    ) -> None:
        """Extend the path, with `inputs` held, working for about so many seconds."""
        if timeline.copy_problem:
            self.path, self._copy, self.is_complete = {}, None, True
            return
        deadline = time.perf_counter() + seconds
        inputs = inputs.held()
        basis = timeline, timeline.revision, name, inputs
        guessed = range(self._known_until + 1, timeline.frame + 1)
        if (
            basis != self._basis
            or (self._copy and self._copy.frame < timeline.frame)
            or any(timeline.inputs.get(frame) != inputs for frame in guessed)
        ):
            self._basis, self.path, self._copy = basis, {}, _copy_if_possible(timeline)
            self._step = None
        elif foreseen := self.path.get(timeline.frame):
            timeline.side_effects.agrees(timeline.scene, {name: foreseen})
        with timeline.side_effects.rehearsal():
            try:
                self._extend(timeline, name, inputs, deadline)
            except timeline.side_effects.foreseen:
                self._copy, self.is_complete = None, True
        if timeline.copy_problem:  # it came to light on the way
            self.path = {}

    def _extend(self, timeline: Timeline, name: str, inputs: Inputs, deadline: float) -> None:
        self._known_until = timeline.end
        self.path = {frame: at for frame, at in self.path.items() if frame > timeline.frame}
        self.jumps &= self.path.keys()
        copy, last = self._copy, timeline.frame + horizon(timeline.scene)
        self.is_complete = False
        while copy and (
            self._step or (copy.frame < last and name in copy.objects and not copy.is_over())
        ):
            self._step = self._step or timeline.replaying(copy, inputs)
            if not work_on(self._step, deadline - time.perf_counter()):
                return
            self._step = None
            if name in copy.objects:
                now = self.path[copy.frame] = motion_of(copy.objects[name], copy.units)
                if is_jump(self.path.get(copy.frame - 1, now), now, copy.units):
                    self.jumps.add(copy.frame)
            if time.perf_counter() > deadline:
                return
        self.is_complete = True


def horizon(scene: Scene) -> int:
    return FPS * (
        _SECONDS_TO_THE_END if scene.has_an_end() and scene.playback > 1 else SECONDS_AHEAD
    )


def _copy_if_possible(timeline: Timeline) -> Scene | None:
    try:
        return copy_of(timeline.scene)
    except CannotCopy:
        return None

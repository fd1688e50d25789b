"""Where things are going, found by the real step function on a copy of the scene."""

import math
import time

from game.physics.clock import FPS
from game.replay.snapshots import CannotCopy, copy_of
from game.replay.steps import Steps, work_on
from game.replay.timeline import Timeline
from game.sim.canvas import Color
from game.sim.inputs import Inputs
from game.sim.looks import color_of
from game.sim.motion import Motion, is_jump, motion_of
from game.sim.scene import Scene

SECONDS_AHEAD = 3
EVERYONE = ""  # in place of one object's name
_SECONDS_TO_THE_END = 30  # how far a fast-playing run, such as a flight, is followed
_EVERYONE_STRIDE = 3  # frames between the places that are kept, when they are everyone's


class Prediction:
    """While nothing changes the copy just keeps its lead, at the cost of one step a frame."""

    def __init__(self) -> None:
        self.paths: dict[str, dict[int, Motion]] = {}  # by name, and then by frame
        self.colors: dict[str, Color] = {}
        self.jumps: set[int] = set()  # the frames in which the one object wraps or is teleported
        self.is_complete = True
        self._name = EVERYONE
        self._copy: Scene | None = None
        self._needs_copy = False
        self._step: Steps[None] | None = None  # that the copy is in the middle of
        self._basis: object = None  # all that the paths depend on
        self._known_until = 0  # the copy had to guess the inputs after this frame

    @property
    def path(self) -> dict[int, Motion]:
        """That of the one object that was asked about."""
        return self.paths.get(self._name, {})

    def forget(self) -> None:
        self.paths, self.jumps, self.is_complete = {}, set(), True
        self._copy = self._step = self._basis = None

    def update(
        self,
        timeline: Timeline,
        name: str,
        inputs: Inputs,
        seconds: float = math.inf,
        is_heavy: bool = False,
    ) -> None:
        """Extend the paths, with `inputs` held, working for about so many seconds.

        A heavy scene is slow to copy, so that waits for a call in which nothing has changed.
        """
        if timeline.copy_problem:
            self.forget()
            return
        deadline = time.perf_counter() + seconds
        inputs = inputs.held()

        # 1. If anything has changed, start again from a new copy.
        basis = timeline, timeline.revision, name, inputs
        if basis != self._basis or self._is_out_of_date(timeline, inputs):
            self.forget()
            self._basis, self._name, self._needs_copy = basis, name, True
            self._known_until, self.is_complete = timeline.end, False
            if is_heavy:
                return
        elif foreseen := self.path.get(timeline.frame):
            timeline.side_effects.agrees(timeline.scene, {name: foreseen})
        if self._needs_copy:
            self._copy, self._needs_copy = _copy_if_possible(timeline), False

        # 2. Drop what is now the past, and step the copy further ahead.
        self._known_until = timeline.end
        self._forget_up_to(timeline.frame)
        with timeline.side_effects.rehearsal():
            try:
                self.is_complete = self._extend(timeline, inputs, deadline)
            except timeline.side_effects.foreseen:
                self._copy, self.is_complete = None, True
        if timeline.copy_problem:  # it came to light on the way
            self.forget()

    def _is_out_of_date(self, timeline: Timeline, inputs: Inputs) -> bool:
        """The run has overtaken the copy, or the player did not do as it guessed."""
        if self._copy and self._copy.frame < timeline.frame:
            return True
        guessed = range(self._known_until + 1, timeline.frame + 1)
        return any(timeline.inputs.get(frame) != inputs for frame in guessed)

    def _forget_up_to(self, now: int) -> None:
        for path in self.paths.values():
            while path and (oldest := next(iter(path))) <= now:
                del path[oldest]
        self.jumps = {frame for frame in self.jumps if frame > now}

    def _extend(self, timeline: Timeline, inputs: Inputs, deadline: float) -> bool:
        """Returns whether it has got as far as it is meant to."""
        copy, last = self._copy, timeline.frame + horizon(timeline.scene)
        while copy and (self._step or self._goes_on(copy, last)):
            self._step = self._step or timeline.replaying(copy, inputs)
            if not work_on(self._step, deadline - time.perf_counter()):
                return False
            self._step = None
            self._note_places(copy)
            if time.perf_counter() > deadline:
                return False
        return True

    def _goes_on(self, copy: Scene, last: int) -> bool:
        is_there = self._name == EVERYONE or self._name in copy.objects
        return is_there and copy.frame < last and not copy.is_over()

    def _note_places(self, copy: Scene) -> None:
        if self._name in copy.objects:
            now = self._note_place(copy, self._name)
            if is_jump(self.path.get(copy.frame - 1, now), now, copy.units):
                self.jumps.add(copy.frame)
        elif self._name == EVERYONE and copy.frame % _EVERYONE_STRIDE == 0:
            for name in copy.objects:
                self._note_place(copy, name)

    def _note_place(self, copy: Scene, name: str) -> Motion:
        motion = motion_of(copy.objects[name], copy.units)
        self.paths.setdefault(name, {})[copy.frame] = motion
        self.colors[name] = color_of(copy.objects[name])
        return motion


def horizon(scene: Scene) -> int:
    """How many frames ahead to look."""
    if scene.has_an_end() and scene.playback > 1:
        return _SECONDS_TO_THE_END * FPS
    return SECONDS_AHEAD * FPS


def _copy_if_possible(timeline: Timeline) -> Scene | None:
    try:
        return copy_of(timeline.scene)
    except CannotCopy:
        return None

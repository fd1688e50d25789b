"""Undo and redo. A step is the whole thing as it was, so one mechanism serves every change."""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from game.sim.setup import Setup
from game.text.parsing import UserError
from game.text.phrases import tr

MOST_STEPS = 200
_ONE_RUN = 0.7  # seconds: presses of a key that are closer than this are undone together

State = TypeVar("State")


class UndoStack(Generic[State]):
    def __init__(self) -> None:
        self._past: list[State] = []
        self._future: list[State] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def push(self, before: State) -> None:
        self._past, self._future = [*self._past[1 - MOST_STEPS :], before], []

    def rewrite(self, change: Callable[[State], State]) -> None:
        """Change every step, as if it had always been so."""
        self._past, self._future = [*map(change, self._past)], [*map(change, self._future)]

    def undo(self, now: State) -> State:
        return self._move(now, self._past, self._future, tr("There is no change to undo."))

    def redo(self, now: State) -> State:
        return self._move(now, self._future, self._past, tr("There is no change to redo."))

    def _move(self, now: State, source: list[State], other: list[State], complaint: str) -> State:
        while source and source[-1] == now:  # a drag that came back to where it began
            source.pop()
        if not source:
            raise UserError(complaint)
        other.append(now)
        return source.pop()


class History(UndoStack[Setup]):
    """Of a scene, where many small changes make one step."""

    def __init__(self) -> None:
        super().__init__()
        self.changes = 0  # goes up with every change, undo and redo
        self._in_gesture = self._gesture_has_step = False
        self._run, self._run_time = "", 0.0

    def begin_gesture(self) -> None:
        """All that changes until it ends is one step, however long it takes."""
        self._in_gesture = True

    def end_gesture(self) -> None:
        self._in_gesture = self._gesture_has_step = False

    def note(self, before: Setup, run: str = "") -> None:
        """Something has changed. Quick changes with the same `run`, a constant's name, are one."""
        now = time.monotonic()
        goes_on = bool(run) and run == self._run and now - self._run_time < _ONE_RUN
        if not (self._gesture_has_step or goes_on):
            self.push(before)
        self._future, self._gesture_has_step = [], self._in_gesture
        self._run, self._run_time = run, now
        self.changes += 1

    def _move(self, now: Setup, source: list[Setup], other: list[Setup], complaint: str) -> Setup:
        setup = super()._move(now, source, other, complaint)
        self._run, self._gesture_has_step = "", False
        self.changes += 1
        return setup

"""A level's tray in play: its keys, and keeping the machine for when the level is opened again."""

import contextlib
from collections.abc import Callable
from typing import Protocol

from game.sandbox import proof
from game.sandbox.world import Values
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor.tray import Tray
from game.ui.play.attempt import Attempt
from game.ui.play.honours import Honours


class Tries(Protocol):
    @property
    def attempt(self) -> Attempt: ...

    def try_with(self, powers: Values | None = None) -> None: ...

    def sound(self, name: str) -> None: ...


class Workshop:
    def __init__(self, honours: Honours, tries: Tries) -> None:
        self.honours, self.tries = honours, tries
        machine = honours.machine_to_open()
        self.tray = Tray(proof.site_of(honours.level), machine.parts, self._rebuild)
        self.powers = honours.powers_of(machine)  # as they were last kept

    def _rebuild(self) -> None:
        self.tries.try_with()
        self.tries.sound("miss")
        self._keep()

    def keep_powers(self) -> None:
        """If they have been turned. A win is kept as a win, and the author's run not at all."""
        attempt = self.tries.attempt
        if attempt.contest.stars:
            self.powers = attempt.powers()
        elif attempt.takes_inputs and attempt.history.changes and attempt.powers() != self.powers:
            self._keep()

    def _keep(self) -> None:
        self.powers = self.tries.attempt.powers()
        with contextlib.suppress(UserError):  # a win says so, if the file cannot be written
            self.honours.keep_unfinished(self.tries.attempt)

    @property
    def has_another_best(self) -> bool:
        best = self.honours.best_machine
        return best is not None and best.parts != self.tray.parts

    def keys(self) -> dict[str, Callable[[], object]]:
        """What these actions do in a level that has parts."""
        return {
            "undo": self._undo,
            "redo": self._redo,
            "remove": self._remove,
            "best": self._load_best,
        }

    def _undo(self) -> None:
        """The powers that were turned since the machine last changed are undone first."""
        attempt = self.tries.attempt
        (attempt if attempt.history.can_undo else self.tray).undo()

    def _redo(self) -> None:
        attempt = self.tries.attempt
        (attempt if attempt.history.changes else self.tray).redo()

    def _remove(self) -> None:
        if self.tray.selected is not None:
            self.tray.remove(self.tray.selected)

    def _load_best(self) -> None:
        if (best := self.honours.best_machine) is None:
            raise UserError(tr("Win it yourself first."))
        self.tray.load(best.parts)
        self.tries.try_with(self.honours.powers_of(best))
        self._keep()

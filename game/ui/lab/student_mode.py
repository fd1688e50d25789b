"""A student's own file: reloaded on every save, with its mistakes shown in the window."""

import contextlib
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from game.formats.decoding import read_bytes
from game.gfx import sprites
from game.replay.playback import Playback
from game.sim.setup import Setup
from game.student import mistakes
from game.student.loader import SECONDS_A_FRAME, load_scene
from game.student.slips import first_slip
from game.student.watchdog import time_limit
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.cards import Hint
from game.ui.mode import Mode
from game.ui.shell import Shell

_LOOK_EVERY = 12  # ticks


class StudentMode(Mode):
    def __init__(
        self,
        shell: Shell,
        path: Path,
        typed: Sequence[tuple[str, str]] = (),
        show: tuple[str, ...] | None = None,
    ) -> None:
        super().__init__(shell)
        self.path = path
        self._typed, self._show = typed, show  # from the command line, for the first good load
        self._loaded: Playback | None = None
        self._content: bytes | None = None
        self._ticks = 0

    @property
    def can_save(self) -> bool:  # type: ignore[override]
        return self._loaded is not None

    def load(self, keeps_tweaks: bool = True) -> None:
        """Run the file afresh. The history goes; the tweaks stay, where they still fit."""
        self._content = self._read()
        sprites.forget()
        setup = Setup(load_scene(self.path), show=self._show)
        playback = Playback(setup.with_typed(self._typed))
        if self._loaded and keeps_tweaks:
            with contextlib.suppress(Exception):  # it starts without them, so they are to blame
                playback = Playback(_carried_over(self.playback.arranged(), setup))
        if self._loaded:
            playback.readout, playback.speed = self.playback.readout, self.playback.speed
        self._loaded, self._typed = playback, ()
        self.use(playback)
        self.shell.tell(playback.timeline.copy_problem or first_slip(self.path))

    def watch(self) -> None:
        # The content is compared, not the time stamp, which can miss two saves in one second.
        self._ticks += 1
        if self._ticks % _LOOK_EVERY == 0 and self._read() not in (None, b"", self._content):
            self.load()
            self.shell.tell(self.shell.notice or tr("Reloaded {file}", file=self.path.name))

    def _read(self) -> bytes | None:
        try:
            return read_bytes(self.path)
        except UserError:  # an editor may remove the file for a moment as it saves
            return None

    def restart(self, defaults: bool = False) -> None:
        if self.problem:
            self.load(keeps_tweaks=not defaults)
        else:
            super().restart(defaults)

    def header(self) -> tuple[str, str]:
        title = super().header()[0] if self._loaded else self.path.stem
        return title, tr("save {file} to see your changes", file=self.path.name)

    def turn_page(self, way: int) -> None:
        """Nothing: the menu has no way back to this file, so a stray key must not leave it."""

    def hints(self) -> list[Hint]:
        return self.playing_hints()

    def guarded(self) -> AbstractContextManager[object]:
        return time_limit(SECONDS_A_FRAME)

    def explain(self, error: BaseException) -> str:
        return mistakes.explain(error, self.path)

    def advice(self) -> str:
        return (
            tr("Mend the file and save it: the window will pick it up.")
            + " "
            + tr("Shift+R restores the defaults.")
        )


def _carried_over(old: Setup, new: Setup) -> Setup:
    placed = tuple(p for p in old.placed if p.kind in new.scene.kinds)
    constants, values = replace(new, placed=placed).build().list_constants(), {}
    for name in old.values.keys() & constants.keys():
        with contextlib.suppress(UserError):
            values[name] = constants[name].parse(old.values[name])
    return replace(old, scene=new.scene, values=values, placed=placed)

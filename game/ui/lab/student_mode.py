"""A student's own file: reloaded on every save, with its mistakes shown in the window."""

import contextlib
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from pygame import Rect

from game.formats.decoding import read_bytes
from game.gfx import sprites
from game.gfx.screen import Screen
from game.replay.playback import Playback
from game.sim import sources
from game.sim.inputs import Inputs
from game.sim.setup import Setup
from game.student import mistakes
from game.student.loader import SECONDS_A_FRAME, load_scene
from game.student.program import keys_named, media_named
from game.student.slips import Slips
from game.student.watchdog import time_limit
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.cards import Hint
from game.ui.mode import Mode
from game.ui.shell import Shell

_LOOK_EVERY = 12  # ticks
_MOST_WARNINGS = 2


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
        self._slips: Slips | None = None
        self._versions: dict[Path, object] = {}  # of each file that the scene was made from
        self._ticks = 0

    @property
    def can_save(self) -> bool:  # type: ignore[override]
        return self._loaded is not None

    def load(self, keeps_tweaks: bool = True) -> None:
        """Run the file afresh. The history goes; the tweaks stay, where they still fit."""
        self._versions = {self.path: _version(self.path)}
        sprites.forget()
        try:
            setup = Setup(load_scene(self.path), show=self._show)
        finally:
            named = [media for _file, _line, media in media_named(self.path)] if self._files else []
            self._versions = {f: _version(f) for f in (*self._files, *named)} | self._versions
        playback = Playback(setup.with_typed(self._typed))
        if self._loaded and keeps_tweaks:
            with contextlib.suppress(Exception):  # it starts without them, so they are to blame
                playback = Playback(_carried_over(self.playback, setup))
        if self._loaded:
            playback.readout, playback.speed = self.playback.readout, self.playback.speed
        self._loaded, self._typed = playback, ()
        self.use(playback)
        self._slips = Slips(self.path)
        self._slips.look_at(playback.scene, now=True)

    @property
    def _files(self) -> list[Path]:
        return sources.programs[self.path].files if self.path in sources.programs else []

    def use(self, playback: Playback) -> None:
        self._makes_sounds = False
        super().use(playback)

    def keys_named(self) -> Iterable[str]:
        file = self.playback.scene.student_file
        return keys_named(file) if file else ()

    def watch(self) -> None:
        super().watch()
        self._ticks += 1
        if self._ticks % _LOOK_EVERY:
            return
        if self._slips and not self.problem:
            self._slips.look_at(self.playback.scene, now=True)
        if not self._makes_sounds and any(burst.sound for burst in self.playback.scene.bursts):
            self._makes_sounds = True
            self.shell.redraw()
        if saved := self._saved_file():
            self.load()
            self.shell.tell(tr("Reloaded {file}", file=saved.name))

    def _saved_file(self) -> Path | None:
        """After a problem the folder counts too, since a file that was missing may have come."""
        folder = [self.path.parent] if self.problem else []
        for file in (*self._versions, *map(Path, sprites.files_read), *folder):
            now = _version(file)
            if self._versions.setdefault(file, now) != now and now:
                return file
        return None

    def inputs(self) -> Inputs:
        inputs, world, screen = super().inputs(), self.stage.world, self.shell.screen
        if self.keys.has_mouse and screen.zone_at(screen.mouse) is world.zone:
            # One hand aims while the other steers, so W A S D do not hide the pointer.
            inputs = replace(inputs, pointer=world.camera.to_world(screen.mouse))
        is_a_click = "MouseLeft" in inputs.keys_pressed
        return replace(inputs, click=inputs.pointer) if is_a_click else inputs

    def draw_banner(self, screen: Screen, room: Rect) -> int:
        """Warnings stay until they are mended: a student is looking at the editor as they save."""
        warnings = [
            self.playback.timeline.copy_problem,
            *(self._slips.hints() if self._slips else ()),
        ]
        y = room.y
        for warning in list(filter(None, warnings))[:_MOST_WARNINGS]:
            y = screen.paragraph(warning, (room.x, y), room.w, color="gold") + screen.px(6)
        return y - room.y

    def restart(self, defaults: bool = False) -> None:
        if self.problem or self.playback.timeline.side_effects.problem:  # its globals restart too
            self.load(keeps_tweaks=not defaults)
        else:
            super().restart(defaults)

    def header(self) -> tuple[str, str]:
        title = super().header()[0] if self._loaded else self.path.stem
        return title, tr("save {file} to see your changes", file=self.path.name)

    def turn_page(self, way: int) -> None:
        """Nothing: the menu has no way back to this file, so a stray key must not leave it."""

    def hints(self) -> list[Hint]:
        is_unheard = self._makes_sounds and not self.shell.settings.sound
        sound = [self.hint("sound", tr("turn the sound on"))] if is_unheard else []
        if not self.keys.claimed:
            return [*self.playing_hints(), *sound]
        way = tr("play") if self.playback.paused else tr("pause, for the lab's keys")
        return [self.hint("pause", way), *self.keys.hints(), *self.scene_hints().values(), *sound]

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


def _version(file: Path) -> object:
    """Code goes by its content: a time stamp can miss two saves in one second."""
    try:
        return (
            read_bytes(file)
            if file.suffix == ".py"
            else (file.stat().st_mtime_ns, file.stat().st_size)
        )
    except (UserError, OSError):  # an editor may remove the file for a moment as it saves
        return None


def _carried_over(playback: Playback, new: Setup) -> Setup:
    """A value that has just been changed in the file wins over its tweak."""
    old, before = playback.arranged(), playback.scene.list_constants()
    placed = tuple(p for p in old.placed if p.kind in new.scene.kinds)
    constants, values = replace(new, placed=placed).build().list_constants(), {}
    for name in old.values.keys() & constants.keys():
        if name not in before or before[name].default == constants[name].default:
            with contextlib.suppress(UserError):
                values[name] = constants[name].parse(old.values[name])
    return replace(old, scene=new.scene, values=values, placed=placed)

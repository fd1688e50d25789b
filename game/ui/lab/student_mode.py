"""A student's own file: reloaded on every save, with its mistakes shown in the window."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pygame import Rect

from game.gfx import sprites
from game.gfx.controls import Action, Actions, table_of
from game.gfx.screen import Screen
from game.replay.playback import Playback
from game.sandbox.sandbox import Sandbox
from game.sim.inputs import Inputs
from game.sim.setup import Setup
from game.student import mistakes
from game.student.program import keys_named
from game.student.renewing import as_a_level
from game.student.slips import Slips
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.cards import Hint
from game.ui.mode import MEND_THE_FILE, Mode
from game.ui.shell import Shell

_LOOK_EVERY = 12  # ticks
_MOST_WARNINGS = 2


class StudentMode(Mode):
    """The user has let its file run."""

    shows_slips = True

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
        self._ticks = 0

    @property
    def can_save(self) -> bool:  # type: ignore[override]
        return self._loaded is not None

    def load(self, keeps_tweaks: bool = True) -> None:
        """Run the file afresh. The history goes; the tweaks stay, where they still fit."""
        sprites.forget()
        setup = Setup(self.shell.code.load(self.path).need_scene(), show=self._show)
        playback = Playback(setup.with_typed(self._typed))
        if self._loaded and keeps_tweaks:
            with contextlib.suppress(Exception):  # it starts without them, so they are to blame
                playback = Playback(_carried_over(self.playback, setup))
        if self._loaded:
            playback.readout, playback.speed = self.playback.readout, self.playback.speed
        self.begin(playback)

    def begin(self, playback: Playback) -> None:
        self._loaded, self._typed = playback, ()
        self.use(playback)
        self._slips = Slips(self.path)
        self._slips.look_at(playback.scene, now=True)

    def code_files(self) -> list[Path]:
        return [self.path]

    def reload(self, file: Path) -> None:
        self.load()

    def renew_code(self) -> None:
        """It has done that as it reloaded; or it could not, and has said why."""

    @property
    def is_a_challenge(self) -> bool:
        scene = self.playback.scene
        return isinstance(scene, Sandbox) and scene.running.plan.challenge is not None

    def play(self) -> None:
        """Go to the play screen, which has the goal and the tray."""
        level = as_a_level(type(self.playback.scene))
        if level is None:
            raise UserError(tr("There is no challenge here."))
        self.shell.navigator.open(replace(level, values=self.playback.arranged().values))

    def actions(self, usual: Actions) -> Actions:
        return usual | table_of([Action("play", "F5", self.play, _("Play"))])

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
            play = [self.hint("play", tr("Play"))] if self.is_a_challenge else []
            return [*play, *self.playing_hints(), *sound]
        way = tr("play") if self.playback.paused else tr("pause, for the usual keys")
        return [self.hint("pause", way), *self.keys.hints(), *self.scene_hints().values(), *sound]

    def explain(self, error: BaseException) -> str:
        return mistakes.explain(error, self.path)

    def advice(self) -> str:
        return f"{tr(MEND_THE_FILE)} {tr('Shift+R restores the defaults.')}"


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

"""Building a world while it runs."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats import own_parts, storage
from game.gfx.controls import Action, Actions, table_of
from game.gfx.painter import Painter
from game.instruments.trails import draw_futures
from game.replay.prediction import EVERYONE
from game.sandbox import editing
from game.sandbox.arranging import machine_of
from game.sandbox.inserting import extracted
from game.sandbox.vocabulary import CROWD
from game.sandbox.world import World
from game.sim.inputs import Inputs
from game.sim.setup import Setup
from game.student import starters
from game.text.language import Text, _, current_language
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.cards import Hint, pressable
from game.ui.editor.bench import Bench
from game.ui.editor.handles import toggle_follow
from game.ui.editor.marks import Marks
from game.ui.editor.poses import as_it_is_now
from game.ui.editor.shape_tools import ShapeTool
from game.ui.editor.sizes import ask_for_size, can_type_size
from game.ui.editor.stage import BuildStage
from game.ui.mode import MEND_THE_FILE, Mode

BUILDING = _("Building")
_FOR_THE_PROOF = 0.002  # seconds in each frame
_FOR_FUTURES = 0.008  # seconds in each frame


class BuildMode(Mode):
    stage: BuildStage
    _changes_unpaused = 0  # how many there had been when the world last ran

    @property
    def bench(self) -> Bench:
        return self.stage.bench

    def new_stage(self) -> BuildStage:
        return BuildStage(self.playback, self, self.shell)

    def takes_back(self, setup: Setup) -> bool:
        """Carry on after a spell of playing, if it was this world. A win brings its proof."""
        mine, theirs = self.bench.world, setup.world
        if not isinstance(theirs, World) or _unproven(mine) != _unproven(theirs):
            return False
        self.shell.history, self.shell.problem = self.playback.history, ""
        self.bench.change(theirs)
        self.stage.hand.tool = None
        self.restart()  # the run that was left may have no gems in it, and no master
        return True

    def take_name(self, name: str) -> None:
        if not str(self.bench.world.title):
            self.bench.change(replace(self.bench.world, title=Text({current_language(): name})))

    def actions(self, usual: Actions) -> Actions:
        stage, bench, cards = self.stage, self.bench, self.stage.cards

        def choose_next(way: int) -> None:
            self.playback.choose_next(way)
            bench.select(self.playback.chosen or "")

        def close() -> None:
            if not self.shell.overlay:
                stage.hand.tool = None
            if stage.hand.held:
                self.shell.forget_drag()
            usual["close"].run()

        def type_number() -> None:
            if stage.hand.held:  # what is being drawn is finished, and then given its size
                self.shell.end_drag()
            if can_type_size(stage.hand):
                ask_for_size(stage.hand, stage.words)
            else:
                cards.type_value()

        def toggle_snap() -> None:
            bench.snaps ^= True

        instead: dict[str, Callable[[], object]] = {
            "up": partial(cards.select_next, -1),
            "down": partial(cards.select_next, 1),
            "lower": partial(cards.nudge, -1),
            "raise": partial(cards.nudge, 1),
            "type": type_number,
            "default": cards.restore_default,
            "next_object": partial(choose_next, 1),
            "previous_object": partial(choose_next, -1),
            "remove": lambda: bench.change(editing.delete(bench.world, bench.selected_names)),
            "close": close,
        }
        build = partial(Action, group=BUILDING, ends_drag=True)
        # fmt: off
        own = [
            build("play", "F5", self._play, _("Play"), tip=_("Play this world as a game")),
            build("select_all", "Ctrl+A", lambda: bench.select(*bench.names.parts),
                  _("Select all")),
            build("duplicate", "Ctrl+J", self._duplicate, _("Duplicate")),
            build("rename", "Ctrl+R", self._rename, _("Rename")),
            build("follow", "", self._follow, _("Follow it with the camera"),
                  lambda: bench.world.follow in bench.selected_names),
            build("make_start", "Home", self._make_start, _("Make this the start"),
                  tip=_("Every body starts where it is now, and moving as it is")),
            build("save_part", "", self._save_part, _("Save as a part"),
                  tip=_("Keep what is selected on the palette, for any world")),
            build("snap", "", toggle_snap, _("Snap to the grid"), lambda: bench.snaps),
            build("palette", "", stage.toggle_palette, _("Palette"), lambda: stage.has_palette),
            build("python", "", self._write_python, _("Save as Python"),
                  tip=_("This world as a short program that moves the same")),
        ]
        # fmt: on
        return usual | table_of([*(replace(usual[n], run=run) for n, run in instead.items()), *own])

    def _play(self) -> None:
        self.shell.navigator.play(
            replace(self.playback.arranged(), values={}, world=self.bench.world)
        )

    def _duplicate(self) -> None:
        bench = self.bench
        step, machine = bench.tidy(30 * bench.pixel), machine_of(bench.world, self._selected())
        world, copies = editing.duplicate(bench.world, machine, (step, 0))
        bench.change(world)
        bench.select(*copies)

    def _follow(self) -> None:
        toggle_follow(self.bench, self._selected()[-1])

    def _rename(self) -> None:
        bench, old = self.bench, self._selected()[-1]

        def accept(name: str) -> None:
            bench.change(editing.rename(bench.world, old, name))
            bench.select(name)

        self.stage.words.ask(tr("Rename"), old, accept, tr("Letters, digits and _"))

    def _save_part(self) -> None:
        names = self._selected()
        if all(name in self.bench.names.templates for name in names):
            raise UserError(tr("Select something first."))
        part = extracted(self.bench.world, names)

        def accept(name: str) -> None:
            path = own_parts.save_part(name, part)
            self.stage.palette.find_own_parts()
            self.shell.tell(tr("Saved {file}", file=path))

        self.stage.words.ask(tr("What is it called?"), names[0], accept)

    def _selected(self) -> list[str]:
        if not (names := self.bench.selected_names):
            raise UserError(tr("Select something first."))
        return names

    def _make_start(self) -> None:
        self.bench.change(as_it_is_now(self.bench))
        self.restart()
        self.shell.tell(tr("This is now the start. R returns to it."))

    def _write_python(self) -> None:
        path = storage.unused_path(self.playback.setup.stem, ".py")
        path = starters.create(path, self.on_screen()).resolve()
        self.shell.code.allow(path)  # it holds only our lines, and code that has been allowed
        self.shell.navigator.open(path)
        self.shell.tell(tr("Saved {file}", file=path), lambda: self.shell.tell(""))

    # A student's own rules.

    def code_files(self) -> list[Path]:
        offered = [path for path, file in self.shell.code.files.items() if file.rules]
        return list(dict.fromkeys([*super().code_files(), *offered]))

    def restart(self, defaults: bool = False) -> None:
        if self.problem and self.playback.scene.code_files():  # or the rule would fail at once
            self.playback.paused = True
        super().restart(defaults)

    def advice(self) -> str:
        if not self.code_files():
            return super().advice()
        return f"{tr(MEND_THE_FILE)} {tr('Your world is safe, and R goes back to it.')}"

    # The page.

    def hints(self) -> list[Hint]:
        size = [self.hint("type", tr("type its size"))] * can_type_size(self.stage.hand)
        if self.stage.hand.tool:
            advice = Hint((("pointer", pressable()),), self.stage.palette.advice())
            if self.bench.is_waiting and isinstance(self.stage.hand.tool, ShapeTool):
                waits = tr("The world waits for you to pin them: Hinge, Motor or Weld.")
                advice = Hint(advice[0], waits)
            return [advice, *size, self.hint("close", tr("put the tool away"))]
        if (dial := self.stage.cards.dial()) is None:
            return super().hints()
        caps = self.hint("lower", "").keys + self.hint("raise", "").keys
        return [Hint(caps, tr(dial.knob.constant.label)), *super().hints()]

    def draw_over(self, painter: Painter) -> None:
        draw_futures(painter, self.stage.futures)
        Marks(painter, self.stage.hand).draw()

    def inputs(self) -> Inputs:
        inputs = super().inputs()
        return replace(inputs, pointer=None) if self.stage.hand.tool else inputs

    def frames_to_play(self, frames_due: int) -> int:
        hand = self.stage.hand
        if hand.is_dragging and not self.shell.dragged:
            hand.cancel()
        return 0 if hand.holds_time else frames_due

    def tick(self) -> None:
        """Do a little more of checking the proof, and of working out where everything will go."""
        playback, hand, futures = self.playback, self.stage.hand, self.stage.futures
        if (verdict := self.bench.verdict) and verdict.holds is None:
            verdict.work(time.perf_counter() + self.shell.budget(_FOR_THE_PROOF))
            self.shell.is_stale |= verdict.holds is False
        if not playback.paused:
            self._changes_unpaused = playback.history.changes
        was_edited = playback.history.changes != self._changes_unpaused
        is_crowd = len(playback.scene.objects) > CROWD
        is_busy = hand.is_dragging and is_crowd
        if playback.paused and not is_busy and (playback.shows("prediction") or was_edited):
            inputs = playback.own_inputs(self.latest_inputs.held())
            if not self.shell.screen.is_late:
                seconds = self.shell.budget(_FOR_FUTURES)
                futures.update(playback.timeline, EVERYONE, inputs, seconds, is_heavy=is_crowd)
        elif futures.paths or not futures.is_complete:
            futures.forget()
            self.shell.is_stale = True


def _unproven(world: World) -> World:
    return replace(world, challenge=world.challenge and replace(world.challenge, proof=""))

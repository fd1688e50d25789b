"""The application: it takes events, updates and draws, on any surface. It needs no window."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.formats import crash_log, drafts
from game.formats.code_files import NeedsConsent
from game.formats.decks import Deck
from game.formats.kept import KeptFile
from game.formats.settings import UserSettings
from game.formats.storage import CannotSave
from game.formats.targets import Target, is_python, python_file, read_file
from game.gfx.controls import table_of
from game.replay.playback import Playback
from game.sandbox.proof import is_a_challenge
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.student.mistakes import MISTAKES
from game.student.program import has_only_rules
from game.text.numbers import board_figures
from game.text.parsing import UserError
from game.text.phrases import tr
from game.text.remarks import remarks
from game.ui import consent, menu_cards, saving
from game.ui.actions import usual_actions
from game.ui.code_watcher import CodeWatcher
from game.ui.editor.mode import BuildMode
from game.ui.editor.own_rules import take_rules_from
from game.ui.events import Events
from game.ui.layers import draw_layers
from game.ui.lesson.author import Author
from game.ui.mode import Mode
from game.ui.own_pictures import picture_actions
from game.ui.shell import FOR_OVERLAY, Shell
from game.ui.stage import Stage
from game.ui.tooltip import Tooltip

_FOR_EXPORT = _FOR_SWEEP = 0.005  # seconds in each frame
_LONG_EXPORT_STEP = 0.05  # after one, the scene waits for the next frame
_MOST_REMARKS = 3
_BETWEEN_DRAFTS = 60  # frames


class App:
    """It owns the shell, which all screens share, and the mode, which is the present screen."""

    mode: Mode

    def __init__(
        self,
        surface: pygame.Surface,
        settings: UserSettings,
        stored: KeptFile[UserSettings] | None = None,
        is_live: bool = False,
    ) -> None:
        self.shell = Shell(self, surface, settings, stored, is_live)
        self.events, self.tooltip = Events(self.shell), Tooltip()
        self.code_watcher = CodeWatcher(self.shell)
        self._updates = 0
        self._was_held_up = False  # by a slow event, in this frame
        self._has_just_waited = False
        self._editor: BuildMode | None = None  # it waits while its world is played
        self.author = Author(self.shell, self.enter, lambda: self.mode)
        self.enter(Mode(self.shell))

    @property
    def playback(self) -> Playback:
        return self.mode.playback

    @property
    def stage(self) -> Stage:
        return self.mode.stage

    # One frame of the game loop: handle() for each event, then update(), then draw().

    def handle(self, event: pygame.event.Event) -> None:
        """Act on one key press, click or move of the mouse."""
        shell = self.shell
        if event.type == pygame.MOUSEMOTION and not shell.dragged:
            shell.is_stale = True
        else:
            shell.redraw()
            self.tooltip.hide(shell.screen.mouse)
        with remarks() as heard, self.guard():
            self.events.handle(event)
        self._was_held_up = shell.screen.is_late
        if heard:
            lines = [shell.notice, *heard[:_MOST_REMARKS]]
            shell.tell("\n".join(line for line in lines if line))

    def update(self, frames_due: int = 1) -> None:
        """Let `frames_due` sixtieths of a second pass."""
        shell = self.shell

        # 1. Repeat a held key, and do a little of any long job, such as saving a GIF.
        deadline = time.perf_counter() + shell.budget(_LONG_EXPORT_STEP)
        with self.guard():
            self.events.repeat_held_key()
            self._work_on_export()
            self._work_on_overlay()
            self._keep_drafts()

        # 2. Move the scene.
        if not self._scene_must_wait(deadline):
            with self.guard(stops=True):
                self.mode.update(frames_due)

        # 3. Let the mode react to what happened: a level may have been won.
        with self.guard(stops=True):
            if not shell.problem:
                self.mode.tick()
                shell.is_stale |= self.mode.pins.work(shell.budget(_FOR_SWEEP))
            self.mode.watch()
        with self.guard(stops=True):
            self.code_watcher.watch(self.mode, self._editor)

        # 4. Show a tooltip or take a notice away, if its time has come.
        if self.tooltip.follow(shell.screen, frames_due):
            shell.redraw()
        shell.notice_ticks -= frames_due
        if shell.notice and shell.notice_ticks < 0:
            shell.tell("")

    def _scene_must_wait(self, deadline: float) -> bool:
        """It waits while it cannot be seen, and when other work has used up this frame."""
        shell = self.shell
        # Opening a heavy world and stepping it do not share a frame, but it never waits twice.
        self._has_just_waited = self._was_held_up and not self._has_just_waited
        self._was_held_up = False
        if self._has_just_waited or shell.problem or shell.is_blank or shell.is_covered:
            return True
        return bool(shell.exports.jobs) and time.perf_counter() > deadline

    def _work_on_overlay(self) -> None:
        if overlay := self.shell.overlay:
            overlay.work(self.shell.budget(FOR_OVERLAY))
            if overlay is not self.shell.overlay:
                self.shell.redraw()

    def _keep_drafts(self) -> None:
        self._say_where_work_went()
        self._updates += 1
        if self._updates % _BETWEEN_DRAFTS == 0 and not self.shell.dragged:
            self.note_work()

    def draw(self) -> bool:
        """Draw, unless nothing has changed. Returns whether it did."""
        shell = self.shell
        if not shell.is_stale:
            return False
        for _attempt in range(2):  # if drawing fails, the second go shows why
            problem = shell.problem
            is_on_a_board = shell.settings.projector or self.mode.is_lesson
            with self.guard(stops=True), board_figures(is_on_a_board):
                draw_layers(shell, self.mode, self.tooltip)
            if shell.problem == problem:
                break
        return True

    @contextlib.contextmanager
    def guard(self, stops: bool = False) -> Iterator[None]:
        """Bad input becomes a notice. With `stops`, or for any other error, the scene stops."""
        try:
            with self.shell.code.guarded():
                yield
        except MISTAKES as error:
            if isinstance(error, CannotSave) and not stops:
                way_out = tr("Click here to choose another folder.")
                self.shell.tell(f"{error}\n{way_out}", partial(saving.choose_home, self.shell))
                return
            if isinstance(error, NeedsConsent) and not stops:
                done = tr("{file} has been run. Now try that again.", file=error.file.name)
                consent.load_then(self.shell, error.file, partial(self.shell.tell, done))
                return
            if isinstance(error, UserError) and not stops:
                self.shell.tell(str(error))
                return
            explained = self.mode.explain(error) or (
                str(error) if isinstance(error, UserError) else ""
            )
            if not explained and crash_log.is_strict():
                raise
            if explained or not self.shell.problem:
                self.shell.problem = explained or crash_log.report(error, self.mode.header()[0])
            self.shell.overlay, self.shell.notice = None, ""
            self.shell.forget_drag()
            self.shell.redraw()

    # From one screen to another. Some are imported when they are needed, for a quicker start.

    def enter(self, mode: Mode) -> None:
        self.mode, self.shell.overlay = mode, None
        mode.bind(
            usual_actions(self.shell, mode)
            | table_of([*picture_actions(self, App), *self.author.actions(mode)])
        )
        self.shell.forget_drag()
        self.shell.redraw()

    def open(
        self,
        target: Target,
        typed: Sequence[tuple[str, str]] = (),
        show: tuple[str, ...] | None = None,
        *,
        source: Path | None = None,
    ) -> None:
        """`typed` and `show` come from the command line, and wait for a student's file to load."""
        if isinstance(target, Path) and not self.shell.code.is_allowed(target):
            consent.ask_to_run(self.shell, target, partial(self.open, target, typed, show))
            return
        self.note_work()
        self._editor = None
        if isinstance(target, Setup):
            target = self.shell.works.take_up(target, source)
        else:
            self.shell.works.put_down()
        if self.shell.notice_click:  # it offered something else to open
            self.shell.tell("")
        if isinstance(target, Deck):
            from game.ui.lesson.deck_mode import DeckMode

            self.enter(DeckMode(self.shell, target))
        elif isinstance(target, Path):
            self._open_program(target, typed, show)
        elif is_a_challenge(target) and not self._is_work_unfinished():
            self._enter_play(target, keeps_score=True)
        else:
            self.build(target)
        self.note_work()

    def _open_program(
        self, path: Path, typed: Sequence[tuple[str, str]], show: tuple[str, ...] | None
    ) -> None:
        from game.ui.lab.student_mode import StudentMode

        self.enter(student := StudentMode(self.shell, path, typed, show))
        with self.guard(stops=True):
            student.load()
            if student.is_a_challenge:
                student.play()

    def build(self, setup: Setup) -> None:
        if file := setup.scene.student_file:  # the editor cannot change what Python builds
            from game.ui.lab.student_mode import StudentMode

            self.enter(student := StudentMode(self.shell, file))
            student.begin(Playback(replace(setup, world=None)))
            return
        if self._editor is None or not self._editor.takes_back(setup):
            self._editor = BuildMode(self.shell, Playback(setup)) if setup.world else None
        self.enter(self._editor or Mode(self.shell, Playback(setup)))

    def play(self, setup: Setup) -> None:
        self.note_work()
        self._enter_play(setup, keeps_score=False)

    def _enter_play(self, setup: Setup, keeps_score: bool) -> None:
        from game.formats.progress import Progress
        from game.ui.play.honours import Honours
        from game.ui.play.play_mode import PlayMode

        self.enter(PlayMode(self.shell, Honours(setup, Progress() if keeps_score else None)))

    def _is_work_unfinished(self) -> bool:
        work = self.shell.works.current
        return work is not None and (work.is_from_a_draft or work.is_changed)

    def edit_a_lesson(self) -> None:
        self.author.choose_lesson()

    def open_file(self, path: Path) -> None:
        """One that was dropped on the window, or picked from a list."""

        def read() -> None:
            self.open(read_file(path, self.shell.code.for_readers), source=path.absolute())

        if self.mode.takes_file(path):
            return
        if is_python(path) and has_only_rules(file := python_file(path)):
            take_rules_from(self.shell, file)
        else:
            consent.with_consent(self.shell, read)

    def note_work(self) -> None:
        if self.mode.is_lesson:  # its slides are in their deck
            return
        if (setup := self.mode.setup_to_save()) and setup.scene is not Scene:
            self.shell.works.note(setup)

    def _say_where_work_went(self) -> None:
        shell, works = self.shell, self.shell.works
        left, works.just_left = works.just_left, None
        is_kept = left and left.drafted and not works.failure
        if is_kept and left is not works.current and not shell.notice:
            shell.tell(tr("What you built is kept in the menu, under Unsaved work."))

    def offer_draft(self) -> None:
        def resume(path: Path) -> None:
            self.shell.tell("")
            if drafts.was_wiped(path):
                menu_cards.show_versions(self.shell)
            else:
                self.open_file(path)

        if draft := drafts.to_offer():
            self.shell.tell(
                tr("You left unsaved work. Click here to go on with it."), partial(resume, draft)
            )

    def quit(self) -> None:
        with contextlib.suppress(UserError):
            self.note_work()
        if unstored := self.shell.works.stored_nowhere():
            self.shell.is_blank = False
            self.shell.tell("")
            saving.ask_before_quitting(self.shell, unstored[0])
        else:
            self.shell.stop()

    def open_quest(self, level: int | None = None) -> None:
        from game.ui.play.quest_mode import QuestMode

        self.note_work()
        self.shell.works.put_down()
        self.enter(quest := QuestMode(self.shell, level))
        quest.greet(shows_map=level is None)

    def _work_on_export(self) -> None:
        if self.shell.exports.jobs:
            self.shell.is_stale = True
            if path := self.shell.exports.work(self.shell.budget(_FOR_EXPORT)):
                self.shell.tell(tr("Saved {file}", file=path))

"""The application: it takes events, updates and draws, on any surface. It needs no window."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.formats import crash_log, drafts
from game.formats.decks import Deck
from game.formats.kept import KeptFile
from game.formats.settings import UserSettings
from game.formats.storage import CannotSave
from game.formats.targets import Target, read_file
from game.gfx.controls import Action, table_of
from game.gfx.screen import Zone
from game.replay.playback import Playback
from game.sandbox.proof import is_a_challenge
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.student.mistakes import MISTAKES
from game.text.language import _
from game.text.numbers import board_figures
from game.text.packages import require
from game.text.parsing import UserError
from game.text.phrases import tr
from game.text.remarks import remarks
from game.ui import cards, exports, menu_cards, saving
from game.ui.actions import FILES, usual_actions
from game.ui.editor.mode import BuildMode
from game.ui.events import Events
from game.ui.lesson.author import Author
from game.ui.lesson.deck_mode import DeckMode
from game.ui.mode import Mode
from game.ui.shell import FOR_OVERLAY, Shell
from game.ui.stage import Stage
from game.ui.tooltip import Tooltip

_FOR_EXPORT = _FOR_SWEEP = 0.005  # seconds in each frame
_LONG_EXPORT_STEP = 0.05  # after one, the scene waits for the next frame
_MOST_REMARKS = 3
_BETWEEN_DRAFTS = 60  # frames


class App(Shell):
    mode: Mode

    def __init__(
        self,
        surface: pygame.Surface,
        settings: UserSettings,
        stored: KeptFile[UserSettings] | None = None,
        is_live: bool = False,
    ) -> None:
        super().__init__(surface, settings, stored, is_live)
        self.events, self.tooltip = Events(self), Tooltip()
        self._updates = 0
        self._was_held_up = False  # by a slow event, in this frame
        self._has_just_waited = False
        self._editor: BuildMode | None = None  # it waits while its world is played
        self.author = Author(self, self.enter, lambda: self.mode)
        self.enter(Mode(self))

    @property
    def playback(self) -> Playback:
        return self.mode.playback

    @property
    def stage(self) -> Stage:
        return self.mode.stage

    # One frame of the game loop: handle() for each event, then update(), then draw().

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION and not self.dragged:
            self.is_stale = True
        else:
            self.redraw()
            self.tooltip.hide(self.screen.mouse)
        with remarks() as heard, self.guard():
            self.events.handle(event)
        self._was_held_up = self.screen.is_late
        if heard:
            self.tell("\n".join(filter(None, [self.notice, *heard[:_MOST_REMARKS]])))

    def update(self, frames_due: int = 1) -> None:
        deadline = time.perf_counter() + self.budget(_LONG_EXPORT_STEP)
        with self.guard():
            self.events.repeat_held_key()
            self._work_on_export()
            if overlay := self.overlay:
                overlay.work(self.budget(FOR_OVERLAY))
                if overlay is not self.overlay:
                    self.redraw()
            self._say_where_work_went()
            self._updates += 1
            if self._updates % _BETWEEN_DRAFTS == 0 and not self.dragged:
                self.note_work()
        # Opening a heavy world and stepping it do not share a frame, but it never waits twice.
        self._has_just_waited = self._was_held_up and not self._has_just_waited
        self._was_held_up = False
        is_exporting = self.exports.jobs and time.perf_counter() > deadline
        waits = self.is_blank or is_exporting or self._has_just_waited
        if not self.problem and not waits and not (self.overlay and self.overlay.covers):
            with self.guard(stops=True):
                self.mode.update(frames_due)
        with self.guard(stops=True):
            if not self.problem:
                self.mode.tick()
                self.is_stale |= self.mode.pins.work(self.budget(_FOR_SWEEP))
            self.mode.watch()
        if self.tooltip.follow(self.screen, frames_due):
            self.redraw()
        self.notice_ticks -= frames_due
        if self.notice and self.notice_ticks < 0:
            self.tell("")

    def draw(self) -> bool:
        """Draw, unless nothing has changed. Returns whether it did."""
        if not self.is_stale:
            return False
        for _attempt in range(2):  # if drawing fails, the second go shows why
            problem = self.problem
            with (
                self.guard(stops=True),
                board_figures(self.settings.projector or self.mode.is_lesson),
            ):
                self._draw()
            if self.problem == problem:
                break
        return True

    def _draw(self) -> None:
        screen, overlay, stage, jobs = self.screen, self.overlay, self.stage, self.exports.jobs
        screen.begin()
        self.is_stale, was_late = False, screen.is_late  # then something has been left out
        if self.needs_whole_picture:
            self.needs_whole_picture = False
            stage.forget_picture()
        if self.is_blank:
            screen.surface.fill("black")
            return
        if not (overlay and overlay.covers):
            stage.draw(screen)
            if not self.problem:
                self.mode.pen.draw(screen, stage.world.camera)
            self.is_stale = not self.problem and (
                screen.is_rough or was_late or not stage.is_settled
            )
        if overlay:
            screen.zones = []
            overlay.draw(screen)
            stage.forget_picture()
            self.is_stale |= not overlay.is_settled
        area = screen.rect if overlay else stage.world_rect
        with screen.clipped(area):
            if text := "\n".join(filter(None, [self.notice, *(job.title for job in jobs)])):
                box = cards.draw_notice(screen, area, text, jobs[0].progress if jobs else None)
                if self.notice_click:
                    screen.add_zone(Zone(box, click=self.notice_click))
        self.tooltip.draw(screen)

    @contextlib.contextmanager
    def guard(self, stops: bool = False) -> Iterator[None]:
        """Bad input becomes a notice. With `stops`, or for any other error, the scene stops."""
        try:
            with self.mode.guarded():
                yield
        except MISTAKES as error:
            if isinstance(error, CannotSave) and not stops:
                way_out = tr("Click here to choose another folder.")
                self.tell(f"{error}\n{way_out}", partial(saving.choose_home, self))
                return
            if isinstance(error, UserError) and not stops:
                self.tell(str(error))
                return
            explained = self.mode.explain(error) or (
                str(error) if isinstance(error, UserError) else ""
            )
            if not explained and crash_log.is_strict():
                raise
            if explained or not self.problem:
                self.problem = explained or crash_log.report(error, self.mode.header()[0])
            self.overlay, self.notice = None, ""
            self.forget_drag()
            self.redraw()

    # From one screen to another. Some are imported when they are needed, for a quicker start.

    def enter(self, mode: Mode) -> None:
        self.mode, self.overlay = mode, None
        mode.bind(
            usual_actions(self, mode) | table_of([*self._pictures(), *self.author.actions(mode)])
        )
        self.forget_drag()
        self.redraw()

    def open(
        self,
        target: Target,
        typed: Sequence[tuple[str, str]] = (),
        show: tuple[str, ...] | None = None,
        *,
        source: Path | None = None,
    ) -> None:
        """`typed` and `show` come from the command line, and wait for a student's file to load."""
        self.note_work()
        self._editor = None
        if isinstance(target, Setup):
            target = self.works.take_up(target, source)
        else:
            self.works.put_down()
        if self.notice_click:  # it offered something else to open
            self.tell("")
        if isinstance(target, Deck):
            self.enter(DeckMode(self, target))
        elif isinstance(target, Path):
            from game.ui.lab.student_mode import StudentMode

            self.enter(student := StudentMode(self, target, typed, show))
            with self.guard(stops=True):
                student.load()
        elif target.scene.student_file and target.scene is type(self.playback.scene):
            self.overlay = None
            self.mode.use(Playback(target))
        elif is_a_challenge(target) and not self._is_work_unfinished():
            self._enter_play(target, keeps_score=True)
        else:
            self.build(target)
        self.note_work()

    def build(self, setup: Setup) -> None:
        if self._editor is None or not self._editor.takes_back(setup):
            self._editor = BuildMode(self, Playback(setup)) if setup.world else None
        self.enter(self._editor or Mode(self, Playback(setup)))

    def play(self, setup: Setup) -> None:
        self.note_work()
        self._enter_play(setup, keeps_score=False)

    def _enter_play(self, setup: Setup, keeps_score: bool) -> None:
        from game.formats.progress import Progress
        from game.ui.play.honours import Honours
        from game.ui.play.play_mode import PlayMode

        self.enter(PlayMode(self, Honours(setup, Progress() if keeps_score else None)))

    def _is_work_unfinished(self) -> bool:
        work = self.works.current
        return work is not None and (work.is_from_a_draft or work.is_changed)

    def edit_a_lesson(self) -> None:
        self.author.choose_lesson()

    def open_file(self, path: Path) -> None:
        if not self.mode.takes_file(path):
            self.open(read_file(path, type(self.playback.scene)), source=path.absolute())

    def note_work(self) -> None:
        if self.mode.is_lesson:  # its slides are in their deck
            return
        if (setup := self.mode.setup_to_save()) and setup.scene is not Scene:
            self.works.note(setup)

    def _say_where_work_went(self) -> None:
        left, self.works.just_left = self.works.just_left, None
        is_kept = left and left.drafted and not self.works.failure
        if is_kept and left is not self.works.current and not self.notice:
            self.tell(tr("What you built is kept in the menu, under Unsaved work."))

    def offer_draft(self) -> None:
        def resume(path: Path) -> None:
            self.tell("")
            if drafts.was_wiped(path):
                menu_cards.show_versions(self)
            else:
                self.open_file(path)

        if draft := drafts.to_offer():
            self.tell(
                tr("You left unsaved work. Click here to go on with it."), partial(resume, draft)
            )

    def quit(self) -> None:
        with contextlib.suppress(UserError):
            self.note_work()
        if unstored := self.works.stored_nowhere():
            self.is_blank = False
            self.tell("")
            saving.ask_before_quitting(self, unstored[0])
        else:
            self.stop()

    def open_quest(self, level: int | None = None) -> None:
        from game.ui.play.quest_mode import QuestMode

        self.note_work()
        self.works.put_down()
        self.enter(quest := QuestMode(self, level))
        quest.greet(shows_map=level is None)

    # Pictures of itself.

    def _pictures(self) -> list[Action]:
        save = partial(Action, group=FILES)
        return [
            save("screenshot", "F12", self._save_screenshot, _("Save a screenshot"), anywhere=True),
            save("gif", "Ctrl+G", self._save_gif, _("Save the last seconds as a GIF")),
        ]

    def _save_screenshot(self) -> None:
        jobs, self.exports.jobs = self.exports.jobs, []
        self.tell("")
        self.draw()  # with no notice on it
        self.exports.jobs = jobs
        steps = partial(exports.screenshot_steps, self.screen.surface.copy())
        self.exports.start(self.playback.setup.stem, ".png", steps)

    def _save_gif(self) -> None:
        require("PIL.Image")
        replay = self.playback.fork()
        studio = App(pygame.Surface(exports.gif_size(self.screen.rect.size)), self.settings)
        studio.mode.use(replay)

        def picture() -> pygame.Surface:
            studio.stage.world.predict(studio.mode.inputs(), 0.01)
            studio.redraw()
            studio.draw()
            return studio.screen.surface

        steps = partial(exports.gif_steps, replay, self.playback.timeline.frame, picture)
        self.exports.start(replay.setup.stem, ".gif", steps)

    def _work_on_export(self) -> None:
        if self.exports.jobs:
            self.is_stale = True
            if path := self.exports.work(self.budget(_FOR_EXPORT)):
                self.tell(tr("Saved {file}", file=path))

"""The application: events come in, the scene plays, and a picture goes out. It needs no window."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from pygame import Rect

from game.formats import crash_log
from game.formats.decks import Deck
from game.formats.kept import KeptFile
from game.formats.settings import Settings
from game.formats.targets import Target, read_file
from game.gfx import widgets
from game.gfx.compat import Pixel
from game.gfx.keyboard import Keyboard
from game.gfx.screen import Screen
from game.gfx.sound import Sounds
from game.physics.clock import FPS
from game.replay.playback import Playback
from game.sim.inputs import Inputs
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.student.mistakes import MISTAKES
from game.text.language import set_language
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui import cards
from game.ui.actions import ACTIONS, WAYS_OUT, Action
from game.ui.events import Events
from game.ui.exports import Job
from game.ui.lab.stage import Stage
from game.ui.lab.student_mode import StudentMode
from game.ui.lesson.deck_mode import DeckMode
from game.ui.mode import Mode
from game.ui.overlays.overlay import Overlay

# Shares of a frame, in seconds.
_FOR_STEPS = 0.012
_FOR_PREDICTION = 0.001
_FOR_PREDICTION_PAUSED = 0.04
_FOR_EXPORT = 0.005


class App:
    screen: Screen
    keyboard: Keyboard
    mode: Mode
    playback: Playback
    stage: Stage
    problem: str  # why the scene has been stopped, if it has

    def __init__(
        self, surface: pygame.Surface, settings: Settings, stored: KeptFile[Settings] | None = None
    ) -> None:
        self.settings, self._stored = settings, stored
        self.is_live = False  # in a window: work is shared out over frames, and the view eases
        self.is_running = True
        self.is_blank = False
        self.screen = Screen(surface, settings.theme, settings.projector)
        self.keyboard = Keyboard({name: action.keys for name, action in ACTIONS.items()})
        self.events = Events(self)
        self.sounds = Sounds()
        self.mode = Mode(self)
        self.overlay: Overlay | None = None
        self.jobs: list[Job] = []  # exports, done one after another
        self.latest_inputs = Inputs()
        self.notice, self._notice_ticks = "", 0
        self.use(Playback(Setup(Scene)))

    # Opening things.

    def use(self, playback: Playback) -> None:
        self.playback, self.problem = playback, ""
        self.stage = Stage(self)
        self.events.forget_drag()
        self._forget_presses()
        self.redraw()

    def open(
        self,
        target: Target,
        typed: Sequence[tuple[str, str]] = (),
        show: tuple[str, ...] | None = None,
    ) -> None:
        """`typed` and `show` come from the command line, and wait for a student's file to load."""
        self.overlay = None
        if isinstance(target, Deck):
            self.mode = deck = DeckMode(self, target)
            deck.show(0)
        elif isinstance(target, Path):
            self.mode = student = StudentMode(self, target, typed, show)
            self.use(Playback(Setup(Scene)))
            with self.guard(stops=True):
                student.load()
        else:
            if target.scene is not type(self.playback.scene) or not isinstance(
                self.mode, StudentMode
            ):
                self.mode = Mode(self)
            self.use(Playback(target))

    def open_file(self, path: Path) -> None:
        self.open(read_file(path, type(self.playback.scene)))

    def open_quest(self, level: int | None = None) -> None:
        from game.ui.play.quest_mode import QuestMode  # only a player pays for loading the game

        self.overlay = None
        self.mode = quest = QuestMode(self)
        quest.begin(level)

    # One frame: handle() for each event, then tick(), then draw().

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION and not self.events.is_dragging:
            self._is_stale = True
        else:
            self.redraw()
        with self.guard():
            self.events.handle(event)

    def tick(self, ticks: int = 1) -> None:
        with self.guard():
            if (held := self.keyboard.tick()) and ACTIONS[held].repeats:
                self.redraw()
                self.events.on_key(held)
            self._work_on_export()
        if not self.problem and not self.is_blank and not (self.overlay and self.overlay.covers):
            with self.guard(stops=True):
                self._play(ticks)
        if not self.problem or isinstance(self.mode, StudentMode):
            with self.guard(stops=True):
                self.mode.tick()
        self._notice_ticks -= ticks
        if self.notice and self._notice_ticks < 0:
            self.tell("")

    def draw(self) -> bool:
        """Draw, unless nothing has changed. Returns whether it did."""
        if not self._is_stale:
            return False
        for _attempt in range(2):  # if drawing fails, the second go shows why
            problem = self.problem
            with self.guard(stops=True):
                self._draw()
            if self.problem == problem:
                break
        return True

    def redraw(self) -> None:
        """Draw the whole window next time, and not only what follows the scene."""
        self._is_stale = True
        self.stage.forget_picture()

    def _play(self, ticks: int) -> None:
        playback, world = self.playback, self.stage.world
        self.latest_inputs = inputs = self.inputs()
        if not playback.paused or playback.timeline.frame != playback.timeline.goal:
            self._is_stale = True
        if playback.play(inputs, ticks, self._budget(_FOR_STEPS)):
            self._forget_presses()
        if self.settings.sound and self.is_live:
            self.sounds.play_new(playback.scene)
        world.mouse.tick()
        world.predict(
            inputs, self._budget(_FOR_PREDICTION_PAUSED if playback.paused else _FOR_PREDICTION)
        )

    def _draw(self) -> None:
        screen, overlay = self.screen, self.overlay
        screen.begin()
        self._is_stale = False
        if self.is_blank:
            screen.surface.fill("black")
            return
        if not (overlay and overlay.covers):
            self.stage.draw(screen)
            self._is_stale = not self.problem and (screen.is_rough or not self.stage.is_settled)
        if overlay:
            screen.zones = []
            overlay.draw(screen)
            self.stage.forget_picture()
            self._is_stale |= not overlay.is_settled
        area = screen.rect if overlay else self.stage.world_rect
        with screen.clipped(area):
            if text := "\n".join(filter(None, [self.notice, *(job.title for job in self.jobs)])):
                cards.draw_notice(screen, area, text, self.jobs[0].progress if self.jobs else None)

    def _budget(self, seconds: float) -> float:
        return seconds if self.is_live else math.inf

    def _work_on_export(self) -> None:
        if self.jobs:
            self._is_stale = True
            job = self.jobs.pop(0)  # if it fails, it is over
            if job.work(self._budget(_FOR_EXPORT)):
                self.tell(tr("Saved {file}", file=job.path))
            else:
                self.jobs.insert(0, job)

    @contextlib.contextmanager
    def guard(self, stops: bool = False) -> Iterator[None]:
        """Bad input becomes a notice. With `stops`, or for any other error, the scene stops."""
        try:
            with self.mode.guarded():
                yield
        except MISTAKES as error:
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
            self.events.forget_drag()
            self.redraw()

    # What keys and buttons do.

    def do(self, name: str) -> None:
        action = ACTIONS[name]
        if self.is_blank and name != "quit":  # any key brings the picture back, and does no more
            self.is_blank = False
        elif self.overlay and not action.anywhere:
            self.overlay.on_action(name)
        else:
            self.run(action)

    def run(self, action: Action) -> None:
        if self.problem and not action.anywhere and action.name not in WAYS_OUT:
            return
        if self.overlay or not self.mode.on_action(action.name):
            action.run(self)

    def inputs(self) -> Inputs:
        if self.overlay:
            return Inputs()
        world, mouse = self.stage.world, self.screen.mouse
        steer = self.keyboard.steering(self.playback.scene.units.y_up)
        self.events.pointer_is_fresh &= steer == (0, 0)
        is_pointing = (
            self.events.pointer_is_fresh
            and not self.events.is_dragging
            and self.screen.zone_at(mouse) is world.zone
        )
        return Inputs(
            world.camera.to_world(mouse) if is_pointing else None,
            world.mouse.click,
            steer,
            self._wants_action,
        )

    def _forget_presses(self) -> None:
        self._wants_action, self.stage.world.mouse.click = False, None

    def act(self) -> None:
        self._wants_action = True

    def step(self, way: int) -> None:
        """One frame; or, the longer the key is held, the more."""
        held = self.keyboard.held_ticks
        self.playback.step(way * (1 if held < FPS else 3 if held < 2 * FPS else 12), self.inputs())
        self._forget_presses()

    def restart(self, defaults: bool = False) -> None:
        if self.problem:  # an instrument may have been the cause
            self.problem, self.playback.shown = "", []
        self._forget_presses()
        (self.playback.reset if defaults else self.playback.restart)()

    def tell(self, notice: str) -> None:
        self.notice, self._notice_ticks = notice, FPS + 4 * len(notice)
        self._is_stale = True

    def change_settings(self, **changes: Any) -> None:
        """Only what is changed here is stored: command-line options last for one run."""
        self.settings = replace(self.settings, **changes)
        if "language" in changes:
            set_language(changes["language"])
        self.resize(self.screen.surface)
        try:
            if self._stored:
                self._stored.save(asdict(replace(self._stored.load(), **changes)))
        except UserError as error:
            raise UserError(f"{tr('This setting will not be remembered.')} {error}") from None

    def resize(self, surface: pygame.Surface) -> None:
        mouse = self.screen.mouse
        self.screen = Screen(surface, self.settings.theme, self.settings.projector)
        self.screen.mouse = mouse
        self.redraw()

    def quit(self) -> None:
        self.is_running = False

    def key_label(self, action: str) -> str:
        return self.keyboard.label(action)

    def action_button(
        self, screen: Screen, at: Pixel, name: str, label: str = "", width: int = 0
    ) -> Rect:
        action = ACTIONS[name]
        is_on = bool(action.is_on and action.is_on(self))
        return widgets.button(
            screen,
            at,
            label or tr(action.label),
            partial(self.do, name),
            self.key_label(name),
            is_on,
            width,
        )

    def action_button_width(self, screen: Screen, name: str) -> int:
        return widgets.button_width(screen, tr(ACTIONS[name].label), self.key_label(name))

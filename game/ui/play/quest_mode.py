"""Playing Dragon Master: which level is on, what a run has earned, and where to go next."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from pygame import Rect

from game.formats.progress import Progress, Run
from game.gfx.painter import Painter
from game.gfx.screen import Screen
from game.physics.clock import FPS
from game.quest import LEVELS
from game.quest.level import Level
from game.replay.playback import Playback
from game.scenes import find_scene
from game.sim.setup import Setup
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.cards import Hint
from game.ui.mode import Mode
from game.ui.play import hud
from game.ui.play.ending import Ending
from game.ui.play.keys import EXPLAIN, MAP
from game.ui.play.level_map import LevelMap
from game.ui.play.result import Result

if TYPE_CHECKING:
    from game.ui.app import App

_RESULT_AFTER = 40  # frames, so that the last moment can be seen
_STILL_AFTER = 100  # frames; by then the fireworks have faded
_NOT_IN_A_LEVEL = ("next_preset", "previous_preset", "presets", "previous_object")


class QuestMode(Mode):
    can_save = False
    needs_hints = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.progress = Progress()
        self.index = 0
        self.is_practice = False  # the run had help, so it earns one star at most
        self._result: Result | None = None
        self._has_shown_result = False

    @property
    def level(self) -> Level:
        return cast(Level, self.app.playback.scene)

    @property
    def best(self) -> Run | None:
        return self.progress.best.get(self.level.key)

    def begin(self, level: int | None) -> None:
        """`level` counts from 1. Without one a newcomer plays at once, and others get the map."""
        self.start(self.progress.next_level() if level is None else level - 1)
        if level is None and self.progress.total_stars():
            self.show_map()
        if self.progress.notice:
            self.app.tell(self.progress.notice)

    def start(self, index: int, setup: Setup | None = None) -> None:
        self.index, self.is_practice, self._result = index, False, None
        playback = Playback(setup or Setup(LEVELS[index]))
        playback.replays = False
        playback.stop_rule = lambda scene: _frames_since_end(cast(Level, scene)) >= _STILL_AFTER
        self.app.overlay = None
        self.app.use(playback)

    def retry(self) -> None:
        """With the same constants and instruments, but none of the help that spoils a run."""
        old = self.app.playback
        shown = tuple(name for name in old.shown if name != "prediction")
        self.start(self.index, Setup(LEVELS[self.index], old.scene.changed_constants(), (), shown))
        self.app.playback.select(old.selected or "")

    def is_open(self, index: int) -> bool:
        """A level that a teacher has opened is open, whatever has been won."""
        return index == self.index or self.progress.is_open(index)

    def enter(self, index: int) -> None:
        if self.is_open(index):
            self.start(index)
        else:
            self.app.tell(tr("Win level {number} first.", number=index))

    def turn_page(self, way: int) -> None:
        if 0 <= self.index + way < len(LEVELS):
            self.enter(self.index + way)
        elif way > 0 and self.progress.stars(self.index):
            self.app.overlay = Ending(self)
        else:
            self.show_map()

    def show_map(self) -> None:
        self.app.overlay = LevelMap(self)

    def open_lesson(self) -> None:
        self.app.open(Setup(find_scene(self.level.lesson)))
        self.app.tell(tr("To go back to the game, press Tab and choose Dragon Master."))

    def on_action(self, action: str) -> bool:
        if action == "restart":
            self.retry()
        elif action == "reset":
            self.start(self.index)
        elif action == MAP:
            self.show_map()
        elif action == EXPLAIN:  # it is beside W and D, so it waits until the level has ended
            if self.level.is_over():
                self.open_lesson()
        elif action in ("type", "pause") and self._result and self._has_shown_result:
            self.app.overlay = self._result
        else:
            self.is_practice |= action in ("back", "forward")
            return action in _NOT_IN_A_LEVEL
        return True

    def tick(self) -> None:
        playback, level = self.app.playback, self.level
        is_rewound = playback.timeline.goal < playback.timeline.end
        self.is_practice |= is_rewound or playback.speed < 1 or playback.shows("prediction")
        if not level.is_over():
            self._result, self._has_shown_result = None, False
        elif self._result is None:
            self._result = self._judge(level)
        elif _frames_since_end(level) >= _RESULT_AFTER and not self._has_shown_result:
            self._has_shown_result = True
            self.app.overlay = self.app.overlay or self._result
            self.app.redraw()

    def _judge(self, level: Level) -> Result:
        """A win is saved in the frame in which it happens."""
        stars = (level.is_won, False, False) if self.is_practice else level.stars()
        goals = tuple(number for number, is_met in enumerate(stars, 1) if is_met)
        # A practice run opens the next level, but sets no time to beat and leaves no ghost.
        run = (
            Run((1,), level.seconds_allowed * FPS)
            if self.is_practice
            else Run(goals, level.ended_at or 1, tuple(level.path))
        )
        is_record = level.is_won and run.beats(self.best)
        if level.is_won:
            try:
                self.progress.record(level.key, run)
            except UserError as error:
                self.app.tell(str(error))
        return Result(self, stars, is_record)

    def header(self) -> tuple[str, str]:
        return f"{self.index + 1} · {tr(self.level.about.title)}", ""

    def draw_banner(self, screen: Screen, room: Rect) -> int:
        return hud.draw_banner(screen, room, self.level, self.is_practice)

    def draw_over(self, painter: Painter) -> None:
        if self.best and not self.level.is_over():
            hud.draw_ghost(painter, self.level, self.best.ghost)

    def hints(self) -> list[Hint]:
        """The most needed first: those that do not fit are left out."""
        about = self.level.about
        controls = [tr(text) for text in (about.action, about.mouse, about.steer) if text]
        usual = super().hints()
        own = [hint for text in controls for hint in usual if hint.text == text]
        arrows = self.hint("lower", "").keys + self.hint("raise", "").keys
        return [
            *([self.hint("type", tr("Onward"))] if self.level.is_won else own[:1]),
            Hint(arrows, tr("tune")),
            self.hint("restart", tr("retry")),
            self.hint(MAP, tr("map")),
            *own[1:],
            self.hint("sound", tr("sound off") if self.app.settings.sound else tr("sound on")),
            self.hint("pause", tr("pause")),
        ]


def _frames_since_end(level: Level) -> int:
    return -1 if level.ended_at is None else level.frame - level.ended_at

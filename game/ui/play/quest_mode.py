"""Playing Dragon Master: which level is on, what a run has earned, and where to go next."""

from dataclasses import replace
from typing import cast

from pygame import Rect

from game.formats.progress import Progress, Run
from game.gfx.controls import Action, Actions, table_of
from game.gfx.painter import Painter
from game.gfx.screen import Screen
from game.physics.clock import FPS
from game.quest import LEVELS
from game.quest.level import Level
from game.replay.playback import Playback
from game.scenes import find_scene
from game.sim.setup import Setup
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.cards import Hint
from game.ui.mode import Mode
from game.ui.play import hud
from game.ui.play.ending import Ending
from game.ui.play.level_map import LevelMap
from game.ui.play.result import Result
from game.ui.shell import Shell

_RESULT_AFTER = 40  # frames, so that the last moment can be seen
_STILL_AFTER = 100  # frames; by then the fireworks have faded
_NOT_IN_A_LEVEL = ("next_preset", "previous_preset", "presets", "previous_object", "next_object")


class QuestMode(Mode):
    can_save = False
    needs_hints = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.progress = Progress()
        self.index = 0
        self.is_practice = False  # the run had help, so it earns one star at most
        self._result: Result | None = None
        self._has_shown_result = False

    @property
    def level(self) -> Level:
        return cast(Level, self.playback.scene)

    @property
    def best(self) -> Run | None:
        return self.progress.best.get(self.level.key)

    def begin(self, level: int | None) -> None:
        """`level` counts from 1. Without one a newcomer plays at once, and others get the map."""
        self.start(self.progress.next_level() if level is None else level - 1)
        if level is None and self.progress.total_stars():
            self.show_map()
        if self.progress.notice:
            self.shell.tell(self.progress.notice)

    def start(self, index: int, setup: Setup | None = None) -> None:
        self.index, self.is_practice, self._result = index, False, None
        playback = Playback(setup or Setup(LEVELS[index]))
        playback.replays = False
        playback.stop_rule = lambda scene: _frames_since_end(cast(Level, scene)) >= _STILL_AFTER
        self.shell.overlay = None
        self.use(playback)

    def retry(self) -> None:
        """With the same constants and instruments, but none of the help that spoils a run."""
        old = self.playback
        shown = tuple(name for name in old.shown if name != "prediction")
        self.start(self.index, Setup(LEVELS[self.index], old.scene.changed_constants(), (), shown))
        self.playback.select(old.selected or "")

    def is_open(self, index: int) -> bool:
        """A level that a teacher has opened is open, whatever has been won."""
        return index == self.index or self.progress.is_open(index)

    def enter(self, index: int) -> None:
        if self.is_open(index):
            self.start(index)
        else:
            self.shell.tell(tr("Win level {number} first.", number=index))

    def turn_page(self, way: int) -> None:
        if 0 <= self.index + way < len(LEVELS):
            self.enter(self.index + way)
        elif way > 0 and self.progress.stars(self.index):
            self.shell.overlay = Ending(self.controls, self.progress.total_stars(), self.show_map)
        else:
            self.show_map()

    def show_map(self) -> None:
        self.shell.overlay = LevelMap(
            self.controls, self.progress, self.index, self.is_open, self.enter
        )

    def open_lesson(self) -> None:
        self.shell.open(Setup(find_scene(self.level.lesson)))
        self.shell.tell(tr("To go back to the game, press Tab and choose Dragon Master."))

    def actions(self, usual: Actions) -> Actions:
        def or_result(action: Action) -> Action:
            """Once a level is over, these keys bring its card back."""

            def run() -> None:
                if self._result and self._has_shown_result:
                    self.shell.overlay = self._result
                else:
                    action.run()

            return replace(action, run=run)

        def explain() -> None:
            if self.level.is_over():  # E is beside W and D, so it waits until the level has ended
                self.open_lesson()

        own = [
            Action("map", "Q", self.show_map, _("Map")),
            Action("explain", "E", explain, _("See how it works")),
            or_result(usual["type"]),
            or_result(usual["pause"]),
        ]
        return usual | table_of([*(_idle(usual[name]) for name in _NOT_IN_A_LEVEL), *own])

    def restart(self, defaults: bool = False) -> None:
        if defaults:
            self.start(self.index)
        else:
            self.retry()

    def step_frames(self, way: int) -> None:
        self.is_practice = True
        super().step_frames(way)

    def tick(self) -> None:
        playback, level = self.playback, self.level
        is_rewound = playback.timeline.goal < playback.timeline.end
        self.is_practice |= is_rewound or playback.speed < 1 or playback.shows("prediction")
        if not level.is_over():
            self._result, self._has_shown_result = None, False
        elif self._result is None:
            self._result = self._judge(level)
        elif _frames_since_end(level) >= _RESULT_AFTER and not self._has_shown_result:
            self._has_shown_result = True
            self.shell.overlay = self.shell.overlay or self._result
            self.shell.redraw()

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
                self.shell.tell(str(error))
        return Result(self.controls, level, stars, self._note(is_record))

    def _note(self, is_record: bool) -> str:
        if not self.level.is_won:
            return tr("Space pauses the game while you think, and costs no star.")
        if self.is_practice:
            return tr("With rewind, slow motion or prediction, a run earns one star.")
        seconds, best = round(self.level.clock, 1), self.best
        if is_record or best is None:
            return tr("{seconds} s. Your best run yet!", seconds=seconds)
        return tr(
            "{seconds} s. Best run: {best} s.", seconds=seconds, best=round(best.frames / FPS, 1)
        )

    def header(self) -> tuple[str, str]:
        return f"{self.index + 1} · {tr(self.level.about.title)}", ""

    def draw_banner(self, screen: Screen, room: Rect) -> int:
        return hud.draw_banner(screen, room, self.level, self.is_practice)

    def draw_over(self, painter: Painter) -> None:
        if self.best and not self.level.is_over():
            hud.draw_ghost(painter, self.level, self.best.ghost)

    def hints(self) -> list[Hint]:
        """The most needed first: those that do not fit are left out."""
        usual = self.scene_hints()
        own = [usual[field] for field in ("action", "mouse", "steer") if field in usual]
        arrows = self.hint("lower", "").keys + self.hint("raise", "").keys
        return [
            *([self.hint("type", tr("Onward"))] if self.level.is_won else own[:1]),
            Hint(arrows, tr("tune")),
            self.hint("restart", tr("retry")),
            self.hint("map", tr("map")),
            *own[1:],
            self.hint("sound", tr("sound off") if self.shell.settings.sound else tr("sound on")),
            self.hint("pause", tr("pause")),
        ]


def _frames_since_end(level: Level) -> int:
    return -1 if level.ended_at is None else level.frame - level.ended_at


def _idle(action: Action) -> Action:
    return replace(action, keys="", run=lambda: None, group="")

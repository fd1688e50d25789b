"""One slide being shown: its run, which stops where the slide asks, and its answer."""

import time
from dataclasses import replace

from game.formats import givens
from game.formats.decks import MOST_FRAMES, Slide
from game.replay.moment import finding_moment
from game.replay.playback import SPEEDS
from game.replay.steps import Steps, work_on
from game.sim.inputs import Inputs
from game.sim.measure import Reading
from game.sim.scene import Scene
from game.text.language import current_language
from game.text.numbers import board_figures

_FOR_THE_MOMENT = 0.15  # seconds; in a heavy world the rest is done over the next frames
_A_BLINK = 20  # frames: a run this short is played slowly, or nobody would see it


class Showing:
    def __init__(self, slide: Slide) -> None:
        self.slide = slide
        self.playback = playback = slide.playback()
        playback.paused, playback.locked, playback.takes_inputs = True, slide.locked, False
        if 0 < (slide.frames or 0) <= _A_BLINK:
            playback.speed = SPEEDS[0]
        if self.has_a_stop:
            playback.replays, playback.stop_rule = False, self._stops_at
        self.reading: Reading | None = None  # as it was at the stop
        self.working = ""  # its formula, with the numbers
        self.never = False  # the event has not happened, and never will
        self._answered_for: object = None
        self._has_stopped = False
        self._stopped_in: tuple[int, int] | None = None
        self._studies: list[Steps[None]] = []

    @property
    def has_a_stop(self) -> bool:
        return self.slide.ask is not None or self.slide.frames is not None

    @property
    def is_at_the_stop(self) -> bool:
        return self.has_a_stop and self.slide.is_done(self.playback.scene)

    @property
    def is_answered(self) -> bool:
        """The run has been to its stop, with the constants as they are now."""
        return not self.has_a_stop or self._answered_for == self._conditions()

    def hurry(self, seconds: float) -> None:
        """The reveal came before the stop, or a constant has changed since: run up to the stop."""
        playback = self.playback
        self.reading, playback.paused = None, True
        if self._stopped_in == self._place_in_run():  # only the language has changed
            self._note_answer(playback.scene)
            return
        if self.is_at_the_stop:
            playback.restart()
        self._has_stopped = False
        if not self._stops_at(playback.scene) and playback.timeline.catch_up(seconds):
            playback.advance(MOST_FRAMES, Inputs(), time.perf_counter() + seconds)

    def run_again(self) -> None:
        self.playback.restart()
        self.reading, self._answered_for, self._has_stopped = None, None, False
        self.playback.paused = self.has_a_stop and self._stops_at(self.playback.scene)

    def study(self, seconds: float) -> bool:
        """Go on with the trial runs, out of sight. Returns whether one has come to its end."""
        if not self._studies:
            return False
        study = self._studies[-1]
        if not work_on(study, seconds):
            return False
        self._studies.remove(study)
        return True

    def _conditions(self) -> object:
        return self.playback.scene.changed_constants(), current_language()

    def _place_in_run(self) -> tuple[int, int]:
        return self.playback.timeline.revision, self.playback.timeline.frame

    def _stops_at(self, scene: Scene) -> bool:
        """Once, on arriving. Space then goes on past it."""
        was_done, self._has_stopped = self._has_stopped, self.slide.is_done(scene)
        if self._has_stopped and not was_done:
            self._stopped_in = self._place_in_run()
            self._note_answer(scene)
            self._show_the_moment(scene)
        return self._has_stopped and not was_done

    def _show_the_moment(self, scene: Scene) -> None:
        """The event came part of the way through this frame. The picture should agree with it."""
        if self.slide.stop_event not in scene.events or not scene.can_stop_mid_frame:
            return
        if not self.playback.timeline.copy_problem:
            steps = self._finding_moment(scene.frame)
            if not work_on(steps, _FOR_THE_MOMENT):
                self._studies.append(steps)

    def _finding_moment(self, frame: int) -> Steps[None]:
        playback, asked_for = self.playback, self._conditions()
        moment = yield from finding_moment(playback.timeline, frame, self.slide.stop_event)
        if asked_for == self._conditions():
            playback.moment = moment
            self._note_answer(moment.scene)

    def _note_answer(self, scene: Scene) -> None:
        self._answered_for, self.never = self._conditions(), self.slide.frames is None
        if ask := self.slide.ask:
            self.reading = reading = ask.read(scene)
            with board_figures():
                self.working = ask.working(scene, reading) if reading.applies else ""
            if reading.value is None:
                self._studies.append(self._look_ahead())

    def _look_ahead(self) -> Steps[None]:
        asked_for, setup = self._conditions(), self.playback.timeline.latest_setup()
        never = yield from givens.never_happens(replace(self.slide, setup=setup))
        if asked_for == self._conditions():
            self.never = never

"""A deck: predict, run, reveal. PageDown and PageUp are all that it needs."""

import re
import time

from pygame import Rect

from game.formats.decks import MOST_FRAMES, Deck, Slide
from game.gfx.controls import Action, Actions, table_of
from game.gfx.screen import Screen
from game.gfx.widgets import Scroller
from game.replay.playback import SPEEDS, Playback
from game.sim.inputs import Inputs
from game.sim.measure import Reading
from game.sim.scene import Scene
from game.sim.units import format_quantity, unit_text
from game.text.language import _
from game.text.numbers import format_exact
from game.text.parsing import parse_number
from game.text.phrases import tr
from game.ui.cards import Hint
from game.ui.mode import Mode
from game.ui.shell import Shell

PREDICT, RUN, REVEAL = range(3)
_MOST_GUESSES = 40
_TO_HURRY = 0.03  # seconds in each frame
_A_BLINK = 20  # frames: a run this short is played slowly, or nobody would see it


class DeckMode(Mode):
    needs_hints = True

    def __init__(self, shell: Shell, deck: Deck) -> None:
        super().__init__(shell)
        self.deck = deck
        self.guesses: dict[int, list[float]] = {}
        self.scroller = Scroller()
        self.index, self.step = 0, PREDICT
        self.answer: tuple[Reading, str] | None = None  # with its formula, as it was at the stop
        self._answered_for: object = None  # the constants that the answer belongs to
        self._has_stopped = False
        self.show(0)

    @property
    def slide(self) -> Slide:
        return self.deck.slides[self.index]

    @property
    def last_step(self) -> int:
        return REVEAL if self.slide.ask or str(self.slide.explain) else RUN

    def show(self, index: int) -> None:
        self.index, self.step, self.answer = index, PREDICT, None
        self.scroller, self._answered_for, self._has_stopped = Scroller(), None, False
        playback = Playback(self.slide.setup)
        playback.paused, playback.locked, playback.takes_inputs = True, self.slide.locked, False
        playback.shows_answers = self.last_step < REVEAL
        if 0 < (self.slide.frames or 0) <= _A_BLINK:
            playback.speed = SPEEDS[0]
        if self._has_a_stop():
            playback.replays, playback.stop_rule = False, self._stops_at
        self.use(playback)

    def turn_page(self, way: int) -> None:
        if way < 0:
            self._go_back()
        elif self.step < self.last_step and not self.problem:
            self._go_to(self.step + 1)
        elif self.index + 1 < len(self.deck.slides):
            self.show(self.index + 1)
        else:
            self.shell.tell(tr("That was the last slide. Tab opens the menu."))

    def _go_back(self) -> None:
        if self.step == REVEAL and not self.problem:
            self.step, self.playback.shows_answers = RUN, False
        elif self.step > PREDICT or self.index == 0:
            self.show(self.index)
        else:
            self.show(self.index - 1)
            self._go_to(self.last_step)

    def _go_to(self, step: int) -> None:
        playback, self.step = self.playback, step
        is_done = self._has_a_stop() and self.slide.is_done(playback.scene)
        playback.paused = is_done or (step == REVEAL and self._has_a_stop())
        playback.shows_answers = step == self.last_step
        if self.slide.ask and "graph" not in playback.shown:
            playback.series = self.slide.ask.name  # which scrolls the panel to it

    def _has_a_stop(self) -> bool:
        return self.slide.ask is not None or self.slide.frames is not None

    def _stops_at(self, scene: Scene) -> bool:
        """Once, on arriving. Space then goes on past it."""
        was_done, self._has_stopped = self._has_stopped, self.slide.is_done(scene)
        if self._has_stopped and not was_done:
            self._note_answer()
        return self._has_stopped and not was_done

    def _note_answer(self) -> None:
        scene, ask = self.playback.scene, self.slide.ask
        self._answered_for = scene.changed_constants()
        if ask:
            reading = ask.read(scene)
            self.answer = reading, ask.working(scene, reading) if reading.applies else ""
        self.shell.redraw()

    def tick(self) -> None:
        playback = self.playback
        if self.step == PREDICT and not playback.paused:  # started with Space
            self.step = RUN
        is_stale = self._answered_for != playback.scene.changed_constants()
        if self.step == REVEAL and self._has_a_stop() and is_stale:
            self._hurry_to_the_answer()

    def _hurry_to_the_answer(self) -> None:
        """The reveal came before the stop, or a constant has changed since: run up to the stop."""
        playback = self.playback
        self.answer, playback.paused = None, True
        self.shell.redraw()
        if self.slide.is_done(playback.scene):
            playback.restart()
        self._has_stopped = False
        if not self._stops_at(playback.scene) and playback.timeline.catch_up(_TO_HURRY):
            playback.advance(MOST_FRAMES, Inputs(), time.perf_counter() + _TO_HURRY)

    def actions(self, usual: Actions) -> Actions:
        return usual | table_of(
            [Action("guess", "Q", self._ask_for_guesses, _("The class's guesses"))]
        )

    def restart(self, defaults: bool = False) -> None:
        if defaults or self.problem:
            self.show(self.index)
        else:
            super().restart()

    def _ask_for_guesses(self) -> None:
        note = tr("Numbers, with spaces between them. Leave it empty to clear them.")
        self.shell.ask(tr("The class's guesses"), self._add_guesses, note)

    def _add_guesses(self, text: str) -> None:
        typed = [parse_number(word) for word in re.split(r",?[\s;]+|,$", text) if word]
        earlier = self.guesses.get(self.index, []) if typed else []
        self.guesses[self.index] = (earlier + typed)[-_MOST_GUESSES:]

    def header(self) -> tuple[str, str]:
        place = f"{self.index + 1} / {len(self.deck.slides)}"
        return f"{place} · {tr(self.playback.scene.about.title)}", str(self.deck.title)

    def caption(self) -> str:
        return "" if self.last_step == REVEAL else super().caption()

    def hints(self) -> list[Hint]:
        onward = (
            tr("run it")
            if self.step == PREDICT
            else tr("reveal")
            if self.step < self.last_step
            else tr("next slide")
        )
        hints = [self.hint("page_down", onward), self.hint("page_up", tr("back"))]
        return hints + [self.hint("guess", tr("guesses"))] * bool(self.slide.ask)

    def draw_banner(self, screen: Screen, room: Rect) -> int:
        width, gap = room.w - screen.px(10), screen.px(4)
        rows = [row for row in self._rows() if row[0]]
        needed = sum(
            screen.paragraph_height(text, width, style) + gap for text, style, _color in rows
        )
        box = Rect(room.x, room.y, room.w, min(needed, round(room.h * 0.58)))
        with self.scroller.view(screen, box) as y:
            for text, style, color in rows:
                y = screen.paragraph(text, (room.x, y), width, style, color) + gap
            self.scroller.bottom = y
        return box.h + gap

    def _rows(self) -> list[tuple[str, str, str]]:
        """The banner's texts, each with its style and colour."""
        slide, guesses = self.slide, self.guesses.get(self.index, [])
        guessed = (
            tr("Guesses: {numbers}", numbers="; ".join(map(format_exact, guesses)))
            if guesses
            else ""
        )
        if self.step < REVEAL:
            unit = f" {unit_text(slide.ask.unit)}" if slide.ask else ""
            asked = f"{tr(slide.ask.label)} = ?{unit}" if slide.ask else ""
            return [
                (str(slide.question), "lead", "text"),
                (asked, "strong", "accent"),
                (guessed, "body", "gold"),
            ]
        rows = [(str(slide.question), "body", "muted")]
        if slide.ask and self.answer:
            (value, _formula, _applies), working = self.answer
            shown = (
                tr("it never happens") if value is None else format_quantity(value, slide.ask.unit)
            )
            rows += [(f"{tr(slide.ask.label)}: {shown}", "key", "text")]
            rows += [
                (tr("Formula: {working}", working=working) if working else "", "body", "accent")
            ]
            if guesses and value is not None:
                nearest = min(guesses, key=lambda guess: abs(guess - value))
                rows += [
                    (tr("Nearest guess: {guess}", guess=format_exact(nearest)), "strong", "gold")
                ]
        return [*rows, (str(slide.explain), "body", "text")]

"""A deck: predict, run, reveal. PageDown and PageUp are all that it needs."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats import givens
from game.formats.decks import Deck, Slide, read_deck
from game.formats.own_listing import own_listing
from game.formats.placeholders import filled
from game.gfx.controls import Action, Actions, table_of
from game.gfx.painter import Painter
from game.instruments.pen import Pen
from game.sim.about import About
from game.sim.measure import ROUGH_NOTE
from game.sim.scene import Scene
from game.sim.units import conversion, format_quantity, unit_text
from game.text.language import _
from game.text.numbers import format_exact
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui import cards
from game.ui.actions import LESSON
from game.ui.cards import Hint
from game.ui.lesson import guesses
from game.ui.lesson.showing import Showing
from game.ui.lesson.sketch import Sketch, sketches
from game.ui.lesson.slide_givens import SlideGivens
from game.ui.lesson.stage import LessonStage, SlideRow, SlideWords, row_of
from game.ui.mode import Mode
from game.ui.overlays.choices import Choice
from game.ui.overlays.help import Guide
from game.ui.shell import Shell
from game.ui.stage import Stage

PREDICT, RUN, REVEAL = range(3)
_FOR_STUDY, _TO_HURRY = 0.006, 0.03  # seconds in each frame
_FOR_GIVENS = 0.2  # seconds, as a slide opens
_MOST_GIVENS = 60  # a crowd can have thousands
_CLICKER_KEYS = {"F5", "Shift+F5"}  # a clicker sends these to start a slide show


class DeckMode(Mode):
    is_lesson = True

    def __init__(self, shell: Shell, deck: Deck, index: int = 0) -> None:
        self.deck = deck
        self.guesses: dict[int, list[float]] = {}  # in the scene's own units
        self._pens: dict[int, Pen] = defaultdict(Pen)
        self._sketches: dict[int, Sketch] = {}
        self._changes, self._hurries = 0, False  # of a what-if; whether its answer is wanted now
        self._given = SlideGivens(deck.slides)
        super().__init__(shell)
        self._turn_to(index)

    def bind(self, usual: Actions) -> None:
        super().bind(usual)
        self._find_givens()

    def new_stage(self) -> Stage:
        return LessonStage(self.playback, self, self.controls)

    @property
    def slide(self) -> Slide:
        return self.deck.slides[self.index]

    @property
    def sketch(self) -> Sketch:
        return self._sketches.setdefault(self.index, Sketch(self.slide.sketch))

    @property
    def last_step(self) -> int:
        if self.slide.ask or str(self.slide.explain) or self.sketch.of:
            return REVEAL
        return RUN if self.slide.has_scene else PREDICT

    @property
    def is_trying(self) -> bool:
        return self.showing is not self._original

    def show(self, index: int) -> None:
        self._turn_to(index)
        self._find_givens()

    def _find_givens(self) -> None:
        """By trial runs. What there is no time for now is done over the next frames."""
        self._given.work(self.index, self.shell.budget(_FOR_GIVENS))

    def _turn_to(self, index: int) -> None:
        self.index, self.step, self._is_tuning = index, PREDICT, False
        self.showing = self._original = Showing(self.slide)
        self.pins.clear()
        self._pens[index].is_in_hand, self.pen = self.pen.is_in_hand, self._pens[index]
        self.use(self.showing.playback)
        self.playback.shows_answers = self.last_step < REVEAL

    def code_files(self) -> list[Path]:
        return self.deck.code_files()

    def renew_code(self) -> None:
        code = self.shell.code.for_readers
        if self.deck.path and self.deck.is_older_than(code):
            self.deck = read_deck(self.deck.path, code)
            self._given = SlideGivens(self.deck.slides)
            self.show(min(self.index, len(self.deck.slides) - 1))

    # From step to step.

    def turn_page(self, way: int) -> None:
        is_waiting = self.is_trying and self.playback.history.changes > 0
        if way < 0:
            self._go_back()
        elif is_waiting and not (self.showing.is_answered or self._hurries or self.problem):
            self._hurries = True
        elif self.step < self.last_step and not self.problem:
            self._go_to(self.step + 1 if self.slide.has_scene else REVEAL)
        elif self.index + 1 < len(self.deck.slides):
            self.show(self.index + 1)
        else:
            self.shell.tell(tr("That was the last slide. Tab opens the menu."))

    def _go_back(self) -> None:
        if self.is_trying:
            self._toggle_what_if()
        elif self.step == REVEAL and self.slide.has_scene and not self.problem:
            self.step, self.playback.shows_answers = RUN, False
        elif self.step > PREDICT or self.index == 0:
            self.show(self.index)
        else:
            self.show(self.index - 1)
            self._go_to(self.last_step)

    def _go_to(self, step: int) -> None:
        playback, showing, self.step = self.playback, self.showing, step
        playback.paused = showing.is_at_the_stop or (step == REVEAL and showing.has_a_stop)
        playback.shows_answers = step == self.last_step

    def _toggle_what_if(self) -> None:
        """The slide's run is pinned, and a copy with no locks plays beside it."""
        slide = self._original
        if self.is_trying:
            self.showing = slide
            self.pins.clear()
        elif not self.slide.has_scene:
            raise UserError(tr("This slide has no scene."))
        elif self.step < self.last_step or not slide.is_answered:
            raise UserError(tr("Reveal the answer first."))
        else:
            self.pins.clear()
            self.pins.add(slide.playback.scene, slide.playback.recording)
            setup = slide.playback.arranged()
            self.showing = Showing(replace(self.slide, setup=setup))
            self.showing.playback.locked = frozenset()
            self.showing.playback.look_like(slide.playback)
            listed = self.showing.playback.constants()
            self.showing.playback.select(next((n for n in self._givens() if n in listed), ""))
            self._changes, self._hurries = 0, False
        self.use(self.showing.playback)
        self.pins.measure = self.slide.ask.name if self.slide.ask else ""

    def tick(self) -> None:
        playback, showing = self.playback, self.showing
        if (
            self.step == PREDICT and self.slide.has_scene and not playback.paused
        ):  # started with Space
            self.step = RUN
        if self.is_trying and self._changes != playback.history.changes:
            self._changes, self._hurries = playback.history.changes, False
            showing.run_again()
        is_wanted = self._hurries if self.is_trying else self.step == REVEAL
        if is_wanted and not showing.is_answered:
            showing.hurry(self.shell.budget(_TO_HURRY))
            self.shell.redraw()
        seconds = self.shell.budget(_FOR_STUDY)
        if showing.study(seconds) or self._given.work(self.index, seconds):
            self.shell.redraw()
        elif playback.paused and self.shell.is_live:
            self._given.work_ahead(self.index, seconds)

    def restart(self, defaults: bool = False) -> None:
        if defaults or self.problem:
            self.show(self.index)
        elif self.is_trying:
            self._hurries = False
            self.showing.run_again()
        else:
            super().restart()

    def is_run_over(self, scene: Scene) -> bool:
        stops = self.showing.has_a_stop
        return self.slide.is_done(scene) if stops else super().is_run_over(scene)

    def actions(self, usual: Actions) -> Actions:
        def tuning(action: Action) -> Action:
            def run() -> None:
                self._is_tuning = True
                action.run()

            return replace(action, run=run)

        own = [
            Action("guess", "Q", self._ask_for_guesses, _("The class's guesses"), group=LESSON),
            Action(
                "sketch", "Shift+Q", self._ask_for_a_sketch, _("Guess by drawing"), group=LESSON
            ),
            Action("what_if", "F9", self._toggle_what_if, _("What if?"), group=LESSON),
            replace(usual["remove"], group=""),  # it does nothing here, so it is not listed
            *(tuning(usual[name]) for name in ("up", "down")),
        ]
        kept = (a for a in usual.values() if _CLICKER_KEYS.isdisjoint(a.keys.split()))
        return table_of([*kept, *own])

    def guide(self) -> Guide:
        """A scene's idea is worth reading. A world has only the editor's, and no mouse."""
        about = About(self.deck.title.worded())
        if self.slide.has_scene and not self.slide.setup.world:
            about = self.playback.scene.about
        return Guide(
            about, ("page_down", "page_up", "guess", "sketch", "what_if", "pen", "edit_lesson"), ""
        )

    # The guesses.

    def _ask_for_guesses(self) -> None:
        if self.slide.ask is None:
            raise UserError(tr("This slide asks for no number."))
        note = tr("Numbers, with spaces between them. Leave it empty to clear them.")
        title = tr("The class's guesses")
        self.shell.ask(title, self._add_guesses, note, reading=guesses.as_understood)

    def _ask_for_a_sketch(self) -> None:
        def begin(sketch: Sketch) -> None:
            self._sketches[self.index] = sketch
            self.show(self.index)

        if not self.slide.has_scene:
            raise UserError(tr("This slide has no scene."))
        choices = [Choice(label, partial(begin, each)) for label, each in sketches(self.playback)]
        self.shell.offer(_("Guess by drawing"), lambda: choices)

    def draw_over(self, painter: Painter) -> None:
        super().draw_over(painter)
        if self.sketch.of == "path" and not self.is_trying:
            self.sketch.draw_on_world(painter, self.playback)

    def _add_guesses(self, text: str) -> None:
        typed = [guess / self._factor() for guess in guesses.parse_guesses(text)]
        earlier = self.guesses.get(self.index, []) if typed else []
        self.guesses[self.index] = (earlier + typed)[-guesses.MOST_GUESSES :]

    def _factor(self) -> float:
        return conversion(self.slide.ask.unit if self.slide.ask else "", self.playback.readout)[0]

    def dots(self) -> tuple[list[float], float | None, str]:
        guessed = [] if self.is_trying else self.guesses.get(self.index, [])
        reading, factor = self.showing.reading if self.step == REVEAL else None, self._factor()
        answer = None if reading is None or reading.value is None else reading.value * factor
        unit = conversion(self.slide.ask.unit if self.slide.ask else "", self.playback.readout)[1]
        return [guess * factor for guess in guessed], answer, unit_text(unit)

    # What is written round the picture.

    @property
    def place(self) -> str:
        return f"{self.index + 1} / {len(self.deck.slides)}"

    def header(self) -> tuple[str, str]:
        title = self.slide.title(self.playback.scene)
        return f"{self.place} · {title}" if title else self.place, str(self.deck.title)

    def hints(self) -> list[Hint]:
        onward = {PREDICT: tr("run it"), RUN: tr("reveal")}.get(self.step, "")
        onward = onward if self.slide.has_scene else tr("reveal")
        is_last = self.step == self.last_step
        hints = [self.hint("page_down", tr("next slide") if is_last else onward)]
        if is_last and self.index + 1 == len(self.deck.slides):
            hints = []
        if self.is_trying:
            back, pin = self.hint("what_if", tr("back")), self.hint("pin", tr("pin"))
            return [back, pin, self.hint("sweep", tr("sweep")), *hints]
        if is_last and self.slide.has_scene:
            hints.append(self.hint("what_if", tr("what if?")))
        if self.slide.ask and not is_last:
            hints.append(self.hint("guess", tr("guesses")))
        hints += [self.hint("page_up", tr("back")), self.hint("pen", tr("pen"))]
        hints += [self.hint("edit_lesson", tr("edit")), self.hint("menu", tr("menu"))]
        if self.step == PREDICT and self.slide.has_scene:
            hints.append(self.hint("sketch", tr("draw")))
        return hints

    def only_text(self) -> tuple[str, str] | None:
        if self.slide.has_scene or self.slide.picture:
            return None
        return str(self.slide.question), str(self.slide.explain) if self.step == REVEAL else ""

    def rows(self) -> list[SlideRow]:
        slide, scene = self.slide, self.playback.scene
        if self.is_trying:
            return [row_of(SlideWords(tr("What if?"), "title", "accent"), *self._comparison())]
        is_revealed = self.step == REVEAL
        asked, explained = (filled(slide, t, scene) for t in (slide.question, slide.explain))
        if not slide.has_scene:
            return [
                row_of(SlideWords(asked, "lead")),
                row_of(SlideWords(explained if is_revealed else "")),
            ]
        question = SlideWords(asked, "body", "muted") if is_revealed else SlideWords(asked, "lead")
        rows = [row_of(question, spare=1 if is_revealed else 0)]
        rows += [row_of(*self._given_words(), spare=3 if is_revealed else 0)]
        if bug := scene.active_bug():
            why = self.playback.shows_answers and not str(slide.explain)
            rows += [SlideRow(lambda screen, room: cards.draw_bug(screen, room, bug, why), 2)]
        if not self.playback.shows("code") and (code := own_listing(slide, scene)):
            rows += [SlideRow(lambda screen, room: cards.draw_listing(screen, room, code), 2)]
        if is_revealed:
            return [*rows, row_of(*self._answer()), row_of(SlideWords(explained))]
        if slide.ask:
            unit = unit_text(conversion(slide.ask.unit, self.playback.readout)[1])
            return [
                *rows,
                row_of(SlideWords(f"{tr(slide.ask.label)} = ? {unit}", "title", "accent")),
            ]
        return rows

    def _givens(self) -> dict[str, str]:
        """And any other constant that the teacher has changed, or is about to."""
        playback, opened = self._original.playback, self.slide.setup.values
        changed = playback.scene.changed_constants()
        names = {name for name in {*changed, *opened} if changed.get(name) != opened.get(name)}
        given = self._given.names(self.index) - {"bug"}  # its code is shown instead
        found = givens.givens(self.slide, playback.scene, given, playback.readout)
        if (more := len(found) - _MOST_GIVENS) > 0:
            chosen = self.slide.locked | set(self.slide.vary)
            kept = sorted(found, key=lambda name: name not in chosen)[:_MOST_GIVENS]
            found = {name: found[name] for name in kept}
            found["…"] = tr("and {count} more, on the worksheet", count=more)
        names |= {playback.selected or ""} if self._is_tuning else set()
        return found | givens.equations(playback.scene, names, playback.readout)

    def _given_words(self) -> list[SlideWords]:
        def retype(name: str) -> None:
            self.playback.select(name)
            self.controls.do("type")

        def words(name: str, text: str) -> SlideWords:
            is_open = name not in self.slide.locked and name in self.playback.constants()
            color = "gold" if self._is_tuning and name == self.playback.selected else "muted"
            return SlideWords(text, "strong", color, partial(retype, name) if is_open else None)

        return [words(name, text) for name, text in self._givens().items()]

    def _answer(self) -> list[SlideWords]:
        showing, (guessed, answer, _unit) = self.showing, self.dots()
        if showing.reading is None:
            return []
        reading, readout = showing.reading, self.playback.readout
        words = [SlideWords(givens.answer_text(self.slide, reading, showing.never, readout), "key")]
        if reading.is_rough:
            words += [SlideWords(tr(ROUGH_NOTE), color="gold")]
        if showing.working:
            words += [SlideWords(tr("Formula: {working}", working=showing.working), color="accent")]
        if guessed and answer is not None:
            nearest = format_exact(min(guessed, key=lambda guess: abs(guess - answer)))
            words += [SlideWords(tr("Nearest guess: {guess}", guess=nearest), "strong", "gold")]
        return words

    def _comparison(self) -> list[SlideWords]:
        if (ask := self.slide.ask) is None:
            return []

        def shown(showing: Showing) -> str:
            if showing.reading is None or not showing.is_answered:
                return "?"
            if showing.reading.value is None:
                return givens.no_answer(showing.never)
            text = format_quantity(showing.reading.value, ask.unit, self.playback.readout)
            return showing.reading.marked(text)

        return [
            SlideWords(
                f"{tr(ask.label)} = {shown(self._original)} → {shown(self.showing)}", "title"
            )
        ]

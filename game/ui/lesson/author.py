"""Making lessons: from any screen to a slide, and between a lesson and its editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard

from game.formats import storage
from game.formats.changed_scene import keys_that_follow, renames_in, renames_since
from game.formats.covers import cover_of
from game.formats.deck_file import DeckFile, add_slide
from game.formats.decks import LOOK_KEYS, Slide
from game.formats.problems import ready_texts
from game.formats.setups import SETUP_KEYS
from game.gfx.controls import Action
from game.replay.steps import Steps
from game.sandbox.world import Rename
from game.sim.measure import Measure
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.actions import LESSON
from game.ui.consent import with_consent
from game.ui.lesson import fields
from game.ui.lesson.capture import Capture, capture
from game.ui.menu_cards import open_afresh, show_lessons
from game.ui.mode import Mode
from game.ui.overlays.choices import Choice
from game.ui.overlays.file_list import toml_files
from game.ui.shell import Shell

if TYPE_CHECKING:
    from game.ui.lesson.deck_mode import DeckMode


def _is_giving_a_lesson(mode: Mode) -> TypeGuard["DeckMode"]:
    if not mode.is_lesson:
        return False
    from game.ui.lesson.deck_mode import DeckMode  # late, for a quicker start

    return isinstance(mode, DeckMode)


class Author:
    """It remembers the deck in hand while the teacher is away, building a slide."""

    def __init__(
        self, shell: Shell, enter: Callable[[Mode], None], mode: Callable[[], Mode]
    ) -> None:
        self.shell, self._enter, self._mode = shell, enter, mode
        self._file: DeckFile | None = None
        self._index = 0
        self._is_changing_scene = False  # of that slide
        self._earlier_renames: tuple[Rename, ...] = ()  # which that slide has already followed
        self._guesses: list[tuple[Slide, list[float]]] = []

    def actions(self, mode: Mode) -> list[Action]:
        own = partial(Action, group=LESSON)
        actions = [
            own("add_slide", "Ctrl+D", partial(self._add, mode), _("Add to a lesson")),
            own(
                "edit_lesson", "Ctrl+L", partial(self._edit, mode), _("Edit a lesson"), way_out=True
            ),
        ]
        print_it: Callable[[], None]
        if _is_giving_a_lesson(mode):
            from game.ui.lesson.printing import offer_worksheets  # late, for a quicker start

            print_it = partial(
                offer_worksheets, self.shell, lambda: mode.deck, partial(self._reword, mode)
            )
        else:
            print_it = self._choose_what_to_print
        tip = _("Print a lesson as homework, with its answers")
        return [*actions, own("worksheets", "Ctrl+K", print_it, _("Worksheets"), tip=tip)]

    def _choose_what_to_print(self) -> None:
        show_lessons(self.shell)
        key = self.shell.controls.key_label("worksheets")
        self.shell.tell(tr("Open a lesson, and then press {key}.", key=key))

    def _reword(self, mode: "DeckMode", index: int, question: str) -> None:
        """In the file, and in the lesson that is being given."""
        assert mode.deck.path
        file, slides = self._hold(mode.deck.path), list(mode.deck.slides)
        if [slide.question for slide in file.deck.slides] != [slide.question for slide in slides]:
            message = _("{file} was changed by another program. Open it again.")
            raise UserError(tr(message, file=file.path.name))
        file.reword(index, "question", question)
        slides[index] = replace(slides[index], question=file.deck.slides[index].question)
        mode.deck = replace(mode.deck, slides=tuple(slides), path=file.path)

    # To the editor, and from it.

    def _edit(self, mode: Mode) -> None:
        if _is_giving_a_lesson(mode) and mode.deck.path:
            self._open(mode.deck.path, mode.index)
            self._guesses = [(mode.deck.slides[n], made) for n, made in mode.guesses.items()]
        else:
            self.choose_lesson()

    def choose_lesson(self) -> None:
        self._guesses = []
        self._choose_deck(_("Edit a lesson"), self._open_or_start)

    def _open_or_start(self, deck: Path | str) -> None:
        path = deck if isinstance(deck, Path) else add_slide(deck, None, {"question": deck})
        self._open(path, self._index if self._file and self._file.path == path else 0)

    def _open(self, path: Path, index: int) -> None:
        from game.ui.lesson.editor import DeckEditor  # late, for a quicker start

        file = self._hold(path)
        self._is_changing_scene = False
        self.shell.navigator.note_work()
        self.shell.works.put_down()
        self._enter(DeckEditor(self.shell, file, index, self._give, self._change_scene))

    def _hold(self, path: Path) -> DeckFile:
        """The same deck again keeps what can be undone."""
        if self._file and self._file.path == path.absolute():
            self._file.refresh()
            self._file.renew_code()
        else:
            self._file = DeckFile.read(path, self.shell.code.for_readers)
        return self._file

    def _give(self, index: int) -> None:
        from game.ui.lesson.deck_mode import DeckMode  # late, for a quicker start

        assert self._file
        self._enter(mode := DeckMode(self.shell, self._file.deck, index))
        for number, slide in enumerate(mode.deck.slides):  # mending a typo loses no guesses
            for before, made in self._guesses:
                if _problem_of(before) == _problem_of(slide):
                    mode.guesses[number] = made

    def _change_scene(self, index: int) -> None:
        assert self._file
        slide, self._index, self._is_changing_scene = self._file.deck.slides[index], index, True
        open_afresh(self.shell, slide.setup)
        self._mode().playback.look_like(slide.playback())
        self._earlier_renames = renames_in(self._mode().playback.arranged())
        key = self.shell.controls.key_label("add_slide")
        self.shell.tell(tr("When it is as you want it, {key} puts it back on the slide.", key=key))

    def _put_back(self, taken: Capture) -> None:
        assert self._file
        file = self._file
        index = min(self._index, len(file.rows) - 1)
        slide, data = file.deck.slides[index], file.row_for(taken.setup)
        keys = dict.fromkeys({*SETUP_KEYS, *LOOK_KEYS}) | data | taken.look
        renames = renames_since(self._earlier_renames, renames_in(taken.setup))
        keys |= keys_that_follow(slide, file.rows[index], taken.setup, renames)
        file.change(index, keys)
        self._open(file.path, index)

    # From the screen to a new slide.

    def _add(self, mode: Mode) -> None:
        if not mode.can_save:
            raise UserError(tr("There is no setup to save here."))
        if _is_giving_a_lesson(mode) and not mode.slide.has_scene:
            raise UserError(tr("This slide has no scene."))
        self.shell.work_out(self._ask_about(mode))

    def _ask_about(self, mode: Mode) -> Steps[None]:
        """Which measure, which question, which explanation, which deck."""
        taken = yield from capture(mode.playback, mode.on_screen())
        shell, keys = self.shell, dict[str, Any]()

        def ask(measure: Measure | None) -> None:
            keys.update({"ask": measure.name} if measure else {})
            keys.update({"frames": taken.frame} if measure and not measure.is_event else {})
            keys.update(ready_texts(taken.setup, measure))
            field = fields.text_field(keys.get("question", ""))
            shell.ask(tr("What is the question?"), explain, field=field)

        def explain(question: str) -> None:
            keys["question"] = question
            note = tr("This may be left empty.")
            field = fields.text_field(keys.get("explain", ""))
            shell.ask(tr("What explains the answer?"), choose_deck, note, field)

        def choose_deck(explanation: str) -> None:
            keys["explain"] = explanation
            self._choose_deck(_("Add to which lesson?"), finish)

        def finish(deck: Path | str) -> None:
            try:
                self._append(deck, taken, keys)
            except UserError:
                choose_deck(keys["explain"])  # what was typed is kept, for another try
                raise

        def label(measure: Measure) -> str:
            at_frame = tr(
                "{measure}, at frame {frame}", measure=tr(measure.label), frame=taken.frame
            )
            return tr(measure.label) if measure.is_event else at_frame

        choices = [Choice(label(m), partial(ask, m)) for m in mode.playback.measures().values()]
        choices.append(Choice(tr("Nothing: just show it"), partial(ask, None)))
        events = [m for m in mode.playback.measures().values() if m.is_event and taken.setup.world]
        at_once = [
            Choice(tr("Show now: {measure}", measure=label(m)), partial(self._show_now, taken, m))
            for m in events
        ]
        is_ready = any(ready_texts(taken.setup, m) for m in events)
        choices = at_once + choices if is_ready else choices + at_once
        if self._is_changing_scene and self._file:
            title = str(self._file.deck.title)
            back = tr("Put it back on slide {number} of {deck}", number=self._index + 1, deck=title)
            choices.insert(0, Choice(back, partial(self._put_back, taken)))
        note = tr(
            "It was changed as it ran. The slide has those changes from its start, as after R."
        )
        shell.offer(_("What should the class predict?"), lambda: choices, note * taken.was_changed)

    def _show_now(self, taken: Capture, measure: Measure) -> None:
        """A ready problem goes straight to the wall, and is kept in the lesson “My problems”."""
        title = tr("My problems")
        paths = toml_files(storage.home().absolute())
        deck = next((p for p in paths if cover_of(p)[:2] == (True, title)), title)
        self._append(deck, taken, {"ask": measure.name, **ready_texts(taken.setup, measure)})
        self.shell.navigator.note_work()
        self.shell.works.put_down()
        self._give(self._index)

    def _append(self, deck: Path | str, taken: Capture, keys: dict[str, Any]) -> None:
        if isinstance(deck, Path):
            file = self._hold(deck)
            file.insert(len(file.rows), keys | taken.look | file.row_for(taken.setup))
        else:
            file = self._hold(add_slide(deck, taken.setup, keys | taken.look))
        self._index, self._is_changing_scene = len(file.rows) - 1, False
        key = self.shell.controls.key_label("edit_lesson")
        saved = tr("Saved {file}", file=file.path)
        self.shell.tell(f"{saved}\n" + tr("{key} opens the lesson's editor.", key=key))

    def _choose_deck(self, title: str, take: Callable[[Path | str], None]) -> None:
        """`take` gets a deck's file, or the title of a new one."""

        def name_deck() -> None:
            self.shell.ask(
                tr("What is the new lesson called?"), lambda t: take(t or tr("My lesson"))
            )

        def take_file(path: Path) -> None:
            with_consent(self.shell, partial(take, path))

        paths = [self._file.path] if self._file else []
        paths += [path for path in toml_files(storage.home().absolute()) if cover_of(path).is_deck]
        choices = [Choice(path.name, partial(take_file, path)) for path in dict.fromkeys(paths)]
        self.shell.offer(title, lambda: [*choices, Choice(tr("A new lesson…"), name_deck)])


def _problem_of(slide: Slide) -> object:
    return slide.setup, slide.frames, slide.ask and slide.ask.name

"""The things about a slide that its editor shows, and the dialogs that change them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats import deck_pictures, givens
from game.formats.deciding import deciding_constants
from game.formats.deck_file import DeckFile
from game.formats.decks import MOST_FRAMES, Slide
from game.formats.homework import Homework
from game.formats.placeholders import mended_question
from game.formats.solutions import solution_of
from game.formats.toml_file import LONGEST_TEXT
from game.formats.worlds import plain
from game.gfx.text_field import TextField
from game.instruments.form import FieldRow
from game.replay.steps import Steps
from game.sandbox.world import World
from game.sim.looks import label_of
from game.sim.measure import Measure
from game.sim.scene import Scene
from game.sim.units import unit_text
from game.text.language import Text, _, current_language
from game.text.numbers import format_exact
from game.text.parsing import UserError, parse_typed, quoted
from game.text.phrases import tr
from game.ui.lesson.sketch import SKETCH_LABELS, Sketch, sketches
from game.ui.overlays.choices import Choice
from game.ui.overlays.file_list import FileList
from game.ui.shell import Shell

_MOST_LISTED = 200  # constants
_TEXTS = {"question": _("Question"), "explain": _("Explanation"), "notes": _("Teacher's notes")}


def text_field(text: str = "") -> TextField:
    return TextField(text, "body", longest=LONGEST_TEXT, rows=8, has_lines=True)


def offer_placeholders(shell: Shell, index: int, mended: str, take: Callable[[str], None]) -> None:
    field = text_field(mended)
    field.anchor = field.cursor
    title = tr("Slide {number}: give each student their own number here?", number=index + 1)
    note = tr("The question spelled out a number that varies. The name in braces stands for it.")
    shell.ask(title, take, note, field)


class SlideFields:
    def __init__(self, shell: Shell, file: DeckFile, index: int, scene: Scene) -> None:
        self.shell, self.file, self.index, self.scene = shell, file, index, scene

    @property
    def slide(self) -> Slide:
        return self.file.deck.slides[self.index]

    def listed(self) -> list[FieldRow]:
        slide, label = self.slide, partial(givens.constant_label, self.scene)
        texts = zip(_TEXTS, (slide.question, slide.explain, slide.notes), strict=True)
        found = [FieldRow(tr(_TEXTS[k]), str(t), partial(self.reword, k, t)) for k, t in texts]
        if slide.has_scene:
            asked = tr(slide.ask.label) if slide.ask else ""
            if slide.frames is not None:
                asked = tr("{measure}, at frame {frame}", measure=asked or "–", frame=slide.frames)
            varying = "\n".join(f"{label(name)}: {self._range_text(name)}" for name in slide.vary)
            found[1:1] = [FieldRow(tr("The class predicts"), asked, self._choose_measure)]
            found += [
                FieldRow(
                    tr("Locked"), ", ".join(sorted(map(label, slide.locked))), self._choose_locks
                ),
                FieldRow(tr("Varies in homework"), varying, self._choose_ranges),
                FieldRow(
                    tr("The class draws"),
                    tr(SKETCH_LABELS.get(slide.sketch, "")),
                    self._choose_sketch,
                ),
            ]
        if isinstance(world := slide.setup.world, World):
            called = ", ".join(map(str, world.names.values()))
            found.append(
                FieldRow(tr("Names on the wall"), called, partial(self._choose_names, world))
            )
        name = slide.picture.name if slide.picture else ""
        return [*found, FieldRow(tr("Picture"), name, self._choose_picture)]

    def reword(self, key: str, now: Text) -> None:
        field = text_field(str(now))
        field.anchor = field.cursor  # it is usually a small mend, so typing does not wipe it
        note = tr("Shift+Enter starts a new line.")
        self.shell.ask(tr(_TEXTS[key]), partial(self.file.reword, self.index, key), note, field)

    def _choose_measure(self) -> None:
        def pick(measure: Measure | None) -> None:
            name = measure.name if measure else None
            if measure is None or measure.is_event:
                self.file.change(self.index, {"ask": name, "frames": None})
                return

            def read_at(text: str) -> None:
                frames = parse_typed(text)
                frames = int(frames) if frames.is_integer() else frames
                self.file.change(self.index, {"ask": name, "frames": frames})

            note = tr("There are 60 frames in a second, and up to {limit}.", limit=MOST_FRAMES)
            now = TextField(str(60 if self.slide.frames is None else self.slide.frames))
            self.shell.ask(tr("Read at frame"), read_at, note, now)

        asked = self.slide.ask and self.slide.ask.name
        choices = [
            Choice(tr(measure.label), partial(pick, measure), is_on=name == asked)
            for name, measure in self.scene.list_measures().items()
        ]
        choices.append(Choice(tr("Nothing: just show it"), partial(pick, None), is_on=not asked))
        self.shell.offer(_("What should the class predict?"), lambda: choices)

    def _labels(self, only_numbers: bool = False) -> dict[str, str]:
        found = [
            n for n, c in self.scene.list_constants().items() if c.is_number or not only_numbers
        ]
        return givens.equations(self.scene, found[-_MOST_LISTED:])

    def _choose_locks(self) -> None:
        def lock(names: frozenset[str] | set[str]) -> None:
            self.file.change(self.index, {"locked": sorted(names) or None})

        def locking() -> Steps[None]:
            lock((yield from deciding_constants(self.slide)))
            self._choose_locks()

        def lock_deciding() -> None:
            self.shell.work_out(locking())

        def choices() -> list[Choice]:
            now = self.slide.locked
            deciding = Choice(tr("Those that the answer depends on"), lock_deciding)
            found = [deciding] if self.slide.ask else []
            for name, text in labels.items():
                toggled = now - {name} if name in now else now | {name}
                found.append(Choice(text, partial(lock, toggled), is_on=name in now, stays=True))
            return found

        labels = self._labels()
        note = tr("The class is shown these as the givens, and only a what-if changes them.")
        self.shell.offer(_("Locked"), choices, note)

    def _choose_sketch(self) -> None:
        def pick(sketch: Sketch) -> None:
            shown = list(dict.fromkeys([*playback.shown, "graph"]))
            curves = {"graph": list(sketch.curves), "show": shown} if sketch.curves else {}
            self.file.change(self.index, {"sketch": sketch.of or None, **curves})

        playback = self.slide.playback()
        choices = [Choice(label, partial(pick, sketch)) for label, sketch in sketches(playback)]
        self.shell.offer(_("The class draws"), lambda: choices)

    def _choose_names(self, world: World) -> None:
        def accept(name: str, typed: str) -> None:
            texts = {**world.names.get(name, Text()).by_language, current_language(): typed}
            names = {**world.names, name: Text(texts if typed else {})}
            kept = {name: text for name, text in names.items() if str(text)}
            self.file.change(self.index, {"names": plain(kept) or None})

        def ask(name: str, now: str) -> None:
            field = TextField(str(world.names.get(name, "")))
            self.shell.ask(
                now, partial(accept, name), tr("Leave it empty for the usual name."), field
            )

        given = [*self.slide.locked, *self.slide.vary, *world.names]
        labels = {name: label_of(name, body) for name, body in self.scene.objects.items()}
        labels |= {name: text for name, text in self._labels().items() if "." in name}
        choices = [
            Choice(labels[name], partial(ask, name, labels[name]), is_on=name in world.names)
            for name in sorted(labels, key=lambda name: name not in given)[:_MOST_LISTED]
        ]
        self.shell.offer(_("Names on the wall"), lambda: choices)

    def _range_text(self, name: str) -> str:
        return " : ".join(map(format_exact, self.slide.vary.get(name, ())))

    def _choose_ranges(self) -> None:
        def accept(name: str, text: str) -> None:
            ranges = {other: list(ends) for other, ends in self.slide.vary.items() if other != name}
            if text:
                if text.count(":") != 1:
                    raise UserError(
                        tr("{value} is not FROM:TO, such as 10:30.", value=quoted(text))
                    )
                ranges[name] = [parse_typed(end) for end in text.split(":")]
            self.shell.work_out(self._varying(ranges, is_new=bool(text)))

        def ask(name: str) -> None:
            constant = self.scene.find_constant(name)
            unit = f" ({unit_text(constant.unit)})" if constant and constant.unit else ""
            title = f"{givens.constant_label(self.scene, name)}: {tr('from : to')}{unit}"
            note = tr(
                "Leave it empty to keep it fixed. In the question, write {name}.",
                name=f"{{{name}}}",
            )
            self.shell.ask(title, partial(accept, name), note, TextField(self._range_text(name)))

        choices = [
            Choice(text, partial(ask, name), is_on=name in self.slide.vary)
            for name, text in self._labels(only_numbers=True).items()
        ]
        note = tr("Each student gets round numbers of their own.")
        self.shell.offer(_("Varies in homework"), lambda: choices, note)

    def _varying(self, ranges: dict[str, list[float]], is_new: bool) -> Steps[None]:
        """A new range is saved only if some of its numbers have an answer."""
        if is_new:
            ends = {name: (min(pair), max(pair)) for name, pair in ranges.items()}
            for end in min, max:  # to refuse what is past a constant's limits
                self.slide.setup.with_typed((name, end(pair)) for name, pair in ends.items())
            slide = replace(self.slide, vary=ends)
            yield from Homework(slide, (yield from solution_of(slide))).draw("")
        self.file.change(self.index, {"vary": ranges or None})
        if mended := mended_question(self.slide):
            reword = partial(self.file.reword, self.index, "question")
            offer_placeholders(self.shell, self.index, mended, reword)

    def _choose_picture(self) -> None:
        browse = partial(browse_pictures, self.shell, self.set_picture)
        if self.slide.picture is None:
            browse()
            return
        gone = {"picture": None} | (
            {} if "question" in self.file.rows[self.index] else {"question": ""}
        )
        remove = partial(self.file.change, self.index, gone)
        choices = [Choice(tr("Another picture…"), browse), Choice(tr("No picture"), remove)]
        self.shell.offer(_("Picture"), lambda: choices)

    def set_picture(self, source: Path) -> None:
        name = deck_pictures.copy_into(self.file.own_path().parent, source)
        self.file.change(self.index, {"picture": name})


def browse_pictures(shell: Shell, take: Callable[[Path], object]) -> None:
    shell.overlay = FileList(
        shell.controls, Path.home(), take, _("Picture"), deck_pictures.SUFFIXES
    )

"""Decks: a list of setups, each with a question."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from game.assets import ASSETS
from game.formats import storage
from game.formats.setups import SETUP_KEYS, as_saved, format_of, parse_setup, setup_data
from game.formats.toml_editing import edited_text, toml_text
from game.formats.toml_file import Table, read_toml, reopened
from game.physics.clock import FPS
from game.sim.measure import Measure, Reading
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.language import Text, _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr

MOST_SLIDES = 500
MOST_FRAMES = 600 * FPS  # the longest that a slide runs, or waits for its event
_DECK_KEYS = ("title", "notes", "slide")
_SLIDE_KEYS = (*SETUP_KEYS, "question", "ask", "frames", "explain", "notes", "locked")


@dataclass(frozen=True)
class Slide:
    setup: Setup
    question: Text
    explain: Text
    notes: Text
    ask: Measure | None
    frames: int | None  # None: until the asked measure has a value, or the run is over
    locked: frozenset[str]

    def is_done(self, scene: Scene) -> bool:
        if self.frames is not None:
            return scene.frame >= self.frames
        if self.ask and self.ask.read(scene).value is not None:
            return True
        return scene.frame >= MOST_FRAMES or (not self.ask and scene.is_over())


@dataclass(frozen=True)
class Deck:
    title: Text
    notes: Text
    slides: tuple[Slide, ...]


class Answer(NamedTuple):
    scene: Scene  # as it is when the slide is done
    reading: Reading | None


def solve(slide: Slide) -> Answer:
    """Run a slide as the window does, with nobody at the controls."""
    scene = slide.setup.build()
    while not slide.is_done(scene):
        scene.advance()
    return Answer(scene, slide.ask.read(scene) if slide.ask else None)


def lesson_paths() -> list[Path]:
    return sorted((ASSETS / "decks").glob("*.toml"))


def is_deck(table: Table) -> bool:
    keys = {key.strip().lower() for key in table.data}
    has_only_a_title = "title" in keys and keys.isdisjoint({"body", "wall"})
    return "scene" not in keys and (has_only_a_title or not keys.isdisjoint({"slide", "slides"}))


def read_deck(path: Path) -> Deck:
    table = read_toml(path)
    if not is_deck(table):
        raise UserError(tr("{file} is not a deck: it has no [[slide]].", file=path.name))
    return parse_deck(table)


def deck_title(table: Table) -> Text:
    table = table.with_keys(_DECK_KEYS)
    return table.words("title") if "title" in table else Text({"en": Path(table.file).stem})


def parse_deck(table: Table) -> Deck:
    table = table.with_keys(_DECK_KEYS)
    rows = table.tables("slide")
    if not rows:
        raise UserError(tr("{file} is not a deck: it has no [[slide]].", file=table.file))
    if len(rows) > MOST_SLIDES:
        raise UserError(
            tr(
                "{file} has more than the limit of {limit} slides.",
                file=table.file,
                limit=MOST_SLIDES,
            )
        )
    slides = tuple(_slide(row.with_keys(_SLIDE_KEYS)) for row in rows)
    return Deck(deck_title(table), table.words("notes"), slides)


def add_slide(deck: Path | str, setup: Setup, keys: Mapping[str, Any]) -> Path:
    """Add to the end of a deck's file, leaving its text as it is; or start a deck with a title."""
    setup = as_saved(setup)
    slide = {**keys, **setup_data(setup)}
    if isinstance(deck, Path):
        path, table = deck, read_toml(deck).with_keys(_DECK_KEYS)
        slides = [row.data for row in table.tables("slide")]
        old = {"format": table.format, "slide": slides}
        new = {"format": max(table.format, format_of(setup)), "slide": [*slides, slide]}
        text = edited_text(table, old, new)
    else:
        path = storage.unused_path(deck, ".toml")
        text = toml_text({"format": format_of(setup), "title": deck, "slide": [slide]})
    parse_deck(reopened(text, path.name))  # never save what would not open
    return storage.write(path, text)


def _slide(row: Table) -> Slide:
    setup = parse_setup(row)
    ask = frames = None
    if "frames" in row:
        with row.about("frames"):
            number = row.number("frames", 0, MOST_FRAMES)
            if not number.is_integer():
                raise UserError(tr("{value} is not a whole number.", value=quoted(number)))
        frames = int(number)
    if "ask" in row:
        measures = setup.build().list_measures()
        with row.about("ask"):
            ask = measures[
                match_name(row.data["ask"], measures, _("This scene has no measure {name}."))
            ]
            if frames is None and not ask.is_event and _changes(ask, setup.build()):
                raise UserError(
                    tr(
                        "{name} changes as the scene runs. Say when to read it: frames = 60",
                        name=quoted(ask.name),
                    )
                )
    with row.about("locked"):
        names = row.names("locked")
        locked = frozenset(map(setup.build().match_constant, names) if names else ())
    question, explain, notes = (row.words(key) for key in ("question", "explain", "notes"))
    return Slide(setup, question, explain, notes, ask, frames, locked)


def _changes(measure: Measure, scene: Scene) -> bool:
    first = measure.read(scene).value
    for _frame in range(2 * FPS):
        scene.advance()
        now = measure.read(scene).value
        if now != first and (now is None or first is None or abs(now - first) > 1e-9):
            return True
    return False

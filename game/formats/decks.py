"""Decks: a list of setups, each with a question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.assets import ASSETS
from game.formats.code_files import NO_CODE, Code
from game.formats.deck_pictures import picture_in
from game.formats.setups import SETUP_KEYS, parse_setup
from game.formats.toml_file import Table, read_toml
from game.physics.clock import FPS
from game.replay.playback import MOTION_SERIES, Playback
from game.replay.recording import parts_of
from game.replay.steps import Steps, finish
from game.sandbox.world import World
from game.sim.measure import Measure, Reading
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.sim.units import READOUTS
from game.text.language import Text, _
from game.text.parsing import UserError, match_name, parse_number, quoted
from game.text.phrases import tr

MOST_SLIDES = 500
MOST_FRAMES = 600 * FPS  # the longest that a slide runs, or waits for its event
DECK_KEYS = ("title", "notes", "slide")
LOOK_KEYS = ("readout", "graph", "against")
_TEXT_KEYS = ("question", "explain", "notes", "picture")  # all that a slide with no scene has
_NO_MEASURE = _("This scene has no measure {name}.")
SLIDE_KEYS = (*SETUP_KEYS, *_TEXT_KEYS, *LOOK_KEYS, "vary", "ask", "frames", "locked", "sketch")
SKETCHES = "path", "graph"
_ANY_VIEW = (0.0, 0.0), (32.0, 18.0)


@dataclass(frozen=True)
class Slide:
    setup: Setup
    question: Text
    explain: Text
    notes: Text
    ask: Measure | None
    frames: int | None  # None: until the asked measure has a value, or the run is over
    locked: frozenset[str]
    vary: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # in homework
    picture: Path | None = None
    readout: str = "scene"
    graph: tuple[str, ...] = ()  # its curves
    against: str = ""
    sketch: str = ""  # what the class draws before the run: one of the SKETCHES

    @property
    def has_scene(self) -> bool:
        return self.setup.scene is not Scene

    def title(self, scene: Scene) -> str:
        """Its scene's; but nobody needs to be told that a world is a sandbox."""
        world = self.setup.world
        return "" if isinstance(world, World) and not str(world.title) else tr(scene.about.title)

    def playback(self) -> Playback:
        """As it was on screen when the slide was made."""
        playback = Playback(self.setup)
        playback.readout, playback.against = self.readout, self.against
        if len(self.graph) == 1 and "." not in self.graph[0]:
            playback.series = self.graph[0]
        else:
            playback.curves = self.graph
        return playback

    @property
    def stop_event(self) -> str:
        """The name of the event at whose moment it stops, if it stops at one."""
        return self.ask.name if self.ask and self.frames is None else ""

    def start(self) -> Scene:
        """Its scene at frame 0, for a run that nobody watches and that ends at the slide's stop."""
        scene = unwatched(self.setup).build()
        scene.stop_at(self.stop_event)
        return scene

    def is_done(self, scene: Scene) -> bool:
        if self.frames is not None:
            return scene.frame >= self.frames
        if self.ask and self.ask.read(scene).value is not None:
            return True
        return scene.frame >= MOST_FRAMES * self.has_scene or (not self.ask and scene.is_over())


@dataclass(frozen=True)
class Deck:
    title: Text
    notes: Text
    slides: tuple[Slide, ...]
    path: Path | None = None

    def code_files(self) -> list[Path]:
        return list(dict.fromkeys(f for slide in self.slides for f in slide.setup.code_files()))

    def is_older_than(self, code: Code) -> bool:
        return any(code.is_newer_than(slide.setup) for slide in self.slides)


def unwatched(setup: Setup) -> Setup:
    """It gives the same numbers, and is built sooner: finding a good view may take a trial run."""
    world = setup.world
    if isinstance(world, World) and world.units == "metres" and not world.in_view:
        return replace(setup, world=replace(world, in_view=_ANY_VIEW))
    return setup


class Answer(NamedTuple):
    scene: Scene  # as it is when the slide is done
    reading: Reading | None


def solving(slide: Slide, last_frame: int = MOST_FRAMES) -> Steps[Answer]:
    """Run a slide as the window does, with nobody at the controls."""
    scene = slide.start()
    while not slide.is_done(scene) and scene.frame < last_frame:
        yield from scene.advance_gradually()
        yield
    return Answer(scene, slide.ask.read(scene) if slide.ask else None)


def solve(slide: Slide) -> Answer:
    return finish(solving(slide))


def lesson_paths() -> list[Path]:
    return sorted((ASSETS / "decks").glob("*.toml"))


def is_deck(table: Table) -> bool:
    keys = {key.strip().lower() for key in table.data}
    has_only_a_title = "title" in keys and keys.isdisjoint({"body", "wall"})
    return "scene" not in keys and (has_only_a_title or not keys.isdisjoint({"slide", "slides"}))


def read_deck(path: Path, code: Code = NO_CODE) -> Deck:
    table = read_toml(path)
    if not is_deck(table):
        raise UserError(tr("{file} is not a lesson: it has no [[slide]].", file=path.name))
    return parse_deck(table, path, code=code)


def deck_title(table: Table) -> Text:
    table = table.with_keys(DECK_KEYS)
    return table.words("title") if "title" in table else Text({"en": Path(table.file).stem})


def parse_deck(
    table: Table,
    path: Path | None = None,
    known: Sequence[tuple[object, Slide]] = (),
    code: Code = NO_CODE,
) -> Deck:
    """Its pictures are beside `path`. Slides `known` by their keys are not checked again."""

    def slide(row: Table) -> Slide:
        checked = next((s for keys, s in known if keys == row.data), None)
        return checked or _slide(row, path, code.seen_from(path))

    table = table.with_keys(DECK_KEYS)
    rows = table.tables("slide")
    if not rows:
        raise UserError(tr("{file} is not a lesson: it has no [[slide]].", file=table.file))
    if len(rows) > MOST_SLIDES:
        message = _("{file} has more than the limit of {limit} slides.")
        raise UserError(tr(message, file=table.file, limit=MOST_SLIDES))
    slides = tuple(slide(row.with_keys(SLIDE_KEYS)) for row in rows)
    return Deck(deck_title(table), table.words("notes"), slides, path and path.absolute())


def _slide(row: Table, path: Path | None, code: Code) -> Slide:
    is_only_text = row.data.keys() <= set(_TEXT_KEYS) and ("question" in row or "picture" in row)
    setup = Setup(Scene) if is_only_text else parse_setup(row, code)
    with row.about("picture"):
        name = row.typed("picture", str, row.data.get("picture", ""), 'picture = "figure.png"')
        picture = picture_in((path or Path("deck")).parent, name) if name else None
    ask = frames = None
    scene = cache(unwatched(setup).build)  # built once, and only if it is needed
    if "frames" in row:
        if not (number := row.number("frames", 0, MOST_FRAMES)).is_integer():
            row.refuse("frames", tr("{value} is not a whole number.", value=quoted(number)))
        frames = int(number)
    if "ask" in row:
        measures = scene().list_measures()
        ask = measures[row.choice("ask", measures, complaint=_NO_MEASURE)]
        if frames is None and not ask.is_event and _changes(ask, unwatched(setup).build()):
            message = _("{name} changes as the scene runs. Say when to read it: frames = 60")
            row.refuse("ask", tr(message, name=quoted(ask.name)))
    with row.about("locked"):
        names = row.names("locked")
        locked = frozenset(map(scene().match_constant, names) if names else ())
    question, explain, notes = (row.words(key) for key in ("question", "explain", "notes"))
    slide = Slide(
        setup, question, explain, notes, ask, frames, locked, _ranges(row, scene), picture
    )
    slide = replace(slide, sketch=row.choice("sketch", SKETCHES, ""))
    return _with_look(slide, row, scene()) if any(key in row for key in LOOK_KEYS) else slide


def _ranges(row: Table, scene_of: Callable[[], Scene]) -> dict[str, tuple[float, float]]:
    table, ranges = row.table("vary"), {}
    scene = scene_of() if table.data else Scene()
    for raw, ends in table.flattened():
        with table.about(raw):
            constant = scene.find_constant(name := scene.match_constant(raw))
            if constant is None or not constant.is_number:
                raise UserError(tr("{name} is not a number.", name=quoted(raw)))
            pair = ends if isinstance(ends, list) and len(ends) == 2 else None
            ends = table.typed(raw, list, pair, f"{raw} = [10, 30]")
            low, high = sorted(parse_number(constant.parse(end)) for end in ends)
            ranges[name] = low, high
    return ranges


def _with_look(slide: Slide, row: Table, scene: Scene) -> Slide:
    single = [
        *scene.list_measures(),
        *(f"{n}.{part}" for n, mover in scene.objects.items() for part in parts_of(mover)),
    ]
    whole = {series.strip("()"): series for series in MOTION_SERIES} | {s: s for s in MOTION_SERIES}
    known = whole | {name: name for name in single}
    with row.about("graph"):
        graph = tuple(known[match_name(name, known, _NO_MEASURE)] for name in row.names("graph"))
    against = row.choice("against", single, complaint=_NO_MEASURE) if "against" in row else ""
    readout = row.choice("readout", READOUTS, "scene")
    return replace(slide, readout=readout, graph=graph, against=against)


def _changes(measure: Measure, scene: Scene) -> bool:
    first = measure.read(scene).value
    for _frame in range(2 * FPS):
        scene.advance()
        now = measure.read(scene).value
        if now != first and (now is None or first is None or abs(now - first) > 1e-9):
            return True
    return False

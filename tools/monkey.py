"""A seeded monkey that sends random events down the real event path.

python -m tools.monkey --events 1000000 --seed 1
"""

import argparse
import math
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
from pygame.event import Event

from game.formats import storage
from game.formats.decks import is_deck, lesson_paths, read_deck
from game.formats.settings import UserSettings, settings_file
from game.formats.shipped import all_setups, find_setup, worlds_in
from game.formats.targets import read_file
from game.formats.toml_file import read_toml
from game.loop import one_frame
from game.physics.vector import CVector
from game.quest import LEVELS
from game.student import starters
from game.student.world_code import starter_rule
from game.text.phrases import tr
from game.ui.app import App
from game.ui.editor.mode import BuildMode
from game.ui.overlays.file_list import FolderList
from game.ui.overlays.starts import STARTS
from game.ui.play.play_mode import PlayMode
from game.ui.play.quest_mode import level_setup
from game.ui.window import Window
from tools.autoplay import open_at_its_proof

TYPED = (
    "0",
    "1",
    "-1",
    "9,8",
    "−3",
    "0.49",
    "1e3",
    "1e-9",
    "99999",
    "1e308",
    "nan",
    "",
    "a",
    "{x}<b>",
    "'",
    "Їжак ñ 🐉",
    "500000",
    "10",
    "0.01",
    "360",
)
SIZES = ((640, 480), (800, 600), (1024, 768), (1280, 720), (700, 900), (1400, 500), (1920, 1080))
# Letters, digits, Enter to Space, punctuation, F1 to F12, and the keys from PageUp to Up.
SCANCODES = (*range(4, 70), *range(75, 83), *range(79, 83), *range(79, 83), 40, 44, 78)
DROPPED = {
    "setup.toml": 'scene = "projectile"\n[constants]\nspeed = 20\n',
    "comma.toml": 'scene = "jump"\n[constants]\nspeed = 9,8\n',
    "empty.toml": "",
    "picture.png": "\0\1\2",
    "broken.py": "import game\nclass CA(game.CNave):\n    def update(self):\n        1 / 0\n",
    "syntax.py": "def (",
}
_LESSON = """
[[slide]]
scene = "jump"
ask = "apex"
show = ["graph"]
vary.speed = [300, 600]
[[slide]]
question = "Only text"
[[slide]]
scene = "sandbox"
body = [{ name = "ball", vx = 2 }]
"""
_REVEALED = ("page_down", "page_down")
_IN_A_LESSON = (
    ("edit_lesson",),
    (*_REVEALED, "what_if"),
    (*_REVEALED, "sweep", "type", "type", "pen"),
)
_KEPT_BY_THE_PROGRAM = ("settings.toml", "progress.toml")
_MOST_CHECKED = 300  # bodies in each frame

_OWN_RULE = "from game import *\n" + starter_rule("Gust", "pixels", "It blows.")
_WINDY = """
[[body]]
name = "ball"
edge = "wrap"
rule = [{ do = "gust", file = "gust.py" }]
"""


@dataclass
class Result:
    events: int = 0
    frames: int = 0
    slowest: float = 0.0  # seconds of processor time in one frame
    slowest_in: str = ""
    files: int = 0


def places(app: App) -> list[Callable[[], None]]:
    """Ways to open every scene, deck and level, and every world of the gallery."""
    setups = all_setups() | worlds_in("gallery")
    return [
        *(partial(app.open, setup) for setup in setups.values()),
        *(partial(app.open_file, path) for path in lesson_paths()),
        partial(_with_own_code, app),
        *(partial(app.open_quest, number) for number in range(1, len(LEVELS) + 1)),
        partial(app.open, find_setup("sandbox")),
        *(partial(app.open, start.setup) for start in STARTS),
        partial(_near_a_win, app),
        *(partial(_in_a_lesson, app, *then) for then in _IN_A_LESSON),
        partial(app.open, level_setup(len(LEVELS) - 1)),  # as a challenge that was shared
        partial(app.play, level_setup(len(LEVELS) - 1)),  # and as one's own
        partial(app.play, find_setup("playground")),
    ]


def _in_a_lesson(app: App, *actions: str) -> None:
    app.open_file(storage.write(storage.home() / "lesson" / "monkey.toml", _LESSON))
    for action in actions:
        with app.guard():
            app.shell.do(action)
        for _frame in range(5):  # a reveal may take a few
            app.update(0)


def _with_own_code(app: App) -> None:
    """A world with a student's rule, which the monkey would seldom agree to run."""
    folder = storage.home() / "own"
    rule = storage.write(folder / "gust.py", _OWN_RULE).resolve()
    app.shell.code.allow(rule)
    app.open_file(storage.write(folder / "windy.toml", _WINDY))


def _near_a_win(app: App) -> None:
    frames = open_at_its_proof(app, 1)
    app.playback.timeline.seek(frames - 2)


def _stroke(way: list[tuple[int, int]]) -> Iterator[Event]:
    """A drag through these points; with only one, a click."""
    yield Event(pygame.MOUSEBUTTONDOWN, pos=way[0], button=1)
    yield from (Event(pygame.MOUSEMOTION, pos=point) for point in way[1:])
    yield Event(pygame.MOUSEBUTTONUP, pos=way[-1], button=1)


class Monkey:
    def __init__(self, seed: int, folder: Path) -> None:
        self.random = random.Random(seed)
        self.window = Window(UserSettings(size="1024x768"), settings_file())
        self.drops = [storage.write(folder / name, text) for name, text in DROPPED.items()]
        self.drops += [
            storage.write(folder / "mine.py", starters.starter()),
            folder,
            folder / "gone.toml",
        ]
        self.result = Result()
        self._keep_in_its_folder()
        self._saved: dict[Path, tuple[int, int]] = {}  # size, and time of writing
        self._own: Path | None = None  # the file whose world is open, which Ctrl+S may replace

    def _keep_in_its_folder(self) -> None:
        """With the list of folders it could save anywhere on the computer."""
        app, handle = self.window.app, self.window.app.handle

        def handle_and_close(event: Event) -> None:
            handle(event)
            if isinstance(app.shell.overlay, FolderList):
                app.shell.overlay = None

        app.handle = handle_and_close  # type: ignore[method-assign]

    def play(self, events: int, events_a_place: int) -> Result:
        app, result = self.window.app, self.result
        while result.events < events:
            for go in places(app):
                app.shell.is_blank = False
                try:
                    go()
                except storage.CannotSave:  # with pygame alone it says so once, as work is left
                    go()
                self.check_files()
                stop = min(events, result.events + events_a_place)
                while result.events < stop:
                    for event in (
                        e
                        for _gesture in range(self.random.choice((1, 1, 2, 6, 16)))
                        for e in self._gesture()
                    ):
                        pygame.event.post(event)
                        result.events += 1
                    self._frame()
                    while self.window.waiting:
                        self._frame()
        self.check_files()
        return result

    def _frame(self) -> None:
        app, start = self.window.app, time.thread_time()
        one_frame(self.window, self.random.choice((1, 1, 1, 4)))
        self.result.frames += 1
        if (spent := time.thread_time() - start) > self.result.slowest:
            self.result.slowest = spent
            self.result.slowest_in = (
                f"{type(app.playback.scene).__name__}, frame {self.result.frames}"
            )
        if self._open_file() != self._own:
            self.check_files()
        self.check_numbers()

    def _gesture(self) -> Iterator[Event]:
        pick, chance = self.random.choice, self.random.random()
        mode = self.window.app.mode
        if isinstance(mode, BuildMode) and self.random.random() < 0.4:
            yield from self._build() if chance < 0.6 else self._draw(mode)
        elif isinstance(mode, PlayMode) and mode.tray and self.random.random() < 0.5:
            yield from self._use_the_tray(mode)
        elif chance < 0.005:  # Ctrl+Shift+C shares, and Ctrl+V opens what was shared
            yield from self._key(pygame.KSCAN_C, pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
            yield from self._key(pygame.KSCAN_V, pygame.KMOD_LCTRL)
        elif chance < 0.45:
            modifiers = pick(
                (0,) * 12
                + (pygame.KMOD_LSHIFT, pygame.KMOD_LSHIFT, pygame.KMOD_LALT, pygame.KMOD_LCTRL)
            )
            yield from self._key(pick(SCANCODES), modifiers, released=chance < 0.4)
        elif chance < 0.53:
            yield from self._key(40)
            yield Event(pygame.TEXTINPUT, text=pick(TYPED))
            yield from self._key(40)
        elif chance < 0.63:
            yield from self._key(41)  # Esc, or most of the time would be spent in menus
        elif chance < 0.75:
            yield Event(pygame.MOUSEMOTION, pos=self._point())
        elif chance < 0.93:
            button = pick((1, 1, 1, 1, 2, 3))
            yield Event(pygame.MOUSEBUTTONDOWN, pos=self._point(), button=button)
            yield from (
                Event(pygame.MOUSEMOTION, pos=self._point()) for _move in range(pick((0, 0, 1, 3)))
            )
            if chance < 0.9:
                yield Event(pygame.MOUSEBUTTONUP, pos=self._point(), button=button)
        elif chance < 0.98:
            yield Event(pygame.MOUSEWHEEL, y=pick((-9, -1, 1, 9)))
        elif chance < 0.995:
            yield Event(pick((pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE)))
        elif chance < 0.998:
            size = pygame.display.set_mode(pick(SIZES), pygame.RESIZABLE).get_size()
            yield Event(pygame.VIDEORESIZE, size=size)
        else:
            yield Event(
                pygame.DROPFILE,
                file=str(pick([*self.drops, *sorted(storage.home().glob("*.toml"))[:20]])),
            )

    def _build(self) -> Iterator[Event]:
        """A drag into the world, which uses a thing, a tool or a wire; or else a click."""
        world, start, number = self.window.app.stage.world_rect, self._point(), self.random.randint
        yield Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        for _move in range(self.random.choice((0, 2))):
            start = number(world.left, world.right), number(world.top, world.bottom)
            yield Event(pygame.MOUSEMOTION, pos=start)
        yield Event(pygame.MOUSEBUTTONUP, pos=start, button=1)

    def _draw(self, mode: BuildMode) -> Iterator[Event]:
        """It takes a tool from the palette, and clicks or scribbles, mostly from a body."""
        app, number = self.window.app, self.random.randint
        tip = tr(self.random.choice(mode.stage.palette.tools).tip)
        zones = [zone for zone in app.shell.screen.zones if zone.tip == tip]
        for zone in self.random.sample(zones, min(len(zones), 1)):
            yield from _stroke([zone.rect.center])
        world = app.stage.world_rect
        bodies = [
            f.centre for f in mode.stage.hand.figures if math.dist(f.centre, world.center) < 999
        ]
        anywhere = number(world.left, world.right), number(world.top, world.bottom)
        at, way = CVector(*self.random.choice([*bodies[:3], anywhere])), number(0, 360)
        yield Event(pygame.MOUSEBUTTONDOWN, pos=(round(at.x), round(at.y)), button=1)
        bend = number(-40, 40)
        for step in range(self.random.choice((0, 2, 12))):
            at += CVector.fromAngle(way + bend * step, number(0, 60))
            yield Event(pygame.MOUSEMOTION, pos=(round(at.x), round(at.y)))
        yield Event(pygame.MOUSEBUTTONUP, pos=(round(at.x), round(at.y)), button=1)

    def _use_the_tray(self, mode: PlayMode) -> Iterator[Event]:
        """It takes a part, and puts it at an anchor, on the machine, or in a build zone."""
        pick, hand = self.random.choice, mode.stage.hand
        if not (hand and hand.bench.tiles):
            return
        yield from _stroke([pick(hand.bench.tiles).center])
        machine, view = hand.tray.machine, hand.tray.site.view
        (left, low), (right, high) = pick(machine.site.goal.zones or [(view[:2], view[2:4])])
        spots = [machine.place_of(point) for part in machine.parts for point in part.points]
        spots += [CVector(*anchor) for anchor in machine.site.goal.anchors]
        for _spot in range(3):
            spots.append(CVector(self.random.uniform(left, right), self.random.uniform(low, high)))
        way = [hand.camera.to_screen(pick(spots)) for _point in range(pick((1, 2, 2, 3)))]
        yield from _stroke([(round(x), round(y)) for x, y in way])
        if self.random.random() < 0.15:
            yield from self._key(pygame.KSCAN_SPACE)

    def _key(self, scancode: int, modifiers: int = 0, released: bool = True) -> Iterator[Event]:
        key = ord("a") + scancode - 4 if scancode < 30 else 0
        if (key, modifiers) != (ord("q"), pygame.KMOD_LCTRL):  # it must not quit
            yield Event(pygame.KEYDOWN, scancode=scancode, key=key, mod=modifiers)
        if released:
            yield Event(pygame.KEYUP, scancode=scancode, key=key, mod=0)

    def _point(self) -> tuple[int, int]:
        """Mostly on something that reacts; sometimes anywhere, even outside the window."""
        app, chance = self.window.app, self.random.random()
        mouse = app.stage.world.mouse
        things = (
            [f.centre for f in mouse.figures]
            + [h.at for h in mouse.handles]
            + [t.at for t in mouse.tips]
        )
        if things and chance < 0.3:
            x, y = self.random.choice(things)
            return round(min(max(x, -99), 9999)), round(min(max(y, -99), 9999))
        zones = app.shell.screen.zones
        box = (
            self.random.choice(zones).rect
            if zones and chance < 0.7
            else app.shell.screen.rect.inflate(60, 60)
        )
        return self.random.randint(box.left, box.right), self.random.randint(box.top, box.bottom)

    def _open_file(self) -> Path | None:
        work = self.window.app.shell.works.current
        return work.source if work else None

    def check_numbers(self) -> None:
        scene = self.window.app.playback.scene
        for name, one in islice(scene.objects.items(), _MOST_CHECKED):
            numbers = one.mX, one.mY, one.mVelX, one.mVelY
            assert not any(map(math.isnan, numbers)), f"{name} is NaN in {type(scene).__name__}"

    def check_files(self) -> None:
        """What was saved is untouched. Only a deck or the open world may change, and must open."""
        assert self.window.app.shell.is_running, "something quit the program"
        found = {
            path: (path.stat().st_size, path.stat().st_mtime_ns)
            for path in storage.home().absolute().glob("[!.]*")
            if path.is_file() and path.name not in _KEPT_BY_THE_PROGRAM
        }
        for path in self._saved:
            assert path in found, f"{path.name} is gone"
        for path, _stat in found.items() - self._saved.items():  # new, or written again
            if path.suffix == ".toml" and is_deck(read_toml(path)):
                read_deck(path, self.window.app.shell.code.for_readers)
            elif path in self._saved:
                assert path == self._own, f"{path.name} was overwritten"
                read_file(path, self.window.app.shell.code.for_readers)
        self._saved, self._own, self.result.files = found, self._open_file(), len(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=400, help="events in a place before the next")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            MOTIONLAB_HOME=f"{folder}/home", MOTIONLAB_STRICT="1", SDL_AUDIODRIVER="dummy"
        )
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        print(Monkey(options.seed, Path(folder)).play(options.events, options.each))


if __name__ == "__main__":
    main()

"""Remakes the manual's pictures with the product itself: python -m tools.pictures [NAME …]."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygame
from pygame.event import Event

from game import CVector
from game.cli import main as motionlab
from game.formats import storage
from game.formats.settings import UserSettings
from game.gfx.icons import draw_icon
from game.gfx.keyboard import SCANCODES
from game.quest.campaign import LEVELS, MACHINES
from game.sandbox.parts import Part
from game.ui import exports, shot
from game.ui.app import App
from game.ui.lesson.deck_mode import DeckMode
from game.ui.overlays.starts import STARTS
from game.ui.play.play_mode import PlayMode
from tools.seven_builds import BUILDS, Click, Gesture, Hold, Place, Put, Stroke, Wait

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
FORCES = ROOT / "assets" / "decks" / "6-forces.toml"
# The hill climb, in a car that is made of a box and two wheels, with something to hit at its end.
_CLIMB = BUILDS["hill_climb"].gestures
STORY = [
    *_CLIMB[:2],
    *(Put("Crate", (600, 292 - 33 * n)) for n in range(4)),
    Click("Box"),
    Stroke([(30, 292), (120, 309)]),
    Put("Wheel", (42, 306)),
    Wait(20),
    Put("Wheel", (108, 303)),
    Wait(30),
    Hold("D", 170),
    Wait(50),
]
WINDY_WORLD = """
title = "Wind"
units = "metres"
gravity = 9.8
show = ["trails", "code"]
view = [-4, -0.5, 4, 3.3]
wall = [{ name = "floor", points = [[-20, 0], [20, 0]] }]

[[body]]
name = "ball"
x = -2.5
y = 2.8
size = 0.4
solid = true
restitution = 0.6
rule = [{ do = "gust", file = "gust_rule.py" }]
"""

Film = Iterator[pygame.Surface]


class Hand:
    """A mouse that is filmed as it moves."""

    def __init__(self) -> None:
        self.app = shot.offscreen_app(UserSettings(size="1120x630"))
        self.app.open(STARTS[0].setup)
        self.app.shell.screen.is_lively = True  # as in a window
        self.at = CVector(500, 300)

    def wait(self, pictures: int) -> Film:
        for _picture in range(pictures):
            for _frame in range(exports.GIF_TICKS):
                self.app.update()
            self.app.shell.tell("")
            self.app.shell.redraw()
            self.app.draw()
            for size, color in ((26, "world"), (21, "text")):
                draw_icon(self.app.shell.screen, "pointer", self.at + (6, 10), size, color)
            yield self.app.shell.screen.surface

    def glide(self, to: str | Place, pictures: int = 4) -> Film:
        """To a text on screen, or to a place in the world."""
        texts = {written.text: written.rect.center for written in self.app.shell.screen.written}
        camera, start = self.app.stage.world.camera, self.at
        end = CVector(*texts[to] if isinstance(to, str) else camera.to_screen(to))
        for picture in range(1, max(pictures, 1) + 1):
            self.at = start.lerp(end, picture / max(pictures, 1))
            self._send(pygame.MOUSEMOTION)
            yield from self.wait(min(pictures, 1))

    def drag(self, start: str | Place, *places: Place) -> Film:
        yield from self.glide(start)
        self._send(pygame.MOUSEBUTTONDOWN)
        for number, place in enumerate(places):  # a long stroke has a picture for every other
            yield from self.glide(place, number % 2 if len(places) > 1 else 5)
        self._send(pygame.MOUSEBUTTONUP)
        yield from self.wait(1)

    def perform(self, gesture: Gesture) -> Film:
        match gesture:
            case Click(label):
                yield from self.drag(label)
            case Put(label, at):
                yield from self.drag(label, at)
            case Stroke(places):
                yield from self.drag(*places)
            case Hold(key, frames):
                self.at = CVector(-50, -50)
                self._send(pygame.MOUSEMOTION)
                self.app.handle(Event(pygame.KEYDOWN, scancode=SCANCODES[key], key=0, mod=0))
                yield from self.wait(frames // exports.GIF_TICKS)
                self.app.handle(Event(pygame.KEYUP, scancode=SCANCODES[key], key=0, mod=0))
            case Wait(frames):
                yield from self.wait(frames // exports.GIF_TICKS)

    def _send(self, kind: int) -> None:
        self.app.handle(Event(kind, pos=tuple(map(round, self.at)), button=pygame.BUTTON_LEFT))


def building() -> Film:
    hand = Hand()
    yield from hand.wait(4)
    for gesture in STORY:
        yield from hand.perform(gesture)


def press(app: App, *actions: str) -> None:
    for action in actions:
        app.shell.do(action)
        shot.picture(app)


def forces_lesson(settings: UserSettings, slide: int) -> App:
    app = shot.offscreen_app(settings)
    app.open_file(FORCES)
    assert isinstance(app.mode, DeckMode)
    app.mode.show(slide - 1)
    return app


def problem() -> pygame.Surface:
    """A block on a slope, with the answer revealed."""
    app = forces_lesson(UserSettings(size="1120x630", projector=True), 7)
    press(app, "page_down")
    shot.advance(app, 600)
    press(app, "page_down")
    return shot.picture(app)


def lesson_editor() -> pygame.Surface:
    app = forces_lesson(UserSettings(size="1120x670"), 7)
    press(app, "edit_lesson")
    for _frame in range(60):  # the thumbnails are made a few at a time
        app.update()
        shot.picture(app)
    return shot.picture(app).subsurface((0, 40, 1120, 630))  # the heading has this computer's path


def machine() -> pygame.Surface:
    """The first level of machines, with one plank laid."""
    app = shot.offscreen_app(UserSettings(size="1120x630"))
    app.open_quest(next(n for n, level in enumerate(LEVELS, 1) if level.act is MACHINES))
    assert isinstance(app.mode, PlayMode) and app.mode.tray
    app.mode.tray.load([Part("plank", (5.2, -0.05), (8.5, -0.05))])
    return shot.picture(app)


def own_rule() -> pygame.Surface:
    """The second rule of its page, on a bouncing ball."""
    page = (ROOT / "docs" / "your-own-rule.md").read_text("utf-8")
    gust = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1]
    app = shot.offscreen_app(UserSettings(size="1120x630"))
    app.shell.code.allow(storage.write(storage.home() / "gust_rule.py", gust))
    app.open_file(storage.write(storage.home() / "wind.toml", WINDY_WORLD))
    shot.advance(app, 112)
    return shot.picture(app)


# These need only the command `shot`.
SHOTS = {
    "playground": "playground --frames 170 --pointer 400,215 --size 1120x630",
    "instruments": "projectile --set angle=55 --frames 420 --show all",
}
STILLS = {
    "problem": problem,
    "lesson-editor": lesson_editor,
    "machine": machine,
    "own-rule": own_rule,
}


def make(name: str) -> None:
    if name == "building":
        for _progress in exports.write_gif(IMAGES / "building.gif", building(), 1):
            pass
    elif name in SHOTS:
        motionlab(["shot", *SHOTS[name].split(), "--lang", "en", "--out", f"{IMAGES / name}.png"])
    else:
        storage.write(IMAGES / f"{name}.png", exports.png_bytes(STILLS[name]()))


def main() -> None:
    for name in sys.argv[1:] or ["building", *SHOTS, *STILLS]:
        with tempfile.TemporaryDirectory() as home:
            os.environ["MOTIONLAB_HOME"] = home
            make(name)


if __name__ == "__main__":
    main()

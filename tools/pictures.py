"""Remakes the README's pictures with the product itself: python -m tools.pictures."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygame
from pygame.event import Event

from game import CVector
from game.cli import main as motionlab
from game.formats.settings import UserSettings
from game.gfx.icons import draw_icon
from game.gfx.keyboard import SCANCODES
from game.ui import exports, shot
from game.ui.overlays.starts import STARTS
from tools.seven_builds import BUILDS, Click, Gesture, Hold, Place, Put, Stroke, Wait

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
# The hill climb, with something to hit at its end.
_CLIMB = BUILDS["hill_climb"].gestures
STORY = [
    *_CLIMB[:2],
    *(Put("Crate", (600, 292 - 33 * n)) for n in range(4)),
    *_CLIMB[2:4],
    Hold("D", 170),
    Wait(50),
]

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


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOTIONLAB_HOME"] = home
        for _progress in exports.write_gif(IMAGES / "building.gif", building(), 1):
            pass
        options = "shot projectile --set angle=55 --frames 420 --show all --lang en --out"
        motionlab([*options.split(), str(IMAGES / "instruments.png")])


if __name__ == "__main__":
    main()

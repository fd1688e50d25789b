"""Remakes the README's pictures with the product itself: python -m tools.pictures."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygame
from pygame.event import Event

from game import CVector
from game.cli import main as motionlab
from game.formats.settings import Settings
from game.formats.shipped import find_setup
from game.gfx.icons import draw_icon
from game.ui import exports, shot

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
GEMS = ((200, 130), (470, 130), (500, 270))

Film = Iterator[pygame.Surface]


class Hand:
    """A mouse that is filmed as it moves."""

    def __init__(self) -> None:
        self.app = shot.offscreen_app(Settings(size="1024x576"))
        self.app.open(find_setup("sandbox"))
        self.app.screen.is_lively = True  # as in a window: a win has its confetti
        self.at = CVector(500, 300)

    def wait(self, pictures: int) -> Film:
        for _picture in range(pictures):
            for _frame in range(exports.GIF_TICKS):
                self.app.update()
            self.app.tell("")
            self.app.redraw()
            self.app.draw()
            for size, color in ((26, "world"), (21, "text")):
                draw_icon(self.app.screen, "pointer", self.at + (6, 10), size, color)
            yield self.app.screen.surface

    def glide(self, to: str | tuple[float, float], pictures: int = 6) -> Film:
        """To a text on screen, or to a place in the world."""
        yield from self.wait(1)
        texts = {written.text: written.rect.center for written in self.app.screen.written}
        start = self.at
        end = CVector(
            *texts[to] if isinstance(to, str) else self.app.stage.world.camera.to_screen(to)
        )
        for picture in range(1, pictures + 1):
            self.at = start.lerp(end, picture / pictures)
            self._send(pygame.MOUSEMOTION)
            yield from self.wait(1)

    def drag(
        self, start: str | tuple[float, float], end: tuple[float, float] | None = None
    ) -> Film:
        yield from self.glide(start, 4)
        self._send(pygame.MOUSEBUTTONDOWN)
        yield from self.glide(end) if end else ()
        self._send(pygame.MOUSEBUTTONUP)

    def _send(self, kind: int) -> None:
        self.app.handle(Event(kind, pos=tuple(map(round, self.at)), button=pygame.BUTTON_LEFT))


def building() -> Film:
    """A dragon, its master and some gems become a challenge, which is then won."""
    hand = Hand()
    yield from hand.drag("Master", (300, 200))
    yield from hand.drag("Dragon", (200, 270))
    for gem in GEMS:
        yield from hand.drag("Gem", gem)
    for text in ("Challenge", "Choose what wins", "None are left…", "gems", "Play"):
        yield from hand.drag(text)
    yield from hand.wait(10)
    for x, y in GEMS:
        yield from hand.drag((x, y))
        yield from hand.wait(22)
    yield from hand.wait(35)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOTIONLAB_HOME"] = home
        for _progress in exports.write_gif(IMAGES / "building.gif", building(), 1):
            pass
        options = "shot projectile --set angle=55 --frames 420 --show all --lang en --out"
        motionlab([*options.split(), str(IMAGES / "instruments.png")])


if __name__ == "__main__":
    main()

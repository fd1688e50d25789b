"""Remakes the README's pictures with the product itself: python -m tools.pictures."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pygame

from game import CVector, Inputs
from game.cli import main as motionlab
from game.formats.settings import Settings
from game.formats.shipped import find_setup
from game.ui import exports, shot

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
_WARM_UP, _PICTURES = 60, 80


def playground() -> Iterator[pygame.Surface]:
    """Someone leads the master in a figure of eight, and fires now and then."""
    app = shot.offscreen_app(Settings(size="960x540"))
    app.open(replace(find_setup("playground"), chosen="dragon"))
    for frame in range(_WARM_UP + _PICTURES * exports.GIF_TICKS):
        across, down = CVector.fromAngle(frame * 1.5, 130).y, CVector.fromAngle(frame * 3, 55).y
        pointer = CVector(290 + across, 225 + down)
        app.playback.timeline.step(Inputs(pointer, action=frame % 70 == 0))
        if frame >= _WARM_UP and frame % exports.GIF_TICKS == 0:
            yield shot.picture(app)


def main() -> None:
    for _progress in exports.write_gif(IMAGES / "playground.gif", playground(), _PICTURES):
        pass
    options = "shot projectile --set angle=55 --frames 420 --show all --lang en --out"
    motionlab([*options.split(), str(IMAGES / "instruments.png")])


if __name__ == "__main__":
    main()

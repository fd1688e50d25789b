"""A whole run as a GIF: the world alone, from the start to a moment after the outcome."""

import math
from collections.abc import Iterator
from pathlib import Path

import pygame

from game.formats.settings import UserSettings
from game.gfx.screen import Screen
from game.instruments.world_view import WorldView
from game.physics.clock import FPS
from game.replay.playback import Playback
from game.ui import exports

_MOST_SECONDS = 15  # a longer run is shown faster
_HELD = FPS // exports.GIF_TICKS  # pictures of the end, before the GIF begins again


def film_steps(
    replay: Playback, backdrop: str, settings: UserSettings, size: tuple[int, int], path: Path
) -> Iterator[float]:
    """`replay` is a fork of the run."""
    timeline, view = replay.timeline, WorldView(replay, backdrop)
    screen = Screen(pygame.Surface(exports.gif_size(size)), settings.theme)
    timeline.ghosts, length = [], timeline.end - timeline.first
    stride = exports.GIF_TICKS * max(1, math.ceil(length / FPS / _MOST_SECONDS))
    frames = [*range(timeline.first, timeline.end, stride), *[timeline.end] * _HELD]

    def pictures() -> Iterator[pygame.Surface | None]:
        for frame in frames:
            timeline.seek(frame)
            while not timeline.catch_up(0.002):
                yield None
            yield from view.draw_well(screen, bare=True)
            yield screen.surface

    yield from exports.write_gif(path, pictures(), len(frames))

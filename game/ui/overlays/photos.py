"""The menu's pictures of worlds: ready made for what is shipped, or else taken as it opens."""

import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame

from game.assets import ASSETS
from game.gfx.screen import Screen
from game.instruments.world_view import WorldView
from game.replay.playback import Playback
from game.sim.inputs import Inputs
from game.sim.setup import Setup

THUMBNAILS = ASSETS / "thumbnails"  # made by tools/thumbnails.py
_SPELL = 0.02  # seconds
_MOST_SPELLS = 30  # a slow world is photographed as far as it has got


def thumbnail_path(name: str, theme: str) -> Path:
    return THUMBNAILS / f"{name}-{theme}.jpg"


def ready_made(name: object, size: tuple[int, int], theme: str) -> pygame.Surface | None:
    if isinstance(name, str) and (path := thumbnail_path(name, theme)).is_file():
        with contextlib.suppress(pygame.error, OSError):
            return pygame.transform.smoothscale(pygame.image.load(path), size)
    return None


def sitting(
    subject: Callable[[], Setup], size: tuple[int, int], theme: str
) -> Iterator[pygame.Surface | None]:
    """Yields None between short spells of work, and at last the photo."""
    setup = subject()
    yield None
    playback = Playback(setup)
    yield None
    for _spell in range(_MOST_SPELLS):
        if (left := playback.scene.picture_frame - playback.scene.frame) > 0:
            playback.advance(left, Inputs(), time.perf_counter() + _SPELL)
            yield None
    yield from photograph(playback, size, theme)


def photograph(
    playback: Playback, size: tuple[int, int], theme: str
) -> Iterator[pygame.Surface | None]:
    playback.shown = [name for name in playback.shown if name == "trails"]
    screen = Screen(pygame.Surface((2 * size[0], 2 * size[1])), theme)
    yield from WorldView(playback).draw_well(screen, bare=True)
    yield pygame.transform.smoothscale(screen.surface, size)

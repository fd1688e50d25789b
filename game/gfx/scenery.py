"""A backdrop's picture: layers that slide by more slowly the further away they are."""

import math
import time
from functools import lru_cache
from itertools import takewhile

import pygame
from pygame import Rect

from game.assets import ASSETS
from game.gfx import compat
from game.gfx.compat import RGB, Pixel
from game.gfx.screen import Screen
from game.sim.backdrops import FROM_THE_SIDE

# The share of the view's travel that each layer makes, from the back. Layer n of the hills is
# assets/scenery/hills-n.svg, a tile of 16 by 9.
_PARALLAX = dict.fromkeys(FROM_THE_SIDE, (0.0, 0.08, 0.22, 0.5)) | {"space": (0.0, 0.2)}
_GROUND = (1.0,)
_FOR_NEW_LAYERS = 0.02  # seconds


def draw_scenery(screen: Screen, area: Rect, name: str, travel: Pixel) -> bool:
    """`travel` is how far the world has slid across the screen, in pixels.

    Returns whether it is whole: in a window, new layers are made over several frames.
    """
    is_side = name in FROM_THE_SIDE
    width = max(area.h * 16 // 9, 0 if is_side else area.w) + 8
    shares = _PARALLAX.get(name, _GROUND)
    layers, deadline = [], time.perf_counter() + (_FOR_NEW_LAYERS if screen.is_live else math.inf)
    for number in range(len(shares)):
        layers.append(_layer(name, number, width, paleness(screen)))
        if time.perf_counter() > deadline:
            break
    for number, ((tile, _solid), share) in enumerate(zip(layers, shares, strict=False)):
        wide, high = tile.get_size()
        left = round((area.w - wide) / 2 + travel[0] * share) % -wide
        top = area.h - high if is_side else round((area.h - high) / 2 + travel[1] * share) % -high
        hidden = max((solid for _tile, solid in layers[number + 1 :]), default=0)
        for x in range(left, area.w, wide):
            for y in range(top, area.h, high):
                screen.surface.blit(tile, (area.x + x, area.y + y), (0, 0, wide, high - hidden))
    return len(layers) == len(shares)


def paleness(screen: Screen) -> float:
    """The light theme's lines are dark, so there the scenery is a pale wash behind them."""
    return 0.88 if screen.projector else 0.82 if screen.theme == "light" else 0.0


@lru_cache(maxsize=100)
def paled(color: RGB, share: float) -> RGB:
    red, green, blue = (min(255, round(part * _kept(share) + 255 * share)) for part in color)
    return red, green, blue


def _kept(share: float) -> float:
    """More of a colour is kept than a plain mix with white would keep, or dusk would turn grey."""
    return min(1.0, 1.45 * (1 - share))


@lru_cache(maxsize=8)
def _layer(name: str, number: int, width: int, pale: float) -> tuple[pygame.Surface, int]:
    """Its picture, and how many rows at its foot hide all that is behind them."""
    drawn = compat.load_image(str(ASSETS / "scenery" / f"{name}-{number}.svg"), width)
    # Its outermost pixels are partly clear, and would show as a seam.
    picture = drawn.subsurface(drawn.get_rect().inflate(-4, -4))
    if pale:
        picture.fill([round(255 * _kept(pale))] * 3, special_flags=pygame.BLEND_RGB_MULT)
        picture.fill([round(255 * pale)] * 3, special_flags=pygame.BLEND_RGB_ADD)
    if number:
        # Scaling leaves what is solid a shade short of it, and blending costs more than copying.
        picture, top_up = picture.copy(), picture.copy()
        top_up.fill((0, 0, 0, 6), special_flags=pygame.BLEND_RGBA_MULT)
        picture.blit(top_up, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
        wide, high = picture.get_size()
        rows = (picture.subsurface(0, y, wide, 1) for y in reversed(range(high)))
        solid = takewhile(lambda row: pygame.mask.from_surface(row, 254).count() == wide, rows)
        count = len(list(solid))
        picture.set_alpha(255, pygame.RLEACCEL)  # so that what is clear costs nothing
        return picture, count
    opaque = pygame.Surface(picture.get_size())
    opaque.blit(picture, (0, 0))
    return opaque, 0

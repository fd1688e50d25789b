"""A backdrop's picture: layers that slide by more slowly the further away they are."""

from concurrent.futures import Future, ThreadPoolExecutor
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
_SKETCH_WIDTH = 320  # pixels
_MOST_KEPT = 2  # backdrops, as many as the map of the levels shows at once

Layer = tuple[pygame.Surface, int]  # a picture, and how many rows at its foot hide what is behind
_STUDIO = ThreadPoolExecutor(1)
_orders: dict[tuple[str, int, float], Future[list[Layer]]] = {}  # the latest asked for is last


def draw_scenery(screen: Screen, area: Rect, name: str, travel: Pixel) -> bool:
    """`travel` is how far the world has slid across the screen, in pixels.

    Painting a backdrop takes many frames' time, so a window shows a blurred sketch while another
    thread does it. Returns whether the picture is the finished one.
    """
    width, pale = max(area.h * 16 // 9, 0 if name in FROM_THE_SIDE else area.w), paleness(screen)
    if layers := _finished(name, width, pale, waits=not screen.is_live):
        _lay(screen.surface, area, name, layers, travel)
        return True
    zoom = _SKETCH_WIDTH / max(width, _SKETCH_WIDTH)
    small = pygame.Surface((area.w * zoom, area.h * zoom), depth=32)
    _lay(small, small.get_rect(), name, _sketch(name, pale), (travel[0] * zoom, travel[1] * zoom))
    screen.surface.blit(pygame.transform.smoothscale(small, area.size), area)
    screen.is_rough = True
    return False


def _finished(name: str, width: int, pale: float, waits: bool) -> list[Layer] | None:
    """One is painted at a time, or resizing the window would order every size on the way."""
    order = _orders.pop((name, width, pale), None)
    if not order and (waits or all(other.done() for other in _orders.values())):
        order = _STUDIO.submit(_paint, name, width, pale)
    if not order:
        return None
    _orders[name, width, pale] = order
    if len(_orders) > _MOST_KEPT:
        del _orders[next(iter(_orders))]
    return order.result() if waits or order.done() else None


def _lay(
    surface: pygame.Surface, area: Rect, name: str, layers: list[Layer], travel: Pixel
) -> None:
    shares = _PARALLAX.get(name, _GROUND)
    for number, ((tile, _solid), share) in enumerate(zip(layers, shares, strict=True)):
        wide, high = tile.get_size()
        left = round((area.w - wide) / 2 + travel[0] * share) % -wide
        slid = round((area.h - high) / 2 + travel[1] * share) % -high
        hidden = max((solid for _tile, solid in layers[number + 1 :]), default=0)
        for x in range(left, area.w, wide):
            for y in range(area.h - high if name in FROM_THE_SIDE else slid, area.h, high):
                surface.blit(tile, (area.x + x, area.y + y), (0, 0, wide, high - hidden))


def paleness(screen: Screen) -> float:
    """The light theme's lines are dark, so there the scenery is a pale wash behind them."""
    if screen.projector:
        return 0.88
    return 0.82 if screen.theme == "light" else 0.0


@lru_cache(maxsize=100)
def paled(color: RGB, share: float) -> RGB:
    pairs = zip(color, _wash(share), strict=True)
    red, green, blue = (min(255, round(part * _kept(share)) + added) for part, added in pairs)
    return red, green, blue


def _wash(share: float) -> list[int]:
    """It is a little blue, so that a night sky turns to day."""
    return [round(255 * share * (1 + (1 - share) * tint)) for tint in (0, 0.3, 0.7)]


def _kept(share: float) -> float:
    """More of a colour is kept than a plain mix with white would keep, or dusk would turn grey."""
    return min(1.0, 1.45 * (1 - share))


@lru_cache(maxsize=10)
def _sketch(name: str, pale: float) -> list[Layer]:
    return _paint(name, _SKETCH_WIDTH, pale)


def _paint(name: str, width: int, pale: float) -> list[Layer]:
    return [_layer(name, n, width + 8, pale) for n in range(len(_PARALLAX.get(name, _GROUND)))]


def _layer(name: str, number: int, width: int, pale: float) -> Layer:
    drawn = compat.load_image(str(ASSETS / "scenery" / f"{name}-{number}.svg"), width)
    # Its outermost pixels are partly clear, and would show as a seam.
    picture = drawn.subsurface(drawn.get_rect().inflate(-4, -4))
    if number and name in FROM_THE_SIDE:  # cut off the clear sky, to save memory
        wide, high = picture.get_size()
        top = picture.get_bounding_rect().top
        picture = picture.subsurface(0, top, wide, high - top)
    if pale:
        picture.fill([round(255 * _kept(pale))] * 3, special_flags=pygame.BLEND_RGB_MULT)
        picture.fill(_wash(pale), special_flags=pygame.BLEND_RGB_ADD)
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

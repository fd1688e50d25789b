"""Icons drawn as shapes, since fonts cannot be trusted to have them."""

import math
from functools import lru_cache

import pygame

from game.gfx.compat import RGB, Pixel
from game.gfx.screen import Screen

Shape = list[tuple[float, float]]


def _bar(left: float, right: float, top: float = -4, bottom: float = 4) -> Shape:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _arc(radius: float, start: float = 0, end: float = 360, y: float = 0) -> Shape:
    angles = (math.radians(start + (end - start) * n / 24) for n in range(25))
    return [(radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _band(outer: float, inner: float, start: float = 0, end: float = 360, y: float = 0) -> Shape:
    return _arc(outer, start, end, y) + _arc(inner, end, start, y)


_UNDO: list[Shape] = [
    _band(4, 2.5, -90, 90, y=0.9),
    _bar(-2, 0, -3.1, -1.6),
    _bar(-3, 0, 3.4, 4.9),
    [(-5, -2.3), (-1.5, -5), (-1.5, 0.4)],
]
_RIGHT: Shape = [(-4.5, -0.8), (0.5, -0.8), (0.5, -3), (4.8, 0), (0.5, 3), (0.5, 0.8), (-4.5, 0.8)]
# Polygons in a box from −5 to 5.
ICONS: dict[str, list[Shape]] = {
    "play": [[(-3, -4.5), (4.5, 0), (-3, 4.5)]],
    "pause": [_bar(-3.5, -1), _bar(1, 3.5)],
    "forward": [_bar(-4, -2.2), [(-0.8, -4), (4.5, 0), (-0.8, 4)]],
    "back": [_bar(2.2, 4), [(0.8, -4), (-4.5, 0), (0.8, 4)]],
    "restart": [_bar(-5, -3.6), [(0.8, -4), (-3.8, 0), (0.8, 4)], [(5, -4), (0.4, 0), (5, 4)]],
    "next": [[(-2, -3.5), (3, 0), (-2, 3.5)]],
    "→": [_RIGHT],
    "←": [[(-x, y) for x, y in _RIGHT]],
    "↓": [[(y, x) for x, y in _RIGHT]],
    "↑": [[(y, -x) for x, y in _RIGHT]],
    "swap": [[(x, y * 0.8 - 2.4) for x, y in _RIGHT], [(-x, y * 0.8 + 2.4) for x, y in _RIGHT]],
    "tick": [[(-4.5, 0.3), (-3, -1.2), (-1.3, 0.8), (3.3, -4), (4.8, -2.5), (-1.3, 3.9)]],
    "cross": [
        [(-4, -2.7), (-2.7, -4), (4, 2.7), (2.7, 4)],
        [(4, -2.7), (2.7, -4), (-4, 2.7), (-2.7, 4)],
    ],
    "undo": _UNDO,
    "redo": [[(-x, y) for x, y in shape] for shape in _UNDO],
    "plus": [_bar(-0.9, 0.9, -4.5, 4.5), _bar(-4.5, 4.5, -0.9, 0.9)],
    "down": [[(-3.5, -1.8), (3.5, -1.8), (0, 2.6)]],
    "plug": [_band(5, 3.7), _arc(2.2)],
    "power": [_band(4.6, 3.2, -55, 235, y=0.4), _bar(-0.7, 0.7, -5, 0.4)],
    "clock": [_band(5, 3.8), _bar(-0.6, 0.6, -2.7, 0.6), _bar(0, 2.4, -0.6, 0.6)],
    "flag": [_bar(-3.6, -2.3, -5, 5), [(-2.3, -5), (4.6, -2.3), (-2.3, 0.6)]],
    "copy": [_bar(-2, 5, -2, 5), _bar(-5, 2, -5, -3.6), _bar(-5, -3.6, -5, 2)],
    "pencil": [
        [(-5, 5), (-4.3, 1.8), (0.9, -3.4), (3.4, -0.9), (-1.8, 4.3)],
        [(1.6, -4.1), (2.5, -5), (5, -2.5), (4.1, -1.6)],
    ],
    "bin": [
        _bar(-4.5, 4.5, -3.8, -2.6),
        _bar(-1.5, 1.5, -5, -3.8),
        [(-3.6, -1.6), (3.6, -1.6), (2.8, 5), (-2.8, 5)],
    ],
    "resize": [
        [(-4.6, -4.6), (0.6, -4.6), (-4.6, 0.6)],
        [(4.6, 4.6), (-0.6, 4.6), (4.6, -0.6)],
        [(-3, -2), (-2, -3), (3, 2), (2, 3)],
    ],
    "snap": [
        _band(4.6, 2, 0, 180, y=0.3),
        *(_bar(x, x + 2.6, *rows) for x in (-4.6, 2) for rows in ((-2.2, 0.3), (-4.9, -3.1))),
    ],
    "key": [
        *(_bar(-5.5, 5.5, *rows) for rows in ((-4, -3), (3, 4))),
        *(_bar(x, x + 1, -4, 4) for x in (-5.5, 4.5)),
        *(_bar(x, x + 1.4, -1.8, -0.4) for x in (-3.2, -0.7, 1.8)),
        _bar(-2.6, 2.6, 0.7, 1.9),
    ],
    "turn": [_band(4.4, 2.9, 20, 290), [(0.2, -5), (4.9, -2.6), (0.4, -0.6)]],
    "camera": [_bar(-5, 1.8, -3, 3), [(2.2, 0), (5, -2.8), (5, 2.8)]],
    "diamond": [[(0, -5), (4, 0), (0, 5), (-4, 0)]],
    "pointer": [[(-3, -5), (4, 1.2), (0.9, 1.5), (2.4, 4.4), (0.9, 5), (-0.6, 2.2), (-3, 4.2)]],
}


def draw_icon(screen: Screen, name: str, centre: Pixel, size: float, color: str = "text") -> None:
    picture = _picture(name, max(2, round(size)), screen.color(color))
    screen.surface.blit(picture, picture.get_rect(center=(round(centre[0]), round(centre[1]))))


@lru_cache(maxsize=200)
def _picture(name: str, size: int, color: RGB) -> pygame.Surface:
    large = pygame.Surface((4 * size, 4 * size), pygame.SRCALPHA)
    large.fill((*color, 0))
    for shape in ICONS[name]:
        pygame.draw.polygon(
            large, color, [((x + 5) * 0.4 * size, (y + 5) * 0.4 * size) for x, y in shape]
        )
    return pygame.transform.smoothscale(large, (size, size))

"""Icons drawn as shapes, since fonts cannot be trusted to have them."""

from functools import lru_cache

import pygame

from game.gfx.compat import RGB, Pixel
from game.gfx.screen import Screen

Shape = list[tuple[float, float]]


def _bar(left: float, right: float, top: float = -4, bottom: float = 4) -> Shape:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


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

"""The dust of a collision. It is worked out from its age alone."""

import math
from functools import lru_cache

import pygame

from game.gfx import shapes
from game.gfx.compat import RGB, Pixel
from game.gfx.screen import Screen
from game.physics.vector import CVector

_COLORS = {"dark": (232, 222, 204), "light": (140, 122, 100)}
_WIDEST = 64  # pixels at 720 rows, that the hardest collision throws it to each side
# Each puff's direction, in degrees from the surface; how far it goes; and its size.
_PUFFS = ((4, 1, 0.7), (24, 0.7, 1), (10, 0.4, 0.9), (48, 0.55, 0.6))


def draw_dust(screen: Screen, at: Pixel, normal: float, strength: float, age: float) -> None:
    """It is squeezed out along the surface. `normal` is in degrees, and the rest from 0 to 1."""
    reach = screen.px(_WIDEST) * math.sqrt(strength)  # so its area goes with the strength
    if not shapes.is_near(screen.surface, at, 2 * reach):
        return
    spread = 1 - (1 - age) ** 3
    opacity = round(0.8 * (1 - age), 1)
    for slope, distance, size in _PUFFS:
        radius = round(reach * size * (0.12 + 0.2 * spread))
        picture = _puff(_COLORS[screen.theme], max(radius, 1), opacity)
        for side in (-1, 1):
            flown = reach * distance * (0.25 + 0.75 * spread)
            x, y = CVector.fromAngle(normal + side * (90 - slope), flown) + at
            screen.surface.blit(picture, (x - radius, y - radius))


@lru_cache(maxsize=300)
def _puff(color: RGB, radius: int, opacity: float) -> pygame.Surface:
    """A disc with a soft edge."""
    large = pygame.Surface((48, 48), pygame.SRCALPHA)
    large.fill((*color, 0))
    for ring in range(1, 6):
        pygame.draw.circle(large, (*color, round(51 * ring * opacity)), (24, 24), 26 - 2 * ring)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))

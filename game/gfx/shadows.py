"""Shadows: on the ground beside a thing seen from above, and on the wall below one in the air."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise

import pygame

from game.gfx.compat import Pixel
from game.sim.backdrops import FROM_THE_SIDE

_MOST_SHADOWS, _MOST_LEDGES = 40, 120  # so that a crowd costs no more than a handful
_CLIFF = 4  # a slope that is too steep to show a shadow
_AIRLESS = ("space",)


def draw_shadows(
    surface: pygame.Surface,
    backdrop: str,
    casters: Sequence[tuple[Pixel, float]],
    walls: Sequence[Sequence[Pixel]],
) -> None:
    """Each caster is a centre and a width. A very large one is a part of the landscape."""
    if backdrop in _AIRLESS:
        return
    area = surface.get_clip()
    segments = (sorted(segment) for wall in walls for segment in pairwise(wall))
    seen = ((a, b) for a, b in segments if area.left < b[0] > a[0] < area.right)
    flat = ((a, b) for a, b in seen if abs(b[1] - a[1]) < _CLIFF * (b[0] - a[0]))
    ledges = list(islice(flat, _MOST_LEDGES)) if backdrop in FROM_THE_SIDE else []
    for (x, y), width in casters[:_MOST_SHADOWS]:
        if width > area.h / 4:
            continue
        if backdrop in FROM_THE_SIDE:
            heights = (
                y0 + (y1 - y0) * (x - x0) / (x1 - x0)
                for (x0, y0), (x1, y1) in ledges
                if x0 <= x <= x1
            )
            floor = min((height for height in heights if height > y), default=area.bottom + width)
            near = max(0.3, 1 - (floor - y) / area.h)
            blot, at = _blot(round(width * near), round(width * near / 5)), (x, floor + 2)
        else:
            blot, at = _blot(round(width), round(width * 0.6)), (x + width * 0.08, y + width * 0.36)
        surface.blit(blot, (at[0] - blot.get_width() / 2, at[1] - blot.get_height() / 2))


@lru_cache(maxsize=200)
def _blot(width: int, height: int) -> pygame.Surface:
    small = pygame.Surface((48, 48), pygame.SRCALPHA)
    for radius in range(23, 13, -1):
        pygame.draw.circle(small, (4, 8, 24, (24 - radius) * 9), (24, 24), radius)
    return pygame.transform.smoothscale(small, (max(width, 1), max(height, 1)))

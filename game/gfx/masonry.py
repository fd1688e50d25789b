"""Walls as a backdrop has them: the ground, blocks of stone, beams and ledges."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect

from game.gfx import shapes
from game.gfx.compat import RGB, Pixel
from game.gfx.theme import mix

_INK, _WHITE = (26, 31, 54), (255, 255, 255)  # the first is the sprites' outline
_TIMBER = 224, 160, 88
_LARGEST_BLOCK = 3000  # pixels; a larger one has no bricks


class Stonework(NamedTuple):
    stone: RGB
    earth: RGB
    turf: RGB


_GRASSY = Stonework((134, 143, 168), (98, 70, 56), (84, 190, 104))
_PAVED = Stonework((140, 132, 170), (70, 62, 104), (160, 152, 192))
MATERIALS = {
    "meadow": _GRASSY,
    "lake": _GRASSY,
    "hills": _GRASSY,
    "town": _PAVED._replace(stone=(196, 112, 92)),
    "castle": _PAVED,
    "space": _PAVED._replace(stone=(112, 140, 190)),
    "canyon": Stonework((206, 124, 84), (140, 72, 56), (240, 178, 110)),
    "ice": Stonework((140, 200, 232), (74, 128, 178), (236, 247, 255)),
    "cave": Stonework((112, 106, 156), (54, 48, 92), (96, 176, 176)),
}


def is_block(points: Sequence[Pixel], area: Rect) -> bool:
    """A closed wall is solid, unless it is so large that it must be a room."""
    if points[0] != points[-1]:
        return False
    inside = abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise(points))) / 2
    return 0 < inside < area.w * area.h / 4


def as_ground(points: Sequence[Pixel], area: Rect) -> list[Pixel]:
    """A low, wide line that never turns back, taken out to the sides that it nearly reaches."""
    line = list(points if points[0][0] < points[-1][0] else reversed(points))
    (left, left_y), (right, right_y) = line[0], line[-1]
    is_low = max(y for _x, y in line) > area.centery
    if not is_low or right - left < area.w * 0.7 or any(a[0] > b[0] for a, b in pairwise(line)):
        return []
    near = area.w * 0.1
    before = [(area.left - 9.0, left_y)] if area.left < left < area.left + near else []
    after = [(area.right + 9.0, right_y)] if area.right - near < right < area.right else []
    return before + line + after


def draw_beam(surface: pygame.Surface, points: Sequence[Pixel], color: RGB, unit: float) -> None:
    """`unit` is a pixel at 720 rows."""
    for shade, width, lift in ((_INK, 11, 0), (color, 7, 0), (mix(color, _WHITE, 0.4), 2, 1.5)):
        raised = [(x, y - lift * unit) for x, y in points]
        shapes.polyline(surface, shade, raised, max(1, round(width * unit)))
        for joint in raised:
            shapes.disc(surface, shade, joint, width * unit / 2)


def draw_boards(surface: pygame.Surface, points: Sequence[Pixel], unit: float) -> None:
    """Slats with gaps between them, which look as if one could get through."""
    for color, width, dash in ((_INK, 9, 0), (_TIMBER, 6, 0), (_INK, 3, 4)):
        lowered = [(x, y + (6 if dash else 4) * unit) for x, y in points]
        shapes.polyline(surface, color, lowered, max(1, round(width * unit)), dash * unit)


def draw_ways_up(surface: pygame.Surface, points: Sequence[Pixel], color: RGB, unit: float) -> None:
    """Arrowheads under a ledge."""
    xs, area, gap = [x for x, _y in points], surface.get_clip(), 34 * unit
    for x, y, _number in _spaced(points, (min(xs) + max(xs)) / 2, gap, area):
        head = [(x + side * 5 * unit, y + (13 + 5 * abs(side)) * unit) for side in (-1, 0, 1)]
        shapes.polyline(surface, color, head, max(1, round(1.7 * unit)))


def _spaced(
    points: Sequence[Pixel], origin: float, gap: float, area: Rect
) -> Iterator[tuple[float, float, int]]:
    """Places on a line that are in view, at even steps of x from an origin; and their numbers."""
    for (x0, y0), (x1, y1) in map(sorted, pairwise(points)):
        if 0 < x1 - x0 < 1e9:
            first, last = max(x0, area.left - gap) - origin, min(x1, area.right + gap) - origin
            for n in range(math.ceil(first / gap), math.ceil(last / gap)):
                x = origin + n * gap
                yield x, y0 + (y1 - y0) * (x - x0) / (x1 - x0), n


def draw_ground(
    surface: pygame.Surface, points: Sequence[Pixel], material: Stonework, unit: float
) -> None:
    """Earth under a line that runs from left to right."""
    area = surface.get_clip()
    floor = [(points[-1][0], area.bottom), (points[0][0], area.bottom)]

    def lowered(depth: float) -> list[Pixel]:
        return [(x, y + depth * unit) for x, y in points]

    bands = [(0, _INK), (2, material.turf), (11, mix(material.turf, _INK, 0.4))]
    bands += [(15, material.earth), (52, mix(material.earth, _INK, 0.25))]
    for (depth, color), (below, _next) in pairwise(bands):
        shapes.polygon(
            surface, color, [*lowered(depth), *reversed(lowered(below + 1))], is_smooth=not depth
        )
    deepest = [(x, min(y, area.bottom)) for x, y in lowered(bands[-1][0])]
    shapes.polygon(surface, bands[-1][1], [*deepest, *floor], is_smooth=False)
    gap, pebble = 34 * unit, mix(material.earth, material.stone, 0.3)
    for x, y, n in _spaced(points, points[0][0] + gap / 4, gap, area):
        shapes.disc(surface, material.turf, (x, y + 10 * unit), (3 + n % 3) * unit)
        shapes.disc(surface, pebble, (x, y + (26 + n * n * 37 % 83) * unit), (2 + n * 7 % 4) * unit)


def draw_block(surface: pygame.Surface, points: Sequence[Pixel], color: RGB, unit: float) -> None:
    xs, ys = zip(*points, strict=True)
    left, top, reach = min(xs), min(ys), max(max(xs) - min(xs), max(ys) - min(ys))
    if not reach < _LARGEST_BLOCK:
        shapes.polygon(surface, color, points)
    elif shapes.is_near(surface, (left, top), reach):
        outline = tuple((round(x - left + 0.01), round(y - top + 0.01)) for x, y in points)
        surface.blit(_bricks(outline, color, unit), (left - 2, top - 2))


@lru_cache(maxsize=64)
def _bricks(outline: tuple[tuple[int, int], ...], color: RGB, unit: float) -> pygame.Surface:
    corners = [(x + 2, y + 2) for x, y in outline]
    size = max(x for x, _y in corners) + 3, max(y for _x, y in corners) + 3
    bricks = pygame.Surface(size, pygame.SRCALPHA)
    bricks.fill(mix(color, _INK, 0.4))
    wide, high, joint = (max(1, round(length * unit)) for length in (36, 18, 2))
    for row, y in enumerate(range(2, size[1], high)):
        for column, x in enumerate(range(-(row % 2) * wide // 2, size[0], wide)):
            shade = mix(color, _INK, (row * 7 + column * column * 3) % 5 * 0.05)
            brick = Rect(x, y, wide - joint, high - joint).clip(bricks.get_rect())
            bricks.fill(shade, brick)
            bricks.fill(mix(shade, _WHITE, 0.2), (*brick.topleft, brick.w, joint))
    picture = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.polygon(picture, _WHITE, corners)
    picture.blit(bricks, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    shapes.polyline(picture, _INK, corners, max(1, round(2.5 * unit)))
    return picture

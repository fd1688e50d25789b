"""Discs, hoops and polygons, at their true size and angle."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.engine.outlines import twice_area
from game.gfx import compat, shapes
from game.gfx.compat import RGB, Pixel
from game.gfx.finishes import Finish
from game.gfx.grains import Corners, Grain, Patch, plain
from game.gfx.theme import mix

_WHITE = 255, 255, 255
_LEAST_GRAINED = 9  # pixels of radius; a smaller shape is left plain
_HOOP_RIM = 0.16  # of its radius
_LARGEST_KEPT = 160  # pixels of radius
_MOST_SEEN = 2000
_seen: set[object] = set()  # shapes, each with an angle at which it has been drawn


class Solid(NamedTuple):
    """All that its picture depends on, but for its place and its angle."""

    corners: Corners  # of a copy of radius 1; a disc has none
    radius: float  # pixels
    down: int  # 1 if its y goes down the screen, and −1 if up
    finish: Finish
    line: int  # the width of its edge
    is_hoop: bool = False

    def placed(self, points: Sequence[Pixel], at: Pixel, angle: float) -> list[Pixel]:
        """Points of the copy of radius 1, on the screen."""
        cos, sin, down = self.radius * math.cos(angle), self.radius * math.sin(angle), self.down
        return [(at[0] + cos * x - sin * y, at[1] + (sin * x + cos * y) * down) for x, y in points]


def draw_solid(surface: pygame.Surface, solid: Solid, at: Pixel, angle: float) -> None:
    corners, radius, _down, (fill, edge, grain), line, is_hoop = solid
    if not corners:  # circles are drawn round whole pixels, and the grain is to fit them
        at = round(at[0]), round(at[1])
    if is_hoop:
        _draw_hoop(surface, solid, at, angle)
        return
    if corners:
        shapes.polygon(surface, fill, solid.placed(corners, at, angle), is_smooth=False)
    else:
        _fill_disc(surface, fill, at, radius)
    for points, shade in _patches(grain if radius >= _LEAST_GRAINED else plain, corners):
        color = mix(fill, _WHITE if shade > 0 else edge, abs(shade))
        if len(points) == 2:
            width = line if shade == -1 else max(1, line // 2)
            shapes.polyline(surface, color, solid.placed(points, at, angle), width)
        else:
            shapes.polygon(surface, color, solid.placed(points, at, angle))
    draw_edge(surface, solid, at, angle)


def draw_kept(surface: pygame.Surface, solid: Solid, at: Pixel, angle: float) -> None:
    """One that keeps its angle, such as one at rest, is drawn once and then copied."""
    at = round(at[0]), round(at[1])
    if solid.radius > _LARGEST_KEPT or not _was_seen((solid, round(angle, 9))):
        draw_solid(surface, solid, at, angle)
    else:
        picture, half = _kept(solid, round(angle, 9))
        surface.blit(picture, (at[0] - half, at[1] - half))


def _was_seen(shape: object) -> bool:
    if shape in _seen:
        return True
    if len(_seen) > _MOST_SEEN:
        _seen.clear()
    _seen.add(shape)
    return False


@lru_cache(maxsize=128)
def _kept(solid: Solid, angle: float) -> tuple[pygame.Surface, int]:
    half = math.ceil(solid.radius) + solid.line + 1
    picture = pygame.Surface((2 * half + 1, 2 * half + 1), pygame.SRCALPHA)
    picture.fill((*solid.finish.edge, 0))
    draw_solid(picture, solid, (half, half), angle)
    picture.set_alpha(255, pygame.RLEACCEL)  # so that its empty corners cost nothing
    return picture, half


def draw_edge(surface: pygame.Surface, solid: Solid, at: Pixel, angle: float) -> None:
    color, line = solid.finish.edge, solid.line
    if not solid.corners:
        _draw_rim(surface, color, at, solid.radius, line)
        return
    outline = solid.placed(solid.corners, at, angle)
    shapes.polyline(surface, color, [*outline, outline[0]], line)
    if line > 2:  # a thick line needs its corners filled
        for corner in outline:
            shapes.disc(surface, color, corner, line / 2)


class Stamps:
    """A small solid as pictures, one for each of so many steps of its angle."""

    def __init__(self, solid: Solid) -> None:
        self.solid = solid
        self.steps = 4 * math.ceil(1.2 * solid.radius)  # so that its rim is right to a pixel
        self.steps_a_radian = self.steps / math.tau


@lru_cache(maxsize=1024)
def stamps_of(solid: Solid) -> Stamps:
    return Stamps(solid)


def to_half_pixels(solid: Solid) -> Solid:
    """Shapes that differ by less than a pixel then share their pictures."""
    radius = max(round(2 * solid.radius) / 2, 1)
    halves = ((round(2 * x * solid.radius), round(2 * y * solid.radius)) for x, y in solid.corners)
    corners = tuple((x / 2 / radius, y / 2 / radius) for x, y in dict.fromkeys(halves))
    has_area = corners and twice_area(corners) > 0
    return solid._replace(corners=corners if has_area else solid.corners, radius=radius)


@lru_cache(maxsize=6000)
def stamp(stamps: Stamps, step: int) -> tuple[pygame.Surface, float]:
    """The picture, and half its width."""
    solid = stamps.solid
    half = math.ceil(solid.radius) + solid.line
    picture = pygame.Surface((2 * half + 1, 2 * half + 1), pygame.SRCALPHA)
    picture.fill((*solid.finish.edge, 0))
    draw_solid(picture, solid, (half, half), step / stamps.steps_a_radian)
    return picture, half - 0.5


@lru_cache(maxsize=256)
def _patches(grain: Grain, corners: Corners) -> list[Patch]:
    return grain(corners)


def _draw_hoop(surface: pygame.Surface, solid: Solid, at: Pixel, angle: float) -> None:
    """A rim with a band on it, and nothing inside."""
    radius, (fill, edge, _grain), line = solid.radius, solid.finish, solid.line
    _draw_rim(surface, fill, at, radius, max(2, round(radius * _HOOP_RIM)))
    inner = 1 - _HOOP_RIM
    band = (inner, -0.15), (0.985, -0.17), (1, 0), (0.985, 0.17), (inner, 0.15)
    shapes.polygon(surface, edge, solid.placed(band, at, angle))
    _draw_rim(surface, edge, at, radius * inner, max(1, line // 2))
    _draw_rim(surface, edge, at, radius, line)


def _fill_disc(surface: pygame.Surface, color: RGB, at: Pixel, radius: float) -> None:
    if radius < surface.get_height():
        pygame.draw.circle(surface, color, at, max(radius - 0.5, 1))
    else:
        angles = (math.tau * n / 720 for n in range(720))
        rim = [(at[0] + radius * math.cos(a), at[1] + radius * math.sin(a)) for a in angles]
        shapes.polygon(surface, color, rim, is_smooth=False)


def _draw_rim(surface: pygame.Surface, color: RGB, at: Pixel, radius: float, width: int) -> None:
    """Inside the circle, so that two which touch do not overlap."""
    if radius < surface.get_height():
        compat.circle(surface, color, at, max(radius, 1), width)
    else:
        shapes.circle(surface, color, at, radius - width / 2, width)

"""Sprites, rasterised at the size they are shown, with their rotations cached."""

import math
from collections import OrderedDict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from game.formats.pictures import files_of_sprite, refuse_huge
from game.gfx import compat
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

LARGEST = 800  # pixels
DEGREES_A_STEP = 3
_FRAMES_A_PICTURE = 7
_ROUGH_WIDTH = 128  # pixels
_BUDGET = 48_000_000  # bytes


class Pose(NamedTuple):
    """One picture of one sprite, as it is shown."""

    path: str  # not a Path, which is slow to hash
    width: int
    step: int = 0  # clockwise, in steps of DEGREES_A_STEP
    mirrored: bool = False
    opacity: float = 1.0
    buggy: bool = False


# A picture with its empty edges trimmed off, and where its corner is, from the sprite's centre.
Stamp = tuple[pygame.Surface, int, int]

_stamps: OrderedDict[object, Stamp] = OrderedDict()
_stamp_bytes = 0
_animations: dict[str, tuple[str, ...]] = {}  # each picture, and those that it alternates with
files_read: set[str] = set()


@cache
def pictures_of(name: str, folder: Path | None = None) -> tuple[str, ...]:
    found = files_of_sprite(name, folder)
    _animations.update(dict.fromkeys(found, found))
    return found


def picture_at(name: str, frame: int, folder: Path | None = None) -> str:
    pictures = pictures_of(name, folder)
    return pictures[frame // _FRAMES_A_PICTURE % len(pictures)]


def step_of(degrees: float) -> int:
    return (
        round(degrees % 360 / DEGREES_A_STEP) % (360 // DEGREES_A_STEP)
        if math.isfinite(degrees)
        else 0
    )


def stamp(pose: tuple[str, int, int, bool, float, bool], is_still: bool = False) -> Stamp:
    """`pose` is a Pose; or, where there are hundreds, a plain tuple, which is quicker to make."""
    global _stamp_bytes
    if found := _stamps.get(pose):
        return found
    _stamps[pose] = made = _make(Pose(*pose), is_still)
    _stamp_bytes += _size(made)
    while _stamp_bytes > _BUDGET:
        _stamp_bytes -= _size(_stamps.popitem(last=False)[1])
    return made


def is_slow_to_make(pose: tuple[str, int, int, bool, float, bool]) -> bool:
    return pose[1] > 2 * _ROUGH_WIDTH and pose not in _stamps


def rough_stamp(pose: Pose) -> Stamp:
    """A small one, blown up."""
    picture, dx, dy = stamp(pose._replace(width=_ROUGH_WIDTH), is_still=True)
    zoom = pose.width / _ROUGH_WIDTH
    return pygame.transform.scale_by(picture, zoom), round(dx * zoom), round(dy * zoom)


def draw(
    surface: pygame.Surface,
    name: str,
    centre: compat.Pixel,
    width: float,
    opacity: float = 1,
    folder: Path | None = None,
) -> None:
    """A sprite, upright: for icons and decoration."""
    path = picture_at(name, 0, folder)
    picture, dx, dy = stamp(Pose(path, max(2, round(width)), opacity=opacity), is_still=True)
    surface.blit(picture, (centre[0] + dx, centre[1] + dy))


def forget() -> None:
    """A student's pictures may have changed on disk."""
    global _stamp_bytes
    pictures_of.cache_clear()
    _raster.cache_clear()
    _stamps.clear()
    _animations.clear()
    files_read.clear()
    _stamp_bytes = 0


def _make(pose: Pose, is_still: bool) -> Stamp:
    # Drawn a little too large and then shrunk, a turned sprite stays sharp. Few sizes are drawn,
    # because reading an SVG is slow and a zooming view asks for every size.
    large = min(round(2 ** (math.ceil(2 * math.log2(pose.width * 1.2)) / 2)), LARGEST)
    picture = _raster(pose.path, large)
    # An animation's other pictures are read now: one slow frame is better than several.
    if large < LARGEST / 2 and not is_still:
        for other in _animations.get(pose.path, ()):
            _raster(other, large)
    if pose.mirrored:
        picture = pygame.transform.flip(picture, True, False)
    # rotozoom turns anticlockwise on screen, and our angles turn clockwise.
    picture = pygame.transform.rotozoom(picture, -pose.step * DEGREES_A_STEP, pose.width / large)
    inked = picture.get_bounding_rect()
    offset = inked.left - picture.get_width() // 2, inked.top - picture.get_height() // 2
    picture = picture.subsurface(inked).copy()
    if pose.buggy:
        picture = pygame.transform.grayscale(picture)
        picture.fill((255, 95, 105), special_flags=pygame.BLEND_RGB_MULT)
        picture.fill((70, 10, 15), special_flags=pygame.BLEND_RGB_ADD)
    if pose.opacity < 1:
        picture.fill(
            (255, 255, 255, round(255 * pose.opacity)), special_flags=pygame.BLEND_RGBA_MULT
        )
    return picture, *offset


@lru_cache(maxsize=64)
def _raster(path: str, width: int) -> pygame.Surface:
    files_read.add(path)
    try:
        refuse_huge(Path(path))
        return compat.load_image(path, width)
    except (pygame.error, OSError, ZeroDivisionError):
        raise UserError(
            tr("{file} cannot be read as a PNG or SVG picture.", file=quoted(Path(path).name))
        ) from None


def _size(made: Stamp) -> int:
    return 4 * made[0].get_width() * made[0].get_height() + 500

"""Drawing a cloud: as stamps that are made once and blitted in one call, or pixel by pixel.

numpy is imported only for a cloud that is made of its arrays.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame

from game.gfx import compat, sprites
from game.gfx.camera import Camera
from game.gfx.compat import RGB, Pixel
from game.gfx.screen import Screen
from game.gfx.theme import PALETTES, mix
from game.sim.cloud import Cloud

if TYPE_CHECKING:
    from numpy.typing import NDArray

Blit = tuple[pygame.Surface, Pixel]

_RAINBOW = ("gold", "orange", "red", "pink", "violet", "blue", "accent", "green")
_HUES = 15  # of stamps; one more stands for no hue
_TURNS = 64  # a power of two, so that `&` wraps it
_FRAMES_A_PICTURE = 6
_MOST_NEW_STAMPS = 600  # in one frame
_WIDEST = 56  # pixels
_MOST_INK = 20_000_000  # pixels of stamps, in one frame
_AT_ONCE = 8  # pixels that the processor blends in one go: a ragged end is slower than padding
_MOST_UNSORTED = 5_000
_FAINTEST = 8  # of 255: a stamp is trimmed to what is stronger

_MOST_DISCS = 20_000  # more dots than this are single pixels
_PIXEL_HUES = 128
_GLOWS = 32


def draw_cloud(
    screen: Screen, camera: Camera, cloud: Cloud, frame: int, folder: Path | None = None
) -> None:
    if _is_arrays(cloud) and not cloud.sprite and len(cloud.x) > _MOST_DISCS:
        _draw_pixels(screen, camera, cloud)
    else:
        blits = blits_of(screen, camera, cloud, frame, folder)
        compat.blit_all(screen.surface, blits, pygame.BLEND_PREMULTIPLIED)
        if len(cloud.x) >= _MOST_NEW_STAMPS and cloud.size > 0:
            stamps = _stamps_of(_style_of(screen, camera, cloud, folder))
            screen.is_rough |= len(stamps) >= stamps.most


def blits_of(
    screen: Screen, camera: Camera, cloud: Cloud, frame: int, folder: Path | None = None
) -> Iterable[Blit]:
    """A premultiplied stamp and its corner, for each thing that is in sight."""
    if len(cloud.x) == 0 or not cloud.size > 0:
        return ()
    stamps = _stamps_of(_style_of(screen, camera, cloud, folder))
    stamps.most = len(stamps) + _MOST_NEW_STAMPS
    place = _place_arrays if _is_arrays(cloud) else _place_lists
    return place(screen, camera, cloud, stamps, frame // _FRAMES_A_PICTURE)


def _is_arrays(cloud: Cloud) -> bool:
    return hasattr(cloud.x, "dtype")


# Stamps.


class _Style(NamedTuple):
    pictures: tuple[str, ...]  # none: a disc
    width: int
    theme: str


def _style_of(screen: Screen, camera: Camera, cloud: Cloud, folder: Path | None) -> _Style:
    many = len(cloud.x)
    if cloud.sprite:
        pictures, width = sprites.pictures_of(cloud.sprite, folder), cloud.size * camera.scale
    else:
        pictures, width = (), screen.scale * (5 if many < _MOST_DISCS / 4 else 3)
    width = max(2, round(min(width, _WIDEST, math.sqrt(_MOST_INK / many))))
    return _Style(pictures, width, screen.theme)


class _Stamp(NamedTuple):
    picture: pygame.Surface
    left: int  # of its corner, in a square that has the sprite in the middle
    top: int


class _Stamps(dict[int, _Stamp]):
    """Every picture, hue and turn of one sprite, by number. Each is made when first asked for."""

    def __init__(self, style: _Style, upright: list[pygame.Surface]) -> None:
        self.most = 0  # raised for each frame, so that a new set is made over a few
        self.pictures = len(style.pictures) or 1
        self.turns = _TURNS if style.pictures else 1
        self.side = math.ceil(style.width * 1.2) if style.pictures else style.width
        self._turned: dict[tuple[int, int], pygame.Surface] = {}
        self._upright = upright
        self._dyes = [pygame.Surface((self.side,) * 2, pygame.SRCALPHA) for _ in range(_HUES + 1)]
        for hue, dye in enumerate(self._dyes):
            dye.fill(_rainbow(style.theme, hue / (_HUES - 1)))

    def number(self, picture: Any, hue: Any, turn: Any) -> Any:
        """For whole numbers, or for arrays of them."""
        return (hue * self.pictures + picture) * _TURNS + (turn & (self.turns - 1))

    def __missing__(self, number: int) -> _Stamp:
        if len(self) >= self.most:
            return next(reversed(self.values()))  # a stand-in, for this frame only
        rest, turn = divmod(number, _TURNS)
        hue, picture = divmod(rest, self.pictures)
        quarters, turn = divmod(turn, _TURNS // 4)  # quarter turns are exact, and nearly free
        if (picture, turn) not in self._turned:
            self._turned[picture, turn] = self._turn(picture, turn)
        stamp = pygame.transform.rotate(self._turned[picture, turn], -90 * quarters)
        if hue < _HUES or not self._upright:
            # Multiplying by a surface is several times quicker than by a fill.
            stamp.blit(self._dyes[hue], (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        self[number] = _trimmed(stamp)
        return self[number]

    def _turn(self, picture: int, turn: int) -> pygame.Surface:
        """Made at twice the size and then shrunk, which smooths its edges."""
        large = pygame.Surface((2 * self.side, 2 * self.side), pygame.SRCALPHA)
        if self._upright:
            turned = pygame.transform.rotozoom(self._upright[picture], -360 * turn / _TURNS, 1)
            large.blit(turned, turned.get_rect(center=(self.side, self.side)))
        else:
            large.fill((255, 255, 255, 0))
            pygame.draw.circle(large, "white", (self.side, self.side), self.side)
        return pygame.transform.smoothscale(large, (self.side, self.side))


@lru_cache(maxsize=3)
def _stamps_of(style: _Style) -> _Stamps:
    return _Stamps(style, [compat.load_image(path, 2 * style.width) for path in style.pictures])


def _trimmed(square: pygame.Surface) -> _Stamp:
    """A blit costs by the pixel, empty or not, and least with the alpha already multiplied in."""
    ink = square.get_bounding_rect(_FAINTEST) or pygame.Rect(0, 0, 1, 1)
    padded = pygame.Surface((ink.w + -ink.w % _AT_ONCE, ink.h), pygame.SRCALPHA)
    padded.blit(square, (0, 0), ink, pygame.BLEND_RGBA_ADD)
    return _Stamp(padded.premul_alpha(), ink.x, ink.y)


@lru_cache(maxsize=512)
def _rainbow(theme: str, hue: float) -> RGB:
    along = min(hue, 1) * (len(_RAINBOW) - 1)
    names = _RAINBOW[math.floor(along)], _RAINBOW[math.ceil(along)]
    # The light theme's own colours are dark enough for text, which would make a cloud muddy.
    bright = mix(PALETTES["dark"][names[0]], PALETTES["dark"][names[1]], along % 1)
    depth = 1.15 if theme == "dark" else 1.9
    red, green, blue = (round(255 * (part / 255) ** depth) for part in bright)
    return red, green, blue


# From the world to the screen.


def _place_lists(
    screen: Screen, camera: Camera, cloud: Cloud, stamps: _Stamps, beat: int
) -> Iterator[Blit]:
    area, half = screen.surface.get_clip().inflate(stamps.side, stamps.side), stamps.side // 2
    places = camera.to_screen_all(list(zip(cloud.x, cloud.y, strict=True)))
    for index, (x, y) in enumerate(places):
        if area.left <= x < area.right and area.top <= y < area.bottom:
            turn = 0 if cloud.heading is None else cloud.heading[index] * _turns_a_degree(camera)
            hue = (
                _HUES
                if cloud.hue is None
                else int(min(_HUES - 1, max(0, cloud.hue[index] * _HUES)))
            )
            turn = round(turn) if math.isfinite(turn) else 0
            number = stamps.number((beat + index) % stamps.pictures, hue, turn)
            stamp, left, top = stamps[number]
            yield stamp, (math.floor(x) - half + left, math.floor(y) - half + top)


def _place_arrays(
    screen: Screen, camera: Camera, cloud: Cloud, stamps: _Stamps, beat: int
) -> Iterator[Blit]:
    import numpy as np

    area, half = screen.surface.get_clip().inflate(stamps.side, stamps.side), stamps.side // 2
    with np.errstate(all="ignore"):
        x, y, in_sight = _pixels_in(area, camera, cloud)
        heading = np.asarray(0 if cloud.heading is None else cloud.heading, np.float32)
        turn = np.rint(heading * _turns_a_degree(camera)).astype(np.int32)
        hue = _HUES if cloud.hue is None else _steps(cloud.hue, _HUES)
    # Each is at its own point of the animation, or all wings would beat as one.
    phase = np.tile(np.arange(stamps.pictures, dtype=np.int32), len(x) // stamps.pictures + 1)
    phase, picture = phase[: len(x)], np.roll(phase, -beat)[: len(x)]
    shown = np.flatnonzero(in_sight)
    if len(x) > _MOST_UNSORTED:
        # Blitting one stamp many times running is quicker than changing stamps. Sorting by
        # phase, not by picture, keeps the same ones on top from one wingbeat to the next.
        kinds = stamps.number(phase, hue, turn).astype(np.uint16)
        shown = shown.take(kinds.take(shown).argsort(kind="stable"))
    numbers = stamps.number(picture, hue, turn).take(shown)
    if not len(numbers):
        return iter(())
    # Each stamp is looked up once. From there on, no Python code is run for any one thing.
    uses = np.bincount(numbers)
    needed = np.flatnonzero(uses)
    pictures, *corners = zip(*map(stamps.__getitem__, needed.tolist()), strict=True)
    table, shifts = np.empty(len(uses), object), np.empty((2, len(uses)), np.int32)
    table[needed], shifts[:, needed] = np.fromiter(pictures, object), corners
    x, y = x.take(shown) + shifts[0].take(numbers), y.take(shown) + shifts[1].take(numbers)
    # Taking Python's ints from a ready row is quicker than making two for each thing.
    lefts = _whole_numbers(area.x - half, area.w + stamps.side).take(x).tolist()
    tops = _whole_numbers(area.y - half, area.h + stamps.side).take(y).tolist()
    return zip(table.take(numbers).tolist(), zip(lefts, tops, strict=True), strict=True)


@lru_cache(maxsize=4)
def _whole_numbers(first: int, many: int) -> NDArray[Any]:
    import numpy as np

    return np.arange(first, first + many).astype(object)


def _turns_a_degree(camera: Camera) -> float:
    return (-_TURNS if camera.units.y_up else _TURNS) / 360


def _pixels_in(
    area: pygame.Rect, camera: Camera, cloud: Cloud
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Whole pixels from the corner of the area, and whether each is inside it. NaN is not."""
    import numpy as np

    origin = camera.to_screen((0, 0))
    east, north = (camera.direction(axis) * camera.scale for axis in ((1, 0), (0, 1)))
    world_x, world_y = np.asarray(cloud.x), np.asarray(cloud.y)
    x, y = world_x * east.x, world_y * north.y
    if camera.units.has_z:
        x, y = x + world_y * north.x, y + world_x * east.y
    x += origin[0] - area.x
    y += origin[1] - area.y
    inside = (x >= 0) & (x < area.w) & (y >= 0) & (y < area.h)
    return x.astype(np.int32), y.astype(np.int32), inside


def _steps(shares: Any, steps: int) -> NDArray[Any]:
    """From 0 … 1 to whole numbers below `steps`, whatever comes in."""
    import numpy as np

    whole: NDArray[Any] = (np.asarray(shares, np.float32).clip(0, 1) * steps).astype(np.int32)
    return whole.clip(0, steps - 1, out=whole)


# Dots of one pixel.


def _draw_pixels(screen: Screen, camera: Camera, cloud: Cloud) -> None:
    """A pixel has the hue of the last dot on it, and glows the more, the more dots share it."""
    import numpy as np

    area = screen.surface.get_clip()
    if not area:
        return
    with np.errstate(all="ignore"):
        x, y, in_sight = _pixels_in(area, camera, cloud)
        hue = _PIXEL_HUES - 1 if cloud.hue is None else _steps(cloud.hue, _PIXEL_HUES)
    spare = area.w * area.h  # one cell past the picture takes all that is out of sight
    y *= area.w
    y += x
    y[~in_sight] = spare
    cells = y.astype(np.intp)
    crowd = np.bincount(cells).take(cells)
    # The glow is relative to an even spread, so that any count and window look alike.
    gain = min(1.6 * spare / len(cells), 10)
    glows = np.minimum(np.arange(_GLOWS) * max(gain, 1), _GLOWS - 1).astype(np.intp)
    colors = _glowing_colors(screen.theme).take(glows, axis=1)
    shades = np.minimum(crowd, _GLOWS - 1, out=crowd)
    shades += hue * _GLOWS
    pixels = np.zeros(spare + 1, np.uint32)
    pixels[cells] = colors.take(shades)
    screen.surface.blit(pygame.image.frombuffer(pixels[:spare].data, area.size, "BGRA"), area)


@lru_cache(maxsize=2)
def _glowing_colors(theme: str) -> NDArray[Any]:
    """For each hue, from a faint veil of it, through the colour itself, toward that of text."""
    import numpy as np

    hues = np.array([_rainbow(theme, hue / (_PIXEL_HUES - 1)) for hue in range(_PIXEL_HUES)])
    glow = np.linspace(0, 1, _GLOWS)
    colors = np.empty((_PIXEL_HUES, _GLOWS, 4), np.uint8)
    heat = (0.6 * glow**2)[:, None]
    colors[..., 2::-1] = hues[:, None] * (1 - heat) + np.array(PALETTES[theme]["text"]) * heat
    colors[..., 3] = 255 * np.minimum(1, 0.3 + 2.6 * glow)
    return colors.view(np.uint32)[..., 0]

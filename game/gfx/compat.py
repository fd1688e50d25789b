"""All that differs between pygame-ce and classic pygame."""

import contextlib
import os
import string
import warnings
from collections.abc import Iterable

import pygame

RGB = tuple[int, int, int]
Pixel = tuple[float, float]

IS_CE = bool(getattr(pygame, "IS_CE", False)) and pygame.version.vernum >= (2, 5, 6)
_PLAIN_TEXT = "text/plain;charset=utf-8"


def thick_lines(
    surface: pygame.Surface, color: RGB, segments: Iterable[tuple[Pixel, Pixel]], width: int
) -> None:
    draw = pygame.draw.aaline if IS_CE else _classic_thick_line
    for start, end in segments:
        draw(surface, color, start, end, width)


def _classic_thick_line(
    surface: pygame.Surface, color: RGB, start: Pixel, end: Pixel, width: int
) -> None:
    across = pygame.Vector2(start[1] - end[1], end[0] - start[0])
    if width > 1 and across.length() > 0.01:
        across.scale_to_length((width - 1) / 2)
        corners = [across + start, across + end, -across + end, -across + start]
        pygame.draw.polygon(surface, color, corners)
        pygame.draw.aalines(surface, color, True, corners)
    else:
        pygame.draw.aaline(surface, color, start, end)


def circle(
    surface: pygame.Surface, color: RGB, centre: Pixel, radius: float, width: int = 0
) -> None:
    draw = pygame.draw.aacircle if IS_CE and radius >= 2 else pygame.draw.circle
    draw(surface, color, centre, radius, width)


def load_image(path: str, width: int) -> pygame.Surface:
    """The picture, `width` pixels wide, with an alpha channel."""
    if IS_CE and path.lower().endswith(".svg"):
        loaded = pygame.image.load_sized_svg(path, (width, 4 * width))
    else:
        loaded = pygame.image.load(path)
    image = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
    loaded.set_alpha(None)  # so that it is copied, alpha and all, which is quicker than blending
    image.blit(loaded, (0, 0))
    height = min(4 * width, max(1, round(width * image.get_height() / image.get_width())))
    return (
        image
        if image.get_size() == (width, height)
        else pygame.transform.smoothscale(image, (width, height))
    )


def blit_all(
    surface: pygame.Surface, blits: Iterable[tuple[pygame.Surface, Pixel]], blend: int = 0
) -> None:
    if IS_CE:
        surface.fblits(blits, blend)
    else:
        surface.blits(((one, at, one.get_rect(), blend) for one, at in blits), doreturn=False)


def pretend_window() -> None:
    """Surface.convert() and pygame.key need a window. This is one that never shows."""
    if pygame.display.get_surface() is None:
        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
        pygame.display.init()
        pygame.display.set_mode((1, 1))
    pygame.font.init()


def set_smallest_window(size: tuple[int, int]) -> None:
    if IS_CE:
        with warnings.catch_warnings(), contextlib.suppress(pygame.error, AttributeError):
            warnings.simplefilter("ignore", DeprecationWarning)
            pygame.Window.from_display_module().minimum_size = size


def clipboard() -> str:
    with contextlib.suppress(pygame.error, NotImplementedError):
        if IS_CE:
            return pygame.scrap.get_text()
        pygame.scrap.init()
        return (pygame.scrap.get(_PLAIN_TEXT) or b"").decode("utf-8", "replace").rstrip("\0")
    return ""


def set_clipboard(text: str) -> None:
    with contextlib.suppress(pygame.error, NotImplementedError):
        if IS_CE:
            pygame.scrap.put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(_PLAIN_TEXT, text.encode())


def printed_keys() -> dict[int, str]:
    """What is printed on each letter key, by scancode: on a French keyboard, W says Z."""
    printed = {}
    with contextlib.suppress(pygame.error, TypeError, IndexError):
        # Indexing pygame's wrapper by a keycode reads the entry of that key's scancode.
        scancodes = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
        signs = string.ascii_lowercase + ",.;'/+"
        printed = {int(scancodes[ord(sign)]): sign.upper() for sign in signs}
    return printed

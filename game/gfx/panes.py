"""The surface of the desktop's window, in real pixels wherever that can be had."""

import os

import pygame
from pygame import Rect

from game.gfx import compat, sprites
from game.gfx.displays import Display

_TITLE = "Motion Lab"
# These measure windows and the mouse in points, each of which may be two or three pixels wide.
_DRIVERS_IN_POINTS = "cocoa", "wayland"


class Pane:
    """The one window of `pygame.display`, which every pygame has."""

    def __init__(self, place: Rect, display: Display, is_full: bool) -> None:
        pygame.display.set_caption(_TITLE)
        pygame.display.set_icon(_icon())
        os.environ["SDL_VIDEO_WINDOW_POS"] = f"{place.x},{place.y}"
        flags = pygame.FULLSCREEN if is_full else pygame.RESIZABLE
        self._surface = pygame.display.set_mode(place.size, flags, display=display.index)

    def surface(self) -> pygame.Surface:
        """Another one, or another size, after the window has been resized."""
        return pygame.display.get_surface() or self._surface

    def size_in_points(self) -> tuple[int, int]:
        return self.surface().get_size()

    def keep_at_least(self, size: tuple[int, int]) -> None:
        compat.set_smallest_window(size)

    def flip(self) -> None:
        pygame.display.flip()

    def close(self) -> None:
        pygame.display.quit()


class DensePane(Pane):
    """On a Retina display the other kind has one pixel for each point, and is blurred."""

    def __init__(self, place: Rect, display: Display, is_full: bool) -> None:
        self._window = pygame.Window(
            _TITLE,
            place.size,
            place.topleft,
            allow_high_dpi=True,
            fullscreen_desktop=is_full,
            resizable=not is_full,
        )
        self._window.set_icon(_icon())

    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    def size_in_points(self) -> tuple[int, int]:
        return self._window.size

    def keep_at_least(self, size: tuple[int, int]) -> None:
        self._window.minimum_size = size

    def flip(self) -> None:
        self._window.flip()

    def close(self) -> None:
        self._window.destroy()
        super().close()


def open_pane(place: Rect, display: Display, is_full: bool) -> Pane:
    is_dense = compat.IS_CE and pygame.display.get_driver() in _DRIVERS_IN_POINTS
    return (DensePane if is_dense else Pane)(place, display, is_full)


def _icon() -> pygame.Surface:
    return compat.load_image(sprites.picture_at("icon", 0), 64)

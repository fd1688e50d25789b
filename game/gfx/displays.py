"""The computer's displays, and where a window fits on one. pygame tells only their sizes."""

import ctypes
import sys
from dataclasses import dataclass
from functools import cache

import pygame
from pygame import Rect

_PLAIN_DPI = 96
_FRAME, _TITLE_BAR = 8, 32  # about, in pixels at 100%


@dataclass(frozen=True)
class Display:
    index: int
    rect: Rect
    free: Rect  # what the taskbar and a window's own frame leave
    scale: float = 1.0  # 2 on a desktop at 200%

    def place_for(self, size: tuple[int, int]) -> Rect:
        """In the middle, and no larger than there is room for."""
        place = Rect(0, 0, min(size[0], self.free.w), min(size[1], self.free.h))
        place.center = self.free.center
        return place


def display_under_pointer() -> Display:
    x, y = ctypes.c_int(), ctypes.c_int()
    _sdl().SDL_GetGlobalMouseState(ctypes.byref(x), ctypes.byref(y))
    displays = [_display(index) for index in range(pygame.display.get_num_displays())]
    return next((d for d in displays if d.rect.collidepoint(x.value, y.value)), displays[0])


def display_of_window() -> Display:
    return _display(max(0, _sdl().SDL_GetWindowDisplayIndex(_window())))


def window_corner() -> tuple[int, int]:
    x, y = ctypes.c_int(), ctypes.c_int()
    _sdl().SDL_GetWindowPosition(_window(), ctypes.byref(x), ctypes.byref(y))
    return x.value, y.value


def _display(index: int) -> Display:
    whole, usable, dpi = (ctypes.c_int * 4)(), (ctypes.c_int * 4)(), ctypes.c_float(_PLAIN_DPI)
    _sdl().SDL_GetDisplayBounds(index, whole)
    _sdl().SDL_GetDisplayUsableBounds(index, usable)
    rect = Rect(*whole) or Rect((0, 0), pygame.display.get_desktop_sizes()[index])
    free = rect.clip(Rect(*usable)) or rect
    if sys.platform == "win32":  # elsewhere this is the glass's own figure, and not a choice
        _sdl().SDL_GetDisplayDPI(index, None, ctypes.byref(dpi), None)
    scale = dpi.value / _PLAIN_DPI
    if sys.platform == "win32" or free != rect:  # a bare X server draws no frames
        free = free.inflate(-2 * _FRAME * scale, -(_TITLE_BAR + _FRAME) * scale)
        free.move_ip(0, (_TITLE_BAR - _FRAME) * scale / 2)
    return Display(index, rect, free, scale)


def _window() -> ctypes.c_void_p:
    """Ours is the only one. SDL numbers them from 1, counting any that it tried and closed."""
    return ctypes.c_void_p(next(filter(None, map(_sdl().SDL_GetWindowFromID, range(1, 99))), None))


@cache
def _sdl() -> ctypes.CDLL:
    """The copy of SDL that pygame has loaded."""
    if sys.platform == "win32":  # by name, a portable build would load a second copy
        find = ctypes.WinDLL("kernel32").GetModuleHandleW
        find.restype = ctypes.c_void_p
        library = ctypes.CDLL("SDL2", handle=find("SDL2.dll"))
    else:
        library = ctypes.CDLL(pygame.display.__file__)
    library.SDL_GetWindowFromID.restype = ctypes.c_void_p
    return library

"""The real window: its size, full screen, and the events that reach it."""

import contextlib
import gc
import os
import sys
import warnings

import pygame

from game.formats.kept import KeptFile
from game.formats.settings import SMALLEST_WINDOW, Settings, parse_size, size_setting
from game.gfx import compat, sprites
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.app import App


class Window:
    def __init__(self, settings: Settings, stored: KeptFile[Settings] | None = None) -> None:
        _start_display()
        self._size = (
            _fitted(parse_size(settings.size))
            if stored and settings.size == stored.load().size
            else parse_size(settings.size)
        )
        self._opening_size, self._is_full = self._size, settings.fullscreen
        self.app = App(self._set_mode(), settings, stored, is_live=True)
        self.app.controls.keyboard.read_layout()
        gc.freeze()  # or each full collection walks all that was imported, and drops frames

    def events(self) -> list[pygame.event.Event]:
        """What has happened since the last call. The window first takes the shape it should."""
        if self.app.settings.fullscreen != self._is_full:
            self._switch_full_screen()
        events = pygame.event.get()
        self._follow_the_window()
        return events

    def show(self) -> None:
        pygame.display.flip()

    def _switch_full_screen(self) -> None:
        self._is_full = not self._is_full
        # A new window: some desktops keep the full size for an old one that leaves full screen.
        pygame.display.quit()
        _start_display()
        self.app.controls.keyboard.release_all()
        self.app.resize(self._set_mode())

    def _set_mode(self) -> pygame.Surface:
        pygame.display.set_caption("Motion Lab")
        pygame.display.set_icon(compat.load_image(sprites.picture_at("icon", 0), 64))
        try:
            if self._is_full:
                return pygame.display.set_mode(
                    pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN
                )
            surface = pygame.display.set_mode(self._size, pygame.RESIZABLE)
        except pygame.error as error:
            raise _no_display(str(error)) from None
        compat.set_smallest_window(SMALLEST_WINDOW)
        return surface

    def _follow_the_window(self) -> None:
        surface, screen = pygame.display.get_surface(), self.app.screen
        if surface is not None and (
            surface is not screen.surface or surface.get_size() != screen.rect.size
        ):
            self.app.resize(surface)
            if not self._is_full:
                self._size = surface.get_size()

    def close(self) -> None:
        """Finish the exports that are under way, and remember the window's size."""
        app = self.app
        for job in app.exports.jobs:
            with contextlib.suppress(UserError):
                job.work(60)
        with contextlib.suppress(UserError):
            if self._size != self._opening_size:
                width, height = self._size
                app.change_settings(size=size_setting(f"{width}x{height}"))
        pygame.display.quit()


def _start_display() -> None:
    # Real pixels on a scaled Windows desktop, so that text is sharp.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # A click that brings the window forward also counts as a click.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux":
        os.environ.setdefault("XDG_RUNTIME_DIR", "/nonexistent")  # or Wayland's probe complains
    # The desktop may give the window another size than was asked for. We follow it.
    warnings.filterwarnings("ignore", "Requested window")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise _no_display(str(error)) from None
    # With no screen SDL falls back to drawing nowhere, which would look like a hang.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise _no_display(driver)


def _no_display(cause: str) -> UserError:
    return UserError(
        tr(
            "No display was found for the window ({cause}). Start it from a desktop, or use the "
            "commands run and shot, which need none.",
            cause=cause,
        )
    )


def _fitted(size: tuple[int, int]) -> tuple[int, int]:
    """A remembered size may be too large for today's screen."""
    width, height = pygame.display.get_desktop_sizes()[0]
    return min(size[0], width), min(size[1], height)

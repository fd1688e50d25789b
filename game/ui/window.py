"""The real window: its size, full screen, and the events that reach it."""

import contextlib
import ctypes
import gc
import math
import os
import sys
import time
import warnings
from collections import deque
from collections.abc import Iterator

import pygame

from game.formats.kept import KeptFile
from game.formats.settings import SMALLEST_WINDOW, UserSettings, parse_size, size_setting
from game.gfx import displays
from game.gfx.panes import open_pane
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.app import App

_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_FOR_EVENTS, _LATE = 0.03, 0.06  # seconds into a frame


class Window:
    def __init__(
        self,
        settings: UserSettings,
        stored: KeptFile[UserSettings] | None = None,
        fits: bool = False,
    ) -> None:
        """With `fits`, the size is a remembered one, which gives way to today's display."""
        _start_display()
        display, (width, height) = displays.display_under_pointer(), parse_size(settings.size)
        scale = display.scale if fits and settings.size == UserSettings.size else 1
        self._place = display.place_for((round(width * scale), round(height * scale)))
        if not fits:
            self._place.size = width, height
        self._opening_size, self._is_full = self._place.size, settings.fullscreen
        self._surface = self._set_mode(display)
        self.app = App(_large_enough(self._surface), settings, stored, is_live=True)
        self.app.shell.controls.keyboard.read_layout()
        self.waiting: deque[pygame.event.Event] = deque()
        self._mode, self._has_garbage = self.app.mode, False
        gc.freeze()  # or each full collection walks all that was imported, and drops frames
        gc.set_threshold(20_000)  # more than a frame makes and drops, even of a crowd

    def events(self) -> Iterator[pygame.event.Event]:
        """In their order. If they take long to act on, the rest wait for the next frame."""
        self.app.shell.screen.late_at = time.perf_counter() + _LATE
        self.waiting += self._new_events()
        deadline = time.perf_counter() + _FOR_EVENTS
        while self.waiting:
            yield self.waiting.popleft()
            if time.perf_counter() > deadline or self._is_aimed_at_an_old_picture():
                break

    def _is_aimed_at_an_old_picture(self) -> bool:
        """The next click could land on the button of something that has just gone."""
        is_a_click = bool(self.waiting) and self.waiting[0].type == pygame.MOUSEBUTTONDOWN
        return is_a_click and self.app.shell.needs_whole_picture

    def _new_events(self) -> list[pygame.event.Event]:
        """What has happened since the last call. The window first takes the shape it should."""
        if self.app.shell.settings.fullscreen != self._is_full:
            self._switch_full_screen()
        events = _without_repeated_moves(pygame.event.get())
        self._follow_the_window()
        zoom = self._pixels_a_point()
        for event in events:
            if zoom != 1 and event.type in _POINTING:
                event.pos = round(event.pos[0] * zoom), round(event.pos[1] * zoom)
        return events

    def _pixels_a_point(self) -> float:
        """The mouse is reported in the desktop's points, which may not be our picture's pixels."""
        points = max(1, self._pane.size_in_points()[0])
        return self._size[0] / points * self.app.shell.screen.rect.w / self._shrunk_picture().w

    def show(self) -> None:
        if (picture := self.app.shell.screen.surface) is not self._surface:
            self._surface.fill("black")
            small = pygame.transform.smoothscale(picture, self._shrunk_picture().size)
            self._surface.blit(small, (0, 0))
        self._pane.flip()
        # The last screen's pictures go before play begins, but not in a screen's slow first frame.
        if self._mode is not self.app.mode:
            self._mode, self._has_garbage = self.app.mode, True
        elif self._has_garbage and not (self.waiting or self.app.shell.screen.is_late):
            self._has_garbage = False
            _free_memory()

    def _shrunk_picture(self) -> pygame.Rect:
        width, height = self.app.shell.screen.rect.fit(self._surface.get_rect()).size
        return pygame.Rect(0, 0, max(1, width), max(1, height))

    def _switch_full_screen(self) -> None:
        display = displays.display_of_window()
        if not self._is_full:
            self._place.topleft = displays.window_corner()
        elif not display.rect.collidepoint(self._place.center):  # it was sent to another display
            self._place = display.place_for(self._place.size)
        self._is_full = not self._is_full
        # A new window: some desktops keep the full size for an old one that leaves full screen.
        self._pane.close()
        _start_display()
        self.app.shell.controls.keyboard.release_all()
        self._surface = self._set_mode(display)
        self.app.shell.resize(_large_enough(self._surface))

    def _set_mode(self, display: displays.Display) -> pygame.Surface:
        try:
            self._pane = open_pane(
                display.rect if self._is_full else self._place, display, self._is_full
            )
            surface = self._pane.surface()
        except pygame.error as error:
            raise _no_display(str(error)) from None
        if not self._is_full:
            self._pane.keep_at_least(SMALLEST_WINDOW)
        self._size = surface.get_size()
        return surface

    def _follow_the_window(self) -> None:
        surface = self._pane.surface()
        if surface is not self._surface or surface.get_size() != self._size:
            self._surface, self._size = surface, surface.get_size()
            self.app.shell.resize(_large_enough(surface))
            if not self._is_full:
                self._place.size = self._pane.size_in_points()

    def close(self) -> None:
        """Finish the exports that are under way, and remember the window's size."""
        app = self.app
        for job in app.shell.exports.jobs:
            with contextlib.suppress(UserError):
                job.work(math.inf)
        with contextlib.suppress(UserError):
            if self._place.size != self._opening_size:
                width, height = self._place.size
                app.shell.change_settings(size=size_setting(f"{width}x{height}"))
        self._pane.close()


def _without_repeated_moves(events: list[pygame.event.Event]) -> list[pygame.event.Event]:
    """A quick mouse reports many times in a frame, and only where it ended up matters."""
    kept: list[pygame.event.Event] = []
    for event in events:
        if kept and event.type == pygame.MOUSEMOTION and kept[-1].type == pygame.MOUSEMOTION:
            kept.pop()
        kept.append(event)
    return kept


def _free_memory() -> None:
    gc.collect()
    # Linux's C library keeps what is freed in the middle of its heap, until it is told not to.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _start_display() -> None:
    # Real pixels on a scaled Windows desktop, so that text is sharp.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # A click that brings the window forward also counts as a click.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # A lesson stays on the projector while the teacher uses another window.
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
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


def _large_enough(surface: pygame.Surface) -> pygame.Surface:
    """Some desktops force a window under its smallest size. We then draw larger, and shrink it."""
    (width, height), (least_width, least_height) = surface.get_size(), SMALLEST_WINDOW
    zoom = min(3, max(least_width / max(1, width), least_height / max(1, height)))
    if zoom <= 1:
        return surface
    size = max(least_width, round(width * zoom)), max(least_height, round(height * zoom))
    return pygame.Surface((min(size[0], 3 * least_width), min(size[1], 3 * least_height)), depth=32)

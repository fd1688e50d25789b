"""A surface to lay things out on: its scale, palette and type, and what the mouse can touch."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import Rect

from game.gfx import fonts
from game.gfx.compat import RGB, Pixel
from game.gfx.fonts import Type
from game.gfx.theme import PALETTES

# Face and size at 720 rows: at a desk, and at a projector.
_STYLES = {
    "small": ("regular", 13, 22),
    "body": ("regular", 15, 22),
    "strong": ("bold", 15, 22),
    "heading": ("bold", 12, 22),
    "lead": ("regular", 20, 27),
    "title": ("bold", 22, 28),
    "key": ("bold", 20, 36),
    "huge": ("bold", 38, 44),
    "code": ("mono", 14, 22),
}


@dataclass
class Zone:
    """A place that reacts to the mouse. The zone that was added last is on top."""

    rect: Rect
    click: Callable[[], object] | None = None
    drag: Callable[[Pixel], object] | None = None  # called on the press, and on each move
    release: Callable[[], object] | None = None
    wheel: Callable[[int], object] | None = None
    right_click: Callable[[Pixel], object] | None = None
    buttons_are_keys: bool = False  # here, an action for "MouseLeft" or the like comes first
    tip: str = ""  # shown when the pointer rests on it


class Written(NamedTuple):
    text: str
    rect: Rect
    size: int
    whole: bool  # False if it had to be cut short, or left its box


class Trace(NamedTuple):
    """What drawing something leaves behind, besides its pixels."""

    zones: list[Zone]
    written: list[Written]


class Screen:
    def __init__(
        self,
        surface: pygame.Surface,
        theme: str = "dark",
        projector: bool = False,
        scale: float = 0,
    ) -> None:
        self.surface = surface
        self.theme = "light" if projector else theme
        self.projector = projector
        self.colors = PALETTES[self.theme]
        self.rect = surface.get_rect()
        fit = min(self.rect.h / 720, self.rect.w / (1024 if projector else 1100))
        self.scale = scale or max(fit, 0.6 if projector else 0.85)
        self.types = {
            style: Type(face, round(sizes[projector] * self.scale))
            for style, (face, *sizes) in _STYLES.items()
        }
        self._heights = {style: fonts.line_height(kind) for style, kind in self.types.items()}
        self.mouse: Pixel = (-1, -1)
        self.is_live = False  # in a window: work is shared out over frames
        self.is_lively = False  # there, unless motion is reduced: views ease and shake
        self.is_rough = False  # something had no time to be drawn well, and wants another go
        self.late_at = math.inf  # by the clock
        self.zones: list[Zone] = []
        self.written: list[Written] = []  # this frame's text, so that tests can check the layout

    @property
    def is_late(self) -> bool:
        """This frame has taken so long already that whatever can wait for another should."""
        return time.perf_counter() > self.late_at

    def begin(self) -> None:
        self.zones, self.written, self.is_rough = [], [], False
        self.surface.set_clip(None)

    def px(self, length: float) -> int:
        """A length that was designed for 720 rows."""
        return round(length * self.scale)

    def stroke(self, width: float = 1) -> int:
        """The thickness of a line, in pixels."""
        if self.projector:
            return max(self.px(3), self.px(2.6 * width))
        return max(1, self.px(1.7 * width))

    def color(self, color: str | RGB) -> RGB:
        return self.colors[color] if isinstance(color, str) else color

    def height(self, style: str = "body") -> int:
        return self._heights[style]

    def width(self, text: str, style: str = "body") -> int:
        return fonts.width_of(text, self.types[style])

    def wrap(self, text: str, width: int, style: str = "body") -> tuple[str, ...]:
        return fonts.wrap(text, self.types[style], width) if text else ()

    def text(
        self,
        text: str,
        at: Pixel,
        style: str = "body",
        color: str | RGB = "text",
        anchor: str = "topleft",
        room: int | None = None,
    ) -> Rect:
        """One line. `anchor` is the point of its box that is at `at`; `room` is its widest."""
        kind, shown = self.types[style], text
        if room is not None and fonts.width_of(text, kind) > room:
            shown = fonts.longest_start(text, kind, room - kind.size) + "…"
        picture = fonts.render(shown, kind, self.color(color))
        box = Rect(0, 0, picture.get_width(), self._heights[style])
        setattr(box, anchor, (round(at[0]), round(at[1])))
        self.surface.blit(picture, (box.x, box.centery - picture.get_height() // 2))
        clip = self.surface.get_clip()
        whole = shown is text and clip.left <= box.left and box.right <= clip.right
        self.written.append(Written(text, box.clip(clip), kind.size, whole))
        return box

    def paragraph(
        self,
        text: str,
        at: Pixel,
        width: int,
        style: str = "body",
        color: str = "text",
        anchor: str = "topleft",
    ) -> int:
        """Wrapped text. Returns the y below it."""
        y, clip = round(at[1]), self.surface.get_clip()
        for line in self.wrap(text, width, style):
            if clip.top - self.height(style) < y < clip.bottom:
                self.text(line, (at[0], y), style, color, anchor)
            y += self.height(style)
        return y

    def paragraph_height(self, text: str, width: int, style: str = "body") -> int:
        return len(self.wrap(text, width, style)) * self.height(style)

    def box(
        self, rect: Rect, fill: str | RGB | None, edge: str | RGB | None = None, radius: float = 7
    ) -> None:
        if fill:
            pygame.draw.rect(self.surface, self.color(fill), rect, 0, self.px(radius))
        if edge:
            pygame.draw.rect(
                self.surface,
                self.color(edge),
                rect,
                max(1, self.px(2 if self.projector else 1)),
                self.px(radius),
            )

    def add_zone(self, zone: Zone) -> None:
        zone.rect = zone.rect.clip(self.surface.get_clip())
        self.zones.append(zone)

    def zone_at(self, point: Pixel, wheel: bool = False) -> Zone | None:
        """The top zone there. For the wheel, buttons let it through to what is under them."""
        under = (zone for zone in reversed(self.zones) if zone.rect.collidepoint(point))
        return next((zone for zone in under if not wheel or zone.wheel), None)

    @contextlib.contextmanager
    def tracing(self, keep: bool = True) -> Iterator[Trace]:
        """Note what is drawn inside, so that it can stand in a later picture without redrawing."""
        outer, trace = Trace(self.zones, self.written), Trace([], [])
        self.zones, self.written = trace
        try:
            yield trace
        finally:
            self.zones, self.written = outer
            if keep:
                self.replay(trace)

    def replay(self, trace: Trace) -> None:
        self.zones += trace.zones
        self.written += trace.written

    @contextlib.contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer = self.surface.get_clip()
        self.surface.set_clip(rect.clip(outer))
        try:
            yield
        finally:
            self.surface.set_clip(outer)

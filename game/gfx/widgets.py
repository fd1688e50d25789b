"""Buttons, key caps, sliders, plates, rows and scrolling. A control adds its own zone."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import pygame
from pygame import Rect

from game.gfx import shapes
from game.gfx.compat import Pixel
from game.gfx.icons import ICONS, draw_icon
from game.gfx.screen import Screen, Zone
from game.gfx.theme import mix

Click = Callable[[], object]


def button_height(screen: Screen) -> int:
    return screen.height() + screen.px(10)


def keycap_width(screen: Screen, key: str) -> int:
    square = screen.height("small") + screen.px(2)
    return square if key in ICONS else max(square, screen.width(key, "small") + screen.px(10))


def keycap(screen: Screen, key: str, midleft: Pixel, color: str = "muted") -> Rect:
    cap = Rect(0, 0, keycap_width(screen, key), screen.height("small") + screen.px(2))
    cap.midleft = round(midleft[0]), round(midleft[1])
    screen.box(cap, "world", "edge", radius=4)
    if key in ICONS:
        draw_icon(screen, key, cap.center, cap.h * 0.6, color)
    else:
        screen.text(key, cap.center, "small", color, "center")
    return cap


def button_width(screen: Screen, label: str, key: str = "") -> int:
    return (
        screen.width(label)
        + screen.px(18)
        + (keycap_width(screen, key) + screen.px(3) if key else 0)
    )


def button_face(screen: Screen, rect: Rect, click: Click, on: bool = False, tip: str = "") -> None:
    """A button that is on is also underlined, so that colour does not say it alone."""
    fill = mix(screen.colors["raised"], screen.colors["accent"], 0.1) if on else "raised"
    edge = "edge" if screen.theme == "light" else None
    if on or rect.collidepoint(screen.mouse):
        edge = "accent"
    screen.box(rect, fill, edge)
    if on:
        line = Rect(0, rect.bottom - screen.px(3), rect.w - screen.px(12), screen.px(3))
        screen.box(line.move(rect.x + screen.px(6), 0), "accent", radius=1)
    screen.add_zone(Zone(rect.copy(), click=click, tip=tip))


def button(
    screen: Screen,
    topleft: Pixel,
    label: str,
    click: Click,
    key: str = "",
    on: bool = False,
    width: int = 0,
    tip: str = "",
) -> Rect:
    rect = Rect(topleft, (width or button_width(screen, label, key), button_height(screen)))
    button_face(screen, rect, click, on, tip)
    x = (
        keycap(screen, key, (rect.x + screen.px(6), rect.centery)).right + screen.px(6)
        if key
        else rect.x + screen.px(9)
    )
    screen.text(label, (x, rect.centery), anchor="midleft", room=rect.right - x - screen.px(4))
    return rect


def icon_button(
    screen: Screen, topleft: Pixel, icon: str, click: Click, on: bool = False, tip: str = ""
) -> Rect:
    rect = Rect(topleft, (button_height(screen) + screen.px(4), button_height(screen)))
    button_face(screen, rect, click, on, tip)
    draw_icon(screen, icon, rect.center, rect.h * 0.48)
    return rect


def slider(screen: Screen, rect: Rect, share: float, color: str = "accent") -> None:
    rail = Rect(rect.x, rect.centery - screen.px(2), rect.w, screen.px(4))
    screen.box(rail, "edge", radius=2)
    x = rect.x + rect.w * min(max(share, 0), 1)
    screen.box(Rect(rail.x, rail.y, x - rail.x, rail.h), color, radius=2)
    shapes.disc(screen.surface, screen.color(color), (x, rail.centery), screen.px(6))


def share_along(rect: Rect, point: Pixel) -> float:
    return min(max((point[0] - rect.x) / max(1, rect.w), 0.0), 1.0)


def plate(screen: Screen, rect: Rect, edge: str | None = None, alpha: int = 215) -> None:
    """A panel through which the world shows a little."""
    screen.surface.blit(_glass(rect.size, (*screen.colors["panel"], alpha), screen.px(10)), rect)
    screen.box(rect, None, edge or ("edge" if screen.theme == "light" else None), radius=10)


@lru_cache(maxsize=40)
def _glass(size: tuple[int, int], tint: tuple[int, ...], radius: int) -> pygame.Surface:
    glass = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(glass, tint, glass.get_rect(), 0, radius)
    return glass


def rows_of(widths: Sequence[int], room: int, gap: int) -> list[list[int]]:
    """The indices of things so wide, in as few rows as will hold them."""
    rows: list[list[int]] = []
    for index, width in enumerate(widths):
        if not rows or sum(widths[each] + gap for each in rows[-1]) + width > room:
            rows.append([])
        rows[-1].append(index)
    return rows


def flow(widths: Sequence[int], room: Rect, height: int, gap: int) -> Iterator[Rect]:
    """A place for each, in centred rows from the top of `room`."""
    for number, row in enumerate(rows_of(widths, room.w, gap)):
        x = room.centerx - (sum(widths[index] + gap for index in row) - gap) // 2
        for index in row:
            yield Rect(x, room.y + number * (height + gap), widths[index], height)
            x += widths[index] + gap


class Scroller:
    """A column that may be taller than its box. Set `bottom` to the y where the drawing ended."""

    def __init__(self) -> None:
        self.offset = 0
        self.bottom = 0
        self.has_moved = False  # it needs drawing again
        self.followed = -1  # the cursor, as follow() last saw it
        self._box = Rect(0, 0, 0, 0)
        self._most = 0

    @contextlib.contextmanager
    def view(self, screen: Screen, box: Rect) -> Iterator[int]:
        """Yields the y at which the column starts."""
        self._box, self.has_moved, top = box, False, box.top - self.offset
        screen.add_zone(Zone(box.copy(), wheel=lambda turns: self.scroll(-turns * screen.px(48))))
        with screen.clipped(box):
            yield top
        self._most = max(0, self.bottom - top - box.h)
        self.scroll(0)
        if self._most:
            rail = Rect(box.right - screen.px(5), box.y, screen.px(4), box.h)
            length = max(screen.px(20), box.h * box.h // (box.h + self._most))
            thumb = Rect(
                rail.x, box.y + (box.h - length) * self.offset // self._most, rail.w, length
            )
            screen.box(thumb, "muted", radius=2)
            screen.add_zone(Zone(rail.inflate(screen.px(8), 0), drag=self._drag))

    def scroll(self, pixels: int) -> None:
        offset = min(max(self.offset + pixels, 0), self._most)
        self.has_moved |= offset != self.offset
        self.offset = offset

    def reveal(self, rect: Rect) -> None:
        """Bring into view something that was just drawn at `rect`."""
        pixels = min(rect.top - self._box.top, max(0, rect.bottom - self._box.bottom))
        self.has_moved |= pixels != 0
        self.offset = max(0, self.offset + pixels)

    def follow(self, cursor: int, rect: Rect) -> None:
        """Reveal the cursor's row when the cursor moves. Until then the wheel may scroll away."""
        if cursor != self.followed:
            self.followed = cursor
            self.reveal(rect)

    def _drag(self, point: Pixel) -> None:
        self.scroll(
            round((point[1] - self._box.y) / max(1, self._box.h) * self._most) - self.offset
        )

"""A short menu that opens at the pointer, while the world goes on behind it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import sprites
from game.gfx.compat import Pixel
from game.gfx.controls import Controls
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.ui.overlays.overlay import Overlay

_ROWS = 14  # in a column, before another is begun


class Item(NamedTuple):
    label: str
    pick: Callable[[], object]
    tip: str = ""
    sprite: str = ""
    is_on: bool = False
    color: str = "text"


class Dropdown(Overlay):
    covers = False

    def __init__(
        self, controls: Controls, items: Sequence[Item], at: Pixel, heading: str = ""
    ) -> None:
        super().__init__(controls)
        self.items, self.at, self.heading = items, at, heading
        self.explains = all(item.tip for item in items)  # then tips are at its foot, with no wait
        self.cursor = next((n for n, item in enumerate(items) if item.is_on), -1)
        self._rows = 1

    def on_action(self, action: str) -> None:
        moves = {"up": -1, "down": 1, "lower": -self._rows, "raise": self._rows}
        if action in moves:
            is_entering = self.cursor < 0  # from outside, at one end or the other
            step = moves[action]
            self.cursor = (-(step < 0) if is_entering else self.cursor + step) % len(self.items)
        elif action in ("type", "pause") and self.cursor >= 0:
            self._pick(self.items[self.cursor])

    def _pick(self, item: Item) -> None:
        self.close()
        item.pick()

    def draw(self, screen: Screen) -> None:
        items, pad, line = self.items, screen.px(6), screen.height() + screen.px(9)
        screen.add_zone(Zone(screen.rect.copy(), self.close, right_click=lambda _at: self.close()))
        room = screen.rect.inflate(-2 * pad, -2 * pad)
        widest = max(screen.width(item.label) for item in items) + line + 3 * pad
        width = min(widest, room.w - 2 * pad)
        columns = min(math.ceil(len(items) / _ROWS), (room.w - 2 * pad) // width)
        self._rows = rows = math.ceil(len(items) / columns)
        width = max(width, min(screen.px(300), room.w - 2 * pad) // columns if self.explains else 0)
        heading = min(screen.width(self.heading, "strong") + 2 * pad, room.w - 2 * pad)
        width = max(width, math.ceil(heading / columns))
        head = line * bool(self.heading)
        notes = [item.tip for item in items if self.explains]
        foot = max((screen.paragraph_height(n, columns * width, "small") for n in notes), default=0)
        box = Rect(
            0, 0, columns * width + 2 * pad, min(head + rows * line + 2 * pad + foot, room.h)
        )
        box.topleft = round(self.at[0]) - line, round(self.at[1]) + line // 2
        box.clamp_ip(room)
        screen.box(box, "panel", "accent")
        screen.add_zone(Zone(box.copy()))
        if self.heading:
            at = box.x + 2 * pad, box.y + pad + line // 2
            screen.text(self.heading, at, "strong", "accent", "midleft", box.w - 3 * pad)
        lit = self.cursor
        with self.scroller.view(
            screen, Rect(box.x, box.y + pad + head, box.w, box.h - 2 * pad - foot - head)
        ) as top:
            for n, item in enumerate(items):
                rect = Rect(box.x + pad + n // rows * width, top + n % rows * line, width, line)
                if n == self.cursor:
                    self.scroller.follow(n, rect)
                if rect.colliderect(box):
                    self._draw_item(screen, rect, item, n == self.cursor)
                if rect.collidepoint(screen.mouse) and screen.surface.get_clip().colliderect(rect):
                    lit = n
            self.scroller.bottom = top + rows * line
        if self.explains and lit >= 0:
            at = box.x + pad, box.bottom - pad - foot
            screen.paragraph(items[lit].tip, at, columns * width, "small", "muted")

    def _draw_item(self, screen: Screen, rect: Rect, item: Item, is_at_cursor: bool) -> None:
        is_lit = rect.collidepoint(screen.mouse)
        if is_lit or is_at_cursor:
            screen.box(rect, "raised", "accent" if is_lit else "edge", radius=5)
        middle = rect.x + rect.h // 2, rect.centery
        if item.sprite:
            sprites.draw(screen.surface, item.sprite, middle, rect.h * 0.8)
        elif item.is_on:
            draw_icon(screen, "tick", middle, rect.h * 0.45, "right")
        at, room = (rect.x + rect.h + screen.px(3), rect.centery), rect.w - rect.h - screen.px(6)
        screen.text(item.label, at, color=item.color, anchor="midleft", room=room)
        screen.add_zone(
            Zone(rect, click=partial(self._pick, item), tip="" if self.explains else item.tip)
        )

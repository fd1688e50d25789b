"""A page of things to pick from, by mouse or by arrows and Enter."""

import itertools
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay


class Choice(NamedTuple):
    label: str
    pick: Callable[[], object]
    key: str = ""
    is_on: bool = False
    stays: bool = False  # the page stays open, to show the change
    group: str = ""  # the heading that it stands under


class Choices(Overlay):
    """`choices` is called for every picture, so that labels follow a change of language."""

    def __init__(
        self,
        controls: Controls,
        title: str,
        choices: Callable[[], Sequence[Choice]],
        note: str = "",
    ) -> None:
        super().__init__(controls)
        self.title, self.choices, self.note = title, choices, note
        self.cursor = self.scroller.followed = 0
        self._rows = 1

    def on_action(self, action: str) -> None:
        choices = self.choices()
        moves = {
            "up": -1,
            "down": 1,
            "lower": -self._rows,
            "raise": self._rows,
            "page_up": -1,
            "page_down": 1,
        }
        if choices and action in moves:
            self.cursor = (self.cursor + moves[action]) % len(choices)
        elif choices and action in ("type", "pause"):
            self._pick(self.cursor % len(choices))

    def _pick(self, index: int) -> None:
        choice, self.cursor = self.choices()[index], index
        if not choice.stays:
            self.close()
        choice.pick()

    def draw(self, screen: Screen) -> None:
        room, choices, gap = self.draw_page(screen, tr(self.title)), self.choices(), screen.px(5)
        width = room.w - screen.px(16)
        most = width // screen.px(440 if screen.projector else 290)
        columns = _columns(choices, max(1, min(most, math.ceil(len(choices) / 10))))
        cell = min(width // len(columns), screen.px(700))
        self._rows = max(1, len(columns[0]))
        with self.scroller.view(screen, room) as top:
            top = self.draw_note(screen, Rect(room.x, top, width, 0))
            top = self.scroller.bottom = top + gap * bool(self.note)
            for column, indices in enumerate(columns):
                x, y, group = room.x + column * cell, top, ""
                for index in indices:
                    if (choice := choices[index]).group != group:
                        at, group = (x, y + 2 * gap * (y > top)), choice.group
                        y = screen.text(group.upper(), at, "heading", "muted").bottom + gap
                    rect = self._draw_choice(screen, Rect(x, y, cell - 2 * gap, 0), index, choice)
                    y = rect.bottom + gap
                self.scroller.bottom = max(self.scroller.bottom, y)

    def draw_note(self, screen: Screen, room: Rect) -> int:
        """Returns the y below it."""
        return screen.paragraph(self.note, room.topleft, room.w, color="muted")

    def _draw_choice(self, screen: Screen, rect: Rect, index: int, choice: Choice) -> Rect:
        indent = screen.height() + screen.px(8)
        key_width = widgets.keycap_width(screen, choice.key) if choice.key else 0
        width = rect.w - indent - key_width - screen.px(14)
        rect.h = screen.paragraph_height(choice.label, width) + screen.px(10)
        widgets.button_face(screen, rect, partial(self._pick, index))
        if index == self.cursor:
            screen.box(rect, None, "text")
            self.scroller.follow(index, rect)
        if choice.is_on:
            draw_icon(
                screen, "tick", (rect.x + indent // 2, rect.centery), screen.height() * 0.7, "right"
            )
        screen.paragraph(choice.label, (rect.x + indent, rect.y + screen.px(5)), width)
        if choice.key:
            widgets.keycap(
                screen, choice.key, (rect.right - key_width - screen.px(6), rect.centery)
            )
        return rect


def _columns(choices: Sequence[Choice], count: int) -> list[list[int]]:
    """Their indices, shared out as evenly as can be without splitting a group."""
    runs = [
        list(run)
        for _g, run in itertools.groupby(range(len(choices)), lambda n: choices[n].group or n)
    ]
    for rows in itertools.count(math.ceil(len(choices) / count)):
        columns: list[list[int]] = [[]]
        for run in runs:
            if columns[-1] and len(columns[-1]) + len(run) > rows:
                columns.append([])
            columns[-1] += run
        if len(columns) <= count:
            break
    return columns

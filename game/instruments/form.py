"""What a panel is made of: cards of sentences and dials. A page is a list of these."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.instruments.constants_panel import ConstantsPanel, row_height
from game.replay.history import History
from game.replay.playback import Knob
from game.sim.constant import Value
from game.text.phrases import tr


class Chip(NamedTuple):
    """A word of a sentence that can be pressed."""

    text: str
    click: Callable[[], object]
    tip: str
    icon: str = ""
    sprite: str = ""
    is_on: bool = False
    grip: Callable[[Rect], Zone] | None = None  # if something can be dragged out of it


class Dial(NamedTuple):
    knob: Knob
    turn: Callable[[Value, str], object]  # given the value, and History.note's `run`
    meaning: str = ""  # its tooltip has this, and its name


class Note(NamedTuple):
    text: str
    color: str = "muted"


class Fold(NamedTuple):
    """It shows or hides the rows that follow it."""

    text: str
    click: Callable[[], object]
    is_open: bool


Sentence = list[Chip | str]


class Card(NamedTuple):
    title: str
    rows: Sequence["Row"]
    buttons: Sequence[Chip] = ()
    color: str = "muted"
    tip: str = ""


Row = Sentence | Dial | Note | Fold | Card


def dials_of(rows: Sequence[Row]) -> Iterator[Dial]:
    for row in rows:
        if isinstance(row, Card):
            yield from dials_of(row.rows)
        elif isinstance(row, Dial):
            yield row


class Form:
    def __init__(
        self, screen: Screen, knobs: ConstantsPanel, selected: str, history: History
    ) -> None:
        self.history, self._changes = history, history.changes
        self.screen, self.knobs, self.selected = screen, knobs, selected
        self.selected_rect: Rect | None = None
        self.gap, self.pad = screen.px(4), screen.px(9)
        self.line = screen.height() + screen.px(6)

    def draw(self, rows: Sequence[Row], x: int, y: int, width: int) -> int:
        """Returns the y below them."""
        screen = self.screen
        for row in rows:
            rect = Rect(x, y, width, self.height(row, width))
            y = rect.bottom
            if isinstance(row, Dial) and row.knob.name == self.selected:
                self.selected_rect = rect
            if isinstance(row, Card):
                self._card(row, rect)
            elif not rect.colliderect(screen.surface.get_clip()):
                continue
            elif isinstance(row, Dial):
                with screen.tracing() as drawn:
                    self.knobs.draw_row(screen, rect, row.knob, row.knob.name == self.selected)
                for zone in drawn.zones:  # a page is long, so the wheel is left to scroll it
                    zone.wheel = None
                    if zone.tip == row.knob.name and row.meaning:
                        zone.tip = f"{row.meaning} ({zone.tip})"
            elif isinstance(row, Fold):
                self._fold(row, rect)
            elif isinstance(row, Note):
                screen.paragraph(row.text, rect.topleft, width, "small", row.color)
            else:
                for word, box in self._flow(row, width):
                    self._word(word, box.move(rect.topleft))
        return y

    def height(self, row: Row, width: int) -> int:
        if isinstance(row, Card):
            inside = sum(self.height(each, width - 2 * self.pad) for each in row.rows)
            return self._head_height(row, width) + inside + 3 * self.gap
        if isinstance(row, Dial):
            return row_height(self.screen, width, row.knob)
        if isinstance(row, Fold):
            return self.screen.height("small") + self.gap
        if isinstance(row, Note):
            return self.screen.paragraph_height(row.text, width, "small") + 2 * self.gap
        return max((box.bottom + self.gap for _word, box in self._flow(row, width)), default=0)

    def _title_room(self, card: Card, width: int) -> int:
        return width - 2 * self.pad - len(card.buttons) * (self.line + self.gap)

    def _head_height(self, card: Card, width: int) -> int:
        title = self.screen.paragraph_height(card.title, self._title_room(card, width), "strong")
        return title + self.screen.px(6) + 2 * self.gap

    def _card(self, card: Card, rect: Rect) -> None:
        screen, gap, pad = self.screen, self.gap, self.pad
        box, head = Rect(rect.topleft, (rect.w, rect.h - 2 * gap)), self._head_height(card, rect.w)
        screen.box(box, "world", "edge")
        screen.box(Rect(box.x, box.y + 2 * gap, screen.px(3), head - 4 * gap), card.color, radius=1)
        at, room = (box.x + pad, box.y + gap + screen.px(3)), self._title_room(card, rect.w)
        screen.paragraph(card.title, at, room, "strong", card.color)
        screen.add_zone(Zone(Rect(box.topleft, (box.w, head)), tip=card.tip))
        for place, button in enumerate(reversed(card.buttons), 1):
            x = box.right - place * (self.line + gap)
            self._word(button, Rect(x, box.y + gap, self.line, self.line))
        self.draw(card.rows, box.x + pad, box.y + head, box.w - 2 * pad)

    def _fold(self, fold: Fold, rect: Rect) -> None:
        screen = self.screen
        color = "text" if rect.collidepoint(screen.mouse) else "muted"
        middle = rect.x + screen.px(4), rect.centery
        draw_icon(screen, "down" if fold.is_open else "next", middle, rect.h * 0.42, color)
        screen.text(fold.text, (rect.x + screen.px(14), rect.centery), "small", color, "midleft")
        screen.add_zone(Zone(rect, click=fold.click, tip=tr("Show or hide these")))

    def _flow(self, sentence: Sentence, width: int) -> Iterator[tuple[Chip | str, Rect]]:
        x = y = 0
        for part in sentence:
            words: Sequence[Chip | str] = part.split() if isinstance(part, str) else [part]
            for word in words:
                wide = min(self._width(word), width)
                if x and x + wide > width:
                    x, y = 0, y + self.line + self.gap
                yield word, Rect(x, y, wide, self._tall(word, wide))
                x, y = x + wide + self.gap, y + self._tall(word, wide) - self.line

    def _width(self, word: Chip | str) -> int:
        if isinstance(word, str):
            return self.screen.width(word)
        return self._indent(word) + self.screen.width(word.text) + self.pad * bool(word.text)

    def _indent(self, chip: Chip) -> int:
        return self.line if chip.icon or chip.sprite else self.pad - self.screen.px(1)

    def _tall(self, word: Chip | str, width: int) -> int:
        """A chip that is wider than the panel wraps."""
        if isinstance(word, str) or not word.text:
            return self.line
        room = width - self._indent(word) - self.gap
        return self.screen.paragraph_height(word.text, room) + self.screen.px(6)

    def _press(self, chip: Chip) -> None:
        """A second click before the next picture would act on a world that has gone."""
        if self.history.changes == self._changes:
            chip.click()

    def _word(self, word: Chip | str, rect: Rect) -> None:
        screen = self.screen
        if isinstance(word, str):
            screen.text(word, rect.midleft, color="muted", anchor="midleft", room=rect.w)
            return
        widgets.button_face(screen, rect, partial(self._press, word), word.is_on, word.tip)
        if word.grip:
            screen.add_zone(word.grip(rect))
        middle, indent = (rect.x + self.line // 2, rect.y + self.line // 2), self._indent(word)
        if word.sprite:
            sprites.draw(screen.surface, word.sprite, middle, self.line * 0.8)
        elif word.icon:
            draw_icon(screen, word.icon, middle, self.line * 0.5, "accent" if word.grip else "text")
        screen.paragraph(
            word.text, (rect.x + indent, rect.y + screen.px(3)), rect.w - indent - self.gap
        )

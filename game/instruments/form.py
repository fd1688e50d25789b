"""What a panel is made of: headings, dials, buttons and cards. A page is a list of these rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.instruments.dial_rows import DialRows, row_height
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
    folder: Path | None = None  # where a student's own sprite is
    is_large: bool = False


class Dial(NamedTuple):
    knob: Knob
    turn: Callable[[Value, str], object]  # given the value, and History.note's `run`
    meaning: str = ""  # its tooltip has this, and its name


class Note(NamedTuple):
    text: str
    color: str = "muted"
    style: str = "small"


class Heading(NamedTuple):
    text: str
    keys: Mapping[str, str] = {}  # key caps at its right, each with the action that it does


class WideButton(NamedTuple):
    """It is as wide as the form."""

    text: str
    click: Callable[[], object]
    key: str = ""
    tip: str = ""


class MoreLink(NamedTuple):
    """A quiet line in the middle, which leads to rows that are out of view."""

    text: str
    icon: str
    click: Callable[[], object]


class FieldRow(NamedTuple):
    """A label over a value. Pressing it opens a dialog that changes the value."""

    label: str
    value: str
    change: Callable[[], object]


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


Row = Sentence | Dial | Note | Heading | WideButton | MoreLink | FieldRow | Fold | Card

_MOST_LINES = 4  # of a field


def dials_of(rows: Sequence[Row]) -> Iterator[Dial]:
    for row in rows:
        if isinstance(row, Card):
            yield from dials_of(row.rows)
        elif isinstance(row, Dial):
            yield row


class Form:
    """It lays rows out, one under another, for one picture."""

    def __init__(
        self,
        screen: Screen,
        knobs: DialRows | None = None,
        selected: str = "",
        history: History | None = None,
        wheel_turns_dials: bool = False,
    ) -> None:
        """`knobs` draws the dials. `selected` is the name of a dial, or the label of a field."""
        self.history = history or History()
        self._changes = self.history.changes
        self.screen, self.knobs, self.selected = screen, knobs, selected
        self.wheel_turns_dials = wheel_turns_dials  # on a long page the wheel is left to scroll
        self.selected_rect: Rect | None = None
        self.gap, self.pad = screen.px(4), screen.px(9)
        self.line = screen.height() + screen.px(6)

    def draw(self, rows: Sequence[Row], x: int, y: int, width: int) -> int:
        """Returns the y below them."""
        for row in rows:
            rect = Rect(x, y, width, self.height(row, width))
            y = rect.bottom
            if self._is_selected(row):
                self.selected_rect = rect
            # A card that is scrolled away may still hold the selected dial.
            if isinstance(row, Card) or rect.colliderect(self.screen.surface.get_clip()):
                self._draw_row(row, rect)
        return y

    def _is_selected(self, row: Row) -> bool:
        if isinstance(row, Dial):
            return row.knob.name == self.selected
        return isinstance(row, FieldRow) and row.label == self.selected

    def _draw_row(self, row: Row, rect: Rect) -> None:
        match row:
            case Card():
                self._card(row, rect)
            case Dial():
                self._dial(row, rect)
            case Heading():
                self._heading(row, rect)
            case WideButton(text, click, key, tip):
                widgets.button(self.screen, rect.topleft, text, click, key, width=rect.w, tip=tip)
            case MoreLink():
                self._link(row, rect)
            case FieldRow():
                self._field(row, rect)
            case Fold():
                self._fold(row, rect)
            case Note(text, color, style):
                self.screen.paragraph(text, rect.topleft, rect.w, style, color)
            case _:
                for word, box in self._flow(row, rect.w):
                    self._word(word, box.move(rect.topleft))

    def total_height(self, rows: Sequence[Row], width: int) -> int:
        return sum(self.height(row, width) for row in rows)

    def height(self, row: Row, width: int) -> int:
        screen = self.screen
        match row:
            case Card():
                inside = self.total_height(row.rows, width - 2 * self.pad)
                return self._head_height(row, width) + inside + 3 * self.gap
            case Dial():
                return row_height(screen, width, row.knob)
            case Heading():
                return screen.height("heading") + screen.px(12)
            case WideButton():
                return widgets.button_height(screen) + screen.px(7)
            case MoreLink():
                return screen.height("small")
            case FieldRow():
                room = width - 2 * self.pad
                label = screen.paragraph_height(row.label.upper(), room, "heading")
                value = len(self._lines_of(row, room)) * screen.height()
                return label + value + 2 * self.pad + self.gap
            case Fold():
                return screen.height("small") + self.gap
            case Note():
                return screen.paragraph_height(row.text, width, row.style) + 2 * self.gap
            case _:
                bottoms = [box.bottom + self.gap for _word, box in self._flow(row, width)]
                return max(bottoms, default=0)

    def _dial(self, dial: Dial, rect: Rect) -> None:
        assert self.knobs
        with self.screen.tracing() as drawn:
            self.knobs.draw_row(self.screen, rect, dial.knob, self._is_selected(dial))
        for zone in drawn.zones:
            if not self.wheel_turns_dials:
                zone.wheel = None
            if zone.tip == dial.knob.name and dial.meaning:
                zone.tip = f"{dial.meaning} ({zone.tip})"

    def _heading(self, heading: Heading, rect: Rect) -> None:
        screen, x = self.screen, rect.right
        text = screen.text(
            heading.text.upper(), (rect.x, rect.y + screen.px(5)), "heading", "muted"
        )
        for key, action in reversed(list(heading.keys.items())):
            assert self.knobs
            x -= widgets.keycap_width(screen, key) + screen.px(3)
            cap = widgets.keycap(screen, key, (x, text.centery))
            self.knobs.controls.make_pressable(screen, cap, action)

    def _link(self, link: MoreLink, rect: Rect) -> None:
        screen = self.screen
        text = screen.text(link.text, rect.midtop, "small", "muted", "midtop")
        draw_icon(screen, link.icon, (text.x - screen.px(12), text.centery), text.h * 0.6, "muted")
        screen.add_zone(Zone(rect, click=link.click))

    def _field(self, field: FieldRow, rect: Rect) -> None:
        screen, box = self.screen, Rect(rect.x, rect.y, rect.w, rect.h - self.gap)
        widgets.button_face(screen, box, field.change, tip=field.label)
        if self._is_selected(field):
            screen.box(box, None, "accent")
        x, room = box.x + self.pad, box.w - 2 * self.pad
        y = screen.paragraph(field.label.upper(), (x, box.y + self.pad), room, "heading", "muted")
        text = "\n".join(self._lines_of(field, room))
        screen.paragraph(text, (x, y), box.w, color="text" if field.value else "muted")

    def _lines_of(self, field: FieldRow, room: int) -> Sequence[str]:
        lines = self.screen.wrap(field.value, room - self.screen.width(" …"))
        if len(lines) > _MOST_LINES:
            return [*lines[: _MOST_LINES - 1], lines[_MOST_LINES - 1] + " …"]
        return lines or ["–"]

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
        """A place for each word, from left to right and then on the next line."""
        x = y = bottom = 0
        for part in sentence:
            words: Sequence[Chip | str] = part.split() if isinstance(part, str) else [part]
            for word in words:
                wide = min(self._width(word), width)
                if x and x + wide > width:
                    x, y = 0, bottom + self.gap
                box = Rect(x, y, wide, self._tall(word, wide))
                yield word, box
                x, bottom = box.right + self.gap, max(bottom, box.bottom)

    def _width(self, word: Chip | str) -> int:
        if isinstance(word, str):
            return self.screen.width(word)
        if not word.text:
            return self._side(word)
        return self._indent(word) + self.screen.width(word.text) + self.pad

    def _indent(self, chip: Chip) -> int:
        return self.line if chip.icon or chip.sprite else self.pad - self.screen.px(1)

    def _side(self, chip: Chip) -> int:
        """Of the square round its picture. A sprite with no words must be large enough to know."""
        return self.screen.px(38) if chip.is_large else self.line

    def _tall(self, word: Chip | str, width: int) -> int:
        """A chip that is wider than the panel wraps."""
        if isinstance(word, str):
            return self.line
        if not word.text:
            return self._side(word)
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
        side, indent = self._side(word), self._indent(word)
        middle = rect.x + side // 2, rect.y + side // 2
        if word.sprite:
            sprites.draw(screen.surface, word.sprite, middle, side * 0.8, folder=word.folder)
        elif word.icon:
            draw_icon(screen, word.icon, middle, self.line * 0.5, "accent" if word.grip else "text")
        screen.paragraph(
            word.text, (rect.x + indent, rect.y + screen.px(3)), rect.w - indent - self.gap
        )

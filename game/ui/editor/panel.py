"""The editor's side panel: tabs, a page of cards, and the keys that tune its dials."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from game.gfx import widgets
from game.gfx.screen import Screen, Zone
from game.instruments.dial_rows import DialRows
from game.instruments.form import Dial, Form, Row, Sentence, dials_of
from game.sandbox.world import BodyPlan
from game.sim.constant import Value
from game.text.language import _
from game.text.phrases import tr
from game.ui import dialogs
from game.ui.editor.asking import Asking
from game.ui.editor.bench import Part
from game.ui.editor.body_page import BodyPage
from game.ui.editor.challenge_page import ChallengePage
from game.ui.editor.events_page import EventsPage
from game.ui.editor.hand import Hand
from game.ui.editor.labelling import Labelling
from game.ui.editor.own_cards import OwnCards
from game.ui.editor.words import Words
from game.ui.editor.world_page import WorldPage

_TABS = {
    _("Things"): _("The rules and constants of what is selected"),
    _("World"): _("Title, gravity, backdrop, grid and saving"),
    _("Events"): _("Touches and measures"),
    _("Challenge"): _("Make this world a challenge"),
}


class BuildPanel:
    def __init__(self, words: Words, hand: Hand) -> None:
        self.words, self.bench = words, words.bench
        pages = (
            BodyPage(words, hand),
            WorldPage(words),
            EventsPage(words),
            ChallengePage(words, hand),
        )
        self._pages: list[Callable[[], list[Row]]] = [page.rows for page in pages]
        self._own = OwnCards(words)
        self.scroller = widgets.Scroller()
        self._knobs = DialRows(words.shell.controls, self.select, self._tweak)
        self._tab, self._selected, self._wants_reveal = 0, "", False
        self._selections = self.bench.selections

    def rows(self) -> list[Row]:
        if self._selections != self.bench.selections:  # something was picked, so show it
            self._selections = self.bench.selections
            self.show(0 if self.bench.selection else self._tab)
        rows = self._pages[self._tab]()
        if self._tab == 0 and len(self.bench.selection) == 1:
            rows = self._with_figure(rows, self.bench.selection[0])
        if self._tab == 0 and self.bench.selection:
            return [*rows, *self._own.places()]
        if self._tab < 2 and self.bench.world.constants:
            return [self._own.constants(with_names=self._tab == 1), *rows]
        return [*rows, self._own.constants(with_names=True)] if self._tab == 1 else rows

    def _with_figure(self, rows: list[Row], part: Part) -> list[Row]:
        """Under its name, the ways to measure and label it; and last, its labels."""
        labelling = Labelling(self.words)
        chips: Sentence = [labelling.chip(part)]
        if isinstance(part, BodyPlan):
            if part.template:
                return rows
            chips.insert(0, Asking(self.words, part).chip())
        return [rows[0], chips, *rows[1:], *labelling.cards(part.name)]

    def show(self, tab: int) -> None:
        self._tab, self.scroller.offset = tab, 0

    # The selected dial, which the arrow keys turn.

    def dial(self) -> Dial | None:
        dials = list(dials_of(self.rows()))
        return next(
            (d for d in dials if d.knob.name == self._selected), dials[0] if dials else None
        )

    def select(self, name: str) -> None:
        self._selected = name
        self.bench.playback.select(name)

    def select_next(self, way: int) -> None:
        if dial := self.dial():
            names = [each.knob.name for each in dials_of(self.rows())]
            self.select(names[(names.index(dial.knob.name) + way) % len(names)])
            self._wants_reveal = True

    def nudge(self, way: int) -> None:
        if dial := self.dial():
            knob, stride = dial.knob, self.words.shell.controls.keyboard.stride
            dial.turn(knob.constant.nudged(knob.value, way * stride), knob.name)

    def restore_default(self) -> None:
        if dial := self.dial():
            dial.turn(dial.knob.constant.default, "")

    def type_value(self) -> None:
        if (dial := self.dial()) is None:
            return
        constant, turn = dial.knob.constant, dial.turn
        if constant.is_switch:
            self.nudge(1)
        elif constant.choices:
            now = str(dial.knob.value)
            self.words.choice("", now, constant.choices, lambda value: turn(value, "")).click()
        elif self._own.can_tie(dial):
            self._own.ask_for(dial)
        else:
            dialogs.ask_for_value(self.words.shell, dial.knob, lambda value: turn(value, ""))

    def _tweak(self, values: Mapping[str, Value]) -> None:
        for dial in dials_of(self.rows()):
            if dial.knob.name in values:
                dial.turn(values[dial.knob.name], "")

    # Drawing.

    def draw(self, screen: Screen, rect: Rect) -> None:
        rows, dial, pad = self.rows(), self.dial(), screen.px(8)
        top = self._draw_tabs(screen, rect.inflate(-2 * pad, -pad)) + pad
        form = Form(
            screen, self._knobs, dial.knob.name if dial else "", self.bench.playback.history
        )
        with self.scroller.view(screen, Rect(rect.x, top, rect.w, rect.bottom - top)) as y:
            self.scroller.bottom = form.draw(rows, rect.x + pad, y, rect.w - 2 * pad - screen.px(2))
            if self._wants_reveal and form.selected_rect:
                self.scroller.reveal(form.selected_rect)
            self._wants_reveal = False

    def _draw_tabs(self, screen: Screen, room: Rect) -> int:
        """In one row, or else in two. Returns the y below them."""
        widths = [screen.width(tr(label), "small") + screen.px(8) for label in _TABS]
        across = len(_TABS) if sum(widths) <= room.w else 2
        tab = Rect(room.topleft, (0, screen.height("small") + screen.px(14)))
        for n, (label, tip) in enumerate(_TABS.items()):
            tab.w = room.w * widths[n] // sum(widths) if across > 2 else room.w // 2
            is_lit = n == self._tab or tab.collidepoint(screen.mouse)
            screen.text(tr(label), tab.center, "small", "text" if is_lit else "muted", "center")
            line = Rect(tab.x, tab.bottom - screen.px(2), tab.w, screen.px(2))
            screen.box(line, "accent" if n == self._tab else "edge", radius=0)
            screen.add_zone(Zone(tab.copy(), click=partial(self.show, n), tip=tr(tip)))
            bottom = tab.bottom
            tab.topleft = tab.topright if (n + 1) % across else (room.x, tab.bottom)
        return bottom

"""A menu whose cards are narrowed down by typing."""

from pygame import Rect

from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.gfx.text_field import TextField
from game.text.phrases import tr
from game.ui.overlays.menu import Menu, Tile


class SearchedMenu(Menu):
    field: TextField

    def __init__(self, controls: Controls, cards: list[Tile], current: object, title: str) -> None:
        super().__init__(controls, cards, current, title)
        self.field = TextField(style="body", rows=1, longest=100)
        self._all, self._sought = cards, ""

    def _narrow(self) -> None:
        """The cursor goes to the first whose title matches, so that Enter opens the likeliest."""
        if self.field.text != self._sought:
            self._sought, self._rects, self.scroller.offset = self.field.text, [], 0
            self.cards = [
                c for c in self._all if self.is_sought(c.chapter, c.title, c.tip, c.words)
            ]
            self.cursor = next((n for n, c in enumerate(self.cards) if self.is_sought(c.title)), 0)

    def on_action(self, action: str) -> None:
        self._narrow()
        if self.cards or action == "menu":
            super().on_action(action)

    def draw(self, screen: Screen) -> None:
        self._narrow()
        room = self.draw_page(screen, self.title)
        self.field.placeholder = tr("Search: incline, pulley, friction…")
        width = min(room.w - screen.px(16), screen.px(520))
        top = self.field.draw(screen, room.topleft, width).bottom + screen.px(10)
        if self.cards:
            self.draw_cards(screen, Rect(room.x, top, room.w, max(1, room.bottom - top)))
        else:
            self._is_developing = False
            screen.text(tr("Nothing was found."), (room.x, top), color="muted")

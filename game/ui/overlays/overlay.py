"""The base of everything that opens over the window."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import Rect

from game.gfx import widgets
from game.gfx.screen import Screen, Zone

if TYPE_CHECKING:
    from game.ui.app import App


class Overlay:
    covers = True  # it fills the window, and the scene waits
    takes_text = False

    def __init__(self, app: App) -> None:
        self.app = app
        self.scroller = widgets.Scroller()

    @property
    def is_settled(self) -> bool:
        return not self.scroller.has_moved

    def draw(self, screen: Screen) -> None:
        raise NotImplementedError

    def on_action(self, action: str) -> None:
        """A key was pressed: `action` is the name of what that key usually does."""

    def on_text(self, text: str) -> None:
        """Characters were typed."""

    def draw_page(self, screen: Screen, title: str) -> Rect:
        """A full page with a title and a close button. Returns the room under the title."""
        screen.surface.fill(screen.colors["world"])
        screen.add_zone(Zone(screen.rect.copy()))
        room = screen.rect.inflate(-screen.px(48), -screen.px(28))
        width = self.app.action_button_width(screen, "close")
        close = self.app.action_button(screen, (room.right - width, room.y), "close")
        screen.text(
            title,
            (room.x, close.centery),
            "title",
            anchor="midleft",
            room=room.w - width - screen.px(12),
        )
        top = close.bottom + screen.px(10)
        return Rect(room.x, top, room.w + screen.px(16), screen.rect.bottom - top - screen.px(6))

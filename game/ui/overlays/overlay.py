"""The base of everything that opens over the window."""

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.gfx.text_field import TextField


class Overlay:
    covers = True  # it fills the window, and the scene waits

    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self.scroller = widgets.Scroller()
        self.field: TextField | None = None  # while it has one, keys are text
        self.is_closed = False

    @property
    def is_settled(self) -> bool:
        """False while it wants to be drawn again, though nothing has happened."""
        return not self.scroller.has_moved

    def close(self) -> None:
        self.is_closed = True

    def draw(self, screen: Screen) -> None:
        raise NotImplementedError

    def work(self, seconds: float) -> None:
        """Called in every frame, with the time that it may take."""

    def on_action(self, action: str) -> None:
        """A key was pressed: `action` is the name of what that key usually does."""

    def is_sought(self, *texts: str) -> bool:
        """Whether the texts have every word that has been typed in the field."""
        all_of_it = " ".join(texts).casefold()
        return not self.field or all(w in all_of_it for w in self.field.text.casefold().split())

    def draw_page(self, screen: Screen, title: str) -> Rect:
        """A full page with a title and a close button. Returns the room under the title."""
        screen.surface.fill(screen.colors["world"])
        screen.add_zone(Zone(screen.rect.copy()))
        room = screen.rect.inflate(-screen.px(48), -screen.px(28))
        width = self.controls.button_width(screen, "close")
        close = self.controls.button(screen, (room.right - width, room.y), "close")
        screen.text(
            title,
            (room.x, close.centery),
            "title",
            anchor="midleft",
            room=room.w - width - screen.px(12),
        )
        top = close.bottom + screen.px(10)
        return Rect(room.x, top, room.w + screen.px(16), screen.rect.bottom - top - screen.px(6))

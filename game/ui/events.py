"""From pygame's events to what the application does about them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.gfx.screen import Zone

if TYPE_CHECKING:
    from game.ui.app import App

# While text is typed, these are the only keys that are not text.
_EDITING = ("type", "default", "close", "quit")


class Events:
    def __init__(self, app: App) -> None:
        self.app = app
        self.pointer_is_fresh = False  # it has moved since the keys last steered
        self._dragged: Zone | None = None
        self._is_opening_key_down = False  # the key that opens a prompt is not typed into it

    @property
    def is_dragging(self) -> bool:
        return self._dragged is not None

    def handle(self, event: pygame.event.Event) -> None:
        app = self.app
        match event.type:
            case pygame.QUIT:
                app.quit()
            case pygame.KEYDOWN:
                before = app.overlay
                self.on_key(app.keyboard.press(event))
                self._is_opening_key_down = app.overlay is not before
            case pygame.KEYUP:
                app.keyboard.release(event)
                self._is_opening_key_down = False
            case pygame.TEXTINPUT if app.overlay and not self._is_opening_key_down:
                app.overlay.on_text(event.text)
            case pygame.MOUSEMOTION:
                app.screen.mouse, self.pointer_is_fresh = event.pos, True
                if self._dragged and self._dragged.drag:
                    self._dragged.drag(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button in (
                pygame.BUTTON_LEFT,
                pygame.BUTTON_RIGHT,
            ):
                app.screen.mouse = event.pos
                self._press(event.button)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.end_drag()
            case pygame.MOUSEWHEEL if event.y:
                zone = app.screen.zone_at(app.screen.mouse, wheel=True)
                if zone and zone.wheel:
                    zone.wheel(max(-5, min(event.y, 5)))
            case pygame.WINDOWFOCUSLOST:
                app.keyboard.release_all()
                self.end_drag()
            case pygame.WINDOWLEAVE if not self._dragged:
                app.screen.mouse = (-1, -1)
            case pygame.KEYMAPCHANGED:
                app.keyboard.read_layout()
            case pygame.DROPFILE:
                app.open_file(Path(event.file))

    def on_key(self, action: str | None) -> None:
        overlay = self.app.overlay
        if action and (not (overlay and overlay.takes_text) or action in _EDITING):
            self.app.do(action)

    def end_drag(self) -> None:
        zone, self._dragged = self._dragged, None
        if zone and zone.release:
            zone.release()

    def forget_drag(self) -> None:
        """The scene that was being dragged in has gone."""
        self._dragged = None
        self.app.screen.zones = []

    def _press(self, button: int) -> None:
        app = self.app
        at = app.screen.mouse
        zone = app.screen.zone_at(at)
        self.end_drag()
        if app.is_blank:
            app.is_blank = False
        elif zone and button == pygame.BUTTON_RIGHT:
            if zone is app.stage.world.zone:
                app.stage.world.mouse.right_click(at)
        elif zone and zone.drag:
            self._dragged = zone
            zone.drag(at)
        elif zone and zone.click:
            zone.click()

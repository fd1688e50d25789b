"""A question, and a field for its answer."""

import contextlib
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.gfx.text_field import TextField
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay


class Prompt(Overlay):
    """If `accept` raises a UserError, the prompt shows it and keeps what was typed.

    `reading` says how what has been typed so far will be understood, in place of the note.
    """

    covers = False
    field: TextField

    def __init__(
        self,
        controls: Controls,
        question: str,
        accept: Callable[[str], object],
        note: str = "",
        field: TextField | None = None,
        reading: Callable[[str], str] | None = None,
    ) -> None:
        super().__init__(controls)
        self.question, self.accept, self.note, self.reading = question, accept, note, reading
        self.field = field or TextField()
        self.other_button: tuple[str, Callable[[], object]] | None = None  # its label and its click
        self._refused: tuple[str, str] | None = None  # what was typed, and the complaint

    def on_action(self, action: str) -> None:
        if action == "type":
            try:
                self.accept(self.field.text.strip())
                self.close()
            except UserError as error:
                self._refused = self.field.text, str(error)

    def _remark(self) -> tuple[str, str]:
        """The text under the field, and its colour."""
        if self._refused and self._refused[0] == self.field.text:
            return self._refused[1], "wrong"
        typed, read = self.field.text.strip(), ""
        if self.reading and typed:
            with contextlib.suppress(UserError):  # it may be only half typed
                read = self.reading(typed)
        return (read, "accent") if read else (self.note, "muted")

    def draw(self, screen: Screen) -> None:
        screen.add_zone(Zone(screen.rect.copy(), click=self.close))
        pad, width = screen.px(14), min(screen.px(600), screen.rect.w - screen.px(80))
        remark, color = self._remark()
        heights = (
            screen.paragraph_height(self.question, width, "strong"),
            self.field.height(screen, width),
            screen.paragraph_height(remark, width),
            widgets.button_height(screen),
        )
        card = Rect(0, 0, width + 2 * pad, sum(heights) + 4 * pad)
        card.midtop = screen.rect.centerx, screen.rect.h // 4
        card.clamp_ip(screen.rect)
        screen.box(card, "panel", "accent", radius=10)
        screen.add_zone(Zone(card.copy()))
        x = card.x + pad
        y = screen.paragraph(self.question, (x, card.y + pad), width, "strong") + pad // 2
        y = self.field.draw(screen, (x, y), width).bottom + pad // 2
        y = screen.paragraph(remark, (x, y), width, color=color) + pad
        accept = widgets.button(screen, (x, y), tr("OK"), partial(self.on_action, "type"), "Enter")
        close = self.controls.button(screen, (accept.right + pad // 2, y), "close")
        if self.other_button:
            widgets.button(screen, (close.right + pad // 2, y), *self.other_button)

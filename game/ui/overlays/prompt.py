"""A line of text to type. While it is open, keys are text."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.gfx import widgets
from game.gfx.screen import Screen, Zone
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay

if TYPE_CHECKING:
    from game.ui.app import App

_LONGEST = 300


class Prompt(Overlay):
    """If `accept` raises a UserError, the prompt shows it and keeps what was typed."""

    covers = False
    takes_text = True

    def __init__(
        self, app: App, question: str, accept: Callable[[str], object], note: str = ""
    ) -> None:
        super().__init__(app)
        self.question, self.accept, self.note = question, accept, note
        self.text = self.complaint = ""

    def on_text(self, text: str) -> None:
        self.text = (self.text + "".join(filter(str.isprintable, text)))[:_LONGEST]

    def on_action(self, action: str) -> None:
        if action == "default":
            self.text = self.text[:-1]
        elif action == "type":
            self.app.overlay = None
            try:
                self.accept(self.text.strip())
            except UserError as error:
                self.app.overlay, self.complaint = self, str(error)

    def draw(self, screen: Screen) -> None:
        screen.add_zone(Zone(screen.rect.copy(), click=partial(self.app.do, "close")))
        pad, width = screen.px(14), min(screen.px(600), screen.rect.w - screen.px(80))
        note, typed = (
            self.complaint or self.note,
            screen.wrap(self.text, width - 2 * pad, "lead")[-3:] or ("",),
        )
        field_height = len(typed) * screen.height("lead") + pad
        text_height = screen.paragraph_height(
            self.question, width, "strong"
        ) + screen.paragraph_height(note, width)
        card = Rect(
            0,
            0,
            width + 2 * pad,
            text_height + field_height + widgets.button_height(screen) + 4 * pad,
        )
        card.center = self.app.stage.world_rect.center
        card.clamp_ip(screen.rect)
        screen.box(card, "panel", "accent", radius=10)
        screen.add_zone(Zone(card.copy()))
        x = card.x + pad
        field = Rect(
            x,
            screen.paragraph(self.question, (x, card.y + pad), width, "strong") + pad // 2,
            width,
            field_height,
        )
        screen.box(field, "world", "edge")
        for row, line in enumerate(typed):
            end = screen.text(
                line, (x + pad, field.y + pad // 2 + row * screen.height("lead")), "lead"
            )
        screen.surface.fill(screen.colors["accent"], (end.right + 1, end.y, screen.stroke(), end.h))
        y = (
            screen.paragraph(
                note,
                (x, field.bottom + pad // 2),
                width,
                color="wrong" if self.complaint else "muted",
            )
            + pad
        )
        accept = widgets.button(screen, (x, y), tr("OK"), partial(self.on_action, "type"), "Enter")
        self.app.action_button(screen, (accept.right + pad // 2, y), "close")

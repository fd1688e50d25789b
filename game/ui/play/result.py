"""The card at the end of a level: its stars, and the ways on."""

from functools import partial

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.quest.level import Level
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay
from game.ui.play import hud

_PASSED_ON = (
    "restart",
    "reset",
    "map",
    "explain",
    "menu",
    "back",
    "help",
    "options",
    "page_up",
    "page_down",
)


class Result(Overlay):
    covers = False

    def __init__(
        self, controls: Controls, level: Level, stars: tuple[bool, ...], note: str
    ) -> None:
        super().__init__(controls)
        self.level, self.stars, self.note = level, stars, note

    def on_action(self, action: str) -> None:
        if action in ("type", "pause"):
            action = "page_down" if self.level.is_won else "restart"
        if action in _PASSED_ON:
            self.close()
            self.controls.do(action)

    def draw(self, screen: Screen) -> None:
        screen.add_zone(Zone(screen.rect.copy()))
        pad, star = screen.px(18), screen.px(56)
        width = min(screen.rect.w - 4 * pad, screen.px(600 if screen.projector else 420))
        title = tr("Level won!") if self.level.is_won else tr(self.level.defeat)
        note, buttons = self.note, self._buttons()
        indent, step = screen.height() + screen.px(5), widgets.button_height(screen) + screen.px(6)
        height = (
            screen.paragraph_height(title, width, "title")
            + star
            + sum(screen.paragraph_height(tr(goal), width - indent) for goal in self.level.goals)
            + screen.paragraph_height(note, width)
            + len(buttons) * step
            + 2 * pad
        )
        room = Rect(0, 0, width, height)
        room.center = screen.rect.center
        screen.box(room.inflate(2 * pad, 2 * pad), "panel", "accent", radius=14)
        color = "gold" if self.level.is_won else "wrong"
        y = screen.paragraph(title, room.midtop, width, "title", color, "midtop")
        hud.draw_stars(screen, (room.centerx, y + star // 2 + pad // 4), star, sum(self.stars))
        y += star + pad
        for goal, is_met in zip(self.level.goals, self.stars, strict=True):
            y = hud.draw_goal(screen, Rect(room.x, y, width, 0), goal, is_met)
        y = screen.paragraph(note, (room.x, y + pad // 2), width, color="accent") + pad // 2
        for n, (action, label) in enumerate(buttons):
            press, key = partial(self.on_action, action), self.controls.key_label(action)
            widgets.button(screen, (room.x, y + n * step), label, press, key, n == 0, width)

    def _buttons(self) -> list[tuple[str, str]]:
        always = [
            ("restart", tr("Try again")),
            ("explain", tr("See how it works")),
            ("map", tr("Map")),
        ]
        return [("type", tr("Onward")), *always] if self.level.is_won else always

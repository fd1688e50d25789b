"""The card at the end of a level: its stars, and the ways on."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.gfx import widgets
from game.gfx.screen import Screen, Zone
from game.physics.clock import FPS
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay
from game.ui.play import hud
from game.ui.play.keys import EXPLAIN, MAP

if TYPE_CHECKING:
    from game.ui.play.quest_mode import QuestMode


class Result(Overlay):
    covers = False

    def __init__(self, quest: QuestMode, stars: tuple[bool, bool, bool], is_record: bool) -> None:
        super().__init__(quest.app)
        self.quest, self.stars, self.is_record = quest, stars, is_record
        self.level, self.was_practice = quest.level, quest.is_practice

    def on_action(self, action: str) -> None:
        goes_on = action in ("type", "pause")
        if action == "page_down" or (goes_on and self.level.is_won):
            self.quest.turn_page(1)
        elif goes_on:
            self.quest.retry()
        elif action in ("restart", "reset", MAP, EXPLAIN):
            self.quest.on_action(action)
        elif action in ("menu", "back", "page_up", "help", "options"):
            self.app.overlay = None
            self.app.do(action)

    def draw(self, screen: Screen) -> None:
        screen.add_zone(Zone(screen.rect.copy()))
        pad, star = screen.px(18), screen.px(56)
        width = min(screen.rect.w - 4 * pad, screen.px(600 if screen.projector else 420))
        title = tr("Level won!") if self.level.is_won else tr(self.level.defeat)
        note, buttons = self._note(), self._buttons()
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
            press, key = partial(self.on_action, action), self.app.key_label(action)
            widgets.button(screen, (room.x, y + n * step), label, press, key, n == 0, width)

    def _buttons(self) -> list[tuple[str, str]]:
        always = [("restart", tr("Try again")), (EXPLAIN, tr("See how it works")), (MAP, tr("Map"))]
        return [("type", tr("Onward")), *always] if self.level.is_won else always

    def _note(self) -> str:
        if not self.level.is_won:
            return tr("Space pauses the game while you think, and costs no star.")
        if self.was_practice:
            return tr("With rewind, slow motion or prediction, a run earns one star.")
        seconds, best = round(self.level.clock, 1), self.quest.best
        if self.is_record or best is None:
            return tr("{seconds} s. Your best run yet!", seconds=seconds)
        return tr(
            "{seconds} s. Best run: {best} s.", seconds=seconds, best=round(best.frames / FPS, 1)
        )

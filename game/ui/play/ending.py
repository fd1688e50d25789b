"""The last page: a parade of everything that was met on the way."""

from collections.abc import Callable

from game.gfx import sprites, widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.physics.vector import CVector
from game.quest import LEVELS
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay

_PARADE = ("dragon", "gem", "car", "egg", "ship_red", "flyer", "ring", "crate", "ship_gold", "bug")


class Ending(Overlay):
    def __init__(self, controls: Controls, stars: int, show_map: Callable[[], object]) -> None:
        super().__init__(controls)
        self.stars, self.show_map, self._is_still = stars, show_map, False
        self._turned = 0.0  # degrees

    @property
    def is_settled(self) -> bool:
        return self._is_still

    def on_action(self, action: str) -> None:
        if action in ("type", "pause", "page_down", "map"):
            self.show_map()
        elif action == "menu":
            self.close()
            self.controls.do(action)

    def draw(self, screen: Screen) -> None:
        room = self.draw_page(screen, tr("Dragon Master"))
        x, width = screen.rect.centerx, min(room.w - screen.px(40), screen.px(820))
        self._draw_parade(screen, CVector(x, room.y + room.h * 0.23), room.h * 0.16)
        stars, most = self.stars, 3 * len(LEVELS)
        last_word = (
            tr("Every star is yours. Now race your ghosts, or write a scene of your own.")
            if stars == most
            else tr("There are stars still to win, and your ghosts are waiting for a race.")
        )
        y = room.y + round(room.h * 0.47)
        for text, style, color in (
            (tr("You are the Dragon Master!"), "huge", "gold"),
            (tr("The Glitch King is gone, and everything moves as it should."), "lead", "text"),
            (tr("Stars: {done} of {all}", done=stars, all=most), "title", "gold"),
            (last_word, "body", "muted"),
        ):
            y = screen.paragraph(text, (x, y), width, style, color, "midtop") + screen.px(6)
        label, key = tr("Map"), self.controls.key_label("type")
        at = x - widgets.button_width(screen, label, key) // 2, y + screen.px(4)
        widgets.button(screen, at, label, self.show_map, key, on=True)

    def _draw_parade(self, screen: Screen, centre: CVector, radius: float) -> None:
        self._is_still = not screen.is_lively
        self._turned += 0 if self.is_settled else 0.4
        sprites.draw(screen.surface, "master", centre, radius * 1.2)
        for n, sprite in enumerate(_PARADE):
            across, down = CVector.fromAngle(self._turned + n * 360 / len(_PARADE), radius)
            sprites.draw(screen.surface, sprite, centre + (across * 2.4, down), radius * 0.55)

"""The page at the end of an act: a parade of everything that was met on the way."""

from collections.abc import Callable

from pygame import Rect

from game.formats.progress import Progress
from game.gfx import bursts, sprites, widgets
from game.gfx.controls import Controls
from game.gfx.scenery import draw_scenery
from game.gfx.screen import Screen, Zone
from game.physics.vector import CVector
from game.quest import LEVELS, Act
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay


class Ending(Overlay):
    def __init__(
        self, controls: Controls, progress: Progress, act: Act, go_on: Callable[[], object]
    ) -> None:
        super().__init__(controls)
        self.stars, self.act, self.go_on = progress.total_stars(), act, go_on
        self._is_all_won = all(map(progress.stars, range(len(LEVELS))))  # none was skipped
        self._frame, self._is_still = 0, False

    @property
    def is_settled(self) -> bool:
        return self._is_still

    def on_action(self, action: str) -> None:
        if action in ("type", "pause", "page_down"):
            self.go_on()
        elif action in ("menu", "map"):
            self.close()
            self.controls.do(action)

    def draw(self, screen: Screen) -> None:
        self._is_still = not screen.is_lively
        self._frame += screen.is_lively
        room, pad = screen.rect, screen.px(16)
        screen.add_zone(Zone(room.copy()))
        draw_scenery(screen, room, self.act.backdrop, (-2 * self._frame, 0))
        self._draw_parade(screen, CVector(room.centerx, room.h * 0.27), room.h * 0.16)
        if screen.is_lively:
            bursts.draw_fireworks(screen, room, self._frame % bursts.CONFETTI_FRAMES)
            bursts.draw_confetti(screen, room, self._frame % bursts.CONFETTI_FRAMES)
        lines, width = self._lines(), min(room.w - 4 * pad, screen.px(820))
        height = sum(screen.paragraph_height(text, width, style) for text, style, _color in lines)
        box = Rect(0, 0, width, height + pad + widgets.button_height(screen))
        box.midbottom = room.centerx, room.bottom - 3 * pad
        widgets.plate(screen, box.inflate(2 * pad, 2 * pad))
        y = box.y
        for text, style, color in lines:
            y = screen.paragraph(text, (box.centerx, y), width, style, color, "midtop")
        label, key = tr("Onward"), self.controls.key_label("type")
        at = box.centerx - widgets.button_width(screen, label, key) // 2, y + pad
        widgets.button(screen, at, label, self.go_on, key, on=True)

    def _lines(self) -> list[tuple[str, str, str]]:
        most, is_last = 3 * len(LEVELS), self._is_all_won
        last_word = (
            tr("Every star is yours. Now race your ghosts, or build a level of your own.")
            if self.stars == most
            else tr("There are stars still to win, and your ghosts are waiting for a race.")
        )
        return [
            (tr("You are the Dragon Master!") if is_last else tr(self.act.title), "huge", "gold"),
            (tr(self.act.ending), "lead", "text"),
            (tr("Stars: {done} of {all}", done=self.stars, all=most), "title", "gold"),
            (last_word * is_last, "body", "muted"),
        ]

    def _draw_parade(self, screen: Screen, centre: CVector, radius: float) -> None:
        parade = ["dragon_side", *(level.icon for level in LEVELS if level.act == self.act)]
        sprites.draw(screen.surface, "master", centre, radius * 1.2)
        for n, sprite in enumerate(parade):
            across, down = CVector.fromAngle(self._frame * 0.4 + n * 360 / len(parade), radius)
            sprites.draw(screen.surface, sprite, centre + (across * 2.4, down), radius * 0.55)

"""A card that stands while something long is worked out. Esc gives that up."""

from collections.abc import Iterator

from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.replay.steps import work_on
from game.text.phrases import tr
from game.ui import cards
from game.ui.overlays.overlay import Overlay


class Waiting(Overlay):
    """The scene waits, and the last picture stays behind the card."""

    def __init__(self, controls: Controls, steps: Iterator[None]) -> None:
        super().__init__(controls)
        self._steps = steps

    def work(self, seconds: float) -> None:
        if work_on(self._steps, seconds):
            self.close()

    def draw(self, screen: Screen) -> None:
        screen.add_zone(Zone(screen.rect.copy()))
        cards.draw_notice(
            screen, screen.rect.move(0, screen.rect.h // 3), tr("Working it out…"), None
        )

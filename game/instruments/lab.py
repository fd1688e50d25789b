"""The instruments, for a program that has its own pygame loop.

pygame is imported late here, so that `from game import *` works without it.
"""

from __future__ import annotations

import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from game.instruments.watched import Watched, variable_name
from game.physics.game_object import CGameObject
from game.text.language import _
from game.text.phrases import tr

if TYPE_CHECKING:
    import pygame

_PIXELS_A_FRAME = 3  # of an animation, which so stands still while the game is paused


class Lab:
    """Sliders, arrows, trails and a graph, drawn over a pygame program of your own.

    F1 opens and closes the lab. This is where its lines go in your loop:

        lab = Lab()
        lab.watch(ship)
        while running:
            for event in pygame.event.get():
                if lab.handle(event):
                    continue
            if not lab.paused:
                ship.update()
            render(ship, screen)
            lab.draw(screen)
    """

    def __init__(self) -> None:
        from game.instruments.lab_panel import LabPanel

        self._watched = Watched()
        self._panel = LabPanel(self._watched)

    @property
    def paused(self) -> bool:
        """While this is True, skip your own updates. A single step makes it False for a frame."""
        return self._panel.is_paused and not self._panel.is_stepping

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._panel.is_paused = paused

    def watch(self, mover: object) -> None:
        """Show an object's constants, arrows, trail and graph, until it dies.

        It can be a game object, or an object of any class of yours that has `mX` and `mY`.
        """
        self._watched.watch(mover, variable_name(mover, sys._getframe(1)))

    def tune(
        self, owner: object, name: str, low: float | None = None, high: float | None = None
    ) -> None:
        """Put a number or a switch of yours in the panel, so that it can be changed as you play.

        `owner` is any object, module or dictionary, and `name` is the attribute or key, as in
        `lab.tune(settings, "gravity", 0, 2)`. You can leave out the range, `low` to `high`.
        """
        self._watched.tune(owner, variable_name(owner, sys._getframe(1)), name, low, high)

    def handle(self, event: pygame.event.Event) -> bool:
        """Offer the lab a pygame event, and return True if it took it. Closed, it takes only F1."""
        return self._panel.handle(event)

    def draw(self, screen: pygame.Surface) -> None:
        """Draw the lab. Call this once in each frame, after everything else has been drawn.

        The graph counts 60 of these calls as one second.
        """
        if not self.paused:
            self._watched.note_frame()
        self._panel.draw(screen)


def render(mover: CGameObject, screen: pygame.Surface) -> None:
    """Draw a game object on a pygame surface, at its position and turned to its heading.

    Its sprite is drawn `size` pixels wide. A dead object is not drawn.
    """
    from game.instruments.figures import draw_alone

    if not isinstance(mover, CGameObject):
        message = _("Give render() a game object first, and then the surface: {line}")
        raise TypeError(tr(message, line="render(ship, screen)"))
    program = sys._getframe(1).f_globals.get("__file__")  # its own pictures lie beside it
    reach = math.hypot(mover.mX, mover.mY)
    if not mover.mIsDead and math.isfinite(reach):
        draw_alone(screen, mover, int(reach / _PIXELS_A_FRAME), Path(program or "").parent)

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
    """Live constants, arrows, trails and a graph, over any pygame program. F1 opens it.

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
        """While this is True, leave out your update. A step makes it False for one frame."""
        return self._panel.is_paused and not self._panel.is_stepping

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._panel.is_paused = paused

    def watch(self, mover: object) -> None:
        """Show its Constants, arrows, trail and graph, until it dies. It needs `mX` and `mY`."""
        self._watched.watch(mover, variable_name(mover, sys._getframe(1)))

    def tune(
        self, owner: object, name: str, low: float | None = None, high: float | None = None
    ) -> None:
        """Put a number in the panel: an attribute of any object or module, or a key of a dict."""
        self._watched.tune(owner, variable_name(owner, sys._getframe(1)), name, low, high)

    def handle(self, event: pygame.event.Event) -> bool:
        """Returns whether the lab took the event. Closed, it takes F1 alone."""
        return self._panel.handle(event)

    def draw(self, screen: pygame.Surface) -> None:
        """Call it once a frame, after all else is drawn."""
        if not self.paused:
            self._watched.note_frame()
        self._panel.draw(screen)


def render(mover: CGameObject, screen: pygame.Surface) -> None:
    """Draw its sprite, `size` pixels wide, centred on its position and turned to its heading."""
    from game.instruments.figures import draw_alone

    if not isinstance(mover, CGameObject):
        message = _("Give render() a game object first, and then the surface: {line}")
        raise TypeError(tr(message, line="render(ship, screen)"))
    program = sys._getframe(1).f_globals.get("__file__")  # its own pictures lie beside it
    reach = math.hypot(mover.mX, mover.mY)
    if not mover.mIsDead and math.isfinite(reach):
        draw_alone(screen, mover, int(reach / _PIXELS_A_FRAME), Path(program or "").parent)

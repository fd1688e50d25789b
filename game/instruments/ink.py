"""Lines drawn by hand. They are kept in the units of what they lie on, and so move with it."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Protocol

from pygame import Rect

from game.gfx import shapes
from game.gfx.compat import Pixel
from game.gfx.screen import Screen, Zone
from game.physics.vector import CVector
from game.sim.canvas import Point

_MOST_POINTS = 3000  # after which the oldest lines fade away


class Paper(Protocol):
    """A camera is one."""

    rect: Rect

    def to_screen_all(self, points: Sequence[Point]) -> Sequence[Pixel]: ...
    def to_world(self, at: Pixel, /) -> CVector: ...


class Ink:
    def __init__(self) -> None:
        self.lines: list[list[Point]] = []
        self._is_down = False

    def erase(self) -> None:
        self.lines, self._is_down = [], False

    def draw_lines(self, screen: Screen, paper: Paper, color: str) -> None:
        ink, width = screen.colors[color], screen.stroke(1.8)
        for line in self.lines:
            pixels = paper.to_screen_all(line)
            shapes.polyline(screen.surface, ink, pixels, width)
            for end in pixels[0], pixels[-1]:
                shapes.disc(screen.surface, ink, end, width / 2 + 0.5)

    def zone(self, paper: Paper) -> Zone:
        """A drag draws a line, and a right click takes one back."""
        move_to = partial(self._move_to, paper=paper)
        return Zone(
            paper.rect.copy(), drag=move_to, release=self._lift, right_click=self._take_back
        )

    def _move_to(self, at: Pixel, paper: Paper) -> None:
        if not self._is_down or not self.lines:
            self.lines, self._is_down = [*self.lines, []], True
        line = self.lines[-1]
        if not line or math.dist(paper.to_screen_all(line[-1:])[0], at) >= 3:
            line.append(tuple(paper.to_world(at)))
        while sum(map(len, self.lines)) > _MOST_POINTS:
            self.lines.pop(0)

    def _lift(self) -> None:
        self._is_down = False

    def _take_back(self, _at: Pixel) -> None:
        self.lines = self.lines[:-1]

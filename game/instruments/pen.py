"""A pen that draws on the picture. Its ink stays with the world when the view moves."""

import math

from game.gfx import shapes, widgets
from game.gfx.camera import Camera
from game.gfx.compat import Pixel
from game.gfx.screen import Screen, Zone
from game.sim.canvas import Point
from game.text.phrases import tr

_MOST_POINTS = 3000  # after which the oldest lines fade away


class Pen:
    def __init__(self) -> None:
        self.is_in_hand = False
        self.lines: list[list[Point]] = []
        self._is_down = False

    def toggle(self) -> None:
        self.is_in_hand ^= True

    def erase(self) -> None:
        self.lines, self._is_down = [], False

    def draw(self, screen: Screen, camera: Camera) -> None:
        area, ink = camera.rect, screen.colors["red"]
        with screen.clipped(area):
            for line in self.lines:
                pixels = camera.to_screen_all(line)
                shapes.polyline(screen.surface, ink, pixels, screen.stroke(1.8))
                for end in pixels[0], pixels[-1]:
                    shapes.disc(screen.surface, ink, end, screen.stroke(1.8) / 2 + 0.5)
            if not self.is_in_hand:
                return
            screen.box(area, None, "red", radius=0)
            screen.add_zone(
                Zone(
                    area.copy(),
                    drag=lambda at: self._move_to(at, camera),
                    release=self._lift,
                    right_click=lambda _at: self._take_back(),
                )
            )
            x, y = area.centerx - screen.px(90), area.y + screen.px(8)
            pen = widgets.button(
                screen, (x, y), tr("Pen"), self.toggle, on=True, tip=tr("Put the pen down")
            )
            if self.lines:
                tip = tr("A right click takes back one line")
                widgets.button(
                    screen, (pen.right + screen.px(6), y), tr("Erase"), self.erase, tip=tip
                )

    def _move_to(self, at: Pixel, camera: Camera) -> None:
        if not self._is_down or not self.lines:
            self.lines, self._is_down = [*self.lines, []], True
        line = self.lines[-1]
        if not line or math.dist(camera.to_screen(line[-1]), at) >= 3:
            line.append(tuple(camera.to_world(at)))
        while sum(map(len, self.lines)) > _MOST_POINTS:
            self.lines.pop(0)

    def _lift(self) -> None:
        self._is_down = False

    def _take_back(self) -> None:
        self.lines = self.lines[:-1]

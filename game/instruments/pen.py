"""A pen that draws on the picture. Its ink stays with the world when the view moves."""

from game.gfx import widgets
from game.gfx.camera import Camera
from game.gfx.screen import Screen
from game.instruments.ink import Ink
from game.text.phrases import tr


class Pen(Ink):
    def __init__(self) -> None:
        super().__init__()
        self.is_in_hand = False

    def toggle(self) -> None:
        self.is_in_hand = not self.is_in_hand

    def draw(self, screen: Screen, camera: Camera) -> None:
        area = camera.rect
        with screen.clipped(area):
            self.draw_lines(screen, camera, "red")
            if not self.is_in_hand:
                return
            screen.box(area, None, "red", radius=0)
            screen.add_zone(self.zone(camera))
            x, y = area.centerx - screen.px(90), area.y + screen.px(8)
            pen = widgets.button(
                screen, (x, y), tr("Pen"), self.toggle, on=True, tip=tr("Put the pen down")
            )
            if self.lines:
                tip = tr("A right click takes back one line")
                widgets.button(
                    screen, (pen.right + screen.px(6), y), tr("Erase"), self.erase, tip=tip
                )

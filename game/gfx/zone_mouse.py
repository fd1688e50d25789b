"""What the mouse does to the zones of a screen: it clicks them, drags them and turns the wheel."""

import pygame

from game.gfx.compat import Pixel
from game.gfx.screen import Screen, Zone

_MOST_TURNS = 5  # of the wheel, in one event


class ZoneMouse:
    """The window has one, and so does a Lab in a student's own loop."""

    def __init__(self) -> None:
        self.dragged: Zone | None = None  # it gets every move, until the button is let go

    def press(self, zone: Zone, button: int, at: Pixel) -> None:
        if button == pygame.BUTTON_RIGHT and zone.right_click:
            zone.right_click(at)
        elif button == pygame.BUTTON_LEFT and zone.drag:
            self.dragged = zone
            zone.drag(at)
        elif button == pygame.BUTTON_LEFT and zone.click:
            zone.click()

    def move(self, screen: Screen, to: Pixel) -> None:
        screen.mouse = to
        if self.dragged and self.dragged.drag:
            self.dragged.drag(to)

    def let_go(self) -> None:
        zone, self.dragged = self.dragged, None
        if zone and zone.release:
            zone.release()

    def forget(self) -> None:
        """End a drag without telling its zone, which has gone."""
        self.dragged = None

    def turn_wheel(self, screen: Screen, turns: int) -> None:
        zone = screen.zone_at(screen.mouse, wheel=True)
        if turns and zone and zone.wheel:
            zone.wheel(max(-_MOST_TURNS, min(turns, _MOST_TURNS)))

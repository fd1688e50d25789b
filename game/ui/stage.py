"""The layout of a screen. The plainest is the world alone, from edge to edge."""

from typing import Protocol

from pygame import Rect

from game.gfx.painter import Painter
from game.gfx.screen import Screen
from game.instruments.bars import draw_bars_beside
from game.instruments.world_view import WorldView
from game.replay.playback import Playback
from game.sim.inputs import Inputs
from game.ui import cards
from game.ui.cards import Hint


class Page(Protocol):
    """What a mode puts round the world."""

    latest_inputs: Inputs

    @property
    def problem(self) -> str:
        """Why the scene has been stopped, if it has."""

    def advice(self) -> str:
        """The way out of a problem."""

    def header(self) -> tuple[str, str]: ...

    def caption(self) -> str: ...

    def hints(self) -> list[Hint]: ...

    def draw_banner(self, screen: Screen, room: Rect) -> int:
        """Draw between the header and the world, and return the height taken."""

    def draw_over(self, painter: Painter) -> None:
        """Draw on top of the world."""


class Stage:
    def __init__(self, playback: Playback, page: Page) -> None:
        self.playback, self.page = playback, page
        self.world = WorldView(playback)
        self.world_rect = Rect(0, 0, 0, 0)

    @property
    def is_settled(self) -> bool:
        """False while it wants to be drawn again, though nothing has happened."""
        return self.world.is_settled and not self.world.pins.scroller.has_moved

    def forget_picture(self) -> None:
        """Something was done, or drawn over the window: draw all of it next time."""

    def draw(self, screen: Screen) -> None:
        self.world_rect = screen.rect.copy()
        self.draw_world(screen)

    def draw_world(self, screen: Screen) -> None:
        playback, page = self.playback, self.page
        if page.problem:
            cards.draw_problem(screen, self.world_rect, page.problem, page.advice())
            return
        rect = draw_bars_beside(screen, playback, self.draw_pins(screen))
        with playback.draw_cost.timing():
            painter = self.world.draw(screen, rect)
        with screen.clipped(rect):
            page.draw_over(painter)
            if playback.shows("cost") and playback.update_cost.seconds:
                costs = playback.update_cost.seconds, playback.draw_cost.seconds
                cards.draw_cost(screen, rect, *costs)

    def draw_pins(self, screen: Screen) -> Rect:
        """Their table takes the world's right-hand side. Returns what is left."""
        rect = self.world_rect.copy()
        if self.playback.pins and self.playback.shows_answers:
            rect.w -= (width := min(rect.w * 2 // 5, screen.px(340)))
            self.world.pins.draw_table(screen, Rect(rect.right, rect.y, width, rect.h))
        return rect

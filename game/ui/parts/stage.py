"""The layout of the window. Parts take their room from the edges, and the world gets the rest."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.sim.looks import label_of
from game.sim.motion import has_flown_off
from game.text.language import current_language
from game.text.numbers import tr
from game.ui.gfx import widgets
from game.ui.gfx.screen import Screen
from game.ui.parts import cards
from game.ui.parts.code_view import CodeView
from game.ui.parts.graph import Graph
from game.ui.parts.panel import Panel
from game.ui.parts.toolbar import draw_toolbar, toolbar_height
from game.ui.world.view import WorldView

if TYPE_CHECKING:
    from game.ui.app import App

_DOCKED = ("code", "graph")


class Stage:
    """Everything on screen that belongs to one Player."""

    def __init__(self, app: App) -> None:
        self.app, self.player = app, app.player
        self.world = WorldView(app.player)
        self.panel = Panel(app)
        self.graph = Graph(app.player)
        self.code = CodeView(app.player)
        self.world_rect = Rect(0, 0, 0, 0)
        self._caption_room: dict[object, int] = {}

    @property
    def is_settled(self) -> bool:
        scrollers = self.code.scroller, self.panel.measures.scroller
        return self.world.is_settled and not any(scroller.has_moved for scroller in scrollers)

    def draw(self, screen: Screen) -> None:
        app, rect = self.app, self._draw_surroundings(screen)
        if rect != self.world_rect:  # the wrong part was cleared, so once more
            self.world_rect = rect
            screen.begin()
            self._draw_surroundings(screen)
        if app.problem:
            cards.draw_problem(screen, rect, app.problem, app.mode.advice())
            return
        update, drawing = self.player.update_cost, self.player.draw_cost
        with drawing.timing():
            painter = self.world.draw(screen, rect, app.is_live and not app.settings.reduced_motion)
        with screen.clipped(rect):
            app.mode.draw_over(painter)
            if self.player.shows("cost") and update.seconds:
                cards.draw_cost(screen, rect, update.seconds, drawing.seconds)

    def _draw_surroundings(self, screen: Screen) -> Rect:
        """Returns the room that is left for the world."""
        app, whole, line = self.app, screen.rect, max(1, screen.px(1))
        bar = Rect(0, whole.h - toolbar_height(screen), whole.w, toolbar_height(screen))
        side = 0 if app.problem else screen.px(340 if screen.projector else 300)
        panel, column = Rect(whole.w - side, 0, side, bar.y), Rect(0, 0, whole.w - side, bar.y)
        _fill_around(screen, self.world_rect)
        room = column.inflate(-screen.px(28), 0)
        with screen.clipped(column):
            _take_top(room, cards.draw_header(screen, room, *app.mode.header()))
            if not app.problem:
                self._draw_strips(screen, room, column.h)
        if not app.problem:
            self.panel.draw(screen, panel)
        draw_toolbar(app, screen, bar)
        screen.surface.fill(screen.colors["edge"], (panel.x, 0, line, panel.h))
        screen.surface.fill(screen.colors["edge"], (0, bar.y, bar.w, line))
        return Rect(0, min(room.y, bar.y - screen.px(40)), column.w, max(room.h, screen.px(40)))

    def _draw_strips(self, screen: Screen, room: Rect, full_height: int) -> None:
        app, player = self.app, self.player
        _take_top(room, app.mode.draw_banner(screen, room))
        if bug := player.scene.active_bug():
            _take_top(room, cards.draw_bug(screen, room, bug, player.shows_answers))
        docked = [name for name in player.shown if name in _DOCKED and player.shows(name)]
        # What matters least goes first when the world would be squeezed.
        is_roomy = room.h > full_height * (0.8 if docked else 0.6) and not (
            docked and screen.projector
        )
        if is_roomy or app.mode.needs_hints:
            room.h -= cards.draw_hints(screen, room, app.mode.hints())
        if is_roomy or self._flown_off():
            room.h -= self._draw_caption(screen, room)
        if docked:
            height = min(round(room.h * 0.48), screen.px(280 if screen.projector else 200))
            room.h -= height
            dock = Rect(room.x, room.bottom + screen.px(8), room.w, height - screen.px(10))
            self._draw_dock(screen, dock, docked)

    def _flown_off(self) -> str:
        objects = self.player.scene.objects
        motions = self.player.timeline.recording.at(self.player.timeline.frame).motions
        name = next((name for name in motions if has_flown_off(objects[name])), None)
        if name is None:
            return ""
        return (
            tr("{name} has flown off.", name=label_of(name, objects[name]))
            + " "
            + tr("R brings it back.")
        )

    def _draw_caption(self, screen: Screen, room: Rect) -> int:
        caption = self._flown_off() or (
            self.player.scene.caption() if self.player.shows_answers else ""
        )
        # It keeps the most room that it has needed, or the world would jump as the text changes.
        key = room.w, screen.types["body"], current_language()
        needed = min(screen.paragraph_height(str(caption), room.w), 4 * screen.height())
        height = self._caption_room[key] = max(self._caption_room.get(key, 0), needed)
        with screen.clipped(Rect(room.x, room.bottom - height, room.w, height)):
            screen.paragraph(str(caption), (room.x, room.bottom - height), room.w)
        return height + screen.px(7) * bool(height)

    def _draw_dock(self, screen: Screen, rect: Rect, docked: list[str]) -> None:
        """Side by side where there is room. Otherwise they take turns, the latest in front."""
        places = {docked[-1]: rect}
        if len(docked) == 2 and rect.w > screen.width("m" * 108, "code"):
            split = round(rect.w * 0.58)
            places = {
                "code": Rect(rect.x, rect.y, split, rect.h),
                "graph": Rect(
                    rect.x + split + screen.px(14), rect.y, rect.w - split - screen.px(14), rect.h
                ),
            }
        elif len(docked) == 2:
            other = docked[0]
            swap = partial(self.player.bring_forward, other)
            rect.w -= widgets.button_height(screen) + screen.px(10)
            widgets.icon_button(screen, (rect.right + screen.px(6), rect.y), "next", swap)
        if "code" in places:
            self.code.refresh(self.app.inputs())
            self.code.draw(screen, places["code"])
        if "graph" in places:
            with screen.clipped(places["graph"]):
                self.graph.draw(screen, places["graph"])


def _take_top(room: Rect, height: int) -> None:
    room.update(room.x, room.y + height, room.w, room.h - height)


def _fill_around(screen: Screen, hole: Rect) -> None:
    """The world paints all of its own box, so only the rest is cleared."""
    width, height = screen.rect.size
    for strip in (
        (0, 0, width, hole.y),
        (0, hole.bottom, width, height),
        (hole.right, hole.y, width, hole.h),
    ):
        screen.surface.fill(screen.colors["panel"], strip)

"""The laboratory's layout. Parts take their room from the edges, and the world gets the rest.

Most of the window changes only when someone does something, so it is left as it is from one
picture to the next. The world is drawn every time, and the other live parts take turns.
"""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Trace
from game.instruments.code_view import CodeView
from game.instruments.graph_view import GraphView
from game.replay.code_watch import CodeWatch
from game.replay.playback import Playback
from game.sim.looks import label_of
from game.sim.motion import has_flown_off
from game.text.language import current_language
from game.text.phrases import tr
from game.ui import cards
from game.ui.lab import toolbar
from game.ui.lab.panel import Panel
from game.ui.stage import Page, Stage

_DOCKED = ("code", "graph")
_TURNS = 4  # while the scene runs, a live part is drawn in one picture out of so many


class LivePart:
    """A box whose content follows the scene."""

    def __init__(self, rect: Rect, draw: Callable[[Screen, Rect], object], turn: int) -> None:
        self.rect, self.draw, self.turn = rect.copy(), draw, turn
        self.trace: Trace | None = None

    def show(self, screen: Screen, turn: int | None) -> None:
        if self.trace and turn not in (None, self.turn):
            screen.replay(self.trace)
            return
        with screen.tracing() as self.trace, screen.clipped(self.rect.inflate(screen.px(8), 0)):
            screen.surface.fill(screen.colors["panel"])
            self.draw(screen, self.rect.copy())


class LabStage(Stage):
    def __init__(self, playback: Playback, page: Page, controls: Controls) -> None:
        super().__init__(playback, page)
        self.controls = controls
        self.panel = Panel(playback, controls)
        self.graph = GraphView(playback, controls)
        self.watch = CodeWatch(playback)
        self.code = CodeView(self.watch)
        self._live: list[LivePart] = []
        self._still = Trace([], [])
        self._still_for: object = None
        self._pictures = self._banner_height = 0
        self._caption_room: dict[object, int] = {}

    @property
    def is_settled(self) -> bool:
        scrollers = self.code.scroller, self.panel.measures.scroller
        has_moved = any(scroller.has_moved for scroller in scrollers)
        return super().is_settled and not has_moved and self._still_for is not None

    def forget_picture(self) -> None:
        self._still_for = None

    def draw(self, screen: Screen) -> None:
        page, playback = self.page, self.playback
        self._pictures += 1
        if (state := self._state_of_still_parts(screen)) != self._still_for:
            with screen.tracing() as self._still:
                self._lay_out(screen)
            self._still_for = state
        else:
            screen.replay(self._still)
        turn = self._pictures % _TURNS if screen.is_live and not playback.paused else None
        if playback.shows("code") and turn in (None, 1) and not (page.problem or screen.is_late):
            self.watch.refresh(page.latest_inputs)
        for part in self._live:
            part.show(screen, turn)
        self.draw_world(screen)

    def _state_of_still_parts(self, screen: Screen) -> object:
        """What can change them with no key or click: the scene, or a hovering mouse."""
        page, playback = self.page, self.playback
        if page.problem:
            return screen, page.problem
        values = [playback.scene.constant_value(name) for name in playback.constants()]
        hovered = [zone.rect for zone in self._still.zones if zone.rect.collidepoint(screen.mouse)]
        playing = playback.paused, playback.speed, playback.shows_answers, tuple(playback.shown)
        chosen = (
            playback.chosen,
            playback.selected,
            len(playback.scene.objects) > 1,
            bool(self._flown_off()),
        )
        wanted = self.panel.measures.wanted_height(screen)
        return screen, current_language(), values, hovered, playing, chosen, wanted

    def _lay_out(self, screen: Screen) -> None:
        page, whole, line = self.page, screen.rect, max(1, screen.px(1))
        bar = Rect(0, whole.h - toolbar.height(screen), whole.w, toolbar.height(screen))
        side = 0 if page.problem else screen.px(340 if screen.projector else 300)
        screen.surface.fill(screen.colors["panel"])
        left = 0 if page.problem else self.draw_palette(screen, bar.y)
        panel = Rect(whole.w - side, 0, side, bar.y)
        column = Rect(left, 0, panel.x - left, bar.y)
        strip = toolbar.draw_buttons(self.playback, self.controls, screen, bar)
        self._live = [LivePart(strip, partial(toolbar.draw_timeline, self.playback), 1)]
        room = column.inflate(-screen.px(28), 0)
        with screen.clipped(column):
            _take_top(room, self.draw_header(screen, room))
            if not page.problem:
                self._lay_out_strips(screen, room, column.h)
        if not page.problem:
            self._live.append(LivePart(self.draw_panel(screen, panel), self.panel.measures.draw, 0))
        screen.surface.fill(screen.colors["edge"], (panel.x, 0, line, panel.h))
        screen.surface.fill(screen.colors["edge"], (0, bar.y, bar.w, line))
        least = screen.px(40)
        self.world_rect = Rect(left, min(room.y, bar.y - least), column.w, max(room.h, least))

    def has_hints(self, screen: Screen) -> bool:
        return True

    def draw_palette(self, screen: Screen, height: int) -> int:
        """Down the left of the window. Returns the width taken."""
        return 0

    def draw_header(self, screen: Screen, room: Rect) -> int:
        """Returns the height taken."""
        return cards.draw_header(screen, room, *self.page.header())

    def draw_panel(self, screen: Screen, rect: Rect) -> Rect:
        """Returns the room that is left for the measures."""
        return self.panel.draw(screen, rect)

    def _lay_out_strips(self, screen: Screen, room: Rect, full_height: int) -> None:
        page, playback = self.page, self.playback
        with screen.tracing(keep=False):  # only to learn its height
            self._banner_height = page.draw_banner(screen, room)
        banner = Rect(room.topleft, (room.w, self._banner_height))
        self._live.append(LivePart(banner, partial(self._draw_banner, room.copy()), 1))
        _take_top(room, banner.h)
        if bug := playback.scene.active_bug():
            _take_top(room, cards.draw_bug(screen, room, bug, playback.shows_answers))
        docked = [name for name in playback.shown if name in _DOCKED and playback.shows(name)]
        # What matters least goes first when the world would be squeezed.
        is_roomy = room.h > full_height * (0.8 if docked else 0.6) and not (
            docked and screen.projector
        )
        if is_roomy and self.has_hints(screen):
            room.h -= cards.draw_hints(screen, room, page.hints())
        if is_roomy or self._flown_off():
            caption = _take_bottom(room, self._caption_height(screen, room.w))
            self._live.append(LivePart(caption, self._draw_caption, 1))
        if docked:
            dock = _take_bottom(
                room, min(round(room.h * 0.48), screen.px(280 if screen.projector else 200))
            )
            _take_top(dock, screen.px(8))
            self._lay_out_dock(screen, dock, docked)

    def _lay_out_dock(self, screen: Screen, rect: Rect, docked: list[str]) -> None:
        """Side by side where there is room. Otherwise they take turns, the latest in front."""
        places = {docked[-1]: rect}
        if len(docked) == 2 and rect.w > screen.width("m" * 108, "code"):
            split, gap = round(rect.w * 0.58), screen.px(14)
            places = {
                "code": Rect(rect.x, rect.y, split, rect.h),
                "graph": Rect(rect.x + split + gap, rect.y, rect.w - split - gap, rect.h),
            }
        elif len(docked) == 2:
            swap = partial(self.playback.bring_forward, docked[0])
            rect.w -= widgets.button_height(screen) + screen.px(12)
            widgets.icon_button(screen, (rect.right + screen.px(8), rect.y), "swap", swap)
        if "code" in places:
            self._live.append(LivePart(places["code"], self.code.draw, 3))
        if "graph" in places:
            self._live.append(LivePart(places["graph"], self.graph.draw, 2))

    def _draw_banner(self, room: Rect, screen: Screen, _rect: Rect) -> None:
        if self.page.draw_banner(screen, room) != self._banner_height:
            self.forget_picture()

    def _flown_off(self) -> str:
        objects, timeline = self.playback.scene.objects, self.playback.timeline
        for name in timeline.recording.at(timeline.frame).motions:
            if name in objects and has_flown_off(objects[name]):
                flown = tr("{name} has flown off.", name=label_of(name, objects[name]))
                return f"{flown} {tr('R brings it back.')}"
        return ""

    def _caption(self) -> str:
        return self._flown_off() or self.page.caption()

    def _caption_height(self, screen: Screen, width: int) -> int:
        """The most room that it has needed, or the world would jump as the text changes."""
        key = width, screen.types["body"], current_language()
        needed = min(screen.paragraph_height(self._caption(), width), 4 * screen.height())
        height = self._caption_room[key] = max(self._caption_room.get(key, 0), needed)
        return height + screen.px(7) * bool(height)

    def _draw_caption(self, screen: Screen, rect: Rect) -> None:
        screen.paragraph(self._caption(), (rect.x, rect.y + screen.px(7)), rect.w)
        if self._caption_height(screen, rect.w) != rect.h:
            self.forget_picture()


def _take_top(room: Rect, height: int) -> None:
    room.update(room.x, room.y + height, room.w, room.h - height)


def _take_bottom(room: Rect, height: int) -> Rect:
    room.h -= height
    return Rect(room.x, room.bottom, room.w, height)

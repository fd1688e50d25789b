"""A lesson's layout: the question on top, the picture below, and nothing that is not asked for."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from pygame import Rect

from game.formats.decks import Slide
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.gfx.widgets import Scroller
from game.instruments.code_view import CodeView
from game.instruments.constant_list import ConstantList
from game.instruments.dial_rows import DialRows
from game.instruments.graph_view import GraphView
from game.replay.code_watch import CodeWatch
from game.replay.playback import Playback
from game.sim.looks import label_of
from game.ui import cards
from game.ui.lesson import guesses, slide_art
from game.ui.lesson.sketch import Sketch
from game.ui.stage import Page, Stage

_PICTURE_SHARE = 0.52  # of the screen, at the least


class SlideWords(NamedTuple):
    text: str
    style: str = "body"
    color: str = "text"
    click: Callable[[], object] | None = None


class SlideRow(NamedTuple):
    """`draw` returns the height that it took. When room is short, the most `spare` rows go."""

    draw: Callable[[Screen, Rect], int]
    spare: int = 0


class LessonPage(Page, Protocol):
    @property
    def is_trying(self) -> bool:
        """Whether a what-if is on, with the constants open."""

    @property
    def slide(self) -> Slide: ...

    @property
    def place(self) -> str:
        """Which slide of how many."""

    @property
    def sketch(self) -> Sketch: ...

    def only_text(self) -> tuple[str, str] | None:
        """The question and the explanation, of a slide that has nothing else."""

    def rows(self) -> list[SlideRow]:
        """What stands above the picture."""

    def dots(self) -> tuple[list[float], float | None, str]:
        """The guesses, and the answer once it is revealed."""


def row_of(*pieces: SlideWords, spare: int = 0) -> SlideRow:
    """Side by side as far as they fit, and then on the next line."""

    def draw(screen: Screen, room: Rect) -> int:
        x, y, bottom = room.x, room.y, room.y
        for text, style, color, click in (piece for piece in pieces if piece.text):
            width = screen.width(text, style)
            if x + width > room.right:
                x, y = room.x, bottom
            if width > room.w or "\n" in text:
                y = bottom = screen.paragraph(text, (x, y), room.w, style, color)
                continue
            bottom = max(bottom, y + screen.height(style))
            box = screen.text(text, (x, (y + bottom) // 2), style, color, "midleft")
            if click:
                screen.add_zone(Zone(box, click))
            x = box.right + screen.px(26)
        return bottom - room.y + screen.px(4) * (bottom > room.y)

    return SlideRow(draw, spare)


class LessonStage(Stage):
    page: LessonPage

    def __init__(self, playback: Playback, page: LessonPage, controls: Controls) -> None:
        super().__init__(playback, page)
        self.world.follows_chosen = True
        self.controls, self.scroller = controls, Scroller()
        self.constants = ConstantList(DialRows(controls, playback.select, playback.tweak))
        self.graph = GraphView(playback, controls)
        self.watch = CodeWatch(playback)
        self.code = CodeView(self.watch)

    @property
    def is_settled(self) -> bool:
        return super().is_settled and not (self.scroller.has_moved or self.code.scroller.has_moved)

    def draw(self, screen: Screen) -> None:
        screen.surface.fill(screen.colors["panel"])
        room = screen.rect.inflate(-screen.px(28), 0)
        room.h -= self._draw_footer(screen, room)
        if (texts := self.page.only_text()) and not self.page.problem:
            self._set_picture(screen, Rect(0, 0, screen.rect.w, room.h))
            slide_art.draw_texts(screen, self.world_rect, *texts, self.scroller)
            return
        guessed, answer, unit = self.page.dots()
        if guessed:
            room.h -= guesses.plot_height(screen)
            strip = Rect(room.x, room.bottom, room.w, guesses.plot_height(screen))
            guesses.draw_dot_plot(screen, strip, guessed, answer, unit)
        most = room.h - round(screen.rect.h * _PICTURE_SHARE)
        top = self._draw_rows(screen, Rect(room.x, screen.px(8), room.w, most - screen.px(10)))
        self.world_rect = Rect(0, top, screen.rect.w, room.bottom - top)
        slide = self.page.slide
        if slide.picture and not slide.has_scene and not self.page.problem:
            self._set_picture(screen, self.world_rect)
            slide_art.draw_picture(screen, self.world_rect, slide.picture)
            return
        if slide.picture and not self.page.is_trying:
            slide_art.draw_picture(screen, self._take_side(screen.rect.w // 3), slide.picture)
        if not self.page.problem:
            self._draw_dock(screen)
        self.world.marks_chosen = self.page.is_trying  # only then does it matter which is chosen
        self.draw_world(screen)

    def _set_picture(self, screen: Screen, rect: Rect) -> None:
        """With no scene to draw, the pen still needs a camera."""
        self.world_rect = rect
        self.world.camera.fit(rect, self.playback.scene.view(), 0)
        screen.surface.fill(screen.colors["world"], rect)

    def _draw_footer(self, screen: Screen, room: Rect) -> int:
        place, title = self.page.header()
        widest = room.w // 3
        place = place if screen.width(place, "small") <= widest else self.page.place
        left = Rect(room.topleft, (room.w - screen.width(place, "small") - screen.px(12), room.h))
        with screen.tracing() as hints:
            height = cards.draw_hints(screen, left, self.page.hints())
        y = room.bottom - height // 2 - screen.px(2)
        x = screen.text(place, (room.right, y), "small", "muted", "midright").x - screen.px(24)
        after_hints = max(written.rect.right for written in hints.written) + screen.px(24)
        if x - screen.width(title, "small") > after_hints:
            screen.text(title, (x, y), "small", "muted", "midright")
        return height

    def _draw_rows(self, screen: Screen, room: Rect) -> int:
        """Returns the y below them."""
        rows = [] if self.page.problem else self.page.rows()
        with screen.tracing(keep=False), screen.clipped(Rect(0, 0, 0, 0)):  # only to measure
            heights = {row: row.draw(screen, room) for row in rows}
        for row in sorted((row for row in rows if row.spare), key=lambda row: -row.spare):
            if sum(heights.values()) > room.h:
                del heights[row]
        box = Rect(
            room.topleft, (room.w + screen.px(10), max(0, min(sum(heights.values()), room.h)))
        )
        with self.scroller.view(screen, box) as y:
            for row in heights:
                y += row.draw(screen, Rect(room.x, y, room.w, room.h))
            self.scroller.bottom = y
        return box.bottom + screen.px(2) if box.h else 0

    def _draw_dock(self, screen: Screen) -> None:
        """The constants of a what-if, and the graph or the code if the slide asks for one."""
        playback, world = self.playback, self.world_rect
        if self.page.is_trying:
            side = self._take_side(screen.px(340 if screen.projector else 300))
            inner = side.inflate(-screen.px(24), -screen.px(8))
            inner.h = inner.h * (2 if playback.pins.swept else 3) // 5
            with screen.clipped(side):
                objects, chosen = playback.scene.objects, playback.chosen
                if chosen and len(objects) > 1 and playback.scene.tunes_objects:
                    label = label_of(chosen, objects[chosen])
                    top = self.controls.button(
                        screen, inner.topleft, "next_object", label, inner.w
                    ).bottom
                    inner.update(inner.x, top + screen.px(4), inner.w, inner.bottom - top)
                y = self.constants.draw(screen, inner, playback.knobs(), playback.selected)
            self.world.pins.draw_table(screen, Rect(side.x, y, side.w, side.bottom - y))
        docked = [
            name for name in playback.shown if name in ("graph", "code") and playback.shows(name)
        ]
        if self.page.sketch.of == "graph" and not self.page.is_trying:
            with screen.clipped(dock := self._take_side(world.w // 2)):
                inner = dock.inflate(-screen.px(16), -screen.px(10))
                self.page.sketch.draw_graph(screen, inner, playback)
            return
        if not docked:
            return
        if self.page.is_trying or playback.pins:  # a table has the side
            world.h -= (height := world.h * 9 // 20)
            dock = Rect(world.x, world.bottom, world.w, height)
        else:
            dock = self._take_side(world.w // 2)
        with screen.clipped(dock):
            dock = dock.inflate(-screen.px(16), -screen.px(10))
            if docked[-1] == "graph":
                self.graph.draw(screen, dock)
            else:
                self.watch.refresh(self.page.latest_inputs)
                self.code.draw(screen, dock)

    def _take_side(self, width: int) -> Rect:
        world = self.world_rect
        world.w -= width
        return Rect(world.right, world.y, width, world.h)

    def draw_pins(self, screen: Screen) -> Rect:
        return self.world_rect if self.page.is_trying else super().draw_pins(screen)

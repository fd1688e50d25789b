"""The editor's layout: the laboratory's, with a palette, a row of edit buttons and cards."""

from functools import partial

from pygame import Rect

from game.gfx import widgets
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.gfx.theme import mix
from game.replay.playback import Playback
from game.replay.prediction import Prediction
from game.sandbox.metres import view_in_units_of
from game.text.language import _
from game.text.phrases import tr
from game.ui import cards
from game.ui.editor.bench import Bench
from game.ui.editor.hand import Hand
from game.ui.editor.palette import Palette
from game.ui.editor.panel import BuildPanel
from game.ui.editor.words import Words
from game.ui.lab.stage import LabStage
from game.ui.sharing import SHARE
from game.ui.shell import Shell
from game.ui.stage import Page

# The ways to the rest of the program: beside the title, or else under it.
_DOORS = {"quest": _("Dragon Master"), "new_world": _("New world"), "lessons": _("Lessons")}


class BuildStage(LabStage):
    def __init__(self, playback: Playback, page: Page, shell: Shell) -> None:
        super().__init__(playback, page, shell.controls)
        self.bench = Bench(self.world)
        self.world.mouse = self.hand = Hand(self.bench, shell.controls.keyboard)
        self.world.marks_chosen = False
        self.words = Words(self.bench, shell)
        self.cards = BuildPanel(self.words, self.hand)
        self.palette = Palette(self.hand, shell.code.for_readers)
        self.futures, self._shell = Prediction(), shell
        self._wants_palette: bool | None = None  # until someone has said
        self._opened_empty = not playback.scene.objects

    @property
    def is_settled(self) -> bool:
        has_moved = self.cards.scroller.has_moved or self.palette.scroller.has_moved
        return super().is_settled and self.futures.is_complete and not has_moved

    @property
    def has_palette(self) -> bool:
        """At a projector, a world that is already built needs the room more than the tools."""
        is_on_show = self._shell.screen.projector and not self._opened_empty
        return not is_on_show if self._wants_palette is None else self._wants_palette

    def toggle_palette(self) -> None:
        self._wants_palette = not self.has_palette

    def draw(self, screen: Screen) -> None:
        if (camera := self.world.camera).units != self.playback.scene.units:
            if self.playback.view:
                self.playback.view = view_in_units_of(self.bench.world, self.playback.view)
            camera.units = self.playback.scene.units
            camera.reset()
        super().draw(screen)

    def has_hints(self, screen: Screen) -> bool:
        return self.has_palette or not screen.projector

    def draw_palette(self, screen: Screen, height: int) -> int:
        return self.palette.draw(screen, height) if self.has_palette else 0

    def draw_panel(self, screen: Screen, rect: Rect) -> Rect:
        foot = min(self.panel.measures.wanted_height(screen) + screen.px(4), rect.h * 3 // 10)
        foot *= bool(self.playback.measures())
        self.cards.draw(screen, Rect(rect.topleft, (rect.w, rect.h - foot)))
        screen.surface.fill(screen.colors["edge"], (rect.x, rect.bottom - foot, rect.w, 1))
        return Rect(
            rect.x + screen.px(12), rect.bottom - foot + 1, rect.w - screen.px(12), foot - 1
        )

    def draw_header(self, screen: Screen, room: Rect) -> int:
        controls, gap, y = self.controls, screen.px(5), room.y + screen.px(7)
        play = self._draw_play(screen, room.right, y)
        x = play.x - gap - widgets.button_width(screen, tr(SHARE))
        share = partial(controls.do, "share")
        widgets.button(screen, (x, y), tr(SHARE), share, tip=controls.tip("share"))
        x -= gap
        for name in ("snap", "redo", "undo"):
            x -= widgets.button_height(screen) + screen.px(4) + gap
            is_on, press = name == "snap" and self.bench.snaps, partial(controls.do, name)
            widgets.icon_button(screen, (x, y), name, press, is_on, controls.tip(name))
        return self._draw_title_and_doors(screen, room, x - gap, play)

    def _draw_title_and_doors(self, screen: Screen, room: Rect, right: int, play: Rect) -> int:
        """They go left of the buttons, which begin at `right`, or else on the next row."""
        controls, gap, name = self.controls, screen.px(5), self.page.header()[0]
        title, bottom = Rect(room.topleft, (right - room.x, room.h)), play.bottom + gap
        longest_word = max((screen.width(word, "strong") for word in name.split()), default=0)
        if longest_word > title.w:
            title = Rect(room.x, play.bottom, room.w, room.h)
        doors = {"palette": _("Palette")} if screen.projector else _DOORS
        widths = [widgets.button_width(screen, tr(label)) for label in doors.values()]
        wide = sum(widths) + len(widths) * gap
        needed = longest_word if screen.projector else screen.width(name, "title")
        is_beside = title.w - wide - 2 * gap > needed
        title.w -= (wide + 2 * gap) * is_beside
        bottom = max(bottom, title.y + cards.draw_header(screen, title, *self.page.header()))
        beside = Rect(title.right + gap, title.y + play.y - room.y, wide, 0)
        row = beside if is_beside else Rect(room.x, bottom, room.w, 0)
        places = list(widgets.flow(widths, row, play.h, gap))
        for (door, label), place in zip(doors.items(), places, strict=True):
            press = partial(controls.do, door)
            widgets.button(screen, place.topleft, tr(label), press, tip=controls.tip(door))
        return max(bottom, places[-1].bottom + gap) - room.y

    def _draw_play(self, screen: Screen, right: int, y: int) -> Rect:
        label, tall = tr("Play"), widgets.button_height(screen)
        rect = Rect(0, y, screen.width(label, "strong") + tall + screen.px(12), tall)
        rect.right = right
        glow = 0.3 * rect.collidepoint(screen.mouse)
        screen.box(rect, mix(screen.colors["right"], screen.colors["text"], glow))
        draw_icon(screen, "play", (rect.x + tall * 0.55, rect.centery), tall * 0.45, "world")
        screen.text(label, (rect.x + tall, rect.centery), "strong", "world", "midleft")
        press = partial(self.controls.do, "play")
        screen.add_zone(Zone(rect.copy(), click=press, tip=self.controls.tip("play")))
        return rect

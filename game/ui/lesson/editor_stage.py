"""The deck editor's layout: thumbnails on the left, the slide, and its fields on the right."""

from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

import pygame
from pygame import Rect

from game.formats.deck_file import DeckFile
from game.gfx import widgets
from game.gfx.compat import Pixel
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.gfx.widgets import Scroller
from game.instruments.form import FieldRow, Form
from game.replay.playback import Playback
from game.text.language import current_language
from game.text.phrases import tr
from game.ui import cards
from game.ui.lesson import slide_art
from game.ui.stage import Page, Stage

_BUTTONS = ("give", "new_slide", "duplicate", "remove", "undo", "worksheets", "menu", "options")


class EditorPage(Page, Protocol):
    file: DeckFile
    cursor: int

    @property
    def index(self) -> int: ...

    def fields(self) -> list[FieldRow]: ...

    def select(self, index: int) -> None: ...

    def move(self, index: int, to: int) -> None: ...


class EditorStage(Stage):
    page: EditorPage

    @dataclass
    class Memory:
        """What stays from one slide to the next."""

        strip: Scroller = field(default_factory=Scroller)
        thumbnails: dict[object, pygame.Surface] = field(default_factory=dict)

    def __init__(
        self, playback: Playback, page: EditorPage, controls: Controls, memory: Memory
    ) -> None:
        super().__init__(playback, page)
        self.controls, self.memory, self.form, self.texts = controls, memory, Scroller(), Scroller()
        self.world.follows_chosen = True
        self._followed: tuple[int, int] | None = None  # the slide and field last brought into view
        self._drop: int | None = None  # where a dragged thumbnail would go

    @property
    def is_settled(self) -> bool:
        return super().is_settled and not (self.memory.strip.has_moved or self.form.has_moved)

    def draw(self, screen: Screen) -> None:
        screen.surface.fill(screen.colors["panel"])
        room, gap = screen.rect.inflate(-screen.px(24), 0), screen.px(10)
        top = cards.draw_header(screen, room, *self.page.header())
        self.controls.make_pressable(screen, Rect(room.x, 0, room.w, top), "rename")
        foot = room.move(0, -(screen.px(6) // 2))
        buttons = self.controls.buttons(screen, _BUTTONS, foot, screen.px(6), at_foot=True)
        height = max(gap, buttons.y - top - gap)
        strip = Rect(room.x, top, room.w // 6 + gap, height)
        form = Rect(room.right - room.w // 3, top, room.w // 3 + gap, height)
        self._draw_strip(screen, strip)
        self._draw_form(screen, form)
        self._draw_slide(
            screen, Rect(strip.right + gap, top, form.x - strip.right - 2 * gap, height)
        )
        self._followed = self.page.index, self.page.cursor

    def _draw_strip(self, screen: Screen, box: Rect) -> None:
        page, scroller, left = self.page, self.memory.strip, screen.width("00") + screen.px(6)
        width = max(16, box.w - left - screen.px(12))
        size, count = (width, width * 9 // 16), len(page.file.rows)
        step, has_drawn = size[1] + screen.px(10), False
        with scroller.view(screen, box) as top:

            def drag(at: Pixel) -> None:
                self._drop = min(max(int((at[1] - top) // step), 0), count - 1)

            scroller.bottom, first = top + count * step, scroller.offset // step
            for index in range(first, min(count, first + box.h // step + 2)):
                rect = Rect((box.x + left, top + index * step + screen.px(4)), size)
                key = repr(page.file.rows[index]), size, screen.theme, current_language()
                if key not in self.memory.thumbnails and not (has_drawn and screen.is_live):
                    self._keep(
                        key, slide_art.thumbnail(page.file.deck.slides[index], size, screen.theme)
                    )
                    has_drawn = True  # one in each picture, so that the keys stay alive
                if picture := self.memory.thumbnails.get(key):
                    screen.surface.blit(picture, rect)
                screen.is_rough |= picture is None
                color = (
                    "gold" if index == self._drop else "accent" if index == page.index else "edge"
                )
                for grow in range(2 if color == "edge" else screen.px(7)):
                    screen.box(rect.inflate(grow, grow), None, color, radius=2)
                if rect.clip(box).h > screen.height():
                    screen.text(str(index + 1), (box.x, rect.clip(box).y), color="muted")
                drop = partial(self._let_go, index)
                screen.add_zone(Zone(rect, drag=drag, release=drop, tip=tr("Drag to reorder")))
            if self._followed is None:
                scroller.reveal(Rect(box.x, top + page.index * step, box.w, step))

    def _keep(self, key: object, picture: pygame.Surface) -> None:
        self.memory.thumbnails = dict([*self.memory.thumbnails.items(), (key, picture)][-100:])

    def _let_go(self, index: int) -> None:
        drop, self._drop = self._drop, None
        if drop is None or drop == index:
            self.page.select(index)
        elif index < len(self.page.file.rows):
            self.page.move(index, drop)

    def _draw_form(self, screen: Screen, box: Rect) -> None:
        fields, cursor = self.page.fields(), self.page.cursor
        form = Form(screen, selected=fields[min(cursor, len(fields) - 1)].label)
        rows = [one._replace(change=partial(self._change, n)) for n, one in enumerate(fields)]
        with self.form.view(screen, box) as y:
            self.form.bottom = form.draw(rows, box.x, y, box.w - screen.px(10))
            if form.selected_rect and self._followed and self._followed[1] != cursor:
                self.form.reveal(form.selected_rect)

    def _change(self, number: int) -> None:
        self.page.cursor = number
        self.controls.do("type")

    def _draw_slide(self, screen: Screen, rect: Rect) -> None:
        slide, self.world_rect = self.page.file.deck.slides[self.page.index], rect
        if slide.has_scene:
            rect.h -= widgets.button_height(screen) + screen.px(6)
            self.draw_world(screen)
            self.controls.button(
                screen, (rect.x, rect.bottom + screen.px(6)), "scene", width=rect.w
            )
        else:
            screen.surface.fill(screen.colors["world"], rect)
            if slide.picture:
                slide_art.draw_picture(screen, rect, slide.picture)
            else:
                texts = str(slide.question), str(slide.explain)
                slide_art.draw_texts(screen, rect, *texts, self.texts)
        screen.box(rect, None, "edge", radius=0)

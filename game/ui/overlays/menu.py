"""The menu: cards in chapters, each with a picture."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.sim.setup import Setup
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.overlays import photos
from game.ui.overlays.overlay import Overlay

_MOST_PHOTOS = 200


class Tile(NamedTuple):
    chapter: str
    title: str
    open: Callable[[], object]
    sprites: tuple[str, ...] = ()  # lined up, where there is nothing to photograph
    subject: Callable[[], Setup] | None = None  # called once the card comes into view
    key: object = None  # equal keys have the same photo
    tip: str = ""
    discard: Callable[[], object] | None = None
    words: str = ""  # what else a search finds it by


class Menu(Overlay):
    _photos: dict[tuple[object, ...], pygame.Surface | None] = {}

    def __init__(
        self,
        controls: Controls,
        cards: list[Tile],
        current: object = None,
        title: str = "Motion Lab",
    ) -> None:
        super().__init__(controls)
        self.cards, self.title = cards, title
        self.cursor = next((n for n, card in enumerate(cards) if card.key == current), 0)
        self._rects: list[Rect] = []
        self._is_developing = True
        self._sittings: dict[object, Iterator[pygame.Surface | None]] = {}

    @property
    def is_settled(self) -> bool:
        return super().is_settled and not self._is_developing

    def on_action(self, action: str) -> None:
        if action == "menu":
            self.close()
        elif action in ("type", "pause"):
            self._open(self.cursor)
        elif way := {"lower": -1, "page_up": -1, "raise": 1, "page_down": 1}.get(action):
            self.cursor = (self.cursor + way) % len(self.cards)
        elif (way := {"up": -1, "down": 1}.get(action)) and self._rects:
            here = self._rects[self.cursor]
            beyond = [n for n, rect in enumerate(self._rects) if (rect.y - here.y) * way > 0]
            self.cursor = min(
                beyond,
                key=lambda n: (abs(self._rects[n].y - here.y), abs(self._rects[n].x - here.x)),
                default=self.cursor,
            )

    def _open(self, index: int) -> None:
        self.cards[index].open()
        self.close()

    def draw(self, screen: Screen) -> None:
        self.draw_cards(screen, self.draw_page(screen, self.title))

    def draw_cards(self, screen: Screen, room: Rect) -> None:
        gap = screen.px(10)
        columns = min(7, max(2, room.w // screen.px(235 if screen.projector else 165)))
        width = (room.w - screen.px(16) + gap) // columns - gap
        photo = (width - screen.px(8), round(width * 0.56))
        chapters: dict[str, list[int]] = {}
        for index, card in enumerate(self.cards):
            chapters.setdefault(card.chapter, []).append(index)
        self._rects, self._is_developing = [Rect(0, 0, 0, 0)] * len(self.cards), False
        lines = max(len(screen.wrap(card.title, photo[0] - gap)) for card in self.cards)
        height, heading = (
            photo[1] + lines * screen.height() + gap,
            screen.height("heading") + screen.px(4),
        )
        with self.scroller.view(screen, room) as y:
            column = before = 0
            for chapter, indices in chapters.items():
                # Beside the tail of a chapter that has wrapped, there is no room for a heading.
                if column and (column + len(indices) > columns or before > columns):
                    column, y = 0, y + heading + height + gap
                before = len(indices)
                screen.text(
                    chapter.upper(), (room.x + column * (width + gap), y), "heading", "muted"
                )
                for index in indices:
                    if column == columns:
                        column, y = 0, y + height + gap
                    self._rects[index] = Rect(
                        room.x + column * (width + gap), y + heading, width, height
                    )
                    self._draw_card(screen, index, photo)
                    column += 1
            self.scroller.bottom = y + heading + height
            self.scroller.follow(self.cursor, self._rects[self.cursor].inflate(0, 2 * heading))

    def _draw_card(self, screen: Screen, index: int, size: tuple[int, int]) -> None:
        rect, card = self._rects[index], self.cards[index]
        if not rect.colliderect(screen.surface.get_clip()):
            return
        widgets.button_face(
            screen, rect, partial(self._open, index), index == self.cursor, card.tip
        )
        frame = Rect((rect.x + screen.px(4), rect.y + screen.px(4)), size)
        screen.box(frame, "horizon", radius=4)
        for n, sprite in enumerate(card.sprites, 1):
            centre = frame.x + frame.w * (n - 0.3) / (len(card.sprites) + 0.4), frame.centery
            sprites.draw(screen.surface, sprite, centre, frame.h * (0.9 - 0.1 * len(card.sprites)))
        if card.subject and (photo := self._photo(screen, card.key, card.subject, size)):
            screen.surface.blit(photo, frame)
        elif card.subject and (card.key, size, screen.theme) in self._photos:  # none could be taken
            sprites.draw(screen.surface, "window", frame.center, frame.h * 0.8)
        if card.discard:
            corner = frame.right - widgets.button_height(screen) - screen.px(4), frame.y
            widgets.icon_button(screen, corner, "cross", card.discard, tip=tr("Discard"))
        screen.paragraph(
            card.title,
            (rect.centerx, frame.bottom + screen.px(1)),
            size[0] - screen.px(10),
            anchor="midtop",
        )

    def _photo(
        self, screen: Screen, name: object, subject: Callable[[], Setup], size: tuple[int, int]
    ) -> pygame.Surface | None:
        """A little is done on one photo for each picture of the window, so the keys stay alive."""
        key = name, size, screen.theme
        if key not in self._photos and (shipped := photos.ready_made(name, size, screen.theme)):
            self._photos[key] = shipped
        if key not in self._photos and not self._is_developing:
            self._is_developing = True
            if len(self._photos) > _MOST_PHOTOS:
                self._photos.clear()
            sitting = self._sittings.setdefault(key, photos.sitting(subject, size, screen.theme))
            try:
                if photo := next(sitting):
                    self._photos[key] = photo
            except UserError:  # picking the card will say what is wrong with its file
                self._photos[key] = None
            if key in self._photos:
                del self._sittings[key]
        return self._photos.get(key)

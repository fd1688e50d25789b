"""The scene menu: a picture of each scene, in teaching order, with the game and the lessons."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from game.formats.decks import deck_title, lesson_paths
from game.formats.toml_file import read_toml
from game.gfx import sprites, widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.instruments.world_view import WorldView
from game.replay.playback import Playback
from game.scenes import CHAPTERS, all_scenes
from game.sim.inputs import Inputs
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay

_SPELL = 0.02  # seconds
_LESSON_SPRITES = (("ship_platinum", "ship_gold"), ("jumper_air", "crate"), ("car", "dragon"))


class Card(NamedTuple):
    chapter: str
    title: str
    picture: type[Scene] | tuple[str, ...]  # a scene to photograph, or sprites to line up
    open: Callable[[], object]


class Menu(Overlay):
    _photos: dict[tuple[object, ...], pygame.Surface] = {}

    def __init__(
        self,
        controls: Controls,
        current: type[Scene],
        open_setup: Callable[[Setup], object],
        open_file: Callable[[Path], object],
        open_quest: Callable[[], object],
    ) -> None:
        super().__init__(controls)
        cards = [
            Card(
                tr(CHAPTERS[scene.menu_place[0]]),
                tr(scene.about.title) or name,
                scene,
                partial(open_setup, Setup(scene)),
            )
            for name, scene in all_scenes().items()
        ]
        lessons = [
            Card(
                tr("Ready lessons"),
                str(deck_title(read_toml(path))),
                _LESSON_SPRITES[n % 3],
                partial(open_file, path),
            )
            for n, path in enumerate(lesson_paths())
        ]
        game = Card(cards[0].chapter, tr("Dragon Master"), ("master", "dragon", "boss"), open_quest)
        self.cards = [cards[0], game, *lessons, *cards[1:]]
        self.cursor = next((n for n, card in enumerate(self.cards) if card.picture is current), 0)
        self._followed = -1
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
        self.close()
        self.cards[index].open()

    def draw(self, screen: Screen) -> None:
        room, gap = self.draw_page(screen, "Motion Lab"), screen.px(10)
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
            column = 0
            for chapter, indices in chapters.items():
                if column and column + len(indices) > columns:
                    column, y = 0, y + heading + height + gap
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
            if self._followed != self.cursor:
                self._followed = self.cursor
                self.scroller.reveal(self._rects[self.cursor].inflate(0, 2 * heading))

    def _draw_card(self, screen: Screen, index: int, size: tuple[int, int]) -> None:
        rect, card = self._rects[index], self.cards[index]
        widgets.button_face(screen, rect, partial(self._open, index), on=index == self.cursor)
        frame = Rect((rect.x + screen.px(4), rect.y + screen.px(4)), size)
        screen.box(frame, "horizon", radius=4)
        if isinstance(card.picture, tuple):
            for n, sprite in enumerate(card.picture, 1):
                centre = frame.x + frame.w * (n - 0.3) / (len(card.picture) + 0.4), frame.centery
                sprites.draw(
                    screen.surface, sprite, centre, frame.h * (0.9 - 0.1 * len(card.picture))
                )
        elif photo := self._photo(screen, card.picture, size):
            screen.surface.blit(photo, frame)
        screen.paragraph(
            card.title,
            (rect.centerx, frame.bottom + screen.px(1)),
            size[0] - screen.px(10),
            anchor="midtop",
        )

    def _photo(
        self, screen: Screen, scene: type[Scene], size: tuple[int, int]
    ) -> pygame.Surface | None:
        """A little is done on one photo for each picture of the window, so the keys stay alive."""
        key = scene, size, screen.theme
        if key not in self._photos and not self._is_developing:
            self._is_developing = True
            if len(self._photos) > 100:
                self._photos.clear()
            if photo := next(self._sittings.setdefault(key, _sitting(scene, size, screen.theme))):
                self._photos[key] = photo
                del self._sittings[key]
        return self._photos.get(key)


def _sitting(
    scene: type[Scene], size: tuple[int, int], theme: str
) -> Iterator[pygame.Surface | None]:
    """Yields None between short spells of work, and at last the photo."""
    playback = Playback(Setup(scene, show=("trails",) if "trails" in scene.shows else ()))
    while (left := scene.picture_frame - playback.scene.frame) > 0:
        playback.advance(left, Inputs(), time.perf_counter() + _SPELL)
        yield None
    screen = Screen(pygame.Surface((2 * size[0], 2 * size[1])), theme)
    yield from WorldView(playback).draw_well(screen, bare=True)
    yield pygame.transform.smoothscale(screen.surface, size)

"""Drawing a slide's picture, its bare text, its thumbnail and its figure for print."""

import io
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Rect

from game.formats import givens
from game.formats.deck_pictures import read_picture
from game.formats.decks import Slide
from game.gfx.screen import Screen
from game.gfx.widgets import Scroller
from game.instruments.world_view import WorldView
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.exports import png_bytes

_A_TITLE = 90  # characters: a text this short is written large


def draw_texts(screen: Screen, rect: Rect, question: str, more: str, scroller: Scroller) -> None:
    """In the middle of `rect`."""
    width, gap = rect.w * 5 // 6, screen.px(24) * bool(more)
    is_title = len(question) <= _A_TITLE and "\n" not in question and rect.w > screen.px(600)
    style, x, anchor = (
        ("huge", rect.centerx, "midtop") if is_title else ("lead", rect.x + rect.w // 12, "topleft")
    )
    height = screen.paragraph_height(question, width, style)
    height += gap + screen.paragraph_height(more, width, "lead")
    with scroller.view(screen, rect) as top:
        y = screen.paragraph(
            question, (x, top + max(gap, (rect.h - height) // 2)), width, style, "text", anchor
        )
        scroller.bottom = screen.paragraph(more, (x, y + gap), width, "lead", "accent", anchor)


def draw_picture(screen: Screen, rect: Rect, path: Path) -> None:
    inner = rect.inflate(-rect.w // 40, -rect.w // 40)
    picture = _fitted(path, max(1, inner.w), max(1, inner.h))
    if isinstance(picture, str):
        screen.paragraph(picture, inner.topleft, inner.w, color="wrong")
    else:
        screen.surface.blit(picture, picture.get_rect(center=rect.center))


@lru_cache(maxsize=8)
def _fitted(path: Path, width: int, height: int) -> pygame.Surface | str:
    """Or why it cannot be shown: one bad picture must not stop a lesson."""
    try:
        picture = pygame.image.load(io.BytesIO(read_picture(path)))
    except UserError as error:
        return str(error)
    except pygame.error:
        return tr("{file} is not a PNG or JPEG picture.", file=path.name)
    paper = pygame.Surface(picture.get_size(), 0, 24)
    paper.fill("white")  # a diagram is often black lines on nothing
    paper.blit(picture, (0, 0))
    scale = min(width / paper.get_width(), height / paper.get_height())
    return pygame.transform.smoothscale(paper, [max(1, round(n * scale)) for n in paper.get_size()])


def thumbnail(slide: Slide, size: tuple[int, int], theme: str) -> pygame.Surface:
    screen = Screen(pygame.Surface(size), theme, scale=0.7)
    screen.surface.fill(screen.colors["world"])
    if slide.has_scene:
        _draw_scene(screen, slide, bare=True)
    elif slide.picture:
        draw_picture(screen, screen.rect, slide.picture)
    else:
        draw_texts(screen, screen.rect, str(slide.question)[:_A_TITLE], "", Scroller())
    return screen.surface


def slide_picture(slide: Slide) -> bytes:
    """The world of a slide before it runs, giving nothing away, as a PNG for print."""
    screen = Screen(pygame.Surface((900, 520)), projector=True, scale=1.3)
    _draw_scene(screen, slide, bare=False)
    return png_bytes(screen.surface)


def _draw_scene(screen: Screen, slide: Slide, bare: bool) -> None:
    playback = slide.playback()
    playback.shows_answers = False
    world = WorldView(playback)
    world.follows_chosen, world.marks_chosen = True, False
    world.notes = givens.values_for_the_figure(slide, playback.scene)
    for _go in world.draw_well(screen, bare):
        pass

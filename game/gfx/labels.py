"""Text in the world. It is drawn last, and each label steps aside from those before it."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import Rect

from game.gfx import shapes
from game.gfx.compat import RGB, Pixel
from game.gfx.screen import Screen
from game.sim.colors import SURFACES

_ANCHORS = {
    "above": ("midbottom", 0, -1),
    "below": ("midtop", 0, 1),
    "left": ("midright", -1, 0),
    "right": ("midleft", 1, 0),
    "centre": ("center", 0, 0),
}
_MOST = 60


class Label(NamedTuple):
    text: str
    at: Pixel
    color: str | RGB = "text"
    side: str = "above"
    style: str = "body"
    gap: float = 7  # from the point, at 720 rows


def side_toward(direction: Pixel) -> str:
    """The side of an arrow's tip on which its label is out of the arrow's way."""
    if abs(direction[0]) > abs(direction[1]):
        return "right" if direction[0] > 0 else "left"
    return "below" if direction[1] > 0 else "above"


def draw_labels(
    screen: Screen, labels: list[Label], area: Rect, taken: list[Rect], sprites: list[Rect]
) -> None:
    """Labels keep clear of `taken`, which gains their boxes, and of `sprites` if they can."""
    for label in labels[:_MOST]:
        if not shapes.is_near(screen.surface, label.at, 0):
            continue
        lines = screen.wrap(label.text, area.w - screen.px(16), label.style)[:4]
        widest = max(screen.width(line, label.style) for line in lines)
        box = Rect(0, 0, widest + screen.px(8), len(lines) * screen.height(label.style))
        anchor, dx, dy = _ANCHORS[label.side]
        gap = screen.px(label.gap)
        setattr(box, anchor, (round(label.at[0] + dx * gap), round(label.at[1] + dy * gap)))
        if free := _free_place(box, (dx, dy), gap, area, taken, sprites):
            taken.append(free)
            screen.box(free, "world", radius=5)
            color = "muted" if label.color in SURFACES else label.color
            for row, line in enumerate(lines):
                y = free.y + row * screen.height(label.style)
                screen.text(line, (free.centerx, y), label.style, color, "midtop")


def _free_place(
    box: Rect, way: tuple[int, int], gap: int, area: Rect, taken: list[Rect], sprites: list[Rect]
) -> Rect | None:
    """The nearest that hides nothing; or else one that hides only a sprite."""
    for shift in _shifts(box, way, gap):
        place = box.move(shift).clamp(area)
        if place.collidelist(sprites) < 0 and place.collidelist(taken) < 0:
            return place
    away = box.h // 2 * (way[1] or -1)
    for step in (0, 1, 2, -1, -2, 3, 4, -3, -4):
        place = box.move(0, away * step).clamp(area)
        if place.collidelist(taken) < 0:
            return place
    return None


def _shifts(box: Rect, way: tuple[int, int], gap: int) -> Iterator[tuple[int, int]]:
    """From its own place, the best first."""
    away = box.h // 2 * (way[1] or -1)
    aside = [box.w // 4, -box.w // 4, box.w // 2 + gap, -box.w // 2 - gap] if way[1] else []
    yield from ((0, 0), (0, away))
    yield from ((x, 0) for x in aside)
    yield from ((0, away * step) for step in (2, -1, -2))
    yield from ((x, away * step) for step in (1, 2) for x in aside)
    yield from ((way[0] * gap * step, 0) for step in (3, 6) if way[0])
    yield from ((0, box.h // 2 * step) for step in (3, -3, 4, -4, 5, -5))

"""Text in the world. It is drawn last, and each label steps aside from those before it."""

from itertools import chain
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
        away = box.h // 2 * (dy or -1)
        tries = [box.move(0, away * step).clamp(area) for step in (0, 1, 2, -1, -2, 3, 4, -3, -4)]
        aside = [box.w // 4, -box.w // 4, box.w // 2 + gap, -box.w // 2 - gap] if dy else []
        near = [*tries[:2], *(box.move(x, 0).clamp(area) for x in aside), *tries[2:5]]
        near += [box.move(x, away * step).clamp(area) for step in (1, 2) for x in aside]
        near += [box.move(dx * gap * step, 0).clamp(area) for step in (3, 6) if dx]
        near += [box.move(0, box.h // 2 * step).clamp(area) for step in (3, -3, 4, -4, 5, -5)]
        clear = (place for place in near if place.collidelist(sprites) < 0)
        if free := next((p for p in chain(clear, tries) if p.collidelist(taken) < 0), None):
            taken.append(free)
            screen.box(free, "world", radius=5)
            color = "muted" if label.color in SURFACES else label.color
            for row, line in enumerate(lines):
                y = free.y + row * screen.height(label.style)
                screen.text(line, (free.centerx, y), label.style, color, "midtop")

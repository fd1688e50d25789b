"""The class's guesses: reading them as they are typed, and their dot plot."""

import re
from collections import Counter

from pygame import Rect

from game.gfx import shapes
from game.gfx.screen import Screen
from game.instruments.axes import AxisScale
from game.text.numbers import format_exact
from game.text.parsing import parse_typed
from game.text.phrases import tr

MOST_GUESSES = 200
# Two commas, or a comma beside a point, cannot be one number; and 150,160 is hardly 150.16.
_A_LIST = re.compile(r".*,.*[,.].*|.*\..*,.*|[1-9]\d\d+,[1-9]\d\d+")


def parse_guesses(text: str) -> list[float]:
    """
    >>> parse_guesses("150,160 2,5; 1,2,3")
    [150.0, 160.0, 2.5, 1.0, 2.0, 3.0]
    """
    words = [word for word in re.split(r",?[\s;]+|,$", text) if word]
    parts = (
        part for word in words for part in (word.split(",") if _A_LIST.fullmatch(word) else [word])
    )
    return [parse_typed(part) for part in parts if part]


def as_understood(text: str) -> str:
    guesses = parse_guesses(text)
    return f"{listed(guesses)}  ({len(guesses)})"


def listed(guesses: list[float]) -> str:
    return tr("Guesses: {numbers}", numbers="; ".join(map(format_exact, guesses)))


def plot_height(screen: Screen) -> int:
    return screen.height("small") + screen.px(58)


def draw_dot_plot(
    screen: Screen, rect: Rect, guesses: list[float], answer: float | None, unit: str
) -> None:
    """A dot for each guess, piled up where they agree, and a line at the answer."""
    row, radius = screen.height("small"), screen.px(6)
    rect = Rect(rect.x, rect.y + screen.px(6), rect.w, rect.h - screen.px(10))
    screen.box(rect, "panel", "gold", radius=8)  # or it reads as part of the picture's axis
    rect = rect.inflate(-screen.px(20), -screen.px(6))
    title = f"{tr('guesses')} ({unit})" if unit else tr("guesses")
    left = screen.text(title, rect.midleft, "strong", "gold", "midleft").right + 2 * row
    box = Rect(
        left, rect.y + screen.px(4), rect.right - left - 2 * row, rect.h - row - screen.px(6)
    )
    values = _without_wild(guesses) + ([] if answer is None else [answer])
    scale = AxisScale.holding(values, box.w // (5 * row), zero=False)

    def x_of(value: float) -> int:
        """A wild guess is just past the end."""
        return round(min(max(box.x + box.w * scale.share(value), box.x - row), box.right + row))

    screen.surface.fill(screen.colors["muted"], (box.x, box.bottom, box.w, screen.px(2)))
    for value, text in scale.marks():
        screen.surface.fill(screen.colors["muted"], (x_of(value), box.bottom, 2, screen.px(6)))
        screen.text(text, (x_of(value), box.bottom + screen.px(4)), "small", "muted", "midtop")
    if answer is not None:
        mark = Rect(x_of(answer) - screen.px(2), box.y, screen.px(4), box.h + screen.px(6))
        screen.box(mark, "right", radius=1)
        tip = [
            (mark.centerx + dx * radius, box.y + dy * radius)
            for dx, dy in ((-1.6, -0.6), (1.6, -0.6), (0, 1.6))
        ]
        shapes.polygon(screen.surface, screen.colors["right"], tip)
    piles: dict[int, int] = {}
    for x, count in sorted(Counter(map(x_of, guesses)).items()):
        near = next((other for other in piles if x - other < radius), x)
        piles[near] = piles.get(near, 0) + count
    rise = min(2 * radius, (box.h - 2 * radius) / max(1, max(piles.values()) - 1))
    for x, count in piles.items():
        for level in range(count):
            at = x, box.bottom - radius - level * rise
            shapes.disc(screen.surface, screen.colors["panel"], at, radius + 1)
            shapes.disc(screen.surface, screen.colors["gold"], at, radius)


def _without_wild(guesses: list[float]) -> list[float]:
    """One joker's million must not squeeze the rest of the class into one dot."""
    ordered = sorted(min(max(guess, -1e100), 1e100) for guess in guesses)
    low, high = ordered[len(ordered) // 4], ordered[-1 - len(ordered) // 4]
    reach = 5 * max(high - low, abs(high) / 2)
    return [guess for guess in ordered if low - reach <= guess <= high + reach]

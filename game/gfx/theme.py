"""The palette. Every colour that text may have reaches 4.5:1 on each of its backgrounds."""

import contextlib
from collections.abc import Sequence
from functools import lru_cache

from game.gfx.compat import RGB
from game.sim.colors import color_named
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

Palette = dict[str, RGB]

# fmt: off
_COLORS = {
    #                 dark       light
    "world":        ("#0e1425", "#fbfcfe"),
    "horizon":      ("#182042", "#eef3fb"),  # the world's colour at its foot
    "grid":         ("#1f2a4b", "#dde4f0"),
    "panel":        ("#151c33", "#f0f3f9"),
    "raised":       ("#232d4f", "#ffffff"),
    "edge":         ("#36436e", "#b9c3d6"),
    "faint":        ("#2a3557", "#d3dbe9"),
    "ground":       ("#1d3b3c", "#d5e8cf"),
    "text":         ("#eef2ff", "#141a2e"),
    "muted":        ("#9caacd", "#4d5875"),
    "accent":       ("#5cc8ff", "#0a5cb8"),
    "velocity":     ("#7df59a", "#0a6e31"),
    "acceleration": ("#ff9d5c", "#a84300"),
    "right":        ("#6ee7a8", "#0a6e3c"),
    "wrong":        ("#ff8088", "#bd1528"),
    "platinum":     ("#c9d6ee", "#47587a"),
    "gold":         ("#ffd04d", "#805c00"),
    "red":          ("#ff7b7b", "#bd1f24"),
    "blue":         ("#7ab0ff", "#1a56c4"),
    "green":        ("#43dcaa", "#066b4e"),
    "pink":         ("#ff88cb", "#b01a72"),
    "violet":       ("#bfa2ff", "#6636cc"),
    "orange":       ("#ffb266", "#9c4a00"),
}
# fmt: on


def _rgb(code: str) -> RGB:
    return int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16)


PALETTES: dict[str, Palette] = {
    theme: {name: _rgb(codes[column]) for name, codes in _COLORS.items()}
    for column, theme in enumerate(("dark", "light"))
}


def rgb_of(color: str | Sequence[float], palette: Palette) -> RGB:
    """A name, "#ff8800", or red, green and blue from 0 to 255."""
    if isinstance(color, str):
        if color in palette:
            return palette[color]
        known = color_named(color)
        return palette[known] if known in palette else _rgb(known)
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        red, green, blue, *alpha = map(round, color)
        if len(alpha) <= 1 and min(red, green, blue) >= 0 and max(red, green, blue) <= 255:
            return red, green, blue
    message = _("{value} is not a colour. Use a name, or three numbers from 0 to 255.")
    raise UserError(tr(message, value=quoted(color)))


@lru_cache(maxsize=1000)
def mix(start: RGB, end: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue

"""The one place where a look gives a shape its fill, its edge and its grain."""

from functools import lru_cache
from typing import NamedTuple

from game.gfx import grains
from game.gfx.compat import RGB
from game.gfx.grains import Grain
from game.gfx.theme import PALETTES, mix, rgb_of
from game.sim.canvas import Color

_INK = 26, 31, 54  # the sprites' outline


class Finish(NamedTuple):
    fill: RGB
    edge: RGB
    grain: Grain


_WOOD = Finish((205, 138, 70), _INK, grains.wood)
_STEEL = Finish((160, 175, 203), _INK, grains.steel)
# The looks that are a material, as a backdrop has them. Any other look is shown by its sprite.
MATERIALS = {
    "crate": _WOOD,
    "brick": Finish((217, 105, 78), _INK, grains.bricks),
    "block": _STEEL,
    "peg": _STEEL._replace(fill=(117, 133, 168)),
    "square": Finish((255, 178, 102), _INK, grains.bevel),
    "ball": Finish((255, 146, 38), _INK, grains.bevel),
    "ball_heavy": Finish((117, 133, 168), _INK, grains.bevel),
    "cannonball": Finish((78, 90, 128), _INK, grains.bevel),
}
# A material shows on the looks that say nothing else. With no backdrop it only gives the colour.
_PLAIN_LOOKS = "block", "ball", "crate"
_MADE_OF: dict[str, tuple[Finish, Color]] = {
    "wood": (_WOOD, "orange"),
    "stone": (Finish((146, 148, 158), _INK, grains.stone), "muted"),
    "metal": (_STEEL, "platinum"),
    "rubber": (Finish((226, 74, 96), _INK, grains.bevel), "red"),
    "ice": (Finish((168, 222, 246), (58, 112, 164), grains.ice), "blue"),
}


def colour_of(material: str) -> RGB | None:
    return _MADE_OF[material][0].fill if material in _MADE_OF else None


@lru_cache(maxsize=256)
def finish_of(
    look: str, color: Color, theme: str, has_backdrop: bool, material: str = ""
) -> Finish:
    """With no backdrop it is the figure from a textbook: a tint of its colour, and a line."""
    if material in _MADE_OF and look in _PLAIN_LOOKS:
        finish, color = _MADE_OF[material]
        if has_backdrop:
            return finish
    if has_backdrop and look in MATERIALS:
        return MATERIALS[look]
    palette = PALETTES[theme]
    edge = rgb_of(color, palette)
    return Finish(mix(palette["world"], edge, 0.3 if theme == "dark" else 0.17), edge, grains.plain)

"""The names that a colour may be given by. gfx/theme.py says how a theme shows its own."""

import re
from typing import get_args

from game.sim.canvas import ThemeColor
from game.text.language import _
from game.text.parsing import match_name

BACKGROUNDS = ("world", "panel", "raised")
SURFACES = (*BACKGROUNDS, "horizon", "grid", "edge", "faint", "ground")

# What a beginner tries first. These are the same in either theme.
# fmt: off
EVERYDAY = {
    "white": "#ffffff", "black": "#000000", "gray": "#808080", "grey": "#808080",
    "lightgray": "#d3d3d3", "lightgrey": "#d3d3d3", "darkgray": "#555555", "darkgrey": "#555555",
    "silver": "#c0c0c0", "yellow": "#ffff00", "brown": "#8b5a2b", "tan": "#d2b48c",
    "purple": "#a020f0", "magenta": "#ff00ff", "cyan": "#00ffff", "turquoise": "#40e0d0",
    "teal": "#008080", "lime": "#00ff00", "olive": "#808000", "navy": "#000080",
    "maroon": "#800000", "skyblue": "#87ceeb", "lightblue": "#add8e6", "darkblue": "#00008b",
    "lightgreen": "#90ee90", "darkgreen": "#006400", "darkred": "#8b0000",
}
# fmt: on
_NAMES = (*get_args(ThemeColor), *EVERYDAY, *SURFACES)


def color_named(name: str) -> str:
    """A colour of the theme's, or a code such as "#ff8800".

    >>> color_named("Light Blue"), color_named("Red")
    ('#add8e6', 'red')
    """
    if re.fullmatch(r"#[0-9a-fA-F]{6}", name):
        return name
    joined = re.sub(r"[\s_-]", "", name).lower()
    known = (
        joined if joined in _NAMES else match_name(name, _NAMES, _("There is no colour {name}."))
    )
    return EVERYDAY.get(known, known)

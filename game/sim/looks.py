"""How an object is shown. A mover may set any of these as class attributes; none is needed.

    sprite = "dragon"   one of ours, or a PNG or SVG file beside the scene; "" draws nothing
    size = 40           its width in world units
    pose = "turns"      with its heading; "upright" only mirrors; "stands" has its feet at x, y
    color = "green"     of its trail
    label = "Dragon"    its name on screen

It may also have a draw(canvas) method for its own scenery, and onTweak(), which is called
after one of its constants has changed.
"""

from typing import cast

from game.physics.game_object import CGameObject
from game.sim.bug import TWIN
from game.sim.canvas import Color
from game.text.numbers import tr


def look_of(mover: CGameObject) -> tuple[str, float, str]:
    """Its sprite, size and pose."""
    return (
        getattr(mover, "sprite", "square"),
        getattr(mover, "size", 28.0),
        getattr(mover, "pose", "turns"),
    )


def is_shown(mover: CGameObject) -> bool:
    return bool(look_of(mover)[0])


def is_twin(name: str) -> bool:
    return name.rstrip("0123456789") == TWIN


def color_of(name: str, mover: CGameObject | None) -> Color:
    return "wrong" if is_twin(name) else cast(Color, getattr(mover, "color", "accent"))


def label_of(name: str, mover: CGameObject | None) -> str:
    """Its name for people. The number of `car2` is kept: Car 2."""
    stem = name.rstrip("0123456789")
    label = tr("Buggy twin") if is_twin(name) else tr(getattr(mover, "label", stem))
    return f"{label} {name[len(stem) :]}".strip()

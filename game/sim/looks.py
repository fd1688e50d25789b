"""How an object is shown, from the fields that CGameObject declares."""

from game.physics.game_object import CGameObject
from game.sim.canvas import Color
from game.sim.everyday_names import EVERYDAY_NAMES
from game.sim.units import UNITS_PER_METRE, Units
from game.text.language import Worded
from game.text.phrases import tr


def sprite_of(mover: CGameObject) -> str:
    try:
        return mover.sprite
    except AttributeError:
        return "square"


def is_plain_box(mover: CGameObject) -> bool:
    return mover.mBoxSides is not None and not hasattr(mover, "sprite")


def width_of(mover: CGameObject, units: Units) -> float:
    """Our movers' sizes are in pixels. Among metres, they would be as large as houses."""
    if units.length != "m" or mover.size < UNITS_PER_METRE / 4 or "size" in vars(mover):
        return mover.size
    sizer = next(kind for kind in type(mover).__mro__ if "size" in vars(kind))
    is_ours = sizer.__module__.split(".")[:2] in (["game", "physics"], ["game", "actors"])
    return mover.size / UNITS_PER_METRE if is_ours else mover.size


def color_of(mover: CGameObject | None) -> Color:
    if mover is None:
        return "accent"
    return "wrong" if mover.mIsTwin else mover.color


def own_label(mover: CGameObject | None) -> str:
    """The label that it was given, translated; or an empty text."""
    if mover is None:
        return ""
    try:
        return tr("Buggy twin") if mover.mIsTwin else tr(mover.label)
    except AttributeError:
        return ""


def label_of(name: str, mover: CGameObject | None) -> str:
    """Its name for people. The number of `car2` is kept: Car 2."""
    if isinstance(getattr(mover, "label", ""), Worded):  # someone's own words for it
        return own_label(mover)
    stem = name.rstrip("0123456789")
    words, number = stem.replace("_", " ").strip(), name[len(stem) :]
    if words in EVERYDAY_NAMES:
        words = tr(words)
    return f"{own_label(mover) or words} {number}".strip()

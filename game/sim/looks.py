"""How an object is shown, from the fields that CGameObject declares."""

from game.physics.game_object import CGameObject
from game.sim.canvas import Color
from game.text.phrases import tr


def sprite_of(mover: CGameObject) -> str:
    try:
        return mover.sprite
    except AttributeError:
        return "square"


def color_of(mover: CGameObject | None) -> Color:
    return "accent" if mover is None else "wrong" if mover.mIsTwin else mover.color


def own_label(mover: CGameObject | None) -> str:
    """The label that it was given, translated; or an empty text."""
    try:
        return "" if mover is None else tr("Buggy twin") if mover.mIsTwin else tr(mover.label)
    except AttributeError:
        return ""


def label_of(name: str, mover: CGameObject | None) -> str:
    """Its name for people. The number of `car2` is kept: Car 2."""
    stem = name.rstrip("0123456789")
    return f"{own_label(mover) or tr(stem)} {name[len(stem) :]}".strip()

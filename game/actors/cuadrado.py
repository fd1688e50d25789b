"""A plain square, to start from."""

from game.physics.game_object import CGameObject
from game.text.language import _


class CCuadrado(CGameObject):
    """A plain square with no rule of its own, to start from. Its name is Spanish for "square"."""

    sprite, size, color, label = "square", 28.0, "orange", _("Square")

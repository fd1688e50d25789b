"""Ships: the plainest movers. Set a velocity or an acceleration, and they keep to it."""

from game.physics.game_object import CGameObject
from game.text.language import _


class CNave(CGameObject):
    """A ship that faces the way that it is going. Its name is Spanish for "ship".

    `kind` chooses its colour, and is `CNave.TYPE_PLATINUM`, `CNave.TYPE_GOLD` or `CNave.TYPE_RED`.

    >>> ship = CNave(CNave.TYPE_GOLD)
    >>> ship.setVelXY(0, 2)
    >>> ship.update()
    >>> ship.getHeading()
    90.0
    """

    TYPE_PLATINUM, TYPE_GOLD, TYPE_RED = range(3)
    sprite, size, label = "ship", 44.0, ""  # unless a subclass names its own, they go by its kind
    mIsSteered = False

    def __init__(self, kind: int = TYPE_PLATINUM) -> None:
        CGameObject.__init__(self)
        if kind not in range(3):
            raise ValueError(f"use CNave.TYPE_PLATINUM, TYPE_GOLD or TYPE_RED, not {kind!r}")
        self.color = ("platinum", "gold", "red")[kind]
        if self.sprite == CNave.sprite:
            self.sprite = f"ship_{self.color}"
        self.label = self.label or (_("Platinum ship"), _("Gold ship"), _("Red ship"))[kind]

    def update(self) -> None:
        """Move by one frame, and then face along the velocity unless `setHeading` was called."""
        CGameObject.update(self)
        if not self.mIsSteered:
            self.faceVelocity()

    def setHeading(self, degrees: float) -> None:
        """Point the ship this way. From now on it no longer turns to face its velocity."""
        CGameObject.setHeading(self, degrees)
        self.mIsSteered = True

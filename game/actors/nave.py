"""Ships: the plainest movers. Set a velocity or an acceleration, and they keep to it."""

from game.physics.game_object import CGameObject
from game.text.language import _


class CNave(CGameObject):
    TYPE_PLATINUM, TYPE_GOLD, TYPE_RED = range(3)
    size = 44.0

    def __init__(self, kind: int = TYPE_PLATINUM) -> None:
        CGameObject.__init__(self)
        if kind not in range(3):
            raise ValueError(f"use CNave.TYPE_PLATINUM, TYPE_GOLD or TYPE_RED, not {kind!r}")
        self.color = ("platinum", "gold", "red")[kind]
        # A subclass that names a sprite or label of its own keeps it.
        self.sprite = getattr(self, "sprite", f"ship_{self.color}")
        self.label = getattr(
            self, "label", (_("Platinum ship"), _("Gold ship"), _("Red ship"))[kind]
        )

    def update(self) -> None:
        CGameObject.update(self)
        self.faceVelocity()

"""A game object that can touch things: a disc that does not spin."""

import math

from game.physics.game_object import CGameObject
from game.physics.vector import CVector


class Disc(CGameObject):
    def __init__(self) -> None:
        CGameObject.__init__(self)
        self.mass, self.solid = 1.0, False
        self.mLightness = 1.0  # 1 ÷ mass, or 0 if nothing can push it
        self.mLandedAt = -math.inf  # when it last struck something that cannot move

    def place(self, at: CVector) -> None:
        self.mX, self.mY = at

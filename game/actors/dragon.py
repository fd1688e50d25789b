"""A dragon that eases toward its master: fast when far, gentle when near."""

from typing import Any

from game.physics.angles import shortest_turn
from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.sim.constant import Constant
from game.text.language import _

NO_GAP = 1e-9  # a gap smaller than this is rounding noise, and has no direction


class CDragon(CGameObject):
    """A dragon that follows its `master`, which can be any game object.

    In each frame it covers the gap divided by `divisor`, so it is fast when far away and gentle
    when near.

    >>> master = CGameObject()
    >>> master.setXY(100, 0)
    >>> dragon = CDragon(master)
    >>> dragon.update()
    >>> dragon.getX()
    25.0
    """

    sprite, size, color, label = "dragon", 66.0, "green", _("Dragon")

    divisor = Constant(4, _("Laziness (divisor)"), step=0.5, slider=(0.5, 40), limits=(0.01, 1e6))
    turn_divisor = Constant(4, _("Turn divisor"), step=0.5, slider=(1, 40), limits=(0.5, 1e6))

    distance: Any = 0  # from its master, at which it rests

    def __init__(self, master: CGameObject) -> None:
        CGameObject.__init__(self)
        self.mMaster = master

    def update(self) -> None:
        """Close a share of the gap to the master, and turn a share of the way to face him."""
        gap = self.goal() - self.getXY()
        self.setVelXY(gap.x / self.divisor, gap.y / self.divisor)
        if gap.length() > NO_GAP:
            turn = self.turnToward(gap.angle())
            self.setHeading(self.getHeading() + turn / self.turn_divisor)
        CGameObject.update(self)

    def turnToward(self, angle: float) -> float:
        """Return the turn, in degrees, that would make it face this angle by the shorter way."""
        return shortest_turn(self.getHeading(), angle)

    def goal(self) -> CVector:
        """Return the place that it is flying to, which is `distance` short of its master."""
        master = self.mMaster.getXY()
        return master - (master - self.getXY()).limited(self.distance)

"""The classic bugs that the boss casts. Each mover here runs the right line or the wrong one."""

import math
from typing import NamedTuple

from game import CGameObject, CMaster, CVector, _, swept_circle_hit

GUARD_RADIUS, GUARD_NEAREST = 125, 36  # px
GUARD_TURN = 6  # degrees a frame


class Glitch(NamedTuple):
    line: str  # the faulty code
    symptom: str  # and how to live with it


RADIANS = Glitch(
    "CVector.fromAngle(atan2(dy, dx))",
    _("Radians were taken for degrees: you can only fire to the right. Get to his left!"),
)
OVERSHOOT = Glitch(
    "step = gap.withLength(speed)",
    _("You overshoot and tremble, and a shaken dragon cannot fire. Raise the divisor!"),
)
REUSED_X = Glitch(
    "x = x*cos - y*sin; y = x*sin + y*cos",
    _("His guards spiral in and shield him. Fire while their ring is wide!"),
)
TUNNELLING = Glitch(
    "hit = distance(end, king) < radius",
    _("Your fireballs skip from dot to dot. Stand so that a dot is on him!"),
)
GLITCHES = (RADIANS, OVERSHOOT, REUSED_X, TUNNELLING)


class CCursedMaster(CMaster):
    size = 34.0
    mOvershoots = False

    def strideFor(self, gap: CVector) -> CVector:
        if self.mOvershoots:
            return (gap if gap != (0, 0) else CVector(1, 0)).withLength(2 * self.speed)
        return gap.limited(self.speed)


class CCursedFireball(CGameObject):
    sprite, size, color, label = "fireball", 26.0, "orange", _("Fireball")

    @staticmethod
    def velocityFor(gap: CVector, glitch: Glitch) -> CVector:
        radians = math.atan2(gap.y, gap.x)
        degrees = radians if glitch == RADIANS else math.degrees(radians)
        return CVector.fromAngle(degrees, 150 if glitch == TUNNELLING else 9)

    def hits(self, other: CGameObject, reach: float, tunnels: bool = False) -> bool:
        end = self.getXY()
        if tunnels:
            return (end - other.getXY()).length() < reach
        return swept_circle_hit(end - self.getVelXY(), end, other.getXY(), reach) is not None


class CGuard(CGameObject):
    """It circles the king by turning its offset from him a little in every frame."""

    sprite, size, pose, color, label = "bug", 26.0, "upright", "red", _("Bug")

    def __init__(self, king: CGameObject, degrees: float) -> None:
        CGameObject.__init__(self)
        self.mKing, self.mOffset = king, CVector.fromAngle(degrees, GUARD_RADIUS)
        self.setXY(*king.getXY() + self.mOffset)

    def update(self) -> None:
        (x, y), (cos, sin) = self.mOffset, CVector.fromAngle(GUARD_TURN)
        x = x * cos - y * sin
        y = x * sin + y * cos  # the bug: this x is already the new one
        self.mOffset = CVector(x, y).withLength(max(math.hypot(x, y), GUARD_NEAREST))
        self.setVelXY(*self.mKing.getXY() + self.mOffset - self.getXY())
        CGameObject.update(self)

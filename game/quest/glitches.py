"""The classic bugs that the boss casts. Each mover here runs the right line or the wrong one."""

import math
from typing import NamedTuple

from game import CDragon, CGameObject, CMaster, CVector, _, swept_circle_hit
from game.quest.level import CFireball

LEASH = 160  # px
GUARD_RADIUS = 75
GUARD_TURN = 6  # degrees a frame


class Glitch(NamedTuple):
    name: str
    symptom: str
    line: str  # the faulty code
    patch: str


GLITCHES = (
    Glitch(
        "radians",
        _("Your fireballs fly the wrong way!"),
        "cos(degrees), sin(degrees)",
        _("use radians"),
    ),
    Glitch(
        "overshoot",
        _("You tremble, and cannot stand still!"),
        "step = gap.withLength(speed)",
        _("shorten the last step"),
    ),
    Glitch(
        "reused_x",
        _("His guards spiral in to shield him!"),
        "x = x*cos - y*sin; y = x*sin + y*cos",
        _("keep the old x"),
    ),
    Glitch(
        "tunnelling",
        _("Your fast fireballs pass right through him!"),
        "hit = distance(end, boss) < radius",
        _("test the whole step"),
    ),
)


class CCursedMaster(CMaster):
    size = 38.0
    mOvershoots = False

    def strideFor(self, gap: CVector) -> CVector:
        if self.mOvershoots:
            return gap.withLength(2 * self.speed)
        return gap.limited(self.speed)


class CLeashedDragon(CDragon):
    """Below a divisor of 0.5 its swings grow without end, and only the leash stops them."""

    size = 52.0

    def update(self) -> None:
        CDragon.update(self)
        self.setXY(*self.goal() + (self.getXY() - self.goal()).limited(LEASH))


class CCursedFireball(CFireball):
    def launch(self, degrees: float, speed: float, forgets_radians: bool) -> None:
        angle = degrees if forgets_radians else math.radians(degrees)
        self.setVelXY(math.cos(angle) * speed, math.sin(angle) * speed)
        self.setBounds(-200, -200, 840, 560)
        self.setBoundAction(CGameObject.DIE)

    def hits(self, centre: CVector, radius: float, tunnels: bool) -> bool:
        end = self.getXY()
        if tunnels:
            return (end - centre).length() < radius
        return swept_circle_hit(end - self.getVelXY(), end, centre, radius) is not None


class CGuard(CGameObject):
    """It circles the boss by turning its offset from him a little in every frame."""

    sprite, size, pose, color, label = "bug", 24.0, "upright", "red", _("Bug")
    mReusesX = False

    def __init__(self, boss: CGameObject, degrees: float) -> None:
        CGameObject.__init__(self)
        self.mBoss, self.mOffset = boss, CVector.fromAngle(degrees, GUARD_RADIUS)
        self.setXY(*boss.getXY() + self.mOffset)

    def update(self) -> None:
        (x, y), (cos, sin) = self.mOffset, CVector.fromAngle(GUARD_TURN)
        new_x = x * cos - y * sin
        self.mOffset = CVector(new_x, (new_x if self.mReusesX else x) * sin + y * cos)
        if not self.mReusesX or self.mOffset.length() < 30:  # back out, or no further in
            self.mOffset = self.mOffset.withLength(min(self.mOffset.length() + 1, GUARD_RADIUS))
        self.setVelXY(*self.mBoss.getXY() + self.mOffset - self.getXY())
        CGameObject.update(self)

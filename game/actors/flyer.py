"""A bird that follows a Bézier curve, there and back."""

from typing import Any

from game.physics.bezier import bezier_path, bezier_point, even_speed_t, there_and_back
from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.sim.canvas import Canvas
from game.sim.constant import Constant
from game.sim.units import WORLD_HEIGHT, WORLD_WIDTH
from game.text.language import _


def _coordinate(default: float, label: str, most: float) -> Constant[float]:
    return Constant(default, label, "px", step=5, slider=(0, most), limits=(-1e5, 1e5))


def control_points(owner: Any) -> tuple[CVector, ...]:
    """Of a flyer, or of the rule `curve`, which has the same constants."""
    xs = owner.p0_x, owner.p1_x, owner.p2_x, owner.p3_x
    ys = owner.p0_y, owner.p1_y, owner.p2_y, owner.p3_y
    return tuple(map(CVector, xs, ys))[: owner.degree + 1]


class CFlyer(CGameObject):
    """A bird that flies along a Bézier curve, there and back. Its constants shape the curve."""

    sprite, size, color, label = "flyer", 42.0, "pink", _("Flyer")

    step = Constant(0.005, _("Step of t"), "1/frame", step=0.001, slider=(0, 0.03), limits=(0, 1))
    degree = Constant(2, _("Degree"), whole=True, slider=(1, 3), limits=(1, 3))
    even_speed = Constant(False, _("Even speed"))
    p0_x, p0_y = _coordinate(0, "P0 x", WORLD_WIDTH), _coordinate(300, "P0 y", WORLD_HEIGHT)
    p1_x, p1_y = _coordinate(320, "P1 x", WORLD_WIDTH), _coordinate(0, "P1 y", WORLD_HEIGHT)
    p2_x, p2_y = (
        _coordinate(WORLD_WIDTH, "P2 x", WORLD_WIDTH),
        _coordinate(300, "P2 y", WORLD_HEIGHT),
    )
    p3_x, p3_y = _coordinate(560, "P3 x", WORLD_WIDTH), _coordinate(60, "P3 y", WORLD_HEIGHT)
    mCarriesCurve = False  # whether its curve goes where it is put

    def __init__(self) -> None:
        CGameObject.__init__(self)
        self.mOrigin = CVector()  # the control points are measured from here
        self.mPhase = 0.0  # 0 to 1 on the way out, 1 to 2 on the way back
        self.onTweak()

    def update(self) -> None:
        """Take the velocity that leads to the next point of the curve, and move there."""
        self.mPhase += self.step
        t = self.getT()
        move = self.mOrigin + bezier_point(self.mCurve, t) - self.getXY()
        self.setVelXY(move.x, move.y)
        self.faceVelocity()
        CGameObject.update(self)

    def getT(self) -> float:
        """Return how far along the curve it is, from 0 at the start to 1 at the end."""
        t = there_and_back(self.mPhase)
        return even_speed_t(self.mCurve, t) if self.even_speed else t

    def setXY(self, x: float, y: float) -> None:
        """Put the bird at this place. Only a `CRoamingFlyer` takes its curve along with it."""
        if self.mCarriesCurve:
            self.mOrigin += CVector(x, y) - self.getXY()
        CGameObject.setXY(self, x, y)

    def onTweak(self) -> None:
        """Put the bird on the curve as that now is."""
        self.mCurve = control_points(self)
        CGameObject.setXY(self, *self.mOrigin + bezier_point(self.mCurve, self.getT()))
        if self.mPhase == 0:
            self.setHeading((self.mCurve[1] - self.mCurve[0]).angle())

    def draw(self, canvas: Canvas) -> None:
        """Draw the curve, with a handle to drag at each control point."""
        canvas.path([self.mOrigin + point for point in bezier_path(self.mCurve)], "pink", 0.8, True)
        for n in range(self.degree + 1):
            canvas.handle(f"p{n}_x", f"p{n}_y", f"P{n}", "pink", self.mOrigin)

"""Ready-made movers for a student's scene: bounded, and happy to be thrown."""

from game.actors.dragon import CDragon
from game.actors.flyer import CFlyer
from game.actors.nave import CNave
from game.physics.game_object import CGameObject
from game.physics.movement import cruising
from game.physics.vector import CVector
from game.sim.constant import Constant
from game.sim.units import WORLD_HEIGHT, WORLD_WIDTH
from game.text.language import _


class CCruiser(CNave):
    """A ship that settles to its cruising speed, and wraps or bounces at the screen's edges.

    To fly it, set its field `mSteer` to a direction, such as `inputs.steer`, in each frame.
    """

    speed = Constant(2, _("Cruising speed"), "px/frame", step=0.5, slider=(0, 12), limits=(0, 1e3))
    thrust = Constant(0.3, _("Thrust"), "px/frame²", step=0.05, slider=(0, 1), limits=(0, 100))
    edge = Constant("wrap", _("At the edge"), choices={"wrap": _("wrap"), "bounce": _("bounce")})

    def __init__(self, kind: int) -> None:
        CNave.__init__(self, kind)
        self.mSteer = CVector()
        self.setVelX(self.speed)
        self.setBounds(0, 0, WORLD_WIDTH, WORLD_HEIGHT)
        self.onTweak()

    def update(self) -> None:
        """Accelerate toward the cruising speed, add the thrust of `mSteer`, and move."""
        accel = cruising(self.getVelXY(), self.getHeading(), self.speed, 20)
        accel += self.mSteer * self.thrust
        self.setAccelXY(accel.x, accel.y)
        CNave.update(self)

    def onTweak(self) -> None:
        """Wrap or bounce from now on, as the constant `edge` says."""
        self.setBoundAction(CGameObject.WRAP if self.edge == "wrap" else CGameObject.BOUNCE)


class CPet(CDragon):
    """A lazier dragon, which comes to rest beside its master so that both can be seen."""

    size = 58.0
    divisor = CDragon.divisor.reuse(16)
    turn_divisor = CDragon.turn_divisor.reuse(6)
    distance = Constant(
        40, _("Rests this far away"), "px", step=5, slider=(0, 150), limits=(0, 1e3)
    )


class CRoamingFlyer(CFlyer):
    """A flyer with a smaller curve, which goes with it when you call `setXY`."""

    degree = CFlyer.degree.reuse(3)
    p0_x, p0_y = CFlyer.p0_x.reuse(0), CFlyer.p0_y.reuse(100)
    p1_x, p1_y = CFlyer.p1_x.reuse(80), CFlyer.p1_y.reuse(0)
    p2_x, p2_y = CFlyer.p2_x.reuse(190), CFlyer.p2_y.reuse(130)
    p3_x, p3_y = CFlyer.p3_x.reuse(280), CFlyer.p3_y.reuse(20)
    mCarriesCurve = True

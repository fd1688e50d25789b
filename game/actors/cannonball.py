"""A cannon and its ball, in pixels and frames, with y down."""

from game.physics.game_object import CGameObject
from game.physics.movement import FOOT_OF_SCREEN, LONGEST_FLIGHT, is_below_both
from game.physics.vector import CVector
from game.sim.canvas import Canvas
from game.sim.constant import Constant
from game.text.language import _


class CCannonball(CGameObject):
    """A ball that is fired from the place `cannon`, and fired again each time that it lands."""

    sprite, size, color, label = "cannonball", 12.0, "orange", _("Projectile")

    speed = Constant(8.5, _("Launch speed"), "px/frame", step=0.5, slider=(0, 16), limits=(0, 1e3))
    angle = Constant(62, _("Launch angle"), "°", step=1, slider=(0, 180), limits=(-360, 360))
    gravity = Constant(0.11, _("Gravity"), "px/frame²", step=0.01, slider=(0, 0.5), limits=(0, 100))

    def __init__(self, cannon: tuple[float, float]) -> None:
        CGameObject.__init__(self)
        self.mCannon = CVector(*cannon)
        self.mAge = 0
        self.fire()

    def update(self) -> None:
        """Fire again if it has landed, and then fly for one frame under gravity."""
        self.mAge += 1
        has_landed = is_below_both(self.getY(), self.mCannon.y, FOOT_OF_SCREEN, up=-1)
        if has_landed or self.mAge > LONGEST_FLIGHT:
            self.fire()
        self.setAccelY(self.gravity)
        CGameObject.update(self)

    def fire(self) -> None:
        """Put the ball back in the cannon, and give it its launch velocity."""
        self.mAge = 0
        self.setXY(*self.mCannon)
        self.setVelXY(*CVector.fromAngle(-self.angle, self.speed))  # minus, as y points down

    def onTweak(self) -> None:
        """Aim again with the new constants, if the ball has not yet left the cannon."""
        if self.mAge == 0:
            self.fire()

    def draw(self, canvas: Canvas) -> None:
        """Draw the cannon, with its barrel at the launch angle."""
        canvas.sprite("cannon_barrel", self.mCannon, 60, -self.angle)
        canvas.sprite("cannon_base", self.mCannon, 60)

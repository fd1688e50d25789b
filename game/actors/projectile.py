"""A shot under gravity and drag, in metres and seconds, with y up."""

from game.physics.body import CBody
from game.physics.vector import CVector
from game.sim.constant import Constant
from game.text.language import _


class CProjectile(CBody):
    sprite, size, color, label = "cannonball", 0.1, "orange", _("Projectile")

    gravity = Constant(4, _("Gravity"), "m/s²", step=0.1, slider=(0, 25), limits=(0, 1e3))
    drag = Constant(0, _("Drag"), "1/m", step=0.001, slider=(0, 0.05), limits=(0, 10))

    def __init__(self) -> None:
        CBody.__init__(self)
        self.mGround = 0.0
        self.reload(CVector())

    def reload(self, muzzle: tuple[float, float]) -> None:
        self.setXY(*muzzle)
        self.mAge = 0.0  # seconds in the air
        self.mApex: float | None = None
        self.mImpactSpeed: float | None = None
        self.onTweak()

    def launch(self, speed: float, angle: float) -> None:
        velocity = CVector.fromAngle(angle, speed)
        self.setVelXY(velocity.x, velocity.y)

    def update(self) -> None:
        if self.mImpactSpeed is not None:
            return
        before = self.getState()
        self.setAccelY(-self.gravity)
        CBody.update(self)
        self.faceVelocity()
        self.watch(before)

    def onTweak(self) -> None:
        self.setAccelY(-self.gravity if self.mImpactSpeed is None else 0)
        self.setDrag(self.drag)
        self.setIntegrator("rk4" if self.drag else "half_step")

    def watch(self, before: tuple[CVector, CVector]) -> None:
        """The apex and the landing fall between two frames: find them inside the step."""
        if self.mApex is None and self.getVelY() <= 0:
            t = self.timeWhen(before, lambda position, velocity: velocity.y <= 0)
            self.mApex = max(before[0].y, self.stateAfter(before, t)[0].y)
        if self.getY() >= self.mGround:
            self.mAge += self.mTimeStep
            return
        t = self.timeWhen(before, lambda position, velocity: position.y < self.mGround)
        position, velocity = self.stateAfter(before, t)
        self.mAge += t
        self.mImpactSpeed = velocity.length()
        self.setXY(position.x, self.mGround)
        self.stopMove()

"""A shot under gravity and drag, in metres and seconds, with y up."""

from game.physics.body import CBody
from game.physics.vector import CVector
from game.sim.constant import Constant
from game.text.language import _


class CProjectile(CBody):
    """A shot that flies under gravity and drag, and stops where it lands, at y = 0.

    It works in metres and seconds, with y up. `mAge` is how long it has been in the air. `mApex` is
    its greatest height and `mImpactSpeed` its speed on landing; each is None until it has happened.

    >>> shot = CProjectile()
    >>> shot.gravity = 10
    >>> shot.launch(20, 30)
    >>> while shot.mImpactSpeed is None:
    ...     shot.update()
    >>> round(shot.mAge, 3), round(shot.mApex, 3)
    (2.0, 5.0)
    """

    sprite, size, color, label = "cannonball", 0.1, "orange", _("Projectile")

    gravity = Constant(4, _("Gravity"), "m/s²", step=0.1, slider=(0, 25), limits=(0, 1e3))
    drag = Constant(0, _("Drag"), "1/m", step=0.001, slider=(0, 0.05), limits=(0, 10))

    def __init__(self) -> None:
        CBody.__init__(self)
        self.mGround = 0.0
        self.reload(CVector())

    def reload(self, muzzle: tuple[float, float]) -> None:
        """Put the shot at the place `muzzle`, and forget its last flight."""
        self.setXY(*muzzle)
        self.mAge = 0.0  # seconds in the air
        self.mApex: float | None = None
        self.mImpactSpeed: float | None = None
        self.onTweak()

    def launch(self, speed: float, angle: float) -> None:
        """Throw it at this speed, in m/s, and at this angle, in degrees above the level."""
        velocity = CVector.fromAngle(angle, speed)
        self.setVelXY(velocity.x, velocity.y)

    def update(self) -> None:
        """Fly for one time step, unless it has already landed."""
        if self.mImpactSpeed is not None:
            return
        before = self.getState()
        self.setAccelY(-self.gravity)
        CBody.update(self)
        self.faceVelocity()
        self.watch(before)

    def onTweak(self) -> None:
        """Start to use the present values of `gravity` and `drag`."""
        self.setAccelY(-self.gravity if self.mImpactSpeed is None else 0)
        self.setDrag(self.drag)
        self.setIntegrator("rk4" if self.drag else "half_step")

    def watch(self, before: tuple[CVector, CVector]) -> None:
        """Find the apex and the landing inside the last step, since they fall between frames."""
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

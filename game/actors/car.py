"""A car that drives round a circle."""

from game.physics.angles import point_on_circle
from game.physics.game_object import CGameObject
from game.physics.movement import heading_on_circle, last_chord
from game.physics.vector import CVector
from game.sim.canvas import Canvas
from game.sim.constant import Constant
from game.text.language import _


class CCar(CGameObject):
    sprite, size, color, label = "car", 38.0, "blue", _("Car")

    radius = Constant(100, _("Radius"), "px", step=5, slider=(0, 170), limits=(0, 1e5))
    angular_speed = Constant(
        0.05, _("Angular speed"), "rad/frame", step=0.005, slider=(-0.2, 0.2), limits=(-100, 100)
    )
    drift = Constant(0, _("Drift"), "px/frame", step=0.1, slider=(-3, 3), limits=(-1e3, 1e3))

    def __init__(self, centre: tuple[float, float] = (320, 180)) -> None:
        CGameObject.__init__(self)
        self.mCentre = CVector(*centre)
        self.mAngle = 0.0  # radians turned so far
        self.mSlot = 0.0  # how far ahead of that it sits in a formation
        self.onTweak()

    def update(self) -> None:
        self.turn()
        self.mCentre += (self.drift, 0)
        chord = self.pointAt(self.mAngle) - self.getXY()
        self.setVelXY(chord.x, chord.y)
        self.steer()
        CGameObject.update(self)

    def turn(self) -> None:
        self.mAngle += self.angular_speed

    def steer(self) -> None:
        self.setHeading(heading_on_circle(self.mAngle + self.mSlot, self.angular_speed))

    def pointAt(self, angle: float) -> CVector:
        return point_on_circle(self.mCentre, self.radius, angle + self.mSlot)

    def setXY(self, x: float, y: float) -> None:
        """The track goes where the car is put."""
        self.mCentre += CVector(x, y) - self.pointAt(self.mAngle)
        CGameObject.setXY(self, x, y)

    def onTweak(self) -> None:
        """Stand on the track, already at speed."""
        CGameObject.setXY(self, *self.pointAt(self.mAngle))
        chord = last_chord(self.mCentre, self.radius, self.mAngle + self.mSlot, self.angular_speed)
        self.setVelXY(chord.x + self.drift, chord.y)
        self.steer()

    def draw(self, canvas: Canvas) -> None:
        if self.mSlot == 0:  # a formation shares its leader's track
            canvas.ring(self.mCentre, self.radius, self.size * 0.8, "faint")
            canvas.circle(self.mCentre, self.radius, "muted", width=0.7, dashed=True)

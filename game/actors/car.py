"""A car that drives round a circle."""

import math

from game.physics.angles import point_on_circle
from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.sim.canvas import Canvas
from game.sim.constant import Constant
from game.text.language import _


def last_chord(centre: CVector, radius: float, radians: float, turn: float) -> CVector:
    """The straight move that has brought it to this angle, from a `turn` before."""
    before = point_on_circle(centre, radius, radians - turn)
    return point_on_circle(centre, radius, radians) - before


class CCar(CGameObject):
    """A car that drives round a circle whose middle is at `centre`.

    >>> car = CCar((320, 180))
    >>> car.update()
    >>> round((car.getXY() - (320, 180)).length())
    100
    """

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
        """Take the velocity that leads to the next point of the circle, and move there."""
        self.turn()
        self.mCentre += (self.drift, 0)
        chord = self.pointAt(self.mAngle) - self.getXY()
        self.setVelXY(chord.x, chord.y)
        self.steer()
        CGameObject.update(self)

    def turn(self) -> None:
        """Add one frame's turn to the angle, which is in radians."""
        self.mAngle += self.angular_speed

    def steer(self) -> None:
        """Point the car along the circle."""
        angle = math.degrees(self.mAngle + self.mSlot)
        self.setHeading(angle + math.copysign(90, self.angular_speed))

    def pointAt(self, angle: float) -> CVector:
        """Return the point of its track at this angle, in radians."""
        return point_on_circle(self.mCentre, self.radius, angle + self.mSlot)

    def setXY(self, x: float, y: float) -> None:
        """Put the car at this place, and move its whole track with it."""
        self.mCentre += CVector(x, y) - self.pointAt(self.mAngle)
        CGameObject.setXY(self, x, y)

    def onTweak(self) -> None:
        """Put the car on the track as that now is, already at full speed."""
        CGameObject.setXY(self, *self.pointAt(self.mAngle))
        chord = last_chord(self.mCentre, self.radius, self.mAngle + self.mSlot, self.angular_speed)
        self.setVelXY(chord.x + self.drift, chord.y)
        self.steer()

    def draw(self, canvas: Canvas) -> None:
        """Draw the road that it drives on."""
        if self.mSlot == 0:  # a formation shares its leader's track
            canvas.ring(self.mCentre, self.radius, self.size * 0.8, "faint")
            canvas.circle(self.mCentre, self.radius, "muted", width=0.7, dashed=True)

"""Sparks, floating words, shakes and sounds: plain data, so that they rewind with the rest."""

from dataclasses import dataclass

from game.physics.vector import CVector
from game.sim.canvas import Canvas, Color

LIFETIME = 36  # frames
_SPARKS = 14
_GOLDEN_ANGLE = 137.5  # spreads any number of sparks evenly


@dataclass(frozen=True)
class Burst:
    frame: int
    at: CVector
    radius: float
    color: Color
    text: str = ""
    sound: str = ""
    shake: float = 0.0  # 1 is a hard knock

    def draw(self, canvas: Canvas, frame: int) -> None:
        age = (frame - self.frame) / LIFETIME
        reach = self.radius * (1 - (1 - age) ** 3)
        if age < 0.4:
            canvas.circle(self.at, reach, self.color, width=3 * (1 - age / 0.4))
        for spark in range(_SPARKS):
            way = CVector.fromAngle(self.frame + spark * _GOLDEN_ANGLE, 0.5 + spark % 4 * 0.25)
            canvas.dot(self.at + way * reach, self.color, size=1.3 * (1 - age))
        canvas.text(self.at, self.text, self.color, large=True)

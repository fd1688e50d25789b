"""Sparks, floating words, shakes and sounds: plain data, so that they rewind with the rest."""

from dataclasses import dataclass

from game.physics.vector import CVector
from game.sim.canvas import Canvas, Color

LIFETIME = 36  # frames
# The golden angle spreads any number of sparks evenly.
_SPARKS = [CVector.fromAngle(n * 137.5, 0.5 + n % 4 * 0.25) for n in range(12)]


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
        if not self.radius:  # it is a sound alone
            return
        age = (frame - self.frame) / LIFETIME
        reach = self.radius * (1 - (1 - age) ** 3)
        if age < 0.4:
            canvas.circle(self.at, reach, self.color, width=3 * (1 - age / 0.4))
        for way in _SPARKS:
            canvas.dot(self.at + way * reach, self.color, size=1.3 * (1 - age))
        canvas.text(self.at, self.text, self.color, large=True)

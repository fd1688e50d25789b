"""Sparks, floating words, shakes and sounds: plain data, so that they rewind with the rest."""

from dataclasses import dataclass

from game.physics.vector import CVector
from game.sim.canvas import Color

LIFETIME = 36  # frames


@dataclass(frozen=True)
class Burst:
    frame: int
    at: CVector
    radius: float
    color: Color
    text: str = ""
    sound: str = ""
    shake: float = 0.0  # 1 is a hard knock

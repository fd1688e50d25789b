"""Our sounds, as notes."""

from typing import NamedTuple


class Tone(NamedTuple):
    start: float  # Hz
    end: float
    seconds: float
    noise: float = 0.0  # the share of it that is hiss


def _tune(seconds: float, *pitches: float) -> tuple[Tone, ...]:
    return tuple(Tone(pitch, pitch, seconds) for pitch in pitches)


TUNES = {
    "fire": (Tone(620, 140, 0.16, noise=0.4),),
    "gem": _tune(0.06, 988, 1319),
    "hit": (Tone(170, 45, 0.24, noise=0.65),),
    "hurt": (Tone(330, 80, 0.3, noise=0.25),),
    "miss": (Tone(190, 130, 0.12, noise=0.15),),
    "jump": (Tone(260, 640, 0.13),),
    "bonus": _tune(0.07, 659, 880, 1109, 1319),
    "win": (*_tune(0.1, 523, 659, 784), Tone(1047, 1047, 0.35)),
    "lose": (*_tune(0.16, 392, 330), Tone(262, 220, 0.4)),
    "knock": (Tone(420, 170, 0.07, noise=0.3),),
    "thud": (Tone(150, 60, 0.11, noise=0.4),),
    "clink": (Tone(1900, 1850, 0.12, noise=0.08),),
    "boing": (Tone(140, 300, 0.11),),
    "snap": (Tone(2400, 900, 0.03, noise=0.8), Tone(700, 110, 0.2, noise=0.35)),
}
# The sound of a collision, by the material of the body. Any other makes a "knock".
KNOCKS = {"stone": "thud", "metal": "clink", "ice": "clink", "rubber": "boing"}

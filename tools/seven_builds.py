"""Seven things that a new player should build in a few actions, as gestures.

The tests check what they make, and tools/pictures.py films one. A place is in the world's units.
"""

import math
from typing import NamedTuple

Place = tuple[float, float]


class Click(NamedTuple):
    label: str


class Put(NamedTuple):
    """A drag from the palette."""

    label: str
    at: Place


class Stroke(NamedTuple):
    """A drag in the world. A throw is let go while it still moves."""

    places: list[Place]


class Hold(NamedTuple):
    key: str
    frames: int


class Wheel(NamedTuple):
    """The mouse's wheel, turned over a place."""

    at: Place
    turns: int


class Wait(NamedTuple):
    """This is no action."""

    frames: int


Gesture = Click | Put | Stroke | Hold | Wheel | Wait


class Build(NamedTuple):
    start: str
    most_actions: int
    gestures: list[Gesture]

    @property
    def actions(self) -> int:
        return sum(not isinstance(gesture, Wait) for gesture in self.gestures)


def _swoop_and_loop() -> list[Place]:
    swoop = [(20 + 9 * n, 10 + 270 * math.sin(math.radians(3 * n))) for n in range(30)]
    turns = [math.radians(degrees) for degrees in range(0, 360, 12)]
    loop = [(310 + 52 * math.sin(turn) + 4 * turn, 228 + 52 * math.cos(turn)) for turn in turns]
    jump = [(345 + 12 * n, 280 - 0.22 * n * n) for n in range(12)]
    return [*swoop, *loop, *jump]


_HILLS = [
    (150.0 + 6 * n, 310 - (14 + n / 4) * (1 - math.cos(n * math.tau / 30))) for n in range(61)
]
_THROW = [(120.0, 291.0), *((125.0 + 4 * n, 280.0 - 8 * n) for n in range(6))]
_THROW += [(160.0 + 15 * n, 235.0 - 2 * n) for n in range(9)]

# fmt: off
BUILDS = {
    "tower": Build("Side view", 8, [
        *(Put("Crate", (440, 292 - 33 * n)) for n in range(5)),
        Put("Weight", (120, 290)), Wait(120), Stroke(_THROW), Wait(110),
    ]),
    "marble_run": Build("Side view", 4, [
        Click("Pencil"), Stroke(_swoop_and_loop()), Put("Ball", (42, 14)), Wait(150),
    ]),
    "hill_climb": Build("Side view", 6, [
        Click("Pencil"), Stroke(_HILLS), Put("Buggy", (80, 285)), Wait(20), Hold("D", 200),
    ]),
    "seesaw": Build("Side view", 6, [
        Put("Seesaw", (320, 275)), Put("Crate", (240, 250)), Wait(70),
        Put("Weight", (400, 40)), Wait(75),
    ]),
    "shooter": Build("From above", 5, [
        Put("Ship", (100, 180)), Put("Enemy", (480, 180)), Put("Enemy", (580, 176)),
        Put("Enemy", (520, 90)), Hold("F", 90),
    ]),
    "platformer": Build("Side view", 12, [
        Wheel((0, 310), -2), Click("Pit"), Stroke([(420, 310), (660, 310)]),
        Put("Platform", (475, 310)), Put("Spike", (250, 296)), Put("Flag", (900, 288)),
        Put("Jumper", (80, 290)), Click("Fit the view"), Wait(30),
    ]),
    "atwood": Build("Physics", 6, [
        Put("Wheel", (0, 2.8)), Put("Crate", (-0.3, 0.7)), Put("Weight", (0.3, 1.9)),
        Click("Rope"), Stroke([(-0.3, 0.7), (-0.15, 2.85), (0.15, 2.85), (0.3, 1.9)]), Wait(20),
    ]),
}
# fmt: on

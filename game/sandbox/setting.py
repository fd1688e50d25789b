"""A running world as its rules see it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.physics.clock import FPS
from game.physics.disc import Disc, vector
from game.physics.grid import Cell, Extent, Grid, Search, a_star
from game.physics.space import touch_key
from game.physics.vector import CVector
from game.rules import Fall
from game.rules.quantities import constants_of
from game.rules.rule import Neighbours, Target
from game.sandbox.body import Body
from game.sandbox.cast import Cast
from game.sandbox.vocabulary import MOST_BODIES, MOST_CELLS
from game.sandbox.world import BodyPlan
from game.sim.canvas import Color
from game.sim.inputs import Inputs
from game.sim.units import WORLD_HEIGHT

_MOST_SEEN = 64  # by a boid; in a denser flock it looks at a sample
_Boid = tuple[complex, complex]  # its position and its velocity
_AROUND = [complex(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
CELLS_A_FRAME = 4000  # that searches may look at, before the rest wait for the next frame
_POCKET = 1000  # cells


class Cue(NamedTuple):
    """A burst to be shown; or with no place, a sound."""

    at: CVector | None
    color: Color = "gold"
    text: str = ""
    sound: str = ""
    shake: float = 0.0


class Setting:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.in_metres = cast.units == "metres"
        self.up = cast.space.up
        self.step = 1 / FPS if self.in_metres else 1.0
        self.time = self.gravity = 0.0
        self.grid: Grid | None = None
        self.extent = Extent((0, 0), (0, 0))
        self.inputs = self.keyless = Inputs()
        self.steered: dict[str, None] = {}  # the bodies that the keys go to
        self.cues: list[Cue] = []
        self.is_full = False  # something that was to be emitted in this frame had to wait
        self.is_overdone = False
        self.cells_left = CELLS_A_FRAME
        self.flocks: dict[tuple[Target | None, float], _Flock] = {}  # only while they are pushed

    def keys_for(self, body: Disc) -> Inputs:
        assert isinstance(body, Body)
        return self.keyless if body.listens and body.name not in self.steered else self.inputs

    def named(self, word: Target | None) -> Sequence[Disc]:
        return self.cast.named(word)

    def gravity_on(self, body: Disc) -> float:
        assert isinstance(body, Body)
        return self.gravity + sum(r.gravity for r in body.rules if isinstance(r, Fall) and r.is_on)

    def template_gravity(self, template: str) -> float:
        usual = constants_of(Fall, self.cast.units)["gravity"].default
        rules = self.cast.plans.get(template, BodyPlan("")).rules
        falls = [rule for rule in rules if rule.do == Fall.do and rule.on]
        return self.gravity + sum(float(rule.values.get("gravity", usual)) for rule in falls)

    def is_standing(self, body: Disc) -> bool:
        assert isinstance(body, Body)
        is_at_the_foot = body.edge in (body.STOP, body.BOUNCE) and body.mY >= WORLD_HEIGHT
        return body.mFloor.imag * self.up > 0.5 or is_at_the_foot

    def neighbours(self, body: Disc, tag: Target | None, reach: float) -> Neighbours | None:
        if (tag, reach) not in self.flocks:
            self.flocks[tag, reach] = _Flock(self.cast.named(tag), reach)
        return self.flocks[tag, reach].seen_by(body)

    def way(self, start: Cell, goal: Cell) -> tuple[Cell, ...] | None:
        if self.cells_left < 0:
            self.is_overdone = True
            return None
        found = self.search(start, goal)
        self.cells_left -= len(found.visited)
        return found.path

    def search(self, start: Cell, goal: Cell) -> Search:
        """The grid grows to hold both ends, as far as it may."""
        assert self.grid
        corners = [self.extent.low, self.extent.high]
        for q, r in (start, goal):
            corners += [] if self.extent.holds((q, r)) else [(q - 2, r - 2), (q + 2, r + 2)]
        qs, rs = zip(*corners, strict=True)
        extent = Extent((min(qs), min(rs)), (max(qs), max(rs)))
        return _search(self.grid, start, goal, extent if extent.size <= MOST_CELLS else self.extent)

    def emit(self, source: Disc, template: str, velocity: CVector, life: float) -> None:
        if len(self.cast.bodies) >= MOST_BODIES:
            self.is_full = True
        elif (plan := self.cast.plans.get(template)) and not self.cast.space.is_swamped:
            copy = self.cast.copy(plan)
            copy.place(source.getXY())
            copy.setVelXY(*(0, 0) if copy.fixed else copy.getVelXY() + velocity)
            copy.faceVelocity()
            copy.mDiesAt = self.time + life if life else math.inf
            # It neither hits nor touches what it comes out of, until it is out.
            self.cast.space.touching[touch_key(copy, source)] = copy, source
            self.cast.space.exempt[touch_key(copy, source)] = False

    def send_home(self, body: Disc) -> None:
        assert isinstance(body, Body)
        body.go_home()

    def sound(self, name: str) -> None:
        self.cues.append(Cue(None, sound=name))


@lru_cache(maxsize=16)
def _search(grid: Grid, start: Cell, goal: Cell, extent: Extent) -> Search:
    """A goal that is walled in is found out from inside, and not by trying all of a large grid."""
    if extent.size > 2 * _POCKET and start not in grid.blocked and extent.holds(start):
        back = a_star(grid, goal, start, extent, _POCKET)
        if not (extent.holds(goal) and (back.path or back.frontier)):
            return Search((), {}, ())
    return a_star(grid, start, goal, extent)


class _Flock:
    """Boids sorted into cells as wide as they see, so that each looks in nine cells only."""

    def __init__(self, members: Sequence[Disc], reach: float) -> None:
        self.reach = reach
        self.cells: dict[complex, list[_Boid]] = {}
        self.around: dict[complex, tuple[list[_Boid], int]] = {}
        for boid in members:
            x, y, going = boid.mX, boid.mY, complex(boid.mVelX, boid.mVelY)
            self.cells.setdefault(complex(x // reach, y // reach), []).append((x + y * 1j, going))

    def seen_by(self, body: Disc) -> Neighbours | None:
        reach, here = self.reach, complex(body.mX, body.mY)
        if (cell := complex(body.mX // reach, body.mY // reach)) not in self.around:
            boids: list[_Boid] = []
            for step in _AROUND:
                boids += self.cells.get(cell + step, ())
            stride = 1 + len(boids) // _MOST_SEEN
            self.around[cell] = boids[::stride], stride
        boids, stride = self.around[cell]
        count, centre, heading, crowding, close = 0, 0j, 0j, 0j, reach / 2
        for there, going in boids:
            if 0 < (distance := abs(there - here)) < reach:
                count, centre, heading = count + 1, centre + there, heading + going
                if distance < close:
                    crowding += (here - there) * (1 / distance - 1 / close)
        if not count:
            return None
        return Neighbours(
            vector(centre / count - here), vector(heading / count), vector(crowding * stride)
        )

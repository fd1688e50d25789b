"""A running world as its rules see it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from game.engine.assemblies import End, Wire
from game.engine.biarcs import points_along
from game.engine.body import GROUND
from game.engine.mover import Mover
from game.physics.clock import FPS
from game.physics.grid import Cell, Extent, Grid, Search, a_star
from game.physics.hits import distance_to
from game.physics.vector import CVector
from game.rules import Fall
from game.rules.quantities import constants_of
from game.rules.rule import Footing, Neighbours, Target
from game.sandbox.body import Body
from game.sandbox.cast import Cast
from game.sandbox.flocks import Flocks
from game.sandbox.vocabulary import MOST_BODIES, MOST_CELLS
from game.sandbox.world import BodyPlan
from game.sim.canvas import Color
from game.sim.expressions import Mention, Scope, expression
from game.sim.inputs import Inputs
from game.sim.units import WORLD_HEIGHT

_POCKET = 1000  # cells
_STEEPEST_FLOOR = 0.5  # the upward part of its normal: 60°


class Reader(Scope, Protocol):
    def bodies_read_by(self, mentions: Iterable[Mention]) -> list[Body]: ...


class Cue(NamedTuple):
    """A burst to be shown; or with no place, a sound."""

    at: CVector | None
    color: Color = "gold"
    text: str = ""
    sound: str = ""
    shake: float = 0.0


class Environment:
    readings: Reader

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.in_metres = cast.units == "metres"
        self.up = cast.space.world.clock.up
        self.step = 1 / FPS if self.in_metres else 1.0
        self.time = self.gravity = 0.0
        self.grid: Grid | None = None
        self.extent = Extent((0, 0), (0, 0))
        self.inputs = self.keyless = Inputs()
        self.steered: dict[str, None] = {}  # the bodies that the keys go to
        self.cues: list[Cue] = []
        self.is_full = False  # something that was to be emitted in this frame had to wait
        self.flocks = Flocks(cast)

    def keys_for(self, body: Mover) -> Inputs:
        assert isinstance(body, Body)
        return self.keyless if body.listens and body.name not in self.steered else self.inputs

    def named(self, word: Target | None) -> Sequence[Mover]:
        return self.cast.named(word)

    def gravity_on(self, body: Mover) -> float:
        assert isinstance(body, Body)
        return self.gravity + sum(r.gravity for r in body.rules if isinstance(r, Fall) and r.is_on)

    def template_gravity(self, template: str) -> float:
        usual = constants_of(Fall, self.cast.units)["gravity"].default
        rules = self.cast.plans.get(template, BodyPlan("")).rules
        falls = [rule for rule in rules if rule.do == Fall.do and rule.on]
        return self.gravity + sum(float(rule.values.get("gravity", usual)) for rule in falls)

    def value_of(self, text: str) -> float:
        return expression(text).value(self.readings) or 0.0

    def end(self, body: Mover | None, at: tuple[float, float] = (0, 0)) -> End:
        if body is None:
            return End(GROUND, self.cast.space.ground(), at)
        return End(body.number, body.state, (float(at[0]), float(at[1])))

    def wire(self, body: Mover, wall: str) -> Wire:
        assert isinstance(body, Body)
        space, number = self.cast.space, list(self.cast.walls).index(wall)
        stretches, surface, _is_one_way = space.walls[number]
        distances = [distance_to(points_along([one]), body.getXY()) for one in stretches]
        friction = max(body.friction, surface.friction)
        static_friction = max(friction, body.static_friction, surface.static_friction)
        nearest, is_loop = distances.index(min(distances)), stretches[0].start == stretches[-1].end
        return Wire(number, space.pieces_of(number), nearest, is_loop, friction, static_friction)

    def footing(self, body: Mover) -> Footing | None:
        assert isinstance(body, Body)
        state = body.state
        if state.floor >= 0 and state.floor_y * self.up > _STEEPEST_FLOOR:
            floor, normal = self.cast.thing(state.floor), CVector(state.floor_x, state.floor_y)
            feet = body.getXY() - normal * (state.size / 2)
            return Footing(
                normal, floor.velocity_at(feet) if isinstance(floor, Body) else CVector()
            )
        is_at_the_foot = body.edge in (body.STOP, body.BOUNCE) and body.mY > WORLD_HEIGHT - 1e-3
        return Footing(CVector(0, self.up), CVector()) if is_at_the_foot else None

    def neighbours(self, body: Mover, tag: Target | None, reach: float) -> Neighbours | None:
        return self.flocks.neighbours(body, tag, reach)

    def boid_of(self, body: Mover, tag: Target | None, reach: float) -> int | None:
        return self.flocks.boid_of(body, tag, reach)

    def way(self, start: Cell, goal: Cell) -> tuple[Cell, ...]:
        return self.search(start, goal).path

    def search(self, start: Cell, goal: Cell) -> Search:
        """The grid grows to hold both ends, as far as it may."""
        assert self.grid
        corners = [self.extent.low, self.extent.high]
        for q, r in (start, goal):
            corners += [] if self.extent.holds((q, r)) else [(q - 2, r - 2), (q + 2, r + 2)]
        qs, rs = zip(*corners, strict=True)
        extent = Extent((min(qs), min(rs)), (max(qs), max(rs)))
        return _search(self.grid, start, goal, extent if extent.size <= MOST_CELLS else self.extent)

    def emit(
        self, source: Mover, template: str, velocity: CVector, life: float, age: float
    ) -> bool:
        if len(self.cast.bodies) >= MOST_BODIES:
            self.is_full = True
            return False
        if plan := self.cast.plans.get(template):
            copy = self.cast.copy(plan)
            copy.setVelXY(*(0, 0) if copy.fixed else copy.getVelXY() + velocity)
            fall = CVector(0, -self.up * self.gravity_on(copy) * age) * copy.is_movable()
            copy.place(source.getXY() + (copy.getVelXY() + fall / 2) * age)
            copy.setVelXY(*copy.getVelXY() + fall)
            if not copy.is_rigid:
                copy.faceVelocity()
            copy.state.source = source.number
            if life:
                copy.dies_at, self.cast.mortal[copy.name] = self.time - age + life, copy
        return True

    def send_home(self, body: Mover) -> None:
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

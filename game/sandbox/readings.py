"""What the names in an expression mean, at any moment of a sub-step."""

import math
from collections.abc import Callable

from game.physics.disc import Flight
from game.rules import Attract, Navigate
from game.sandbox.addresses import addresses, given_value
from game.sandbox.body import Body
from game.sandbox.jobs import Jobs
from game.sandbox.vocabulary import BODY_READINGS, world_constants
from game.sandbox.world import WallPlan, World
from game.sim.expressions import expression

_OF_FLIGHT: dict[str, Callable[[Flight], float]] = {
    "x": lambda flight: flight[0],
    "y": lambda flight: flight[1],
    "vx": lambda flight: flight[2],
    "vy": lambda flight: flight[3],
    "speed": lambda flight: math.hypot(flight[2], flight[3]),
}


class Readings:
    def __init__(self, jobs: Jobs, plan: World) -> None:
        self.jobs, self.world, self.cast, self.plan = jobs, jobs.world, jobs.cast, plan
        self.score, self.lives = 0.0, 0
        self.moment: float | None = None  # in the sub-step; None between them
        self.counted_to = 0.0  # the moment that each mTravelled is for
        self.walls: dict[str, WallPlan] = {}
        self.running: dict[str, str] = {}  # what each running measure reads
        self.events: dict[str, float | None] = {}  # what each of the others has read
        self._known: dict[str, float | None] | None = None  # while a measure reads others

    def read(self, name: str) -> float | None:
        owner, dot, key = name.partition(".")
        if not dot:
            return self._of_world(name)
        if key not in BODY_READINGS or owner in self.walls:
            return self._constant(owner, key)
        if (body := self.cast.bodies.get(owner)) is None:
            return None
        flight = self._flight(body)
        return _OF_FLIGHT[key](flight) if key in _OF_FLIGHT else self._of_body(body, key, flight)

    def _flight(self, body: Body) -> Flight:
        return body.at(body.mSince if self.moment is None else self.moment)

    def _of_body(self, body: Body, key: str, flight: Flight) -> float:
        vx, vy = flight[2:]
        if key == "kinetic":
            return body.mass * (vx * vx + vy * vy) / 2
        if key == "travelled":
            since = body.distance_flown(self.counted_to, self.moment) if self.moment else 0
            return body.mTravelled + since
        if key == "ahead":
            if not isinstance(body.drive, Navigate) or not (grid := self.world.grid):
                return 0.0
            way = [flight[:2], *map(grid.centre, body.drive.way)]
            return sum(map(math.dist, way, way[1:]))
        if key == "heading":
            goes_its_way = body.mLightness and (vx or vy) and not body.steers
            turned = math.degrees(math.atan2(vy, vx)) if goes_its_way else body.mHeading
            return turned if -180 <= turned <= 180 else (turned + 180) % 360 - 180
        if body.drive:
            accel = body.mGain
        elif self.moment is None or not self.world.in_metres:
            accel = complex(body.mAccelX, body.mAccelY)
        else:
            accel = body.accel_at(self.moment)
        return accel.real if key == "ax" else accel.imag

    def _constant(self, owner: str, key: str) -> float | None:
        body = self.cast.bodies.get(owner)
        part = body.plan if body else self.cast.plans.get(owner) or self.walls.get(owner)
        address = part and addresses(part, self.cast.units, self.cast.kinds).get(key)
        if not part or not address:
            return None
        if body and address.rule is not None:
            return float(vars(body.rules[address.rule])[address.key])
        given = given_value(part, address)
        return float(address.constant.default if given is None else given)

    def _of_world(self, name: str) -> float | None:
        match name:
            case "time":
                return self.world.time + (self.moment or 0.0)
            case "score":
                return self.score
            case "lives":
                return self.lives
            case "momentum_x" | "momentum_y":
                axis = 2 if name == "momentum_x" else 3
                return _total([b.mass * self._flight(b)[axis] for b in self.cast.bodies.values()])
            case "energy":
                return self._energy()
        if constant := world_constants(self.cast.units).get(name):
            return float(self.plan.values.get(name, constant.default))
        return self.measure(name)

    def measure(self, name: str) -> float | None:
        """Measures that build on one another are each worked out once."""
        if name not in self.running:
            return self.events.get(name)
        outer = self._known
        known = self._known = {} if outer is None else outer
        try:
            if name not in known:
                known[name] = expression(self.running[name]).value(self)
            return known[name]
        except RecursionError:
            return None
        finally:
            self._known = outer

    def _energy(self) -> float:
        bodies, world, jobs = list(self.cast.bodies.values()), self.world, self.jobs
        flights = [self._flight(body) for body in bodies]
        places = [body.getXY() for body in bodies]
        parts = []
        for body, (x, y, vx, vy) in zip(bodies, flights, strict=True):
            body.place((x, y))
            height = 0 if body.fixed or body.drive else y * world.up
            parts.append(body.mass * ((vx * vx + vy * vy) / 2 + world.gravity * height))
        pairs: dict[tuple[str, ...], float] = {}
        for job in (*jobs.constant, *jobs.steady, *jobs.varying):
            body, rule = job.body, job.rule
            if isinstance(rule, Attract):
                for other in self.cast.named(rule.to):
                    if other is not body:
                        pair = tuple(sorted((body.name, other.name)))
                        pairs.setdefault(pair, rule.energy_with(body, other, world))
            elif not (body.mIsGone or job.target.mIsGone):
                parts.append(rule.energy(body, job.target, world))
        for body, place in zip(bodies, places, strict=True):
            body.place(place)
        return _total([*parts, *pairs.values()])

    def count(self, tag: str) -> float:
        return self.cast.count(tag)

    def distance(self, first: str, second: str) -> float | None:
        """Of tags, between the nearest two."""
        others = [(other, self._flight(other)[:2]) for other in self.cast.members(second)]
        distances = (
            math.dist(here, there)
            for body in self.cast.members(first)
            for here in [self._flight(body)[:2]]
            for other, there in others
            if other is not body
        )
        return min(distances, default=None)

    def touches(self, first: str, second: str) -> bool:
        space = self.cast.space
        bit = self.cast.pair_bits.get((first, second), 0)
        for a, b in space.touching.values():
            if bit & (a.mMeets & b.mIsMet | b.mMeets & a.mIsMet) and not (a.mIsGone or b.mIsGone):
                moment = a.mSince if self.moment is None else self.moment
                bond = space.contacts.get((a.name, b.name))
                is_leaving = bond and bond.is_curved and not (bond.force or bond.strikes)
                if (space.collide(a, b) and not is_leaving) or space.overlap(a, b, moment):
                    return True
        return False


def _total(parts: list[float]) -> float:
    """The same in any order."""
    return sum(sorted(parts))

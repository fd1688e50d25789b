"""What the names in an expression mean, as the world now stands."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise

from game.engine.world import move_to
from game.physics.vector import CVector
from game.rules import Attract, Navigate
from game.sandbox.addresses import addresses, given_value
from game.sandbox.body import Body, from_material
from game.sandbox.force_readings import contact_force_on, force_of_joint, load_on
from game.sandbox.jobs import Jobs
from game.sandbox.own_constants import numbers_of
from game.sandbox.ties import Numbers
from game.sandbox.vocabulary import units_of_reading, world_constants
from game.sandbox.world import World
from game.sim.expressions import Mention, expression

WHOLE_WORLD = "energy", "momentum_x", "momentum_y", "angular_momentum"
_NOISE = 1e-11  # of a body's speed and pushes: a smaller part of its velocity is only rounding
_INSTANT = 1e-5  # of a frame: how far ahead and back it looks, to tell how a value is changing
# Gauss's three points and weights, for the length of a curve.
_GAUSS = ((0.5 - math.sqrt(0.15), 5 / 18), (0.5, 8 / 18), (0.5 + math.sqrt(0.15), 5 / 18))


class Readings:
    def __init__(self, jobs: Jobs, plan: World) -> None:
        self.jobs, self.world, self.cast, self.plan = jobs, jobs.world, jobs.cast, plan
        self.score, self.lives = 0.0, 0
        self.moment: float | None = None  # of the frame, that is being shown; None between frames
        self.counted_to = 0.0  # the moment that each body's `travelled` is for
        self.running: dict[str, str] = {}  # what each running measure reads
        self.events: dict[str, float | None] = {}  # what each of the others has read
        self._known: dict[str, float | None] | None = None  # while a measure reads others
        self._shown = False, False
        self._numbers: tuple[object, Numbers] = (), {}  # the constants, and what they came to

    def show(self, moment: float, only_watched: bool, with_forces: bool) -> float:
        """Put the bodies where they are at a moment of the frame. Gives how far their paths go."""
        space, self.moment, self._shown = self.cast.space, moment, (only_watched, with_forces)
        self.world.time = space.world.clock.began + moment
        horizon = space.show(moment, only_watched)
        if with_forces:
            space.show_forces(moment, only_watched, bool(self.jobs.scripts))
        return horizon

    def mentions_in(self, mentions: Iterable[Mention]) -> list[Mention]:
        """These, and all that the running measures among them read."""
        found, seen = list(mentions), set()
        for mention in found:
            if mention.name in self.running and mention.name not in seen:
                seen.add(mention.name)
                found += expression(self.running[mention.name]).mentions
        return found

    def words_read_by(self, mentions: Iterable[Mention]) -> list[str] | None:
        """The names and tags of the bodies whose motion they read; None for all of them."""
        words = []
        for name, asked_by, _span in self.mentions_in(mentions):
            owner, dot, key = name.partition(".")
            if asked_by == "read" and (name in WHOLE_WORLD or key == "load"):
                return None
            if units_of_reading(key) if dot else asked_by not in ("read", "count", "key"):
                words.append(owner)
        return words

    def bodies_read_by(self, mentions: Iterable[Mention]) -> list[Body]:
        words = self.words_read_by(mentions)
        if words is None:
            return list(self.cast.bodies.values())
        return [body for word in words for body in self.cast.members(word)]

    def reads_forces(self, mentions: Iterable[Mention]) -> bool:
        return any(
            asked_by in ("touches", "normal", "friction")
            or name.endswith((".tension", ".force", ".load"))
            for name, asked_by, _span in self.mentions_in(mentions)
        )

    def read(self, name: str) -> float | None:
        owner, dot, key = name.partition(".")
        if not dot:
            return self._of_world(name)
        if owner in self.cast.walls or not units_of_reading(key):
            return self._constant(owner, key)
        if (body := self.cast.bodies.get(owner)) is None:
            return None
        return (
            self._of_joint(body, key.partition(".")[0]) if "." in key else self._of_body(body, key)
        )

    def velocity(self, body: Body) -> CVector:
        state = body.state
        vx, vy = state.vx, state.vy
        if self.moment is not None and not self.world.in_metres and not state.is_held:
            vx, vy = vx - state.ax / 2, vy - state.ay / 2  # as update() would have it
        least = self._least_speed(body)
        return CVector(vx if abs(vx) > least else 0.0, vy if abs(vy) > least else 0.0)

    def spin(self, body: Body) -> float:
        state = body.state
        return state.spin if abs(state.spin) * state.size > self._least_speed(body) else 0.0

    def _least_speed(self, body: Body) -> float:
        state = body.state
        pushed = (abs(state.push_x) + abs(state.push_y)) * self.world.step
        return _NOISE * (abs(state.vx) + abs(state.vy) + pushed) if state.is_held else 0.0

    def acceleration(self, body: Body) -> CVector:
        state = body.state
        if body.drive:
            return body.gain
        if state.is_free and self.moment is not None:
            path = self.cast.space.world.paths[body.number]
            return CVector(path.kept_x, path.kept_y)
        least = 100 * _NOISE * (abs(state.push_x) + abs(state.push_y)) if state.is_held else 0
        return CVector(*(part if abs(part) > least else 0.0 for part in (state.ax, state.ay)))

    def _of_body(self, body: Body, key: str) -> float:
        state = body.state
        match key:
            case "x" | "y":
                place = state.x if key == "x" else state.y
                return 0.0 if state.is_held and abs(place) < _NOISE * state.size else place
            case "vx" | "vy":
                return self.velocity(body)[key == "vy"]
            case "speed":
                return self.velocity(body).length()
            case "ax" | "ay":
                return self.acceleration(body)[key == "ay"]
            case "acceleration":
                return self.acceleration(body).length()
            case "spin":
                return self.spin(body)
            case "load":
                return load_on(self.jobs, body)
            case "kinetic":
                return self._kinetic(body)
            case "potential":
                return body.mass * self.world.gravity_on(body) * state.y * self.world.up
            case "travelled":
                return body.travelled + (
                    self.distance_flown(body, self.moment) if self.moment else 0
                )
            case "turned":
                start = float(body.plan.values.get("heading", 0))
                if body.is_rigid:
                    angle = state.angle - math.radians(start)
                    return 0.0 if state.is_held and abs(angle) < _NOISE else math.degrees(angle)
                return body.getHeading() - start
            case "heading":
                velocity = self.velocity(body)
                goes_its_way = body.follows and body.is_movable() and velocity != (0, 0)
                turned = velocity.angle() if goes_its_way else body.mHeading
                return turned if -180 <= turned <= 180 else (turned + 180) % 360 - 180
        if not isinstance(body.drive, Navigate) or not (grid := self.world.grid):
            return 0.0
        way = [body.getXY(), *map(grid.centre, body.drive.way)]
        return math.fsum(map(math.dist, way, way[1:]))

    def _kinetic(self, body: Body) -> float:
        velocity, spin = self.velocity(body), body.state.spin
        return body.mass * (velocity.dot(velocity) + body.outline.gyration * spin * spin) / 2

    def distance_flown(self, body: Body, end: float) -> float:
        """Since it was last counted. It is cut where it is slowest, which may be a turn back."""
        world, start, state = self.cast.space.world, self.counted_to, body.state

        def velocity_at(time: float) -> CVector:
            move_to(world, body.number, time)
            return body.getVelXY()

        if end == start or not state.is_awake:
            return 0.0
        first = velocity_at(start)
        accel = (velocity_at(end) - first) / (end - start)
        slowest = start - first.dot(accel) / (accel.dot(accel) or math.inf)
        cuts = (
            (start, slowest, end) if min(start, end) < slowest < max(start, end) else (start, end)
        )
        distance = math.fsum(
            velocity_at(early + (late - early) * share).length() * weight * (late - early)
            for early, late in pairwise(cuts)
            for share, weight in _GAUSS
        )
        move_to(world, body.number, end)
        return distance

    def _of_joint(self, body: Body, name: str) -> float | None:
        rule = next((rule for rule in body.rules if rule.name == name), None)
        return force_of_joint(self.jobs, body, rule) if rule else self._constant(body.name, name)

    def _constant(self, owner: str, key: str) -> float | None:
        body = self.cast.bodies.get(owner)
        part = body.plan if body else self.cast.plans.get(owner) or self.cast.walls.get(owner)
        address = part and addresses(part, self.cast.units).get(key)
        if not part or not address:
            return None
        if body and address.rule is not None:
            return float(vars(body.rules[address.rule])[address.key])
        given = given_value(part, address)
        if given is None and key == "static_friction":
            return self._constant(owner, "friction")
        if given is None and address.rule is None:
            given = from_material(part, self.cast.units).get(key)
        return float(address.constant.default if given is None else given)

    def _of_world(self, name: str) -> float | None:
        bodies = self.cast.bodies.values()
        match name:
            case "time":
                return self.world.time
            case "score":
                return self.score
            case "lives":
                return self.lives
            case "momentum_x" | "momentum_y":
                return _total([b.mass * self.velocity(b)[name == "momentum_y"] for b in bodies])
            case "energy":
                return self._energy()
            case "angular_momentum" if not any(m.name == name for m in self.plan.measures):
                return _total([self._angular_momentum(body) for body in bodies])
            case "parts_used" | "material_used" if name not in (m.name for m in self.plan.measures):
                return self.plan.parts_used if name == "parts_used" else self.plan.material_used
        if constant := world_constants(self.cast.units).get(name):
            return float(self.plan.values.get(name, constant.default))
        if self.plan.constants and name in (numbers := self._own_numbers()):
            return numbers[name]
        return self.measure(name)

    def _own_numbers(self) -> Numbers:
        if self._numbers[0] is not self.plan.constants:
            self._numbers = self.plan.constants, numbers_of(self.plan)
        return self._numbers[1]

    def _angular_momentum(self, body: Body) -> float:
        (x, y), (vx, vy) = body.getXY(), self.velocity(body)
        return body.mass * (x * vy - y * vx + body.outline.gyration * body.state.spin)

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
        world, parts = self.world, []
        for body in self.cast.bodies.values():
            height = 0 if body.fixed or body.drive else body.mY * world.up
            parts.append(self._kinetic(body) + body.mass * world.gravity * height)
        pairs: dict[tuple[str, ...], float] = {}
        for job in self.jobs.pushes:
            body, rule = job.body, job.rule
            if isinstance(rule, Attract):
                for other in self.cast.named(rule.to):
                    if other is not body:
                        pair = tuple(sorted((body.name, other.name)))
                        pairs.setdefault(pair, rule.energy_with(body, other))
            elif not (body.is_gone or job.target.is_gone):
                parts.append(rule.energy(body, job.target, world))
        return _total([*parts, *pairs.values()])

    def count(self, tag: str) -> float:
        return self.cast.count(tag)

    def distance(self, first: str, second: str) -> float | None:
        """Of tags, between the nearest two."""
        others = [(other, other.getXY()) for other in self.cast.members(second)]
        distances = (
            math.dist(here, there)
            for body in self.cast.members(first)
            for here in [body.getXY()]
            for other, there in others
            if other is not body
        )
        return min(distances, default=None)

    def touches(self, first: str, second: str) -> bool:
        space = self.cast.space
        for _body, number in self.cast.pairs_between(first, second):
            pair, contacts = space.world.pairs[number], space.contacts_of(number)
            is_leaving = contacts and all(c.is_leaving and c.speed >= 0 for c in contacts)
            if pair.is_touching and not (pair.is_passing or is_leaving):
                return True
        return False

    def contact_force(self, first: str, second: str, is_friction: bool) -> float:
        """The size of the sum, over all the places where they touch."""
        parts = [
            contact_force_on(body, c, is_friction)
            for body, number in self.cast.pairs_between(first, second)
            for c in self.cast.space.contacts_of(number)
        ]
        return math.hypot(_total([x for x, _y in parts]), _total([y for _x, y in parts]))

    def is_down(self, key: str) -> bool:
        return self.world.inputs.is_down(key)

    def velocity_of(self, place: str) -> float | None:
        """How fast a body's `x`, `y` or `turned` is changing, inside a frame."""
        owner, _dot, key = place.partition(".")
        if self.moment is None or (body := self.cast.bodies.get(owner)) is None:
            return None
        if key == "turned":
            return self.spin(body) if body.is_rigid else self.rate_of(lambda: self.read(place))
        if self.world.in_metres:
            return self.velocity(body)[key == "y"]
        speed = body.state.vy if key == "y" else body.state.vx  # not as update() would have it
        return speed if self.velocity(body)[key == "y"] or not body.state.is_held else 0.0

    def rate_of(self, value: Callable[[], float | None]) -> float | None:
        """How fast it is changing. That can be told only inside a frame, and along a path."""
        instant, shown, values = _INSTANT * self.world.step, self._shown, []
        if (moment := self.moment) is None or self.cast.space.shortest_path() < instant:
            return None
        for time in (moment - instant, moment + instant, moment):
            self.show(time, *shown)
            values.append(value())
        before, after, _now = values
        if before is None or after is None:
            return None
        is_level = abs(after - before) <= 1e-15 * max(abs(before), abs(after))
        return 0.0 if is_level else (after - before) / instant / 2


def _total(parts: list[float]) -> float:
    """The same in any order, and on any version of Python."""
    try:
        return math.fsum(parts)
    except (OverflowError, ValueError):
        return math.nan

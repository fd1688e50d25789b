"""Every rule that is at work, with its body and its target, sorted by what is asked of it."""

import math
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, partial
from typing import Generic, TypeVar

from game.engine import assemblies, forces
from game.engine.assemblies import Assembly
from game.engine.connections import Key
from game.engine.world import Force, Steering
from game.physics.vector import CVector
from game.rules import Keys, Launch
from game.rules.quantities import constants_of
from game.rules.rule import Drive, Joint, Push, Rule
from game.sandbox.body import Body
from game.sandbox.connecting import Connecting
from game.sandbox.environment import Environment
from game.sim.expressions import expression

Kind = TypeVar("Kind", bound=Rule, covariant=True)


@dataclass(eq=False, repr=False)
class Job(Generic[Kind]):
    body: Body
    rule: Kind
    target: Body

    @property
    def key(self) -> Key:
        return self.body.name, self.rule.name

    def __repr__(self) -> str:
        return f"{self.body.name}.{self.rule.name} to {self.target.name}"


class Jobs:
    def __init__(self, world: Environment) -> None:
        self.world, self.cast = world, world.cast
        self.connecting = Connecting(world)
        self.joints: dict[Key, Job[Joint]] = {}
        self.sortings = 0  # how often they have been sorted
        self.is_narrating = False  # see narrate()
        self._asked: set[Rule] = set()  # in this frame
        self.steered: dict[Job[Push], int] = {}  # the engine's own steering, and where each is
        self._clear()

    def _clear(self) -> None:
        self._stale = 0  # loners that have gone, and are still in these lists
        self.acts: list[Job[Rule]] = []
        self.drives: list[Job[Drive]] = []
        self.drive_order: list[tuple[Job[Drive], bool]] = []  # kept here for Driving
        self.constant: list[Job[Push]] = []  # asked only now
        self.steady: list[Job[Push]] = []  # asked once a frame
        self.built_in: list[Job[Push]] = []  # worked out by the engine
        self.scripts: dict[Key, Job[Push]] = {}  # asked by the engine, whenever it needs them
        self.aiming: list[Job[Rule]] = []  # at whichever of several is nearest
        self.listeners: dict[str, bool] = {}  # to the keys, and whether by a `keys` rule
        self.driven: list[Body] = []
        self.edged: set[Body] = set()  # those that do something at the edge of the world
        self.limited: list[Body] = []  # by setFriction(), setMaxSpeed() or setBounds()
        self.lying: list[Body] = []  # along their slopes

    @property
    def pushes(self) -> list[Job[Push]]:
        scripts = dict.fromkeys(self.scripts.values())
        return [*self.constant, *self.steady, *self.steered, *self.built_in, *scripts]

    def last_push(self, job: Job[Push]) -> CVector:
        """The acceleration that it gave when it was last asked."""
        if job not in self.steered:
            return CVector(*job.rule.pushed)
        steering = self.cast.space.world.steerings[self.steered[job]]
        return CVector(steering.x, steering.y)

    def refresh(self) -> bool:
        """Start the rules that are new, and sort them all again if need be. Says whether it did."""
        self._start_rules()
        notices = self.cast.notices
        if not notices.has_any:
            return False
        self.sortings += 1
        loners, notices.loners = notices.loners, []
        self._stale += sum(body.is_gone for body in loners)
        if notices.has_changed or self.scripts or self._stale > len(self.cast.bodies):
            self._sort_all()
        else:
            self._add_loners([body for body in loners if not body.is_gone])
        self.cast.tell_meetings()
        return True

    def _add_loners(self, bodies: list[Body]) -> None:
        first = len(self.constant)
        self._sort_bodies(bodies, {})
        self._add_constant_pushes(self.constant[first:])
        for body in bodies:
            if body.is_movable():
                body.set_push(*body.steady_push)

    def _sort_bodies(self, bodies: list[Body], old_joints: dict[Key, Job[Joint]]) -> None:
        weight = CVector(0, -self.world.up * self.world.gravity)
        for body in bodies:
            body.steady_push = weight
            self._sort_body(body, old_joints)

    def _add_constant_pushes(self, jobs: list[Job[Push]]) -> None:
        for job in jobs:
            job.rule.pushed = job.rule.push(job.body, job.target, self.world)
            job.body.steady_push += job.rule.pushed

    def _sort_all(self) -> None:
        self.cast.notices.has_changed = False
        self._clear()
        self._take_out_steering()
        old_joints, self.joints = self.joints, {}
        self.connecting.begin()
        bodies = self.cast.in_order()
        self._sort_bodies(bodies, old_joints)
        for key in self.connecting.end():
            if key in old_joints:
                old_joints[key].rule.loosen()
        self._add_constant_pushes(self.constant)
        changing = self.add_steady_pushes()
        for body in bodies:
            if body.is_movable() and body not in changing:
                body.set_push(*body.steady_push)
        self.listeners = {
            body.name: any(isinstance(rule, Keys) for rule in body.rules)
            for body in self.cast.bodies.values()
            if body.listens and any(rule.uses_keys() and rule.on for rule in body.rules)
        }

    def _take_out_steering(self) -> None:
        """Each rule keeps its last push, so that it can be put back in the middle of a frame."""
        for job in self.steered:
            job.rule.pushed = self.last_push(job)
            job.body.state.steer_x = job.body.state.steer_y = 0.0
        self.steered = {}
        self.cast.space.world.counts.steerings = 0
        self.world.flocks.clear()

    def _put_steering(self, job: Job[Push], steering: Steering) -> None:
        space, state = self.cast.space, job.body.state
        steering.x, steering.y = job.rule.pushed
        state.steer_x, state.steer_y = state.steer_x + steering.x, state.steer_y + steering.y
        space.tables.put_at("steerings", len(self.steered), [steering])
        self.steered[job] = len(self.steered)
        space.world.counts.steerings = len(self.steered)

    def _sort_body(self, body: Body, old_joints: dict[Key, Job[Joint]]) -> None:
        torque = 0.0
        for rule in body.rules:
            if rule.is_on and not rule.is_broken and (target := self.cast.target(body, rule)):
                torque += rule.twist() if rule.needs_a_shape else 0.0
                self._sort(Job(body, rule, target), old_joints)
        if body.is_rigid and torque != body.state.torque:
            body.state.torque, body.state.is_disturbed = torque, True
        fence = body.fence() if body.edge or body.mBoundAction else None
        if fence:
            ends = self.world.end(body), self.world.end(None)
            make = partial(assemblies.bounds, *ends, *fence)
            self.connecting.joint(("(bounds)", body.name), (body, fence), make)
        if body.drive:
            self.driven.append(body)
        if body.edge and (body.mBoundAction or not fence):
            self.edged.add(body)
        body.state.has_limits = body.has_limits()
        if body.state.has_limits:
            self.limited.append(body)
        if body.follows == "floor":
            self.lying.append(body)

    def _sort(self, job: Job[Rule], old_joints: dict[Key, Job[Joint]]) -> None:
        body, rule, target = job.body, job.rule, job.target
        if type(rule).act is not Rule.act and not (body.fixed and isinstance(rule, Launch)):
            self.acts.append(job)
        if isinstance(rule, Joint):
            old = old_joints.get(job.key)
            if old and old.rule is rule and not old.target.is_gone:
                target = old.target  # and not whichever is now the nearest
            self._connect(Job(body, rule, target))
            return
        if isinstance(rule.to, str) and not rule.aims_at_all and self.cast.count(rule.to) > 1:
            self.aiming.append(job)
        if rule is body.drive:
            self.drives.append(Job(body, body.drive, target))
        elif isinstance(rule, Push) and (body.is_movable() or rule.pushes_back):
            self._sort_push(Job(body, rule, target))

    def _connect(self, job: Job[Joint]) -> None:
        body, rule = job.body, job.rule
        pulleys = tuple(pulley for name in rule.over for pulley in self.cast.named(name)[:1])
        if len(pulleys) < len(rule.over):
            return
        self.joints[job.key] = job
        constants = tuple(vars(rule)[key] for key in constants_of(type(rule), self.cast.units))
        shapes = tuple((end, end.outline, end.mass) for end in (body, job.target, *pulleys))
        wire = (
            (self.cast.space.walls, body.friction, body.static_friction)
            if rule.aims_at_a_wall
            else ()
        )
        made_from = rule, constants, tuple(rule.given), shapes, wire
        self.connecting.joint(job.key, made_from, partial(self._assemble, job))

    def _assemble(self, job: Job[Joint]) -> Assembly:
        assembly = job.rule.tie(job.body, job.target, self.world)
        assembly.joint.breaks_at = vars(job.rule).get("breaks_at", 0.0)
        return assembly

    def _sort_push(self, job: Job[Push]) -> None:
        body, rule, target = job.body, job.rule, job.target
        kind: type = type(rule)
        force = rule.built_in(body, target) if _is_as_in_the_engine(kind, "built_in") else None
        can_be_steered = _is_as_in_the_engine(kind, "steering") and not rule.only_while
        if can_be_steered and (steering := rule.steering(body, self.world)):
            self._put_steering(job, steering)
        elif force:
            self.built_in.append(job)
            self.connecting.force(job.key, force, self.cast.named(rule.to) * rule.aims_at_all)
        elif rule.asked == "once" and rule.is_steady():
            self.constant.append(job)
        elif rule.asked != "often" or not self.world.in_metres:
            self.steady.append(job)
        else:
            others = self._read_by(job)
            for key, end in ((job.key, body), ((*job.key, "back"), target))[: 1 + rule.pushes_back]:
                self.scripts[key] = job
                self.connecting.force(key, Force(forces.SCRIPT, end.number), others)

    def _read_by(self, job: Job[Push]) -> list[Body]:
        """The bodies that a push in Python may look at."""
        others = [
            job.body,
            *(self.cast.named(job.rule.to) if job.rule.aims_at_all else [job.target]),
        ]
        for text in job.rule.formulas.values():
            others += self.world.readings.bodies_read_by(expression(text).mentions)
        return list(dict.fromkeys(others))

    def push_steadily(self) -> None:
        """Ask the pushes that are asked once a frame."""
        self.world.flocks.has_looked = False
        if self.is_narrating:
            self.narrate()
        for job in self.steady:
            job.rule.pushed = job.rule.push(job.body, job.target, self.world)
        self._asked = {job.rule for job in self.steady}
        self.add_steady_pushes()
        if self.steered:
            self.world.flocks.look_round()
            self.cast.space.steer()
        for number, key in enumerate(
            self.cast.space.connections.force_keys if self.scripts else ()
        ):
            if key in self.scripts:  # the soft solver takes them as they are now
                self.run_script(number, 0.0)

    def push_newly(self) -> None:
        """In the middle of a frame, ask those that have only now come to be at work."""
        self.world.flocks.has_looked = False
        for job in self.steady:
            if job.rule not in self._asked:
                self._asked.add(job.rule)
                job.rule.pushed = job.rule.push(job.body, job.target, self.world)
        self.add_steady_pushes()

    def add_steady_pushes(self) -> Container[Body]:
        """Gives the bodies that have any."""
        totals: dict[Body, CVector] = {}
        for job in self.steady:
            body, pushed = job.body, job.rule.pushed
            totals[body] = totals.get(body, body.steady_push) + pushed
            if job.rule.pushes_back:
                other = job.target
                back = CVector(*pushed) * (body.mass / other.mass)
                totals[other] = totals.get(other, other.steady_push) - back
        for body, total in totals.items():
            if body.is_movable():
                body.set_push(*total)
        return totals

    def run_script(self, number: int, moment: float) -> None:
        """Work out a force for the engine, whose bodies are where they are at that moment."""
        world, space = self.world, self.cast.space
        key = space.connections.force_keys[number]
        job, now = self.scripts[key], world.time
        world.time = space.world.clock.began + moment
        try:
            x, y = job.rule.pushed = job.rule.push(job.body, job.target, world)
        finally:
            world.time = now
        mass = job.body.mass if key == job.key else -job.body.mass
        force = space.world.forces[number]
        force.x, force.y = (x * mass, y * mass) if math.isfinite(x + y) else (math.nan, math.nan)

    def narrate(self) -> None:
        """Ask the rules that the engine otherwise speaks for, so that the code view sees them."""
        self.is_narrating = False
        for job in (*self.steered, *self.built_in):
            job.rule.push(job.body, job.target, self.world)
        for joint in self.joints.values():
            joint.rule.tie(joint.body, joint.target, self.world)

    def aim(self) -> None:
        """Notice whether another has become the nearest."""
        if any(self.cast.target(job.body, job.rule) is not job.target for job in self.aiming):
            self.cast.notices.has_changed = True

    def _start_rules(self) -> None:
        """A body's target starts before it does, so that a moon finds its planet on its track."""
        if not self.cast.starting:
            return
        waiting: dict[Body, list[tuple[Rule, bool]]] = {}
        for body, rule, is_new in self.cast.starting:
            waiting.setdefault(body, []).append((rule, is_new))
        self.cast.starting = []
        leaders = {b: self.cast.target(b, b.drive) if b.drive else None for b in waiting}
        order = leaders_first(leaders)
        for drives in (True, False):
            for body in order:
                for rule, is_new in waiting[body]:
                    if isinstance(rule, Drive) == drives and not body.is_gone:
                        self._start(body, rule, is_new)

    def _start(self, body: Body, rule: Rule, is_new: bool) -> None:
        was = body.getXY(), body.getVelXY(), body.getHeading()
        (rule.start if is_new else rule.retune)(body, self.cast.target(body, rule), self.world)
        if not rule.on or body.fixed:
            (body.mX, body.mY), (body.mVelX, body.mVelY), body.mHeading = was


def leaders_first(leaders: dict[Body, Body | None]) -> list[Body]:
    """Each body after the one that it follows, as far as rings allow."""
    order: dict[Body, None] = {}
    for body in leaders:
        chain: dict[Body, None] = {}
        leader: Body | None = body
        while leader in leaders and leader not in order and leader not in chain:
            chain[leader] = None
            leader = leaders[leader]
        order.update(dict.fromkeys(reversed(chain)))
    return list(order)


@cache
def _is_as_in_the_engine(kind: type, method: str) -> bool:
    """Not if a student's subclass has a push() of its own."""
    return next(method in vars(base) for base in kind.__mro__ if "push" in vars(base))

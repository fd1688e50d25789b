"""Every rule that is at work, with its body and its target, sorted by what is asked of it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from game.physics.bonds import Bond, Grip
from game.rules import Brake, Keys, Launch, Rod
from game.rules.rule import Drive, Push, Rule
from game.sandbox.body import Body
from game.sandbox.setting import Setting

Kind = TypeVar("Kind", bound=Rule, covariant=True)


@dataclass(eq=False, repr=False)
class Job(Generic[Kind]):
    body: Body
    rule: Kind
    target: Body

    def __repr__(self) -> str:
        return f"{self.body.name}.{self.rule.name} to {self.target.name}"


class Jobs:
    def __init__(self, world: Setting) -> None:
        self.world, self.cast = world, world.cast
        self.ties: dict[tuple[str, str], Bond] = {}  # by the names of the body and the rule
        self.turn = 0  # of those that are asked in turns
        self._clear()

    def _clear(self) -> None:
        self.acts: list[Job[Rule]] = []
        self.drives: list[Job[Drive]] = []
        self.drive_order: list[tuple[Job[Drive], bool]] = []  # kept here for Driving
        self.constant: list[Job[Push]] = []
        self.steady: list[Job[Push]] = []  # asked once a frame
        self.varying: list[Job[Push]] = []  # asked several times in each sub-step
        self.aiming: list[Job[Rule]] = []  # at whichever of several is nearest
        self.changing: list[Body] = []  # those that the steady pushes act on
        self.tangled: list[Body] = []  # those that the varying pushes act on, or depend on
        self.frame_pushes: list[complex] = []  # on each of those, from the pushes that do not vary
        self.listeners: dict[str, bool] = {}  # to the keys, and whether by a `keys` rule
        self.driven: list[Body] = []
        self.edged: list[Body] = []  # those that do something at the edge of the world
        self.lying: list[Body] = []  # along their slopes
        self.facing: list[Body] = []  # the way that they go

    def refresh(self) -> bool:
        """Start the rules that are new, and sort them all again if need be. Says whether it did."""
        self._start_rules()
        if not self.cast.has_changed:
            return False
        self.cast.has_changed = False
        self._clear()
        space, ties, self.ties = self.cast.space, self.ties, {}
        grips, space.grips = {grip.brake: grip for grip in space.grips}, []
        bodies = [body for _name, body in sorted(self.cast.bodies.items())]
        weight = complex(0, -self.world.up * self.world.gravity)
        for body in bodies:
            body.mSteady = weight if body.mLightness else 0j
            body.mIsTangled = body.mIsRestless = False
        for body in bodies:
            for rule in body.rules:
                if rule.is_on and (target := self.cast.target(body, rule)):
                    self._sort(Job(body, rule, target), ties)
                    if isinstance(rule, Brake):
                        space.grips.append(grips.get(rule) or Grip(body, rule))
        for job in self.constant:
            job.rule.pushed = job.rule.push(job.body, job.target, self.world)
            job.body.mSteady += complex(*job.rule.pushed)
        for body in bodies:
            body.mPush = body.mSteady
        self.changing = list(dict.fromkeys(end for job in self.steady for end in _pushed(job)))
        self.tangled = [body for body in (*bodies, self.cast.pointer) if body and body.mIsTangled]
        self.driven = [body for body in bodies if body.drive]
        self.edged = [body for body in bodies if body.edge]
        self.lying = [body for body in bodies if body.mLightness and body.lies]
        self.facing = [b for b in bodies if b.mLightness and not (b.lies or b.steers)]
        self.listeners = {
            body.name: any(isinstance(rule, Keys) for rule in body.rules)
            for body in self.cast.bodies.values()
            if body.rules and any(rule.uses_keys() and rule.on for rule in body.rules)
        }
        welds = [b for b in space.links if b.kind == "weld" and not (b.a.mIsGone or b.b.mIsGone)]
        space.links = [*self.ties.values(), *welds]
        return True

    def _sort(self, job: Job[Rule], old_ties: dict[tuple[str, str], Bond]) -> None:
        body, rule, target = job.body, job.rule, job.target
        if type(rule).act is not Rule.act and not (body.fixed and isinstance(rule, Launch)):
            self.acts.append(job)
        if isinstance(rule, Rod):
            old = old_ties.get((body.name, rule.name))
            if old and old.a is body and isinstance(old.b, Body) and isinstance(rule.to, str):
                target = old.b if old.b in self.cast.named(rule.to) else target  # not the nearest
            tie = self.ties[body.name, rule.name] = rule.tie(body, target)
            tie.measure()
            tie.force = old.force if old else 0j
            return
        if isinstance(rule.to, str) and not rule.aims_at_all and self.cast.count(rule.to) > 1:
            self.aiming.append(job)
        if rule is body.drive:
            self.drives.append(Job(body, body.drive, target))
        elif isinstance(rule, Push) and (body.mLightness or rule.pushes_back):
            self._sort_push(Job(body, rule, target))

    def _sort_push(self, job: Job[Push]) -> None:
        rule = job.rule
        if rule.asked == "once":
            self.constant.append(job)
            return
        for end in _pushed(job):
            end.mIsRestless |= rule.asked != "often" or rule.takes_to != "no"
        if rule.asked != "often" or not self.world.in_metres:
            self.steady.append(job)
            return
        self.varying.append(job)
        for end in (job.body, *(self.cast.named(rule.to) if rule.aims_at_all else [job.target])):
            end.mIsTangled = not end.fixed

    def aim(self) -> None:
        """Notice whether another has become the nearest."""
        if any(self.cast.target(job.body, job.rule) is not job.target for job in self.aiming):
            self.cast.has_changed = True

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
                    if isinstance(rule, Drive) == drives and not body.mIsGone:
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


def _pushed(job: Job[Push]) -> tuple[Body, ...]:
    return (job.body, job.target) if job.rule.pushes_back else (job.body,)

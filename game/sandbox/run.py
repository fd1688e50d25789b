"""A world as it runs: built from its plan, taken through a frame, and changed to another plan."""

import math
import random
from itertools import pairwise

from game.physics.clock import FPS
from game.physics.disc import dot, position, velocity
from game.physics.holding import ROUGH, Terms
from game.physics.meetings import distance_at
from game.physics.space import Space, touch_key
from game.physics.substep import SubStep
from game.physics.vector import CVector
from game.physics.walls import Wall, Walls
from game.rules import Launch, Navigate
from game.sandbox.addresses import RuleTypes
from game.sandbox.body import FARTHEST, Body, anchor, start_of
from game.sandbox.cast import Cast
from game.sandbox.driving import Driving
from game.sandbox.jobs import Jobs
from game.sandbox.pushing import integrate, push_steadily
from game.sandbox.readings import Readings
from game.sandbox.referee import Referee
from game.sandbox.setting import CELLS_A_FRAME, Setting
from game.sandbox.stepping import precision_for, step_smoothly, step_straight
from game.sandbox.vocabulary import world_constants
from game.sandbox.world import BodyPlan, World
from game.sim.inputs import Inputs
from game.sim.units import WORLD_HEIGHT, WORLD_WIDTH

_LULL = 15  # frames between looks for what may sleep
_GRID = "(grid)"  # never the name of a wall


class Run:
    def __init__(self, plan: World, kinds: RuleTypes) -> None:
        self.plan = World(plan.units)
        self.space = Space(straight=plan.units == "pixels", up=-1 if plan.units == "pixels" else 1)
        self.cast = Cast(self.space, plan.units, kinds, int(_value(plan, "seed")))
        self.world = Setting(self.cast)
        self.jobs = Jobs(self.world)
        self.readings = Readings(self.jobs, plan)
        self.referee = Referee(self.readings)
        self.readings.lives = int(_value(self.plan, "lives"))
        self.frames = 0
        self.overdone_at = -math.inf  # the last frame of which some had to be left undone
        self._epoch = 0.0, 0  # the time and the frame at which the length of a frame last changed
        self._held: str | None = None
        self._first_touches: list[tuple[Body, Body]] = []
        self.become(plan)
        self._settle()

    def become(self, plan: World) -> None:
        """What is as it was goes on. A body that is new, or has a new start, is put there."""
        old, self.plan, world, cast = self.plan, plan, self.world, self.cast
        bits = cast.bits
        self.referee.adopt(plan)
        self.referee.mercy, world.gravity = _value(plan, "mercy"), _value(plan, "gravity")
        self.readings.lives += int(_value(plan, "lives") - _value(old, "lives"))
        if world.in_metres and _value(plan, "speedup") != _value(old, "speedup"):
            world.step, self._epoch = _value(plan, "speedup") / FPS, (world.time, self.frames)
        if (plan.walls, plan.grid, cast.bits) != (old.walls, old.grid, bits):
            self._build_walls()
        self._change_bodies({body.name: body for body in plan.bodies})
        if world.grid:
            places = [body.start for body in plan.bodies if not body.template]
            places += [r.to for b in plan.bodies for r in b.rules if isinstance(r.to, tuple)]
            world.extent = world.grid.extent([(place[0], place[1]) for place in places])
        for body in cast.bodies.values() if plan.grid != old.grid and self.frames else ():
            cast.starting += [(body, r, False) for r in body.rules if isinstance(r, Navigate)]
        cast.forget_places()
        cast.has_changed = True
        self.space.wake_all()
        self.jobs.refresh()
        self._launch()
        self.referee.begin_watching()

    def _build_walls(self) -> None:
        plan, walls = self.plan, []
        for wall in plan.walls:
            bounce, rub = wall.values.get("restitution", 1), wall.values.get("friction", 0)
            bits = self.cast.bits_of((wall.name, *wall.tags))
            walls.append(
                Wall(wall.name, tuple(pairwise(wall.points)), float(bounce), float(rub), *bits)
            )
        self.world.grid = plan.grid
        if self.world.grid:
            walls.append(Wall(_GRID, tuple(self.world.grid.walls())))
        self.space.walls = Walls.of(tuple(walls), self.space.up)
        self.readings.walls = {wall.name: wall for wall in plan.walls}

    def _change_bodies(self, plans: dict[str, BodyPlan]) -> None:
        cast = self.cast
        old, cast.plans = cast.plans, plans
        restarted = {
            name
            for name, plan in plans.items()
            if (was := old.get(name)) != plan
            and not (was and was.template == plan.template and start_of(was) == start_of(plan))
        }
        for body in [body for body in cast.objects.values() if isinstance(body, Body)]:
            plan = plans.get(body.plan.name)
            is_copy = plan and plan.template and body.plan.template
            if plan is None or (plan.name in restarted and not is_copy):
                cast.leave(body)
            elif plan is not body.plan and plan != body.plan and not body.mIsGone:
                cast.refit(body, plan)
        for name, plan in plans.items():
            if name in restarted and not plan.template:
                self.referee.away.pop(name, None)
                cast.enter(plan)
        for name in dict.fromkeys([*plans, *cast.objects]):  # in the order of the plan
            if name in cast.objects:
                cast.objects[name] = cast.objects.pop(name)

    def _launch(self) -> None:
        for job in self.jobs.acts:
            rule = job.rule
            if isinstance(rule, Launch) and rule.fired_at is None and not rule.only_while:
                rule.act(job.body, job.target, self.world)

    def _settle(self) -> None:
        """Find, before anything has moved, the forces and what touches what."""
        jobs, space, world = self.jobs, self.space, self.world
        self._note_touches(SubStep(space, Terms(world.step * 1e-3, 0.0, ROUGH, False)))
        self.referee.watches = {}
        self.referee.begin_watching()
        self.referee.set_switches()
        jobs.refresh()
        push_steadily(jobs)
        span = world.step * 1e-6 if world.in_metres else 1.0
        if jobs.varying:
            integrate(jobs, span)
        starts = [(disc, disc.getVelXY()) for disc in space.moving]
        SubStep(space, Terms(span, world.step, precision_for(jobs), world.in_metres))
        for disc, start in starts:
            disc.mVelX, disc.mVelY, disc.mJerk = *start, 0j
        self._turn_bodies(only_those_lying=True)
        self.referee.watches = {}
        self.referee.begin_watching()

    def _note_touches(self, step: SubStep) -> None:
        """Bodies that start inside each other touch at once. Lying on something is no new touch."""
        for a, b in step.pairs:
            if (a.mMeets & b.mIsMet or b.mMeets & a.mIsMet) and self.space.overlap(a, b, a.mSince):
                depth = 1 - distance_at(a, b, a.mSince) / (a.mRadius + b.mRadius)
                is_closing = dot(velocity(a) - velocity(b), position(a) - position(b)) < 0
                if isinstance(a, Body) and isinstance(b, Body):
                    if depth > 1e-6:
                        self._first_touches.append((a, b))
                    elif is_closing:
                        continue
                self.space.touching[touch_key(a, b)] = a, b

    def advance(self, inputs: Inputs, held: str | None) -> None:
        world, jobs, referee = self.world, self.jobs, self.referee
        world.cues, referee.happened = [], []
        world.is_full, world.is_overdone, world.cells_left = False, False, CELLS_A_FRAME
        for watch in referee.watches.values():
            watch.searches = 0
        in_hand = self._take_in_hand(held)
        self._bring_back()
        self._follow_pointer(inputs.pointer)
        for a, b in self._first_touches:
            if not (a.mIsGone or b.mIsGone):
                referee.touch(a, b, a.mSince)
        self._first_touches = []
        self._act(inputs)
        thrown = in_hand.getVelXY() if in_hand else CVector()
        if in_hand:
            in_hand.stopMove()
        self.space.notice_meddling()
        self.space.begin_frame()
        push_steadily(jobs)
        driving = Driving(jobs, held)
        world.inputs = inputs.held()  # F went down once
        if world.in_metres:
            step_smoothly(jobs, referee, driving)
        else:
            step_straight(jobs, referee)
        self.frames += 1
        if world.is_overdone or self.space.is_swamped:
            self.overdone_at = self.frames
        if not (referee.outcome and world.in_metres):
            lasts = _value(self.plan, "speedup") if world.in_metres else FPS
            world.time = self._epoch[0] + (self.frames - self._epoch[1]) * lasts / FPS
        self._end_frame(driving)
        if in_hand:
            in_hand.setVelXY(*thrown)

    def _take_in_hand(self, held: str | None) -> Body | None:
        """Nothing moves a body that someone holds."""
        body = self.cast.bodies.get(held or "")
        if held != self._held:
            if before := self.cast.bodies.get(self._held or ""):
                before.let_go()
            self._held, self.cast.has_changed = held, True
            self.space.wake_all()
        if body:
            body.mLightness, body.mHeld = 0.0, 0j
        return body

    def _bring_back(self) -> None:
        away = self.referee.away
        self.referee.away = {name: left - 1 for name, left in away.items() if left > 1}
        for name, left in away.items():
            plan = self.cast.plans.get(name)
            if left == 1 and plan and not plan.template and name not in self.cast.bodies:
                body = self.cast.enter(plan)
                if reach := float(plan.values.get("scatter", 0)):
                    self._scatter(body, reach)

    def _scatter(self, body: Body, reach: float) -> None:
        dice = random.Random(f"{self.cast.seed} {body.name} {self.frames}")
        for _attempt in range(50):
            x, y = body.getXY() + CVector.fromAngle(
                dice.uniform(0, 360), reach * dice.random() ** 0.5
            )
            margin = body.size
            is_in_view = margin < x < WORLD_WIDTH - margin and margin < y < WORLD_HEIGHT - margin
            if is_in_view or self.world.in_metres:
                body.place((x, y))
                return

    def _follow_pointer(self, at: CVector | None) -> None:
        """The pointer is a point that flies to where the mouse is, and stays where it last was."""
        cast = self.cast
        if at is not None and cast.pointer is None:
            cast.pointer, cast.has_changed = anchor("(pointer)", at, cast.units), True
            cast.pointer.fixed = False
            self.space.add(cast.pointer)
        if pointer := cast.pointer:
            pointer.setVelXY(*((at or pointer.getXY()) - pointer.getXY()) / self.world.step)

    def _act(self, inputs: Inputs) -> None:
        world, jobs = self.world, self.jobs
        self.referee.set_switches()
        jobs.aim()
        jobs.refresh()
        names = jobs.listeners
        keyed = [name for name, has_keys in names.items() if has_keys]
        if self.plan.challenge:  # a proof does not record what was chosen
            world.steered = dict.fromkeys(keyed or names)
        else:
            chosen = inputs.chosen or ""
            world.steered = dict.fromkeys([chosen] if chosen in names else keyed[:1] or names)
        world.inputs, world.keyless = inputs, Inputs(inputs.pointer, inputs.click)
        for job in jobs.acts:
            if job.body.name != self._held or not isinstance(job.rule, Launch):
                job.rule.act(job.body, job.target, world)
        if jobs.refresh():
            self.referee.set_switches()
            jobs.refresh()

    def _end_frame(self, driving: Driving) -> None:
        cast, now = self.cast, self.world.time + self.world.step * 1e-9
        for body in self.jobs.edged:
            if body.drive or not (0 <= body.mX <= WORLD_WIDTH and 0 <= body.mY <= WORLD_HEIGHT):
                body.keep_in()
        driving.correct()
        farthest = FARTHEST[cast.units]
        for body in [
            body
            for body in cast.bodies.values()
            if body.mIsDead or body.mDiesAt <= now or not abs(body.mX) + abs(body.mY) < farthest
        ]:
            cast.leave(body, is_still_shown=not (body.mIsDead or body.mDiesAt <= now))
        self._turn_bodies()
        if not self.frames % _LULL:
            self.space.lull(self.world.step)
        self.referee.look(None)

    def _turn_bodies(self, only_those_lying: bool = False) -> None:
        """A free body points the way it goes, but a block lies along what it is on."""
        for body in self.jobs.lying:
            if slope := body.mFloor * self.space.up * -1j:
                body.mHeading = math.degrees(math.atan2(slope.imag, slope.real))
        for body in () if only_those_lying else self.jobs.facing:
            body.faceVelocity()


def _value(plan: World, name: str) -> float:
    return float(plan.values.get(name, world_constants("metres")[name].default))

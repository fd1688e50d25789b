"""A world as it runs: built from its plan, taken through a frame, and changed to another plan."""

import math
import random
from collections.abc import Iterator

from game.physics.clock import FPS, FRAME_SECONDS
from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.rules import Launch, Navigate
from game.sandbox import pulling
from game.sandbox.body import FARTHEST, Body, start_of
from game.sandbox.cast import Cast
from game.sandbox.driving import Driving
from game.sandbox.environment import Environment
from game.sandbox.jobs import Jobs
from game.sandbox.readings import Readings
from game.sandbox.referee import Referee
from game.sandbox.stepping import step_through
from game.sandbox.vocabulary import CROWD, world_constants
from game.sandbox.world import BodyPlan, World
from game.sim.inputs import Grip, Inputs
from game.sim.units import WORLD_HEIGHT, WORLD_WIDTH


class Run:
    def __init__(self, plan: World) -> None:
        """It is empty until start() is called."""
        self.plan = World(plan.units)
        self.cast = Cast(plan.units, int(_value(plan, "seed")))
        self.space = self.cast.space
        self.world = Environment(self.cast)
        self.jobs = Jobs(self.world)
        self.readings = self.world.readings = Readings(self.jobs, plan)
        self.referee = Referee(self.readings)
        self.readings.lives = int(_value(self.plan, "lives"))
        self.frames = 0
        self._epoch = 0.0, 0  # the time and the frame at which the length of a frame last changed
        self._held: str | None = None
        self._is_pulling = False

    def start(self, plan: World) -> None:
        """Put everything where it is at frame 0."""
        self.become(plan)
        self._survey()

    def become(self, plan: World) -> None:
        """What is as it was goes on. A body that is new, or has a new start, is put there."""
        old, self.plan, world, cast = self.plan, plan, self.world, self.cast
        self.referee.adopt(plan)
        self.referee.mercy, world.gravity = _value(plan, "mercy"), _value(plan, "gravity")
        self.readings.lives += int(_value(plan, "lives") - _value(old, "lives"))
        if world.in_metres and _value(plan, "speedup") != _value(old, "speedup"):
            world.step, self._epoch = _value(plan, "speedup") / FPS, (world.time, self.frames)
        world.grid = plan.grid
        cast.build_walls(plan)
        self._change_bodies({body.name: body for body in plan.bodies})
        if world.grid:
            places = [body.start for body in plan.bodies if not body.template]
            places += [r.to for b in plan.bodies for r in b.rules if isinstance(r.to, tuple)]
            world.extent = world.grid.extent([(place[0], place[1]) for place in places])
        for body in cast.bodies.values() if plan.grid != old.grid and self.frames else ():
            cast.starting += [(body, r, False) for r in body.rules if isinstance(r, Navigate)]
        cast.forget_unused_places()
        self._look_afresh()
        self.jobs.refresh()
        self._launch()
        self.referee.begin_watching()

    def _look_afresh(self) -> None:
        """After a change from outside. An island that had to be stopped is tried again."""
        for name in self.referee.stopped:
            if body := self.cast.bodies.get(name):
                body.let_go()
        self.referee.stopped = []
        self.cast.notices.has_changed = True
        self.space.disturb_all()

    def _change_bodies(self, plans: dict[str, BodyPlan]) -> None:
        cast = self.cast
        old, cast.plans = cast.plans, plans
        rules = [rule for plan in plans.values() for rule in plan.rules]
        cast.aimed_at = {target for rule in rules for target in (rule.to, *rule.over)}
        restarted = {
            name
            for name, plan in plans.items()
            if (was := old.get(name)) != plan and not (was and _same_start(was, plan))
        }
        for body in [body for body in cast.objects.values() if isinstance(body, Body)]:
            plan = plans.get(body.plan.name)
            is_copy = plan and plan.template and body.plan.template
            if plan is None or (plan.name in restarted and not is_copy):
                cast.leave(body)
            elif plan is not body.plan and plan != body.plan and not body.is_gone:
                cast.refit(body, plan)
        entering = [plan for plan in plans.values() if plan.name in restarted and not plan.template]
        # From the ground up, so that neither the names nor the order of the file count.
        for plan in sorted(
            entering, key=lambda p: (p.start[1] * self.world.up, p.start[0], p.name)
        ):
            self.referee.away.pop(plan.name, None)
            cast.enter(plan)
        cast.arrange([*plans, *cast.objects])

    def _launch(self) -> None:
        for job in self.jobs.acts:
            rule = job.rule
            if isinstance(rule, Launch) and rule.fired_at is None and not rule.only_while:
                rule.act(job.body, job.target, self.world)

    def _prepare(self) -> None:
        world = self.world
        blink = min(world.step, FRAME_SECONDS) if world.in_metres else 1.0
        self.space.prepare(world.step, blink, world.time)
        self.space.world.script = self.jobs.run_script

    def _survey(self) -> None:
        """Find, before anything has moved, the forces and what touches what."""
        for _with_switches in range(1 + bool(self.referee.switches)):
            self.referee.set_switches()
            self.jobs.refresh()
            self._prepare()
            self.jobs.push_steadily()
            self.space.survey(bool(self.jobs.scripts))
            self.referee.watches = {}
            self.referee.begin_watching()
        self._lay_blocks()

    def advance(self, inputs: Inputs, held: str | None, grip: Grip | None = None) -> Iterator[None]:
        """One frame. It yields now and then, so that a window can go on with a long one later."""
        world, jobs, is_watched = self.world, self.jobs, self.jobs.is_narrating
        world.cues, self.referee.happened, world.is_full = [], [], False
        self.referee.is_played |= bool(held) or inputs.is_somebody_there
        pulled, held = (held, None) if grip else (None, held)
        in_hand = self._take_in_hand(held)
        self._bury_the_dead()
        self._bring_back()
        self._follow_pointer(inputs.pointer)

        # 1. The rules have their say: they act, push, and drive.
        self._act(inputs)
        self._pull(self.cast.bodies.get(pulled or ""), grip)
        thrown = in_hand.getVelXY() if in_hand else CVector()
        if in_hand:
            in_hand.mVelX = in_hand.mVelY = in_hand.mSpin = 0.0
        self._prepare()
        jobs.push_steadily()
        driving = Driving(jobs)
        yield from driving.drive(held)
        for body in jobs.limited if world.in_metres else ():
            body.limit_velocity()
        world.inputs = inputs.held()  # F went down once

        # 2. The engine moves everything through the frame.
        yield from step_through(jobs, self.referee, driving)
        flown_off = self.space.end_frame(FARTHEST[self.cast.units])

        # 3. In pixels, whatever met nothing on the way is moved by its own update().
        for body in self._free_bodies(is_watched):
            CGameObject.update(body)
            body.state.is_disturbed = False
        self._keep_limits()

        # 4. Move the clock on, and see to the edges, the dead and the world's conditions.
        self.frames += 1
        if not self.referee.has_halted:
            lasts = _value(self.plan, "speedup") if world.in_metres else FPS
            world.time = self._epoch[0] + (self.frames - self._epoch[1]) * lasts / FPS
        self._end_frame(driving, flown_off)
        if in_hand:
            in_hand.setVelXY(*thrown)

    def _free_bodies(self, is_watched: bool) -> list[Body]:
        """In a crowd the engine does the same sums for most, unless their code is being watched."""
        if self.world.in_metres:
            return []
        bodies = self.space.handles
        if len(bodies) > CROWD and not is_watched:
            self.space.update_crowd()
            bodies = self.jobs.limited
        return [body for body in bodies if body and body.state.is_free and not body.is_gone]

    def _keep_limits(self) -> None:
        for body in self.jobs.limited:
            if not (body.state.is_free or self.world.in_metres):
                body.limit_velocity()
            body.check_bounds()

    def _take_in_hand(self, held: str | None) -> Body | None:
        """Nothing moves a body that someone holds."""
        body = self.cast.bodies.get(held or "")
        if held != self._held or (body and (body.is_movable() or body.state.is_awake)):
            if before := self.cast.bodies.get(self._held or ""):
                before.let_go()
            self._held = held
            self._look_afresh()
            if body:
                body.hold()
        return body

    def _pull(self, body: Body | None, grip: Grip | None) -> None:
        if body and grip and body.is_movable():
            pulling.pull(self.jobs, body, grip)
            self._is_pulling = True
        elif self._is_pulling:  # sorting the rules again leaves the hand out
            self._is_pulling, self.cast.notices.has_changed = False, True
            self.jobs.refresh()

    def _bury_the_dead(self) -> None:
        cast, now = self.cast, self.world.time + self.world.step * 1e-9
        dead, cast.notices.dead = cast.notices.dead, []
        for body in [*map(cast.bodies.get, dead), *cast.mortal.values()]:
            if body and (body.mIsDead or body.dies_at <= now):
                cast.leave(body)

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
        if at is not None and self.cast.pointer is None:
            self.cast.add_pointer(at)
        if pointer := self.cast.pointer:
            pointer.setVelXY(*((at or pointer.getXY()) - pointer.getXY()) / self.world.step)

    def _act(self, inputs: Inputs) -> None:
        world, jobs = self.world, self.jobs
        world.inputs, world.keyless = inputs, Inputs(inputs.pointer, inputs.click)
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
        for job in jobs.acts:
            if job.body.name != self._held or not isinstance(job.rule, Launch):
                job.rule.act(job.body, job.target, world)
        if jobs.refresh():
            self.referee.set_switches()
            jobs.refresh()

    def _end_frame(self, driving: Driving, flown_off: list[Body]) -> None:
        if edged := self.jobs.edged:
            strays = self.space.strays((0, 0, WORLD_WIDTH, WORLD_HEIGHT))
            for body in dict.fromkeys([*self.jobs.driven, *strays]):
                if body in edged:
                    body.keep_in()
        driving.correct()
        self._bury_the_dead()
        for body in flown_off:
            if body is not self.cast.pointer:
                self.cast.leave(body, is_still_shown=not body.mIsDead)
        self._lay_blocks()
        self.referee.look()

    def _lay_blocks(self) -> None:
        """A particle that looks like a block lies along what it is on."""
        for body in self.jobs.lying:
            if (state := body.state).floor >= 0:
                up = self.world.up
                body.mHeading = math.degrees(math.atan2(-state.floor_x * up, state.floor_y * up))


def _same_start(old: BodyPlan, new: BodyPlan) -> bool:
    return (old.template, start_of(old), old.shape) == (new.template, start_of(new), new.shape)


def _value(plan: World, name: str) -> float:
    return float(plan.values.get(name, world_constants("metres")[name].default))

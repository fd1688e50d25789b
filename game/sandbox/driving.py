"""Running the drives, each of which sees where its target will end the frame."""

import math
from collections.abc import Iterator
from typing import Any

from game.physics.angles import shortest_turn
from game.physics.vector import CVector
from game.rules import Navigate
from game.rules.rule import Drive
from game.sandbox.body import Body
from game.sandbox.jobs import Job, Jobs, leaders_first

_ON_TOP = 0.7  # the least upward part of the normal, for one body to be riding on another


class Driving:
    """The drives of one frame."""

    def __init__(self, jobs: Jobs) -> None:
        self.jobs, self.world = jobs, jobs.world
        # A free target's end is a guess. What it takes to drive again, should that be wrong:
        self._guessed: list[tuple[Job[Drive], CVector, CVector, float, dict[str, Any]]] = []

    def drive(self, held: str | None) -> Iterator[None]:
        """Set the velocities. It yields after each search for a way, since those can be long."""
        jobs = self.jobs
        before = {body: body.getVelXY() for body in jobs.driven}
        for body in jobs.driven:
            body.mVelX = body.mVelY = 0.0
        if not jobs.drive_order:
            jobs.drive_order = _in_order([job for job in jobs.drives if job.body.name != held])
        unsure = set()
        for job, is_in_a_ring in jobs.drive_order:
            body, rule, target = job.body, job.rule, job.target
            is_guess = target.is_movable() or target in unsure
            sees_end = not is_in_a_ring and not (body.solid and is_guess)
            goal = self._end_of(target) if sees_end else target.getXY()
            rule.wind(self.world.step)
            if sees_end and not body.solid and (is_guess or target.edge):
                self._guessed.append((job, goal, body.getXY(), body.mHeading, dict(vars(rule))))
                unsure.add(body)
            if math.isfinite(goal.x + goal.y):
                self._steer(body, rule, goal)
            if body.solid and rule.is_stopped_by_walls:
                jobs.cast.space.slide(body)
            if isinstance(rule, Navigate):
                yield
        for body, was in before.items():
            body.gain = (body.getVelXY() - was) / self.world.step
            if body.solid and body.gain != (0, 0):
                self._carry(body, body.getVelXY() - was)

    def _steer(self, body: Body, rule: Drive, goal: CVector) -> None:
        """A rigid body cannot jump to the heading that a drive sets: it spins there."""
        heading = body.mHeading if body.is_rigid else 0.0
        rule.drive(body, goal, self.world)
        if body.is_rigid:
            turn, body.mHeading = shortest_turn(heading, body.mHeading), heading
            own = float(body.plan.values.get("spin", 0))
            body.mSpin = own or math.radians(turn) / self.world.step

    def _end_of(self, body: Body) -> CVector:
        state, step = body.state, self.world.step
        accel = (state.ax, state.ay) if state.is_held else (state.push_x, state.push_y)
        gain = CVector(*accel) * (step / 2 if self.world.in_metres else 1) * body.is_movable()
        return body.getXY() + (body.getVelXY() + gain) * step

    def _carry(self, mount: Body, change: CVector) -> None:
        """What rests on a driven body takes each change of its velocity."""
        cast, up = self.jobs.cast, self.world.up
        owners = [
            owner
            for number, _p, owner in cast.space.pairs_of(mount)
            if cast.space.contacts_of(number)
        ]
        for rider in map(cast.thing, dict.fromkeys(owners)):
            is_on_it = isinstance(rider, Body) and rider.state.floor == mount.number
            if isinstance(rider, Body) and is_on_it and rider.state.floor_y * up > _ON_TOP:
                rider.setVelXY(*rider.getVelXY() + change)

    def switch(self, body: Body, left: float) -> None:
        """Its drive has been switched on or off, with so much of the frame left."""
        assert body.drive
        self._guessed = [guess for guess in self._guessed if guess[0].body is not body]
        body.mVelX = body.mVelY = 0.0
        target, step = self.jobs.cast.target(body, body.drive), self.world.step
        if target and left > step * 1e-9:
            body.drive.wind(left if body.drive.is_on else -left)
            if body.drive.is_on:
                self.world.step = left
                self._steer(body, body.drive, self._end_of(target))
                self.world.step = step

    def correct(self) -> None:
        """At the end of the frame, drive again where a target has not ended as was guessed."""
        for job, goal, start, heading, state in self._guessed:
            body, end = job.body, job.target.getXY()
            is_wrong = math.dist(goal, end) > 1e-13 * end.length() and math.isfinite(end.x + end.y)
            if is_wrong and not (body.is_gone or job.target.is_gone):
                was = body.getVelXY()
                vars(job.rule).update(state)
                body.place(start)
                body.setHeading(heading)
                job.rule.drive(body, end, self.world)
                body.place(start + body.getVelXY() * self.world.step)
                body.gain += (body.getVelXY() - was) / self.world.step
                if body.edge:
                    body.keep_in()


def _in_order(drives: list[Job[Drive]]) -> list[tuple[Job[Drive], bool]]:
    """Each after the one that it follows, with whether it is in a ring of them."""
    job_of = {job.body: job for job in drives}
    leaders: dict[Body, Body | None] = {job.body: job.target for job in drives}
    order = leaders_first(leaders)
    rings = _rings(order, leaders)
    return [(job_of[body], body in rings) for body in order]


def _rings(order: list[Body], leaders: dict[Body, Body | None]) -> set[Body]:
    """Those that follow themselves, by way of others or not."""
    seen: set[Body] = set()
    rings: set[Body] = set()
    for body in order:
        member = leaders[body]
        if member in leaders and member not in seen:
            while member and member not in rings:
                rings.add(member)
                member = leaders[member]
        seen.add(body)
    return rings

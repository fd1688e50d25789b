"""Running the drives, each of which sees where its target will end the frame."""

import math
from typing import Any

from game.physics.disc import position, vector, velocity
from game.physics.vector import CVector
from game.rules.rule import Drive
from game.sandbox.body import Body
from game.sandbox.jobs import Job, Jobs, leaders_first

_ON_TOP = 0.7  # the least upward part of the normal, for one body to be riding on another


class Driving:
    """Making one sets the velocities for a frame."""

    def __init__(self, jobs: Jobs, held: str | None) -> None:
        self.jobs, self.world = jobs, jobs.world
        # A free target's end is a guess. What it takes to drive again, should that be wrong:
        self._guessed: list[tuple[Job[Drive], CVector, CVector, float, dict[str, Any]]] = []
        before = {body: velocity(body) for body in jobs.driven}
        for body in jobs.driven:
            body.stopMove()
        if not jobs.drive_order:
            jobs.drive_order = _in_order([job for job in jobs.drives if job.body.name != held])
        unsure = set()
        for job, is_in_a_ring in jobs.drive_order:
            body, rule, target = job.body, job.rule, job.target
            is_guess = bool(target.mLightness) or target in unsure
            sees_end = not is_in_a_ring and not (body.solid and is_guess)
            goal = self._end_of(target) if sees_end else target.getXY()
            rule.wind(self.world.step)
            if sees_end and not body.solid and (is_guess or target.edge):
                self._guessed.append((job, goal, body.getXY(), body.mHeading, dict(vars(rule))))
                unsure.add(body)
            if math.isfinite(goal.x + goal.y):
                rule.drive(body, goal, self.world)
            if body.solid and rule.is_stopped_by_walls:
                self.jobs.cast.space.slide(body, self.world.step)
        for body, was in before.items():
            body.mGain = (velocity(body) - was) / self.world.step
        self._carry(before)

    def _end_of(self, body: Body) -> CVector:
        step = self.world.step
        gain = (body.mPush + body.mHeld) * (step / 2 if self.world.in_metres else 1)
        return vector(position(body) + (velocity(body) + gain) * step)

    def _carry(self, before: dict[Body, complex]) -> None:
        """What rests on a driven body takes each change of its velocity."""
        carried = set()
        for bond in self.jobs.cast.space.contacts.values() if before else ():
            for rider, mount, sign in ((bond.a, bond.b, 1), (bond.b, bond.a, -1)):
                rides = bond.force and bond.normal.imag * sign * self.world.up > _ON_TOP
                if rides and isinstance(mount, Body) and mount in before and rider not in carried:
                    change = velocity(mount) - before[mount]
                    rider.mVelX, rider.mVelY = rider.mVelX + change.real, rider.mVelY + change.imag
                    carried.add(rider)

    def switch(self, body: Body, left: float) -> None:
        """Its drive has been switched on or off, with so much of the frame left."""
        assert body.drive
        self._guessed = [guess for guess in self._guessed if guess[0].body is not body]
        body.stopMove()
        target, step = self.jobs.cast.target(body, body.drive), self.world.step
        if target and left > step * 1e-9:
            body.drive.wind(left if body.drive.is_on else -left)
            if body.drive.is_on:
                self.world.step = left
                body.drive.drive(body, self._end_of(target), self.world)
                self.world.step = step

    def correct(self) -> None:
        """At the end of the frame, drive again where a target has not ended as was guessed."""
        for job, goal, start, heading, state in self._guessed:
            body, end = job.body, job.target.getXY()
            is_wrong = math.dist(goal, end) > 1e-13 * end.length() and math.isfinite(end.x + end.y)
            if is_wrong and not (body.mIsGone or job.target.mIsGone):
                was = velocity(body)
                vars(job.rule).update(state)
                body.place(start)
                body.setHeading(heading)
                job.rule.drive(body, end, self.world)
                body.place(start + body.getVelXY() * self.world.step)
                body.mGain += (velocity(body) - was) / self.world.step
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

"""Adding up the pushes: once a frame as a game does, or by Runge–Kutta through a sub-step."""

import math
from collections.abc import Sequence

from game.physics.disc import position, velocity
from game.rules.rule import Push
from game.sandbox.body import Body
from game.sandbox.jobs import Job, Jobs
from game.sandbox.setting import Setting

_CROWD = 100  # bodies


def push_steadily(jobs: Jobs) -> None:
    """Set mPush of each body whose pushes change from frame to frame."""
    for body in (*jobs.changing, *jobs.tangled):
        body.mPush = body.mSteady
    jobs.turn += 1
    _add(jobs.steady, jobs.world, jobs.turn % 2 if len(jobs.changing) > _CROWD else None)
    jobs.world.flocks = {}
    jobs.frame_pushes = [body.mPush for body in jobs.tangled]


def _add(jobs: Sequence[Job[Push]], world: Setting, turn: int | None = None) -> None:
    for job in jobs:
        body, rule, target = job.body, job.rule, job.target
        if not (rule.asked == "in turns" and rule.luck % 2 == turn):
            rule.pushed = rule.push(body, target, world)
        x, y = rule.pushed
        if body.mLightness:
            body.mPush += complex(x, y)
        if rule.pushes_back and target.mLightness:
            target.mPush -= complex(x, y) * (body.mass * target.mLightness)


def pace(jobs: Jobs) -> float:
    """How fast the quickest body's pushes change, as 1 ÷ a time."""
    squares: dict[Body, float] = {}
    for job in jobs.varying:
        rate = job.rule.pace(job.body, job.target, jobs.world)
        for end in (job.body, job.target) if job.rule.pushes_back else (job.body,):
            if end.mLightness and not end.mIsland:
                squares[end] = squares.get(end, 0.0) + rate * rate
    return math.sqrt(max(squares.values(), default=0.0))


def integrate(jobs: Jobs, span: float) -> None:
    """Set each tangled body's mPush to its mean through the sub-step, and mJerk to its change.

    They are all moved together for four looks at their pushes, and then put back. Whatever held
    a body in the last sub-step is taken to go on holding it.
    """
    bodies, steady = jobs.tangled, jobs.frame_pushes
    places, speeds = [position(body) for body in bodies], [velocity(body) for body in bodies]

    def look(
        time: float, going: list[complex], gaining: list[complex]
    ) -> tuple[list[complex], list[complex]]:
        """Their velocities and accelerations, after so long at this velocity and acceleration."""
        later = [speed + accel * time for speed, accel in zip(speeds, gaining, strict=True)]
        for body, place, way, speed, push in zip(bodies, places, going, later, steady, strict=True):
            place += way * time
            body.mX, body.mY, body.mPush = place.real, place.imag, push
            body.mVelX, body.mVelY = speed.real, speed.imag
        _add(jobs.varying, jobs.world)
        return later, [body.mPush + body.mHeld for body in bodies]

    jobs.cast.space.work_left -= 6 * len(jobs.varying)
    v1, a1 = look(0.0, speeds, speeds)
    v2, a2 = look(span / 2, v1, a1)
    v3, a3 = look(span / 2, v2, a2)
    _v4, a4 = look(span, v3, a3)
    for n, body in enumerate(bodies):
        body.mX, body.mY = places[n].real, places[n].imag
        body.mVelX, body.mVelY = speeds[n].real, speeds[n].imag
        if not body.mIsland:
            body.mPush = (a1[n] + 2 * (a2[n] + a3[n]) + a4[n]) / 6 - body.mHeld
            body.mJerk = (a4[n] - a1[n]) / span

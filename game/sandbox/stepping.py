"""One frame's motion: a game's single step in pixels, and in metres the sub-steps it needs."""

import math

from game.physics.clock import FRAME_SECONDS
from game.physics.game_object import CGameObject
from game.physics.holding import ROUGH, Terms
from game.physics.impacts import Impacts
from game.physics.substep import SubStep
from game.sandbox.driving import Driving
from game.sandbox.jobs import Jobs
from game.sandbox.pushing import integrate, pace, push_steadily
from game.sandbox.referee import Referee
from game.sim.motion import has_flown_off

MOST_SUB_STEPS = 200  # that accuracy may ask for in a frame. What is then left is cut evenly
_FEW = 60  # moving bodies and bonds: a world of no more is worked out exactly
_VERY_FEW = 8  # as in a problem from a textbook, which is given all the sub-steps it wants
_QUICKEST_BOND = 20  # radians a frame: one that seems quicker is being crushed, or torn apart
_EFFORT = 1500  # bonds put right in a frame, after which the rest of it is worked out roughly
_WORK = 200  # sub-steps times bodies and bonds, that a frame has time for
# How far the quickest swing may turn in a sub-step, in radians: if there is time, and at most.
_FINE, _FINE_WITH_BONDS, _COARSE, _COARSE_IN_A_CROWD = 0.05, 0.02, 0.1, 0.4


def size_of(jobs: Jobs) -> int:
    space = jobs.cast.space
    return len(space.moving) + len(space.contacts) + 2 * len(space.links) + 1


def precision_for(jobs: Jobs) -> float:
    size = size_of(jobs)
    if size > _FEW or jobs.cast.space.effort > _EFFORT * (1 if size > _VERY_FEW else 4):
        return ROUGH
    return 1e-10 if size <= _FEW / 3 else 1e-8


def step_straight(jobs: Jobs, referee: Referee) -> None:
    """Each body's pushes are its acceleration, update() moves it, and contacts correct that."""
    space = jobs.cast.space
    step = SubStep(space, Terms(1.0, 1.0, precision_for(jobs), careful=False))
    for body in space.moving:
        CGameObject.update(body)
    _play(step, 1.0, jobs, referee)


def step_smoothly(jobs: Jobs, referee: Referee, driving: Driving) -> None:
    world, space = jobs.world, jobs.cast.space
    began, frame, done = world.time, world.step, 0.0
    steps = cuts = 0
    while (left := frame - done) > frame * 1e-12 and not referee.outcome:
        world.time = began + done
        if steps or cuts:
            _catch_up(jobs, referee, driving, left)
        size = size_of(jobs)
        precision = precision_for(jobs)
        allowance = max(_WORK // size, 1) if precision < ROUGH else 1
        # A sliver of time is flown as the start of a longer sub-step, whose forces are surer.
        span = _span(jobs, max(left, frame / 1e3), steps, allowance, size)
        careful = precision < ROUGH and cuts < allowance
        if space.is_swamped:
            span, careful = left, False
        terms = Terms(span, min(frame, FRAME_SECONDS), precision, careful)
        if jobs.varying:
            integrate(jobs, terms.span)
        step = SubStep(space, terms)
        due = (job.rule.next_act() - world.time for job in jobs.acts if careful)
        end = min(span, left, step.first_stop, *(wait for wait in due if wait > frame * 1e-9))
        ended = _play(step, end, jobs, referee)
        done += ended
        steps, cuts = steps + (ended == span), cuts + (ended != span)
        for body in jobs.tangled:
            if has_flown_off(body) and body is not jobs.cast.pointer:
                jobs.cast.leave(body, is_still_shown=True)
    world.time = began + done


def _catch_up(jobs: Jobs, referee: Referee, driving: Driving, left: float) -> None:
    """Act on whatever the last sub-step changed."""
    for body in referee.switched:
        driving.switch(body, left)
    referee.switched = []
    has_changed = jobs.refresh()
    for job in jobs.acts:
        if job.rule.is_timely:
            job.rule.act(job.body, job.target, jobs.world)
    if jobs.refresh() or has_changed:
        jobs.cast.space.smooth_span = 0.0
        push_steadily(jobs)


def _span(jobs: Jobs, left: float, steps: int, allowance: int, size: int) -> float:
    """A whole number of these fills what is left of the frame."""
    space = jobs.cast.space
    pushes, bonds = pace(jobs), min(space.pace(size <= _FEW), _QUICKEST_BOND / jobs.world.step)
    if not (pushes or bonds):
        return left
    fine = _FINE_WITH_BONDS if space.links or space.contacts else _FINE
    wanted = left * max(pushes, bonds) / fine
    if size <= _VERY_FEW:
        wanted = max(wanted, left / max(space.until_release() / 2, jobs.world.step / 50))
    wanted = min(wanted, (MOST_SUB_STEPS // 2 if size <= _VERY_FEW else allowance) - steps)
    coarse = _COARSE if size <= _FEW else _COARSE_IN_A_CROWD
    needed = left * max(
        pushes / coarse, bonds / (_COARSE if size <= _VERY_FEW else _COARSE_IN_A_CROWD)
    )
    if steps >= MOST_SUB_STEPS or not needed < 1e12:
        return left / max(2 * MOST_SUB_STEPS - steps, 1)
    return left / math.ceil(max(wanted, needed, 1))


def _play(step: SubStep, end: float, jobs: Jobs, referee: Referee) -> float:
    referee.readings.counted_to, referee.may_cut = 0.0, step.careful
    impacts = Impacts(step, end, jobs.world.time, referee)
    ended = impacts.play()
    step.finish(ended, is_smooth=ended == step.span and not impacts.is_cut)
    return ended

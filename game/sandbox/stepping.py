"""Taking the engine through one frame, and stopping wherever the world's rules need a say."""

from collections.abc import Iterator

from game.engine.step import BUSY, REACHED, TOUCHED
from game.sandbox.driving import Driving
from game.sandbox.jobs import Jobs
from game.sandbox.referee import Referee


def step_through(jobs: Jobs, referee: Referee, driving: Driving) -> Iterator[None]:
    world, space = jobs.world, jobs.cast.space
    began, length = world.time, world.step
    space.begin_frame()
    referee.begin_frame()
    goal = 0.0 if referee.is_watching() else _next_act(jobs, began, 0.0)
    while True:
        answer = space.advance(goal)
        if answer != BUSY:
            now = space.world.clock.time
            is_later = now > referee.moment
            world.time = began + now
            if is_later or answer != REACHED or referee.is_fresh:
                referee.look_at(now, space.listed() if answer == TOUCHED else [])
            if referee.has_halted:
                if referee.stop_event:  # every force may be drawn, not only those that were read
                    referee.readings.show(now, False, True)
                break
            if answer == REACHED and now == length:
                break
            if _catch_up(jobs, referee, driving, now) or is_later or answer != REACHED:
                goal = now  # the events of this moment come first
            else:
                goal = referee.next_moment(_next_act(jobs, began, now))
        yield
    referee.end_frame()


def _next_act(jobs: Jobs, began: float, now: float) -> float:
    """In metres, a rule such as `emit` acts at its own moment."""
    length = jobs.world.step
    waits = [job.rule.next_act() - began for job in jobs.acts if jobs.world.in_metres]
    return min([wait for wait in waits if now < wait < length * (1 - 1e-9)], default=length)


def _catch_up(jobs: Jobs, referee: Referee, driving: Driving, now: float) -> bool:
    """Act on whatever has just happened. Says whether that has changed the world."""
    world, space = jobs.world, jobs.cast.space
    is_due = world.in_metres and any(
        job.rule.next_act() <= world.time + world.step * 1e-12 for job in jobs.acts
    )
    # In pixels the rules have no say before the next frame, but the engine must be told at once.
    is_told = not (space.world.clock.needs_pairs or space.connections.is_stale)
    has_changed = jobs.cast.notices.has_any and (world.in_metres or not is_told)
    if not (has_changed or (is_due and now > 0)):
        return False
    space.show(now, False)
    for body in referee.switched:
        driving.switch(body, world.step - now)
    referee.switched = []
    jobs.refresh()
    for job in jobs.acts if world.in_metres else ():
        if job.rule.is_timely:
            job.rule.act(job.body, job.target, world)
    jobs.refresh()
    if world.in_metres:
        jobs.push_newly()
    space.take_in_changes()
    referee.is_fresh = True
    return True

"""One frame of the engine.

The frame is a queue of *events*, taken in the order of their times. Between events every body
follows a path that has been worked out in advance, so the world can be shown at any moment.

    begin_frame()  every body that is awake is due now
    advance()      1. broad phase: find the pairs of shapes that are near each other
                   2. take the next event: a body's step has ended, or two shapes have met
                   3. narrow phase: gather the bodies that touch it, and find their contacts
                   4. solve them: a large island by the soft step; a small one exactly,
                      first its impacts and then its forces
                   5. find when each new path will first meet something, and go back to 2
    end_frame()    bring every body to the end of the frame
"""

from game.engine.broad_phase import box_for_path, find_pairs
from game.engine.events import next_event, next_time, rebuild_queue, schedule
from game.engine.forces import has_script
from game.engine.frame import take_in_changes
from game.engine.game_step import is_free_in_a_game, plan_game_step
from game.engine.impacts import has_impact, resolve_impacts
from game.engine.islands import close_ring, find_group, find_island
from game.engine.pairs import is_sensor
from game.engine.precise_solver import plan_step
from game.engine.processor import is_compiled
from game.engine.rows import has_room
from game.engine.soft_contacts import keep_off_walls
from game.engine.soft_solver import has_soft_room, soft_step
from game.engine.touches import (
    drop_parting_contacts,
    excuse_overlaps,
    predict_new_pairs,
    predict_pairs,
    update_sensor,
)
from game.engine.world import NEVER, World

# Why advance() has come back.
REACHED = 0  # the time that was asked for
TOUCHED = 1  # some pairs have begun to touch, and are listed; they have not yet bounced
CHANGED = 2  # a watched body is about to be struck, or has a new path; or the clock has news
BUSY = 3  # it has done a fair share of work, and the window may want a turn
NEEDS_ROOM = 4  # a table is too short
NEEDS_PYTHON = 5  # compiled code has come to a force that is written in Python
GOES_ON = 6

_EVENT_WORK = 5  # an event costs about as much as solving this many constraints


def advance(world: World, until: float, most_work: int) -> int:
    """Take the events up to a moment of the frame. It can be called again after any answer."""
    clock = world.clock
    clock.work = world.counts.listed = 0
    while True:
        if clock.needs_pairs:
            take_in_changes(world)
            if not find_pairs(world):
                return NEEDS_ROOM
            excuse_overlaps(world)
            rebuild_queue(world)
            predict_new_pairs(world)
            clock.needs_pairs, clock.unfinished = False, -1
        time = next_time(world)
        if time > clock.time and (clock.has_new_paths or clock.has_news):
            clock.has_new_paths = False
            return CHANGED
        if time >= clock.duration or (time >= until and time > clock.time):
            clock.time = until
            return REACHED
        if clock.work > most_work:
            return BUSY
        clock.time, clock.work = time, clock.work + _EVENT_WORK
        answer = take_event(world)
        if answer != GOES_ON:
            return answer


def take_event(world: World) -> int:
    """Give new paths to the *group* of the next event: all that touch its body, or are tied to it.

    The caller may need a say first: about a touch, or to read a watched body before it changes.
    Then this leaves the event `unfinished`, and starts on it again when it is next called.
    """
    clock, counts = world.clock, world.counts
    seed = event = clock.unfinished if clock.unfinished >= 0 else next_event(world)
    if event >= counts.bodies:  # the pairs' events are numbered after the bodies'
        pair = world.pairs[event - counts.bodies]
        first, second = world.shapes[pair.first].body, world.shapes[pair.second].body
        if (
            is_sensor(pair)
            or world.bodies[first].inverse_mass + world.bodies[second].inverse_mass == 0
        ):
            update_sensor(world, event - counts.bodies)
            return TOUCHED if counts.listed > 0 else GOES_ON
        first, second = min(first, second), max(first, second)
        seed = first if world.bodies[first].inverse_mass > 0 else second

    clock.unfinished = seed
    is_large = find_group(world, seed)
    if counts.listed > 0:
        return TOUCHED
    if not (has_soft_room(world) if is_large else has_room(world)):
        return NEEDS_ROOM
    if is_compiled() and not is_large and has_script(world):
        return NEEDS_PYTHON
    is_struck = not is_large and has_impact(world)
    needs_a_look = is_struck or clock.time > clock.looked_at
    if needs_a_look and _is_watched(world) and not clock.has_announced:
        clock.has_announced = True
        return CHANGED
    clock.has_announced, clock.unfinished = False, -1

    count = counts.members
    for index in range(count):
        world.group[index] = world.members[index]
        body = world.bodies[world.members[index]]
        body.is_free = body.is_held = False
        body.is_crowded = is_large
    if is_large:
        close_ring(world)
        soft_step(world)
    else:
        _solve_precisely(world, is_struck)
    _look_ahead(world, count, is_large)
    return GOES_ON


def _solve_precisely(world: World, is_struck: bool) -> None:
    """What has bounced apart goes on as islands of its own."""
    count, search = world.counts.members, world.counts.search
    if is_struck:
        resolve_impacts(world)
    has_split = drop_parting_contacts(world)
    for index in range(count if has_split else 1):
        if world.bodies[world.group[index]].mark == search:
            if has_split:
                find_island(world, world.group[index], False)
            close_ring(world)
            if not is_struck and is_free_in_a_game(world):
                plan_game_step(world)
            else:
                plan_step(world)


def _is_watched(world: World) -> bool:
    for index in range(world.counts.members):
        if world.bodies[world.members[index]].is_watched:
            return True
    return False


def _look_ahead(world: World, count: int, is_large: bool) -> None:
    """Put the group's next events in the queue."""
    clock = world.clock
    for index in range(count):
        number = world.group[index]
        body, end = world.bodies[number], world.paths[number].end
        schedule(world, number, end if body.is_awake else NEVER)
        box_for_path(world, number)
        clock.has_new_paths = clock.has_new_paths or body.is_watched
        if is_large and body.is_awake:
            keep_off_walls(world, number)
    if world.counts.wanted_pairs > 0:
        clock.needs_pairs = True
    predict_pairs(world, count, is_large)

"""The precise solver, for small islands. It works as a textbook does.

It finds the forces, follows the motion that they give for as long as nothing sudden happens, and
ends the step at the moment that something does: a slider stops, a ball rolls off an edge, a rope
goes taut, a joint breaks.
"""

import math

from game.engine.active_set import slow_speed, speeds_of
from game.engine.body import begin_path, turn_to
from game.engine.constraints import BRAKE, DISTANCE, FIXED, LIMIT, MOTOR, open_up, slop_of
from game.engine.contact_forces import (
    choose_friction,
    find_accelerations,
    has_given_way,
    start_slipping,
)
from game.engine.correction import correct_positions, correct_velocities
from game.engine.forces import has_script
from game.engine.islands import has_moving_guest, note_floor, put_to_sleep
from game.engine.joints import break_overloaded, measure
from game.engine.numbering import is_contact, joint_constraint
from game.engine.rows import has_friction
from game.engine.runge_kutta import keeps_acceleration, take_step
from game.engine.time_of_impact import move_constraint_to, predict_limit
from game.engine.world import World, constraint_at, move_to

_TOLERANCE = 2e-7  # of the velocity gained in a step: it keeps energy to 0.1% over 2,000 swings
_LOOSEST = 1e-4  # for a pile, whose contacts come and go all the time
_FEW_CONTACTS = 6  # with friction; any more are a pile
_FEW_EVENTS = 40  # as effort: each step that its error cuts short counts as ten
_STUCK = 1000  # effort in a blink
_LIGHTEST = 1e-5  # of a weight: the balls of a cradle, which press less, only touch
_SLIVER = 1e-7  # of the frame: what is left of it is too short for its acceleration to change
# An island is stopped if this much effort takes it through less than this share of a frame.
_MOST_EFFORT, _LEAST_PROGRESS = 40_000, 0.02


def find_forces(world: World, can_change: bool) -> bool:
    """Decide what is pressed, what slides and what breaks. Says whether a body had to be moved."""
    has_moved = can_change and correct_positions(world)
    _choose_forces(world, can_change)
    if can_change and correct_velocities(world):
        for index in range(world.counts.active):
            measure(world, constraint_at(world, world.active[index]))
        _choose_forces(world, can_change)
    for index in range(world.counts.active):
        number = world.active[index]
        c = constraint_at(world, number)
        a, b = world.bodies[c.a], world.bodies[c.b]
        if c.role == LIMIT and not c.is_pressed:
            is_parting = c.speed > 1e-3 * slow_speed(world, a, b) + 1e-7 * speeds_of(a, b)
            if is_parting or c.gap > slop_of(c.size, a):
                open_up(c)
        elif is_contact(number):
            note_floor(world, c)
        if c.is_active and c.force != 0 and c.kind != BRAKE:
            a.is_held = b.is_held = True
    return has_moved


def _choose_forces(world: World, can_break: bool) -> None:
    choose_friction(world, _tolerance(world))
    find_accelerations(world, world.clock.time)
    while start_slipping(world) or (can_break and break_overloaded(world)):
        find_accelerations(world, world.clock.time)
    for index in range(world.counts.active):
        c = constraint_at(world, world.active[index])
        a, b = world.bodies[c.a], world.bodies[c.b]
        mass = 1 / max(a.inverse_mass, b.inverse_mass, 1e-300)
        weight = mass * max(abs(a.push_x) + abs(a.push_y), abs(b.push_x) + abs(b.push_y))
        c.first_force = c.force
        c.is_pressed = c.force > _LIGHTEST * weight + 1e-9 * world.clock.scale * math.sqrt(mass)


def _count_limits(world: World) -> int:
    """The contacts, ropes and motors, each of which may let go at any moment."""
    limits = 0
    for index in range(world.counts.active):
        limits += 1 if constraint_at(world, world.active[index]).role != FIXED else 0
    return limits


def _tolerance(world: World) -> float:
    extra = max(_count_limits(world) - 3, 1)
    return min(_TOLERANCE * extra * extra, _LOOSEST)


def plan_step(world: World) -> None:
    """Give each member of the island a path, up to the island's next event."""
    clock = world.clock

    # 1. Find the forces, and so the accelerations. If nothing moves, the island falls asleep.
    has_moved = find_forces(world, True)
    is_at_rest = not has_moved and _is_at_rest(world)
    if is_at_rest and clock.can_sleep:
        put_to_sleep(world)
        return

    # 2. Follow those accelerations: by parabolas if they are constant, and else by Runge–Kutta.
    is_constant = _begin_parabolas(world, is_at_rest)
    end, effort = clock.duration, 1
    if _is_rattling(world):
        end, is_constant = min(end, clock.time + _least_step(world) / 2), True
    elif clock.duration - clock.time > _SLIVER * clock.duration and not is_at_rest:
        if is_constant and world.counts.active > 0:
            is_constant = keeps_acceleration(world, end)
        if not is_constant:
            end = _take_step(world, end)
            effort = 10 if end < clock.duration else 1

    # 3. If that gets nowhere, the soft solver may yet manage. If not, the island is stopped.
    has_failed = end < 0
    if _count_rough(world) > 0 and (has_failed or _is_stuck(world)):
        _hand_over(world)
        return
    if has_failed or is_hopeless(world, effort):
        stop_island(world)
        return

    # 4. End the step early if something sudden happens in it.
    if has_given_way(world):
        end = _moment_of_giving_way(world, end)
        if not is_constant:  # the step went past it, and what came after has bent its path
            end = max(_take_step(world, end), clock.time)
    end_step(world, end if is_at_rest else _first_lapse(world, end))


def _begin_parabolas(world: World, is_at_rest: bool) -> bool:
    """Says whether the accelerations may be constant, so that the parabolas are right."""
    clock, counts = world.clock, world.counts
    may_be_constant = counts.island_forces == 0
    for index in range(counts.members):
        body = world.bodies[world.members[index]]
        if is_at_rest:
            body.vx = body.vy = body.spin = body.ax = body.ay = body.alpha = 0.0
        begin_path(body, world.paths[world.members[index]], clock.time, clock.duration)
        may_be_constant = may_be_constant and (body.step_length == 0 or counts.active == 0)
    return may_be_constant


def _take_step(world: World, latest: float) -> float:
    """Each contact or rope that lets go puts a kink in the motion, which needs no finer steps."""
    leeway = 0.02 * world.clock.blink * _count_limits(world)
    return take_step(world, latest, _tolerance(world), leeway, _least_step(world))


def _least_step(world: World) -> float:
    """In a pile friction can have several answers, and no step is short enough for its jumps."""
    rough = _count_rough(world)
    if rough <= _FEW_CONTACTS:
        return 0.0
    return world.clock.blink / 256 * (min(rough, 32) if world.counts.island_forces == 0 else 1)


def _count_rough(world: World) -> int:
    rough = 0
    for index in range(world.counts.active):
        rough += 1 if has_friction(constraint_at(world, world.active[index])) else 0
    return rough


def _is_stuck(world: World) -> bool:
    path, clock = world.paths[world.members[0]], world.clock
    return path.effort > _STUCK * (1 + (clock.time - path.effort_since) / clock.blink)


def _hand_over(world: World) -> None:
    """Friction between rigid bodies does not always have an exact answer, but a soft one does."""
    for index in range(world.counts.members):
        body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
        body.x, body.y, body.vx, body.vy = path.x0, path.y0, path.vx0, path.vy0
        body.spin, body.ax, body.ay, body.alpha = path.spin0, 0.0, 0.0, 0.0
        turn_to(body, path.angle0)
        begin_path(body, path, world.clock.time, world.clock.time)
        body.needs_soft_step = True
    for index in range(world.counts.active):
        open_up(constraint_at(world, world.active[index]))


def _is_rattling(world: World) -> bool:
    """Whether a pile's events come so fast that its forces have no time to change between them."""
    path = world.paths[world.members[0]]
    return (path.effort - _FEW_EVENTS) * _least_step(world) > world.clock.time - path.effort_since


def end_step(world: World, end: float) -> None:
    """At this time; or sooner, if a rope goes taut or a joint reaches its limit."""
    for index in range(world.counts.island_joints):
        joint = world.joints[world.island_joints[index]]
        for number in range(joint.first, joint.first + joint.count):
            c = world.joint_constraints[number]
            if c.role == LIMIT and c.is_enabled and not c.is_active and end > world.clock.time:
                end = min(end, predict_limit(world, joint_constraint(number), end))
    for index in range(world.counts.members):
        world.paths[world.members[index]].end = end


def _is_at_rest(world: World) -> bool:
    clock = world.clock
    if has_moving_guest(world) or has_script(world):
        return False
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        push = abs(body.push_x) + abs(body.push_y)
        if abs(body.ax) + abs(body.ay) + abs(body.alpha) * body.size > 1e-9 * push:
            return False
        if abs(body.vx) + abs(body.vy) + abs(body.spin) * body.size > 1e-9 * push * clock.blink:
            return False
    return True


def _moment_of_giving_way(world: World, late: float) -> float:
    """Found by halving."""
    early, enough = world.clock.time, _tolerance(world) * world.clock.blink
    while late - early > enough and early < (early + late) / 2 < late:
        middle = (early + late) / 2
        for index in range(world.counts.members):
            move_to(world, world.members[index], middle)
        find_accelerations(world, middle)
        if has_given_way(world):
            late = middle
        else:
            early = middle
    return late


def _first_lapse(world: World, end: float) -> float:
    """When a constraint stops being the right one: its sliding ends, or it runs off its face."""
    for index in range(world.counts.active):
        number = world.active[index]
        c = constraint_at(world, number)
        can_stop = c.slip != 0 and (c.role == MOTOR or (has_friction(c) and c.force > 0))
        can_run_off = c.extent > 0 and c.kind <= DISTANCE and c.role != MOTOR
        for is_slip in (True, False):
            if c.is_active and (can_stop if is_slip else can_run_off):
                end = _lapse(world, number, is_slip, end)
    return end


def _lapse(world: World, number: int, is_slip: bool, late: float) -> float:
    """By false position, with every third try a halving."""
    below = _room(world, number, is_slip, late)
    if not below < 0:
        return late
    early = world.clock.time
    above = _room(world, number, is_slip, early)
    if not above > 0:  # it has only just lapsed, so it is looked at again very soon
        return min(late, early + world.clock.blink / 256) if is_slip else late
    c = constraint_at(world, number)
    enough = 1e-12 * above if is_slip else slop_of(c.size, world.bodies[c.a])
    for turn in range(120):
        time = early + (late - early) * (above + enough / 2) / (above - below)
        if turn % 3 == 2 or not early < time < late:
            time = (early + late) / 2
        if below > -enough or not early < time < late:
            break
        room = _room(world, number, is_slip, time)
        if room < 0:
            late, below = time, room
        else:
            early, above = time, room
    return late


def _room(world: World, number: int, is_slip: bool, time: float) -> float:
    move_constraint_to(world, number, time)
    c = constraint_at(world, number)
    return c.slip * c.slip_speed if is_slip else c.margin + 2 * slop_of(c.size, world.bodies[c.a])


def is_hopeless(world: World, effort: int) -> bool:
    for index in range(world.counts.members):
        path = world.paths[world.members[index]]
        path.effort += effort
        if path.effort > _MOST_EFFORT:
            if world.clock.time - path.effort_since < _LEAST_PROGRESS * world.clock.duration:
                return True
            path.effort, path.effort_since = 0, world.clock.time
    return False


def stop_island(world: World) -> None:
    """Roll it back to where it began the frame, and hold it there. The other islands go on."""
    put_to_sleep(world)
    for index in range(world.counts.members):
        body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
        body.x, body.y = path.first_x, path.first_y
        turn_to(body, path.first_angle)
        body.inverse_mass = body.inverse_inertia = 0.0
        body.is_stopped = True
    for index in range(world.counts.active):
        c = constraint_at(world, world.active[index])
        c.force = c.friction_force = 0.0
    world.clock.has_news = world.clock.has_new_filters = world.clock.needs_pairs = True

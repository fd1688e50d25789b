"""The soft solver, for large islands: the "soft step" of Box2D v3 (Catto, "Solver2D", 2024).

It solves one constraint at a time, starting from the last step's answers (a *warm start*). Each
constraint is a very stiff, heavily damped spring. A *relax* pass then takes back the speed that
those springs added. It is quick and stable, but things sink in a little and swings die down.
"""

import math

from game.engine.body import Body, begin_path, speed_of, turn_to
from game.engine.constraints import BRAKE, FIXED, MOTOR
from game.engine.forces import DRAG, SPRING, add_up_forces
from game.engine.islands import has_moving_guest, note_floor, put_to_sleep
from game.engine.joints import break_overloaded, measure
from game.engine.numbering import joint_constraint
from game.engine.precise_solver import is_hopeless, stop_island
from game.engine.processor import AHEAD, is_compiled, prefetch
from game.engine.rows import add_friction_row, add_row, bounds_of, clear_rows, has_friction
from game.engine.soft_contacts import (
    Softness,
    apply_restitution,
    prepare_points,
    solve_points,
    warm_start_points,
)
from game.engine.world import Row, World, constraint_at

_FEWEST_SUB_STEPS, _MOST_SUB_STEPS = 4, 32
_MOST_STEPS = 100_000  # in a frame; an island that needs more is stopped
_SINKING = 0.03  # of the smallest body: about how far the load may press things together
_TRAVEL = 2.0  # mean sizes that a body may go in a step, before its contacts are found again
_TURN = 0.4  # radians that a body with corners may turn in a step
_SWING = 0.5  # radians of a spring's swing in a sub-step
_STILL = 0.1  # of the speed that its push gives in a blink: any slower is nearly still
_TIME_TO_SLEEP = 30.0  # blinks


def has_soft_room(world: World) -> bool:
    counts, rows = world.counts, 0
    for index in range(counts.island_joints):
        rows += 2 * world.joints[world.island_joints[index]].count
    if rows > len(world.rows):
        counts.wanted_rows = rows
    if counts.active > len(world.points):
        counts.wanted_points = counts.active
    return counts.wanted_rows == 0 and counts.wanted_points == 0


def soft_step(world: World) -> None:
    """Work out where the island will be after one step, and give each member a path to there."""
    clock, counts = world.clock, world.counts
    end, sub_steps = _choose_step(world)
    if end < 0 or is_hopeless(world, 1):
        stop_island(world)
        return
    h = (end - clock.time) / sub_steps
    is_tied = counts.island_joints + counts.island_forces > 0
    energy = _kinetic_energy(world, 0.0, 0.0)
    for index in range(counts.members):
        body = world.bodies[world.members[index]]
        begin_path(body, world.paths[world.members[index]], clock.time, end)
        body.is_rough = True
    points = prepare_points(world, h)
    _write_joint_rows(world, h)
    add_up_forces(world)
    contact, joint = _softness(0.25, 10.0, h), _softness(0.25, 2.0, h)
    for _sub_step in range(sub_steps):
        _speed_up(world, h)
        warm_start_points(world, points)
        for index in range(counts.rows):
            _push(world, world.rows[index], world.rows[index].value)
        _solve_joints(world, h, joint, True)
        solve_points(world, points, h, contact, True)
        energy += _move(world, h, is_tied)
        if is_tied:
            _write_joint_rows(world, h)
            add_up_forces(world)
        _solve_joints(world, h, joint, False)
        solve_points(world, points, h, contact, False)
    _keep_forces(world, points, h)
    apply_restitution(world, points)
    break_overloaded(world)
    _cap_energy(world, energy)
    clock.work += sub_steps * (points + counts.rows + counts.members)
    _lay_paths(world, end)


def _choose_step(world: World) -> tuple[float, int]:
    """Its end, or −1 if it is hopeless; and how many sub-steps it has."""
    clock, count = world.clock, world.counts.members
    sizes = push = speed = spin = heaviest = 0.0
    smallest = lightest = 1e300
    for index in range(count):
        body = world.bodies[world.members[index]]
        sizes, smallest = sizes + body.size, min(smallest, body.size)
        heaviest, lightest = max(heaviest, body.mass), min(lightest, body.mass)
        push = max(push, abs(body.push_x) + abs(body.push_y))
        speed = max(speed, abs(body.vx) + abs(body.vy))
        spin = max(spin, abs(body.spin) if body.corner_radius > 0 else 0.0)
    # Each rate is 1 ÷ the longest time that something allows.
    load = math.sqrt(count) + 4 * min(heaviest / lightest, 1000.0)
    sub_rate = math.sqrt(load * push / (_SINKING * smallest))
    for index in range(world.counts.island_forces):
        force = world.forces[world.island_forces[index]]
        a, b = world.bodies[force.a], world.bodies[force.b]
        lightness = a.inverse_mass + b.inverse_mass
        if force.kind == SPRING:
            sub_rate = max(sub_rate, math.sqrt(force.strength * lightness) / _SWING)
        if force.kind == SPRING or force.kind == DRAG:
            sub_rate = max(sub_rate, force.damping * lightness / _SWING)
        if force.kind == DRAG:
            sub_rate = max(sub_rate, force.strength * speed_of(a) * lightness / _SWING)
    rate = max(speed * count / (_TRAVEL * sizes), spin / _TURN, sub_rate / _MOST_SUB_STEPS)
    rate = max(rate, math.sqrt(push / (0.1 * smallest)))
    if not rate * clock.duration < _MOST_STEPS:
        return -1.0, 0
    left = clock.duration - clock.time
    steps = max(math.ceil(left * rate - 1e-9), 1)
    # After an impact there may be little of the frame left. Sub-steps that short would be stiffer.
    fewest = math.ceil(_FEWEST_SUB_STEPS * min(left / steps / clock.blink, 1.0) - 1e-9)
    sub_steps = max(math.ceil(left / steps * sub_rate), fewest, 1)
    return clock.duration if steps == 1 else clock.time + left / steps, sub_steps


def _softness(cycles: float, damping_ratio: float, h: float) -> Softness:
    """Of a spring that makes so many cycles in a sub-step: its bias rate and its two scales."""
    angle = math.tau * cycles
    stiffness = angle * (2 * damping_ratio + angle)
    return angle / h / (2 * damping_ratio + angle), stiffness / (1 + stiffness), 1 / (1 + stiffness)


def _speed_up(world: World, h: float) -> None:
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        body.vx, body.vy = body.vx + body.dx * h, body.vy + body.dy * h
        body.spin += body.dangle * h


def _move(world: World, h: float, is_tied: bool) -> float:
    """Gives the work that the forces do on the way."""
    work = 0.0
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        _drift(body, h, is_tied)
        work += body.mass * (body.dx * body.vx + body.dy * body.vy) * h
        if body.dangle != 0:
            work += body.dangle / body.inverse_inertia * body.spin * h
    for index in range(world.counts.guests):
        _drift(world.bodies[world.guests[index]], h, is_tied)
    return work


def _drift(body: Body, h: float, needs_sine: bool) -> None:
    body.time = -1.0
    body.x, body.y, body.angle = (
        body.x + body.vx * h,
        body.y + body.vy * h,
        body.angle + body.spin * h,
    )
    if needs_sine and body.spin != 0:
        turn_to(body, body.angle)


def _write_joint_rows(world: World, h: float) -> None:
    """Their values are impulses. A row's bias is the speed that its gap has from guests."""
    if world.counts.island_joints == 0:
        world.counts.rows = 0
        return
    clear_rows(world)
    for index in range(world.counts.island_joints):
        joint = world.joints[world.island_joints[index]]
        for number in range(joint.first, joint.first + joint.count):
            c = world.joint_constraints[number]
            if c.is_active:
                measure(world, c)
                row = add_row(world, joint_constraint(number), 0.0)
                row.value, row.bias = c.force * h, c.speed - _speed(world, row)
                if c.role == MOTOR:
                    row.low, row.high, row.bias = row.low * h, row.high * h, row.bias - c.offset
                if has_friction(c):
                    row = add_friction_row(world, joint_constraint(number), 0.0, c.static_friction)
                    row.value = c.friction_force * h


def _solve_joints(world: World, h: float, softness: Softness, uses_bias: bool) -> None:
    for index in range(world.counts.rows):
        row = world.rows[index]
        c = constraint_at(world, row.constraint)
        if row.is_locked:
            continue
        speed, mass_scale, impulse_scale = row.bias + _speed(world, row), 1.0, 0.0
        if not row.is_friction and c.role != MOTOR:
            if c.role != FIXED and c.gap > 0:  # it may close this much, and no more
                speed += c.gap / h
            elif uses_bias:
                speed += softness[0] * c.gap
                mass_scale, impulse_scale = softness[1], softness[2]
        low, high = bounds_of(world, row)
        value = row.value * (1 - impulse_scale) - speed * mass_scale / row.diagonal
        value = min(max(value, low), high)
        _push(world, row, value - row.value)
        row.value = value
        if not row.is_friction:
            c.force = value / h
        else:
            c.friction_force = value / h


def _speed(world: World, row: Row) -> float:
    speed = 0.0
    for index in range(row.first_term, row.end_term):
        term = world.terms[index]
        body = world.bodies[term.body]
        speed += term.x * body.vx + term.y * body.vy + term.arm * body.spin
    return speed


def _push(world: World, row: Row, impulse: float) -> None:
    for index in range(row.first_term, row.end_term):
        term = world.terms[index]
        body = world.bodies[term.body]
        body.vx += term.x * impulse * body.inverse_mass
        body.vy += term.y * impulse * body.inverse_mass
        body.spin += term.arm * impulse * body.inverse_inertia


def _keep_forces(world: World, points: int, h: float) -> None:
    now = world.clock.began + world.clock.time
    for index in range(points):
        if is_compiled() and index + AHEAD < points:
            prefetch(world.contacts[world.points[index + AHEAD].contact])
        point = world.points[index]
        c, a, b = world.contacts[point.contact], world.bodies[point.a], world.bodies[point.b]
        c.force, c.friction_force = point.impulse / h, point.slip_impulse / h
        c.is_resting = c.is_pressed = point.impulse > 0
        c.is_leaving = False
        if point.was_pressed:
            a.is_held = b.is_held = True
            note_floor(world, c)
            if c.speed < -abs(a.push_y + b.push_y) * world.clock.blink:
                a.landed_at = now if b.inverse_mass == 0 else a.landed_at
                b.landed_at = now if a.inverse_mass == 0 else b.landed_at
    for index in range(world.counts.rows):
        c = constraint_at(world, world.rows[index].constraint)
        c.is_resting = c.is_pressed = c.force != 0
        if c.is_pressed and c.kind != BRAKE:
            world.bodies[c.a].is_held = world.bodies[c.b].is_held = True


def _kinetic_energy(world: World, vx: float, vy: float) -> float:
    """As seen from something that moves at this velocity."""
    energy = 0.0
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        energy += body.mass * ((body.vx - vx) * (body.vx - vx) + (body.vy - vy) * (body.vy - vy))
        if body.inverse_inertia > 0:
            energy += body.spin * body.spin / body.inverse_inertia
    return energy / 2


def _cap_energy(world: World, allowed: float) -> None:
    """Solving one constraint at a time can add energy. Take that out, and keep the momentum."""
    for index in range(world.counts.rows):
        c = constraint_at(world, world.rows[index].constraint)
        if c.role == MOTOR and c.offset != 0:
            return
    excess = _kinetic_energy(world, 0.0, 0.0) - allowed
    if excess <= 0 or has_moving_guest(world):
        return
    mass = vx = vy = 0.0
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        mass, vx, vy = mass + body.mass, vx + body.mass * body.vx, vy + body.mass * body.vy
    vx, vy = vx / mass, vy / mass
    inner = _kinetic_energy(world, vx, vy)
    if inner < excess:  # then it has been pushing on something immovable
        vx = vy = 0.0
        inner = allowed + excess
    share = math.sqrt(1 - excess / inner) if inner > excess else 0.0
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        body.vx, body.vy = vx + (body.vx - vx) * share, vy + (body.vy - vy) * share
        body.spin *= share


def _lay_paths(world: World, end: float) -> None:
    clock = world.clock
    time, least_rest = end - clock.time, 1e300
    for index in range(world.counts.members):
        body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
        path.is_soft = True
        path.x3, path.y3 = (body.x - path.x0) / time, (body.y - path.y0) / time
        path.angle3 = (body.angle - path.angle0) / time
        path.ax0, path.ay0 = (body.vx - path.vx0) / time, (body.vy - path.vy0) / time
        path.alpha0 = (body.spin - path.spin0) / time
        path.top_acceleration = path.top_alpha = 0.0
        speed = abs(path.x3) + abs(path.y3) + abs(path.angle3) * body.size / 2
        if not speed + speed_of(body) < 1e200:
            stop_island(world)
            return
        is_still = speed <= _STILL * (abs(body.push_x) + abs(body.push_y)) * clock.blink
        body.rest_time = body.rest_time + time if is_still else 0.0
        least_rest = min(least_rest, body.rest_time)
        if path.angle3 != 0:
            turn_to(body, body.angle)
    is_tired = least_rest >= _TIME_TO_SLEEP * clock.blink
    if is_tired and clock.can_sleep and not has_moving_guest(world):
        put_to_sleep(world)

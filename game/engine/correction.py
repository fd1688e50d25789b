"""Position correction: putting a small island back on its constraints.

Forces only keep gaps from accelerating, so small errors would add up. This takes them out, by the
least movement of mass that will do. It also eases apart what starts inside something else.
"""

from game.engine.active_set import slow_speed, speeds_of
from game.engine.body import speed_of, turn_to
from game.engine.complementarity import solve
from game.engine.constraints import ANGLE, CLING, FIXED, LIMIT, MOTOR, Constraint, slop_of
from game.engine.joints import measure
from game.engine.numbering import is_contact
from game.engine.rows import add_friction_row, add_row, clear_changes, clear_rows, has_friction
from game.engine.world import World, constraint_at

_DRIFT = 1e-7  # of its size: a constraint that is out by less is left alone
_EASING = 0.1  # of its size: how far an overlap is eased in a frame
_NEWTON_STEPS = 8
# More than for forces: where constraints nearly contradict, an exact answer would be a leap.
_SOFTNESS = 1e-7


def _error(world: World, c: Constraint) -> float:
    """How far out it is, beyond what is allowed. A deep overlap waits for the next frame."""
    if c.role == MOTOR or not c.is_active or (c.role == LIMIT and c.gap >= 0):
        return 0.0
    if c.role == LIMIT and c.gap < -10 * CLING * c.size and world.clock.time > 0:
        return 0.0
    error = abs(c.gap)
    if error <= _DRIFT * c.size + 10 * slop_of(c.size, world.bodies[c.a]):
        return 0.0
    return error * world.bodies[c.a].size if c.kind == ANGLE else error


def _total_error(world: World) -> float:
    """The sum of the squares."""
    total = 0.0
    for index in range(world.counts.active):
        error = _error(world, constraint_at(world, world.active[index]))
        total += error * error
    return total


def correct_positions(world: World) -> bool:
    """Newton's method, for as long as it makes things better. Says whether anything was moved."""
    error, has_moved = _total_error(world), False
    for _step in range(_NEWTON_STEPS):
        if error == 0:
            break
        clear_rows(world)
        clear_changes(world)
        is_easing = False
        for index in range(world.counts.active):
            number = world.active[index]
            c = constraint_at(world, number)
            if c.role != MOTOR and c.is_active:
                gap = c.gap if c.gap > 0 or _error(world, c) > 0 or c.role == FIXED else 0.0
                if is_contact(number) and gap < -_EASING * c.size:
                    gap, is_easing = -_EASING * c.size, True
                add_row(world, number, gap)
        solve(world, _SOFTNESS)
        for index in range(world.counts.members):
            body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
            path.kept_x, path.kept_y, path.kept_angle = body.x, body.y, body.angle
        # No body goes further than a few times the error, nor turns more than half a radian.
        share = 1.0
        for index in range(world.counts.members):
            body = world.bodies[world.members[index]]
            while (body.dx * body.dx + body.dy * body.dy) * share * share > 16 * error:
                share /= 2
            while abs(body.dangle) * share > 0.5:
                share /= 2
        new_error = error
        for _attempt in range(4):
            new_error = _shift(world, share)
            if new_error < error * 0.999:
                break
            share /= 4
        if not new_error < error * 0.999:
            _shift(world, 0.0)
            break
        error, has_moved = new_error, True
        if is_easing:
            break
    return has_moved


def _shift(world: World, share: float) -> float:
    for index in range(world.counts.members):
        body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
        body.x, body.y = path.kept_x + share * body.dx, path.kept_y + share * body.dy
        if body.inverse_inertia > 0:
            turn_to(body, path.kept_angle + share * body.dangle)
    for index in range(world.counts.active):
        measure(world, constraint_at(world, world.active[index]))
    return _total_error(world)


def _sticks(c: Constraint) -> bool:
    grips = c.role == MOTOR or (has_friction(c) and c.is_pressed)
    return grips and c.slip == 0 and not c.is_slipping


def correct_velocities(world: World) -> bool:
    """Stop the creep of what is pressed together. Says whether it was enough to change a force."""
    worst = fastest = 0.0
    for index in range(world.counts.active):
        c = constraint_at(world, world.active[index])
        if c.is_active:
            a, b = world.bodies[c.a], world.bodies[c.b]
            creep = abs(c.slip_speed) if _sticks(c) else 0.0
            if c.role != MOTOR:
                creep += abs(c.speed) if c.role == FIXED or c.is_pressed else max(-c.speed, 0.0)
            if creep > 0:
                scale = speeds_of(a, b) + 1e-3 * slow_speed(world, a, b)
                worst = max(worst, creep / max(scale, creep))
                fastest = max(fastest, creep)
    if worst < 1e-9:
        return False
    clear_rows(world)
    clear_changes(world)
    for index in range(world.counts.active):
        number = world.active[index]
        c = constraint_at(world, number)
        if c.is_active and (c.role != MOTOR or _sticks(c)):
            row = add_row(world, number, c.slip_speed if c.role == MOTOR else c.speed)
            if c.is_pressed or c.role == MOTOR:
                row.low, row.high = -1e300, 1e300
            if c.role != MOTOR and _sticks(c):
                add_friction_row(world, number, c.slip_speed, 0.0)
    solve(world, _SOFTNESS)
    speed = change = 0.0
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        speed, change = max(speed, speed_of(body)), max(change, abs(body.dx) + abs(body.dy))
    if not change <= 4 * (
        speed + fastest
    ):  # a chain that is pulled straight would crack like a whip
        return False
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        body.vx, body.vy, body.spin = body.vx + body.dx, body.vy + body.dy, body.spin + body.dangle
    return worst > 1e-6

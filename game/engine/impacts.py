"""Impacts: sudden changes of velocity, in a small island.

All the contacts that are closing at one moment are solved together. That may set others closing,
which are solved in the next round. So what is symmetric stays symmetric, and a blow runs along a
Newton's cradle (Smith and others, "Reflections on simultaneous impact", 2012).

Each round has Poisson's two halves. *Compression* is the impulse that stops the closing, and
*restitution* gives that much again, times the coefficient of restitution.
"""

from game.engine.active_set import slow_speed, speeds_of
from game.engine.body import speed_of
from game.engine.complementarity import EXACT, solve
from game.engine.constraints import FIXED, LIMIT, MOTOR, Constraint, slop_of
from game.engine.islands import has_moving_guest, note_floor
from game.engine.joints import break_overloaded, measure
from game.engine.numbering import first_contact_of, is_contact, pair_of
from game.engine.rows import add_friction_row, add_row, clear_changes, clear_rows, has_friction
from game.engine.world import World, constraint_at

_SUPPORT = -1  # as its count of strikes: it holds, like a joint, and does not bounce
# Bodies that lose energy could rattle for ever at one moment ("inelastic collapse").
_MOST_LOSSY_STRIKES, _MOST_ELASTIC_STRIKES = 8, 1000
_FINE_HOP = 1 / 32  # of a blink: the shortest hop of a lone ball that is bouncing to rest
_CRUSH = 4.0  # times a driven body's speed: it does not squeeze anything out faster than this


def has_impact(world: World) -> bool:
    for index in range(world.counts.active):
        if _is_struck(world, constraint_at(world, world.active[index])):
            return True
    return False


def _is_struck(world: World, c: Constraint) -> bool:
    if c.role == MOTOR or not c.is_active or (c.role == LIMIT and c.speed >= 0):
        return False
    a, b = world.bodies[c.a], world.bodies[c.b]
    if c.role == FIXED or c.is_pressed:  # any less is only the drift of the last step
        return abs(c.speed) > slow_speed(world, a, b)
    return c.gap <= slop_of(c.size, a) and -c.speed > 1e-11 * speeds_of(a, b)


def resolve_impacts(world: World) -> None:
    for index in range(world.counts.active):
        c = constraint_at(world, world.active[index])
        c.strikes = _SUPPORT if c.role == FIXED or c.is_pressed or c.restitution == 0 else 0
    # No contact bounces more often than its limit, so the rounds end by themselves. Should they
    # not, what is still closing is the island's next event, and is_hopeless() counts those.
    for _round in range(2 * _MOST_ELASTIC_STRIKES):
        _write_rows(world)
        is_solved = solve(world, EXACT)  # the compression
        if _lets_crush_through(world, is_solved):
            continue  # the same round again, without that contact
        _add_restitution(world)
        if _breaks_a_joint(world):
            continue  # or without that joint
        _change_velocities(world)
        _note_strikes(world)
        if not _is_more_closing(world):
            return


def _change_velocities(world: World) -> None:
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        body.vx, body.vy = body.vx + body.dx, body.vy + body.dy
        body.spin += body.dangle


def _is_more_closing(world: World) -> bool:
    has_more = False
    for index in range(world.counts.active):
        c = constraint_at(world, world.active[index])
        measure(world, c)
        has_more = has_more or (c.strikes != _SUPPORT and _is_struck(world, c))
    return has_more


def _write_rows(world: World) -> None:
    clear_rows(world)
    clear_changes(world)
    for index in range(world.counts.active):
        number = world.active[index]
        c = constraint_at(world, number)
        a, b = world.bodies[c.a], world.bodies[c.b]
        is_closed = c.role == FIXED or c.is_pressed or c.gap <= slop_of(c.size, a)
        holds = c.strikes == _SUPPORT and c.is_active and is_closed and c.role != MOTOR
        if holds or _is_struck(world, c):
            add_row(world, number, c.speed)
            if has_friction(c):
                is_sliding = abs(c.slip_speed) > 1e-6 * speeds_of(a, b)
                friction = c.friction if is_sliding else c.static_friction
                if friction > 0:
                    add_friction_row(world, number, c.slip_speed, friction)


def _restitution_of(world: World, number: int) -> float:
    """A bounce that would be over in less than a blink is no bounce."""
    c, clock = constraint_at(world, number), world.clock
    most = _MOST_ELASTIC_STRIKES if c.restitution == 1 else _MOST_LOSSY_STRIKES
    if c.strikes == _SUPPORT or c.strikes >= most:
        return 0.0
    a, b = world.bodies[c.a], world.bodies[c.b]
    pressing = (b.ax - a.ax) * c.normal_x + (b.ay - a.ay) * c.normal_y
    pressing += b.alpha * c.arm_b - a.alpha * c.arm_a
    hop = clock.blink
    if c.restitution < 1 and world.counts.members == 1 and not clock.is_game:
        hop *= _FINE_HOP
    if -c.speed * c.restitution <= pressing * hop / 2 * 1.001:
        return 0.0
    # Between a floor and a press that comes down, each bounce would be faster than the last.
    is_driven = (a.inverse_mass == 0 and a.is_awake) or (b.inverse_mass == 0 and b.is_awake)
    if is_driven and is_contact(number) and has_moving_guest(world):
        since = clock.began + clock.time - world.pairs[pair_of(number)].struck_at
        if since < clock.blink:
            return 0.0
    return c.restitution


def _add_restitution(world: World) -> None:
    """With friction, or unequal coefficients, it could add energy. Then it is cut down."""
    for index in range(world.counts.rows):
        world.rows[index].compression = world.rows[index].value
    for attempt in range(8):
        share, bounces = 1.0 - attempt / 7, False
        for index in range(world.counts.rows):
            row = world.rows[index]
            if not row.is_friction and constraint_at(world, row.constraint).role == LIMIT:
                restitution = _restitution_of(world, row.constraint)
                row.low = row.compression * (1 + restitution * share)
                bounces = bounces or restitution > 0
            row.value = row.compression
        if not bounces:
            return
        clear_changes(world)
        solve(world, EXACT)
        if has_moving_guest(world) or not _gains_energy(world):
            return


def _gains_energy(world: World) -> bool:
    gain = scale = 0.0
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        inertia = 1 / body.inverse_inertia if body.inverse_inertia > 0 else 0.0
        change = body.mass * (body.dx * body.dx + body.dy * body.dy)
        change += inertia * body.dangle * body.dangle
        gain += change / 2 + body.mass * (body.vx * body.dx + body.vy * body.dy)
        gain += inertia * body.spin * body.dangle
        scale += change
    return gain > 1e-7 * scale


def _lets_crush_through(world: World, is_solved: bool) -> bool:
    """A driven body cannot be stopped, so what it traps is left where it is, and not fired off."""
    driving = before = after = 0.0
    for index in range(world.counts.guests):
        driving = max(driving, speed_of(world.bodies[world.guests[index]]))
    if driving == 0:
        return False
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        before = max(before, speed_of(body))
        after = max(after, abs(body.dx) + abs(body.dy))
    if is_solved and after <= _CRUSH * (driving + before):
        return False
    has_let_through = False
    for index in range(world.counts.rows):
        row = world.rows[index]
        c = constraint_at(world, row.constraint)
        a, b = world.bodies[c.a], world.bodies[c.b]
        pusher = a if a.inverse_mass == 0 else b
        if (
            is_contact(row.constraint)
            and row.value > 0
            and pusher.inverse_mass == 0
            and pusher.is_awake
        ):
            pair = pair_of(row.constraint)
            world.pairs[pair].is_passing = has_let_through = True
            for slot in range(2):
                world.contacts[first_contact_of(pair) + slot].is_active = False
    if not has_let_through:  # it is a joint that is pulled: position correction will drag it
        clear_changes(world)
        world.counts.rows = 0
    return has_let_through


def _breaks_a_joint(world: World) -> bool:
    """An impulse counts as the force that would give it in a blink."""
    can_break = False
    for index in range(world.counts.island_joints):
        can_break = can_break or world.joints[world.island_joints[index]].breaks_at > 0
    if not can_break:
        return False
    for index in range(world.counts.rows):
        row = world.rows[index]
        if not row.is_friction and not is_contact(row.constraint):
            constraint_at(world, row.constraint).force += row.value / world.clock.blink
    has_broken = break_overloaded(world)
    for index in range(world.counts.rows):
        row = world.rows[index]
        c = constraint_at(world, row.constraint)
        if not row.is_friction and not is_contact(row.constraint) and c.is_active:
            c.force -= row.value / world.clock.blink
    return has_broken


def _note_strikes(world: World) -> None:
    now = world.clock.began + world.clock.time
    for index in range(world.counts.rows):
        row = world.rows[index]
        c = constraint_at(world, row.constraint)
        if not row.is_friction and c.role == LIMIT and _is_struck(world, c):
            c.strikes = c.strikes + 1 if _restitution_of(world, row.constraint) > 0 else _SUPPORT
            if is_contact(row.constraint):
                world.pairs[pair_of(row.constraint)].struck_at = now
                note_floor(world, c)
                a, b = world.bodies[c.a], world.bodies[c.b]
                a.landed_at = now if b.inverse_mass == 0 else a.landed_at
                b.landed_at = now if a.inverse_mass == 0 else b.landed_at

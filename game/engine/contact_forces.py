"""The forces in a small island at one instant, as on a free-body diagram.

Every constraint that is closed gets the force that keeps its gap from accelerating shut. With
Newton's second law for each body, that gives the accelerations.
"""

from game.engine.active_set import speeds_of
from game.engine.complementarity import EXACT, TOLERANCE, solve
from game.engine.constraints import MOTOR
from game.engine.forces import add_up_forces, run_scripts
from game.engine.joints import measure, worst_overload
from game.engine.numbering import is_contact
from game.engine.rows import add_friction_row, add_row, clear_rows, has_friction
from game.engine.world import Row, World, constraint_at, move_to

_NOISE = 1e-8  # of the solve's scale: a smaller acceleration of a gap is none
_TRACE = 1e-12  # of a joint's last force: all that a new step keeps, to guess which ropes are taut
_JAM = 0.05  # blinks: the time that friction takes to stop what has jammed


def find_accelerations(world: World, time: float) -> None:
    """Of the members, as they now stand."""
    counts = world.counts
    for index in range(counts.guests):
        move_to(world, world.guests[index], time)
    if counts.island_forces > 0:
        run_scripts(world, time)
    add_up_forces(world)
    world.clock.work += counts.members + counts.island_forces
    counts.rows = 0
    if counts.active > 0:
        _write_rows(world, False)
        if not solve(world, EXACT):
            add_up_forces(world)
            _write_rows(world, True)
            solve(world, EXACT)
        elif _do_joints_disagree(world):
            _solve_without_false_stress(world)
        for index in range(counts.rows):
            row = world.rows[index]
            c = constraint_at(world, row.constraint)
            if row.is_friction:
                c.friction_force = row.value
            else:
                c.force, c.friction_force = row.value, 0.0
                c.is_leaving = row.side < 0 and _is_accelerating(world, row)
    for index in range(counts.members):
        body = world.bodies[world.members[index]]
        body.ax, body.ay, body.alpha = body.dx, body.dy, body.dangle


def _write_rows(world: World, is_jammed: bool) -> None:
    """Sliding friction can press a contact shut harder than any force can hold it open, as when
    chalk jams on a board (Painlevé's paradox). Then it is only asked to stop the sliding quickly.
    """
    clear_rows(world)
    for index in range(world.counts.active):
        number = world.active[index]
        c = constraint_at(world, number)
        if c.is_active:
            measure(world, c)
            row = add_row(world, number, c.curve)
            # Where joints say the same thing twice, each trial of a step leaves a false stress
            # between them. It would add up, if each trial began from the last one's forces.
            row.value = c.force if is_contact(number) or c.role == MOTOR else c.first_force
            friction = c.friction if c.slip != 0 or c.is_slipping else c.static_friction
            if friction > 0:
                stopping = c.slip_speed / (_JAM * world.clock.blink) if is_jammed else 0.0
                row = add_friction_row(world, number, c.slip_curve + stopping, friction)
                row.value = c.friction_force
            if c.slip != 0 and (c.role == MOTOR or (friction > 0 and not is_jammed)):
                row.is_locked, row.side = True, -c.slip


def _do_joints_disagree(world: World) -> bool:
    """Joints that say the same thing twice may differ by a hair, from rounding."""
    for index in range(world.counts.rows):
        row = world.rows[index]
        is_a_joint = row.side == 0 and not is_contact(row.constraint)
        if is_a_joint and abs(row.residual) * row.weight > TOLERANCE * world.clock.scale:
            return True
    return False


def _solve_without_false_stress(world: World) -> None:
    """They have pulled against each other with all their might, and moved nothing by it.

    So ask again, for just those accelerations that were reached.
    """
    add_up_forces(world)
    for index in range(world.counts.rows):
        row = world.rows[index]
        if row.side == 0:
            row.bias -= row.residual
            if not is_contact(row.constraint):
                row.value *= _TRACE
    solve(world, EXACT)


def _is_accelerating(world: World, row: Row) -> bool:
    return abs(row.residual) * row.weight > _NOISE * world.clock.scale


def choose_friction(world: World, tolerance: float) -> None:
    """What is sliding gets kinetic friction for this step, and the rest static."""
    for index in range(world.counts.active):
        c = constraint_at(world, world.active[index])
        a, b = world.bodies[c.a], world.bodies[c.b]
        c.slip, c.is_slipping, c.is_resting = 0.0, False, True
        c.first_force = _TRACE * c.force
        if has_friction(c) or c.role == MOTOR:
            pushes = abs(a.push_x) + abs(a.push_y) + abs(b.push_x) + abs(b.push_y)
            scale = speeds_of(a, b) + pushes * world.clock.blink
            if c.role == MOTOR:
                scale += abs(c.offset) + c.extent * a.inverse_mass * world.clock.blink
            if abs(c.slip_speed) > 5 * tolerance * scale:
                c.slip = 1.0 if c.slip_speed > 0 else -1.0


def _gives_way(world: World, row: Row) -> bool:
    """Whether it is static friction, or a motor, that has reached its bound and cannot hold."""
    c = constraint_at(world, row.constraint)
    grips = row.is_friction or c.role == MOTOR
    is_static = c.slip == 0 and not c.is_slipping
    return grips and is_static and row.side != 0 and _is_accelerating(world, row)


def start_slipping(world: World) -> bool:
    """Mark the contacts that give way. Says whether that has lessened any friction."""
    has_lessened = False
    for index in range(world.counts.rows):
        row = world.rows[index]
        c = constraint_at(world, row.constraint)
        if _gives_way(world, row) and c.force != 0:
            c.is_slipping = True
            has_lessened = has_lessened or c.friction < c.static_friction
    return has_lessened


def has_given_way(world: World) -> bool:
    """Whether, by the last forces found, a joint breaks or static friction turns to kinetic."""
    for index in range(world.counts.rows):
        row = world.rows[index]
        c = constraint_at(world, row.constraint)
        if c.friction < c.static_friction and c.force > 0 and _gives_way(world, row):
            return True
    return worst_overload(world) > 1

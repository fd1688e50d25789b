"""Writing an island's constraints as rows of its Jacobian, J.

A row says how a gap answers to each body's motion: the gap's speed is J·v. By the same numbers, a
force λ along that gap changes the bodies' motion by M⁻¹·Jᵀ·λ, where M holds the masses.
"""

import math

from game.engine.constraints import LIMIT, MOTOR, ROPE, Constraint
from game.engine.world import NEVER, Row, World, constraint_at


def has_room(world: World) -> bool:
    """Whether the tables can hold the rows of the island that has been gathered."""
    counts, rows = world.counts, 2 * world.counts.active
    if rows * rows > len(world.matrix):
        counts.wanted_matrix = rows * rows
    if rows > len(world.rows):
        counts.wanted_rows = rows
    return counts.wanted_matrix == 0 and counts.wanted_rows == 0


def clear_rows(world: World) -> None:
    world.counts.rows = world.counts.terms = 0
    for index in range(world.counts.members):
        world.bodies[world.members[index]].last_term = -1


def clear_changes(world: World) -> None:
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        body.dx = body.dy = body.dangle = 0.0


def add_row(world: World, number: int, bias: float) -> Row:
    """The row of a constraint's gap, with the bounds of its role."""
    c = constraint_at(world, number)
    row = _new_row(world, number, bias)
    if c.kind == ROPE:
        for index in range(c.feature, c.feature + c.span_count):
            span = world.spans[index]
            x, y = c.sign * span.way_x, c.sign * span.way_y
            _add_term(world, row, span.b, x, y, c.sign * span.arm_b)
            _add_term(world, row, span.a, -x, -y, -c.sign * span.arm_a)
    else:
        _add_term(world, row, c.a, c.normal_x, c.normal_y, c.arm_a)
        _add_term(world, row, c.b, -c.normal_x, -c.normal_y, -c.arm_b)
    if c.role == LIMIT:
        row.low = 0.0
    elif c.role == MOTOR:
        row.low, row.high = -c.extent, c.extent
    _finish(world, row)
    return row


def add_friction_row(world: World, number: int, bias: float, friction: float) -> Row:
    """Coulomb's law: it is at most `friction` times the row before it. With 0, it is unbounded."""
    c = constraint_at(world, number)
    row = _new_row(world, number, bias)
    _add_term(world, row, c.a, -c.normal_y, c.normal_x, c.slip_arm_a)
    _add_term(world, row, c.b, c.normal_y, -c.normal_x, -c.slip_arm_b)
    if friction > 0:
        row.is_friction, row.normal, row.friction = True, world.counts.rows - 2, friction
    _finish(world, row)
    return row


def has_friction(c: Constraint) -> bool:
    return c.static_friction > 0


def _new_row(world: World, number: int, bias: float) -> Row:
    row = world.rows[world.counts.rows]
    world.counts.rows += 1
    row.first_term = row.end_term = world.counts.terms
    row.constraint, row.bias, row.low, row.high = number, bias, -NEVER, NEVER
    row.value = row.side = row.friction = 0.0
    row.is_friction = row.is_locked = False
    return row


def _add_term(world: World, row: Row, number: int, x: float, y: float, arm: float) -> None:
    body = world.bodies[number]
    if body.inverse_mass == 0:
        return
    if body.last_term >= row.first_term:  # a pulley has a span on each side
        term = world.terms[body.last_term]
        term.x, term.y, term.arm = term.x + x, term.y + y, term.arm + arm
        return
    term = world.terms[row.end_term]
    term.body, term.row, term.previous = number, world.counts.rows - 1, body.last_term
    term.x, term.y, term.arm = x, y, arm
    body.last_term = row.end_term
    row.end_term += 1


def _finish(world: World, row: Row) -> None:
    world.counts.terms = row.end_term
    diagonal = 0.0
    for index in range(row.first_term, row.end_term):
        term = world.terms[index]
        body = world.bodies[term.body]
        diagonal += (term.x * term.x + term.y * term.y) * body.inverse_mass
        diagonal += term.arm * term.arm * body.inverse_inertia
    row.diagonal = diagonal
    if diagonal > 0:
        row.weight = 1 / math.sqrt(diagonal)
    else:  # nothing that it could move
        row.weight = row.low = row.high = row.friction = 0.0
        row.is_locked, row.side = True, 1.0


def residual_of(world: World, row: Row) -> float:
    """bias + J·change, with each body's change in its dx, dy and dangle."""
    total = row.bias
    for index in range(row.first_term, row.end_term):
        term = world.terms[index]
        body = world.bodies[term.body]
        total += term.x * body.dx + term.y * body.dy + term.arm * body.dangle
    return total


def apply_row(world: World, row: Row, amount: float) -> None:
    for index in range(row.first_term, row.end_term):
        term = world.terms[index]
        body = world.bodies[term.body]
        body.dx += term.x * amount * body.inverse_mass
        body.dy += term.y * amount * body.inverse_mass
        body.dangle += term.arm * amount * body.inverse_inertia


def bounds_of(world: World, row: Row) -> tuple[float, float]:
    if not row.is_friction:
        return row.low, row.high
    most = row.friction * world.rows[row.normal].value
    return -most, most

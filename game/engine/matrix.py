"""Solving the free rows together: A·x = b, with A = J·M⁻¹·Jᵀ, by LU decomposition.

Two rows meet in A only if they share a body, and a flood fill numbers neighbours close together.
So each row of A is zero up to a column near its diagonal, its *envelope*, and the work stays
inside that. For a chain, the time grows only with its length.
"""

from game.engine.world import World


def factor(world: World, softness: float) -> int:
    """Build A for the rows that are between their bounds, and factor it. Gives its size.

    Two corners on one floor say the same thing twice, which leaves A singular. A little
    `softness`, added to the diagonal, makes them share the load.
    """
    size = _build(world)
    a, envelope = world.matrix, world.envelope
    for i in range(size):
        row_i, start = i * size, envelope[i]
        own = abs(a[row_i + i])
        for j in range(start, i):
            row_j = j * size
            lower, upper = a[row_i + j], a[row_j + i]
            for k in range(max(start, envelope[j]), j):
                lower -= a[row_i + k] * a[k * size + j]
                upper -= a[row_j + k] * a[k * size + i]
            a[row_i + j], a[row_j + i] = lower / a[row_j + j], upper
        least = max(softness * own, 1e-300)
        pivot = a[row_i + i] + least
        for k in range(start, i):
            pivot -= a[row_i + k] * a[k * size + i]
        a[row_i + i] = pivot if abs(pivot) > least / 2 else least
    return size


def _build(world: World) -> int:
    size = _find_envelope(world)
    rows, terms, a = world.rows, world.terms, world.matrix
    for i in range(size):
        for j in range(world.envelope[i], i + 1):
            a[i * size + j] = a[j * size + i] = 0.0
    # Each body passes the force of one of its rows on to the gap of each of them.
    for member in range(world.counts.members):
        body = world.bodies[world.members[member]]
        cause = body.last_term
        while cause >= 0:
            term = terms[cause]
            row = rows[term.row]
            column, share = row.slot, 1.0
            if column < 0 and row.is_friction:  # sliding friction grows with its normal force
                column, share = rows[row.normal].slot, row.side * row.friction
            effect = body.last_term if column >= 0 else -1
            x, y = share * term.x * body.inverse_mass, share * term.y * body.inverse_mass
            turn = share * term.arm * body.inverse_inertia
            while effect >= 0:
                other = terms[effect]
                slot = rows[other.row].slot
                if slot >= 0:
                    a[slot * size + column] += other.x * x + other.y * y + other.arm * turn
                effect = other.previous
            cause = term.previous
    return size


def _find_envelope(world: World) -> int:
    """Give each free row a slot in A, and find the first slot that shares a body with it."""
    rows, terms, envelope = world.rows, world.terms, world.envelope
    size = 0
    for index in range(world.counts.rows):
        row = rows[index]
        row.slot = -1
        if row.side == 0:
            row.slot = envelope[size] = size
            size += 1
    for member in range(world.counts.members):
        last = world.bodies[world.members[member]].last_term
        first_slot, term = size, last
        while term >= 0:
            if rows[terms[term].row].slot >= 0:
                first_slot = rows[terms[term].row].slot
            term = terms[term].previous
        term = last
        while term >= 0:
            slot = rows[terms[term].row].slot
            if slot >= 0 and first_slot < envelope[slot]:
                envelope[slot] = first_slot
            term = terms[term].previous
    return size


def substitute(world: World, size: int) -> None:
    """Set each row's `change` to what takes the residuals of the free rows to zero."""
    rows, a, envelope, x = world.rows, world.matrix, world.envelope, world.solution
    for index in range(world.counts.rows):
        i = rows[index].slot
        if i >= 0:
            total = -rows[index].residual
            for k in range(envelope[i], i):
                total -= a[i * size + k] * x[k]
            x[i] = total
    for i in range(size - 1, -1, -1):
        x[i] /= a[i * size + i]
        for k in range(envelope[i], i):
            x[k] -= a[k * size + i] * x[i]
    for index in range(world.counts.rows):
        row = rows[index]
        if row.slot >= 0:
            row.change = x[row.slot]
        elif row.is_friction:
            row.change = row.side * row.friction * rows[row.normal].change
        else:
            row.change = 0.0

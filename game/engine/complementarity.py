"""Solving an island's rows exactly, each within its bounds.

A contact either pushes and stays closed, or does not push and may open: a *complementarity*
problem. The *active set* method guesses which rows are at a bound and solves the rest as
equations. Where that would take a row past a bound, it stops there and guesses again.
"""

import math

from game.engine.matrix import factor, substitute
from game.engine.rows import apply_row, bounds_of, residual_of
from game.engine.world import NEVER, Row, World

EXACT = 1e-10  # the softness for forces and impulses: far below the lightest share of any mass
TOLERANCE = 1e-11  # of the residuals, as a share of what they began as
_REFINEMENTS = 3  # each takes away most of what the softness left
# Friction can send the guesses round in a circle. After so many fresh guesses, each is more
# easily satisfied than the last, up to this share; and if that fails, friction is held still.
_PATIENCE, _LAXEST, _MOST_GUESSES = 2, 1e-4, 7
_FRICTION_ROUNDS = 2


def solve(world: World, softness: float) -> bool:
    """Find each row's value, and add its effect to the bodies' dx, dy and dangle.

    The values that the rows come with are the first guess. False if there is no answer, as when
    something is being crushed.
    """
    world.clock.work += world.counts.rows
    _warm_start(world)
    if world.counts.rows == 1:
        _solve_one(world, world.rows[0])
        return True
    world.clock.may_be_wedged = False
    error = _guess_and_check(world, softness)
    if error < NEVER and world.clock.may_be_wedged:
        _try_without_wedge(world, softness)
    if error == NEVER:
        error = _guess_from_held_friction(world, softness)
    if error == NEVER:
        error = _solve_with_friction_held(world, softness)
    return error <= _LAXEST * world.clock.scale


def _has_negative_determinant(world: World, size: int) -> bool:
    is_negative = False
    for index in range(size):
        is_negative = is_negative != (world.matrix[index * size + index] < 0)
    return is_negative


def _try_without_wedge(world: World, softness: float) -> None:
    """Friction can hold a wheel in a corner by forces that only feed each other.

    That answer is unstable, and real things do not come to it. So let the contacts' forces grow
    from nothing instead. If that finds no answer with less force, the first one stands.
    """
    rows, count, before = world.rows, world.counts.rows, _sum_of_normal_forces(world)
    for index in range(count):
        rows[index].kept_value, rows[index].kept_side = rows[index].value, rows[index].side
    for index in range(count):
        if rows[index].friction > 0:
            _set(world, rows[index - 1], 0.0, -1.0)
            _set(world, rows[index], 0.0, rows[index].side if rows[index].side != 0 else 1.0)
    error = _guess_from_held_friction(world, softness)
    if error > 0 or _sum_of_normal_forces(world) > 0.99 * before:
        for index in range(count):
            _set(world, rows[index], rows[index].kept_value, rows[index].kept_side)
        _find_residuals(world)


def _sum_of_normal_forces(world: World) -> float:
    total = 0.0
    for index in range(world.counts.rows):
        total += world.rows[index - 1].value if world.rows[index].friction > 0 else 0.0
    return total


def _set(world: World, row: Row, value: float, side: float) -> None:
    apply_row(world, row, value - row.value)
    row.value, row.side = value, side


def _solve_one(world: World, row: Row) -> None:
    if not row.is_locked:
        value = row.value - residual_of(world, row) / row.diagonal
        value = min(max(value, row.low), row.high)
        apply_row(world, row, value - row.value)
        row.value, row.side = value, -1.0 if value == row.low else 1.0 if value == row.high else 0.0
    row.residual = residual_of(world, row)


def _guess_and_check(world: World, softness: float) -> float:
    """Gives the largest residual that is left, or NEVER if the guesses do not settle."""
    count, scale = world.counts.rows, world.clock.scale
    size, refinements, guesses, laxity, is_blocked = -1, 0, 0, 1e-9, False
    most_guesses = count + _MOST_GUESSES
    for index in range(count):
        most_guesses = _MOST_GUESSES if world.rows[index].is_friction else most_guesses
    for turn in range(20 + 2 * count):
        worst, largest = _find_residuals(world)
        tolerance = TOLERANCE * scale + 1e-15 * largest
        if not is_blocked:
            slack = tolerance + (worst if refinements > 0 else 0.0)
            if guesses > _PATIENCE:
                laxity = min(10 * laxity, _LAXEST)
                slack += laxity * scale
            if guesses > most_guesses:
                break
            if _release(world, slack):
                if turn == 0:  # what only just touches will most likely be pressed too
                    _release(world, -slack)
                size, refinements, guesses = -1, 0, guesses + 1
            elif worst <= tolerance or refinements >= _REFINEMENTS:
                return max(worst - tolerance, 0.0)
        if size < 0:
            size = factor(world, softness)
            world.clock.work += count
        substitute(world, size)
        is_blocked = _step(world)
        if not is_blocked and refinements == 0 and _has_negative_determinant(world, size):
            world.clock.may_be_wedged = True
        refinements += 1
        if is_blocked:
            size, refinements = -1, 0
    return NEVER


def _guess_from_held_friction(world: World, softness: float) -> float:
    """Friction that was held at an older bound must first be put back to Coulomb's law."""
    _solve_with_friction_held(world, softness)
    for index in range(world.counts.rows):
        row = world.rows[index]
        if row.is_friction:
            most, side = row.friction * world.rows[row.normal].value, row.side
            if row.high == 0 and not row.is_locked:  # it has had no force yet, and so no direction
                side = -1.0 if row.residual > 0 else 1.0
            elif side == 0 and abs(row.value) > most:
                side = 1.0 if row.value > 0 else -1.0
            _set(world, row, side * most if side != 0 else row.value, side)
    _find_residuals(world)  # that has upset the other rows, which must not be judged as they stand
    substitute(world, factor(world, softness))
    _step(world)
    return _guess_and_check(world, softness)


def _solve_with_friction_held(world: World, softness: float) -> float:
    """With its bounds held still the guesses cannot circle. They are put right between rounds."""
    rows, error = world.rows, NEVER
    for _round in range(_FRICTION_ROUNDS):
        for index in range(world.counts.rows):
            row = rows[index]
            if row.friction > 0:
                most, before = row.friction * rows[index - 1].value, row.value
                row.is_friction, row.low, row.high = False, -most, most
                row.value = row.side * most if row.side != 0 else min(max(before, -most), most)
                apply_row(world, row, row.value - before)
        error = _guess_and_check(world, softness)
    for index in range(world.counts.rows):
        row = rows[index]
        if row.friction > 0:
            row.is_friction = True
            growth = row.friction * rows[index - 1].value - 1.2 * row.high
            if row.is_locked and growth * row.diagonal * row.weight > 0.1 * world.clock.scale:
                error = NEVER  # sliding friction is running away: it has jammed
    return error


def _warm_start(world: World) -> None:
    """Apply the first guess, and note the problem's scale: the size of a weighted residual."""
    squared = 0.0
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        squared = max(squared, body.mass * (body.dx * body.dx + body.dy * body.dy))
        if body.inverse_inertia > 0:
            squared = max(squared, body.dangle * body.dangle / body.inverse_inertia)
    scale = math.sqrt(squared)
    for index in range(world.counts.rows):
        row = world.rows[index]
        scale = max(scale, abs(row.bias) * row.weight)
        low, high = bounds_of(world, row)
        if not row.is_locked:
            row.side = -1.0 if row.value <= low else 1.0 if row.value >= high else 0.0
        if row.side != 0:
            row.value = low if row.side < 0 else high
        if row.value != 0:
            apply_row(world, row, row.value)
    world.clock.scale = scale


def _find_residuals(world: World) -> tuple[float, float]:
    """Gives the largest of a free row, and the largest value, both weighted."""
    worst = largest = 0.0
    for index in range(world.counts.rows):
        row = world.rows[index]
        row.residual = residual_of(world, row)
        largest = max(largest, abs(row.value) * row.diagonal * row.weight)
        if row.side == 0:
            worst = max(worst, abs(row.residual) * row.weight)
    return worst, largest


def _release(world: World, tolerance: float) -> bool:
    """Free the rows that are held at a bound although they would rather come away from it."""
    has_any = False
    for index in range(world.counts.rows):
        row = world.rows[index]
        if row.side != 0 and row.side * row.residual * row.weight > tolerance and not row.is_locked:
            low, high = bounds_of(world, row)
            if low < high:
                _free(world, index)
                has_any = True
    return has_any


def _free(world: World, index: int) -> None:
    """A contact that begins to push begins to grip too."""
    world.rows[index].side = 0.0
    if index + 1 < world.counts.rows and world.rows[index].value == 0:
        grip = world.rows[index + 1]
        if grip.is_friction and not grip.is_locked:
            grip.side = 0.0


def _step(world: World) -> bool:
    """Take as much of the change as the bounds allow. Says whether one of them stopped it."""
    rows, count, share = world.rows, world.counts.rows, 1.0
    for index in range(count):
        row = rows[index]
        row.reach = NEVER
        if row.side == 0:
            low, high = bounds_of(world, row)
            widening = row.friction * rows[row.normal].change if row.is_friction else 0.0
            if row.change > widening and high < NEVER:
                row.reach = max(high - row.value, 0.0) / (row.change - widening)
            if -row.change > widening and low > -NEVER:
                row.reach = min(row.reach, max(row.value - low, 0.0) / (-row.change - widening))
            if row.is_friction and row.reach == 0 and rows[row.normal].reach == 0:
                rows[row.normal].reach = NEVER  # it may yet push, once it is allowed to slide
            share = min(share, row.reach)
    for index in range(count):
        row = rows[index]
        before = row.value
        row.value += share * row.change
        # Rows that reach their bounds together are held together, which keeps a symmetry.
        if share < 1 and row.reach <= share * (1 + 1e-9):
            if not row.is_friction:
                row.side = 1.0 if row.change > 0 else -1.0
            elif row.value != 0:
                row.side = 1.0 if row.value > 0 else -1.0
            elif rows[row.normal].change > 0:
                row.side = 1.0 if row.change > 0 else -1.0
            else:
                row.side = -1.0 if row.residual > 0 else 1.0
        low, high = bounds_of(world, row)
        if row.side == 0 and row.is_friction and high == 0 and rows[row.normal].side != 0:
            row.side = 1.0
        if row.side != 0:
            row.value = low if row.side < 0 else high
        if row.value != before:
            apply_row(world, row, row.value - before)
    return share < 1

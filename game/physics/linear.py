"""Solving many equations at once, when each has only a few of the unknowns."""

Row = dict[int, float]  # the factor of each unknown, by its number


def solve_sparse(rows: dict[int, Row], totals: dict[int, float]) -> dict[int, float] | None:
    """Gauss's elimination, for symmetric rows, which it uses up. An equation that says nothing
    new is left out. None if they are so tangled that it would take long.

    >>> solve_sparse({0: {0: 2, 1: 1}, 1: {0: 1, 1: 2}}, {0: 4, 1: 5})
    {1: 2.0, 0: 1.0}
    """
    sizes = {number: row[number] for number, row in rows.items()}
    pivots, work = [], 40 * len(rows)
    for number, row in rows.items():
        pivot = row.pop(number)
        if (work := work - len(row) * len(row)) < 0:
            return None
        is_new = pivot > 1e-10 * sizes[number]
        for other, factor in row.items():
            later = rows[other]
            del later[number]
            if is_new:
                totals[other] -= factor / pivot * totals[number]
                for third, value in row.items():
                    later[third] = later.get(third, 0.0) - factor / pivot * value
        pivots += [(number, pivot)] * is_new
    found: dict[int, float] = {}
    for number, pivot in reversed(pivots):
        known = sum([value * found.get(other, 0.0) for other, value in rows[number].items()])
        found[number] = (totals[number] - known) / pivot
    return found

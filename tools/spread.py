"""How the benchmark reports a figure that was measured several times."""

import statistics
from collections.abc import Sequence

ROUNDS = 5


def spread(values: Sequence[float], decimals: int) -> dict[str, float]:
    figures = {"median": statistics.median(values), "least": min(values), "most": max(values)}
    rounded = {name: round(figure, decimals) for name, figure in figures.items()}
    return rounded if decimals > 0 else {name: int(figure) for name, figure in rounded.items()}


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    """Round by round, so that both sides of each share the same noise."""
    return [one / other for one, other in zip(ours, theirs, strict=True)]

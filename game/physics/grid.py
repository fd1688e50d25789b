"""Hex and square grids, and the shortest way over one: A*."""

import heapq
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

Cell = tuple[int, int]
Point = tuple[float, float]

MARGIN = 2  # cells past all that is in a grid
_ROW_HEIGHT = math.sqrt(3) / 2  # of a hex grid, in spacings
# The steps to the neighbours, going round. Side n of a cell faces neighbour n.
_HEX_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_SQUARE_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
# The corners, in whole parts of a cell, so that neighbours share theirs to the last bit.
_HEX_CORNERS = ((2, -1), (1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2))  # thirds
_SQUARE_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))  # halves


class Extent(NamedTuple):
    """The cells from one corner to the other. Of a hex grid that is a parallelogram."""

    low: Cell
    high: Cell

    def holds(self, cell: Cell) -> bool:
        return self.low[0] <= cell[0] <= self.high[0] and self.low[1] <= cell[1] <= self.high[1]

    @property
    def size(self) -> int:
        return (self.high[0] - self.low[0] + 1) * (self.high[1] - self.low[1] + 1)

    def cells(self) -> Iterator[Cell]:
        for r in range(self.low[1], self.high[1] + 1):
            for q in range(self.low[0], self.high[0] + 1):
                yield q, r


@dataclass(frozen=True)
class Grid:
    """Cell (0, 0) has its centre on the origin. Hex cells are axial: (q, r)."""

    kind: str  # "hex" or "square"
    spacing: float  # between the centres of neighbours
    blocked: frozenset[Cell] = frozenset()

    def centre(self, cell: Point) -> Point:
        q, r = cell
        if self.kind == "hex":
            return self.spacing * (q + r / 2), self.spacing * r * _ROW_HEIGHT
        return self.spacing * q, self.spacing * r

    def cell_at(self, point: Point) -> Cell:
        """The cell whose centre is nearest."""
        r = point[1] / self.spacing / (_ROW_HEIGHT if self.kind == "hex" else 1)
        q = point[0] / self.spacing - (r / 2 if self.kind == "hex" else 0)
        around = [(math.floor(q) + i, math.floor(r) + j) for i in (0, 1) for j in (0, 1)]
        return min(around, key=lambda cell: math.dist(self.centre(cell), point))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Blocked ones too."""
        steps = _HEX_STEPS if self.kind == "hex" else _SQUARE_STEPS
        return [(cell[0] + dq, cell[1] + dr) for dq, dr in steps]

    def steps_between(self, first: Cell, second: Cell) -> int:
        """If nothing were in the way."""
        dq, dr = second[0] - first[0], second[1] - first[1]
        return max(abs(dq), abs(dr), abs(dq + dr)) if self.kind == "hex" else abs(dq) + abs(dr)

    def outline(self, cell: Cell) -> list[Point]:
        corners, parts = (_HEX_CORNERS, 3) if self.kind == "hex" else (_SQUARE_CORNERS, 2)
        q, r = cell[0] * parts, cell[1] * parts
        return [self.centre(((q + dq) / parts, (r + dr) / parts)) for dq, dr in corners]

    def walls(self) -> list[tuple[Point, Point]]:
        """The sides where a blocked cell meets an open one."""
        sides = []
        for cell in sorted(self.blocked):
            corners = self.outline(cell)
            for n, neighbour in enumerate(self.neighbours(cell)):
                if neighbour not in self.blocked:
                    sides.append((corners[n], corners[(n + 1) % len(corners)]))
        return sides

    def extent(self, points: Iterable[Point] = ()) -> Extent:
        """It reaches two cells past its blocked cells and the `points`."""
        cells = [*self.blocked, *map(self.cell_at, points)] or [(0, 0)]
        qs, rs = zip(*cells, strict=True)
        return Extent((min(qs) - MARGIN, min(rs) - MARGIN), (max(qs) + MARGIN, max(rs) + MARGIN))


class Search(NamedTuple):
    path: tuple[Cell, ...]  # from the start to the goal; empty if there is no way
    visited: dict[Cell, int]  # in the order they were looked at, with the steps from the start
    frontier: tuple[Cell, ...]  # found, and not yet looked at


def a_star(grid: Grid, start: Cell, goal: Cell, extent: Extent, most: float = math.inf) -> Search:
    """Always look next at the cell with the fewest steps so far plus steps still to go.

    It gives up when it has looked at the `most` cells.

    >>> grid = Grid("square", 1, frozenset({(1, 0), (1, 1)}))
    >>> a_star(grid, (0, 0), (2, 0), grid.extent()).path
    ((0, 0), (0, -1), (1, -1), (2, -1), (2, 0))
    """
    steps, came_from = {start: 0}, {start: start}
    visited: dict[Cell, int] = {}
    queue = [] if goal in grid.blocked else [(0, 0.0, start)]
    while queue and goal not in visited and len(visited) < most:
        cell = heapq.heappop(queue)[-1]
        if cell in visited:
            continue
        visited[cell] = steps[cell]
        for near in grid.neighbours(cell):
            is_open = extent.holds(near) and near not in grid.blocked
            if is_open and steps[cell] + 1 < steps.get(near, math.inf):
                steps[near], came_from[near] = steps[cell] + 1, cell
                guess = steps[near] + grid.steps_between(near, goal)
                # Of equal guesses the nearest as the crow flies, so that the way looks straight.
                heapq.heappush(queue, (guess, math.dist(*map(grid.centre, (near, goal))), near))
    path = [goal] if goal in visited else []
    while path and path[-1] != start:
        path.append(came_from[path[-1]])
    return Search(tuple(reversed(path)), visited, tuple(c for c in steps if c not in visited))

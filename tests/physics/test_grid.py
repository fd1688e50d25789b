import math
import random
from collections import Counter
from itertools import pairwise

import pytest

from game.physics.grid import Grid, a_star

both_kinds = pytest.mark.parametrize("kind", ["hex", "square"])


def breadth_first(grid, start, extent):
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for near in grid.neighbours(cell):
            if extent.holds(near) and near not in grid.blocked and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


@both_kinds
def test_a_star_is_as_short_as_a_breadth_first_search(kind):
    chance, cells, found = random.Random(0), [(q, r) for q in range(9) for r in range(9)], Counter()
    for _maze in range(150):
        start, goal, *blocked = chance.sample(cells, chance.randrange(2, 70))
        grid = Grid(kind, 40, frozenset(blocked))
        extent = grid.extent(map(grid.centre, (start, goal)))
        path, visited, frontier = a_star(grid, start, goal, extent)
        truth = breadth_first(grid, start, extent)
        assert len(path) - 1 == truth.get(goal, -1)
        assert all(b in grid.neighbours(a) and b not in blocked for a, b in pairwise(path))
        assert visited.items() <= truth.items()
        assert visited.keys().isdisjoint(frontier)
        found[bool(path)] += 1
    assert min(found[True], found[False]) > 10


def test_there_is_no_way_between_squares_that_meet_at_a_corner():
    grid = Grid("square", 1, frozenset({(1, 0), (0, 1), (-1, 0), (0, -1)}))
    assert a_star(grid, (0, 0), (1, 1), grid.extent()).path == ()


@both_kinds
def test_on_an_empty_grid_it_looks_only_along_its_way(kind):
    grid = Grid(kind, 1)
    search = a_star(grid, (0, 0), (7, 4), grid.extent([(0, 0), (9, 4)]))
    assert tuple(search.visited) == search.path
    assert len(search.path) == 12


@both_kinds
def test_a_point_is_in_the_cell_with_the_nearest_centre(kind):
    grid, chance = Grid(kind, 30), random.Random(0)
    for _point in range(500):
        point = chance.uniform(-200, 200), chance.uniform(-200, 200)
        cell = grid.cell_at(point)
        away = [math.dist(point, grid.centre(c)) for c in (cell, *grid.neighbours(cell))]
        assert away[0] == min(away)


@pytest.mark.parametrize(("kind", "sides"), [("hex", 10), ("square", 6)])
def test_two_blocked_cells_are_one_closed_wall(kind, sides):
    grid = Grid(kind, 0.7, frozenset({(3, 5), (4, 5)}))
    walls = grid.walls()
    assert len(walls) == sides
    assert set(Counter(end for wall in walls for end in wall).values()) == {2}


def test_hex_cells_are_axial_and_reach_two_past_everything():
    grid = Grid("hex", 40, frozenset({(1, 2)}))
    assert grid.centre((1, 2)) == pytest.approx((80, 40 * math.sqrt(3)))
    extent = grid.extent([(0, 0)])
    assert (extent, extent.size, len(set(extent.cells()))) == (((-2, -2), (3, 4)), 42, 42)

"""Reshaping the ground: the walls that have earth under them."""

from dataclasses import replace
from itertools import pairwise

from game.sandbox import editing
from game.sandbox.arranging import rounded
from game.sandbox.walls import line_of
from game.sandbox.world import Place, WallPlan, World


def grounds_of(world: World) -> list[WallPlan]:
    return [wall for wall in world.walls if wall.values.get("ground")]


def surface_at(world: World, x: float) -> Place | None:
    """The top of the ground at this x, if there is any there."""
    places = filter(None, (_point_at(wall, x) for wall in grounds_of(world)))
    up = 1 if world.units == "metres" else -1
    return max(places, key=lambda place: place[1] * up, default=None)


def dug(world: World, left: float, right: float) -> World:
    """With no ground from `left` to `right`. What is cut in two keeps its name on the left."""
    for wall in grounds_of(world):
        xs = [x for x, _y in wall.points]
        if max(xs) <= left or right <= min(xs):
            continue
        points = sorted(wall.points, key=lambda point: point[0])
        before = [*(p for p in points if p[0] < left), _point_at(wall, left)]
        after = [_point_at(wall, right), *(p for p in points if p[0] > right)]
        pieces = [tuple(filter(None, side)) for side in (before, after) if len(side) > 1]
        if not pieces:
            world = editing.delete(world, [wall.name])
        for number, piece in enumerate(pieces):
            name = editing.fresh_name(world, wall.name) if number else wall.name
            world = editing.put(world, replace(wall, name=name, points=piece))
    return world


def _point_at(wall: WallPlan, x: float) -> Place | None:
    for (x0, y0), (x1, y1) in map(sorted, pairwise(line_of(wall))):
        if x0 <= x <= x1 and x0 < x1:
            return x, rounded((x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)))[1]
    return None

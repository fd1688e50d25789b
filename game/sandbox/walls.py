"""A world's walls, as the engine takes them and as they are seen."""

from functools import lru_cache
from itertools import pairwise

from game.engine.biarcs import Stretch, points_along, smooth
from game.engine.walls import Wall
from game.sandbox.groups import Groups
from game.sandbox.materials import material_values, surface_of
from game.sandbox.world import Place, WallPlan, World

CLIFF = {"pixels": 2000, "metres": -50}  # how far down, in y


def stretches_of(wall: WallPlan) -> tuple[Stretch, ...]:
    points = tuple((float(x), float(y)) for x, y in wall.points)
    if wall.values.get("smooth"):
        return smooth(points)
    return tuple(Stretch(start, end) for start, end in pairwise(points) if start != end)


def line_of(wall: WallPlan) -> tuple[Place, ...]:
    """For drawing and picking: a smooth wall is many short straight pieces."""
    return _curve(wall.points) if wall.values.get("smooth") else wall.points


@lru_cache(maxsize=256)
def _curve(points: tuple[Place, ...]) -> tuple[Place, ...]:
    stretches = smooth(tuple((float(x), float(y)) for x, y in points))
    return tuple(points_along(stretches, 8 if len(stretches) < 100 else 2))


def _with_cliffs(wall: WallPlan, world: World) -> tuple[Stretch, ...]:
    """Where the ground ends, the side of its earth is a wall too."""
    stretches = stretches_of(wall)
    if not (wall.values.get("ground") and stretches):
        return stretches
    others = [w for w in world.walls if w is not wall and w.values.get("ground")]
    seams = {end for other in others for end in (other.points[0], other.points[-1])}
    first, last, depth = stretches[0].start, stretches[-1].end, CLIFF[world.units]
    before = () if first in seams else (Stretch((first[0], first[1] + depth), first),)
    after = () if last in seams else (Stretch(last, (last[0], last[1] + depth)),)
    return *before, *stretches, *after


def walls_of(world: World, groups: Groups) -> tuple[Wall, ...]:
    """In the order of the plan, and then the sides of the grid's blocked cells."""
    walls = []
    for wall in world.walls:
        values = material_values(wall.values, world.units) | dict(wall.values)
        surface = surface_of(values, groups.of((wall.name, *wall.tags)))
        walls.append(Wall(_with_cliffs(wall, world), surface, bool(wall.values.get("one_way"))))
    if world.grid and any(body.values.get("solid", body.shape) for body in world.bodies):
        walls.append(Wall(tuple(Stretch(*side) for side in world.grid.walls())))
    return tuple(walls)

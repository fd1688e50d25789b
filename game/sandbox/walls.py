"""A world's walls, as the engine takes them and as they are seen."""

from functools import lru_cache
from itertools import pairwise

from game.engine.biarcs import Stretch, points_along, smooth
from game.engine.walls import Wall
from game.sandbox.groups import Groups
from game.sandbox.materials import material_values, surface_of
from game.sandbox.world import Place, WallPlan, World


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


def walls_of(world: World, groups: Groups) -> tuple[Wall, ...]:
    """In the order of the plan, and then the sides of the grid's blocked cells."""
    walls = []
    for wall in world.walls:
        values = material_values(wall.values, world.units) | dict(wall.values)
        surface = surface_of(values, groups.of((wall.name, *wall.tags)))
        walls.append(Wall(stretches_of(wall), surface, bool(wall.values.get("one_way"))))
    if world.grid and any(body.values.get("solid", body.shape) for body in world.bodies):
        walls.append(Wall(tuple(Stretch(*side) for side in world.grid.walls())))
    return tuple(walls)

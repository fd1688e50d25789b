"""Reading the motion of many objects at once, which in a crowd is far quicker than one by one."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

from game.engine.space import Space
from game.physics.game_object import CGameObject
from game.sandbox.body import Body
from game.sandbox.sandbox import Sandbox
from game.sim.motion import Triple
from game.sim.scene import Scene


class Poses(NamedTuple):
    """Each list has one value for each object."""

    places: Sequence[Triple]
    vx: Sequence[float]
    vy: Sequence[float]
    headings: Sequence[float]


def poses_of(scene: Scene, movers: Sequence[CGameObject]) -> Poses:
    if isinstance(scene, Sandbox) and scene.is_crowd():
        return _poses_of_bodies(scene.running.space, cast(Sequence[Body], movers))
    return Poses(
        [(mover.mX, mover.mY, mover.mZ) for mover in movers],
        [mover.mVelX for mover in movers],
        [mover.mVelY for mover in movers],
        [mover.mHeading for mover in movers],
    )


def columns_of(space: Space, numbers: Sequence[int], *fields: str) -> list[list[float]]:
    """For each field of the engine's record of a body, the values of these bodies."""
    if not numbers:
        return [[] for _field in fields]
    columns = (space.tables.column("bodies", field) for field in fields)
    return [[column[number] for number in numbers] for column in columns]


def _poses_of_bodies(space: Space, bodies: Sequence[Body]) -> Poses:
    x, y, vx, vy, facing_x, facing_y = columns_of(
        space, [body.number for body in bodies], "x", "y", "vx", "vy", "facing_x", "facing_y"
    )
    headings = [
        math.degrees(math.atan2(y, x)) if (x or y) and body.follows == "velocity" else body.mHeading
        for body, x, y in zip(bodies, facing_x, facing_y, strict=True)
    ]
    return Poses(list(zip(x, y, [0.0] * len(x), strict=True)), vx, vy, headings)

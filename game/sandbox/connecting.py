"""Keeping the engine's joints and forces in step with the rules that are at work."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from game.engine import assemblies
from game.engine.assemblies import Assembly
from game.engine.connections import Key
from game.engine.record import values_getter
from game.engine.world import Force
from game.sandbox.body import Body
from game.sandbox.environment import Environment
from game.sandbox.world import WallPlan


class Connecting:
    """Between begin() and end(), name all that is wanted. What is as it was goes on undisturbed.

    A key is a body's name and its rule's; or else a word in brackets, and names.
    """

    def __init__(self, world: Environment) -> None:
        self.world, self.connections = world, world.cast.space.connections
        self._joints: dict[Key, Hashable] = {}  # what each was made from
        self._forces: dict[Key, Hashable] = {}
        self._wanted: set[Key] = set()
        self._stuck: dict[Key, tuple[Body, Body | None]] = {}

    def begin(self) -> None:
        self._wanted = set()
        walls = self.world.cast.walls
        for key, (body, other) in list(self._stuck.items()):
            if body.is_gone or (other.is_gone if other else self._joints[key] != tuple(walls)):
                del self._stuck[key]
            else:
                self._wanted.add(key)

    def joint(self, key: Key, made_from: Hashable, make: Callable[[], Assembly]) -> None:
        self._wanted.add(key)
        if key not in self._joints or self._joints[key] != made_from:
            self._joints[key] = made_from
            self.connections.put_joint(key, make())

    def force(self, key: Key, force: Force, others: Sequence[Body] = ()) -> None:
        """`others` are the bodies that it depends on, besides its two ends."""
        self._wanted.add(key)
        numbers = tuple(sorted(other.number for other in others))
        # By the bodies and not their numbers, which change as the tables are closed up.
        handles = self.world.cast.space.handles
        ends = tuple(handles[number] for number in (force.a, force.b, *numbers))
        made_from = values_getter(Force)(replace(force, a=0, b=0)), ends
        if self._forces.get(key) != made_from:
            self._forces[key] = made_from
            self.connections.put_force(key, force, numbers)

    def end(self) -> list[Key]:
        """Gives the joints that are no longer wanted."""
        loosened = [key for key in self._joints if key not in self._wanted]
        for key in loosened:
            del self._joints[key]
            self.connections.put_joint(key, None)
        for key in [key for key in self._forces if key not in self._wanted]:
            del self._forces[key]
            self.connections.put_force(key, None)
        return loosened

    def broken(self) -> list[Key]:
        joints = [key for key in self._joints if self._is_broken(key)]
        forces = self.connections.tables.world.forces
        return joints + [
            k for n, k in enumerate(self.connections.force_keys) if forces[n].is_broken
        ]

    def _is_broken(self, key: Key) -> bool:
        found = self.connections.joint(key)
        return found is not None and found[0].is_broken

    def stick(self, one: Body | WallPlan, other: Body | WallPlan) -> None:
        """Weld two things as they now are. A particle is carried at its centre."""
        if not isinstance(one, Body) or (isinstance(other, Body) and one.is_rigid > other.is_rigid):
            one, other = other, one
        assert isinstance(one, Body)
        key = "(stuck)", *sorted((one.name, other.name))
        body = other if isinstance(other, Body) else None
        if key in self._stuck or not (one.is_movable() or (body and body.is_movable())):
            return
        here, there = self.world.end(one), self.world.end(body)
        there = there._replace(at=assemblies.point_on(there.body, here.place))
        weld = assemblies.weld(
            here, there, here.body.angle - there.body.angle if one.is_rigid else None
        )
        walls = tuple(self.world.cast.walls)
        if body is None:
            weld.joint.b, weld.joint.stops_collision = -1 - walls.index(other.name), True
        self._stuck[key] = one, body
        self.joint(key, walls, lambda: weld)

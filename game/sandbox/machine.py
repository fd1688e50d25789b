"""A player's parts in a level: the world that they make, and what is wrong with any of them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from game.engine.trigonometry import length_of
from game.physics.vector import CVector
from game.rules.rule import Target
from game.sandbox.footprints import Footprint
from game.sandbox.parts import DRAWN, LINKS, Part
from game.sandbox.site import Site
from game.sandbox.walls import line_of
from game.sandbox.world import Place, WallPlan, World
from game.text.parsing import UserError
from game.text.phrases import tr


class Pin(NamedTuple):
    """A place where bodies are hinged or welded together."""

    place: Place
    bodies: tuple[str, ...]  # the last is the one that a motor turns
    is_anchored: bool  # to the world, or to one of the level's bodies
    part: int | None  # None: it came by itself, at the end of a plank or the centre of a wheel


@dataclass
class Machine:
    """Each part is known by its index in `parts`."""

    site: Site
    parts: tuple[Part, ...]
    world: World
    names: dict[int, str] = field(default_factory=dict)  # of the bodies that parts have become
    footprints: dict[int, Footprint] = field(default_factory=dict)  # of those, and of walls
    pins: list[Pin] = field(default_factory=list)
    tied: dict[int, list[str]] = field(default_factory=dict)  # at each point of a link; or ""
    faults: dict[int, str] = field(default_factory=dict)  # why a part cannot be where it is

    def family(self, index: int) -> str:
        return self.site.family(self.parts[index].kind)

    def place_of(self, point: Target) -> CVector:
        if isinstance(point, str):
            body = self.site.bodies.get(point)
            return CVector(*body.start) if body else CVector()
        return CVector(*point)

    def line_of(self, part: Part) -> Sequence[Place]:
        places = tuple(map(self.place_of, part.points))
        is_curved = part.kind == "track" and len(set(places)) > 2
        return line_of(WallPlan("", places, values={"smooth": True})) if is_curved else places

    def length_of(self, part: Part) -> float:
        """How much material it takes. A rope is measured through the centres of its pulleys."""
        line = self.line_of(part) if self.site.family(part.kind) in (*DRAWN, *LINKS) else ()
        return math.fsum(length_of(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(line))

    def own_bodies_at(self, place: Place, reach: float) -> list[int]:
        """A particle is only at its centre."""
        return [
            index
            for index, name in self.names.items()
            if self.footprints[index].is_near(place, reach)
            and (self.world.body(name).shape or self.parts[index].start == place)
        ]

    def joined_to(self, index: int) -> tuple[set[int], bool]:
        """The bodies that pins make one with this one, and whether any of them is anchored."""
        names, is_anchored, count = {self.names.get(index)}, False, 0
        while count != len(names):
            count = len(names)
            for pin in self.pins:
                if not names.isdisjoint(pin.bodies):
                    names.update(pin.bodies)
                    is_anchored |= pin.is_anchored
        return {index} | {n for n, name in self.names.items() if name in names}, is_anchored

    def spare(self) -> set[int]:
        """The parts that the tray did not give."""
        used, extra = Counter[str](), set()
        for index, part in enumerate(self.parts):
            used[part.kind] += 1
            if used[part.kind] > self.site.goal.parts.get(part.kind, 0):
                extra.add(index)
        return extra

    def refuse_faults(self) -> None:
        for fault in self.faults.values():
            raise UserError(fault)


def misplaced() -> UserError:
    return UserError(tr("That part cannot go there."))

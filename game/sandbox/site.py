"""A challenge as a building site: where parts may go, and what they may be fastened to."""

import math
from collections.abc import Iterable
from functools import cached_property

from game.engine.outlines import contains
from game.sandbox.footprints import Footprint, footprint_of
from game.sandbox.parts import family_of, is_classic, part_constants
from game.sandbox.walls import CLIFF, line_of
from game.sandbox.world import BodyPlan, Place, Values, WallPlan, World
from game.sim.canvas import View


class Site:
    """`view` is the challenge's own, at frame 0 and with no parts."""

    def __init__(self, world: World, view: View) -> None:
        assert world.challenge
        self.world, self.goal, self.view = world, world.challenge, view
        self.bodies = {body.name: body for body in world.bodies if not body.template}
        self.is_classic = is_classic(world)
        self.pins_anywhere = self.is_classic or self.goal.pin_anywhere
        self.up = -1 if world.units == "pixels" else 1

    def family(self, kind: str) -> str:
        return family_of(self.world, kind)

    def given(self, kind: str, *keys: str) -> Values:
        """Those of these keys that the level sets for a kind of part."""
        return {key: v for key, v in self.goal.specs.get(kind, {}).items() if key in keys}

    def number(self, kind: str, key: str) -> float:
        usual = part_constants(kind, self.world.units)[key].default
        return float(self.given(kind, key).get(key, usual))

    def longest(self, kind: str) -> float:
        width = self.view.max_x - self.view.min_x
        usual = {"wall": width / 4, "plank": width / 4, "track": width}.get(kind, math.inf)
        return self.number(kind, "longest") or usual

    @cached_property
    def reach(self) -> float:
        """How near a joint must be to what it holds."""
        return self.number("plank", "thickness")

    @cached_property
    def whole_view(self) -> View:
        """Wide enough for every zone and anchor too."""
        corners = [corner for zone in self.goal.zones for corner in zone]
        xs, ys = zip(self.view[:2], self.view[2:4], *corners, *self.goal.anchors, strict=True)
        return View(min(xs), min(ys), max(xs), max(ys))

    # Where parts may go.

    def anchor_at(self, place: Place) -> Place | None:
        near = [anchor for anchor in self.goal.anchors if math.dist(anchor, place) <= self.reach]
        return min(near, key=lambda anchor: math.dist(anchor, place), default=None)

    def allows(self, place: Place) -> bool:
        """Whether it is in a build zone, if there are any."""
        if not self.goal.zones or self.anchor_at(place):
            return True
        slack = self.reach / 100
        return any(
            all(min(a[n], b[n]) - slack <= place[n] <= max(a[n], b[n]) + slack for n in (0, 1))
            for a, b in self.goal.zones
        )

    @cached_property
    def footprints(self) -> dict[str, Footprint]:
        return {name: footprint_of(body, self.world.units) for name, body in self.bodies.items()}

    @cached_property
    def solids(self) -> dict[str, Footprint]:
        return {name: self.footprints[name] for name, body in self.bodies.items() if is_solid(body)}

    @cached_property
    def walls(self) -> dict[str, Footprint]:
        return {wall.name: self._room_taken_by(wall) for wall in self.world.walls}

    def _room_taken_by(self, wall: WallPlan) -> Footprint:
        """The ground has earth under it. A closed wall is a block, unless it has a body in it."""
        line = line_of(wall)
        if wall.values.get("ground"):
            feet = [(x, y + CLIFF[self.world.units]) for x, y in (line[-1], line[0])]
            return Footprint.of([*line, *feet], is_filled=True)
        is_block = line[0] == line[-1] and not any(
            contains(line, body.start) for body in self.bodies.values()
        )
        return Footprint.of(line, is_filled=is_block)

    def is_in_a_wall(self, footprint: Footprint) -> bool:
        grid = self.world.grid
        if grid and any(grid.cell_at(point) in grid.blocked for point in footprint.line):
            return True
        return any(map(footprint.overlaps, self.walls.values()))

    # What they may be fastened to.

    @cached_property
    def fastenable(self) -> list[str]:
        """Only those that `fasten_to` names, or the egg could be welded to anything."""
        words = set(self.goal.fasten_to)
        return [name for name, body in self.bodies.items() if words & {name, *body.tags}]

    def can_be_tied(self, kind: str) -> list[str]:
        """The bodies that wait for such a link, switched off; or else all that it could hold."""
        waiting = [n for n, body in self.bodies.items() if waiting_rule(body, kind) is not None]
        if not self.is_classic:
            return [*waiting, *self.fastenable]
        return waiting or [name for name, body in self.bodies.items() if _can_be_pulled(body)]

    @cached_property
    def pulleys(self) -> list[str]:
        """Wheels and pegs that stay where they are."""
        return [name for name, body in self.bodies.items() if _is_a_pulley(body)]

    def rigid_at(self, place: Place, names: Iterable[str], reach: float) -> list[str]:
        shaped = (name for name in names if self.bodies[name].shape)
        return [name for name in shaped if self.footprints[name].is_near(place, reach)]


def is_solid(body: BodyPlan) -> bool:
    return bool(body.values.get("solid", body.shape))


def waiting_rule(body: BodyPlan, kind: str) -> int | None:
    """A link that the level has switched off. The player's takes its place, and its constants."""
    return next((n for n, rule in enumerate(body.rules) if rule.do == kind and not rule.on), None)


def _can_be_pulled(body: BodyPlan) -> bool:
    is_driven = any(rule.rule_class.kind == "drive" for rule in body.rules)
    return not (is_driven or body.values.get("fixed"))


def _is_a_pulley(body: BodyPlan) -> bool:
    is_round = body.shape == "disc" and is_solid(body)
    is_round |= not body.shape and body.look in ("wheel", "peg")
    has_axle = any(rule.do == "hinge" and rule.to is None for rule in body.rules)
    return is_round and (has_axle or bool(body.values.get("fixed")))

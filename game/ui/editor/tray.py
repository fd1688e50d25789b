"""Building in a challenge: the tray that limits the editor's tools, and the bench that they use."""

import math
from collections.abc import Callable, Sequence

from pygame import Rect

from game.instruments.world_view import WorldView
from game.physics.hits import distance_to, nearest_on
from game.physics.vector import CVector
from game.replay.history import UndoStack
from game.rules.rule import Target
from game.sandbox import machine_edits
from game.sandbox.arranging import rounded
from game.sandbox.assembling import assembled
from game.sandbox.fastening import is_a_pulley
from game.sandbox.machine import Machine
from game.sandbox.parts import COPY, LINKS, MOST_PARTS, PINS, Part, parts_left
from game.sandbox.site import Site
from game.sandbox.world import Place
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor.bench import Bench

_TRIM = 0.02  # of its longest: how much of a track is cut off at a time
_LEVEL = 0.4  # of the mouse's reach: a plank that is so near to level, or upright, is meant to be


class Tray:
    """It outlasts the tries. `changed` is called whenever the machine has become another."""

    def __init__(self, site: Site, parts: Sequence[Part], changed: Callable[[], object]) -> None:
        self.site, self.machine = site, machine_edits.what_fits(site, parts)
        self.in_hand: str | None = None  # a kind; "" to move parts; None until one is chosen
        self.selected: int | None = None  # the index of a part
        self.is_touched = False
        self._changed, self._steps = changed, UndoStack[tuple[Part, ...]]()

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.machine.parts

    def left(self) -> dict[str, int]:
        return parts_left(self.site.world, self.parts)

    def take(self, kind: str | None) -> None:
        self.in_hand, self.selected, self.is_touched = kind, None, True

    def put_away(self) -> None:
        """In the simplest levels the next press takes the next part, as there is little to move."""
        self.take(None if self.site.is_classic else "")

    def with_part(self, part: Part) -> Machine:
        """What adding it would give. With none of its kind left, the only one or oldest moves."""
        parts, count = list(self.parts), self.site.goal.parts[part.kind]
        if not self.left()[part.kind] and (self.site.is_classic or count == 1):
            parts.remove(next(each for each in parts if each.kind == part.kind))
        machine, index = assembled(self.site, [*parts, part]), len(parts)
        if index >= MOST_PARTS:
            machine.faults[index] = tr("The limit is {limit} objects.", limit=MOST_PARTS)
        is_a_copy = machine.family(index) == COPY
        machine = settled(machine, {index} if is_a_copy else machine.joined_to(index)[0])
        if index in machine.faults and machine.family(index) == "wheel":  # the rest has no room
            return settled(machine, {index})
        return machine

    def add(self, part: Part) -> None:
        machine = self.with_part(part)
        machine.refuse_faults()
        if not parts_left(self.site.world, machine.parts)[part.kind]:
            self.put_away()
        self.become(machine)

    def remove(self, index: int) -> None:
        self.selected = None
        self.become(machine_edits.without(self.machine, index))

    def reverse(self, index: int) -> None:
        parts = list(self.parts)
        parts[index] = parts[index]._replace(reverse=not parts[index].reverse)
        self.become(assembled(self.site, parts))

    def load(self, parts: Sequence[Part]) -> None:
        self.selected = None
        self.become(machine_edits.what_fits(self.site, parts))

    def become(self, machine: Machine) -> None:
        """The one way to change it. A machine with a part that does not fit is refused."""
        machine.refuse_faults()
        if machine.parts != self.parts:
            self._steps.push(self.parts)
            self._show(machine)

    def undo(self) -> None:
        self.selected = None
        self._show(assembled(self.site, self._steps.undo(self.parts)))

    def redo(self) -> None:
        self.selected = None
        self._show(assembled(self.site, self._steps.redo(self.parts)))

    def _show(self, machine: Machine) -> None:
        if len(machine.parts) != len(self.parts):
            self.selected = None
        self.machine, self.is_touched = machine, True
        self._changed()


def settled(machine: Machine, group: set[int]) -> Machine:
    """Lifted out of whatever it is in, by up to the thickness of its thickest body."""
    prints = [machine.footprints[index] for index in group if index in machine.footprints]
    sizes = [min(p.high[0] - p.low[0], p.high[1] - p.low[1]) for p in prints]
    return machine_edits.lifted_clear(machine, group, max([*sizes, 2 * machine.site.reach]))


def _widest_pulley(machine: Machine, rope: Part) -> float:
    """Its radius. A rope is drawn round the rims, so that far from the line of their centres."""
    prints = [*machine.footprints.values(), *machine.site.footprints.values()]
    centres = [machine.place_of(point) for point in rope.via]
    return max((p.radius for p in prints for at in centres if p.is_near(at, 0)), default=0)


class TrayBench(Bench):
    """Places snap to what is built, and the world changes only by way of the tray."""

    def __init__(self, view: WorldView, tray: Tray) -> None:
        super().__init__(view)
        self.tray = tray
        self.tiles: list[Rect] = []  # of the tray, on screen: nothing is put down on them

    @property
    def reach(self) -> float:
        """How far the mouse reaches, in the world."""
        return self.view.mouse.reach / self.camera.scale

    def tidy(self, length: float) -> float:
        return round(length) if self.tray.site.world.units == "pixels" else super().tidy(length)

    def snapped(self, kind: str, point: Place, but: Sequence[int] = ()) -> Place:
        """To an anchor, an end or a centre; or else onto a plank. `but` are being moved."""
        machine, family = self.tray.machine, self.tray.site.family(kind)
        here = CVector(*point)
        if family in (COPY, "cell") or (machine.site.is_classic and family in LINKS):
            return self.place(here)
        others = [n for n in range(len(machine.parts)) if n not in but]
        reach = self.reach
        if family == "wheel":
            reach = max(reach, machine.site.number("wheel", "size") / 2)
        planks = [machine.line_of(machine.parts[n]) for n in others if machine.family(n) == "plank"]
        is_a_wall = family in ("wall", "track")
        corners = self._corners(others) if is_a_wall else self._joints(family, others)
        lines = [] if is_a_wall else planks
        middles = [rounded(CVector(*start).lerp(end, 0.5)) for start, end in lines]
        along = [rounded(nearest_on(start, end, here)) for start, end in lines]
        for places, within in (corners, reach), (middles, self.reach / 2), (along, 0.7 * reach):
            nearest = min(places, key=lambda place: math.dist(place, here), default=None)
            if nearest and math.dist(nearest, here) < within:
                return nearest
        return self.place(here)

    def _corners(self, others: Sequence[int]) -> list[Place]:
        machine = self.tray.machine
        own = [machine.parts[n] for n in others if machine.family(n) in ("wall", "track")]
        corners = [end for part in own for end in (part.start, part.end) if isinstance(end, tuple)]
        for wall in machine.site.world.walls:
            corners += wall.points[:: len(wall.points) - 1 if wall.values.get("smooth") else 1]
        return corners

    def _joints(self, family: str, others: Sequence[int]) -> list[Place]:
        machine, site = self.tray.machine, self.tray.site
        families = ("plank", "wheel", COPY) if family in LINKS else ("plank", "wheel")
        points = [
            p for n in others if machine.family(n) in families for p in machine.parts[n].points
        ]
        points += [site.bodies[name].start for name in site.can_be_tied(family) if family in LINKS]
        return [*site.goal.anchors, *(point for point in points if isinstance(point, tuple))]

    def meant(self, drawn: Part) -> Part:
        """What a tool has drawn, as the part that the hand meant."""
        family = self.tray.site.family(drawn.kind)
        if family in LINKS:
            return self._link(drawn)
        place_of, start = self.tray.machine.place_of, drawn.start
        first = self.snapped(drawn.kind, place_of(start))
        if drawn.end is None:
            return drawn._replace(start=first)
        if not drawn.via:
            return Part(drawn.kind, first, self.far_end(drawn.kind, first, place_of(drawn.end)))
        points = [first, *drawn.via, self.snapped(drawn.kind, place_of(drawn.end))]
        return self._cut_short(drawn, list(dict.fromkeys(points)))

    def _cut_short(self, drawn: Part, points: list[Target]) -> Part:
        """A track that is too long ends where its material runs out."""
        machine, longest = self.tray.machine, self.tray.site.longest(drawn.kind)
        while machine.length_of(drawn.through(points)) > longest:
            before, last = map(machine.place_of, points[-2:])
            if math.dist(before, last) < 2 * longest * _TRIM:
                points.pop()
            else:
                points[-1] = rounded(last + (before - last).withLength(longest * _TRIM))
        return drawn.through(points)

    def far_end(self, kind: str, start: Place, point: Place, but: Sequence[int] = ()) -> Place:
        """Of something straight, which is cut short at its longest."""
        longest = self.tray.site.longest(kind)
        span = (CVector(*point) - start).limited(longest)
        free, end = self.place(span + start), self.snapped(kind, span + start, but)
        if end != free and end != start and math.dist(start, end) <= longest * 1.01:
            return end
        is_upright, is_level = (abs(side) < _LEVEL * self.reach for side in span)
        return start[0] if is_upright else free[0], start[1] if is_level else free[1]

    def _link(self, drawn: Part) -> Part:
        machine, site, kind = self.tray.machine, self.tray.site, drawn.kind
        start, end = (self._link_end(kind, point) for point in (drawn.start, drawn.points[-1]))
        if not site.is_classic:
            pulleys = tuple(point for point in drawn.via if is_a_pulley(machine, point))
            return Part(kind, start, end, pulleys)
        if not (tied := site.can_be_tied(kind)):
            raise UserError(tr("Nothing can be tied to that."))
        if start not in tied and end in tied:
            start, end = end, start
        if start not in tied:
            pressed = machine.place_of(start)
            start = min(tied, key=lambda name: math.dist(site.bodies[name].start, pressed))
        return Part(kind, start, end)

    def _link_end(self, kind: str, point: Target) -> Target:
        """A particle is tied by its centre."""
        machine, site = self.tray.machine, self.tray.site
        place = machine.place_of(point)
        body = self.body_at(self.camera.to_screen(place))
        snapped = self.snapped(kind, place)
        if body is None or body.shape or site.anchor_at(snapped):
            return snapped
        if body.name in site.bodies:
            return body.name if site.is_classic or body.name in site.can_be_tied(kind) else snapped
        own = [machine.parts[n].start for n, name in machine.names.items() if name == body.name]
        return own[0] if own and not site.is_classic else snapped

    def part_at(self, point: CVector) -> int | None:
        """Pins lie on top, then ropes and the like, then wheels, and then all the rest."""
        machine, found = self.tray.machine, []
        for index, part in enumerate(machine.parts):
            family, line = machine.family(index), machine.line_of(part)
            if family in PINS or family in LINKS:
                gap = distance_to([*line, line[-1]], point)
                layer, within = (0, 0.8) if family in PINS else (1, 0.4)
            else:
                gap = machine.footprints[index].gap_to(point)
                layer, within = 2 + (family != "wheel" or gap > 0), 0.6
            if gap < within * self.reach:
                found.append((layer, gap, -index))
            elif family == "rope" and gap < within * self.reach + _widest_pulley(machine, part):
                found.append((4, gap, -index))
        return -min(found)[2] if found else None

"""Changing a machine: moving, turning and removing parts, with the joints that are on them."""

import math
import operator
from collections.abc import Callable, Collection, Sequence
from functools import partial

from game.physics.vector import CVector
from game.rules.rule import Target
from game.sandbox.arranging import rounded
from game.sandbox.assembling import assembled
from game.sandbox.machine import Machine
from game.sandbox.parts import COPY, PINS, Part
from game.sandbox.site import Site, is_solid
from game.sandbox.world import Place

_LIFTS = 8  # that are tried; and then as many again, between the last two
_WAYS_OUT = (0, 1), (-1, 0), (1, 0), (-1, 1), (1, 1)  # across and up, in the order of trying


def what_fits(site: Site, parts: Sequence[Part]) -> Machine:
    """Without the parts that cannot be there, as after the level has changed."""
    machine = assembled(site, parts)
    while machine.faults:
        machine = _leaving_out(machine, machine.faults)
    return machine


def without(machine: Machine, index: int) -> Machine:
    """A joint goes too, if nothing is left for it to hold."""
    name, rest = machine.names.get(index), _leaving_out(machine, {index})
    gone = {index}
    for link, names in machine.tied.items():
        held = zip(machine.parts[link].points, names, strict=True)
        places = [machine.place_of(point) for point, holder in held if holder == name]
        if not all(rest.own_bodies_at(place, machine.site.reach / 2) for place in places):
            gone.add(link)
    gone |= {pin.part for pin in machine.pins if pin.part is not None and pin.bodies[-1] == name}
    return what_fits(machine.site, _leaving_out(machine, gone).parts)


def _leaving_out(machine: Machine, gone: Collection[int]) -> Machine:
    return assembled(machine.site, [p for n, p in enumerate(machine.parts) if n not in gone])


def without_loose_joints(machine: Machine) -> Machine:
    loose = [index for index in machine.faults if machine.family(index) in PINS]
    return _leaving_out(machine, loose) if loose else machine


def carried_with(machine: Machine, index: int) -> set[int]:
    """What moves when a part is dragged: all that is pinned to it, unless that is anchored.

    A wheel comes off by itself.
    """
    group, is_anchored = machine.joined_to(index)
    return {index} if is_anchored or machine.family(index) == "wheel" else group


def moved(
    machine: Machine, group: Collection[int], to: Callable[[CVector], CVector], degrees: float = 0
) -> Machine:
    """`to` gives the new place of each point, and `degrees` is how far that turns them."""
    names = {machine.names[index] for index in group if index in machine.names}
    pins = {pin.part for pin in machine.pins if pin.bodies[-1] in names}
    parts = []
    for index, part in enumerate(machine.parts):
        holders = machine.tied.get(index, [""] * len(part.points))
        points = [
            rounded(to(CVector(*point)))
            if isinstance(point, tuple) and (index in group or index in pins or holder in names)
            else point
            for point, holder in zip(part.points, holders, strict=True)
        ]
        if degrees and index in group and machine.family(index) == COPY:
            part = part._replace(angle=(part.angle + degrees) % 360)
        parts.append(part.through(points))
    return assembled(machine.site, parts)


def with_point_moved(machine: Machine, old: Place, new: Place) -> Machine:
    """Every end and centre that is at one place, so that a corner of a truss stays whole.

    A rope or spring that is tied along a plank keeps its share of the way along it.
    """
    far_ends = {
        name: machine.place_of(part.points[part.start == old])
        for index, name in machine.names.items()
        if machine.family(index) == "plank" and old in (part := machine.parts[index]).points
    }

    def carried(point: Target, holder: str) -> Target:
        if point == old:
            return new
        if holder not in far_ends or isinstance(point, str):
            return point
        far = far_ends[holder]
        share = min(math.dist(far, point) / math.dist(far, old), 1)
        return rounded(far.lerp(new, share)) if share else point

    parts = []
    for index, part in enumerate(machine.parts):
        holders = machine.tied.get(index, [""] * len(part.points))
        parts.append(part.through(list(map(carried, part.points, holders))))
    return assembled(machine.site, parts)


def ends_of(machine: Machine) -> list[Place]:
    """Those that can be dragged."""
    ends = [end for p in machine.parts if p.end is not None for end in (p.start, p.end)]
    return [end for end in dict.fromkeys(ends) if isinstance(end, tuple)]


def lifted_clear(machine: Machine, group: Collection[int], most: float) -> Machine:
    """Bodies that are put a little way into something come out, to stand or lean on it."""
    site = machine.site
    solid = {n for n, name in machine.names.items() if is_solid(machine.world.body(name))}
    if site.is_classic or not group or not solid.issuperset(group):
        return machine
    pinned_to = {name for pin in machine.pins if pin.is_anchored for name in pin.bodies}
    if any(machine.names[index] in pinned_to for index in group if machine.family(index) != COPY):
        return machine
    has_a_copy = any(machine.family(index) == COPY for index in group)
    obstacles = [*site.solids.values(), *site.walls.values()]
    for index, footprint in machine.footprints.items():
        is_thin = machine.family(index) in ("plank", "wheel")
        is_ghost = index in machine.names and index not in solid
        if index not in group and not is_ghost and (has_a_copy or not is_thin):
            obstacles.append(footprint)

    def is_clear(shift: CVector) -> bool:
        shifted = [machine.footprints[index].moved(*shift) for index in group]
        return not any(one.overlaps(other) for one in shifted for other in obstacles)

    if is_clear(CVector()):
        return machine
    for across, up in _WAYS_OUT:
        shift = _least_shift(CVector(across, up * site.up) * most, is_clear)
        if shift is not None:
            return moved(machine, group, partial(operator.add, shift))
    return machine


def _least_shift(furthest: CVector, is_clear: Callable[[CVector], bool]) -> CVector | None:
    """First in coarse steps, and then in fine ones."""
    step = furthest / _LIFTS
    enough = next(filter(is_clear, (step * n for n in range(1, _LIFTS + 1))), None)
    if enough is None:
        return None
    finer = (enough - step + step * n / _LIFTS for n in range(1, _LIFTS))
    # A footprint is a little smaller than its body, and the body is to be clear too.
    return next(filter(is_clear, finer), enough) + furthest / 40

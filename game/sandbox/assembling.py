"""From a list of parts to a machine: first the bodies and walls, then the joints, then the fit."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from game.engine.trigonometry import angle_of
from game.physics.vector import CVector
from game.sandbox import editing
from game.sandbox.arranging import machine_of, turned
from game.sandbox.check import check_world
from game.sandbox.check_rigid import MOST_SMOOTH_POINTS
from game.sandbox.fastening import add_link, add_pin, add_pins_where_parts_meet
from game.sandbox.footprints import Footprint, footprint_of
from game.sandbox.machine import Machine, misplaced
from game.sandbox.parts import COPY, DRAWN, LINKS, PINS, Part
from game.sandbox.site import Site, is_solid
from game.sandbox.world import BodyPlan, Place, TouchPlan, WallPlan, World
from game.sim.constant import Value
from game.sim.units import format_quantity
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

_SLACK = 1.02  # times the longest: a length is rounded as it is drawn
_INTO_A_WALL = 2.5  # thicknesses of a plank's end, which may be in the wall that it is anchored to


def with_parts(site: Site, parts: Sequence[Part]) -> World:
    """A UserError says which part was not given, or cannot go there."""
    machine = assembled(site, parts)
    machine.refuse_faults()
    if not site.is_classic:
        check_world(machine.world, before=site.world)
    return machine.world


def assembled(site: Site, parts: Sequence[Part]) -> Machine:
    """It never raises: what is wrong is in the machine's `faults`."""
    machine = Machine(site, tuple(parts), site.world)
    for index in sorted(machine.spare()):
        name = quoted(parts[index].kind)
        machine.faults[index] = tr("No part {name} is left to place.", name=name)
    _for_each(machine, ("wall", "track"), _add_wall)
    _for_each(machine, ("cell",), _add_cell)
    _for_each(machine, ("plank", "wheel", COPY), _add_body)
    _for_each(machine, PINS, add_pin)
    add_pins_where_parts_meet(machine)
    _for_each(machine, LINKS, add_link)
    _for_each(machine, (*DRAWN, *LINKS), _check_length)
    if not site.is_classic:
        _for_each(machine, (*DRAWN, "wheel", "cell", COPY), _check_zone)
        _for_each(machine, (*DRAWN, "wheel", COPY), _check_room)
        _sort_out_overlaps(machine)
    sound = [part for index, part in enumerate(parts) if index not in machine.faults]
    length = math.fsum(map(machine.length_of, sound))
    # To three figures, so that the number on screen is the one that a star is judged by.
    machine.world = replace(
        machine.world, parts_used=len(parts), material_used=float(f"{length:.3g}")
    )
    return machine


def _for_each(
    machine: Machine, families: Sequence[str], step: Callable[[Machine, int], None]
) -> None:
    for index in range(len(machine.parts)):
        if index not in machine.faults and machine.family(index) in families:
            try:
                step(machine, index)
            except UserError as error:
                machine.faults[index] = str(error)


def _places(part: Part, least: int, most: int) -> list[Place]:
    places = [point for point in part.points if isinstance(point, tuple)]
    is_whole = len(places) == len(part.points) and all(a != b for a, b in pairwise(places))
    if not (is_whole and least <= len(places) <= most):
        raise misplaced()
    return places


def _add_wall(machine: Machine, index: int) -> None:
    part = machine.parts[index]
    places = _places(part, 2, MOST_SMOOTH_POINTS if part.kind == "track" else 2)
    values = dict(machine.site.given(part.kind, "material", "friction", "restitution"))
    if len(places) > 2:
        values["smooth"] = True
    name = editing.fresh_name(machine.world, "part")
    machine.world = editing.put(machine.world, WallPlan(name, tuple(places), values=values))
    machine.footprints[index] = Footprint.of(machine.line_of(part))


def _add_cell(machine: Machine, index: int) -> None:
    (place,), grid = _places(machine.parts[index], 1, 1), machine.world.grid
    if grid is None:
        raise misplaced()
    stood_on = {grid.cell_at(body.start) for body in machine.site.bodies.values()}
    if (cell := grid.cell_at(place)) in grid.blocked | stood_on:
        raise misplaced()
    machine.world = replace(machine.world, grid=replace(grid, blocked=grid.blocked | {cell}))
    machine.footprints[index] = Footprint.of(grid.outline(cell), is_filled=True)


def _add_body(machine: Machine, index: int) -> None:
    part = machine.parts[index]
    name = editing.fresh_name(machine.world, part.kind)
    body = replace(body_of(machine.site, part), name=name)
    machine.world = editing.put(machine.world, body)
    machine.names[index] = name
    machine.footprints[index] = footprint_of(body, machine.world.units)


def body_of(site: Site, part: Part) -> BodyPlan:
    """Of a plank, a wheel or a copy of a template."""
    family = site.family(part.kind)
    if family == COPY:
        return _copy(site, part)
    values: dict[str, Value] = {"material": "wood" if family == "plank" else "rubber"}
    values |= site.given(family, "material", "friction", "restitution")
    mass = site.number(family, "mass")
    if family == "wheel":
        ((x, y),) = _places(part, 1, 1)
        values |= {"x": x, "y": y, "size": site.number("wheel", "size")}
        return BodyPlan("", "wheel", values=values | ({"mass": mass} if mass else {}), shape="disc")
    start, end = _places(part, 2, 2)
    span, thickness = CVector(*end) - start, site.number("plank", "thickness")
    if (length := math.sqrt(span.dot(span))) < thickness:
        raise UserError(tr("Drag from one end to the other."))
    x, y = span / 2 + start
    heading = math.degrees(angle_of(*span))  # the engine's own, which is the same on any computer
    values |= {"x": x, "y": y, "width": length, "height": thickness, "heading": heading}
    if mass:
        values["mass"] = mass * length / site.longest("plank")
    return BodyPlan("", "block", values=values, shape="box")


def _copy(site: Site, part: Part) -> BodyPlan:
    (place,), template = _places(part, 1, 1), site.world.body(part.kind)
    x, y = template.start
    copy = editing.moved(template, (place[0] - x, place[1] - y), site.world.units)
    if part.angle and not site.is_classic:
        copy = turned(copy, place, part.angle)
    assert isinstance(copy, BodyPlan)
    copy = replace(copy, tags=(*copy.tags, part.kind), template=False)
    if site.is_classic:
        return copy
    ties = {key: tie for key, tie in copy.ties.items() if key not in ("x", "y", "heading")}
    return replace(copy, copy_of=part.kind, ties=ties)


def _check_length(machine: Machine, index: int) -> None:
    part, site = machine.parts[index], machine.site
    if machine.length_of(part) <= (longest := site.longest(part.kind)) * _SLACK:
        return
    if site.is_classic:
        raise UserError(tr("A wall can be up to a quarter of the view long."))
    length = format_quantity(longest, "px" if site.world.units == "pixels" else "m", digits=3)
    raise UserError(tr("It can be up to {length} long.", length=length))


def _check_zone(machine: Machine, index: int) -> None:
    line = machine.line_of(machine.parts[index])
    between = [CVector(*a).lerp(b, n / 8) for a, b in pairwise(line) for n in range(1, 8)]
    if not all(map(machine.site.allows, (*line, *between))):
        raise UserError(tr("Build inside the dashed line."))


def _check_room(machine: Machine, index: int) -> None:
    """A part may lie across one of the level's bodies only if it is fastened to it."""
    site, footprint, name = machine.site, machine.footprints[index], machine.names.get(index)
    if name and site.is_in_a_wall(_clear_of_anchors(machine, index)):
        raise UserError(tr("It would be inside a wall or the ground."))
    if name and not is_solid(machine.world.body(name)):
        return
    under = [other for other, solid in site.solids.items() if footprint.overlaps(solid)]
    if under and not (name and set(under) <= set(machine_of(machine.world, [name]))):
        raise UserError(tr("Something is in the way."))
    for end in machine.parts[index].points if machine.family(index) == "plank" else ():
        if anchor := site.anchor_at(machine.place_of(end)):
            under += [n for n, wall in site.walls.items() if wall.is_near(anchor, site.reach)]
    for other in dict.fromkeys(under) if name else ():
        _let_pass(machine, str(name), other)


def _clear_of_anchors(machine: Machine, index: int) -> Footprint:
    """What of a body must be out of the walls. An anchor is often on the face of one."""
    site, part = machine.site, machine.parts[index]
    if not is_solid(machine.world.body(machine.names[index])):
        return Footprint.of([machine.place_of(part.start)])
    ends = [machine.place_of(point) for point in part.points]
    if machine.family(index) != "plank" or not any(map(site.anchor_at, ends)):
        return machine.footprints[index]
    inward = (ends[1] - ends[0]).limited(min(_INTO_A_WALL * site.reach, math.dist(*ends) / 2.5))
    start = ends[0] + inward if site.anchor_at(ends[0]) else ends[0]
    end = ends[1] - inward if site.anchor_at(ends[1]) else ends[1]
    across = inward.rotated(90).withLength(0.48 * site.reach)
    return Footprint.of([start + across, end + across, end - across, start - across], 0, True)


def _sort_out_overlaps(machine: Machine) -> None:
    """Planks and wheels that start across each other pass through each other, as in a truss."""
    solid = [
        index
        for index in sorted(machine.footprints)
        if index not in machine.names or is_solid(machine.world.body(machine.names[index]))
    ]
    for one, other in combinations(solid, 2):
        names = [machine.names[index] for index in (one, other) if index in machine.names]
        if not (names and machine.footprints[one].overlaps(machine.footprints[other])):
            continue
        are_thin = {machine.family(one), machine.family(other)} <= {"plank", "wheel"}
        if are_thin or other in machine.joined_to(one)[0]:
            _let_pass(machine, *names)
        else:
            machine.faults.setdefault(other, tr("Something is in the way."))


def _let_pass(machine: Machine, who: str, meets: str) -> None:
    touches = (*machine.world.touches, TouchPlan(who, meets, ("pass",)))
    machine.world = replace(machine.world, touches=touches)

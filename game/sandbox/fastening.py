"""The joints of a player's machine. Each holds whatever is at its place."""

import math
from dataclasses import replace
from itertools import pairwise

from game.physics.vector import CVector
from game.rules.rule import Target
from game.sandbox import editing
from game.sandbox.check import MOST_RULES
from game.sandbox.check_rigid import MOST_PULLEYS
from game.sandbox.machine import Machine, Pin, misplaced
from game.sandbox.site import waiting_rule
from game.sandbox.world import BodyPlan, Place, RulePlan
from game.sim.constant import Value
from game.text.parsing import UserError
from game.text.phrases import tr

_ON_IT = 0.2  # of a plank's thickness: a place that is so near to a body is on it
# Of that thickness. A dead straight chain between two anchors would need an infinite tension, so
# the pins between planks sit a hair off the line, whichever way that goes.
_OFF_THE_LINE = CVector(0.007, -0.02)


def add_pin(machine: Machine, index: int) -> None:
    """A hinge, a weld or a motor. It reaches a little way, so it can join two that only touch."""
    site, part = machine.site, machine.parts[index]
    if not isinstance(place := part.start, tuple) or part.end is not None:
        raise misplaced()
    if any(math.dist(pin.place, place) < site.reach for pin in machine.pins):
        raise UserError(tr("There is a joint here already."))
    is_at_an_anchor = site.anchor_at(place) is not None
    bodies = _bodies_at(machine, place, _ON_IT * site.reach)
    if len(bodies) < 2 - is_at_an_anchor:
        bodies = _bodies_at(machine, place, site.reach)
    is_to_the_world = is_at_an_anchor or (site.pins_anywhere and len(bodies) == 1)
    is_forbidden = all(name in site.bodies and name not in site.fastenable for name in bodies)
    if is_forbidden or len(bodies) < 2 - is_to_the_world:
        raise UserError(tr("Put it where two things meet, or on a part at an anchor."))
    _fasten(machine, place, bodies, is_to_the_world, index)


def add_pins_where_parts_meet(machine: Machine) -> None:
    """The end of a plank, or the centre of a wheel, is hinged to whatever it lies on."""
    site = machine.site
    for index, name in machine.names.items():
        is_pinned_by_itself = machine.family(index) in ("plank", "wheel")
        for point in machine.parts[index].points if is_pinned_by_itself else ():
            place = machine.place_of(point)
            near = (pin for pin in machine.pins if math.dist(pin.place, place) < site.reach)
            if any(name in pin.bodies for pin in near):
                continue
            bodies = _bodies_at(machine, place, _ON_IT * site.reach)
            is_at_an_anchor = site.anchor_at(place) is not None
            if len(bodies) > 1 or is_at_an_anchor:
                try:
                    _fasten(machine, place, bodies, is_at_an_anchor, None)
                except UserError as error:
                    machine.faults[index] = str(error)


def _bodies_at(machine: Machine, place: Place, reach: float) -> list[str]:
    """The level's come first, and wheels last. An anchor offers the body that it is on."""
    site = machine.site
    offered = site.solids if site.anchor_at(place) else ()
    own = sorted(machine.own_bodies_at(place, reach), key=lambda n: machine.family(n) == "wheel")
    names = [machine.names[index] for index in own]
    rigid = [name for name in names if machine.world.body(name).shape]
    return [*site.rigid_at(place, dict.fromkeys([*site.fastenable, *offered]), reach), *rigid]


def _fasten(
    machine: Machine, place: Place, bodies: list[str], is_to_the_world: bool, index: int | None
) -> None:
    """Each body is joined to the first, or else to the world."""
    site, part = machine.site, None if index is None else machine.parts[index]
    is_on_the_level = bodies[0] in site.bodies
    hub = None if is_to_the_world and not (is_on_the_level and bodies[1:]) else bodies[0]
    kinds = {name: machine.parts[n].kind for n, name in machine.names.items()}
    pivot = CVector(*place)
    if hub and all(kinds.get(name) == "plank" for name in bodies):
        pivot += (_OFF_THE_LINE.x * site.reach, _OFF_THE_LINE.y * site.reach * site.up)
    for name in bodies[1:] if hub else bodies:
        body = machine.world.body(name)
        kind = part.kind if part else kinds.get(name, "")
        values = dict(site.given(kind, "breaks_at"))
        if kind == "plank" and site.family(kind) == "plank":
            values["breaks_at"] = site.number(kind, "breaks_at")
        if part and part.kind == "weld" and hub is None:
            body = replace(body, values={**body.values, "fixed": True})
        elif part and part.kind == "weld":
            body = _with_rule(body, RulePlan("weld", values, hub))
        else:
            values |= _point_on(body, pivot, "at")
            if part and part.kind == "motor" and name == bodies[-1]:
                clockwise = -site.up * site.number("motor", "speed")
                values["motor_speed"] = -clockwise if part.reverse else clockwise
                values["motor_torque"] = site.number("motor", "torque")
            body = _with_rule(body, RulePlan("hinge", values, hub))
        machine.world = editing.put(machine.world, body)
    machine.pins.append(Pin(place, tuple(bodies), hub is None or is_on_the_level, index))


def add_link(machine: Machine, index: int) -> None:
    """A spring, a rope or a rod. A body of the player's own gets the rule, if one end has one."""
    site, part = machine.site, machine.parts[index]
    if part.end is None or len(part.via) > (MOST_PULLEYS if part.kind == "rope" else 0):
        raise misplaced()
    if site.is_classic:
        _add_classic_link(machine, index)
        return
    first, last = (_tied_at(machine, part.kind, end) for end in (part.start, part.end))
    names = [first, *(_pulley_at(machine, point) for point in part.via), last]
    if any(one == other for one, other in pairwise(names)):
        raise misplaced()
    machine.tied[index] = names
    ends = list(zip(names, map(machine.place_of, part.points), strict=True))
    if _claim(machine, last, part.kind) > _claim(machine, first, part.kind):
        ends.reverse()
    (name, here), *pulleys, (other, there) = ends
    if not name or (here == there and not pulleys):
        raise misplaced()
    body = machine.world.body(name)
    values = dict(site.given(part.kind, "stiffness", "damping", "breaks_at"))
    values |= _point_on(body, here, "at")
    values |= _point_on(machine.world.body(other), there, "to") if other else {}
    if part.kind == "spring" and waiting_rule(body, "spring") is None:
        values["length"] = site.number("spring", "rest_share") * machine.length_of(part)
    over = tuple(pulley for pulley, _place in pulleys)
    _tie(machine, body, RulePlan(part.kind, values, other or (there.x, there.y), over=over))


def _add_classic_link(machine: Machine, index: int) -> None:
    """From the centre of one of the level's bodies to that of another, or to any place."""
    site, (kind, name, end, via, *_rest) = machine.site, machine.parts[index]
    is_known = isinstance(end, tuple) or end in site.bodies
    if via or name not in site.can_be_tied(kind) or end == name or not is_known:
        raise misplaced()
    _tie(machine, machine.world.body(str(name)), RulePlan(kind, to=end))


def _claim(machine: Machine, name: str, kind: str) -> int:
    """Of the two ends of a link, the one with the greater claim has the rule."""
    if not name:
        return 0
    if name not in machine.site.bodies:
        return 2
    return 1 if waiting_rule(machine.world.body(name), kind) is None else 3


def _tied_at(machine: Machine, kind: str, end: Target) -> str:
    """The name of the body at an end of a link; or "" for the world."""
    site, allowed = machine.site, machine.site.can_be_tied(kind)
    if isinstance(end, str):
        if end not in allowed:
            raise UserError(tr("Nothing can be tied to that."))
        return end
    reach = _ON_IT * site.reach
    if site.anchor_at(end):
        return next(iter(site.rigid_at(end, site.solids, reach)), "")
    if own := machine.own_bodies_at(end, reach):
        return machine.names[min(own, key=lambda n: machine.family(n) == "wheel")]
    if found := site.rigid_at(end, allowed, reach):
        return found[0]
    if not (site.pins_anywhere and site.allows(end)):
        raise UserError(tr("Tie each end to a part, a ringed body or an anchor."))
    return ""


def _pulley_at(machine: Machine, point: Target) -> str:
    site = machine.site
    if isinstance(point, str):
        found = [point] if point in site.pulleys else []
    else:
        own = machine.own_bodies_at(point, 0)
        found = [machine.names[n] for n in own if machine.family(n) == "wheel"]
        found += [name for name in site.pulleys if site.footprints[name].is_near(point, 0)]
    if not found:
        raise misplaced()
    return found[0]


def is_a_pulley(machine: Machine, point: Target) -> bool:
    try:
        return bool(_pulley_at(machine, point))
    except UserError:
        return False


def _tie(machine: Machine, body: BodyPlan, rule: RulePlan) -> None:
    if (index := waiting_rule(body, rule.do)) is None:
        body = _with_rule(body, rule)
    else:
        old = body.rules[index]
        values = {**old.values, **rule.values}
        new = replace(old, to=rule.to, over=rule.over or old.over, values=values, on=True)
        body = replace(body, rules=(*body.rules[:index], new, *body.rules[index + 1 :]))
    machine.world = editing.put(machine.world, body)


def _with_rule(body: BodyPlan, rule: RulePlan) -> BodyPlan:
    if len(body.rules) >= MOST_RULES:
        raise UserError(tr("The limit is {limit} rules a body.", limit=MOST_RULES))
    return replace(body, rules=(*body.rules, rule))


def _point_on(body: BodyPlan, place: Place, stem: str) -> dict[str, Value]:
    """As a rule has it: `at_x` and `at_y`. Rounding takes off what differs between computers."""
    point = (CVector(*place) - body.start).rotated(-float(body.values.get("heading", 0)))
    numbers = {f"{stem}_x": round(point.x, 9), f"{stem}_y": round(point.y, 9)}
    return {key: number for key, number in numbers.items() if number and body.shape}

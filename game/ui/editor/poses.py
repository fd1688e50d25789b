"""Where bodies are, now and at the start; and making the one the other."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from game.engine.outlines import contains
from game.physics.vector import CVector
from game.rules import Hinge
from game.sandbox import editing
from game.sandbox.arranging import machine_of
from game.sandbox.body import STARTS, Body, outline_of
from game.sandbox.seating import seated
from game.sandbox.vocabulary import CROWD
from game.sandbox.world import BodyPlan, RulePlan, World
from game.ui.editor.bench import Bench, Part

SETTLES = 10  # px: what is put down this near to the ground stands on it
_STILL = 0.3  # px/frame
_ROUNDING = 0.01  # px: how far the rounding of a place may have lifted it off a slope
_SKIN = 3  # px: outlines that overlap by less only touch


def outline_at_start(body: BodyPlan, units: str) -> list[CVector]:
    outline, heading = outline_of(body, units), float(body.values.get("heading", 0))
    corners = outline.corners or _rim(outline.radius)
    return [CVector(*corner).rotated(heading) + body.start for corner in corners]


def outline_now(body: Body) -> list[CVector]:
    return [body.place_of(corner) for corner in body.outline.corners or _rim(body.radius)]


def _rim(radius: float) -> list[CVector]:
    return [CVector.fromAngle(degrees, radius) for degrees in range(0, 360, 10)]


def rigid_bodies(bench: Bench) -> list[Body]:
    """Not the copies of a template, which have no start of their own."""
    objects, parts = bench.playback.scene.objects.values(), bench.names.parts
    return [b for b in objects if isinstance(b, Body) and b.is_rigid and b.name in parts]


def bodies_across(bench: Bench, outline: Sequence[CVector]) -> list[str]:
    """The rigid bodies that an outline now overlaps."""
    reach = max(math.dist(outline[0], corner) for corner in outline)
    near = (b for b in rigid_bodies(bench) if math.dist(b.getXY(), outline[0]) < b.radius + reach)
    return [b.name for b in near if _overlap(outline, outline_now(b), _SKIN * bench.pixel)]


def has_loose_overlap(bench: Bench) -> bool:
    """Whether two bodies lie across each other, and are not yet one machine."""
    bodies = [body for body in rigid_bodies(bench) if body.solid]
    return len(bodies) <= CROWD and any(
        math.dist(one.getXY(), other.getXY()) < one.radius + other.radius
        and _overlap(outline_now(one), outline_now(other), _SKIN * bench.pixel)
        and other.name not in machine_of(bench.world, [one.name])
        for one, other in combinations(bodies, 2)
    )


def _overlap(one: Sequence[CVector], other: Sequence[CVector], skin: float) -> bool:
    """Some point a little way in from the edge of either is inside both."""
    for outline, against in ((one, other), (other, one)):
        for start, end in zip(outline, [*outline[1:], outline[0]], strict=True):
            inward = (end - start).rotated(90).withLength(skin)
            steps = min(max(int(math.dist(start, end) / skin / 2), 1), 40)
            places = (start.lerp(end, (n + 0.5) / steps) + inward for n in range(steps))
            if any(contains(against, place) for place in places):
                return True
    return False


def _tumbling(bench: Bench, part: Part) -> Body | None:
    """The running body, if it is rigid and goes where it is pushed."""
    body = bench.playback.scene.objects.get(part.name)
    return body if isinstance(body, Body) and body.is_rigid and body.is_movable() else None


def is_on_the_move(bench: Bench, parts: Sequence[Part]) -> bool:
    bodies = filter(None, (_tumbling(bench, part) for part in parts))
    most = _STILL * bench.pixel * bench.playback.scene.units.frames_per_time_unit
    is_running = not (bench.playback.paused or bench.is_waiting)
    return is_running and any(body.getVelXY().length() > most for body in bodies)


def as_it_stands(bench: Bench, part: Part) -> Part:
    """A rigid body that has been moved, starting from where it now is. Else the part as it is."""
    body = _tumbling(bench, part)
    if not (body and isinstance(part, BodyPlan) and bench.playback.scene.frame):
        return part
    return _stilled(_started_now(bench, part, body))


def as_it_is_now(bench: Bench) -> World:
    """The world that starts with each body where it is, and moving as it is."""
    return editing.put(bench.world, *_all_started_now(bench, bench.world.bodies))


def at_rest_as_it_is(bench: Bench, names: Collection[str]) -> World:
    """The world that starts with these bodies where they are, and still."""
    plans = [body for body in bench.world.bodies if body.name in names]
    return editing.put(bench.world, *map(_stilled, _all_started_now(bench, plans)))


def laid_on_a_slope(bench: Bench, world: World, name: str) -> World:
    """The world in which this part, if it is a loose body near a slope, lies on the slope."""
    body = next((body for body in world.bodies if body.name == name), None)
    return editing.put(world, seated(world, body, SETTLES * bench.pixel)) if body else world


def _all_started_now(bench: Bench, plans: Sequence[BodyPlan]) -> list[BodyPlan]:
    pairs = ((plan, bench.playback.scene.objects.get(plan.name)) for plan in plans)
    return [_started_now(bench, plan, body) for plan, body in pairs if isinstance(body, Body)]


def _started_now(bench: Bench, plan: BodyPlan, body: Body) -> BodyPlan:
    now = *body.getXY(), *body.getVelXY(), round(body.getHeading(), 6) % 360
    state = dict(zip(STARTS, (*now, *[body.getSpin()] * body.is_rigid), strict=False))
    rules = (_from_now(bench, body, rule, n) for n, rule in enumerate(plan.rules))
    values = {**plan.values, **{key: float(f"{n:.6g}") for key, n in state.items()}}
    started = replace(plan, values=values, rules=tuple(rules))
    return seated(bench.world, started, _ROUNDING * bench.pixel)


def _stilled(plan: BodyPlan) -> BodyPlan:
    motion = "vx", "vy", "spin"
    return replace(plan, values={k: v for k, v in plan.values.items() if k not in motion})


def _from_now(bench: Bench, body: Body, plan: RulePlan, index: int) -> RulePlan:
    """It is already on its way, so a launch would count twice. A hinge's limits stay put."""
    rule = body.rules[index] if index < len(body.rules) else None
    values = dict(plan.values)
    if isinstance(rule, Hinge) and rule.made_with:
        other = bench.playback.scene.objects.get(str(plan.to))
        under = other.getHeading() if isinstance(other, Body) and other.is_rigid else 0
        turned = body.getHeading() - under - math.degrees(rule.angle_between)
        for key in values.keys() & set(rule.optional()):
            values[key] = float(f"{float(values[key]) - turned:.6g}")
    is_spent = plan.do == "launch" or (rule is not None and rule.is_broken)
    return replace(plan, values=values, on=plan.on and not is_spent)

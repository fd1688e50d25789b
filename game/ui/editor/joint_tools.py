"""The tools that join things: pins, and springs, rods and ropes."""

import math
from dataclasses import replace

from game.gfx.compat import Pixel
from game.gfx.labels import Label
from game.gfx.painter import Painter
from game.physics.clock import FPS
from game.physics.hits import distance_to
from game.physics.vector import CVector
from game.rules import RULES
from game.rules.rule import Joint
from game.sandbox import editing, parts
from game.sandbox.arranging import is_fastening, machine_of
from game.sandbox.body import Body, outline_of
from game.sandbox.check_rigid import MOST_PULLEYS
from game.sandbox.world import BodyPlan, Place, RulePlan, World
from game.sim.constant import Value
from game.sim.units import UNITS_PER_METRE
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor import poses
from game.ui.editor.bench import Bench
from game.ui.editor.tools import Tool, give, ring, with_changed_rule

_MOTOR_SPEED = 6  # rad/s
_PLUMB = 40  # px: a load that is this near to hanging straight is meant to


def _running(bench: Bench, plan: BodyPlan | None) -> Body | None:
    body = bench.playback.scene.objects.get(plan.name) if plan else None
    return body if isinstance(body, Body) else None


def _point_meant(bench: Bench, body: Body, at: Pixel, pull: float) -> CVector:
    """On the body, at heading 0. Within `pull` of its thickness, the centre catches it."""
    point = body.point_at(bench.place_at(at))
    near = max(pull * body.outline.size, 0.6 * bench.view.mouse.reach / bench.camera.scale)
    if not body.is_rigid or point.length() < near:
        return CVector()
    return CVector(bench.tidy(point.x), bench.tidy(point.y))


def _keys(stem: str, point: CVector) -> dict[str, Value]:
    return {f"{stem}_{axis}": number for axis, number in zip("xy", point, strict=True) if number}


class PinTool(Tool):
    """A hinge, a motor or a weld, through the two bodies under it; or one, and the world."""

    holds_time = works_on_the_start = True

    def __init__(self, bench: Bench, kind: str) -> None:
        super().__init__(bench)
        self.kind = kind

    def bodies(self, at: Pixel) -> list[Body]:
        """The one on top comes first."""
        bench = self.bench
        under = [f for f in bench.view.mouse.figures if f.is_at(at, bench.view.mouse.reach)]
        plans = (bench.names.parts.get(f.name) for f in sorted(under, key=lambda f: f.depth_at(at)))
        found = (_running(bench, plan) for plan in plans if isinstance(plan, BodyPlan))
        return sorted(list(filter(None, found))[:2], key=lambda b: b.fixed or not b.is_rigid)

    def finish(self) -> None:
        bench, bodies = self.bench, self.bodies(self.at)
        if not bodies:
            raise UserError(tr("Click on a body, or where two overlap."))
        body, other = bodies[0], bodies[1].name if bodies[1:] else None
        plan = bench.world.body(body.name)
        if self.kind == "weld" and other is None:
            bench.put(replace(plan, values={**plan.values, "fixed": True}))
        else:
            values = {} if self.kind == "weld" else _keys("at", self._point(body, self.at))
            values |= self._motor(bodies) if self.kind == "motor" else {}
            rule = RulePlan("weld" if self.kind == "weld" else "hinge", values, other)
            # A second pin between the same two would fight the first, so it takes its place.
            old = [n for n, r in enumerate(plan.rules) if r.to == other and is_fastening(r)]
            if old:
                bench.change(
                    editing.pruned(editing.put(bench.world, with_changed_rule(plan, old[0], rule)))
                )
            else:
                give(bench, bench.world, body.name, rule)
        bench.select(body.name)
        self.is_used_once = not poses.has_loose_overlap(bench)

    def _point(self, body: Body, at: Pixel) -> CVector:
        return _point_meant(self.bench, body, at, 0.25)

    def _motor(self, bodies: list[Body]) -> dict[str, Value]:
        """Clockwise, so that a car drives right; and strong enough to lift the whole machine."""
        bench, wheel = self.bench, bodies[0]
        names = machine_of(bench.world, [body.name for body in bodies])
        mass = sum(b.mass for b in poses.rigid_bodies(bench) if b.name in names) or wheel.mass
        is_in_pixels = bench.world.units == "pixels"
        usual = 9.8 * UNITS_PER_METRE / FPS**2 if is_in_pixels else 9.8
        gravity = abs(float(bench.world.values.get("gravity", 0))) or usual
        arm = wheel.radius + self._point(wheel, self.at).length()
        return {
            "motor_speed": _MOTOR_SPEED / FPS if is_in_pixels else -_MOTOR_SPEED,
            "motor_torque": float(f"{0.6 * mass * gravity * arm:.2g}"),
        }

    def draw(self, painter: Painter, at: Pixel) -> None:
        bodies, place = self.bodies(at), self.bench.place_at(at)
        for body in bodies:
            corners = poses.outline_now(body)
            painter.path([*corners, corners[0]], "accent", 1.4)
        if bodies:
            place = bodies[0].place_of(self._point(bodies[0], at))
            names = [*(body.name for body in bodies), tr("the world")][:2]
            painter.labels.append(Label(" + ".join(names), at, "accent", style="strong", gap=18))
        painter.dot(place, "accent", 2.2)
        painter.dot(place, "world", 1.1)


class LinkTool(Tool):
    """A spring, a rod or a rope, between two bodies or a body and a place."""

    # A falling ball cannot be aimed at, and a rod takes its length from the start.
    holds_time = is_used_once = works_on_the_start = True

    def __init__(self, bench: Bench, do: str) -> None:
        super().__init__(bench)
        self.do = do
        self.crossed: list[Body] = []  # the wheels, in order
        self._nearest: dict[str, float] = {}  # how near the stroke has come to each one's centre

    def begin(self) -> None:
        self.crossed, self._nearest = [], {}

    def move(self, at: Pixel) -> None:
        if not RULES[self.do].takes_over:
            return
        camera, start = self.bench.camera, self.bench.camera.to_world(self.at)
        way, reach = [start, camera.to_world(at)], self.bench.view.mouse.reach / camera.scale
        bodies = filter(None, (_running(self.bench, plan) for plan in self.bench.world.bodies))
        wheels = [b for b in bodies if not b.outline.corners and (b.is_rigid or b.fixed)]
        for wheel in sorted(wheels, key=lambda wheel: math.dist(wheel.getXY(), start)):
            gap = distance_to(way, wheel.getXY())
            self._nearest[wheel.name] = min(gap, self._nearest.get(wheel.name, gap))
            if wheel not in self.crossed and gap < wheel.radius + reach:
                self.crossed.append(wheel)

    def ends(self) -> tuple[BodyPlan | None, BodyPlan | None]:
        first = self.bench.body_at(self.start)
        return first, self.bench.body_at(self.at, but=first.name if first else "")

    def pulleys(self) -> list[Body]:
        names = [end.name for end in self.ends() if end]
        passed = (w for w in self.crossed if w.name not in names and self._has_passed(w))
        return list(passed)[:MOST_PULLEYS]

    def _has_passed(self, wheel: Body) -> bool:
        """A rope that only starts or ends beside a wheel does not go round it."""
        ends = map(self.bench.camera.to_world, (self.start, self.at))
        at_an_end = min(math.dist(end, wheel.getXY()) for end in ends)
        return self._nearest[wheel.name] < 0.9 * at_an_end

    def as_part(self, kind: str) -> parts.Part:
        return super().as_part(kind)._replace(via=tuple(w.plan.start for w in self.pulleys()))

    def _tied(self, plan: BodyPlan | None, at: Pixel) -> tuple[CVector, CVector]:
        """The point on the body, and where that is in the world."""
        if body := _running(self.bench, plan):
            point = _point_meant(self.bench, body, at, 0.35)
            return point, body.place_of(point)
        return CVector(), CVector(*self.bench.place_at(at))

    def finish(self) -> None:
        bench, pulleys = self.bench, self.pulleys()
        ends = list(zip(self.ends(), (self.start, self.at), strict=True))
        if _is_less_free(ends[0][0], ends[1][0]):  # the free one gets the rule
            ends, pulleys = ends[::-1], pulleys[::-1]
        (body, _pixel), (other, far_pixel) = ends
        if body is None or not self.has_moved:
            raise UserError(tr("Drag from a body to another, or to a place."))
        (point, here), (far_point, there) = (self._tied(*end) for end in ends)
        values = _keys("at", point) | _keys("to", far_point)
        if self.do == "spring":  # it is born stretched, so that it moves
            values["length"] = bench.tidy(0.7 * math.dist(here, there))
        over = tuple(wheel.name for wheel in pulleys)
        rule = RulePlan(self.do, values, other.name if other else bench.place_at(far_pixel))
        world = _with_axles(bench, bench.world, pulleys, here, there)
        if len(pulleys) == 1 and other:
            world = _wide_enough(bench, world, pulleys[0].name, body, other)
        for load, wheel in zip((body, other), pulleys[:1] + pulleys[-1:], strict=False):
            world = _hanging_straight(bench, world, load, world.body(wheel.name))
        give(bench, world, body.name, replace(rule, over=over))
        bench.select(body.name)

    def draw(self, painter: Painter, at: Pixel) -> None:
        bench = self.bench
        bodies = self.ends() if self.is_down else (None, bench.body_at(at))
        start, end = (self._tied(*pair)[1] for pair in zip(bodies, (self.start, at), strict=True))
        pulleys = self.pulleys() if self.is_down else []
        if self.is_down:
            painter.path([start, *(wheel.getXY() for wheel in pulleys), end], "accent", 1.6)
        if self.is_down and not pulleys:
            span = end - start
            self.label(painter, (span.length(),), span.angle() * bench.up, at)
        painter.dot(end, "accent", 1.4)
        for body in (*filter(None, bodies), *(wheel.plan for wheel in pulleys)):
            ring(painter, bench, body, body.name)


def _is_less_free(one: BodyPlan | None, other: BodyPlan | None) -> bool:
    def rank(body: BodyPlan | None) -> int:
        if body is None:
            return 2
        has_drive = any(rule.on and rule.rule_class.kind == "drive" for rule in body.rules)
        return has_drive or bool(body.values.get("fixed"))

    return rank(one) > rank(other)


def _with_axles(bench: Bench, world: World, wheels: list[Body], start: Place, end: Place) -> World:
    """A loose wheel is pinned where it is, unless it lies in the rope as a movable pulley does."""
    heights = [y * bench.up for _x, y in (start, *(wheel.getXY() for wheel in wheels), end)]
    for n, wheel in enumerate(wheels, 1):
        is_held = wheel.fixed or any(
            issubclass(rule.rule_class, Joint) for rule in wheel.plan.rules
        )
        is_loose = not is_held and len(machine_of(world, [wheel.name])) == 1
        if is_loose and heights[n] + wheel.radius > min(heights[n - 1], heights[n + 1]):
            world = editing.add_rule(world, wheel.name, RulePlan("hinge"))
    return world


def _wide_enough(bench: Bench, world: World, name: str, *loads: BodyPlan) -> World:
    """Two loads that hang from one wheel must be able to pass each other."""
    wheel = world.body(name)
    wide = bench.tidy(sum(outline_of(load, world.units).radius for load in loads) * 1.3)
    is_small = wheel.shape == "disc" and 2 * outline_of(wheel, world.units).radius < wide
    if is_small and all(_side_under(bench, load, wheel.start, wide / 2) for load in loads):
        return editing.put(world, replace(wheel, values={**wheel.values, "size": wide}))
    return world


def _hanging_straight(bench: Bench, world: World, load: BodyPlan | None, wheel: BodyPlan) -> World:
    """Under the wheel's rim, if it nearly is; or else it would swing."""
    radius = outline_of(wheel, world.units).radius
    if load is None or not (side := _side_under(bench, load, wheel.start, radius)):
        return world
    x = float(f"{wheel.start[0] + side * radius:.9g}")
    return editing.put(world, replace(load, values={**load.values, "x": x}))


def _side_under(bench: Bench, load: BodyPlan, centre: Place, radius: float) -> float:
    """−1 or 1 if a loose load is about under the left or right of a wheel, and else 0."""
    off = CVector(*load.start) - centre
    is_loose = not load.rules and len(machine_of(bench.world, [load.name])) == 1
    is_under = off.y * bench.up < -radius and abs(abs(off.x) - radius) < _PLUMB * bench.pixel
    return math.copysign(1, off.x) if is_loose and is_under else 0

"""Hinges, motors, welds, sliders and beads; and what holds them to the world."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from game.physics.hits import nearest_on
from game.physics.vector import CVector
from game.rules import Hinge, Motor, Rail, Slider, Weld
from game.rules.rule import Joint
from game.sandbox.body import Body
from game.sandbox.jobs import Job
from game.sandbox.run import Run
from game.sandbox.strain import alarm_color, alarm_of
from game.sandbox.vocabulary import LIVING_LOOKS
from game.sandbox.walls import line_of
from game.sandbox.world import WallPlan
from game.sim.canvas import Canvas

_MOST_MOUNTS, _MOST_MARKED = 40, 400
# In pixels on screen.
_BRACKET, _LONGEST_BRACKET = 26, 130


def ideal_pulleys(run: Run) -> set[str]:
    bodies = run.cast.bodies
    return {name for name in _pulleys(run) if name in bodies and not bodies[name].is_rigid}


def draw_mounts(canvas: Canvas, run: Run) -> None:
    """Behind the bodies: the brackets of what is pinned to the world, and the sliders' tracks."""
    canvas.keep(_brackets, list(islice(_pins(run), _MOST_MOUNTS)), run.plan.walls)
    for job in islice(_at_work(run), _MOST_MARKED):
        if isinstance(job.rule, Slider):
            _track(canvas, job.body, job.rule, job.target, run.plan.walls)


def draw_fastenings(canvas: Canvas, run: Run) -> None:
    """In front of the bodies."""
    for anchor in run.plan.challenge.anchors if run.plan.challenge else ():
        draw_anchor(canvas, anchor)
    for job in islice(_at_work(run), _MOST_MARKED):
        body, rule = job.body, job.rule
        size = min(max(body.outline.size / canvas.pixel / 22, 0.5), 1)  # a fine chain has fine pins
        if isinstance(rule, Hinge | Weld | Slider | Rail) and (alarm := alarm_of(run, job)):
            canvas.dot(_place_of(job), alarm_color(alarm), (2.4 + 1.6 * alarm) * max(size, 0.7))
        if isinstance(rule, Hinge):
            pin = body.place_of((rule.at_x, rule.at_y))
            if rule.motor_torque:
                _motor(canvas, pin, body, rule.motor_speed)
            _pin(canvas, pin, size)
        elif isinstance(rule, Motor) and rule.motor_speed and not _is_alive(body):
            _motor(canvas, body.getXY(), body, rule.motor_speed)
        elif isinstance(rule, Weld) and not _is_inside_someone(body, job.target):
            _weld(canvas, body, job.target)
        elif isinstance(rule, Slider):
            _shoe(canvas, body, rule, job.target)
        elif isinstance(rule, Rail):
            _pin(canvas, body.getXY(), 0.7 * size)
    for name in _pulleys(run):
        if pulley := run.cast.bodies.get(name):
            _pin(canvas, pulley.getXY(), 0.9)


def _is_alive(body: Body) -> bool:
    """What drives a character, or holds it together, is not drawn on its picture."""
    return body.plan.look in LIVING_LOOKS


def _is_inside_someone(body: Body, other: Body) -> bool:
    apart = math.dist(body.getXY(), other.getXY())
    return _is_alive(other) and apart + body.size / 2 <= other.size / 2


def _place_of(job: Job[Joint]) -> CVector:
    """Where a fastening is drawn."""
    body, rule = job.body, job.rule
    if isinstance(rule, Weld):
        return CVector.lerp(*_strut(body, job.target), 0.5)
    return body.place_of((rule.at_x, rule.at_y)) if isinstance(rule, Hinge) else body.getXY()


def draw_anchor(canvas: Canvas, at: tuple[float, float]) -> None:
    """Where a challenge lets parts hold on to the world. A pin on it shows in its middle."""
    canvas.dot(at, "faint", 3.3)
    canvas.dot(at, "red", 2.9)
    canvas.dot(at, "text", 1)


def _at_work(run: Run) -> Iterator[Job[Joint]]:
    jobs = run.jobs.joints.values()
    return (j for j in jobs if not (j.body.is_gone or j.target.is_gone or j.rule.is_broken))


def _pulleys(run: Run) -> dict[str, None]:
    return dict.fromkeys(name for job in run.jobs.joints.values() for name in job.rule.over)


def _pins(run: Run) -> Iterator[tuple[CVector, CVector, float]]:
    """Each place, the way that its bracket goes if no wall is near, and what that has to clear."""
    up, pulleys = CVector(0, run.world.up), _pulleys(run)
    anchors = run.plan.challenge.anchors if run.plan.challenge else ()  # they are drawn already
    for job in _at_work(run):
        body, rule = job.body, job.rule
        if isinstance(rule, Hinge) and job.target is body:
            pin = CVector(*rule.other_point)
            arm = CVector(*body.plan.start) - pin
            if any(math.dist(anchor, pin) < body.outline.size for anchor in anchors):
                continue
            if body.name in pulleys:
                yield pin, up, body.radius
            elif arm.length() < body.radius / 2:  # a seesaw, or a wheel
                yield pin, -up, body.outline.size / 2
            else:
                yield pin, up if arm.dot(up) < arm.length() / 2 else -up, 0
    for name in pulleys:
        if (pulley := run.cast.bodies.get(name)) and pulley.fixed:
            yield pulley.getXY(), up, pulley.radius


def _brackets(
    canvas: Canvas, pins: Sequence[tuple[CVector, CVector, float]], walls: Sequence[WallPlan]
) -> None:
    """Each stands on a wall that is near, or else on a hatched patch of its own."""
    pixel = canvas.pixel
    sides = [side for wall in walls if pins for side in pairwise(line_of(wall))]
    for pin, way, clearance in pins:
        spokes = (nearest_on(start, end, pin) - pin for start, end in sides if start != end)
        # One that reached sideways, to the top of a cliff, would stand half on air.
        usable = (s for s in spokes if s.dot(way) > s.length() / 2 or s.length() < _BRACKET * pixel)
        spoke = min(usable, key=CVector.length, default=None)
        is_alone = spoke is None or spoke.length() > clearance + _LONGEST_BRACKET * pixel
        if spoke is None or is_alone:
            spoke = way * (clearance + _BRACKET * pixel)
        half = min(max(0.45 * spoke.length(), 12 * pixel), 30 * pixel)
        foot, across = pin + spoke, spoke.rotated(90).withLength(half)
        corners = [pin, foot + across, foot - across]
        canvas.polygon(corners, "faint")
        canvas.path([*corners, pin], "muted", 1.1)
        if is_alone:
            _hatch(canvas, foot - across * 1.5, foot + across * 1.5, way)


def _hatch(canvas: Canvas, start: CVector, end: CVector, outward: CVector) -> None:
    """A textbook's sign for what cannot move."""
    canvas.line(start, end, "platinum", 1.4)
    stroke = outward.rotated(-40).withLength(10 * canvas.pixel)
    count = max(round(math.dist(start, end) / canvas.pixel / 8), 1)
    for step in range(count + 1):
        at = start.lerp(end, step / count)
        canvas.line(at, at + stroke, "muted", 0.6)


def _pin(canvas: Canvas, at: CVector, size: float) -> None:
    canvas.dot(at, "text", 1.9 * size)
    canvas.dot(at, "faint", 1.1 * size)


def _motor(canvas: Canvas, pin: CVector, body: Body, speed: float) -> None:
    """An arrow round the pin, the way that it is driven. One that only holds is a ring."""
    radius = min(max(0.5 * body.radius, 6 * canvas.pixel), 20 * canvas.pixel)
    way, heading = math.copysign(1, speed), body.getHeading()
    turns = range(0, 271 if speed else 361, 15)
    arc = [pin + CVector.fromAngle(heading + way * turn, radius) for turn in turns]
    canvas.path(arc, "gold", 1.3)
    if speed:
        out = (arc[-1] - pin) * 0.36
        canvas.polygon(
            [arc[-1] + out, arc[-1] - out, arc[-1] + out.rotated(90 * way) * 1.8], "gold"
        )


def _weld(canvas: Canvas, body: Body, other: Body) -> None:
    """A plate where the two meet, on a strut if they are apart."""
    on_body, on_other = _strut(body, other)
    canvas.line(on_body, on_other, "muted", 2.2)
    at, heading = on_body.lerp(on_other, 0.5), body.getHeading() * body.is_rigid
    plate = [at + CVector.fromAngle(heading + a, 8 * canvas.pixel) for a in range(45, 360, 90)]
    canvas.polygon(plate, "text")
    canvas.line(plate[0], plate[2], "faint", 0.8)
    canvas.line(plate[1], plate[3], "faint", 0.8)


def _strut(body: Body, other: Body) -> tuple[CVector, CVector]:
    """Its end on each of the two."""
    on_body = _nearest(body, _nearest(other, body.getXY()))
    return on_body, _nearest(other, on_body)


def _nearest(body: Body, place: CVector) -> CVector:
    """On its outline."""
    corners = [body.place_of(corner) for corner in body.outline.corners]
    spots = [nearest_on(start, end, place) for start, end in pairwise(corners + corners[:1])]
    rim = body.getXY() + (place - body.getXY()).limited(body.size / 2)
    return min(spots, key=lambda spot: math.dist(spot, place), default=rim)


def _way_of(body: Body, slider: Slider, target: Body) -> CVector:
    turned = 0 if target is body else target.state.angle - slider.track_angle
    return CVector.fromAngle(slider.angle + math.degrees(turned))


def _track(
    canvas: Canvas, body: Body, slider: Slider, target: Body, walls: Sequence[WallPlan]
) -> None:
    """It has no ends, so it is drawn from where the body started to beyond it, or to a wall."""
    way, pixel = _way_of(body, slider, target), canvas.pixel
    home = CVector(*slider.other_point) if target is body else target.place_of(slider.other_point)
    gone, room = (body.getXY() - home).dot(way), body.radius + 30 * pixel
    first, last = min(gone - room, -3 * body.radius), max(gone + room, 3 * body.radius)
    for crossing in _crossings(home, way, walls):
        if crossing < min(gone, 0):
            first = max(first, crossing)
        elif crossing > max(gone, 0):
            last = min(last, crossing)
    across = way.rotated(90) * (3.5 * pixel)
    start, end = home + way * first, home + way * last
    canvas.polygon([start + across, end + across, end - across, start - across], "faint")
    for side in (across, -across):
        canvas.line(start + side, end + side, "muted", 0.8)


def _crossings(home: CVector, way: CVector, walls: Sequence[WallPlan]) -> Iterator[float]:
    """How far along a line each wall crosses it."""
    across = way.rotated(90)
    for wall in walls:
        for start, end in pairwise(CVector(*point) - home for point in line_of(wall)):
            before, after = start.dot(across), end.dot(across)
            if before * after <= 0 and before != after:
                yield start.lerp(end, before / (before - after)).dot(way)


def _shoe(canvas: Canvas, body: Body, slider: Slider, target: Body) -> None:
    """Two pins, which is why it cannot turn; and the way that its motor drives it."""
    way, at, pixel = _way_of(body, slider, target), body.getXY(), canvas.pixel
    apart = way * min(9 * pixel, body.radius / 3)
    for pin in (at - apart, at + apart):
        _pin(canvas, pin, 0.7)
    if slider.motor_force and slider.motor_speed:
        ahead = way * math.copysign(7 * pixel, slider.motor_speed)
        base = at + ahead * 2.6
        canvas.polygon(
            [base + ahead * 1.3, base + ahead.rotated(90), base - ahead.rotated(90)], "gold"
        )

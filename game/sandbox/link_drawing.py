"""Springs, rods and ropes, from the point where each is tied to the point that it is tied to."""

import math
from collections.abc import Sequence
from dataclasses import fields

from game.engine.assemblies import taut_length
from game.engine.ropes import measure_span
from game.engine.world import Span
from game.physics.vector import CVector
from game.rules import Rod, Spring
from game.rules.rule import Push
from game.sandbox.body import Body
from game.sandbox.jobs import Job
from game.sandbox.line_up import for_each_line_up
from game.sandbox.run import Run
from game.sandbox.strain import alarm_color, alarm_of
from game.sim.canvas import Canvas, Color

_MOST_COILS = 60
_TURNS = 11  # of a coil
_ARC_STEP = 0.15  # radians
_STROKES: dict[str, tuple[Color, float]]
_STROKES = {"spring": ("platinum", 1.1), "rod": ("muted", 2.2), "rope": ("gold", 1.2)}


def draw_links(canvas: Canvas, run: Run, unit: float, in_front: bool) -> None:
    """One that is tied off a body's centre, or goes round a pulley, is in front of the bodies."""
    springs, web, is_plain = _sort_springs(run)
    if web and not in_front:
        x, y = run.space.tables.column("bodies", "x"), run.space.tables.column("bodies", "y")
        canvas.web(list(zip(x, y, strict=True)), web, "platinum")
    for job in (*springs, *run.jobs.joints.values()):
        if not isinstance(rule := job.rule, Spring | Rod):
            continue
        at, to = (rule.at_x, rule.at_y), (rule.to_x, rule.to_y)
        if in_front != bool(rule.over or any(at) or any(to)):
            continue
        if job.body.is_gone or job.target.is_gone or rule.is_broken:
            continue
        start, end = job.body.place_of(at), job.target.place_of(to)
        color, line = _STROKES["spring" if isinstance(rule, Spring) else rule.do]
        if alarm := alarm_of(run, job):
            color, line = alarm_color(alarm), line + 1.2 * alarm
        if isinstance(rule, Spring):
            thickness = job.body.outline.size if job.body.is_rigid else job.body.size
            width = min(max(thickness * 0.28, rule.length / 20, 4 * unit), 22 * unit)
            canvas.path((start, end) if is_plain else _coil(start, end, width), color, line)
        elif rule.do == "rod":
            canvas.line(start, end, color, line)
        elif rule.over:
            canvas.path(_over_pulleys(run, job.key, rule), color, line)
        else:
            canvas.path(_hanging(start, end, rule.length, run.world.up), color, line)
        for body, place in (job.body, start), (job.target, end):
            _eye(canvas, body, place, run, in_front)


@for_each_line_up
def _sort_springs(run: Run) -> tuple[list[Job[Push]], list[tuple[int, int]], bool]:
    """Those to draw one by one, the ends of those to draw at once, and whether there are many."""
    springs = [job for job in run.jobs.pushes if isinstance(job.rule, Spring)]
    if len(springs) <= _MOST_COILS:
        return springs, [], False
    bodies, single, web = run.cast.bodies, [], []
    for job in springs:
        rule, body, target = job.rule, job.body, job.target
        assert isinstance(rule, Spring)
        is_simple = not (rule.at_x or rule.at_y or rule.to_x or rule.to_y or rule.breaks_at)
        if is_simple and body.name in bodies and target.name in bodies:
            web.append((body.number, target.number))
        else:
            single.append(job)
    return single, web, True


def _eye(canvas: Canvas, body: Body, place: CVector, run: Run, in_front: bool) -> None:
    if body.name not in run.cast.bodies:
        canvas.dot(place, "muted", 1.7)
        canvas.dot(place, "text", 0.7)
    elif in_front:
        canvas.dot(place, "text", 1.1)


def _over_pulleys(run: Run, key: tuple[str, ...], rope: Rod) -> list[CVector]:
    """Along each tangent, and round each rim. The spans share the slack by their lengths."""
    if not (found := run.space.connections.joint(key)):
        return []
    bodies, spans = run.space.world.bodies, found[2][: len(rope.over) + 1]
    spans = [Span(*(getattr(span, field.name) for field in fields(Span))) for span in spans]
    for span in spans:  # copies, as drawing must change nothing
        measure_span(span, bodies[span.a], bodies[span.b])
    straight = math.fsum(span.length for span in spans)
    stretch = 1 + max(rope.length - taut_length(spans), 0) / (straight or 1)
    points: list[CVector] = []
    for span, following in zip(spans, [*spans[1:], None], strict=True):
        leaves = _centre(run, span.a, (span.a_x, span.a_y))
        reaches = _centre(run, span.b, (span.b_x, span.b_y))
        start, end = (
            _rim(leaves, span.a_radius, span.angle),
            _rim(reaches, span.b_radius, span.angle),
        )
        points += _hanging(start, end, span.length * stretch, run.world.up)
        if following:
            turn = min(max(following.angle - span.angle, -math.tau), math.tau)
            steps = math.ceil(abs(turn) / _ARC_STEP)
            angles = (span.angle + turn * step / steps for step in range(1, steps))
            points += [_rim(reaches, span.b_radius, angle) for angle in angles]
    return points


def _centre(run: Run, number: int, point: Sequence[float]) -> CVector:
    body, (x, y) = run.space.world.bodies[number], point
    return CVector(body.x + body.cos * x - body.sin * y, body.y + body.sin * x + body.cos * y)


def _rim(centre: CVector, radius: float, angle: float) -> CVector:
    """Where a rope that runs in this direction touches a pulley."""
    return centre + (radius * math.sin(angle), -radius * math.cos(angle))


def _coil(start: CVector, end: CVector, width: float) -> list[CVector]:
    """A helix seen a little from the side, with a straight piece at each end."""
    across = (end - start).rotated(90).withLength(width)
    lean = min(width * 0.6 / (math.dist(start, end) or 1), 0.025)
    points = [start]
    for step in range(_TURNS * 14 + 8):
        angle = step * math.tau / 14
        share = 0.14 + 0.76 * step / (_TURNS * 14 + 7) - lean * math.cos(angle)
        points.append(start.lerp(end, share) + across * math.sin(angle))
    return [*points, end]


def _hanging(start: CVector, end: CVector, length: float, up: float) -> list[CVector]:
    """A parabola about as long as the rope: straight when it is taut."""
    distance = math.dist(start, end)
    if not distance < length * 0.999:
        return [start, end]
    sag = math.sqrt((length - distance) * (length + distance)) * (0.5 - 0.067 * distance / length)
    down = CVector(0, -up)
    if abs(end.x - start.x) < abs(end.y - start.y) / 4:  # it would hang over itself
        down = (down + (math.copysign(0.8, end.x - start.x), 0)).normalized()
    shares = [step / 16 for step in range(17)]
    return [start.lerp(end, t) + down * (4 * sag * t * (1 - t)) for t in shares]

"""A world's scenery, each thing drawn as what it is. The bodies themselves are drawn on top."""

import math
from collections.abc import Sequence
from itertools import islice, pairwise

from game.physics.bezier import bezier_path
from game.physics.grid import Extent, Grid, Search
from game.physics.vector import CVector
from game.rules import Circle, Curve, Emit, Launch, Navigate, Rod, Spring, Tween
from game.rules.rule import Drive
from game.sandbox.body import Body
from game.sandbox.jobs import Job
from game.sandbox.run import Run
from game.sandbox.vocabulary import LOOKS
from game.sandbox.world import Place
from game.sim.canvas import Canvas, Color, View
from game.sim.units import WORLD_WIDTH

_MOST_CELLS = 1500  # drawn one by one
_MOST_ROADS, _MOST_TRACKS, _MOST_COILS = 3, 40, 60
_TURNS = 11  # of a coil


def pixel_of(view: View) -> float:
    """What a pixel of a world in pixels would be, in a view of this size."""
    return max(view.max_x - view.min_x, (view.max_y - view.min_y) * 16 / 9) / WORLD_WIDTH


def draw_world(canvas: Canvas, run: Run, view: View) -> None:
    """What never moves comes first, so that its picture can be kept."""
    unit = pixel_of(view)
    jobs, grid = run.jobs, run.world.grid
    if grid:
        canvas.keep(_grid, grid, run.world.extent, bool(run.plan.backdrop))
    for wall in run.plan.walls:
        if run.world.gravity and not run.plan.backdrop and wall.points[0] != wall.points[-1]:
            _earth(canvas, wall.points, -run.world.up * 12 * unit)
        canvas.wall(wall.points)
    drives = [job for job in jobs.drives if not job.body.is_gone]
    searching = [job for job in drives if isinstance(job.rule, Navigate)]
    for job in drives[:_MOST_TRACKS]:
        _track(canvas, job, has_room=len(drives) <= 3 * _MOST_ROADS)
    # While a class predicts, the way would be the answer.
    for job in searching[:_MOST_TRACKS] if canvas.shows_answers or run.frames else ():
        if grid and isinstance(job.rule, Navigate):
            _search(canvas, grid, job.body, job.rule, run, is_first=job is searching[0])
    springs = [(j, j.rule) for j in jobs.pushes if isinstance(j.rule, Spring)]
    for spring, rule in springs:
        if not (spring.body.is_gone or spring.target.is_gone):
            start, end = spring.body.getXY(), spring.target.getXY()
            width = min(max(spring.body.size * 0.28, rule.length / 20, 4 * unit), 22 * unit)
            is_plain = len(springs) > _MOST_COILS
            canvas.path((start, end) if is_plain else _coil(start, end, width), "platinum", 1.1)
            _pin(canvas, spring.target, run)
    for tie in jobs.joints.values():
        if not (tie.body.is_gone or tie.target.is_gone) and isinstance(tie.rule, Rod):
            start, end = tie.body.getXY(), tie.target.getXY()
            if tie.rule.do == "rod":
                canvas.line(start, end, "muted", 2.2)
            else:
                canvas.path(_hanging(start, end, tie.rule.length, run.world.up), "gold", 1.2)
            _pin(canvas, tie.target, run)
    aims: dict[Body, float] = {}
    for act in islice(jobs.acts, _MOST_TRACKS):
        if not act.body.is_gone:
            _cannon(canvas, act.body, act.rule, run, unit, aims)
    for gun, angle in aims.items():
        canvas.sprite("cannon_barrel", gun.getXY(), gun.size, angle)


def _earth(canvas: Canvas, points: Sequence[Place], depth: float) -> None:
    """A band under what can be stood on."""
    for (x0, y0), (x1, y1) in pairwise(points[:_MOST_CELLS]):
        if abs(y1 - y0) < 3 * abs(x1 - x0):
            canvas.polygon([(x0, y0), (x1, y1), (x1, y1 + depth), (x0, y0 + depth)], "faint", 0.7)


def _grid(canvas: Canvas, grid: Grid, extent: Extent, has_backdrop: bool) -> None:
    if extent.size <= _MOST_CELLS:
        for cell in extent.cells():
            corners = grid.outline(cell)
            canvas.path([*corners, corners[0]], "faint", 0.6)
    if len(grid.blocked) > _MOST_CELLS:
        for side in grid.walls():
            canvas.line(*side, "muted")
        return
    for cell in sorted(grid.blocked):
        corners = grid.outline(cell)
        if not has_backdrop:
            canvas.polygon(corners, "muted", 0.6)
        canvas.wall([*corners, corners[0]])


def _search(
    canvas: Canvas, grid: Grid, body: Body, rule: Navigate, run: Run, is_first: bool
) -> None:
    """The cells that A* looked at, its frontier, and the way that is left."""
    if is_first and rule.planned:
        canvas.keep(_looked_at, grid, run.world.search(*rule.planned))
    if rule.way:
        canvas.path([body.getXY(), *map(grid.centre, rule.way)], body.color, 2 if is_first else 1)


def _looked_at(canvas: Canvas, grid: Grid, search: Search) -> None:
    shades: list[tuple[list[tuple[int, int]], Color, float]]
    shades = [(list(search.visited), "blue", 0.16), (list(search.frontier), "gold", 0.3)]
    for cells, color, opacity in shades:
        for cell in cells[-_MOST_CELLS // 3 :]:
            centre = CVector(*grid.centre(cell))
            inset = [centre.lerp(CVector(*corner), 0.88) for corner in grid.outline(cell)]
            canvas.polygon(inset, color, opacity)


def _track(canvas: Canvas, job: Job[Drive], has_room: bool) -> None:
    body, rule = job.body, job.rule
    if isinstance(rule, Circle):
        if has_room and body.sprite == LOOKS["car"].sprite:
            canvas.ring(rule.centre, rule.radius, body.size * 0.8, "faint")
        canvas.circle(rule.centre, rule.radius, "muted", width=0.7, dashed=has_room)
    elif isinstance(rule, Curve):
        points = bezier_path(tuple(rule.origin + point for point in rule.points))
        canvas.path(points, body.color, 0.8, dashed=has_room)
    elif isinstance(rule, Tween):
        canvas.line(rule.origin, job.target.getXY(), "faint", 1.5)
        canvas.dot(job.target.getXY(), "muted", 0.8)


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


def _pin(canvas: Canvas, end: Body, run: Run) -> None:
    if end.name not in run.cast.bodies:
        canvas.dot(end.getXY(), "muted", 1.7)
        canvas.dot(end.getXY(), "text", 0.7)


def _cannon(
    canvas: Canvas, body: Body, rule: object, run: Run, unit: float, aims: dict[Body, float]
) -> None:
    """A body that looks like a cannon is aimed. A projectile that has none is given one."""
    is_cannon = LOOKS["cannon"].sprite
    if isinstance(rule, Emit) and body.sprite == is_cannon:
        aims.setdefault(body, rule.aim.angle())
    elif isinstance(rule, Launch) and not body.plan.template:
        gun = run.cast.bodies.get(rule.to) if isinstance(rule.to, str) else None
        angle = run.world.up * rule.angle
        if gun and gun.sprite == is_cannon:
            aims[gun] = angle
        elif not gun and (rule.again or body.sprite == LOOKS["cannonball"].sprite):
            size = min(max(body.size * 5, 44 * unit), 70 * unit)
            canvas.sprite("cannon_barrel", rule.cannon, size, angle)
            canvas.sprite(is_cannon, rule.cannon, size)

"""A world's scenery, each thing drawn as what it is. The bodies themselves are drawn on top."""

from collections.abc import Container, Sequence
from itertools import islice, pairwise

from game.physics.bezier import bezier_path
from game.physics.grid import Extent, Grid, Search
from game.physics.vector import CVector
from game.rules import Circle, Curve, Emit, Launch, Navigate, Tween
from game.rules.rule import Drive
from game.sandbox.body import Body
from game.sandbox.jobs import Job
from game.sandbox.joint_drawing import draw_fastenings, draw_mounts
from game.sandbox.link_drawing import draw_links
from game.sandbox.run import Run
from game.sandbox.vocabulary import LOOKS
from game.sandbox.walls import line_of
from game.sandbox.world import Place, WallPlan
from game.sim.canvas import Canvas, Color, View
from game.sim.units import WORLD_WIDTH

_CLOTH = 24, 122, 84
_MOST_CELLS = 1500  # drawn one by one
_MOST_ROADS, _MOST_TRACKS = 3, 40


def pixel_of(view: View) -> float:
    """What a pixel of a world in pixels would be, in a view of this size."""
    return max(view.max_x - view.min_x, (view.max_y - view.min_y) * 16 / 9) / WORLD_WIDTH


def draw_world(canvas: Canvas, run: Run, view: View) -> None:
    """What never moves comes first, so that its picture can be kept."""
    unit = pixel_of(view)
    jobs, grid = run.jobs, run.world.grid
    if grid:
        canvas.keep(_grid, grid, run.world.extent, bool(run.plan.backdrop))
    wires = {job.rule.to for job in jobs.joints.values() if job.rule.aims_at_a_wall}
    has_earth = run.world.gravity and not run.plan.backdrop
    depth = -run.world.up * 12 * unit if has_earth else 0
    canvas.keep(_walls, run.plan.walls, wires, depth)
    drives = [job for job in jobs.drives if not job.body.is_gone]
    searching = [job for job in drives if isinstance(job.rule, Navigate)]
    for job in drives[:_MOST_TRACKS]:
        _track(canvas, job, has_room=len(drives) <= 3 * _MOST_ROADS)
    # While a class predicts, the way would be the answer.
    for job in searching[:_MOST_TRACKS] if canvas.shows_answers or run.frames else ():
        if grid and isinstance(job.rule, Navigate):
            _search(canvas, grid, job.body, job.rule, run, is_first=job is searching[0])
    draw_mounts(canvas, run)
    draw_links(canvas, run, unit, in_front=False)
    aims: dict[Body, float] = {}
    for act in islice(jobs.acts, _MOST_TRACKS):
        if not act.body.is_gone:
            _cannon(canvas, act.body, act.rule, run, unit, aims)
    for gun, angle in aims.items():
        canvas.sprite("cannon_barrel", gun.getXY(), gun.size, angle)


def draw_over_bodies(canvas: Canvas, run: Run, view: View) -> None:
    """What the bodies would hide."""
    draw_links(canvas, run, pixel_of(view), in_front=True)
    draw_fastenings(canvas, run)


def _walls(
    canvas: Canvas, walls: Sequence[WallPlan], wires: Container[object], depth: float
) -> None:
    for wall in walls:
        line = line_of(wall)
        if wall.values.get("cloth"):
            canvas.polygon(line, _CLOTH)
        if wall.name in wires:
            canvas.path(line, "platinum", 1.4)
        elif wall.values.get("one_way"):
            canvas.ledge(line)
        else:
            if depth and line[0] != line[-1]:
                (_bed if wall.values.get("smooth") else _earth)(canvas, line, depth)
            canvas.wall(line, str(wall.values.get("material", "")), bool(wall.values.get("ground")))


def _bed(canvas: Canvas, points: Sequence[Place], depth: float) -> None:
    """A band that keeps to one side of a track, and so goes round the outside of a loop."""
    depth *= 0.6 if points[0][0] < points[-1][0] else -0.6
    ways = zip((points[0], *points), (*points[1:], points[-1]), strict=False)
    under = [
        (CVector(*after) - before).rotated(90).withLength(depth) + point
        for point, (before, after) in zip(points, ways, strict=True)
    ]
    for top, bottom in islice(zip(pairwise(points), pairwise(under), strict=True), _MOST_CELLS):
        canvas.polygon([*top, *reversed(bottom)], "faint")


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
    """The way that is left. Outside a game, also the cells that A* looked at, and its frontier."""
    if is_first and rule.planned and not run.plan.challenge:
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

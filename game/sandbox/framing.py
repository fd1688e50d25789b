"""What of a world to keep in view. In metres that is the action, at whatever scale it is."""

import copy
import math
from collections.abc import Container, Iterable, Iterator
from itertools import islice

from game.physics.hits import nearest_on
from game.physics.vector import CVector
from game.rules import RULES, Attract, Circle, Curve, Hinge, Rail, Rod, Slider, Spring, Tween, Weld
from game.sandbox.body import Body
from game.sandbox.run import Run
from game.sandbox.walls import line_of
from game.sim.canvas import View
from game.sim.inputs import Inputs
from game.sim.units import WORLD_HEIGHT, WORLD_WIDTH

Spot = tuple[float, float, float]  # x, y, and a radius round it

_EMPTY = View(-8, -1, 8, 8)
_AHEAD = 90  # frames of a straight run that the first view has room for
_MOST_TRIED = 12  # bodies
_MOST_PAUSES = 10  # of the engine's, each after some 10 ms of work: then the trial gives up
_ROOM = 0.3  # of the view: how much further than it must it grows, so that it seldom has to
_NEWEST = 30  # bodies, which may have come in the last frame
_WIDE = WORLD_WIDTH / WORLD_HEIGHT
_FOLLOWED_WIDTH = 12.0  # metres round a small body, unless the whole world is smaller
_LAG_KEPT = 0.85, 0.95  # of the camera's lag, along x and y, from one frame to the next
_MOST_LAG = 0.25  # of the view's height
_WHOLE = 1.6  # times the size of the action: a wall that is no larger is shown whole


class Framing:
    """The view only grows, and only by steps, so that the picture is steady.

    If the world names a body to follow, the view keeps its size, and travels by `shift`.
    """

    def __init__(self, run: Run) -> None:
        self.view, self.shift = View(0, 0, WORLD_WIDTH, WORLD_HEIGHT), CVector()
        self._frames = run.frames
        self._followed = ""
        self._home: CVector | None = None  # where that body was when the view was made for it
        if run.plan.in_view:
            self.view = _round([(x, y, 0) for x, y in run.plan.in_view])
        elif run.world.in_metres:
            spots = _action(run)
            self.view = _round(spots + list(_scenery(run, _round(spots))), margin=0.08)
        self._travel(run, is_new_frame=False)
        self._shrink(run, run.cast.bodies.values())

    def follow(self, run: Run) -> None:
        is_new_frame, self._frames, before = run.frames != self._frames, run.frames, self.view
        self._travel(run, is_new_frame)
        if not run.world.in_metres:
            return
        if self._home is None:
            strays = run.space.strays(self.view[:4])
            self._grow(run, [body for body in strays if body.name in run.cast.bodies])
        everyone = run.cast.bodies.values()
        is_steady = is_new_frame and self.view == before
        self._shrink(run, islice(reversed(everyone), _NEWEST) if is_steady else everyone)

    def _travel(self, run: Run, is_new_frame: bool) -> None:
        """The camera lags a little, and more so up and down, so that a bump does not shake it."""
        if run.plan.follow != self._followed:
            self._followed, self._home, self.shift = run.plan.follow, None, CVector()
            if not run.world.in_metres:
                self.view = View(0, 0, WORLD_WIDTH, WORLD_HEIGHT)
        for body in run.cast.named(self._followed)[:1] if self._followed else ():
            if self._home is None:
                self.view, self._home = _about(body, run, self.view), body.getXY()
            lag = body.getXY() - self._home - self.shift
            left = CVector(lag.x * _LAG_KEPT[0], lag.y * _LAG_KEPT[1]) if is_new_frame else lag
            self.shift += lag - left.limited(_MOST_LAG * (self.view.max_y - self.view.min_y))

    def _grow(self, run: Run, bodies: Iterable[Body]) -> None:
        left, low, right, high = self.view[:4]
        # What a fountain spills would be followed for ever, so copies count only early on.
        counted = (b for b in bodies if run.frames < 2 * _AHEAD or not b.plan.template)
        strays = [
            spot
            for body in counted
            if _is_outside(body, self.view)
            for spot in _outline(body, body.size / 2)
        ]
        if strays:
            need = _round([*strays, (left, low, 0), (right, high, 0)])
            room = _ROOM * max(need.max_x - need.min_x, need.max_y - need.min_y)
            self.view = View(
                need.min_x - room * (need.min_x < left),
                need.min_y - room * (need.min_y < low) / 2,
                need.max_x + room * (need.max_x > right),
                need.max_y + room * (need.max_y > high) / 2,
            )

    def _shrink(self, run: Run, bodies: Iterable[Body]) -> None:
        """A body whose size was not given, and does not matter, is not drawn over a tiny world."""
        largest = max(self.view.max_x - self.view.min_x, self.view.max_y - self.view.min_y) / 10
        for body in bodies if largest < 2 and run.world.in_metres else ():
            if _is_a_point(body):
                body.size = min(2 * body.radius, largest)


def _is_outside(body: Body, view: View) -> bool:
    """A particle's centre, or any part of a rigid body."""

    def holds(x: float, y: float, r: float) -> bool:
        return view.min_x + r <= x <= view.max_x - r and view.min_y + r <= y <= view.max_y - r

    if holds(body.mX, body.mY, body.radius * body.is_rigid):
        return False
    return not (body.is_rigid and all(holds(*spot) for spot in _outline(body, body.radius)))


def _about(body: Body, run: Run, whole: View) -> View:
    """A view for following a body. Where things fall, it has more sky than ground."""
    width = max(whole.max_x - whole.min_x, (whole.max_y - whole.min_y) * _WIDE)
    has_weight = body.steady_push.y != 0
    if run.world.in_metres and has_weight:
        width = max(14 * body.radius, min(width, _FOLLOWED_WIDTH), 1.5 * body.getVelXY().length())
    x, y = body.getXY() + (0, run.world.up * has_weight * width / _WIDE / 8)
    if has_weight and not run.world.in_metres:  # so that dropping a jumper does not move the view
        x = min(max(WORLD_WIDTH / 2, body.mX - 0.15 * width), body.mX + 0.35 * width)
        y = min(max(WORLD_HEIGHT / 2, body.mY - 0.35 * WORLD_HEIGHT), y)
    return View(x - width / 2, y - width / _WIDE / 2, x + width / 2, y + width / _WIDE / 2)


def _outline(body: Body, radius: float) -> list[Spot]:
    """A long plank takes much less room than the circle round it."""
    corners = [(*body.place_of(corner), 0.0) for corner in body.outline.corners]
    return corners or [(body.mX, body.mY, radius)]


def _is_a_point(body: Body) -> bool:
    return not (body.is_rigid or "size" in body.plan.values or body.solid or body.group)


def _action(run: Run) -> list[Spot]:
    """Where things will go. A long flight is tried out first: a bullet may be stopped at once."""
    bodies = run.cast.bodies.values()
    sure = [spot for body in bodies for spot in _foreseen(body, run)]
    roped = _on_ropes(run)
    flights = [spot for b in bodies if _is_free(b, run, roped) for spot in _flight(b, run)]
    guess = sure + flights
    if _size(guess) > 2 * _size(sure) and _can_be_tried(run):
        tried = sure + _tried(run)
        if _size(guess) > 2 * _size(tried):
            return tried
    return guess


def _can_be_tried(run: Run) -> bool:
    """Not a crowd, which takes too long; nor what a player, or a student's rule, has a say in."""
    bodies = run.cast.bodies.values()
    is_ours = all(type(rule) in RULES.values() for body in bodies for rule in body.rules)
    return is_ours and len(bodies) <= _MOST_TRIED and not run.plan.challenge


def _tried(run: Run) -> list[Spot]:
    """Where the bodies of a copy go; and from there, those that are still falling freely."""
    trial, spots, most = copy.deepcopy(run), [], run.space.long_pauses + _MOST_PAUSES
    bodies = list(trial.cast.bodies.values())
    for _frame in range(_AHEAD):
        if any(trial.space.long_pauses > most for _pause in trial.advance(Inputs(), None)):
            break
        spots += [spot for body in bodies for spot in _outline(body, _radius(body))]
        if len(trial.cast.bodies) > _MOST_TRIED:
            break
    falling = [b for b in bodies if b.mAccelY < 0 and not b.state.is_held and _is_free(b, trial)]
    return spots + [spot for body in falling for spot in _flight(body, trial)]


def _size(spots: list[Spot]) -> float:
    view = _round(spots)
    return max(view.max_x - view.min_x, view.max_y - view.min_y)


def _radius(body: Body) -> float:
    return 0 if _is_a_point(body) else body.radius


def _on_ropes(run: Run) -> set[str]:
    """The pulleys, and what hangs at the far ends of their ropes."""
    ropes = (job for job in run.jobs.joints.values() if job.rule.over)
    return {name for job in ropes for name in (*job.rule.over, job.target.name)}


def _is_free(body: Body, run: Run, roped: Container[str] = ()) -> bool:
    ties = [rule for rule in body.rules if isinstance(rule, Rod | Spring | Attract | Tween)]
    is_tied = any(run.cast.target(body, rule) not in (None, body) for rule in ties)
    is_fastened = any(isinstance(rule, Hinge | Weld | Slider | Rail) for rule in body.rules)
    return body.is_movable() and not (is_tied or is_fastened or body.name in roped)


def _foreseen(body: Body, run: Run) -> Iterator[Spot]:
    """Where it is, and where its rules will plainly take it."""
    here, radius = body.getXY(), _radius(body)
    yield from _outline(body, radius)
    for rule in body.rules:
        if isinstance(rule, Curve):
            yield from ((*rule.origin + point, radius) for point in rule.points)
        elif isinstance(rule, Circle):
            yield *rule.centre, rule.radius + radius
        elif isinstance(rule, Hinge) and rule.to is None:
            yield from _swing(body, rule, run)
        elif isinstance(rule, Rail):
            yield from ((x, y, radius) for x, y in line_of(run.cast.walls[str(rule.to)]))
        elif isinstance(rule, Slider):
            way = CVector.fromAngle(rule.angle, 3 * radius)
            yield from ((*here + way * side, 0) for side in (-1, 1))
        elif rule.over and (job := run.jobs.joints.get((body.name, rule.name))):
            yield from _hoisted(body, job.target, run.cast.named(rule.over[-1])[0], run)
            yield from _hoisted(job.target, body, run.cast.named(rule.over[0])[0], run)
        elif (target := run.cast.target(body, rule)) and target is not body:
            (x, y), distance = target.getXY(), math.dist(target.getXY(), here)
            yield x, y, distance * (isinstance(rule, Attract) and target.mass >= body.mass)
            if isinstance(rule, Rod) and not target.is_movable():
                yield from ((x + side * (here.x - x), here.y, radius) for side in (-1, 1))
                yield x, y - rule.length * bool(run.world.gravity), radius
            elif isinstance(rule, Spring) and rule.stiffness and not target.is_movable():
                rest = target.getXY() + (here - (x, y)).withLength(rule.length)
                weight = CVector(0, run.world.gravity * body.mass / rule.stiffness)
                yield *(rest - weight * (not body.state.is_held)) * 2 - here, radius


def _swing(body: Body, hinge: Hinge, run: Run) -> Iterator[Spot]:
    """What hangs from a pin swings under it, and what is spun goes all the way round."""
    pin = body.place_of((hinge.at_x, hinge.at_y))
    reach = max(math.dist(pin, spot[:2]) + spot[2] for spot in _outline(body, body.radius))
    if body.mSpin or hinge.motor_torque or not run.world.gravity:
        yield *pin, reach
    elif math.dist(pin, body.getXY()) > reach / 4:
        yield from ((2 * pin.x - x, y, r) for x, y, r in _outline(body, body.radius))
        yield pin.x, max(pin.y - reach, _floor(run, pin.y)), 0


def _hoisted(body: Body, other: Body, its_pulley: Body, run: Run) -> Iterator[Spot]:
    """One end of a rope can go down as far as the other can go up."""
    if body.is_movable() and other.is_movable() and run.world.gravity:
        drop = math.dist(other.getXY(), its_pulley.getXY())
        yield body.mX, max(body.mY - drop - _radius(body), _floor(run, body.mY)), 0


def _floor(run: Run, under: float) -> float:
    heights = (y for wall in run.plan.walls for _x, y in wall.points if y < under)
    return min(heights, default=-math.inf)


def _flight(body: Body, run: Run) -> Iterator[Spot]:
    """Until it comes down to the lowest wall, or to y = 0; or else a little way."""
    radius = body.outline.size / 2 if body.is_rigid else _radius(body)
    floor = min((y for wall in run.plan.walls for _x, y in wall.points), default=0)
    height, rise, fall = max(body.mY - radius - floor, 0), body.mVelY, -body.mAccelY
    lands = (rise + math.sqrt(rise * rise + 2 * fall * height)) / fall if fall > 0 else 0
    ahead = _AHEAD * run.world.step
    time = lands if body.mAccelY < 0 < lands < 20 * ahead and not body.state.is_held else ahead
    slowing = -body.getAccelXY().dot(body.getVelXY())
    if slowing > 0 and body.state.is_held:
        time = min(time, body.getVelXY().dot(body.getVelXY()) / slowing)
    root = run.space.world.nodes[0] if run.space.world.counts.nodes and body.solid else None
    box = root and (root.left, root.right, root.bottom, root.top)
    for t in (time / 2, time):
        x, y = body.getXY() + (body.getVelXY() + body.getAccelXY() * (t / 2)) * t
        if box and box[0] < body.mX < box[1]:  # walls on both sides may well keep it in
            x, y = min(max(x, box[0]), box[1]), max(y, box[2])
            y = min(y, box[3]) if body.mY < box[3] and body.mAccelY >= 0 else y
        yield x, y, radius


def _scenery(run: Run, action: View) -> Iterator[Spot]:
    size = max(action.max_x - action.min_x, action.max_y - action.min_y)
    middle = CVector(action.min_x + action.max_x, action.min_y + action.max_y) / 2
    for wall in run.plan.walls:
        whole = _round([(x, y, 0) for x, y in line_of(wall)])
        is_small = max(whole.max_x - whole.min_x, whole.max_y - whole.min_y) <= _WHOLE * size
        if is_small or len(wall.points) > 2 or not run.cast.bodies:
            yield from ((x, y, 0) for x, y in line_of(wall))
        elif wall.points[0] != wall.points[1]:
            yield *nearest_on(wall.points[0], wall.points[1], middle), 0
    if grid := run.world.grid:
        yield from ((*grid.centre(cell), grid.spacing) for cell in grid.blocked)


def _round(spots: list[Spot], margin: float = 0.0) -> View:
    spots = [spot for spot in spots if sum(map(abs, spot)) < 1e25]
    if not spots:
        return _EMPTY
    left, right = min(x - r for x, _y, r in spots), max(x + r for x, _y, r in spots)
    low, high = min(y - r for _x, y, r in spots), max(y + r for _x, y, r in spots)
    radius = max(r for _x, _y, r in spots)
    size = max(right - left, high - low)
    # One body alone has no action to show, so it is given some room.
    is_alone = size <= 2 * radius * 1.001 and len({spot[:2] for spot in spots}) == 1
    pad = (size * 2 or 4) if is_alone and margin and len(spots) < 4 else size * margin
    return View(left - pad, low - pad, right + pad, high + pad)

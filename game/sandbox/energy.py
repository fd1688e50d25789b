"""Where a world's energy is, and where it has come from.

In each frame, work put in = energy gained + heat. The energy is read from the bodies, and the work
is force × distance for all that pushes from outside. So the heat is what is left.
"""

import math
from typing import NamedTuple

from game.engine.constraints import ANGLE, BRAKE, MOTOR
from game.physics.vector import CVector
from game.rules import Attract, Drag, Fall, Force, Formula, Spring
from game.sandbox.body import Body
from game.sandbox.named_forces import forces_met
from game.sandbox.run import Run

MOST_BODIES = 40  # with more, keeping the account would slow every frame


class Energies(NamedTuple):
    kinetic: float
    rotational: float
    gravitational: float  # zero at y = 0, or infinitely far from what attracts
    elastic: float


class Effort(NamedTuple):
    """A force from outside, and where it acts. Of a twist, x is the torque and the angle."""

    force: CVector
    place: CVector
    # "smoothly"; "each frame", if it is steady within one; or "suddenly", as a motor's may.
    changes: str = "smoothly"


class Account:
    """What is fixed or driven is outside: it has no energy here, but it can do work."""

    def __init__(self, run: Run) -> None:
        self.is_kept = run.world.in_metres
        self.heat = self.work = 0.0
        self.is_rough = False  # some heat may have been counted as less work
        self._last = self.at_first = math.nan
        self._efforts: dict[object, Effort] = {}
        self._names: list[str] = []
        self.open_frame(run)

    def open_frame(self, run: Run) -> None:
        """What has changed between two frames, such as a mass, is someone's work."""
        self.is_kept &= len(run.cast.bodies) <= MOST_BODIES
        if not self.is_kept:
            return
        now = sum(energies_of(run))
        if run.frames:
            self.work += now - self._last
        else:
            self.at_first = now
        self._last, self._efforts, self._names = now, _efforts(run), list(run.cast.bodies)

    def close_frame(self, run: Run, is_handled: bool) -> None:
        if not self.is_kept:
            return
        now, efforts, heat = sum(energies_of(run)), _efforts(run), 0.0
        gain, self._last = now - self._last, now
        if _can_make_heat(run):
            is_alike = efforts.keys() == self._efforts.keys() and self._names == [*run.cast.bodies]
            if is_alike and not is_handled:
                work = sum(_work(self._efforts[key], effort) for key, effort in efforts.items())
                heat = max(work - gain, -self.heat if _are_smooth(efforts) else 0.0)
            self.is_rough |= is_handled or not (is_alike and _are_smooth(efforts))
        self.heat += heat
        self.work += gain + heat


def is_inside(body: Body) -> bool:
    return not (body.fixed or body.drive)


def energies_of(run: Run) -> Energies:
    world = run.world
    kinetic = rotational = gravitational = elastic = 0.0
    for body in filter(is_inside, run.cast.bodies.values()):
        state = body.state
        kinetic += body.mass * (state.vx * state.vx + state.vy * state.vy) / 2
        rotational += body.mass * body.outline.gyration * state.spin * state.spin / 2
        gravitational += body.mass * world.gravity * state.y
    pairs: dict[tuple[str, ...], float] = {}
    for job in run.jobs.pushes:
        body, rule = job.body, job.rule
        if body.is_gone or job.target.is_gone:
            continue
        if isinstance(rule, Attract):
            for other in run.cast.named(rule.to):
                if other is not body:
                    pairs[tuple(sorted((body.name, other.name)))] = rule.energy_with(body, other)
        elif isinstance(rule, Fall):
            gravitational += rule.energy(body, job.target, world)
        elif isinstance(rule, Spring):
            elastic += rule.energy(body, job.target, world)
    return Energies(kinetic, rotational, gravitational + sum(pairs.values()), elastic)


def _work(before: Effort, after: Effort) -> float:
    """Where the force is in doubt the lesser is taken, so that no heat is made up."""
    moved = after.place - before.place
    first, last = before.force.dot(moved), after.force.dot(moved)
    if after.changes == "suddenly":
        return min(first, last)
    return last if after.changes == "each frame" else (first + last) / 2


def _are_smooth(efforts: dict[object, Effort]) -> bool:
    return all(effort.changes != "suddenly" for effort in efforts.values())


def _efforts(run: Run) -> dict[object, Effort]:
    efforts = _pushes(run) | _motors(run)
    for body in run.cast.bodies.values():
        if body.drive:
            against = sum((force.vector for force in forces_met(body, run)), CVector())
            efforts[body.name] = Effort(-against, body.getXY(), "suddenly")
        elif body.state.torque:
            efforts[body.name] = Effort(CVector(body.state.torque, 0), CVector(body.state.angle, 0))
    return efforts


def _pushes(run: Run) -> dict[object, Effort]:
    efforts: dict[object, Effort] = {}
    for job in run.jobs.pushes:
        body, rule = job.body, job.rule
        if isinstance(rule, Attract | Fall | Spring) or body.is_gone:
            continue
        place = body.place_of(rule.points()[0])
        if isinstance(rule, Drag):  # only a wind does work; the rest of a drag is heat
            if not (rule.wind_x or rule.wind_y):
                continue
            place = CVector(rule.wind_x, rule.wind_y) * run.world.time
        if type(rule) in (Drag, Force, Formula):  # asking these again changes nothing
            efforts[job.key] = Effort(rule.push(body, job.target, run.world) * body.mass, place)
        else:
            changes = "suddenly" if job.key in run.jobs.scripts else "each frame"
            efforts[job.key] = Effort(run.jobs.last_push(job) * body.mass, place, changes)
    return efforts


def _motors(run: Run) -> dict[object, Effort]:
    """One that only holds still is a brake, and makes heat."""
    efforts: dict[object, Effort] = {}
    for key, job in run.jobs.joints.items():
        found = vars(job.rule).get("motor_speed") and run.space.connections.joint(key)
        for c in found[1] if found else ():
            if c.role == MOTOR and c.kind != BRAKE:
                a, b = run.space.world.bodies[c.a], run.space.world.bodies[c.b]
                along = c.normal_x * (a.x - b.x) + c.normal_y * (a.y - b.y)
                gone = c.sign * (a.angle - b.angle) if c.kind == ANGLE else along
                efforts[key] = Effort(CVector(c.force, 0), CVector(gone, 0), "suddenly")
    return efforts


def _can_make_heat(run: Run) -> bool:
    rules = (job.rule for job in run.jobs.pushes)
    is_damped = any(isinstance(r, Drag) or (isinstance(r, Spring) and r.damping) for r in rules)
    can_touch = any(body.solid or body.group for body in run.cast.bodies.values())
    return is_damped or can_touch or bool(run.jobs.joints)

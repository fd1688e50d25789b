"""Noticing the collisions in a running world, so that they can be heard and seen.

This only reads the world, and is no part of it: a run is the same whether it is watched or not.
The engine keeps no list of impulses. So we look for a body whose velocity has changed suddenly,
since impulse = mass × change of velocity, and only then ask what it has struck.
"""

import math
from heapq import nlargest
from typing import NamedTuple

from game.engine.constraints import Constraint
from game.engine.numbering import first_contact_of
from game.physics.clock import FPS
from game.physics.vector import CVector
from game.sandbox.body import Body
from game.sandbox.drawing import pixel_of
from game.sandbox.line_up import for_each_line_up
from game.sandbox.run import Run
from game.sandbox.sandbox import Sandbox
from game.sim.scene import Scene
from game.sim.units import WORLD_WIDTH

REMEMBERED_FOR = 30  # frames
MOST_WATCHED = 64  # bodies in one frame; a larger crowd takes turns
MOST_AT_ONCE = 3  # collisions in one frame, the hardest
_MOST_REMEMBERED = 14
_LONGEST_STEP = 12  # frames; a longer one is a jump along the timeline
_FAINTEST = 0.04  # of a hard collision's change of velocity, or of its impulse


class Collision(NamedTuple):
    frame: int
    at: CVector
    normal: CVector  # out of what was struck
    strength: float  # its impulse, where 1 is a hard one in this world; never more than 1
    material: str


class _Motion(NamedTuple):
    vx: float
    vy: float
    spin: float
    ax: float
    ay: float
    alpha: float


class Collisions:
    """A *hard* collision stops a body of the usual mass that would cross the view in a second.

    So it means the same in pixels and in metres, and for marbles or for wagons.
    """

    def __init__(self) -> None:
        self.recent: list[Collision] = []  # oldest first
        self._frame, self._time, self._turn = 0, 0.0, 0
        self._before: dict[str, _Motion] = {}

    def follow(self, scene: Scene) -> list[Collision]:
        """Returns those that have happened since the last call."""
        frames = scene.frame - self._frame
        if not frames or not isinstance(scene, Sandbox):
            return []
        fresh = []
        if 0 < frames <= _LONGEST_STEP:
            fresh = self._find(scene, frames)
            kept = [each for each in self.recent if scene.frame - each.frame < REMEMBERED_FOR]
            self.recent = [*kept, *fresh][-_MOST_REMEMBERED:]
        else:
            self.recent = []
        self._frame, self._time = scene.frame, scene.running.world.time
        self._watch_next(scene)
        return fresh

    def _watch_next(self, scene: Sandbox) -> None:
        solids = _solids_of(scene.running)
        turns = math.ceil(len(solids) / MOST_WATCHED) or 1
        self._turn += 1
        self._before = {}
        for body in solids[self._turn % turns :: turns]:
            if (state := body.state).inverse_mass > 0:
                self._before[body.name] = _Motion(
                    state.vx, state.vy, state.spin, state.ax, state.ay, state.alpha
                )

    def _find(self, scene: Sandbox, frames: int) -> list[Collision]:
        bodies, step = scene.running.cast.bodies, scene.running.world.step
        hard_speed = pixel_of(scene.view()) * WORLD_WIDTH / (FPS * step)
        watched = [bodies[name] for name in self._before if name in bodies]
        impulses = {}
        for body in watched:
            change = _sudden_change(body, self._before[body.name], frames * step)
            if change > _FAINTEST * hard_speed:
                impulses[body] = body.mass * change
        if not impulses:
            return []
        usual_mass = math.exp(sum(math.log(body.mass) for body in watched) / len(watched))
        hard_impulse = usual_mass * hard_speed
        found: dict[frozenset[int], Collision] = {}  # by its two bodies, which both feel it
        for body in nlargest(2 * MOST_AT_ONCE, impulses, key=impulses.__getitem__):
            strength = min(impulses[body] / hard_impulse, 1)
            if strength > _FAINTEST and (strike := _strike_of(scene, body, self._time)):
                contact, at = strike
                normal = CVector(contact.normal_x, contact.normal_y)
                collision = Collision(scene.frame, at, normal, strength, body.material)
                found.setdefault(frozenset((contact.a, contact.b)), collision)
        return list(found.values())[:MOST_AT_ONCE]


@for_each_line_up
def _solids_of(run: Run) -> list[Body]:
    return [body for body in run.cast.bodies.values() if body.solid]


def _sudden_change(body: Body, before: _Motion, time: float) -> float:
    """How much its velocity has changed, beyond what a steady force would explain."""
    state = body.state
    dx, dy, turn = state.vx - before.vx, state.vy - before.vy, state.spin - before.spin
    if not (dx or dy or turn):
        return 0.0
    arm = math.sqrt(body.outline.gyration)  # turns a change of spin into one of speed
    return min(
        math.hypot(dx - ax * time, dy - ay * time, (turn - alpha * time) * arm)
        for ax, ay, alpha in (before[3:], (state.push_x, state.push_y, 0), (0, 0, 0))
    )


def _strike_of(scene: Sandbox, body: Body, since: float) -> tuple[Constraint, CVector] | None:
    """The contact at which it was struck, and where. A jump or a rope's tug has none."""
    space, now = scene.running.space, scene.running.world.time
    strikes = []  # each is a contact, and how long ago it was struck
    for number, pair, _other in space.pairs_of(body):
        contacts = [
            space.world.contacts[first_contact_of(number) + n] for n in range(pair.contact_count)
        ]
        if pair.struck_at >= since and contacts:
            strikes.append((min(contacts, key=lambda c: c.gap), now - pair.struck_at))
        elif body.state.is_crowded and pair.is_solid:  # the soft solver notes no moments
            strikes += [(c, 0.0) for c in contacts if c.is_active and c.force > 0]
    if not strikes:
        return None
    contact, ago = max(strikes, key=lambda strike: strike[0].force)
    first = space.world.bodies[contact.a]
    point = CVector(contact.a_x, contact.a_y).rotated(math.degrees(first.angle - first.spin * ago))
    centre = CVector(first.x - first.vx * ago, first.y - first.vy * ago)
    return contact, centre + point - CVector(contact.normal_x, contact.normal_y) * contact.radius

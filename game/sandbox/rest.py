"""Telling when a try is over because nothing moves any more, and nothing is going to."""

import ast
import math

from game.physics.clock import FPS
from game.physics.vector import CVector
from game.sandbox.body import Body
from game.sandbox.drawing import pixel_of
from game.sandbox.sandbox import Sandbox
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan, RulePlan, World
from game.sim.canvas import View
from game.sim.expressions import condition, expression, literal

_STILL_FOR = 3 * FPS // 2  # frames; longer than a body that is respawned stays away
_LOOKS_EVERY = 6  # frames
_TWITCH = 0.5  # pixels of a world in pixels: so small a move is none
_SELF_STARTING = ("tween", "curve", "wander")  # rules that may set off again by themselves


class RestWatch:
    """Ask it after every frame of one run."""

    def __init__(self) -> None:
        self._places: dict[str, CVector] = {}
        self._since = 0  # the frame at which they were there
        self._tweaks: object = None
        self._view: View | None = None  # the first, since it grows round whatever falls out of it

    def is_at_rest(self, scene: Sandbox) -> bool:
        if scene.frame % _LOOKS_EVERY:
            return False
        self._view = self._view or scene.view()
        places, twitch = _places_in(scene, self._view), _TWITCH * pixel_of(self._view)
        is_as_it_was = places.keys() == self._places.keys() and all(
            math.dist(place, self._places[name]) < twitch for name, place in places.items()
        )
        if not is_as_it_was or scene.frame < self._since or scene.tweaks != self._tweaks:
            self._places, self._since, self._tweaks = places, scene.frame, dict(scene.tweaks)
        if scene.frame - self._since < _STILL_FOR:
            return False
        if _may_move_again(scene):
            self._since = scene.frame  # what a timer sets off needs a while to be seen moving
        return scene.frame > self._since


def _places_in(scene: Sandbox, view: View) -> dict[str, CVector]:
    """A corner of each body, so that turning counts. A wheel that spins on the spot does not."""
    return {
        body.name: body.place_of((body.outline.corners or [(0, 0)])[0])
        for body in scene.running.cast.bodies.values()
        if not (body.fixed or _has_fallen_out(body, scene, view))
    }


def _has_fallen_out(body: Body, scene: Sandbox, view: View) -> bool:
    """It is falling freely, out of sight and below every wall."""
    world = scene.running.world
    if world.gravity <= 0 or body.mVelY * world.up >= 0:
        return False
    height = body.mY * world.up + body.radius
    if height > min(view.min_y * world.up, view.max_y * world.up):
        return False
    walls = scene.running.plan.walls
    is_below = all(height < y * world.up for wall in walls for _x, y in line_of(wall))
    return is_below and not any(rule.do in ("spring", "rope") for rule in body.rules)


def _may_move_again(scene: Sandbox) -> bool:
    world, bodies = scene.running.plan, scene.running.cast.bodies.values()
    is_steered = scene.about.steer or scene.about.action or scene.keys_read()
    if is_steered or any(rule.to == "pointer" for body in bodies for rule in body.plan.rules):
        return True
    if any(_starts_by_itself(world, rule) for body in bodies for rule in body.plan.rules):
        return True
    lately = _STILL_FOR * scene.running.world.step
    return scene.time < _last_alarm(world) + lately


def _starts_by_itself(world: World, rule: RulePlan) -> bool:
    """Copies that are fixed, such as the dots of a trail, set nothing off."""
    made: BodyPlan | None = world.body(rule.what) if rule.what else None
    reads_time = any("time" in expression(text).names for text in rule.formulas.values())
    is_restless = rule.do in _SELF_STARTING or rule.values.get("again") or reads_time
    return rule.on and bool(is_restless or (made and not made.values.get("fixed")))


def _last_alarm(world: World) -> float:
    """The latest time that a rule, a measure or the win waits for; infinite if that is unclear."""
    texts = [rule.condition for body in world.bodies for rule in body.rules]
    texts += [measure.when for measure in world.measures]
    texts += [world.challenge.win] if world.challenge else []
    clocks = {"time"}
    for measure in world.measures:
        if not measure.when and clocks & set(expression(measure.read).names):
            clocks.add(measure.name)
    times = [0.0]
    for node in (node for text in texts if text for node in ast.walk(condition(text).tree)):
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        if isinstance(node, ast.Compare) and names & clocks:
            is_plain = isinstance(node.left, ast.Name) and node.left.id == "time"
            time = literal(node.comparators[-1]) if is_plain else None
            times.append(math.inf if time is None else time)
    return max(times)

"""What happens when the palette's things meet. Each is an ordinary touch, made once both are in."""

import math
from collections.abc import Collection
from dataclasses import replace

from game.sandbox import editing
from game.sandbox.names import Names
from game.sandbox.world import Challenge, MeasurePlan, TouchPlan, World
from game.text.language import Text, current_language
from game.text.phrases import tr
from game.ui.editor.bench import Bench

PLAYERS, GEMS, FLAGS = "players", "gems", "flags"
_TOUCHES = (
    TouchPlan(PLAYERS, "spikes", ("hurt",)),
    TouchPlan(PLAYERS, "enemies", ("hurt",)),
    TouchPlan("shots", "enemies", ("burst",), 10),
)
_MERCY = {"pixels": 60, "metres": 1}  # so that one spike does not take every life
_PIT = 200  # px below everything else: a player who falls so far is lost


def introduced(bench: Bench, world: World, new: Collection[str]) -> World:
    """`new` has the tags of what has just been put in."""
    known = Names(world).bodies

    def is_due(*tags: str) -> bool:
        return all(tag in known for tag in tags) and any(tag in new for tag in tags)

    for touch in _TOUCHES:
        is_there = any((t.who, t.meets) == (touch.who, touch.meets) for t in world.touches)
        if is_due(touch.who, touch.meets) and not is_there:
            world = _with_touch(world, touch)
    is_unclaimed = not any(touch.meets == GEMS for touch in world.touches)
    if is_unclaimed and (GEMS in new or is_due(PLAYERS, GEMS)):
        world = _with_a_collector(bench, world)
    if is_due(PLAYERS, FLAGS) and not world.challenge:
        goal = Challenge(f"{PLAYERS} touches {FLAGS}", _fallen(bench, world))
        world = replace(world, challenge=goal)
    return world


def _with_touch(world: World, touch: TouchPlan) -> World:
    if touch.points and not any(measure.read == "score" for measure in world.measures):
        label = Text({current_language(): tr("Score")})
        score = MeasurePlan(editing.fresh_name(world, "points"), "score", label=label)
        world = editing.put(world, score)
    if "hurt" in touch.then:
        world = replace(world, values={"mercy": _MERCY[world.units], **world.values})
    return replace(world, touches=(*world.touches, touch))


def _with_a_collector(bench: Bench, world: World) -> World:
    """The nearest that is steered, or that chases something."""
    gem = next(body for body in reversed(world.bodies) if GEMS in body.tags)
    roams = {"ease", "navigate", "circle", "curve", "walk", "keys", "seek", "wander"}
    movers = [
        body
        for body in world.bodies
        if not body.template and (PLAYERS in body.tags or any(r.do in roams for r in body.rules))
    ]
    if not movers:
        return world
    who = min(movers, key=lambda body: math.dist(bench.position(body), bench.position(gem)))
    return _with_touch(world, TouchPlan(who.name, GEMS, ("collect",), 10))


def _fallen(bench: Bench, world: World) -> str:
    """The condition that the player has gone down a pit."""
    if not world.values.get("gravity"):
        return ""
    player = next(body for body in world.bodies if PLAYERS in body.tags)
    heights = [y for wall in world.walls for _x, y in wall.points]
    heights += [body.start[1] for body in world.bodies if not body.template]
    if world.units == "pixels":
        return f"{player.name}.y > {round(max(heights)) + _PIT}"
    return f"{player.name}.y < {bench.tidy(min(heights) - _PIT * bench.pixel):g}"

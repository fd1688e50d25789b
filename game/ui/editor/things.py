"""The things on the palette, which work as soon as they are dropped.

Most are small worlds in assets/worlds/things. The stars are made here: they aim at what is near.
"""

import contextlib
import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.formats.code_files import Code
from game.formats.own_parts import read_part
from game.formats.shipped import thing_named
from game.gfx.ticks import round_step
from game.physics.clock import FPS
from game.rules import RULES
from game.rules.quantities import constants_of
from game.sandbox import editing
from game.sandbox.inserting import inserted, standing_height
from game.sandbox.metres import in_other_units, scaled_to_metres
from game.sandbox.vocabulary import LOOKS
from game.sandbox.world import BodyPlan, Place, RulePlan, World
from game.sim.backdrops import FROM_ABOVE
from game.sim.constant import Value
from game.sim.units import WORLD_WIDTH
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor import mounting
from game.ui.editor.bench import Bench
from game.ui.editor.meetings import GEMS, PLAYERS, introduced
from game.ui.editor.poses import SETTLES, laid_on_a_slope
from game.ui.editor.recipes import rule_for

Make = Callable[[Bench, World, Place], tuple[World, str]]  # gives the name of its main body too
Finish = Callable[[Bench, World, BodyPlan], World]

_SUN_MASS = 2
_LONGEST_LABEL = 8
_SLIDING = 0.08  # px/frame²: how fast a thing that is seen from above slows on the floor


class Thing(NamedTuple):
    name: str
    label: str
    tip: str
    sprite: str
    size: float  # px
    make: Make
    finish: Finish | None = None
    needs_gravity: bool = False
    aims: bool = False  # at something near, which is shown before it is dropped

    def added(self, bench: Bench, world: World, at: Place) -> tuple[World, str]:
        count = len(world.bodies)
        world, name = self.make(bench, world, at)
        if self.finish:
            world = self.finish(bench, world, world.body(name))
        tags = {tag for body in world.bodies[count:] for tag in body.tags}
        return introduced(bench, world, tags), name

    def drop(self, bench: Bench, at: Place) -> None:
        before = bench.names.parts
        world, name = self.added(bench, bench.world, at)
        bench.change(world)
        rules = getattr(bench.names.parts[name], "rules", ())
        if any(rule.rule_class.needs_a_body and rule.to in before for rule in rules):
            bench.playback.restart()  # a joint holds its two bodies as they are at the start
        bench.select(name)
        if self.needs_gravity and not world.values.get("gravity"):
            bench.playback.remark = tr("This needs gravity. Turn it up on the World page.")


def put_in(thing: World, bench: Bench, world: World, at: Place) -> tuple[World, str]:
    """A small world, at a size that suits the view and a pace that suits the gravity."""
    if thing.units == "pixels" and world.units == "metres":
        pixel = round_step(0.7 * bench.pixel)
        ours, theirs = (abs(float(w.values.get("gravity", 0))) for w in (world, thing))
        pace = math.sqrt(ours / (theirs * pixel)) if ours and theirs else FPS / 2
        thing = scaled_to_metres(thing, 1 / pixel, float(f"{pace:.1g}"))
    elif thing.units != world.units:
        thing = in_other_units(thing)
    if world.values.get("gravity") and not bench.body_at(bench.camera.to_screen(at)):
        at = at[0], bench.tidy(standing_height(world, thing, at, SETTLES * bench.pixel))
    world, names = inserted(world, thing, at)
    return laid_on_a_slope(bench, world, names[0]) if len(names) == 1 else world, names[0]


def own_thing(path: Path, code: Code) -> Thing:
    """A part that the user saved. If its file is damaged, dropping it says how."""

    def make(bench: Bench, world: World, at: Place) -> tuple[World, str]:
        return put_in(read_part(path, code), bench, world, at)

    looks: list[str] = []
    with contextlib.suppress(UserError):
        looks = [body.look for body in read_part(path, code).bodies]
    label = path.stem if len(path.stem) <= _LONGEST_LABEL else path.stem[: _LONGEST_LABEL - 1] + "…"
    sprite = LOOKS[looks[0]].sprite if looks else "part_wall"
    return Thing(path.stem, label, f"{path.name}.", sprite, 40, make)


def _file(name: str) -> Make:
    return lambda bench, world, at: put_in(thing_named(name), bench, world, at)


def _aimed(
    name: str, look: str, size: float, rules: str = "", tags: str = "", **given: Value
) -> Make:
    def make(bench: Bench, world: World, at: Place) -> tuple[World, str]:
        values = {"x": at[0], "y": at[1], "size": bench.tidy(size * bench.pixel), **given}
        if not _is_one_screen(world):
            values.pop("edge", None)
        fresh = editing.fresh_name(world, name)
        world = editing.put(world, BodyPlan(fresh, look, tuple(tags.split()), values))
        in_a_maze = world.grid is not None and bool(world.grid.blocked)
        for usual in rules.split():
            do = "navigate" if usual == "ease" and in_a_maze else usual  # or a wall would stop it
            world, rule = rule_for(bench, world, world.body(fresh), do)
            world = editing.add_rule(world, fresh, rule)
        return world, fresh

    return make


def _is_one_screen(world: World) -> bool:
    """Then its edges hold things in. Where things fall, only what can be seen holds them."""
    return world.units == "pixels" and not (world.values.get("gravity") or _is_wide(world))


def _is_wide(world: World) -> bool:
    across = [x for wall in world.walls for x, _y in wall.points] or [0]
    return world.units == "pixels" and max(across) - min(across) > 1.1 * WORLD_WIDTH


def _stays_in_view(bench: Bench, world: World, body: BodyPlan) -> World:
    """By the edges of a small world, or by the camera in a large one."""
    if _is_one_screen(world):
        return editing.put(world, replace(body, values={**body.values, "edge": "bounce"}))
    is_followed = PLAYERS in body.tags and _is_wide(world) and not world.follow
    return replace(world, follow=body.name) if is_followed else world


def _lies_about(bench: Bench, world: World, body: BodyPlan) -> World:
    """Seen from above, the floor slows its sliding and its turning."""
    if world.backdrop in FROM_ABOVE and world.backdrop != "space" and _is_one_screen(world):
        brake = RulePlan("brake", {"deceleration": _SLIDING})
        turning = RulePlan("motor", {"motor_speed": 0, "motor_torque": 0.5})
        body = replace(body, rules=(brake, turning))
    return _stays_in_view(bench, editing.put(world, body), body)


def _orbits(bench: Bench, world: World, body: BodyPlan) -> World:
    """At the speed for a circle, √(strength × mass ÷ r). The first planet brings a sun."""
    here, pixel = bench.position(body), bench.pixel
    sun = next((other for other in world.bodies if "suns" in other.tags), None)
    if sun is None:
        x, y = bench.place(here - (90 * pixel, 0))
        values = {"x": x, "y": y, "size": bench.tidy(56 * pixel), "mass": _SUN_MASS, "fixed": True}
        sun = BodyPlan(editing.fresh_name(world, "sun"), "sun", ("suns",), values)
    spoke = here - bench.position(sun)
    strength = float(constants_of(RULES["attract"], world.units)["strength"].default)
    speed = math.sqrt(strength * float(sun.values.get("mass", 1)) / max(spoke.length(), pixel))
    vx, vy = (float(f"{part:.4g}") for part in spoke.rotated(90).withLength(speed))
    planet = replace(body, values={**body.values, "vx": vx, "vy": vy})
    return editing.put(world, sun, replace(planet, rules=(RulePlan("attract", to=sun.name),)))


def _filed(
    name: str, label: str, tip: str, sprite: str, size: float, finish: Finish | None = None
) -> Thing:
    return Thing(name, label, tip, sprite, size, _file(name), finish)


def _made(
    name: str, label: str, tip: str, look: str, size: float, rules: str = "", **more: Value
) -> Thing:
    tags = str(more.pop("tags", ""))
    make = _aimed(name, look, size, rules, tags, **more)
    return Thing(name, label, tip, LOOKS[look].sprite, size, make, aims=bool(rules))


def _falling(thing: Thing) -> Thing:
    return thing._replace(needs_gravity=True)


# fmt: off
STARS = (
    _made("master", _("Master"), _("Walks to where you click, or with W A S D."), "master", 36,
          "walk", tags=PLAYERS, solid=True, edge="stop"),
    _made("dragon", _("Dragon"), _("Chases the body that you put it nearest to."), "dragon", 48,
          "ease", solid=True),
    _made("car", _("Car"), _("Circles the body that you put it near, or a place."), "car", 34,
          "circle", solid=True),
    _made("flyer", _("Flyer"), _("Follows a curve that you can bend."), "flyer", 34, "curve",
          solid=True),
    _made("cannon", _("Cannon"), _("Fires shot after shot."), "cannon", 40, "emit", fixed=True),
    _made("bird", _("Bird"), _("Flocks with other birds. Add several."), "bird", 24,
          "flock wander", solid=True, edge="wrap"),
)
PARTS = (
    _filed("crate", _("Crate"), _("Stacks, slides and topples."), "crate", 32, _lies_about),
    _filed("plank", _("Plank"), _("A ramp, a roof or a lever."), "thing_plank", 130, _lies_about),
    _filed("ball", _("Ball"), _("Rolls and bounces."), "ball", 22, _stays_in_view),
    _filed("weight", _("Weight"), _("Heavy. Drop it on a seesaw, or throw it at a tower."),
           "thing_weight", 38, _lies_about),
    _falling(_filed("seesaw", _("Seesaw"), _("Drop a weight on one end to throw the other up."),
                    "thing_seesaw", 200)),
    _filed("bouncer", _("Bouncer"), _("What lands on it goes back up as high."), "bouncer", 60),
    _falling(_filed("buggy", _("Buggy"), _("D and A drive it, and the camera follows."),
                    "thing_buggy", 70)),
    _filed("wheel", _("Wheel"), _("On a body, D and A drive it. In the open it is a pulley."),
           "wheel", 32, mounting.as_a_driven_wheel),
    _filed("thruster", _("Thruster"), _("Put it on a body. W fires it."), "thruster", 26,
           mounting.as_a_rocket),
)
FOR_GAMES = (
    _falling(_filed("jumper", _("Jumper"), _("A and D run, and W jumps. Draw walls to stand on."),
                    "jumper", 34, _stays_in_view)),
    _filed("ship", _("Ship"), _("W A S D fly it, and F fires."), "ship_platinum", 32,
           _stays_in_view),
    _filed("enemy", _("Enemy"), _("Patrols, and hurts the player. A shot bursts it."), "bug", 30),
    _filed("platform", _("Platform"), _("Goes to and fro, and carries what stands on it."),
           "thing_platform", 84),
    _filed("spike", _("Spike"), _("Costs the player a life."), "spike", 30),
    _filed("flag", _("Flag"), _("The player who reaches it wins."), "flag", 44),
    _made("gem", _("Gem"), _("Is collected, for ten points."), "gem", 20, tags=GEMS, fixed=True),
    _made("peg", _("Peg"), _("Stays put. Solid things bounce off it."), "peg", 20, solid=True,
          fixed=True),
    _made("planet", _("Planet"), _("Orbits a sun."), "planet", 24)._replace(finish=_orbits),
)
# fmt: on
THINGS = (*STARS, *PARTS, *FOR_GAMES)

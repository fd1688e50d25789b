"""New things and new rules, made so that they do something at once."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from game.physics.clock import FPS
from game.physics.grid import Grid
from game.physics.hits import distance_to
from game.physics.vector import CVector
from game.rules import RULES
from game.rules.quantities import constants_of
from game.rules.rule import POINTER
from game.sandbox import editing
from game.sandbox.body import outline_of
from game.sandbox.vocabulary import LOOKS
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan, MeasurePlan, Place, RulePlan, TouchPlan, World
from game.sim.constant import Value
from game.text.language import Text, _, current_language
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.build.bench import Bench

_NEAR = 130  # px: a car that is put this near to a body circles it
_BESIDE = 32  # px: a dragon that rests this far from a gem still touches it
_SUN_MASS = 2


def rule_for(bench: Bench, world: World, body: BodyPlan, do: str) -> tuple[World, RulePlan]:
    """A rule aimed at what is near, and the world with all that the rule needs."""
    here, pixel, up = bench.position(body), bench.pixel, -1 if world.units == "pixels" else 1

    def beside(right: float, above: float) -> Place:
        return bench.place(here + CVector(right, above * up) * pixel)

    near = bench.nearest((here.x, here.y), body.name, _NEAR * pixel if do == "circle" else math.inf)
    rule = RulePlan(do)
    match do:
        case "circle":
            centre = bench.position(near) if near else CVector(*beside(-60, 0))
            radius = bench.tidy(max(math.dist(here, centre), 30 * pixel))
            rule = RulePlan(do, {"radius": radius}, near.name if near else (centre.x, centre.y))
        case "curve":
            points = beside(0, 0), beside(80, 110), beside(160, 0), beside(240, 70)
            named = (zip((f"p{n}_x", f"p{n}_y"), p, strict=True) for n, p in enumerate(points))
            rule = RulePlan(do, {key: value for pair in named for key, value in pair})
        case "tween":
            rule = RulePlan(do, {"easing": "sine_in_out", "ends": "turn"}, beside(140, 0))
        case "spring" | "rod" | "rope":
            rule = RulePlan(do, to=beside(-50, 60))
        case "hinge" if body.shape:  # off its centre, so that it swings
            edge = min((x for x, _y in outline_of(body, world.units).corners), default=0)
            reach = edge or -outline_of(body, world.units).radius
            rule = RulePlan(do, {"at_x": bench.tidy(0.8 * reach)})
        case "weld":
            if near is None:
                raise UserError(tr("There is nothing to choose from yet. Add a body first."))
            rule = RulePlan(do, to=near.name)
        case "rail":
            if not world.walls:
                raise UserError(tr("A rail is a wall. Draw one first."))
            wall = min(world.walls, key=lambda wall: distance_to(line_of(wall), here))
            rule = RulePlan(do, to=wall.name)
        case "torque":  # enough for a turn in about two seconds
            inertia = float(body.values.get("mass", 1)) * outline_of(body, world.units).gyration
            gain = 3 / FPS**2 if world.units == "pixels" else 3
            rule = RulePlan(do, {"torque": float(f"{inertia * gain:.2g}")})
        case "formula":
            wave = "0.05 * cos(3 * time)" if world.units == "pixels" else "5 * cos(180 * time)"
            rule = RulePlan(do, formulas={"fx": wave})
        case "flock":
            tags = body.tags or ("flock",)
            world, rule = editing.put(world, replace(body, tags=tags)), RulePlan(do, to=tags[0])
        case "emit":
            world, shot = _with_a_shot(bench, world)
            life, speed = (180, 8) if world.units == "pixels" else (3, 10)
            rule = RulePlan(do, {"angle": 50, "speed": speed, "life": life}, what=shot)
        case "walk":
            # One who followed the pointer would leave for the palette whenever the builder did.
            rule = RulePlan(do, {"walk": "click"}, POINTER)
        case "ease":  # lazily, so that it does not hide what it chases
            values: dict[str, Value] = {"divisor": 12}
            # What is on a track never stops, and from a distance it could not be caught.
            if not (near and any(each.do in ("circle", "curve") for each in near.rules)):
                values["distance"] = bench.tidy(_BESIDE * pixel)
            rule = RulePlan(do, values, near.name if near else POINTER)
        case _ if RULES[do].takes_to == "yes":
            rule = RulePlan(do, to=near.name if near else POINTER)
    return (with_grid(bench, world, "") if do == "navigate" else world), rule


def making_way(body: BodyPlan, rule: RulePlan) -> tuple[list[RulePlan], list[str]]:
    """The body's rules with those switched off that cannot go with this one, and their labels."""
    rules, gone = list(body.rules), []
    for index, old in enumerate(body.rules):
        kinds = {RULES[old.do].kind, RULES[rule.do].kind}
        if old.on and "drive" in kinds and "other" not in kinds:
            rules[index] = replace(old, on=False)
            gone.append(RULES[old.do].label)
    return rules, gone


def with_grid(bench: Bench, world: World, kind: str) -> World:
    """With no `kind`, any grid will do."""
    grid = world.grid or Grid("hex", bench.tidy(32 * bench.pixel))
    return replace(world, grid=replace(grid, kind=kind or grid.kind))


def _with_a_shot(bench: Bench, world: World) -> tuple[World, str]:
    name = editing.fresh_name(world, "shot")
    values = {"size": bench.tidy(14 * bench.pixel), "solid": True, "restitution": 0.7}
    return editing.put(world, BodyPlan(name, "cannonball", (), values, _weight(world), True)), name


def _weight(world: World) -> tuple[RulePlan, ...]:
    return () if world.values.get("gravity") else (RulePlan("fall"),)


def _falls(bench: Bench, world: World, body: BodyPlan) -> World:
    return editing.put(world, replace(body, rules=(*body.rules, *_weight(world))))


def _jumps(bench: Bench, world: World, body: BodyPlan) -> World:
    return _falls(bench, world, replace(body, rules=(RulePlan("keys", {"style": "jump"}),)))


def _is_collected(bench: Bench, world: World, body: BodyPlan) -> World:
    """By the nearest body that moves, unless something already happens to gems."""
    world = editing.put(world, replace(body, tags=("gems",)))
    movers = [other for other in world.bodies if other.rules and not other.template]
    if not movers or any(touch.meets == "gems" for touch in world.touches):
        return world
    who = min(movers, key=lambda other: math.dist(bench.position(other), bench.position(body)))
    if not any(measure.read == "score" for measure in world.measures):
        score = MeasurePlan(
            editing.fresh_name(world, "points"),
            "score",
            label=Text({current_language(): tr("Score")}),
        )
        world = editing.put(world, score)
    return replace(world, touches=(*world.touches, TouchPlan(who.name, "gems", ("collect",), 10)))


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


class Thing(NamedTuple):
    """What the palette offers."""

    name: str
    label: str
    tip: str
    look: str
    size: float  # px
    values: dict[str, Value]
    rules: tuple[str, ...] = ()
    finish: Callable[[Bench, World, BodyPlan], World] | None = None
    icon: str = ""  # a sprite, if not that of its look

    @property
    def sprite(self) -> str:
        return self.icon or LOOKS[self.look].sprite

    def added(self, bench: Bench, world: World, at: Place) -> tuple[World, str]:
        values = {"x": at[0], "y": at[1], "size": bench.tidy(self.size * bench.pixel)} | self.values
        if world.units != "pixels":
            values.pop("edge", None)
        name = editing.fresh_name(world, self.name)
        world = editing.put(world, BodyPlan(name, self.look, values=values))
        in_a_maze = world.grid is not None and bool(world.grid.blocked)
        for usual in self.rules:
            do = "navigate" if usual == "ease" and in_a_maze else usual  # or a wall would stop it
            world, rule = rule_for(bench, world, world.body(name), do)
            world = editing.add_rule(world, name, rule)
        return (self.finish(bench, world, world.body(name)) if self.finish else world), name


_SOLID: dict[str, Value] = {"solid": True}
_BOUNCES: dict[str, Value] = _SOLID | {"edge": "bounce", "restitution": 0.85}
# fmt: off
THINGS = (
    Thing("master", _("Master"), _("Walks to where you click, or with W A S D."), "master", 36,
          _SOLID | {"edge": "stop"}, ("walk",)),
    Thing("dragon", _("Dragon"), _("Chases the body that you put it nearest to."), "dragon", 48,
          _SOLID, ("ease",)),
    Thing("car", _("Car"), _("Circles the body that you put it near, or a place."), "car", 34,
          _SOLID, ("circle",)),
    Thing("ship", _("Ship"), _("W A S D fly it."), "ship", 32, _BOUNCES, ("keys",)),
    Thing("flyer", _("Flyer"), _("Follows a curve that you can bend."), "flyer", 34, {},
          ("curve",)),
    Thing("bird", _("Bird"), _("Flocks with other birds. Add several."), "whelp", 24,
          _SOLID | {"edge": "wrap"}, ("flock", "wander")),
    Thing("ball", _("Ball"), _("Falls and bounces."), "ball", 24, _BOUNCES, finish=_falls),
    Thing("cannon", _("Cannon"), _("Fires shot after shot."), "cannon", 40, {"fixed": True},
          ("emit",), icon="cannon"),
    Thing("jumper", _("Jumper"), _("A and D run, and W jumps. Draw walls to stand on."), "jumper",
          34, {"solid": True, "restitution": 0, "edge": "stop"}, finish=_jumps),
    Thing("planet", _("Planet"), _("Orbits a sun."), "planet", 24, {}, finish=_orbits),
    Thing("gem", _("Gem"), _("Is collected, for ten points."), "gem", 20, {"fixed": True},
          finish=_is_collected),
    Thing("peg", _("Peg"), _("Stays put. Solid things bounce off it."), "peg", 20,
          {"solid": True, "fixed": True}),
)
# fmt: on

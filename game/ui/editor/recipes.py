"""New rules, made so that they do something at once."""

import math
from dataclasses import replace

from game.physics.clock import FPS
from game.physics.grid import Grid
from game.physics.hits import distance_to
from game.physics.vector import CVector
from game.rules import RULES
from game.rules.rule import POINTER
from game.sandbox import editing
from game.sandbox.body import outline_of
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan, Place, RulePlan, World
from game.sim.constant import Value
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor.bench import Bench

_NEAR = 130  # px: a car that is put this near to a body circles it
_BESIDE = 32  # px: a dragon that rests this far from a gem still touches it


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
        case "motor":
            hinges = (each.to for each in body.rules if each.do == "hinge")
            rule = RulePlan(do, to=next(hinges, None))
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
        kinds = {old.rule_class.kind, rule.rule_class.kind}
        if old.on and "drive" in kinds and "other" not in kinds:
            rules[index] = replace(old, on=False)
            gone.append(old.rule_class.label)
    return rules, gone


def with_grid(bench: Bench, world: World, kind: str) -> World:
    """With no `kind`, any grid will do."""
    grid = world.grid or Grid("hex", bench.tidy(32 * bench.pixel))
    return replace(world, grid=replace(grid, kind=kind or grid.kind))


def _with_a_shot(bench: Bench, world: World) -> tuple[World, str]:
    name = editing.fresh_name(world, "shot")
    values = {"size": bench.tidy(14 * bench.pixel), "solid": True, "restitution": 0.7}
    return editing.put(world, BodyPlan(name, "cannonball", ("shots",), values, (), True)), name

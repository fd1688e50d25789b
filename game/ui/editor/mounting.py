"""A wheel or a thruster that is put on a body fastens itself to that, and suits its weight."""

import math
from dataclasses import replace

from game.physics.clock import FPS
from game.physics.vector import CVector
from game.sandbox import editing
from game.sandbox.body import outline_of
from game.sandbox.world import BodyPlan, RulePlan, World
from game.ui.editor.bench import Bench

_ROAD_SPEED = 6  # px a frame
_USUAL_GRAVITY = 0.3  # px/frame²: how hard to push, where nothing falls


def as_a_driven_wheel(bench: Bench, world: World, wheel: BodyPlan) -> World:
    """D turns it one way, and A the other. Two of them climb a slope of about 45°."""
    if (carrier := _carrier(bench, wheel)) is None:
        return world
    mass, radius = _mass_of(bench, carrier), outline_of(wheel, world.units).radius
    forward = _ROAD_SPEED * bench.pixel / radius * (1 if world.units == "pixels" else -FPS / 2)
    torque = _rounded(0.55 * mass * _gravity(bench) * radius)
    motors = [
        RulePlan(
            "motor",
            {"motor_speed": _rounded(way * forward), "motor_torque": torque},
            carrier.name,
            condition=f"key({key})",
        )
        for key, way in (("D", 1), ("A", -1))
    ]
    wheel = replace(
        wheel,
        values={**wheel.values, **_start_on(bench, carrier, wheel), "mass": _rounded(mass / 4)},
        rules=(RulePlan("hinge", to=carrier.name), *motors),
    )
    return replace(editing.put(world, wheel), follow=world.follow or carrier.name)


def as_a_rocket(bench: Bench, world: World, thruster: BodyPlan) -> World:
    """It can lift what it is on."""
    if (carrier := _carrier(bench, thruster)) is None:
        return world
    mass, force = _mass_of(bench, carrier), thruster.rules[0]
    force = replace(force, values={**force.values, "fx": _rounded(1.8 * mass * _gravity(bench))})
    values = {**thruster.values, **_start_on(bench, carrier, thruster), "mass": _rounded(mass / 8)}
    rules = force, RulePlan("weld", to=carrier.name)
    return editing.put(world, replace(thruster, values=values, rules=rules))


def _carrier(bench: Bench, part: BodyPlan) -> BodyPlan | None:
    body = bench.body_at(bench.camera.to_screen(part.start))
    return body if body and body.shape and not body.values.get("fixed") else None


def _start_on(bench: Bench, carrier: BodyPlan, part: BodyPlan) -> dict[str, float]:
    """The carrier may have moved since its start. The part starts on the same spot of it."""
    now = bench.playback.scene.objects[carrier.name]
    turned = now.getHeading() - float(carrier.values.get("heading", 0))
    x, y = (CVector(*part.start) - now.getXY()).rotated(-turned) + carrier.start
    return {"x": bench.tidy(x), "y": bench.tidy(y)}


def _mass_of(bench: Bench, body: BodyPlan) -> float:
    return float(bench.value(f"{body.name}.mass"))


def _gravity(bench: Bench) -> float:
    usual = _USUAL_GRAVITY * (1 if bench.world.units == "pixels" else bench.pixel * FPS**2 / 4)
    return math.fabs(float(bench.world.values.get("gravity", 0))) or usual


def _rounded(number: float) -> float:
    return float(f"{number:.2g}")

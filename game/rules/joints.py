"""Joints. Each says what is to hold; the engine finds the force that makes it hold."""

import math
from collections.abc import Sequence

from game.engine import assemblies
from game.engine.assemblies import Assembly, End
from game.engine.constraints import MOTOR
from game.engine.mover import Mover
from game.engine.trigonometry import cos_sin
from game.engine.world import Joint as EngineJoint
from game.rules.quantities import (
    ACCELERATION,
    FORCE,
    LENGTH,
    SPEED,
    SPIN,
    TORQUE,
    Quantity,
    on_body,
)
from game.rules.rule import Joint, Surroundings
from game.sim.constant import Constant
from game.text.language import _

BREAKS_AT = Quantity(_("Breaks at"), FORCE, (0, 0.5, 20), (0, 10, 1000), for_zero=_("never"))


class Rod(Joint):
    """A rod keeps the body at a fixed distance from its target, as in a pendulum.

    Unless you give a `length`, it keeps the distance that there is at the start.
    """

    label, summary = _("Rod"), _("Keeps it at one distance from its target.")
    takes_to = "yes"

    length = Quantity(_("Length"), LENGTH, (100, 5, 300), (1, 0.1, 5))
    at_x, at_y = on_body(_("Tied at x")), on_body(_("Tied at y"))
    to_x, to_y = on_body(_("Tied to x")), on_body(_("Tied to y"))
    breaks_at = BREAKS_AT.reuse()

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        if target and "length" not in self.given:
            ends = self.ends(body, target, world)
            self.length = assemblies.taut_length(assemblies.spans_through(ends))

    def ends(self, body: Mover, target: Mover, world: Surroundings) -> list[End]:
        return [world.end(body, (self.at_x, self.at_y)), world.end(target, (self.to_x, self.to_y))]

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        here, there = self.ends(body, target, world)
        return assemblies.rod(here, there, self.length)

    def measured(self) -> Sequence[str]:
        return ("length",)


class Rope(Rod):
    """A rope stops the body from going further than its `length` from its target.

    It can pull but never push, so it goes slack when the two come closer. Unless you give a length,
    it is just taut at the start.
    """

    label, summary = _("Rope"), _("Keeps it within a distance of its target. It only pulls.")
    takes_over = True

    def pulleys(self, world: Surroundings) -> list[Mover]:
        return [pulley for name in self.over for pulley in world.named(name)[:1]]

    def ends(self, body: Mover, target: Mover, world: Surroundings) -> list[End]:
        here, there = super().ends(body, target, world)
        pulleys = [world.end(one)._replace(radius=one.radius) for one in self.pulleys(world)]
        return [here, *pulleys, there]

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        ends = self.ends(body, target, world)
        if len(ends) == 2:
            return assemblies.rope(ends[0], ends[1], self.length)
        grips = [False, *(pulley.is_rigid for pulley in self.pulleys(world)), False]
        return assemblies.rope_over(ends, grips, self.length)


class Fastening(Joint):
    """It holds two bodies, or a body and the world, as they are when it is made or switched on."""

    needs_a_body = True

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.loosen()

    def loosen(self) -> None:
        self.made_with: object = None  # the point and the target that the two below are for
        self.other_point, self.angle_between = (0.0, 0.0), 0.0

    def ends(
        self, body: Mover, target: Mover, world: Surroundings, at: tuple[float, float] = (0, 0)
    ) -> tuple[End, End]:
        here, there = world.end(body, at), world.end(None if target is body else target)
        if self.made_with != (at, target.name):
            self.made_with = at, target.name
            self.other_point = assemblies.point_on(there.body, here.place)
            self.angle_between = here.body.angle - there.body.angle
        return here, there._replace(at=self.other_point)


def _limit(label: str, default: float) -> Constant[float]:
    return Constant(default, label, "°", step=5, slider=(-180, 180), limits=(-3600, 3600))


class Hinge(Fastening):
    """A hinge pins one point of the body to its target or to the world, and lets it turn.

    `min_angle` and `max_angle` limit how far it can turn from where it starts. If you give a
    `motor_torque`, a motor uses up to that much torque to turn it at `motor_speed`.
    """

    label, summary = _("Hinge"), _("Pins a point of it to its target, or to the world.")
    takes_to = "maybe"

    at_x, at_y = on_body(_("Pinned at x")), on_body(_("Pinned at y"))
    min_angle, max_angle = _limit(_("Least angle"), -180), _limit(_("Greatest angle"), 180)
    motor_speed = Quantity(_("Motor speed"), SPIN, (0, 0.01, 0.4), (0, 0.5, 20), signed=True)
    motor_torque = Quantity(
        _("Motor strength (torque)"), TORQUE, (0, 1, 100), (0, 1, 100), for_zero=_("no motor")
    )
    breaks_at = BREAKS_AT.reuse()

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        pin, socket = self.ends(body, target, world, (self.at_x, self.at_y))
        least = math.radians(self.min_angle) if "min_angle" in self.given else -math.inf
        most = math.radians(self.max_angle) if "max_angle" in self.given else math.inf
        motor = self.motor_speed, self.motor_torque
        return assemblies.hinge(pin, socket, self.angle_between, (least, most), *motor)

    def optional(self) -> Sequence[str]:
        return "min_angle", "max_angle"


class Motor(Joint):
    """A motor turns the body at `motor_speed`, against its target or against the world.

    It uses at most `motor_torque`. It does not hold the body, so use it with a hinge. Because it is
    a rule of its own, a key can switch it on and off while the hinge goes on holding.
    """

    label, summary = _("Motor"), _("Turns it at a set speed, against its target or the world.")
    takes_to, needs_a_body, needs_a_shape = "maybe", True, True

    motor_speed = Quantity(_("Motor speed"), SPIN, (0.2, 0.01, 0.6), (5, 0.5, 30), signed=True)
    motor_torque = Quantity(_("Strength (torque)"), TORQUE, (10, 1, 100), (10, 1, 100))

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        rotor, housing = world.end(body), world.end(None if target is body else target)
        free = -math.inf, math.inf
        pinned = assemblies.hinge(rotor, housing, 0, free, self.motor_speed, self.motor_torque)
        motors = [part for part in pinned.constraints if part.role == MOTOR]
        return Assembly(EngineJoint(), motors)


class Weld(Fastening):
    """A weld joins the body rigidly to its target, so that the two move as one."""

    label, summary = _("Weld"), _("Joins it rigidly to its target.")
    takes_to = "yes"

    breaks_at = BREAKS_AT.reuse()

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        if body.is_rigid and not target.is_rigid:  # a particle is carried, and does not turn
            body, target = target, body
        here, there = self.ends(body, target, world)
        return assemblies.weld(here, there, self.angle_between if body.is_rigid else None)


class Slider(Fastening):
    """A slider lets the body move along one straight line only, without turning.

    The line goes in the direction `angle`, and is fixed to the target or else to the world. If you
    give a `motor_force`, a motor uses up to that much force to move it at `motor_speed`.
    """

    label, summary = _("Slider"), _("Lets it move along one line only, without turning.")
    takes_to = "maybe"

    angle = Constant(0, _("Direction"), "°", step=5, slider=(-180, 180), limits=(-360, 360))
    motor_speed = Quantity(_("Motor speed"), SPEED, (0, 0.5, 10), (0, 0.1, 10), signed=True)
    motor_force = Quantity(
        _("Motor strength (force)"), FORCE, (0, 0.1, 5), (0, 5, 500), for_zero=_("no motor")
    )
    breaks_at = BREAKS_AT.reuse()

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        is_new = self.made_with is None
        carriage, track = self.ends(body, target, world)
        if is_new:
            self.track_angle = track.body.angle
        way = cos_sin(math.radians(self.angle) - self.track_angle)
        held = self.angle_between if body.is_rigid else None
        return assemblies.slider(carriage, track, held, way, self.motor_speed, self.motor_force)


class Rail(Joint):
    """A rail keeps the body's centre on a wall, like a bead on a wire."""

    label, summary = _("Rail"), _("Keeps its centre on a wall, like a bead on a wire.")
    takes_to, aims_at_a_wall = "yes", True

    breaks_at = BREAKS_AT.reuse()

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        return assemblies.rail(world.end(body), world.end(None), world.wire(body, str(self.to)))


class Brake(Joint):
    """A brake slows the body at a steady `deceleration` until it stops, and then holds it.

    Like friction, it holds against other pushes so long as they are weaker than it is. That is why
    the engine works it out with the joints.
    """

    label, summary = _("Brake"), _("Slows it steadily to exactly zero, and then holds it.")
    kind = "push"

    deceleration = Quantity(_("Deceleration"), ACCELERATION, (0.05, 0.01, 0.5), (2, 0.1, 10))

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        greatest_force = body.mass * self.deceleration
        return assemblies.brake(world.end(body), world.end(None), greatest_force)

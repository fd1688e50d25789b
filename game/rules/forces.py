"""The pushes of a physics textbook.

Those that change as bodies move are asked thousands of times a second, so the engine has them
built in: see game/engine/forces.py. A test holds each push() here to the engine's result.
"""

import math

from game.engine import forces
from game.engine.mover import Mover
from game.engine.world import Force as BuiltIn
from game.physics.vector import CVector
from game.rules.joints import BREAKS_AT
from game.rules.quantities import (
    ACCELERATION,
    DAMPING,
    FORCE,
    LENGTH,
    SPEED,
    TORQUE,
    Quantity,
    on_body,
)
from game.rules.rule import Push, Rule, Surroundings
from game.sim.constant import Constant
from game.text.language import _


class Accelerate(Push):
    """The body has a steady acceleration, `ax` along x and `ay` along y, whatever its mass."""

    label, summary = _("Accelerate"), _("A steady acceleration.")
    asked = "once"

    ax = Quantity(_("Acceleration x"), ACCELERATION, (0, 0.01, 0.5), (0, 0.1, 10), signed=True)
    ay = Quantity(_("Acceleration y"), ACCELERATION, (0, 0.01, 0.5), (0, 0.1, 10), signed=True)

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        return CVector(self.ax, self.ay)


class Fall(Push):
    """The body falls, under a `gravity` of its own that is added to the world's."""

    label, summary = _("Fall"), _("Gravity, for this body alone.")
    asked = "once"

    gravity = Quantity(_("Gravity"), ACCELERATION, (0.2, 0.01, 0.5), (9.8, 0.1, 25), signed=True)

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        return CVector(0, -world.up * self.gravity)

    def energy(self, body: Mover, target: Mover, world: Surroundings) -> float:
        return body.mass * self.gravity * world.up * body.getY()


class Force(Push):
    """A steady force pushes the body, so its acceleration is the force divided by its mass.

    The force is `fx` along x and `fy` along y. On a rigid body it acts at the point `at_x`, `at_y`,
    so it can turn the body too. With `turns`, the force turns with the body, as a thruster's does.
    """

    label, summary = _("Force"), _("A steady force: the acceleration is force ÷ mass.")
    asked = "once"

    fx = Quantity(_("Force x"), FORCE, (0, 0.01, 0.5), (0, 0.5, 50), signed=True)
    fy = Quantity(_("Force y"), FORCE, (0, 0.01, 0.5), (0, 0.5, 50), signed=True)
    at_x, at_y = on_body(_("Acts at x")), on_body(_("Acts at y"))
    turns = Constant(False, _("Turns with its body"))

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        force = CVector(self.fx, self.fy)
        if self.turns:
            force = force.rotated(body.getHeading())
        return force / body.mass

    def built_in(self, body: Mover, target: Mover) -> BuiltIn | None:
        if not (body.is_rigid and (self.turns or self.at_x or self.at_y)):
            return None
        force = BuiltIn(forces.AT_POINT, body.number, 0, self.at_x, self.at_y, turns=self.turns)
        force.x, force.y = self.fx, self.fy
        return force

    def is_steady(self) -> bool:
        return not self.turns

    def points(self) -> tuple[tuple[float, float], tuple[float, float]]:
        return (self.at_x, self.at_y), (0, 0)


class Torque(Rule):
    """A steady `torque` twists the body, and changes its spin at the rate torque ÷ inertia."""

    label, summary = _("Twist (torque)"), _("A steady twist: the spin changes by torque ÷ inertia.")
    kind, needs_a_shape = "push", True

    torque = Quantity(_("Torque"), TORQUE, (0, 0.1, 10), (0, 0.5, 20), signed=True)

    def twist(self) -> float:
        return self.torque


class Formula(Push):
    """A force that you write as two expressions, `fx` and `fy`, pushes the body.

    For example, an `fx` of `"5 * cos(180 * time)"` shakes it from side to side. The angle is in
    degrees, so that takes two seconds in a world of metres.
    """

    label, summary = _("Formula"), _("A force whose two parts are expressions.")
    takes_formulas = "fx", "fy"

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        fx = world.value_of(self.formulas.get("fx", "0"))
        fy = world.value_of(self.formulas.get("fy", "0"))
        return CVector(fx, fy) / body.mass


class Spring(Push):
    """A spring joins the body to its target, and pulls on both of them by Hooke's law.

    The force is `stiffness` times how far it is stretched past its rest `length`. A spring that is
    squeezed pushes. `damping` makes the bouncing die away.
    """

    label, summary = _("Spring"), _("Hooke's law. It pulls both of its ends.")
    takes_to, pushes_back = "yes", True

    stiffness = Quantity(_("Stiffness"), ("1/frame²", "N/m"), (0.01, 0.002, 0.1), (10, 1, 100))
    length = Quantity(_("Rest length"), LENGTH, (0, 5, 300), (0, 0.1, 5))
    damping = Quantity(_("Calming (damping)"), DAMPING, (0, 0.005, 0.2), (0, 0.1, 10))
    at_x, at_y = on_body(_("Tied at x")), on_body(_("Tied at y"))
    to_x, to_y = on_body(_("Tied to x")), on_body(_("Tied to y"))
    breaks_at = BREAKS_AT.reuse()

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        here, there = self.ends(body, target)
        parting = target.velocity_at(there) - body.velocity_at(here)
        gap = there - here
        if gap == (0, 0):
            return parting * (self.damping / body.mass)
        stretch = gap.length() - self.length
        tension = self.stiffness * stretch + self.damping * parting.dot(gap.normalized())
        return gap.withLength(tension / body.mass)

    def ends(self, body: Mover, target: Mover) -> tuple[CVector, CVector]:
        return body.place_of((self.at_x, self.at_y)), target.place_of((self.to_x, self.to_y))

    def points(self) -> tuple[tuple[float, float], tuple[float, float]]:
        return (self.at_x, self.at_y), (self.to_x, self.to_y)

    def built_in(self, body: Mover, target: Mover) -> BuiltIn:
        spring = BuiltIn(forces.SPRING, body.number, target.number, self.at_x, self.at_y)
        spring.b_x, spring.b_y, spring.breaks_at = self.to_x, self.to_y, self.breaks_at
        spring.strength, spring.damping, spring.length = self.stiffness, self.damping, self.length
        return spring

    def energy(self, body: Mover, target: Mover, world: Surroundings) -> float:
        stretch = math.dist(*self.ends(body, target)) - self.length
        return self.stiffness * stretch * stretch / 2


class Attract(Push):
    """The target pulls the body toward it, by Newton's law of gravity.

    The acceleration is `strength` × the target's mass ÷ distance². If the target is a tag, every
    body with that tag pulls. The target is not pulled back unless it has this rule too.
    """

    label, summary = _("Attract"), _("Newton's gravity: strength × the target's mass ÷ distance².")
    takes_to, aims_at_all = "yes", True

    strength = Quantity(
        _("Strength"), ("px³/frame²", "N·m²/kg²"), (500, 50, 5000), (10, 1, 100), signed=True
    )

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        """No step can follow a fall into a point, so in metres it has a tiny core."""
        if world.in_metres:
            distances = [math.dist(other.getXY(), body.getXY()) for other in world.named(self.to)]
            nearest = min(filter(None, distances), default=body.radius)
            body.state.core = max(min(nearest * 1e-4, body.radius), nearest * 1e-6)

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        accel = CVector()
        for other in world.named(self.to):
            gap = other.getXY() - body.getXY()
            distance = self.softened(body, other)
            accel += gap / distance * (self.strength * other.mass / distance / distance)
        return accel

    def softened(self, body: Mover, other: Mover) -> float:
        """Inside the core the pull fades to nothing, as it does inside a real planet."""
        return max(math.dist(other.getXY(), body.getXY()), body.state.core, other.state.core)

    def built_in(self, body: Mover, target: Mover) -> BuiltIn:
        return BuiltIn(forces.ATTRACTION, body.number, strength=self.strength)

    def energy_with(self, body: Mover, other: Mover) -> float:
        distance = self.softened(body, other)
        inside = math.dist(other.getXY(), body.getXY()) / distance  # 1, outside the core
        return -self.strength * body.mass * other.mass / distance * (3 - inside * inside) / 2


class Drag(Push):
    """The air resists the body's motion through it.

    The force is `linear` × speed + `quadratic` × speed². The speed is measured against the wind,
    `wind_x` and `wind_y`, so a wind carries the body along.
    """

    label, summary = _("Air (drag)"), _("Air resistance, against its motion through the wind.")

    linear = Quantity(_("Linear drag"), DAMPING, (0, 0.005, 0.2), (0, 0.05, 5))
    quadratic = Quantity(_("Quadratic drag"), ("1/px", "kg/m"), (0, 0.001, 0.05), (0, 0.01, 1))
    wind_x = Quantity(_("Wind x"), SPEED, (0, 0.5, 10), (0, 0.5, 20), signed=True)
    wind_y = Quantity(_("Wind y"), SPEED, (0, 0.5, 10), (0, 0.5, 20), signed=True)

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        through = body.getVelXY() - (self.wind_x, self.wind_y)
        return through * (-(self.linear + self.quadratic * through.length()) / body.mass)

    def built_in(self, body: Mover, target: Mover) -> BuiltIn:
        drag = BuiltIn(forces.DRAG, body.number, x=self.wind_x, y=self.wind_y)
        drag.damping, drag.strength = self.linear, self.quadratic
        return drag

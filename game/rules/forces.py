"""The pushes of a physics textbook."""

import math

from game.physics.disc import Disc
from game.physics.vector import CVector
from game.rules.quantities import ACCELERATION, DAMPING, FORCE, LENGTH, SPEED, Quantity
from game.rules.rule import Push, Rule, Surroundings
from game.text.language import _


class Accelerate(Push):
    label, summary = _("Accelerate"), _("A steady acceleration.")
    asked = "once"

    ax = Quantity(_("Acceleration x"), ACCELERATION, (0, 0.01, 0.5), (0, 0.1, 10), signed=True)
    ay = Quantity(_("Acceleration y"), ACCELERATION, (0, 0.01, 0.5), (0, 0.1, 10), signed=True)

    def push(self, body: Disc, target: Disc, world: Surroundings) -> CVector:
        return CVector(self.ax, self.ay)


class Fall(Push):
    label, summary = _("Fall"), _("Gravity, for this body alone.")
    asked = "once"

    gravity = Quantity(_("Gravity"), ACCELERATION, (0.2, 0.01, 0.5), (9.8, 0.1, 25), signed=True)

    def push(self, body: Disc, target: Disc, world: Surroundings) -> CVector:
        return CVector(0, -world.up * self.gravity)

    def energy(self, body: Disc, target: Disc, world: Surroundings) -> float:
        return body.mass * self.gravity * world.up * body.getY()


class Force(Push):
    label, summary = _("Force"), _("A steady force: the acceleration is force ÷ mass.")
    asked = "once"

    fx = Quantity(_("Force x"), FORCE, (0, 0.01, 0.5), (0, 0.5, 50), signed=True)
    fy = Quantity(_("Force y"), FORCE, (0, 0.01, 0.5), (0, 0.5, 50), signed=True)

    def push(self, body: Disc, target: Disc, world: Surroundings) -> CVector:
        return CVector(self.fx, self.fy) / body.mass


class Spring(Push):
    label, summary = _("Spring"), _("Hooke's law. It pulls both of its ends.")
    takes_to, pushes_back = "yes", True

    stiffness = Quantity(_("Stiffness"), ("1/frame²", "N/m"), (0.01, 0.002, 0.1), (10, 1, 100))
    length = Quantity(_("Rest length"), LENGTH, (0, 5, 300), (0, 0.1, 5))
    damping = Quantity(_("Damping"), DAMPING, (0, 0.005, 0.2), (0, 0.1, 10))

    def push(self, body: Disc, target: Disc, world: Surroundings) -> CVector:
        gap = target.getXY() - body.getXY()
        distance = gap.length()
        pull = self.stiffness * (distance - self.length)
        if self.damping:
            parting = target.getVelXY() - body.getVelXY()
            if not distance:
                return parting * (self.damping / body.mass)
            pull += self.damping * parting.dot(gap) / distance
        return gap * (pull / body.mass / distance) if distance else CVector()

    def pace(self, body: Disc, target: Disc, world: Surroundings) -> float:
        lightness = body.mLightness + target.mLightness
        swing = (target.getVelXY() - body.getVelXY()).length() / self.length if self.length else 0
        return math.sqrt(self.stiffness * lightness) + self.damping * lightness / 4 + swing / 4

    def energy(self, body: Disc, target: Disc, world: Surroundings) -> float:
        stretch = math.dist(target.getXY(), body.getXY()) - self.length
        return self.stiffness * stretch * stretch / 2


class Attract(Push):
    label, summary = _("Attract"), _("Newton's gravity: strength × the target's mass ÷ distance².")
    takes_to, aims_at_all = "yes", True

    strength = Quantity(
        _("Strength"), ("px³/frame²", "N·m²/kg²"), (500, 50, 5000), (10, 1, 100), signed=True
    )

    def start(self, body: Disc, target: Disc | None, world: Surroundings) -> None:
        self.first_distance = math.dist(target.getXY(), body.getXY()) if target else 0

    def push(self, body: Disc, target: Disc, world: Surroundings) -> CVector:
        accel = CVector()
        for other in world.named(self.to):
            gap = other.getXY() - body.getXY()
            distance = self.softened(body, other, world)
            accel += gap / distance * (self.strength * other.mass / distance / distance)
        return accel

    def softened(self, body: Disc, other: Disc, world: Surroundings) -> float:
        """The distance; but no less than the core's radius, for one that falls right through.

        No sub-step can follow that fall into a point, so there the pull fades to nothing, as it
        does inside a real planet. A game's whole steps cannot follow any pass so near.
        """
        distance = math.hypot(other.mX - body.mX, other.mY - body.mY)
        core = max(body.mRadius, other.mRadius)
        if distance >= core or not world.in_metres:
            return max(distance, core)
        core = min(core, self.first_distance / 20 or core)
        swirl = (other.getXY() - body.getXY()).rotated(90).dot(other.getVelXY() - body.getVelXY())
        is_head_on = swirl * swirl <= self.strength * other.mass * core / 50
        return max(distance, core) if is_head_on or not distance else distance

    def pace(self, body: Disc, target: Disc, world: Surroundings) -> float:
        fastest = 0.0
        for other in world.named(self.to):
            distance = self.softened(body, other, world)
            speed = math.hypot(other.mVelX - body.mVelX, other.mVelY - body.mVelY)
            orbit = math.sqrt(abs(self.strength) * other.mass / distance)
            fastest = fastest if other is body else max(fastest, (speed + orbit) / distance)
        return fastest

    def energy_with(self, body: Disc, other: Disc, world: Surroundings) -> float:
        distance = self.softened(body, other, world)
        inside = math.dist(other.getXY(), body.getXY()) / distance  # 1, outside the core
        return -self.strength * body.mass * other.mass / distance * (3 - inside * inside) / 2


class Drag(Push):
    label, summary = _("Drag"), _("Air resistance, against its motion through the wind.")

    linear = Quantity(_("Linear drag"), DAMPING, (0, 0.005, 0.2), (0, 0.05, 5))
    quadratic = Quantity(_("Quadratic drag"), ("1/px", "kg/m"), (0, 0.001, 0.05), (0, 0.01, 1))
    wind_x = Quantity(_("Wind x"), SPEED, (0, 0.5, 10), (0, 0.5, 20), signed=True)
    wind_y = Quantity(_("Wind y"), SPEED, (0, 0.5, 10), (0, 0.5, 20), signed=True)

    def push(self, body: Disc, target: Disc, world: Surroundings) -> CVector:
        through = body.getVelXY() - (self.wind_x, self.wind_y)
        return through * (-(self.linear + self.quadratic * through.length()) / body.mass)

    def pace(self, body: Disc, target: Disc, world: Surroundings) -> float:
        speed = math.dist(body.getVelXY(), (self.wind_x, self.wind_y))
        gaining = math.sqrt(self.quadratic * body.getAccelXY().length() / body.mass)
        return (self.linear + 2 * self.quadratic * speed) / body.mass + gaining


class Brake(Rule):
    """It answers all the other pushes, as friction does, so it is asked after them."""

    label, summary = _("Brake"), _("Slows it steadily to exactly zero, and then holds it.")
    kind = "push"

    deceleration = Quantity(_("Deceleration"), ACCELERATION, (0.05, 0.01, 0.5), (2, 0.1, 10))

    def resist(self, velocity: CVector, time: float) -> CVector:
        """The acceleration that stops this velocity in so much time, as far as the brake can."""
        return (-velocity / time).limited(self.deceleration)

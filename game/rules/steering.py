"""The pushes of a game: Reynolds's steering, boids, and the keys.

Crowds use Flock and Cruise, so the engine has those two built in: see game/engine/steering.py.
"""

import math
from collections.abc import Sequence

from game.engine.mover import Mover
from game.engine.steering import ANSWER_TIME, CRUISE, FLOCK
from game.engine.world import Steering
from game.physics.ballistics import jump_speed
from game.physics.movement import cruising
from game.physics.vector import CVector
from game.rules.quantities import ACCELERATION, LENGTH, NUMBER, SPEED, TIME, Quantity
from game.rules.rule import Push, Surroundings
from game.sim.constant import Constant
from game.text.language import _


class Seek(Push):
    """The body steers toward its target, within a top speed and a top acceleration.

    It overshoots unless you give `slow_within`, the distance at which it starts to slow down. With
    `lead`, it aims at where the target is going to be.
    """

    label, summary = _("Seek"), _("Steers for its target, as fast as it can turn.")
    takes_to, asked = "yes", "each frame"

    max_speed = Quantity(_("Top speed"), SPEED, (4, 0.5, 12), (5, 0.5, 20))
    max_accel = Quantity(_("Top acceleration"), ACCELERATION, (0.15, 0.01, 1), (10, 0.5, 30))
    slow_within = Quantity(_("Slows within"), LENGTH, (0, 5, 200), (0, 0.1, 10))
    lead = Constant(False, _("Aims ahead"))

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        gap, speed = self.gap(body, target), self.max_speed
        if self.slow_within:
            can_stop_from = min(math.sqrt(self.max_accel * gap.length()), gap.length() / world.step)
            speed = min(speed, speed * gap.length() / self.slow_within, can_stop_from)
        desired = gap.withLength(speed)
        return ((desired - body.getVelXY()) / world.step).limited(self.max_accel)

    def gap(self, body: Mover, target: Mover) -> CVector:
        gap = target.getXY() - body.getXY()
        if self.lead and self.max_speed:
            gap += target.getVelXY() * (gap.length() / self.max_speed)
        return gap


class Flee(Seek):
    """The body steers away from its target, within a top speed and a top acceleration.

    If you give `slow_within`, it flees only while the target is nearer than that. With `lead`, it
    flees from where the target is going to be.
    """

    label, summary = _("Flee"), _("Steers away from its target.")

    slow_within = Quantity(_("Flees only within"), LENGTH, (0, 5, 200), (0, 0.1, 10))

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        if 0 < self.slow_within < math.dist(body.getXY(), target.getXY()):
            return CVector()
        desired = -self.gap(body, target).withLength(self.max_speed)
        return ((desired - body.getVelXY()) / world.step).limited(self.max_accel)


class Flock(Push):
    """The body flies in a flock with the others that have the tag which is its target.

    It sees those within `range`, and follows the three rules of Reynolds's boids. It keeps out of
    their way (`separation`), matches their velocity (`alignment`), and moves toward the middle of
    them (`cohesion`).
    """

    label, summary = _("Flock"), _("Boids: it keeps apart from, in line with, and near its kind.")
    takes_to, asked, aims_at_all = "yes", "each frame", True

    range = Quantity(_("Sees within"), LENGTH, (40, 5, 150), (4, 0.5, 15), above_zero=True)
    separation = Quantity(_("Keeps apart (separation)"), NUMBER, (1, 0.1, 4), (1, 0.1, 4))
    alignment = Quantity(_("Lines up (alignment)"), NUMBER, (1, 0.1, 4), (1, 0.1, 4))
    cohesion = Quantity(_("Keeps close (cohesion)"), NUMBER, (1, 0.1, 4), (1, 0.1, 4))

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        if (near := world.neighbours(body, self.to, self.range)) is None:
            return CVector()
        time = ANSWER_TIME * world.step
        apart = near.crowding * (self.separation * 2 * self.range / time / time)
        in_line = (near.velocity - body.getVelXY()) * (self.alignment / time)
        together = near.centre * (self.cohesion / time / time)
        return apart + in_line + together

    def steering(self, body: Mover, world: Surroundings) -> Steering | None:
        if (boid := world.boid_of(body, self.to, self.range)) is None:
            return None
        weights = self.separation, self.alignment, self.cohesion
        return Steering(FLOCK, body.number, boid, self.range, *weights)


class Cruise(Push):
    """The body settles to a steady `speed` in the direction that it points.

    `settling` is roughly how long it takes to get back to that speed after a push.
    """

    label, summary = _("Cruise"), _("Settles to a steady speed, the way that it points.")
    asked = "each frame"

    speed = Quantity(_("Cruising speed"), SPEED, (2, 0.5, 12), (3, 0.5, 20))
    settling = Quantity(_("Settling time"), TIME, (20, 1, 120), (0.5, 0.1, 5), above_zero=True)

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        time = max(self.settling, world.step)
        return cruising(body.getVelXY(), body.getHeading(), self.speed, time)

    def steering(self, body: Mover, world: Surroundings) -> Steering | None:
        if body.follows != "velocity":
            return None
        return Steering(CRUISE, body.number, speed=self.speed, settling=self.settling)


class Wander(Push):
    """The body strolls about at random, at about its `speed`.

    `veer` is the most that it aims to either side. The same seed always gives the same stroll.
    """

    label, summary = _("Wander"), _("Strolls about at random, the same way for the same seed.")
    asked = "each frame"

    speed = Quantity(_("Speed"), SPEED, (1.5, 0.5, 12), (1.5, 0.1, 10))
    veer = Constant(40, _("Veers by up to"), "°", step=5, slider=(0, 90), limits=(0, 180))

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.bend = 0.0  # from −1, hard to one side, to 1

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        self.bend = min(max(0.98 * self.bend + 0.2 * self.chance(), -1), 1)
        way = body.getHeading() + self.bend * self.veer
        return cruising(body.getVelXY(), way, self.speed, 15 * world.step)


_STYLES = {"fly": _("fly"), "drive": _("drive"), "walk": _("walk"), "jump": _("run and jump")}
_JUMPING = ("jump_height", "tap_height", "coyote_time", "jump_buffer")


class Keys(Push):
    """The player moves the body with W, A, S and D, in one of four styles.

    - With `fly`, the keys accelerate it by `thrust`, and it coasts when they are let go.
    - With `drive`, A and D turn it at the rate `turn`, and W and S go forward and back.
    - With `walk`, it goes the way of the keys at `top_speed`, and stops when they are let go.
    - With `jump`, A and D run, and W or F jumps. Holding the key reaches `jump_height`, and a tap
      reaches about `tap_height`. A jump still works for `coyote_time` after running off an edge, or
      if it is pressed up to `jump_buffer` before landing.
    """

    label, summary = _("Keys"), _("W A S D move it. It can fly, drive, walk, or run and jump.")
    asked = "each frame"

    style = Constant("fly", _("Style"), choices=_STYLES)
    thrust = Quantity(_("Thrust"), ACCELERATION, (0.3, 0.05, 1), (20, 1, 60))
    top_speed = Quantity(_("Top speed"), SPEED, (3.5, 0.5, 12), (6, 0.5, 20))
    turn = Quantity(_("Turning speed"), ("°/frame", "°/s"), (3.5, 0.5, 10), (180, 10, 600))
    jump_height = Quantity(_("Jump height"), LENGTH, (80, 5, 200), (2.5, 0.1, 8))
    tap_height = Quantity(_("Height of a tap"), LENGTH, (20, 5, 200), (0.6, 0.1, 8))
    coyote_time = Quantity(_("Late jump (coyote time)"), TIME, (6, 1, 20), (0.1, 0.01, 0.4))
    jump_buffer = Quantity(_("Early jump (jump buffer)"), TIME, (6, 1, 20), (0.1, 0.01, 0.4))

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.since_ground = self.since_press = math.inf
        self.was_held = self.is_rising = False
        self.ground_velocity = CVector()  # of what it stands on, or last stood on

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        steer, velocity = world.keys_for(body).steer, body.getVelXY()
        if self.style == "fly":
            return steer * self.thrust
        if self.style == "drive":
            return self.drive(body, steer, world)
        if self.style == "jump":
            return self.run(body, _sign(steer.x), world)
        return ((steer * self.top_speed - velocity) / world.step).limited(self.thrust)

    def run(self, body: Mover, way: int, world: Surroundings) -> CVector:
        """Its speed counts from the ground's. Its feet take the place of friction."""
        along, grip = CVector(1, 0), 0.0
        if footing := world.footing(body):
            along = footing.normal.rotated(-90 * world.up)
            grip = world.gravity_on(body) * along.y * world.up  # against sliding down a slope
        speed = (body.getVelXY() - self.ground_velocity).dot(along)
        wanted = (way * self.top_speed - speed) / world.step
        return along * (min(max(wanted, -self.thrust), self.thrust) + grip)

    def drive(self, body: Mover, steer: CVector, world: Surroundings) -> CVector:
        body.setHeading(body.getHeading() - world.up * _sign(steer.x) * self.turn * world.step)
        desired = CVector.fromAngle(body.getHeading(), _sign(steer.y * world.up) * self.top_speed)
        return ((desired - body.getVelXY()) / world.step).limited(self.thrust)

    def act(self, body: Mover, target: Mover, world: Surroundings) -> None:
        if self.style == "jump":
            self.jump(body, world)

    def jump(self, body: Mover, world: Surroundings) -> None:
        """A jump may be pressed a little before landing, or a little after leaving the ground."""
        keys = world.keys_for(body)
        is_held = keys.action or keys.action_held or keys.steer.y * world.up > 0
        self.since_press = 0 if is_held and not self.was_held else self.since_press + world.step
        self.since_ground += world.step
        if footing := world.footing(body):
            self.since_ground, self.ground_velocity = 0, footing.velocity
        lift = self.ground_velocity.y
        self.was_held = is_held
        if self.since_press <= self.jump_buffer and self.since_ground <= self.coyote_time:
            body.setVelY(lift + world.up * self.speed_for(self.jump_height, body, world))
            self.since_ground = self.since_press = math.inf
            self.is_rising = True
            world.sound("jump")
        if self.is_rising and not is_held:
            rise = (body.getVelY() - lift) * world.up
            body.setVelY(lift + world.up * min(rise, self.speed_for(self.tap_height, body, world)))
        self.is_rising = self.is_rising and is_held and (body.getVelY() - lift) * world.up > 0

    def speed_for(self, height: float, body: Mover, world: Surroundings) -> float:
        gravity = abs(world.gravity_on(body))
        return jump_speed(gravity, height) + (0 if world.in_metres else gravity / 2)

    def uses_keys(self) -> bool:
        return True

    def unused(self) -> Sequence[str]:
        idle = {"fly": ("top_speed", "turn", *_JUMPING), "drive": _JUMPING, "jump": ("turn",)}
        return idle.get(self.style, ("turn", *_JUMPING))


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)

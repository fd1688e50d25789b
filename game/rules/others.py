"""Rules that any body may have: a launch, and emitting."""

import math
from collections.abc import Sequence

from game.engine.mover import Mover
from game.physics.ballistics import lob_velocity
from game.physics.movement import FOOT_OF_SCREEN, LONGEST_FLIGHT, is_below_both
from game.physics.vector import CVector
from game.rules.quantities import SPEED, TIME, Quantity
from game.rules.rule import Rule, Surroundings
from game.sim.constant import Constant
from game.text.language import _

_SHORTEST_WAIT = 0.1  # of a frame. Shots that come sooner are made together, each on its way


def _angle(default: float, label: str) -> Constant[float]:
    return Constant(default, label, "°", step=1, slider=(-180, 180), limits=(-360, 360))


class Launch(Rule):
    """The body is thrown as the run starts, at a `speed` and at an `angle` above the level.

    If it has a target, it is thrown from there. With `again`, it goes back and is thrown again each
    time that it lands.
    """

    label, summary = (
        _("Launch"),
        _("Throws it as the run starts, and if you like after each landing."),
    )

    takes_to, is_timely = "maybe", True  # `to` is where it is fired from

    speed = Quantity(_("Launch speed"), SPEED, (8.5, 0.5, 16), (10, 0.5, 40))
    angle = _angle(45, _("Launch angle"))
    again = Constant(False, _("Again after landing"))

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.cannon = (target or body).getXY()
        self.fired_at: float | None = None
        self.added = CVector()

    def act(self, body: Mover, target: Mover, world: Surroundings) -> None:
        if target is not body:
            self.cannon = target.getXY()
        if self.again and self.fired_at is not None and self.has_landed(body, world):
            world.send_home(body)
            body.place(self.cannon)
            self.fired_at = None
        if self.fired_at is None:
            body.place(target.getXY())
            self.fired_at = world.time
            self.added = CVector.fromAngle(world.up * self.angle, self.speed)
            body.setVelXY(*body.getVelXY() + self.added)

    def has_landed(self, body: Mover, world: Surroundings) -> bool:
        """On a wall; or, if it is not solid, below the cannon and the foot of the world."""
        fired_at = self.fired_at or 0
        if not world.in_metres and world.time - fired_at >= LONGEST_FLIGHT:
            return True
        if body.solid:
            return body.state.landed_at > fired_at + world.step
        floor = 0 if world.in_metres else FOOT_OF_SCREEN
        return is_below_both(body.getY(), self.cannon.y, floor, world.up)

    def retune(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        """Until it has left the cannon, it can be aimed again."""
        if self.fired_at == world.time:
            body.setVelXY(*body.getVelXY() - self.added)
            self.fired_at = None
            self.act(body, target or body, world)

    def carry(self, body: Mover, offset: CVector) -> None:
        if body.getXY() - offset == self.cannon:
            self.cannon = body.getXY()


class Emit(Rule):
    """The body shoots copies of a template, as a cannon or a fountain does.

    `every` is the time between shots, and 0 means one shot for each press of F. A copy leaves at
    `speed`, toward the target if there is one and otherwise at `angle`, which `turns` makes
    relative to the body's heading. `spread` is the most by which a shot strays to either side. A
    copy lasts for `life`, or for ever if that is 0. With a target and a `lob`, the copy is thrown
    in an arc that takes that long to get there.
    """

    label, summary = (
        _("Shoot (emit)"),
        _("Makes copies of a template: a cannon, a fountain, a spawner."),
    )
    takes_to, takes_what, is_timely = "maybe", True, True

    every = Quantity(
        _("Shoots every"), TIME, (30, 1, 120), (0.5, 0.05, 3), for_zero=_("press of F")
    )
    speed = Quantity(_("Launch speed"), SPEED, (5, 0.5, 16), (5, 0.5, 40))
    angle = _angle(0, _("Launch angle"))
    spread = Constant(0, _("Spread"), "°", step=1, slider=(0, 180), limits=(0, 180))
    life = Quantity(_("Each one lasts"), TIME, (0, 10, 600), (0, 0.5, 10), for_zero=_("for ever"))
    turns = Constant(False, _("Turns with its body"))
    lob = Quantity(_("Time in the air (lob)"), TIME, (0, 2, 120), (0, 0.1, 5), for_zero=_("no arc"))

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.due = self.acted_at = world.time
        self.wait = 0.0
        self.aim = self.velocity(body, target or body, world)

    def act(self, body: Mover, target: Mover, world: Surroundings) -> None:
        self.aim = self.velocity(body, target, world)
        count = self.shots(body, world)
        for shot in range(count):
            velocity = self.aim.rotated(self.spread * self.chance())
            carried = body.getVelXY() if self.to is None else CVector()
            age = (count - 1 - shot) * self.every if world.in_metres else 0
            if not world.emit(body, self.what, velocity + carried, self.life, age):
                self.wait = world.step
                return
            if not self.every:
                world.sound("fire")

    def can_do_without_pointer(self) -> bool:
        return not self.every

    def next_act(self) -> float:
        return max(self.due, self.acted_at + self.wait) if self.every else math.inf

    def velocity(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        if target is body:
            turned = body.getHeading() if self.turns else 0
            return CVector.fromAngle(world.up * self.angle + turned, self.speed)
        if not self.lob:
            return (target.getXY() - body.getXY()).withLength(self.speed)
        gravity = CVector(0, -world.up * world.template_gravity(self.what))
        lag = gravity / 2 if world.in_metres else CVector()  # lob_velocity() counts in frames
        return lob_velocity(body.getXY(), target.getXY(), gravity, self.lob) + lag

    def shots(self, body: Mover, world: Surroundings) -> int:
        """How many are due now. Those that were missed while it was off are not made up."""
        if not self.every:
            return int(world.keys_for(body).action)
        if world.time - self.due > 1.5 * world.step:
            self.due = world.time
        count = max(0, math.floor((world.time - self.due) / self.every + 1e-9) + 1)
        if count:
            self.due += count * self.every
            self.acted_at, self.wait = world.time, _SHORTEST_WAIT * world.step
        return count

    def retune(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.due = min(self.due, world.time + self.every)
        self.aim = self.velocity(body, target or body, world)

    def unused(self) -> Sequence[str]:
        return ("lob",) if self.to is None else ("turns",)

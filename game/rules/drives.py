"""Drives: each sets its body's velocity, and gives the same path as the actor it is named for."""

import math
from collections.abc import Sequence

from game.actors.car import last_chord
from game.actors.dragon import NO_GAP, CDragon
from game.actors.flyer import CFlyer, control_points
from game.actors.master import CMaster, new_aim
from game.engine.mover import Mover
from game.physics.angles import point_on_circle, shortest_turn
from game.physics.bezier import bezier_point, even_speed_t, there_and_back
from game.physics.easing import eased
from game.physics.grid import Cell
from game.physics.vector import CVector
from game.rules.easing_labels import EASING_LABELS
from game.rules.quantities import LENGTH, SPEED, SPIN, TIME, Quantity
from game.rules.rule import POINTER, Drive, Handle, Surroundings
from game.sim.constant import Constant
from game.text.language import _


class Ease(Drive):
    """The body chases its target, quickly when it is far away and gently when it is near.

    In each frame it covers the gap divided by `divisor`, so a larger divisor is lazier. It turns to
    face the target in the same way, by `turn_divisor`, and rests `distance` short of it.
    """

    label, summary = (
        _("Chase (ease)"),
        _("Closes a share of the gap each frame: fast far, gentle near."),
    )
    takes_to, is_stopped_by_walls = "yes", True

    divisor = CDragon.divisor.reuse()
    turn_divisor = CDragon.turn_divisor.reuse()
    distance = Quantity(_("Rests this far away"), LENGTH, (0, 5, 150), (0, 0.1, 5))

    def drive(self, body: Mover, goal: CVector, world: Surroundings) -> None:
        gap = goal - body.getXY()
        to_go = goal - gap.withLength(self.distance) - body.getXY()
        body.setVelXY(*to_go / self.divisor / world.step)
        if gap.length() > NO_GAP:
            turn = shortest_turn(body.getHeading(), gap.angle())
            body.setHeading(body.getHeading() + turn / self.turn_divisor)


class Walk(Drive):
    """The body goes straight to its target at a steady `speed`, and stops on it.

    If it has no target, or its target is the pointer, the mouse and W A S D lead it. Then `walk`
    says whether it follows the pointer or goes to the last click. Until somebody leads it, it goes
    round a figure of eight at the speed `stroll`.
    """

    label, summary = (
        _("Walk"),
        _("Goes straight for its target at a steady speed, and stops on it."),
    )
    takes_to, is_stopped_by_walls = "maybe", True

    speed = Quantity(_("Speed"), SPEED, (5, 0.5, 20), (2, 0.1, 10))
    walk = CMaster.walk.reuse()
    stroll = Quantity(_("Strolls until led"), SPEED, (0, 0.5, 8), (0, 0.1, 5))

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.aim = body.getXY()
        self.was_led, self.lap = False, 0.0

    def drive(self, body: Mover, goal: CVector, world: Surroundings) -> None:
        gap = (self.obey(body, world) if self.uses_keys() else goal) - body.getXY()
        stride = gap.limited(self.speed * world.step)
        body.setVelXY(*stride / world.step if gap.length() > NO_GAP else (0, 0))
        body.faceVelocity()

    def obey(self, body: Mover, world: Surroundings) -> CVector:
        """Take a new aim from the keys or the mouse. With neither, the old one stays."""
        inputs = world.keys_for(body)
        self.aim = new_aim(inputs, self.walk, body.getXY(), self.speed * world.step) or self.aim
        self.was_led |= inputs.steer != (0, 0) or inputs.pointer is not None
        if self.stroll and not self.was_led:
            self.aim = body.getXY() + self.strolling(body, world).limited(self.stroll * world.step)
        return self.aim

    def strolling(self, body: Mover, world: Surroundings) -> CVector:
        """The way to a point that goes round a wide figure of eight."""
        middle, wide = (CVector(), 5) if world.in_metres else (CVector(320, 200), 200)
        self.lap += self.stroll * world.step / wide
        return (
            middle + (wide * math.sin(self.lap), wide * 0.4 * math.sin(2 * self.lap)) - body.getXY()
        )

    def carry(self, body: Mover, offset: CVector) -> None:
        self.aim = body.getXY()

    def uses_keys(self) -> bool:
        return self.to in (None, POINTER)

    def unused(self) -> Sequence[str]:
        return () if self.uses_keys() else ("walk", "stroll")


class Circle(Drive):
    """The body goes round its target, which may itself be moving.

    With no target, the centre is one `radius` to the left of where the body starts. With a target
    and no `radius`, it keeps the distance at which it starts. `angular_speed` is how fast it goes
    round, and `drift` moves the whole circle along x.
    """

    label, summary = _("Circle"), _("Goes round a centre, which may itself move.")
    takes_to = "maybe"  # with none, the centre is one radius to the left of where it is put

    radius = Quantity(_("Radius"), LENGTH, (100, 5, 170), (2, 0.1, 10))
    angular_speed = Quantity(
        _("Angular speed"), SPIN, (0.05, 0.005, 0.2), (1, 0.1, 10), signed=True
    )
    drift = Quantity(_("Drift"), SPEED, (0, 0.1, 3), (0, 0.1, 5), signed=True)

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        spoke = body.getXY() - (target or body).getXY()
        self.angle = math.atan2(spoke.y, spoke.x)
        # The track's centre, from its target; or with none, from the origin.
        self.shift = body.getXY() - (self.radius, 0) if self.to is None else CVector()
        self.centre = body.getXY()
        if "radius" not in self.given and spoke != (0, 0):
            self.radius = spoke.length()
        self.retune(body, target, world)

    def wind(self, time: float) -> None:
        self.angle += self.angular_speed * time
        self.shift += (self.drift * time, 0)

    def drive(self, body: Mover, goal: CVector, world: Surroundings) -> None:
        self.centre = self.shift if self.to is None else goal + self.shift
        chord = point_on_circle(self.centre, self.radius, self.angle) - body.getXY()
        body.setVelXY(*chord / world.step)
        body.setHeading(self.heading())

    def heading(self) -> float:
        """Along the tangent: a quarter turn from the radius, the way that it goes round."""
        return math.degrees(self.angle) + math.copysign(90, self.angular_speed)

    def hub(self, body: Mover) -> CVector:
        return self.centre

    def retune(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        """Stand on the track, already at speed."""
        if target:
            self.centre = self.shift if self.to is None else target.getXY() + self.shift
            chord = last_chord(
                self.centre, self.radius, self.angle, self.angular_speed * world.step
            )
            body.place(point_on_circle(self.centre, self.radius, self.angle))
            body.setVelXY(*chord / world.step + (self.drift, 0))
            body.setHeading(self.heading())

    def carry(self, body: Mover, offset: CVector) -> None:
        """A track round a place goes where its body is put. One round a body stays with that."""
        if not isinstance(self.to, str):
            self.shift, self.centre = self.shift + offset, self.centre + offset

    def measured(self) -> Sequence[str]:
        return () if self.to is None else ("radius",)


def _coordinate(label: str, pixels: float, metres: float) -> Quantity:
    return Quantity(label, LENGTH, (pixels, 5, 640), (metres, 0.1, 20), signed=True)


class Curve(Drive):
    """The body follows a Bézier curve to its end and back again, over and over.

    The control points are P0 to P3, and a curve of `degree` 2 uses only the first three. `step` is
    how fast t goes from 0 to 1. `even_speed` makes the body cover equal distances in equal times.
    `from_here` moves the curve so that it begins where the body is put.
    """

    label, summary = _("Curve"), _("Follows a Bézier curve, there and back.")

    step = Quantity(
        _("Speed (step of t)"), ("1/frame", "1/s"), (0.005, 0.001, 0.03), (0.3, 0.05, 2)
    )
    degree = CFlyer.degree.reuse()
    even_speed = CFlyer.even_speed.reuse()
    from_here = Constant(False, _("Starts where it is put"), starting=True)
    p0_x, p0_y = _coordinate("P0 x", 0, 0), _coordinate("P0 y", 300, 0)
    p1_x, p1_y = _coordinate("P1 x", 320, 4), _coordinate("P1 y", 0, 6)
    p2_x, p2_y = _coordinate("P2 x", 640, 8), _coordinate("P2 y", 300, 0)
    p3_x, p3_y = _coordinate("P3 x", 560, 12), _coordinate("P3 y", 60, 4)

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        # The control points are measured from here.
        self.origin = body.getXY() - (self.p0_x, self.p0_y) if self.from_here else CVector()
        self.phase = 0.0  # 0 to 1 on the way out, 1 to 2 on the way back
        self.retune(body, target, world)

    def wind(self, time: float) -> None:
        self.phase += self.step * time

    def drive(self, body: Mover, goal: CVector, world: Surroundings) -> None:
        t = self.get_t()
        move = self.origin + bezier_point(self.points, t) - body.getXY()
        body.setVelXY(*move / world.step)
        body.faceVelocity()

    def retune(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        """Stand on the curve as it now is."""
        self.points = control_points(self)
        body.place(self.origin + bezier_point(self.points, self.get_t()))
        if self.phase == 0:
            body.setHeading((self.points[1] - self.points[0]).angle())

    def get_t(self) -> float:
        t = there_and_back(self.phase)
        return even_speed_t(self.points, t) if self.even_speed else t

    def carry(self, body: Mover, offset: CVector) -> None:
        self.origin += offset

    def unused(self) -> Sequence[str]:
        return [f"p{n}_{axis}" for n in range(self.degree + 1, 4) for axis in "xy"]

    def handles(self) -> Sequence[Handle]:
        return [Handle(f"p{n}_x", f"p{n}_y", f"P{n}", self.origin) for n in range(self.degree + 1)]


class Tween(Drive):
    """The body glides to its target in a set time, its `duration`.

    `easing` shapes the journey: a name that ends in `_in` starts gently, and one that ends in
    `_out` finishes gently. `ends` says whether it then stops or turns back.
    """

    label, summary = (
        _("Glide (tween)"),
        _("Gets to its target in a set time, along an easing curve."),
    )
    takes_to = "yes"

    duration = Quantity(_("Duration"), TIME, (60, 5, 300), (1, 0.1, 10), above_zero=True)
    easing = Constant("linear", _("Pace (easing)"), choices=EASING_LABELS)
    ends = Constant("stop", _("At the end"), choices={"stop": _("stop"), "turn": _("turn back")})

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.origin = body.getXY()
        self.phase = 0.0  # 0 to 1 on the way out, 1 to 2 on the way back
        self.share = 0.0

    def wind(self, time: float) -> None:
        self.phase += time / self.duration
        if math.isclose(self.phase, round(self.phase, 0), rel_tol=1e-12):  # sixty sixtieths are 1
            self.phase = round(self.phase, 0)

    def drive(self, body: Mover, goal: CVector, world: Surroundings) -> None:
        t = min(self.phase, 1) if self.ends == "stop" else there_and_back(self.phase)
        self.share = eased(self.easing, t)
        move = self.origin.lerp(goal, self.share) - body.getXY()
        body.setVelXY(*move / world.step if move.length() > NO_GAP * world.step else (0, 0))

    def carry(self, body: Mover, offset: CVector) -> None:
        """It sets out again from where it is put."""
        self.origin, self.phase = body.getXY(), 0.0


class Navigate(Drive):
    """The body finds the shortest way to its target over the world's grid, and follows it.

    It goes round blocked cells at a steady `speed`. The way is found by the A* search.
    """

    label, summary = (
        _("Navigate"),
        _("Finds the shortest way over the grid, with A*, and takes it."),
    )
    takes_to = "yes"

    speed = Quantity(_("Speed"), SPEED, (2, 0.5, 12), (2, 0.1, 10))

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.way: tuple[Cell, ...] = ()  # the cells still to be reached
        self.planned: tuple[Cell, Cell] | None = None  # the start and the goal of its search
        if target and world.grid:
            self.plan(body, world.grid.cell_at(target.getXY()), world)

    def drive(self, body: Mover, goal: CVector, world: Surroundings) -> None:
        here, stride = body.getXY(), self.speed * world.step
        if world.grid and (not self.planned or self.planned[1] != world.grid.cell_at(goal)):
            self.plan(body, world.grid.cell_at(goal), world)
        while world.grid and self.way and stride > 0:
            gap = CVector(*world.grid.centre(self.way[0])) - here
            if gap.length() <= stride + NO_GAP:
                self.way = self.way[1:]
            here, stride = here + gap.limited(stride), stride - gap.length()
        body.setVelXY(*(here - body.getXY()) / world.step)
        body.faceVelocity()

    def plan(self, body: Mover, goal: Cell, world: Surroundings) -> None:
        """Between two centres it goes on to the next, unless that has been blocked."""
        assert world.grid
        is_on_its_way = self.way and self.way[0] not in world.grid.blocked
        start = self.way[0] if is_on_its_way else world.grid.cell_at(body.getXY())
        self.planned = start, goal
        self.way = world.way(start, goal) or self.way[: bool(is_on_its_way)]

    def retune(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        self.planned = None
        if target and world.grid:
            self.plan(body, world.grid.cell_at(target.getXY()), world)

    def carry(self, body: Mover, offset: CVector) -> None:
        self.way, self.planned = (), None

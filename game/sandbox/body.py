"""One body of a running world."""

import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from game.engine import outlines
from game.engine.mover import Field, Mover
from game.engine.outlines import Outline
from game.physics.game_object import CGameObject
from game.physics.vector import ZERO, CVector
from game.rules import Cruise, Keys, Wander
from game.rules.quantities import constants_of
from game.rules.rule import POINTER, Drive, Rule
from game.sandbox.materials import material_of, material_values
from game.sandbox.vocabulary import LOOKS, body_constants, rule_names
from game.sandbox.world import BodyPlan, RulePlan, WallPlan
from game.sim.canvas import Canvas
from game.sim.constant import Value
from game.sim.units import WORLD_HEIGHT, WORLD_WIDTH

STARTS = "x", "y", "vx", "vy", "heading", "spin"
FARTHEST = {"pixels": CGameObject.mFarthest, "metres": 1e24}
_CALLED = {"cannonball": "projectile", "fireball": "shot"}  # other looks go by their own names
_EDGES = {
    "none": CGameObject.NONE,
    "stop": CGameObject.STOP,
    "wrap": CGameObject.WRAP,
    "bounce": CGameObject.BOUNCE,
    "die": CGameObject.DIE,
}
_VIEW = 0, 0, WORLD_WIDTH, WORLD_HEIGHT


@dataclass
class Notices:
    """What the bodies of a world tell it, so that it need not ask each of them in every frame."""

    has_changed: bool = True  # who is in it, or what their rules do
    dead: list[str] = field(default_factory=list)
    loners: list["Body"] = field(default_factory=list)  # that have come or gone; see Cast.is_loner

    @property
    def has_any(self) -> bool:
        return self.has_changed or bool(self.loners)


class Body(Mover):
    """One body of a running world. Rules are given these, and a `Sandbox` holds them.

    It is a `CGameObject`, whose numbers are in the units of its world. Setting its position or its
    velocity takes effect at once. An acceleration that you set is added to the pushes of its rules,
    until you set it again.

    - `name` is its name in the world.
    - `mass` is its mass, which is in kilograms in a world of metres.
    - `is_rigid` is True if it has a shape, and False if it is a particle.
    - `getSpin()` returns how fast it turns, and `setSpin(spin)` sets that. A spin goes from +x
      toward +y, in rad/s, or in rad/frame in a world of pixels. A particle does not spin.
    """

    def __init__(self, name: str, plan: BodyPlan, units: str, notices: Notices) -> None:
        self.notices, self._is_dead = notices, False
        Mover.__init__(self)
        self.name, self.units = name, units
        self.rules: list[Rule] = []
        self.drive: Drive | None = None
        self.listens = False  # one of its rules uses the keys
        self.steady_push = ZERO  # the sum of those of its pushes that never change
        self.gain = ZERO  # if it is driven, how fast its velocity last changed
        self.dies_at = math.inf
        self.travelled = 0.0  # counted only if something reads it
        self.group = 0  # by the touches that it is in; 0 if it is in none
        self.mCountsSeconds, self.mFarthest = units == "metres", FARTHEST[units]
        self.dress(plan)
        self.go_home()

    def _set_dead(self, is_dead: bool) -> None:
        self._is_dead = is_dead
        if is_dead:
            self.notices.dead.append(self.name)

    mIsDead: Any = Field(lambda self: self._is_dead, _set_dead)

    @property
    def is_gone(self) -> bool:
        return self.state.is_gone

    def dress(self, plan: BodyPlan) -> None:
        """Take the look and the constants of its plan."""
        self.plan, look = plan, LOOKS[plan.look]
        self.sprite, self.color = look.sprite, look.color
        # A body that is only called what it looks like is labelled in the reader's language.
        is_plain = plan.name.rstrip("0123456789") in _CALLED.get(plan.look, plan.look).split("_")
        self.label = look.label if is_plain and self.name == plan.name else ""
        self.pose = "turns" if look.pose == "lies" or plan.shape else look.pose
        values = _defaults(self.units, plan.shape) | from_material(plan, self.units)
        values |= plan.values
        self.outline, self.is_rigid = outline_of(plan, self.units), bool(plan.shape)
        self.mass, self.radius = float(values["mass"]), self.outline.radius
        self.size = 2 * self.radius
        self.restitution, self.friction = float(values["restitution"]), float(values["friction"])
        self.static_friction = float(plan.values.get("static_friction", self.friction))
        self.material = str(values["material"])
        self.solid, self.fixed = bool(values["solid"]), bool(values["fixed"])
        self.edge = _EDGES[str(values.get("edge", "none"))]
        state = self.state
        state.mass, state.size = self.mass, self.outline.size
        state.corner_radius = self.radius if self.outline.corners else 0.0
        if self.units == "pixels":  # a game's whole steps cannot follow any closer pass
            state.core = self.radius

    def take_rules(self, seed: int) -> list[tuple[Rule, bool]]:
        """Those that it had go on. Gives those that changed, and whether each is new."""
        old, self.rules, changed = {rule.name: rule for rule in self.rules}, [], []
        names = rule_names(plan.do for plan in self.plan.rules) if self.plan.rules else ()
        for name, plan in zip(names, self.plan.rules, strict=True):
            rule = old.get(name)
            if rule is None or not self._can_become(rule, plan):
                rule = plan.rule_class(plan.to, what=plan.what, on=plan.on)
                rule.name, rule.luck = name, zlib.crc32(f"{seed} {self.name} {name}".encode())
                changed.append((rule, True))
            elif rule.given != plan.values:
                changed.append((rule, False))
            measured = rule.measured() if rule is old.get(name) else ()
            for key, constant in constants_of(plan.rule_class, self.units).items():
                if key in plan.values or key not in measured:
                    setattr(rule, key, plan.values.get(key, constant.default))
            rule.given, rule.only_while = dict(plan.values), plan.condition
            rule.over, rule.formulas = plan.over, plan.formulas
            rule.is_on = rule.is_on if plan.condition else plan.on
            self.rules.append(rule)
        drives = (rule for rule in self.rules if isinstance(rule, Drive) and rule.on)
        self.drive = None if self.fixed else next(drives, None)
        self.listens = any(rule.uses_keys() for rule in self.rules)
        self._choose_bearing([rule for rule in self.rules if rule.on])
        self.let_go()
        return changed

    def _choose_bearing(self, rules: list[Rule]) -> None:
        """A free particle points the way it goes, but a block lies along what it is on."""
        styles = {rule.style for rule in rules if isinstance(rule, Keys)}
        self.state.is_slippery = "jump" in styles  # a jumper's feet take the place of friction
        needs_heading = any(isinstance(rule, Cruise | Wander) for rule in rules)
        heading = self.mHeading
        if self.is_rigid or self.fixed or self.drive or "drive" in styles:
            self.follows = ""
        else:
            lies = LOOKS[self.plan.look].pose == "lies" and not needs_heading
            self.follows = "floor" if lies else "velocity"
        self.mHeading = heading

    @staticmethod
    def _can_become(rule: Rule, plan: RulePlan) -> bool:
        lost = rule.given.keys() - plan.values.keys()
        is_same = (rule.to, rule.what, rule.on) == (plan.to, plan.what, plan.on)
        is_same &= type(rule) is plan.rule_class
        return is_same and rule.over == plan.over and lost.isdisjoint(rule.measured())

    def let_go(self) -> None:
        """To others, a driven body is as heavy as a fixed one."""
        state = self.state
        self.hold()
        if self.drive:
            state.is_awake = True
        elif self.fixed:
            state.vx = state.vy = state.spin = 0.0
        else:
            state.inverse_mass = 1 / self.mass
            if self.is_rigid and not state.is_slippery:  # a jumper stays upright
                state.inverse_inertia = 1 / (self.mass * self.outline.gyration)

    def hold(self) -> None:
        """Nothing moves it, until it is let go."""
        state = self.state
        state.inverse_mass = state.inverse_inertia = 0.0
        state.is_awake = state.is_stopped = state.is_free = False
        state.is_disturbed = True
        if self.fixed or self.drive:
            state.ax = state.ay = state.alpha = state.push_x = state.push_y = 0.0

    def go_home(self) -> None:
        x, y, vx, vy, heading, spin = start_of(self.plan)
        self.mX, self.mY, self.mHeading = x, y, heading
        self.mVelX, self.mVelY, self.mSpin = (0.0, 0.0, 0.0) if self.fixed else (vx, vy, spin)

    def point_at(self, place: tuple[float, float]) -> CVector:
        """A place in the world, as a point from its centre at heading 0."""
        return (CVector(*place) - self.getXY()).rotated(-self.getHeading())

    def setXY(self, x: float, y: float) -> None:
        """Its track, or its curve, goes where it is put."""
        offset = CVector(x, y) - self.getXY()
        self.place((float(x), float(y)))
        for rule in self.rules if offset != (0, 0) else ():
            rule.carry(self, offset)

    # Its world keeps a list of the bodies that have any of these limits.

    def setFriction(self, friction: float) -> None:
        self.notices.has_changed |= friction != self.mFriction
        super().setFriction(friction)

    def setMaxSpeed(self, maxSpeed: float) -> None:
        self.notices.has_changed |= maxSpeed != self.mMaxSpeed
        super().setMaxSpeed(maxSpeed)

    def setBounds(self, minX: float, minY: float, maxX: float, maxY: float) -> None:
        self.notices.has_changed |= (minX, minY, maxX, maxY) != self._bounds()
        super().setBounds(minX, minY, maxX, maxY)

    def setBoundAction(self, action: int) -> None:
        self.notices.has_changed |= action != self.mBoundAction
        super().setBoundAction(action)

    def _bounds(self) -> tuple[float, float, float, float]:
        return self.mMinX, self.mMinY, self.mMaxX, self.mMaxY

    def has_limits(self) -> bool:
        return self.mFriction != 1 or self.mMaxSpeed < math.inf or self.mBoundAction != self.NONE

    def fence(self) -> tuple[tuple[float, ...], float] | None:
        """Bounds that the engine is to keep it in, as it would by walls; and their restitution."""
        if self.is_movable() and (self.solid or self.mCountsSeconds):
            if self.mBoundAction in (self.STOP, self.BOUNCE):
                return self._bounds(), float(self.mBoundAction == self.BOUNCE)
            if self.edge in (self.STOP, self.BOUNCE):
                return _VIEW, self.restitution if self.edge == self.BOUNCE else 0.0
        return None

    def limit_velocity(self) -> None:
        """setFriction() and setMaxSpeed(), for a frame in which update() does not move it."""
        self._limitVelocity()

    def check_bounds(self) -> None:
        """setBounds() and setMaxSpeed(), after such a frame."""
        self.setVelXY(*self.getVelXY().limited(self.mMaxSpeed))
        if not self.fence():
            self._checkBounds()

    def keep_in(self) -> None:
        """Do what it does at the edge of the world."""
        hub = self.drive.hub(self) if self.drive else self.getXY()
        if 0 <= hub.x <= WORLD_WIDTH and 0 <= hub.y <= WORLD_HEIGHT:
            return
        here, own = self.getXY(), (*self._bounds(), self.mBoundAction)
        self.place(hub)
        self.mMinX, self.mMinY, self.mMaxX, self.mMaxY, self.mBoundAction = *_VIEW, self.edge
        self._checkBounds()
        self.mMinX, self.mMinY, self.mMaxX, self.mMaxY, self.mBoundAction = own
        if self.edge == self.BOUNCE and self.restitution < 1 and not self.drive:
            self.mX, self.mVelX = self._damped(
                hub.x, self.mX, self.mVelX, self.mAccelX, WORLD_WIDTH
            )
            self.mY, self.mVelY = self._damped(
                hub.y, self.mY, self.mVelY, self.mAccelY, WORLD_HEIGHT
            )
        if hub != here:
            moved = self.getXY() - hub
            self.place(here)
            self.setXY(*here + moved)

    def _damped(
        self, was: float, now: float, speed: float, accel: float, end: float
    ) -> tuple[float, float]:
        """Along one axis, the place and the velocity that its restitution leaves of a bounce."""
        if now == was or not speed:
            return now, speed
        edge, share = min(max(was, 0), end), self.restitution
        return edge + (now - edge) * share * share, (speed + accel / 2) * share - accel / 2

    def draw(self, canvas: Canvas) -> None:
        for rule in self.rules:
            for x, y, label, origin in rule.handles() if rule.on else ():
                canvas.handle(f"{rule.name}.{x}", f"{rule.name}.{y}", label, self.color, origin)

    def isLedByPointer(self) -> bool:
        return bool(self.drive and (self.drive.to == POINTER or self.drive.uses_keys()))


def start_of(plan: BodyPlan) -> tuple[float, ...]:
    return tuple([float(plan.values.get(key, 0)) for key in STARTS])


def outline_of(plan: BodyPlan, units: str) -> Outline:
    if plan.shape == "polygon":
        return outlines.polygon(plan.points)
    values = _defaults(units, plan.shape) | dict(plan.values)
    if plan.shape == "box":
        return outlines.box(float(values["width"]), float(values["height"]))
    return outlines.disc(float(values["size"]) / 2, float(values.get("inertia_factor", 0)))


def from_material(part: BodyPlan | WallPlan, units: str) -> dict[str, Value]:
    """The constants that its material sets, for those that it does not give itself."""
    if material_of(part.values) is None:
        return {}
    area = outline_of(part, units).area if isinstance(part, BodyPlan) else None
    return material_values(part.values, units, area)


def anchor(name: str, at: tuple[float, float], units: str, notices: Notices) -> Body:
    """A place, as something that a rule can aim at or be tied to."""
    values: Mapping[str, Value] = {"x": at[0], "y": at[1], "fixed": True}
    point = Body(name, BodyPlan(name, values=values), units, notices)
    point.radius = point.state.core = point.state.size = 0.0
    return point


@cache
def _defaults(units: str, shape: str) -> dict[str, Value]:
    return {key: constant.default for key, constant in body_constants(units, shape).items()}

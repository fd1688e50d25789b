"""One body of a running world."""

import math
import zlib
from collections.abc import Mapping
from functools import cache

from game.physics.disc import Disc
from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.rules import Cruise, Keys, Wander
from game.rules.quantities import constants_of
from game.rules.rule import POINTER, Drive, Rule
from game.sandbox.addresses import RuleTypes
from game.sandbox.vocabulary import LOOKS, body_constants, rule_names
from game.sandbox.world import BodyPlan, RulePlan
from game.sim.canvas import Canvas
from game.sim.constant import Value
from game.sim.units import WORLD_HEIGHT, WORLD_WIDTH

STARTS = "x", "y", "vx", "vy", "heading"
FARTHEST = {"pixels": CGameObject.mFarthest, "metres": 1e24}
_CALLED = {"cannonball": "projectile", "fireball": "shot"}  # other looks go by their own names
_EDGES = {
    "none": CGameObject.NONE,
    "stop": CGameObject.STOP,
    "wrap": CGameObject.WRAP,
    "bounce": CGameObject.BOUNCE,
    "die": CGameObject.DIE,
}


class Body(Disc):
    """It never refers to another body, so that copying a long chain is no deep recursion."""

    __slots__ = "mBoxSides", "mDiesAt", "mIsTwin", "mSteady", "mZ", "pose", "size", "sprite"

    def __init__(self, name: str, plan: BodyPlan, units: str) -> None:
        Disc.__init__(self)
        self.mBoxSides, self.mIsTwin, self.mZ = None, False, 0.0
        self.name = self.whole = name
        self.units = units
        self.rules: list[Rule] = []
        self.drive: Drive | None = None
        self.steers = self.lies = False  # its heading is set by the keys; by what it lies on
        self.listens = False  # one of its rules uses the keys
        self.mSteady = 0j  # the sum of those of its pushes that hold for a whole frame
        self.mGain = 0j  # if it is driven, how fast its velocity last changed
        self.mDiesAt = math.inf
        self.mCountsSeconds, self.mFarthest = units == "metres", FARTHEST[units]
        self.dress(plan)
        self.go_home()

    def dress(self, plan: BodyPlan) -> None:
        """Take the look and the constants of its plan."""
        self.plan, look = plan, LOOKS[plan.look]
        self.sprite, self.color = look.sprite, look.color
        # A body that is only called what it looks like is labelled in the reader's language.
        is_plain = plan.name.rstrip("0123456789") in _CALLED.get(plan.look, plan.look).split("_")
        self.label = look.label if is_plain and self.name == plan.name else ""
        self.pose = "turns" if look.pose == "lies" else look.pose
        values = _defaults(self.units) | dict(plan.values)
        self.mass, self.size = float(values["mass"]), float(values["size"])
        self.restitution, self.friction = float(values["restitution"]), float(values["friction"])
        self.solid, self.fixed = bool(values["solid"]), bool(values["fixed"])
        self.mRadius, self.edge = self.size / 2, _EDGES[str(values.get("edge", "none"))]

    def take_rules(self, kinds: RuleTypes, seed: int) -> list[tuple[Rule, bool]]:
        """Those that it had go on. Gives those that changed, and whether each is new."""
        old, self.rules, changed = {rule.name: rule for rule in self.rules}, [], []
        names = rule_names(plan.do for plan in self.plan.rules) if self.plan.rules else ()
        for name, plan in zip(names, self.plan.rules, strict=True):
            rule = old.get(name)
            if rule is None or not self._can_become(rule, plan):
                rule = kinds[plan.do](plan.to, what=plan.what, on=plan.on)
                rule.name, rule.luck = name, zlib.crc32(f"{seed} {self.name} {name}".encode())
                changed.append((rule, True))
            elif rule.given != plan.values:
                changed.append((rule, False))
            measured = rule.measured() if rule is old.get(name) else ()
            for key, constant in constants_of(kinds[plan.do], self.units).items():
                if key in plan.values or key not in measured:
                    setattr(rule, key, plan.values.get(key, constant.default))
            rule.given, rule.only_while = dict(plan.values), plan.condition
            rule.is_on = rule.is_on if plan.condition else plan.on
            self.rules.append(rule)
        drives = (rule for rule in self.rules if isinstance(rule, Drive) and rule.on)
        self.drive = None if self.fixed else next(drives, None)
        self.listens = any(rule.uses_keys() for rule in self.rules)
        used = [rule for rule in self.rules if rule.on]
        self.steers = any(isinstance(rule, Keys) and rule.style == "drive" for rule in used)
        needs_heading = self.steers or any(isinstance(rule, Cruise | Wander) for rule in used)
        self.lies = LOOKS[self.plan.look].pose == "lies" and not needs_heading
        self.let_go()
        return changed

    @staticmethod
    def _can_become(rule: Rule, plan: RulePlan) -> bool:
        lost = rule.given.keys() - plan.values.keys()
        is_same = (rule.to, rule.what, rule.on) == (plan.to, plan.what, plan.on)
        return is_same and lost.isdisjoint(rule.measured())

    def let_go(self) -> None:
        """To others, a driven body is as heavy as a fixed one."""
        self.mLightness = 0.0 if self.fixed or self.drive else 1 / self.mass

    def go_home(self) -> None:
        x, y, vx, vy, heading = start_of(self.plan)
        self.mX, self.mY, self.mHeading = x, y, heading
        self.mVelX, self.mVelY = (0.0, 0.0) if self.fixed else (vx, vy)

    def setXY(self, x: float, y: float) -> None:
        """Its track, or its curve, goes where it is put."""
        offset = CVector(x, y) - self.getXY()
        self.place((float(x), float(y)))
        for rule in self.rules if offset != (0, 0) else ():
            rule.carry(self, offset)

    def keep_in(self) -> None:
        """Do what it does at the edge of the world. This comes after its contacts."""
        hub = self.drive.hub(self) if self.drive else self.getXY()
        if 0 <= hub.x <= WORLD_WIDTH and 0 <= hub.y <= WORLD_HEIGHT:
            return
        here = self.getXY()
        self.place(hub)
        self.setBounds(0, 0, WORLD_WIDTH, WORLD_HEIGHT)
        self.setBoundAction(self.edge)
        self._checkBounds()
        self.setBounds(-math.inf, -math.inf, math.inf, math.inf)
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


def anchor(name: str, at: tuple[float, float], units: str) -> Body:
    """A place, as something that a rule can aim at or be tied to."""
    values: Mapping[str, Value] = {"x": at[0], "y": at[1], "fixed": True}
    point = Body(name, BodyPlan(name, values=values), units)
    point.mLightness = point.mRadius = 0.0
    return point


@cache
def _defaults(units: str) -> dict[str, Value]:
    return {key: constant.default for key, constant in body_constants(units).items()}

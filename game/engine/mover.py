"""A CGameObject whose motion is kept in the engine's tables, so that its setters drive it."""

import math
from operator import attrgetter
from typing import Any

from game.engine.body import Body, turn_to, update_push
from game.engine.trigonometry import cos_sin
from game.physics.game_object import CGameObject
from game.physics.vector import ZERO, CVector

_new = tuple.__new__  # the same as CVector(x, y), in half the time


class Field(property):
    """One of CGameObject's fields. Reading it changes nothing."""


def _field(name: str) -> Any:
    def put(mover: "Mover", value: float) -> None:
        state = mover.state
        if getattr(state, name) != value:
            setattr(state, name, value)
            state.is_disturbed = True

    return Field(attrgetter(f"state.{name}"), put)


class Mover(CGameObject):
    """`state` is its record in the engine, and `number` its place in the table."""

    mX, mY = _field("x"), _field("y")
    mVelX, mVelY = _field("vx"), _field("vy")
    mSpin = _field("spin")  # in radians

    def __init__(self) -> None:
        self.state, self.number = Body(), 0
        self.name = ""
        self.solid = self.fixed = False
        self.is_rigid = False  # or else it is a particle, whose heading is only how it is drawn
        self.mass, self.radius = 1.0, 0.5
        self.own_accel = ZERO  # from setAccel…(); the rules' pushes are added to it
        self.follows = ""  # a particle's heading follows its "velocity", its "floor", or nothing
        self._heading = 0.0
        CGameObject.__init__(self)

    def _get_heading(self) -> float:
        state = self.state
        if self.is_rigid:
            return math.degrees(state.angle)
        if self.follows == "velocity" and (state.facing_x or state.facing_y):
            return math.degrees(math.atan2(state.facing_y, state.facing_x))
        return self._heading

    def _set_heading(self, degrees: float) -> None:
        state, self._heading = self.state, degrees
        if self.follows:
            state.facing_x = state.facing_y = 0.0
            state.nose_x, state.nose_y = cos_sin(math.radians(degrees))
        if self.is_rigid and degrees != math.degrees(state.angle):
            turn_to(state, math.radians(degrees))
            state.is_disturbed = True

    def _set_accel_x(self, accel: float) -> None:
        self._add_accel(CVector(accel - self.own_accel.x, 0))

    def _set_accel_y(self, accel: float) -> None:
        self._add_accel(CVector(0, accel - self.own_accel.y))

    mHeading: Any = Field(_get_heading, _set_heading)
    # Read, they are the whole acceleration. Set, they are a push that lasts until it is set again.
    mAccelX: Any = Field(attrgetter("state.ax"), _set_accel_x)
    mAccelY: Any = Field(attrgetter("state.ay"), _set_accel_y)

    def _add_accel(self, more: CVector) -> None:
        if more != (0, 0):
            state, self.own_accel = self.state, self.own_accel + more
            if state.inverse_mass:
                state.steady_x, state.steady_y = state.steady_x + more.x, state.steady_y + more.y
                state.push_x, state.push_y = state.push_x + more.x, state.push_y + more.y
                state.ax, state.ay, state.is_disturbed = state.ax + more.x, state.ay + more.y, True

    def set_push(self, x: float, y: float) -> None:
        """The acceleration from its rules, for this frame."""
        state = self.state
        state.steady_x, state.steady_y = x + self.own_accel.x, y + self.own_accel.y
        update_push(state)

    def getXY(self) -> CVector:
        return _new(CVector, (self.state.x, self.state.y))

    def getVelXY(self) -> CVector:
        return _new(CVector, (self.state.vx, self.state.vy))

    def setSpin(self, spin: float) -> None:
        """Set how fast a rigid body turns, from +x toward +y. A particle does not spin.

        The spin is in rad/s in a world of metres, and in rad/frame in one of pixels.
        """
        if self.is_rigid:
            self.mSpin = float(spin)

    def getSpin(self) -> float:
        """Return how fast it turns: in rad/s in metres, and in rad/frame in pixels."""
        return self.state.spin

    def place(self, at: tuple[float, float]) -> None:
        """Put it somewhere without telling its rules, as setXY() would."""
        self.mX, self.mY = at

    def is_movable(self) -> bool:
        """Whether anything can push it: it is not fixed, driven, or in someone's hand."""
        return self.state.inverse_mass > 0

    def offset_of(self, point: tuple[float, float]) -> CVector:
        """A point on it, given at heading 0: where that now is, from its centre."""
        cos, sin, (x, y) = self.state.cos, self.state.sin, point
        return _new(CVector, (cos * x - sin * y, sin * x + cos * y))

    def place_of(self, point: tuple[float, float]) -> CVector:
        return self.getXY() + self.offset_of(point)

    def velocity_at(self, place: tuple[float, float]) -> CVector:
        """Of the part of it that is at this place in the world."""
        state = self.state
        x, y = place[0] - state.x, place[1] - state.y
        return _new(CVector, (state.vx - state.spin * y, state.vy + state.spin * x))

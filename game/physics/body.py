"""A game object with heavier physics: seconds, mass, force, drag and a choice of integrator."""

import math
from collections.abc import Callable

from game.physics.clock import FRAME_SECONDS
from game.physics.game_object import CGameObject
from game.physics.hits import first_moment
from game.physics.integrators import INTEGRATORS, Acceleration, State
from game.physics.vector import CVector, Pair

# Drag may take at most this share of the speed in one sub-step.
_DRAG_SHARE = 0.1
# Any slower looks the same, and would need a drag too large to work with.
_SLOWEST_FALL = 1e-6


class CBody(CGameObject):
    """A game object that counts in seconds, and has a mass, a force and air resistance.

    Use it in a scene whose `units` are `METRES` or `GAME_UNITS`, where y points up. The setters and
    getters that it inherits then work in m, m/s and m/s² (or in u, u/s and u/s²). Each `update()`
    lasts one time step, which is 1/60 s unless you change it.

    >>> ball = CBody()
    >>> ball.setTimeStep(1)
    >>> ball.setAccelY(-10)
    >>> ball.update()
    >>> ball.getY()
    -5.0
    """

    mCountsSeconds = True

    def __init__(self) -> None:
        CGameObject.__init__(self)
        self.mTimeStep = FRAME_SECONDS
        self.mMass = 1.0
        self.mForce = CVector()
        self.mDrag = 0.0
        self.mIntegrator = "half_step"

    def update(self) -> None:
        """Move the body on by one time step, with the integrator that it has been given."""
        self._limitVelocity()
        position, velocity = self.stateAfter(self.getState(), self.mTimeStep)
        self.mVelX, self.mVelY = velocity.limited(self.mMaxSpeed)
        self.mX, self.mY = position
        self._checkBounds()

    def accelerationAt(self, position: Pair, velocity: Pair) -> CVector:
        """Return the acceleration, in m/s², that the body would have at this place and velocity.

        Override it for a force that changes as the body moves, such as a spring's. It may be called
        several times in one step, so use its arguments and change nothing.

        >>> class CBob(CBody):
        ...     def accelerationAt(self, position, velocity):
        ...         return position * -4
        >>> bob = CBob()
        >>> bob.setX(1)
        >>> for frame in range(94):  # half a swing takes π/2 seconds
        ...     bob.update()
        >>> round(bob.getX(), 2)
        -1.0
        """
        air = self.mDrag * math.hypot(*velocity)
        return CVector(
            self.mAccelX + self.mForce.x / self.mMass - air * velocity[0],
            self.mAccelY + self.mForce.y / self.mMass - air * velocity[1],
        )

    def getState(self) -> State:
        """Return the body's state, which is the pair of its position and its velocity."""
        return self.getXY(), self.getVelXY()

    def stateAfter(self, state: State, seconds: float) -> State:
        """Return the position and velocity so many seconds after `state`. Nothing is moved."""
        start = CVector(*state[0]), CVector(*state[1])
        return self._stateUnder(self._freeAccelerationAt, start, seconds)

    def timeWhen(self, state: State, happened: Callable[[CVector, CVector], bool]) -> float:
        """Return how many seconds into the step from `state` something happened.

        `happened(position, velocity)` is a function of yours, which must be True by the end of the
        step. Use this to find the exact moment of a landing between two frames.
        """
        state, accel = (CVector(*state[0]), CVector(*state[1])), self._accelerationVector
        passed, span = 0.0, self.mTimeStep
        # Strong drag takes many sub-steps: find the right one first, and search only that.
        while self.mDrag and (dt := self._longestStep(accel, state)) < span:
            if self._isAtTerminalSpeed(accel, state):
                break
            if happened(*(later := self.stateAfter(state, dt))):
                span = dt
                break
            state, passed, span = later, passed + dt, span - dt
        return passed + first_moment(lambda t: happened(*self.stateAfter(state, t)), 0, span)

    def setTimeStep(self, seconds: float) -> None:
        """Set how many seconds each `update()` lasts."""
        if not seconds > 0:
            raise ValueError(f"a time step must be above zero: {seconds}")
        self.mTimeStep = float(seconds)

    def setMass(self, mass: float) -> None:
        """Set the mass in kilograms. It starts at 1, and only matters if there is a force."""
        if not mass > 0:
            raise ValueError(f"a mass must be above zero: {mass}")
        self.mMass = float(mass)

    def setForceXY(self, forceX: float, forceY: float) -> None:
        """Apply a steady force, in newtons. It adds force ÷ mass to the acceleration.

        >>> cart = CBody()
        >>> cart.setMass(4)
        >>> cart.setForceXY(12, 0)
        >>> cart.setTimeStep(1)
        >>> cart.update()
        >>> cart.getVelX()
        3.0
        """
        self.mForce = CVector(forceX, forceY)

    def setDrag(self, k: float) -> None:
        """Set the air resistance, in 1/m. It slows the body by k × speed², and 0 is no air."""
        if k < 0:
            raise ValueError(f"drag cannot be negative: {k}")
        self.mDrag = float(k)

    def setTerminalSpeed(self, speed: float) -> None:
        """Set the drag so that the body stops gaining speed at this many m/s.

        Set the acceleration and the force first, because the drag is worked out from them. A speed
        of `math.inf` means no air.
        """
        if not speed > 0:
            raise ValueError(f"a terminal speed must be above zero: {speed}")
        steady = self.getAccelXY() + self.mForce / self.mMass
        self.setDrag(steady.length() / max(speed, _SLOWEST_FALL) ** 2)

    def setIntegrator(self, name: str) -> None:
        """Choose the method by which `update()` takes a step.

        - `"half_step"`, which it starts with, is exact while the acceleration is constant.
        - `"rk4"` is the Runge-Kutta method, the most accurate when the acceleration changes.
        - `"velocity_first"` changes the velocity and then moves, as a `CGameObject` does.
        - `"position_first"` moves and then changes the velocity, which is Euler's method.
        """
        if name not in INTEGRATORS:
            raise ValueError(f"the integrators are {', '.join(INTEGRATORS)}, not {name!r}")
        self.mIntegrator = name

    def _accelerationVector(self, position: CVector, velocity: CVector) -> CVector:
        """A subclass's accelerationAt() may give any pair."""
        return CVector(*self.accelerationAt(position, velocity))

    def _freeAccelerationAt(self, position: CVector, velocity: CVector) -> CVector:
        return self._unheld(self._accelerationVector(position, velocity), position, velocity)

    def _stateUnder(self, accel: Acceleration, state: State, seconds: float) -> State:
        integrator = INTEGRATORS[self.mIntegrator]
        while seconds > 0:
            dt = min(seconds, self._longestStep(accel, state)) if self.mDrag else seconds
            if dt < seconds and self._isAtTerminalSpeed(accel, state):  # spares countless sub-steps
                return state[0] + state[1] * seconds, state[1]
            state = integrator(*state, accel, dt)
            seconds -= dt
        return state

    def _isAtTerminalSpeed(self, accel: Acceleration, state: State) -> bool:
        air = self.mDrag * state[1].dot(state[1])
        return accel(*state).length() < 1e-9 * air

    def _longestStep(self, accel: Acceleration, state: State) -> float:
        pull = accel(state[0], CVector()).length()
        rate = max(self.mDrag * state[1].length(), (self.mDrag * pull) ** 0.5)
        return _DRAG_SHARE / rate if 0 < rate < float("inf") else self.mTimeStep

    def _pull(self) -> CVector:
        return self._accelerationVector(self.getXY(), CVector())

    def _velocityLag(self) -> CVector:
        half_a_step = self._pull() * (self.mTimeStep / 2)
        lags = {"velocity_first": half_a_step, "position_first": -half_a_step}
        return lags.get(self.mIntegrator, CVector())

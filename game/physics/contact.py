"""Bodies that touch the ground: one slides on it, and one bounces."""

from game.physics.ballistics import future_position
from game.physics.body import CBody
from game.physics.integrators import State
from game.physics.vector import CVector

# A hop that lasts less than this share of a step is the last: the ball has come to rest.
_SHORTEST_HOP = 0.25


class CSlidingBody(CBody):
    """Dry friction brakes it at a steady rate, to exactly zero and never past it.

    >>> puck = CSlidingBody()
    >>> puck.setTimeStep(10)
    >>> puck.setVelX(6)
    >>> puck.setBraking(2)
    >>> puck.update()
    >>> puck.getX(), puck.getVelX()
    (9.0, 0.0)
    """

    def __init__(self) -> None:
        CBody.__init__(self)
        self.mBraking = 0.0

    def setBraking(self, deceleration: float) -> None:
        """The speed that friction takes away in a second: μ·g."""
        if deceleration < 0:
            raise ValueError(f"braking cannot be negative: {deceleration}")
        self.mBraking = float(deceleration)

    def stateAfter(self, state: State, seconds: float) -> State:
        if not self.mBraking:
            return CBody.stateAfter(self, state, seconds)
        position, velocity = state
        push = self.accelerationAt(position, velocity)
        if speed := velocity.length():
            accel = push - velocity.withLength(self.mBraking)
            slowing = -accel.dot(velocity.normalized())
            if slowing * seconds < speed:
                position = future_position(position, velocity, accel, seconds)
                return position, velocity + accel * seconds
            position = future_position(position, velocity, accel, speed / slowing)
            seconds -= speed / slowing
        # At rest, friction cancels as much of the push as it can.
        accel = push - push.limited(self.mBraking)
        return future_position(position, CVector(), accel, seconds), accel * seconds


class CBouncingBody(CBody):
    """It bounces on the floor y = 0, with y up, at the very moment that it gets there."""

    def __init__(self) -> None:
        CBody.__init__(self)
        self.mRestitution = 1.0
        self.mAge = 0.0  # in seconds
        self.mFirstLanding: float | None = None  # its age then
        self.mPeaks = 0  # how many bounces have reached their top
        self.mLatestPeak: float | None = None

    def update(self) -> None:
        if not self.isResting():
            before = self.getState()
            CBody.update(self)
            self._bounce(before)
        self.mAge += self.mTimeStep

    def setRestitution(self, share: float) -> None:
        """The share of its speed that a bounce gives back."""
        if share < 0:
            raise ValueError(f"restitution cannot be negative: {share}")
        self.mRestitution = float(share)

    def setY(self, y: float) -> None:
        CBody.setY(self, max(0, y))

    def setXY(self, x: float, y: float) -> None:
        CBody.setXY(self, x, max(0, y))

    def isResting(self) -> bool:
        return self.mY == 0 and self.getVelXY() == (0, 0) and self.mAccelY <= 0

    def _bounce(self, start: State) -> None:
        """Go over the step again, from one touch of the floor to the next."""
        end, left = self.getState(), self.mTimeStep
        while True:
            self._watchForPeak(start, end)
            if not end[0].y < 0:
                break
            t = min(left, self.timeWhen(start, lambda position, velocity: position.y < 0))
            position, velocity = self.stateAfter(start, t)
            left -= t
            if self.mFirstLanding is None:
                self.mFirstLanding = self.mAge + self.mTimeStep - left
            rebound = abs(velocity.y) * self.mRestitution
            if 2 * rebound <= abs(self.mAccelY) * self.mTimeStep * _SHORTEST_HOP:
                end = CVector(position.x, 0.0), CVector()
                self.mLatestPeak = self.mLatestPeak or 0.0
                break
            start = CVector(position.x, 0.0), CVector(velocity.x, rebound)
            end = self.stateAfter(start, left)
        (self.mX, self.mY), (self.mVelX, self.mVelY) = end

    def _watchForPeak(self, start: State, end: State) -> None:
        if self.mFirstLanding is not None and start[1].y > 0 >= end[1].y:
            t = self.timeWhen(start, lambda position, velocity: velocity.y <= 0)
            self.mLatestPeak = self.stateAfter(start, t)[0].y
            self.mPeaks += 1

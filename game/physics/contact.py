"""Bodies that touch the ground: one slides on it, and one bounces."""

from game.physics.body import CBody
from game.physics.clock import FRAME_SECONDS
from game.physics.hits import first_moment
from game.physics.integrators import State
from game.physics.vector import CVector

# A hop that lasts less than this share of a frame is the last: the ball stays on the floor.
_SHORTEST_HOP = 0.25


class CSlidingBody(CBody):
    """A `CBody` that dry friction slows at a steady rate, until it stops and stays still.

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
        """Set how much speed friction takes away each second, in m/s². On a floor this is μ·g."""
        if deceleration < 0:
            raise ValueError(f"braking cannot be negative: {deceleration}")
        self.mBraking = float(deceleration)

    def stateAfter(self, state: State, seconds: float) -> State:
        """Return the position and velocity so many seconds after `state`, with the braking."""
        if not self.mBraking:
            return CBody.stateAfter(self, state, seconds)
        heading = state[1]
        if heading.length():
            end = self._slide(state, heading, seconds)
            if end[1].dot(heading) > 0:
                return end
            start = state
            t = first_moment(
                lambda t: self._slide(start, heading, t)[1].dot(heading) <= 0, 0, seconds
            )
            state, seconds = self._slide(start, heading, t), seconds - t
        # It has stopped, and friction cancels as much of the push as it can.
        push = self._freeAccelerationAt(state[0], CVector())
        if push.length() <= self.mBraking:
            return state[0], CVector()
        return self._slide(state, push, seconds)

    def _slide(self, state: State, heading: CVector, seconds: float) -> State:
        friction = heading.withLength(self.mBraking)

        def braked(position: CVector, velocity: CVector) -> CVector:
            return self._freeAccelerationAt(position, velocity) - friction

        return self._stateUnder(braked, state, seconds)


class CBouncingBody(CBody):
    """A `CBody` that bounces on a floor at y = 0, at the very moment that it gets there.

    Here y points up. The floor is smooth, so once the bounces have died away the body slides along
    it without slowing.

    >>> ball = CBouncingBody()
    >>> ball.setY(5)
    >>> ball.setAccelY(-10)
    >>> ball.setRestitution(0.5)
    >>> for frame in range(90):  # it lands after 1 s, and rises for 0.5 s
    ...     ball.update()
    >>> round(ball.getY(), 2)
    1.25
    """

    def __init__(self) -> None:
        CBody.__init__(self)
        self.mRestitution = 1.0
        self.mAge = 0.0  # in seconds
        self.mFirstLanding: float | None = None  # its age then
        self.mPeaks = 0  # how many bounces have reached their top
        self.mLatestPeak: float | None = None

    def update(self) -> None:
        """Move the body on by one time step, with every bounce that falls inside that step."""
        if not self.isResting():
            self._limitVelocity()
            position, velocity = self._bounce(self.getState(), self.mTimeStep)
            (self.mX, self.mY), (self.mVelX, self.mVelY) = (
                position,
                velocity.limited(self.mMaxSpeed),
            )
        self._checkBounds()
        self.mAge += self.mTimeStep

    def setRestitution(self, share: float) -> None:
        """Set the share of its speed that a bounce gives back: 1 is all of it, and 0 is none."""
        if share < 0:
            raise ValueError(f"restitution cannot be negative: {share}")
        self.mRestitution = float(share)

    def setY(self, y: float) -> None:
        """Put the body at this height, or on the floor if the height is below 0."""
        CBody.setY(self, max(0, y))

    def setXY(self, x: float, y: float) -> None:
        """Put the body at this place, but never below the floor."""
        CBody.setXY(self, x, max(0, y))

    def isResting(self) -> bool:
        """Return True if it lies still on the floor, and nothing is about to move it."""
        return self.getVelX() == 0 and self._isHeld(self.getState()) and self._pull().x == 0

    def _isHeld(self, state: State) -> bool:
        """It is on the floor, and nothing lifts it."""
        return state[0].y == 0 and state[1].y == 0 and self.accelerationAt(*state).y <= 0

    def _bounce(self, start: State, left: float) -> State:
        """Go through the step, from one touch of the floor to the next."""
        shortest = min(self.mTimeStep, FRAME_SECONDS) * _SHORTEST_HOP
        while not self._isHeld(start):
            end = self.stateAfter(start, left)
            self._watchForPeak(start, end)
            if (t := self._timeToFloor(start, end, left)) is None:
                return end
            (x, _y), velocity = self.stateAfter(start, t)
            left -= t
            self._noteLanding(left)
            was_a_twitch = start[0].y == 0 and start[1].y >= 0 and t < shortest / 4
            weight = -self.accelerationAt(CVector(x, 0.0), CVector(velocity.x, 0.0)).y
            rebound = abs(velocity.y) * self.mRestitution
            is_last = was_a_twitch or 2 * rebound <= weight * shortest
            start = CVector(x, 0.0), CVector(velocity.x, 0.0 if is_last else rebound)
            if is_last:
                break
        self._noteLanding(left)
        self.mLatestPeak = self.mLatestPeak or 0.0
        return self._stateUnder(self._alongTheFloor, start, left)

    def _timeToFloor(self, start: State, end: State, seconds: float) -> float | None:
        if start[1].y < 0 < end[1].y:  # it is lifted, and may dip under the floor on the way
            seconds = self.timeWhen(start, lambda position, velocity: velocity.y >= 0)
            if not self.stateAfter(start, seconds)[0].y < 0:
                return None
            return first_moment(lambda t: self.stateAfter(start, t)[0].y < 0, 0, seconds)
        if not end[0].y < 0:
            return None
        return min(seconds, self.timeWhen(start, lambda position, velocity: position.y < 0))

    def _alongTheFloor(self, position: CVector, velocity: CVector) -> CVector:
        return CVector(self.accelerationAt(position, velocity).x, 0.0)

    def _noteLanding(self, left: float) -> None:
        if self.mFirstLanding is None:
            self.mFirstLanding = self.mAge + self.mTimeStep - left

    def _watchForPeak(self, start: State, end: State) -> None:
        if self.mFirstLanding is not None and start[1].y > 0 >= end[1].y:
            t = self.timeWhen(start, lambda position, velocity: velocity.y <= 0)
            self.mLatestPeak = self.stateAfter(start, t)[0].y
            self.mPeaks += 1

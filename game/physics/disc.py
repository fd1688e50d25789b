"""What can touch: discs, which are game objects that do not spin, and pieces of wall.

Inside the contact code a vector is a complex number, x + y·j. Python adds and turns those
several times faster than a CVector: `v * n.conjugate()` has v's part along n as its real part,
and its part across n as its imaginary one.
"""

import math
from itertools import pairwise

from game.physics.game_object import CGameObject
from game.physics.vector import CVector

Flight = tuple[float, float, float, float]  # x, y, vx, vy

_new = tuple.__new__  # the same as CVector(x, y), in half the time
# Gauss's three points and weights, for the length of a curve.
_GAUSS = ((0.5 - math.sqrt(0.15), 5 / 18), (0.5, 8 / 18), (0.5 + math.sqrt(0.15), 5 / 18))


class Thing:
    """A disc or a piece of wall.

    Its fields have no values here, as Python is slower to find one that a class has too.
    """

    name: str
    whole: str  # the name of what it is a piece of, or its own
    solid: bool
    restitution: float
    friction: float
    mRadius: float
    mLightness: float  # 1 ÷ mass, or 0 if nothing can push it
    # Its flight through the present sub-step: where it is at the time mSince, and how it goes on.
    mSince: float
    mX: float
    mY: float
    mVelX: float
    mVelY: float
    mFlyX: float
    mFlyY: float
    mJerk: complex
    mPush: complex  # the acceleration from its rules
    mHeld: complex  # and from what it touches or is tied to
    mMeets: int  # a bit for each touch that is looked out for, in which it is the one who meets
    mIsMet: int
    mIsland: int  # which group it sleeps in; 0 while it is awake
    mIsGone: bool
    mIsTangled: bool  # its pushes depend on where it is, or another's do
    mIsWatched: bool  # a condition reads its motion

    def at(self, time: float) -> Flight:
        t = time - self.mSince
        ax, ay = self.mFlyX, self.mFlyY
        if not self.mJerk:
            x = self.mX + (self.mVelX + ax * t / 2) * t
            y = self.mY + (self.mVelY + ay * t / 2) * t
            return x, y, self.mVelX + ax * t, self.mVelY + ay * t
        jx, jy = self.mJerk.real * t, self.mJerk.imag * t
        x = self.mX + (self.mVelX + (ax + jx / 3) * t / 2) * t
        y = self.mY + (self.mVelY + (ay + jy / 3) * t / 2) * t
        return x, y, self.mVelX + (ax + jx / 2) * t, self.mVelY + (ay + jy / 2) * t

    def accel_at(self, time: float) -> complex:
        return complex(self.mFlyX, self.mFlyY) + self.mJerk * (time - self.mSince)

    def is_exposed(self, point: complex, radius: float) -> bool:
        """Whether a disc with its centre there meets this, and not a neighbouring piece."""
        return True


class Spot(Thing):
    """A point that never moves."""

    name = whole = ""
    solid, restitution, friction = True, 1.0, 0.0
    mRadius = mLightness = mSince = mX = mY = mVelX = mVelY = mFlyX = mFlyY = 0.0
    mJerk = mPush = mHeld = 0j
    mMeets = mIsMet = mIsland = 0
    mIsGone = mIsTangled = mIsWatched = False


class Disc(Thing, CGameObject):
    # What every frame reads of every disc is kept close together, which is quicker in a crowd.
    __slots__ = (
        *Thing.__annotations__,
        *("mAccelX", "mAccelY", "mHeading", "mFriction", "mMaxSpeed", "mIsDead", "mass"),
        *("mMinX", "mMinY", "mMaxX", "mMaxY"),
    )

    def __init__(self) -> None:
        CGameObject.__init__(self)
        self.name = self.whole = ""
        self.solid = self.fixed = False
        self.mass, self.restitution, self.friction = 1.0, 1.0, 0.0
        self.mRadius, self.mLightness = 0.5, 1.0
        self.mSince = self.mFlyX = self.mFlyY = 0.0
        self.mJerk = self.mPush = self.mHeld = 0j
        self.mMeets = self.mIsMet = self.mIsland = 0
        self.mIsGone = self.mIsTangled = self.mIsWatched = False
        self.mIsRestless = False  # its pushes may change by themselves, so it never sleeps
        self.mFloor = 0j  # the normal of what it stood on in the last frame
        self.mLandedAt = -math.inf  # when it last struck something that cannot move
        self.mTravelled = 0.0  # counted only while it is watched

    def getXY(self) -> CVector:
        return _new(CVector, (self.mX, self.mY))

    def getVelXY(self) -> CVector:
        return _new(CVector, (self.mVelX, self.mVelY))

    def stopMove(self) -> None:
        self.mVelX = self.mVelY = self.mAccelX = self.mAccelY = 0.0

    def place(self, at: tuple[float, float]) -> None:
        """Put it somewhere without telling its rules, as setXY() would."""
        self.mX, self.mY = at

    def fly_to(self, time: float) -> None:
        self.mX, self.mY, self.mVelX, self.mVelY = self.at(time)
        if self.mJerk:
            accel = self.accel_at(time)
            self.mFlyX, self.mFlyY = accel.real, accel.imag
        self.mSince = time

    def distance_flown(self, start: float, end: float) -> float:
        """Cut where it is slowest, since a turn back is a corner in its speed."""
        velocity, accel = CVector(*self.at(start)[2:]), CVector(self.mFlyX, self.mFlyY)
        slowest = start - velocity.dot(accel) / (accel.dot(accel) or math.inf)
        cuts = (start, slowest, end) if start < slowest < end else (start, end)
        return sum(
            math.hypot(*self.at(early + (late - early) * share)[2:]) * weight * (late - early)
            for early, late in pairwise(cuts)
            for share, weight in _GAUSS
        )


def position(thing: Thing) -> complex:
    return complex(thing.mX, thing.mY)


def velocity(thing: Thing) -> complex:
    return complex(thing.mVelX, thing.mVelY)


def vector(number: complex) -> CVector:
    return _new(CVector, (number.real, number.imag))


def length(vector: complex) -> float:
    """As abs(), which raises an error where this gives infinity."""
    return math.hypot(vector.real, vector.imag)


def dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag

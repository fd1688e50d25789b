"""The base class of everything that moves."""

import math
from typing import Any

from game.physics import bounds
from game.physics.vector import CVector, or_vector


class CGameObject:
    """A position, a velocity and an acceleration, in units per frame.

    A mover decides its velocity or acceleration through the setters; update() moves it.

    >>> ship = CGameObject()
    >>> ship.setAccelX(2)
    >>> for frame in range(3):
    ...     ship.update()
    >>> ship.getVelX(), ship.getX()
    (6.0, 12.0)
    """

    NONE, STOP, WRAP, BOUNCE, DIE = range(5)

    # How it is shown. `sprite` and `label` have no value here, so that a subclass can ask
    # whether it was given one: without them it is a square, called by its name in the scene.
    sprite: str  # one of ours, or a PNG or SVG file beside the scene; "" draws nothing
    label: str
    size: float = 28.0  # its width, in world units
    # It "turns" with its heading; "upright" only mirrors; "level" does neither; "stands" is
    # upright, with its feet at x, y.
    pose: str = "turns"
    color: Any = "accent"  # of its trail: a Color

    mZ = mVelZ = mAccelZ = 0.0  # only a CBody3D leaves the floor
    mCountsSeconds = False  # its velocity is per second, and not per frame
    mFarthest = 1e12  # from the origin; beyond that it has flown off
    mIsTwin = False  # True of the copy that runs a classic bug
    mBoxSides: CVector | None = None  # see setBox()

    def __init_subclass__(cls, **options: Any) -> None:
        """A subclass's own setXY(x, y) takes a vector too."""
        super().__init_subclass__(**options)
        for name in vars(cls).keys() & {"setXY", "setVelXY", "setAccelXY", "setForceXY"}:
            setattr(cls, name, or_vector(vars(cls)[name]))

    def __init__(self) -> None:
        self.mX = self.mY = 0.0
        self.mVelX = self.mVelY = 0.0
        self.mAccelX = self.mAccelY = 0.0
        self.mHeading = 0.0
        self.mFriction = 1.0
        self.mMaxSpeed = math.inf
        self.mMinX = self.mMinY = -math.inf
        self.mMaxX = self.mMaxY = math.inf
        self.mBoundAction = CGameObject.NONE
        self.mIsDead = False

    def update(self) -> None:
        self.mVelX += self.mAccelX
        self.mVelY += self.mAccelY
        self._limitVelocity()
        self.mX += self.mVelX
        self.mY += self.mVelY
        self._checkBounds()

    def setX(self, x: float) -> None:
        self.mX = float(x)

    def setY(self, y: float) -> None:
        self.mY = float(y)

    @or_vector
    def setXY(self, x: float, y: float) -> None:
        """Place the object: to spawn, drag or teleport it. To move it, set its velocity."""
        self.mX, self.mY = float(x), float(y)

    def setVelX(self, velX: float) -> None:
        self.mVelX = float(velX)

    def setVelY(self, velY: float) -> None:
        self.mVelY = float(velY)

    @or_vector
    def setVelXY(self, velX: float, velY: float) -> None:
        self.mVelX, self.mVelY = float(velX), float(velY)

    def setAccelX(self, accelX: float) -> None:
        self.mAccelX = float(accelX)

    def setAccelY(self, accelY: float) -> None:
        self.mAccelY = float(accelY)

    @or_vector
    def setAccelXY(self, accelX: float, accelY: float) -> None:
        self.mAccelX, self.mAccelY = float(accelX), float(accelY)

    def getX(self) -> float:
        return self.mX

    def getY(self) -> float:
        return self.mY

    def getXY(self) -> CVector:
        return CVector(self.mX, self.mY)

    def getVelX(self) -> float:
        return self.mVelX

    def getVelY(self) -> float:
        return self.mVelY

    def getVelXY(self) -> CVector:
        return CVector(self.mVelX, self.mVelY)

    def getAccelX(self) -> float:
        return self.mAccelX

    def getAccelY(self) -> float:
        return self.mAccelY

    def getAccelXY(self) -> CVector:
        return CVector(self.mAccelX, self.mAccelY)

    def setHeading(self, degrees: float) -> None:
        """Where the nose points, from +x toward +y. It does not change the motion."""
        self.mHeading = float(degrees)

    def getHeading(self) -> float:
        return self.mHeading

    def faceVelocity(self) -> None:
        """Point the nose the way it is going. At rest it keeps its heading."""
        if self.mVelX or self.mVelY:
            self.mHeading = math.degrees(math.atan2(self.mVelY, self.mVelX))

    def setFriction(self, friction: float) -> None:
        """The velocity is multiplied by this every frame; 1 is no friction."""
        self.mFriction = float(friction)

    def setMaxSpeed(self, maxSpeed: float) -> None:
        """Cap the length of the velocity; math.inf is no cap."""
        if maxSpeed < 0:
            raise ValueError(f"a top speed cannot be negative: {maxSpeed}")
        self.mMaxSpeed = float(maxSpeed)

    def setBounds(self, minX: float, minY: float, maxX: float, maxY: float) -> None:
        if minX > maxX or minY > maxY:
            raise ValueError(f"the order is minX, minY, maxX, maxY: {minX, minY, maxX, maxY}")
        self.mMinX, self.mMinY, self.mMaxX, self.mMaxY = map(float, (minX, minY, maxX, maxY))

    def setBoundAction(self, action: int) -> None:
        if action not in range(5):
            raise ValueError(f"use CGameObject.NONE, STOP, WRAP, BOUNCE or DIE, not {action!r}")
        self.mBoundAction = action

    def setBox(self, width: float, height: float) -> None:
        """Be an upright rectangle to touches(). With no sprite of its own, it is drawn as one."""
        if not (width >= 0 and height >= 0):
            raise ValueError(f"a box's sides cannot be negative: {width, height}")
        self.mBoxSides = CVector(width, height)

    def touches(self, other: "CGameObject") -> bool:
        """Whether they meet now. Each is a disc `size` wide, unless setBox() made it a rectangle.

        >>> ball, bat = CGameObject(), CGameObject()
        >>> bat.setBox(10, 60)
        >>> ball.setXY(19, 30)
        >>> ball.touches(bat)
        True
        """
        gapX, gapY, reach = abs(other.mX - self.mX), abs(other.mY - self.mY), 0.0
        for mover in (self, other):
            if mover.mBoxSides:
                gapX, gapY = gapX - mover.mBoxSides.x / 2, gapY - mover.mBoxSides.y / 2
            else:
                reach += mover.size / 2
        are_two = other is not self and not (self.mIsDead or other.mIsDead)
        return are_two and math.hypot(max(gapX, 0), max(gapY, 0)) <= reach

    def stopMove(self) -> None:
        self.setVelXY(0, 0)
        self.setAccelXY(0, 0)

    def die(self) -> None:
        self.mIsDead = True

    def isDead(self) -> bool:
        return self.mIsDead

    def draw(self, canvas: Any) -> None:
        """Override this to draw scenery of its own, such as a track, on a Canvas."""

    def onTweak(self) -> None:
        """Override this to act after one of its constants has been changed."""

    def isLedByPointer(self) -> bool:
        """Such an object is always under the mouse, so clicks go to what is behind it."""
        return False

    def _limitVelocity(self) -> None:
        self.mVelX *= self.mFriction
        self.mVelY *= self.mFriction
        if self.mMaxSpeed < math.inf and math.hypot(self.mVelX, self.mVelY) > self.mMaxSpeed:
            before = self.getVelXY() - self.getAccelXY() * self.mFriction
            free = self._unheld(self.getVelXY(), self.getXY(), before)
            self.mVelX, self.mVelY = free.limited(self.mMaxSpeed)

    def _unheld(self, push: CVector, position: CVector, velocity: CVector) -> CVector:
        """A floor or a wall that it rests on takes away the part of a push that goes into it."""
        if self.mBoundAction not in (CGameObject.STOP, CGameObject.BOUNCE):
            return push
        return CVector(
            bounds.unheld(push.x, position.x, velocity.x, self.mMinX, self.mMaxX),
            bounds.unheld(push.y, position.y, velocity.y, self.mMinY, self.mMaxY),
        )

    def _pull(self) -> CVector:
        """The acceleration that it would have at rest, whatever gives it."""
        return self.getAccelXY()

    def _velocityLag(self) -> CVector:
        """The velocity is the average over the last frame, so it is half a frame old."""
        return self.getAccelXY() / 2

    def _checkBounds(self) -> None:
        if self.mMinX <= self.mX <= self.mMaxX and self.mMinY <= self.mY <= self.mMaxY:
            return
        across = self.mX, self.mVelX, self.mMinX, self.mMaxX
        down = self.mY, self.mVelY, self.mMinY, self.mMaxY
        match self.mBoundAction:
            case CGameObject.STOP:
                self.mX, self.mVelX = bounds.stop(*across)
                self.mY, self.mVelY = bounds.stop(*down)
            case CGameObject.WRAP:
                self.mX, self.mVelX = bounds.wrap(*across)
                self.mY, self.mVelY = bounds.wrap(*down)
            case CGameObject.BOUNCE:
                pull, lag = self._pull(), self._velocityLag()
                self.mX, self.mVelX = bounds.bounce(*across, pull.x, lag.x)
                self.mY, self.mVelY = bounds.bounce(*down, pull.y, lag.y)
            case CGameObject.DIE:
                self.die()

"""The base class of everything that moves."""

import math
from typing import Any

from game.physics import bounds
from game.physics.vector import CVector, or_vector


class CGameObject:
    """Anything that moves: it has a position, a velocity and an acceleration.

    You decide how it should move by calling its setters, and `update()` then moves it by one frame.
    A position is in pixels, a velocity in pixels per frame, and an acceleration in pixels per
    frame². On the screen x points right and y points down.

    >>> ship = CGameObject()
    >>> ship.setAccelX(2)
    >>> for frame in range(3):
    ...     ship.update()
    >>> ship.getVelX(), ship.getX()
    (6.0, 12.0)

    The numbers are kept in the fields `mX`, `mY`, `mVelX`, `mVelY`, `mAccelX` and `mAccelY`, which
    all start at 0. This family of classes keeps the names of a classroom textbook, which is why its
    methods are in camelCase and its fields begin with `m`.

    To make a mover of your own, write a subclass. It can set any of these in its body:

    - `sprite` is its picture: a name from `assets/images`, or a PNG or SVG file beside your own (up
      to 4096 × 4096 px and 20 MB). Pictures called `name-0`, `name-1` and so on are played as an
      animation. A sprite of `""` hides the object.
    - `size` is its width, in the units of the world.
    - `color` is the colour of its trail, and `label` is its name on screen.
    - `pose` says how the picture follows the heading. With `"turns"` it rotates. With `"upright"`
      it is only mirrored, and `"stands"` also puts its feet at x, y.
    - Each `Constant` appears in the panel, under the name `object.constant`.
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
        """Move the object by one frame.

        First the acceleration is added to the velocity. Then friction and the top speed act, if you
        have set them. Then the velocity is added to the position, and last the bounds are checked.
        To give an object a rule of its own, override this method: set the velocity or the
        acceleration, and then let the base class do the moving.

        >>> class CStone(CGameObject):
        ...     def update(self):
        ...         self.setAccelY(0.5)
        ...         CGameObject.update(self)
        >>> stone = CStone()
        >>> stone.update()
        >>> stone.update()
        >>> stone.getY()
        1.5
        """
        self.mVelX += self.mAccelX
        self.mVelY += self.mAccelY
        self._limitVelocity()
        self.mX += self.mVelX
        self.mY += self.mVelY
        self._checkBounds()

    def setX(self, x: float) -> None:
        """Put the object at this x, in pixels from the left."""
        self.mX = float(x)

    def setY(self, y: float) -> None:
        """Put the object at this y, in pixels from the top."""
        self.mY = float(y)

    @or_vector
    def setXY(self, x: float, y: float) -> None:
        """Put the object at this place at once. To make it travel, set its velocity instead.

        You can give two numbers or one vector, here and in `setVelXY` and `setAccelXY`.

        >>> ship = CGameObject()
        >>> ship.setXY(320, 180)
        >>> ship.setXY(ship.getXY() + (10, 0))
        >>> ship.getXY()
        CVector(x=330.0, y=180.0)
        """
        self.mX, self.mY = float(x), float(y)

    def setVelX(self, velX: float) -> None:
        """Set how many pixels it moves to the right in each frame. Less than 0 is to the left.

        >>> ship = CGameObject()
        >>> ship.setVelX(3)
        >>> ship.update()
        >>> ship.update()
        >>> ship.getX()
        6.0
        """
        self.mVelX = float(velX)

    def setVelY(self, velY: float) -> None:
        """Set how many pixels it moves down in each frame. Less than 0 is up."""
        self.mVelY = float(velY)

    @or_vector
    def setVelXY(self, velX: float, velY: float) -> None:
        """Set both parts of the velocity, in pixels per frame."""
        self.mVelX, self.mVelY = float(velX), float(velY)

    def setAccelX(self, accelX: float) -> None:
        """Set how much is added to the x velocity in each frame, until you set it again."""
        self.mAccelX = float(accelX)

    def setAccelY(self, accelY: float) -> None:
        """Set how much is added to the y velocity in each frame. Try 0.2 for gravity."""
        self.mAccelY = float(accelY)

    @or_vector
    def setAccelXY(self, accelX: float, accelY: float) -> None:
        """Set both parts of the acceleration, in pixels per frame²."""
        self.mAccelX, self.mAccelY = float(accelX), float(accelY)

    def getX(self) -> float:
        """Return the x of its position, in pixels."""
        return self.mX

    def getY(self) -> float:
        """Return the y of its position, in pixels."""
        return self.mY

    def getXY(self) -> CVector:
        """Return its position as a `CVector`, in pixels."""
        return CVector(self.mX, self.mY)

    def getVelX(self) -> float:
        """Return the x part of its velocity, in pixels per frame."""
        return self.mVelX

    def getVelY(self) -> float:
        """Return the y part of its velocity, in pixels per frame."""
        return self.mVelY

    def getVelXY(self) -> CVector:
        """Return its velocity as a `CVector`. The length of that vector is its speed."""
        return CVector(self.mVelX, self.mVelY)

    def getAccelX(self) -> float:
        """Return the x part of its acceleration, in pixels per frame²."""
        return self.mAccelX

    def getAccelY(self) -> float:
        """Return the y part of its acceleration, in pixels per frame²."""
        return self.mAccelY

    def getAccelXY(self) -> CVector:
        """Return its acceleration as a `CVector`, in pixels per frame²."""
        return CVector(self.mAccelX, self.mAccelY)

    def setHeading(self, degrees: float) -> None:
        """Point its nose this way. That turns the picture, and does not change the motion.

        The angle goes from +x toward +y, so on the screen 0 is right and 90 is down.
        """
        self.mHeading = float(degrees)

    def getHeading(self) -> float:
        """Return the direction in which its nose points, in degrees."""
        return self.mHeading

    def faceVelocity(self) -> None:
        """Point its nose the way that it is going. At rest it keeps the heading that it has."""
        if self.mVelX or self.mVelY:
            self.mHeading = math.degrees(math.atan2(self.mVelY, self.mVelX))

    def setFriction(self, friction: float) -> None:
        """Multiply the velocity by this number in every frame. It starts at 1, for no friction.

        >>> puck = CGameObject()
        >>> puck.setVelX(8)
        >>> puck.setFriction(0.5)
        >>> puck.update()
        >>> puck.getVelX()
        4.0
        """
        self.mFriction = float(friction)

    def setMaxSpeed(self, maxSpeed: float) -> None:
        """Never let it go faster than this, in pixels per frame. `math.inf` is no limit."""
        if maxSpeed < 0:
            raise ValueError(f"a top speed cannot be negative: {maxSpeed}")
        self.mMaxSpeed = float(maxSpeed)

    def setBounds(self, minX: float, minY: float, maxX: float, maxY: float) -> None:
        """Give the rectangle that its position should stay in, in pixels.

        Nothing happens at the edges until you also call `setBoundAction`.
        """
        if minX > maxX or minY > maxY:
            raise ValueError(f"the order is minX, minY, maxX, maxY: {minX, minY, maxX, maxY}")
        self.mMinX, self.mMinY, self.mMaxX, self.mMaxY = map(float, (minX, minY, maxX, maxY))

    def setBoundAction(self, action: int) -> None:
        """Choose what happens when the object crosses its bounds.

        - `CGameObject.NONE` lets it go on, as it does at first.
        - `CGameObject.STOP` holds it at the edge.
        - `CGameObject.WRAP` brings it back in at the opposite edge.
        - `CGameObject.BOUNCE` sends it back. Under an acceleration its speed is adjusted a little,
          so that a bouncing ball keeps its height.
        - `CGameObject.DIE` calls `die()`.

        >>> ship = CGameObject()
        >>> ship.setBounds(0, 0, 640, 360)
        >>> ship.setBoundAction(CGameObject.WRAP)
        >>> ship.setX(638)
        >>> ship.setVelX(5)
        >>> ship.update()
        >>> ship.getX()
        3.0
        """
        if action not in range(5):
            raise ValueError(f"use CGameObject.NONE, STOP, WRAP, BOUNCE or DIE, not {action!r}")
        self.mBoundAction = action

    def setBox(self, width: float, height: float) -> None:
        """Make `touches` treat it as an upright rectangle of this size, centred on its position.

        If it has no `sprite`, it is also drawn as that rectangle, in its `color`.
        """
        if not (width >= 0 and height >= 0):
            raise ValueError(f"a box's sides cannot be negative: {width, height}")
        self.mBoxSides = CVector(width, height)

    def touches(self, other: "CGameObject") -> bool:
        """Return True if the two objects touch or overlap now.

        Each counts as a disc that is `size` wide, unless `setBox` has made it a rectangle. A dead
        object touches nothing, and no object touches itself.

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
        """Set both the velocity and the acceleration to zero."""
        self.setVelXY(0, 0)
        self.setAccelXY(0, 0)

    def die(self) -> None:
        """Mark the object as dead. Its scene removes it when it next moves its objects."""
        self.mIsDead = True

    def isDead(self) -> bool:
        """Return True if `die()` has been called."""
        return self.mIsDead

    def draw(self, canvas: Any) -> None:
        """Override this to draw scenery of the object's own, such as a track, on a `Canvas`."""

    def onTweak(self) -> None:
        """Override this to do something each time that one of its constants has been changed."""

    def isLedByPointer(self) -> bool:
        """Override this to return True if it follows the mouse. Clicks then go through it."""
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

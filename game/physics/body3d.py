"""A body with a third axis."""

from collections.abc import Callable

from game.physics.body import CBody
from game.physics.hits import first_moment
from game.physics.integrators import INTEGRATORS
from game.physics.vector import CVector, or_vector
from game.physics.vector3 import CVector3

State3D = tuple[CVector3, CVector3]  # position, velocity


class CBody3D(CBody):
    """A `CBody` with a third axis, z, which points up.

    Force, drag, friction, the top speed and the bounds act only along the floor, on x and y. Use it
    in a scene whose `units` are `GAME_UNITS_3D`, where lengths are in game units, u.

    >>> stone = CBody3D()
    >>> stone.setTimeStep(1)
    >>> stone.setVelXYZ(3, 4, 0)
    >>> stone.setAccelZ(-10)
    >>> stone.update()
    >>> stone.getXYZ()
    CVector3(x=3.0, y=4.0, z=-5.0)
    """

    def __init__(self) -> None:
        CBody.__init__(self)
        self.mZ = self.mVelZ = self.mAccelZ = 0.0

    def update(self) -> None:
        """Move the body on by one time step, along all three axes."""
        self.mZ, self.mVelZ = self._heightAfter(self.mZ, self.mVelZ, self.mTimeStep)
        CBody.update(self)

    def setZ(self, z: float) -> None:
        """Put the body at this height, in u."""
        self.mZ = float(z)

    @or_vector
    def setXYZ(self, x: float, y: float, z: float) -> None:
        """Put the body at this place. You can give three numbers or one `CVector3`."""
        self.setXY(x, y)
        self.setZ(z)

    def setVelZ(self, velZ: float) -> None:
        """Set how fast it rises, in u/s."""
        self.mVelZ = float(velZ)

    @or_vector
    def setVelXYZ(self, velX: float, velY: float, velZ: float) -> None:
        """Set its velocity, in u/s. You can give three numbers or one `CVector3`."""
        self.setVelXY(velX, velY)
        self.setVelZ(velZ)

    def setAccelZ(self, accelZ: float) -> None:
        """Set its upward acceleration, in u/s². For gravity, give a negative number."""
        self.mAccelZ = float(accelZ)

    def getZ(self) -> float:
        """Return its height, in u."""
        return self.mZ

    def getXYZ(self) -> CVector3:
        """Return its position as a `CVector3`."""
        return CVector3(self.mX, self.mY, self.mZ)

    def getVelZ(self) -> float:
        """Return how fast it is rising, in u/s."""
        return self.mVelZ

    def getVelXYZ(self) -> CVector3:
        """Return its velocity as a `CVector3`."""
        return CVector3(self.mVelX, self.mVelY, self.mVelZ)

    def getAccelZ(self) -> float:
        """Return its upward acceleration, in u/s²."""
        return self.mAccelZ

    def stopMove(self) -> None:
        """Set the velocity and the acceleration to zero along all three axes."""
        CBody.stopMove(self)
        self.mVelZ = self.mAccelZ = 0.0

    def getState3D(self) -> State3D:
        """Return the pair of its position and its velocity, each as a `CVector3`."""
        return self.getXYZ(), self.getVelXYZ()

    def stateAfter3D(self, state: State3D, seconds: float) -> State3D:
        """Return the position and velocity so many seconds after `state`. Nothing is moved."""
        (x, y, z), (velX, velY, velZ) = state
        position, velocity = self.stateAfter((CVector(x, y), CVector(velX, velY)), seconds)
        z, velZ = self._heightAfter(z, velZ, seconds)
        return CVector3(*position, z), CVector3(*velocity, velZ)

    def timeWhen3D(self, state: State3D, happened: Callable[[CVector3, CVector3], bool]) -> float:
        """Return how many seconds into the step something happened, as `timeWhen` does in 2D."""
        return first_moment(lambda t: happened(*self.stateAfter3D(state, t)), 0, self.mTimeStep)

    def _heightAfter(self, z: float, velZ: float, seconds: float) -> tuple[float, float]:
        # The integrators work on flat vectors, so the height borrows the y of one.
        position, velocity = INTEGRATORS[self.mIntegrator](
            CVector(0, z), CVector(0, velZ), lambda *state: CVector(0, self.mAccelZ), seconds
        )
        return position.y, velocity.y

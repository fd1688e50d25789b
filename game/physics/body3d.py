"""A body with a third axis."""

from collections.abc import Callable

from game.physics.body import CBody
from game.physics.hits import first_moment
from game.physics.integrators import INTEGRATORS
from game.physics.vector import CVector, or_vector
from game.physics.vector3 import CVector3

State3D = tuple[CVector3, CVector3]  # position, velocity


class CBody3D(CBody):
    """z is up. Force, drag, friction, top speed and bounds act along the floor, on x and y.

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
        self.mZ, self.mVelZ = self._heightAfter(self.mZ, self.mVelZ, self.mTimeStep)
        CBody.update(self)

    def setZ(self, z: float) -> None:
        self.mZ = float(z)

    @or_vector
    def setXYZ(self, x: float, y: float, z: float) -> None:
        self.setXY(x, y)
        self.setZ(z)

    def setVelZ(self, velZ: float) -> None:
        self.mVelZ = float(velZ)

    @or_vector
    def setVelXYZ(self, velX: float, velY: float, velZ: float) -> None:
        self.setVelXY(velX, velY)
        self.setVelZ(velZ)

    def setAccelZ(self, accelZ: float) -> None:
        self.mAccelZ = float(accelZ)

    def getZ(self) -> float:
        return self.mZ

    def getXYZ(self) -> CVector3:
        return CVector3(self.mX, self.mY, self.mZ)

    def getVelZ(self) -> float:
        return self.mVelZ

    def getVelXYZ(self) -> CVector3:
        return CVector3(self.mVelX, self.mVelY, self.mVelZ)

    def getAccelZ(self) -> float:
        return self.mAccelZ

    def stopMove(self) -> None:
        CBody.stopMove(self)
        self.mVelZ = self.mAccelZ = 0.0

    def getState3D(self) -> State3D:
        return self.getXYZ(), self.getVelXYZ()

    def stateAfter3D(self, state: State3D, seconds: float) -> State3D:
        """The position and velocity `seconds` after `state`. Nothing is moved."""
        (x, y, z), (velX, velY, velZ) = state
        position, velocity = self.stateAfter((CVector(x, y), CVector(velX, velY)), seconds)
        z, velZ = self._heightAfter(z, velZ, seconds)
        return CVector3(*position, z), CVector3(*velocity, velZ)

    def timeWhen3D(self, state: State3D, happened: Callable[[CVector3, CVector3], bool]) -> float:
        """How far into the step from `state` an event falls. It must have happened by its end."""
        return first_moment(lambda t: happened(*self.stateAfter3D(state, t)), 0, self.mTimeStep)

    def _heightAfter(self, z: float, velZ: float, seconds: float) -> tuple[float, float]:
        # The integrators work on flat vectors, so the height borrows the y of one.
        position, velocity = INTEGRATORS[self.mIntegrator](
            CVector(0, z), CVector(0, velZ), lambda *state: CVector(0, self.mAccelZ), seconds
        )
        return position.y, velocity.y

"""The dragon's master, who walks to the pointer."""

from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.sim.constant import Constant
from game.sim.inputs import Inputs
from game.text.language import _

NEAR_ENOUGH = 1e-9  # he does not walk to a target that only rounding has moved


def new_aim(inputs: Inputs, walk: str, here: CVector, stride: float) -> CVector | None:
    """Where the keys, or else the mouse, send a walker. None if neither does."""
    if inputs.steer != (0, 0):
        return here + inputs.steer * stride
    return inputs.pointer if walk == "follow" else inputs.click


class CMaster(CGameObject):
    """A figure who walks straight to his target at a steady speed, and stops on it.

    Call `obey(inputs)` in your scene's `update` to let the mouse and the keys lead him.
    """

    sprite, size, pose, color, label = "master", 44.0, "upright", "violet", _("Master")

    speed = Constant(5, _("Master's speed"), "px/frame", step=0.5, slider=(0, 20), limits=(0, 1e4))
    walk = Constant(
        "follow", _("Walks to"), choices={"follow": _("the pointer"), "click": _("the last click")}
    )

    def __init__(self) -> None:
        CGameObject.__init__(self)
        self.mTarget = CVector()

    def update(self) -> None:
        """Take one stride toward the target."""
        gap = self.mTarget - self.getXY()
        stride = self.strideFor(gap)
        self.setVelXY(stride.x, stride.y)
        self.faceVelocity()
        CGameObject.update(self)
        if stride == gap:  # x + (target - x) can miss by a rounding error, and he would twitch
            self.mTarget = self.getXY()

    def strideFor(self, gap: CVector) -> CVector:
        """Return this frame's stride: the whole gap, or as much of it as his speed allows."""
        return gap.limited(self.speed)

    def obey(self, inputs: Inputs) -> None:
        """Take a new target from the keys or the mouse. With neither, the old one stays."""
        if (aim := new_aim(inputs, self.walk, self.getXY(), self.speed)) is not None:
            is_there = (aim - self.getXY()).length() <= NEAR_ENOUGH
            self.mTarget = self.getXY() if is_there else aim

    def isLedByPointer(self) -> bool:
        """Return True if he follows the pointer, and False if he walks to the last click."""
        return self.walk == "follow"

    def setXY(self, x: float, y: float) -> None:
        """Put him at this place, where he stays until he is given a new target."""
        CGameObject.setXY(self, x, y)
        self.mTarget = self.getXY()

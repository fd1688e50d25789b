"""The dragon's master, who walks to the pointer."""

from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.sim.constant import Constant
from game.sim.inputs import Inputs
from game.text.language import _


class CMaster(CGameObject):
    sprite, size, pose, color, label = "master", 44.0, "upright", "violet", _("Master")

    speed = Constant(5, _("Master's speed"), "px/frame", step=0.5, slider=(0, 20), limits=(0, 1e4))
    walk = Constant(
        "follow", _("Walks to"), choices={"follow": _("the pointer"), "click": _("the last click")}
    )

    def __init__(self) -> None:
        CGameObject.__init__(self)
        self.mTarget = CVector()

    def update(self) -> None:
        gap = self.mTarget - self.getXY()
        stride = self.strideFor(gap)
        self.setVelXY(stride.x, stride.y)
        self.faceVelocity()
        CGameObject.update(self)
        if stride == gap:  # x + (target - x) can miss by a rounding error, and he would twitch
            self.mTarget = self.getXY()

    def strideFor(self, gap: CVector) -> CVector:
        return gap.limited(self.speed)

    def obey(self, inputs: Inputs) -> None:
        """Take a new target from the keys or the mouse. With neither, the old one stays."""
        mouse = inputs.pointer if self.walk == "follow" else inputs.click
        if inputs.steer != (0, 0):
            self.mTarget = self.getXY() + inputs.steer * self.speed
        elif mouse is not None and (mouse - self.getXY()).length() > 1e-9:
            self.mTarget = mouse
        elif mouse is not None:
            self.mTarget = self.getXY()

    def isLedByPointer(self) -> bool:
        return self.walk == "follow"

    def setXY(self, x: float, y: float) -> None:
        """He stays where he is put."""
        CGameObject.setXY(self, x, y)
        self.mTarget = self.getXY()

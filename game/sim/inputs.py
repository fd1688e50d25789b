"""All that a scene ever learns of the person playing it."""

from dataclasses import dataclass, field, replace

from game.physics.vector import CVector


@dataclass(frozen=True, slots=True)
class Inputs:
    """One frame's inputs, in the scene's own units and axes."""

    pointer: CVector | None = None  # None while it is not over the world
    click: CVector | None = None  # a click on empty ground, in this frame
    steer: CVector = field(default_factory=CVector)  # W A S D: of length 1, or zero
    action: bool = False  # F went down in this frame
    chosen: str | None = None  # the name of the chosen object
    action_held: bool = False  # F is down

    def held(self) -> "Inputs":
        """What goes on if nobody moves a finger."""
        return replace(self, click=None, action=False) if self.click or self.action else self

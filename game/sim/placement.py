"""An object that someone added to a scene, moved or removed. A setup keeps these."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Placement:
    """A record of an object that was added to a scene, moved or removed.

    `name` is the object's name. `kind` is one of the scene's `kinds`, or is empty for an object
    that the scene makes itself. The numbers are its position, velocity and acceleration, in the
    scene's units. A velocity of 0 leaves the object's own alone, unless `stopped` is True.

    >>> scene = Scene()
    >>> ship = scene.add("ship", CNave())
    >>> scene.place(Placement("ship", x=60, y=40))
    >>> ship.getXY()
    CVector(x=60.0, y=40.0)
    """

    MOST: ClassVar[int] = 5000  # in one scene

    name: str
    kind: str = ""  # empty for an object that the scene itself makes
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    removed: bool = False
    stopped: bool = False  # its velocity is 0, whatever the scene gave it
    ax: float = 0.0
    ay: float = 0.0


@dataclass(frozen=True)
class Kind:
    """A sort of object that the user can add with a right click, with its label and picture.

    List these in the scene's `kinds`, and make the objects in its `spawn` method.

        kinds = {"ship": Kind("Ship", "ship_red")}
    """

    label: str
    sprite: str

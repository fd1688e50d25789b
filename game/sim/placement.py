"""An object that someone added to a scene, moved or removed. A setup keeps these."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Placement:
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
    """A sort of object that can be added."""

    label: str
    sprite: str

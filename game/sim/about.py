"""What a scene says about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.sim.constant import Value


@dataclass(frozen=True)
class About:
    """What a scene says about itself. Assign one to `about` in the scene's class.

    The `title` and `summary` are shown above the world. The `idea`, the `equations` and the
    `exercises` are shown in the help. `mouse`, `steer` (W A S D) and `action` (F) each say in a few
    words what that control does, and one that is left empty is not offered. `keys` does the same
    for any other keys, and takes them for the scene.

        about = About("Catch", "catch the falling gems", keys={"Left Right": "move"})
    """

    title: str
    summary: str = ""
    idea: str = ""
    equations: tuple[str, ...] = ()
    exercises: tuple[str, ...] = ()
    # What the controls do here, in a few words. One that is left empty is not offered.
    mouse: str = ""
    steer: str = ""
    action: str = ""
    keys: Mapping[str, str] = field(default_factory=dict, hash=False)  # {"Up Down": "move"}


@dataclass(frozen=True)
class Preset:
    """Some values of constants that are worth trying together, under one label.

    When the user chooses it, all the other constants go back to their defaults.

        presets = (Preset("Moon", {"gravity": 1.62}), Preset("Mars", {"gravity": 3.71}))
    """

    label: str
    values: Mapping[str, Value] = field(default_factory=dict)

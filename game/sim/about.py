"""What a scene says about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.sim.constant import Value


@dataclass(frozen=True)
class About:
    """The header shows the title and summary, the help shows the rest."""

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
    """Constants worth trying together. The others go back to their defaults."""

    label: str
    values: Mapping[str, Value] = field(default_factory=dict)

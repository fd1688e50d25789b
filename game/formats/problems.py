"""The library of textbook problems: a folder of worlds for each topic."""

import re
from pathlib import Path
from typing import Any

from game.formats.shipped import paths_in
from game.sandbox.own_constants import tunable
from game.sandbox.world import World
from game.sim.measure import Measure
from game.sim.setup import Setup
from game.text.language import _
from game.text.phrases import tr

TOPICS = {
    "kinematics": _("Kinematics"),
    "forces": _("Forces"),
    "circles": _("Circles and gravity"),
    "energy": _("Energy"),
    "momentum": _("Momentum"),
    "rotation": _("Rotation"),
    "oscillation": _("Oscillation"),
}


def problem_paths(topic: str) -> list[Path]:
    return paths_in(f"problems/{topic}")


def ready_texts(setup: Setup, measure: Measure | None) -> dict[str, Any]:
    """The question and the explanation that a problem brings to a slide.

    A problem is a world with its own constants, whose hint ends by asking for its first measure.
    """
    world = setup.world
    if not (measure and isinstance(world, World) and tunable(world) and world.measures):
        return {}
    if not (question := str(world.hint)).endswith("?"):
        return {}
    if measure.name != world.measures[0].name:
        situation = re.split(r"(?<=\.) ", question)[:-1]
        question = " ".join([*situation, tr("Find: {measure}.", measure=tr(measure.label))])
    # The idea explains its formulas, and not a measure that a teacher has added.
    return {"question": question, "explain": str(world.idea) if measure.formula else ""}

"""The known ways through the levels of machines. Each level has a file here, named as its world is.

A file has `WAYS`, whose first earns three stars and becomes the proof, and may have `FAILURES`:
machines that a player is likely to try, and that must not win. The tests replay both.
"""

from importlib import import_module
from typing import NamedTuple

from game.sandbox.parts import Part
from game.sandbox.world import Values


class Way(NamedTuple):
    name: str  # what kind of machine it is
    stars: int
    parts: list[Part]
    powers: Values = {}


def ways_through(world_name: str) -> list[Way]:
    """The winning ways, and then the failures, which have no stars."""
    known = import_module(f"{__name__}.{world_name}")
    return [*known.WAYS, *getattr(known, "FAILURES", ())]

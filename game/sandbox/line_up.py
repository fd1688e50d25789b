"""Remembering what was worked out from who is in a world, for as long as that stays the same."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from game.sandbox.run import Run

Answer = TypeVar("Answer")


def for_each_line_up(find: Callable[[Run], Answer]) -> Callable[[Run], Answer]:
    """`find` may read the bodies' numbers, shapes and rules, but not their motion.

    The answers are kept beside the run and not in it, so that snapshots do not hold them.
    """
    known: WeakKeyDictionary[Run, tuple[object, Answer]] = WeakKeyDictionary()

    @wraps(find)
    def remembered(run: Run) -> Answer:
        line_up = run.jobs.sortings, len(run.cast.bodies), len(run.space.handles)
        if run.cast.notices.has_any or run not in known or known[run][0] != line_up:
            known[run] = line_up, find(run)
        return known[run][1]

    return remembered

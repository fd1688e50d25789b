"""Long work as a generator, so that a window can do a little of it in each frame."""

import math
import time
from collections.abc import Generator, Iterator
from typing import TypeVar, cast

Result = TypeVar("Result")
Steps = Generator[None, None, Result]


def work_on(steps: Iterator[object], seconds: float) -> bool:
    """Go on for about so long. Returns whether the work has come to its end."""
    deadline = time.perf_counter() + seconds
    for _step in steps:  # noqa: SIM110
        if time.perf_counter() > deadline:
            return False
    return True


def result_within(steps: Steps[Result], seconds: float) -> Result | None:
    """None if it takes longer than that."""
    deadline = time.perf_counter() + seconds
    try:
        while True:
            next(steps)
            if time.perf_counter() > deadline:
                return None
    except StopIteration as end:
        result: Result = end.value
        return result


def finish(steps: Steps[Result]) -> Result:
    return cast(Result, result_within(steps, math.inf))

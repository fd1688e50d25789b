"""Long work as a generator, so that a window can do a little of it in each frame."""

import time
from collections.abc import Generator, Iterator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[None, None, Result]


def work_on(steps: Iterator[object], seconds: float) -> bool:
    """Go on for about so long. Returns whether the work has come to its end."""
    deadline = time.perf_counter() + seconds
    return all(time.perf_counter() <= deadline for _step in steps)


def finish(steps: Steps[Result]) -> Result:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result

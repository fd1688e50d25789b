"""How long something takes on this computer. It is shown, and never fed back into a scene."""

import contextlib
import time
from collections.abc import Iterator

_SAMPLES = 20


class Cost:
    def __init__(self) -> None:
        self.seconds = 0.0  # a mean that changes a few times a second, so that it can be read
        self._samples: list[float] = []

    @contextlib.contextmanager
    def timing(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._samples.append(time.perf_counter() - start)
        if len(self._samples) == _SAMPLES or sum(self._samples) > 0.3 or not self.seconds:
            self.seconds, self._samples = sum(self._samples) / len(self._samples), []

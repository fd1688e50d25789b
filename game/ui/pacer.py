"""Sixty frames a second, by sleeping to a deadline. Clock.tick(60) would give about 62."""

import time
from collections.abc import Callable

from game.physics.clock import FRAME_SECONDS

MOST_CATCH_UP = 4  # ticks; time lost in a longer stall is given up


class Pacer:
    def __init__(
        self,
        now: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._now, self._sleep = now, sleep
        self._deadline = now()

    def wait(self) -> int:
        """Sleep until the next frame is due. Returns how many are due: more if we are late."""
        self._deadline += FRAME_SECONDS
        early = self._deadline - self._now()
        if early > 0:
            self._sleep(early)
            return 1
        missed = int(-early / FRAME_SECONDS)
        self._deadline += missed * FRAME_SECONDS
        return min(1 + missed, MOST_CATCH_UP)

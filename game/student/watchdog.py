"""Interrupting a student's endless loop. Only time that their own code spends counts."""

import contextlib
import ctypes
import re
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType

from game.sim import sources

_LOOK_EVERY = 0.05  # seconds
_WAITS_ON_PURPOSE = re.compile(r"\b(sleep|tick|wait|delay|flip)\(")


class TookTooLong(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


@dataclass
class _Limit:
    seconds: float
    spent: float = 0.0
    call: FrameType | None = None  # our call into their code, at the last look
    callee: FrameType | None = None  # their call into ours, or into Python's library

    def is_passed(self, frame: FrameType | None, worked: float, waited: float) -> bool:
        """Count the time since the last look, if one call of theirs has gone on all through it."""
        stack = []
        while frame:
            stack.append(frame)
            frame = frame.f_back
        own = [n for n, one in enumerate(stack) if sources.is_students(one.f_code.co_filename)]
        call, callee = (
            (stack[own[-1]], stack[own[0] - 1] if own[0] else None) if own else (None,) * 2
        )
        if call is None or call is not self.call:
            self.spent = 0.0
        elif callee is None or callee is not self.callee:
            # A disk or a pipe that keeps them waiting is not their doing. Their own sleep() is.
            self.spent += waited if _waits_on_purpose(stack[own[0]]) else min(worked, waited)
        self.call, self.callee = call, callee
        return self.spent > self.seconds


def _waits_on_purpose(frame: FrameType) -> bool:
    lines, number = sources.source_of(frame.f_code.co_filename).split("\n"), frame.f_lineno or 1
    return any(map(_WAITS_ON_PURPOSE.search, lines[number - 1 : number]))


_lock = threading.Lock()
_limits: dict[int, _Limit] = {}  # by thread
_watcher: threading.Thread | None = None


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Inside the block, a call into a student's code that lasts so long raises TookTooLong."""
    global _watcher
    if _watcher is None:
        _watcher = threading.Thread(target=_watch, daemon=True)
        _watcher.start()
    thread = threading.get_ident()
    outer = _limits.get(thread)
    _limits[thread] = _Limit(seconds)
    try:
        yield
    finally:
        with _lock:
            del _limits[thread]
            if outer is not None:
                _limits[thread] = outer


def _watch() -> None:
    while True:
        cpu, clock = time.process_time(), time.monotonic()
        time.sleep(_LOOK_EVERY)
        # One long stall, as when a laptop's lid was shut, is one look like any other.
        waited = min(time.monotonic() - clock, 4 * _LOOK_EVERY)
        with _lock:
            for thread, limit in list(_limits.items()):
                frame = sys._current_frames().get(thread)
                if limit.is_passed(frame, time.process_time() - cpu, waited):
                    limit.spent -= 0.3  # again shortly, in case a bare `except:` catches this one
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(thread), ctypes.py_object(TookTooLong)
                    )

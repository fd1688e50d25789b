"""Interrupting a student's endless loop."""

import contextlib
import ctypes
import threading
import time
from collections.abc import Iterator


class TookTooLong(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


_lock = threading.Lock()
_deadlines: dict[int, float] = {}  # by thread
_watcher: threading.Thread | None = None


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TookTooLong inside the block, at whichever line it is on, when time is up."""
    global _watcher
    if _watcher is None:
        _watcher = threading.Thread(target=_watch, daemon=True)
        _watcher.start()
    thread = threading.get_ident()
    outer = _deadlines.get(thread)
    _deadlines[thread] = time.monotonic() + seconds
    try:
        yield
    finally:
        with _lock:
            _deadlines.pop(thread, None)
            if outer is not None:  # the outer block starts its count again
                _deadlines[thread] = time.monotonic() + seconds


def _watch() -> None:
    while True:
        time.sleep(0.1)
        with _lock:
            for thread, deadline in list(_deadlines.items()):
                if time.monotonic() > deadline:
                    # Again shortly, in case a bare `except:` catches this one.
                    _deadlines[thread] = time.monotonic() + 0.3
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(thread), ctypes.py_object(TookTooLong)
                    )

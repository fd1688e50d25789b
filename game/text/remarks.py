"""What is no error but must not pass in silence, such as a file that was set aside."""

import contextlib
from collections.abc import Callable, Iterator

_listeners: list[Callable[[str], None]] = []


def remark(text: str) -> None:
    if _listeners:
        _listeners[-1](text)


@contextlib.contextmanager
def remarks(on_each: Callable[[str], object] | None = None) -> Iterator[list[str]]:
    """The different remarks that are made inside. Only the innermost listener hears them."""
    heard: list[str] = []

    def hear(text: str) -> None:
        if text not in heard:
            heard.append(text)
            if on_each:
                on_each(text)

    _listeners.append(hear)
    try:
        yield heard
    finally:
        _listeners.pop()

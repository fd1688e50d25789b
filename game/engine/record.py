"""What the engine's records have in common."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any


class Record:
    """A dataclass whose fields are each a float, an int or a bool, so that it can be packed."""

    __slots__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), values_getter(type(self))(self)  # type: ignore[arg-type]


@cache
def values_getter(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    """A function that gives all the fields of such a record, in order."""
    return attrgetter(*kind.__annotations__)

"""What a student's program keeps outside its scene: globals, class attributes and all they hold."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import partial
from types import FunctionType, SimpleNamespace
from typing import Any, NamedTuple

from game.physics.game_object import CGameObject
from game.sim.scene import Scene

_MOST_KEPT = 5000  # containers; a replay that differs gives away a change in any other


class Kept(NamedTuple):
    """One container, and a shallow copy of what it held."""

    name: str  # of the variable that leads to it; none for a table of variables
    read: Callable[[], Any]
    write: Callable[[Any], object]
    held: Any


class Memory:
    """A copy of the scene shares all this with the real one, so none of it may change."""

    def __init__(self, modules: Iterable[dict[str, Any]]) -> None:
        modules = list(modules)
        self._own = {module["__name__"] for module in modules}
        self._kept: list[Kept] = []
        self.iterators: list[str] = []  # these can be neither compared nor put back
        self._waiting: deque[tuple[str, object]] = deque(("", module) for module in modules)
        seen: dict[int, object] = {}
        while self._waiting and len(self._kept) < _MOST_KEPT:
            name, value = self._waiting.popleft()
            if id(value) not in seen:
                seen[id(value)] = value
                self._take(name, value)

    def change(self) -> str:
        """The name of a variable that has changed since, or an empty text."""
        for name, read, _write, held in self._kept:
            if not _same(now := read(), held):
                return name or next(
                    k for k in now | held if not _same(now.get(k, ...), held.get(k))
                )
        return ""

    def put_back(self) -> None:
        for _name, read, write, held in self._kept:
            if not _same(read(), held):
                write(held)

    def _take(self, name: str, value: Any) -> None:
        if isinstance(value, dict):
            read = value.copy if name else lambda: _variables(value)
            self._keep(name, read, lambda held: _refill(value, read(), held))
        elif isinstance(value, set):
            self._keep(name, value.copy, partial(_replace, value, value.update))
        elif isinstance(value, list | deque | bytearray):
            self._keep(name, partial(list, value), partial(_replace, value, value.extend))
        elif isinstance(value, tuple):
            self._wait_for((name, item) for item in value)
        elif isinstance(value, random.Random) and type(value) is not random.SystemRandom:
            self._keep(name, value.getstate, value.setstate)
        elif isinstance(value, Iterator):
            self.iterators.append(name)
        elif isinstance(value, type):
            if value.__module__ in self._own and not issubclass(value, Enum):
                self._keep("", lambda: _variables(vars(value)), lambda held: _reset(value, held))
        elif isinstance(value, FunctionType):
            if value.__module__ in self._own:
                self._waiting += [(name, value.__defaults__), (name, vars(value))]
        elif type(value).__module__ in self._own or isinstance(
            value, CGameObject | Scene | SimpleNamespace
        ):
            self._waiting.append((name, getattr(value, "__dict__", None)))
        elif type(value).__name__ in ("Rect", "FRect", "Vector2", "Vector3"):  # pygame's
            self._keep(name, partial(tuple, value), value.update)
        elif type(value).__name__ == "ndarray":
            self._keep(name, value.tobytes, partial(_copy_into, value, value.copy()))

    def _keep(self, name: str, read: Callable[[], Any], write: Callable[[Any], object]) -> None:
        self._kept.append(Kept(name, read, write, held := read()))
        if isinstance(held, dict):
            self._wait_for((name or key, item) for key, item in held.items())
        elif isinstance(held, list | set):
            self._wait_for((name, item) for item in held)

    def _wait_for(self, named: Iterable[tuple[str, object]]) -> None:
        self._waiting += (pair for pair in named if not isinstance(pair[1], int | float | str))


def _variables(table: Any) -> dict[str, Any]:
    return {name: value for name, value in table.items() if not name.startswith("__")}


def _same(now: object, held: object) -> bool:
    try:
        return now is held or bool(now == held)
    except ValueError:  # two arrays
        return False


def _replace(container: Any, fill: Callable[[Any], object], held: object) -> None:
    container.clear()
    fill(held)


def _copy_into(array: Any, original: Any, _held: object) -> None:
    array[...] = original


def _refill(table: dict[Any, Any], now: Iterable[Any], held: dict[Any, Any]) -> None:
    for key in now:
        del table[key]
    table.update(held)


def _reset(kind: type, held: dict[str, Any]) -> None:
    for name in _variables(vars(kind)).keys() - held.keys():
        delattr(kind, name)
    for name, value in held.items():
        setattr(kind, name, value)

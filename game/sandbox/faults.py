"""Saying where in a world a fault is."""

from collections.abc import Sequence
from types import TracebackType

from game.text.parsing import UserError, quoted

_SINGLE = ("grid", "challenge")  # a world has one of each at most

Step = tuple[str, int, str]  # a kind of table, which of them, and its name if it has one


class WorldError(UserError):
    """It knows which table and key are at fault, so that a file can add the line."""

    def __init__(self, steps: Sequence[Step], key: str, problem: str) -> None:
        self.steps, self.key, self.problem = steps, key, problem
        place = [
            kind if kind in _SINGLE else f"{kind} {quoted(name) if name else index + 1}"
            for kind, index, name in steps
        ]
        super().__init__(f"{', '.join(filter(None, [*place, key]))}: {problem}")


class At:
    """Turns a complaint raised inside into a WorldError."""

    def __init__(self, steps: Sequence[Step], key: str) -> None:
        self.steps, self.key = steps, key

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        if isinstance(error, UserError) and not isinstance(error, WorldError):
            raise WorldError(self.steps, self.key, str(error)) from None

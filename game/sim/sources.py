"""Source code as it was when it was loaded, whatever has happened to the file since."""

import ast
import contextlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

_loaded: dict[str, str] = {}


@dataclass
class Program:
    """A student's file, then the neighbours that it imports."""

    files: list[Path]
    variables: dict[str, Any] = field(default_factory=dict)  # the first file's globals

    def modules(self) -> list[dict[str, Any]]:
        """The globals of each file that has been run."""
        return [self.variables, *(vars(sys.modules[name]) for name in self.imported())]

    def imported(self) -> list[str]:
        neighbours = {file.resolve() for file in self.files[1:]}
        stems = {part for file in self.files[1:] for part in (file.stem, file.parent.name)}
        return [
            name
            for name, module in (list(sys.modules.items()) if neighbours else ())
            if name.rpartition(".")[2] in stems
            and Path(getattr(module, "__file__", None) or "").resolve() in neighbours
        ]


programs: dict[Path, Program] = {}


def remember(path: str, text: str) -> None:
    _loaded[path] = text


def is_students(path: str) -> bool:
    return any(path == str(file) for program in list(programs.values()) for file in program.files)


def remember_loaded_modules() -> None:
    """Keep the text of our movers and scenes now: a tinkerer may edit them while they run."""
    for name, module in list(sys.modules.items()):
        if name.startswith(
            ("game.physics", "game.actors", "game.rules", "game.scenes", "game.quest")
        ):
            source_of(module.__file__ or "")


def source_of(path: str) -> str:
    if path not in _loaded:
        with contextlib.suppress(OSError, UnicodeError):
            remember(path, Path(path).read_text(encoding="utf-8"))
    return _loaded.get(path, "")


def tree_of(file: Path) -> ast.Module:
    """Empty if Python cannot read it."""
    return _kept_tree(source_of(str(file)))


def _parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


_kept_tree = lru_cache(maxsize=32)(_parsed)


class Definition(NamedTuple):
    """The line numbers of a function."""

    first: int
    body: int  # after its docstring
    last: int


def definition_at(source: str, first_line: int) -> Definition | None:
    """The function that starts on this line, counting its decorators."""
    return _definitions(source).get(first_line)


@lru_cache(maxsize=64)
def _definitions(source: str) -> dict[int, Definition]:
    """Not the tree itself, whose thousands of nodes would slow every collection of garbage."""
    found = {}
    for node in ast.walk(_parsed(source)):
        if isinstance(node, ast.FunctionDef):
            body = node.body[1 if ast.get_docstring(node) and len(node.body) > 1 else 0]
            for start in (node.lineno, *(decorator.lineno for decorator in node.decorator_list)):
                found[start] = Definition(node.lineno, body.lineno, node.end_lineno or 0)
    return found


def function_lines(function: Callable[..., Any]) -> list[str]:
    source = source_of(function.__globals__.get("__file__", ""))
    lines = definition_at(source, function.__code__.co_firstlineno)
    return source.split("\n")[lines.first - 1 : lines.last] if lines else []


def body_lines(function: Callable[..., Any]) -> list[str]:
    """The lines that run: neither the `def` nor the docstring."""
    source = source_of(function.__globals__.get("__file__", ""))
    lines = definition_at(source, function.__code__.co_firstlineno)
    return source.split("\n")[lines.body - 1 : lines.last] if lines else []

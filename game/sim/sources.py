"""Source code as it was when it was loaded, whatever has happened to the file since."""

import ast
import contextlib
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

_loaded: dict[str, str] = {}
programs: dict[Path, list[Path]] = {}  # a student's file, then the neighbours that it imports


def remember(path: str, text: str) -> None:
    _loaded[path] = text


def is_students(path: str) -> bool:
    return any(path == str(file) for files in list(programs.values()) for file in files)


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


@lru_cache(maxsize=256)
def definition_at(source: str, first_line: int) -> ast.FunctionDef | None:
    """The function that starts on this line, counting its decorators."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and first_line in (
            node.lineno,
            *(decorator.lineno for decorator in node.decorator_list),
        ):
            return node
    return None


def function_lines(function: Callable[..., Any]) -> list[str]:
    source = source_of(function.__globals__.get("__file__", ""))
    node = definition_at(source, function.__code__.co_firstlineno)
    return source.split("\n")[node.lineno - 1 : node.end_lineno] if node else []

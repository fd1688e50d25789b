"""The files that a student's program is made of, found by reading it and not by running it."""

import ast
import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from game import rules
from game.formats.decoding import read_script
from game.sim import sources
from game.sim.inputs import key_named
from game.text.parsing import UserError

_MEDIA = (".png", ".svg", ".jpg", ".jpeg", ".wav", ".ogg", ".mp3")


def read_program(path: Path) -> sources.Program:
    """Remember the text of the file, and of each neighbour that it imports."""
    program = sources.programs[path] = sources.Program([path])
    sources.remember(str(path), read_script(path))
    for file in program.files:  # it grows meanwhile
        for name in _imports(file, path.parent):
            stem = path.parent.joinpath(*name.split("."))
            for other in (stem.with_suffix(".py"), stem / "__init__.py"):
                if other not in program.files and other.is_file():
                    program.files.append(other)
                    with contextlib.suppress(UserError):  # Python will say why, as it imports it
                        sources.remember(str(other), read_script(other))
    return program


def uses_pygame(path: Path) -> bool:
    return any("pygame" in _imports(file, path.parent) for file in read_program(path).files)


def has_own_loop(path: Path) -> bool:
    """Whether it is a plain pygame program, and not a scene."""
    try:
        read_program(path)
    except UserError:  # the window says why
        return False
    nodes = list(ast.walk(sources.tree_of(path)))
    bases = [base for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases]
    has_a_scene = any(ast.unparse(base).endswith(("Scene", "Sandbox")) for base in bases)
    return any(map(is_event_loop, nodes)) and not has_a_scene


def has_only_rules(path: Path) -> bool:
    """Whether all its classes are rules, so that it has nothing to show by itself."""
    try:
        read_program(path)
    except UserError:  # the window says why
        return False
    classes = [node for node in sources.tree_of(path).body if isinstance(node, ast.ClassDef)]
    bases = {ast.unparse(base).rpartition(".")[2] for node in classes for base in node.bases}
    bases -= {node.name for node in classes}
    return bool(bases) and bases <= {"Push", "Drive", *rules.__all__}


def is_event_loop(node: ast.AST) -> bool:
    return isinstance(node, ast.While) and "event.get(" in ast.unparse(node)


def keys_named(path: Path) -> Iterator[str]:
    """The keys that the program asks about, even on lines that have not run yet."""
    for file in sources.programs[path].files:
        for node in ast.walk(sources.tree_of(file)):
            match node:
                case ast.Call(ast.Attribute(attr="is_down" | "pressed"), [ast.Constant(str(key))]):
                    with contextlib.suppress(UserError):  # the line says so when it runs
                        yield key_named(key)


def media_named(path: Path) -> Iterator[tuple[Path, int, Path]]:
    """The pictures and sounds that the program names: in which file, on which line, and what."""
    for file in sources.programs[path].files:
        for node in ast.walk(sources.tree_of(file)):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(node, ast.Constant) and isinstance(text, str) and _may_be_a_name(text):
                is_whole = text.lower().endswith(_MEDIA)
                names = [text] if is_whole else [f"{text}.svg", f"{text}-0.svg", f"{text}.png"]
                for media in (path.parent / name for name in names):
                    if is_whole or media.is_file():
                        yield file, node.lineno, media


def _may_be_a_name(text: str) -> bool:
    return 0 < len(text) < 60 and text.isprintable()


def _imports(file: Path, folder: Path) -> Iterator[str]:
    """Each module that may be meant, and its packages. Neighbours cannot hide Python's, or ours."""
    for node in ast.walk(sources.tree_of(file)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base: list[str] = []
            if isinstance(node, ast.ImportFrom):
                base = [*file.relative_to(folder).parts[: -node.level]] if node.level else []
                base += node.module.split(".") if node.module else []
            for parts in ([*base, *alias.name.split(".")] for alias in node.names):
                if parts[0] != "game" and parts[0] not in sys.stdlib_module_names:
                    yield from (".".join(parts[:n]) for n in range(1, len(parts) + 1))

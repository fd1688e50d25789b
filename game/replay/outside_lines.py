"""Finding the line of a student's program that reaches outside its scene."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.sim.sources import tree_of
from game.text.language import _

# Calls that a replay cannot repeat, and what to do about each.
_READS = {
    r"pygame\.(key\.get_(?!repeat)|mouse\.get_|event\.(get|poll|peek|wait))\w*": _(
        "{name} is not recorded. Use inputs.is_down() or inputs.pointer."
    ),
    r"time\.(time|monotonic|perf_counter|process_time)(_ns)?|datetime\..*(now|today)"
    r"|pygame\.time\.get_ticks": _("{name} reads the clock. Use self.time or self.frame."),
    r"(numpy\.random|secrets|uuid)\.(?!default_rng|RandomState)\w+|os\.urandom"
    r"|random\.SystemRandom": _("{name} cannot be repeated. Use self.random."),
}
# Calls that would be made again by every look ahead.
_ACTS = {
    r"pygame\.mixer\..*play|.*(sound|sfx|snd).*\.play": _(
        "{name} would sound in every look ahead. Use self.make_sound()."
    ),
    r"open to write|.*\.write_(text|bytes)|os\.(remove|system)": _(
        "{name} would change a file in every look ahead."
    ),
}


class Line(NamedTuple):
    file: Path
    number: int
    name: str
    advice: str = ""
    acts: bool = False


def outside_calls(files: list[Path]) -> Iterator[Line]:
    for file in files:
        imported = _imported_names(tree_of(file))
        for call in _in_steps(file):
            if isinstance(call, ast.Call):
                first, dot, rest = (written := ast.unparse(call.func)).partition(".")
                name = imported.get(first, first) + dot + rest
                name = "open to write" if _opens_to_write(call, name) else name
                for pattern, advice in (_READS | _ACTS).items():
                    if re.fullmatch(pattern, name, re.IGNORECASE):
                        yield Line(file, call.lineno, f"{written}()", advice, pattern in _ACTS)


def line_changing(name: str, files: list[Path]) -> Line | None:
    """The likeliest line: one that assigns to the variable, or calls its method, or names it."""
    ranked = []
    for file in files:
        stepped = set(_in_steps(file))
        for node in ast.walk(tree_of(file)):
            rank, words = _mention(node)
            if isinstance(node, ast.expr) and name in re.findall(r"\w+", words):
                ranked.append((node not in stepped, rank, Line(file, node.lineno, name)))
    return min(ranked)[2] if ranked else None


def _mention(node: ast.AST) -> tuple[int, str]:
    match node:
        case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return 0, ast.unparse(node)
        case ast.Subscript(ctx=ast.Store() | ast.Del(), value=changed):
            return 0, ast.unparse(changed)
        case ast.Call(func=ast.Attribute(value=changed)):
            return 1, ast.unparse(changed)
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return 2, name
    return 3, ""


def _in_steps(file: Path) -> Iterator[ast.AST]:
    """What may run in a step. setup() is never replayed, and draw() changes nothing."""
    for node in ast.walk(tree_of(file)):
        if isinstance(node, ast.FunctionDef) and node.name not in ("setup", "draw", "caption"):
            yield from (inner for statement in node.body for inner in ast.walk(statement))


def _opens_to_write(call: ast.Call, name: str) -> bool:
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    modes = (str(mode.value) for mode in given if isinstance(mode, ast.Constant))
    return name.split(".")[-1] == "open" and any(re.fullmatch(r"[wax][bt+]*", m) for m in modes)


def _imported_names(tree: ast.Module) -> dict[str, str]:
    names: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.asname: alias.name for alias in node.names if alias.asname}
        elif isinstance(node, ast.ImportFrom):
            names |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Attribute):
            names[ast.unparse(node.targets[0])] = ast.unparse(node.value)  # keys = pygame.key
    return names

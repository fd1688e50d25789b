"""An error in a student's code, in a beginner's words: the file, the line and the cause."""

import ast
import builtins
import difflib
import re
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

import game
from game.formats.decoding import located
from game.formats.toml_file import LocatedError
from game.physics.game_object import CGameObject
from game.sim.sources import Program, programs, source_of, tree_of
from game.student.slips import field_meant_by
from game.student.source_slips import DECIMAL_COMMA, NOT_A_SURFACE, Slip, slips_in_source
from game.student.suspects import blame, kept_without_a_call
from game.student.watchdog import TookTooLong
from game.text.parsing import UserError
from game.text.phrases import tr

# A student's code can raise more than an Exception.
MISTAKES = (Exception, SystemExit, TookTooLong)
_MAY_HAVE_A_SLIP_BEHIND = (TypeError, AttributeError, KeyError, ValueError)


def explain(error: BaseException, path: Path) -> str:
    """Where it happened and why, then on a second line the code itself."""
    if isinstance(error, LocatedError):
        return str(error)
    files = {str(file): file for file in programs.get(path, Program([path])).files}
    if "__set_name__" in str(error) and error.__cause__:
        error = error.__cause__.with_traceback(error.__traceback__)
    own = [
        (files[frame.f_code.co_filename], line, frame)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in files
    ]
    file, line, frame = own[-1] if own else (path, 0, None)
    if isinstance(error, SyntaxError) and error.filename in files:
        file, line = files[error.filename], error.lineno or 0
    elif isinstance(error, TookTooLong) and frame and not line:
        line = frame.f_code.co_firstlineno
    if not line:
        named = _line_that_names(error, files.values()) or _method_named(error, files.values())
        file, line = named or (file, 0)
    if isinstance(error, UserError) and not line:
        return str(error)
    cause = _cause(error, frame, line)
    if isinstance(error, _MAY_HAVE_A_SLIP_BEHIND) and path in programs:
        behind = (
            s for s in slips_in_source(path) if s.symptom and re.search(s.symptom, str(error))
        )
        uncalled = kept_without_a_call(error, frame, line) if frame else None
        if slip := next(behind, None) or uncalled or _comma_behind(error, file, line):
            file, line, cause, _symptom = slip
    code = source_of(str(file)).split("\n")[line - 1 : line] if line else []
    return "\n".join([located(file.name, line, cause), *("    " + text.strip() for text in code)])


def _line_that_names(error: BaseException, files: Iterable[Path]) -> tuple[Path, int] | None:
    """A sprite or a formula is used long after its line has run: look for the word instead."""
    quote = re.search("“(.+?)”", str(error))
    word = quote[1] if quote else getattr(error, "name", None)
    if not isinstance(word, str):
        return None
    stem = re.sub(r"(-\d)?\.(png|svg)$", "", word)  # a sprite's name needs no suffix
    patterns = (rf"""["'](.*\W)?{re.escape(one)}(\W.*)?["']""" for one in (word, stem))
    lines = [(f, *one) for f in files for one in enumerate(source_of(str(f)).split("\n"), 1)]
    found = (
        (file, number)
        for pattern in (*patterns, *([re.escape(word)] if word.startswith("(") else []))
        for file, number, line in lines
        if re.search(pattern, line)
    )
    return next(found, None)


def _method_named(error: BaseException, files: Iterable[Path]) -> tuple[Path, int] | None:
    """We called it, and it does not take what we gave."""
    found = re.match(r"(\w+)\.(\w+)\(\) (takes|missing)", str(error))
    for file in files if found else ():
        for kind in ast.walk(tree_of(file)):
            if found and isinstance(kind, ast.ClassDef) and kind.name == found[1]:
                methods = (part for part in kind.body if isinstance(part, ast.FunctionDef))
                return next(((file, m.lineno) for m in methods if m.name == found[2]), None)
    return None


def _comma_behind(error: BaseException, file: Path, line: int) -> Slip | None:
    """setVelX(2,5) is given two numbers, and `speed = 2,5` makes a pair."""
    lines = ["", *source_of(str(file)).split("\n")]
    if re.search(
        r"\.set\w+\(\) takes \d+ positional|Write the value first|too many values", str(error)
    ):
        pattern, numbers = r"(?<!\W\()(?<![\d-])(-?\d+),(\d+)", [line]  # but ((320,180)) is a pair
    elif re.search("tuple|sequence", str(error)):
        names = "|".join(re.findall(r"\w+", "".join(lines[line : line + 1]))) or "$"
        pattern, numbers = rf"\b(?:{names}) *= *(-?\d+),(\d+) *(#|$)", [*range(len(lines))]
    else:
        return None
    for number in numbers:
        if found := re.search(pattern, lines[number]):
            return Slip(file, number, tr(DECIMAL_COMMA, number=f"{found[1]}.{found[2]}"))
    return None


def _cause(error: BaseException, frame: FrameType | None, line: int) -> str:
    match error:
        case TookTooLong():
            return tr(
                "This never finished. Is there an endless loop? update() should do one frame's "
                "work and return."
            )
        case SystemExit():
            return tr("exit() would close the window. Remove it; to end a run, write is_over().")
        case IndentationError():
            return tr("The indentation is off. The lines of a block start with the same spaces.")
        case SyntaxError():
            return tr("Python cannot read this line: {detail}.", detail=error.msg.rstrip("."))
        case ZeroDivisionError():
            return tr("This divides by zero.")
        case RecursionError():
            return tr(
                "A method calls itself without end. For the base class's update(), write "
                "CGameObject.update(self)."
            )
        case AttributeError() | TypeError() if _changes_a_vector(error, frame):
            return tr("A CVector cannot be changed. Make a new one: {line}", line="p = p + (1, 0)")
        case _ if frame and (blamed := blame(error, frame, line)):
            return blamed
        case AttributeError(name=str(name)):
            return _missing_attribute(name, error.obj)
        case NameError(name=str(name)):
            return _missing_name(name, frame)
        case ImportError() if found := re.match(
            r"cannot import name '(\w+)' from 'game'", str(error)
        ):
            return tr("There is nothing called {name} here.", name=found[1]) + _guess(
                found[1], game.__all__
            )
        case TypeError() if re.search(r"\.update\(\) takes 1 positional", str(error)):
            return tr("A scene's update() is given the inputs: def update(self, inputs):")
        case TypeError() if re.search(r"\(\) takes 0 positional", str(error)):
            return tr("A method's first parameter is self: def update(self):")
        case TypeError() if re.search(r"\.draw\(\) takes 1 positional", str(error)):
            return tr("draw() is given a canvas: def draw(self, canvas):")
        case TypeError() if re.search("Surface, not .*Painter", str(error)):
            return tr(NOT_A_SURFACE)
        case TypeError() if re.match(r"unsupported operand type\(s\) for \^", str(error)):
            return tr("In Python, a power is written with two stars: {line}", line="t**2")
        case TypeError() if re.match("'(int|float)' object is not callable", str(error)):
            return tr("A number is followed by brackets. Remove them, or write * to multiply.")
        case UserError():
            return str(error)
    return f"{type(error).__name__}: {str(error)[:300]}"


def _changes_a_vector(error: BaseException, frame: FrameType | None) -> bool:
    line = source_of(frame.f_code.co_filename).split("\n")[frame.f_lineno - 1] if frame else ""
    is_a_part = "can't set attribute" in str(error) and re.search(r"\.[xyz]\b", line)
    return bool(is_a_part or re.match(r"'CVector3?' object does not support item", str(error)))


def _missing_attribute(name: str, owner: object) -> str:
    if isinstance(owner, CGameObject) and not hasattr(owner, "mIsDead"):
        return tr("Start __init__ with this line: CGameObject.__init__(self)")
    if owner is None:
        return tr("This value is None, so it has no {name}.", name=name)
    kind = owner if isinstance(owner, type) else type(owner)
    message = tr("{owner} has no {name}.", owner=kind.__name__, name=name)
    if isinstance(owner, CGameObject) and (field := field_meant_by(name)) != name:
        return f"{message} " + tr("Did you mean {name}?", name=field)
    return message + _guess(name, dir(owner))


def _missing_name(name: str, frame: FrameType | None) -> str:
    message = tr("There is nothing called {name} here.", name=name)
    if name in game.__all__:
        return f"{message} " + tr("Add this at the top: {line}", line=f"from game import {name}")
    if frame and hasattr(frame.f_locals.get("self"), name):
        return f"{message} " + tr("Did you mean {name}?", name=f"self.{name}")
    return message + _guess(
        name, [*frame.f_locals, *frame.f_globals, *dir(builtins)] if frame else []
    )


def _guess(name: str, known: Iterable[str]) -> str:
    lowered = {other.lower(): other for other in known if not other.startswith("__")}
    near = difflib.get_close_matches(name.lower(), lowered, n=1)
    return " " + tr("Did you mean {name}?", name=lowered[near[0]]) if near else ""

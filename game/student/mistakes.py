"""An error in a student's code, in a beginner's words: the file, the line and the cause."""

import builtins
import difflib
import re
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

import game
from game.formats.decoding import located
from game.physics.game_object import CGameObject
from game.sim.scene import Scene
from game.sim.sources import source_of
from game.student.watchdog import TookTooLong
from game.text.parsing import UserError
from game.text.phrases import tr

# A student's code can raise more than an Exception.
MISTAKES = (Exception, SystemExit, TookTooLong)


def explain(error: BaseException, path: Path) -> str:
    """Where it happened and why, then on a second line the code itself."""
    own = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == str(path)
    ]
    frame, line = own[-1] if own else (None, None)
    if isinstance(error, SyntaxError) and error.filename == str(path):
        line = error.lineno
    elif isinstance(error, TookTooLong) and frame and not line:
        line = frame.f_code.co_firstlineno
    line = line or _line_that_names(error, path)
    if isinstance(error, UserError) and not line:
        return str(error)
    code = source_of(str(path)).split("\n")[line - 1 : line] if line else []
    message = located(
        path.name,
        line,
        _cause(
            error.__cause__ if "__set_name__" in str(error) and error.__cause__ else error, frame
        ),
    )
    return "\n".join([message, *("    " + text.strip() for text in code)])


def _line_that_names(error: BaseException, path: Path) -> int | None:
    """A sprite or a formula is used long after its line has run: look for the word instead."""
    quote = re.search("“(.+?)”", str(error))
    word = quote[1] if quote else getattr(error, "name", None)
    if not isinstance(word, str):
        return None
    in_quotes = re.compile(rf"""["'](.*\W)?{re.escape(word)}(\W.*)?["']""")
    lines = enumerate(source_of(str(path)).split("\n"), 1)
    return next((number for number, line in lines if in_quotes.search(line)), None)


def _cause(error: BaseException, frame: FrameType | None) -> str:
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
        case UserError():
            return str(error)
    return f"{type(error).__name__}: {str(error)[:300]}"


def _missing_attribute(name: str, owner: object) -> str:
    if isinstance(owner, CGameObject) and not hasattr(owner, "mIsDead"):
        return tr("Start __init__ with this line: CGameObject.__init__(self)")
    if isinstance(owner, Scene) and not hasattr(owner, "objects"):
        return tr("A scene needs no __init__. Put those lines in setup().")
    if owner is None:
        return tr("This value is None, so it has no {name}.", name=name)
    kind = owner if isinstance(owner, type) else type(owner)
    return tr("{owner} has no {name}.", owner=kind.__name__, name=name) + _guess(name, dir(owner))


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

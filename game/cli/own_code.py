"""A student's code in a command: the files that it names, and their mistakes."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from game.formats import storage
from game.formats.targets import is_python, python_file
from game.student import mistakes, program
from game.student.own_code import OwnCode
from game.text.packages import require
from game.text.parsing import UserError


def named_code(options: Namespace) -> OwnCode:
    """Runs the files of --with. A TARGET that is a Python file may run too, but has not yet."""
    named = [python_file(path) for path in getattr(options, "with") or ()]
    code = OwnCode(named)
    for path in named:
        code.allow(path)
        if options.command not in ("play", "quest"):
            pretend_window_for(path)
        with explaining(code, path):
            code.load(path)
    target = getattr(options, "target", None)
    if target and options.command != "new" and is_python(Path(target)):
        code.allow(python_file(Path(target)))
    return code


@contextlib.contextmanager
def explaining(code: OwnCode, likely: Path | None = None) -> Iterator[None]:
    """Round whatever may call it: its print() stays out of the result, and errors are explained."""
    if not code.has_any:
        yield
        return
    try:
        with contextlib.redirect_stdout(sys.stderr), code.guarded():
            yield
    except mistakes.MISTAKES as error:
        # Our own complaints, about a world or an option, are seldom about the code.
        is_ours = isinstance(error, UserError | OSError)
        explained = code.explain(error, [likely] if likely else [] if is_ours else [*code.files])
        if storage.is_closed_pipe(error) or not explained:
            raise
        raise UserError(explained) from None


def pretend_window_for(path: Path) -> None:
    if program.uses_pygame(path):
        require("pygame")
        from game.gfx.compat import pretend_window

        pretend_window()

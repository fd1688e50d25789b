"""The command line. `python main.py` and the installed `motionlab` both start at main()."""

import codecs
import contextlib
import io
import os
import sys
from collections.abc import Sequence

from game.cli import commands
from game.cli.arguments import parse_arguments
from game.cli.own_code import named_code
from game.engine import compiler
from game.formats import crash_log
from game.formats.code_files import NeedsConsent
from game.formats.storage import is_closed_pipe, reason
from game.text.command_line import our_command
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.text.remarks import remarks

BAD_INPUT = 2
_STAND_INS = {"−": "-", "·": "*", "²": "^2", "³": "^3", "√": "sqrt", "½": "0.5", "π": "pi"}
_STAND_INS |= {"≈": "~", "°": " deg", "…": "...", "\u00a0": " ", "\ufeff": ""} | dict.fromkeys(
    "“”«»", '"'
)


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """A legacy code page lacks some of our signs, and a minus must not become a question mark."""
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign, "?") for sign in signs), error.end


def _prepare_streams() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output is for results
    codecs.register_error("plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a file or a pipe in a code page that has one alphabet.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="plainer")


def _say(message: str) -> None:
    print(f"motionlab: {message}", file=sys.stderr)


def _obey(words: list[str]) -> None:
    if words == [compiler.COMPILE_FLAG]:  # the portable build has no Python to start but itself
        compiler.compile_once()
        return
    try:
        with remarks(_say):
            options = parse_arguments(words)
            options.code = named_code(options)
            commands.COMMANDS[options.command](options)
    except NeedsConsent as need:
        advice = _("It would run with your rights. If you wrote it, or trust whoever did, run:")
        command = our_command(*words, "--with", need.file)
        raise UserError(f"{need} {tr(advice)}\n    {command}") from None
    finally:  # --help leaves by SystemExit
        if sys.stdout:
            sys.stdout.flush()


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    try:
        _obey(list(sys.argv[1:] if argv is None else argv))
    except UserError as error:
        _say(str(error))
        return BAD_INPUT
    except OSError as error:  # files report their own troubles, so this is standard output's
        with contextlib.suppress(OSError):  # or Python complains again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not is_closed_pipe(error):
            file = error.filename or "stdout"
            _say(tr("Could not save {file}: {reason}.", file=file, reason=reason(error)))
            return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if crash_log.is_strict():
            raise
        _say(crash_log.report(error, " ".join(sys.argv)))
        return 1
    return 0

"""The command line. `python main.py` and the installed `motionlab` both start at main()."""

import contextlib
import io
import os
import sys
from collections.abc import Sequence

from game.cli import commands
from game.cli.arguments import parse_arguments
from game.text.parsing import UserError
from game.ui import net

BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a legacy code page lacks some of our signs
            stream.reconfigure(errors="replace")
    try:
        options = parse_arguments(list(sys.argv[1:] if argv is None else argv))
        commands.COMMANDS[options.command](options)
        if sys.stdout:
            sys.stdout.flush()
    except UserError as error:
        print(f"motionlab: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        with contextlib.suppress(OSError):  # or Python complains again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if net.is_strict():
            raise
        print(f"motionlab: {net.report(error, ' '.join(sys.argv))}", file=sys.stderr)
        return 1
    return 0

"""An unexpected error becomes a message and a log file, and the lesson goes on."""

import os
import platform
import sys
import time
import traceback

from game.formats import storage
from game.text.parsing import UserError
from game.text.phrases import tr
from game.version import VERSION


def is_strict() -> bool:
    return os.environ.get("MOTIONLAB_STRICT") == "1"


def report(error: BaseException, where: str) -> str:
    """Write the log, and return the message."""
    message = tr("Something went wrong in Motion Lab, so this was stopped.")
    message += f"\n    {type(error).__name__}: {str(error)[:200]}\n"
    heading = f"Motion Lab {VERSION}, Python {sys.version.split()[0]}, {platform.platform()}"
    log = f"{time.ctime()}\n{heading}\n{where}\n\n" + "".join(traceback.format_exception(error))
    try:
        path = storage.write(storage.unused_path("error", ".log"), log)
    except UserError as failure:
        return message + str(failure)
    return message + tr("The details are in {file}", file=path)

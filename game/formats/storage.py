"""Writing files so that nothing is ever lost."""

import contextlib
import errno
import itertools
import os
import re
import uuid
from collections.abc import Container, Iterator
from pathlib import Path
from typing import BinaryIO

from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

_REASONS = {
    errno.ENOENT: _("there is no such file or folder"),
    errno.EACCES: _("permission is denied"),
    errno.EROFS: _("the disk is read-only"),
    errno.ENOSPC: _("the disk is full"),
    errno.EISDIR: _("it is a folder"),
    errno.ENOTDIR: _("a file is where a folder should be"),
    errno.EEXIST: _("a file is in the way"),
}


def home() -> Path:
    return Path(os.environ.get("MOTIONLAB_HOME") or Path.home() / "MotionLab").expanduser()


def reason(error: OSError) -> str:
    return tr(_REASONS.get(error.errno or 0, error.strerror or str(error)))


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, then swap: a crash at any moment leaves the old file whole."""
    draft = path.parent / f".{uuid.uuid4().hex[:12]}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        message = tr("Could not save {file}: {reason}.", file=path, reason=reason(error))
        raise UserError(message) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write(path: Path, content: str | bytes) -> Path:
    with replacing(path) as stream:
        stream.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)
    return path


def unused_path(stem: str, suffix: str, taken: Container[Path] = ()) -> Path:
    """A name in the user's folder that no file has yet."""
    stem = re.sub(r"\W+", "-", stem).strip("-")[:40] or "untitled"
    paths = (home() / f"{stem}-{number}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path) and path not in taken)

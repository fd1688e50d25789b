"""Writing files so that nothing is ever lost."""

import contextlib
import errno
import hashlib
import itertools
import os
import re
import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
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
_PART = re.compile(r"\.[0-9a-f]{12}\.part")
_ABANDONED_AFTER = 3600  # seconds


class CannotSave(UserError):
    """Another folder may do."""


def home() -> Path:
    return Path(os.environ.get("MOTIONLAB_HOME") or Path.home() / "MotionLab").expanduser()


def move_home(folder: Path) -> None:
    """Until the program ends, what is saved goes to this folder."""
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _cannot_save(folder, error) from None
    os.environ["MOTIONLAB_HOME"] = str(folder)


def reason(error: OSError) -> str:
    # Windows says "permission denied" of a folder too, and of a file that is in use.
    if error.errno == errno.EACCES and (name := error.filename2 or error.filename):
        is_allowed = os.access(name, os.R_OK | os.W_OK)
        if is_allowed and Path(name).is_dir():
            return tr(_REASONS[errno.EISDIR])
        if is_allowed:
            return tr("it seems to be open in another program. Close it there, and try again")
    return tr(_REASONS.get(error.errno or 0, error.strerror or str(error)))


def cannot_open(file: object, error: OSError) -> UserError:
    return UserError(tr("Could not open {file}: {reason}.", file=file, reason=reason(error)))


def _cannot_save(file: Path, error: OSError) -> CannotSave:
    return CannotSave(tr("Could not save {file}: {reason}.", file=file, reason=reason(error)))


def is_closed_pipe(error: BaseException) -> bool:
    """Whoever read our output has stopped, as `head` does. Windows calls that EINVAL."""
    codes = (errno.EPIPE, errno.EINVAL)
    return isinstance(error, OSError) and error.errno in codes and error.filename is None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, then swap: a crash at any moment leaves the old file whole."""
    target = Path(os.path.realpath(path))  # a link stays, and what it points at is saved
    part = target.parent / f".{uuid.uuid4().hex[:12]}.part"
    try:
        if target.exists() and not target.is_file() and not target.is_dir():
            raise OSError(tr("it is not a plain file"))
        if target.is_file() and not os.access(target, os.W_OK):
            raise OSError(tr("it is read-only"))
        target.parent.mkdir(parents=True, exist_ok=True)
        clear_abandoned_parts(target.parent)
        with part.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _swap(part, target)
    except OSError as error:
        raise _cannot_save(path, error) from None
    finally:
        _discard(part)
        _discard(_claim_on(path))


def write(path: Path, content: str | bytes) -> Path:
    with replacing(path) as stream:
        stream.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)
    return path


def unused_path(stem: str, suffix: str) -> Path:
    """A name in the user's folder that no file has yet. No other window will be given it."""
    stem = re.sub(r"\W+", "-", stem).strip("-")[:40] or "untitled"
    paths = (home() / f"{stem}-{number}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path) and _claim(path))


def set_aside(path: Path, stem: str, suffix: str) -> Path:
    """Give a file an unused name."""
    aside = unused_path(stem, suffix)
    try:
        return path.rename(aside)
    finally:
        _discard(_claim_on(aside))


def clear_abandoned_parts(folder: Path) -> None:
    """What a killed program was writing. A recent part may be another window's."""
    with contextlib.suppress(OSError):
        for path in folder.glob(".*.part"):
            if _PART.fullmatch(path.name) and time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                _discard(path)


def _swap(part: Path, target: Path) -> None:
    with contextlib.suppress(OSError):  # it may be new, or on a disk that has no permissions
        if target.is_file():
            shutil.copymode(target, part)
    part.replace(target)


def _claim_on(path: Path) -> Path:
    """An empty .part file that holds a name until its file is written."""
    return path.parent / f".{hashlib.sha256(os.fsencode(path.name.lower())).hexdigest()[:12]}.part"


def _claim(path: Path) -> bool:
    with contextlib.suppress(OSError):  # if the folder cannot be written, saving will say why
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            _claim_on(path).touch(exist_ok=False)
        except FileExistsError:
            return False
    if is_taken := os.path.lexists(path):  # in this very moment
        _discard(_claim_on(path))
    return not is_taken


def _discard(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()

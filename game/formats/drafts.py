"""Unsaved work on the disk: the drafts, and the earlier versions of each.

A draft is drafts/NAME.MARK.toml, and its versions are drafts/earlier/MARK/NAME.TIME.toml.
"""

import contextlib
import shutil
import time
import uuid
from pathlib import Path

from game.formats import storage
from game.formats.decoding import read_text

_BETWEEN_VERSIONS = 120  # seconds, while nothing is taken away
_MOST_VERSIONS = 20  # of one draft
_MOST_HISTORIES = 20  # of drafts that are gone, because they were saved or undone


def folder() -> Path:
    return storage.home().absolute() / "drafts"


def new_mark() -> str:
    """No two drafts share one."""
    return uuid.uuid4().hex[:6]


def name_of(path: Path) -> str:
    return path.stem.rpartition(".")[0]


def mark_of(path: Path) -> str:
    return path.stem.rpartition(".")[2] if path.parent == folder() else path.parent.name


def versions(mark: str = "*") -> list[Path]:
    """Newest first."""
    return sorted(folder().glob(f"earlier/{mark}/*.toml"), key=_when_kept, reverse=True)


def keep_version(draft: Path, next_text: str) -> None:
    """Call before a draft is replaced or removed. It is kept if that takes anything away."""
    if not draft.exists():
        return
    text, mark, now = read_text(draft), mark_of(draft), time.time_ns()
    kept = versions(mark)
    last = _when_kept(kept[0]) if kept else 0
    if next_text.count("\n") < text.count("\n") or now - last > _BETWEEN_VERSIONS * 1e9:
        name = f"{name_of(draft)}.{max(now, last + 1)}.toml"  # a clock may tick slowly
        storage.write(folder() / "earlier" / mark / name, text)
        _thin_out(mark)


def restored(version: Path) -> Path:
    """A new draft that is a copy of it."""
    return storage.write(folder() / f"{name_of(version)}.{new_mark()}.toml", read_text(version))


def discard(draft: Path) -> None:
    with contextlib.suppress(OSError):
        for path in (draft, *versions(mark_of(draft))):
            path.unlink()


def to_offer() -> Path | None:
    """The newest draft or version, unless it has been offered before."""
    with contextlib.suppress(OSError, ValueError):
        newest = max([*folder().glob("*.toml"), *versions()], key=_when_written)
        if not _offered().exists() or _when_written(_offered()) < _when_written(newest):
            _offered().touch()
            return newest
    return None


def offer_none_so_far() -> None:
    with contextlib.suppress(OSError):
        _offered().touch()


def was_wiped(path: Path) -> bool:
    """Whether most of this work, or all of it, is now only in an earlier version."""
    sizes = [version.stat().st_size for version in versions(mark_of(path))]
    return path.parent != folder() or 2 * path.stat().st_size < max(sizes, default=0)


def _thin_out(mark: str) -> None:
    """The oldest go, but never a draft's fullest version."""
    kept = versions(mark)
    fullest = max(kept, key=lambda path: path.stat().st_size)
    for path in kept[_MOST_VERSIONS:]:
        if path != fullest:
            path.unlink()
    drafted = set(map(mark_of, folder().glob("*.toml")))
    histories = [path for path in folder().glob("earlier/*") if path.name not in drafted]
    for path in sorted(histories, key=_when_written)[:-_MOST_HISTORIES]:
        shutil.rmtree(path, ignore_errors=True)


def _offered() -> Path:
    return folder() / ".offered"


def _when_written(path: Path) -> int:
    return path.stat().st_mtime_ns


def _when_kept(version: Path) -> int:
    digits = version.stem.rpartition(".")[2]
    return int(digits) if digits.isdecimal() else 0

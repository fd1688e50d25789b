"""The Python files that the user has let run: by naming one in a command, or by agreeing to it."""

import contextlib
import traceback
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from game.formats.code_files import Code, CodeFile
from game.formats.decoding import read_bytes
from game.sim import sources
from game.student import loader, mistakes
from game.student.program import media_named
from game.student.watchdog import time_limit
from game.text.parsing import UserError


class OwnCode:
    """Leave to run a file lasts until the program ends, and is never stored."""

    def __init__(self, named: Iterable[Path] = ()) -> None:
        self.files: dict[Path, CodeFile] = {}
        self.for_readers = Code(self.files, tuple(named))
        self.loads = 0  # goes up whenever `files` changes
        # For each file that may run: how it, its neighbours and its pictures were when it last did.
        self._versions: dict[Path, dict[Path, object]] = {}

    @property
    def has_any(self) -> bool:
        return bool(self._versions)

    def allow(self, path: Path) -> None:
        self._versions.setdefault(path, {})

    def is_allowed(self, path: Path) -> bool:
        return path in self._versions

    def load(self, path: Path) -> CodeFile:
        """Run a file that is allowed. After a mistake, what it held before is kept."""
        versions = self._versions[path]
        versions.clear()
        versions[path] = _version(path)
        try:
            file = loader.load_file(path)
        finally:
            if program := sources.programs.get(path):
                for part in (*program.files, *(media for *_place, media in media_named(path))):
                    versions.setdefault(part, _version(part))
        self.files[path] = file = replace(file, renamed=_renamed(self.files.get(path), file))
        self.loads += 1
        return file

    def forget(self, path: Path) -> None:
        """It stays allowed, but has to be run again before it is used."""
        del self.files[path]
        self._versions[path] = {path: None}

    def saved_part(self, path: Path, also: Iterable[Path] = ()) -> Path | None:
        """The file, or one that it is made with, if that has been saved since it was run."""
        versions = self._versions.get(path, {})
        files = [part for part in versions if not part.is_dir()]  # a folder counts only in `also`
        for part in (*files, *also):
            now = _version(part)
            if versions.setdefault(part, now) != now and now:
                return part
        return None

    def guarded(self) -> AbstractContextManager[object]:
        """Wraps every call into a scene, to stop an endless loop."""
        return time_limit(loader.SECONDS_A_FRAME) if self.has_any else contextlib.nullcontext()

    def explain(self, error: BaseException, in_use: Sequence[Path] = ()) -> str | None:
        """None if the error has nothing to do with these files."""
        places = {frame.f_code.co_filename for frame, _n in traceback.walk_tb(error.__traceback__)}
        places.add(str(error.filename) if isinstance(error, SyntaxError) else "")
        suspects = [
            path
            for path in self._versions.keys() & sources.programs.keys()
            if places.intersection(map(str, sources.programs[path].files))
        ]
        path = next(iter([*suspects, *in_use]), None)
        return mistakes.explain(error, path) if path else None


def _renamed(old: CodeFile | None, new: CodeFile) -> dict[str, str]:
    """If one rule has gone and one has come, its class has been given another name."""
    gone = old.rules.keys() - new.rules.keys() if old else set()
    come = new.rules.keys() - old.rules.keys() if old else set()
    return {gone.pop(): come.pop()} if len(gone) == len(come) == 1 else {}


def _version(file: Path) -> object:
    """Code goes by its content: a time stamp can miss two saves in one second."""
    try:
        return (
            read_bytes(file)
            if file.suffix == ".py"
            else (file.stat().st_mtime_ns, file.stat().st_size)
        )
    except (UserError, OSError):  # an editor may remove the file for a moment as it saves
        return None

"""Commands for a user to copy, spelled so that they work on this computer and in this folder."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


def our_command(*words: str | Path) -> str:
    """Motion Lab, as it was started this time."""
    started = Path(sys.argv[0])
    if getattr(sys, "frozen", False):  # the portable build
        return _joined(_program(Path(sys.executable)), *words)
    if started.stem == "motionlab" or not (_ROOT / "main.py").exists():
        script = (
            started if started.stem == "motionlab" else Path(sys.executable).with_name("motionlab")
        )
        return _joined(_program(script), *words)
    if Path(sys.prefix) == _ROOT / ".venv" and (python := _python_on_path()):
        return _joined(python, _ROOT / "run.py", *words)
    return python_command(_ROOT / "main.py", *words)


def python_command(*words: str | Path) -> str:
    """The Python that is running now, which may not be the one that is called python."""
    return _joined(_program(Path(sys.executable.replace("pythonw.exe", "python.exe"))), *words)


def set_up_command() -> str:
    """Only a clone has run.py."""
    return python_command(_ROOT / "run.py") if (_ROOT / "run.py").exists() else ""


def _python_on_path() -> str:
    """The name of the Python that made our environment, if the shell knows it by one."""
    folders = Path(sys.base_prefix), Path(sys.base_prefix) / "bin"
    return next((n for n in ("python3", "python") if _folder_of(n) in folders), "")


def _program(path: Path) -> str:
    name = path.name.removesuffix(".exe")
    if _folder_of(name) == path.absolute().parent:
        return name
    near = _near(path)
    return near if os.sep in near else f".{os.sep}{near}"


def _folder_of(name: str) -> Path | None:
    found = shutil.which(name)
    return Path(found).parent if found else None


def _near(path: Path) -> str:
    """From this folder, if it is inside it."""
    whole, here = path.absolute(), Path.cwd()
    near = str(whole.relative_to(here) if whole.is_relative_to(here) else path)
    return f".{os.sep}{near}" if near.startswith("-") else near


def _joined(*words: str | Path) -> str:
    return " ".join(_quoted(_near(word) if isinstance(word, Path) else word) for word in words)


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w.:/-]+", word.replace(os.sep, "/")):
        return word
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)

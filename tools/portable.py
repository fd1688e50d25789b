"""Builds a folder that runs with no Python, network or admin rights: dist/MotionLab.

python -m tools.portable [FOLDER TO PUT dist AND build IN]
"""

import importlib.util
import os
import pkgutil
import re
import sys
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parents[1]
# What a student's file may import, beyond what the program itself uses.
FOR_STUDENTS = (
    "cmath",
    "colorsys",
    "decimal",
    "enum",
    "fractions",
    "heapq",
    "numpy",
    "statistics",
    "string",
)
NOT_NEEDED = (
    "tkinter",
    "setuptools",
    "pkg_resources",
    "pytest",
    "mypy",
    "hypothesis",
    "babel",
    "scipy",
)


def required_by_name() -> set[str]:
    """What the program asks for only when it needs it, where PyInstaller cannot see it."""
    sources = (path.read_text("utf-8") for path in (ROOT / "game").rglob("*.py"))
    return {name for text in sources for name in re.findall(r'require\("([\w.]+)"\)', text)}


def main() -> None:
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT
    build = folder / "build"
    hooks = build / "hooks"
    hooks.mkdir(parents=True, exist_ok=True)
    # As plain source files: the live code view, `new --from` and the compiler read them.
    (hooks / "hook-game.py").write_text('module_collection_mode = "py"\n', encoding="utf-8")
    sys.path.insert(0, str(ROOT))
    ours = [module.name for module in pkgutil.walk_packages([str(ROOT / "game")], "game.")]
    PyInstaller.__main__.run(
        [
            str(ROOT / "main.py"),
            "--name=MotionLab",
            "--noconfirm",
            "--log-level=WARN",
            f"--distpath={folder / 'dist'}",
            f"--workpath={build}",
            f"--specpath={build}",
            f"--additional-hooks-dir={hooks}",
            f"--add-data={ROOT / 'assets'}{os.pathsep}game/_assets",
            # The engine's cache is named after numba's version.
            *["--copy-metadata=numba"] * bool(importlib.util.find_spec("numba")),
            *(f"--hidden-import={name}" for name in (*ours, *FOR_STUDENTS, *required_by_name())),
            *(f"--exclude-module={name}" for name in NOT_NEEDED),
        ]
    )
    print(folder / "dist" / "MotionLab")


if __name__ == "__main__":
    main()

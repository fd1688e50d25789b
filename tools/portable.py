"""Builds a folder that runs with no Python, network or admin rights: dist/MotionLab.

python -m tools.portable
"""

import os
import pkgutil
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
    "statistics",
    "string",
)
NOT_NEEDED = ("tkinter", "setuptools", "pkg_resources", "pytest", "mypy", "hypothesis", "babel")
# These are imported by name, where PyInstaller cannot see it.
BY_NAME = ("PIL.Image", "PIL.GifImagePlugin", "tomlkit", "numpy")


def main() -> None:
    build = ROOT / "build"
    hooks = build / "hooks"
    hooks.mkdir(parents=True, exist_ok=True)
    # As plain source files: the live code view and `new --from` read them.
    (hooks / "hook-game.py").write_text('module_collection_mode = "py"\n', encoding="utf-8")
    sys.path.insert(0, str(ROOT))
    ours = [module.name for module in pkgutil.walk_packages([str(ROOT / "game")], "game.")]
    PyInstaller.__main__.run(
        [
            str(ROOT / "main.py"),
            "--name=MotionLab",
            "--noconfirm",
            "--log-level=WARN",
            f"--distpath={ROOT / 'dist'}",
            f"--workpath={build}",
            f"--specpath={build}",
            f"--additional-hooks-dir={hooks}",
            f"--add-data={ROOT / 'assets'}{os.pathsep}game/_assets",
            *(f"--hidden-import={name}" for name in (*ours, *FOR_STUDENTS, *BY_NAME)),
            *(f"--exclude-module={name}" for name in NOT_NEEDED),
        ]
    )
    print(ROOT / "dist" / "MotionLab")


if __name__ == "__main__":
    main()

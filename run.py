"""Sets Motion Lab up in its own .venv if need be, then plays, or with --test runs the tests.

It uses the standard library alone, and the network only when a package is missing.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = ROOT / "requirements.txt"
STAMP = VENV / "installed-requirements.txt"
OLDEST_PYTHON = (3, 11)

# Run inside the .venv: exits with 1 if a requirement is not installed there.
CHECK = """
import importlib.metadata, re, sys
for name in re.findall(r"(?m)^[A-Za-z][\\w.-]*", open(sys.argv[1], encoding="utf-8").read()):
    importlib.metadata.distribution(name)
"""


def succeeds(*command: object, quiet: bool = False) -> bool:
    """What it prints goes to standard error: standard output is kept for results."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call([str(word) for word in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def set_up() -> None:
    wanted = REQUIREMENTS.read_bytes()
    is_current = STAMP.exists() and STAMP.read_bytes() == wanted
    if is_current and succeeds(PYTHON, "-I", "-c", CHECK, REQUIREMENTS, quiet=True):
        return
    print("Setting up Motion Lab in .venv; this takes a minute, once.", file=sys.stderr)
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        shutil.rmtree(VENV, ignore_errors=True)  # half made, or made by a Python that has gone
        if not succeeds(sys.executable, "-m", "venv", VENV):
            sys.exit(
                "Could not make .venv here. Is this folder writable? "
                "On Debian or Ubuntu, first run: sudo apt install python3-venv"
            )
    install = ("install", "--quiet", "--disable-pip-version-check", "-r", REQUIREMENTS)
    if not succeeds(PYTHON, "-m", "pip", *install):
        sys.exit(
            "Could not install the packages; see above. Check the network and try again. "
            "If pygame is already installed, this plays without them: python main.py"
        )
    STAMP.write_bytes(wanted)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Motion Lab needs Python 3.11 or later; this is " + sys.version.split()[0])
    set_up()
    words = sys.argv[1:]
    try:
        if words[:1] == ["--test"]:
            return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "2", *words[1:]], cwd=ROOT)
        command = [str(PYTHON), str(ROOT / "main.py"), *words]
        if os.name != "nt":  # become the program, so that signals reach it
            os.execv(command[0], command)
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())

"""Sets Motion Lab up in its own .venv if need be, then plays, or with --test runs the tests.

It uses the standard library alone, and the network only when a package is missing.
"""

import contextlib
import importlib.util
import os
import shlex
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

# Run inside the .venv: exits with 1 if a requirement, other than numba, is not installed there.
CHECK = """
import importlib.metadata, re, sys
text = open(sys.argv[1], encoding="utf-8").read()
for name in re.findall(r"(?m)^(?!numba)[A-Za-z][\\w.-]*", text):
    importlib.metadata.distribution(name)
"""


def relay(*command: object, quiet: bool = False, folder: Path | None = None) -> int:
    """Run a command, and pass what it prints to our standard error, which in IDLE is no file."""
    try:
        with subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            errors="replace",
        ) as process:
            for line in process.stdout or ():
                if not quiet:
                    print(line, end="", file=sys.stderr)
    except OSError:
        return 1
    return process.returncode


def succeeds(*command: object, quiet: bool = False) -> bool:
    return relay(*command, quiet=quiet) == 0


def spelled(*command: str) -> str:
    """For a user to copy."""
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def install_packages() -> bool:
    install = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if succeeds(*install, "-r", REQUIREMENTS):
        return True
    print("Trying again without numba. Large worlds are slower without it.", file=sys.stderr)
    lines = REQUIREMENTS.read_text("utf-8").splitlines()
    return succeeds(*install, *(line for line in lines if line and "numba" not in line))


def compile_engine() -> None:
    """It says so if there is anything to do. Without it the same engine runs, more slowly."""
    with contextlib.suppress(KeyboardInterrupt):
        relay(PYTHON, "-W", "ignore", "-m", "game.engine.compiler", folder=ROOT)


def set_up() -> None:
    wanted = REQUIREMENTS.read_bytes()
    is_current = STAMP.exists() and STAMP.read_bytes() == wanted
    if is_current and succeeds(PYTHON, "-I", "-c", CHECK, REQUIREMENTS, quiet=True):
        return
    print("Setting up Motion Lab in .venv; this takes a minute, once.", file=sys.stderr)
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        shutil.rmtree(VENV, ignore_errors=True)  # half made, or made by a Python that has gone
        if not succeeds(sys.executable, "-m", "venv", VENV):
            if shutil.which("apt") and not importlib.util.find_spec("ensurepip"):
                sys.exit("Could not make .venv. First run: sudo apt install python3-venv")
            sys.exit(f"Could not make .venv in {ROOT}. Copy that folder to where you can write.")
    if not install_packages():
        sys.exit(
            "Could not install the packages; see above. Check the network and try again. "
            "If pygame is already installed, this plays without them: "
            + spelled(sys.executable, str(ROOT / "main.py"))
        )
    STAMP.write_bytes(wanted)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Motion Lab needs Python 3.11 or later; this is " + sys.version.split()[0])
    set_up()
    compile_engine()
    words = sys.argv[1:]
    try:
        command = [str(PYTHON), str(ROOT / "main.py"), *words]
        if words[:1] == ["--test"]:
            command = [str(PYTHON), "-m", "pytest", "-n2", "--dist=worksteal", *words[1:]]
            os.chdir(ROOT)
        if sys.stdout is not sys.__stdout__:  # an editor's shell, such as IDLE's
            return relay(*command)
        if os.name != "nt":  # become the program, so that signals reach it
            os.execv(command[0], command)
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())

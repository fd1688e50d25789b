"""A Windows desktop made of Wine and Xvfb: a laptop, and a projector to its right."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

Place = tuple[int, ...]  # x, y, width, height
Found = TypeVar("Found")

ROOT = Path(__file__).resolve().parents[1]
WORK = Path(os.environ.get("MOTIONLAB_WINE") or Path.home() / ".cache" / "motionlab-wine")
PYTHON = WORK / "python" / "python.exe"
LAPTOP, PROJECTOR = (0, 0, 1366, 768), (1366, 0, 2880, 1620)

_TOOLS = ("wine", "wineserver", "Xvfb", "xdotool", "xrandr", "setxkbmap")
# pip reads a package's conditions for the system that it runs on, so it would leave these out.
_FOR_WINDOWS = ("pyinstaller", "colorama", "pefile", "pywin32-ctypes", "tzdata")


def set_up() -> None:
    """Fetch a Windows Python and our packages, once. Python 3.12 aborts under Wine 8."""
    needed = _TOOLS if PYTHON.exists() else (*_TOOLS, "micromamba")
    if missing := [tool for tool in needed if not shutil.which(tool)]:
        sys.exit(f"Not installed: {', '.join(missing)}. See docs/portable.md.")
    if not PYTHON.exists():
        create = ("create", "-qy", "--platform", "win-64", "-c", "conda-forge", "python=3.11")
        subprocess.run(["micromamba", *create, "-p", PYTHON.parent], check=True)
    wanted, stamp = (ROOT / "requirements.txt").read_text(), WORK / "requirements.txt"
    if not stamp.exists() or stamp.read_text() != wanted:
        pip = (sys.executable, "-m", "pip", "install", "-qq", "--upgrade", "--only-binary=:all:")
        target = f"--target={PYTHON.parent / 'Lib' / 'site-packages'}"
        kind = ("--platform=win_amd64", "--python-version=3.11")
        packages = ("-r", str(ROOT / "requirements.txt"), *_FOR_WINDOWS)
        subprocess.run([*pip, target, *kind, *packages], check=True)
        stamp.write_text(wanted)


def eventually(condition: Callable[[], Found]) -> Found:
    deadline = time.monotonic() + 240
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return result


class Program(subprocess.Popen[bytes]):
    """Python under Wine needs pipes, and Wine's own services may hold them open after it ends."""

    def __init__(self, words: list[str], environment: dict[str, str], folder: Path) -> None:
        pipe, both = subprocess.PIPE, subprocess.STDOUT
        super().__init__(words, stdin=pipe, stdout=pipe, stderr=both, env=environment, cwd=folder)
        assert self.stdin
        self.stdin.close()
        self._lines: list[bytes] = []
        self.echoes = False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        for line in self.stdout or ():
            self._lines.append(line)
            if self.echoes:
                print(line.decode("utf-8", "replace").rstrip(), flush=True)

    def ending(self, seconds: float = 120) -> tuple[int, str]:
        code = self.wait(seconds)
        self._reader.join(2)
        return code, b"".join(self._lines).decode("utf-8", "replace")


class Desk:
    def __init__(self, display: int, folder: Path) -> None:
        self.folder, self.home = folder, folder / "Учні 1"
        ours = ("LANG", "LC_", "SDL_", "PYTHON", "WINE")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)} | {
            "DISPLAY": f":{display}",
            "LC_CTYPE": "C.UTF-8",
            "WINEPREFIX": str(WORK / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
            "WINEPATH": f"Z:{PYTHON.parent};Z:{PYTHON.parent}/Library/bin".replace("/", "\\"),
            "MOTIONLAB_HOME": f"Z:{self.home}",
            "SDL_AUDIODRIVER": "dummy",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }

    def native(self, *words: object) -> str:
        command = [str(word) for word in words]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def start(self, *words: str | Path, folder: Path | None = None) -> Program:
        command = [f"Z:{word}" if isinstance(word, Path) else word for word in words]
        return Program(["wine", *command], self.environment, folder or self.folder)

    def wine(self, *words: str | Path) -> str:
        code, output = self.start(*words).ending(1800)
        assert code == 0, f"{words} ended with {code}:\n{output}"
        return output

    def set_value(self, key: str, name: str, value: str, kind: str = "REG_SZ") -> None:
        self.wine("reg", "add", key, "/f", "/v", name, "/t", kind, "/d", value)

    def point_at(self, monitor: Place) -> None:
        self.native("xdotool", "mousemove", monitor[0] + 20, monitor[1] + 20)

    @contextlib.contextmanager
    def window(self, *words: str | Path, title: str = "^Motion Lab$") -> Iterator["Window"]:
        program = self.start(*words)
        try:
            yield Window(self, program, title)
        finally:
            program.kill()
            program.wait()


class Window:
    def __init__(self, desk: Desk, program: Program, title: str) -> None:
        self._desk, self._title, self.ending = desk, title, program.ending
        eventually(lambda: self._ids() or program.poll() is not None)
        assert self._ids(), program.ending()
        self._settle()

    def place(self) -> Place:
        """Nothing, if it is minimised."""
        lines = self._xdo("getwindowgeometry", "--shell", *self._ids()[:1]).split()
        return tuple(int(line.partition("=")[2]) for line in lines[1:5])

    def move_to(self, x: int, y: int) -> None:
        self._xdo("windowmove", self._ids()[0], x, y)
        self._settle()

    def press(self, *keys: str) -> None:
        self._settle()
        self._xdo("key", "--delay", 100, *keys)

    def press_for_a_new_window(self, key: str) -> None:
        before = self._ids()
        self.press(key)
        eventually(lambda: self._ids() not in ([], before))
        self._settle()

    def _settle(self) -> None:
        time.sleep(2)
        self._xdo("windowfocus", *self._ids()[:1])
        time.sleep(1)

    def _ids(self) -> list[str]:
        return self._xdo("search", "--onlyvisible", "--name", self._title).split()

    def _xdo(self, *words: object) -> str:
        return self._desk.native("xdotool", *words)


@contextlib.contextmanager
def wine_desk() -> Iterator[Desk]:
    size = f"{PROJECTOR[0] + PROJECTOR[2]}x{PROJECTOR[3]}x24"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", size, "-noreset"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        assert server.stdout
        desk = Desk(int(server.stdout.readline()), Path(folder))
        try:
            for name, (x, y, w, h), output in (("*a", LAPTOP, "screen"), ("b", PROJECTOR, "none")):
                desk.native("xrandr", "--setmonitor", name, f"{w}/1x{h}/1+{x}+{y}", output)
            # Wine sees these monitors only through Xinerama, and there is no window manager.
            for setting in ("UseXRandR", "UseTakeFocus"):
                desk.set_value(r"HKCU\Software\Wine\X11 Driver", setting, "N")
            desk.native("wineserver", "--kill")  # of our prefix alone
            desk.native("wineserver", "--wait")
            yield desk
        finally:
            desk.native("wineserver", "--kill")
            server.terminate()

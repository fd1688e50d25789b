"""The program in a real X window, driven by real key and mouse events."""

import os
import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

MISSING = [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]
pytestmark = pytest.mark.skipif(MISSING, reason=f"not installed: {', '.join(MISSING)}")

# X key codes, which name positions: the letters are those of a US keyboard.
T, S, W, Z, A, Q, NINE, EIGHT, CONTROL = "28", "39", "25", "52", "38", "24", "18", "17", "37"


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Desk:
    def __init__(self, display, home):
        self.environment = os.environ | {"DISPLAY": f":{display}", "SDL_VIDEODRIVER": "x11"}
        self.home, self.program = home, None

    def run(self, *words):
        return subprocess.run(words, env=self.environment, capture_output=True, text=True).stdout

    def xdo(self, *words):
        self.run("xdotool", *map(str, words))
        time.sleep(0.15)

    def start(self, *words):
        command = [sys.executable, Path(__file__).parents[2] / "main.py", *words]
        self.program = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        eventually(self.takes_a_screenshot)

    def takes_a_screenshot(self):
        found = self.run(
            "xdotool", "search", "--onlyvisible", "--pid", str(self.program.pid)
        ).split()
        if found:
            self.window = found[-1]
            self.xdo("windowfocus", self.window, "key", "F12")
        return list(self.home.glob("*.png"))

    def saved(self, is_named=False):
        before = set(self.home.glob("*-*.toml"))
        self.xdo("keydown", CONTROL, "key", S, "keyup", CONTROL)
        if is_named:
            self.xdo("key", "Return")
        (path,) = eventually(lambda: set(self.home.glob("*-*.toml")) - before)
        return tomllib.loads(path.read_text("utf-8"))

    def quits_quietly(self, key):
        self.xdo("keydown", CONTROL, "key", key, "keyup", CONTROL)
        return (self.program.communicate(timeout=30)[0], self.program.returncode) == (b"", 0)


@pytest.fixture
def desk(home):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        desk = Desk(int(server.stdout.readline()), home)
        yield desk
        if desk.program:
            desk.program.kill()
            desk.program.communicate()
        server.terminate()


def test_keys_mouse_and_resizing(desk, home):
    desk.start()
    desk.xdo("key", "space", "r", "Right", "shift+Right", "v")
    desk.xdo("mousemove", "--window", desk.window, 200, 240, "click", 3)
    world = desk.saved(is_named=True)
    ships = [body for body in world["body"] if body["look"] == "ship_platinum"]
    assert [ship["rule"][0]["speed"] for ship in ships] == [7.5, 7.5]  # the second was added
    assert world["show"] == ["trails", "arrows"]
    desk.xdo("windowsize", "--sync", desk.window, 900, 640)
    desk.xdo("key", "Next", "Escape", "F5")
    assert desk.saved()["scene"] == "velocity"
    assert desk.quits_quietly(Q)
    assert tomllib.loads((home / "settings.toml").read_text())["size"] == "900x640"


@pytest.mark.parametrize("layout", ["ru", "ua", "es", "fr"])
def test_other_keyboard_layouts(desk, layout):
    # Xvfb gives its test keyboard the layout only once that keyboard has been used.
    desk.xdo("key", "Shift_L")
    desk.run("setxkbmap", layout)
    desk.start("circle")
    assert layout in desk.run("setxkbmap", "-query")
    is_french = layout == "fr"  # its digits need Shift, and Z and Q are elsewhere
    desk.xdo("key", T, "Return")
    desk.xdo("key", *(f"shift+{key}" if is_french else key for key in (NINE, EIGHT)), "Return")
    desk.xdo("key", "Down", "Right")
    desk.xdo("keydown", CONTROL, "key", W if is_french else Z, "keyup", CONTROL)
    setup = desk.saved()
    assert (setup["show"], setup["constants"]) == (["arrows", "trails"], {"radius": 98})
    assert desk.quits_quietly(A if is_french else Q)

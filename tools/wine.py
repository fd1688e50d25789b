"""Tries Motion Lab on a Windows Python under Wine, on a desktop of two monitors.

python -m tools.wine [console] [window] [portable] [tests] [-- PYTEST'S ARGUMENTS]

It needs micromamba, and Debian's wine, wine64, xvfb, xdotool, x11-xkb-utils and x11-xserver-utils.
"""

import json
import shutil
import subprocess
import sys
import time
import traceback

from PIL import Image

from tools.wine_desk import LAPTOP, PROJECTOR, PYTHON, ROOT, Desk, eventually, set_up, wine_desk

_REGION = r"HKCU\Control Panel\International"
_DESKTOP = r"HKCU\Control Panel\Desktop"
_MAIN = (PYTHON, ROOT / "main.py")
_SAYS_ACTIONS = (
    "import sys; sys.path.insert(0, sys.argv[1]); import game.cli, game.gfx, game.ui.shell; "
    "game.ui.shell.Shell.do = lambda shell, name: print(name); game.cli.main(['circle'])"
)


def check(what: str, found: object, right: object) -> None:
    assert found == right, f"{what}: {found!r}, not {right!r}"
    print(f"   ok: {what}", flush=True)


def console(desk: Desk) -> None:
    check("Russian, redirected", "Константы" in desk.wine(*_MAIN, "list", "--lang", "ru"), True)
    for decimal, separator, start in (
        (",", ";", "0;0,0;"),
        (".", ";", "0;0.0;"),
        (".", ",", "0,0.0,"),
    ):
        desk.set_value(_REGION, "sDecimal", decimal)
        desk.set_value(_REGION, "sList", separator)
        table = desk.wine(*_MAIN, "run", "jump", "--frames", "0", "--format", "csv")
        check(f"CSV where a list is 1{decimal}5{separator} 2", table.splitlines()[1][:6], start)
    printed = desk.wine(*_MAIN, "new", "my scene.py").partition("run: ")[2].strip()
    (desk.folder / "printed.bat").write_text(f"@{printed} --version\r\n")
    check("the command that new prints", desk.wine("cmd", "/c", "printed.bat")[:10], "Motion Lab")

    clone = desk.folder / "a clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "build", "dist", "tests"))
    (clone / "requirements.txt").write_text("pip\n")  # Windows' pip need not reach the network
    said = desk.wine("cmd", "/c", r"a clone\MotionLab.bat", "run", "jump")
    check("the file to double-click sets up and runs", "156.25" in said, True)


def window(desk: Desk) -> None:
    desk.point_at(LAPTOP)
    with desk.window(*_MAIN, "circle") as lab:
        x, y, width, height = lab.place()
        check(
            "it fits the laptop",
            (x >= 0, y > 0, width, y + height <= LAPTOP[3]),
            (True, True, 1280, True),
        )
        lab.move_to(PROJECTOR[0] + 100, 100)
        before = lab.place()
        for name, pointer in (("laptop", LAPTOP), ("projector", PROJECTOR)):
            desk.point_at(pointer)
            lab.press_for_a_new_window("F11")
            check(
                f"F11 fills the projector, with the pointer on the {name}", lab.place(), PROJECTOR
            )
            with desk.window("notepad", title="Notepad"):
                time.sleep(1)
                check("it stays when another window has the keys", lab.place(), PROJECTOR)
            lab.press_for_a_new_window("F11")
            check("F11 again puts it back", lab.place(), before)
        lab.press("alt+F4")
        check("Alt+F4 closes it quietly", lab.ending(), (0, ""))
    settings = (desk.home / "settings.toml").read_text()
    check("and does nothing else", "projector = false" in settings, True)

    desk.native("xdotool", "key", "Shift_L")  # Xvfb gives a layout only to a keyboard in use
    desk.native("setxkbmap", "es")
    with desk.window(PYTHON, "-c", _SAYS_ACTIONS, ROOT) as lab:
        lab.press("35", "61", "alt+F4")  # the places of + and − there
        check("a Spanish keyboard zooms", lab.ending()[1].split(), ["zoom_in", "zoom_out"])

    desk.set_value(_DESKTOP, "LogPixels", "192", "REG_DWORD")
    try:
        with desk.window(*_MAIN, "circle") as lab:
            check("at 200% it opens at twice the size", lab.place()[2:], (2560, 1440))
    finally:
        desk.set_value(_DESKTOP, "LogPixels", "96", "REG_DWORD")


def portable(desk: Desk) -> None:
    desk.wine(PYTHON, ROOT / "tools" / "portable.py", "stick")
    program = desk.folder / "stick" / "dist" / "MotionLab" / "MotionLab.exe"
    shutil.copy(
        PYTHON.with_name("ucrtbase.dll"), program.parent
    )  # Wine's own is too poor for numpy
    assets = program.parent / "_internal" / "game" / "_assets"
    lost = [
        p
        for p in (ROOT / "assets").rglob("*")
        if not (assets / p.relative_to(ROOT / "assets")).exists()
    ]
    check("it carries every asset", lost, [])
    desk.wine(program, "new", "mine.py", "--from", "dragon")
    for target, out in (("mine.py", "a.png"), ("swarm", "b.png"), ("playground", "c.gif")):
        desk.wine(program, "shot", target, "--show", "all", "--frames", "9", "--out", out)
        with Image.open(desk.folder / out) as picture:
            check(f"{target} as {out}", picture.size, (1280, 720))
    desk.wine(program, "worksheet", min((assets / "decks").glob("*.toml")), "--out", "handouts")
    with desk.window(program, "circle") as lab:
        lab.press("F3")
        eventually((desk.home / "settings.toml").exists)
        lab.press("alt+F4")
        check("its window saves a setting, and closes quietly", lab.ending(), (0, ""))
    boxes = ("run", "tower", "--frames", "120", "--format", "json")
    here = json.loads(desk.native(sys.executable, ROOT / "main.py", *boxes))
    desk.environment["MOTIONLAB_CACHE"] = f"Z:{desk.folder / 'cache'}"
    for engine in ("plain", "compiled"):
        desk.environment["MOTIONLAB_ENGINE"] = engine
        there = json.loads(desk.wine(program, *boxes))
        check(f"a tower falls as it does here, with the {engine} engine", there, here)


def tests(desk: Desk) -> None:
    chosen = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else ["-n", "2"]
    words = ("-m", "pytest", "-q", "-p", "no:cacheprovider", *chosen)
    pytest = desk.start(PYTHON, *words, folder=ROOT)
    pytest.echoes = True
    check("pytest's exit code", pytest.ending(3600)[0], 0)


def main() -> int:
    steps = {step.__name__: step for step in (console, window, portable, tests)}
    words = sys.argv[1 : sys.argv.index("--") if "--" in sys.argv else None]
    if set(words) - set(steps):
        sys.exit(__doc__)
    set_up()
    failed = []
    for name in words or steps:
        print(f"== {name}", flush=True)
        start = time.monotonic()
        try:
            with wine_desk() as desk:
                steps[name](desk)
        except (AssertionError, OSError, subprocess.SubprocessError):
            traceback.print_exc()
            failed.append(name)
        print(f"   {time.monotonic() - start:.0f} s", flush=True)
    print(f"Failed: {', '.join(failed)}" if failed else "All passed under Wine.")
    return len(failed)


if __name__ == "__main__":
    sys.exit(main())

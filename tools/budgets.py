"""The benchmark's sections on frame work, crowds, start-up, set-up, idling and memory."""

import gc
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame

from game.formats.old_playground import KINDS
from game.formats.settings import UserSettings
from game.formats.shipped import all_setups, find_setup, worlds_in
from game.gfx import sprites
from game.loop import one_frame
from game.physics.clock import FPS
from game.quest import LEVELS
from game.sim.setup import ALL
from game.ui.app import App
from game.ui.pacer import Pacer
from game.ui.window import Window
from tools.autoplay import open_at_its_proof
from tools.spread import ROUNDS, ratios, spread

Figures = dict[str, object]
Opener = Callable[[], object]

# Processor time leaves out other programs' work, but Windows counts it too coarsely.
_clock = time.perf_counter if sys.platform == "win32" else time.process_time
_GLANCE, _FRAMES = 100, 200  # frames: to find the slowest scene, and to measure it
_INSTRUMENTS = (*ALL, "strobe")
_ROOT = Path(__file__).resolve().parents[1]
# Each leaves as soon as its first frame has been shown.
_LEAVE = "import os, pygame; pygame.display.flip = lambda: os._exit(0); "
_STARTS = {
    "bare": _LEAVE + "pygame.display.set_mode((1280, 720)); pygame.display.flip()",
    "ours": _LEAVE + "import game.cli; game.cli.main([])",
    "run": "import game.cli; game.cli.main(['run', 'circle'])",
    "list": "import game.cli; game.cli.main(['list'])",
}
_EDITS = ("next_object", "duplicate", "raise", "undo", "redo", "play", "flip", "remove")
_BUILDING, _PLAYING = 120, 330  # stretches of two seconds, in a quarter of an hour


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    start = _clock()
    work()
    return 1000 * (_clock() - start)


def frame_times(window: Window, frames: int) -> list[float]:
    """From least to most."""
    return sorted(timed(partial(one_frame, window)) for _frame in range(frames))


def _paint_scenery(window: Window) -> None:
    """Another thread does it once for each size of window, and would count as the frames' work."""
    window.app.shell.screen.is_live = False
    frame_times(window, 2)
    window.app.shell.screen.is_live = True


def _slow(times: list[float]) -> float:
    """The 99th percentile."""
    return times[len(times) * 99 // 100 - 1]


def _families(app: App) -> dict[str, dict[str, Opener]]:
    """All that ships but the swarm, which has a race of its own. A level plays its proof."""
    scenes = {name: setup for name, setup in all_setups().items() if name != "swarm"}
    levels = range(1, len(LEVELS) + 1)
    return {
        "scene": {name: partial(app.open, setup) for name, setup in scenes.items()},
        "world": {name: partial(app.open, setup) for name, setup in worlds_in("gallery").items()},
        "level": {f"level {n}": partial(open_at_its_proof, app, n) for n in levels},
    }


def _switch_on(app: App, instruments: tuple[str, ...]) -> None:
    app.playback.shown += [one for one in instruments if one not in app.playback.shown]


def frame_work() -> Figures:
    """Everything is looked at once. The slowest of each family is then measured in earnest."""
    window, figures = Window(UserSettings(size="1920x1080")), Figures()

    def slow_frame(open_it: Opener, instruments: tuple[str, ...], frames: int = _FRAMES) -> float:
        sprites.forget()  # each run pays for its own rotations
        open_it()
        _switch_on(window.app, instruments)
        _paint_scenery(window)
        return _slow(frame_times(window, frames))

    for family, openers in _families(window.app).items():
        for state, instruments in (("as it opens", ()), ("with instruments", _INSTRUMENTS)):
            each = {name: slow_frame(one, instruments, _GLANCE) for name, one in openers.items()}
            worst = max(each, key=each.__getitem__)
            again = [slow_frame(openers[worst], instruments) for _round in range(ROUNDS)]
            figures[f"{family} {state}"] = {**spread(again, 1), "in": worst}
            figures[f"each {family} {state}"] = {name: round(ms, 1) for name, ms in each.items()}
    win = partial(_open_at_a_win, window.app)
    figures["win"] = spread([slow_frame(win, ()) for _round in range(ROUNDS)], 1)
    figures["pointing"] = spread([_slow(_pointing(window)) for _round in range(ROUNDS)], 1)
    return figures


def _open_at_a_win(app: App) -> None:
    frames = open_at_its_proof(app, 1)
    app.playback.timeline.seek(frames)
    app.playback.timeline.catch_up()


def _pointing(window: Window) -> list[float]:
    """The pointer goes round the editor: over the palette, the world, the cards and the toolbar."""
    window.app.open(find_setup("playground"))
    _paint_scenery(window)
    area, times = window.app.shell.screen.rect, []
    for frame in range(_FRAMES):
        way = pygame.Vector2(0.48, 0).rotate(360 * frame / _FRAMES)
        at = round(area.centerx + way.x * area.w), round(area.centery + way.y * area.h)
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=at, buttons=(0, 0, 0)))
        times += frame_times(window, 1)
    return sorted(times)


def crowd() -> Figures:
    """The playground with bodies of every kind added, from a file in format 1."""
    window = Window(UserSettings())
    own = len(find_setup("playground").build().objects)
    kinds = itertools.cycle(kind for kind in KINDS if kind != "projectile")  # that is two bodies

    def opening(count: int) -> float:
        tables = (
            f'[[object]]\nkind = "{next(kinds)}"\nx = {n * 364.7 % 640}\ny = {n * 271.8 % 360}\n'
            for n in range(count - own)
        )
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "crowd.toml")
            path.write_text('format = 1\nscene = "playground"\n' + "".join(tables), "utf-8")
            return timed(partial(window.app.open_file, path)) + frame_times(window, 1)[0]

    opening(500)
    frame_times(window, FPS)
    frames = [sum(frame_times(window, 30)) / 30 for _round in range(ROUNDS)]
    return {"500 bodies": spread(frames, 1), "opening 5000": round(opening(5000) / 1000, 1)}


def start_up() -> Figures:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users do not compile us at every start

    def milliseconds(code: str) -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", code], check=True, cwd=_ROOT, capture_output=True)
        return 1000 * (time.perf_counter() - start)

    rounds = [[milliseconds(code) for code in _STARTS.values()] for _round in range(1 + ROUNDS)]
    times = dict(zip(_STARTS, zip(*rounds[1:], strict=True), strict=True))  # the first compiles us
    ratio = spread(ratios(times["ours"], times["bare"]), 1)
    return {"ratio": ratio, **{name: spread(each, -1) for name, each in times.items()}}


def set_up() -> Figures:
    """What `python run.py` does the first time, in a copy of the project."""

    def seconds(*command: str) -> int:
        start = time.perf_counter()
        subprocess.run(command, check=True, cwd=clone, env=variables, capture_output=True)
        return round(time.perf_counter() - start)

    def megabytes(folder: Path) -> int:
        files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
        return round(sum(path.stat().st_size for path in files) / 1e6)

    with tempfile.TemporaryDirectory() as folder:
        clone, cache = Path(folder, "clone"), Path(folder, "cache")
        shutil.copytree(_ROOT, clone, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))
        variables = {**os.environ, "MOTIONLAB_CACHE": str(cache), "MOTIONLAB_ENGINE": ""}
        return {
            "install": seconds(sys.executable, "-c", "import run; run.set_up()"),
            "size": megabytes(clone / ".venv"),
            "compile": seconds(sys.executable, "run.py", "--version"),
            "cache": megabytes(cache),
        }


def pacing() -> Figures:
    """Five real seconds of the playground, then five paused and untouched."""
    window, figures = Window(UserSettings()), Figures()
    window.app.open(find_setup("playground"))
    for state in ("running", "paused"):
        window.app.playback.paused = state == "paused"
        frame_times(window, 10)
        pacer, frames, ticks = Pacer(), 0, 1
        start, used = time.perf_counter(), time.process_time()
        while (elapsed := time.perf_counter() - start) < 5:
            one_frame(window, ticks)
            frames, ticks = frames + 1, pacer.wait()
        figures[f"{state} fps"] = round(frames / elapsed, 1)
        figures[f"{state} share"] = round(100 * (time.process_time() - used) / elapsed, 1)
    return figures


def memory() -> Figures:
    """Two hours' frames, of which one in two seconds is drawn. Linux only."""
    statm = Path("/proc/self/statm")
    if not statm.exists():
        return {}
    window, peaks = Window(UserSettings(size="1920x1080")), []
    openers = [one for family in _families(window.app).values() for one in family.values()]
    for quarter in range(8):
        most = 0
        for _pause in _quarter_of_an_hour(window.app, openers[quarter % 4 :: 4]):
            for _frame in range(2 * FPS - 1):
                window.app.update()
            one_frame(window)
            if window.app.shell.problem:
                raise RuntimeError(window.app.shell.problem)
            most = max(most, int(statm.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
        peaks.append(round(most / 1e6))
    gc.collect()  # or the next section pays for it
    return {"quarters": peaks[:4], "again": peaks[4:]}


def _quarter_of_an_hour(app: App, openers: list[Opener]) -> Iterator[None]:
    """It yields for every two seconds: first of building and trying out, and then of playing."""
    app.open(find_setup("playground"))
    for edit in itertools.islice(itertools.cycle(_EDITS), _BUILDING):
        app.shell.controls.actions[edit].run()
        yield
    for number, open_it in enumerate(openers):
        open_it()
        _switch_on(app, ("trails", "arrows", "graph", "code"))
        yield from (None for _turn in range(number, _PLAYING, len(openers)))

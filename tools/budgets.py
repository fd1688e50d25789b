"""The benchmark's sections on frame work, crowds, start-up, idling and memory."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats.old_playground import KINDS, migrated
from game.formats.settings import Settings
from game.formats.shipped import all_setups, find_setup
from game.gfx import sprites
from game.loop import one_frame
from game.physics.clock import FPS
from game.quest import LEVELS
from game.sim.placement import Placement
from game.sim.setup import ALL
from game.ui.pacer import Pacer
from game.ui.window import Window
from tools.autoplay import open_at_its_proof
from tools.spread import ratios, spread

Figures = dict[str, object]

_RUNS = 3  # the best counts: other work on the computer only ever adds time
_ROOT = Path(__file__).resolve().parents[1]
# Each leaves as soon as its first frame has been shown.
_LEAVE = "import os, pygame; pygame.display.flip = lambda: os._exit(0); "
_BARE = "pygame.display.set_mode((1280, 720)); pygame.display.flip()"
_OURS = "import game.cli; game.cli.main([])"


def frame_times(window: Window, frames: int) -> list[float]:
    """Milliseconds of work in each frame, from least to most."""
    times = []
    for _frame in range(frames):
        start = time.perf_counter()
        one_frame(window)
        times.append(1000 * (time.perf_counter() - start))
    return sorted(times)


def frame_work() -> Figures:
    """The 99th percentile of ten seconds at 1920×1080: as it opens, and with all instruments."""
    window, figures = Window(Settings(size="1920x1080")), Figures()
    openers: dict[str, Callable[[], None]] = {
        name: partial(window.app.open, setup)
        for name, setup in all_setups().items()
        if name != "swarm"
    }
    for name, open_it in openers.items():
        row = {}
        for label, extra in (("opening ms", ()), ("instruments ms", (*ALL, "strobe"))):
            row[label] = round(min(_slow_frame(window, open_it, extra) for _run in range(_RUNS)), 1)
        figures[name] = row
    return figures


def playing() -> Figures:
    """Each level at 1920×1080 as its proof plays it, for up to 20 s; then a win's confetti."""
    window, figures = Window(Settings(size="1920x1080")), Figures()

    def run(number: int) -> list[float]:
        sprites.forget()
        frames = open_at_its_proof(window.app, number)
        frame_times(window, 2)  # the scenery is painted while the level waits
        return frame_times(window, min(frames or 10 * FPS, 20 * FPS))

    def celebrate() -> list[float]:
        frames = open_at_its_proof(window.app, 1)
        window.app.playback.timeline.seek(frames)
        window.app.playback.timeline.catch_up()
        return frame_times(window, 4 * FPS)

    runs: dict[str, Callable[[], list[float]]]
    runs = {f"level {n}": partial(run, n) for n in range(1, len(LEVELS) + 1)}
    for name, time_it in {**runs, "a win": celebrate}.items():
        tries = [time_it() for _run in range(_RUNS)]
        figures[name] = {
            label: round(min(times[int(share * len(times))] for times in tries), 1)
            for label, share in (("median ms", 0.5), ("99% ms", 0.99))
        }
    return figures


def _slow_frame(window: Window, open_it: Callable[[], None], extra: tuple[str, ...]) -> float:
    sprites.forget()  # each run pays for its own rotations
    open_it()
    window.app.playback.shown += [one for one in extra if one not in window.app.playback.shown]
    return frame_times(window, 10 * FPS)[-FPS // 10 - 1]


def crowd() -> Figures:
    """The median frame of a playground with so many objects, of every kind in turn."""
    window, playground, figures = Window(Settings()), find_setup("playground"), Figures()
    kinds = [kind for kind in KINDS if kind != "projectile"]  # which would be two bodies
    for count in (500, 1000, 2500, 5000):
        placed = tuple(
            Placement(f"new{n}", kinds[n % len(kinds)], n * 364.7 % 640, n * 271.8 % 360)
            for n in range(count - len(playground.build().objects))
        )
        window.app.open(migrated(playground, placed))
        frame_times(window, 30_000 // count)
        median = min(frame_times(window, 61)[30] for _run in range(_RUNS))
        figures[f"{count} objects"] = {
            "ms": round(median, 1),
            "µs each": round(1000 * median / count, 1),
        }
    return figures


def start_up() -> Figures:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users do not compile us at every start

    def milliseconds(code: str) -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", _LEAVE + code], check=True, cwd=_ROOT)
        return 1000 * (time.perf_counter() - start)

    milliseconds(_OURS)  # compiles us, and fills the disk's cache for both
    bare, ours = zip(*((milliseconds(_BARE), milliseconds(_OURS)) for _ in range(5)), strict=True)
    return {
        "bare window ms": spread(bare, 0),
        "ours ms": spread(ours, 0),
        "ratio": spread(ratios(ours, bare), 2),
    }


def pacing() -> Figures:
    """Ten real seconds of the playground, then ten paused and untouched."""
    window, figures = Window(Settings()), Figures()
    window.app.open(find_setup("playground"))
    for state in ("running", "paused"):
        window.app.playback.paused = state == "paused"
        frame_times(window, 10)
        pacer, frames, ticks = Pacer(), 0, 1
        start, used = time.perf_counter(), time.process_time()
        while (elapsed := time.perf_counter() - start) < 10:
            one_frame(window, ticks)
            frames, ticks = frames + 1, pacer.wait()
        share = 100 * (time.process_time() - used) / elapsed
        figures[state] = {"fps": round(frames / elapsed, 2), "% of a core": round(share, 1)}
    return figures


def memory() -> Figures:
    """Resident megabytes through an hour of play at × 10, round all the scenes. Linux only."""
    window, setups = Window(Settings(size="1920x1080")), all_setups().values()
    figures, statm = Figures(), Path("/proc/self/statm")
    for quarter in range(1, 5) if statm.exists() else ():
        most = 0
        for setup in setups:
            window.app.open(replace(setup, show=ALL))
            window.app.playback.speed, steps = 10, 0
            while steps < 15 * 60 * FPS // len(setups):
                before = window.app.playback.timeline.frame
                one_frame(window)
                steps += max(0, window.app.playback.timeline.frame - before)
            most = max(most, int(statm.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
        figures[f"most MB up to minute {15 * quarter}"] = round(most / 1e6)
    return figures

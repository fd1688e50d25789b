"""Measure Motion Lab's speed on this computer: python -m tools.benchmark [--json] [SECTION …]

It prints the table of docs/performance.md.
"""

import argparse
import gc
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

# Set before pygame loads: nothing but the figures is printed, and no window is needed.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from game.engine import compiler
from tools import budgets, crowd_race, engine_race, sprite_race

SECTIONS: dict[str, Callable[[], Mapping[str, Any]]] = {
    "memory": budgets.memory,  # first, before the other sections have filled the process
    "engine": engine_race.race,
    "crowds": crowd_race.race,
    "playground": budgets.crowd,
    "sprites": sprite_race.race,
    "frames": budgets.frame_work,
    "start": budgets.start_up,
    "pacing": budgets.pacing,
    "set-up": budgets.set_up,
}


class Row(NamedTuple):
    key: str  # of its figure, in the section's results
    what: str
    unit: str = ""
    least: float | None = None  # the target, if it has one
    most: float | None = None


_FAMILIES = {"scene": "scene", "world": "gallery world", "level": "level"}
_HEAPS = {
    "discs": ("a landing heap of 3,000 discs", 0.7),
    "boxes": ("a landing heap of 1,000 boxes", 1.25),
    "pyramid": ("a pyramid of 210 boxes", 1.25),
}
# fmt: off
ROWS = {
    "engine": [
        *(
            row
            for key, (what, most) in _HEAPS.items()
            for row in (
                Row(key, f"a step of {what}", "ms"),
                Row(f"{key} against Pymunk", "… against Pymunk", "×", most=most),
                Row(f"{key} against Box2D", "… against Box2D v3", "×"),
            )
        ),
        Row("gas", "a step of 1,000 discs that each have a rule", "ms"),
        Row("gas against Pymunk", "… against Pymunk, with Python for each", "×", most=0.5),
    ],
    "crowds": [
        Row("boxes", "boxes in a heap, at 60 FPS", least=1000),
        Row("stars in pixels", "bodies that all attract each other, in pixels", least=200),
        Row("stars in metres", "… and in metres", least=200),
        Row("cloth", "knots in a cloth of springs", least=500),
        Row("boids", "boids, all steering in every frame", least=2000),
        Row("discs", "bouncing discs"),
        Row("shots", "ten minutes of shots that never die, against one", "×"),
    ],
    "playground": [
        Row("500 bodies", "a frame with 500 mixed bodies in the playground", "ms", most=16.7),
        Row("opening 5000", "opening a setup with 5,000 of them", "s", most=5),
    ],
    "sprites": [
        Row("swarm_sprites", "the swarm's smooth sprites at 60 FPS"),
        Row("sprites_times_textbook", "… against rotating each in every frame", "×", least=6),
        Row("sprites_percent_of_limit", "… against the blits alone", "%"),
        Row("swarm_dots", "the swarm's dots at 60 FPS"),
    ],
    "frames": [
        *(
            Row(f"{key} {state}", f"a slow frame of the slowest {family}, {state}", "ms", most=most)
            for key, family in _FAMILIES.items()
            for state, most in (("as it opens", 5), ("with instruments", 10))
        ),
        Row("win", "a slow frame of a win's confetti", "ms", most=10),
        Row("pointing", "a slow frame while the pointer goes round the editor", "ms", most=16.7),
    ],
    "start": [
        Row("ours", "start to first frame", "ms"),
        Row("ratio", "… against a bare pygame window", "×", most=3),
        Row("run", "`run circle`, start to finish", "ms"),
        Row("list", "`list`, start to finish", "ms"),
    ],
    "pacing": [
        Row("running fps", "frames a second in the playground", least=59.9, most=60.1),
        Row("running share", "… and its share of a core", "%"),
        Row("paused share", "… paused and untouched", "%", most=5),
    ],
    "memory": [
        Row("quarters", "peak memory in each quarter of an hour's building and playing", "MB",
            most=400),
        Row("again", "… and of the same hour again", "MB", most=400),
    ],
    "set-up": [
        Row("install", "the set-up of a fresh clone, with the packages near at hand", "s"),
        Row("size", "… the size of its `.venv`", "MB"),
        Row("compile", "… compiling the engine", "s"),
        Row("cache", "… the size of the compiled engine", "MB"),
    ],
}
# fmt: on


def line(row: Row, figure: Any) -> str:
    """A figure is a number, a spread, or a list of numbers that must all meet the target."""
    is_spread = isinstance(figure, dict)
    values = [figure["median"]] if is_spread else figure if isinstance(figure, list) else [figure]
    measured = f"{', '.join(f'{value:,}' for value in values)} {row.unit}".strip()
    if (row.least and min(values) < row.least) or (row.most and max(values) > row.most):
        measured = f"**{measured}: missed**"
    if is_spread:
        measured += f" ({figure['least']:,} to {figure['most']:,})"
        measured += f", `{figure['in']}`" if "in" in figure else ""
    bounds = (f"≥ {row.least}" if row.least else "", f"≤ {row.most}" if row.most else "")
    target = " and ".join(filter(None, bounds))
    return f"| {row.what} | {target and f'{target} {row.unit}'.strip()} | {measured} |"


def table(results: Mapping[str, Mapping[str, Any]]) -> str:
    lines = (
        line(row, results[section][row.key])
        for section, rows in ROWS.items()
        for row in rows
        if results.get(section)
    )
    return "\n".join(["| What | Target | Measured |", "| --- | --- | --- |", *lines])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.benchmark", description="Measure Motion Lab's speed on this computer."
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--json", action="store_true", help="print every figure, as JSON")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    results = {}
    compiler.load()  # as after the set-up: a world that proves slow changes over at once
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOTIONLAB_HOME"] = home  # leave the user's own settings alone
        for name in options.sections or SECTIONS:
            start = time.perf_counter()
            results[name] = SECTIONS[name]()
            took = time.perf_counter() - start
            print(f"{name}, in {took:.0f} s: {results[name]}", file=sys.stderr)
    print(json.dumps(results, indent=2) if options.json else table(results))
    gc.unfreeze()  # the window froze it all, and Box2D's binding would list its types as leaks


if __name__ == "__main__":
    main()

"""Measure Motion Lab's speed on this computer: python -m tools.benchmark [--json] [SECTION …]

It prints the table of docs/performance.md.
"""

import argparse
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
from tools import budgets, contact_race, heap_race, sprite_race

SECTIONS: dict[str, Callable[[], Mapping[str, Any]]] = {
    "memory": budgets.memory,  # first, before the other sections have filled the process
    "heaps": heap_race.race,
    "contact": contact_race.race,
    "crowd": budgets.crowd,
    "sprites": sprite_race.race,
    "frames": budgets.frame_work,
    "start": budgets.start_up,
    "pacing": budgets.pacing,
}


class Row(NamedTuple):
    key: str  # of its figure, in the section's results
    what: str
    unit: str = ""
    least: float | None = None  # the target, if it has one
    most: float | None = None


_FAMILIES = {"scene": "scene", "world": "gallery world", "level": "level"}
# fmt: off
ROWS = {
    "heaps": [
        Row("3000 discs, ms a step", "a step of a landing heap of 3,000 discs", "ms"),
        Row("3000 discs, times Pymunk's time", "… against Pymunk's time", "×", most=1),
        Row("1000 boxes, ms a step", "a step of a landing heap of 1,000 boxes", "ms"),
        Row("1000 boxes, times Pymunk's time", "… against Pymunk's time", "×", most=1.5),
        Row("a pyramid of 210 boxes, ms a step", "a step of a pyramid of 210 boxes", "ms"),
        Row("a pyramid of 210 boxes, times Pymunk's time", "… against Pymunk's time", "×"),
        Row("5000 discs, times the time of 500", "a heap of 5,000 discs, against 500", "×"),
    ],
    "contact": [
        Row("our discs at 60 FPS", "colliding discs at 60 FPS"),
        Row("times the textbook", "… against testing all pairs", "×", least=1.5),
        Row("1000 with a rule, ms", "a step of 1,000 discs that each have a rule", "ms"),
        Row("1000 with a rule, times Pymunk's time", "… against Pymunk's time", "×", most=1),
        Row("5000 discs, times the time of 500", "a step of 5,000 discs, against 500", "×"),
        Row("a pile at rest, % of as many moving", "a pile at rest, against as many moving", "%"),
        Row("500 boids in the window, ms", "a frame with 500 boids", "ms", most=16.7),
    ],
    "crowd": [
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
            for state, most in (("as it opens", 5), ("with instruments", 8))
        ),
        Row("win", "a slow frame of a win's confetti", "ms", most=8),
        Row("pointing", "a slow frame while the pointer goes round the editor", "ms", most=16.7),
    ],
    "start": [
        Row("ours", "start to first frame", "ms"),
        Row("ratio", "… against a bare pygame window", "×", most=2.5),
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
            most=300),
        Row("again", "… and of the same hour again", "MB", most=300),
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


if __name__ == "__main__":
    main()

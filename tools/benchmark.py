"""Measure Motion Lab's speed on this computer: python -m tools.benchmark [--json] [SECTION …]"""

import argparse
import json
import os
import tempfile
from collections.abc import Callable, Mapping

# Set before pygame loads: nothing but the figures is printed, and no window is needed.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from tools import budgets, sprite_race

Figures = Mapping[str, object]

SECTIONS: dict[str, Callable[[], Figures]] = {
    "memory": budgets.memory,  # first, before the other sections have filled the process
    "sprites": sprite_race.race,
    "frames": budgets.frame_work,
    "play": budgets.playing,
    "crowd": budgets.crowd,
    "start": budgets.start_up,
    "pacing": budgets.pacing,
}


def as_text(name: str, figures: Figures) -> str:
    width = max(map(len, figures), default=0)
    return "\n".join([name, *(f"  {key:<{width}}  {value}" for key, value in figures.items())])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.benchmark", description="Measure Motion Lab's speed on this computer."
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    results = {}
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOTIONLAB_HOME"] = home  # leave the user's own settings alone
        for name in options.sections or SECTIONS:
            results[name] = SECTIONS[name]()
            if not options.json:
                print(as_text(name, results[name]), flush=True)
    if options.json:
        print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()

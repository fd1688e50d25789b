"""Write docs/scenes.md from the scenes' own declarations: python -m tools.scene_reference"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from game.formats.shipped import all_setups
from game.scenes import CHAPTERS
from game.sim.constant import Constant, Value
from game.sim.measure import Measure
from game.sim.scene import Scene
from game.sim.units import Units
from game.text.numbers import format_exact
from tools.markdown import code, fenced, table

PAGE = Path(__file__).resolve().parents[1] / "docs" / "scenes.md"

INTRODUCTION = """\
# Scenes

A scene shows one idea about motion, with numbers that you can change while it runs. Use this
page to choose a scene, and to look up what you can change and measure in it.

## Choose a scene"""

HOW_TO = """\
## Open a scene with your own numbers

Pick a scene from the menu, or give its name on the command line. Use `--set` to change a
constant:

```sh
motionlab projectile --set angle=30
```

The names in `code font` on this page are the ones to use with `--set`, in
[setups and lessons](files.md), and when you read [a command's](commands.md) JSON output.

## Read the tables

- A **frame** is 1/60 of a second in the scene. Angles are in degrees, unless the unit says
  otherwise.
- A **constant** is a value that you can change. You can type any value within its **limits**,
  and its slider covers a smaller range that is comfortable to use.
- Most changes **act in flight**, which means from the present frame on. Others **redo the run**
  from the start up to the present frame, with the new value.
- A **measure** is a number that is found by watching the objects. A **running** one has a value
  in every frame. An **event**, such as a landing, has no value until it happens, and its moment
  is found even if that falls between two frames.
- A **formula** is the answer that you would work out on the board, and is shown beside its
  measure. The names in it are the scene's constants, its measures, or values that it works out
  along the way. Its `sin`, `cos` and `atan2` use degrees. It turns grey while its condition is
  false, or after you change something in flight.
- A **preset** sets several constants at once. Press N to try the next one.
- A **classic bug** is a mistake that programmers often make. Switching it on adds an object
  called `twin`, which runs the wrong lines beside the object that runs the right ones."""

FOOTNOTE = """\
This page is made from what the scenes declare, so edit them and then run
`python -m tools.scene_reference`. A test fails if the page is out of date."""

LENGTHS = {"px": "pixels (px)", "m": "metres (m)", "u": "game units (u)"}
TIMES = {"frame": "frames", "s": "seconds"}
WORLD_CONSTANTS = """\
This scene is a world, so you can change the constants of
[the world, its bodies and their rules](rules.md). [Files](files.md#worlds) explains how they are
named, and `motionlab list` prints them all."""


def reference() -> str:
    scenes = {name: setup.build() for name, setup in all_setups().items()}
    rows = (
        (f"[`{name}`](#{name})", chapter(scene), sentence(scene.about.summary or scene.caption()))
        for name, scene in scenes.items()
    )
    blocks = [INTRODUCTION, table(("Scene", "Chapter", "What it shows"), rows), HOW_TO]
    for name, scene in scenes.items():
        blocks += [f"## {name}", *model(name, scene), *exercises(scene)]
        blocks += [*constants(scene), *measures(scene), *presets(scene), *bugs(scene)]
    return "\n\n".join(filter(None, [*blocks, "---", FOOTNOTE])) + "\n"


def sentence(text: str) -> str:
    """With a capital, unless it begins with a variable such as x."""
    is_variable = re.match(r"[b-z]\b", text)
    return (text if is_variable else text[0].upper() + text[1:]).removesuffix(".") + "."


def chapter(scene: Scene) -> str:
    return CHAPTERS["play" if scene.world_plan else scene.menu_place[0]]


def model(name: str, scene: Scene) -> list[str]:
    about = scene.about
    picture = f"../assets/thumbnails/{name}-light.jpg"
    facts = [f"To open it, run `motionlab {name}`.", units(scene.units)]
    if names := [*map(code, scene.objects)]:
        are = "objects are" if len(names) > 1 else "object is"
        facts.append(f"Its {are} called {in_a_list(names)}.")
    controls = {"The mouse": about.mouse, "W, A, S and D": about.steer, "F": about.action}
    return [
        f"![The scene {about.title}]({picture})" if (PAGE.parent / picture).exists() else "",
        f"**{about.title}.** {about.idea}",
        fenced(about.equations, "text"),
        " ".join(facts),
        table(("Control", "What it does here"), (row for row in controls.items() if row[1])),
    ]


def in_a_list(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def units(system: Units) -> str:
    axes = "z points up" if system.has_z else "y points up" if system.y_up else "y points down"
    return f"Lengths are in {LENGTHS[system.length]}, time is in {TIMES[system.time]}, and {axes}."


def exercises(scene: Scene) -> list[str]:
    tasks = "\n".join(f"- {task}" for task in scene.about.exercises)
    return ["Here are some things to try:", tasks] if tasks else []


def constants(scene: Scene) -> list[str]:
    if scene.world_plan:
        return [WORLD_CONSTANTS]
    rows = (
        (code(name), c.label, spelled(c.default), c.unit, limits(c), effect(c))
        for name, c in scene.list_constants().items()
    )
    return [table(("Constant", "Label", "Default", "Unit", "Limits", "A change"), rows)]


def limits(constant: Constant[Any]) -> str:
    if not constant.is_number:
        return ", ".join(map(code, constant.choices or ("true", "false")))
    return " to ".join(map(format_exact, constant.limits)) + (", whole" if constant.whole else "")


def effect(constant: Constant[Any]) -> str:
    return "redoes the run" if constant.starting else "acts in flight"


def measures(scene: Scene) -> list[str]:
    rows = (
        (code(name), m.label, m.unit, "event" if m.is_event else "running", formula(m))
        for name, m in scene.list_measures().items()
    )
    return [table(("Measure", "Label", "Unit", "Kind", "Formula"), rows)]


def formula(measure: Measure) -> str:
    if measure.formula is None:
        return ""
    condition = measure.holds.expression
    return code(measure.formula.expression) + (
        "" if condition == "True" else f" while {code(condition)}"
    )


def presets(scene: Scene) -> list[str]:
    rows = ((preset.label, ", ".join(settings(preset.values))) for preset in scene.presets)
    return [table(("Preset", "It sets"), rows)]


def bugs(scene: Scene) -> list[str]:
    blocks = []
    for bug in scene.bugs:
        right, wrong = bug.lines()
        how = in_a_list(settings({"bug": bug.name, **bug.preset}))
        blocks.append(f"**Classic bug: {bug.label}.** {bug.why} To see it, set {how}.")
        blocks.append(fenced(["# right", *right, "# wrong", *wrong], "python"))
    return blocks


def settings(values: Mapping[str, Value]) -> list[str]:
    return [code(f"{name}={spelled(value)}") for name, value in values.items()]


def spelled(value: Value) -> str:
    """As it is typed after --set."""
    return str(value).lower() if isinstance(value, bool | str) else f"{value:.10g}"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    print(f"Wrote {PAGE}")

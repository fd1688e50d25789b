"""Write docs/scenes.md from the scenes' own declarations: python -m tools.scene_reference"""

from collections.abc import Mapping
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

This page is generated from the scenes' declarations by `python -m tools.scene_reference`, and a
test fails when it is stale. Names in `code font` are the ones that `--set`, setup files, decks and
JSON output use.

- A **frame** is 1/60 s of simulated time. Angles are in degrees unless the unit says otherwise.
- **Limits** are what a typed value may be. Sliders cover a smaller, comfortable range.
- A change to a constant either **acts in flight**, from the present frame on, or **redoes the
  run** up to the present frame with the new value.
- A **measure** is found by watching the objects. A running one has a value in every frame; an event
  has none until it happens, and is located inside the step.
- A **formula** is the board's answer, shown beside the measure. Its names are constants, measures
  or working values of the scene, and its `sin`, `cos` and `atan2` use degrees. It is greyed while
  its condition is false, or after a change in flight.
- A **classic bug** adds a `twin` that runs the wrong lines beside the right mover."""

LENGTHS = {"px": "pixels (px)", "m": "metres (m)", "u": "game units (u)"}
TIMES = {"frame": "frames", "s": "seconds"}
WORLD_CONSTANTS = """\
Its constants are those of [the world, its bodies and their rules](rules.md), named as in
[any world](files.md#worlds). `motionlab list` prints them all."""


def reference() -> str:
    scenes = {name: setup.build() for name, setup in all_setups().items()}
    rows = (
        (f"[`{name}`](#{name})", chapter(scene), scene.about.summary or scene.caption())
        for name, scene in scenes.items()
    )
    contents = table(("Scene", "Chapter", "Shows"), rows)
    blocks = [INTRODUCTION, contents]
    for name, scene in scenes.items():
        blocks += [f"## {name}", *model(scene), *constants(scene), *measures(scene)]
        blocks += [*presets(scene), *bugs(scene)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def chapter(scene: Scene) -> str:
    return CHAPTERS["play" if scene.world_plan else scene.menu_place[0]]


def model(scene: Scene) -> list[str]:
    about = scene.about
    controls = {"Mouse": about.mouse, "W A S D": about.steer, "F": about.action}
    facts = [f"Units: {units(scene.units)}."]
    facts += [f"Objects: {', '.join(map(code, scene.objects))}."] if scene.objects else []
    facts += [f"{control}: {what}." for control, what in controls.items() if what]
    return [
        f"**{about.title}.** {about.idea}",
        fenced(about.equations, "text"),
        "\n".join(f"- {fact}" for fact in facts),
    ]


def units(system: Units) -> str:
    axes = "z up" if system.has_z else "y up" if system.y_up else "y down"
    return f"{LENGTHS[system.length]} and {TIMES[system.time]}, {axes}"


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
    return [table(("Preset", "Sets"), ((p.label, settings(p.values)) for p in scene.presets))]


def bugs(scene: Scene) -> list[str]:
    blocks = []
    for bug in scene.bugs:
        right, wrong = bug.lines()
        preset = f" Its preset sets {settings(bug.preset)}." if bug.preset else ""
        blocks.append(f"**Classic bug {code(bug.name)}.** {bug.why}{preset}")
        blocks.append(fenced(["# right", *right, "# wrong", *wrong], "python"))
    return blocks


def settings(values: Mapping[str, Value]) -> str:
    return ", ".join(code(f"{name}={spelled(value)}") for name, value in values.items())


def spelled(value: Value) -> str:
    """As it is typed after --set."""
    return str(value).lower() if isinstance(value, bool | str) else f"{value:.10g}"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    print(f"Wrote {PAGE}")

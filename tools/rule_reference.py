"""Write docs/rules.md from the rules' own declarations: python -m tools.rule_reference"""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from game.rules import RULES
from game.rules.quantities import constants_of
from game.rules.rule import Rule
from game.sandbox import vocabulary
from game.sim.backdrops import BACKDROPS
from game.sim.constant import Constant
from game.sim.tuning import Constants
from tools.scene_reference import PAGE as SCENES_PAGE
from tools.scene_reference import code, limits, spelled, table

PAGE = SCENES_PAGE.with_name("rules.md")

INTRODUCTION = """\
# Rules

This page is generated from the rules' declarations by `python -m tools.rule_reference`, and a test
fails when it is stale. [Files](files.md#worlds) shows where these keys go, and [worlds](worlds.md)
states the model.

Each table gives a constant's default in a world of pixels and frames, and in one of metres and
seconds. A target, `to`, is a body's name, a tag (the nearest such body), `"pointer"` or `[x, y]`.
Any rule takes `while`, a condition, and `on = false`."""

KINDS = {
    "drive": ("Drives", "A drive sets the velocity. A body has one at most, and then no pushes."),
    "push": ("Pushes", "Pushes are accelerations, and add up."),
    "other": ("Other rules", "Any body may have these."),
}
TARGETS = {"no": "", "maybe": " It may have `to`.", "yes": " It needs `to`."}


def reference() -> str:
    blocks = [INTRODUCTION]
    for kind, (title, sentence) in KINDS.items():
        blocks += [f"## {title}", sentence]
        blocks += [text for rule in RULES.values() if rule.kind == kind for text in section(rule)]
    blocks += ["## Bodies", constants(vocabulary.body_constants)]
    blocks += [f"A `look` is one of {listed(vocabulary.LOOKS)}."]
    blocks += ["## Walls", constants(vocabulary.wall_constants)]
    blocks += ["## The world", constants(vocabulary.world_constants)]
    blocks += [f"A `backdrop` is one of {listed(BACKDROPS)}."]
    return "\n\n".join(blocks) + "\n"


def section(rule: type[Rule]) -> list[str]:
    needs = TARGETS[rule.takes_to] + (" It needs `what`, a template." if rule.takes_what else "")
    rows = constants(partial(constants_of, rule), rule().measured())
    return [f"### {rule.do}", rule.summary + needs, rows]


def constants(declared: Callable[[str], Constants], measured: Collection[str] = ()) -> str:
    both = declared("pixels"), declared("metres")
    rows = []
    for name, constant in (both[1] | both[0]).items():
        defaults = ["as at frame 0" if name in measured else default(c.get(name)) for c in both]
        rows.append((code(name), constant.label, *defaults, allowed(constant)))
    return table(("Constant", "Label", "In pixels", "In metres", "May be"), rows)


def default(constant: Constant[Any] | None) -> str:
    return f"{spelled(constant.default)} {constant.unit}".strip() if constant else "not used"


def allowed(constant: Constant[Any]) -> str:
    low, high = constant.limits
    if not constant.is_number or high < 1e6 or constant.whole:
        return limits(constant)
    return "any number" if low < 0 else "above 0" if low else "0 or more"


def listed(names: Collection[str]) -> str:
    return ", ".join(map(code, names))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    print(f"Wrote {PAGE}")

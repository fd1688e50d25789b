"""Write docs/rules.md from the rules' own declarations: python -m tools.rule_reference"""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from game.rules import RULES
from game.rules.quantities import constants_of
from game.rules.rule import Rule
from game.sandbox import vocabulary
from game.sim.backdrops import BACKDROPS
from game.sim.constant import Constant
from game.sim.tuning import Constants
from tools.markdown import code, table
from tools.scene_reference import PAGE as SCENES_PAGE
from tools.scene_reference import limits, spelled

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
    "other": ("Joints and other rules", "Any body may have these."),
}
SHAPES = """\
A body with a `shape` is rigid, and solid unless `solid = false`. It has a particle's constants but
for `size`, and those below. A polygon also needs `points`."""
STATIC_FRICTION = "`static_friction` is the same as `friction` unless it is given."
TARGETS = {"no": "", "maybe": " It may have `to`.", "yes": " It needs `to`."}


def reference() -> str:
    blocks = [INTRODUCTION]
    for kind, (title, sentence) in KINDS.items():
        blocks += [f"## {title}", sentence]
        blocks += [text for rule in RULES.values() if rule.kind == kind for text in section(rule)]
    blocks += ["## Bodies", "These are a particle's: it has no `shape`."]
    blocks += [constants(vocabulary.body_constants), STATIC_FRICTION]
    blocks += [f"A `look` is one of {listed(vocabulary.LOOKS)}."]
    blocks += ["## Shapes", SHAPES]
    for shape in vocabulary.SHAPES:
        blocks += [f"### {shape}", constants(partial(of_shape, shape))]
    blocks += ["## Walls", constants(vocabulary.wall_constants), STATIC_FRICTION]
    blocks += ["## The world", constants(vocabulary.world_constants)]
    blocks += [f"A `backdrop` is one of {listed(BACKDROPS)}."]
    return "\n\n".join(blocks) + "\n"


def of_shape(shape: str, units: str) -> Constants:
    declared = vocabulary.body_constants(units, shape)
    return {key: constant for key, constant in declared.items() if vocabulary.shapes_with(key)}


def section(rule: type[Rule]) -> list[str]:
    needs = " It needs `to`, a wall." if rule.aims_at_a_wall else TARGETS[rule.takes_to]
    needs += " It needs `what`, a template." * rule.takes_what
    needs += " It may have `over`, its pulleys in order from this end." * rule.takes_over
    needs += " Its body needs a `shape`." * rule.needs_a_shape
    needs += f" They are {listed(rule.takes_formulas)}." * bool(rule.takes_formulas)
    unsaid = dict.fromkeys(rule().measured(), "as at frame 0")
    unsaid |= dict.fromkeys(rule().optional(), "no limit")
    rows = [constants(partial(constants_of, rule), unsaid)] if constants_of(rule, "pixels") else []
    return [f"### {rule.do}", rule.summary + needs, *rows]


def constants(declared: Callable[[str], Constants], unsaid: Mapping[str, str] | None = None) -> str:
    """`unsaid` has words in place of the defaults that are not numbers."""
    both = declared("pixels"), declared("metres")
    rows = []
    for name, constant in (both[1] | both[0]).items():
        defaults = [(unsaid or {}).get(name) or default(c.get(name)) for c in both]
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

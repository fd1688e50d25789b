"""Write docs/rules.md from the rules' own declarations: python -m tools.rule_reference"""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Any

from game.rules import RULES
from game.rules.quantities import constants_of
from game.rules.rule import Rule
from game.sandbox import vocabulary
from game.sim.backdrops import BACKDROPS
from game.sim.constant import Constant
from game.sim.tuning import Constants
from tools.markdown import code, first_sentence, from_docstring, table
from tools.scene_reference import PAGE as SCENES_PAGE
from tools.scene_reference import limits, spelled

PAGE = SCENES_PAGE.with_name("rules.md")

INTRODUCTION = """\
# Rules

A rule tells a body how to move. Use this page to choose one, and to look up its constants. The
constants of [a body](#bodies), [a shape](#shapes), [a wall](#walls) and [the world](#the-world)
are at the end. [Worlds](worlds.md) explains the physics, and you can also
[write a rule of your own](your-own-rule.md).

## Choose a rule"""

HOW_TO = """\
## Give a rule to a body

In [the editor](build.md), select the body and click **Add a rule**. In
[a world's file](files.md#worlds), write the rule under its body. This ball bobs up and down on a
spring:

```toml
format = 3
units = "metres"
gravity = 9.8

[[body]]
name = "ball"

[[body.rule]]
do = "spring"
to = [0, 0]
stiffness = 20
```

In [Python](python.md#sandbox), the same body is
`self.add_body("ball", rules.Spring(to=(0, 0), stiffness=20))`.

- Many rules have a **target**, which you give as `to`. It can be a body's name, a tag (which
  means the nearest body that has it), `"pointer"` for the mouse, or a place `[x, y]`.
- To make any rule act only some of the time, give it a [condition](files.md#expressions) as
  `while`. To switch it off, write `on = false`.
- A constant that you leave out has its default. The tables give two defaults: one for a world of
  pixels and frames, and one for a world of metres and seconds."""

KINDS = {
    "drive": (
        "Drives",
        "A drive takes charge of a body and sets its velocity. A body can have only one drive, "
        "and pushes do not act on a body that has one.",
    ),
    "push": (
        "Pushes",
        "A push gives a body an acceleration. A body can have many pushes, and they add up.",
    ),
    "other": (
        "Joints and other rules",
        "Any body can have these, together with a drive or with pushes.",
    ),
}
TARGETS = {
    "no": "",
    "maybe": "You can give it a target, `to`.",
    "yes": "You must give it a target, `to`.",
}
# What a rule's page says if it has this constant.
NOTES = {
    "at_x": "The point `at_x`, `at_y` is measured from the body's centre, at a heading of 0.",
    "to_x": "The point `to_x`, `to_y` is measured in the same way on the target.",
    "breaks_at": "It breaks under the force `breaks_at`, or never if that is 0.",
}

BODIES = """\
A body that has no `shape` is a round particle, and has these constants. It passes through walls
and other bodies unless it is `solid`, and nothing can push it if it is `fixed`. A `restitution`
of 1 is a perfect bounce, and 0 is no bounce. A [material](worlds.md#materials) sets the mass,
the friction and the restitution together. After a touch with `respawn`, the body comes back
within `scatter` of where it started."""
SHAPES = """\
Give a body a `shape` to make it rigid, so that it can turn and topple. It is then solid, unless
you write `solid = false`. It has the constants of a particle except `size`, and also those of
its shape below. A polygon needs its corners too, as `points`."""
WALLS = """\
A wall is a line through its `points`, which solid bodies bounce off and slide along.
[Files](files.md#shapes-and-joints) says what its four switches do."""
WORLD = """\
These constants belong to the whole world, and go at the top of its file. In metres, `speedup`
makes each frame last that many sixtieths of a second. `mercy` is how long nothing can hurt after
a touch with `hurt`. The same `seed` always gives the same luck."""
STATIC_FRICTION = "If you do not give `static_friction`, it is the same as `friction`."
FOOTNOTE = """\
This page is made from the rules' docstrings and constants, so edit those and then run
`python -m tools.rule_reference`. A test fails if the page is out of date."""


def reference() -> str:
    rows = ((f"[`{do}`](#{do})", rule.label, first_sentence(rule)) for do, rule in RULES.items())
    blocks = [INTRODUCTION, table(("Rule", "In the editor", "What it does"), rows), HOW_TO]
    for kind, (title, sentence) in KINDS.items():
        blocks += [f"## {title}", sentence]
        blocks += [text for rule in RULES.values() if rule.kind == kind for text in section(rule)]
    blocks += ["## Bodies", BODIES, constants(vocabulary.body_constants), STATIC_FRICTION]
    blocks += [f"To choose a body's picture, set its `look` to one of {listed(vocabulary.LOOKS)}."]
    blocks += ["## Shapes", SHAPES]
    for shape in vocabulary.SHAPES:
        blocks += [f"### {shape}", constants(partial(of_shape, shape))]
    blocks += ["## Walls", WALLS, constants(vocabulary.wall_constants), STATIC_FRICTION]
    blocks += ["## The world", WORLD, constants(vocabulary.world_constants)]
    blocks += [f"To choose the scenery, set `backdrop` to one of {listed(BACKDROPS)}."]
    return "\n\n".join(filter(None, [*blocks, "---", FOOTNOTE])) + "\n"


def of_shape(shape: str, units: str) -> Constants:
    declared = vocabulary.body_constants(units, shape)
    return {key: constant for key, constant in declared.items() if vocabulary.shapes_with(key)}


def section(rule: type[Rule]) -> list[str]:
    unsaid = dict.fromkeys(rule().measured(), "as at the start")
    unsaid |= dict.fromkeys(rule().optional(), "no limit")
    rows = constants(partial(constants_of, rule), unsaid)
    return [f"### {rule.do}", from_docstring(rule), " ".join(needs(rule)).strip(), rows]


def needs(rule: type[Rule]) -> Iterator[str]:
    yield "You must name the wall as `to`." if rule.aims_at_a_wall else TARGETS[rule.takes_to]
    if rule.takes_what:
        yield "You must name the template as `what`."
    if rule.takes_over:
        yield "To lead it over pulleys, list them as `over`, in order from this end."
    if rule.needs_a_shape:
        yield "The body must have a `shape`."
    yield from (note for name, note in NOTES.items() if name in constants_of(rule, "metres"))


def constants(declared: Callable[[str], Constants], unsaid: Mapping[str, str] | None = None) -> str:
    """`unsaid` has words in place of the defaults that are not numbers."""
    both = declared("pixels"), declared("metres")
    rows = []
    for name, constant in (both[1] | both[0]).items():
        defaults = [(unsaid or {}).get(name) or default(c.get(name)) for c in both]
        rows.append((code(name), constant.label, *defaults, allowed(constant)))
    return table(("Constant", "Label", "Default in pixels", "Default in metres", "Allowed"), rows)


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

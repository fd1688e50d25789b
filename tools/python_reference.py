"""Write docs/python.md from the docstrings of the public names: python -m tools.python_reference"""

import inspect
import re
from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

import game
from game.rules import RULES
from game.rules.quantities import constants_of
from game.rules.rule import Rule, Surroundings
from game.sandbox.body import Body
from game.sim.constant import Constant
from tools.markdown import anchor, code, first_sentence, from_docstring, table
from tools.scene_reference import spelled

PAGE = Path(__file__).resolve().parents[1] / "docs" / "python.md"

INTRODUCTION = """\
# The Python interface

Use this page to look up a class or a function, with its arguments and an example. If you have
not written a scene yet, start with [the tutorial](your-own-scene.md). Python shows the same
words when you type `help(CGameObject)`.

Import what you need from `game`, as in `from game import CGameObject, Scene`. In an example,
`>>>` and `...` come before the lines that you type, and the other lines are what Python answers.
To try one, start Python and type `from game import *` first, and end each indented block with an
empty line. In a list of arguments, `width=1` means that you may leave `width` out, and the
arguments after a lone `*` must be given by name.

Everything on this page will keep working in later versions. Anything else in the source may
change."""

FOOTNOTE = """\
This page is made from the docstrings in the source, so edit those and then run
`python -m tools.python_reference`. The tests run every `>>>` example, and fail if the page is
out of date."""

UNITS = """\
Choose a scene's units in the body of its class, as in `units = METRES`.

- With `PIXELS`, lengths are in pixels, time is in frames, and y points down. A scene has these
  units unless you choose others.
- With `METRES`, lengths are in metres, time is in seconds, and y points up.
- With `GAME_UNITS`, lengths are in game units (u), of which 40 make a metre. Time is in seconds,
  and y points up.
- `GAME_UNITS_3D` is the same, but x and y lie along the floor and z points up.

`WORLD_WIDTH` and `WORLD_HEIGHT` are 640 and 360, the size of the view in pixels. `FPS` is 60,
the number of frames in a second."""

COLORS = """\
Wherever a `Color` is asked for, you can give any of these:

- Three numbers from 0 to 255 for red, green and blue, such as `(255, 136, 0)`, or a code such as
  `"#ff8800"`.
- A name whose shade changes to suit the dark or the light theme: `"text"`, `"muted"`, `"faint"`,
  `"accent"`, `"gold"`, `"red"`, `"blue"`, `"green"`, `"pink"`, `"violet"`, `"orange"`,
  `"platinum"`, `"ground"`, `"right"`, `"wrong"`, `"velocity"` or `"acceleration"`.
- An everyday name such as `"white"`, `"black"`, `"yellow"` or `"brown"`. These are the same in
  both themes, except that white or black text is drawn as `"text"`, so that it can always be
  read."""

WORLDS = """\
[Rules](rules.md) lists the constants of each rule, of a body, of a wall and of the world.
[Worlds](worlds.md) explains how a world behaves, and [Files](files.md#worlds) lists its keys,
including those of [shapes and joints](files.md#shapes-and-joints).
[Write your own rule](your-own-rule.md) is a tutorial."""

READY_MADE_RULES = """\
Write `from game import rules` to use these. Each takes the arguments of a [`Rule`](#rule), and
its own constants by name. Follow a link to see what the constants mean, with their units and
defaults."""


class Chapter(NamedTuple):
    title: str
    names: str  # of the classes and functions in it
    opening: str = ""


CHAPTERS = (
    Chapter("Move an object", "CGameObject CVector"),
    Chapter("Write a scene", "Scene Inputs Constant Measure About Preset View Bug Kind Placement"),
    Chapter("Choose units", "", UNITS),
    Chapter("Draw", "Canvas Cloud", COLORS),
    Chapter(
        "Use a ready-made mover",
        "CNave CCuadrado CCar CFlyer CMaster CDragon CProjectile "
        "CCruiser CPet CRoamingFlyer CCannonball",
    ),
    Chapter("Work in metres and seconds", "CBody CSlidingBody CBouncingBody"),
    Chapter("Work in three dimensions", "CBody3D CVector3 CBox"),
    Chapter("Build a world", "Sandbox Body Rule Push Drive Surroundings", WORLDS),
    Chapter("Add the instruments to your own loop", "Lab render"),
    Chapter(
        "Aim, turn and ease",
        "shortest_turn eased_share future_position position_in_frames intercept "
        "lob_velocity jump_speed leap_velocity swept_circle_hit",
    ),
    Chapter(
        "Follow a curve",
        "point_on_circle bezier_point bezier_path bezier_length bezier_construction "
        "even_speed_t there_and_back",
    ),
    Chapter("Translate a text", "tr _"),
)

# A student's code is handed these, and never imports them.
NOT_EXPORTED = {"Body": Body, "Rule": Rule, "Surroundings": Surroundings}

# These classes also have methods for the rest of the program. In any other, all are public.
PUBLIC_METHODS = {
    "Scene": "setup update draw on_tweak caption view is_over spawn can_remove "
    "add all move_objects time burst make_sound place advance",
    "Sandbox": "set_world add_body add_wall add_touch add_measure add_constant add_label "
    "add_grid set_challenge update",
    "Inputs": "is_down pressed",
    "Constant": "reuse",
    "Measure": "",
    "Bug": "",
    "Body": "",
    "Rule": "chance",
    "Push": "push",
    "Drive": "drive",
    "Surroundings": "named",
}
# The program makes these, or else they take the arguments of a Rule.
WITHOUT_ARGUMENTS = {
    "Scene",
    "Sandbox",
    "Canvas",
    "Inputs",
    "Body",
    "Surroundings",
    "Push",
    "Drive",
}


def reference() -> str:
    rows = [(link(chapter.title), links_to(chapter)) for chapter in CHAPTERS]
    blocks = [INTRODUCTION, table(("To do this", "Look up"), rows)]
    for chapter in CHAPTERS:
        blocks += [f"## {chapter.title}", chapter.opening]
        for name in chapter.names.split():
            blocks += entry(name)
            if name == "Rule":
                blocks += ["### rules", READY_MADE_RULES, ready_made_rules()]
    return "\n\n".join(filter(None, [*blocks, "---", FOOTNOTE])) + "\n"


def public_names() -> Iterator[tuple[str, Any]]:
    """Every class, function, method and property that a student may use, with its full name."""
    for chapter in CHAPTERS:
        for name in chapter.names.split():
            yield name, find(name)
            for method, member in methods(name).items():
                yield f"{name}.{method}", member
    for rule in RULES.values():
        yield f"rules.{rule.__name__}", rule


def find(name: str) -> Any:
    return NOT_EXPORTED.get(name) or getattr(game, name)


def methods(name: str) -> dict[str, Any]:
    """With its properties. What it inherits from another public class is listed under that."""
    owner = find(name)
    if not inspect.isclass(owner):
        return {}
    if name in PUBLIC_METHODS:
        return {method: getattr(owner, method) for method in PUBLIC_METHODS[name].split()}
    own = {method: getattr(owner, method) for method in vars(owner) if method[0] != "_"}
    return {
        method: member
        for method, member in own.items()
        if inspect.isfunction(member) or isinstance(member, property)
    }


def entry(name: str) -> list[str]:
    value = find(name)
    blocks = [f"### {name}" if name != "_" else "### `_`"]
    if name not in WITHOUT_ARGUMENTS:
        blocks.append(f"**`{name}({arguments(value)})`**")
    blocks.append(from_docstring(value))
    if inspect.isclass(value):
        blocks += [inheritance(value), constants(value)]
    for method, member in methods(name).items():
        call = "" if isinstance(member, property) else f"({arguments(member)})"
        blocks += [f"#### `{name}.{method}{call}`", from_docstring(member)]
    return blocks


def arguments(function: Any) -> str:
    """As a beginner writes them: with their defaults, and with no types and no `self`."""
    made = {}  # the defaults that a dataclass makes anew each time
    for field in fields(function) if is_dataclass(function) else ():
        if field.default_factory is not MISSING:
            made[field.name] = field.default_factory()
    plain = [
        parameter.replace(annotation=parameter.empty, default=made.get(name, parameter.default))
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "self"
    ]
    return str(inspect.Signature(plain))[1:-1].replace("'", '"').replace(", /", "")


def inheritance(kind: type) -> str:
    public = {*game.__all__, *NOT_EXPORTED}
    parents = [link(base.__name__, True) for base in kind.__mro__[1:] if base.__name__ in public]
    return f"It also has all the methods of {' and '.join(parents)}." if parents else ""


def constants(kind: type) -> str:
    rows = (
        (code(name), constant.label, f"{spelled(constant.default)} {constant.unit}".strip())
        for name, constant in inspect.getmembers(kind, lambda member: isinstance(member, Constant))
    )
    return table(("Constant", "Label in the panel", "Default"), rows)


def ready_made_rules() -> str:
    rows = []
    for rule in RULES.values():
        links = {"to": rule.takes_to != "no", "what": rule.takes_what, "over": rule.takes_over}
        names = [name for name, is_taken in links.items() if is_taken]
        names += [*rule.takes_formulas, *constants_of(rule, "metres")]
        title = f"[`rules.{rule.__name__}`](rules.md#{rule.do})"
        rows.append((title, first_sentence(rule), ", ".join(map(code, names))))
    return table(("Rule", "What it does", "Arguments"), rows)


def links_to(chapter: Chapter) -> str:
    """To its classes and functions; or if it has none, the names in its table."""
    if not chapter.names:
        return ", ".join(dict.fromkeys(re.findall(r"`[A-Z_3]+`", chapter.opening)))
    return ", ".join(link(name, True) for name in chapter.names.split())


def link(heading: str, is_code: bool = False) -> str:
    return f"[{code(heading) if is_code else heading}](#{anchor(heading)})"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    print(f"Wrote {PAGE}")

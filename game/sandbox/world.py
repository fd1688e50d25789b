"""A world as plain data: what a file says, and what a sandbox is built from.

Nothing here changes. An edit makes a new World, so undo only has to keep the old one.
In each `values`, only what was given is kept; the rest have the defaults of their Constants.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from game.physics.grid import Grid
from game.rules import RULES
from game.rules.rule import Rule, Target
from game.sim.constant import Value
from game.sim.scene import Plan
from game.text.language import Text

Place = tuple[float, float]
Values = Mapping[str, Value]
Anchor = str | tuple[float | str, float | str]  # a body or a wall; or x and y, perhaps expressions
Ties = Mapping[str, str]  # the numbers that are expressions of the world's own constants: ties.py
# The old name, the new one, and whether it is of a number (a measure or a constant), not a thing.
Rename = tuple[str, str, bool]


@dataclass(frozen=True)
class ConstantPlan:
    name: str
    value: float | str  # or an expression of earlier ones, and then it cannot be tuned
    label: Text = field(default_factory=Text)
    unit: str = ""
    range: tuple[float, ...] = ()  # of its slider: the least, the most, and perhaps the step
    limits: tuple[float, ...] = ()  # the least and the most that are ever accepted


@dataclass(frozen=True)
class RulePlan:
    do: str
    values: Values = field(default_factory=dict)
    to: Target | None = None
    what: str = ""  # the template that it emits
    condition: str = ""  # `while` in a file
    on: bool = True
    over: tuple[str, ...] = ()  # a rope's pulleys
    formulas: Mapping[str, str] = field(default_factory=dict)  # its keys that are expressions
    ties: Ties = field(default_factory=dict)
    own: type[Rule] | None = None  # its class, if a student wrote it

    @classmethod
    def of(cls, rule_class: type[Rule]) -> "RulePlan":
        """A plan for a rule of this class, be it one of ours or a student's."""
        is_ours = RULES.get(rule_class.do) is rule_class
        return cls(rule_class.do, own=None if is_ours else rule_class)

    @property
    def rule_class(self) -> type[Rule]:
        return self.own or RULES[self.do]


@dataclass(frozen=True)
class BodyPlan:
    name: str
    look: str = "ball"
    tags: tuple[str, ...] = ()
    values: Values = field(default_factory=dict)  # x, y, vx, mass, size, solid, edge …
    rules: tuple[RulePlan, ...] = ()
    template: bool = False
    shape: str = ""  # "disc", "box" or "polygon"; with none it is a particle
    points: tuple[Place, ...] = ()  # a polygon's corners
    ties: Ties = field(default_factory=dict)
    copy_of: str = ""  # of a player's part: the template whose powers reach it. No file keeps it

    @property
    def start(self) -> Place:
        return float(self.values.get("x", 0)), float(self.values.get("y", 0))


@dataclass(frozen=True)
class WallPlan:
    name: str
    points: tuple[Place, ...]
    tags: tuple[str, ...] = ()
    values: Values = field(default_factory=dict)  # restitution, friction, smooth, one_way …
    ties: Ties = field(default_factory=dict)


@dataclass(frozen=True)
class TouchPlan:
    who: str
    meets: str
    then: tuple[str, ...] = ()
    points: float = 0


@dataclass(frozen=True)
class MeasurePlan:
    name: str
    read: str
    when: str = ""
    nth: int = 1
    label: Text = field(default_factory=Text)
    unit: str | None = None  # None: worked out from what is read
    formula: str = ""


@dataclass(frozen=True)
class LabelPlan:
    kind: str  # "mass", "angle", "height", "width", "distance" or "text"
    at: Anchor = ""
    start: Anchor = ""  # `from` in a file
    end: Anchor = ""  # `to`
    text: Text = field(default_factory=Text)  # a note, or the symbol that stands before a value
    side: str = ""
    vertical: bool = False  # an angle is from the vertical, and not from the level
    asked: bool = False  # its value is ? until the answer is revealed


@dataclass(frozen=True)
class Challenge:
    win: str
    lose: str = ""
    stars: tuple[str, ...] = ()  # the second and the third
    free: tuple[str, ...] = ()  # the constants that the player may change
    parts: Mapping[str, int] = field(default_factory=dict)
    proof: str = ""
    # How far the player may take a constant: its least, its most, and perhaps its step.
    limits: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    zones: tuple[tuple[Place, ...], ...] = ()  # where parts may go: two opposite corners of each
    anchors: tuple[Place, ...] = ()  # where they may be fastened to the world
    pin_anywhere: bool = False  # or anywhere at all
    fasten_to: tuple[str, ...] = ()  # the bodies and tags that they may be fastened to
    specs: Mapping[str, Values] = field(default_factory=dict)  # by kind: [challenge.plank] …


@dataclass(frozen=True)
class PresetPlan:
    label: Text
    values: Values  # by the constants' names


@dataclass(frozen=True)
class World(Plan):
    units: str = "pixels"
    values: Values = field(default_factory=dict)  # gravity, speedup, lives and seed
    title: Text = field(default_factory=Text)
    hint: Text = field(default_factory=Text)
    idea: Text = field(default_factory=Text)  # what is behind it, for the help
    backdrop: str = ""
    bodies: tuple[BodyPlan, ...] = ()
    walls: tuple[WallPlan, ...] = ()
    grid: Grid | None = None
    touches: tuple[TouchPlan, ...] = ()
    measures: tuple[MeasurePlan, ...] = ()
    challenge: Challenge | None = None
    presets: tuple[PresetPlan, ...] = ()
    scene_name: str = "sandbox"
    follow: str = ""  # the body that the camera follows
    in_view: tuple[Place, ...] = ()  # in metres: the first view is just large enough for these
    labels: tuple[LabelPlan, ...] = ()
    names: Mapping[str, Text] = field(default_factory=dict)  # what bodies and constants are called
    constants: tuple[ConstantPlan, ...] = ()  # its own
    ties: Ties = field(default_factory=dict)
    # Since it was opened, so that a slide's ranges and locks can follow. No file keeps them.
    renames: tuple[Rename, ...] = field(default=(), compare=False)
    # What a player's machine has cost, once it is in the world. No file keeps them.
    parts_used: int = 0
    material_used: float = 0

    def body(self, name: str) -> BodyPlan:
        return next(body for body in self.bodies if body.name == name)

    def own_rules(self) -> list[type[Rule]]:
        """The classes of those rules in it that a student wrote."""
        return list(dict.fromkeys(r.own for body in self.bodies for r in body.rules if r.own))

    def code_files(self) -> list[Path]:
        return list(dict.fromkeys(r.student_file for r in self.own_rules() if r.student_file))

    def look_of(self, word: str) -> str | None:
        """Of a body, or of the first that has this tag."""
        return next((body.look for body in self.bodies if word in (body.name, *body.tags)), None)

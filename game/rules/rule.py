"""What every rule is, and what it may ask of the world round it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple, Protocol

from game.physics.disc import Disc
from game.physics.grid import Cell, Grid
from game.physics.vector import CVector
from game.sim.constant import Value
from game.sim.inputs import Inputs

Target = str | tuple[float, float]  # a body's name, a tag, "pointer", or a place
POINTER = "pointer"


class Neighbours(NamedTuple):
    """What a boid sees of those in its range."""

    centre: CVector  # from the boid to the middle of them
    velocity: CVector  # their mean
    crowding: CVector  # away from them: 1 from each that is on top of it, 0 at half the range


class Surroundings(Protocol):
    step: float  # how long this frame lasts: 1 in pixels, and in metres so many seconds
    time: float
    up: float  # along y: −1 in pixels, 1 in metres
    in_metres: bool
    grid: Grid | None
    is_overdone: bool  # more was asked of this frame than it could do

    def keys_for(self, body: Disc) -> Inputs:
        """The inputs. The keys are in them only if this is the body that they steer."""

    def named(self, word: Target | None) -> Sequence[Disc]:
        """Every body with this name or tag."""

    def way(self, start: Cell, goal: Cell) -> tuple[Cell, ...] | None:
        """Over the grid; empty if there is none, and None if this frame has no time to look."""

    def gravity_on(self, body: Disc) -> float: ...
    def is_standing(self, body: Disc) -> bool: ...
    def neighbours(self, body: Disc, tag: Target | None, reach: float) -> Neighbours | None: ...
    def emit(self, source: Disc, template: str, velocity: CVector, life: float) -> None: ...
    def template_gravity(self, template: str) -> float: ...
    def send_home(self, body: Disc) -> None: ...
    def sound(self, name: str) -> None: ...


class Handle(NamedTuple):
    """A point that can be dragged: two of a rule's constants, measured from an origin."""

    x: str
    y: str
    label: str
    origin: CVector


class Rule:
    """One thing that a body does. It is not called while its target is gone, or it is off."""

    do: ClassVar[str]  # its name in a file: the class's, in small letters
    kind: ClassVar[Literal["drive", "push", "other"]] = "other"
    label: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    takes_to: ClassVar[Literal["no", "maybe", "yes"]] = "no"
    takes_what: ClassVar[bool] = False
    aims_at_all: ClassVar[bool] = False  # a tag means every such body, and not the nearest
    is_timely: ClassVar[bool] = False  # in metres, act() is called inside the frame too

    def __init_subclass__(cls) -> None:
        cls.do = cls.__name__.lower()
        if cls.__module__.rpartition(".")[0] != __package__:  # a student's needs no declarations
            cls.label = vars(cls).get("label", cls.__name__)
            cls.takes_to = "maybe" if cls.takes_to == "no" else cls.takes_to

    def __init__(
        self,
        to: Target | None = None,
        *,
        what: str = "",
        only_while: str = "",
        on: bool = True,
        **values: Value,
    ) -> None:
        self.to, self.what, self.only_while, self.on = to, what, only_while, on
        self.given = values  # the constants that do not have their defaults
        self.name = self.do  # among its body's rules: a second spring is spring2
        self.is_on = on  # and its condition holds
        self.pushed = CVector()  # the last acceleration that it gave
        self.luck = 0

    def start(self, body: Disc, target: Disc | None, world: Surroundings) -> None:
        """Called as its body enters the world, or as the rule is given to it."""

    def act(self, body: Disc, target: Disc, world: Surroundings) -> None:
        """Called once a frame, before anything moves."""

    def retune(self, body: Disc, target: Disc | None, world: Surroundings) -> None:
        """Called after one of its constants has changed."""

    def carry(self, body: Disc, offset: CVector) -> None:
        """Called after its body has been put somewhere else, by this much."""

    def next_act(self) -> float:
        """If it is timely, the time at which it next has something to do."""
        return math.inf

    def uses_keys(self) -> bool:
        return False

    def can_do_without_pointer(self) -> bool:
        """Whether it works before the mouse has come. Its target is then its own body."""
        return self.uses_keys()

    def unused(self) -> Sequence[str]:
        """Its constants that do nothing, as the others are now set."""
        return ()

    def measured(self) -> Sequence[str]:
        """Its constants that, unless they are given, it measures as it starts."""
        return ()

    def handles(self) -> Sequence[Handle]:
        return ()

    def chance(self) -> float:
        """From −1 to 1. Each rule has its own seeded dice, so no body changes another's luck."""
        self.luck = (self.luck * 6364136223846793005 + 1442695040888963407) % 2**64
        return self.luck / 2**63 - 1


class Drive(Rule):
    """It sets the velocity. A body has one at most, and then no pushes."""

    kind = "drive"
    is_stopped_by_walls: ClassVar[bool] = False  # if it is solid; one on a track never is

    def wind(self, time: float) -> None:
        """Move its own clock on, if it has one."""

    def hub(self, body: Disc) -> CVector:
        """The point of it that meets the edge of the world."""
        return body.getXY()

    def drive(self, body: Disc, goal: CVector, world: Surroundings) -> None:
        """Set the velocity for this frame. `goal` is where the target will be at its end."""
        raise NotImplementedError


class Push(Rule):
    """It gives an acceleration. A body's pushes add up."""

    kind = "push"
    # How often push() is asked. In metres, "often" is several times inside each frame.
    # Of a crowd that is asked "in turns", half are asked in each frame and the rest keep on.
    asked: ClassVar[Literal["once", "in turns", "each frame", "often"]] = "often"
    pushes_back: ClassVar[bool] = False  # the target feels the opposite force

    def push(self, body: Disc, target: Disc, world: Surroundings) -> CVector:
        """The acceleration. With no `to`, the target is the body itself."""
        raise NotImplementedError

    def pace(self, body: Disc, target: Disc, world: Surroundings) -> float:
        """How fast the push changes, as 1 ÷ a time. The faster, the shorter the sub-steps."""
        return 0.1 / world.step

    def energy(self, body: Disc, target: Disc, world: Surroundings) -> float:
        """The potential energy that it holds."""
        return 0.0

"""What every rule is, and what it may ask of the world round it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, Protocol

from game.engine.assemblies import Assembly, End, Wire
from game.engine.mover import Mover
from game.engine.world import Force, Steering
from game.physics.grid import Cell, Grid
from game.physics.vector import ZERO, CVector
from game.sim.constant import Value
from game.sim.inputs import Inputs

Target = str | tuple[float, float]  # a body's name, a tag, "pointer", or a place
POINTER = "pointer"


class Neighbours(NamedTuple):
    """What a boid sees of those in its range."""

    centre: CVector  # from the boid to the middle of them
    velocity: CVector  # their mean
    crowding: CVector  # away from them: 1 from each that is on top of it, 0 at half the range


class Footing(NamedTuple):
    """What a body stands on."""

    normal: CVector
    velocity: CVector  # of the place under its feet


class Surroundings(Protocol):
    step: float  # how long this frame lasts: 1 in pixels, and in metres so many seconds
    time: float
    up: float  # along y: −1 in pixels, 1 in metres
    in_metres: bool
    grid: Grid | None

    def keys_for(self, body: Mover) -> Inputs:
        """The inputs. The keys are in them only if this is the body that they steer."""

    def named(self, word: Target | None) -> Sequence[Mover]:
        """Every body with this name or tag."""

    def way(self, start: Cell, goal: Cell) -> tuple[Cell, ...]:
        """Over the grid; empty if there is none."""

    def end(self, body: Mover | None, at: tuple[float, float] = (0, 0)) -> End:
        """A point on a body, or on the world, for a joint to hold."""

    def value_of(self, text: str) -> float:
        """Of an expression; 0 where it has none."""

    def emit(
        self, source: Mover, template: str, velocity: CVector, life: float, age: float
    ) -> bool:
        """False if the world is full."""

    def gravity_on(self, body: Mover) -> float: ...
    def footing(self, body: Mover) -> Footing | None: ...
    def wire(self, body: Mover, wall: str) -> Wire: ...
    def neighbours(self, body: Mover, tag: Target | None, reach: float) -> Neighbours | None: ...
    def boid_of(self, body: Mover, tag: Target | None, reach: float) -> int | None: ...
    def template_gravity(self, template: str) -> float: ...
    def send_home(self, body: Mover) -> None: ...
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
    takes_over: ClassVar[bool] = False  # a list of pulleys
    takes_formulas: ClassVar[tuple[str, ...]] = ()  # its keys that are expressions
    needs_a_shape: ClassVar[bool] = False  # its body is to be rigid
    needs_a_body: ClassVar[bool] = False  # as its target, and not a place or the pointer
    aims_at_a_wall: ClassVar[bool] = False
    aims_at_all: ClassVar[bool] = False  # a tag means every such body, and not the nearest
    is_timely: ClassVar[bool] = False  # in metres, act() is called inside the frame too
    student_file: ClassVar[Path | None] = None  # where it was loaded from, if it is not one of ours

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
        over: Sequence[str] = (),
        only_while: str = "",
        on: bool = True,
        **values: Value,
    ) -> None:
        self.to, self.what, self.only_while, self.on = to, what, only_while, on
        self.over = (over,) if isinstance(over, str) else tuple(over)
        self.formulas: Mapping[str, str] = {
            key: str(values.pop(key)) for key in self.takes_formulas if key in values
        }
        self.given = values  # the constants that do not have their defaults
        self.is_broken = False
        self.name = self.do  # among its body's rules: a second spring is spring2
        self.is_on = on  # and its condition holds
        self.pushed = ZERO  # the last acceleration that it gave
        self.luck = 0

    def start(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        """Called as its body enters the world, or as the rule is given to it."""

    def act(self, body: Mover, target: Mover, world: Surroundings) -> None:
        """Called once a frame, before anything moves."""

    def retune(self, body: Mover, target: Mover | None, world: Surroundings) -> None:
        """Called after one of its constants has changed."""

    def carry(self, body: Mover, offset: CVector) -> None:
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

    def optional(self) -> Sequence[str]:
        """Its constants that do nothing unless they are given."""
        return ()

    def twist(self) -> float:
        """A steady torque on its body."""
        return 0.0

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

    def hub(self, body: Mover) -> CVector:
        """The point of it that meets the edge of the world."""
        return body.getXY()

    def drive(self, body: Mover, goal: CVector, world: Surroundings) -> None:
        """Set the velocity for this frame. `goal` is where the target will be at its end."""
        raise NotImplementedError


class Push(Rule):
    """It gives an acceleration. A body's pushes add up."""

    kind = "push"
    # How often push() is asked. In metres, "often" is several times inside each frame.
    asked: ClassVar[Literal["once", "each frame", "often"]] = "often"
    pushes_back: ClassVar[bool] = False  # the target feels the opposite force

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        """The acceleration. With no `to`, the target is the body itself."""
        raise NotImplementedError

    def built_in(self, body: Mover, target: Mover) -> Force | None:
        """The same push as one of the engine's own forces, if it has one."""
        return None

    def steering(self, body: Mover, world: Surroundings) -> Steering | None:
        """The same push as one of the engine's own kinds of steering, if it has one."""
        return None

    def is_steady(self) -> bool:
        """If it is asked "once": whether that holds, as its constants are now set."""
        return True

    def points(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """Where it acts, on its body and on its target."""
        return (0, 0), (0, 0)

    def energy(self, body: Mover, target: Mover, world: Surroundings) -> float:
        """The potential energy that it holds."""
        return 0.0


class Joint(Rule):
    """It holds its body in some way, with whatever force that takes."""

    def tie(self, body: Mover, target: Mover, world: Surroundings) -> Assembly:
        raise NotImplementedError

    def loosen(self) -> None:
        """Called as it is switched off."""

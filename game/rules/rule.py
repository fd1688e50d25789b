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
    """The running world, as a rule sees it. It is the argument `world` of `push` and `drive`.

    - `time` is how long the world has run: seconds in metres, and frames in pixels.
    - `step` is how long this frame lasts: usually 1/60 s in metres, and 1 in pixels.
    - `up` is the direction of up along y: 1 in metres, and −1 in pixels.
    - `in_metres` is True in a world of metres, and False in one of pixels.
    """

    step: float  # how long this frame lasts: 1 in pixels, and in metres so many seconds
    time: float
    up: float  # along y: −1 in pixels, 1 in metres
    in_metres: bool
    grid: Grid | None

    def keys_for(self, body: Mover) -> Inputs:
        """The inputs. The keys are in them only if this is the body that they steer."""

    def named(self, word: Target | None) -> Sequence[Mover]:
        """Return every body that has this name or tag, as in `world.named("gem")`."""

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
    """One thing that a body does. `Push`, `Drive` and all the ready-made rules are rules.

    To give a rule to a body, make one and pass it to `Sandbox.add_body`. Set its constants by name,
    as in `rules.Spring(to="hook", stiffness=20)`. These arguments are the same for all:

    - `to` is its target: a body's name, a tag (which means the nearest such body), `"pointer"`, or
      a place `(x, y)`. A rule does nothing while its target is gone.
    - `only_while` is a condition, such as `"key(D)"`, and the rule acts only while that is true. In
      a world's file this is called `while`.
    - `on=False` switches the rule off.
    - `what` names the template that `Emit` copies, and `over` names the pulleys of a `Rope`.
    """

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
        """Return a random number from −1 to 1.

        The numbers are the same in every run. Each rule has its own sequence of them, so adding a
        body never changes another body's luck.
        """
        self.luck = (self.luck * 6364136223846793005 + 1442695040888963407) % 2**64
        return self.luck / 2**63 - 1


class Drive(Rule):
    """A rule that takes charge of a body and sets its velocity. Subclass it, and write `drive`.

    A body can have only one drive, and gravity and pushes do not act on a body that has one.

    >>> from game import Drive, Sandbox
    >>> class Pursue(Drive):
    ...     def drive(self, body, goal, world):
    ...         to_arrive_now = (goal - body.getXY()) / world.step
    ...         body.setVelXY(to_arrive_now.limited(2))
    >>> class Hunt(Sandbox):
    ...     def setup(self):
    ...         self.add_body("cat", Pursue(to=(100, 0)))
    >>> scene = Hunt()
    >>> for frame in range(10):
    ...     scene.advance()
    >>> scene.objects["cat"].getX()
    20.0
    """

    kind = "drive"
    is_stopped_by_walls: ClassVar[bool] = False  # if it is solid; one on a track never is

    def wind(self, time: float) -> None:
        """Move its own clock on, if it has one."""

    def hub(self, body: Mover) -> CVector:
        """The point of it that meets the edge of the world."""
        return body.getXY()

    def drive(self, body: Mover, goal: CVector, world: Surroundings) -> None:
        """Override this to set the body's velocity for this frame.

        `goal` is the place where the target will be at the end of the frame, and `world.step` is
        how long the frame lasts.
        """
        raise NotImplementedError


class Push(Rule):
    """A rule that gives a body an acceleration. Subclass it, and write `push`.

    All the pushes on a body are added together, along with the world's gravity.

    >>> from game import METRES, Constant, Push, Sandbox
    >>> class Magnet(Push):
    ...     strength = Constant(3, "Strength", "m/s²")
    ...     def push(self, body, target, world):
    ...         return (target.getXY() - body.getXY()).withLength(self.strength)
    >>> class Table(Sandbox):
    ...     units = METRES
    ...     def setup(self):
    ...         self.add_body("iron", x=10, fixed=True)
    ...         self.add_body("nail", Magnet(to="iron"))
    >>> scene = Table()
    >>> for frame in range(60):
    ...     scene.advance()
    >>> round(scene.objects["nail"].getX(), 3)
    1.5
    """

    kind = "push"
    # How often push() is asked. In metres, "often" is several times inside each frame.
    asked: ClassVar[Literal["once", "each frame", "often"]] = "often"
    pushes_back: ClassVar[bool] = False  # the target feels the opposite force

    def push(self, body: Mover, target: Mover, world: Surroundings) -> CVector:
        """Override this to return the acceleration, as a `CVector` in m/s² or px/frame².

        To apply a force, return the force divided by `body.mass`. If the rule has no `to`, the
        target is the body itself. In metres this is called several times in each frame, so it must
        not change anything. If you need it to count or remember, put `asked = "each frame"` in your
        class.
        """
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

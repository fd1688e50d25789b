"""The base class of every scene."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast, overload

from game.physics.clock import FPS
from game.physics.game_object import CGameObject
from game.physics.vector import CVector, Pair
from game.sim.about import About, Preset
from game.sim.bars import Chart
from game.sim.bug import Bug
from game.sim.canvas import Canvas, Color, View
from game.sim.constant import Constant, Value, declarations
from game.sim.effects import LIFETIME, Burst
from game.sim.inputs import Grip, Inputs
from game.sim.measure import Measure
from game.sim.motion import NamedForce, Triple, has_flown_off
from game.sim.placement import Kind, Placement
from game.sim.tuning import Tunable
from game.sim.units import PIXELS, WORLD_HEIGHT, WORLD_WIDTH, Units
from game.text.language import _
from game.text.phrases import tr

Mover = TypeVar("Mover", bound=CGameObject)

_MOST_BURSTS = 6
_FIRST_METRES = View(-1, -1, 15, 8)


class Plan:
    """Plain data from which a scene is built, as a sandbox is from a world."""

    scene_name: str  # what files and reports call that scene

    def code_files(self) -> list[Path]:
        """The students' Python files that it uses."""
        return []


class Scene(Tunable):
    """A little world of your own, which moves on one frame at a time, 60 times a second.

    Write a subclass. Declare its constants and measures in the class, add its objects in `setup`,
    move them in `update`, and draw its scenery in `draw`. Keep everything that changes in
    attributes, as plain data, because rewind and prediction work by copying the scene.

    >>> class Drop(Scene):
    ...     gravity = Constant(0.5, "Gravity", "px/frame²")
    ...     def setup(self):
    ...         self.ball = self.add("ball", CGameObject())
    ...     def update(self, inputs):
    ...         self.ball.setAccelY(self.gravity)
    ...         self.move_objects()
    >>> scene = Drop()
    >>> for frame in range(4):
    ...     scene.advance()
    >>> scene.frame, scene.ball.getY()
    (4, 5.0)

    Your methods can read these:

    - `self.frame` is the number of the frame, which is 0 during `setup`.
    - `self.objects` is a dictionary of all the objects, by name.
    - `self.random` has the functions of the `random` module, such as `self.random.uniform(0, 640)`.
      It gives the same numbers in every run, so that a replay is exact.

    You can set these in the body of the class:

    - `about` is an `About`, with the title, the help, and what the controls do.
    - `units` is `PIXELS` unless you choose `METRES`, `GAME_UNITS` or `GAME_UNITS_3D`.
    - `presets` is a tuple of `Preset`s, and `bugs` is a tuple of `Bug`s.
    - `kinds` is a dictionary with a `Kind` for each sort of object that a right click can add.
    - `shows` names the instruments that are on when it opens, as in `("trails", "arrows")`.
    - `playback` is the speed at which it opens, and `focus` names the object chosen at first.
    - `backdrop_name` chooses scenery for a game, such as `"space"` or `"hills"`.
    - `has_axes = False` hides the grid, and `can_drag = False` stops the mouse moving objects.
    - `menu_place` and `picture_frame` are for a file in `game/scenes`. The first is its chapter and
      its rank in the menu, and the second is the frame that its picture there shows.
    """

    about: About = About("")
    units: Units = PIXELS
    presets: tuple[Preset, ...] = ()
    bugs: ClassVar[tuple[Bug, ...]] = ()
    kinds: Mapping[str, Kind] = {}  # what a right click can add; see spawn()
    shows: tuple[str, ...] = ()  # the instruments that it opens with
    playback: float = 1.0  # the speed that it opens at
    focus: str = ""  # the object chosen when it opens, if not the first
    can_drag: bool = True  # whether the mouse may move its objects
    has_axes: bool = True
    tracks_hidden: bool = False  # whether an object with no sprite has a trail and a graph
    backdrop_name: str = ""  # one of BACKDROPS, or none for a plain sky
    picture_frame: int = 70  # the frame that the menu shows
    menu_place: ClassVar[tuple[str, int]] = ("", 0)  # its chapter, and its rank in teaching order
    student_file: ClassVar[Path | None] = None  # where it was loaded from, if it is not one of ours

    random: random.Random  # seeded, so that a replay is exact
    world_plan: Plan | None
    placed: dict[str, Placement]
    bursts: list[Burst]
    held: str | None  # the object in someone's hand
    held_by: Grip | None  # if that is pulled by one point, and not carried

    def __init_subclass__(cls) -> None:
        taken = {*dir(Scene), *Scene.__annotations__, *Tunable.__annotations__}
        for name, member in vars(cls).items():
            if name in taken and isinstance(member, Constant | Measure):
                raise TypeError(tr("Scene already uses the name {name}. Pick another.", name=name))
        if "bugs" in vars(cls):
            labels = {"none": _("none")} | {bug.name: bug.label for bug in cls.bugs}
            switch = Constant("none", _("Classic bug"), choices=labels, starting=True)
            switch.__set_name__(cls, "bug")
            cls.bug = switch  # type: ignore[attr-defined]

    def __init__(
        self,
        values: Mapping[str, Value] | None = None,
        placed: Iterable[Placement] = (),
        world: Plan | None = None,
    ) -> None:
        self.world_plan = world
        self.frame = 0
        self.random = random.Random(0)
        self.objects = {}
        self.placed = {}
        self.events = []
        self.bursts = []
        self.held = self.held_by = None
        self._disturbed = set()
        self._last_numbers: dict[str, int] = {}  # of the objects that were added with no name
        self._metres_seen = _FIRST_METRES
        self.names_reused: dict[tuple[str, int], int] = {}  # how often, by file and line of add()
        self.tweaks = dict(values or {})
        vars(self).update({k: v for k, v in self.tweaks.items() if "." not in k})
        self.setup()
        self._own_objects = frozenset(self.objects)
        for placement in placed:
            self.place(placement)
        self.on_tweak()
        if bug := self.active_bug():
            self.objects |= bug.twins_of(self.objects)
            self.on_tweak()

    # What a scene may override.

    def setup(self) -> None:
        """Override this to add the objects, as they are at frame 0. It runs at each restart."""

    def update(self, inputs: Inputs) -> None:
        """Override this to work out one frame, and call `self.move_objects()` in it.

        `inputs` is an `Inputs`, which tells you about the keys and the mouse. `self.frame` is
        already the number of the frame that is being worked out.
        """
        self.move_objects()

    def draw(self, canvas: Canvas) -> None:
        """Override this to draw scenery on the `Canvas`. The objects are drawn on top for you."""

    def spawn(self, placement: Placement) -> CGameObject:
        """Override this to return a new object when one of the scene's `kinds` is added.

        `placement.kind` says which kind is wanted. The object is put in its place for you.
        """
        raise NotImplementedError

    def caption(self) -> str:
        """Override this to return a sentence that is shown under the world."""
        return ""

    def view(self) -> View:
        """Override this to return the `View`, the part of the world that must stay on screen.

        Unless you do, it is 640 × 360 in pixels. In metres it starts at 16 × 9, and grows to hold
        everywhere that the objects have been.
        """
        if self.units.length != "m":
            return View(0, 0, WORLD_WIDTH, WORLD_HEIGHT)
        near = [mover for mover in self.objects.values() if not has_flown_off(mover)]
        seen = self._metres_seen
        xs = [seen.min_x, seen.max_x, *(mover.mX + side for mover in near for side in (-1, 1))]
        ys = [seen.min_y, seen.max_y, *(mover.mY + side for mover in near for side in (-1, 1))]
        return View(min(xs), min(ys), max(xs), max(ys))

    def can_remove(self, name: str) -> bool:
        """Override this to say whether the user may remove the object that has this name.

        Unless you do, only the objects that the user added can be removed.
        """
        return name in self.placed and bool(self.placed[name].kind)

    def is_over(self) -> bool:
        """Override this to return True when the run has finished.

        The window then shows the result for a moment, and plays the run again from the start.
        """
        return False

    # What a scene may call.

    @property
    def time(self) -> float:
        """This is how long the scene has run, in seconds."""
        return self.frame / FPS

    @overload
    def add(self, name: str, mover: Mover) -> Mover: ...
    @overload
    def add(self, name: Mover) -> Mover: ...

    def add(self, name: Any, mover: Mover | None = None) -> Mover:
        """Put a game object in the scene, and return it.

        With a name, the object replaces any other of that name. If you give only the object, it
        gets a new name that is made from its class.

        >>> scene = Scene()
        >>> hero = scene.add("hero", CNave())
        >>> for count in range(2):
        ...     enemy = scene.add(CNave())
        >>> list(scene.objects)
        ['hero', 'nave', 'nave2']
        """
        if isinstance(name, CGameObject) and mover is None:
            name, mover = self._name_for(name), cast(Mover, name)
        if not isinstance(mover, CGameObject) or not isinstance(name, str):
            raise TypeError(tr('Give add() a name and a game object: self.add("ship", CShip()).'))
        if (other := self.objects.get(name, mover)) is not mover and not other.mIsDead:
            place = sys._getframe(1).f_code.co_filename, sys._getframe(1).f_lineno
            self.names_reused[place] = self.names_reused.get(place, 0) + 1
        self.objects[name] = mover
        self._tune_new_object(name)
        return mover

    def _name_for(self, mover: CGameObject) -> str:
        if known := [name for name, other in self.objects.items() if other is mover]:
            return known[0]
        kind = type(mover).__name__
        if kind[:2].isupper():
            kind = kind.removeprefix("C")  # a CRock is a rock, but a Car is a car
        stem = kind.lower()
        while True:
            number = self._last_numbers.get(stem, 0) + 1
            self._last_numbers[stem] = number
            name = f"{stem}{number}" if number > 1 else stem
            if name not in self.objects:
                return name

    def all(self, kind: type[Mover]) -> list[Mover]:
        """Return a list of every object of this class, as in `for gem in self.all(CGem):`.

        Objects of its subclasses are included, and so are the twins that a `Bug` adds.
        """
        return [mover for mover in self.objects.values() if isinstance(mover, kind)]

    def move_objects(self) -> None:
        """Call `update()` on each object in the order they were added, and remove the dead."""
        for name, mover in list(self.objects.items()):
            if name != self.held and not mover.mIsDead and not has_flown_off(mover):
                mover.update()
            if mover.mIsDead:
                self.objects.pop(name, None)

    def burst(self, at: Pair, color: Color = "gold", text: str = "", **effects: Any) -> None:
        """Show a burst of sparks at a place, with a text that floats up from it.

        You can add a sound and shake the view, as in
        `self.burst(gem.getXY(), "gold", "+1", sound="gem", shake=0.3)`. A shake of 1 is a hard
        knock.
        """
        view = self.view()
        size = (view.max_x - view.min_x) / 20
        spark = Burst(self.frame, CVector(*at), size, color, text, **effects)
        self.bursts = [*self.bursts[1 - _MOST_BURSTS :], spark]

    def make_sound(self, name: str) -> None:
        """Play a sound, if the user has turned sound on with F7.

        The name is that of a WAV or OGG file beside your scene, or one of `fire`, `gem`, `hit`,
        `hurt`, `miss`, `jump`, `bonus`, `win`, `lose`, `knock`, `thud`, `clink`, `boing` and
        `snap`.
        """
        self.bursts = [*self.bursts, Burst(self.frame, CVector(), 0, "text", sound=name)]

    def advance(self, inputs: Inputs | None = None) -> None:
        """Move the scene on by one frame. Call it to try a scene out without a window.

        The window, the commands, rewind and prediction all take their steps in this way.
        """
        self._begin_frame()
        self.update(inputs or Inputs())
        self._end_frame()

    def advance_gradually(self, inputs: Inputs | None = None) -> Iterator[None]:
        """The same frame, with pauses in which a window can go on with other things."""
        self._begin_frame()
        yield from self.update_gradually(inputs or Inputs())
        self._end_frame()

    def _begin_frame(self) -> None:
        self.frame += 1
        self.events = []
        if self.bursts:
            self.bursts = [burst for burst in self.bursts if self.frame - burst.frame < LIFETIME]

    def _end_frame(self) -> None:
        if type(self).view is Scene.view and self.units.length == "m":
            self._metres_seen = self.view()

    # What the rest of the program calls.

    def draw_over(self, canvas: Canvas) -> None:
        """As draw(), but in front of the objects."""

    def moved_with_camera(self, view: View) -> View:
        """Where a view of the start has now got to, if the camera follows something."""
        return view

    def update_gradually(self, inputs: Inputs) -> Iterator[None]:
        self.update(inputs)
        yield from ()

    @property
    def can_stop_mid_frame(self) -> bool:
        """Whether it knows how things stand between two frames, as a world in metres does."""
        return False

    def stop_at(self, event: str) -> None:
        """If it can, cut short the frame in which that measure is read. It must not go on after."""

    def acceleration_of(self, name: str) -> Triple | None:
        """An object's acceleration at the moment of such a stop, if the scene knows it."""
        return None

    def code_files(self) -> list[Path]:
        """The students' Python files that it is made from."""
        if self.student_file:
            return [self.student_file]
        return self.world_plan.code_files() if self.world_plan else []

    def warnings(self) -> list[str]:
        """What has gone wrong in this run, so that its numbers cannot be trusted."""
        return []

    def keys_read(self) -> frozenset[str]:
        """Those that it is known to ask about, before it has asked."""
        return frozenset()

    def list_measures(self) -> dict[str, Measure]:
        return declarations(type(self), Measure)

    def list_forces(self, name: str) -> list[NamedForce]:
        """Every force on an object, if the scene knows them."""
        return []

    def list_charts(self, quantity: str) -> list[Chart]:
        """The bars of its "energy" or its "momentum", if the scene knows them."""
        return []

    def rules_of(self, name: str) -> Sequence[object]:
        """Whatever else has a say in how an object moves. Asked just before a watched step."""
        return ()

    def rebuild(self, world: Plan) -> None:
        """Become another world without starting again, if it is built from one."""

    def has_an_end(self) -> bool:
        """Whether a run of it can be over, as a flight can and an orbit cannot."""
        return type(self).is_over is not Scene.is_over

    def active_bug(self) -> Bug | None:
        return next((bug for bug in self.bugs if bug.name == getattr(self, "bug", "")), None)

    def place(self, placement: Placement) -> None:
        """Add, move or remove an object as the `Placement` says, and remember it for restarts."""
        name = placement.name
        if placement.removed:
            self.objects.pop(name, None)
            self.tweaks = {k: v for k, v in self.tweaks.items() if not k.startswith(f"{name}.")}
            if name in self.placed and self.placed[name].kind:
                del self.placed[name]
                return
        else:
            if placement.kind and name not in self.objects:
                self.add(name, self.spawn(placement))
            if mover := self.objects.get(name):
                mover.setXY(placement.x, placement.y)
                if placement.vx or placement.vy or placement.stopped:
                    mover.setVelXY(placement.vx, placement.vy)
                if placement.ax or placement.ay:
                    mover.setAccelXY(placement.ax, placement.ay)
                if not self.kinds:  # its formulas take things to start where it put them
                    self.disturb()
        self.placed[name] = placement

    def keeps_place_of(self, name: str) -> bool:
        """In a scene that can be arranged, a drag outlasts a restart; but not that of a shot."""
        return bool(self.kinds) and (name in self._own_objects or name in self.placed)

"""What a Lab has been shown of someone's program: its objects, their past, and its numbers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from types import FrameType, ModuleType
from typing import Any

from game.gfx.ticks import round_step
from game.physics.clock import FPS
from game.physics.game_object import CGameObject
from game.replay.playback import Knob
from game.replay.recording import Recording
from game.sim.constant import Constant, Value, declarations
from game.sim.looks import label_of
from game.sim.scene import Scene
from game.text.language import _
from game.text.parsing import match_name
from game.text.phrases import tr

_HISTORY = 20 * FPS
_STEPS_ON_A_SLIDER = 50


@dataclass
class WatchedValue:
    """One value of the program's that can be changed. The constant's default is its first value."""

    owner: Any
    attribute: str
    constant: Constant[Any]
    was_whole: bool = False

    @property
    def value(self) -> Value:
        owner, name = self.owner, self.attribute
        value: Value = owner[name] if isinstance(owner, dict) else getattr(owner, name)
        return value

    def turn_to(self, value: Value) -> None:
        if self.was_whole and float(value).is_integer():
            value = int(value)  # it may be given to range()
        if isinstance(self.owner, dict):
            self.owner[self.attribute] = value
        else:
            setattr(self.owner, self.attribute, value)
        if isinstance(self.owner, CGameObject):
            self.owner.onTweak()


class StandIn(CGameObject):
    """It follows an object of the program's own class, so that the instruments can read that."""

    def __init__(self, owner: Any) -> None:
        super().__init__()
        self.owner = owner
        self.setXY(owner.mX, owner.mY)
        self.update()

    def update(self) -> None:
        """A velocity or an acceleration that it does not keep is worked out from how it moved."""
        owner, was_moving = self.owner, self.getVelXY()
        vx = getattr(owner, "mVelX", owner.mX - self.mX)
        vy = getattr(owner, "mVelY", owner.mY - self.mY)
        ax = getattr(owner, "mAccelX", vx - was_moving.x)
        ay = getattr(owner, "mAccelY", vy - was_moving.y)
        self.setXY(owner.mX, owner.mY)
        self.setVelXY(vx, vy)
        self.setAccelXY(ax, ay)
        self.mIsDead = bool(getattr(owner, "mIsDead", False))


def _owner_of(mover: CGameObject) -> object:
    return mover.owner if isinstance(mover, StandIn) else mover


class Watched:
    def __init__(self) -> None:
        self.scene = Scene()  # it only holds the objects: the program moves them
        self.scene.tracks_hidden = True
        self.recording = Recording(self.scene)
        # By the Python that names them, such as `dragon.divisor`.
        self.dials: dict[str, WatchedValue] = {}
        self.chosen = ""
        self._selected = ""

    def watch(self, owner: object, name: str) -> None:
        if not (hasattr(owner, "mX") and hasattr(owner, "mY")):
            message = _("watch() takes an object with mX and mY. For any other number, use tune().")
            raise TypeError(tr(message))
        objects = self.scene.objects
        if any(_owner_of(other) is owner for other in objects.values()):
            return
        mover = owner if isinstance(owner, CGameObject) else StandIn(owner)
        stem, number = name, 1
        while name in objects:
            name = f"{stem}{(number := number + 1)}"
        objects[name] = mover
        self.chosen = self.chosen or name
        for attribute, constant in declarations(type(owner), Constant).items():
            label = f"{label_of(name, mover)} · {tr(constant.label)}"
            own = constant.reuse(label=label)
            own.default = getattr(owner, attribute)
            self.dials[f"{name}.{attribute}"] = WatchedValue(owner, attribute, own)

    def tune(
        self, owner: object, owner_name: str, name: str, low: float | None, high: float | None
    ) -> None:
        is_table = isinstance(owner, dict)
        known = map(str, owner) if isinstance(owner, dict) else dir(owner)
        name = match_name(name, known, _("There is nothing called {name} here."))
        value = owner[name] if isinstance(owner, dict) else getattr(owner, name)
        if not isinstance(value, Real):
            raise TypeError(tr("{name} is not a number.", name=name))
        if not is_table:
            setattr(owner, name, value)  # if it is read-only, better to hear so now
        constant = _constant_for(value, low, high)
        constant.__set_name__(type(owner), name)
        spelled = f"{owner_name}[{name!r}]" if is_table else f"{owner_name}.{name}"
        dial = WatchedValue(
            owner, name, constant, was_whole=constant.is_number and isinstance(value, Integral)
        )
        self.dials[spelled if owner_name else name] = dial

    def note_frame(self) -> None:
        scene = self.scene
        for stand_in in scene.all(StandIn):
            stand_in.update()
        for name in [name for name, mover in scene.objects.items() if mover.mIsDead]:
            dead = _owner_of(scene.objects.pop(name))
            self.dials = {key: dial for key, dial in self.dials.items() if dial.owner is not dead}
        if self.chosen not in scene.objects:
            self.chosen = next(iter(scene.objects), "")
        scene.frame += 1
        self.recording.record(scene, self.chosen)
        if scene.frame % FPS == 0:
            self.recording.forget_before(scene.frame - _HISTORY)

    def choose_next(self) -> None:
        if names := list(self.scene.objects):
            self.chosen = names[(names.index(self.chosen) + 1) % len(names)]

    @property
    def selected(self) -> str:
        return self._selected if self._selected in self.dials else next(iter(self.dials), "")

    def select(self, name: str) -> None:
        self._selected = name

    def select_next(self, way: int) -> None:
        if names := list(self.dials):
            self._selected = names[(names.index(self.selected) + way) % len(names)]

    def knobs(self) -> list[Knob]:
        return [Knob(name, dial.constant, dial.value) for name, dial in self.dials.items()]

    def tweak(self, values: Mapping[str, Value]) -> None:
        for name in values.keys() & self.dials.keys():
            self.dials[name].turn_to(values[name])

    def as_python(self) -> str:
        """The values that have been changed; or, if none has, all of them."""
        knobs = self.knobs()
        changed = [knob for knob in knobs if knob.value != knob.constant.default]
        return "\n".join(f"{knob.name} = {knob.value!r}" for knob in changed or knobs)


def _constant_for(value: Any, low: float | None, high: float | None) -> Constant[Any]:
    if isinstance(value, bool):
        return Constant(value)
    usual = Constant(value, limits=(-1e300, 1e300)).slider
    slider = usual[0] if low is None else low, usual[1] if high is None else high
    span = slider[1] - slider[0]
    if not span > 0:
        raise ValueError(tr("The low end comes first, then the high end."))
    # Lives go up by ones. A gravity of 1, from 0 to 2, only happens to be whole.
    step = max(round_step(span / _STEPS_ON_A_SLIDER), isinstance(value, int) and span > 2)
    limits = -1e15 if low is None else min(low, value), 1e15 if high is None else max(high, value)
    return Constant(value, step=step, slider=slider, limits=limits)


def variable_name(thing: object, caller: FrameType) -> str:
    """What the caller's code calls it, such as `ships[1]`. Its own globals need no name."""
    if thing is caller.f_globals or (
        isinstance(thing, ModuleType) and vars(thing) is caller.f_globals
    ):
        return ""
    named = (name for name, value in _variables(caller) if value is thing)
    return next(named, thing.__name__ if isinstance(thing, ModuleType) else type(thing).__name__)


def _variables(frame: FrameType) -> Iterator[tuple[str, object]]:
    """In the order they were made, so a list comes before the variable that loops over it."""
    for name, value in (*frame.f_locals.items(), *frame.f_globals.items()):
        fields = getattr(value, "__dict__", {}) if name == "self" else {}
        for path, held in ((name, value), *((f"self.{k}", v) for k, v in fields.items())):
            yield path, held
            if isinstance(held, list | tuple):
                yield from ((f"{path}[{n}]", item) for n, item in enumerate(held))
            elif isinstance(held, dict) and not name.startswith("__"):
                yield from ((f"{path}[{key!r}]", item) for key, item in held.items())

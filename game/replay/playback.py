"""One scene being played: its timeline, the playback, and what is chosen and shown."""

import contextlib
import copy
import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from game.physics.clock import FPS
from game.replay.cost import Cost
from game.replay.edits import Edit, Place, Tweak
from game.replay.history import History
from game.replay.moment import Moment
from game.replay.pins import Pins
from game.replay.recording import Recording
from game.replay.timeline import Timeline
from game.sim.about import Preset
from game.sim.constant import Constant, Value
from game.sim.inputs import Inputs
from game.sim.measure import Measure
from game.sim.placement import Placement
from game.sim.scene import Scene
from game.sim.setup import INSTRUMENTS, Setup
from game.sim.tuning import Constants
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

SPEEDS = (0.1, 0.25, 1.0, 4.0, 10.0)
MOTION_SERIES = ("(position)", "(velocity)", "(acceleration)")  # never the name of a measure
_HOLD = 2 * FPS  # how long a finished run is shown before it is played again


class Knob(NamedTuple):
    """A constant, as a panel shows it."""

    name: str
    constant: Constant[Any]
    value: Value
    is_locked: bool = False
    readout: str = "scene"  # the units that it is shown in
    is_rough: bool = False  # nobody typed it, so its last digits are not worth showing

    def shown(self, briefly: bool = False) -> str:
        text: str = self.constant.show_on_a_dial(self.value, briefly or self.is_rough, self.readout)
        return text


class Playback:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup  # as it was opened: its values are the ones that a slide is about
        self.timeline = Timeline(setup)
        self.moment: Moment | None = None  # shown in place of the frame that it lies in
        self.shown = list(self.scene.shows if setup.show is None else setup.show)
        self.view = setup.view
        self.paused = False
        self.speed = float(self.scene.playback)
        self.pauses_at_events = False
        self.readout = "scene"
        self.series = MOTION_SERIES[0]  # what the graph plots
        self.curves: tuple[str, ...] = ()  # or several in its place: measures, `ball.vx` …
        self.against = ""  # and against which of those, if not time
        self.pins = Pins()
        self.preset: Preset | None = None
        self.update_cost, self.draw_cost = Cost(), Cost()
        self.history = History()
        self.after_step: Callable[[], object] = lambda: None  # for whoever must miss no frame
        self.remark = ""  # something to tell whoever made the last change
        self._chosen = setup.chosen or self.scene.focus
        self._selected = ""
        self._owed = 0.0  # frames that the playback is behind
        self._was_asked_to_step = False
        self._held_for = 0
        # A deck or the game may change these.
        self.locked: frozenset[str] = frozenset()
        self.shows_answers = True
        self.takes_inputs = True
        self.replays = True
        self.stop_rule: Callable[[Scene], bool] = lambda scene: False  # asked after every step

    @property
    def can_drag(self) -> bool:
        return self.takes_inputs and self.scene.can_drag

    @property
    def scene(self) -> Scene:
        """The scene as it is shown."""
        if self.moment and self.moment.is_in_frame_of(self.timeline):
            return self.moment.scene
        return self.timeline.scene

    @property
    def recording(self) -> Recording:
        """The run as it is shown."""
        if self.moment and self.moment.is_in_frame_of(self.timeline):
            return self.moment.recording(self.chosen)
        return self.timeline.recording

    # Playback.

    def play(self, inputs: Inputs, ticks: int = 1, seconds: float = math.inf) -> bool:
        """Let `ticks` sixtieths of a second pass, and say whether `inputs` were used.

        Steps that do not fit in `seconds` are dropped: the scene slows, and the keys stay alive.
        """
        deadline = time.perf_counter() + seconds

        # 1. After a rewind, first get to the frame that was asked for.
        if not self.timeline.catch_up(4 * seconds):
            return False
        if self.paused:
            if self.is_stepping:
                self.advance(1, Inputs(), deadline)
            return False

        # 2. Take the frames that are due at this speed. A slow one that has begun is ended first.
        frames = self._frames_due(ticks)
        was_mid_step = self.timeline.is_mid_step  # that step has its inputs already
        self.advance(min(ticks, 1) if was_mid_step else frames, inputs, deadline)

        # 3. A run that is over is shown for a moment, and then played again.
        self._replay_if_over(ticks)
        return frames > 0 and not was_mid_step

    def _frames_due(self, ticks: int) -> int:
        """At a quarter of the speed, that is one in every fourth tick."""
        owed = self._owed + self.speed * ticks + 1e-9  # ten times 0.1 falls just short of 1
        self._owed = owed % 1
        return int(owed)

    def _replay_if_over(self, ticks: int) -> None:
        is_over = self.replays and not self.paused and not self.scene.held and self.scene.is_over()
        self._held_for = self._held_for + ticks if is_over else 0
        if self._held_for > _HOLD:
            self.restart()

    @property
    def is_stepping(self) -> bool:
        """A single step was asked for, and is still being worked out."""
        return self._was_asked_to_step and self.timeline.is_mid_step

    def advance(self, frames: int, inputs: Inputs, deadline: float) -> None:
        """Step so many frames; or fewer, if a stop or the deadline comes first."""
        for frame in range(frames):
            if frame == 1:
                inputs = inputs.held()  # a click or a key press counts in the first frame only
            with self.update_cost.timing():
                is_done = self.timeline.step(self.own_inputs(inputs), deadline)
            if not is_done:
                return
            self._was_asked_to_step = False
            self.after_step()
            if self.stop_rule(self.scene) or (self.pauses_at_events and self.scene.events):
                self.paused = True
                return
            if time.perf_counter() > deadline:
                return

    def next_speed(self) -> None:
        self.speed = next((speed for speed in SPEEDS if speed > self.speed), SPEEDS[0])

    def own_inputs(self, inputs: Inputs) -> Inputs:
        return replace(inputs if self.takes_inputs else Inputs(), chosen=self.chosen)

    def step(self, frames: int, inputs: Inputs) -> None:
        """Pause, and go so many frames on or back."""
        self.paused = True
        if frames < 0 or self.timeline.goal < self.timeline.end:
            self.seek(self.timeline.goal + frames)
        elif self.timeline.catch_up(0):
            self.advance(frames, inputs, time.perf_counter() + 0.05)
            self._was_asked_to_step = self.timeline.is_mid_step

    def seek(self, frame: int) -> None:
        self.paused = True
        if self.timeline.copy_problem:
            raise UserError(self.timeline.copy_problem)
        self.timeline.seek(frame)

    def restart(self) -> None:
        self._held_for = 0
        self.timeline.restart(self.timeline.latest_setup())

    def reset(self) -> None:
        """Restart with the defaults, and a world as it was opened. What is locked is kept."""
        kept = {name: value for name, value in self.setup.values.items() if name in self.locked}
        self.preset = None
        with self._undoable() as before:
            self.timeline.restart(Setup(before.scene, kept, world=self.setup.world))
        if before.world != self.setup.world:
            self.remark = tr("This is the world as it was opened. Undo brings your changes back.")

    def fork(self) -> "Playback":
        """A copy that can be moved through while this one goes on."""
        if self.timeline.copy_problem:
            raise UserError(self.timeline.copy_problem)
        other = copy.copy(self)
        other.timeline, other.paused = self.timeline.fork(), False
        return other

    def arranged(self) -> Setup:
        latest = self.timeline.latest_setup()
        return replace(latest, show=tuple(self.shown), chosen=self.chosen or "", view=self.view)

    # What is chosen and shown.

    @property
    def chosen(self) -> str | None:
        objects = self.scene.objects
        return self._chosen if self._chosen in objects else next(iter(objects), None)

    def choose(self, name: str) -> None:
        self._chosen = name

    def choose_next(self, way: int = 1) -> None:
        if names := list(self.scene.objects):
            self._chosen = names[(names.index(self.chosen or "") + way) % len(names)]

    def constants(self) -> Constants:
        """Those in the panel: the chosen object's and the scene's."""
        return self.scene.list_constants([self.chosen or ""])

    @property
    def selected(self) -> str | None:
        constants = self.constants()
        return self._selected if self._selected in constants else next(iter(constants), None)

    def select(self, name: str) -> None:
        self._selected = name

    def select_next(self, way: int) -> None:
        if names := list(self.constants()):
            self._selected = names[(names.index(self.selected or "") + way) % len(names)]

    def knobs(self) -> list[Knob]:
        return [
            Knob(name, constant, self.scene.constant_value(name), name in self.locked, self.readout)
            for name, constant in self.constants().items()
        ]

    def measures(self) -> dict[str, Measure]:
        return self.scene.list_measures()

    def toggle(self, instrument: str) -> None:
        if instrument in self.shown:
            self.shown = [name for name in self.shown if name != instrument]
        else:
            self.bring_forward(instrument)

    def bring_forward(self, instrument: str) -> None:
        """Where the code and the graph take turns, the last in `shown` is in front."""
        self.shown = [name for name in self.shown if name != instrument] + [instrument]

    def plot(self, series: str) -> None:
        self.series, self.curves = series, ()
        self.bring_forward("graph")

    def next_series(self) -> None:
        """With no graph on screen this goes through the measures alone, scrolling the panel."""
        names = [*(MOTION_SERIES if "graph" in self.shown else ()), *self.measures()]
        if names:
            now = names.index(self.series) if self.series in names else -1
            self.series, self.curves = names[(now + 1) % len(names)], ()

    def look_like(self, other: "Playback") -> None:
        self.readout, self.series = other.readout, other.series
        self.curves, self.against = other.curves, other.against

    def shows(self, instrument: str) -> bool:
        """Those that would give an answer away wait for the reveal."""
        assert instrument in INSTRUMENTS
        return instrument in self.shown and (
            self.shows_answers or instrument in ("arrows", "trails", "strobe")
        )

    # Changing the scene.

    def edit(self, *edits: Edit, run: str = "") -> None:
        """Make changes that can be undone. For `run`, see History.note."""
        with self._undoable(run), self._carrying_on():
            for edit in edits:
                self.timeline.apply(edit)

    def tweak(self, values: Mapping[str, Value], run: str = "") -> None:
        names = [name for name, value in values.items() if self._differs(name, value)]
        self.refuse_locked(names)
        self.scene.refuse_unsound(values)
        # Starting values go last: each begins a redo, which any other change would cut short.
        names.sort(key=lambda name: self._constant(name).starting)
        self.edit(*(Tweak(name, values[name]) for name in names), run=run)
        if self.replays and not self.paused and set(names) & set(self.scene.own_constants()):
            self.restart()  # or the new figure would be seen only as it ends

    def refuse_locked(self, names: Iterable[str]) -> None:
        if locked := self.locked.intersection(names):
            label = tr(self._constant(min(locked)).label)
            raise UserError(tr("{name} is locked here.", name=label))

    def nudge(self, steps: float) -> None:
        if name := self.selected:
            value = self._constant(name).nudged(self.scene.constant_value(name), steps)
            self.tweak({name: value}, run=name)

    def restore_default(self) -> None:
        if name := self.selected:
            self.tweak({name: self._constant(name).default})

    def undo(self) -> None:
        with self._carrying_on():
            self.timeline.become(self.history.undo(self.timeline.latest_setup()))

    def redo(self) -> None:
        with self._carrying_on():
            self.timeline.become(self.history.redo(self.timeline.latest_setup()))

    def presets(self) -> list[Preset]:
        bugs = [Preset(bug.label, {**bug.preset, "bug": bug.name}) for bug in self.scene.bugs]
        return [Preset(_("Defaults")), *self.scene.presets, *bugs]

    def next_preset(self, way: int = 1) -> None:
        presets = self.presets()
        now = presets.index(self.preset) if self.preset in presets else 0
        self.use_preset(presets[(now + way) % len(presets)])

    def use_preset(self, preset: Preset) -> None:
        """Its values, and the defaults for whatever the other presets set; then from the start."""
        constants = self.scene.list_constants()
        touched = {name for other in self.presets() for name in other.values} & constants.keys()
        wanted = {}
        for name in touched - self.locked:
            constant = constants[name]
            wanted[name] = constant.parse(preset.values.get(name, constant.default))
        self.preset = preset
        with self._undoable() as setup:
            self.timeline.restart(replace(setup, values={**setup.values, **wanted}))

    def add_object(self, kind: str, x: float, y: float) -> None:
        if len(self.scene.placed) >= Placement.MOST:
            raise UserError(tr("The limit is {limit} objects.", limit=Placement.MOST))
        number = 2
        while f"{kind}{number}" in self.scene.objects:
            number += 1
        name = f"{kind}{number}"
        self.edit(Place(Placement(name, kind, round(x, 2), round(y, 2))))
        self._chosen = name

    def remove_object(self, name: str | None) -> None:
        if name and self.takes_inputs and self.scene.can_remove(name):
            self.edit(Place(Placement(name, removed=True)))

    def _constant(self, name: str) -> Constant[Any]:
        if (constant := self.scene.find_constant(name)) is None:
            raise KeyError(name)
        return constant

    def _differs(self, name: str, value: Value) -> bool:
        return bool(self.scene.find_constant(name)) and self.scene.constant_value(name) != value

    @contextlib.contextmanager
    def _undoable(self, run: str = "") -> Iterator[Setup]:
        before = self.timeline.latest_setup()
        yield before
        if self.timeline.latest_setup() != before:
            self.history.note(before, run)

    @contextlib.contextmanager
    def _carrying_on(self) -> Iterator[None]:
        """Round a change that should leave the run at its frame. If it cannot, that is said."""
        first, revision = self.timeline.recording.first, self.timeline.revision
        self._held_for = 0
        yield
        if self.timeline.revision != revision:
            self.moment = None  # it was of the run before the change
        if first and not self.timeline.goal:
            self.remark = tr("The run was too long to redo from its start, so it has restarted.")

"""One run of a scene: its log of inputs and edits, from which any recent frame can be had."""

import copy
import math
import time
from dataclasses import dataclass, replace

from game.physics.clock import FPS
from game.replay.edits import Edit, Move, Place, Rebuild, Tweak
from game.replay.long_step import PATIENCE, LongStep
from game.replay.recording import Recording, Stroke
from game.replay.side_effects import side_effects_of
from game.replay.snapshots import CannotCopy, Keyframes
from game.replay.steps import Steps, finish
from game.sim.inputs import Inputs
from game.sim.measure import Reading
from game.sim.placement import Placement
from game.sim.scene import Scene
from game.sim.setup import Setup

HISTORY = 120 * FPS  # frames that can always be gone back to
MOST_GHOSTS = 4
_GHOST_POINTS = 400
_WORTH_A_GHOST = 20  # frames; so that one sweep of a slider leaves one ghost, not sixty


@dataclass(frozen=True, eq=False)
class Ghost:
    """An earlier path, to compare with."""

    strokes: list[Stroke]
    readings: dict[str, Reading]


class Timeline:
    """The scene at frame f is: the one at f − 1, advanced by inputs[f], then changed by edits[f].

    Going somewhere only sets `goal`; catch_up() gets there, in as many goes as it needs.
    A step that takes too long goes on out of sight, and `scene` is then a copy of the frame before.
    """

    def __init__(self, setup: Setup) -> None:
        self.ghosts: list[Ghost] = []
        self.revision = 0  # goes up whenever the past or the present is changed
        self.keeps_whole_log = False  # even of frames that can no longer be gone back to
        self._fresh_frames = _WORTH_A_GHOST
        self._begin(setup.build())

    def _begin(self, scene: Scene) -> None:
        recording = Recording(scene)
        self.scene, self.recording = scene, recording
        self.first_values = scene.changed_constants()
        self.goal = self.end = 0
        self.inputs: dict[int, Inputs] = {}
        self.edits: dict[int, list[Edit]] = {}
        self.keyframes = Keyframes()
        self.side_effects = side_effects_of(scene)
        self._code_files = set(scene.code_files())  # those that side_effects watches
        self._cannot_copy = ""
        self._present: Scene | None = None  # the scene at the end, while this one is in the past
        self._setup_at_end: Setup | None = None
        self._unfinished: LongStep | None = None
        self.revision += 1
        self._keep_keyframe()

    @property
    def frame(self) -> int:
        return self.scene.frame

    @property
    def copy_problem(self) -> str:
        """Why there is no rewind and no prediction, if there is none."""
        return self.side_effects.problem or self._cannot_copy

    @property
    def first(self) -> int:
        return self.frame if self.copy_problem else self.recording.first

    @property
    def is_mid_step(self) -> bool:
        return self._unfinished is not None

    def step(self, inputs: Inputs, deadline: float = math.inf) -> bool:
        """One frame on. In the past this replays what happened, unless the player takes over.

        Returns whether it got there. If not, the next call goes on, with the inputs of this one.
        """
        # 1. A player who acts in the past gives up the future that was recorded.
        self.goal = self.frame
        if inputs.click or inputs.action or inputs.keys_down or inputs.steer != (0, 0):
            self._branch()

        # 2. Advance the scene: with these inputs if the frame is new, or else with the logged ones.
        is_new = self.frame == self.end
        step = self._next_step(inputs if is_new else self.inputs.get(self.frame + 1))
        if not step.work(self._deadline_for(step, deadline)):
            self._leave_unfinished(step)
            return False

        # 3. Log the inputs and record the result, so that this frame can be had again.
        self.goal = step.scene.frame
        if is_new:
            self.end = step.scene.frame
            self.inputs[self.end] = step.inputs
        self._arrive(step)
        self._fresh_frames += 1
        if self.end % FPS == 0 and self.frame == self.end > HISTORY:
            self._forget_before(self.end - HISTORY)
        return True

    def apply(self, edit: Edit) -> None:
        """Change the scene now. A starting value redoes the run up to the present frame."""
        constant = self.scene.find_constant(edit.name) if isinstance(edit, Tweak) else None
        if isinstance(edit, Tweak) and constant and constant.starting:
            setup = self.latest_setup()
            self.redo(replace(setup, values={**setup.values, edit.name: edit.value}))
            return
        self.goal, self._unfinished = self.frame, None
        self._branch()
        with self.side_effects.chance_of(self.scene):
            edit.apply(self.scene)
        has_new_code = isinstance(edit, Rebuild) and {*edit.world.code_files()} - self._code_files
        if has_new_code or self.scene.units != self.recording.units:
            self._begin(Setup.of(self.scene).build())
            return
        log = self.edits.setdefault(self.frame, [])
        is_alike = bool(log) and type(log[-1]) is type(edit) and log[-1].name == edit.name
        if is_alike and isinstance(edit, Tweak | Rebuild):
            log.pop()
        log.append(edit)
        self.recording.record(self.scene, None if isinstance(edit, Place) else edit.name)
        self.revision += 1

    def become(self, setup: Setup) -> None:
        """Change what differs from `setup`, and go on from this frame."""
        if self._needs_redo(setup):
            self.redo(setup)
            return
        self.goal, self._unfinished = self.frame, None
        self._branch()
        self._edit_toward(setup)

    def _needs_redo(self, setup: Setup) -> bool:
        """No edit changes a starting value, or puts one of the scene's own objects back."""
        now = self.latest_setup()
        for name, _value in now.values.items() ^ setup.values.items():  # those that differ
            constant = self.scene.find_constant(name)
            if constant and constant.starting:
                return True
        wanted = {placement.name: placement for placement in setup.placed}
        for placement in now.placed:
            if placement.kind:  # it was added, so an edit can take it away or add it again
                continue
            other = wanted.get(placement.name)
            if other is None or (placement.removed and not other.removed):
                return True
        return False

    def _edit_toward(self, setup: Setup) -> None:
        if setup.world and setup.world != self.scene.world_plan:
            self.apply(Rebuild(setup.world))
        wanted = {placement.name: placement for placement in setup.placed}
        for name, placement in list(self.scene.placed.items()):
            if name not in wanted and placement.kind:
                self.apply(Place(Placement(name, removed=True)))
        for name, placement in wanted.items():
            if self.scene.placed.get(name) != placement:
                self.apply(Place(placement))
        now = self.scene.changed_constants()
        for name in {**now, **setup.values}:
            constant = self.scene.find_constant(name)
            if constant and not constant.starting and now.get(name) != setup.values.get(name):
                self.apply(Tweak(name, setup.values.get(name, constant.default)))

    def restart(self, setup: Setup) -> None:
        scene = setup.build()
        if self.scene.has_an_end():
            self._leave_ghost(self.recording.first)
        else:
            self.ghosts = []
        self._begin(scene)

    def redo(self, setup: Setup) -> None:
        """Start again, and come back to this frame by the same inputs."""
        frame = self.goal if self.recording.first == 0 else 0
        inputs = {number: self.inputs[number] for number in range(1, frame + 1)}
        self.restart(setup)
        self.inputs, self.goal, self.end = inputs, frame, frame

    def latest_setup(self) -> Setup:
        """With every change that was made, even one that has been rewound past."""
        if self.frame < self.end and self._setup_at_end:
            return self._setup_at_end
        return Setup.of(self.scene)

    def seek(self, frame: int) -> None:
        self.goal = min(max(frame, self.first), self.end)
        if self.goal <= self.frame:
            self._unfinished = None
        if self.copy_problem or self.goal == self.frame:
            return
        self._setup_at_end = self.latest_setup()
        if self.frame == self.end:
            self._present = self.scene
        if not self.keyframes.frame_before(self.goal) <= self.frame <= self.goal:
            self.scene, self._unfinished = self.keyframe_scene(self.goal), None
            self.keyframes.work = 0.0
        self.revision += 1

    def catch_up(self, seconds: float = math.inf) -> bool:
        """Work toward the goal for about so long, and say whether it has been reached."""
        deadline = time.perf_counter() + seconds
        while self.frame < self.goal:
            step = self._next_step(self.inputs.get(self.frame + 1))
            if not step.work(self._deadline_for(step, deadline)):
                self._leave_unfinished(step)
                break
            self._arrive(step)
            if time.perf_counter() > deadline:
                break
        return self.frame >= self.goal

    def fork(self) -> "Timeline":
        """A copy that can be moved through while this one goes on."""
        other = copy.copy(self)
        other.inputs, other.keyframes = dict(self.inputs), copy.deepcopy(self.keyframes)
        other.edits = {frame: list(edits) for frame, edits in self.edits.items()}
        other.recording = self.recording.fork()
        other.scene = other.keyframe_scene(self.first)
        other.goal, other._present, other._unfinished = other.frame, None, None
        return other

    def keyframe_scene(self, frame: int) -> Scene:
        """A copy of the scene at `frame`, or at the last keyframe before it."""
        scene = self.keyframes.restore(frame)
        self._apply_edits(scene)
        return scene

    def remaking(self, frame: int) -> Steps[Scene]:
        """A copy of the scene at `frame`."""
        scene = self.keyframe_scene(frame)
        while scene.frame < frame:
            yield
            yield from self.replaying(scene)
        return scene

    def replaying(self, scene: Scene, otherwise: Inputs | None = None) -> Steps[None]:
        """Take a copy through its next frame as it happened, or with `otherwise` if it has not."""
        inputs = self.inputs.get(scene.frame + 1, otherwise)
        yield from LongStep(scene, inputs, self.side_effects).gradually()
        self._apply_edits(scene)

    def _apply_edits(self, scene: Scene) -> None:
        for edit in self.edits.get(scene.frame, ()):
            with self.side_effects.rehearsal(), self.side_effects.chance_of(scene):
                edit.apply(scene)

    def _next_step(self, inputs: Inputs | None) -> LongStep:
        """The step that was left unfinished, or else a new one."""
        step, self._unfinished = self._unfinished, None  # if it fails, it is over
        is_real = self.frame >= self.recording.last
        return step or LongStep(self.scene, inputs, self.side_effects, is_real)

    def _deadline_for(self, step: LongStep, deadline: float) -> float:
        if step.is_slow:
            return deadline
        if self.copy_problem:
            return math.inf
        # Leaving it unfinished costs a copy, so it is worth waiting at least as long as that.
        return deadline + max(PATIENCE, self.keyframes.seconds_to_remake)

    def _leave_unfinished(self, step: LongStep) -> None:
        """Its scene is half stepped, so a copy of the frame before is shown meanwhile."""
        if not step.is_slow:
            self.scene = finish(self.remaking(step.scene.frame - 1))
        step.is_slow, self._unfinished = True, step

    def _arrive(self, step: LongStep) -> None:
        """The step is done, and its frame is now the present one."""
        self.scene = step.scene
        self.keyframes.work += step.seconds
        if step.is_real:
            self.side_effects.check()
        self._keep_keyframe(step.is_slow)
        self._apply_edits(self.scene)
        if step.is_real:
            self.recording.record(self.scene, step.inputs.chosen)
        else:
            self._check_replay()

    def _check_replay(self) -> None:
        """A past that differs from what happened is not shown: the run goes back to its end."""
        is_true = self.side_effects.agrees(self.scene, self.recording.at(self.frame).motions)
        if not is_true and self._present:
            self.scene, self.goal, self._present = self._present, self._present.frame, None
            self.revision += 1

    def _keep_keyframe(self, was_slow: bool = False) -> None:
        if not self.copy_problem:
            try:
                self.keyframes.offer(self.scene, was_slow)
            except CannotCopy as problem:
                self._cannot_copy = str(problem)

    def _branch(self) -> None:
        """Give up the recorded future. Its path stays as a ghost, and its changes are made now."""
        if self.frame == self.end:
            return
        latest, self._unfinished = self.latest_setup(), None
        self._fresh_frames = _WORTH_A_GHOST
        self._leave_ghost(self.frame)
        self.end = self.frame
        self._keep_log(self.recording.first, self.end)
        self.keyframes.forget_after(self.frame)
        self.recording.forget_after(self.frame)
        self.revision += 1
        if self.scene.held:  # the hand that held it let go in the future that was given up
            self.apply(Move(self.scene.held))
        self._edit_toward(latest)

    def _leave_ghost(self, start: int) -> None:
        recording = self.recording
        end = recording.last if self.scene.has_an_end() else min(recording.last, start + 5 * FPS)
        if self._fresh_frames >= _WORTH_A_GHOST and end > start:
            names = recording.at(start).motions
            most = _GHOST_POINTS // max(1, len(names))
            strokes = [s for name in names for s in recording.strokes(name, start, end, most)]
            others = [ghost for ghost in self.ghosts if ghost.strokes != strokes]
            self.ghosts = [*others, Ghost(strokes, recording.at(end).readings)][-MOST_GHOSTS:]
        self._fresh_frames = 0

    def _forget_before(self, frame: int) -> None:
        first = frame if self.copy_problem else self.keyframes.forget_before(frame)
        self.recording.forget_before(first)
        self._keep_log(first, self.end)

    def _keep_log(self, start: int, end: int) -> None:
        start = 0 if self.keeps_whole_log else start
        self.inputs = {frame: kept for frame, kept in self.inputs.items() if start < frame <= end}
        self.edits = {frame: kept for frame, kept in self.edits.items() if start <= frame <= end}

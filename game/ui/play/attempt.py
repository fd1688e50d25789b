"""One go at a level: a playback in which only the powers can be changed."""

import math
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, cast

from game.formats.progress import GHOST_STEP, LONGEST_GHOST
from game.physics.clock import FPS
from game.physics.game_object import CGameObject
from game.replay.edits import Edit, Tweak
from game.replay.playback import Playback
from game.replay.recording import Stroke
from game.replay.timeline import Ghost
from game.sandbox import proof
from game.sandbox.parts import Part, is_classic
from game.sandbox.prominence import worth_playing_with
from game.sandbox.proof import Proof
from game.sandbox.rest import RestWatch
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import World
from game.sim.constant import Constant, Value
from game.sim.contest import LOST, Contest
from game.sim.inputs import Inputs
from game.sim.setup import Setup
from game.sim.tuning import Constants

_STILL_AFTER = 60  # frames after an outcome; by then its bursts have faded
_MOST_PATHS = 5
_DIALS_WITHOUT_A_CHALLENGE = 3


class Attempt(Playback):
    """`level` is a challenge, any other world, or a Contest written in Python."""

    def __init__(
        self,
        level: Setup,
        powers: Mapping[str, Value] | None = None,
        parts: Sequence[Part] = (),
        hero: str = "",
    ) -> None:
        self.parts, self._hero = tuple(parts), hero
        self.world = cast(World | None, level.world)
        self.goal = self.world.challenge if self.world else None
        opening = proof.opening(level, Proof(parts=self.parts)) if self.goal else level
        super().__init__(
            Setup(level.scene, {**level.values, **(powers or {})}, world=opening.world)
        )
        self.has_a_tray = bool(self.goal and any(self.goal.parts.values()))
        if self.world and self.has_a_tray and not is_classic(self.world):
            self.view = level.view or proof.site_of(level).whole_view  # whatever is built in it
        self._rest, self.has_come_to_rest = RestWatch(), False
        self.shown = [name for name in level.show or () if name in ("arrows", "forces")]
        self.replays, self.timeline.keeps_whole_log = False, True
        self.stop_rule = lambda _scene: self.frames_since_end >= _STILL_AFTER
        self.is_scored = self.goal is not None or self.world is None
        self.is_practice = False  # it had help, so it earns one star at most
        self.has_begun = not self.is_scored
        self.path: list[tuple[int, int]] = []
        self.most_lives = self.contest.lives
        self._digits = proof.digits_for(self.contest)
        self.path_scale = 10.0**self._digits if self.scene.units.y_up else 1.0
        owners = [name.partition(".")[0] for name in (self.goal.free if self.goal else ())]
        likely = (name for name in (level.chosen, hero, *owners) if name in self.scene.objects)
        self.choose(next(likely, self.chosen or ""))

    @classmethod
    def following(cls, level: Setup, run: Proof, hero: str = "") -> "Attempt":
        """One whose future is a proof's run."""
        attempt = cls(level, proof.opening(level, run).values, run.parts, hero)
        timeline = attempt.timeline
        timeline.inputs, timeline.end = dict(enumerate(run.inputs, 1)), len(run.inputs)
        for frame, changes in proof.changes_in(level, run).items():
            timeline.edits[frame] = [Tweak(*change) for change in changes.items()]
        return attempt

    @property
    def contest(self) -> Contest:
        return cast(Contest, self.scene)

    @property
    def can_drag(self) -> bool:
        return False

    @property
    def is_waiting(self) -> bool:
        return not self.has_begun and self.timeline.end == 0

    @property
    def frames_played(self) -> int:
        ended_at = self.contest.ended_at
        return self.scene.frame if ended_at is None else ended_at

    @property
    def frames_since_end(self) -> int:
        return self.scene.frame - self.frames_played if self.contest.outcome else -1

    @property
    def hero(self) -> CGameObject | None:
        """The one whose path becomes the ghost."""
        return next(iter(self.contest.named(self._hero)), None) if self._hero else None

    def constants(self) -> Constants:
        if self.goal:
            return self._powers
        if self.world is None:
            return super().constants()
        names = map(self.scene.match_constant, worth_playing_with(self.world, self.chosen or ""))
        found = {name: each for name in names if (each := self.scene.find_constant(name))}
        live = [name for name, each in found.items() if each.is_number and not each.starting]
        return {name: found[name] for name in live[:_DIALS_WITHOUT_A_CHALLENGE]}

    @cached_property
    def _powers(self) -> Constants:
        assert self.world and self.goal
        names, constant = map(self.scene.match_constant, self.goal.free), super()._constant
        return {name: proof.bounded(self.world, name, constant(name)) for name in names}

    def _constant(self, name: str) -> Constant[Any]:
        return self.constants().get(name) or super()._constant(name)

    def tweak(self, values: Mapping[str, Value], run: str = "") -> None:
        """A handle can be dragged further than its powers go."""
        numbers = {name: c for name in values if (c := self._constant(name)).is_number}
        kept = {name: constant.fitted(float(values[name])) for name, constant in numbers.items()}
        super().tweak({**values, **kept}, run)

    def powers(self) -> dict[str, Value]:
        """As the player has set them."""
        return dict(self.timeline.latest_setup().values)

    def own_inputs(self, inputs: Inputs) -> Inputs:
        if not self.goal:
            return super().own_inputs(inputs)
        return proof.plain(inputs, self._digits) if self.takes_inputs else Inputs()

    def advance(self, frames: int, inputs: Inputs, deadline: float) -> None:
        if frames and self.world and self.world.follow:
            self.view = None  # the camera leaves the site, and goes with that body
        for frame in range(frames):
            self._extend_path()
            super().advance(1, inputs.held() if frame else inputs, deadline)
            self._end_if_at_rest()
            if self.paused or time.perf_counter() > deadline:
                return

    def _end_if_at_rest(self) -> None:
        """Not where turning a power is how the level is played, for that may set things going."""
        scene = self.scene
        if not (self.goal and self.takes_inputs and isinstance(scene, Sandbox)) or scene.outcome:
            return
        is_tuned = not self.has_a_tray and not all(c.starting for c in self._powers.values())
        self.has_come_to_rest = not is_tuned and self._rest.is_at_rest(scene)
        if self.has_come_to_rest:
            scene.outcome, scene.ended_at = LOST, scene.frame

    def _extend_path(self) -> None:
        if len(self.path) * GHOST_STEP != self.scene.frame or self.contest.outcome:
            return
        if self._hero and len(self.path) < LONGEST_GHOST:
            x, y = self.hero.getXY() * self.path_scale if self.hero else (math.nan, math.nan)
            is_near = abs(x) + abs(y) < 1e5
            self.path.append((round(x), round(y)) if is_near else [(0, 0), *self.path][-1])

    def edit(self, *edits: Edit, run: str = "") -> None:
        super().edit(*edits, run=run)
        self._wait_if_redone()

    def undo(self) -> None:
        super().undo()
        self._wait_if_redone()

    def redo(self) -> None:
        super().redo()
        self._wait_if_redone()

    def _wait_if_redone(self) -> None:
        """A new starting value would rewrite what has been played, so the level waits again."""
        if self.is_scored and self.timeline.frame == 0 and not self.is_waiting:
            self.restart()
            self.has_begun, self.paused, self.path, self.remark = False, False, [], ""

    def as_ghost(self) -> Ghost:
        """The paths of the last few things that moved, shots too; or else of planks and wheels."""
        recording, start = self.timeline.recording, self.timeline.recording.first
        frames = range(start, recording.last + 1, FPS // 4)
        names = dict.fromkeys(name for frame in frames for name in recording.at(frame).motions)
        built, given = cast(World | None, self.setup.world), self.world
        added = built.bodies[len(given.bodies) :] if built and given else ()
        chassis = [body.name for body in added if body.shape and not body.copy_of]

        def paths_of(some: Iterable[str]) -> list[Stroke]:
            strokes = (s for n in some for s in recording.strokes(n, start, recording.last, 100))
            moving = (stroke for stroke in strokes if stroke[0][1][:2] != stroke[-1][1][:2])
            return list(islice(moving, _MOST_PATHS))

        return Ghost(
            paths_of(n for n in reversed(names) if n not in chassis) or paths_of(chassis), {}
        )

    def as_proof(self) -> Proof:
        timeline, frames = self.timeline, self.frames_played
        tweaks = {
            frame: {edit.name: edit.value for edit in edits if isinstance(edit, Tweak)}
            for frame, edits in timeline.edits.items()
            if frame < frames
        }
        inputs = tuple(timeline.inputs[frame] for frame in range(1, frames + 1))
        return Proof(inputs, {**timeline.first_values, **tweaks.pop(0, {})}, self.parts, tweaks)

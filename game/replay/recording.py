"""Where things were in each frame: what trails, graphs and ghosts are drawn from."""

import copy
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from game.physics.clock import FPS
from game.physics.game_object import CGameObject
from game.replay.impact import is_a_hit, velocity_at_the_hit
from game.replay.outline import Key, PathOutline, Point
from game.sim.looks import sprite_of
from game.sim.measure import Reading
from game.sim.motion import Motion, Triple, is_jump, motion_of, turning_of
from game.sim.scene import Scene

MOST_TRACKED = 32  # objects, besides the chosen one
_MOST_REMEMBERED = 20_000  # stretches whose peaks are known
MOTION_PARTS = ("x", "y", "z", "vx", "vy", "vz", "ax", "ay", "az", "speed")
TURNING_PARTS = ("heading", "spin")  # of a rigid body

Reader = Callable[[int], Sequence[float] | None]  # the values in a frame
# A run of frames in which an object did not jump: (frame, motion) pairs.
Stroke = list[tuple[int, Motion]]


class Sample(NamedTuple):
    motions: dict[str, Motion]
    readings: dict[str, Reading]
    turnings: dict[str, tuple[float, float]]


class Instant(NamedTuple):
    velocity: Triple
    acceleration: Triple


def _points(frames: Iterable[int], values: Iterable[float | None]) -> list[Point]:
    return [(frame, v) for frame, v in zip(frames, values, strict=True) if v is not None]


def parts_of(mover: CGameObject) -> tuple[str, ...]:
    """What a graph can show of it."""
    return MOTION_PARTS + TURNING_PARTS if turning_of(mover) else MOTION_PARTS


def read_measures(scene: Scene) -> dict[str, Reading]:
    return {name: m.read(scene) for name, m in scene.list_measures().items()}


class Recording:
    def __init__(self, scene: Scene, chosen: str | None = None) -> None:
        self.units = scene.units
        self.began = self.first = scene.frame
        self.outline = PathOutline({})  # of the frames before the first
        self.samples: list[Sample] = []
        self.events: dict[int, str] = {}  # the first measure that happened in a frame
        self._jumps: dict[str, set[int]] = {}
        self._moved_in: dict[str, int] = {}  # the latest frame, even if it has been rewound past
        self._moment: int | None = None  # the frame that was stopped part of the way, if one was
        self._moment_seconds = 0.0
        self._exact: dict[tuple[str, int], Triple | None] = {}  # accelerations, by name and frame
        self._peaks: dict[tuple[Hashable, int, int], list[int]] = {}
        self.record(scene, chosen)

    @property
    def last(self) -> int:
        return self.first + len(self.samples) - 1

    @property
    def seconds_a_frame(self) -> float:
        return 1 / (self.units.frames_per_time_unit if self.units.time == "s" else FPS)

    def seconds_at(self, frame: int) -> float:
        return self._moment_seconds if frame == self._moment else frame * self.seconds_a_frame

    def at(self, frame: int) -> Sample:
        return self.samples[frame - self.first]

    def record(self, scene: Scene, chosen: str | None = None) -> None:
        """Take the scene's present frame, in place of that frame and all after it."""
        self.forget_after(scene.frame - 1)
        movers = dict(islice(scene.objects.items(), MOST_TRACKED))
        if chosen in scene.objects:
            movers[chosen] = scene.objects[chosen]
        if not scene.tracks_hidden:
            movers = {name: mover for name, mover in movers.items() if sprite_of(mover)}
        motions = {name: motion_of(mover, self.units) for name, mover in movers.items()}
        before = self.samples[-1].motions if self.samples else {}
        for name, motion in motions.items():
            if name not in before or is_jump(before[name], motion, self.units):
                self._jumps.setdefault(name, set()).add(scene.frame)
            if motion != before.get(name):
                self._moved_in[name] = max(scene.frame, self._moved_in.get(name, 0))
        if scene.events:
            self.events[scene.frame] = scene.events[0]
        turnings = {name: turn for name, mover in movers.items() if (turn := turning_of(mover))}
        self.samples.append(Sample(motions, read_measures(scene), turnings))

    def fork(self) -> "Recording":
        other = copy.copy(self)
        other.samples = list(self.samples)
        other._keep_marks(self.first, self.last)
        return other

    def with_moment(self, scene: Scene, chosen: str | None) -> "Recording":
        """A copy that has, in place of one frame, a scene that was stopped inside that frame."""
        frame, other = scene.frame, self.fork()
        sample = other.samples[frame - self.first] = Recording(scene, chosen).at(frame)
        other._moment, other._moment_seconds, other._exact = frame, scene.time, {}
        # The steps on either side are no longer a frame long, so they cannot be measured across.
        for name in sample.motions:
            exact = scene.acceleration_of(name)
            other._exact[name, frame] = exact or self.acceleration(name, frame)
            other._exact[name, frame + 1] = self.acceleration(name, frame + 1)
        return other

    def forget_after(self, frame: int) -> None:
        if frame < self.last:
            del self.samples[max(0, frame + 1 - self.first) :]
            self._keep_marks(self.first, frame)

    def forget_before(self, frame: int) -> None:
        if frame > self.first:
            owners = {*self.samples[-1].motions, *self.samples[-1].readings}
            self.outline = self.outline.extended(self._values_before(frame), owners)
            del self.samples[: frame - self.first]
            self.first = frame
            self._keep_marks(frame, self.last)

    def _values_before(self, end: int) -> dict[Key, list[Point]]:
        values: dict[Key, list[Point]] = {}
        old = list(enumerate(self.samples[: end - self.first], self.first))
        for name in self.samples[-1].motions:
            rows = [
                (frame, *motion, *(self.acceleration(name, frame) or [None] * 3))
                for frame, sample in old
                if (motion := sample.motions.get(name))
            ]
            if rows:
                frames, *columns = zip(*rows, strict=True)
                columns.append(tuple(map(math.hypot, *columns[3:6])))
                for part, column in zip(MOTION_PARTS, columns, strict=True):
                    if self.units.has_z or "z" not in part:
                        values[name, part] = _points(frames, column)
        for name in self.samples[-1].turnings:
            turnings = {f: sample.turnings[name] for f, sample in old if name in sample.turnings}
            for index, part in enumerate(TURNING_PARTS):
                values[name, part] = _points(turnings, [turn[index] for turn in turnings.values()])
        for name in self.samples[-1].readings:
            readings = {f: sample.readings[name] for f, sample in old if name in sample.readings}
            values[name, "value"] = _points(readings, [r.value for r in readings.values()])
            formulas = [r.formula if r.applies else None for r in readings.values()]
            values[name, "formula"] = _points(readings, formulas)
        return values

    def jumps(self, name: str) -> set[int]:
        """The frames in which the object appeared, wrapped or was teleported."""
        return self._jumps.get(name, set())

    def has_rested_since(self, name: str, frame: int) -> bool:
        return self._moved_in.get(name, frame) <= frame

    def strokes(self, name: str, start: int, end: int, most: int) -> Iterator[Stroke]:
        """The object's path from `start` to `end`, in about `most` points, broken at jumps."""
        samples, first = self.samples, self.first

        def place(frame: int) -> Sequence[float] | None:
            motion = samples[frame - first].motions.get(name)
            return motion and motion[:3]

        for frames in self.frame_runs(name, start, end, most, name, place):
            if stroke := [(f, at) for f in frames if (at := samples[f - first].motions.get(name))]:
                yield stroke

    def frame_runs(
        self, name: str, start: int, end: int, most: int, key: Hashable, read: Reader
    ) -> Iterator[list[int]]:
        """Evenly spaced frames, and those between them in which what is `read` has a peak."""
        start, end = max(start, self.first), min(end, self.last)
        # A power of two keeps the same frames from one picture to the next, so nothing shimmers.
        stride = 1 << max(0, (end - start) // most).bit_length()
        cuts = sorted(frame for frame in self.jumps(name) if start < frame <= end)[-most:]
        for begin, stop in zip([start, *cuts], [*cuts, end + 1], strict=True):
            if begin < stop and (begin != start or len(cuts) < most):
                inner = range(begin + stride - begin % stride, stop - 1, stride)
                frames = [begin]
                for left, right in pairwise([begin, *inner, stop - 1] if stop - 1 > begin else []):
                    if right - left > 1:
                        frames += self._peaks_between(left, right, key, read)
                    frames.append(right)
                yield frames

    def _peaks_between(self, left: int, right: int, key: Hashable, read: Reader) -> list[int]:
        """And the edges of a gap. They are remembered under `key`: every picture asks again."""
        if (peaks := self._peaks.get((key, left, right))) is None:
            read_in = {frame: values for frame in range(left, right + 1) if (values := read(frame))}
            frames, found = list(read_in), set[int]()
            for column in zip(*read_in.values(), strict=True):
                found |= {frames[column.index(pick(column))] for pick in (min, max)}
            if 0 < len(frames) <= right - left:
                found |= {frames[0], frames[-1], min({*range(left, right + 1)} - {*frames})}
            if len(self._peaks) > _MOST_REMEMBERED:
                self._peaks = {}
            peaks = self._peaks[key, left, right] = sorted(found - {left, right})
        return peaks

    def part_of_motion(self, name: str, part: str, frame: int) -> float | None:
        """One of the parts_of() it. A run that ends at a hit ends just before it."""
        if part in TURNING_PARTS:
            turning = self.at(frame).turnings.get(name)
            return turning[TURNING_PARTS.index(part)] if turning else None
        hit = self.before_the_hit(name, frame) if frame == self.last else None
        if part in ("ax", "ay", "az"):
            acceleration = hit.acceleration if hit else self.acceleration(name, frame)
            return acceleration[MOTION_PARTS.index(part) - 6] if acceleration else None
        if (motion := self.at(frame).motions.get(name)) is None:
            return None
        if hit:
            motion = *motion[:3], *hit.velocity
        return math.hypot(*motion[3:]) if part == "speed" else motion[MOTION_PARTS.index(part)]

    def acceleration(self, name: str, frame: int) -> Triple | None:
        """The measured change of velocity, in the scene's units."""
        if self._exact and (name, frame) in self._exact:
            return self._exact[name, frame]
        if not self.first < frame <= self.last or frame in self.jumps(name):
            return None
        before, now = self.at(frame - 1).motions.get(name), self.at(frame).motions.get(name)
        if not before or not now:
            return None
        rate = self.units.frames_per_time_unit
        return (now[3] - before[3]) * rate, (now[4] - before[4]) * rate, (now[5] - before[5]) * rate

    def before_the_hit(self, name: str, frame: int) -> Instant | None:
        """If an event in this frame stopped or turned the object: its motion an instant before."""
        if frame not in self.events or not (now := self.acceleration(name, frame)):
            return None
        if frame == self._moment:
            return Instant(self.at(frame).motions[name][3:], now)
        before = self.acceleration(name, frame - 1)
        if not before or not is_a_hit(before, now):
            return None
        if frame - 1 in self.events and math.hypot(*before) > math.hypot(*now):
            return None  # the hit was in the frame before
        start, end = self.at(frame - 1).motions[name], self.at(frame).motions[name]
        time = 1 / self.units.frames_per_time_unit
        return Instant(velocity_at_the_hit(start, end, before, time), before)

    def _keep_marks(self, start: int, end: int) -> None:
        self._peaks = {k: peaks for k, peaks in self._peaks.items() if start < k[1] < k[2] <= end}
        self.events = {frame: name for frame, name in self.events.items() if start <= frame <= end}
        kept = {
            name: {f for f in jumps if start <= f <= end} for name, jumps in self._jumps.items()
        }
        self._jumps = {name: jumps for name, jumps in kept.items() if jumps}

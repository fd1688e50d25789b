"""Copies of a scene, and a store of them that keeps within a budget of bytes."""

import pickle
import time
import zlib

from game.sim.scene import Scene
from game.text.phrases import tr

BUDGET = 32_000_000  # bytes
_FIRST_INTERVAL = 30  # frames between keyframes, until they have to be thinned
_LARGE = 1 / 32  # of the budget: a larger snapshot is compressed, or too few would fit
_WORTH_A_SPARE = 0.05  # seconds of stepping since the last snapshot, at least
_TIMES_ITS_COST = 6  # and so many times as long as a snapshot takes
_A_STUTTER = 0.01  # seconds: a snapshot as slow as this always waits for that much stepping


class CannotCopy(Exception):
    """The scene holds something that is not plain data. The message names it."""


def snapshot(scene: Scene) -> bytes:
    try:
        # Objects come first, so that a long chain of followers is not one deep recursion.
        return pickle.dumps((list(scene.objects.values()), scene), pickle.HIGHEST_PROTOCOL)
    except Exception:  # pickle passes on whatever an object raises
        message = tr(
            "Rewind and prediction are off: {name} cannot be copied.", name=_culprit(scene)
        )
        raise CannotCopy(message) from None


def restore(data: bytes) -> Scene:
    """Only ever given our own snapshots, from memory."""
    scene: Scene = pickle.loads(data)[1]
    return scene


def copy_of(scene: Scene) -> Scene:
    return restore(snapshot(scene))


def _culprit(scene: Scene) -> str:
    for prefix, owner in (*scene.objects.items(), ("self", scene)):
        for name, value in vars(owner).items():
            try:
                pickle.dumps(value)
            except Exception:
                return f"{prefix}.{name}"
    return type(scene).__name__


class Keyframes:
    """Snapshots every so often. Over budget, every other one goes and they are taken less often.

    Where steps are slow there are spare ones between those, and they are the first to go.
    """

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._interval = _FIRST_INTERVAL
        self._kept: dict[int, bytes] = {}
        self._spare: dict[int, bytes] = {}  # in the order that they were taken
        self.work = 0.0  # seconds of stepping since the scene was last kept or restored
        self._cost = 0.0  # seconds that the last snapshot took

    @property
    def size(self) -> int:
        return sum(map(len, (*self._kept.values(), *self._spare.values())))

    @property
    def seconds_to_remake(self) -> float:
        """About how long it would take to make the scene again from its keyframe."""
        return self.work + 2 * self._cost

    def offer(self, scene: Scene, was_slow: bool = False) -> None:
        is_due = not self._kept or scene.frame >= max(self._kept) + self._interval
        is_far = self.work > max(_WORTH_A_SPARE, _TIMES_ITS_COST * self._cost)
        if scene.frame in self._kept or scene.frame in self._spare:
            self.work = 0.0
        elif (is_due and self._cost < _A_STUTTER) or is_far or was_slow:
            started = time.perf_counter()
            data = snapshot(scene)
            data = zlib.compress(data, 1) if len(data) > _LARGE * self._budget else data
            self.work, self._cost = 0.0, time.perf_counter() - started
            (self._kept if is_due else self._spare)[scene.frame] = data
            self._make_room()
            if scene.frame not in self._kept:  # it may have been thinned out at once
                self._spare[scene.frame] = data
                self._make_room()

    def _make_room(self) -> None:
        while self.size > self._budget and (len(self._spare) > 1 or len(self._kept) > 2):
            if len(self._spare) > 1:
                del self._spare[next(iter(self._spare))]
            else:
                self._kept = dict(list(self._kept.items())[::2])
                self._interval *= 2

    def frame_before(self, frame: int) -> int:
        """The latest keyframe that is not after `frame`."""
        return max(kept for kept in (*self._kept, *self._spare) if kept <= frame)

    def restore(self, frame: int) -> Scene:
        data = (self._kept | self._spare)[self.frame_before(frame)]
        return restore(data if data.startswith(pickle.PROTO) else zlib.decompress(data))

    def forget_after(self, frame: int) -> None:
        self._kept = {kept: data for kept, data in self._kept.items() if kept <= frame}
        self._spare = {kept: data for kept, data in self._spare.items() if kept <= frame}

    def forget_before(self, frame: int) -> int:
        """Keep what is needed to get back to `frame`, and return the earliest frame left."""
        first = max(kept for kept in self._kept if kept <= frame)
        self._kept = {kept: data for kept, data in self._kept.items() if kept >= first}
        self._spare = {kept: data for kept, data in self._spare.items() if kept > first}
        return first

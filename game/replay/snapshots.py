"""Copies of a scene, and a store of them that keeps within a budget of bytes."""

import pickle

from game.sim.scene import Scene
from game.text.phrases import tr

BUDGET = 48_000_000  # bytes
_FIRST_INTERVAL = 30  # frames between keyframes, until they have to be thinned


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
    """Snapshots every so often. Over budget, every other one goes and they are taken less often."""

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._interval = _FIRST_INTERVAL
        self._kept: dict[int, bytes] = {}

    @property
    def size(self) -> int:
        return sum(map(len, self._kept.values()))

    def offer(self, scene: Scene) -> None:
        if self._kept and scene.frame < max(self._kept) + self._interval:
            return
        self._kept[scene.frame] = snapshot(scene)
        while self.size > self._budget and len(self._kept) > 2:
            self._kept = dict(list(self._kept.items())[::2])
            self._interval *= 2

    def frame_before(self, frame: int) -> int:
        """The latest keyframe that is not after `frame`."""
        return max(kept for kept in self._kept if kept <= frame)

    def restore(self, frame: int) -> Scene:
        return restore(self._kept[self.frame_before(frame)])

    def forget_after(self, frame: int) -> None:
        self._kept = {kept: data for kept, data in self._kept.items() if kept <= frame}

    def forget_before(self, frame: int) -> int:
        """Keep what is needed to get back to `frame`, and return the earliest frame left."""
        first = self.frame_before(frame)
        self._kept = {kept: data for kept, data in self._kept.items() if kept >= first}
        return first

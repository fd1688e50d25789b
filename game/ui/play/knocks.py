"""A hard knock stops everything for a few frames, so that it is felt."""

from game.sim.scene import Scene

_STILLNESS = 6  # frames, after the hardest
_BETWEEN_KNOCKS = 30  # frames; a hail of hits must not stutter


class Knocks:
    def __init__(self) -> None:
        self._still_for, self._last_at = 0, -_BETWEEN_KNOCKS

    def holds_still(self, frames_due: int) -> bool:
        self._still_for = max(0, self._still_for - frames_due)
        return self._still_for > 0

    def feel(self, scene: Scene) -> None:
        since = max(self._last_at + _BETWEEN_KNOCKS, scene.frame - 3)
        if hardest := max((b.shake for b in scene.bursts if b.frame >= since), default=0):
            self._last_at = scene.frame
            self._still_for = 2 + round(_STILLNESS * min(1, hardest))

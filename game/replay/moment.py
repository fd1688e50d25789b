"""The very moment of an event, which usually lies between two frames.

The run itself only ever takes whole frames. The moment is a copy that was stopped part of the way
through one, and is shown in that frame's place. So looking at it changes no later number.
"""

from game.replay.recording import Recording
from game.replay.steps import Steps
from game.replay.timeline import Timeline
from game.sim.scene import Scene


class Moment:
    def __init__(self, scene: Scene, run: Recording) -> None:
        self.scene = scene
        self._run = run
        self._recording: Recording | None = None

    def is_in_frame_of(self, timeline: Timeline) -> bool:
        return timeline.recording is self._run and timeline.frame == self.scene.frame

    def recording(self, chosen: str | None) -> Recording:
        """The run's recording, with this moment in place of its frame."""
        if self._recording is None or self._recording.last != self._run.last:
            self._recording = self._run.with_moment(self.scene, chosen)
        return self._recording


def finding_moment(timeline: Timeline, frame: int, event: str) -> Steps[Moment]:
    """Take a copy through the `frame` in which the event happened, but only as far as that."""
    run = timeline.recording
    scene = yield from timeline.remaking(frame - 1)
    scene.stop_at(event)
    yield from timeline.replaying(scene)
    return Moment(scene, run)

"""Keeps the code view's listings current, by watching a step on a copy now and then."""

import contextlib

from game.replay.live_code import Listing, watch_step
from game.replay.playback import Playback
from game.replay.snapshots import CannotCopy, copy_of
from game.replay.steps import result_within
from game.sim.inputs import Inputs
from game.sim.scene import Scene

_REFRESH = 3  # calls between looks while it runs: faster values could not be read
_TO_REPLAY = 0.04  # seconds


class CodeWatch:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.listings: list[Listing] = []
        self.frame = 0  # the frame that the listed step began in
        self._seen: tuple[object, int] = (None, 0)
        self._pictures = 0

    def refresh(self, inputs: Inputs) -> None:
        """Paused, it shows the step that led here. Running, it looks now and then at the next."""
        playback, timeline = self.playback, self.playback.timeline
        self._pictures += 1
        subject = playback.chosen, timeline.revision if playback.paused else None
        is_current = self._seen == (subject, timeline.frame) or (
            self._seen[0] == subject and not playback.paused and self._pictures < _REFRESH
        )
        if not is_current and timeline.frame == timeline.goal:
            self.look(inputs, back=playback.paused)

    def look(self, inputs: Inputs, back: bool) -> None:
        """Watch one step on a copy: with `back`, the one that led here, if it is cheap to find."""
        playback, timeline = self.playback, self.playback.timeline
        self._seen = (
            (playback.chosen, timeline.revision if playback.paused else None),
            timeline.frame,
        )
        self._pictures = 0
        self.listings = []
        if timeline.side_effects.can_rehearse:
            with contextlib.suppress(CannotCopy), timeline.side_effects.rehearsal():
                self._watch(copy_of(timeline.scene), inputs, back)

    def _watch(self, scene: Scene, inputs: Inputs, back: bool) -> None:
        playback, timeline = self.playback, self.playback.timeline
        if back and timeline.frame > timeline.first and timeline.frame not in timeline.edits:
            scene = result_within(timeline.remaking(timeline.frame - 1), _TO_REPLAY) or scene
        self.frame = scene.frame
        inputs = timeline.inputs.get(scene.frame + 1, playback.own_inputs(inputs.held()))
        with timeline.side_effects.chance_of(scene):
            self.listings = watch_step(scene, inputs, playback.chosen or "")

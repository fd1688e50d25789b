"""Where every body is going, while the world is paused."""

from game.gfx import shapes
from game.gfx.painter import Painter
from game.physics.clock import FPS
from game.physics.vector import CVector
from game.replay.prediction import SECONDS_AHEAD
from game.replay.snapshots import copy_of
from game.replay.steps import Steps, work_on
from game.replay.timeline import Timeline
from game.sim.canvas import Color
from game.sim.inputs import Inputs
from game.sim.looks import color_of
from game.ui.editor.bench import CROWD

_MOST_DOTS = 1500
_EVERY = 3  # frames between dots: wide gaps are high speed


class Futures:
    def __init__(self) -> None:
        self.paths: dict[str, list[CVector]] = {}
        self.is_complete = True
        self._colors: dict[str, Color] = {}
        self._basis: object = None
        self._looking: Steps[None] | None = None

    def forget(self) -> None:
        self.paths, self.is_complete, self._basis, self._looking = {}, True, None, None

    def update(self, timeline: Timeline, inputs: Inputs, seconds: float) -> None:
        """Look further ahead, for about so many seconds."""
        if (basis := (timeline.revision, timeline.frame, inputs)) != self._basis:
            self._basis, self.paths, self.is_complete = basis, {}, False
            self._looking = self._look_ahead(timeline, inputs)
            if len(timeline.scene.objects) > CROWD:  # copying it waits for the hand to rest
                return
        self.is_complete = not self._looking or work_on(self._looking, seconds)

    def _look_ahead(self, timeline: Timeline, inputs: Inputs) -> Steps[None]:
        copy = copy_of(timeline.scene)
        for _frame in range(SECONDS_AHEAD * FPS):
            yield from timeline.replaying(copy, inputs)
            if copy.frame % _EVERY == 0:
                for name, mover in copy.objects.items():
                    self.paths.setdefault(name, []).append(mover.getXY())
                    self._colors[name] = color_of(mover)
            yield

    def draw(self, painter: Painter) -> None:
        moving = {name: path for name, path in self.paths.items() if path[0] != path[-1]}
        stride = 1 + sum(map(len, moving.values())) // _MOST_DOTS
        for name, path in moving.items():
            color = painter.rgb(self._colors[name])
            for at in painter.camera.to_screen_all(path[::stride]):
                shapes.disc(painter.surface, color, at, 1.8 * painter.screen.scale)

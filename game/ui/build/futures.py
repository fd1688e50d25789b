"""Where every body is going, while the world is paused."""

import time

from game.gfx import shapes
from game.gfx.painter import Painter
from game.physics.clock import FPS
from game.physics.vector import CVector
from game.replay.prediction import SECONDS_AHEAD
from game.replay.snapshots import copy_of
from game.replay.timeline import Timeline
from game.sim.canvas import Color
from game.sim.inputs import Inputs
from game.sim.looks import color_of
from game.sim.scene import Scene
from game.ui.build.bench import CROWD

_MOST_DOTS = 1500
_EVERY = 3  # frames between dots: wide gaps are high speed


class Futures:
    def __init__(self) -> None:
        self.paths: dict[str, list[CVector]] = {}
        self.is_complete = True
        self._colors: dict[str, Color] = {}
        self._basis: object = None
        self._copy: Scene | None = None

    def forget(self) -> None:
        self.paths, self.is_complete, self._basis, self._copy = {}, True, None, None

    def update(self, timeline: Timeline, inputs: Inputs, seconds: float) -> None:
        """Look further ahead, for about so many seconds."""
        deadline, last = time.perf_counter() + seconds, timeline.frame + SECONDS_AHEAD * FPS
        if (basis := (timeline.revision, timeline.frame, inputs)) != self._basis:
            self._basis, self.paths, self._copy, self.is_complete = basis, {}, None, False
            if len(timeline.scene.objects) > CROWD:  # copying it waits for the hand to rest
                return
        copy = self._copy = self._copy or copy_of(timeline.scene)
        while copy.frame < last and time.perf_counter() < deadline:
            timeline.replay_frame(copy, inputs)
            if copy.frame % _EVERY == 0:
                for name, mover in copy.objects.items():
                    self.paths.setdefault(name, []).append(mover.getXY())
                    self._colors[name] = color_of(mover)
        self.is_complete = copy.frame >= last

    def draw(self, painter: Painter) -> None:
        moving = {name: path for name, path in self.paths.items() if path[0] != path[-1]}
        stride = 1 + sum(map(len, moving.values())) // _MOST_DOTS
        for name, path in moving.items():
            color = painter.rgb(self._colors[name])
            for at in painter.camera.to_screen_all(path[::stride]):
                shapes.disc(painter.surface, color, at, 1.8 * painter.screen.scale)

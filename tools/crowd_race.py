"""How large a crowd runs at 60 FPS in the real window loop: stepped, recorded and drawn."""

import time
from collections.abc import Callable
from functools import partial

from game import FPS, Sandbox
from game.formats.settings import UserSettings
from game.loop import one_frame
from game.sandbox.vocabulary import MOST_BODIES
from game.sandbox.world import BodyPlan, RulePlan, World
from game.sim.setup import Setup
from game.ui.window import Window
from tools import crowds
from tools.spread import spread

_FRAME = 1000 / FPS  # ms
_STEPS = 120
_SIZING_ROUNDS, _ROUNDS = 1, 3
# Each with the count to try first, and the power of the count that its time grows by.
_CROWDS: dict[str, tuple[Callable[[int], World], int, float]] = {
    "boxes": (crowds.boxes, 2000, 1),
    "stars in pixels": (partial(crowds.stars, units="pixels"), 1000, 2),
    "stars in metres": (partial(crowds.stars, units="metres"), 200, 3),
    "cloth": (crowds.cloth, 1000, 1.5),
    "boids": (crowds.boids, 2500, 1.2),
    "discs": (crowds.discs, 2000, 1),
}


def race() -> dict[str, object]:
    """Each round corrects the count by the time that it took."""
    window, figures = Window(UserSettings(size="1280x720")), dict[str, object]()
    for name, (make, count, power) in _CROWDS.items():
        counts = [count]
        for _round in range(_SIZING_ROUNDS + _ROUNDS):
            share = _FRAME / _mean_frame(window, make(counts[-1]))
            counts.append(min(round(counts[-1] * share ** (1 / power)), MOST_BODIES))
        figures[name] = spread(counts[-_ROUNDS:], -1)
    minute, ten_minutes = _endless_shots()
    return figures | {"shots": round(ten_minutes / minute, 1)}


def _mean_frame(window: Window, world: World) -> float:
    """By the steps that were taken, so that a frame which leaves its step out gains nothing."""
    window.app.open(Setup(Sandbox, world=world, show=()))
    playback = window.app.playback
    assert isinstance(playback.scene, Sandbox)
    playback.scene.running.space.world.clock.can_sleep = False
    while playback.scene.frame < 10:  # it changes over to compiled code, and makes its pictures
        one_frame(window)
    start, first = time.process_time(), playback.scene.frame
    while playback.scene.frame < first + _STEPS:
        one_frame(window)
    return 1000 * (time.process_time() - start) / _STEPS


def _endless_shots() -> tuple[float, float]:
    """The seconds for one minute and for ten, of a gun that fires every second."""
    gun = BodyPlan("gun", rules=(RulePlan("emit", {"every": FPS}, what="shot"),))
    scene = Sandbox(world=World(bodies=(gun, BodyPlan("shot", template=True))))
    start, times = time.process_time(), []
    for _minute in range(10):
        for _frame in range(60 * FPS):
            scene.advance()
        times.append(time.process_time() - start)
    return times[0], times[-1]

"""What an answer key needs from a slide's run. The scene itself is let go."""

from collections.abc import Callable
from typing import NamedTuple

from game.formats.decks import Slide, solving
from game.formats.reports import warnings_of
from game.replay.steps import Result, Steps
from game.sim.scene import Scene
from game.text.numbers import board_figures
from game.text.remarks import remarks


class Solution(NamedTuple):
    value: float | None = None
    frames: int = 0  # that the run took
    working: str = ""  # the formula, with its numbers
    warnings: tuple[str, ...] = ()  # what the scene said on the way, and why it may be wrong
    is_rough: bool = False


def _to_its_stop(slide: Slide) -> Steps[Scene]:
    return (yield from solving(slide)).scene


def solution_of(
    slide: Slide, running: Callable[[Slide], Steps[Scene]] = _to_its_stop
) -> Steps[Solution]:
    if slide.ask is None:
        return Solution()
    scene, warnings = yield from overhearing(running(slide))
    reading = slide.ask.read(scene)
    with board_figures():
        working = slide.ask.working(scene, reading) if reading.applies else ""
    warnings = tuple(dict.fromkeys([*warnings, *warnings_of(scene, [slide.ask.name])]))
    return Solution(reading.value, scene.frame, working, warnings, reading.is_rough)


def overhearing(steps: Steps[Result]) -> Steps[tuple[Result, tuple[str, ...]]]:
    """Their result, and the remarks that they made. Between steps it does not listen."""
    heard: dict[str, None] = {}
    while True:
        with remarks(heard.setdefault):
            try:
                next(steps)
            except StopIteration as end:
                return end.value, tuple(heard)
        yield

"""The student's own lines that a slide is about, for the class to read before it predicts."""

import inspect
import textwrap

from game.formats.decks import Slide
from game.sandbox.body import Body
from game.sim import sources
from game.sim.scene import Scene

_THAT_MOVE = "push", "drive", "accelerationAt", "update"


def own_listing(slide: Slide, scene: Scene) -> list[str]:
    """Only if the slide was made with its code on show. `scene` is the slide's."""
    shown = scene.shows if slide.setup.show is None else slide.setup.show
    if "code" not in shown or not scene.code_files():
        return []
    movers = scene.objects.values()
    rules = [rule for mover in movers if isinstance(mover, Body) for rule in mover.rules]
    classes = dict.fromkeys(type(owner) for owner in (*rules, *movers, scene))
    methods = (getattr(kind, name, None) for kind in classes for name in _THAT_MOVE)
    lines = []
    for method in dict.fromkeys(inspect.unwrap(method) for method in methods if method):
        if inspect.isfunction(method) and sources.is_students(method.__code__.co_filename):
            text = textwrap.dedent("\n".join(sources.function_lines(method)).expandtabs(4))
            lines += [line for line in text.split("\n") if line.strip()]
    return lines

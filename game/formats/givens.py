"""What a slide gives and what it answers, in words. The wall and the worksheet share these.

Finding them takes trial runs. Those are generators, so that a window can do a little at a time.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from game.formats.decks import MOST_FRAMES, Answer, Slide, solving
from game.physics.clock import FPS
from game.replay.steps import Steps
from game.sim.constant import Value
from game.sim.looks import label_of
from game.sim.scene import Scene
from game.sim.units import format_quantity
from game.text.language import Text
from game.text.parsing import UserError
from game.text.phrases import tr

_TRIED_SINGLY = 24  # constants; more are tried in groups
_MOST_TRIALS = 80  # of groups, so that the time grows only as the run itself does


def never_happens(slide: Slide) -> Steps[bool]:
    """For an event that has no value at the slide's stop: it may only be still to come."""
    if slide.frames is None or slide.ask is None:
        return True
    scene = slide.setup.build()
    while scene.frame < MOST_FRAMES and not scene.is_over():
        scene.advance()
        if slide.ask.read(scene).value is not None:
            return False
        yield
    return True


def answer_text(slide: Slide, value: float | None, never: bool, readout: str = "scene") -> str:
    assert slide.ask
    if value is not None:
        return f"{tr(slide.ask.label)} = {format_quantity(value, slide.ask.unit, readout)}"
    return f"{tr(slide.ask.label)}: {no_answer(never)}"


def no_answer(never: bool) -> str:
    return tr("it never happens") if never else tr("it has not happened yet")


def deciding_constants(slide: Slide, answer: Answer) -> Steps[set[str]]:
    """Those that move the answer when nudged; or, with no answer, those that the slide sets.

    A formula's names would not do: some are working values, and some measures have no formula.
    """
    if answer.reading is None or answer.reading.value is None:
        return set(slide.setup.values)
    scene, nudged = slide.setup.build(), dict[str, Value]()
    constants = scene.list_constants()
    is_crowd = len(constants) > _TRIED_SINGLY
    for number, (name, constant) in enumerate(constants.items()):
        # In a group each moves by its own amount, or two nudges might cancel.
        now, size = scene.constant_value(name), 1 + is_crowd * (number * 0.618 % 1)
        tries = (constant.nudged(now, way * size) for way in (1, -1))
        nudged[name] = next((new for new in tries if new != now), now)
    names, found = list(constants), set[str]()
    groups = [names] if is_crowd else [[name] for name in names]
    for _trial in range(_MOST_TRIALS):
        if not groups:
            break
        group = groups.pop(0)
        values = {**slide.setup.values, **{name: nudged[name] for name in group}}
        if (yield from differs(replace(slide, setup=replace(slide.setup, values=values)), answer)):
            half = len(group) // 2
            groups += [group[:half], group[half:]] if half else []
            found.update([] if half else group)
    return found.union(*groups)  # what was not ruled out is given


def differs(trial: Slide, answer: Answer) -> Steps[bool]:
    if answer.reading is None or answer.reading.value is None:
        return False
    # A nudge may put an event off for ever, so wait only a little longer than the real run.
    reading, was = (
        (yield from solving(trial, answer.scene.frame + FPS)).reading,
        answer.reading.value,
    )
    noise = 1e-9 if abs(was) < 1e-12 else min(1e-9, abs(was) * 1e-3)
    now = reading.value if reading else None
    return now is None or not math.isclose(now, was, rel_tol=1e-7, abs_tol=noise)


def givens(slide: Slide, scene: Scene, names: Iterable[str], readout: str) -> dict[str, str]:
    """A drag of 0, or a switch left alone, goes without saying, unless the slide speaks of it."""
    formula = slide.ask.formula if slide.ask else None
    stated = {*slide.setup.values, *slide.vary, *(formula.names if formula else ())}

    def is_worth_saying(name: str) -> bool:
        if (constant := scene.find_constant(name)) is None:
            return False
        is_plain = constant.is_switch or constant.default in (0, "none")
        return name in stated or not is_plain or scene.constant_value(name) != constant.default

    return equations(scene, filter(is_worth_saying, {*names, *slide.vary}), readout)


def equations(scene: Scene, names: Iterable[str], readout: str = "scene") -> dict[str, str]:
    """“Gravity = 9.8 m/s²” for each name, in the scene's order."""
    wanted = set(names)
    owners = {name.partition(".")[0] for name in wanted}
    return {
        name: f"{constant_label(scene, name)} = "
        + constant.show(scene.constant_value(name), readout=readout)
        for name, constant in scene.list_constants(o for o in scene.objects if o in owners).items()
        if name in wanted
    }


def filled(slide: Slide, text: Text, scene: Scene) -> str:
    """Where numbers vary, {speed} in a text stands for that constant's value."""

    def value_of(found: re.Match[str]) -> str:
        try:
            constant = scene.find_constant(name := scene.match_constant(found[1]))
        except UserError:
            return found[0]
        assert constant
        shown: str = constant.show(scene.constant_value(name), readout=slide.readout)
        return shown

    return re.sub(r"\{([\w.]+)\}", value_of, str(text)) if slide.vary else str(text)


def constant_label(scene: Scene, name: str) -> str:
    """With whose it is, if there are several objects."""
    constant, (owner, dot, _rest) = scene.find_constant(name), name.partition(".")
    label = tr(constant.label) if constant else name
    is_plain = not dot or [*islice(scene.objects, 2)] == [owner]
    return label if is_plain else f"{label_of(owner, scene.objects.get(owner))} · {label}"

"""The panel's page for touches and measures, each as a sentence."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.instruments.form import Card, Chip, Note, Row, Sentence
from game.sandbox import editing
from game.sandbox.vocabulary import EFFECTS
from game.sandbox.world import MeasurePlan, TouchPlan
from game.sim.constant import Constant
from game.text.language import _
from game.text.numbers import format_exact
from game.text.parsing import UserError, parse_typed
from game.text.phrases import tr
from game.ui.editor.asking import with_measure
from game.ui.editor.bench import without
from game.ui.editor.dropdown import Item
from game.ui.editor.labelling import Labelling
from game.ui.editor.words import Words

_POINTS = Constant(0, _("Points scored"), step=5, slider=(-50, 100))
_NTH = Constant(1, _("Which time"), whole=True, slider=(1, 10), limits=(1, 1e6))
_EFFECT_TIPS = {
    "collect": _("What was met is removed"),
    "burst": _("Both are removed"),
    "hurt": _("A life is lost"),
    "respawn": _("What was met goes back to its start"),
    "stick": _("They are joined"),
    "pass": _("They go through each other"),
}
_FIRST_POINTS = {"collect": 10, "": 10}
_FATES = {"collect", "burst", "respawn", "stick"}  # what was met can have only one of these
_EXAMPLE = "dragon meets gem: collect, +10"


def read_touch(text: str) -> TouchPlan:
    """
    >>> read_touch("when dragon meets gem: collect, +10")
    TouchPlan(who='dragon', meets='gem', then=('collect',), points=10.0)
    >>> read_touch("a meets b: 1 250").points
    1250.0
    """
    if not (found := re.fullmatch(r"(?:when +)?(\S+) +meets +([^\s:]+) *:?(.*)", text)):
        raise UserError(tr("For example: {example}", example=_EXAMPLE))
    words = re.split(r"(?<!\d),|,(?!\d)|\s", found[3])
    then = tuple(word for word in words if word.isalpha())
    number = " ".join(word for word in words if word and not word.isalpha())
    points = parse_typed(number) if number else 0
    return TouchPlan(found[1], found[2], then, points)


def _effect_items(pick: Callable[[str], object], chosen: Sequence[str] = ()) -> list[Item]:
    return [
        Item(tr(label), partial(pick, effect), tr(_EFFECT_TIPS[effect]), is_on=effect in chosen)
        for effect, label in EFFECTS.items()
    ]


def _toggled(then: Sequence[str], effect: str) -> tuple[str, ...]:
    if effect in then:
        return tuple(each for each in then if each != effect)
    return *(each for each in then if not {each, effect} <= _FATES), effect


class EventsPage:
    def __init__(self, words: Words) -> None:
        self.words, self.bench = words, words.bench

    def rows(self) -> list[Row]:
        words, world = self.words, self.bench.world
        tip = tr("Collect a gem, lose a life or score points")
        touch = Chip(tr("When two things touch…"), self._new_touch, tip, "plus")
        new_measure = partial(words.choose_reading, self._new_measure)
        measure = Chip(tr("Add a measure"), new_measure, tr("A number to watch"), "plus")
        return [
            *(self._touch(index) for index in range(len(world.touches))),
            [touch],
            Note(touch.tip),
            *map(self._measure, world.measures),
            [measure],
            Note(measure.tip),
            *Labelling(words).cards(),
        ]

    def _new_touch(self) -> None:
        words = self.words

        def add(who: str, meets: str, effect: str) -> None:
            world = self.bench.world
            touch = TouchPlan(who, meets, (effect,) if effect else (), _FIRST_POINTS.get(effect, 0))
            self.bench.change(replace(world, touches=(*world.touches, touch)))

        def choose_effect(who: str, meets: str) -> None:
            pick = partial(add, who, meets)
            only_score = Item(tr("score"), partial(pick, ""), tr("Only points are scored"))
            heading = tr("When {who} touches {what}…", who=who, what=meets)
            words.menu([*_effect_items(pick), only_score], heading)

        def choose_other(who: str) -> None:
            heading = tr("What does {who} touch?", who=who)
            words.menu(words.name_items(partial(choose_effect, who), True), heading)

        words.menu(words.name_items(choose_other), tr("Who touches?"))

    def _touch(self, index: int) -> Card:
        words, bench, world = self.words, self.bench, self.bench.world
        touches, touch = world.touches, world.touches[index]

        def put(new: TouchPlan, run: str = "") -> None:
            bench.change(
                replace(world, touches=(*touches[:index], new, *touches[index + 1 :])), run
            )

        def toggle(effect: str) -> None:
            put(replace(touch, then=_toggled(touch.then, effect)))

        effects = _effect_items(toggle, touch.then)
        then = ", ".join(tr(EFFECTS[effect]) for effect in touch.then) or tr("nothing")
        sentence: Sentence = [
            tr("When"),
            words.name(touch.who, lambda name: put(replace(touch, who=name))),
            tr("meets"),
            words.name(touch.meets, lambda name: put(replace(touch, meets=name)), walls=True),
            Chip(then, partial(words.menu, effects), tr("What happens when two meet"), "→"),
        ]
        points = words.own_dial(
            f"touch {index + 1}",
            _POINTS,
            touch.points,
            lambda n, run: put(replace(touch, points=n), run),
        )
        scored = "+" * (touch.points >= 0) + format_exact(touch.points)
        text = f"{touch.who} meets {touch.meets}: {', '.join([*touch.then, scored])}"
        note = tr("For example: {example}", example=_EXAMPLE)
        typed = words.typed(tr("Type it…"), text, lambda new: put(read_touch(new)), note)
        remove = partial(bench.change, replace(world, touches=without(touches, index)))
        return Card(
            tr("Touch"), [sentence, points], [typed._replace(text=""), words.remove(remove)], "pink"
        )

    def _new_measure(self, reading: str) -> None:
        self.bench.change(with_measure(self.bench.world, self.words.in_words(reading), reading))

    def _measure(self, measure: MeasurePlan) -> Card:
        words, bench, world = self.words, self.bench, self.bench.world

        def change(run: str = "", **fields: Any) -> None:
            bench.change(editing.put(world, replace(measure, **fields)), run)

        def when(text: str) -> None:
            change(when=text, nth=measure.nth if text else 1)

        def rename(name: str) -> None:
            bench.change(editing.rename(world, measure.name, name, is_measure=True))

        def remove() -> None:
            others = tuple(other for other in world.measures if other is not measure)
            bench.change(editing.pruned(replace(world, measures=others)))

        note = tr("For example: {example}", example="sqrt(2 * gravity * ball.y)")
        typed = words.typed(tr("Type it…"), measure.read, lambda text: change(read=text), note)
        rows: list[Row] = [
            [
                tr("Read"),
                words.reading(measure.read, lambda r: change(read=r)),
                typed._replace(text=""),
            ],
            [tr("When"), *words.condition(measure.when, when)],
        ]
        if measure.when:
            nth = f"{measure.name} nth"
            rows.append(words.own_dial(nth, _NTH, measure.nth, lambda n, run: change(run, nth=n)))
        extras = {
            tr("Label"): words.text(tr("Label"), measure.label, lambda new: change(label=new)),
            tr("Unit"): words.typed(
                tr("Unit"), measure.unit or "", lambda u: change(unit=u or None)
            ),
            tr("Formula"): words.typed(
                tr("Formula"), measure.formula, lambda f: change(formula=f), note
            ),
        }
        rows.append([chip._replace(text=chip.text or name) for name, chip in extras.items()])
        buttons = [
            words.typed(tr("Rename"), measure.name, rename)._replace(text=""),
            words.remove(remove),
        ]
        return Card(str(measure.label) or measure.name, rows, buttons, "blue")

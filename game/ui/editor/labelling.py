"""Adding labels to a body or a wall, and the cards that change them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from game.instruments.form import Card, Chip, Sentence
from game.sandbox.labels import KINDS, anchors_of, mentions_of
from game.sandbox.parts import LINKS
from game.sandbox.world import Anchor, BodyPlan, LabelPlan, WallPlan
from game.text.language import Text, _, current_language
from game.text.phrases import tr
from game.ui.editor.bench import Part, without
from game.ui.editor.dropdown import Item
from game.ui.editor.words import Words

_SIDES = {
    "": _("anywhere"),
    "above": _("above"),
    "below": _("below"),
    "left": _("on the left"),
    "right": _("on the right"),
}


def _written(text: str) -> Text:
    return Text({"en": text})


def _named_in(label: LabelPlan) -> set[str]:
    mentions = (each for anchor in anchors_of(label).values() for each in mentions_of(anchor))
    return {mention.name.partition(".")[0] for mention in mentions}


class Labelling:
    def __init__(self, words: Words) -> None:
        self.words, self.bench = words, words.bench

    def chip(self, part: Part) -> Chip:
        tip = tr("Write a mass, an angle, a length or a text in the picture")
        return Chip(tr("Label…"), lambda: self.words.menu(self._offers(part)), tip, "plus")

    def _add(self, label: LabelPlan) -> None:
        world = self.bench.world
        self.bench.change(replace(world, labels=(*world.labels, label)))

    def _item(self, words: str, kind: str, text: str, **places: Any) -> Item:
        return Item(words, partial(self._add, LabelPlan(kind, text=_written(text), **places)))

    def _offers(self, part: Part) -> Iterator[Item]:
        name = part.name

        def write(typed: str) -> None:
            self._add(LabelPlan("text", name, text=Text({current_language(): typed})))

        if isinstance(part, BodyPlan):
            yield from self._of_a_body(part)
        else:
            yield self._item(tr("Angle"), "angle", "θ", at=name)
            yield self._item(tr("Height"), "height", "h", at=name)
            yield self._item(tr("Length"), "distance", "L", at=name)
        yield self._item(tr("Friction"), "text", f"μ = {{{name}.friction}}", at=name)
        note = tr("For example: {example}", example="g = {gravity}")
        yield Item(f"{tr('Text')}…", partial(self.words.ask, tr("Text"), "", write, note))

    def _of_a_body(self, body: BodyPlan) -> Iterator[Item]:
        name = body.name

        def from_another(kind: str, symbol: str) -> None:
            def choose(other: str) -> None:
                is_over_a_wall = isinstance(self.bench.names.parts.get(other), WallPlan)
                end = self._foot_of(body) if is_over_a_wall else name
                self._add(LabelPlan(kind, start=other, end=end, text=_written(symbol)))

            self.words.menu(self.words.name_items(choose, kind == "height", name))

        masses = sum(label.kind == "mass" for label in self.bench.world.labels)
        is_alone = len(self.bench.world.bodies) == 1 or masses > 8
        yield self._item(
            tr("Mass"), "mass", "m" if is_alone else f"m{'₁₂₃₄₅₆₇₈₉'[masses]}", at=name
        )
        yield self._item(tr("Speed"), "text", f"v = {{{name}.speed}}", at=name)
        yield Item(tr("Height above…"), partial(from_another, "height", "h"))
        yield Item(tr("Distance from…"), partial(from_another, "distance", "d"))
        ahead = f"{name}.x + {name}.vx", f"{name}.y + {name}.vy"
        yield self._item(tr("Angle of its velocity"), "angle", "θ", at=name, end=ahead)
        if body.shape in ("box", "polygon"):
            yield self._item(tr("Angle"), "angle", "θ", at=name)
        links = (rule.to for rule in body.rules if rule.do in LINKS and not rule.over)
        if (pivot := next(links, None)) and pivot != "pointer":
            yield self._item(
                tr("Angle from the vertical"), "angle", "θ", at=pivot, end=name, vertical=True
            )
            yield self._item(tr("Distance from the pivot"), "distance", "L", start=pivot, end=name)

    def _foot_of(self, body: BodyPlan) -> Anchor:
        """A book's height is how far a thing falls, and that is not measured to its centre."""
        name, down = body.name, "-" if self.bench.world.units == "metres" else "+"
        if body.shape == "polygon" or body.values.get("heading"):
            return name
        return (
            f"{name}.x",
            f"{name}.y {down} {name}.{'height' if body.shape == 'box' else 'size'} / 2",
        )

    def cards(self, name: str | None = None) -> list[Card]:
        """Of the labels on one body or wall; or of them all."""
        labels = enumerate(self.bench.world.labels)
        return [self._card(n) for n, each in labels if not name or name in _named_in(each)]

    def _card(self, index: int) -> Card:
        words, world = self.words, self.bench.world
        labels, label = world.labels, world.labels[index]

        def change(**fields: Any) -> None:
            new = *labels[:index], replace(label, **fields), *labels[index + 1 :]
            self.bench.change(replace(world, labels=new))

        tip = tr("On a slide its value is ? until the answer is revealed")
        sentence: Sentence = [
            words.text(tr("Text"), label.text, lambda text: change(text=text)),
            words.choice(tr("Where it is written"), label.side, _SIDES, lambda s: change(side=s)),
            Chip(tr("Unknown"), lambda: change(asked=not label.asked), tip, is_on=label.asked),
        ]
        remove = partial(self.bench.change, replace(world, labels=without(labels, index)))
        return Card(
            f"{tr('Label')}: {tr(KINDS[label.kind])}", [sentence], [words.remove(remove)], "gold"
        )

"""Asking about a body in words: what to measure, and when."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from game.instruments.form import Chip
from game.sandbox import editing
from game.sandbox.vocabulary import joint_readings
from game.sandbox.world import BodyPlan, MeasurePlan, World
from game.sim.looks import label_of
from game.sim.units import unit_text
from game.text.language import Text, _, current_language
from game.text.parsing import parse_typed
from game.text.phrases import tr
from game.ui.editor.dropdown import Item
from game.ui.editor.words import Words, is_pulley

# In each expression, {0} is the body.
_QUANTITIES = {
    _("Time"): "time",
    _("Speed"): "{0}.speed",
    _("Acceleration"): "{0}.acceleration",
    _("Distance travelled"): "{0}.travelled",
    _("Position x"): "{0}.x",
    _("Position y"): "{0}.y",
    _("Velocity x"): "{0}.vx",
    _("Velocity y"): "{0}.vy",
    _("Momentum"): "{0}.mass * {0}.speed",
    _("Kinetic energy"): "{0}.kinetic",
    _("Potential energy"): "{0}.potential",
}
_OF_RIGID_BODIES = {_("Spin"): "{0}.spin", _("Angle turned"): "{0}.turned"}
_OF_CONTACTS = {_("Normal force"): "normal", _("Friction"): "friction"}


def with_measure(world: World, label: str, read: str, when: str = "") -> World:
    """It is named after what it reads, and is shown by its label."""
    stem = re.sub(r"\W+", "_", read).strip("_")
    name = editing.fresh_name(world, f"{stem}_read" if stem == read else stem[:35])
    return editing.put(
        world, MeasurePlan(name, read, when, label=Text({current_language(): label}))
    )


class Asking:
    def __init__(self, words: Words, body: BodyPlan) -> None:
        self.words, self.bench, self.body = words, words.bench, body

    def chip(self) -> Chip:
        tip = tr("A number to watch, or for the class to predict")
        return Chip(tr("Measure…"), lambda: self.words.menu(self._quantities()), tip, "plus")

    def _called(self, name: str) -> str:
        return label_of(name, self.bench.playback.scene.objects.get(name))

    def _quantities(self) -> Iterator[Item]:
        def item(label: str, read: str) -> Item:
            return Item(label, partial(self._choose_moment, label, read), read)

        name = self.body.name
        for label, read in (_QUANTITIES | (_OF_RIGID_BODIES if self.body.shape else {})).items():
            yield item(tr(label), read.format(name))
        if self.body.values.get("solid", self.body.shape):
            for label, function in _OF_CONTACTS.items():
                yield Item(f"{tr(label)}…", partial(self._choose_surface, tr(label), function))
        if is_pulley(self.bench.world, name):
            yield item(tr("Load on the pulley"), f"{name}.load")
        yield from (item(label, read) for label, read in self._joints())

    def _joints(self) -> Iterator[tuple[str, str]]:
        """Its own, and those of others that are tied to it or pass over it."""
        for owner in self.bench.world.bodies:
            rules = [rule for rule in owner.rules if joint_readings([rule.do])]
            for rule, key in zip(rules, joint_readings([r.do for r in rules]), strict=True):
                if self.body.name in (owner.name, rule.to, *rule.over) and not owner.template:
                    number = key.partition(".")[0].removeprefix(rule.do)
                    joint = f"{tr(rule.rule_class.label).lower()} {number}".strip()
                    joint += f", {self._called(owner.name)}" * (owner is not self.body)
                    what = tr("Tension") if key.endswith("tension") else tr("Force")
                    yield f"{what} ({joint})", f"{owner.name}.{key}"

    def _choose_surface(self, label: str, function: str) -> None:
        def choose(other: str) -> None:
            self._choose_moment(label, f"{function}({self.body.name}, {other})")

        self._choose_other(choose)

    def _choose_other(self, choose: Callable[[str], object]) -> None:
        """If there is only one, there is nothing to ask."""
        items = self.words.name_items(choose, True, self.body.name)
        if len(items) == 1:
            items[0].pick()
        else:
            self.words.menu(items)

    def _choose_moment(self, quantity: str, read: str) -> None:
        name, units = self.body.name, self.bench.playback.scene.units

        def add(moment: str, when: str) -> None:
            movers = [body for body in self.bench.world.bodies if not body.values.get("fixed")]
            is_plain = len(movers) < 2 or quantity.endswith(")")
            label = quantity if is_plain else f"{quantity} ({self._called(name)})"
            self.bench.change(
                with_measure(self.bench.world, f"{label} {moment}".strip(), read, when)
            )
            self.bench.playback.restart()  # the moment may have passed already

        def item(moment: str, when: str) -> Item:
            return Item(moment, partial(add, moment, when), when)

        def with_other(moment: str, when: str) -> Item:
            def choose(other: str) -> None:
                add(tr(moment, name=self._called(other)), when.format(name, other))

            return Item(tr(moment, name="…"), partial(self._choose_other, choose))

        def with_number(moment: str, reading: str, unit: str) -> Item:
            def accept(typed: str) -> None:
                amount = f"{typed.strip()} {unit_text(unit)}"
                add(tr(moment, amount=amount), f"{reading} = {parse_typed(typed):.12g}")

            question = tr(moment, amount=f"… {unit_text(unit)}")
            return Item(question, partial(self.words.ask, question, "", accept))

        top, foot = ("peak", "trough") if units.y_up else ("trough", "peak")
        self.words.menu(
            [
                item(tr("at the start"), "time > 0"),
                item(tr("at its highest point"), f"{top}({name}.y)"),
                item(tr("at its lowest point"), f"{foot}({name}.y)"),
                item(tr("when it stops"), f"{name}.speed = 0"),
                with_other(_("when it hits {name}"), "{0} touches {1}"),
                with_other(_("when it leaves {name}"), "not {0} touches {1}"),
                with_number(_("after {amount}"), "time", units.time),
                with_number(_("when it has gone {amount}"), f"{name}.travelled", units.length),
                *[item(tr("at its greatest"), f"peak({read})")] * (read != "time"),
                Item(tr("all the time"), partial(add, "", "")),
            ]
        )

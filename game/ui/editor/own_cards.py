"""The cards for a world's own constants, and for typing expressions of them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.instruments.form import Card, Chip, Dial, Note, Row, Sentence
from game.sandbox import constant_edits, editing
from game.sandbox.own_constants import numbers_of, tunable
from game.sandbox.ties import number_at
from game.sandbox.world import BodyPlan, ConstantPlan, World
from game.sim.constant import Constant
from game.text.language import Text, _, current_language
from game.text.numbers import format_exact, format_number
from game.text.parsing import UserError, parse_typed, quoted, tidied
from game.text.phrases import tr
from game.ui.editor.dropdown import Item
from game.ui.editor.words import Words

_DECLARATION = re.compile(r"(?P<name>[^\s=]+) ?= ?(?P<value>.+)")
_QUANTITY = re.compile(r"(?P<number>[-−+]?[\d.,]+(?:[eE][-−+]?\d+)?) ?(?P<unit>[^\W\d].*|°|%)?")
_MOST_POINTS = 12  # of a line whose points are listed
_HOW = _("Name a number of the problem, such as h = 5. Any value may then be typed as 2 * h.")


class OwnCards:
    def __init__(self, words: Words) -> None:
        self.words, self.bench = words, words.bench

    # The constants.

    def constants(self, with_names: bool) -> Card:
        """Their names are for whoever writes expressions, and would only puzzle a class."""
        world, tip = self.bench.world, tr("Declare a constant")
        rows: list[Row] = [self.words.dial(name) for name in tunable(world)]
        if world.constants and with_names:
            rows.append([self._chip(plan) for plan in world.constants])
        note = tr("For example: {example}", example="h = 5 m")
        add = Chip("", partial(self.words.ask, tip, "", self._declare, note), tip, "plus")
        return Card(tr("Own constants"), rows or [Note(tr(_HOW))], [add], "gold")

    def _chip(self, plan: ConstantPlan) -> Chip:
        is_worked_out = isinstance(plan.value, str)
        tip = f"{plan.name} = {plan.value}" if is_worked_out else tr("Change it")
        return Chip(plan.name, partial(self._options, plan), tip, "down")

    def _options(self, plan: ConstantPlan) -> None:
        def item(label: str, text: str, change: Callable[[str], World]) -> Item:
            ask = partial(self.words.ask, label, text, lambda new: self.bench.change(change(new)))
            return Item(label, ask)

        def edited(**fields: Any) -> World:
            return constant_edits.declared(world, replace(plan, **fields))

        def labelled(typed: str) -> World:
            texts = {**plan.label.by_language, current_language(): typed} if typed else {}
            return edited(label=Text(texts))

        def ranged(typed: str) -> World:
            return edited(range=tuple(map(parse_typed, typed.replace(";", " ").split())))

        def remove() -> None:
            self.bench.change(constant_edits.without_constant(world, plan.name))

        world = self.bench.world
        value = plan.value if isinstance(plan.value, str) else format_exact(plan.value)
        ends = " ".join(map(format_exact, plan.range))
        rename = partial(constant_edits.renamed_constant, world, plan.name)
        self.words.menu(
            [
                item(tr("Its name"), plan.name, rename),
                item(
                    tr("Its value, or an expression"), value, lambda new: edited(value=_value(new))
                ),
                item(tr("Its label"), str(plan.label), labelled),
                item(tr("Its unit"), plan.unit, lambda new: edited(unit=tidied(new))),
                item(tr("Its slider: least, most and step"), ends, ranged),
                Item(tr("Remove"), remove),
            ]
        )

    def _declare(self, typed: str) -> None:
        if typed:
            self.bench.change(constant_edits.declared(self.bench.world, self._new(typed)))

    def _new(self, typed: str, like: Constant[Any] | None = None) -> ConstantPlan:
        """From `h = 5 m`. If it is declared where it is first used, it has that number's unit."""
        if not (found := _DECLARATION.fullmatch(tidied(typed))):
            message = _("{text} cannot be read. Write it like this: {example}")
            raise UserError(tr(message, text=quoted(typed), example="h = 5 m"))
        name, unit = found["name"], like.unit if like else ""
        if name in numbers_of(self.bench.world):
            raise UserError(tr("{name} is given twice.", name=quoted(name)))
        if quantity := _QUANTITY.fullmatch(found["value"]):
            return ConstantPlan(
                name, parse_typed(quantity["number"]), unit=quantity["unit"] or unit
            )
        return ConstantPlan(name, found["value"], unit=unit)

    # Expressions, typed where a number goes.

    def can_tie(self, dial: Dial) -> bool:
        name = dial.knob.name
        is_named = self.bench.playback.scene.find_constant(name) is not None
        return is_named and name not in tunable(self.bench.world)

    def ask_for(self, dial: Dial) -> None:
        """A number, an expression of the world's own constants, or a new one of those."""
        knob, constant = dial.knob, dial.knob.constant

        def accept(typed: str) -> None:
            is_an_expression = self.bench.world.constants and isinstance(_value(typed), str)
            if typed and ("=" in typed or is_an_expression):
                world, text = self._declared_by(typed, constant)
                self.bench.change(constant_edits.with_tie(world, knob.name, text))
            elif typed:
                dial.turn(constant.parse_in(knob.readout, typed), "")

        low, high = (constant.show(limit, readout=knob.readout) for limit in constant.limits)
        message = _("Now {value}. Anything from {low} to {high}.")
        note = f"{tr(message, value=knob.shown(), low=low, high=high)} {self._advice()}"
        self.words.ask(tr(constant.label), self.bench.tie_of(knob.name), accept, note)

    def _advice(self) -> str:
        if names := ", ".join(tunable(self.bench.world)):
            return tr("Or an expression of: {names}.", names=names)
        return tr("Or give it a name of its own: h = 5.")

    def _declared_by(self, typed: str, like: Constant[Any] | None) -> tuple[World, str]:
        """The world with any constant that was declared in passing, and the expression."""
        if "=" not in typed:
            return self.bench.world, tidied(typed)
        plan = self._new(typed, like)
        return constant_edits.declared(self.bench.world, plan), plan.name

    # The points of what is selected, which have no dials.

    def places(self) -> list[Row]:
        if not self.bench.world.constants or len(self.bench.selection) != 1:
            return []
        part, rows = self.bench.selection[0], list[Row]()
        for index in range(len(part.points)) if len(part.points) <= _MOST_POINTS else ():
            rows.append([str(index + 1), *self._place(part, f"points.{index}", None)])
        for index, rule in enumerate(part.rules if isinstance(part, BodyPlan) else ()):
            if isinstance(rule.to, tuple):
                rows.append([tr("Fastened at"), *self._place(rule, "to", index)])
        return [Card(tr("Its points"), rows, color="gold")] if rows else []

    def _place(self, holder: Any, path: str, rule: int | None) -> Sentence:
        chips: Sentence = []
        for axis, letter in enumerate("xy"):
            key = f"{path}.{axis}"
            text = holder.ties.get(key) or format_number(float(str(number_at(holder, key))))
            accept = partial(self._tie_place, key, rule)
            ask = partial(self.words.ask, letter, text, accept, self._advice())
            chips.append(Chip(f"{letter} = {text}", ask, tr("Type a value")))
        return chips

    def _tie_place(self, path: str, rule: int | None, typed: str) -> None:
        if not typed:
            return
        world, text = self._declared_by(typed, None)
        part: Any = self.bench.selection[0]
        text = str(_value(text))
        if rule is None:
            part = constant_edits.tied(part, path, text, world)
        else:
            rules = list(part.rules)
            rules[rule] = constant_edits.tied(rules[rule], path, text, world)
            part = replace(part, rules=tuple(rules))
        self.bench.change(editing.put(world, part))


def _value(typed: str) -> float | str:
    """A number as this language writes it; or else an expression."""
    try:
        return parse_typed(typed)
    except UserError:
        return tidied(typed)

"""The panel's page that makes a world a challenge."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.instruments.form import Card, Chip, Note, Row
from game.sandbox.addresses import addresses
from game.sandbox.proof import is_proven
from game.sandbox.vocabulary import world_constants
from game.sandbox.world import Challenge
from game.text.numbers import format_exact
from game.text.parsing import parse_typed
from game.text.phrases import tr
from game.ui.editor.dropdown import Item
from game.ui.editor.hand import Hand
from game.ui.editor.parts_cards import PartsCards
from game.ui.editor.words import Words


class ChallengePage:
    def __init__(self, words: Words, hand: Hand) -> None:
        self.words, self.bench, self.hand = words, words.bench, hand

    def rows(self) -> list[Row]:
        words, goal = self.words, self.bench.world.challenge
        if goal is None:
            begin = partial(words.choose_condition, lambda win: self._put(Challenge(win)))
            return [
                Note(tr("A challenge is a world that can be won. Win it yourself, then share it.")),
                [Chip(tr("Choose what wins"), begin, tr("Make this world a challenge"), "flag")],
            ]
        proof: list[Row] = [Note(tr("Unproven: press Play and win it as it is now."), "gold")]
        if is_proven(self.bench.world):
            save: Row = [words.action("save")]
            proof = [Note(tr("Proven: it has been won as it is now."), "right"), save]
            if (verdict := self.bench.verdict_on(goal.proof)).holds is False:
                proof = [Note(verdict.reason, "gold")]
        win = words.condition(goal.win, lambda text: self._change(win=text), can_be_empty=False)
        lose = words.condition(goal.lose, lambda text: self._change(lose=text))
        stars: list[Row] = [
            words.condition(text, partial(self._set_star, goal, n))
            for n, text in enumerate([*goal.stars, ""][:2])
        ]
        if any(goal.parts.values()) and len(goal.stars) < 2:
            stars.append(self._thrifty_stars(goal))
        return [
            *proof,
            Card(tr("Won when"), [win], [words.remove(partial(self._put, None))], "right"),
            Card(tr("Lost when"), [lose], (), "wrong", tr("Losing the last life loses too")),
            Card(tr("More stars when"), stars, (), "gold", tr("They are judged as it is won")),
            self._powers(goal),
            *PartsCards(words, self.hand, goal, self._change).cards(),
        ]

    def _put(self, goal: Challenge | None, run: str = "") -> None:
        self.bench.change(replace(self.bench.world, challenge=goal), run)

    def _change(self, run: str = "", **fields: Any) -> None:
        assert self.bench.world.challenge
        self._put(replace(self.bench.world.challenge, **fields), run)

    def _set_star(self, goal: Challenge, index: int, text: str) -> None:
        stars = *goal.stars[:index], text, *goal.stars[index + 1 :]
        self._change(stars=tuple(filter(None, stars)))

    def _thrifty_stars(self, goal: Challenge) -> Row:
        """Each begins at a number that is then typed over."""
        count = max(sum(goal.parts.values()) // 2, 1)
        length = self.bench.tidy(round(320 * self.bench.pixel, 1) or 1)
        offers = {
            tr("Few parts"): f"parts_used <= {count}",
            tr("Little material"): f"material_used <= {length:g}",
        }
        tip, index = tr("Add a condition"), len(goal.stars)
        return [
            Chip(label, partial(self._set_star, goal, index, text), tip, "plus")
            for label, text in offers.items()
        ]

    def _powers(self, goal: Challenge) -> Card:
        words, names = self.words, self.bench.names

        def item(name: str) -> Item:
            free = tuple(dict.fromkeys((*goal.free, name)))
            label = words.constant_in_words(name).split(", ", 1)[-1]
            return Item(label, partial(self._change, free=free), name, is_on=name in goal.free)

        def of_body(name: str) -> None:
            known = addresses(names.parts[name], names.world.units).values()
            words.menu(map(item, dict.fromkeys(f"{name}.{address.name}" for address in known)))

        def choose() -> None:
            bodies = [
                Item(f"{body.name}…", partial(of_body, body.name), "", words.sprite_of(body.name))
                for body in names.world.bodies
            ]
            words.menu([*bodies, *map(item, world_constants(names.world.units))])

        free = [self._power(goal, name) for name in goal.free]
        tip = tr("The only constants that the player may change")
        return Card(
            tr("Powers"), free or [Note(tip)], [Chip("", choose, tip, "plus")], "accent", tip
        )

    def _power(self, goal: Challenge, name: str) -> Row:
        others = {key: ends for key, ends in goal.limits.items() if key != name}

        def limit(typed: str) -> None:
            ends = tuple(map(parse_typed, typed.split()))
            self._change(limits=others | ({name: ends} if ends else {}))

        text = " ".join(map(format_exact, goal.limits.get(name, ())))
        limits = self.words.typed(tr("Its least, its most, and perhaps a step"), text, limit)
        free = tuple(other for other in goal.free if other != name)
        label = self.words.constant_in_words(name)
        return [label, limits, self.words.remove(partial(self._change, free=free, limits=others))]

"""The challenge page's cards for a tray: which parts, what they are like, and where they may go."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.gfx.compat import Pixel
from game.gfx.painter import Painter
from game.instruments.form import Card, Chip, Note, Row, Sentence
from game.sandbox.joint_drawing import draw_anchor
from game.sandbox.parts import COPY, PARTS, family_of, is_classic, part_constants
from game.sandbox.world import Challenge
from game.sim.constant import Constant, Value
from game.text.language import _
from game.text.phrases import tr
from game.ui.editor.bench import Bench, without
from game.ui.editor.hand import Hand
from game.ui.editor.toolbox import PART_LOOKS
from game.ui.editor.tools import Tool
from game.ui.editor.tray_marks import draw_zones
from game.ui.editor.words import Words

_PUT_AN_ANCHOR = _("Click where parts may hold on to the world.")
_DRAW_A_ZONE = _("Drag from corner to corner, round where parts may go.")


class SiteTool(Tool):
    """It adds an anchor, or a build zone, to the challenge."""

    holds_time = is_used_once = True

    def __init__(self, bench: Bench, is_for_zones: bool) -> None:
        super().__init__(bench)
        self.is_for_zones, self.tip = is_for_zones, _DRAW_A_ZONE if is_for_zones else _PUT_AN_ANCHOR

    def finish(self) -> None:
        start, end = self.bench.place_at(self.start), self.bench.place_at(self.at)
        if (goal := self.bench.world.challenge) is None:
            return
        if self.is_for_zones:
            goal = replace(goal, zones=(*goal.zones, (start, end)))
        else:
            goal = replace(goal, anchors=(*goal.anchors, end))
        self.bench.change(replace(self.bench.world, challenge=goal))

    def draw(self, painter: Painter, at: Pixel) -> None:
        place = self.bench.place_at(at)
        if not self.is_for_zones:
            draw_anchor(painter, place)
        elif self.is_down:
            draw_zones(painter, ((self.bench.place_at(self.start), place),))


class PartsCards:
    """`change` is given History.note's `run`, and the challenge's new fields by name."""

    def __init__(
        self, words: Words, hand: Hand, goal: Challenge, change: Callable[..., None]
    ) -> None:
        self.words, self.bench, self.hand = words, words.bench, hand
        self.goal, self.change = goal, change

    def cards(self) -> list[Row]:
        rows: list[Row] = [Note(tr("All that the player may add"))]
        for kind in dict.fromkeys((*PARTS, *self.bench.names.templates)):
            rows += self._rows_of(kind)
        card = Card(tr("Parts"), rows, (), "accent")
        return [card, self._site()] if any(self.goal.parts.values()) else [card]

    def _rows_of(self, kind: str) -> list[Row]:
        """How many there are; and once there are some, a fold with what they are like."""
        goal, world = self.goal, self.bench.world
        is_a_copy = family_of(world, kind) == COPY

        def give(count: int, run: str) -> None:
            self.change(run, parts={k: n for k, n in {**goal.parts, kind: count}.items() if n})

        def specify(key: str, value: Value, run: str) -> None:
            self.change(run, specs={**goal.specs, kind: {**goal.specs.get(kind, {}), key: value}})

        label = kind if is_a_copy else PART_LOOKS[kind][0]
        counter = Constant(0, label, whole=True, slider=(0, 20), limits=(0, 999))
        count = self.words.own_dial(f"parts {kind}", counter, goal.parts.get(kind, 0), give)
        known = {} if is_a_copy or not goal.parts.get(kind) else part_constants(kind, world.units)
        given = goal.specs.get(kind, {})
        dials = [
            self.words.own_dial(
                f"{kind} {key}", c, given.get(key, c.default), partial(specify, key)
            )
            for key, c in known.items()
            if key in given or key not in ("friction", "restitution")  # its material sets those
        ]
        return self.words.folding(f"parts {kind}", [count], dials)

    def _site(self) -> Card:
        words, goal = self.words, self.goal

        def listed(label: str, key: str, is_for_zones: bool) -> Sentence:
            tool, items = SiteTool(self.bench, is_for_zones), getattr(goal, key)
            add = Chip("", partial(self.hand.take_up, tool), tr(tool.tip), "plus")
            chips = [
                Chip(
                    str(n + 1),
                    partial(self.change, **{key: without(items, n)}),
                    f"{tr('Remove')} {items[n]}",
                    "cross",
                )
                for n in range(len(items))
            ]
            return [label, *chips, add]

        def allow(name: str) -> None:
            self.change(fasten_to=tuple(dict.fromkeys((*goal.fasten_to, name))))

        bodies: Sentence = [
            Chip(
                name,
                partial(self.change, fasten_to=without(goal.fasten_to, n)),
                tr("Remove"),
                "cross",
            )
            for n, name in enumerate(goal.fasten_to)
        ]
        choose = partial(words.menu, words.name_items(allow))
        is_free = is_classic(self.bench.world)
        switch = words.own_dial(
            "pin anywhere",
            Constant(False, _("Parts may be pinned anywhere")),
            goal.pin_anywhere,
            lambda is_on, run: self.change(run, pin_anywhere=is_on),
        )
        rows: list[Row] = [
            listed(tr("Build zones"), "zones", True),
            listed(tr("Anchors"), "anchors", False),
            [
                tr("Parts hold on to"),
                *(bodies or [tr("anything loose") if is_free else tr("each other only")]),
                Chip("", choose, tr("Choose a name or a tag"), "plus"),
            ],
            *([] if is_free else [switch]),
        ]
        return Card(tr("Where parts may go"), rows, (), "accent")

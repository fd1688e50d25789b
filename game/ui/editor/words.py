"""The words that every page makes its sentences from: names, readings, conditions and texts."""

import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from game.gfx.text_field import TextField
from game.instruments.form import Chip, Dial, Fold, Row, Sentence
from game.replay.playback import Knob
from game.rules import RULES
from game.rules.rule import Rule
from game.sandbox.vocabulary import BODY_READINGS, LOOKS, WORLD_READINGS, joint_readings, rule_names
from game.sandbox.world import BodyPlan, World
from game.sim.constant import Constant, Value
from game.sim.expressions import condition
from game.text.language import Text, _, current_language, uses_decimal_comma
from game.text.parsing import UserError, parse_typed
from game.text.phrases import tr
from game.ui.comparisons import SIGNS, comparison
from game.ui.editor.bench import Bench, Part
from game.ui.editor.dropdown import Dropdown, Item
from game.ui.editor.keying import OFFERED_KEYS, key_of
from game.ui.shell import Shell

Accept = Callable[[str], object]
_LABELS = {
    "x": _("Position x"),
    "y": _("Position y"),
    "travelled": _("Distance travelled"),
    "ahead": _("Distance still to go"),
    "vx": _("Velocity x"),
    "vy": _("Velocity y"),
    "speed": _("Speed"),
    "ax": _("Acceleration x"),
    "ay": _("Acceleration y"),
    "heading": _("Heading"),
    "acceleration": _("Acceleration"),
    "turned": _("Angle turned"),
    "spin": _("Spin"),
    "potential": _("Potential energy"),
    "kinetic": _("Kinetic energy"),
    "time": _("Time"),
    "score": _("Score"),
    "lives": _("Lives"),
    "momentum_x": _("Total momentum x"),
    "momentum_y": _("Total momentum y"),
    "energy": _("Total energy"),
    "angular_momentum": _("Total angular momentum"),
    "parts_used": _("Parts used"),
    "material_used": _("Material used"),
    "tension": _("Tension"),
    "force": _("Force"),
    "load": _("Load on the pulley"),
}
_OF_RIGID_BODIES = "spin", "turned"


def is_pulley(world: World, name: str) -> bool:
    return any(name in rule.over for body in world.bodies for rule in body.rules)


def _label_of(key: str) -> str:
    """Of `speed`, or of `rope2.tension`."""
    rule, _dot, reading = key.rpartition(".")
    if not rule:
        return tr(_LABELS[reading])
    return f"{tr(_LABELS[reading])} ({_rule_label(rule, RULES[rule.rstrip(string.digits)])})"


def _rule_label(name: str, rule_class: type[Rule]) -> str:
    """Of `rope2`."""
    return f"{tr(rule_class.label)} {name.removeprefix(rule_class.do)}".strip()


class Words:
    def __init__(self, bench: Bench, shell: Shell) -> None:
        self.bench, self.shell = bench, shell
        self.unfolded: set[str] = set()

    def folding(self, key: str, main: Sequence[Row], rest: Sequence[Row]) -> list[Row]:
        """The rows that matter, and a button that shows the rest. `key` remembers that."""
        is_open = key in self.unfolded
        toggle = partial(self.unfolded.symmetric_difference_update, [key])
        fold = Fold(tr("Less") if is_open else tr("More"), toggle, is_open)
        return [*main, *([fold] if rest else []), *(rest if is_open else [])]

    def menu(self, items: Iterable[Item], heading: str = "") -> None:
        if not (items := list(items)):
            raise UserError(tr("There is nothing to choose from yet. Add a body first."))
        self.shell.overlay = Dropdown(self.shell.controls, items, self.shell.screen.mouse, heading)

    def ask(self, question: str, text: str, accept: Accept, note: str = "") -> None:
        self.shell.ask(question, accept, note, TextField(text, longest=max(300, 2 * len(text))))

    def action(self, name: str, icon: str = "", has_label: bool = True) -> Chip:
        controls = self.shell.controls
        label = tr(controls.actions[name].label) * has_label
        return Chip(label, partial(controls.do, name), controls.tip(name), icon)

    def remove(self, click: Callable[[], object]) -> Chip:
        return Chip("", click, tr("Remove"), "cross")

    def typed(self, question: str, text: str, accept: Accept, note: str = "") -> Chip:
        """A text, which is typed."""
        shown = text if len(text) < 70 else text[:60] + "…"
        return Chip(shown, partial(self.ask, question, text, accept, note), question, "pencil")

    def text(self, question: str, text: Text, accept: Callable[[Text], object]) -> Chip:
        """In the language of the window. The other languages keep theirs."""

        def write(typed: str) -> None:
            accept(Text({**text.by_language, current_language(): typed} if typed else {}))

        return self.typed(question, str(text), write)

    def choice(self, tip: str, now: str, labels: Mapping[str, str], accept: Accept) -> Chip:
        items = [Item(tr(text), partial(accept, k), is_on=k == now) for k, text in labels.items()]
        return Chip(tr(labels.get(now, now)), partial(self.menu, items), tip, "down")

    def dial(self, name: str, meaning: str = "") -> Dial:
        """For one of the world's named constants."""
        bench = self.bench
        constant = bench.playback.scene.find_constant(name) or bench.names.constant(name).constant
        if bench.world.constants and (tie := bench.tie_of(name)):
            constant = constant.reuse(label=f"{tr(constant.label)} = {tie}")
        dial = self.own_dial(
            name, constant, bench.value(name), lambda new, run: bench.tune({name: new}, run)
        )
        return dial._replace(meaning=tr(meaning))

    def own_dial(
        self, name: str, constant: Constant[Any], value: Value, turn: Callable[[Any, str], object]
    ) -> Dial:
        return Dial(Knob(name, constant, value, readout=self.bench.playback.readout), turn)

    # Names.

    def constant_in_words(self, name: str) -> str:
        """`light.rope2.length` is "light, Rope 2: Length"."""
        part, index, _key, constant = self.bench.names.constant(name)
        owners = [part.name] if part else []
        if isinstance(part, BodyPlan) and index is not None:
            called = rule_names(rule.do for rule in part.rules)[index]
            owners.append(_rule_label(called, part.rules[index].rule_class))
        return f"{', '.join(owners)}: " * bool(owners) + tr(constant.label)

    def sprite_of(self, name: str) -> str:
        return LOOKS[look].sprite if (look := self.bench.world.look_of(name)) else ""

    def name_items(self, accept: Accept, walls: bool = False, but: str = "") -> list[Item]:
        """The tags, and then the names."""
        world = self.bench.world
        sprites: dict[str, str] = {}
        parts: list[Part] = [*world.bodies, *(world.walls if walls else ())]
        for part in reversed(parts):
            sprite = LOOKS[part.look].sprite if isinstance(part, BodyPlan) else ""
            sprites |= dict.fromkeys((part.name, *part.tags), sprite)
        tags = dict.fromkeys((tag for part in parts for tag in part.tags), tr("Any with this tag"))
        return [
            Item(name, partial(accept, name), tip, sprites[name], color="gold" if tip else "text")
            for name, tip in (tags | {p.name: "" for p in parts if p.name not in tags}).items()
            if name != but
        ]

    def name(self, now: str, accept: Accept, walls: bool = False) -> Chip:
        def choose() -> None:
            self.menu(self.name_items(accept, walls))

        return Chip(now, choose, tr("Choose a name or a tag"), "down", self.sprite_of(now))

    def choose_body(self, accept: Accept, parts: Sequence[BodyPlan] | None = None) -> None:
        bodies = [b for b in self.bench.world.bodies if not b.template] if parts is None else parts
        self.menu(Item(b.name, partial(accept, b.name), "", LOOKS[b.look].sprite) for b in bodies)

    # Readings and conditions.

    def choose_reading(self, accept: Accept) -> None:
        def item(label: str, reading: str) -> Item:
            return Item(label, partial(accept, reading), reading)

        def of_body(name: str) -> None:
            body = self.bench.world.body(name)
            keys = [key for key in BODY_READINGS if body.shape or key not in _OF_RIGID_BODIES]
            if not is_pulley(self.bench.world, body.name):
                keys.remove("load")
            keys += joint_readings([rule.do for rule in body.rules])
            self.menu(item(_label_of(key), f"{name}.{key}") for key in keys)

        def count() -> None:
            self.menu(self.name_items(lambda tag: accept(f"count({tag})")))

        def distance(first: str) -> None:
            self.choose_body(lambda second: accept(f"distance({first}, {second})"))

        own = [*WORLD_READINGS, *(measure.name for measure in self.bench.world.measures)]
        self.menu(
            [
                Item(tr("Something about a body…"), partial(self.choose_body, of_body)),
                Item(tr("How many are left…"), count),
                Item(tr("The distance between two…"), partial(self.choose_body, distance)),
                *(item(self.in_words(name), name) for name in own),
            ]
        )

    def reading(self, now: str, accept: Accept) -> Chip:
        choose = partial(self.choose_reading, accept)
        return Chip(self.in_words(now), choose, f"{tr('Choose what to read')} ({now})", "down")

    def in_words(self, reading: str) -> str:
        """Anything but a plain reading stays as it was typed."""
        body, _dot, key = reading.partition(".")
        if isinstance(part := self.bench.names.parts.get(body), BodyPlan) and (
            key in BODY_READINGS or key in joint_readings([rule.do for rule in part.rules])
        ):
            return f"{body}: {_label_of(key)}"
        if reading in WORLD_READINGS:
            return tr(_LABELS[reading])
        labels = (str(each.label) for each in self.bench.world.measures if each.name == reading)
        return next(labels, "") or reading

    def choose_condition(self, accept: Accept) -> None:
        def touching(first: str) -> None:
            self.menu(
                self.name_items(lambda other: accept(f"{first} touches {other}"), True, first),
                tr("What does {who} touch?", who=first),
            )

        def none_left() -> None:
            self.menu(self.name_items(lambda tag: accept(f"count({tag}) = 0")))

        who = tr("Who touches?")
        ten_seconds = 600 if self.bench.world.units == "pixels" else 10
        compare = partial(self.choose_reading, lambda reading: accept(f"{reading} > 0"))
        self.menu(
            [
                Item(tr("Two things touch…"), lambda: self.menu(self.name_items(touching), who)),
                Item(tr("None are left…"), none_left),
                Item(tr("The score is reached"), partial(accept, f"score >= {self._score():g}")),
                Item(tr("After ten seconds"), partial(accept, f"time > {ten_seconds}")),
                Item(tr("In the first ten seconds"), partial(accept, f"time < {ten_seconds}")),
                Item(tr("A key is held…"), lambda: self.menu(self._key_items(accept))),
                Item(tr("A number is compared…"), compare),
                Item(tr("Type it…"), self._typed_condition("", accept).click),
            ]
        )

    def _key_items(self, accept: Accept, now: str = "") -> list[Item]:
        return [Item(k, partial(accept, f"key({k})"), is_on=k == now) for k in OFFERED_KEYS]

    def _score(self) -> float:
        """One that can be reached: all that there is to collect."""
        world = self.bench.world
        points = [
            touch.points
            for touch in world.touches
            for body in world.bodies
            if touch.points > 0 and "collect" in touch.then and not body.template
            if touch.meets in (body.name, *body.tags)
        ]
        return sum(points) or 50

    def condition(self, text: str, accept: Accept, can_be_empty: bool = True) -> Sentence:
        """The simple kinds are words to pick. Any kind can be typed."""
        choose = partial(self.choose_condition, accept)
        if not text:
            return [Chip("", choose, tr("Add a condition"), "plus")]
        typed = self._typed_condition(text, accept)
        words: Sentence = [typed._replace(text="")]
        match comparison(condition(text).tree):
            case who, "touches", str(what):
                words[:0] = [
                    self.name(who, lambda name: accept(f"{name} touches {what}"), True),
                    tr("touches"),
                    self.name(what, lambda name: accept(f"{who} touches {name}"), True),
                ]
            case left, sign, float(number):
                words[:0] = self._comparison(left, sign, f"{number:.12g}", accept)
            case _:
                words = [typed]
        if key := key_of(text):
            choose_key = partial(self.menu, self._key_items(accept, key))
            words = [Chip(key, choose_key, tr("Choose the key"), "down"), tr("is held")]
        other = Chip("", choose, tr("Choose another condition"), "swap")
        return [*words, self.remove(partial(accept, "")) if can_be_empty else other]

    def _comparison(self, left: str, sign: str, right: str, accept: Accept) -> Sentence:
        def number(raw: str) -> None:
            accept(f"{left} {sign} {parse_typed(raw):.12g}")

        as_typed = right.replace(".", ",") if uses_decimal_comma() else right
        signs = {each: each for each in SIGNS.values()}
        compare = self.choice(tr("Compare"), sign, signs, lambda s: accept(f"{left} {s} {right}"))
        return [
            self.reading(left, lambda new: accept(f"{new} {sign} {right}")),
            compare._replace(icon=""),
            self.typed(tr("Type a value"), as_typed, number)._replace(icon=""),
        ]

    def _typed_condition(self, text: str, accept: Accept) -> Chip:
        note = tr("For example: {example}", example="ball touches ground and time > 2")
        return self.typed(tr("Type a condition"), text, accept, note)

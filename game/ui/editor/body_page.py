"""The panel's page for what is selected: a body with a card for each rule, a wall, or several."""

from dataclasses import replace
from functools import partial

from game.instruments.form import Card, Chip, Dial, Note, Row, Sentence
from game.rules import RULES
from game.rules.quantities import constants_of
from game.rules.rule import POINTER, Rule, Target
from game.sandbox import editing
from game.sandbox.addresses import addresses
from game.sandbox.body import STARTS
from game.sandbox.own_constants import tunable
from game.sandbox.prominence import idle_of_body, main_of_body, main_of_rule
from game.sandbox.vocabulary import LOOKS, body_constants, rule_names, wall_constants
from game.sandbox.world import BodyPlan, RulePlan, WallPlan
from game.sim.expressions import expression
from game.text.language import _
from game.text.numbers import format_exact, format_vector
from game.text.parsing import UserError, parse_typed
from game.text.phrases import tr
from game.ui.editor import recipes
from game.ui.editor.bench import Part
from game.ui.editor.dropdown import Item
from game.ui.editor.hand import Hand
from game.ui.editor.keying import key_of, tied_to_a_key
from game.ui.editor.marks import WIRE_TIP
from game.ui.editor.own_rules import own_rules, ways_to_get_one
from game.ui.editor.tools import WireTool, aimed, give, with_changed_rule
from game.ui.editor.words import Words

_COLORS = {"drive": "violet", "push": "orange", "other": "green"}
_KINDS = {
    "drive": _("A drive sets the velocity, so a body has one at most."),
    "push": _("Pushes add up."),
    "other": "",
}
_MEANINGS = {
    "mass": _("The heavier it is, the less a force or a knock moves it"),
    "solid": _("It bumps into walls and other solid things"),
    "restitution": _("How well it bounces: 0 is clay, and 1 loses no speed"),
    "friction": _("How much it grips: 0 is ice"),
    "static_friction": _("How much it grips before it starts to slide"),
    "inertia_factor": _("Where its mass is: 0.5 is a solid disc, and 1 a hoop"),
    "smooth": _("It curves through its points, with no corners"),
    "one_way": _("It stops only what comes from above"),
    "fixed": _("Nothing pushes it from its place"),
    "edge": _("What it does at the edge of the world"),
    "scatter": _("How far from its start it may come back"),
}
_LAST = "motor_speed", "breaks_at"  # so that the motor's dial stays put as its speed appears
_MOST_LISTED = 60


class BodyPage:
    def __init__(self, words: Words, hand: Hand) -> None:
        self.words, self.hand, self.bench = words, hand, words.bench

    def rows(self) -> list[Row]:
        words, selection = self.words, self.bench.selection
        edits: Sentence = [
            words.action("duplicate", "copy", False),
            words.action("remove", "bin", False),
        ]
        keep: Sentence = [words.action("save_part", "plus")]
        if not selection:
            return self._everything()
        if len(selection) > 1:
            count = tr("{count} selected", count=len(selection))
            return [[count, *edits], keep, self._tags(selection), self._list(selection)]
        part = selection[0]
        name = words.action("rename", "pencil")._replace(text=part.name)
        if isinstance(part, WallPlan):
            return [[name, *edits], self._wall(part)]
        look = Chip(
            "", partial(self._choose_look, part), tr("Look"), sprite=LOOKS[part.look].sprite
        )
        return [[look, name, *edits], *self._body(part)]

    def _everything(self) -> list[Row]:
        bench = self.bench
        if not bench.names.parts:
            return [Note(tr("Drag a thing from the left into the world. It arrives alive."))]
        note = Note(tr("Click a thing to see its rules. Shift and a drag select several."))
        return [note, *self._gravity(), self._list(list(bench.names.parts.values()))]

    def _gravity(self) -> list[Row]:
        return [self.words.dial("gravity")] if "gravity" in self.bench.world.values else []

    def _list(self, parts: list[Part]) -> Sentence:
        return [
            Chip(p.name, partial(self.bench.select, p.name), tr("Select"), "", self._sprite(p))
            for p in parts[:_MOST_LISTED]
        ]

    def _sprite(self, part: Part) -> str:
        return LOOKS[part.look].sprite if isinstance(part, BodyPlan) else ""

    def _tags(self, parts: list[Part]) -> Sentence:
        """Those that they all have."""
        shared = [tag for tag in parts[0].tags if all(tag in part.tags for part in parts)]

        def retag(typed: str) -> None:
            tags = typed.replace(",", " ").split()
            kept = [[tag for tag in part.tags if tag not in shared] for part in parts]
            tagged = (
                replace(part, tags=tuple(dict.fromkeys([*tags, *own])))
                for part, own in zip(parts, kept, strict=True)
            )
            self.bench.put(*tagged)

        note = tr("A tag names a group, for targets and touches. Put spaces between tags.")
        return [tr("Tags"), self.words.typed(tr("Tags"), " ".join(shared), retag, note)]

    def _dial(self, part: Part, key: str) -> Dial:
        return self.words.dial(f"{part.name}.{key}", _MEANINGS.get(key, ""))

    def _wall(self, wall: WallPlan) -> Card:
        def reshape(typed: str) -> None:
            pairs = [pair.split() for pair in typed.split(";") if pair.strip()]
            if len(pairs) < 2 or any(len(pair) != 2 for pair in pairs):
                raise UserError(note)
            points = tuple((parse_typed(x), parse_typed(y)) for x, y in pairs)
            self.bench.put(replace(wall, points=points))

        note = tr("For example: {example}", example="0 300; 640 300")
        text = "; ".join(f"{format_exact(x)} {format_exact(y)}" for x, y in wall.points)
        keys = wall_constants(self.bench.world.units)
        dials = {k: self._dial(wall, k) for k in keys if k != "smooth" or len(wall.points) > 2}
        if wall.points[0] != wall.points[-1] and not wall.values.get("cloth"):
            del dials["cloth"]
        main = [dials.pop(key) for key in ("material", "restitution", "friction")]
        points: Sentence = [tr("Points"), self.words.typed(tr("Points"), text, reshape, note)]
        solid = Note(tr("Walls stop only the bodies that are solid."))
        keep: Sentence = [self.words.action("save_part", "plus")]
        rest: list[Row] = [*dials.values(), points, self._tags([wall]), keep, solid]
        return Card(tr("Wall"), self.words.folding("wall", main, rest), color="platinum")

    def _body(self, body: BodyPlan) -> list[Row]:
        words, bench = self.words, self.bench
        idle, keys = idle_of_body(body, bench.world), body_constants(bench.world.units, body.shape)
        dials = {key: self._dial(body, key) for key in keys if key not in idle}
        main = [dials.pop(key) for key in main_of_body(body, bench.world)]
        names = rule_names(rule.do for rule in body.rules)
        template = Chip(
            tr("Template"),
            partial(bench.put, replace(body, template=not body.template)),
            tr("A template is not in the world until Shoot makes copies of it"),
            is_on=body.template,
        )
        build: list[Row] = [dial for key, dial in dials.items() if key not in STARTS]
        start: list[Row] = [
            *(dials[key] for key in STARTS if key in dials),
            [words.action("make_start", "flag")],
        ]
        build += [[*self._tags([body]), template], [words.action("save_part", "plus")]]
        rest = [*build, Note(tr("At the start"), "text"), *start]
        tied = [text for part in body.rules for text in part.ties.values()]
        tied += body.ties.values()
        followed = {name for text in tied for name in expression(text).names}
        rows: list[Row] = [
            # First, so that ← and → change the world's constant, and do not untie this one body.
            *(words.dial(name) for name in tunable(bench.world) if name in followed),
            *(self._rule(body, index, name) for index, name in enumerate(names)),
            [Chip(tr("Add a rule"), partial(self._choose_rule, body), tr("What it does"), "plus")],
            Card(tr("Body"), words.folding("body", main, rest), color="text"),
        ]
        if given := self._gravity():
            rows.append(Card(tr("World"), given, color="text"))
        return rows

    def _rule(self, body: BodyPlan, index: int, name: str) -> Card:
        words, bench, rule = self.words, self.bench, body.rules[index]
        kind = rule.rule_class

        def change(new: RulePlan) -> None:
            bench.put(with_changed_rule(body, index, new))

        def remove() -> None:
            bench.change(editing.remove_rule(bench.world, body.name, index))

        def only_while(text: str) -> None:
            change(replace(rule, condition=text))

        is_tied = bool(key_of(rule.condition))

        def tie() -> None:
            if is_tied:
                only_while("")
            else:
                bench.change(tied_to_a_key(bench.world, body, index))

        rows: list[Row] = [self._target(body, index)] if kind.takes_to != "no" else []
        if kind.takes_what:
            templates = [each for each in bench.world.bodies if each.template]
            choose = partial(
                words.choose_body, lambda it: change(replace(rule, what=it)), templates
            )
            what = Chip(rule.what, choose, tr("Template"), sprite=words.sprite_of(rule.what))
            edit = Chip("", partial(bench.select, rule.what), tr("Edit the template"), "pencil")
            rows.append([tr("Makes"), what, edit])
        rest: list[Row] = []
        if kind.takes_to == "maybe" and rule.to is None and not rule.own:
            rest.append(rows.pop(0))
        if kind.takes_over:
            (rows if rule.over else rest).append(self._pulleys(body, index))
        rows += [self._formula(body, index, key) for key in kind.takes_formulas]
        unused = bench.unused(body, index)
        keys = [key for key in constants_of(kind, bench.world.units) if key not in unused]
        keys.sort(key=_LAST.__contains__)
        known = addresses(body, bench.world.units)
        main = main_of_rule(rule, keys)
        for key in dict.fromkeys([*main, *keys]):
            dial = words.dial(f"{body.name}.{known[f'{name}.{key}'].name}", kind.summary)
            knob = dial.knob._replace(is_rough=key not in rule.values)
            (rows if key in main else rest).append(dial._replace(knob=knob))
        if rule.condition:
            rows.append([tr("While"), *words.condition(rule.condition, only_while)])
        when = partial(words.choose_condition, only_while)
        rest.append([Chip(tr("Only while…"), when, tr("Only while…"), "clock")])
        if kind.student_file:
            rows.append(Note(tr("Written in {file}", file=kind.student_file.name)))
            rest.append(Note(str(kind.student_file)))
        rows = words.folding(rule.do, rows, rest)
        switch_on = partial(give, bench, bench.world, body.name, rule, index)
        switch = partial(change, replace(rule, on=False)) if rule.on else switch_on
        buttons = [
            Chip("", tie, tr("Tie it to a key"), "key", is_on=is_tied),
            Chip(
                "", switch, tr("Switch off") if rule.on else tr("Switch on"), "power", is_on=rule.on
            ),
            words.remove(remove),
        ]
        color = _COLORS[kind.kind] if rule.on else "muted"
        return Card(tr(kind.label), rows if rule.on else [], buttons, color, tr(kind.summary))

    def _pulleys(self, body: BodyPlan, index: int) -> Sentence:
        rule, label = body.rules[index], tr("Over pulleys")

        def thread(typed: str) -> None:
            over = tuple(typed.replace(",", " ").split())
            self.bench.put(with_changed_rule(body, index, replace(rule, over=over)))

        note = tr("The names of round bodies, in order from this end.")
        return [label, self.words.typed(label, " ".join(rule.over), thread, note)]

    def _formula(self, body: BodyPlan, index: int, key: str) -> Sentence:
        rule = body.rules[index]

        def write(typed: str) -> None:
            formulas = {**rule.formulas, key: typed.strip() or "0"}
            self.bench.put(with_changed_rule(body, index, replace(rule, formulas=formulas)))

        note = tr("For example: {example}", example="5 * cos(180 * time)")
        return [f"{key} =", self.words.typed(key, rule.formulas.get(key, "0"), write, note)]

    def _target(self, body: BodyPlan, index: int) -> Sentence:
        words, rule = self.words, body.rules[index]
        kind = rule.rule_class

        def aim(target: Target | None) -> None:
            self.bench.put(aimed(body, index, target))

        def type_place(typed: str) -> None:
            x, _space, y = typed.replace(";", " ").partition(" ")
            aim((parse_typed(x), parse_typed(y)))

        def choose() -> None:
            if kind.aims_at_a_wall:
                words.menu(Item(w.name, partial(aim, w.name)) for w in self.bench.world.walls)
                return
            note = tr("For example: {example}", example="320 180")
            place = partial(words.ask, tr("A place…"), "", type_place, note)
            items = [Item(tr("the pointer"), partial(aim, POINTER)), Item(tr("A place…"), place)]
            if kind.needs_a_body:
                items = []
            if kind.takes_to == "maybe":
                items.append(Item(tr("nothing"), partial(aim, None)))
            words.menu([*items, *words.name_items(aim, but=body.name)])

        if isinstance(rule.to, tuple):
            text = format_vector(rule.to)
        else:
            text = tr("the pointer") if rule.to == POINTER else rule.to or tr("nothing")
        if kind.aims_at_a_wall:
            return [tr("Target"), Chip(text, choose, tr("Wall"), "down")]
        wire, tip = WireTool(self.bench, body, index), tr(WIRE_TIP)
        grip = partial(self.hand.grip, wire, tip=tip, click=choose)
        return [tr("Target"), Chip(text, choose, tip, "plug", grip=grip)]

    def _choose_rule(self, body: BodyPlan) -> None:
        def add(rule_class: type[Rule]) -> None:
            world, rule = self.bench.world, RulePlan.of(rule_class)
            if not rule.own:
                world, rule = recipes.rule_for(self.bench, world, body, rule.do)
            elif rule_class.takes_to == "yes":
                rule = replace(rule, to=POINTER)
            give(self.bench, world, body.name, rule)

        rules = [
            Item(
                tr(rule.label),
                partial(add, rule),
                f"{tr(rule.summary)} {tr(_KINDS[rule.kind])}".strip(),
                color=_COLORS[rule.kind],
            )
            for rule in (*RULES.values(), *own_rules(self.words.shell))
            if body.shape or not rule.needs_a_shape
        ]
        self.words.menu([*rules, *ways_to_get_one(self.words, add)])

    def _choose_look(self, body: BodyPlan) -> None:
        names = {look: name for name, look in reversed(LOOKS.items())}  # some have two
        self.words.menu(
            Item(tr(look.label), partial(self.bench.put, replace(body, look=name)), "", look.sprite)
            for name, look in LOOKS.items()
            if names[look] == name
        )

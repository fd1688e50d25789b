"""Whether a world makes sense. A file is checked as it opens, and so is each edit."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import inf

from game.rules import RULES, Flock, Navigate
from game.rules.quantities import constants_of
from game.rules.rule import POINTER
from game.sandbox.check_rigid import check_joint, check_joint_count, check_shape, check_smooth_wall
from game.sandbox.faults import At, Step, WorldError
from game.sandbox.labels import MOST_LABELS, check_label
from game.sandbox.names import Names, need
from game.sandbox.own_constants import MOST_CONSTANTS, as_constant, check_range, numbers_of
from game.sandbox.parts import PARTS, part_constants
from game.sandbox.vocabulary import (
    EFFECTS,
    LOOKS,
    MOST_BODIES,
    MOST_CELLS,
    UNITS,
    WORLD_READINGS,
    body_constants,
    wall_constants,
    world_constants,
)
from game.sandbox.world import BodyPlan, Challenge, MeasurePlan, RulePlan, Values, WallPlan, World
from game.sim.backdrops import BACKDROPS
from game.sim.expressions import condition, expression
from game.sim.tuning import Constants
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

MOST_SEGMENTS = 5000
MOST_RULES = 16
GRID_KINDS = ("hex", "square")
MOST_ANCHORS, MOST_ZONES = 100, 20
NO_RULE = _("There is no rule {name}.")
NO_CHOICE = _("{name} is not one of the choices.")


def check_world(world: World, before: World | None = None) -> None:
    """Raise a WorldError for the first fault.

    `before` is a sound world of which this is an edit. The bodies that they share are sound too.
    """
    with At((), "units"):
        need(world.units, UNITS, NO_CHOICE)
    with At((), "backdrop"):
        if world.backdrop:
            need(world.backdrop, BACKDROPS, NO_CHOICE)
    _check_values(world.values, world_constants(world.units), ())
    _check_sizes(world)
    _check_own_constants(world)
    _check_view(world)
    names = Names(world)
    _check_names(world, names)
    with At((), "follow"):
        if world.follow:
            names.need_body(world.follow)
    sound = set(map(id, before.bodies if before and before.units == world.units else ()))
    for index, body in enumerate(world.bodies):
        if id(body) not in sound:
            _check_body(body, [("body", index, body.name)], names)
    for index, wall in enumerate(world.walls):
        steps = [("wall", index, wall.name)]
        _check_values(wall.values, wall_constants(world.units), steps)
        if len(set(wall.points)) < 2:
            raise WorldError(steps, "points", tr("A wall needs two different points."))
        check_smooth_wall(wall, steps)
    check_joint_count(world)
    _check_grid(world)
    _check_links(world, names)
    measures = [measure.name for measure in world.measures]
    for index, measure in enumerate(world.measures):
        _check_measure(measure, [("measure", index, measure.name)], names, measures[:index])
    for index, label in enumerate(world.labels):
        check_label(label, [("label", index, "")], names, measures)
    with At((), "names"):
        for name in world.names:
            (names.constant if "." in name else names.need_body)(name)
    if world.challenge:
        _check_challenge(world.challenge, names, measures)
    for index, preset in enumerate(world.presets):
        for name, value in preset.values.items():
            with At([("preset", index, "")], "constants"):
                names.constant(name).constant.parse(value)


def check_name(name: str) -> None:
    # Accents that combine are not \w, but Python knows them as parts of a word.
    if not 0 < len(name) <= 40 or not (re.fullmatch(r"\w+", name) or f"_{name}".isidentifier()):
        message = _("{name} cannot be a name: use up to 40 letters and digits.")
        raise UserError(tr(message, name=quoted(name)))
    if name == POINTER:
        raise UserError(tr("Scene already uses the name {name}. Pick another.", name=quoted(name)))


def check_constant_name(name: str, taken: Collection[str]) -> None:
    """An expression must be able to tell it from a number, and from all else that it can read."""
    check_name(name)
    if name in taken:
        raise UserError(tr("{name} is given twice.", name=quoted(name)))
    is_ours = name in WORLD_READINGS or name in world_constants("metres")
    try:
        is_readable = expression(name).names == {name} and not name[0].isdigit()
    except UserError:
        is_readable = False
    if is_ours or not is_readable:
        raise UserError(tr("Scene already uses the name {name}. Pick another.", name=quoted(name)))


def _check_own_constants(world: World) -> None:
    if len(world.constants) > MOST_CONSTANTS:
        message = tr("The limit is {limit} constants.", limit=MOST_CONSTANTS)
        raise WorldError((), "constant", message)
    taken = {measure.name for measure in world.measures}
    for index, plan in enumerate(world.constants):
        steps = [("constant", index, plan.name)]
        with At(steps, "name"):
            check_constant_name(plan.name, taken)
        taken.add(plan.name)
        for key in "range", "limits":
            with At(steps, key):
                check_range(plan, key)
    numbers = numbers_of(world)
    for index, plan in enumerate(world.constants):
        steps, (least, most) = [("constant", index, plan.name)], plan.limits or (-inf, inf)
        is_explained = isinstance(plan.value, str) and str(plan.label)
        if is_explained and not least <= numbers[plan.name] <= most:
            raise WorldError(steps, "limits", str(plan.label))
        with At(steps, "value"):
            as_constant(replace(plan, value=numbers[plan.name]))  # it may be past its limits


def _check_view(world: World) -> None:
    if world.in_view and world.units != "metres":
        raise WorldError((), "in_view", tr('This needs units = "metres".'))
    if any(len(set(axis)) < 2 for axis in zip(*world.in_view, strict=True)):
        raise WorldError((), "in_view", tr("Give two opposite corners."))


def _check_sizes(world: World) -> None:
    if len(world.bodies) > MOST_BODIES:
        raise WorldError((), "body", tr("The limit is {limit} objects.", limit=MOST_BODIES))
    if len(world.labels) > MOST_LABELS:
        raise WorldError((), "label", tr("The limit is {limit} objects.", limit=MOST_LABELS))
    if sum(len(wall.points) - 1 for wall in world.walls) > MOST_SEGMENTS:
        raise WorldError((), "wall", tr("The limit is {limit} wall segments.", limit=MOST_SEGMENTS))


def _check_names(world: World, names: Names) -> None:
    """Bodies and walls share one set of names, and measures have another."""
    kinds: dict[str, Sequence[BodyPlan | WallPlan | MeasurePlan]]
    kinds = {"body": world.bodies, "wall": world.walls, "measure": world.measures}
    seen = set()
    for kind, parts in kinds.items():
        for index, part in enumerate(parts):
            steps, is_measure = [(kind, index, part.name)], kind == "measure"
            with At(steps, "name"):
                check_name(part.name)
                is_a_copys = not is_measure and names.original(part.name) != part.name
                if (is_measure, part.name) in seen or is_a_copys:
                    raise UserError(tr("{name} is given twice.", name=quoted(part.name)))
            seen.add((is_measure, part.name))
            for tag in () if isinstance(part, MeasurePlan) else part.tags:
                with At(steps, "tags"):
                    check_name(tag)


def _check_values(values: Values, constants: Constants, steps: Sequence[Step]) -> None:
    for key, value in values.items():
        known = constants.get(key)
        is_plain = known and known.is_number and not known.whole and type(value) in (int, float)
        if not (known and is_plain and known.limits[0] <= float(value) <= known.limits[1]):
            with At(steps, key):
                need(key, constants, _("There is no key {name}."))
                constants[key].parse(value)


def _check_body(body: BodyPlan, steps: list[Step], names: Names) -> None:
    units = names.world.units
    with At(steps, "look"):
        need(body.look, LOOKS, _("There is no look {name}."))
    check_shape(body, units, steps)
    _check_values(body.values, body_constants(units, body.shape), steps)
    if len(body.rules) > MOST_RULES:
        raise WorldError(steps, "rule", tr("The limit is {limit} rules a body.", limit=MOST_RULES))
    moved_by: RulePlan | None = None
    for index, rule in enumerate(body.rules):
        here = [*steps, ("rule", index, "")]
        with At(here, "do"):
            if not rule.own:
                need(rule.do, RULES, NO_RULE)
            if rule.on and rule.rule_class.kind != "other":
                _check_mix(moved_by, moved_by := rule)
        _check_values(rule.values, constants_of(rule.rule_class, units), here)


def _check_mix(first: RulePlan | None, second: RulePlan) -> None:
    kinds = [rule.rule_class.kind for rule in (first, second) if rule]
    if first and "drive" in kinds:
        message = (
            _("{drive} sets the velocity, so {other} cannot push the same body.")
            if "push" in kinds
            else _("{drive} and {other} both set the velocity. A body has one drive at most.")
        )
        drive, other = (first, second) if kinds[0] == "drive" else (second, first)
        raise UserError(tr(message, drive=quoted(drive.do), other=quoted(other.do)))


def _check_grid(world: World) -> None:
    if (plan := world.grid) is None:
        return
    steps = [("grid", 0, "")]
    with At(steps, "kind"):
        need(plan.kind, GRID_KINDS, NO_CHOICE)
    with At(steps, "spacing"):
        body_constants(world.units)["size"].parse(plan.spacing)
    points = [body.start for body in world.bodies if not body.template]
    points += [point for wall in world.walls for point in wall.points]
    points += [
        r.to
        for b in world.bodies
        for r in b.rules
        if r.do == Navigate.do and isinstance(r.to, tuple)
    ]
    if plan.extent(points).size > MOST_CELLS:
        message = _("The grid would pass the limit of {limit} cells. Use a wider spacing.")
        raise WorldError(steps, "spacing", tr(message, limit=MOST_CELLS))


def _check_links(world: World, names: Names) -> None:
    measures = [measure.name for measure in world.measures]
    bearers = Counter(word for body in world.bodies for word in {body.name, *body.tags})
    for index, body in enumerate(world.bodies):
        for number, rule in enumerate(body.rules):
            steps = ("body", index, body.name), ("rule", number, "")
            _check_rule(rule, names, measures, steps)
            is_alone = bearers[body.name] == 1 and not body.template
            if rule.to == body.name and is_alone and not rule.over:
                raise WorldError(steps, "to", tr("A body cannot be its own target."))
            check_joint(body, rule, names, steps)
    for index, touch in enumerate(world.touches):
        steps_to_touch = [("touch", index, "")]
        with At(steps_to_touch, "who"):
            names.need_body(touch.who)
        with At(steps_to_touch, "meets"):
            names.need_thing(touch.meets)
        with At(steps_to_touch, "then"):
            for effect in touch.then:
                need(effect, EFFECTS, NO_CHOICE)


def _check_rule(
    rule: RulePlan, names: Names, measures: Collection[str], steps: Sequence[Step]
) -> None:
    """Whether all that it refers to is there."""
    declared = rule.rule_class
    with At(steps, "to"):
        if rule.to is None and declared.takes_to == "yes":
            raise UserError(tr("The key {name} is missing.", name=quoted("to")))
        if rule.to is not None and declared.takes_to == "no":
            raise UserError(tr("There is no key {name}.", name=quoted("to")))
        if declared.aims_at_a_wall:
            need(
                str(rule.to),
                [wall.name for wall in names.world.walls],
                _("There is no wall {name}."),
            )
        elif declared is Flock:
            names.need_body(str(rule.to))
        elif isinstance(rule.to, str):
            names.need_target(rule.to)
    if declared.takes_what or rule.what:
        with At(steps, "what"):
            if not rule.what:
                raise UserError(tr("The key {name} is missing.", name=quoted("what")))
            names.need_template(rule.what)
    if declared is Navigate and names.world.grid is None:
        raise WorldError(steps, "do", tr("To navigate, the world needs a grid."))
    for key, text in rule.formulas.items():
        with At(steps, key):
            for mention in expression(text).mentions:
                names.need_mention(mention, measures)
    if rule.condition:
        with At(steps, "while"):
            _check_condition(rule.condition, names, measures)


def _check_condition(text: str, names: Names, measures: Collection[str]) -> None:
    for mention in condition(text).mentions:
        names.need_mention(mention, measures)


def _check_measure(
    measure: MeasurePlan, steps: Sequence[Step], names: Names, earlier: Collection[str]
) -> None:
    for key, text in ("read", measure.read), ("formula", measure.formula):
        with At(steps, key):
            for mention in expression(text).mentions if text or key == "read" else ():
                names.need_mention(mention, earlier)
    with At(steps, "when"):
        if measure.when:
            _check_condition(measure.when, names, earlier)
        elif measure.nth != 1:
            raise UserError(tr("The key {name} is missing.", name=quoted("when")))


def _check_challenge(challenge: Challenge, names: Names, measures: Collection[str]) -> None:
    steps = [("challenge", 0, "")]
    given = {
        "win": [challenge.win],
        "lose": filter(None, [challenge.lose]),
        "stars": challenge.stars,
    }
    for key, texts in given.items():
        with At(steps, key):
            for text in texts:
                _check_condition(text, names, measures)
    if len(challenge.stars) > 2:
        raise WorldError(
            steps, "stars", tr("Winning gives the first star, so two are left to set.")
        )
    with At(steps, "free"):
        for name in challenge.free:
            names.constant(name)
    with At(steps, "limits"):
        for name, ends in challenge.limits.items():
            constant = names.constant(name).constant
            is_a_range = len(ends) in (2, 3) and ends[0] < ends[1] and min(ends[2:] or [1]) > 0
            if not constant.is_number or not is_a_range:
                message = _("{name} needs a least value, a most, and perhaps a step: [4, 13, 0.1]")
                raise UserError(tr(message, name=quoted(name)))
            for end in ends[:2]:
                constant.parse(end)
    with At(steps, "parts"):
        for part in challenge.parts:
            need(part, [*PARTS, *names.templates], NO_CHOICE)
    _check_site(challenge, names, steps)


def _check_site(challenge: Challenge, names: Names, steps: Sequence[Step]) -> None:
    with At(steps, "fasten_to"):
        for name in challenge.fasten_to:
            names.need_body(name)
    for key, most in ("zones", MOST_ZONES), ("anchors", MOST_ANCHORS):
        if len(getattr(challenge, key)) > most:
            raise WorldError(steps, key, tr("The limit is {limit} objects.", limit=most))
    for zone in challenge.zones:
        if len(zone) != 2 or any(a == b for a, b in zip(*zone, strict=True)):
            raise WorldError(steps, "zones", tr("Give two opposite corners."))
    for kind, values in challenge.specs.items():
        with At(steps, kind):
            need(kind, PARTS, NO_CHOICE)
        _check_values(values, part_constants(kind, names.world.units), steps)

"""Changing a world. Each edit gives a new one, in which all that refers to the change follows."""

import contextlib
import itertools
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from game.rules import Curve
from game.rules.quantities import constants_of
from game.sandbox.addresses import addresses, with_value
from game.sandbox.check import check_name
from game.sandbox.labels import respell_label
from game.sandbox.names import Names
from game.sandbox.own_constants import numbers_of, settled, tunable, with_own_values
from game.sandbox.parts import PARTS
from game.sandbox.references import (
    Spelling,
    respell_body,
    respell_condition,
    respell_constant,
    respell_measure,
    respell_named,
    respell_rule,
    respell_touch,
    respell_world,
)
from game.sandbox.vocabulary import BODY_READINGS, rule_names, units_of_reading
from game.sandbox.world import BodyPlan, MeasurePlan, Place, RulePlan, Values, WallPlan, World
from game.sim.expressions import Mention
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

Named = TypeVar("Named", BodyPlan, WallPlan, MeasurePlan)
Part = TypeVar("Part")


def folded(world: World, tweaks: Values) -> World:
    """With these constants as its own values."""
    world = with_own_values(world, tweaks)
    names, own, declared = Names(world), dict(world.values), tunable(world)
    parts: dict[str, Any] = {}
    for name, value in tweaks.items():
        if name in declared:
            continue
        if (part := names.constant(name).part) is None:
            own[name] = value
        else:
            address = addresses(part, world.units)[name.partition(".")[2]]
            parts[part.name] = with_value(parts.get(part.name, part), address, value)
    return settled(put(replace(world, values=own), *parts.values()))


def put(world: World, *parts: BodyPlan | WallPlan | MeasurePlan) -> World:
    """Each takes the place of the one with its name, or else goes last."""

    def merged(old: Sequence[Any], kind: type) -> tuple[Any, ...]:
        new = {part.name: part for part in parts if isinstance(part, kind)}
        return (*[new.pop(part.name, part) for part in old], *new.values())

    return replace(
        world,
        bodies=merged(world.bodies, BodyPlan),
        walls=merged(world.walls, WallPlan),
        measures=merged(world.measures, MeasurePlan),
    )


def fresh_name(world: World, stem: str, taken: Container[str] = ()) -> str:
    """`car`, or else `car2`, `car3` …"""
    names, measures = Names(world), {*(m.name for m in world.measures), *numbers_of(world)}
    root = stem.rstrip("0123456789").rstrip("_")[:35]
    tries = itertools.chain([stem], (f"{root}{number}" for number in itertools.count(2)))
    used = names.things, measures, taken
    return next(n for n in tries if names.original(n) == n and not any(n in each for each in used))


def rename(world: World, old: str, new: str, is_measure: bool = False) -> World:
    """A body, a wall or a tag; or a measure, if `is_measure` or nothing else is called so."""
    names = Names(world)
    is_measure = is_measure or old not in names.things
    check_name(new)
    if new != old and new in ([m.name for m in world.measures] if is_measure else names.things):
        raise UserError(tr("{name} is given twice.", name=quoted(new)))

    def spelling(mention: Mention) -> str:
        owner, dot, rest = mention.name.partition(".")
        names_a_thing = bool(dot) or mention.asked_by not in ("read", "constant", "key")
        if is_measure:
            return new if mention[:2] == (old, "read") else mention.name
        is_it = names_a_thing and names.original(owner) == old
        return new + owner.removeprefix(old) + dot + rest if is_it else mention.name

    def renamed(part: Named) -> Named:
        if not isinstance(part, MeasurePlan):
            part = replace(part, tags=tuple(new if tag == old else tag for tag in part.tags))
        return replace(part, name=new) if part.name == old else part

    world = replace(
        respell_world(world, spelling), renames=(*world.renames, (old, new, is_measure))
    )
    if is_measure:
        return replace(world, measures=tuple(map(renamed, world.measures)))
    return replace(
        world, bodies=tuple(map(renamed, world.bodies)), walls=tuple(map(renamed, world.walls))
    )


def delete(world: World, names: Collection[str]) -> World:
    """Bodies and walls, or measures if nothing else is called so. Their links go with them.

    So does a template that only they made, unless a challenge hands it out.
    """
    things = Names(world).parts
    wanted = world.challenge.parts.keys() if world.challenge else set()
    names = set(names)
    while spare := made_by(world, names) - made_by(world, things.keys() - names) - wanted - names:
        names |= spare
    return pruned(
        replace(
            world,
            bodies=tuple(body for body in world.bodies if body.name not in names),
            walls=tuple(wall for wall in world.walls if wall.name not in names),
            measures=tuple(m for m in world.measures if m.name not in names or m.name in things),
        )
    )


def made_by(world: World, names: Container[str]) -> set[str]:
    """The templates that these bodies emit."""
    makers = (body for body in world.bodies if body.name in names)
    return {rule.what for body in makers for rule in body.rules if rule.what}


def duplicate(world: World, names: Collection[str], offset: Place) -> tuple[World, list[str]]:
    """Copies of bodies and walls, and their names. Links among them join the copies."""
    originals = [part for part in Names(world).parts.values() if part.name in names]
    copies: dict[str, str] = {}
    for part in originals:
        copies[part.name] = fresh_name(world, part.name, set(copies.values()))

    def spelling(mention: Mention) -> str:
        owner, dot, rest = mention.name.partition(".")
        is_a_value = mention.asked_by in ("read", "key") and not dot
        return mention.name if is_a_value else copies.get(owner, owner) + dot + rest

    added = []
    for part in originals:
        if isinstance(part, BodyPlan):
            part = replace(part, rules=tuple(respell_rule(rule, spelling) for rule in part.rules))
        added.append(replace(moved(part, offset, world.units), name=copies[part.name]))
    return put(world, *added), list(copies.values())


def moved(part: BodyPlan | WallPlan, offset: Place, units: str) -> BodyPlan | WallPlan:
    """Somewhere else, with the places that its rules name."""
    dx, dy = offset
    if isinstance(part, WallPlan):
        return replace(part, points=tuple((x + dx, y + dy) for x, y in part.points))
    rules = []
    for rule in part.rules:
        if isinstance(rule.to, tuple):
            rule = replace(rule, to=(rule.to[0] + dx, rule.to[1] + dy))
        if rule.do == Curve.do and not rule.values.get("from_here"):
            given = {key: c.default for key, c in constants_of(Curve, units).items()} | {
                **rule.values
            }
            shifts = {f"p{n}_{axis}": by for n in range(4) for axis, by in (("x", dx), ("y", dy))}
            points = {key: float(given[key]) + by for key, by in shifts.items()}
            rule = replace(rule, values={**rule.values, **points})
        rules.append(rule)
    place = {"x": part.start[0] + dx, "y": part.start[1] + dy}
    return replace(part, values={**part.values, **place}, rules=tuple(rules))


def add_rule(world: World, name: str, rule: RulePlan) -> World:
    body = world.body(name)
    return _with_rules(world, {name: dict(enumerate((*body.rules, rule)))})


def remove_rule(world: World, name: str, index: int) -> World:
    rules = dict(enumerate(world.body(name).rules))
    del rules[index]
    return pruned(_with_rules(world, {name: rules}))


def pruned(world: World) -> World:
    """Without the rules, touches, measures and goals that refer to something that is gone."""
    names, measures = Names(world), [measure.name for measure in world.measures]

    def known(mention: Mention) -> str:
        names.need_mention(mention, measures)
        return mention.name

    def whole(
        respell: Callable[[Part, Spelling], object], parts: Iterable[Part]
    ) -> dict[int, Part]:
        kept = {}
        for index, part in enumerate(parts):
            with contextlib.suppress(UserError):
                respell(part, known)
                kept[index] = part
        return kept

    def values(
        respell: Callable[[Part, Spelling], object], parts: Iterable[Part]
    ) -> tuple[Part, ...]:
        return tuple(whole(respell, parts).values())

    goal = world.challenge
    if goal and values(respell_condition, [goal.win]):
        goal = replace(
            goal,
            lose="".join(values(respell_condition, [goal.lose])),
            stars=values(respell_condition, goal.stars),
            free=values(respell_constant, goal.free),
            limits={name: goal.limits[name] for name in values(respell_constant, goal.limits)},
            parts={part: n for part, n in goal.parts.items() if part in (*PARTS, *names.templates)},
            fasten_to=values(respell_body, goal.fasten_to),
        )
    else:
        goal = None
    presets = (
        replace(preset, values={name: preset.values[name] for name in kept})
        for preset in world.presets
        if (kept := values(respell_constant, preset.values)) or not preset.values
    )
    less = replace(
        world,
        touches=values(respell_touch, world.touches),
        measures=values(respell_measure, world.measures),
        labels=values(respell_label, world.labels),
        names={name: world.names[name] for name in values(respell_named, world.names)},
        challenge=goal,
        presets=tuple(presets),
        follow="".join(values(respell_body, [world.follow])) if world.follow else "",
    )
    rules = {body.name: whole(respell_rule, body.rules) for body in world.bodies}
    less = _with_rules(
        less, {b.name: rules[b.name] for b in world.bodies if len(rules[b.name]) < len(b.rules)}
    )
    return world if less == world else pruned(less)  # one that goes may take another with it


def _with_rules(world: World, changes: Mapping[str, Mapping[int, RulePlan]]) -> World:
    """For each body, its rules by their old places. `spring2` may thereby become `spring`."""
    bodies = [
        replace(b, rules=tuple(changes[b.name].values())) for b in world.bodies if b.name in changes
    ]
    before, after = Names(world), Names(put(world, *bodies))

    def spelling(mention: Mention) -> str:
        owner, _dot, rest = mention.name.partition(".")
        if (
            owner not in changes
            or not rest
            or (mention.asked_by == "read" and rest in BODY_READINGS)
        ):
            return mention.name
        if mention.asked_by == "read" and units_of_reading(rest):  # the force in a joint
            return _joint_reading(world.body(owner), changes[owner], rest)
        try:
            _part, old, key, _constant = before.constant(mention.name)
        except UserError:  # it was gone already
            return mention.name
        if old is None:
            return mention.name
        if old not in changes[owner]:
            return f"{owner}.gone.{key}"
        new = list(changes[owner]).index(old)
        now = addresses(after.parts[owner], world.units).get(rest)
        if now and (now.rule, now.key) == (new, key):
            return mention.name
        return f"{owner}.{rule_names(rule.do for rule in changes[owner].values())[new]}.{key}"

    return respell_world(after.world, spelling) if changes else world


def _joint_reading(body: BodyPlan, kept: Mapping[int, RulePlan], reading: str) -> str:
    """What `rope2.tension` is called once only these of the body's rules are left."""
    name, _dot, key = reading.partition(".")
    before = rule_names(rule.do for rule in body.rules)
    after = dict(zip(kept, rule_names(rule.do for rule in kept.values()), strict=True))
    now = after.get(before.index(name), "gone") if name in before else "gone"
    return f"{body.name}.{now}.{key}"

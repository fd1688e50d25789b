"""Every place where one part of a world names another. Each function spells those names anew."""

from collections.abc import Callable
from dataclasses import replace

from game.rules import Rail
from game.sandbox.labels import respell_label
from game.sandbox.parts import COPY, family_of
from game.sandbox.ties import Tied, with_each_tied
from game.sandbox.world import MeasurePlan, RulePlan, TouchPlan, World
from game.sim.expressions import Mention, condition, expression
from game.sim.inputs import key_named

# Outside an expression, a Mention is asked by "to", "what", "who", "touches" or "constant".
Spelling = Callable[[Mention], str]


def respell_world(world: World, spell: Spelling) -> World:
    goal = world.challenge and replace(
        world.challenge,
        win=respell_condition(world.challenge.win, spell),
        lose=respell_condition(world.challenge.lose, spell),
        stars=tuple(respell_condition(star, spell) for star in world.challenge.stars),
        free=tuple(respell_constant(name, spell) for name in world.challenge.free),
        limits={respell_constant(k, spell): v for k, v in world.challenge.limits.items()},
        parts={
            spell(Mention(part, "what")) if family_of(world, part) == COPY else part: count
            for part, count in world.challenge.parts.items()
        },
        fasten_to=tuple(respell_body(name, spell) for name in world.challenge.fasten_to),
    )

    def respelled(text: str) -> str:
        return expression(text).respelled(spell)

    def respell_ties(part: Tied, _steps: object) -> Tied:
        return replace(part, ties={path: respelled(text) for path, text in part.ties.items()})

    world = with_each_tied(world, respell_ties) if world.constants else world
    return replace(
        world,
        constants=tuple(
            replace(c, value=respelled(c.value)) if isinstance(c.value, str) else c
            for c in world.constants
        ),
        bodies=tuple(
            replace(b, rules=tuple(respell_rule(r, spell) for r in b.rules)) for b in world.bodies
        ),
        touches=tuple(respell_touch(touch, spell) for touch in world.touches),
        measures=tuple(respell_measure(measure, spell) for measure in world.measures),
        labels=tuple(respell_label(label, spell) for label in world.labels),
        names={respell_named(name, spell): text for name, text in world.names.items()},
        challenge=goal,
        follow=world.follow and respell_body(world.follow, spell),
        presets=tuple(
            replace(
                preset, values={respell_constant(k, spell): v for k, v in preset.values.items()}
            )
            for preset in world.presets
        ),
    )


def respell_rule(rule: RulePlan, spell: Spelling) -> RulePlan:
    asked_by = "touches" if rule.do == Rail.do else "to"
    return replace(
        rule,
        to=spell(Mention(rule.to, asked_by)) if isinstance(rule.to, str) else rule.to,
        over=tuple(spell(Mention(pulley, "who")) for pulley in rule.over),
        formulas={key: expression(text).respelled(spell) for key, text in rule.formulas.items()},
        what=rule.what and spell(Mention(rule.what, "what")),
        condition=respell_condition(rule.condition, spell),
    )


def respell_touch(touch: TouchPlan, spell: Spelling) -> TouchPlan:
    who, meets = spell(Mention(touch.who, "who")), spell(Mention(touch.meets, "touches"))
    return replace(touch, who=who, meets=meets)


def respell_measure(measure: MeasurePlan, spell: Spelling) -> MeasurePlan:
    read, formula = (
        text and expression(text).respelled(spell) for text in (measure.read, measure.formula)
    )
    return replace(measure, read=read, formula=formula, when=respell_condition(measure.when, spell))


def respell_condition(text: str, spell: Spelling) -> str:
    return text and condition(text).respelled(spell)


def respell_body(name: str, spell: Spelling) -> str:
    return spell(Mention(name, "who"))


def respell_constant(name: str, spell: Spelling) -> str:
    return spell(Mention(name, "constant"))


def respell_named(name: str, spell: Spelling) -> str:
    """A body's constant, or a body."""
    return respell_constant(name, spell) if "." in name else respell_body(name, spell)


def keys_in(world: World) -> frozenset[str]:
    """Those that its conditions ask about, as in key(D)."""
    goal = world.challenge
    texts = {rule.condition for body in world.bodies for rule in body.rules}
    texts |= {measure.when for measure in world.measures}
    texts |= {goal.win, goal.lose, *goal.stars} if goal else set()
    mentions = (mention for text in texts if text for mention in condition(text).mentions)
    return frozenset(key_named(mention.name) for mention in mentions if mention.asked_by == "key")

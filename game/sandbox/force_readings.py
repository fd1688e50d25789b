"""The forces of joints and contacts, as the engine has last found them."""

from collections.abc import Iterator, Sequence

from game.engine.constraints import ROPE, Constraint
from game.engine.joints import joint_force
from game.engine.world import Span
from game.physics.vector import CVector
from game.rules import Spring
from game.rules.rule import Rule
from game.sandbox.body import Body
from game.sandbox.jobs import Jobs
from game.sim.motion import NamedForce
from game.text.language import _


def force_of_joint(jobs: Jobs, body: Body, rule: Rule) -> float:
    """0 while it is off or broken. A rope's is its tension at this end."""
    if isinstance(rule, Spring):
        target = jobs.cast.target(body, rule)
        if not target or not rule.is_on or rule.is_broken:
            return 0.0
        here, there = rule.ends(body, target)
        return rule.push(body, target, jobs.world).dot((there - here).normalized()) * body.mass
    if (found := jobs.cast.space.connections.joint((body.name, rule.name))) is None:
        return 0.0
    joint, constraints, _spans = found
    if rule.do in ("rod", "rope") and constraints[0].sign < 0:
        return constraints[0].force
    return joint_force(jobs.cast.space.world, joint)


def load_on(jobs: Jobs, pulley: Body) -> float:
    """The size of the sum of the pulls of the ropes that go over it."""
    total = CVector()
    for key, job in jobs.joints.items():
        if pulley.name in job.rule.over and (found := jobs.cast.space.connections.joint(key)):
            for pull in pulls_on(pulley, *found[1:]):
                total += pull.vector
    return total.length()


def pulls_on(
    body: Body, constraints: Sequence[Constraint], spans: Sequence[Span]
) -> Iterator[NamedForce]:
    """If this joint is a rope: each span pulls along itself, from where it leaves the rim."""
    for rope in (c for c in constraints if c.kind == ROPE):
        first, tension = rope.feature - constraints[0].feature, -rope.sign * rope.force
        label = _("Tension") if tension > 0 else _("Support")
        for span in spans[first : first + rope.span_count]:
            way = CVector(span.way_x, span.way_y)
            if span.a == body.number:
                at = body.place_of((span.a_x, span.a_y)) - way.rotated(90) * span.a_radius
                yield NamedForce(label, way * tension, at)
            if span.b == body.number:
                at = body.place_of((span.b_x, span.b_y)) - way.rotated(90) * span.b_radius
                yield NamedForce(label, way * -tension, at)


def contact_force_on(body: Body, c: Constraint, is_friction: bool) -> CVector:
    normal = CVector(c.normal_x, c.normal_y) * (1 if c.a == body.number else -1)
    return CVector(-normal.y, normal.x) * c.friction_force if is_friction else normal * c.force

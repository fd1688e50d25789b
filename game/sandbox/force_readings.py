"""The forces of joints and contacts, as the engine has last found them."""

from game.engine.constraints import ROPE, Constraint
from game.engine.joints import joint_force
from game.physics.vector import CVector
from game.rules import Spring
from game.rules.rule import Rule
from game.sandbox.body import Body
from game.sandbox.jobs import Jobs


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
            _joint, constraints, spans = found
            for rope in (c for c in constraints if c.kind == ROPE):
                first, tension = rope.feature - constraints[0].feature, -rope.sign * rope.force
                for span in spans[first : first + rope.span_count]:
                    way = (span.a == pulley.number) - (span.b == pulley.number)
                    total += CVector(span.way_x, span.way_y) * (way * tension)
    return total.length()


def contact_force_on(body: Body, c: Constraint, is_friction: bool) -> CVector:
    normal = CVector(c.normal_x, c.normal_y) * (1 if c.a == body.number else -1)
    return CVector(-normal.y, normal.x) * c.friction_force if is_friction else normal * c.force

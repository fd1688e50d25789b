"""The free-body diagram of a body: every force on it, by name, and where it acts."""

from collections.abc import Iterator

from game.engine.constraints import ANGLE, BRAKE, DISTANCE, MOTOR, ROPE, Constraint
from game.physics.vector import CVector
from game.rules import Fall
from game.sandbox.body import Body
from game.sandbox.force_readings import contact_force_on, pulls_on
from game.sandbox.run import Run
from game.sim.motion import NamedForce
from game.text.language import _


def forces_on(body: Body, run: Run) -> list[NamedForce]:
    """A body that is driven or fixed has none: nothing that it meets can move it."""
    if body.fixed or body.drive:
        return []
    world, centre = run.world, body.getXY()
    forces = [
        NamedForce(
            _("Gravity"), CVector(0, -world.up * world.gravity * body.mass), centre, "weight"
        ),
        NamedForce(_("Accelerate"), body.own_accel * body.mass, centre),
        *forces_met(body, run),
    ]
    least = 1e-9 * max(force.vector.length() for force in forces)
    kept = [force for force in forces if force.vector.length() > least]
    return kept if body.is_rigid else [force._replace(at=None) for force in kept]


def forces_met(body: Body, run: Run) -> list[NamedForce]:
    """Those of its rules, its contacts and its joints."""
    return [*_pushes(body, run), *_contacts(body, run), *_joints(body, run)]


def _pushes(body: Body, run: Run) -> Iterator[NamedForce]:
    for job in run.jobs.pushes:
        rule, is_pulled_back = job.rule, job.target is body and job.rule.pushes_back
        if (job.body is body or is_pulled_back) and not (job.body.is_gone or job.target.is_gone):
            if job in run.jobs.built_in or job.key in run.jobs.scripts:
                pushed = rule.push(job.body, job.target, run.world)
            else:
                pushed = run.jobs.last_push(job)
            force = CVector(*pushed) * (job.body.mass if job.body is body else -job.body.mass)
            at = body.place_of(rule.points()[job.body is not body])
            yield NamedForce(rule.label, force, at, "weight" if isinstance(rule, Fall) else "")


def _contacts(body: Body, run: Run) -> Iterator[NamedForce]:
    """The contacts along one face make one normal force, which acts at their centre of pressure."""
    faces: dict[tuple[int, float, float], list[Constraint]] = {}
    for number, _pair, owner in run.space.pairs_of(body):
        for c in run.space.contacts_of(number):
            if c.force > 0:
                x, y = contact_force_on(body, c, False).normalized()
                faces.setdefault((owner, round(x, 2), round(y, 2)), []).append(c)
    for contacts in faces.values():
        normal = friction = moment = CVector()
        for c in contacts:
            normal += contact_force_on(body, c, False)
            friction += contact_force_on(body, c, True)
            moment += _place_of(c, run) * c.force
        at = moment / sum(c.force for c in contacts)
        yield NamedForce(_("Normal force"), normal, at, "normal")
        yield NamedForce(_("Friction"), friction, at, "friction")


def _place_of(c: Constraint, run: Run) -> CVector:
    a = run.space.world.bodies[c.a]
    point = CVector(a.x + a.cos * c.a_x - a.sin * c.a_y, a.y + a.sin * c.a_x + a.cos * c.a_y)
    return point - CVector(c.normal_x, c.normal_y) * c.radius


def _joints(body: Body, run: Run) -> Iterator[NamedForce]:
    connections = run.space.connections
    for key, assembly in list(connections.assemblies.items()):
        if body.number not in assembly.bodies() or not (found := connections.joint(key)):
            continue
        joint, constraints, spans = found
        support = friction = motor = CVector()
        at = body.getXY()
        yield from pulls_on(body, constraints, spans)
        for c in constraints:
            if c.is_active and c.kind not in (ANGLE, ROPE):
                is_far_end = c.kind == DISTANCE and c.a != body.number
                at = body.place_of((c.b_x, c.b_y)) if is_far_end else _place_of(c, run)
                friction += contact_force_on(body, c, True)
                if c.role == MOTOR:
                    motor += contact_force_on(body, c, False)
                else:
                    support += contact_force_on(body, c, False)
        first_kind, is_pulling = constraints[0].kind, constraints[0].force > 0
        if joint.piece_count or not joint.is_link:
            yield NamedForce(_("Normal force"), support, at)
        else:
            yield NamedForce(
                _("Tension") if first_kind == DISTANCE and is_pulling else _("Support"), support, at
            )
        yield NamedForce(_("Friction"), friction, at, "friction")
        yield NamedForce(_("Brake") if first_kind == BRAKE else _("Motor"), motor, at)

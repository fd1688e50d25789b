"""The free-body diagram of a body: every force on it, by name."""

from game.physics.bonds import Bond
from game.physics.disc import vector
from game.sandbox.body import Body
from game.sandbox.run import Run
from game.sim.motion import Force
from game.text.language import _


def forces_on(body: Body, run: Run) -> list[Force]:
    """A body that is driven or fixed has none: nothing that it meets can move it."""
    if body.fixed or body.drive:
        return []
    world, jobs = run.world, run.jobs
    forces = [(_("Gravity"), complex(0, -world.up * world.gravity * body.mass))]
    for job in (*jobs.constant, *jobs.steady, *jobs.varying):
        force = complex(*job.rule.pushed) * job.body.mass
        if job.body is body:
            forces.append((job.rule.label, force))
        elif job.target is body and job.rule.pushes_back:
            forces.append((job.rule.label, -force))
    forces += [(_("Brake"), g.accel * body.mass) for g in run.space.grips if g.disc is body]
    for bond in run.space.all_bonds():
        if body in (bond.a, bond.b):
            forces += _of_bond(bond, 1 if bond.a is body else -1, bool(run.space.smooth_span))
    least = 1e-9 * max(abs(force) for _label, force in forces)
    return [Force(name, vector(f)) for name, f in forces if abs(f) > least]


def _of_bond(bond: Bond, sign: int, is_smooth: bool) -> list[tuple[str, complex]]:
    """Its force is the mean of the last sub-step, so one that is changing has gone on a little."""
    force = sign * (bond.force + (bond.trend / 2 if is_smooth and bond.is_curved else 0))
    if bond.kind == "contact":
        along, across = force.real * bond.normal, force.imag * bond.normal * 1j
        return [(_("Normal force"), along), (_("Friction"), across)]
    is_pulling = bond.kind != "weld" and bond.force.real < 0
    return [(_("Tension") if is_pulling else _("Support"), force * bond.normal)]

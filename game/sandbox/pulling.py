"""A hand that pulls a running body by one point, as a joint, so that the rest is pushed aside."""

from game.engine import assemblies
from game.physics.vector import CVector
from game.sandbox.body import Body
from game.sandbox.jobs import Jobs
from game.sim.inputs import Grip

_KEY = ("(hand)",)
_EASING = 0.35  # of the way to the pointer, in each frame
_FASTEST = 16  # px/frame
_STRONGEST = 6  # px/frame², for the body and all that is joined to it
_SPIN_KEPT = 0.8  # from one frame to the next, so that what dangles comes to rest


def pull(jobs: Jobs, body: Body, grip: Grip) -> None:
    """For one frame."""
    world = jobs.world
    gap = CVector(*grip.to) - body.place_of(grip.point)
    velocity = (gap * _EASING).limited(_FASTEST * grip.pixel) / world.step
    force = _load(jobs, body) * _STRONGEST * grip.pixel / world.step**2
    ends = world.end(body, grip.point), world.end(None)
    if body.is_rigid:
        body.setSpin(body.getSpin() * _SPIN_KEPT)
    made_from = grip, world.time
    jobs.connecting.joint(_KEY, made_from, lambda: assemblies.grab(*ends, velocity, force))


def _load(jobs: Jobs, body: Body) -> float:
    """Its mass, and that of everything that its joints would drag along."""
    joined: dict[Body, list[Body]] = {}
    for job in jobs.joints.values():
        joined.setdefault(job.body, []).append(job.target)
        joined.setdefault(job.target, []).append(job.body)
    found = [body]
    for one in found:
        found += [
            b for b in dict.fromkeys(joined.get(one, ())) if b.is_movable() and b not in found
        ]
    return sum(one.mass for one in found)

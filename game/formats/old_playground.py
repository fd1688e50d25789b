"""The playground in format 1, where [[object]] added a mover by its kind. These become bodies."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from game.rules.rule import POINTER
from game.sandbox import editing
from game.sandbox.names import Names
from game.sandbox.world import BodyPlan, World
from game.sim.placement import Placement
from game.sim.setup import Setup

PLAYGROUND = "playground"
# Each kind is also the name of a body of the playground.
KINDS = ("platinum", "gold", "red", "car", "projectile", "flyer", "master", "dragon")


def migrated(playground: Setup, placed: Sequence[Placement]) -> Setup:
    world = playground.world
    assert isinstance(world, World)
    taken = {placement.name for placement in placed if placement.kind}
    for word in sorted(taken & Names(world).things.keys()):  # their names come before ours
        world = editing.rename(world, word, editing.fresh_name(world, word, taken))
    bodies = {body.name: body for body in world.bodies}
    models, kinds = dict(bodies), {kind: kind for kind in KINDS}
    taken |= Names(world).things.keys()
    gun_names = (name for n in itertools.count(2) if (name := f"cannon{n}") not in taken)
    for placement in placed:
        if placement.removed:
            kinds.pop(placement.name, None)
        else:
            kind = kinds[placement.name] = placement.kind or placement.name
            if kind == "projectile":  # its cannon is now a body, which goes where it was put
                placement = replace(placement, vx=0, vy=0)
                gun = models[str(models[kind].rules[0].to)]
                if placement.kind:
                    gun = replace(gun, name=next(gun_names), rules=())
                bodies[placement.name] = _aimed(_put(models[kind], placement), gun.name)
                bodies[gun.name] = _put(gun, replace(placement, name=gun.name))
            else:
                bodies[placement.name] = _put(models[kind], placement)
    # Dragons queue up behind the master who was added before them.
    leader = next((name for name, kind in kinds.items() if kind == "master"), None)
    for name, kind in kinds.items():
        if kind == "dragon":
            bodies[name] = _aimed(bodies[name], leader or POINTER)
        if kind in ("master", "dragon"):
            leader = name
    world = editing.delete(editing.put(world, *bodies.values()), set(KINDS) - kinds.keys())
    return replace(playground, world=world)


def _put(model: BodyPlan, placement: Placement) -> BodyPlan:
    values = {**model.values, "x": placement.x, "y": placement.y}
    if placement.kind and "vx" in values:  # an added ship sets out to the right
        values |= {"vx": 2, "vy": 0, "heading": 0}
    if placement.vx or placement.vy:
        values |= {"vx": placement.vx, "vy": placement.vy}
    return replace(model, name=placement.name, values=values)


def _aimed(body: BodyPlan, to: str) -> BodyPlan:
    return replace(body, rules=(replace(body.rules[0], to=to), *body.rules[1:]))

"""Short ways to write a world, and to run it."""

from game import Inputs, Sandbox
from game.engine.outlines import centroid
from game.sandbox.check import check_world
from game.sandbox.world import BodyPlan, MeasurePlan, RulePlan, TouchPlan, WallPlan, World
from game.sim.expressions import expression


def rule(do, to=None, what="", only_while="", over=(), **values):
    if do == "formula":
        return RulePlan(do, condition=only_while, formulas=values)
    return RulePlan(do, values, to, what, only_while, over=tuple(over))


def body(name, *rules, look="ball", tags=(), template=False, shape="", points=(), **values):
    return BodyPlan(name, look, tuple(tags), values, rules, template, shape, tuple(points))


def disc(name, *rules, **values):
    return body(name, *rules, shape="disc", **values)


def block(name, *rules, **values):
    return body(name, *rules, look="block", shape="box", **values)


def plate(name, corners, *rules, **values):
    """A polygon whose corners are at these places in the world."""
    x, y = centroid(corners)
    return body(name, *rules, look="block", shape="polygon", points=corners, x=x, y=y, **values)


def ball(name, *rules, **values):
    return body(name, *rules, solid=True, **values)


def wall(name, *points, tags=(), **values):
    return WallPlan(name, points, tuple(tags), values)


def box(width, height, **values):
    return wall("box", (0, 0), (width, 0), (width, height), (0, height), (0, 0), **values)


def measure(name, read, when="", nth=1):
    return MeasurePlan(name, read, when, nth)


def touch(who, meets, *then, points=0):
    return TouchPlan(who, meets, then, points)


def world(units, *parts, grid=None, challenge=None, **values):
    def of(kind):
        return tuple(part for part in parts if isinstance(part, kind))

    plan = World(
        units,
        values,
        bodies=of(BodyPlan),
        walls=of(WallPlan),
        touches=of(TouchPlan),
        measures=of(MeasurePlan),
        grid=grid,
        challenge=challenge,
    )
    check_world(plan)
    return plan


def metres(*parts, **values):
    return Sandbox(world=world("metres", *parts, **values))


def pixels(*parts, **values):
    return Sandbox(world=world("pixels", *parts, **values))


def run(scene, frames, inputs=None):
    for _frame in range(frames):
        scene.advance(inputs or Inputs())
    return scene


def read(scene, *texts):
    """The values of expressions, or of measures."""
    values = tuple(expression(text).value(scene.running.readings) for text in texts)
    return values if len(values) > 1 else values[0]


def motion(scene, name):
    mover = scene.objects[name]
    return (*mover.getXY(), *mover.getVelXY())

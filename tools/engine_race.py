"""A step of the engine beside Pymunk's and Box2D v3's, with nothing drawn.

Each has the same bodies, works on one core, and lets nothing sleep.
"""

import math
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import pyb2d3
import pymunk

from game import FPS, WORLD_HEIGHT, WORLD_WIDTH, Sandbox
from game.sandbox.world import RulePlan, World
from tools.crowds import CORNERS, FRICTION, GRAVITY, SIZE, Heap, discs, heap, pyramid, scattered
from tools.spread import ratios, spread

_ROUNDS = 3
_HEAP_FRAMES, _GAS_FRAMES = 300, 100
_PULL = 2e-5  # of the spring that ties each disc of the gas to the middle
_MIDDLE = WORLD_WIDTH / 2, WORLD_HEIGHT / 2

Step = Callable[[], object]


def race() -> dict[str, object]:
    figures: dict[str, object] = {}
    heaps = {"discs": heap("disc", 3000), "boxes": heap("box", 1000), "pyramid": pyramid(20)}
    for name, bodies in heaps.items():
        ours, pymunks, box2ds = _in_turns(
            _HEAP_FRAMES,
            partial(with_ours, bodies.as_world()),
            partial(heap_with_pymunk, bodies),
            partial(heap_with_box2d, bodies),
        )
        figures[name] = spread(ours, 2)
        figures[f"{name} against Pymunk"] = spread(ratios(ours, pymunks), 2)
        figures[f"{name} against Box2D"] = spread(ratios(ours, box2ds), 2)
    gas = discs(1000, RulePlan("spring", {"stiffness": _PULL}, _MIDDLE))
    ours, pymunks = _in_turns(_GAS_FRAMES, partial(with_ours, gas), partial(gas_with_pymunk, 1000))
    figures["gas"] = spread(ours, 2)
    figures["gas against Pymunk"] = spread(ratios(ours, pymunks), 2)
    return figures


def with_ours(world: World) -> Step:
    scene = Sandbox(world=world)
    scene.running.space.world.clock.can_sleep = False
    return scene.advance


def heap_with_pymunk(bodies: Heap) -> Step:
    space = pymunk.Space()
    space.gravity, space.collision_slop = (0, -GRAVITY), SIZE / 100
    for place in bodies.places:
        body = pymunk.Body()
        body.position = place
        shape: pymunk.Shape
        if bodies.shape == "disc":
            shape = pymunk.Circle(body, SIZE / 2)
        else:
            shape = pymunk.Poly.create_box(body, (SIZE, SIZE))
        shape.mass = 1
        space.add(body, shape)
    for start, end in pairwise(bodies.walls):
        space.add(pymunk.Segment(space.static_body, start, end, 0))
    for one in space.shapes:
        one.friction = math.sqrt(FRICTION)  # it multiplies those of the two
    return partial(space.step, 1 / FPS)


def heap_with_box2d(bodies: Heap) -> Step:
    """With its usual four sub-steps."""
    world = pyb2d3.World(gravity=(0, -GRAVITY))
    world.sleeping_enabled = False
    surface = pyb2d3.shape_def(material=pyb2d3.surface_material(friction=FRICTION))
    is_disc = bodies.shape == "disc"
    shape = pyb2d3.circle(radius=SIZE / 2) if is_disc else pyb2d3.box(SIZE / 2, SIZE / 2)
    for place in bodies.places:
        world.create_dynamic_body(position=place).create_shape(surface, shape)
    ground = world.create_static_body()
    for start, end in pairwise(bodies.walls):
        ground.create_shape(surface, pyb2d3.segment(start, end))
    return partial(world.step, 1 / FPS, 4)


def gas_with_pymunk(count: int) -> Step:
    """The same spring on each disc, as a force set from Python before each step."""
    (balls, size), space = scattered(count), pymunk.Space()
    bodies = [pymunk.Body(1, math.inf) for _ball in balls]
    for body, ball in zip(bodies, balls, strict=True):
        body.position, body.velocity = (ball.x, ball.y), (ball.vx, ball.vy)
        space.add(body, pymunk.Circle(body, size / 2))
    for start, end in pairwise(CORNERS):
        space.add(pymunk.Segment(space.static_body, start, end, 0))
    for shape in space.shapes:
        shape.elasticity = 1
    middle = pymunk.Vec2d(*_MIDDLE)

    def step() -> None:
        for body in bodies:
            body.force = (middle - body.position) * _PULL
        space.step(1)

    return step


def _in_turns(frames: int, *makers: Callable[[], Step]) -> list[list[float]]:
    """For each maker, the mean step of each round, in milliseconds."""
    rounds = [[_mean_step(make(), frames) for make in makers] for _round in range(_ROUNDS)]
    return [list(times) for times in zip(*rounds, strict=True)]


def _mean_step(step: Step, frames: int) -> float:
    start = time.process_time()
    for _frame in range(frames):
        step()
    return 1000 * (time.process_time() - start) / frames

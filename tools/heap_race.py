"""How fast heaps land, beside Pymunk. Both have the same bodies, and neither lets any sleep."""

import math
import random
import time
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import pymunk

from game import Sandbox
from game.sandbox.world import BodyPlan, WallPlan, World
from game.sim.constant import Value
from tools.spread import ratios, spread

_SIZE, _SPACING = 0.5, 0.6  # metres
_GRAVITY, _FRICTION = 9.8, 0.6
_FRAMES, _ROUNDS = 300, 3


class Heap(NamedTuple):
    shape: str
    places: list[tuple[float, float]]
    walls: tuple[tuple[float, float], ...]


def race() -> dict[str, object]:
    figures: dict[str, object] = {}
    heaps = {"3000 discs": heap("disc", 3000), "1000 boxes": heap("box", 1000)}
    for name, bodies in (heaps | {"a pyramid of 210 boxes": pyramid(20)}).items():
        ours, theirs = _in_turns((with_ours, bodies), (with_pymunk, bodies))
        figures[f"{name}, ms a step"] = spread(ours, 2)
        figures[f"{name}, times Pymunk's time"] = spread(ratios(ours, theirs), 2)
    few, many = _in_turns((with_ours, heap("disc", 500)), (with_ours, heap("disc", 5000)))
    return figures | {"5000 discs, times the time of 500": spread(ratios(many, few), 1)}


def heap(shape: str, count: int) -> Heap:
    """In loose rows, three times as wide as they are high, over the floor of a box."""
    columns, dice = round(math.sqrt(3 * count)), random.Random(1)
    places = [
        ((n % columns + 0.5) * _SPACING + dice.uniform(-0.04, 0.04), (n // columns + 1) * _SPACING)
        for n in range(count)
    ]
    width = columns * _SPACING
    return Heap(shape, places, ((0, width), (0, 0), (width, 0), (width, width)))


def pyramid(rows: int) -> Heap:
    places = [
        ((n + row / 2) * _SIZE * 1.05, (row + 0.5) * _SIZE)
        for row in range(rows)
        for n in range(rows - row)
    ]
    return Heap("box", places, ((-50, 0), (50, 0)))


def world_of(bodies: Heap) -> World:
    sides = ("size",) if bodies.shape == "disc" else ("width", "height")
    values: dict[str, Value] = {"friction": _FRICTION, "restitution": 0}
    values |= dict.fromkeys(sides, _SIZE)
    plans = tuple(
        BodyPlan(f"b{n}", values={"x": x, "y": y, **values}, shape=bodies.shape)
        for n, (x, y) in enumerate(bodies.places)
    )
    walls = (WallPlan("box", bodies.walls),)
    return World("metres", {"gravity": _GRAVITY}, bodies=plans, walls=walls)


def with_ours(bodies: Heap) -> Callable[[], object]:
    scene = Sandbox(world=world_of(bodies))
    scene.running.space.world.clock.can_sleep = False
    return scene.advance


def with_pymunk(bodies: Heap) -> Callable[[], object]:
    space = pymunk.Space()
    space.gravity, space.collision_slop = (0, -_GRAVITY), _SIZE / 100
    for place in bodies.places:
        body = pymunk.Body()
        body.position = place
        is_disc = bodies.shape == "disc"
        shape = (
            pymunk.Circle(body, _SIZE / 2)
            if is_disc
            else pymunk.Poly.create_box(body, (_SIZE, _SIZE))
        )
        shape.mass = 1
        space.add(body, shape)
    for start, end in pairwise(bodies.walls):
        space.add(pymunk.Segment(space.static_body, start, end, 0))
    for one in space.shapes:
        one.friction = math.sqrt(_FRICTION)  # it multiplies those of the two
    return lambda: space.step(1 / 60)


def _in_turns(*runners: tuple[Callable[[Heap], Callable[[], object]], Heap]) -> list[list[float]]:
    rounds = [[_mean_step(make(bodies)) for make, bodies in runners] for _round in range(_ROUNDS)]
    return [list(times) for times in zip(*rounds, strict=True)]


def _mean_step(step: Callable[[], object]) -> float:
    start = time.process_time()
    for _frame in range(_FRAMES):
        step()
    return 1000 * (time.process_time() - start) / _FRAMES

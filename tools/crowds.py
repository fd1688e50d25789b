"""The large worlds that the benchmark times. Each function makes one of any size."""

import math
import random
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game import WORLD_HEIGHT, WORLD_WIDTH
from game.sandbox.world import BodyPlan, RulePlan, WallPlan, World
from game.sim.constant import Value

SIZE, GRAVITY, FRICTION = 0.5, 9.8, 0.6  # of a heap, in metres
_SPACING = 0.6  # metres
_COVERED = 0.15  # of the box, however many discs there are
_SPEED = 0.2  # of a diameter in a frame, at most, along each axis
CORNERS = ((0, 0), (WORLD_WIDTH, 0), (WORLD_WIDTH, WORLD_HEIGHT), (0, WORLD_HEIGHT), (0, 0))


class Heap(NamedTuple):
    shape: str
    places: list[tuple[float, float]]
    walls: tuple[tuple[float, float], ...]

    def as_world(self) -> World:
        sides = ("size",) if self.shape == "disc" else ("width", "height")
        values: dict[str, Value] = {"friction": FRICTION, "restitution": 0}
        values |= dict.fromkeys(sides, SIZE)
        plans = tuple(
            BodyPlan(f"b{n}", values={"x": x, "y": y, **values}, shape=self.shape)
            for n, (x, y) in enumerate(self.places)
        )
        walls = (WallPlan("box", self.walls),)
        return World("metres", {"gravity": GRAVITY}, bodies=plans, walls=walls)


def heap(shape: str, count: int) -> Heap:
    """In loose rows, three times as wide as they are high, over the floor of a box."""
    columns, dice = round(math.sqrt(3 * count)), random.Random(1)
    places = [
        ((n % columns + 0.5) * _SPACING + dice.uniform(-0.04, 0.04), (n // columns + 1) * _SPACING)
        for n in range(count)
    ]
    width = columns * _SPACING
    return Heap(shape, places, ((0, width / 2), (0, 0), (width, 0), (width, width / 2)))


def pyramid(rows: int) -> Heap:
    places = [
        ((n + row / 2) * SIZE * 1.05, (row + 0.5) * SIZE)
        for row in range(rows)
        for n in range(rows - row)
    ]
    return Heap("box", places, ((-50, 0), (50, 0)))


def boxes(count: int) -> World:
    return heap("box", count).as_world()


@dataclass(slots=True)
class Ball:
    x: float
    y: float
    vx: float
    vy: float


def scattered(count: int) -> tuple[list[Ball], float]:
    """Discs all over the screen, none touching; and their diameter."""
    size = math.sqrt(4 * _COVERED * WORLD_WIDTH * WORLD_HEIGHT / math.pi / count)
    columns = math.ceil(math.sqrt(count * WORLD_WIDTH / WORLD_HEIGHT))
    wide, high = WORLD_WIDTH / columns, WORLD_HEIGHT / math.ceil(count / columns)
    speed = partial(random.Random(1).uniform, -_SPEED * size, _SPEED * size)
    places = (((n % columns + 0.5) * wide, (n // columns + 0.5) * high) for n in range(count))
    return [Ball(x, y, speed(), speed()) for x, y in places], size


def discs(count: int, *rules: RulePlan, gravity: float = 0, **values: Value) -> World:
    balls, size = scattered(count)
    values |= {"size": size, "solid": True}
    bodies = tuple(
        BodyPlan(
            f"d{n}", values={"x": b.x, "y": b.y, "vx": b.vx, "vy": b.vy, **values}, rules=rules
        )
        for n, b in enumerate(balls)
    )
    return World(values={"gravity": gravity}, bodies=bodies, walls=(WallPlan("box", CORNERS),))


def boids(count: int) -> World:
    rules = RulePlan("flock", {"range": 24}, "bird"), RulePlan("cruise")
    places = enumerate(scattered(count)[0])
    values = ({"x": b.x, "y": b.y, "heading": n * 137.5, "size": 10} for n, b in places)
    plans = (
        BodyPlan(f"b{n}", "whelp", ("bird",), {**own, "edge": "wrap"}, rules)
        for n, own in enumerate(values)
    )
    return World(bodies=tuple(plans))


def stars(count: int, units: str = "metres") -> World:
    """A turning disc of equal masses. Each attracts all the others."""
    in_metres = units == "metres"
    (x, y), radius = ((0, 0), 10.0) if in_metres else ((WORLD_WIDTH / 2, WORLD_HEIGHT / 2), 160.0)
    strength, plans = 100 / count, []  # in both, the rim goes round in about 20 s
    for n in range(count):
        share, angle = (n + 0.5) / count, n * math.radians(137.5)  # as a sunflower's seeds lie
        distance = radius * math.sqrt(share)
        speed = math.sqrt(strength * count * share / distance)
        cos, sin = math.cos(angle), math.sin(angle)
        values = {"x": x + distance * cos, "y": y + distance * sin, "size": radius / 50}
        values |= {"vx": -speed * sin, "vy": speed * cos}
        rule = RulePlan("attract", {"strength": strength}, "star")
        plans.append(BodyPlan(f"s{n}", "ball", ("star",), values, (rule,)))
    return World(units, bodies=tuple(plans))


def cloth(count: int) -> World:
    """A square of knots, each on springs to its neighbours, that hangs from its top row."""
    side, gap, plans = round(math.sqrt(count)), 0.25, []
    spring: dict[str, Value] = {"stiffness": 100, "length": gap, "damping": 0.1}
    for row in range(side):
        for column in range(side):
            neighbours = [f"k{row - 1}_{column}"] if row else []
            neighbours += [f"k{row}_{column - 1}"] if row and column else []
            values: dict[str, Value] = {"x": column * gap, "y": -row * gap, "vx": row / side}
            values |= {"mass": 0.05, "size": 0.08, "fixed": row == 0}
            rules = tuple(RulePlan("spring", spring, name) for name in neighbours)
            plans.append(BodyPlan(f"k{row}_{column}", "ball", (), values, rules))
    return World("metres", {"gravity": GRAVITY}, bodies=tuple(plans))

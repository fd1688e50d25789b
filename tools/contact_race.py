"""How fast worlds run: colliding discs against the textbook's way and Pymunk, boids, and a pile.

Every runner has the same discs, at the same places and speeds, in the same box.
"""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise

import pygame
import pymunk

from game import WORLD_HEIGHT, WORLD_WIDTH, Sandbox
from game.formats.settings import UserSettings
from game.gfx import compat, sprites
from game.loop import one_frame
from game.sandbox.world import BodyPlan, RulePlan, WallPlan, World
from game.sim.constant import Value
from game.sim.setup import Setup
from game.ui.window import Window
from tools.spread import ratios, spread

FRAME = 1000 / 60  # ms
_COVERED = 0.15  # of the box, however many discs there are
_SPEED = 0.2  # of a diameter in a frame, at most, along each axis
_PULL = 2e-5  # of the spring that ties each disc to the middle
_MIDDLE = WORLD_WIDTH / 2, WORLD_HEIGHT / 2
_CORNERS = ((0, 0), (WORLD_WIDTH, 0), (WORLD_WIDTH, WORLD_HEIGHT), (0, WORLD_HEIGHT), (0, 0))
_FRAMES = 30  # in a timing of the window, which so has one snapshot for rewind in it
_STEPS = 10  # in a timing of the engine alone
_SIZING_ROUNDS, _ROUNDS = 2, 5

Frame = Callable[[], object]


@dataclass(slots=True)
class Ball:
    x: float
    y: float
    vx: float
    vy: float


def race() -> dict[str, object]:
    window = Window(UserSettings(size="1280x720"))
    # Each round corrects the count by the time it took: with all pairs, by its square root.
    held = {"textbook": [300], "ours": [600]}
    for _round in range(_SIZING_ROUNDS + _ROUNDS):
        for name, runner, power in (("textbook", textbook, 0.5), ("ours", ours, 1)):
            share = FRAME / milliseconds(runner(window, held[name][-1]))
            held[name].append(round(held[name][-1] * share**power))
    theirs, own = held["textbook"][-_ROUNDS:], held["ours"][-_ROUNDS:]
    flock = [milliseconds(_in_window(window, boids(500))) for _round in range(_ROUNDS)]
    pygame.display.quit()
    spring = RulePlan("spring", {"stiffness": _PULL}, _MIDDLE)
    steps, peers = _in_turns(lambda: _step(discs(1000, spring)), lambda: with_pymunk(1000))
    few, many = _in_turns(lambda: _step(discs(500)), lambda: _step(discs(5000)))
    heap = pile(100)
    moving, resting = _in_turns(lambda: _step(discs(100)), lambda: heap)
    return {
        "textbook discs at 60 FPS": spread(theirs, -1),
        "our discs at 60 FPS": spread(own, -1),
        "times the textbook": spread(ratios(own, theirs), 2),
        "1000 with a rule, ms": spread(steps, 1),
        "1000 with a rule, times Pymunk's time": spread(ratios(steps, peers), 2),
        "500 boids in the window, ms": spread(flock, 1),
        "500 discs, ms a step": spread(few, 1),
        "5000 discs, times the time of 500": spread(ratios(many, few), 1),
        "a pile at rest, % of as many moving": spread(
            [100 * r for r in ratios(resting, moving)], 0
        ),
    }


def milliseconds(frame: Frame, frames: int = _FRAMES) -> float:
    for _frame in range(frames // 2):
        frame()
    start = time.process_time()
    for _frame in range(frames):
        frame()
    return 1000 * (time.process_time() - start) / frames


def _in_turns(*makers: Callable[[], Frame]) -> list[list[float]]:
    rounds = [[milliseconds(make(), _STEPS) for make in makers] for _round in range(_ROUNDS)]
    return [list(times) for times in zip(*rounds, strict=True)]


def scattered(count: int) -> tuple[list[Ball], float]:
    """The discs, none touching, and their diameter."""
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
    return World(values={"gravity": gravity}, bodies=bodies, walls=(WallPlan("box", _CORNERS),))


def boids(count: int) -> World:
    rules = RulePlan("flock", {"range": 24}, "bird"), RulePlan("cruise")
    places = enumerate(scattered(count)[0])
    values = ({"x": b.x, "y": b.y, "heading": n * 137.5, "size": 10} for n, b in places)
    plans = (
        BodyPlan(f"b{n}", "whelp", ("bird",), {**own, "edge": "wrap"}, rules)
        for n, own in enumerate(values)
    )
    return World(bodies=tuple(plans))


def pile(count: int) -> Frame:
    scene = Sandbox(world=discs(count, gravity=0.2, restitution=0.2, friction=0.5))
    while (
        any(body.state.is_awake for body in scene.running.cast.bodies.values())
        and scene.frame < 2000
    ):
        scene.advance()
    return scene.advance


# The runners.


def _step(world: World) -> Frame:
    return Sandbox(world=world).advance


def _in_window(window: Window, world: World) -> Frame:
    """The real loop: events, the step, its recording for rewind, the panels and the flip."""
    window.app.open(Setup(Sandbox, world=world, show=()))
    return partial(one_frame, window)


def ours(window: Window, count: int) -> Frame:
    return _in_window(window, discs(count))


def textbook(window: Window, count: int) -> Frame:
    """An object for each disc, every pair tested, and the same sprite as ours drawn for each."""
    (balls, size), surface = scattered(count), window.app.shell.screen.surface
    scale, radius = surface.get_height() / WORLD_HEIGHT, size / 2
    picture = compat.load_image(sprites.picture_at("ball", 0), round(size * scale)).convert_alpha()

    def frame() -> None:
        pygame.event.pump()
        for ball in balls:
            ball.x += ball.vx
            ball.y += ball.vy
            if not radius < ball.x < WORLD_WIDTH - radius:
                ball.vx = math.copysign(ball.vx, _MIDDLE[0] - ball.x)
            if not radius < ball.y < WORLD_HEIGHT - radius:
                ball.vy = math.copysign(ball.vy, _MIDDLE[1] - ball.y)
        for a, b in combinations(balls, 2):
            dx, dy = b.x - a.x, b.y - a.y
            if (squared := dx * dx + dy * dy) < size * size and squared:
                share = min((b.vx - a.vx) * dx + (b.vy - a.vy) * dy, 0) / squared
                a.vx, a.vy = a.vx + share * dx, a.vy + share * dy
                b.vx, b.vy = b.vx - share * dx, b.vy - share * dy
        surface.fill("black")
        for ball in balls:
            surface.blit(picture, ((ball.x - radius) * scale, (ball.y - radius) * scale))
        pygame.display.flip()

    return frame


def with_pymunk(count: int) -> Frame:
    """The same spring on each, as a force set from Python before each step."""
    (balls, size), space = scattered(count), pymunk.Space()
    bodies = [pymunk.Body(1, math.inf) for _ball in balls]
    for body, ball in zip(bodies, balls, strict=True):
        body.position, body.velocity = (ball.x, ball.y), (ball.vx, ball.vy)
        space.add(body, pymunk.Circle(body, size / 2))
    for start, end in pairwise(_CORNERS):
        space.add(pymunk.Segment(space.static_body, start, end, 0))
    for shape in space.shapes:
        shape.elasticity = 1
    middle = pymunk.Vec2d(*_MIDDLE)

    def frame() -> None:
        for body in bodies:
            body.force = (middle - body.position) * _PULL
        space.step(1)

    return frame

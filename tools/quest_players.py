"""A three-star way through each level. After a change to the engine, record the proofs again:

python -m tools.quest_players [KEY ...]
"""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from game import CVector, Inputs
from game.formats.shipped import find_setup, world_paths
from game.physics.easing import eased
from game.physics.game_object import CGameObject
from game.quest import LEVELS, Level, boss, glitches
from game.sandbox import proof
from game.sandbox.parts import Part
from game.sandbox.world import Place, Values
from game.sim.setup import Setup
from tools.machines import write_proof
from tools.solutions import ways_through

Moves = Iterator[Inputs]  # one for each frame
WAIT, FIRE = Inputs(), Inputs(action=True)
LONGEST = 2700  # frames; a script that takes longer has lost its way


class Solution(NamedTuple):
    script: Callable[[Any], Moves] = lambda _scene: iter(())
    powers: Values = {}
    parts: Sequence[Part] = ()

    def play(self, setup: Setup, frames: int = LONGEST) -> proof.Proof:
        started: list[Moves] = []

        def player(scene: Any) -> Inputs:
            started[:] = started or [self.script(scene)]
            return next(started[0], WAIT)

        return proof.record(setup, player, self.powers, self.parts, frames)


def walls(*ends: tuple[float, float, float, float]) -> list[Part]:
    return [Part("wall", each[:2], each[2:]) for each in ends]


def placed(kind: str, *places: Place) -> list[Part]:
    return [Part(kind, place) for place in places]


def at(scene: Any, word: str) -> CVector:
    first: CGameObject = scene.named(word)[0]
    return first.getXY()


def hold(frames: int, inputs: Inputs = WAIT) -> Moves:
    return iter([inputs] * frames)


def tune(scene: Any, owner: str, **values: float) -> None:
    for key, value in values.items():
        scene.change_constant(f"{owner}.{key}", value)


def shoot(scene: Any, shot: str, place: Place | None = None) -> Moves:
    """Fire, and watch until the shot is gone."""
    pointer = CVector(*place) if place else None
    yield from hold(12, Inputs(pointer))
    yield Inputs(pointer, action=True)
    while scene.named(shot):
        yield WAIT


def walk(scene: Any, name: str, *places: Place) -> Moves:
    for place in places:
        while math.dist(at(scene, name), place) > 3:
            yield Inputs(CVector(*place))


def gems(scene: Any) -> Moves:
    lake = CVector(320, 180)
    while scene.score < 23 or scene.frame < 500:
        dragon = at(scene, "dragon")
        ashore = [g.getXY() for g in scene.named("gem") if math.dist(g.getXY(), lake) > 80]
        yield Inputs(min(ashore, key=lambda gem: math.dist(gem, dragon), default=None))
    while True:  # round and round the shore; a looser dragon takes a smaller circle
        tune(scene, "dragon", divisor=80 if scene.named("ring") else 30)
        for _frame in range(30):
            yield Inputs(lake + (at(scene, "master") - lake).rotated(20).withLength(105))


def traffic(scene: Any) -> Moves:
    def cross(*places: Place) -> Moves:
        for place in places:
            while not is_clear(CVector(*place)):
                yield WAIT
            yield from walk(scene, "master", place)

    def is_clear(goal: CVector) -> bool:
        here, hub = at(scene, "master"), at(scene, "nest")
        for t in range(0, int((goal - here).length() / 4) + 8, 2):
            later = [s.getXY() + s.getVelXY() * t for s in scene.named("ship")]
            later += [hub + (c.getXY() - hub).rotated(0.573 * t) for c in scene.named("car")]
            if any(math.dist(here + (goal - here).limited(4 * t), each) < 36 for each in later):
                return False
        return True

    for radius in (80, 140):
        tune(scene, "car", radius=radius)
        yield from hold(130)
    tune(scene, "car", radius=110)
    for detour in ([(490, 178), (530, 109)], [(490, 178), (570, 293)], []):
        yield from cross((150, 180), (243, 180), (330, 180))
        tune(scene, "car", radius=120 if not detour or detour[1][1] < 200 else 95)
        yield from cross(*detour, (490, 178), (330, 180), (243, 180), (150, 180), (50, 180))
        yield from hold(15)


def wall(scene: Any) -> Moves:
    for angle, speed in WALL:
        tune(scene, "cannon", angle=angle, speed=speed)
        yield from shoot(scene, "fireball")


WALL = ((45, 5.3), (65, 8.3), (55, 9.6), (72, 12), (55, 11.1))


def lead(scene: Any) -> Moves:
    shot_at = set()
    while True:
        for ship in scene.named("raider"):
            t = scene.constant_value("cannon.lob")
            aim = ship.getXY() + ship.getVelXY() * t + ship.getAccelXY() * (t * t / 2)
            if aim.x < 430 and ship not in shot_at:
                shot_at.add(ship)
                yield Inputs(aim)
                yield Inputs(aim, action=True)
        yield WAIT


def rings(scene: Any) -> Moves:
    for x1, y1, x2, y2 in ((150, 60, 490, 60), (200, 310, 440, 310), (330, 30, 330, 320)):
        tune(scene, "flyer", p1_x=x1, p1_y=y1, p2_x=x2, p2_y=y2)
        yield from hold(333)


def crates(scene: Any) -> Moves:
    """Jump so that the top of the jump is over the middle of what comes next."""
    while True:
        is_a_row = 1300 < scene.frame < 1800
        height, gravity = (160, 0.2) if is_a_row else (160, 0.4) if scene.frame > 600 else (70, 0.4)
        ahead = sorted(c.getX() - 130 for c in scene.named("crate") if c.getX() > 130)
        near = [x for x in ahead if x < ahead[0] + 200]
        if near and (near[0] + near[-1]) / 2 < 3 * math.sqrt(2 * height / gravity):
            tune(scene, "master", jump_height=height, gravity=gravity)
            yield FIRE
            yield from hold(round(math.sqrt(8 * height / gravity)))
        yield WAIT


def ice(scene: Any) -> Moves:
    ship = scene.objects["ship"]
    flights = (
        ((70, 225), (250, 225), (250, 330)),
        ((260, 240), (420, 240), (430, 170), (540, 170), (540, 240)),
        ((520, 150), (400, 235), (260, 235), (220, 100), (90, 100), (90, 160)),
    )
    for left, flight in zip((3, 2, 1), flights, strict=True):
        for place in flight:
            while len(scene.named("flag")) == left and math.dist(ship.getXY(), place) > 18:
                gap = CVector(*place) - ship.getXY()
                wanted = CVector(gap.x / 20, min(gap.y / 20, 1.1)).limited(2.5) - ship.getVelXY()
                sideways = math.copysign(abs(wanted.x) > 0.15, wanted.x)
                yield Inputs(steer=CVector(sideways, -(wanted.y < -0.1)))


def bank(*aims: Place) -> Callable[[Any], Moves]:
    return lambda scene: (move for aim in aims for move in shoot(scene, "shot", aim))


def let_go(frame: int) -> Callable[[Any], Moves]:
    return lambda _scene: iter([WAIT] * frame + [FIRE])


def nudge(scene: Any) -> Moves:
    """Hit each egg on the side that is away from the nest."""
    while eggs := scene.named("egg"):
        egg = min((each.getXY() for each in eggs), key=lambda place: place.x)
        yield from shoot(scene, "stone", egg + (egg - at(scene, "nest")).withLength(29))


def herd(scene: Any) -> Moves:
    """Stay behind the dove that has the farthest to go, round the hedge."""
    yield from hold(40)
    while doves := [each.getXY() for each in scene.named("dove")]:
        last = min(doves, key=lambda place: place.x - place.y * (place.x > 370))
        way = at(scene, "pen") if last.x > 370 else CVector(420, 250)
        yield Inputs(last + (last - way).withLength(70))


def tow(*places: Place) -> Callable[[Any], Moves]:
    """Lead the dragon so that the egg, which hangs below it, goes by these places."""

    def lead_on(scene: Any) -> Moves:
        for x, y in places:
            start, goal = at(scene, "dragon"), CVector(x, y - 70)
            frames = round(0.6 * math.dist(start, goal)) + 20
            for frame in range(frames + 1):
                yield Inputs(start.lerp(goal, eased("sine_in_out", frame / frames)))

    return lead_on


TOW = (
    *((110, 165), (255, 165), (262, 100), (262, 250), (262, 250), (375, 250), (395, 262)),
    *((402, 285), (402, 285), (402, 150), (402, 150), (540, 150), (545, 95), (595, 300)),
)


def moon(scene: Any) -> Moves:
    for tenths in range(15, 61):
        tune(scene, "port", speed=tenths / 10)
        yield from hold(16)


def home(scene: Any) -> Moves:
    while True:
        bugs, dragon = scene.named("bug"), at(scene, "dragon")
        bug = min(bugs, key=lambda each: math.dist(each.getXY(), dragon), default=None)
        yield Inputs(bug.getXY() + bug.getVelXY() * 8 if bug else CVector(480, 90))


def fight(level: boss.Boss) -> Inputs:
    """The boss has no proof, so the tests play it with this."""
    master, king = level.master.getXY(), level.king.getXY()
    divisor = 16 if level.glitch == glitches.OVERSHOOT else 4
    if level.divisor != divisor:
        level.change_constant("divisor", divisor)
    sparks = level.all(boss.CSpark)

    def cost(goal: CVector) -> float:
        danger = sum(
            math.dist(master + (goal - master).limited(5 * t), s.getXY() + s.getVelXY() * t) < 30
            for s in sparks
            for t in (4, 10, 16)
        )
        return 1000 * danger + math.dist(goal, king - (150, 0))

    is_on_target = math.dist(level.dragon.getXY(), king - (150, 0)) < 22
    is_open = all(guard.mOffset.length() > 70 for guard in level.all(glitches.CGuard))
    goal = min((king - (150, side) for side in (0, -45, 45, -90, 90)), key=cost)
    return Inputs(goal, action=is_open and (is_on_target or level.glitch == glitches.OVERSHOOT))


SOLUTIONS = {
    "gems": Solution(gems),
    "traffic": Solution(traffic, {"ship.cruise.speed": 3}),
    "wall": Solution(wall),
    "lead": Solution(lead, {"cannon.lob": 70}),
    "rings": Solution(rings),
    "crates": Solution(crates),
    "ice": Solution(ice, {"ship.thrust": 0.14}),
    "roll": Solution(parts=walls((50, 147, 156, 264), (154, 265, 262, 286), (260, 287, 341, 253))),
    "bank": Solution(
        bank((350, -12), (350, 367), (500, 13), (520, 347)),
        parts=walls((215, 60, 375, 60), (222, 300, 382, 300)),
    ),
    "swing": Solution(let_go(158), parts=[Part("rope", "master", (289, 21))]),
    "spring": Solution(
        powers={"ball.stiffness": 0.047},
        parts=[Part("spring", "ball", (60, 82)), *walls((11, 107, 89, 15))],
    ),
    "bait": Solution(
        powers={"whelp.max_speed": 2.75},
        parts=placed("biscuit", (150, 132), (292, 51), (353, 199), (447, 255), (581, 326)),
    ),
    "nudge": Solution(nudge, {"stone.mass": 4}, walls((350, 37, 430, 120), (350, 320, 430, 240))),
    "herd": Solution(herd, {"dove.cohesion": 3.5}, walls((370, 280, 470, 200))),
    "tow": Solution(tow(*TOW), {"egg.damping": 0.08}, [Part("spring", "egg", "dragon")]),
    "moon": Solution(moon, parts=placed("moon", (378, 194), (221, 296))),
    "maze": Solution(
        parts=placed(
            "cell",
            (414, 218),
            (126, 156),
            (450, 156),
            (396, 125),
            (180, 187),
            (216, 125),
            (360, 187),
            (108, 187),
        )
    ),
    "home": Solution(
        home,
        {"dragon.divisor": 6, "egg.strength": 700},
        [*walls((30, 242, 147, 267)), *placed("moon", (281, 74))],
    ),
}


def solution_of(level: Level) -> Solution:
    if level.key in SOLUTIONS:
        return SOLUTIONS[level.key]
    best = ways_through(str(level.source))[0]
    return Solution(powers=best.powers, parts=best.parts)


def main(keys: Sequence[str]) -> int:
    failed = 0
    for level in LEVELS:
        if isinstance(level.source, str) and (level.key in keys or not keys):
            setup, path = find_setup(level.source), world_paths()[level.source]
            run = solution_of(level).play(setup)
            scene = proof.replay(setup, run)
            print(f"{level.key:8} {scene.outcome} at frame {scene.frame}, {sum(scene.stars)} stars")
            if sum(scene.stars) < 3:
                failed = 1
                continue
            write_proof(path, setup, run)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

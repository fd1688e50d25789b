"""Scripted players for Dragon Master. They use only what a person has: inputs and tweaks.

python -m tools.quest_players    plays every level, and prints its stars and time
"""

import copy
import math
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any

from game import CGameObject, CVector, Inputs, bezier_point
from game.quest import LEVELS, boss, crates, gems, ice, lead, rings, traffic, wall
from game.quest.glitches import CGuard
from game.quest.level import Level
from game.replay.edits import Tweak
from game.sim.constant import Value

# A script yields a Tweak to change a constant, or the Inputs of the next frame.
Script = Iterator[Inputs | Tweak]
Forecast = Callable[[int], tuple[float, float]]  # where a danger will be in so many frames

_WAYS = [CVector(), *(CVector.fromAngle(degrees) for degrees in range(0, 360, 30))]


def play_gems(level: gems.Gems) -> Script:
    yield Tweak("divisor", 4)
    while level.wave + 1 < len(gems.WAVES):
        yield Inputs(_round_the_lake(level.master.getXY(), level.gems[0]))
    yield Tweak("divisor", 60)
    while not level.has_ring and level.frame < 50 * 60:
        yield Inputs(_along_the_shore(level.master.getXY(), 1))
    yield Tweak("divisor", 18)
    while True:
        yield Inputs(_along_the_shore(level.master.getXY(), 1))


def _along_the_shore(here: CVector, way: float) -> CVector:
    return gems.LAKE + (here - gems.LAKE).withLength(gems.LAKE_RADIUS + 1).rotated(way * 8)


def _round_the_lake(here: CVector, goal: CVector) -> CVector:
    if (here + (goal - here).limited(12) - gems.LAKE).length() > gems.LAKE_RADIUS:
        return goal
    return _along_the_shore(here, math.copysign(1, (here - gems.LAKE).rotated(90).dot(goal - here)))


def play_traffic(level: traffic.Traffic) -> Script:
    yield from (Inputs(level.master.getXY()), Tweak("ship_speed", 2.5))
    for lock in traffic.LOCKS:
        yield Tweak("radius", round((lock - traffic.ROUNDABOUT).length()))
        for _frame in range(80):
            yield Inputs()
    yield Tweak("radius", 95)
    while True:
        errand = traffic.NEST if level.has_egg else traffic.ROUNDABOUT
        dangers = [_straight(ship) for ship in level.all(traffic.CLaneShip)]
        dangers += [_circling(car) for car in level.all(traffic.CRingCar)]
        goal = level.gems[0] if level.gems else errand
        yield from _dodge(level.master.getXY(), level.master.speed, goal, dangers, 22)


def _straight(mover: CGameObject) -> Forecast:
    return lambda n: (mover.mX + mover.mVelX * n, mover.mY + mover.mVelY * n)


def _circling(car: traffic.CRingCar) -> Forecast:
    return lambda n: car.pointAt(car.mAngle + car.angular_speed * n)


def _dodge(
    here: CVector, speed: float, goal: CVector, dangers: list[Forecast], room: float
) -> Script:
    """Three frames in the direction that gets nearest to the goal and stays clear."""
    near = [danger for danger in dangers if math.dist(danger(0), here) < 130]
    future = {n: [danger(n) for danger in near] for n in range(2, 19, 2)}

    def cost(way: CVector) -> float:
        squeeze = sum(
            max(0, room - math.dist(place, here + way * (speed * n))) / n
            for n, places in future.items()
            for place in places
        )
        end = here + way * (speed * 3)
        is_outside = not (15 < end.x < 625 and 15 < end.y < 345)
        return 1000 * (squeeze + is_outside) + (goal - end).length()

    target = here + min(_WAYS, key=cost) * (speed * 3)
    for _frame in range(3):
        yield Inputs(target)


def play_wall(level: wall.Wall) -> Script:
    while True:
        angle, speed = _best_lob(level.siege)
        yield from (Tweak("angle", angle), Tweak("speed", speed), Inputs(action=True))
        while level.fireball:
            yield Inputs()


def _best_lob(siege: wall.Siege) -> tuple[int, float]:
    """For each angle there is one speed that reaches the bug. Take the first that is clear."""
    gap, gravity = siege.bug - wall.MOUTH, wall.GRAVITY.y
    for angle in range(20, 85):
        cos, sin = CVector.fromAngle(angle)
        drop = gap.x * sin / cos + gap.y
        speed = round(gap.x / cos * math.sqrt(gravity / (2 * drop)), 1) if drop > 0 else math.inf
        if speed <= 13:
            frames = range(int(gap.x / (speed * cos)) - 2)
            arc = [
                wall.MOUTH + (speed * cos * n, gravity * n * (n + 1) / 2 - speed * sin * n)
                for n in frames
            ]
            if not any(wall.is_inside(*pair) for pair in product(arc, siege.bricks)):
                return angle, speed
    raise ValueError(f"no lob reaches {siege.bug}")


def play_lead(level: lead.Lead) -> Script:
    while True:
        reach = (level.raid.start.lerp(level.raid.end, 0.5) - lead.MOUTH).length()
        yield Tweak("lead", min(80, round(reach / level.shot_speed / 2) * 2))
        ship = level.ship
        yield Inputs(action=bool(ship and level.aim_error(ship) < level.blast / 2))


def play_rings(level: rings.Rings) -> Script:
    while True:
        values = (*level.course.p1, *level.course.p2)
        yield from map(Tweak, ("p1_x", "p1_y", "p2_x", "p2_y"), values)
        yield Inputs(action=not level.flyer.step and _is_clear(level))


def _is_clear(level: rings.Rings) -> bool:
    bug = copy.copy(level.bug)
    for frame in range(1, rings.FLIGHT):
        bug.update()
        place = bezier_point(level.flyer.mCurve, frame / rings.FLIGHT)
        if math.dist(place, bug.getXY()) < rings.STING + 8:
            return False
    return True


def play_crates(level: crates.Crates) -> Script:
    for stack in crates.STACKS:
        height = stack.gem_height - crates.HEIGHT / 2
        yield Tweak("jump_speed", min(11, round(math.sqrt(2 * level.gravity * height) * 2) / 2))
        run_up = crates.RUN_SPEED * level.jump_speed / level.gravity  # to the top of the jump
        while level.runner.getX() < stack.x:
            yield Inputs(action=0 <= level.runner.getX() - (stack.x - run_up) < 6)
    while True:
        yield Inputs()


def play_ice(level: ice.Ice) -> Script:
    ship = level.ship
    while True:
        yield Tweak("thrust", round(2.5 * level.descent.gravity, 2))
        off, height = level.descent.flag - level.stopping_place(), ice.REST - ship.getY()
        wanted_fall = 0.4 + height / 150 if abs(off) < 6 or height > 70 else 0
        sideways = math.copysign(1, off) if abs(off) > 3 else 0
        yield Inputs(steer=CVector(sideways, -(ship.getVelY() > wanted_fall)).normalized())


def play_boss(level: boss.Boss) -> Script:
    yield Tweak("divisor", 4)
    while True:
        if level.glitch:
            yield from (Tweak("patch", level.glitch.name), Inputs(action=True))
        dangers = [_straight(mover) for mover in (*level.all(boss.CSpark), *level.all(CGuard))]
        goal = level.king.getXY() - (170, 0)
        yield from _dodge(level.master.getXY(), level.master.speed, goal, dangers, 24)


PLAYERS: Mapping[type[Level], Callable[[Any], Script]] = {
    gems.Gems: play_gems,
    traffic.Traffic: play_traffic,
    wall.Wall: play_wall,
    lead.Lead: play_lead,
    rings.Rings: play_rings,
    crates.Crates: play_crates,
    ice.Ice: play_ice,
    boss.Boss: play_boss,
}


def moves(level: Level) -> Script:
    """What to do, one move at a time, until the level ends. Make each before taking the next.

    Tweaks are checked against the constant's limits, and those that change nothing are left out.
    """
    script, constants = PLAYERS[type(level)](level), level.list_constants([])
    while not level.is_over():
        move = next(script)
        if isinstance(move, Inputs):
            yield move
        elif (value := constants[move.name].parse(move.value)) != getattr(level, move.name):
            yield Tweak(move.name, value)


def play(kind: type[Level], fixed: Mapping[str, Value] | None = None) -> Level:
    """Play a level to its end. With `fixed`, the constants have those values throughout."""
    level = kind(fixed)
    for move in moves(level):
        if isinstance(move, Inputs):
            level.advance(move)
        elif fixed is None:
            move.apply(level)
    return level


if __name__ == "__main__":
    for played in (
        play(level.source)
        for level in LEVELS
        if isinstance(level.source, type) and issubclass(level.source, Level)
    ):
        print(f"{played.key:8} {sum(played.stars)} stars in {played.clock:.1f} s")

"""Continuous collision detection: the moment at which a gap closes, as bodies follow their paths.

It looks ahead by *conservative advancement*: nothing can happen sooner than the gap divided by the
greatest speed. Once a look finds the gap closed, it searches between that look and the last.
"""

import math

from game.engine.constraints import ROPE, SINK, slop_of
from game.engine.contacts import collide, least_gap
from game.engine.events import schedule_pair
from game.engine.joints import measure
from game.engine.numbering import first_contact_of
from game.engine.pairs import is_sensor
from game.engine.shapes import ARC, DISC
from game.engine.trigonometry import length_of
from game.engine.world import NEVER, World, constraint_at, move_to, path_end

_STRIDE = 0.4  # of the thinner shape: the least that a look advances, so that sliding is quick
_SOFT_SINK = 0.1  # of its size: how far a large island may run into what it did not expect
# Two that are very fast and stay very close are looked at this often, and then as often again.
_MOST_LOOKS = 2048
_CLOSE_ENOUGH = 1e-11  # of its size: how exactly the moment of closing is found
PARTED = 1e-6  # of its size: the gap at which a sensor's touch is over


def predict_pair(world: World, number: int) -> None:
    """Put a pair's next meeting in the queue; or for a sensor that is touching, its parting."""
    pair, now = world.pairs[number], world.clock.time
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    a, b = world.bodies[first.body], world.bodies[second.body]
    end = min(path_end(world, first.body), path_end(world, second.body))
    is_resting = False
    for slot in range(pair.contact_count):
        is_resting = is_resting or world.contacts[first_contact_of(number) + slot].is_active
    is_resting = is_resting and not is_sensor(pair)
    due = NEVER
    can_change = a.is_awake or b.is_awake or is_sensor(pair)
    if end > now and can_change and not (is_resting and first.kind == DISC):
        move_to(world, first.body, now)
        move_to(world, second.body, now)
        size = min(first.size, second.size)
        speed, slop = _top_speed(world, first.body, second.body, end - now), slop_of(size, a)
        if is_sensor(pair) and pair.is_touching:
            due = first_crossing(world, number, -1.0, PARTED * size + slop, end, speed, size)
        elif (speed > 0 or is_sensor(pair)) and least_gap(world, pair) <= speed * (
            end - now
        ) + 2 * slop:
            sinking = SINK * size if is_resting else 0.0
            if a.is_crowded or b.is_crowded:
                sinking = _SOFT_SINK * size
            if is_sensor(pair):
                due = first_crossing(world, number, 1.0, slop, end, speed, size)
            elif speed * (end - now) > sinking:
                due = first_crossing(world, number, 1.0, -sinking - slop / 10, end, speed, size)
    schedule_pair(world, number, due)


def predict_limit(world: World, number: int, end: float) -> float:
    """When a slack rope goes taut, or a joint reaches its limit."""
    c, now = constraint_at(world, number), world.clock.time
    gap, gap_speed = gap_at(world, number, now)
    level = -slop_of(c.size, world.bodies[c.a]) / 10
    if c.kind == ROPE or c.arm_a != 0 or c.arm_b != 0 or c.normal_x == c.normal_y == 0:
        # There is no simple bound on its speed, so it is looked at four times.
        speed = 4 * (max(gap, 0.0) - level) / (end - now) + abs(gap_speed)
    else:
        speed = _top_speed(world, c.a, c.b, end - now)
    return first_crossing(world, number, 1.0, level, end, speed, speed * (end - now) / 4 / _STRIDE)


def _top_speed(world: World, first: int, second: int, time: float) -> float:
    """The fastest that any point of one body can come toward the other, within this time."""
    a, b = world.bodies[first], world.bodies[second]
    speed = length_of(a.vx - b.vx, a.vy - b.vy)
    for number in (first, second):
        body, path = world.bodies[number], world.paths[number]
        if body.is_awake:
            speed += path.top_acceleration * time
            speed += (abs(body.spin) + path.top_alpha * time) * body.corner_radius
            if path.is_soft:
                speed += length_of(path.x3 - path.vx0, path.y3 - path.vy0)
    return speed


def gap_at(world: World, number: int, time: float) -> tuple[float, float]:
    """The gap of a pair, or if the number is negative of a joint's constraint; and its speed."""
    if number < 0:  # a joint's constraint, and not a pair
        move_constraint_to(world, number, time)
        c = constraint_at(world, number)
        return c.gap, c.speed
    pair = world.pairs[number]
    move_to(world, world.shapes[pair.first].body, time)
    move_to(world, world.shapes[pair.second].body, time)
    count = collide(world, pair, 0.0)
    nearer = 1 if count == 2 and world.contacts[1].gap < world.contacts[0].gap else 0
    return pair.gap, world.contacts[nearer].speed


def move_constraint_to(world: World, number: int, time: float) -> None:
    c = constraint_at(world, number)
    move_to(world, c.a, time)
    move_to(world, c.b, time)
    if c.kind == ROPE:
        for span in range(c.feature, c.feature + c.span_count):
            move_to(world, world.spans[span].a, time)
            move_to(world, world.spans[span].b, time)
    measure(world, c)


def first_crossing(
    world: World, number: int, sign: float, level: float, end: float, speed: float, size: float
) -> float:
    """The first moment at which sign × (gap − level) is no longer above zero; or NEVER.

    A level below zero counts from any overlap that there is already.
    """
    time, stride = world.clock.time, _STRIDE * size
    gap, rate = gap_at(world, number, time)
    level += min(gap, 0.0) if level < 0 else 0.0
    height, rate = sign * (gap - level), sign * rate
    if height <= 0:
        return time
    looks, shortest = 0, (end - time) / _MOST_LOOKS
    bend = _bend_of(world, number) if sign > 0 else -1.0
    while time < end and height < speed * (end - time):
        later = time + max(height, stride) / speed
        if bend >= 0:  # it cannot close sooner than height + rate·t − bend·t²/2 does
            root = math.sqrt(rate * rate + 2 * bend * height) - rate
            if 2 * height >= root * (end - time):
                break
            later = max(later, time + 2 * height / root)
        looks += 1
        later = min(max(later, time + shortest) if looks > _MOST_LOOKS else later, end)
        if not later > time:
            break
        world.clock.work += 1
        gap, next_rate = gap_at(world, number, later)
        next_height, next_rate = sign * (gap - level), sign * next_rate
        if next_height <= 0:
            return _close_in(world, number, sign, level, time, height, later, next_height)
        # It may have dipped through between the two looks, as in a glancing blow.
        early, late, early_height, early_rate = time, later, height, rate
        for _halving in range(30 if next_rate > 0 else 0):
            if early_height + 2 * early_rate * (late - early) > 0:
                break
            middle = (early + late) / 2
            gap, middle_rate = gap_at(world, number, middle)
            middle_height = sign * (gap - level)
            if middle_height <= 0:
                return _close_in(
                    world, number, sign, level, early, early_height, middle, middle_height
                )
            if sign * middle_rate < 0:
                early, early_height, early_rate = middle, middle_height, sign * middle_rate
            else:
                late = middle
        time, height, rate = later, next_height, next_rate
    return NEVER


def _bend_of(world: World, number: int) -> float:
    """The most that a disc's gap to something convex can accelerate; −1 for any other gap."""
    if number < 0:  # a joint's constraint, and not a pair
        return -1.0
    first, second = (
        world.shapes[world.pairs[number].first],
        world.shapes[world.pairs[number].second],
    )
    if first.kind != DISC or second.kind == ARC:
        return -1.0
    bend = 0.0
    for body in (first.body, second.body):
        path = world.paths[body]
        if world.bodies[body].is_awake:
            is_turning = world.bodies[body].corner_radius * (abs(path.spin0) + path.top_alpha) > 0
            if path.is_soft or is_turning:
                return -1.0
            bend += path.top_acceleration
    return bend


def _close_in(
    world: World,
    number: int,
    sign: float,
    level: float,
    early: float,
    above: float,
    late: float,
    below: float,
) -> float:
    """Newton's method, with a halving whenever that would leave the interval."""
    enough = _CLOSE_ENOUGH * constraint_at(world, min(number, 0)).size
    if below > -enough:
        return late
    time = early + (late - early) * above / (above - below)
    for turn in range(100):
        if not early < time < late or turn % 8 == 7:
            time = (early + late) / 2
        if not early < time < late:
            break
        gap, rate = gap_at(world, number, time)
        height = sign * (gap - level)
        if height > 0:
            early = time
        elif height > -enough and sign * rate <= 0:
            return time
        else:
            late = time
        time = time - (height + enough / 2) / (sign * rate) if rate != 0 else early
    return late

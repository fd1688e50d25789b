"""One step of a small island, as long as its error allows.

The method is Dormand and Prince's Runge–Kutta 5(4). It looks at the accelerations seven times and
mixes them in two ways. One mix is the step, and its difference from the other is the error.
"""

import math

from game.engine.body import turn_to
from game.engine.contact_forces import find_accelerations
from game.engine.world import World

_STAGES = 7
# The Butcher tableau: when each look is taken, and how much of each earlier one leads to it.
_WHEN = (0.0, 1 / 5, 3 / 10, 4 / 5, 8 / 9, 1.0, 1.0)
_MIX = (
    (0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    (1 / 5, 0.0, 0.0, 0.0, 0.0, 0.0),
    (3 / 40, 9 / 40, 0.0, 0.0, 0.0, 0.0),
    (44 / 45, -56 / 15, 32 / 9, 0.0, 0.0, 0.0),
    (19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729, 0.0, 0.0),
    (9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656, 0.0),
    (35 / 384, 0.0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84),
)
_ERROR = (71 / 57600, 0.0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40)

_BEARABLE = 0.2  # of the speed: the most error that is taken in a step that can be no shorter
_SHORTEST = 1e-13  # of the frame: a shorter step would be lost in the rounding of the clock


def keeps_acceleration(world: World, end: float) -> bool:
    """Whether the members' parabolas end with the accelerations that they began with."""
    h = end - world.clock.time
    for index in range(world.counts.members):
        body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
        body.time = -1.0
        body.x = path.x0 + (path.vx0 + path.ax0 * h / 2) * h
        body.y = path.y0 + (path.vy0 + path.ay0 * h / 2) * h
        body.vx, body.vy = path.vx0 + path.ax0 * h, path.vy0 + path.ay0 * h
        if body.inverse_inertia > 0:
            body.spin = path.spin0 + path.alpha0 * h
            turn_to(body, path.angle0 + (path.spin0 + path.alpha0 * h / 2) * h)
    find_accelerations(world, end)
    change = largest = 0.0
    for index in range(world.counts.members):
        body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
        own = abs(body.ax - path.ax0) + abs(body.ay - path.ay0)
        change += own + abs(body.alpha - path.alpha0) * body.size
        largest = max(largest, abs(body.push_x) + abs(body.push_y) + path.top_acceleration)
    return change <= 1e-9 * largest


def take_step(world: World, latest: float, tolerance: float, leeway: float, least: float) -> float:
    """Bend the members' paths through one step. Gives its end, or −1 if they have blown up.

    The error in velocity may be `tolerance` times what it gains in the step and the `leeway`.
    No step need be shorter than `least`.
    """
    now, left = world.clock.time, latest - world.clock.time
    longest, pushed = world.clock.duration, 0.0
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        longest = min(longest, body.step_length) if body.step_length > 0 else longest
        pushed = max(pushed, (abs(body.push_x) + abs(body.push_y)) * world.clock.blink)
    shortest = max(least, _SHORTEST * world.clock.duration)
    while True:
        longest = max(longest, shortest)
        h = left / math.ceil(left / longest - 1e-9) if longest < left else left
        _take_stages(world, h)
        error, acceleration, speed = _measure_error(world, h)
        allowed = tolerance * acceleration * (h + leeway) + 1e-12 * speed
        # The error for each unit of time goes with the fourth power of the step.
        change = 0.9 * math.sqrt(math.sqrt(allowed / error)) if error > 0 else 4.0
        is_shortest = longest <= shortest
        is_bearable = error < (_BEARABLE * (speed + pushed) if least > 0 else 1e200)
        if error <= allowed or (is_shortest and is_bearable):
            break
        if is_shortest:
            return -1.0
        longest = h * (max(change, 0.1) if error < 1e200 else 0.1)
    longest = max(h * min(change, 4.0), longest if change > 1 else 0.0)
    is_constant = error <= 1e-13 * acceleration * h
    for index in range(world.counts.members):
        _fit_path(world, index, h)
        world.bodies[world.members[index]].step_length = 0.0 if is_constant else longest
    return latest if h == left else now + h


def _take_stages(world: World, h: float) -> None:
    stages = world.stages
    for index in range(world.counts.members):
        path, first = world.paths[world.members[index]], stages[_STAGES * index]
        first.vx = first.vy = first.spin = 0.0
        first.ax, first.ay, first.alpha = path.ax0, path.ay0, path.alpha0
    for number in range(1, _STAGES):
        mix, time = _MIX[number], _WHEN[number] * h
        for index in range(world.counts.members):
            body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
            x = y = angle = vx = vy = spin = 0.0
            for earlier in range(number):
                look, share = stages[_STAGES * index + earlier], mix[earlier] * h
                x, y, angle = x + share * look.vx, y + share * look.vy, angle + share * look.spin
                vx, vy, spin = vx + share * look.ax, vy + share * look.ay, spin + share * look.alpha
            look = stages[_STAGES * index + number]
            look.vx, look.vy, look.spin = vx, vy, spin
            path.kept_x, path.kept_y, path.kept_angle = x, y, angle
            body.time = -1.0
            body.x, body.y = path.x0 + (path.vx0 * time + x), path.y0 + (path.vy0 * time + y)
            body.vx, body.vy = path.vx0 + vx, path.vy0 + vy
            if body.inverse_inertia > 0:
                body.spin = path.spin0 + spin
                turn_to(body, path.angle0 + (path.spin0 * time + angle))
        find_accelerations(world, world.clock.time + time)
        for index in range(world.counts.members):
            body, look = world.bodies[world.members[index]], stages[_STAGES * index + number]
            look.ax, look.ay, look.alpha = body.ax, body.ay, body.alpha


def _measure_error(world: World, h: float) -> tuple[float, float, float]:
    """The largest error, as a velocity; and the largest acceleration and speed."""
    error = acceleration = speed = 0.0
    for index in range(world.counts.members):
        body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
        x = y = angle = vx = vy = spin = 0.0
        for number in range(_STAGES):
            look, share = world.stages[_STAGES * index + number], _ERROR[number]
            x, y, angle = x + share * look.vx, y + share * look.vy, angle + share * look.spin
            vx, vy, spin = vx + share * look.ax, vy + share * look.ay, spin + share * look.alpha
        arm = max(body.corner_radius, body.size / 2)
        own = (abs(vx) + abs(vy) + abs(spin) * arm) * h + abs(x) + abs(y) + abs(angle) * arm
        if not own < 1e200:
            return 1e300, 0.0, 0.0
        error = max(error, own)
        middle = world.stages[_STAGES * index + 2]
        acceleration = max(
            acceleration,
            path.top_acceleration + path.top_alpha * arm,
            abs(middle.ax) + abs(middle.ay) + abs(middle.alpha) * arm,
            abs(body.push_x) + abs(body.push_y),
        )
        speed = max(speed, abs(path.vx0) + abs(path.vy0) + abs(path.spin0) * arm)
    return error, acceleration, speed


def _fit_path(world: World, index: int, h: float) -> None:
    """Hermite's polynomial, which has the right place, velocity and acceleration at both ends."""
    path, last = world.paths[world.members[index]], world.stages[_STAGES * index + _STAGES - 1]
    path.is_curved = True
    path.x3, path.x4, path.x5 = _hermite(path.kept_x, last.vx, path.ax0, last.ax, h)
    path.y3, path.y4, path.y5 = _hermite(path.kept_y, last.vy, path.ay0, last.ay, h)
    path.angle3, path.angle4, path.angle5 = _hermite(
        path.kept_angle, last.spin, path.alpha0, last.alpha, h
    )
    for number in range(1, _STAGES):
        look = world.stages[_STAGES * index + number]
        path.top_acceleration = max(path.top_acceleration, abs(look.ax) + abs(look.ay))
        path.top_alpha = max(path.top_alpha, abs(look.alpha))


def _hermite(
    moved: float, gained: float, first: float, last: float, h: float
) -> tuple[float, float, float]:
    """From what acceleration has added to the place and to the velocity, and its two ends."""
    place, speed, change = moved / h / h - first / 2, gained / h - first, (last - first) / 2
    return (
        (10 * place - 4 * speed + change) / h,
        (-15 * place + 7 * speed - 2 * change) / h / h,
        (6 * place - 3 * speed + change) / h / h / h,
    )

"""The steering that crowds use, built in: boids (Reynolds, "Flocks, herds and schools", 1987).

It is decided once a frame. The same sums are in game/rules/steering.py, where they are easier to
read, and a test holds the two to one result.
"""

from game.engine.body import Body, update_push
from game.engine.trigonometry import length_of
from game.engine.world import Boid, Flock, Steering, World

FLOCK, CRUISE = range(2)
ANSWER_TIME = 20  # frames in which a boid answers what it sees


def steer(world: World) -> None:
    """Work out each steering, and add them to the pushes of their bodies."""
    count, step = world.counts.steerings, world.clock.duration
    for index in range(count):
        body = world.bodies[world.steerings[index].body]
        body.steer_x = body.steer_y = 0.0
    for index in range(count):
        steering = world.steerings[index]
        body = world.bodies[steering.body]
        if steering.kind == FLOCK:
            _flock(steering, body, world.boids[steering.boid], ANSWER_TIME * step)
        else:
            _cruise(steering, body, step)
        body.steer_x, body.steer_y = body.steer_x + steering.x, body.steer_y + steering.y
    for index in range(count):
        update_push(world.bodies[world.steerings[index].body])


def _flock(flock: Steering, body: Body, boid: Boid, time: float) -> None:
    flock.x = flock.y = 0.0
    if boid.neighbours > 0:
        apart = flock.separation * 2 * flock.reach / time / time
        in_line, together = flock.alignment / time, flock.cohesion / time / time
        flock.x = boid.crowding_x * apart + (boid.mean_vx - body.vx) * in_line
        flock.y = boid.crowding_y * apart + (boid.mean_vy - body.vy) * in_line
        flock.x, flock.y = flock.x + boid.centre_x * together, flock.y + boid.centre_y * together


def _cruise(cruise: Steering, body: Body, step: float) -> None:
    way_x, way_y = body.nose_x, body.nose_y
    length = length_of(body.facing_x, body.facing_y)
    if length > 0:
        way_x, way_y = body.facing_x / length, body.facing_y / length
    time = max(cruise.settling, step)
    cruise.x = (way_x * cruise.speed - body.vx) / time
    cruise.y = (way_y * cruise.speed - body.vy) / time


def look_round(world: World) -> None:
    """Find what every boid sees of its flock."""
    for index in range(world.counts.boids):
        boid = world.boids[index]
        body = world.bodies[boid.body]
        boid.x, boid.y, boid.vx, boid.vy = body.x, body.y, body.vx, body.vy
        boid.centre_x = boid.centre_y = boid.mean_vx = boid.mean_vy = 0.0
        boid.crowding_x = boid.crowding_y = 0.0
        boid.neighbours = 0
    for index in range(world.counts.flocks):
        _sort_by_x(world, world.flocks[index])
        _sweep(world, world.flocks[index])
    for index in range(world.counts.boids):
        boid = world.boids[index]
        count = max(boid.neighbours, 1)
        boid.centre_x, boid.centre_y = boid.centre_x / count, boid.centre_y / count
        boid.mean_vx, boid.mean_vy = boid.mean_vx / count, boid.mean_vy / count


def _sort_by_x(world: World, flock: Flock) -> None:
    """Insertion sort, which is quick because the order hardly changes from frame to frame."""
    order = world.boid_order
    for index in range(flock.first, flock.first + flock.count):
        number, place = order[index], index
        while place > flock.first and _is_before(
            world.boids[number], world.boids[order[place - 1]]
        ):
            order[place] = order[place - 1]
            place -= 1
        order[place] = number


def _is_before(one: Boid, other: Boid) -> bool:
    return one.x < other.x or (one.x == other.x and one.body < other.body)


def _sweep(world: World, flock: Flock) -> None:
    """From left to right, each looks only at those that are less than its reach further on."""
    end, reach = flock.first + flock.count, flock.reach
    for index in range(flock.first, end):
        one = world.boids[world.boid_order[index]]
        for later in range(index + 1, end):
            other = world.boids[world.boid_order[later]]
            dx, dy = other.x - one.x, other.y - one.y
            if not dx < reach:
                break
            if 0 < dx * dx + dy * dy < reach * reach:
                closeness = max(1 / length_of(dx, dy) - 2 / reach, 0.0)
                if other.is_seen:
                    _see(one, other, dx, dy, closeness)
                if one.is_seen:
                    _see(other, one, -dx, -dy, closeness)


def _see(boid: Boid, other: Boid, dx: float, dy: float, closeness: float) -> None:
    boid.neighbours += 1
    boid.centre_x, boid.centre_y = boid.centre_x + dx, boid.centre_y + dy
    boid.mean_vx, boid.mean_vy = boid.mean_vx + other.vx, boid.mean_vy + other.vy
    boid.crowding_x -= dx * closeness
    boid.crowding_y -= dy * closeness

"""The soft solver's contacts. Most of a heap's time is spent in these loops."""

from game.engine.body import GROUND, Body
from game.engine.numbering import is_contact, pair_of
from game.engine.pairs import is_sensor
from game.engine.processor import AHEAD, is_compiled, prefetch
from game.engine.shapes import ARC
from game.engine.trigonometry import length_of
from game.engine.world import Point, World, constraint_at

Softness = tuple[float, float, float]  # the bias rate, the mass scale and the impulse scale

_LANES = 8
_EASING = 0.05  # of its size: how far an overlap is eased in a blink, beyond what a load gives


def prepare_points(world: World, h: float) -> int:
    """Copy what the loops need of each contact into one row of a table. Gives how many.

    They are dealt into lanes. Neighbours in the table then share no body, so the processor can work
    on several at once.
    """
    count = 0
    for index in range(world.counts.active):
        count += 1 if is_contact(world.active[index]) else 0
    place = lane = 0
    for index in range(world.counts.active):
        if not is_contact(world.active[index]):
            continue
        if is_compiled() and index + AHEAD < world.counts.active:
            prefetch(constraint_at(world, world.active[index + AHEAD]))
        c, point = world.contacts[world.active[index]], world.points[place]
        a, b = world.bodies[c.a], world.bodies[c.b]
        place += _LANES
        if place >= count:
            place = lane = lane + 1
        point.contact = world.active[index]
        point.a, point.b, point.normal_x, point.normal_y = c.a, c.b, c.normal_x, c.normal_y
        point.arm_a, point.arm_b = c.arm_a, c.arm_b
        point.slip_arm_a, point.slip_arm_b = c.slip_arm_a, c.slip_arm_b
        point.base_gap = 0.0
        point.gap, point.base_gap = c.gap, c.gap - _gap(point, a, b)
        point.mass = _effective_mass(a, b, c.arm_a, c.arm_b)
        point.slip_mass = _effective_mass(a, b, c.slip_arm_a, c.slip_arm_b)
        point.coupling = c.arm_a * c.slip_arm_a * a.inverse_inertia
        point.coupling += c.arm_b * c.slip_arm_b * b.inverse_inertia
        point.impulse, point.slip_impulse = c.force * h, c.friction_force * h
        if not point.impulse > 0:
            point.impulse = point.slip_impulse = 0.0
        point.was_pressed = False
        point.easing = _EASING * c.size / world.clock.blink
        # The speed that gravity gives in a blink: any slower is neither sliding nor an impact.
        slow = max(abs(a.push_x) + abs(a.push_y), abs(b.push_x) + abs(b.push_y)) * world.clock.blink
        point.friction = c.friction if abs(c.slip_speed) > slow / 4 else c.static_friction
        point.rebound = -c.speed * c.restitution if c.speed < -4 * slow and c.force == 0 else 0.0
    return count


def _effective_mass(a: Body, b: Body, arm_a: float, arm_b: float) -> float:
    turning = arm_a * arm_a * a.inverse_inertia + arm_b * arm_b * b.inverse_inertia
    return 1 / (a.inverse_mass + b.inverse_mass + turning)


def _gap(point: Point, a: Body, b: Body) -> float:
    """Through one step it is taken to change in proportion to how the bodies move."""
    apart = (a.x - b.x) * point.normal_x + (a.y - b.y) * point.normal_y
    return point.base_gap + apart + a.angle * point.arm_a - b.angle * point.arm_b


def _speed(point: Point, a: Body, b: Body) -> float:
    parting = (a.vx - b.vx) * point.normal_x + (a.vy - b.vy) * point.normal_y
    return parting + a.spin * point.arm_a - b.spin * point.arm_b


def _push(point: Point, a: Body, b: Body, normal: float, slip: float) -> None:
    """Equal and opposite impulses, along the normal and along the tangent."""
    x = normal * point.normal_x - slip * point.normal_y
    y = normal * point.normal_y + slip * point.normal_x
    a.vx += x * a.inverse_mass
    a.vy += y * a.inverse_mass
    a.spin += (normal * point.arm_a + slip * point.slip_arm_a) * a.inverse_inertia
    b.vx -= x * b.inverse_mass
    b.vy -= y * b.inverse_mass
    b.spin -= (normal * point.arm_b + slip * point.slip_arm_b) * b.inverse_inertia


def warm_start_points(world: World, count: int) -> None:
    bodies, points = world.bodies, world.points
    for index in range(count):
        point = points[index]
        if point.impulse > 0:
            _push(point, bodies[point.a], bodies[point.b], point.impulse, point.slip_impulse)


def solve_points(world: World, count: int, h: float, softness: Softness, uses_bias: bool) -> None:
    bodies, points, inverse_h = world.bodies, world.points, 1 / h
    bias_rate, soft_mass, soft_impulse = softness if uses_bias else (0.0, 1.0, 0.0)
    for index in range(count):
        point = points[index]
        a, b = bodies[point.a], bodies[point.b]
        if not uses_bias:  # the bodies have just moved
            point.gap = _gap(point, a, b)
        gap, speed = point.gap, _speed(point, a, b)
        # An open contact is *speculative*: it may close by its gap, and no more.
        is_open = gap > 0
        bias = gap * inverse_h if is_open else max(bias_rate * gap, -point.easing)
        mass = point.mass * (1.0 if is_open else soft_mass)
        kept = 1.0 if is_open else 1 - soft_impulse
        impulse = max(point.impulse * kept - mass * (speed + bias), 0.0)
        if impulse + point.impulse == 0:
            continue
        sliding = (a.vy - b.vy) * point.normal_x - (a.vx - b.vx) * point.normal_y
        sliding += a.spin * point.slip_arm_a - b.spin * point.slip_arm_b
        sliding += (impulse - point.impulse) * point.coupling
        most = point.friction * impulse
        slip_impulse = min(max(point.slip_impulse - point.slip_mass * sliding, -most), most)
        _push(point, a, b, impulse - point.impulse, slip_impulse - point.slip_impulse)
        point.impulse, point.slip_impulse = impulse, slip_impulse
        point.was_pressed |= impulse > 0


def apply_restitution(world: World, count: int) -> None:
    """What was struck in this step parts at its share of the speed that it came with."""
    for index in range(count):
        point = world.points[index]
        if point.rebound > 0 and point.was_pressed:
            a, b = world.bodies[point.a], world.bodies[point.b]
            _push(point, a, b, max(point.mass * (point.rebound - _speed(point, a, b)), 0.0), 0.0)


def keep_off_walls(world: World, number: int) -> None:
    """However hard it is squeezed, a body's centre does not cross a wall: it stays where it was."""
    body, path = world.bodies[number], world.paths[number]
    link = body.first_link
    while link >= 0 and world.links[link].other == GROUND:  # the walls come first in its list
        pair = world.pairs[pair_of(link)]
        wall = world.shapes[pair.second]
        link = world.links[link].next
        if is_sensor(pair) or wall.is_one_way:
            continue
        if wall.kind == ARC:
            piece = world.pieces[pair.second]
            distance = max(length_of(body.x - wall.x, body.y - wall.y), 1e-300)
            nx, ny = (body.x - wall.x) / distance, (body.y - wall.y) / distance
            before = length_of(path.x0 - wall.x, path.y0 - wall.y) - wall.radius
            is_through = before * (distance - wall.radius) < 0
            is_through = is_through and (
                length_of(nx - piece.middle_x, ny - piece.middle_y) <= piece.spread
            )
        else:
            face = world.vertices[wall.first_vertex]
            nx, ny = face.normal_x, face.normal_y
            before = (path.x0 - face.x) * nx + (path.y0 - face.y) * ny
            after = (body.x - face.x) * nx + (body.y - face.y) * ny
            is_through = before != 0 and before * after <= 0
            if is_through:
                share = before / (before - after)
                x, y = path.x0 + (body.x - path.x0) * share, path.y0 + (body.y - path.y0) * share
                is_through = 0 <= (y - face.y) * nx - (x - face.x) * ny <= face.length
        if is_through:
            time, inward = path.end - path.start, body.vx * nx + body.vy * ny
            body.x, body.y, path.x3, path.y3 = path.x0, path.y0, 0.0, 0.0
            body.vx, body.vy = body.vx - inward * nx, body.vy - inward * ny
            path.ax0, path.ay0 = (body.vx - path.vx0) / time, (body.vy - path.vy0) / time

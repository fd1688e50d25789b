"""Measuring any constraint, and the joints that change as they go: rails, brakes, what breaks."""

from game.engine.body import GROUND, Body
from game.engine.constraints import (
    ALONG,
    ANGLE,
    BRAKE,
    DISTANCE,
    FIXED,
    MOTOR,
    ROPE,
    Constraint,
    measure_angle,
    measure_brake,
    measure_points,
    open_up,
    slop_of,
)
from game.engine.ropes import measure_rope
from game.engine.shapes import ARC, SMOOTH
from game.engine.trigonometry import length_of
from game.engine.world import Force, Joint, World


def measure(world: World, c: Constraint) -> None:
    """Find its gap, its speed and its Jacobian, from where its bodies now are."""
    if c.kind <= DISTANCE:
        measure_points(c, world.bodies[c.a], world.bodies[c.b])
    elif c.kind == ANGLE:
        measure_angle(c, world.bodies[c.a], world.bodies[c.b])
    elif c.kind == ROPE:
        measure_rope(world, c)
    else:
        measure_brake(c, world.bodies[c.a])
    if c.role == MOTOR:  # a motor is friction against something that moves at its speed
        c.slip_speed = c.speed - c.offset


def prepare_joint(world: World, joint: Joint) -> None:
    """Called before each step."""
    first = world.joint_constraints[joint.first]
    if joint.piece_count > 0:
        _follow_rail(world, joint)
    elif first.kind == BRAKE:
        _aim_brake(world, first, world.joint_constraints[joint.first + 1])


def joint_force(world: World, joint: Joint) -> float:
    """The size of the force that it bears. For a rope, that is its greatest tension."""
    x = y = tension = 0.0
    for number in range(joint.first, joint.first + joint.count):
        c = world.joint_constraints[number]
        if c.is_active and c.kind == ROPE:
            tension = max(tension, c.force if c.sign < 0 else 0.0)
        elif c.is_active:
            x += c.force * c.normal_x - c.friction_force * c.normal_y
            y += c.force * c.normal_y + c.friction_force * c.normal_x
    return max(tension, length_of(x, y))


def worst_overload(world: World) -> float:
    """Of the island's joints and springs: the force as a share of what breaks it."""
    worst = 0.0
    for index in range(world.counts.island_joints):
        worst = max(worst, _overload(world, world.joints[world.island_joints[index]]))
    for index in range(world.counts.island_forces):
        worst = max(worst, _spring_overload(world.forces[world.island_forces[index]]))
    return worst


def _overload(world: World, joint: Joint) -> float:
    return joint_force(world, joint) / joint.breaks_at if joint.breaks_at > 0 else 0.0


def _spring_overload(spring: Force) -> float:
    can_break = spring.breaks_at > 0 and not spring.is_broken
    return abs(spring.tension) / spring.breaks_at if can_break else 0.0


def break_overloaded(world: World) -> bool:
    """Break what is most overloaded, and any that equal it. Says whether anything broke."""
    worst = worst_overload(world)
    if not worst > 1:
        return False
    world.clock.has_news = True
    for index in range(world.counts.island_joints):
        joint = world.joints[world.island_joints[index]]
        if _overload(world, joint) > worst * (1 - 1e-6):
            joint.is_broken = True
            for number in range(joint.first, joint.first + joint.count):
                c = world.joint_constraints[number]
                c.is_enabled = False
                open_up(c)
    for index in range(world.counts.island_forces):
        spring = world.forces[world.island_forces[index]]
        spring.is_broken = spring.is_broken or _spring_overload(spring) > worst * (1 - 1e-6)
    return True


def _aim_brake(world: World, along: Constraint, across: Constraint) -> None:
    """It acts against the motion. At rest it acts against the pushes, and also across them."""
    body = world.bodies[along.a]
    x, y = body.vx, body.vy
    is_moving = length_of(x, y) > 1e-7 * along.extent / body.mass * world.clock.blink
    if not is_moving:
        x, y = body.push_x, body.push_y
        if along.is_slipping:
            x, y = along.axis_x, along.axis_y
    length = length_of(x, y)
    along.axis_x, along.axis_y = (x / length, y / length) if length > 0 else (1.0, 0.0)
    across.axis_x, across.axis_y = -along.axis_y, along.axis_x
    across.is_enabled = not is_moving


def _follow_rail(world: World, rail: Joint) -> None:
    """A rail's constraints are its two sides, and a stop at each end of the piece it is on."""
    side = world.joint_constraints[rail.first]
    body = world.bodies[side.a]
    way = 0
    for _piece in range(rail.piece_count):
        _lay_rail(world, rail, body)
        measure(world, side)
        if side.margin >= -slop_of(side.size, body):
            break
        shape = world.shapes[rail.first_piece + rail.piece]
        start, end = world.vertices[shape.first_vertex], world.vertices[shape.first_vertex + 1]
        is_past_end = length_of(body.x - end.x, body.y - end.y) < length_of(
            body.x - start.x, body.y - start.y
        )
        if way == (-1 if is_past_end else 1):
            break
        way = 1 if is_past_end else -1
        if world.joint_constraints[rail.first + (3 if is_past_end else 2)].is_enabled:
            break
        _turn_corner(world, rail, body, way)


def _turn_corner(world: World, rail: Joint, body: Body, way: int) -> None:
    """Go on to the next piece, or back to the last. Round a sharp corner it keeps its speed."""
    old = world.pieces[rail.first_piece + rail.piece]
    rail.piece = (rail.piece + way + rail.piece_count) % rail.piece_count
    new = world.pieces[rail.first_piece + rail.piece]
    from_x, from_y = (old.end_x, old.end_y) if way > 0 else (old.start_x, old.start_y)
    to_x, to_y = (new.start_x, new.start_y) if way > 0 else (new.end_x, new.end_y)
    if length_of(to_x - from_x, to_y - from_y) > SMOOTH:
        shape = world.shapes[rail.first_piece + rail.piece]
        corner = world.vertices[shape.first_vertex + (0 if way > 0 else 1)]
        speed = body.vx * from_x + body.vy * from_y
        body.x, body.y, body.vx, body.vy = corner.x, corner.y, speed * to_x, speed * to_y


def _lay_rail(world: World, rail: Joint, body: Body) -> None:
    number = rail.first_piece + rail.piece
    shape, piece = world.shapes[number], world.pieces[number]
    for end in range(2):
        vertex = world.vertices[shape.first_vertex + end]
        side = world.joint_constraints[rail.first + end]
        side.b = GROUND
        if shape.kind == ARC:
            side.kind, side.sign = DISTANCE, 1.0 - 2 * end
            side.b_x, side.b_y, side.offset = shape.x, shape.y, side.sign * shape.radius
            side.axis_x, side.axis_y, side.extent = piece.middle_x, piece.middle_y, piece.spread
        else:
            side.kind, side.sign = ALONG, 1.0
            side.b_x, side.b_y, side.offset = vertex.x, vertex.y, 0.0
            side.axis_x, side.axis_y, side.extent = vertex.normal_x, vertex.normal_y, vertex.length
        # Friction needs to know which side is pressed. With none, one constraint does for both.
        side.is_enabled = end == 0 or side.role != FIXED

        stop = world.joint_constraints[rail.first + 2 + end]
        stop.b_x, stop.b_y = vertex.x, vertex.y
        stop.axis_x = piece.start_x if end == 0 else -piece.end_x
        stop.axis_y = piece.start_y if end == 0 else -piece.end_y
        beyond = rail.piece - 1 + 2 * end
        stop.is_enabled = not (rail.is_loop or 0 <= beyond < rail.piece_count)
        if not stop.is_enabled:
            # A bead that has all but stopped in a dip would cross the corner without end.
            other = world.pieces[rail.first_piece + (beyond + rail.piece_count) % rail.piece_count]
            on_x = other.start_x if end == 1 else -other.end_x
            on_y = other.start_y if end == 1 else -other.end_y
            uphill = -(body.push_x * on_x + body.push_y * on_y) * world.clock.blink / 2
            is_sharp = length_of(on_x + stop.axis_x, on_y + stop.axis_y) > SMOOTH
            is_near = length_of(body.x - vertex.x, body.y - vertex.y) < uphill * world.clock.blink
            stop.is_enabled = is_sharp and is_near and length_of(body.vx, body.vy) < uphill

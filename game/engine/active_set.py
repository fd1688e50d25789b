"""The active set: the constraints of an island that are closed, and so go to its solver."""

from game.engine.body import Body
from game.engine.constraints import CLING, LIMIT, Constraint, open_up, slop_of
from game.engine.contacts import least_gap, update_contacts
from game.engine.joints import measure, prepare_joint
from game.engine.numbering import first_contact_of, joint_constraint
from game.engine.pairs import begin_touch
from game.engine.shapes import ARC, DISC, Pair
from game.engine.world import World

_SOFT_TOUCH = 0.02  # of its size: in a large island, a smaller gap counts as touching
_SOFT_REACH = 0.1  # and a smaller one than this may be closed by a push from behind
_LARGE_PILE = 24  # bodies
_STEEPEST = 0.7  # a one-way wall stops what it pushes at least this squarely toward its upper side
_ROUND_THE_LOOP = 3.9  # radians of a track's turning, between two branches that cross
_HOP = 15.0  # blinks that a body may be off its branch, and still be running on it


def slow_speed(world: World, a: Body, b: Body) -> float:
    """A gap that opens or closes more slowly than this is at rest.

    It is the speed of a very short hop. In a pile, where each hop sets off others, that is longer.
    """
    hop = world.clock.blink * min(max(a.island_size, b.island_size, 2), _LARGE_PILE) / 256
    pushes = abs(a.push_x) + abs(a.push_y) + abs(b.push_x) + abs(b.push_y)
    pushes += abs(a.ax) + abs(a.ay) + abs(b.ax) + abs(b.ay)
    return pushes * hop + 1e-6 * speeds_of(a, b)


def speeds_of(a: Body, b: Body) -> float:
    speeds = abs(a.vx) + abs(a.vy) + abs(b.vx) + abs(b.vy)
    return speeds + abs(a.spin) * a.size + abs(b.spin) * b.size


def activate(world: World, number: int) -> None:
    world.active[world.counts.active] = number
    world.counts.active += 1


def _is_closed(world: World, c: Constraint) -> bool:
    a, b = world.bodies[c.a], world.bodies[c.b]
    if c.gap > CLING * c.size + slop_of(c.size, a):
        return False
    return c.gap <= slop_of(c.size, a) or abs(c.speed) <= slow_speed(world, a, b)


def examine_joint(world: World, number: int, is_soft: bool) -> None:
    joint = world.joints[number]
    prepare_joint(world, joint)
    for index in range(joint.first, joint.first + joint.count):
        c = world.joint_constraints[index]
        c.is_active = c.is_enabled
        if c.is_enabled:
            measure(world, c)
            c.is_active = is_soft or c.role != LIMIT or _is_closed(world, c)
        if c.is_active:
            activate(world, joint_constraint(index))
        else:
            open_up(c)


def examine_pair(world: World, number: int, ahead: float) -> bool:
    """Activate its contacts that are closed, or for the soft solver may close. Are there any?"""
    pair = world.pairs[number]
    if not pair.is_touching and _is_plainly_apart(world, pair, ahead):
        pair.contact_count, pair.is_near = 0, False
        return False
    update_contacts(world, number, ahead)
    is_wall = pair.second < world.counts.pieces
    is_wrong_way = is_wall and (_is_wrong_way(world, number) or _is_other_branch(world, number))
    has_any = is_touching = False
    first = first_contact_of(number)
    for index in range(first, first + pair.contact_count):
        c = world.contacts[index]
        if ahead > 0:
            closing = max(-c.speed, 0.0) * ahead
            is_closed = c.gap < _SOFT_TOUCH * c.size + closing
            c.is_active = c.is_enabled and c.gap < _SOFT_REACH * c.size + 2 * closing
        else:
            is_closed = c.is_active = c.is_enabled and _is_closed(world, c)
        if is_wrong_way:
            pair.is_passing = pair.is_passing or c.gap <= slop_of(c.size, world.bodies[c.a])
            c.is_active = False
        if c.is_active:
            activate(world, index)
            has_any, is_touching = True, is_touching or is_closed
    pair.is_near = has_any
    if pair.is_passing:
        pair.is_touching = True
    elif is_touching:
        begin_touch(world, number)
        if is_wall and world.shapes[pair.second].is_looped:
            body = world.bodies[world.shapes[pair.first].body]
            body.track, body.tracked_at = pair.second, world.clock.began + world.clock.time
    elif not pair.is_reported or ahead > 0:
        pair.is_touching = False
    return has_any


def _is_plainly_apart(world: World, pair: Pair, ahead: float) -> bool:
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    size = min(first.size, second.size)
    if ahead == 0:
        return least_gap(world, pair) > 10 * CLING * size
    if second.kind == DISC:
        return False  # it is as quick to find out
    a, b = world.bodies[first.body], world.bodies[second.body]
    speed = abs(a.vx - b.vx) + abs(a.vy - b.vy)
    speed += abs(a.spin) * a.corner_radius + abs(b.spin) * b.corner_radius
    return least_gap(world, pair) > _SOFT_REACH * size + 2 * speed * ahead


def _is_wrong_way(world: World, number: int) -> bool:
    pair, c = world.pairs[number], world.contacts[first_contact_of(number)]
    wall, up = world.shapes[pair.second], world.clock.up
    if not wall.is_one_way:
        return False
    if not pair.is_touching and pair.gap < -0.1 * c.size:  # it began inside
        return True
    toward = -1.0 if c.a == wall.body else 1.0
    if wall.kind == ARC:
        return toward * c.normal_y * up < 0.1
    face = world.vertices[wall.first_vertex]
    squareness = toward * (c.normal_x * face.normal_x + c.normal_y * face.normal_y)
    return (squareness if face.normal_y * up >= 0 else -squareness) < _STEEPEST


def _is_other_branch(world: World, number: int) -> bool:
    """Where a track crosses itself, what runs on one branch goes through the other."""
    pair, clock = world.pairs[number], world.clock
    wall, body = world.shapes[pair.second], world.bodies[world.shapes[pair.first].body]
    if not wall.is_looped or body.track < 0 or world.shapes[body.track].owner != wall.owner:
        return False
    is_on_it = body.is_held or clock.began + clock.time - body.tracked_at < _HOP * clock.blink
    turn = abs(world.pieces[pair.second].turned - world.pieces[body.track].turned)
    return is_on_it and turn > _ROUND_THE_LOOP

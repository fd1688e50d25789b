"""Islands: the bodies that touch or are joined, and so have to be solved together.

Each island takes its own steps, by the method that suits it, so no body has any effect on one that
it never meets. An island is found by a flood fill, from one body through its contacts and ties.
"""

from game.engine.body import Body, begin_path, note_frame_start
from game.engine.constraints import CLING, LIMIT, Constraint, open_up, slop_of
from game.engine.contacts import least_gap, update_contacts
from game.engine.events import schedule
from game.engine.joints import measure, prepare_joint
from game.engine.pairs import begin_touch, is_sensor
from game.engine.shapes import ARC, DISC, Pair
from game.engine.world import World, move_to

SMALL = 30  # bodies that touch or are joined: any more go to the soft solver
_MOST_CONSTRAINTS = 300  # in a small island; the time to solve one grows with their cube
_GAME_PILE = 3  # in pixels, so many contacts that lose energy between bodies also make a large one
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


def interrupt(world: World, number: int) -> None:
    """Wake a body; or end its step now, with those of all that shared that step."""
    body, path, now = world.bodies[number], world.paths[number], world.clock.time
    if not body.is_awake:
        body.is_awake, body.next_in_island, body.rest_time = True, number, 0.0
        note_frame_start(body, path)
        begin_path(body, path, now, now)
        schedule(world, number, now)
        return
    while world.paths[number].end > now and world.bodies[number].is_awake:
        move_to(world, number, now)
        world.paths[number].end = now
        schedule(world, number, now)
        number = world.bodies[number].next_in_island
    move_to(world, number, now)


def _begin(world: World) -> None:
    counts = world.counts
    counts.search += 1
    counts.members = counts.guests = counts.active = 0
    counts.island_joints = counts.island_forces = 0


def _add(world: World, number: int) -> None:
    """A body that nothing can push does not carry the flood on. If it moves, it is a guest."""
    body, counts = world.bodies[number], world.counts
    if body.mark != counts.search and not body.is_gone:
        body.mark = counts.search
        if body.inverse_mass > 0:
            world.members[counts.members] = number
            counts.members += 1
        elif body.is_awake:
            world.guests[counts.guests] = number
            counts.guests += 1


def _activate(world: World, number: int) -> None:
    world.active[world.counts.active] = number
    world.counts.active += 1


def _bring(world: World, number: int) -> None:
    if world.bodies[number].inverse_mass > 0 and not world.bodies[number].is_gone:
        interrupt(world, number)
    move_to(world, number, world.clock.time)
    _add(world, number)


def _follow_ties(world: World, body: Body, interrupts: bool) -> None:
    counts = world.counts
    for index in range(body.first_tie, body.first_tie + body.tie_count):
        tie = world.ties[index]
        if tie.joint >= 0 and world.joints[tie.joint].is_broken:
            continue
        if interrupts:
            _bring(world, tie.other)
        else:
            _add(world, tie.other)
        if tie.joint >= 0 and world.joints[tie.joint].mark != counts.search:
            world.joints[tie.joint].mark = counts.search
            world.island_joints[counts.island_joints] = tie.joint
            counts.island_joints += 1
        if tie.force >= 0 and world.forces[tie.force].mark != counts.search:
            world.forces[tie.force].mark = counts.search
            world.island_forces[counts.island_forces] = tie.force
            counts.island_forces += 1


def find_group(world: World, seed: int) -> bool:
    """Gather all that now touches this body, and find its contacts. Says whether it is large."""
    world.group[0] = seed
    if world.bodies[seed].is_crowded:
        if _flood(world, 1, True):
            return True
        for index in range(world.counts.members):
            world.bodies[world.members[index]].is_crowded = False
    is_large = _flood(world, 1, False)
    for index in range(world.counts.members):
        is_large = is_large or world.bodies[world.members[index]].needs_soft_step
    if not is_large:
        return False
    for index in range(world.counts.members):
        world.group[index] = world.members[index]
    _flood(world, world.counts.members, True)
    return True


def _flood(world: World, seeds: int, is_soft: bool) -> bool:
    """From so many of the group. For the soft solver it also takes in whatever is near."""
    counts, clock = world.counts, world.clock
    _begin(world)
    for seed in range(seeds):
        _bring(world, world.group[seed])
    ahead = clock.duration - clock.time if is_soft else 0.0
    index = held = lossy = joints_seen = 0
    while index < counts.members:
        body = world.bodies[world.members[index]]
        index += 1
        _follow_ties(world, body, True)
        is_held = False
        for place in range(joints_seen, counts.island_joints):
            _examine_joint(world, world.island_joints[place], is_soft)
        joints_seen = counts.island_joints
        for place in range(body.first_tie, body.first_tie + body.tie_count):
            joint = world.ties[place].joint
            if joint >= 0 and world.joints[joint].is_link and not world.joints[joint].is_broken:
                is_held = True
        link = body.first_link
        while link >= 0:
            number, other = link // 2, world.links[link].other
            pair = world.pairs[number]
            is_new = pair.mark != counts.search
            if is_new and not is_sensor(pair) and not world.bodies[other].is_gone:
                pair.mark = counts.search
                is_outside = world.bodies[other].mark != counts.search
                if is_outside:
                    move_to(world, other, clock.time)
                if _examine_pair(world, number, ahead) and is_outside:
                    _bring(world, other)
            if pair.is_touching and not is_sensor(pair):
                is_between_bodies = world.bodies[other].inverse_mass > 0
                is_held = is_held or is_between_bodies or not is_soft
                if is_new and is_between_bodies and lossy < _GAME_PILE:
                    c = world.contacts[2 * number]
                    lossy += 1 if c.friction > 0 or c.restitution < 1 else 0
            link = world.links[link].next
        held += 1 if is_held else 0
        is_large = held > SMALL or counts.active > _MOST_CONSTRAINTS
        if not is_soft and (is_large or (clock.is_game and lossy >= _GAME_PILE)):
            return True
    return held > SMALL or (clock.is_game and lossy >= _GAME_PILE)


def _is_closed(world: World, c: Constraint) -> bool:
    a, b = world.bodies[c.a], world.bodies[c.b]
    if c.gap > CLING * c.size + slop_of(c.size, a):
        return False
    return c.gap <= slop_of(c.size, a) or abs(c.speed) <= slow_speed(world, a, b)


def _examine_joint(world: World, number: int, is_soft: bool) -> None:
    joint = world.joints[number]
    prepare_joint(world, joint)
    for index in range(joint.first, joint.first + joint.count):
        c = world.joint_constraints[index]
        c.is_active = c.is_enabled
        if c.is_enabled:
            measure(world, c)
            c.is_active = is_soft or c.role != LIMIT or _is_closed(world, c)
        if c.is_active:
            _activate(world, -1 - index)
        else:
            open_up(c)


def _examine_pair(world: World, number: int, ahead: float) -> bool:
    """Activate its contacts that are closed, or for the soft solver may close. Are there any?"""
    pair = world.pairs[number]
    if not pair.is_touching and _is_plainly_apart(world, pair, ahead):
        pair.contact_count, pair.is_near = 0, False
        return False
    update_contacts(world, number, ahead)
    is_wall = pair.second < world.counts.pieces
    is_wrong_way = is_wall and (_is_wrong_way(world, number) or _is_other_branch(world, number))
    has_any = is_touching = False
    for index in range(2 * number, 2 * number + pair.contact_count):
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
            _activate(world, index)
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
    pair, c = world.pairs[number], world.contacts[2 * number]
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


def find_island(world: World, seed: int, as_it_began: bool) -> None:
    """Gather all that active constraints hold to this body: now, or as its step began."""
    counts = world.counts
    _begin(world)
    _add(world, seed)
    index = 0
    while index < counts.members:
        body = world.bodies[world.members[index]]
        index += 1
        joints_seen = counts.island_joints
        _follow_ties(world, body, False)
        for place in range(joints_seen, counts.island_joints):
            joint = world.joints[world.island_joints[place]]
            for number in range(joint.first, joint.first + joint.count):
                c = world.joint_constraints[number]
                if c.is_active and (c.is_resting or not as_it_began):
                    _activate(world, -1 - number)
        link = body.first_link
        while link >= 0:
            pair = world.pairs[link // 2]
            if pair.mark != counts.search and not is_sensor(pair):
                pair.mark = counts.search
                for number in range(link // 2 * 2, link // 2 * 2 + pair.contact_count):
                    c = world.contacts[number]
                    if c.is_active and (c.is_resting or not as_it_began):
                        _activate(world, number)
                        _add(world, world.links[link].other)
            link = world.links[link].next


def close_ring(world: World) -> None:
    """The members share one step, so that whatever interrupts one of them interrupts all."""
    count = world.counts.members
    for index in range(count):
        body = world.bodies[world.members[index]]
        body.next_in_island, body.island_size = world.members[(index + 1) % count], count


def has_moving_guest(world: World) -> bool:
    for index in range(world.counts.guests):
        guest = world.bodies[world.guests[index]]
        if guest.vx != 0 or guest.vy != 0 or guest.spin != 0:
            return True
    return False


def put_to_sleep(world: World) -> None:
    """A sleeping island is exactly still, and costs nothing until something disturbs it."""
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        body.vx = body.vy = body.spin = body.ax = body.ay = body.alpha = 0.0
        body.is_awake = body.is_free = body.is_lagging = False


def note_floor(world: World, c: Constraint) -> None:
    """Of two that press on each other, the upper one is standing."""
    upward = c.normal_y * world.clock.up
    sign = 1.0 if upward > 0 else -1.0
    body = world.bodies[c.a if upward > 0 else c.b]
    if body.inverse_mass > 0 and abs(upward) > body.floor_y * world.clock.up:
        body.floor = c.b if upward > 0 else c.a
        body.floor_x, body.floor_y = sign * c.normal_x, sign * c.normal_y

"""Islands: the bodies that touch or are joined, and so have to be solved together.

Each island takes its own steps, by the method that suits it, so no body has any effect on one that
it never meets. An island is found by a flood fill, from one body through its contacts and ties.
"""

from game.engine.active_set import activate, examine_joint, examine_pair
from game.engine.body import Body, begin_path, note_frame_start
from game.engine.constraints import Constraint
from game.engine.events import schedule
from game.engine.numbering import first_contact_of, joint_constraint, pair_of
from game.engine.pairs import is_sensor
from game.engine.processor import is_compiled, prefetch
from game.engine.world import World, move_to

SMALL = 30  # bodies that touch or are joined: any more go to the soft solver
_MOST_CONSTRAINTS = 300  # in a small island; the time to solve one grows with their cube
_GAME_PILE = 3  # in pixels, so many contacts that lose energy between bodies also make a large one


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
    """From so many of the group. Says whether it is large, and for the precise solver stops there.

    For the soft solver it also takes in whatever is near enough to be met in this frame.
    """
    counts, clock = world.counts, world.clock
    _begin(world)
    for seed in range(seeds):
        _bring(world, world.group[seed])
    index = held = lossy = 0
    is_large = False
    while index < counts.members:  # each member may add more
        body = world.bodies[world.members[index]]
        index += 1
        if is_compiled() and is_soft and index + 1 < counts.members:
            _prefetch_pairs(world, world.bodies[world.members[index + 1]])
        is_jointed = body.tie_count > 0 and _flood_through_joints(world, body, is_soft)
        is_touching, new_lossy = _flood_through_contacts(world, body, is_soft, lossy < _GAME_PILE)
        held += 1 if is_jointed or is_touching else 0
        lossy += new_lossy
        is_large = held > SMALL or (clock.is_game and lossy >= _GAME_PILE)
        if not is_soft and (is_large or counts.active > _MOST_CONSTRAINTS):
            return True
    return is_large


def _prefetch_pairs(world: World, body: Body) -> None:
    link = body.first_link
    while link >= 0:
        prefetch(world.pairs[pair_of(link)])
        prefetch(world.contacts[first_contact_of(pair_of(link))])
        prefetch(world.bodies[world.links[link].other])
        link = world.links[link].next


def _flood_through_joints(world: World, body: Body, is_soft: bool) -> bool:
    """Says whether a joint holds it to something. A force alone, such as a spring, does not."""
    known = world.counts.island_joints
    _follow_ties(world, body, True)
    for place in range(known, world.counts.island_joints):
        examine_joint(world, world.island_joints[place], is_soft)
    for place in range(body.first_tie, body.first_tie + body.tie_count):
        joint = world.ties[place].joint
        if joint >= 0 and world.joints[joint].is_link and not world.joints[joint].is_broken:
            return True
    return False


def _flood_through_contacts(
    world: World, body: Body, is_soft: bool, counts_lossy: bool
) -> tuple[bool, int]:
    """Says whether it touches something, and how many new contacts with bodies lose energy."""
    search, clock = world.counts.search, world.clock
    ahead = clock.duration - clock.time if is_soft else 0.0
    is_touching, lossy = False, 0
    link = body.first_link
    while link >= 0:
        number, other_number = pair_of(link), world.links[link].other
        pair, other = world.pairs[number], world.bodies[other_number]
        is_new = pair.mark != search
        if is_new and not is_sensor(pair) and not other.is_gone:
            pair.mark = search
            is_outside = other.mark != search
            if is_outside:
                move_to(world, other_number, clock.time)
            if examine_pair(world, number, ahead) and is_outside:
                _bring(world, other_number)
        if pair.is_touching and not is_sensor(pair):
            is_touching = is_touching or other.inverse_mass > 0 or not is_soft
            if is_new and counts_lossy and other.inverse_mass > 0:
                c = world.contacts[first_contact_of(number)]
                lossy += 1 if c.friction > 0 or c.restitution < 1 else 0
        link = world.links[link].next
    return is_touching, lossy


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
                    activate(world, joint_constraint(number))
        link = body.first_link
        while link >= 0:
            pair = world.pairs[pair_of(link)]
            if pair.mark != counts.search and not is_sensor(pair):
                pair.mark = counts.search
                first = first_contact_of(pair_of(link))
                for number in range(first, first + pair.contact_count):
                    c = world.contacts[number]
                    if c.is_active and (c.is_resting or not as_it_began):
                        activate(world, number)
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

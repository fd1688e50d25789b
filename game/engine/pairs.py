"""The pairs of shapes that are near each other, and each body's list of those that it is in."""

from game.engine.body import Body
from game.engine.numbering import is_of_first, pair_of
from game.engine.shapes import DISC, Pair, Shape
from game.engine.world import NEVER, World

_KEY = 1 << 24  # more than there can be shapes
# Bodies that start on one spot are eased apart so many at a time: all their pairs might not fit.
_MOST_ON_ONE_SPOT = 16


def boxes_overlap(a: Shape, b: Shape) -> bool:
    return a.left <= b.right and b.left <= a.right and a.bottom <= b.top and b.bottom <= a.top


def is_sensor(pair: Pair) -> bool:
    return pair.is_passing or not pair.is_solid


def find_meeting(world: World, first: int, second: int) -> int:
    """Of two groups, by binary search; or −1."""
    low, high = 0, world.counts.meetings
    while low < high:
        middle = (low + high) // 2
        meeting = world.meetings[middle]
        if meeting.first == first and meeting.second == second:
            return middle
        if meeting.first < first or (meeting.first == first and meeting.second < second):
            low = middle + 1
        else:
            high = middle
    return -1


def filter_pair(world: World, first: Shape, second: Shape) -> tuple[bool, bool]:
    """Whether the two would collide if either could be pushed, and whether that is reported."""
    a, b = world.bodies[first.body], world.bodies[second.body]
    if first.body == second.body or a.is_gone or b.is_gone:
        return False, False
    meeting = find_meeting(world, first.group, second.group)
    passes = meeting >= 0 and world.meetings[meeting].passes
    collides = first.is_solid and second.is_solid and not passes
    for index in range(a.first_tie, a.first_tie + a.tie_count):
        if collides and world.ties[index].joint >= 0:
            joint = world.joints[world.ties[index].joint]
            if joint.stops_collision and not joint.is_broken:
                collides = second.owner != joint.a and second.owner != joint.b
    return collides, meeting >= 0


def refilter(world: World, pair: Pair) -> bool:
    """Says whether the pair still matters."""
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    collides, pair.is_reported = filter_pair(world, first, second)
    can_move = world.bodies[first.body].inverse_mass + world.bodies[second.body].inverse_mass > 0
    if collides and can_move and not pair.is_solid and pair.is_touching:
        pair.is_passing = pair.gap < -0.01 * min(first.size, second.size)  # a joint has let go
    pair.is_solid, pair.leeway = collides and can_move, 0.0  # its surfaces may have changed
    if not pair.is_solid or second.kind == DISC:  # two discs' contact is made only once
        pair.contact_count = 0
    return pair.is_solid or pair.is_reported


def add_pair(world: World, one: int, other: int) -> None:
    """Unless it is there already, or the two have nothing to do with each other."""
    one_kind, other_kind = world.shapes[one].kind, world.shapes[other].kind
    if one_kind > other_kind or (one_kind == other_kind and one > other):
        one, other = other, one
    first, second = world.shapes[one], world.shapes[other]
    a, b = world.bodies[first.body], world.bodies[second.body]
    if max(a.pair_count, b.pair_count) > _MOST_ON_ONE_SPOT and _is_on_one_spot(a, b):
        return
    link, key = a.first_link, other * _KEY + one
    while link >= 0:
        if world.links[link].key == key:
            return
        link = world.links[link].next
    collides, is_reported = filter_pair(world, first, second)
    collides = collides and a.inverse_mass + b.inverse_mass > 0
    if not (collides or is_reported):
        return
    counts = world.counts
    if counts.empty_pair >= 0:
        number = counts.empty_pair
        counts.empty_pair = world.pairs[number].second
    elif counts.pairs < len(world.pairs):
        number = counts.pairs
        counts.pairs += 1
    else:
        counts.wanted_pairs = max(counts.wanted_pairs, counts.pairs) + 1
        return
    pair = world.pairs[number]
    pair.first, pair.second, pair.due = one, other, NEVER
    pair.contact_count, pair.mark, pair.face, pair.struck_at = 0, 0, 0, -NEVER
    pair.is_solid, pair.is_reported, pair.is_near = collides, is_reported, False
    # A shot neither hits nor touches what it comes out of, until it is out.
    pair.is_touching = pair.is_passing = a.source == second.body or b.source == first.body
    link_pair(world, number)


def _is_on_one_spot(a: Body, b: Body) -> bool:
    size = min(a.size, b.size)
    is_compact = max(a.corner_radius, b.corner_radius) < size
    return is_compact and a.is_solid and b.is_solid and abs(a.x - b.x) + abs(a.y - b.y) < size / 2


def link_pair(world: World, number: int) -> None:
    pair = world.pairs[number]
    a, b = world.shapes[pair.first].body, world.shapes[pair.second].body
    _link(world, 2 * number, a, b, pair.second * _KEY + pair.first)
    if pair.second >= world.counts.pieces:  # the ground keeps no list
        _link(world, 2 * number + 1, b, a, pair.first * _KEY + pair.second)


def _link(world: World, number: int, owner: int, other: int, key: int) -> None:
    body, new = world.bodies[owner], world.links[number]
    new.other, new.key = other, key
    body.pair_count += 1
    before, after = -1, body.first_link
    while after >= 0 and world.links[after].key < key:
        before, after = after, world.links[after].next
    new.next = after
    if before < 0:
        body.first_link = number
    else:
        world.links[before].next = number


def remove_pair(world: World, number: int) -> None:
    pair = world.pairs[number]
    _unlink(world, 2 * number, world.shapes[pair.first].body)
    if pair.second >= world.counts.pieces:
        _unlink(world, 2 * number + 1, world.shapes[pair.second].body)
    pair.first, pair.second = -1, world.counts.empty_pair
    world.counts.empty_pair = number


def _unlink(world: World, number: int, owner: int) -> None:
    body = world.bodies[owner]
    body.pair_count -= 1
    if body.first_link == number:
        body.first_link = world.links[number].next
        return
    before = body.first_link
    while world.links[before].next != number:
        before = world.links[before].next
    world.links[before].next = world.links[number].next


def begin_touch(world: World, number: int) -> None:
    """List it for the caller, unless these two were touching already with other pieces."""
    pair = world.pairs[number]
    if pair.is_reported and not pair.is_touching:
        first, owner = world.shapes[pair.first], world.shapes[pair.second].owner
        is_new = True
        link = world.bodies[first.body].first_link
        while link >= 0:
            other = world.pairs[pair_of(link)]
            if other.is_touching:
                shape = world.shapes[other.second if is_of_first(link) else other.first]
                is_new = is_new and shape.owner != owner
            link = world.links[link].next
        if is_new:
            world.listed[world.counts.listed] = number
            world.counts.listed += 1
    pair.is_touching = True

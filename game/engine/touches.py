"""Keeping track of which pairs touch, and of when that will next change."""

from game.engine.active_set import slow_speed
from game.engine.body import GROUND, is_static
from game.engine.constraints import ALONG, FIXED, LIMIT, Constraint, open_up, slop_of
from game.engine.contacts import collide
from game.engine.events import schedule_pair
from game.engine.numbering import first_contact_of, pair_of
from game.engine.pairs import begin_touch, is_sensor
from game.engine.processor import is_compiled, prefetch
from game.engine.shapes import Pair
from game.engine.time_of_impact import PARTED, gap_at, predict_pair
from game.engine.trigonometry import length_of
from game.engine.world import NEVER, Joint, World, constraint_at

_BUILT_IN = 0.05  # of the thinner one's width; a smaller overlap is a slip of the hand


def update_sensor(world: World, number: int) -> None:
    """Two that go through each other have met, or parted. Their paths stay as they are."""
    pair = world.pairs[number]
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    a, b, size = world.bodies[first.body], world.bodies[second.body], min(first.size, second.size)
    gap, _speed = gap_at(world, number, world.clock.time)
    if gap <= slop_of(size, a):
        begin_touch(world, number)
    elif gap >= PARTED * size:
        pair.is_touching = pair.is_passing = False
    world.clock.has_new_paths = world.clock.has_new_paths or a.is_watched or b.is_watched
    predict_pair(world, number)


def excuse_overlaps(world: World) -> None:
    """Parts of one machine that were built into each other go through each other, until they part.

    To push them apart would be to fight their own joints.
    """
    if not world.clock.has_new_pins:
        return
    world.clock.has_new_pins = False
    for number in range(1, world.counts.pairs):
        pair = world.pairs[number]
        if pair.first >= 0 and pair.is_solid:
            first, second = world.shapes[pair.first], world.shapes[pair.second]
            if _machine_of(world, first.body) == _machine_of(world, second.body):
                gap, _speed = gap_at(world, number, world.clock.time)
                margin = _BUILT_IN * min(first.size, second.size)
                if gap < -margin or _is_hinged_flush(world, pair, margin):
                    pair.is_passing = pair.is_touching = True
                    pair.contact_count = 0


def _is_hinged_flush(world: World, pair: Pair, margin: float) -> bool:
    """Whether two faces lie together with a pin between their corners, as a beam's end on a wall.

    The corners would lock the hinge, and bear part of the load that it is meant to bear.
    """
    if collide(world, pair, 0.0) < 2 or pair.gap > margin:
        return False
    one_x, one_y = _point_of(world, world.contacts[0])
    other_x, other_y = _point_of(world, world.contacts[1])
    width = length_of(other_x - one_x, other_y - one_y)
    for shape in (pair.first, pair.second):
        body = world.bodies[world.shapes[shape].body]
        for tie in range(body.first_tie, body.first_tie + body.tie_count):
            joint = world.ties[tie].joint
            if joint < 0 or not _has_pin(world, world.joints[joint]):
                continue
            x, y = _point_of(world, world.joint_constraints[world.joints[joint].first])
            along = (x - one_x) * (other_x - one_x) + (y - one_y) * (other_y - one_y)
            across = (x - one_x) * (other_y - one_y) - (y - one_y) * (other_x - one_x)
            if margin * width < along < (width - margin) * width and abs(across) < margin * width:
                return True
    return False


def _has_pin(world: World, joint: Joint) -> bool:
    """A pin is two constraints, which hold one point along x and along y."""
    if joint.count < 2 or joint.is_broken:
        return False
    second = world.joint_constraints[joint.first + 1]
    return second.kind == ALONG and second.role == FIXED


def _point_of(world: World, c: Constraint) -> tuple[float, float]:
    """Where its point on its first body is."""
    a = world.bodies[c.a]
    return a.x + a.cos * c.a_x - a.sin * c.a_y, a.y + a.sin * c.a_x + a.cos * c.a_y


def _machine_of(world: World, number: int) -> int:
    body = world.bodies[number]
    if is_static(body):
        return GROUND
    return body.machine if body.tie_count > 0 else number


def drop_parting_contacts(world: World) -> bool:
    """Says whether there were any, so that the group may have come apart."""
    has_any = False
    for index in range(world.counts.active):
        c = constraint_at(world, world.active[index])
        a, b = world.bodies[c.a], world.bodies[c.b]
        # One that is closing fast, but is not yet closed, will be an impact of its own.
        is_open = c.speed > 0 or c.gap > slop_of(c.size, a)
        if c.role == LIMIT and is_open and abs(c.speed) > slow_speed(world, a, b):
            open_up(c)
        has_any = has_any or not c.is_active
    return has_any


def predict_new_pairs(world: World) -> None:
    """Those that no island has looked at: they are new, or a driven body has changed course."""
    for number in range(1, world.counts.pairs):
        if world.pairs[number].first >= 0 and world.pairs[number].mark == 0:
            world.pairs[number].mark = -1
            predict_pair(world, number)


def predict_pairs(world: World, count: int, is_large: bool) -> None:
    """For each pair of the group, once. The soft solver has seen to those inside its island."""
    counts = world.counts
    island = counts.search
    counts.search += 1
    for index in range(count):
        if is_compiled() and index + 2 < count:
            _prefetch_pairs(world, world.group[index + 2])
        link = world.bodies[world.group[index]].first_link
        while link >= 0:
            number, other = pair_of(link), world.bodies[world.links[link].other]
            pair = world.pairs[number]
            link = world.links[link].next
            if pair.mark == counts.search:
                continue
            pair.mark = counts.search
            if is_sensor(pair):
                predict_pair(world, number)
            elif is_large and (pair.is_near or (other.mark == island and other.inverse_mass > 0)):
                schedule_pair(world, number, NEVER)
            else:
                if not is_large:
                    pair.is_touching = _is_resting(world, number)
                predict_pair(world, number)


def _prefetch_pairs(world: World, number: int) -> None:
    link = world.bodies[number].first_link
    while link >= 0:
        prefetch(world.pairs[pair_of(link)])
        link = world.links[link].next


def _is_resting(world: World, number: int) -> bool:
    for slot in range(world.pairs[number].contact_count):
        if world.contacts[first_contact_of(number) + slot].is_active:
            return True
    return False

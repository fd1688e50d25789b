"""Keeping track of which pairs touch, and of when that will next change."""

from game.engine.active_set import slow_speed
from game.engine.body import GROUND, is_static
from game.engine.constraints import LIMIT, open_up, slop_of
from game.engine.events import schedule_pair
from game.engine.numbering import first_contact_of, pair_of
from game.engine.pairs import begin_touch, is_sensor
from game.engine.processor import is_compiled, prefetch
from game.engine.time_of_impact import PARTED, gap_at, predict_pair
from game.engine.world import NEVER, World, constraint_at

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
                if gap < -_BUILT_IN * min(first.size, second.size):
                    pair.is_passing = pair.is_touching = True
                    pair.contact_count = 0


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

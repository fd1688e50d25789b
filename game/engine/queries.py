"""Questions that are asked of the engine: how things stand at a moment, and what is in the way."""

from game.engine.body import begin_path, is_static
from game.engine.broad_phase import find_pairs, next_wall
from game.engine.constraints import slop_of
from game.engine.contact_forces import find_accelerations
from game.engine.events import rebuild_queue
from game.engine.frame import begin_frame, take_in_changes
from game.engine.islands import find_group, find_island
from game.engine.pairs import filter_pair, is_sensor
from game.engine.precise_solver import find_forces
from game.engine.rows import has_room
from game.engine.time_of_impact import first_crossing, gap_at
from game.engine.touches import drop_parting_contacts, excuse_overlaps
from game.engine.trigonometry import length_of
from game.engine.world import NEVER, World, move_to


def show(world: World, time: float, only_watched: bool) -> float:
    """Put the bodies where they are at a moment. Gives how long the watched ones' paths hold."""
    horizon = world.clock.duration
    for number in range(1, world.counts.bodies):
        body = world.bodies[number]
        if body.is_awake and (body.is_watched or not only_watched):
            move_to(world, number, time)
            if body.is_watched:
                horizon = min(horizon, world.paths[number].end)
    return horizon


def shortest_path(world: World) -> float:
    """How long the briefest path lasts, of a watched body; 0 if one has none yet in this frame."""
    shortest = world.clock.duration
    for number in range(1, world.counts.bodies):
        if world.bodies[number].is_awake and world.bodies[number].is_watched:
            shortest = min(shortest, world.paths[number].end - world.paths[number].start)
    return shortest


def show_forces(world: World, time: float, only_watched: bool) -> None:
    """Find the forces of the contacts and joints of small islands, at a moment."""
    search = world.counts.search
    for number in range(1, world.counts.bodies):
        body = world.bodies[number]
        is_wanted = body.is_awake and (body.is_watched or not only_watched)
        is_precise = body.inverse_mass > 0 and not (body.is_crowded or body.is_free)
        if is_wanted and is_precise and body.mark <= search:
            find_island(world, number, True)
            for index in range(world.counts.members):
                move_to(world, world.members[index], time)
            if has_room(world):
                find_accelerations(world, time)


def survey(world: World) -> bool:
    """Find what touches what, and with what force, but move nothing. False if it needs room."""
    begin_frame(world)
    take_in_changes(world)
    if not find_pairs(world):
        return False
    excuse_overlaps(world)
    rebuild_queue(world)
    counts, search = world.counts, world.counts.search
    for number in range(1, counts.bodies):
        body, path = world.bodies[number], world.paths[number]
        if body.is_awake:
            body.vx, body.vy, body.is_free, body.time = path.first_vx, path.first_vy, False, 0.0
            path.end = 0.0
    for number in range(1, counts.bodies):
        body = world.bodies[number]
        if body.is_awake and body.inverse_mass > 0 and body.mark <= search:
            counts.listed = 0
            if not find_group(world, number):
                if not has_room(world):
                    return False
                drop_parting_contacts(world)
                find_forces(world, False)
    # Lying on something is no new touch. Bodies that start inside each other, or are closing,
    # touch as the first frame begins.
    for number in range(1, counts.pairs):
        pair = world.pairs[number]
        if pair.first >= 0 and pair.is_reported:
            first, second = world.shapes[pair.first], world.shapes[pair.second]
            size = min(first.size, second.size)
            gap, speed = gap_at(world, number, 0.0)
            is_touching = gap <= slop_of(size, world.bodies[first.body])
            is_new = second.owner >= 0 and (gap < -1e-6 * size or speed < 0)
            pair.is_touching = (
                is_touching or (pair.is_touching and not is_sensor(pair))
            ) and not is_new
    return True


def list_strays(world: World, left: float, bottom: float, right: float, top: float) -> None:
    """List the bodies that may reach outside a box."""
    world.counts.listed = 0
    for number in range(1, world.counts.bodies):
        body = world.bodies[number]
        reach = max(body.corner_radius, body.size / 2)
        is_inside = (
            left + reach <= body.x <= right - reach and bottom + reach <= body.y <= top - reach
        )
        if not (is_inside or body.is_gone):
            world.listed[world.counts.listed] = number
            world.counts.listed += 1


def slide(world: World, number: int) -> None:
    """Change the velocity of a driven body, so that in this frame it slides along what is fixed."""
    body, path, clock = world.bodies[number], world.paths[number], world.clock
    start_x, start_y, angle, spin, now = body.x, body.y, body.angle, body.spin, clock.time
    body.ax = body.ay = body.alpha = body.spin = 0.0
    clock.time, is_turned = 0.0, False
    for _turn in range(4):
        begin_path(body, path, clock.time, clock.duration)
        time, own, other = _first_obstacle(world, number)
        if time == NEVER:
            move_to(world, number, clock.duration)
            break
        _be_scratch_pair(world, own, other)
        gap_at(world, 0, time)
        c = world.contacts[0]
        inward = (body.vx * c.normal_x + body.vy * c.normal_y) * (1 + 1e-13)
        body.vx, body.vy = body.vx - inward * c.normal_x, body.vy - inward * c.normal_y
        clock.time, is_turned = time, True
    if is_turned:
        body.vx, body.vy = (body.x - start_x) / clock.duration, (body.y - start_y) / clock.duration
        if length_of(body.x - start_x, body.y - start_y) < 1e-6 * body.size:
            body.vx = body.vy = 0.0
    body.x, body.y, body.angle, body.spin, clock.time = start_x, start_y, angle, spin, now


def _first_obstacle(world: World, number: int) -> tuple[float, int, int]:
    body = world.bodies[number]
    speed = length_of(body.vx, body.vy)
    reach = max(body.corner_radius, body.size / 2) + speed * (
        world.clock.duration - world.clock.time
    )
    left, right, bottom, top = body.x - reach, body.x + reach, body.y - reach, body.y + reach
    first = NEVER, -1, -1
    for own in range(body.first_shape, body.first_shape + body.shape_count):
        place = next_wall(world, 0, left, right, bottom, top)
        while place < world.counts.nodes:
            first = _sooner(world, own, world.nodes[place].shape, speed, first)
            place = next_wall(world, place + 1, left, right, bottom, top)
        for other in range(world.counts.pieces, world.counts.shapes):
            obstacle = world.bodies[world.shapes[other].body]
            if is_static(obstacle):
                room = reach + max(obstacle.corner_radius, obstacle.size / 2)
                if (
                    abs(obstacle.x - (left + reach)) <= room
                    and abs(obstacle.y - (top - reach)) <= room
                ):
                    first = _sooner(world, own, other, speed, first)
    return first


def _sooner(
    world: World, own: int, other: int, speed: float, first: tuple[float, int, int]
) -> tuple[float, int, int]:
    shape, obstacle = world.shapes[own], world.shapes[other]
    if obstacle.is_one_way or not filter_pair(world, shape, obstacle)[0]:
        return first
    _be_scratch_pair(world, own, other)
    size = min(shape.size, obstacle.size)
    level = -slop_of(size, world.bodies[shape.body]) / 10
    time = first_crossing(world, 0, 1.0, level, world.clock.duration, speed, size)
    return (time, own, other) if time < first[0] else first


def _be_scratch_pair(world: World, one: int, other: int) -> None:
    is_in_order = world.shapes[one].kind <= world.shapes[other].kind
    world.pairs[0].first, world.pairs[0].second = (one, other) if is_in_order else (other, one)

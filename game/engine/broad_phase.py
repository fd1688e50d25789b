"""The broad phase: which shapes are near enough to be worth a closer look.

Each shape has a bounding box with room for where it is going. The bodies' boxes are swept from
left to right ("sweep and prune"), in level bands so that a tall heap costs no more than a wide
one. The walls never move, so they are kept in a tree of boxes.
"""

import math

from game.engine.body import Body
from game.engine.pairs import add_pair, boxes_overlap, find_meeting, refilter, remove_pair
from game.engine.shapes import DISC, Shape
from game.engine.world import NEVER, World, move_to

_MARGIN = 0.1  # of a body's size, so that one that hardly moves can keep its box
_FARTHEST = 1e100  # beyond this it has flown off, and touches nothing
_SHAPES_A_BAND = 48


def box_for_frame(world: World, number: int) -> None:
    """Give a body's boxes room for the rest of the frame, if it goes on as it is going."""
    body = world.bodies[number]
    left = world.clock.duration - world.clock.time if body.is_awake else 0.0
    # In pixels a push acts for the whole of the step, and so takes it twice as far.
    fall = left * left if world.clock.is_game else left * left / 2
    if body.inverse_mass == 0 or body.is_held:
        fall = 0.0
    x, y = body.x + body.vx * left, body.y + body.vy * left
    x_low, x_high = min(body.x, x, x + body.push_x * fall), max(body.x, x, x + body.push_x * fall)
    y_low, y_high = min(body.y, y, y + body.push_y * fall), max(body.y, y, y + body.push_y * fall)
    turn = abs(body.spin) * left
    spare = (body.right - body.left) + (body.top - body.bottom)
    spare += 2 * body.boxed_turn * body.corner_radius
    needed = (x_high - x_low) + (y_high - y_low) + 2 * turn * body.corner_radius
    is_too_large = spare > needed + 8 * _MARGIN * body.size
    if is_too_large or not _holds(body, x_low, x_high, y_low, y_high, turn):
        _set_boxes(world, body, x_low, x_high, y_low, y_high, turn)


def box_for_path(world: World, number: int) -> None:
    """After an impact a body may leave its boxes. Then they grow, and it gets new pairs."""
    body, path = world.bodies[number], world.paths[number]
    if body.shape_count == 0 or not body.is_awake:
        return
    move_to(world, number, path.end)
    time = path.end - path.start
    bulge = path.top_acceleration * time * time / 8  # how far a path strays from its chord
    x_low, x_high = min(path.x0, body.x) - bulge, max(path.x0, body.x) + bulge
    y_low, y_high = min(path.y0, body.y) - bulge, max(path.y0, body.y) + bulge
    turn = abs(body.angle - path.angle0) + path.top_alpha * time * time / 8
    if _holds(body, x_low, x_high, y_low, y_high, turn):
        return
    _set_boxes(world, body, x_low, x_high, y_low, y_high, turn)
    for own in range(body.first_shape, body.first_shape + body.shape_count):
        shape = world.shapes[own]
        pair_with_walls(world, own)
        if not path.is_soft:  # a large island has many such bodies: they wait for the next sweep
            for index in range(world.counts.order):
                if boxes_overlap(shape, world.shapes[world.order[index]]):
                    add_pair(world, own, world.order[index])


def _holds(body: Body, left: float, right: float, bottom: float, top: float, turn: float) -> bool:
    if body.corner_radius > 0 and abs(body.angle - body.boxed_angle) + turn > body.boxed_turn:
        return False
    return body.left <= left and right <= body.right and body.bottom <= bottom and top <= body.top


def _set_boxes(
    world: World, body: Body, left: float, right: float, bottom: float, top: float, turn: float
) -> None:
    margin = _MARGIN * body.size
    body.left, body.right = left - margin, right + margin
    body.bottom, body.top = bottom - margin, top + margin
    body.boxed_angle, body.boxed_turn = body.angle, turn
    if body.corner_radius > 0:
        body.boxed_turn += margin / 4 / body.corner_radius
    swing = min(body.boxed_turn, 2.0) * body.corner_radius
    for number in range(body.first_shape, body.first_shape + body.shape_count):
        shape = world.shapes[number]
        left, right, bottom, top = _box_round(world, shape, body)
        shape.left, shape.right = body.left + left - swing, body.right + right + swing
        shape.bottom, shape.top = body.bottom + bottom - swing, body.top + top + swing
        if not abs(shape.left) + abs(shape.right) + abs(shape.bottom) + abs(shape.top) < _FARTHEST:
            shape.left = shape.bottom = _FARTHEST
            shape.right = shape.top = -_FARTHEST
        shape.has_new_box = True


def _box_round(world: World, shape: Shape, body: Body) -> tuple[float, float, float, float]:
    """From the body's centre."""
    if shape.kind == DISC:
        return -shape.radius, shape.radius, -shape.radius, shape.radius
    left, right, bottom, top = NEVER, -NEVER, NEVER, -NEVER
    for index in range(shape.first_vertex, shape.first_vertex + shape.vertex_count):
        vertex = world.vertices[index]
        x = body.cos * vertex.x - body.sin * vertex.y
        y = body.sin * vertex.x + body.cos * vertex.y
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
    return left, right, bottom, top


def find_pairs(world: World) -> bool:
    """Forget the pairs that have parted, and add the new. False if a table was too short."""
    counts, refilters = world.counts, world.clock.has_new_filters
    for number in range(1, counts.pairs):
        pair = world.pairs[number]
        if pair.first >= 0:
            first, second = world.shapes[pair.first], world.shapes[pair.second]
            if refilters or first.has_new_box or second.has_new_box:
                is_gone = world.bodies[first.body].is_gone or world.bodies[second.body].is_gone
                if (
                    is_gone
                    or not boxes_overlap(first, second)
                    or (refilters and not refilter(world, pair))
                ):
                    remove_pair(world, number)
    has_new_boxes = False
    for index in range(counts.order):
        shape = world.shapes[world.order[index]]
        shape.has_new_box = shape.has_new_box or refilters
        if shape.has_new_box:
            has_new_boxes = True
            pair_with_walls(world, world.order[index])
    if has_new_boxes:
        _sort_by_left(world)
        _sweep(world)
    if counts.wanted_pairs > 0 or counts.wanted_entries > 0:
        return False
    for index in range(counts.order):
        shape = world.shapes[world.order[index]]
        shape.has_new_box = False
        world.bodies[shape.body].source = -1
    world.clock.has_new_filters = False
    return True


def pair_with_walls(world: World, number: int) -> None:
    shape = world.shapes[number]
    place = next_wall(world, 0, shape.left, shape.right, shape.bottom, shape.top)
    while place < world.counts.nodes:
        add_pair(world, number, world.nodes[place].shape)
        place = next_wall(world, place + 1, shape.left, shape.right, shape.bottom, shape.top)


def next_wall(
    world: World, place: int, left: float, right: float, bottom: float, top: float
) -> int:
    """The first leaf of the tree, from this place on, that overlaps a box."""
    while place < world.counts.nodes:
        node = world.nodes[place]
        if node.left > right or node.right < left or node.bottom > top or node.top < bottom:
            place = node.skip
        elif node.shape < 0:
            place += 1
        else:
            break
    return place


def _sort_by_left(world: World) -> None:
    """Insertion sort, which is quick because the order hardly changes from frame to frame."""
    order, entries = world.order, world.entries
    for index in range(world.counts.order):
        shape, place = order[index], index
        left = world.shapes[shape].left
        while place > 0 and entries[place - 1].left > left:
            order[place], entries[place].left = order[place - 1], entries[place - 1].left
            place -= 1
        order[place], entries[place].left = shape, left


def _sweep(world: World) -> None:
    counts, bands, entries = world.counts, world.bands, world.entries
    band_count = 1 + counts.order // _SHAPES_A_BAND
    height = _band_height(world)
    # A counting sort into bands, which keeps the order from left to right in each.
    for band in range(band_count + 1):
        bands[band] = 0
    for index in range(counts.order):
        low, high = _bands_of(world.shapes[world.order[index]], height, band_count)
        for band in range(low, high + 1):
            bands[band % band_count + 1] += 1
    for band in range(band_count):
        bands[band + 1] += bands[band]
    if bands[band_count] > len(entries):
        counts.wanted_entries = bands[band_count]
        return
    for index in range(counts.order):
        shape = world.shapes[world.order[index]]
        low, high = _bands_of(shape, height, band_count)
        for band in range(low, high + 1):
            entry = entries[bands[band % band_count]]
            bands[band % band_count] += 1
            entry.left, entry.right = shape.left, shape.right
            entry.bottom, entry.top = shape.bottom, shape.top
            entry.shape, entry.is_new = world.order[index], shape.has_new_box
    for band in range(band_count):
        _sweep_band(world, bands[band - 1] if band > 0 else 0, bands[band])


def _band_height(world: World) -> float:
    """A few times the harmonic mean of the boxes' heights, which one huge body does not spoil."""
    total = 0.0
    for index in range(world.counts.order):
        shape = world.shapes[world.order[index]]
        if shape.top > shape.bottom:
            total += 1 / (shape.top - shape.bottom)
    return 4 * world.counts.order / total if total > 0 else 1.0


def _bands_of(shape: Shape, height: float, band_count: int) -> tuple[int, int]:
    """The bands go round and round, so any number of them covers the whole plane."""
    if shape.top < shape.bottom:
        return 0, -1
    if not abs(shape.bottom) + abs(shape.top) < 1e15 * height:
        return 0, band_count - 1
    low = math.floor(shape.bottom / height)
    return low, min(math.floor(shape.top / height), low + band_count - 1)


def _sweep_band(world: World, start: int, end: int) -> None:
    entries = world.entries
    # A crowd that never touches its own kind, such as a fountain's drops, skips over itself.
    for index in range(end - 1, start - 1, -1):
        shape = world.shapes[entries[index].shape]
        entries[index].skip = index + 1
        if index + 1 < end and not shape.is_solid:
            is_same_group = world.shapes[entries[index + 1].shape].group == shape.group
            if is_same_group and find_meeting(world, shape.group, shape.group) < 0:
                is_next_solid = world.shapes[entries[index + 1].shape].is_solid
                entries[index].skip = index + 2 if is_next_solid else entries[index + 1].skip
    for index in range(start, end):
        entry = entries[index]
        later = entry.skip
        while later < end and entries[later].left <= entry.right:
            other = entries[later]
            is_level = other.bottom <= entry.top and entry.bottom <= other.top
            if is_level and (entry.is_new or other.is_new):
                add_pair(world, entry.shape, other.shape)
            later += 1

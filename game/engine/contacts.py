"""The narrow phase: where two shapes touch, or will touch first.

The answer is a *manifold* of one or two contacts. Each is a corner (or a disc's centre) against a
face, another corner, or an arc. It goes on the scratch paper: contacts 0 and 1.
"""

from game.engine.body import Body
from game.engine.constraints import (
    ALONG,
    DISTANCE,
    LIMIT,
    SINK,
    Constraint,
    measure_discs,
    measure_points,
    open_up,
    slop_of,
)
from game.engine.numbering import first_contact_of
from game.engine.polygons import collide_polygons, corner_on_face, separation_at_last_face
from game.engine.shapes import ARC, DISC, POLYGON, SEGMENT, SMOOTH, Pair, Piece, Shape
from game.engine.trigonometry import length_of
from game.engine.world import NEVER, World

_NEAR_THE_TIP = 1e-3  # of a polygon's size
_STILL_THE_SAME = 0.01  # of its size: in a large island, a pair that moves less keeps its contacts


def collide(world: World, pair: Pair, look_ahead: float) -> int:
    """Set the pair's gap, and say how many contacts there are. See polygons.py for look_ahead."""
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    for slot in range(2):
        world.contacts[slot].size = min(first.size, second.size)
        world.contacts[slot].is_enabled = True
    if first.kind == DISC:
        if second.kind == DISC:
            _points(world, 0, first.body, 0.0, 0.0, first.radius, second.body, 0.0, 0.0)
            contact = world.contacts[0]
            contact.offset += second.radius
            contact.feature = 0
            measure_discs(contact, world.bodies[first.body], world.bodies[second.body])
        elif second.kind == ARC:
            _disc_and_arc(world, first, pair.second)
        else:
            _disc_and_polygon(world, 0, first.body, 0.0, 0.0, first.radius, pair.second)
        pair.gap = world.contacts[0].gap
        return 1
    if second.kind == ARC:
        count = _polygon_and_arc(world, pair.first, pair.second)
        pair.gap = world.contacts[0].gap
        return count
    return collide_polygons(world, pair, look_ahead)


def least_gap(world: World, pair: Pair) -> float:
    """No more than the gap, and much quicker to find."""
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    a, b = world.bodies[first.body], world.bodies[second.body]
    if first.kind == POLYGON and second.kind != ARC:
        return separation_at_last_face(world, pair)
    if second.kind == SEGMENT:
        face = world.vertices[second.first_vertex]
        apart = abs((a.x - face.x) * face.normal_x + (a.y - face.y) * face.normal_y)
    elif second.kind == ARC:
        apart = abs(length_of(a.x - second.x, a.y - second.y) - second.radius)
    else:
        apart = length_of(a.x - b.x, a.y - b.y) - second.radius - b.corner_radius
    return apart - first.radius - a.corner_radius


def update_contacts(world: World, number: int, look_ahead: float) -> None:
    """Find a pair's contacts. One that it already had keeps its forces, for a warm start."""
    pair = world.pairs[number]
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    if second.kind == DISC and pair.contact_count == 1:
        c = world.contacts[first_contact_of(number)]  # two discs have only the one way to touch
        if not c.is_active:
            open_up(c)
        measure_discs(c, world.bodies[c.a], world.bodies[c.b])
        pair.gap = c.gap
        return
    a, b = world.bodies[first.body], world.bodies[second.body]
    if look_ahead > 0 and _has_hardly_moved(pair, a, b, look_ahead):
        _measure_again(world, number)
        return
    pair.found_x, pair.found_y = (b.x - a.x, b.y - a.y) if look_ahead > 0 else (NEVER, NEVER)
    pair.first_angle, pair.second_angle = a.angle, b.angle
    pair.leeway = _STILL_THE_SAME * min(first.size, second.size)
    count = collide(world, pair, look_ahead)
    for slot in range(count):
        new = world.contacts[slot]
        new.force = new.friction_force = 0.0
        new.is_resting = new.is_pressed = False
        for old_slot in range(pair.contact_count):
            old = world.contacts[first_contact_of(number) + old_slot]
            is_the_same = old.feature == new.feature or count == pair.contact_count == 1
            if old.is_active and is_the_same:
                new.force, new.friction_force = old.force, old.friction_force
                new.is_resting, new.is_pressed = old.is_resting, old.is_pressed
    pair.contact_count = count
    for slot in range(count):
        new, c = world.contacts[slot], world.contacts[first_contact_of(number) + slot]
        c.kind, c.role, c.a, c.b, c.feature = new.kind, LIMIT, new.a, new.b, new.feature
        c.a_x, c.a_y, c.b_x, c.b_y = new.a_x, new.a_y, new.b_x, new.b_y
        c.axis_x, c.axis_y, c.sign, c.offset = new.axis_x, new.axis_y, new.sign, new.offset
        c.radius, c.extent, c.size = new.radius, new.extent, new.size
        c.force, c.friction_force = new.force, new.friction_force
        c.is_enabled, c.is_resting, c.is_pressed = new.is_enabled, new.is_resting, new.is_pressed
        mix_surfaces(c, first, second)
        if a.is_slippery or b.is_slippery:
            c.friction = c.static_friction = 0.0
        if second.kind == DISC:
            measure_discs(c, a, b)
        else:
            measure_points(c, world.bodies[c.a], world.bodies[c.b])


def _has_hardly_moved(pair: Pair, a: Body, b: Body, look_ahead: float) -> bool:
    """Since its contacts were found, and by the end of this step."""
    moved = abs(b.x - a.x - pair.found_x) + abs(b.y - a.y - pair.found_y)
    moved += (abs(b.vx - a.vx) + abs(b.vy - a.vy)) * look_ahead
    moved += (abs(a.angle - pair.first_angle) + abs(a.spin) * look_ahead) * a.corner_radius
    moved += (abs(b.angle - pair.second_angle) + abs(b.spin) * look_ahead) * b.corner_radius
    return pair.contact_count > 0 and moved < pair.leeway


def _measure_again(world: World, number: int) -> None:
    """In a pile the same corners stay on the same faces, and need not be searched for."""
    pair = world.pairs[number]
    pair.gap = NEVER
    for slot in range(pair.contact_count):
        c = world.contacts[first_contact_of(number) + slot]
        if not c.is_active:
            open_up(c)
        measure_points(c, world.bodies[c.a], world.bodies[c.b])
        pair.gap = min(pair.gap, c.gap)


def mix_surfaces(c: Constraint, first: Shape, second: Shape) -> None:
    """The larger friction and the smaller restitution, unless one is like ice or like rubber."""
    if first.is_slick or second.is_slick:
        slicker = first if first.is_slick else second
        if second.is_slick and second.friction < slicker.friction:
            slicker = second
        c.friction, c.static_friction = slicker.friction, slicker.static_friction
    else:
        c.friction = max(first.friction, second.friction)
        c.static_friction = max(first.static_friction, second.static_friction)
    c.static_friction = max(c.static_friction, c.friction)
    c.restitution = min(first.restitution, second.restitution)
    if first.is_springy:
        c.restitution = max(c.restitution, first.restitution)
    if second.is_springy:
        c.restitution = max(c.restitution, second.restitution)


def _points(
    world: World, slot: int, a: int, ax: float, ay: float, radius: float, b: int, x: float, y: float
) -> None:
    """A round point on a, which is kept off a point on b."""
    c = world.contacts[slot]
    c.kind, c.a, c.b, c.sign = DISTANCE, a, b, 1.0
    c.a_x, c.a_y, c.b_x, c.b_y = ax, ay, x, y
    c.radius = c.offset = radius
    c.axis_x, c.axis_y, c.extent = 1.0, 0.0, 0.0


def _seen_from(b: Body, a: Body, x: float, y: float) -> tuple[float, float]:
    """A point on a, in b's own coordinates."""
    dx = (a.x - b.x) + a.cos * x - a.sin * y
    dy = (a.y - b.y) + a.sin * x + a.cos * y
    return b.cos * dx + b.sin * dy, b.cos * dy - b.sin * dx


def _disc_and_polygon(
    world: World, slot: int, a: int, a_x: float, a_y: float, radius: float, number: int
) -> None:
    """The face that the centre is furthest outside is the nearest, unless it is past its end."""
    polygon, c = world.shapes[number], world.contacts[slot]
    disc, other = world.bodies[a], world.bodies[polygon.body]
    x, y = _seen_from(other, disc, a_x, a_y)
    face, furthest = 0, -NEVER
    for index in range(polygon.vertex_count):
        vertex = world.vertices[polygon.first_vertex + index]
        outside = (x - vertex.x) * vertex.normal_x + (y - vertex.y) * vertex.normal_y
        if outside > furthest:
            face, furthest = index, outside
    vertex = world.vertices[polygon.first_vertex + face]
    along = (y - vertex.y) * vertex.normal_x - (x - vertex.x) * vertex.normal_y
    slop = slop_of(c.size, disc)
    if furthest < 0 or -slop <= along <= vertex.length + slop:
        corner_on_face(c, a, a_x, a_y, polygon.body, vertex)
        c.radius = c.offset = radius
        c.feature = 2 * face
    else:
        corner = face if along < 0 else (face + 1) % polygon.vertex_count
        after = world.vertices[polygon.first_vertex + corner]
        before = world.vertices[
            polygon.first_vertex + (corner + polygon.vertex_count - 1) % polygon.vertex_count
        ]
        _points(world, slot, a, a_x, a_y, radius, polygon.body, after.x, after.y)
        c.feature = 2 * corner + 1
        # It holds between the normals of the corner's two faces.
        out_x, out_y = after.normal_y - before.normal_y, before.normal_x - after.normal_x
        _hold_between(world, slot, out_x, out_y, after.normal_x, after.normal_y)
        if polygon.kind != POLYGON:
            _hide_if_covered(world, slot, world.pieces[number], corner, x - after.x, y - after.y)
    measure_points(c, disc, other)


def _hold_between(
    world: World, slot: int, middle_x: float, middle_y: float, edge_x: float, edge_y: float
) -> None:
    c, length = world.contacts[slot], length_of(middle_x, middle_y)
    if length > 0:
        c.axis_x, c.axis_y = middle_x / length, middle_y / length
        c.extent = length_of(edge_x - c.axis_x, edge_y - c.axis_y)


def _hide_if_covered(world: World, slot: int, piece: Piece, end: int, x: float, y: float) -> None:
    """What is over the next piece meets that one, so nothing feels the joint of two floors."""
    on_x, on_y = (piece.before_x, piece.before_y) if end == 0 else (piece.after_x, piece.after_y)
    if x * on_x + y * on_y > 0:
        c = world.contacts[slot]
        c.is_enabled = False
        c.offset -= SINK * c.size


def _on_arc(
    world: World, slot: int, a: int, x: float, y: float, radius: float, number: int, side: float
) -> None:
    """A round point against the outside (side 1) or the inside (−1) of an arc."""
    arc, piece, c = world.shapes[number], world.pieces[number], world.contacts[slot]
    _points(world, slot, a, x, y, radius, arc.body, arc.x, arc.y)
    c.sign, c.offset = side, side * arc.radius + radius
    c.axis_x, c.axis_y, c.extent = piece.middle_x, piece.middle_y, piece.spread
    c.is_enabled = True
    measure_points(c, world.bodies[a], world.bodies[arc.body])


def _disc_and_arc(world: World, disc: Shape, number: int) -> None:
    arc, piece, c = world.shapes[number], world.pieces[number], world.contacts[0]
    body = world.bodies[disc.body]
    side = 1.0 if length_of(body.x - arc.x, body.y - arc.y) > arc.radius else -1.0
    _on_arc(world, 0, disc.body, 0.0, 0.0, disc.radius, number, side)
    c.feature = 0
    if c.margin < -slop_of(c.size, body):
        start, end = world.vertices[arc.first_vertex], world.vertices[arc.first_vertex + 1]
        to_start = length_of(body.x - start.x, body.y - start.y)
        which = 0 if to_start < length_of(body.x - end.x, body.y - end.y) else 1
        tip = world.vertices[arc.first_vertex + which]
        _points(world, 0, disc.body, 0.0, 0.0, disc.radius, arc.body, tip.x, tip.y)
        c.feature = 1 + which
        out_x, out_y = (piece.end_x, piece.end_y) if which else (-piece.start_x, -piece.start_y)
        _hold_between(world, 0, out_x, out_y, -out_y, out_x)
        _hide_if_covered(world, 0, piece, which, body.x - tip.x, body.y - tip.y)
        measure_points(c, body, world.bodies[arc.body])


def _polygon_and_arc(world: World, polygon_number: int, number: int) -> int:
    """The nearest two of: each corner on the arc, each tip of the arc, and its bulge on a face."""
    best = second = -1
    least = next_least = NEVER
    for candidate in range(world.shapes[polygon_number].vertex_count + 3):
        gap = _arc_candidate(world, 0, polygon_number, number, candidate)
        if gap < least:
            best, second, least, next_least = candidate, best, gap, least
        elif gap < next_least:
            second, next_least = candidate, gap
    _arc_candidate(world, 0, polygon_number, number, max(best, 0))
    if second < 0:
        return 1
    _arc_candidate(world, 1, polygon_number, number, second)
    return 2


def _arc_candidate(world: World, slot: int, polygon_number: int, number: int, which: int) -> float:
    """Make that contact, and give its gap; or NEVER, if it does not hold."""
    polygon, arc, piece = world.shapes[polygon_number], world.shapes[number], world.pieces[number]
    body, ground, c = world.bodies[polygon.body], world.bodies[arc.body], world.contacts[slot]
    c.is_enabled = True
    if which < 2:
        tip = world.vertices[arc.first_vertex + which]
        _disc_and_polygon(world, slot, arc.body, tip.x, tip.y, 0.0, polygon_number)
        # Where the wall goes smoothly on, the tip is no corner.
        on_x, on_y = (piece.after_x, piece.after_y) if which else (piece.before_x, piece.before_y)
        own_x, own_y = (piece.end_x, piece.end_y) if which else (-piece.start_x, -piece.start_y)
        if length_of(on_x - own_x, on_y - own_y) < SMOOTH:
            c.is_enabled = False
            c.gap += SINK * c.size
        c.feature = which
        return c.gap
    middle_x, middle_y = _seen_from(ground, body, polygon.x, polygon.y)
    middle_x, middle_y = middle_x - arc.x, middle_y - arc.y
    side = 1.0 if length_of(middle_x, middle_y) > arc.radius else -1.0
    slop = slop_of(c.size, body)
    if which == 2:
        _disc_and_polygon(world, slot, arc.body, arc.x, arc.y, arc.radius, polygon_number)
        c.feature = which
        astray = length_of(c.normal_x + piece.middle_x, c.normal_y + piece.middle_y)
        holds = side > 0 and c.kind == ALONG and astray <= piece.spread + 1e-9
        return c.gap if holds and c.gap > -min(arc.radius, polygon.size) else NEVER
    corner = world.vertices[polygon.first_vertex + which - 3]
    _on_arc(world, slot, polygon.body, corner.x, corner.y, 0.0, number, side)
    if c.gap < 0:
        # It has gone through only if the way from there to the middle crosses this very arc.
        x, y = _seen_from(ground, body, corner.x, corner.y)
        share = c.gap / (c.gap - abs(length_of(middle_x, middle_y) - arc.radius))
        x, y = (
            x - arc.x + (middle_x - x + arc.x) * share,
            y - arc.y + (middle_y - y + arc.y) * share,
        )
        distance = max(length_of(x, y), 1e-300)
        astray = length_of(x / distance - piece.middle_x, y / distance - piece.middle_y)
        if (astray - piece.spread) * arc.radius > _NEAR_THE_TIP * c.size or c.gap < -polygon.size:
            _on_arc(world, slot, polygon.body, corner.x, corner.y, 0.0, number, -side)
    c.feature = which
    return c.gap if c.margin >= -slop else NEVER

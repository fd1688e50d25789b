"""Where two convex polygons touch, by the separating axis theorem and clipping.

Two convex shapes are apart if, and only if, all of one is outside some face of the other. That
face is the *reference*, and the other's face that looks most squarely at it is the *incident*.
A wall's segment is a polygon with two corners.
"""

from game.engine.constraints import ALONG, SINK, Constraint, measure_points, slop_of
from game.engine.shapes import SEGMENT, SMOOTH, Pair, Shape, Vertex
from game.engine.world import NEVER, World

# Of the smaller shape's size: faces whose separations differ by less are equally good. The soft
# solver, which looks a whole step ahead, lets things sink in about this far.
_SOFT_TIE = 0.03
_SOFT_TILT = 0.1  # radians: and tilt about this much


def corner_on_face(c: Constraint, a: int, x: float, y: float, b: int, face: Vertex) -> None:
    c.kind, c.a, c.b, c.sign = ALONG, a, b, 1.0
    c.a_x, c.a_y, c.b_x, c.b_y = x, y, face.x, face.y
    c.axis_x, c.axis_y, c.extent = face.normal_x, face.normal_y, face.length
    c.radius = c.offset = 0.0


def collide_polygons(world: World, pair: Pair, look_ahead: float) -> int:
    """Of faces that tie, it takes the one that will be best after `look_ahead`.

    That is what lets a box slide along a row of boxes without catching on their corners.
    """
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    size = min(first.size, second.size)
    slop = slop_of(size, world.bodies[first.body])
    count = first.vertex_count + second.vertex_count
    pair.gap = -NEVER
    for index in range(count):
        gap, speed = _separation_at(world, pair, index)
        world.solution[2 * index], world.solution[2 * index + 1] = gap, speed
        if gap > pair.gap:
            pair.gap, pair.face = gap, index
    is_soft = look_ahead > 0
    tie = _SOFT_TIE * size if is_soft else SINK * size + slop
    ahead = look_ahead if is_soft else 1e-3 * world.clock.blink
    chosen, best = 0, -NEVER
    for index in range(count):
        gap, speed = world.solution[2 * index], world.solution[2 * index + 1]
        later = gap + min(speed, 0.0) * ahead
        if gap >= min(pair.gap, 0.0) - tie and later > best + slop:
            chosen, best = index, later
    if chosen < second.vertex_count:
        count = _clip(world, second, chosen, first, slop, 0)
    else:
        count = _clip(world, first, chosen - second.vertex_count, second, slop, 1)
    if second.kind == SEGMENT:
        _hide_covered_ends(world, pair, _SOFT_TILT if is_soft else SMOOTH)
    return count


def separation_at_last_face(world: World, pair: Pair) -> float:
    """The face that parted them best last time very likely still does."""
    return _separation_at(world, pair, pair.face)[0]


def _separation_at(world: World, pair: Pair, face: int) -> tuple[float, float]:
    """The second shape's faces are counted first."""
    first, second = world.shapes[pair.first], world.shapes[pair.second]
    if face < second.vertex_count:
        return _separation(world, second, face, first)
    return _separation(world, first, face - second.vertex_count, second)


def _separation(world: World, shape: Shape, face: int, other: Shape) -> tuple[float, float]:
    """How far outside this face the other's deepest corner is, and how fast it is leaving."""
    own, body = world.bodies[shape.body], world.bodies[other.body]
    vertex = world.vertices[shape.first_vertex + face]
    nx = own.cos * vertex.normal_x - own.sin * vertex.normal_y
    ny = own.sin * vertex.normal_x + own.cos * vertex.normal_y
    seen_x, seen_y = body.cos * nx + body.sin * ny, body.cos * ny - body.sin * nx
    least, arm = NEVER, 0.0
    for index in range(other.first_vertex, other.first_vertex + other.vertex_count):
        corner = world.vertices[index]
        depth = corner.x * seen_x + corner.y * seen_y
        if depth < least:
            least, arm = depth, corner.x * seen_y - corner.y * seen_x
    dx, dy = body.x - own.x, body.y - own.y
    gap = least + dx * nx + dy * ny - (vertex.x * vertex.normal_x + vertex.y * vertex.normal_y)
    speed = (body.vx - own.vx) * nx + (body.vy - own.vy) * ny
    return gap, speed + body.spin * arm - own.spin * (arm + dx * ny - dy * nx)


def _clip(
    world: World, reference: Shape, face: int, incident: Shape, slop: float, flip: int
) -> int:
    """A contact at each end of the stretch that the two faces share."""
    own, other = world.bodies[reference.body], world.bodies[incident.body]
    start = world.vertices[reference.first_vertex + face]
    # The turn that takes the other's coordinates into the reference's.
    cos, sin = own.cos * other.cos + own.sin * other.sin, own.cos * other.sin - own.sin * other.cos
    seen_x = cos * start.normal_x + sin * start.normal_y
    seen_y = cos * start.normal_y - sin * start.normal_x
    facing, squarest = 0, NEVER
    for index in range(incident.vertex_count):
        vertex = world.vertices[incident.first_vertex + index]
        lean = vertex.normal_x * seen_x + vertex.normal_y * seen_y
        if lean < squarest:
            facing, squarest = index, lean
    for end in range(2):
        index = (facing + end) % incident.vertex_count
        corner, c = world.vertices[incident.first_vertex + index], world.contacts[end]
        corner_on_face(c, incident.body, corner.x, corner.y, reference.body, start)
        c.feature = 2 * index + flip
        measure_points(c, other, own)
    # The faces run opposite ways, so the first corner is the further along the reference.
    far = _along(world.contacts[0])
    near = _along(world.contacts[1])
    if far < -slop or near > start.length + slop:  # corner to corner: they share nothing yet
        world.contacts[0].is_enabled = world.contacts[1].is_enabled = False
        return 2
    for end in range(2):
        c = world.contacts[end]
        if c.margin < -slop:
            index = (face + 1 - end) % reference.vertex_count
            corner = world.vertices[reference.first_vertex + index]
            edge = world.vertices[incident.first_vertex + facing]
            corner_on_face(c, reference.body, corner.x, corner.y, incident.body, edge)
            c.feature = 2 * index + 1 - flip
            measure_points(c, own, other)
    return 2


def _along(c: Constraint) -> float:
    """How far along its face a corner is. The arm is the moment of the normal at that corner."""
    return c.b_x * c.axis_y - c.b_y * c.axis_x - c.arm_b


def _hide_covered_ends(world: World, pair: Pair, tilt: float) -> None:
    """Where the wall goes on, its corner cannot push a polygon toward either of its two pieces."""
    piece, wall = world.pieces[pair.second], world.shapes[pair.second]
    start = world.vertices[wall.first_vertex]
    for slot in range(2):
        c = world.contacts[slot]
        if c.a == wall.body:
            is_start = c.a_x == start.x and c.a_y == start.y
            on_x = piece.before_x if is_start else piece.after_x
            on_y = piece.before_y if is_start else piece.after_y
            toward_next = -(c.normal_x * on_x + c.normal_y * on_y)
            toward_own = c.normal_x * piece.start_x + c.normal_y * piece.start_y
            toward_own = -toward_own if is_start else toward_own
            if (on_x != 0 or on_y != 0) and max(toward_next, toward_own) > tilt:
                c.is_enabled = False

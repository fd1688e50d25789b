"""What can touch: discs, convex polygons, and the straight and curved pieces of a wall."""

from dataclasses import dataclass

from game.engine.record import Record

DISC, POLYGON, SEGMENT, ARC = range(4)
SMOOTH = 1e-3  # radians: pieces of a wall that meet at less than this have no corner


@dataclass(slots=True, eq=False)
class Vertex(Record):
    """A corner, from its body's centre at angle 0. A polygon's go round from +x toward +y."""

    x: float = 0.0
    y: float = 0.0
    normal_x: float = 0.0  # out of the edge that leads to the next corner
    normal_y: float = 0.0
    length: float = 0.0  # of that edge


@dataclass(slots=True, eq=False)
class Shape(Record):
    """A concave body has several. A segment or an arc has its two ends as its vertices."""

    left: float = 0.0  # its bounding box, with room for where it is going
    right: float = 0.0
    bottom: float = 0.0
    top: float = 0.0
    kind: int = DISC
    body: int = 0
    owner: int = 0  # its body; or for a piece of a wall, −1 − that wall's number
    radius: float = 0.0  # of a disc or an arc
    size: float = 0.0  # its least width; a wall's is infinite, so that the body's own counts
    first_vertex: int = 0
    vertex_count: int = 0
    x: float = 0.0  # the middle of a polygon, or the centre of an arc's circle
    y: float = 0.0
    friction: float = 0.0
    static_friction: float = 0.0
    restitution: float = 1.0
    group: int = 0  # shapes of one group are in the same touches
    is_solid: bool = True
    is_slick: bool = False  # like ice: its contacts take the smaller friction
    is_springy: bool = False  # like rubber: its contacts take the larger restitution
    is_one_way: bool = False
    is_looped: bool = False  # its wall is a track that crosses itself
    has_new_box: bool = True


@dataclass(slots=True, eq=False)
class Piece(Record):
    """What more there is to know of a wall's piece. It has the same number as its shape."""

    start_x: float = 0.0  # its direction as it starts, and as it ends
    start_y: float = 0.0
    end_x: float = 0.0
    end_y: float = 0.0
    # The way that another piece leads off from each end, or zero: Box2D's "ghost vertices".
    before_x: float = 0.0
    before_y: float = 0.0
    after_x: float = 0.0
    after_y: float = 0.0
    middle_x: float = 0.0  # of an arc: the direction from its centre to its middle
    middle_y: float = 0.0
    spread: float = 0.0  # how far the direction to either end is from that one
    turned: float = 0.0  # the angle that its wall has turned through, on the way to it


@dataclass(slots=True, eq=False)
class Node(Record):
    """Of the tree of boxes round the walls. Its children come right after it in the table."""

    left: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    top: float = 0.0
    shape: int = -1  # if it is a leaf
    skip: int = 0  # the first node that is not under it


@dataclass(slots=True, eq=False)
class Meeting(Record):
    """A touch between two groups that the world looks out for."""

    first: int = 0
    second: int = 0
    passes: bool = False  # they go through each other


@dataclass(slots=True, eq=False)
class Pair(Record):
    """Two shapes whose bounding boxes overlap. See numbering.py for its links and contacts."""

    first: int = -1  # the shape of the lower kind; −1 while this place in the table is empty
    second: int = -1  # or then, the next empty place
    contact_count: int = 0
    gap: float = 0.0  # between the shapes; negative if they overlap
    due: float = 0.0  # when in this frame they next meet, or part
    mark: int = 0
    face: int = 0  # of two polygons, that which last parted them best
    struck_at: float = -1e300  # on the world's clock
    # How the two stood when the soft solver last found their contacts, and how far those hold.
    found_x: float = 0.0
    found_y: float = 0.0
    first_angle: float = 0.0
    second_angle: float = 0.0
    leeway: float = 0.0
    is_solid: bool = False  # or else it is a sensor, which only notices
    is_reported: bool = False
    is_touching: bool = False
    is_near: bool = False  # the soft solver has a contact for it
    is_passing: bool = False  # it is a sensor until the two have parted


@dataclass(slots=True, eq=False)
class Link(Record):
    """A pair in one body's list."""

    other: int = 0  # body
    key: int = 0  # the list is kept in this order, whatever order the pairs were found in
    next: int = -1

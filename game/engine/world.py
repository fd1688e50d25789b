"""All that the engine knows: tables of records, which refer to one another by their numbers."""

from collections.abc import Callable
from dataclasses import dataclass

from game.engine.body import Body, Path, move_along
from game.engine.constraints import Constraint
from game.engine.record import Record
from game.engine.shapes import Link, Meeting, Node, Pair, Piece, Shape, Vertex

NEVER = 1e300


@dataclass(slots=True, eq=False)
class Clock(Record):
    time: float = 0.0  # since the frame began
    duration: float = 1.0  # of this frame
    began: float = 0.0  # the frame, on the world's clock
    blink: float = 1.0  # the shortest time that can be seen: a frame, and at most 1/60 s
    up: float = 1.0  # along y: 1 in metres, −1 in pixels
    is_game: bool = False  # in pixels, a free body takes a game's single step
    can_sleep: bool = True
    has_new_filters: bool = True  # in what may touch what
    has_new_pins: bool = False  # hinges, welds, sliders or rails
    may_be_wedged: bool = False  # the solver has passed through an unstable answer
    has_announced: bool = False  # the impact that is about to be solved
    has_new_paths: bool = False  # for bodies that are watched
    needs_pairs: bool = False  # the broad phase is to be run before the next event
    has_news: bool = False  # a joint has broken, or an island has been stopped
    scale: float = 0.0  # of the residuals in the last solve
    unfinished: int = -1  # the body whose event was put off, to be taken up again first
    looked_at: float = 0.0  # the last moment at which the caller read the watched bodies
    work: int = 0  # about how many constraints have been solved since the last pause


@dataclass(slots=True, eq=False)
class Counts(Record):
    """How much of each table is in use."""

    bodies: int = 0
    shapes: int = 0
    pieces: int = 0  # the shapes of the walls, which come first
    nodes: int = 0
    meetings: int = 0
    order: int = 0
    pairs: int = 1  # the first is never used: its contacts are scratch paper
    empty_pair: int = -1
    steerings: int = 0
    flocks: int = 0
    boids: int = 0
    members: int = 0
    guests: int = 0
    active: int = 0
    island_joints: int = 0
    island_forces: int = 0
    rows: int = 0
    terms: int = 0
    listed: int = 0
    leaves: int = 0  # of the queue
    search: int = 0  # a new number for each search, to mark what it has found
    # What did not fit. The engine cannot make a table longer, so it stops and asks.
    wanted_pairs: int = 0
    wanted_rows: int = 0
    wanted_matrix: int = 0
    wanted_points: int = 0
    wanted_entries: int = 0


@dataclass(slots=True, eq=False)
class Joint(Record):
    """Some constraints that belong together, and break together."""

    first: int = 0
    count: int = 0
    breaks_at: float = 0.0  # a force; 0 is never
    a: int = 0  # owners, as in a Shape
    b: int = 0
    first_piece: int = 0  # of a rail's wall
    piece_count: int = 0
    piece: int = 0  # the one that it is on
    mark: int = 0
    is_loop: bool = False  # that wall ends where it starts
    is_broken: bool = False
    stops_collision: bool = False  # between a and b
    is_link: bool = True  # a brake and the edge of the world join a body to nothing


@dataclass(slots=True, eq=False)
class Span(Record):
    """A straight stretch of rope, from a point or a pulley on a to one on b."""

    a: int = 0
    b: int = 0
    a_x: float = 0.0
    a_y: float = 0.0
    b_x: float = 0.0
    b_y: float = 0.0
    a_radius: float = 0.0  # positive if the rope goes round that pulley from +x toward +y
    b_radius: float = 0.0
    grip: float = 1.0  # 1 if a pulley's turning takes rope in, and 0 if it does not
    angle: float = 0.0  # its direction, with all the whole turns that it has made
    length: float = 0.0
    way_x: float = 0.0
    way_y: float = 0.0
    arm_a: float = 0.0
    arm_b: float = 0.0


@dataclass(slots=True, eq=False)
class Force(Record):
    """One that changes as bodies move. forces.py says what the numbers mean for each kind."""

    kind: int = 0
    a: int = 0
    b: int = 0
    a_x: float = 0.0
    a_y: float = 0.0
    b_x: float = 0.0
    b_y: float = 0.0
    x: float = 0.0
    y: float = 0.0
    strength: float = 0.0
    damping: float = 0.0
    length: float = 0.0
    breaks_at: float = 0.0
    tension: float = 0.0  # a spring's, as it was last found
    first_source: int = 0
    source_count: int = 0
    mark: int = 0
    turns: bool = False
    is_broken: bool = False


@dataclass(slots=True, eq=False)
class Steering(Record):
    """A push that is decided once a frame. See steering.py."""

    kind: int = 0
    body: int = 0
    boid: int = 0
    reach: float = 0.0  # of a boid's sight
    separation: float = 0.0
    alignment: float = 0.0
    cohesion: float = 0.0
    speed: float = 0.0  # to cruise at
    settling: float = 0.0  # the time that it takes to come to that
    x: float = 0.0  # the acceleration that it last gave
    y: float = 0.0


@dataclass(slots=True, eq=False)
class Flock(Record):
    """Some boids that are next to each other in their table."""

    first: int = 0
    count: int = 0
    reach: float = 0.0


@dataclass(slots=True, eq=False)
class Boid(Record):
    """A body in a flock, and what it sees of the others."""

    body: int = 0
    is_seen: bool = True  # one that only follows the flock is not
    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    neighbours: int = 0
    centre_x: float = 0.0  # from it to the middle of them
    centre_y: float = 0.0
    mean_vx: float = 0.0
    mean_vy: float = 0.0
    crowding_x: float = 0.0  # away from them: 1 from each on top of it, 0 at half the reach
    crowding_y: float = 0.0


@dataclass(slots=True, eq=False)
class Tie(Record):
    """In a body's list of what keeps it in one island with another."""

    body: int = 0
    other: int = 0
    joint: int = -1
    force: int = -1


@dataclass(slots=True, eq=False)
class Row(Record):
    """One equation of the precise solver: bias + J·change = 0, unless its value is at a bound."""

    first_term: int = 0
    end_term: int = 0
    bias: float = 0.0
    low: float = 0.0
    high: float = 0.0
    value: float = 0.0  # the force, or the impulse
    is_friction: bool = False  # then its bounds are `friction` times the value of the row `normal`
    normal: int = 0
    friction: float = 0.0
    side: float = 0.0  # −1 at its low bound, 1 at its high one, and 0 between them
    is_locked: bool = False  # to that side
    constraint: int = 0
    diagonal: float = 0.0  # J·M⁻¹·Jᵀ, the inverse of its effective mass
    weight: float = 0.0  # 1 ÷ √diagonal, which gives every row's residual the same unit
    residual: float = 0.0
    change: float = 0.0
    reach: float = 0.0  # the share of that change that takes it to a bound
    slot: int = -1  # in the matrix
    kept_value: float = 0.0  # of one answer, while another is tried
    kept_side: float = 0.0
    compression: float = 0.0  # its impulse in the first half of an impact


@dataclass(slots=True, eq=False)
class Term(Record):
    """One body's part of a row of the Jacobian."""

    body: int = 0
    row: int = 0
    x: float = 0.0
    y: float = 0.0
    arm: float = 0.0
    previous: int = -1  # of the same body


@dataclass(slots=True, eq=False)
class Stage(Record):
    """One of Runge–Kutta's looks at a body: the velocity that it has gained, and how fast."""

    vx: float = 0.0
    vy: float = 0.0
    spin: float = 0.0
    ax: float = 0.0
    ay: float = 0.0
    alpha: float = 0.0


@dataclass(slots=True, eq=False)
class Point(Record):
    """A contact as the soft solver keeps it through one step."""

    contact: int = 0
    a: int = 0
    b: int = 0
    normal_x: float = 0.0
    normal_y: float = 0.0
    arm_a: float = 0.0
    arm_b: float = 0.0
    slip_arm_a: float = 0.0
    slip_arm_b: float = 0.0
    gap: float = 0.0
    base_gap: float = 0.0  # what the gap would be with both bodies at the origin
    coupling: float = 0.0  # what an impulse along the normal does to the sliding, by turning them
    mass: float = 0.0  # effective, along the normal
    slip_mass: float = 0.0
    impulse: float = 0.0
    slip_impulse: float = 0.0
    friction: float = 0.0
    easing: float = 0.0  # the fastest that it pushes an overlap apart
    rebound: float = 0.0  # the speed that it is to part at, if it turns out to be struck
    was_pressed: bool = False


@dataclass(slots=True, eq=False)
class Entry(Record):
    """A bounding box in one band of the broad phase."""

    left: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    top: float = 0.0
    shape: int = 0
    skip: int = 0  # the next entry that it may have to do with
    is_new: bool = False


@dataclass(slots=True, eq=False)
class World:
    clock: Clock
    counts: Counts
    bodies: list[Body]
    shapes: list[Shape]
    pieces: list[Piece]
    vertices: list[Vertex]
    nodes: list[Node]
    meetings: list[Meeting]
    order: list[int]  # the bodies' shapes, from left to right
    pairs: list[Pair]
    links: list[Link]
    contacts: list[Constraint]
    joints: list[Joint]
    joint_constraints: list[Constraint]
    spans: list[Span]
    forces: list[Force]
    sources: list[int]  # bodies that attract
    ties: list[Tie]
    steerings: list[Steering]
    flocks: list[Flock]
    boids: list[Boid]
    boid_order: list[int]  # in each flock, from left to right

    # The rest is scratch paper, which is not kept from one frame to the next.
    paths: list[Path]  # by body
    queue: list[float]
    entries: list[Entry]
    bands: list[int]
    group: list[int]
    # The island that is being worked on: its bodies, the kinematic ones that it depends on, and
    # its constraints, joints and forces.
    members: list[int]
    guests: list[int]
    active: list[int]
    island_joints: list[int]
    island_forces: list[int]
    rows: list[Row]
    terms: list[Term]
    matrix: list[float]
    envelope: list[int]
    solution: list[float]
    stages: list[Stage]
    points: list[Point]
    listed: list[int]  # an answer for the caller: pairs that have met, or bodies

    # Works out a force that is written in Python, given its number and the time.
    script: Callable[[int, float], None]


def constraint_at(world: World, number: int) -> Constraint:
    """See numbering.py."""
    if number >= 0:
        return world.contacts[number]
    return world.joint_constraints[-1 - number]


def move_to(world: World, body: int, time: float) -> None:
    move_along(world.bodies[body], world.paths[body], time)


def path_end(world: World, body: int) -> float:
    return world.paths[body].end if world.bodies[body].is_awake else world.clock.duration

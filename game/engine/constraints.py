"""Constraints: the one kind of thing that contacts, joints and ropes are all made of.

A constraint is one number, its *gap*, that is to stay at zero or above zero. A hinge is two of
them, and a box on a floor has one under each corner.
"""

from dataclasses import dataclass

from game.engine.body import Body
from game.engine.record import Record
from game.engine.trigonometry import length_of

# What the gap is, before `offset` is taken off it.
ALONG = 0  # how far a's point is from b's, along an axis that turns with b: a corner on a face
DISTANCE = 1  # sign × the distance between the two points: a rod, or two discs
ANGLE = 2  # sign × (a's angle − b's)
ROPE = 3  # sign × the length of some spans of rope
BRAKE = 4  # how far a has gone along its own way

# What is asked of it.
FIXED = 0  # gap = 0
LIMIT = 1  # gap ≥ 0: it can push, but not pull
MOTOR = 2  # the gap changes at the rate `offset`, with a force of no more than `extent`

# Shares of a constraint's size.
SLOP = 1e-9  # a smaller gap is only rounding
CLING = 1e-4  # what is resting may drift this far apart, and still be resting
SINK = 1e-5  # what rests on one corner may sink this far before another is seen to land


@dataclass(slots=True, eq=False)
class Constraint(Record):
    # What a heap reads of every contact comes first, so that it is close together in memory.
    kind: int = ALONG
    role: int = FIXED
    a: int = 0
    b: int = 0
    offset: float = 0.0
    radius: float = 0.0  # friction acts this far from a's point
    size: float = 1.0  # the length that its tolerances are shares of
    friction: float = 0.0
    static_friction: float = 0.0
    restitution: float = 0.0
    force: float = 0.0  # the last that was found, and the next solver's warm start
    friction_force: float = 0.0

    # Found by measure(). The normal and the two arms are its row of the Jacobian.
    gap: float = 0.0
    speed: float = 0.0  # how fast the gap grows
    curve: float = 0.0  # how fast that speed would grow, were neither body accelerating
    normal_x: float = 0.0
    normal_y: float = 0.0
    arm_a: float = 0.0
    arm_b: float = 0.0
    # The same for sliding, along the tangent (−normal_y, normal_x).
    slip_speed: float = 0.0
    slip_curve: float = 0.0
    slip_arm_a: float = 0.0
    slip_arm_b: float = 0.0
    margin: float = 0.0  # how far inside its extent it is

    a_x: float = 0.0  # the point on each body, from its centre at angle 0
    a_y: float = 0.0
    b_x: float = 0.0
    b_y: float = 0.0
    axis_x: float = 1.0
    axis_y: float = 0.0
    sign: float = 1.0
    extent: float = 0.0  # of the face or the arc that it holds for; 0 if it always holds
    feature: int = 0  # which corner and face make a contact; a rope's first span
    span_count: int = 0
    slip: float = 0.0  # the way that it slides, −1 or 1; or 0 while it sticks
    first_force: float = 0.0  # of a joint, as its island's step began
    strikes: int = 0  # in the present impact

    is_enabled: bool = True
    is_active: bool = False  # it is touching or taut, so the solver has a row for it
    is_resting: bool = False  # it was so as its island's step began
    is_pressed: bool = False  # and then it bore a force
    is_slipping: bool = False  # static friction has just given way
    is_leaving: bool = False  # it is about to open


def measure_points(c: Constraint, a: Body, b: Body) -> None:
    """For ALONG and DISTANCE. With n the normal and d from b's point to a's, the gap is n·d."""
    pax, pay = a.cos * c.a_x - a.sin * c.a_y, a.sin * c.a_x + a.cos * c.a_y
    pbx, pby = b.cos * c.b_x - b.sin * c.b_y, b.sin * c.b_x + b.cos * c.b_y
    dx, dy = (a.x - b.x) + (pax - pbx), (a.y - b.y) + (pay - pby)
    # The velocity of one point from the other. A point at p on a body moves at v + spin × p.
    ux = a.vx - a.spin * pay - b.vx + b.spin * pby
    uy = a.vy + a.spin * pax - b.vy - b.spin * pbx
    axis_x, axis_y = b.cos * c.axis_x - b.sin * c.axis_y, b.sin * c.axis_x + b.cos * c.axis_y
    if c.kind == ALONG:
        nx, ny = axis_x, axis_y
        apart, across = nx * dx + ny * dy, nx * dy - ny * dx
        sideways = nx * uy - ny * ux
        turning = b.spin  # how fast the normal turns
        c.curve = turning * (2 * sideways - turning * apart)
        c.margin = min(across, c.extent - across)
    else:
        distance = length_of(dx, dy)
        if distance > 0:
            nx, ny = c.sign * dx / distance, c.sign * dy / distance
        else:
            nx, ny = axis_x, axis_y
        apart, across = c.sign * distance, 0.0
        sideways = nx * uy - ny * ux
        turning = sideways / apart if distance > 0 else 0.0
        c.curve = turning * sideways  # v² / r
        if c.extent > 0:
            c.margin = (c.extent - length_of(c.sign * nx - axis_x, c.sign * ny - axis_y)) * c.size
    # Each point also has the centripetal acceleration −spin²·p.
    inward_x = b.spin * b.spin * pbx - a.spin * a.spin * pax
    inward_y = b.spin * b.spin * pby - a.spin * a.spin * pay
    parting = nx * ux + ny * uy
    c.normal_x, c.normal_y = nx, ny
    c.gap = apart - c.offset
    c.speed = parting + turning * across
    c.curve += nx * inward_x + ny * inward_y
    c.arm_a = pax * ny - pay * nx
    c.arm_b = pbx * ny - pby * nx - across
    c.slip_speed = sideways - a.spin * c.radius - b.spin * (apart - c.radius)
    c.slip_curve = nx * inward_y - ny * inward_x - turning * parting - b.spin * c.speed
    c.slip_arm_a = pax * nx + pay * ny - c.radius
    c.slip_arm_b = pbx * nx + pby * ny + apart - c.radius


def measure_discs(c: Constraint, a: Body, b: Body) -> None:
    """The same as measure_points(), for two discs: their points are their centres."""
    dx, dy, ux, uy = a.x - b.x, a.y - b.y, a.vx - b.vx, a.vy - b.vy
    distance = length_of(dx, dy)
    inverse = 1 / distance if distance > 0 else 0.0
    nx, ny = (dx * inverse, dy * inverse) if distance > 0 else (1.0, 0.0)
    sideways = nx * uy - ny * ux
    c.normal_x, c.normal_y = nx, ny
    c.gap, c.speed, c.curve = distance - c.offset, nx * ux + ny * uy, sideways * sideways * inverse
    c.slip_arm_a, c.slip_arm_b, c.arm_a, c.arm_b = -c.radius, distance - c.radius, 0.0, 0.0
    c.slip_speed = sideways + a.spin * c.slip_arm_a - b.spin * c.slip_arm_b
    c.slip_curve = -(sideways * inverse + b.spin) * c.speed


def measure_angle(c: Constraint, a: Body, b: Body) -> None:
    c.gap = c.sign * (a.angle - b.angle) - c.offset
    c.speed = c.sign * (a.spin - b.spin)
    c.arm_a = c.arm_b = c.sign


def measure_brake(c: Constraint, a: Body) -> None:
    """While it slides, its normal is the way it goes; `axis` is the way that it set out."""
    c.normal_x, c.normal_y = c.axis_x, c.axis_y
    speed = length_of(a.vx, a.vy)
    if c.slip != 0 and speed > 0:
        if a.vx * c.axis_x + a.vy * c.axis_y < 0:
            speed = -speed
        c.normal_x, c.normal_y = a.vx / speed, a.vy / speed
    c.speed = a.vx * c.normal_x + a.vy * c.normal_y


def open_up(c: Constraint) -> None:
    c.is_active = c.is_resting = c.is_pressed = False
    c.force = c.friction_force = 0.0


def slop_of(size: float, a: Body) -> float:
    """Far from the origin, a position itself has fewer decimals."""
    return SLOP * size + 1e-14 * (abs(a.x) + abs(a.y))

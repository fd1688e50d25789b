"""A body, and the path that it follows through one step."""

from dataclasses import dataclass

from game.engine.record import Record
from game.engine.trigonometry import cos_sin, length_of

GROUND = 0  # the body that never moves: walls belong to it, and joints to the world end on it


@dataclass(slots=True, eq=False)
class Body(Record):
    """A rigid body; or, with an inverse inertia of 0, a particle, which never turns.

    An inverse mass of 0 means that nothing can push it. It is then *static* if it stands still,
    and *kinematic* if it is driven at a velocity of its own.
    """

    x: float = 0.0  # of its centre of mass
    y: float = 0.0
    angle: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    spin: float = 0.0  # its angular velocity
    inverse_mass: float = 0.0
    inverse_inertia: float = 0.0
    ax: float = 0.0
    ay: float = 0.0
    alpha: float = 0.0  # its angular acceleration
    cos: float = 1.0  # of its angle
    sin: float = 0.0
    time: float = 0.0  # the moment of the frame that all of the above are for
    mark: int = 0  # of the last search that found it
    first_link: int = -1  # to the pairs that it is in

    mass: float = 1.0
    push_x: float = 0.0  # the acceleration from gravity, and from all else that is steady
    push_y: float = 0.0
    torque: float = 0.0
    size: float = 1.0  # its least width
    corner_radius: float = 0.0  # how far its corners are from its centre; a disc has none
    core: float = 0.0  # inside this radius its attraction to others fades

    first_shape: int = 0
    shape_count: int = 0
    first_tie: int = 0
    tie_count: int = 0
    pair_count: int = 0
    next_in_island: int = -1  # round a ring of those whose paths were worked out together
    island_size: int = 1
    source: int = -1  # the body that it has just come out of
    machine: int = 0  # if it has ties: the first of all the bodies that are pinned together with it

    # What a solver is working out: an acceleration, a change of velocity or a change of place.
    dx: float = 0.0
    dy: float = 0.0
    dangle: float = 0.0
    last_term: int = -1

    # Its bounding boxes hold while its centre stays in this range, and it turns no more than this.
    left: float = 0.0
    right: float = -1.0
    bottom: float = 0.0
    top: float = -1.0
    boxed_angle: float = 0.0
    boxed_turn: float = 0.0

    step_length: float = 0.0  # the last that proved accurate; 0 while its acceleration is constant
    rest_time: float = 0.0  # how long it has been nearly still in a large island
    floor: int = -1  # the body that it stands on
    floor_x: float = 0.0  # and that contact's normal
    floor_y: float = 0.0
    track: int = -1  # the piece of a looped wall that it last touched, and when
    tracked_at: float = 0.0
    facing_x: float = 0.0  # its last velocity that was not zero
    facing_y: float = 0.0
    nose_x: float = 1.0  # the way that a particle points until it has had such a velocity
    nose_y: float = 0.0
    steady_x: float = 0.0  # its push is this, from the caller, and the engine's own steering
    steady_y: float = 0.0
    steer_x: float = 0.0
    steer_y: float = 0.0
    landed_at: float = -1e300  # on the world's clock, when it last struck something immovable

    is_awake: bool = False
    is_solid: bool = False
    is_gone: bool = False
    is_disturbed: bool = True  # it has been changed from outside the engine
    is_watched: bool = False  # a condition reads its motion
    is_slippery: bool = False  # its contacts have no friction
    is_crowded: bool = False  # it was in a large island in its last step
    needs_soft_step: bool = False  # the precise solver has handed it over, for this frame
    is_rough: bool = False  # it has been in a large island, so its numbers are not exact
    is_stopped: bool = False  # its island could not be solved
    is_free: bool = False  # in pixels: nothing has touched it in this frame
    is_lagging: bool = False  # in pixels: its velocity is a game's, half a frame old
    is_held: bool = False  # by a contact or a joint
    has_limits: bool = False  # from setFriction(), setMaxSpeed() or setBounds()


@dataclass(slots=True, eq=False)
class Path(Record):
    """Where a body is from `start` to `end`: x = x₀ + vx₀·t + ax₀·t²/2 + x₃·t³ + x₄·t⁴ + x₅·t⁵.

    The last three are 0 while the acceleration is constant. The soft solver's path is a straight
    line, x = x₀ + x₃·t, along which the velocity changes evenly.
    """

    start: float = 0.0
    end: float = 0.0
    is_curved: bool = False
    is_soft: bool = False
    x0: float = 0.0
    y0: float = 0.0
    angle0: float = 0.0
    vx0: float = 0.0
    vy0: float = 0.0
    spin0: float = 0.0
    ax0: float = 0.0
    ay0: float = 0.0
    alpha0: float = 0.0
    x3: float = 0.0
    y3: float = 0.0
    angle3: float = 0.0
    x4: float = 0.0
    y4: float = 0.0
    angle4: float = 0.0
    x5: float = 0.0
    y5: float = 0.0
    angle5: float = 0.0
    top_acceleration: float = 0.0  # the most that it has on the way
    top_alpha: float = 0.0
    # How it began the frame.
    first_x: float = 0.0
    first_y: float = 0.0
    first_angle: float = 0.0
    first_vx: float = 0.0
    first_vy: float = 0.0
    effort: int = 0  # spent on it since the time `effort_since`
    effort_since: float = 0.0
    # Kept aside by whatever may have to take back a change.
    kept_x: float = 0.0
    kept_y: float = 0.0
    kept_angle: float = 0.0


def is_static(body: Body) -> bool:
    return body.inverse_mass == 0 and not body.is_awake


def update_push(body: Body) -> None:
    x, y = body.steady_x + body.steer_x, body.steady_y + body.steer_y
    if body.inverse_mass > 0 and (body.push_x != x or body.push_y != y):
        body.push_x, body.push_y, body.is_disturbed = x, y, True


def turn_to(body: Body, angle: float) -> None:
    body.angle = angle
    body.cos, body.sin = cos_sin(angle)


def speed_of(body: Body) -> float:
    """Of its fastest point, or somewhat more."""
    return length_of(body.vx, body.vy) + abs(body.spin) * max(body.corner_radius, body.size / 2)


def note_frame_start(body: Body, path: Path) -> None:
    path.first_x, path.first_y, path.first_angle = body.x, body.y, body.angle
    path.first_vx, path.first_vy = body.vx, body.vy
    path.effort, path.effort_since = 0, 0.0


def begin_path(body: Body, path: Path, start: float, end: float) -> None:
    """A parabola, from how the body is now."""
    path.start, path.end, body.time = start, end, start
    path.is_curved = path.is_soft = False
    path.x0, path.y0, path.angle0 = body.x, body.y, body.angle
    path.vx0, path.vy0, path.spin0 = body.vx, body.vy, body.spin
    path.ax0, path.ay0, path.alpha0 = body.ax, body.ay, body.alpha
    path.top_acceleration, path.top_alpha = abs(body.ax) + abs(body.ay), abs(body.alpha)


def move_along(body: Body, path: Path, time: float) -> None:
    """Put a body where its path has it at this moment of the frame."""
    if body.time == time or not body.is_awake:
        return
    body.time = time
    t = time - path.start
    body.ax, body.ay, body.alpha = path.ax0, path.ay0, path.alpha0
    body.vx = path.vx0 + path.ax0 * t
    body.vy = path.vy0 + path.ay0 * t
    body.spin = path.spin0 + path.alpha0 * t
    if path.is_soft:
        x, y, angle = path.x3 * t, path.y3 * t, path.angle3 * t
    else:
        x = (path.vx0 + path.ax0 * t / 2) * t
        y = (path.vy0 + path.ay0 * t / 2) * t
        angle = (path.spin0 + path.alpha0 * t / 2) * t
    if path.is_curved:
        place, speed, acceleration = _higher_terms(path.x3, path.x4, path.x5, t)
        x, body.vx, body.ax = x + place, body.vx + speed, body.ax + acceleration
        place, speed, acceleration = _higher_terms(path.y3, path.y4, path.y5, t)
        y, body.vy, body.ay = y + place, body.vy + speed, body.ay + acceleration
        place, speed, acceleration = _higher_terms(path.angle3, path.angle4, path.angle5, t)
        angle, body.spin, body.alpha = angle + place, body.spin + speed, body.alpha + acceleration
    body.x, body.y = path.x0 + x, path.y0 + y
    if path.angle0 + angle != body.angle:
        turn_to(body, path.angle0 + angle)


def _higher_terms(c3: float, c4: float, c5: float, t: float) -> tuple[float, float, float]:
    """c₃·t³ + c₄·t⁴ + c₅·t⁵, and its first two derivatives."""
    return (
        (c3 + (c4 + c5 * t) * t) * t * t * t,
        (3 * c3 + (4 * c4 + 5 * c5 * t) * t) * t * t,
        (6 * c3 + (12 * c4 + 20 * c5 * t) * t) * t,
    )

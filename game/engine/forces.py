"""The forces that change as bodies move: springs, attraction, drag, and a force at a point."""

from game.engine.body import Body
from game.engine.trigonometry import length_of
from game.engine.world import Force, World

SPRING = 0  # `strength` is its stiffness
ATTRACTION = 1  # `strength` is G
DRAG = 2  # `damping` is the linear drag, `strength` the quadratic, and x, y the wind
AT_POINT = 3  # x, y is the force
SCRIPT = 4  # the same, but Python code works x and y out


def add_up_forces(world: World) -> None:
    """Set each member's dx, dy and dangle to the acceleration that it would have if free."""
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        body.dx, body.dy = body.push_x, body.push_y
        body.dangle = body.torque * body.inverse_inertia
    for index in range(world.counts.island_forces):
        force = world.forces[world.island_forces[index]]
        body = world.bodies[force.a]
        if force.is_broken:
            continue
        if force.kind == SPRING:
            _spring(force, body, world.bodies[force.b])
        elif force.kind == ATTRACTION:
            _attraction(world, force, body)
        elif force.kind == DRAG:
            _drag(force, body)
        else:
            _at_point(force, body)


def has_script(world: World) -> bool:
    for index in range(world.counts.island_forces):
        if world.forces[world.island_forces[index]].kind == SCRIPT:
            return True
    return False


def run_scripts(world: World, time: float) -> None:
    """Compiled code cannot call Python, so it leaves an island with a script to plain Python."""
    for index in range(world.counts.island_forces):
        if world.forces[world.island_forces[index]].kind == SCRIPT:
            world.script(world.island_forces[index], time)


def _apply(body: Body, at_x: float, at_y: float, fx: float, fy: float) -> None:
    """Newton's second law, for moving and for turning."""
    body.dx += fx * body.inverse_mass
    body.dy += fy * body.inverse_mass
    body.dangle += (at_x * fy - at_y * fx) * body.inverse_inertia


def _spring(spring: Force, a: Body, b: Body) -> None:
    """Hooke's law, and damping in proportion to how fast the ends part."""
    pax, pay = a.cos * spring.a_x - a.sin * spring.a_y, a.sin * spring.a_x + a.cos * spring.a_y
    pbx, pby = b.cos * spring.b_x - b.sin * spring.b_y, b.sin * spring.b_x + b.cos * spring.b_y
    dx, dy = (b.x - a.x) + (pbx - pax), (b.y - a.y) + (pby - pay)
    ux = b.vx - b.spin * pby - a.vx + a.spin * pay
    uy = b.vy + b.spin * pbx - a.vy - a.spin * pax
    distance = length_of(dx, dy)
    if distance > 0:
        parting = (ux * dx + uy * dy) / distance
        tension = spring.strength * (distance - spring.length) + spring.damping * parting
        fx, fy, spring.tension = tension * dx / distance, tension * dy / distance, tension
    else:
        fx, fy = spring.damping * ux, spring.damping * uy
    _apply(a, pax, pay, fx, fy)
    _apply(b, pbx, pby, -fx, -fy)


def _attraction(world: World, force: Force, body: Body) -> None:
    """Newton's gravity. Inside the core it fades to nothing, as it does inside a real planet."""
    if body.inverse_mass == 0:
        return
    ax, ay = body.dx, body.dy
    for index in range(force.first_source, force.first_source + force.source_count):
        other = world.bodies[world.sources[index]]
        dx, dy = other.x - body.x, other.y - body.y
        distance = max(length_of(dx, dy), body.core, other.core)
        if distance > 0:
            pull = force.strength * other.mass / (distance * distance * distance)
            ax, ay = ax + dx * pull, ay + dy * pull
    body.dx, body.dy = ax, ay


def _drag(drag: Force, body: Body) -> None:
    ux, uy = body.vx - drag.x, body.vy - drag.y
    resistance = drag.damping + drag.strength * length_of(ux, uy)
    _apply(body, 0.0, 0.0, -resistance * ux, -resistance * uy)


def _at_point(force: Force, body: Body) -> None:
    at_x = body.cos * force.a_x - body.sin * force.a_y
    at_y = body.sin * force.a_x + body.cos * force.a_y
    fx, fy = force.x, force.y
    if force.turns:
        fx, fy = body.cos * fx - body.sin * fy, body.sin * fx + body.cos * fy
    _apply(body, at_x, at_y, fx, fy)

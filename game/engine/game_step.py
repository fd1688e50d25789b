"""In pixels, a body that meets nothing takes a game's single step: that of CGameObject.update()."""

from game.engine.body import begin_path
from game.engine.constraints import BRAKE
from game.engine.forces import add_up_forces
from game.engine.islands import has_moving_guest, put_to_sleep
from game.engine.precise_solver import end_step
from game.engine.trigonometry import length_of
from game.engine.world import World, constraint_at


def is_free_in_a_game(world: World) -> bool:
    """In pixels: whether the frame is only beginning, and the island has no contact or joint."""
    if not world.clock.is_game or world.clock.time > 0:
        return False
    for index in range(world.counts.island_joints):
        if world.joints[world.island_joints[index]].is_link:
            return False
    for index in range(world.counts.active):
        if constraint_at(world, world.active[index]).kind != BRAKE:
            return False
    return True


def plan_game_step(world: World) -> None:
    """The path that CGameObject.update() will take, unless something is met on the way."""
    for index in range(world.counts.members):
        body, path = world.bodies[world.members[index]], world.paths[world.members[index]]
        body.vx, body.vy = path.first_vx, path.first_vy
    add_up_forces(world)
    for index in range(world.counts.island_joints):
        brake = world.joint_constraints[world.joints[world.island_joints[index]].first]
        if brake.kind == BRAKE:
            body = world.bodies[brake.a]
            x, y = body.vx + body.dx, body.vy + body.dy
            speed, most = length_of(x, y), brake.extent / body.mass
            if speed <= most:
                body.dx, body.dy = -body.vx, -body.vy
            else:
                body.dx, body.dy = body.dx - x * most / speed, body.dy - y * most / speed
            if speed > 0:
                brake.normal_x, brake.normal_y = x / speed, y / speed
            brake.force = -min(speed, most) * body.mass
    is_still = world.clock.can_sleep and not has_moving_guest(world)
    for index in range(world.counts.members):
        body = world.bodies[world.members[index]]
        body.ax, body.ay, body.alpha = body.dx, body.dy, body.dangle
        motion = abs(body.vx) + abs(body.vy) + abs(body.spin)
        is_still = is_still and motion + abs(body.ax) + abs(body.ay) + abs(body.alpha) == 0
    if is_still:
        put_to_sleep(world)
        return
    for index in range(world.counts.members):
        begin_game_path(world, world.members[index])
    end_step(world, world.clock.duration)


def begin_game_path(world: World, number: int) -> None:
    """update() adds a to v and then v to x. So does a parabola that starts at v + a/2.

    A solid body follows that parabola, so that it bounces with the right energy. Any other goes
    in a straight line.
    """
    body, path = world.bodies[number], world.paths[number]
    ax, ay = path.kept_x, path.kept_y = body.ax, body.ay
    body.is_free = True
    if body.is_solid:
        body.vx, body.vy = path.first_vx + ax / 2, path.first_vy + ay / 2
    else:
        body.vx, body.vy, body.ax, body.ay = path.first_vx + ax, path.first_vy + ay, 0.0, 0.0
    begin_path(body, path, 0.0, world.clock.duration)


def update_crowd(world: World) -> None:
    """CGameObject.update() for every free body that has no limits, with no call for each."""
    for number in range(1, world.counts.bodies):
        body = world.bodies[number]
        if body.is_free and not (body.has_limits or body.is_gone):
            body.vx = _plus(body.vx, body.ax)
            body.vy = _plus(body.vy, body.ay)
            body.x = _plus(body.x, body.vx)
            body.y = _plus(body.y, body.vy)
            body.is_disturbed = False


def _plus(value: float, change: float) -> float:
    """As a setter does, it leaves −0 alone: its sign decides between headings of ±180°."""
    return value + change if change != 0 else value

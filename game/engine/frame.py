"""The two ends of a frame, and taking in changes from outside."""

from game.engine.body import begin_path, note_frame_start, turn_to
from game.engine.broad_phase import box_for_frame
from game.engine.game_step import begin_game_path
from game.engine.islands import interrupt
from game.engine.numbering import pair_of
from game.engine.world import NEVER, World, move_to


def begin_frame(world: World) -> None:
    """Every body that is awake is due to be given a path."""
    clock = world.clock
    clock.time, clock.needs_pairs = 0.0, True
    for number in range(1, world.counts.bodies):
        body, path = world.bodies[number], world.paths[number]
        if body.is_awake:
            note_frame_start(body, path)
            if body.is_lagging:  # see begin_game_path()
                body.vx, body.vy = body.vx + body.ax / 2, body.vy + body.ay / 2
            body.time = path.start = path.end = 0.0
            body.next_in_island, body.is_free, body.is_lagging = number, False, False
            body.needs_soft_step = False
            body.floor, body.floor_x, body.floor_y = -1, 0.0, 0.0
    for number in range(1, world.counts.pairs):
        world.pairs[number].due = NEVER


def take_in_changes(world: World) -> None:
    """Wake what has been changed from outside, and all that rests on it or is tied to it."""
    now = world.clock.time
    for number in range(1, world.counts.bodies):
        body = world.bodies[number]
        if body.is_disturbed:
            body.time = now
            turn_to(body, body.angle)
            if body.is_awake or (body.inverse_mass > 0 and not body.is_gone):
                interrupt(world, number)
    for number in range(1, world.counts.bodies):
        body = world.bodies[number]
        if body.is_disturbed:
            body.is_disturbed = body.is_free = False
            body.is_awake = body.is_awake and not body.is_gone
            for index in range(body.first_tie, body.first_tie + body.tie_count):
                _interrupt_if_movable(world, world.ties[index].other)
            link = body.first_link
            while link >= 0:
                pair = world.pairs[pair_of(link)]
                if pair.is_solid and pair.is_touching:
                    _interrupt_if_movable(world, world.links[link].other)
                pair.mark = 0
                link = world.links[link].next
            if body.shape_count > 0 and not body.is_awake:
                box_for_frame(world, number)
            if body.is_gone:
                for shape in range(body.first_shape, body.first_shape + body.shape_count):
                    world.shapes[shape].has_new_box = True
    for number in range(1, world.counts.bodies):
        body, path = world.bodies[number], world.paths[number]
        if body.is_awake and path.end <= now:
            move_to(world, number, now)
            if body.shape_count > 0:
                box_for_frame(world, number)
            if body.inverse_mass == 0 or (body.tie_count == 0 and not body.is_solid):
                fly(world, number)
                link = body.first_link
                while link >= 0:
                    world.pairs[pair_of(link)].mark = 0
                    link = world.links[link].next


def _interrupt_if_movable(world: World, number: int) -> None:
    if world.bodies[number].inverse_mass > 0 and not world.bodies[number].is_gone:
        interrupt(world, number)


def fly(world: World, number: int) -> None:
    """The path of a body that has nothing but steady pushes, or that is driven."""
    body, clock = world.bodies[number], world.clock
    body.ax = body.ay = body.alpha = 0.0
    if body.inverse_mass > 0:
        body.ax, body.ay, body.alpha = body.push_x, body.push_y, body.torque * body.inverse_inertia
    body.next_in_island, body.is_held = number, False
    if clock.is_game and clock.time == 0:
        begin_game_path(world, number)
    else:
        body.is_free = False
        begin_path(body, world.paths[number], clock.time, clock.duration)


def end_frame(world: World, farthest: float) -> None:
    """Bring every body to the present. Those that have gone too far are listed."""
    clock, counts = world.clock, world.counts
    counts.listed = 0
    for number in range(1, counts.bodies):
        body, path = world.bodies[number], world.paths[number]
        if not body.is_awake:
            continue
        move_to(world, number, clock.time)
        if not abs(body.x) + abs(body.y) < farthest:
            world.listed[counts.listed] = number
            counts.listed += 1
        if clock.is_game and body.inverse_mass > 0 and (body.is_free or not body.is_held):
            body.is_lagging = body.is_solid or not body.is_free
            body.vx, body.vy = body.vx - body.ax / 2, body.vy - body.ay / 2
        if body.inverse_mass > 0 and (body.vx != 0 or body.vy != 0):
            body.facing_x, body.facing_y = body.vx, body.vy
        if body.is_free:  # it met nothing, so its own update() is to move it
            body.x, body.y = path.first_x, path.first_y
            body.vx, body.vy = path.first_vx, path.first_vy
            body.ax, body.ay = path.kept_x, path.kept_y

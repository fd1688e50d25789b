"""The queue of what happens next: a body's step ends, or a pair of shapes meets.

It is a tournament tree. Each leaf holds the time of one body's or one pair's next event, and each
branch the earlier of its two children, so the root is the earliest of all.
"""

from game.engine.world import NEVER, World


def rebuild_queue(world: World) -> None:
    counts, queue, leaves = world.counts, world.queue, 1
    while leaves < counts.bodies + len(world.pairs):
        leaves *= 2
    counts.leaves = leaves
    for leaf in range(leaves):
        queue[leaves + leaf] = NEVER
    for number in range(counts.bodies):
        if world.bodies[number].is_awake:
            queue[leaves + number] = world.paths[number].end
    for number in range(1, counts.pairs):
        if world.pairs[number].first >= 0:
            queue[leaves + counts.bodies + number] = world.pairs[number].due
    for branch in range(leaves - 1, 0, -1):
        queue[branch] = min(queue[2 * branch], queue[2 * branch + 1])


def schedule(world: World, event: int, time: float) -> None:
    """Events are numbered with the bodies first, and then the pairs."""
    queue, place = world.queue, world.counts.leaves + event
    while place >= 1 and queue[place] != time:
        queue[place] = time
        if place > 1:
            time = min(time, queue[place ^ 1])
        place //= 2


def schedule_pair(world: World, number: int, time: float) -> None:
    if world.pairs[number].due != time:
        world.pairs[number].due = time
        schedule(world, world.counts.bodies + number, time)


def next_time(world: World) -> float:
    return world.queue[1]


def next_event(world: World) -> int:
    queue, place = world.queue, 1
    while place < world.counts.leaves:
        place = 2 * place if queue[2 * place] <= queue[2 * place + 1] else 2 * place + 1
    return place - world.counts.leaves

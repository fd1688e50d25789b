"""Closing up the tables after bodies have gone, or the walls have changed.

What is left keeps its order and its contacts, so the run goes on exactly as it would have.
"""

from collections.abc import Sequence

from game.engine.body import GROUND, Body
from game.engine.pairs import link_pair
from game.engine.shapes import Link, Pair
from game.engine.tables import Tables
from game.engine.walls import Wall, tables_of


def renumber(tables: Tables, old_walls: Sequence[Wall], walls: Sequence[Wall]) -> list[int]:
    """The tables must not be packed. Gives each body's new number, by its old one."""
    world, counts, new = tables.world, tables.world.counts, tables_of(walls)
    is_same = [wall.stretches for wall in old_walls] == [wall.stretches for wall in walls]
    shape_numbers = {number: number for number in range(counts.pieces if is_same else 0)}
    numbers, bodies = list[int](), list[Body]()
    for body in world.bodies[: counts.bodies]:
        numbers.append(GROUND if body.is_gone else len(bodies))
        if body.is_gone:
            link = body.first_link
            while link >= 0:  # what it held up
                world.bodies[world.links[link].other].is_disturbed = True
                link = world.links[link].next
            continue
        first, body.first_shape = body.first_shape, len(new.shapes)
        for number in range(first, first + body.shape_count):
            shape, shape_numbers[number] = world.shapes[number], len(new.shapes)
            corners = world.vertices[shape.first_vertex : shape.first_vertex + shape.vertex_count]
            shape.body = shape.owner = len(bodies)
            shape.first_vertex = len(new.vertices)
            new.shapes.append(shape)
            new.vertices += corners
        bodies.append(body)
    for body in bodies:
        body.first_link, body.pair_count, body.tie_count = -1, 0, 0
        body.floor = numbers[body.floor] if body.floor >= 0 else -1
        body.source = numbers[body.source] or -1 if body.source >= 0 else -1
        body.track = body.track if is_same else -1
    for steering in world.steerings[: counts.steerings]:
        steering.body = numbers[steering.body]
    for boid in world.boids[: counts.boids]:
        boid.body = numbers[boid.body]

    pairs, contacts = [Pair()], world.contacts[:2]
    for number, pair in enumerate(world.pairs[1 : counts.pairs], 1):
        if pair.first in shape_numbers and pair.second in shape_numbers:
            pair.first, pair.second = shape_numbers[pair.first], shape_numbers[pair.second]
            pairs.append(pair)
            contacts += world.contacts[2 * number : 2 * number + 2]
            for c in contacts[len(contacts) - 2 :][: pair.contact_count]:
                c.a, c.b = numbers[c.a], numbers[c.b]
    order = [shape_numbers[n] for n in world.order[: counts.order] if n in shape_numbers]
    records = {"bodies": bodies, "pairs": pairs, "contacts": contacts, "order": order, **vars(new)}
    for name, table in (records | {"ties": [], "links": [Link() for _c in contacts]}).items():
        tables.put(name, table)
    counts.bodies, counts.shapes, counts.pieces = len(bodies), len(new.shapes), len(new.pieces)
    counts.nodes, counts.order, counts.pairs = len(new.nodes), len(order), len(pairs)
    counts.empty_pair = -1
    for number in range(1, len(pairs)):
        link_pair(world, number)
    return numbers

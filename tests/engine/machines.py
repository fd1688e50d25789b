"""Worlds for the engine's tests: random machines, and a pyramid."""

import math
from random import Random

from tests.worlds import ball, block, body, box, disc, motion, rule, wall, world


def everyone(scene, names=None):
    return [
        part
        for name in sorted(names or scene.objects)
        for part in (*motion(scene, name), scene.objects[name].getSpin())
    ]


def pyramid(rows, size=1):
    """A negative size builds it upward in pixels."""
    side = {"width": abs(size), "height": abs(size), "friction": 0.6, "restitution": 0}
    return [
        block(
            f"p{row}_{n}", x=(n - (rows - row - 1) / 2) * 1.05 * size, y=(row + 0.5) * size, **side
        )
        for row in range(rows)
        for n in range(rows - row)
    ]


def machine(seed, units, count=9, has_springs=True):
    """Bodies of every shape, some joined in every way, dropped into a box with a bowl in it."""
    dice, side = Random(seed), math.ceil(math.sqrt(count))
    length, time, up = (1, 1, 1) if units == "metres" else (30, 60, -1)
    parts = []
    for n in range(count):
        own = {
            "x": (2 * (n % side) + 1 + dice.uniform(-0.1, 0.1)) * length,
            "y": (2 * (n // side) + 3) * length * up,
            "mass": dice.choice([1, 1, 5, 30]),
            "restitution": dice.choice([0, 0.3, 0.8, 1]),
            "friction": dice.choice([0, 0.2, 0.6, 1]),
        }
        own["static_friction"] = own["friction"] * dice.choice([1, 1.4])
        ties = [[], [], [], [], [rule("hinge", min_angle=-90)], [rule("slider", angle=60)]]
        if n % side:
            kinds = ["rod", "rope", "hinge", "weld"] + ["spring"] * has_springs
            ties += [[rule(kind, f"b{n - 1}")] for kind in kinds]
        rules, kind = dice.choice(ties), dice.randrange(4)
        if not rules:
            own |= {"vx": dice.uniform(-3, 3) * length / time}
        if kind == 0:
            parts.append(ball(f"b{n}", *rules, size=dice.uniform(0.5, 1.5) * length, **own))
        elif kind == 1:
            parts.append(disc(f"b{n}", *rules, size=dice.uniform(0.5, 1.5) * length, **own))
        elif kind == 2:
            sides = {
                "width": dice.uniform(0.6, 1.4) * length,
                "height": dice.uniform(0.2, 1) * length,
            }
            parts.append(block(f"b{n}", *rules, heading=dice.uniform(0, 180), **sides, **own))
        else:
            radii = [dice.uniform(0.3, 0.7) * length for _corner in range(7)]
            points = [
                (r * math.cos(k * 0.897), r * math.sin(k * 0.897)) for k, r in enumerate(radii)
            ]
            parts.append(body(f"b{n}", *rules, shape="polygon", points=points, **own))
    width = 2 * side * length
    bowl = [
        (width * x, length * y * up) for x, y in ((0, 1.8), (0.2, 0.6), (0.45, 0.3), (0.6, 0.5))
    ]
    walls = box(width, 40 * length * up), wall("bowl", *bowl, smooth=True)
    return world(units, *parts, *walls, gravity=9.8 * length / time**2)

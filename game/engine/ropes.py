"""Ropes over pulleys. A rope is straight spans, each a tangent to the pulleys at its two ends."""

import math

from game.engine.body import Body
from game.engine.constraints import Constraint
from game.engine.trigonometry import angle_of
from game.engine.world import Span, World


def measure_rope(world: World, c: Constraint) -> None:
    length = speed = curve = 0.0
    for number in range(c.feature, c.feature + c.span_count):
        span = world.spans[number]
        its_length, its_speed, its_curve = measure_span(
            span, world.bodies[span.a], world.bodies[span.b]
        )
        length, speed, curve = length + its_length, speed + its_speed, curve + its_curve
    c.gap, c.speed, c.curve = c.sign * length - c.offset, c.sign * speed, c.sign * curve


def measure_span(span: Span, a: Body, b: Body) -> tuple[float, float, float]:
    """The rope that it uses up, and the `speed` and `curve` of that, as in a Constraint.

    The rope on a pulley is its radius times the angle between its two spans. So each span counts
    its own angle, with one sign for the pulley that it leaves and the other for the next.
    """
    pax, pay = a.cos * span.a_x - a.sin * span.a_y, a.sin * span.a_x + a.cos * span.a_y
    pbx, pby = b.cos * span.b_x - b.sin * span.b_y, b.sin * span.b_x + b.cos * span.b_y
    dx, dy = (b.x - a.x) + (pbx - pax), (b.y - a.y) + (pby - pay)
    # The span and the difference of the radii are the short sides of a right triangle.
    step = span.b_radius - span.a_radius
    length = math.sqrt(max(dx * dx + dy * dy - step * step, 1e-12 * step * step))
    way_x, way_y = dx * length + dy * step, dy * length - dx * step
    scale = math.sqrt(way_x * way_x + way_y * way_y)
    if not 0 < scale < 1e300:
        return 0.0, 0.0, 0.0
    way_x, way_y = way_x / scale, way_y / scale
    angle = angle_of(way_x, way_y)
    span.angle = angle + math.tau * math.floor((span.angle - angle) / math.tau + 0.5)
    span.length, span.way_x, span.way_y = length, way_x, way_y
    span.arm_a = pax * way_y - pay * way_x + span.grip * span.a_radius
    span.arm_b = pbx * way_y - pby * way_x + span.grip * span.b_radius

    ux = b.vx - b.spin * pby - a.vx + a.spin * pay
    uy = b.vy + b.spin * pbx - a.vy - a.spin * pax
    sideways = way_x * uy - way_y * ux
    inward_x = a.spin * a.spin * pax - b.spin * b.spin * pbx
    inward_y = a.spin * a.spin * pay - b.spin * b.spin * pby
    wound = span.grip * (span.b_radius * b.angle - span.a_radius * a.angle)
    winding = span.grip * (span.b_radius * b.spin - span.a_radius * a.spin)
    return (
        length - step * span.angle + wound,
        way_x * ux + way_y * uy + winding,
        sideways * sideways / length + way_x * inward_x + way_y * inward_y,
    )

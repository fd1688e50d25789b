"""A free-body diagram: each force by name and where it acts, to one scale; and their sum."""

import math
from collections.abc import Sequence

from game.gfx import shapes
from game.gfx.labels import Label, side_toward
from game.gfx.painter import Painter
from game.physics.vector import CVector
from game.sim.canvas import Point
from game.sim.motion import Force
from game.sim.units import format_quantity
from game.text.language import _
from game.text.phrases import tr

FORCES_LABEL = _("Forces")
FORCES_TIP = _("Each force on the chosen body, and their sum")
_COLORS = ("gold", "pink", "accent", "violet", "green", "blue")
_MOST = 8  # arrows; deep in a pile there are more than could be read
_BALANCED = 1e-4  # a sum that is smaller than this share of the largest force is none


def draw_free_body(painter: Painter, at: Point, forces: Sequence[Force]) -> None:
    screen, camera, units = painter.screen, painter.camera, painter.scene.units
    total = sum((force.vector for force in forces), CVector())
    largest = max(total.length(), *(force.vector.length() for force in forces))
    centre = CVector(*camera.to_screen(at))
    if not (0 < largest < math.inf and shapes.is_near(painter.surface, centre, 0)):
        return
    scale = min(screen.px(140), camera.rect.h * 0.3) / largest
    unit = "N" if units.length == "m" else units.acceleration  # in pixels a mass has no unit
    arrows: list[tuple[CVector, CVector]] = []  # the tail and the way of each so far

    def draw(force: Force, color: str, is_sum: bool = False) -> None:
        name, vector = tr(force.label), force.vector
        point = centre if force.at is None else CVector(*camera.to_screen(force.at))
        way = camera.direction(vector) * scale
        # Arrows that would lie on each other stand side by side.
        alike = sum(_overlap((point, way), other, screen.px(6)) for other in arrows)
        tail = point + way.rotated(90).withLength(screen.px(13) * alike)
        arrows.append((point, way))
        if force.at is not None:
            shapes.polyline(painter.surface, painter.rgb(color), [point, tail], screen.stroke(0.6))
            shapes.disc(painter.surface, painter.rgb(color), point, screen.px(4))
        shapes.arrow(
            painter.surface, painter.rgb(color), tail, tail + way, screen.stroke(1.8), is_sum
        )
        if painter.shows_answers:
            name += " " + format_quantity(vector.length(), unit, painter.readout, digits=5)
        beyond = tail + (way if way != (0, 0) else CVector(1, 0)).withLength(
            max(way.length(), screen.px(34))
        )
        side = "right" if alike or way == (0, 0) else side_toward(way)
        painter.labels.insert(0, Label(name, beyond, color, side, "strong" if is_sum else "body"))

    names = list(dict.fromkeys(force.label for force in forces))
    for force in sorted(forces, key=lambda force: -force.vector.length())[:_MOST]:
        draw(force, _COLORS[names.index(force.label) % len(_COLORS)])
    if len(forces) > 1:
        total = total if total.length() > _BALANCED * largest else CVector()
        draw(Force(_("Sum"), total), "acceleration", is_sum=True)


def _overlap(one: tuple[CVector, CVector], other: tuple[CVector, CVector], near: float) -> bool:
    """Whether two arrows, each a tail and a way, share some of one line."""
    (tail, way), (other_tail, other_way) = one, other
    along, offset = way.normalized(), other_tail - tail
    is_parallel = abs(along.dot(other_way.normalized())) > 0.98
    first, last = sorted((offset.dot(along), (offset + other_way).dot(along)))
    is_in_line = is_parallel and abs(offset.dot(along.rotated(90))) < near
    return is_in_line and first < way.length() and last > 1e-6

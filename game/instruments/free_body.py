"""A free-body diagram: each force by name and where it acts, to one scale; and their sum."""

import math
from collections.abc import Sequence

from game.gfx import shapes
from game.gfx.labels import Label, side_toward
from game.gfx.painter import Painter
from game.physics.vector import CVector
from game.sim.canvas import Point
from game.sim.motion import NamedForce
from game.sim.units import format_quantity
from game.text.language import _
from game.text.phrases import tr

FORCES_LABEL = _("Forces")
FORCES_TIP = _("Each force on the selected body, and their sum")
# A kind of force has one colour in every picture. None of them is that of wood.
_COLORS = {"weight": "red", "normal": "blue", "friction": "green", "": "violet"}
_MOST = 8  # arrows; deep in a pile there are more than could be read
_BALANCED = 1e-4  # a sum that is smaller than this share of the largest force is none
_SHORTEST = 48  # pixels; a force that would be shorter is drawn so long, with a broken shaft


def draw_free_body(
    painter: Painter, at: Point, radius: float, forces: Sequence[NamedForce]
) -> None:
    screen, camera = painter.screen, painter.camera
    total = sum((force.vector for force in forces), CVector())
    largest = max(total.length(), *(force.vector.length() for force in forces))
    centre = CVector(*camera.to_screen(at))
    if not (0 < largest < math.inf and shapes.is_near(painter.surface, centre, 0)):
        return
    diagram = _Diagram(painter, centre, min(screen.px(170), camera.rect.h * 0.3) / largest)
    for part in components_of(forces):
        diagram.draw_component(part, next(f.vector for f in forces if f.kind == "weight"))
    for force in sorted(forces, key=lambda force: -force.vector.length())[:_MOST]:
        diagram.draw_force(force)
    if len(forces) > 1:
        total = total if total.length() > _BALANCED * largest else CVector()
        diagram.draw_sum(total, min(radius * camera.scale, screen.px(60)) + screen.px(34))


def components_of(forces: Sequence[NamedForce]) -> list[NamedForce]:
    """Of the weight, along and into the one slope that a body is on."""
    weights = [force.vector for force in forces if force.kind == "weight"]
    normals = [force.vector.normalized() for force in forces if force.kind == "normal"]
    if not weights or len(normals) != 1 or not 0.02 < abs(normals[0].x) < 0.999:
        return []
    into = normals[0] * weights[0].dot(normals[0])
    return [NamedForce("mg sin θ =", weights[0] - into), NamedForce("mg cos θ =", into)]


class _Diagram:
    def __init__(self, painter: Painter, centre: CVector, scale: float) -> None:
        self.painter, self.screen, self.centre, self.scale = painter, painter.screen, centre, scale
        self._arrows: list[tuple[CVector, CVector]] = []  # the tail and the way of each so far
        self._named = 0

    def draw_force(self, force: NamedForce) -> None:
        painter, screen, color = self.painter, self.screen, _COLORS[force.kind]
        point = self.centre if force.at is None else CVector(*painter.camera.to_screen(force.at))
        way = self._way(force.vector)
        # Arrows that would lie on each other stand side by side.
        alike = sum(_overlap((point, way), other, screen.px(6)) for other in self._arrows)
        tail = point + way.rotated(90).withLength(screen.px(16) * alike)
        self._arrows.append((point, way))
        if alike:
            shapes.polyline(painter.surface, painter.rgb(color), [point, tail], screen.stroke(0.6))
        tip = self._draw_arrow(tail, way, color)
        shapes.disc(painter.surface, painter.rgb(color), point, screen.px(5))
        side = "right" if alike else side_toward(way)
        self._name(tr(force.label), force.vector, Label("", tip, color, side, "strong"))

    def draw_component(self, part: NamedForce, weight: CVector) -> None:
        painter, screen, color = self.painter, self.screen, _COLORS["weight"]
        tip, corner = (self.centre + self._way(vector) for vector in (part.vector, weight))
        ink = painter.rgb(color)
        shapes.polyline(painter.surface, ink, [tip, corner], screen.stroke(0.5), screen.px(4))
        painter.bold_arrow(self.centre, tip, color, 0.9)
        label = Label("", tip, color, side_toward(CVector(tip.x - corner.x, 0)), "small")
        painter.labels.append(label._replace(text=self._text(part.label, part.vector)))

    def draw_sum(self, total: CVector, clear: float) -> None:
        """It is no force of its own, so it stands off the body, where there is most room."""
        way = self._way(total)
        sides = [way.rotated(turn) for turn in (90, -90)]
        if way == (0, 0):
            sides = [CVector.fromAngle(angle) for angle in range(-45, 315, 45)]

        def crowding(side: CVector) -> float:
            return max(side.normalized().dot(other.normalized()) for _tail, other in self._arrows)

        # Between two that are as crowded, the upper is the one that is not under the ground.
        out = min(sides, key=lambda side: round(crowding(side), 1) + side.normalized().y)
        tail = self.centre + out.withLength(clear) + way.withLength(self.screen.px(32))
        tip = self._draw_arrow(tail, way, "text", is_open=True)
        side = side_toward(out if way == (0, 0) else way)
        self._name(tr("Sum"), total, Label("", tip, "text", side, "strong"))

    def _way(self, vector: CVector) -> CVector:
        return self.painter.camera.direction(vector) * self.scale

    def _draw_arrow(
        self, tail: CVector, way: CVector, color: str, is_open: bool = False
    ) -> CVector:
        """Returns its tip."""
        shortest = self.screen.px(_SHORTEST)
        if 0 < way.length() < shortest:
            stub, way = way.withLength(shortest * 0.2), way.withLength(shortest)
            ink, width = self.painter.rgb(color), self.screen.stroke(2.2)
            shapes.polyline(self.painter.surface, ink, [tail, tail + stub], width)
            tail, way = tail + stub * 1.7, way - stub * 1.7
        self.painter.bold_arrow(tail, tail + way, color, 1.6 if is_open else 2.2, is_open)
        return tail + way

    def _name(self, name: str, vector: CVector, label: Label) -> None:
        """The forces' names come before all other labels, and the largest has first choice."""
        self.painter.labels.insert(self._named, label._replace(text=self._text(name, vector)))
        self._named += 1

    def _text(self, name: str, vector: CVector) -> str:
        painter, units = self.painter, self.painter.scene.units
        unit = "N" if units.length == "m" else units.acceleration  # in pixels a mass has no unit
        size = format_quantity(vector.length(), unit, painter.readout, digits=5)
        return f"{name} {size}"


def _overlap(one: tuple[CVector, CVector], other: tuple[CVector, CVector], near: float) -> bool:
    """Whether two arrows, each a tail and a way, share some of one line."""
    (tail, way), (other_tail, other_way) = one, other
    along, offset = way.normalized(), other_tail - tail
    is_parallel = abs(along.dot(other_way.normalized())) > 0.98
    first, last = sorted((offset.dot(along), (offset + other_way).dot(along)))
    is_in_line = is_parallel and abs(offset.dot(along.rotated(90))) < near
    return is_in_line and first < way.length() and last > 1e-6

"""Drawing a world's labels, with the values that they have now."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import cast

from game.physics.vector import CVector
from game.sandbox.labels import LENGTHS, LIVE_VALUE, anchors_of, mentions_of
from game.sandbox.run import Run
from game.sandbox.vocabulary import WORLD_READINGS, units_of_reading
from game.sandbox.walls import line_of
from game.sandbox.world import Anchor, LabelPlan
from game.sim.canvas import Canvas, Side
from game.sim.dimensions import unit_of
from game.sim.expressions import Mention, expression
from game.sim.units import format_quantity

UNKNOWN = "?"
_STARTING = "x", "y", "vx", "vy", "speed", "heading", "spin"  # given, until the run begins
_ARC, _GAP, _TICK = 56, 16, 6  # pixels
_DIGITS = 4


class LabelDrawing:
    """While a class predicts, a label shows only what the problem gives, and ? for the rest."""

    def __init__(self, canvas: Canvas, run: Run, unit_of_name: Callable[[str], str]) -> None:
        self.canvas, self.run, self._unit_of_name = canvas, run, unit_of_name
        self._length = "m" if run.world.in_metres else "px"

    def draw(self) -> None:
        for label in self.run.plan.labels:
            anchors = anchors_of(label)
            places = {key: self._place_of(anchor) for key, anchor in anchors.items()}
            found = {key: place for key, place in places.items() if place is not None}
            mentions = [mention for anchor in anchors.values() for mention in mentions_of(anchor)]
            if len(found) < len(places) or any(map(self._would_point_out, mentions)):
                continue
            is_given = not self.run.frames or all(map(self._stays, mentions))
            if label.kind in LENGTHS and label.at:
                foot, way = self._tilt(label)
                outer = label.side or ("right" if way.x > 0 else "left") * (label.kind == "height")
                self._draw_length(replace(label, side=outer), foot, foot + way, is_given)
            elif label.kind in LENGTHS:
                self._draw_length(label, found["from"], found["to"], is_given)
            elif label.kind == "angle":
                self._draw_angle(label, found, is_given)
            elif label.kind == "arrow":
                self._draw_arrow(label, found["from"], found["to"])
            else:
                self._draw_note(label, found["at"])

    # Where things are.

    def _place_of(self, anchor: Anchor) -> CVector | None:
        """None if its body has gone, or an expression has no value."""
        if not isinstance(anchor, str):
            x, y = (
                expression(part).value(self.run.readings) if isinstance(part, str) else part
                for part in anchor
            )
            return None if x is None or y is None else CVector(x, y)
        if wall := self.run.cast.walls.get(anchor):
            line = line_of(wall)
            return (CVector(*line[len(line) // 2]) + line[(len(line) - 1) // 2]) / 2
        return next((body.getXY() for body in self.run.cast.named(anchor)), None)

    def _reach(self, anchor: Anchor, way: CVector) -> float:
        """How far a body sticks out from its centre, that way."""
        body = self.run.cast.bodies.get(anchor) if isinstance(anchor, str) else None
        if body is None:
            return 0.0
        corners = [body.place_of(corner) - body.getXY() for corner in body.outline.corners]
        return max((corner.dot(way) for corner in corners), default=body.size / 2)

    def _way(self, side: str) -> CVector:
        up = self.run.world.up
        return CVector(*{"above": (0, up), "below": (0, -up), "left": (-1, 0)}.get(side, (1, 0)))

    def _side(self, way: CVector) -> Side:
        if abs(way.x) > abs(way.y):
            return "right" if way.x > 0 else "left"
        return "above" if way.y * self.run.world.up > 0 else "below"

    # The kinds.

    def _draw_note(self, label: LabelPlan, at: CVector) -> None:
        side = cast(Side, label.side or ("below" if label.at in self.run.cast.walls else "above"))
        way, text = self._way(side), self._filled(label)
        if label.kind == "mass":
            mass = self._live(f"{label.at}.mass", label)
            text = f"{text} = {mass}" if text else mass
        self.canvas.given(at + way * self._reach(label.at, way), text, "text", side)

    def _draw_length(self, label: LabelPlan, start: CVector, end: CVector, is_given: bool) -> None:
        """A dimension line, beside what it measures."""
        if label.kind == "height" and (wall := self.run.cast.walls.get(str(label.start))):
            start = CVector(end.x, min((y for _x, y in wall.points), key=self.run.world.up.__mul__))
        foot = {"height": CVector(end.x, start.y), "width": CVector(start.x, end.y)}
        first = foot.get(label.kind, start)
        usual = {"height": "left", "width": "below"}.get(label.kind, "above")
        wanted = self._way(label.side or usual)
        out = (end - first).rotated(90).normalized() if end != first else wanted
        out = out if out.dot(wanted) >= 0 else -out
        pixel = self.canvas.pixel
        clear = max(self._reach(label.start, out), self._reach(label.end, out))
        shift = out * (clear * (label.kind != "distance") + _GAP * pixel)
        self.canvas.line(first + shift, end + shift, "text", 0.8)
        for measured, tip in (start, first + shift), (end, end + shift):
            self.canvas.line(measured, tip, "muted", 0.6, dashed=True)
            self.canvas.line(tip - out * _TICK * pixel, tip + out * _TICK * pixel, "text", 0.8)
        text = self._valued(label, math.dist(first, end), self._length, is_given)
        self.canvas.given((first + end) / 2 + shift, text, "text", self._side(out))

    def _draw_arrow(self, label: LabelPlan, start: CVector, end: CVector) -> None:
        """A given force or velocity. Once the run begins, the instruments draw the real ones."""
        if not self.run.frames and start != end:
            self.canvas.arrow(start, end, "text")
            side = cast(Side, label.side) or self._side(end - start)
            self.canvas.given(end, self._filled(label), "text", side)

    def _draw_angle(self, label: LabelPlan, places: dict[str, CVector], is_given: bool) -> None:
        corner = places["at"]
        corner, arm = (corner, places["to"] - corner) if "to" in places else self._tilt(label)
        if "from" in places:
            base = places["from"] - corner
        else:
            base = CVector(0, arm.y or -1) if label.vertical else CVector(arm.x or 1, 0)
        if arm == (0, 0) or base == (0, 0):
            return
        turn = (arm.angle() - base.angle() + 180) % 360 - 180
        # A narrow angle has room for its arc only further out.
        radius = _ARC * self.canvas.pixel * min(max(30 / max(abs(turn), 1), 1), 2)
        arc = [corner + CVector.fromAngle(base.angle() + turn * n / 24, radius) for n in range(25)]
        self.canvas.polygon([corner, *arc], "accent", 0.2)
        self.canvas.path(arc, "text", 0.9)
        for way in base, arm:
            self.canvas.line(corner, corner + way.withLength(radius * 1.4), "muted", 0.7, True)
        side = cast(Side, label.side) or self._side(arc[12] - corner)
        self.canvas.given(arc[12], self._valued(label, abs(turn), "°", is_given), "text", side)

    def _tilt(self, label: LabelPlan) -> tuple[CVector, CVector]:
        """The foot of a wall's longest slope, or of a body's long side; and the way up that."""
        up = self.run.world.up
        if wall := self.run.cast.walls.get(str(label.at)):
            corners = [CVector(*point) for point in wall.points]
        else:
            body = self.run.cast.named(str(label.at))[0]
            corners = [body.place_of(corner) for corner in body.outline.corners]
            if not corners:
                return body.getXY(), CVector.fromAngle(body.getHeading())
            corners.append(corners[0])

        def rank(side: tuple[CVector, CVector]) -> tuple[bool, float, float]:
            way = side[1] - side[0]
            slopes = min(abs(way.x), abs(way.y)) > 1e-9 * way.length()
            return slopes, float(f"{way.length():.6g}"), -up * (side[0].y + side[1].y)

        foot, top = sorted(max(pairwise(corners), key=rank), key=lambda point: point.y * up)
        return foot, top - foot

    # What they say.

    def _valued(self, label: LabelPlan, value: float, unit: str, is_given: bool) -> str:
        is_shown = self.canvas.shows_answers or (is_given and not label.asked)
        number = self._quantity(value, unit) if is_shown else UNKNOWN
        return f"{name} = {number}" if (name := self._filled(label)) else number

    def _quantity(self, value: float, unit: str) -> str:
        rounded = float(f"{value:.{_DIGITS}g}") if abs(value) < 10**_DIGITS else value
        is_noise = unit == "°" and abs(value) < 1e-6
        return format_quantity(0, unit) if is_noise else self.canvas.quantity(rounded, unit)

    def _filled(self, label: LabelPlan) -> str:
        def value_of(found: re.Match[str]) -> str:
            return self._live(found[1].strip(), label)

        return LIVE_VALUE.sub(value_of, str(label.text))

    def _live(self, text: str, label: LabelPlan) -> str:
        live = expression(text)
        value = live.value(self.run.readings)
        if value is None or not (self.canvas.shows_answers or self._is_given(text, label)):
            return UNKNOWN
        return self._quantity(value, unit_of(live, self._unit_of_name, self._length))

    # What may be shown before the answer is.

    def _is_given(self, text: str, label: LabelPlan) -> bool:
        """A bare constant is, or how a body starts. A calculation could be the answer's."""
        if label.asked or text not in expression(text).names:
            return False
        measures = self.run.plan.measures
        if _is_constant(text, (measure.name for measure in measures)):
            return not any(m.read == text and not m.when for m in measures)
        return not self.run.frames and text.partition(".")[2] in _STARTING

    def _would_point_out(self, mention: Mention) -> bool:
        """A place that is worked out from a measure or a force shows where the answer lies."""
        if self.canvas.shows_answers or mention.asked_by == "touches":
            return False
        is_a_place = mention.asked_by == "distance" or mention.name.partition(".")[2] in _STARTING
        return not (is_a_place or self._stays(mention))

    def _stays(self, mention: Mention) -> bool:
        if mention.asked_by == "read":
            return _is_constant(mention.name, (m.name for m in self.run.plan.measures))
        body = self.run.cast.bodies.get(mention.name)
        is_a_place = mention.asked_by == "touches"
        return is_a_place and (body.fixed if body else mention.name in self.run.cast.walls)


def _is_constant(name: str, measures: Iterable[str]) -> bool:
    _owner, dot, key = name.partition(".")
    return not units_of_reading(key) if dot else name not in (*WORLD_READINGS, *measures)

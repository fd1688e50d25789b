"""Pinned runs on screen: their paths in the world, their table, and the plot of a sweep."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from pygame import Rect

from game.engine.mover import Mover
from game.gfx import shapes, widgets
from game.gfx.icons import draw_icon
from game.gfx.painter import Painter
from game.gfx.screen import Screen, Zone
from game.instruments.axes import Axes, AxisScale
from game.instruments.graph import titled
from game.replay.pins import MOST_PINS, Pin, values_of
from game.replay.playback import Playback
from game.sim.canvas import Point
from game.sim.constant import Value
from game.sim.measure import Measure
from game.sim.units import conversion, format_quantity
from game.text.numbers import format_number
from game.text.phrases import tr

_MOST_NAMED = 3  # of the constants that differ


class PinsView:
    def __init__(self, playback: Playback) -> None:
        self.playback, self.scroller = playback, widgets.Scroller()
        self._differing: tuple[object, list[str], dict[str, Value]] = None, [], {}
        self._corners: tuple[object, list[Point]] = None, []

    def corners(self) -> list[Point]:
        """Two points between which all the paths lie, so that the view can hold them."""
        pins = self.playback.pins
        if self._corners[0] is not pins.all:
            places = [
                motion[:3]
                for pin in pins
                for path in self._paths(pin)
                for motion in path
                if abs(sum(motion[:3])) < 1e12
            ]
            axes = list(zip(*places, strict=True))
            self._corners = pins.all, [[pick(a) for a in axes] for pick in (min, max) if places]
        return self._corners[1]

    def _paths(self, pin: Pin) -> Iterator[Sequence[Point]]:
        """In a crowd, only the chosen object's."""
        for name, strokes in pin.strokes.items():
            if len(pin.strokes) <= 4 or name == self.playback.chosen:
                yield from ([motion for _frame, motion in stroke] for stroke in strokes)

    def draw_paths(self, painter: Painter) -> None:
        for pin in self.playback.pins:
            for path in self._paths(pin):
                painter.path(path, pin.color, 0.8)

    def draw_runners(self, painter: Painter) -> None:
        """Each pinned run plays faintly beside the live one, labelled by what differs."""
        playback, pins = self.playback, self.playback.pins
        for number, pin in enumerate(pins, 1):
            if (recording := pin.recording) is None:
                continue
            frame = min(max(playback.scene.frame, recording.first), recording.last)
            motions = recording.at(frame).motions
            for name in [name for name in motions if name in pin.looks]:
                if len(motions) > 4 and name != playback.chosen:
                    continue
                (sprite, size, pose), motion = pin.looks[name], motions[name]
                if isinstance(body := playback.scene.objects.get(name), Mover) and body.is_rigid:
                    painter.dot(motion, pin.color, 2)  # its centre: its angle is not recorded
                    continue
                heading = math.degrees(math.atan2(motion[4], motion[3])) * (pose == "turns")
                size = max(size, painter.screen.px(18) / painter.camera.scale)
                painter.sprite(sprite, motion, size, heading, stands=pose == "stands", opacity=0.5)
            path = (pin.strokes.get(playback.chosen or "") or [[]])[0]
            if path and len(pins.all) <= MOST_PINS:
                # Paths part most at their tops; or, if they start there, at their ends.
                up = 2 if recording.units.has_z else 1
                top = max(path, key=lambda at: at[1][up] * recording.units.y_up)[1]
                top = path[-1][1] if top is path[0][1] else top
                painter.text(top, self.label(pin.values) or str(number), pin.color)

    def label(self, values: Mapping[str, Value]) -> str:
        """The values that set a run apart. With only one, the table's heading names it."""
        names, words = self._what_differs()[0], []
        for name in names[:_MOST_NAMED]:
            if name in values and (constant := self.playback.scene.find_constant(name)):
                shown = constant.show(values[name], briefly=True, readout=self.playback.readout)
                words.append(shown if len(names) == 1 else f"{tr(constant.label)} {shown}")
        if len(names) > _MOST_NAMED:
            words.append("…")
        return " · ".join(words)

    def _what_differs(self) -> tuple[list[str], dict[str, Value]]:
        """And the live run's values. A crowd has thousands, so they are read only on a change."""
        playback = self.playback
        if (state := (playback.pins.all, playback.timeline.revision)) != self._differing[0]:
            scene = playback.scene
            self._differing = state, playback.pins.differing(scene), values_of(scene)
        return self._differing[1:]

    def draw_table(self, screen: Screen, rect: Rect) -> None:
        pins, measure = self.playback.pins, self._measure()
        with screen.clipped(rect):
            screen.surface.fill(screen.colors["panel"])
            room = rect.inflate(-screen.px(20), -screen.px(14))
            y = self._draw_heading(screen, room, measure)
            if pins.swept and measure:
                plot = Rect(room.x, y, room.w, min(room.w, (room.bottom - y) * 3 // 5))
                self._draw_plot(screen, plot, measure)
                y = plot.bottom
            names, live = self._what_differs()
            constant = self.playback.scene.find_constant(names[0]) if len(names) == 1 else None
            if constant and not pins.swept:
                y = screen.paragraph(tr(constant.label), (room.x, y), room.w, "small", "muted")
            with self.scroller.view(
                screen, Rect(room.x, y, rect.right - room.x, room.bottom - y)
            ) as y:
                row = Rect(room.x, y, room.w, 0)
                for number, pin in enumerate(pins, 1):
                    if pins.swept and not rect.top < row.y < rect.bottom:  # one line, out of sight
                        row.y += screen.height() + screen.px(3)
                        continue
                    label = self.label(pin.values) or str(number)
                    row.y = self._draw_row(screen, row, label, measure, pin)
                if not pins.swept:
                    row.y = self._draw_row(screen, row, self.label(live) or tr("now"), measure)
                self.scroller.bottom = row.y

    def _measure(self) -> Measure | None:
        """The one that was picked; or else the first that tells the runs apart."""
        pins, measures = self.playback.pins, self.playback.measures()

        def varies(name: str) -> bool:
            return len({pin.readings[name].value for pin in pins if name in pin.readings}) > 1

        wanted = pins.measure, self.playback.series, *filter(varies, measures), *measures
        return next((measures[name] for name in wanted if name in measures), None)

    def _draw_heading(self, screen: Screen, room: Rect, measure: Measure | None) -> int:
        pins, names = self.playback.pins, list(self.playback.measures())
        side = widgets.button_height(screen) + screen.px(4)
        at = room.right - side, room.y
        bottom = widgets.icon_button(screen, at, "cross", pins.clear, tip=tr("Unpin all")).bottom
        if measure:

            def next_measure() -> None:
                pins.measure = names[(names.index(measure.name) + 1) % len(names)]

            text = titled(tr(measure.label), measure.unit, self.playback.readout)
            if any((one := pin.readings.get(measure.name)) and one.is_rough for pin in pins):
                text += f" ≈\u00a0{tr('approximate')}"
            chip = Rect(room.x, room.y, room.w - side - screen.px(5), 0)
            width, pad = chip.w - screen.px(28), screen.px(5)
            chip.h = screen.paragraph_height(text, width, "strong") + 2 * pad
            if len(names) > 1:
                widgets.button_face(screen, chip, next_measure, tip=tr("Next quantity or measure"))
                draw_icon(screen, "next", (chip.right - 2 * pad, chip.centery), 2 * pad, "muted")
            screen.paragraph(text, (chip.x + pad, chip.y + pad), width, "strong")
            bottom = chip.bottom
        return bottom + screen.px(6)

    def _draw_row(
        self, screen: Screen, row: Rect, label: str, measure: Measure | None, pin: Pin | None = None
    ) -> int:
        """Returns the y below it. The live run has no pin."""
        timeline, mark = self.playback.timeline, screen.height()
        readings = (pin or self.playback.recording.at(timeline.frame)).readings
        reading = readings.get(measure.name) if measure else None
        text = "–" if measure else ""
        if measure and reading and reading.value is not None:
            factor = conversion(measure.unit, self.playback.readout)[0]
            text = reading.marked(format_number(reading.value * factor))
        color, centre = pin.color if pin else "text", (row.x + mark // 3, row.y + mark // 2)
        width = row.w - mark - screen.width(text, "strong") - screen.px(8)
        bottom = screen.paragraph(label, (row.x + mark, row.y), width, color=color)
        if screen.surface.get_clip().colliderect(row.x, row.y, row.w, mark):
            screen.text(text, (row.right, row.y), "strong", color, "topright")
            spot = Rect(row.x, row.y, mark, mark)
            icon = "play"
            if pin:
                icon = "cross" if spot.collidepoint(screen.mouse) else "diamond"
            draw_icon(screen, icon, centre, mark * 0.55, color)
            if pin:
                screen.add_zone(
                    Zone(spot, partial(self.playback.pins.remove, pin), tip=tr("Unpin"))
                )
        return bottom + screen.px(3)

    def _draw_plot(self, screen: Screen, rect: Rect, measure: Measure) -> None:
        """The measure against the constant that was swept."""
        pins, readout = self.playback.pins, self.playback.readout
        if (constant := self.playback.scene.find_constant(pins.swept)) is None:
            return
        across, up = (conversion(unit, readout)[0] for unit in (constant.unit, measure.unit))
        points = [
            (float(pin.values[pins.swept]) * across, reading.value * up, pin.color)
            for pin in pins
            if (reading := pin.readings.get(measure.name)) and reading.value is not None
        ]
        title = titled(tr(constant.label), constant.unit, readout)
        at = rect.right, rect.bottom - screen.px(4)
        rect = rect.copy()
        rect.h = screen.text(title, at, "small", "muted", "bottomright", rect.w).y - rect.y
        if not (axes := Axes(screen, rect, (y for _x, y, _color in points))).has_room:
            return
        axes.draw(AxisScale.holding((p[0] for p in points), axes.most_x_steps + 1, zero=False), "")
        pixels, reach = [axes.pixel(x, y) for x, y, _color in points], screen.px(14)
        shapes.polyline(screen.surface, screen.colors["muted"], pixels, screen.stroke(0.6))
        for (x, y, color), at_pixel in zip(points, pixels, strict=True):
            radius = screen.px(5 if len(points) < 30 else 3)
            shapes.disc(screen.surface, screen.colors[color], at_pixel, radius)
            if (spot := Rect(at_pixel, (0, 0)).inflate(reach, reach)).collidepoint(screen.mouse):
                tip = f"{format_number(x)} → {format_quantity(y / up, measure.unit, readout)}"
                screen.add_zone(Zone(spot, tip=tip))

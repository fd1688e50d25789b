"""A graph of a recording: several curves, against time or against another quantity."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import shapes, widgets
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.gfx.ticks import round_step
from game.instruments.axes import Axes, Scale
from game.physics.clock import FPS
from game.replay.recording import Recording
from game.sim.measure import Measure
from game.sim.units import conversion, format_quantity, unit_text
from game.text.language import _
from game.text.numbers import format_number
from game.text.phrases import tr

MOTION_TITLES = _("Position"), _("Velocity"), _("Acceleration")
# A colour and a dash for each curve, so that colour does not tell them apart alone.
STYLES = (("accent", 0), ("pink", 6), ("gold", 2.5), ("green", 11), ("violet", 4), ("orange", 8))
SPAN = 10 * FPS  # frames in view of an endless run
_POINTS = 128
_FAR = 1e200  # past this, arithmetic on the axes would overflow


class Curve(NamedTuple):
    label: str
    color: str
    dash: float
    value_at: Callable[[int], float | None]
    unit: str
    key: str  # what it reads, for the recording to remember its peaks by
    owner: str  # the object at whose jumps it is broken


Stretch = list[tuple[int, float]]  # frames and values that a line may join
Line = tuple[Curve, list[tuple[float, float]]]  # a stretch, in the units of the axes


class Plot(NamedTuple):
    title: str
    curves: list[Curve]
    recording: Recording
    against: Curve | None = None  # in place of time

    @property
    def unit(self) -> str:
        """The one that its curves share, if they do."""
        units = {curve.unit for curve in self.curves}
        return units.pop() if len(units) == 1 else ""


def measure_plot(recording: Recording, name: str, measure: Measure) -> Plot:
    def read(frame: int, formula: bool = False) -> float | None:
        if (reading := recording.at(frame).readings.get(measure.name)) is None:
            return None
        return (reading.formula if reading.applies else None) if formula else reading.value

    expected, unit, key = partial(read, formula=True), measure.unit, measure.name
    curves = [
        Curve(tr("measured"), "accent", 0, read, unit, key, name),
        Curve(tr("formula"), "gold", 5, expected, unit, f"{key} formula", name),
    ]
    return Plot(tr(measure.label), curves[: 1 + bool(measure.formula)], recording)


def motion_plot(recording: Recording, name: str, label: str, order: int) -> Plot:
    """`order` is 0 for the position, 1 for the velocity and 2 for the acceleration."""
    parts = [("", "v", "a")[order] + axis for axis in "xyz"[: 2 + recording.units.has_z]]
    curves = [motion_curve(recording, name, part, style) for style, part in enumerate(parts)]
    return Plot(f"{tr(MOTION_TITLES[order])} · {label}", curves, recording)


def motion_curve(recording: Recording, name: str, part: str, style: int = 0) -> Curve:
    """`part` is one of the MOTION_PARTS, such as x, vy or speed."""
    label, unit = tr("speed") if part == "speed" else part, recording.units.of(part)
    read = partial(recording.part_of_motion, name, part)
    color, dash = STYLES[style]
    return Curve(label, color, dash, read, unit, f"{name}.{part}", name)


def stretches(plot: Plot, curve: Curve, start: int, end: int) -> list[Stretch]:
    """The curve's points, with every peak, broken where the object jumped or there is no value."""
    both = [curve, *filter(None, [plot.against])]

    def values_at(frame: int) -> list[float] | None:
        values = [v for c in both if (v := c.value_at(frame)) is not None and abs(v) < _FAR]
        return values if len(values) == len(both) else None

    found: list[Stretch] = []
    key, most = tuple(c.key for c in both), _POINTS * len(both)
    for frames in plot.recording.frame_runs(curve.owner, start, end, most, key, values_at):
        found.append([])
        for frame in frames:
            if values := values_at(frame):
                found[-1].append((frame, values[0]))
            elif found[-1]:
                found.append([])
    return [stretch for stretch in found if stretch]


class Graph:
    def __init__(
        self,
        seek: Callable[[int], object],
        next_plot: Callable[[], object],
        choose_curves: Callable[[], object] | None = None,
    ) -> None:
        self.seek, self.next_plot, self.choose_curves = seek, next_plot, choose_curves
        self._start = 0
        self._others: list[Line] = []
        self._others_for: object = None

    def draw(
        self,
        screen: Screen,
        rect: Rect,
        shown: Plot,
        now: int,
        readout: str,
        is_whole: bool,
        others: Sequence[Plot] = (),
    ) -> None:
        """`now` is the frame at the cursor. Unless the run `is_whole`, the view follows that.

        `others` are the same plot of other runs, which are drawn thinly behind it.
        """
        top = self._draw_heading(screen, rect, shown, readout, now)
        start, end = self._frames_in_view([shown, *others], now, is_whole)
        keys = [curve and curve.key for curve in (*shown.curves, shown.against)]
        state = [plot.recording for plot in others], keys, start, end, readout
        if state != self._others_for:  # those runs are over, so their lines can be kept
            self._others_for = state
            self._others = [line for plot in others for line in _lines(plot, start, end, readout)]
        live = _lines(shown, start, end, readout)
        lines = [(*line, 0.6) for line in self._others] + [(*line, 1.1) for line in live]
        points = [point for _curve, line, _width in lines for point in line]
        axes = Axes(screen, Rect(rect.x, top, rect.w, rect.bottom - top), (y for _x, y in points))
        if not axes.has_room:
            return
        if across := shown.against:
            scale = Scale.holding((x for x, _y in points), axes.most_x_steps, zero=False)
            axes.draw(scale, titled(across.label, across.unit, readout))
        else:
            first, last = (frame * shown.recording.seconds_a_frame for frame in (start, end))
            step = round_step((last - first) / axes.most_x_steps)
            axes.draw(Scale(first, last, step), titled("t", "s"))
        for curve, line, thickness in lines:
            pixels, width = [axes.pixel(*p) for p in line], screen.stroke(thickness)
            color = screen.colors[curve.color]
            shapes.polyline(screen.surface, color, pixels, width, curve.dash * screen.scale)
        if across is None:
            self._draw_cursor(screen, axes.box, range(start, end), now)
            return
        for curve in shown.curves:
            if None not in (curve.value_at(now), across.value_at(now)):
                at = axes.pixel(*_point(shown, curve, now, readout))
                shapes.disc(screen.surface, screen.colors[curve.color], at, screen.px(5))

    def _draw_cursor(self, screen: Screen, box: Rect, frames: range, now: int) -> None:
        x = box.x + round(box.w * (now - frames.start) / len(frames))
        ends = [(x, box.y), (x, box.bottom)]
        shapes.polyline(screen.surface, screen.colors["text"], ends, screen.stroke(0.7))

        def drag(at: tuple[float, float]) -> None:
            self.seek(frames.start + round(len(frames) * widgets.share_along(box, at)))

        screen.add_zone(Zone(box.copy(), drag=drag))

    def _frames_in_view(self, plots: list[Plot], now: int, is_whole: bool) -> tuple[int, int]:
        first, last = plots[0].recording.first, max(plot.recording.last for plot in plots)
        if is_whole or plots[0].against:
            tick = plots[0].recording.seconds_a_frame
            step = round_step(max(5, last - first) * tick / 5) / tick  # so that it seldom grows
            return first, first + math.ceil(math.ceil(max(1, last - first) / step) * step)
        self._start = max(first, min(max(self._start, now - SPAN), now))
        return self._start, self._start + SPAN

    def _draw_heading(self, screen: Screen, rect: Rect, plot: Plot, readout: str, now: int) -> int:
        """Buttons that pick what is plotted, and the legend with the values at the cursor."""
        title, is_mixed = titled(plot.title, plot.unit, readout), not plot.unit
        room = rect.w - screen.px(44) - screen.height()
        lines = screen.wrap(title, room, "strong")
        width = max(screen.width(line, "strong") for line in lines) + screen.px(32)
        chip = Rect(rect.x, rect.y, width, len(lines) * screen.height() + screen.px(4))
        widgets.button_face(screen, chip, self.next_plot, tip=tr("Next quantity or measure"))
        screen.paragraph(title, (chip.x + screen.px(7), chip.y + screen.px(2)), room, "strong")
        draw_icon(
            screen, "next", (chip.right - screen.px(12), chip.centery), screen.px(12), "muted"
        )
        x, y, row = chip.right + screen.px(5), chip.centery, screen.height("small")
        if self.choose_curves:
            plus = Rect((x, chip.y), [screen.height() + screen.px(4)] * 2)
            widgets.button_face(screen, plus, self.choose_curves, tip=tr("Curves and axes"))
            screen.text("+", plus.center, "strong", anchor="center")
            x = plus.right + screen.px(10)
        for curve in plot.curves:
            widest = f"{curve.label} −0000.00" + f" {unit_text(curve.unit)}" * is_mixed
            width = min(screen.width(widest, "small") + screen.px(32), rect.w)
            if x + width > rect.right:
                x, y = rect.x, max(y + row, chip.bottom + row * 2 // 3)
            color, sample = screen.colors[curve.color], [(x, y), (x + screen.px(18), y)]
            shapes.polyline(
                screen.surface, color, sample, screen.stroke(1.1), curve.dash * screen.scale
            )
            text = f"{curve.label} {_value_text(curve, now, readout, is_mixed)}"
            screen.text(
                text, (x + screen.px(23), y), "small", color, "midleft", width - screen.px(24)
            )
            x += width
        return max(chip.bottom, y + row // 2) + screen.px(2)


def titled(title: str, unit: str, readout: str = "scene") -> str:
    return f"{title}, {unit_text(conversion(unit, readout)[1])}" if unit else title


def _lines(plot: Plot, start: int, end: int, readout: str) -> list[Line]:
    return [
        (curve, [_point(plot, curve, frame, readout) for frame, _value in stretch])
        for curve in plot.curves
        for stretch in stretches(plot, curve, start, end)
    ]


def _point(plot: Plot, curve: Curve, frame: int, readout: str) -> tuple[float, float]:
    def read(one: Curve) -> float:
        return (one.value_at(frame) or 0.0) * conversion(one.unit, readout)[0]

    x = read(plot.against) if plot.against else frame * plot.recording.seconds_a_frame
    return x, read(curve)


def _value_text(curve: Curve, frame: int, readout: str, with_unit: bool) -> str:
    if (value := curve.value_at(frame)) is None:
        return "–"
    if with_unit:
        return format_quantity(value, curve.unit, readout, 5)
    return format_number(value * conversion(curve.unit, readout)[0], 5)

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
from game.instruments.axes import Axes, AxisScale
from game.physics.clock import FPS
from game.replay.outline import Key
from game.replay.recording import Recording
from game.sim.measure import Measure
from game.sim.units import conversion, format_quantity, unit_text
from game.text.language import _
from game.text.numbers import format_number
from game.text.phrases import tr

MOTION_TITLES = _("Position"), _("Velocity"), _("Acceleration")
_PART_LABELS = {"speed": _("speed"), "heading": _("heading"), "spin": _("spin")}
# A colour and a dash for each curve, so that colour does not tell them apart alone.
STYLES = (("accent", 0), ("pink", 6), ("gold", 2.5), ("green", 11), ("violet", 4), ("orange", 8))
_FIRST_SPAN = 10 * FPS  # frames in view as an endless run begins
_LEAST_SPAN = 6
_ZOOM_STEP = 1.25
_POINTS = 128
_FAR = 1e200  # past this, arithmetic on the axes would overflow


class GraphLine(NamedTuple):
    label: str
    color: str
    dash: float
    value_at: Callable[[int], float | None]
    unit: str
    key: Key  # what it reads, for the recording to remember its peaks by
    owner: str  # the object at whose jumps it is broken


Stretch = list[tuple[int, float]]  # frames and values that a line may join
Line = tuple[GraphLine, list[tuple[float, float]]]  # a stretch, in the units of the axes


class Plot(NamedTuple):
    title: str
    curves: list[GraphLine]
    recording: Recording
    against: GraphLine | None = None  # in place of time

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
        GraphLine(tr("measured"), "accent", 0, read, unit, (key, "value"), name),
        GraphLine(tr("formula"), "gold", 5, expected, unit, (key, "formula"), name),
    ]
    title, latest = tr(measure.label), recording.at(recording.last).readings.get(key)
    if latest and latest.is_rough:
        title += f" ≈ {tr('approximate')}"
    return Plot(title, curves[: 1 + bool(measure.formula)], recording)


def motion_plot(recording: Recording, name: str, label: str, order: int) -> Plot:
    """`order` is 0 for the position, 1 for the velocity and 2 for the acceleration."""
    parts = [("", "v", "a")[order] + axis for axis in "xyz"[: 2 + recording.units.has_z]]
    curves = [motion_curve(recording, name, part, style) for style, part in enumerate(parts)]
    return Plot(f"{tr(MOTION_TITLES[order])} · {label}", curves, recording)


def motion_curve(recording: Recording, name: str, part: str, style: int = 0) -> GraphLine:
    """`part` is one of the MOTION_PARTS or the TURNING_PARTS, such as x, vy or spin."""
    label, unit = tr(_PART_LABELS[part]) if part in _PART_LABELS else part, recording.units.of(part)
    read = partial(recording.part_of_motion, name, part)
    color, dash = STYLES[style]
    return GraphLine(label, color, dash, read, unit, (name, part), name)


def stretches(plot: Plot, curve: GraphLine, start: int, end: int) -> list[Stretch]:
    """The curve's points, with every peak, broken where the object jumped or there is no value."""
    both = [curve, *filter(None, [plot.against])]

    def values_at(frame: int) -> list[float] | None:
        values = [v for c in both if (v := c.value_at(frame)) is not None and abs(v) < _FAR]
        return values if len(values) == len(both) else None

    forgotten = () if plot.against else plot.recording.outline.points.get(curve.key, ())
    found = [[(frame, v) for frame, v in forgotten if start <= frame <= end and abs(v) < _FAR]]
    key, most = tuple(c.key for c in both), _POINTS * len(both)
    for frames in plot.recording.frame_runs(curve.owner, start, end, most, key, values_at):
        if frames[0] != plot.recording.first:  # which goes on from the forgotten ones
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
        self._zoomed: range | None = None  # the frames in view, unless they all are
        self._now = 0
        self._others: list[Line] = []
        self._others_for: object = None

    def draw(
        self,
        screen: Screen,
        rect: Rect,
        shown: Plot,
        now: int,
        readout: str,
        has_an_end: bool,
        others: Sequence[Plot] = (),
    ) -> None:
        """`now` is the frame at the cursor.

        `others` are the same plot of other runs, which are drawn thinly behind it.
        """
        top = self._draw_heading(screen, rect, shown, readout, now)
        whole = _whole_run([shown, *others], has_an_end)
        frames = whole if shown.against else self._frames_in_view(whole, now)
        start, end = frames.start, frames.stop
        keys = [curve and curve.key for curve in (*shown.curves, shown.against)]
        state = [plot.recording for plot in others], keys, start, end, readout
        if state != self._others_for:  # those runs are over, so their lines can be kept
            self._others_for = state
            self._others = [line for plot in others for line in lines_of(plot, start, end, readout)]
        live = lines_of(shown, start, end, readout)
        lines = [(*line, 0.6) for line in self._others] + [(*line, 1.1) for line in live]
        points = [point for _curve, line, _width in lines for point in line]
        room = Rect(rect.x, top, rect.w, rect.bottom - top)
        axes = Axes(screen, room, (y for _x, y in points), shown.unit)
        if not axes.has_room:
            return
        if across := shown.against:
            scale = AxisScale.holding((x for x, _y in points), axes.most_x_steps, zero=False)
            axes.draw(scale, titled(across.label, across.unit, readout), across.unit)
        else:
            first, last = (frame * shown.recording.seconds_a_frame for frame in (start, end))
            step = round_step((last - first) / axes.most_x_steps)
            axes.draw(AxisScale(first, last, step), titled("t", "s"))
        for curve, line, thickness in lines:
            pixels, width = [axes.pixel(*p) for p in line], screen.stroke(thickness)
            color = screen.colors[curve.color]
            shapes.polyline(screen.surface, color, pixels, width, curve.dash * screen.scale)
        if across is None:
            cursor = shown.recording.seconds_at(now) / shown.recording.seconds_a_frame
            self._draw_cursor(screen, axes.box, frames, whole, round(cursor, 6))
            return
        for curve in shown.curves:
            if (value := curve.value_at(now)) is not None and across.value_at(now) is not None:
                at = axes.pixel(*_point(shown, curve, now, value, readout))
                shapes.disc(screen.surface, screen.colors[curve.color], at, screen.px(5))

    def _draw_cursor(
        self, screen: Screen, box: Rect, frames: range, whole: range, now: float
    ) -> None:
        if frames.start <= now <= frames.stop:
            x = box.x + round(box.w * (now - frames.start) / len(frames))
            ends = [(x, box.y), (x, box.bottom)]
            shapes.polyline(screen.surface, screen.colors["text"], ends, screen.stroke(0.7))

        def drag(at: tuple[float, float]) -> None:
            self.seek(frames.start + round(len(frames) * widgets.share_along(box, at)))

        def zoom(turns: int) -> None:
            old, share = self._zoomed or whole, widgets.share_along(box, screen.mouse)
            span = max(round(len(old) / _ZOOM_STEP**turns), _LEAST_SPAN)
            start = round(old.start + (len(old) - span) * share)
            self._zoomed = range(start, start + span) if span < len(whole) else None

        screen.add_zone(Zone(box.copy(), drag=drag, wheel=zoom))

    def _frames_in_view(self, whole: range, now: int) -> range:
        """A view that is zoomed in follows the cursor whenever that moves."""
        has_moved, self._now = now != self._now, now
        if not self._zoomed or len(self._zoomed) >= len(whole):
            return whole
        start, span = self._zoomed.start, len(self._zoomed)
        if has_moved:
            start = min(max(start, now - span), now)
        start = min(max(start, whole.start), whole.stop - span)
        self._zoomed = range(start, start + span)
        return self._zoomed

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
            widest = f"{curve.label} −0000.00"
            if is_mixed:
                widest += f" {unit_text(curve.unit)}"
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


def lines_of(plot: Plot, start: int, end: int, readout: str) -> list[Line]:
    return [
        (curve, [_point(plot, curve, frame, value, readout) for frame, value in stretch])
        for curve in plot.curves
        for stretch in stretches(plot, curve, start, end)
    ]


def _point(
    plot: Plot, curve: GraphLine, frame: int, value: float, readout: str
) -> tuple[float, float]:
    x = plot.recording.seconds_at(frame)
    if across := plot.against:
        x = (across.value_at(frame) or 0.0) * conversion(across.unit, readout)[0]
    return x, value * conversion(curve.unit, readout)[0]


def _whole_run(plots: list[Plot], has_an_end: bool) -> range:
    """It goes on to a round time, so that it seldom grows."""
    first, tick = plots[0].recording.began, plots[0].recording.seconds_a_frame
    length = max(max(plot.recording.last for plot in plots) - first, 1)
    if not has_an_end and length <= _FIRST_SPAN:
        return range(first, first + _FIRST_SPAN)
    step = round_step(max(5, length) * tick / 5) / tick
    return range(first, first + math.ceil(math.ceil(length / step) * step))


def _value_text(curve: GraphLine, frame: int, readout: str, with_unit: bool) -> str:
    if (value := curve.value_at(frame)) is None:
        return "–"
    if with_unit:
        return format_quantity(value, curve.unit, readout, 5)
    return format_number(value * conversion(curve.unit, readout)[0], 5)

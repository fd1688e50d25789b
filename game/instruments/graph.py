"""A graph against time: the chosen object's motion, or a measure with its formula."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import shapes, widgets
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.gfx.ticks import round_step, ticks
from game.physics.clock import FPS
from game.replay.recording import Recording
from game.sim.measure import Measure
from game.sim.units import conversion, unit_text
from game.text.language import _
from game.text.numbers import format_number
from game.text.phrases import tr

_TITLES = _("Position"), _("Velocity"), _("Acceleration")
_POINTS = 128
SPAN = 10 * FPS  # frames in view of an endless run


class Curve(NamedTuple):
    label: str
    color: str
    dash: float  # so that colour does not tell them apart alone
    value_at: Callable[[int], float | None]


Stretch = list[tuple[int, float]]  # frames and values that a line may join


class Plot(NamedTuple):
    title: str
    unit: str
    curves: list[Curve]
    recording: Recording
    name: str  # the object at whose jumps the curves are broken


def measure_plot(recording: Recording, name: str, measure: Measure) -> Plot:
    def read(frame: int, formula: bool = False) -> float | None:
        if (reading := recording.at(frame).readings.get(measure.name)) is None:
            return None
        return (reading.formula if reading.applies else None) if formula else reading.value

    curves = [
        Curve(tr("measured"), "accent", 0, read),
        Curve(tr("formula"), "gold", 5, partial(read, formula=True)),
    ]
    return Plot(
        tr(measure.label), measure.unit, curves[: 1 + bool(measure.formula)], recording, name
    )


def motion_plot(recording: Recording, name: str, label: str, order: int) -> Plot:
    """`order` is 0 for the position, 1 for the velocity and 2 for the acceleration."""

    def component(axis: int, frame: int) -> float | None:
        if order == 2:
            acceleration = recording.acceleration(name, frame)
            return acceleration[axis] if acceleration else None
        motion = recording.at(frame).motions.get(name)
        return motion[3 * order + axis] if motion else None

    units = recording.units
    styles = [("x", "accent", 0), ("y", "pink", 6), ("z", "gold", 2.5)][: 2 + units.has_z]
    curves = [
        Curve(("", "v", "a")[order] + axis, color, dash, partial(component, n))
        for n, (axis, color, dash) in enumerate(styles)
    ]
    unit = (units.length, units.speed, units.acceleration)[order]
    return Plot(f"{tr(_TITLES[order])} · {label}", unit, curves, recording, name)


def stretches(plot: Plot, curve: Curve, start: int, end: int) -> list[Stretch]:
    """The curve's points, broken where the object jumped or there is no value."""
    found: list[Stretch] = []
    for frames in plot.recording.frame_runs(plot.name, start, end, _POINTS):
        found.append([])
        for frame in frames:
            if (value := curve.value_at(frame)) is not None and abs(value) < 1e15:
                found[-1].append((frame, value))
            elif found[-1]:
                found.append([])
    return [stretch for stretch in found if stretch]


class Graph:
    def __init__(self, seek: Callable[[int], object], next_plot: Callable[[], object]) -> None:
        self.seek, self.next_plot = seek, next_plot
        self._start = 0

    def draw(
        self, screen: Screen, rect: Rect, shown: Plot, now: int, readout: str, is_whole: bool
    ) -> None:
        """`now` is the frame at the cursor. Unless the run `is_whole`, the view follows that."""
        factor, unit = conversion(shown.unit, readout)
        top = self._draw_heading(screen, rect, shown.title, unit, shown.curves, factor, now)
        start, end = self._frames_in_view(shown.recording, now, is_whole)
        lines = [(curve, stretches(shown, curve, start, end)) for curve in shown.curves]
        values = [
            value * factor for _curve, parts in lines for part in parts for _frame, value in part
        ]
        left, row = screen.width("−0000.0", "small") + screen.px(6), screen.height("small")
        plot = Rect(
            rect.x + left,
            top + row // 2,
            rect.w - left - screen.px(14),
            rect.bottom - top - 2 * row,
        )
        if plot.h < row:
            return
        low, high, step = _value_range(values, max(1, plot.h // round(row * 1.5)))

        def pixel(frame: float, value: float) -> tuple[float, float]:
            return plot.x + plot.w * (frame - start) / (end - start), plot.bottom - plot.h * (
                value - low
            ) / (high - low)

        below = screen.rect.h + row
        for value in ticks(low, high, step):
            y = round(pixel(start, value)[1])
            screen.surface.fill(
                screen.colors["faint" if value else "edge"],
                (plot.x, y, plot.w, max(1, screen.px(1))),
            )
            if below - y >= row:
                text = (
                    format_number(value)
                    if screen.width(format_number(value), "small") < left
                    else f"{value:.1g}"
                )
                screen.text(text, (plot.x - screen.px(5), y), "small", "muted", "midright")
                below = y
        end_label = screen.text(
            f"t, {unit_text('s')}",
            (rect.right, plot.bottom + row // 2),
            "small",
            "muted",
            "topright",
        )
        for second in ticks(
            start / FPS, end / FPS, round_step((end - start) / FPS * row * 3.5 / plot.w)
        ):
            x = round(pixel(second * FPS, low)[0])
            screen.surface.fill(screen.colors["faint"], (x, plot.y, max(1, screen.px(1)), plot.h))
            if x + row * 1.5 < end_label.x:
                screen.text(format_number(second), (x, end_label.y), "small", "muted", "midtop")
        for curve, parts in lines:
            for part in parts:
                points = [pixel(frame, value * factor) for frame, value in part]
                shapes.polyline(
                    screen.surface,
                    screen.colors[curve.color],
                    points,
                    screen.stroke(1.1),
                    curve.dash * screen.scale,
                )
        x = round(pixel(now, low)[0])
        shapes.polyline(
            screen.surface,
            screen.colors["text"],
            [(x, plot.y), (x, plot.bottom)],
            screen.stroke(0.7),
        )
        screen.add_zone(
            Zone(
                plot,
                drag=lambda at: self.seek(
                    start + round((end - start) * widgets.share_along(plot, at))
                ),
            )
        )

    def _frames_in_view(self, recording: Recording, now: int, is_whole: bool) -> tuple[int, int]:
        first, last = recording.first, recording.last
        if is_whole:
            return first, first + round(FPS * round_step(max(1, last - first) / FPS))
        self._start = max(first, min(max(self._start, now - SPAN), now))
        return self._start, self._start + SPAN

    def _draw_heading(
        self,
        screen: Screen,
        rect: Rect,
        title: str,
        unit: str,
        curves: list[Curve],
        factor: float,
        now: int,
    ) -> int:
        """A button that picks what is plotted, and the legend with the values at the cursor."""
        title += f", {unit_text(unit)}" * bool(unit)
        lines = screen.wrap(title, rect.w - screen.px(34), "strong")
        chip = Rect(
            rect.x,
            rect.y,
            max(screen.width(line, "strong") for line in lines) + screen.px(32),
            len(lines) * screen.height() + screen.px(4),
        )
        widgets.button_face(screen, chip, self.next_plot, tip=tr("Next quantity or measure"))
        screen.paragraph(
            title, (chip.x + screen.px(7), chip.y + screen.px(2)), rect.w - screen.px(34), "strong"
        )
        draw_icon(
            screen, "next", (chip.right - screen.px(12), chip.centery), screen.px(12), "muted"
        )
        widths = [
            screen.width(f"{curve.label} −0000.00", "small") + screen.px(32) for curve in curves
        ]
        x, y = chip.right + screen.px(14), chip.centery
        if x + sum(widths) > rect.right:
            x, y = rect.x, chip.bottom + screen.height("small") * 2 // 3
        for curve, width in zip(curves, widths, strict=True):
            value = curve.value_at(now)
            sample = [(x, y), (x + screen.px(18), y)]
            shapes.polyline(
                screen.surface,
                screen.colors[curve.color],
                sample,
                screen.stroke(1.1),
                curve.dash * screen.scale,
            )
            text = f"{curve.label} {'–' if value is None else format_number(value * factor, 5)}"
            screen.text(
                text, (x + screen.px(23), y), "small", curve.color, "midleft", width - screen.px(24)
            )
            x += width
        return max(chip.bottom, y + screen.height("small") // 2) + screen.px(2)


def _value_range(values: list[float], most_steps: int) -> tuple[float, float, float]:
    """Round limits that hold the values and zero, and the step between ticks."""
    low, high = min([0.0, *values]), max([0.0, *values])
    if high - low < 1e-6:
        low, high = -1.0, 1.0
    step = round_step((high - low) / most_steps)
    return math.floor(low / step + 1e-6) * step, math.ceil(high / step - 1e-6) * step, step

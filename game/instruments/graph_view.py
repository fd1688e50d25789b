"""The graph of a playback: the curves that were chosen, for this run and for the pinned ones."""

from functools import partial

from pygame import Rect

from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.instruments import graph
from game.instruments.graph import Graph, Plot
from game.replay.playback import MOTION_SERIES, Playback
from game.replay.recording import Recording, parts_of
from game.sim.looks import label_of
from game.text.language import _
from game.text.phrases import tr

MOST_CURVES = len(graph.STYLES)
_IN_WORDS = {
    "x": _("Position x"),
    "y": _("Position y"),
    "vx": _("Velocity x"),
    "vy": _("Velocity y"),
    "ax": _("Acceleration x"),
    "ay": _("Acceleration y"),
    "speed": _("Speed"),
    "heading": _("Heading"),
    "spin": _("Spin"),
}


class GraphView:
    def __init__(self, playback: Playback, controls: Controls) -> None:
        self.playback = playback
        self.graph = Graph(playback.seek, playback.next_series, partial(controls.do, "curves"))

    def draw(self, screen: Screen, rect: Rect) -> None:
        playback, scene = self.playback, self.playback.scene
        recording = playback.recording
        pinned = [
            _in_one_color(plot_of(playback, pin.recording), pin.color)
            for pin in playback.pins
            if pin.recording
        ]
        has_an_end = scene.has_an_end() or not playback.replays
        shown = plot_of(playback, recording)
        self.graph.draw(screen, rect, shown, scene.frame, playback.readout, has_an_end, pinned)


def quantities(playback: Playback) -> dict[str, str]:
    """What can be a curve or an axis, with its label: the chosen object's, then the measures."""
    has_z, chosen = playback.scene.units.has_z, playback.chosen
    parts = parts_of(playback.scene.objects[chosen]) if chosen else ()
    names = [f"{chosen}.{part}" for part in parts if has_z or "z" not in part]
    names += [*playback.measures(), *playback.curves, playback.against]
    recording = playback.recording
    return {name: _plot(playback, recording, name).title for name in names if name}


def plot_of(playback: Playback, recording: Recording, curves: tuple[str, ...] = ()) -> Plot:
    """Of these curves, or else of those that were chosen."""
    names = curves or playback.curves or [playback.series]
    plots = [_plot(playback, recording, name) for name in names]
    plot = plots[0]
    if len(plots) > 1:
        styled = [
            one.curves[0]._replace(label=one.title, color=color, dash=dash)
            for one, (color, dash) in zip(plots, graph.STYLES, strict=False)
        ]
        plot = Plot(tr("Graph"), styled, recording)
    if playback.against:
        across = _plot(playback, recording, playback.against)
        plot = plot._replace(against=across.curves[0]._replace(label=across.title))
    return plot


def _plot(playback: Playback, recording: Recording, series: str) -> Plot:
    objects, chosen = playback.scene.objects, playback.chosen or ""
    if measure := playback.measures().get(series):
        return graph.measure_plot(recording, chosen, measure)
    name, _dot, part = series.rpartition(".")
    if name:
        curve = graph.motion_curve(recording, name, part)
        what = tr(_IN_WORDS[part]) if part in _IN_WORDS else curve.label
        return Plot(f"{what} ({label_of(name, objects.get(name))})", [curve], recording)
    order = MOTION_SERIES.index(series) if series in MOTION_SERIES else 0
    return graph.motion_plot(recording, chosen, label_of(chosen, objects.get(chosen)), order)


def _in_one_color(plot: Plot, color: str) -> Plot:
    return plot._replace(curves=[curve._replace(color=color) for curve in plot.curves])

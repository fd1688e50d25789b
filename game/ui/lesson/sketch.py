"""The class's guess as a drawing, of the path or of a graph. The reveal draws the truth over it."""

from collections.abc import Sequence

from pygame import Rect

from game.gfx import shapes
from game.gfx.compat import Pixel
from game.gfx.painter import Painter
from game.gfx.screen import Screen
from game.gfx.ticks import round_step
from game.instruments import graph
from game.instruments.axes import Axes, AxisScale
from game.instruments.graph_view import plot_of, quantities
from game.instruments.ink import Ink, Paper
from game.physics.vector import CVector
from game.replay.playback import Playback
from game.sim.canvas import Point
from game.text.language import _
from game.text.phrases import tr

SKETCH_LABELS = {"path": _("The path"), "graph": _("The graph")}
_PROMPTS = {
    "path": _("Draw the path that you expect."),
    "graph": _("Draw the graph that you expect."),
}
_GUESS, _TRUTH = "gold", "accent"


class _Grid:
    """Paper that runs from 0 to 1 each way, since a blank graph has no numbers."""

    def __init__(self, rect: Rect) -> None:
        self.rect = rect

    def to_screen_all(self, points: Sequence[Point]) -> list[Pixel]:
        return [
            (self.rect.x + p[0] * self.rect.w, self.rect.y + p[1] * self.rect.h) for p in points
        ]

    def to_world(self, at: Pixel) -> CVector:
        x, y = (at[0] - self.rect.x) / self.rect.w, (at[1] - self.rect.y) / self.rect.h
        return CVector(min(max(x, 0), 1), min(max(y, 0), 1))


class Sketch(Ink):
    def __init__(self, of: str = "", curves: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.of = of  # "path" or "graph"; nothing, if the class does not draw
        self.curves = curves  # in place of those of the slide's own graph

    def draw_on_world(self, painter: Painter, playback: Playback) -> None:
        screen = painter.screen
        self._draw_guess(screen, painter.camera, playback)
        if playback.shows_answers:
            recording, now = playback.recording, playback.scene.frame
            for stroke in recording.strokes(playback.chosen or "", 0, now, 400):
                painter.path([motion[:3] for _frame, motion in stroke], _TRUTH, 1.8)
        self._draw_key(screen, painter.camera.rect.move(0, screen.px(8)), playback)

    def draw_graph(self, screen: Screen, rect: Rect, playback: Playback) -> None:
        """Zero is in the middle, or the blank axes would tell which way the curve goes."""
        recording, readout = playback.recording, playback.readout
        plot = plot_of(playback, recording, self.curves)
        plot = plot._replace(curves=[c for c in plot.curves if c.key[1] != "formula"])
        title = graph.titled(plot.title, plot.unit, readout)
        top = screen.paragraph(title, rect.topleft, rect.w, "strong")
        top = self._draw_key(screen, Rect(rect.x, top, rect.w, 0), playback)
        lines = graph.lines_of(plot, 0, recording.last, readout) if playback.shows_answers else []
        points = [point for _curve, line in lines for point in line] or [(1.0, 1.0)]
        wide, tall = (1.1 * max(abs(point[n]) for point in points) or 1.0 for n in (0, 1))
        room = Rect(rect.x, top, rect.w, rect.bottom - top)
        axes = Axes(screen, room, (-tall, tall), plot.unit, has_numbers=playback.shows_answers)
        if not axes.has_room:
            return
        if plot.against:
            across = AxisScale.holding((-wide, wide), axes.most_x_steps)
            axes.draw(across, graph.titled(plot.against.label, plot.against.unit, readout))
        else:
            end = max(recording.last, 1) * recording.seconds_a_frame if lines else 1.0
            axes.draw(
                AxisScale(0, end, round_step(end / axes.most_x_steps)), graph.titled("t", "s")
            )
        self._draw_guess(screen, _Grid(axes.box), playback)
        for curve, line in lines:
            pixels, color = [axes.pixel(*point) for point in line], screen.colors[curve.color]
            color = screen.colors["violet"] if curve.color == _GUESS else color
            shapes.polyline(screen.surface, color, pixels, screen.stroke(1.8))
            if len(plot.curves) > 1:
                screen.text(curve.label, pixels[-1], "strong", color, "bottomright")

    def _draw_guess(self, screen: Screen, paper: Paper, playback: Playback) -> None:
        self.draw_lines(screen, paper, _GUESS)
        if not playback.shows_answers:
            screen.add_zone(self.zone(paper))

    def _draw_key(self, screen: Screen, room: Rect, playback: Playback) -> int:
        """What to do; or which line is which. Returns the y below it."""
        if not playback.shows_answers:
            return screen.paragraph(
                tr(_PROMPTS[self.of]), room.midtop, room.w, "body", _GUESS, "midtop"
            )
        x, gap = room.centerx, screen.px(10)
        screen.text(tr("Our guess"), (x - gap, room.y), "strong", _GUESS, "topright")
        return screen.text(tr("What happened"), (x + gap, room.y), "strong", _TRUTH).bottom


def sketches(playback: Playback) -> list[tuple[str, Sketch]]:
    """All that the class could be asked to draw, in words."""
    events = [name for name, measure in playback.measures().items() if measure.is_event]
    graphs = [
        (f"{tr('Graph')}: {label}", Sketch("graph", (name,)))
        for name, label in quantities(playback).items()
        if name not in events
    ]
    return [(tr(SKETCH_LABELS["path"]), Sketch("path")), *graphs, (tr("No drawing"), Sketch())]

"""Live bars: the parts of a scene's energy or momentum, and their total."""

import math

from pygame import Rect

from game.gfx import shapes
from game.gfx.screen import Screen
from game.gfx.theme import rgb_of
from game.replay.playback import Playback
from game.sim.bars import BAR_CHARTS, Bar, Chart
from game.sim.units import unit_text
from game.text.language import _
from game.text.numbers import format_number
from game.text.phrases import tr

BAR_LABELS = {"energy": _("Energy"), "momentum": _("Momentum")}
BAR_TIPS = {
    "energy": _("Bars for each form of energy, and their total"),
    "momentum": _("Bars for each body's momentum, and their total"),
}
_NONE = _("Bars are for a world in metres, with a few dozen bodies at most.")


def draw_bars_beside(screen: Screen, playback: Playback, world: Rect) -> Rect:
    """Those that are shown take the world's right-hand side. Returns what is left."""
    shown = [name for name in BAR_CHARTS if playback.shows(name)]
    if not shown:
        return world
    width = min(world.w * 2 // 5, screen.px(290 if screen.projector else 220))
    side = Rect(world.right - width, world.y, width, world.h)
    charts = [chart for name in shown for chart in playback.scene.list_charts(name)]
    room = side.inflate(-screen.px(20), -screen.px(8))
    with screen.clipped(side):
        screen.surface.fill(screen.colors["panel"])
        if charts:
            _draw_charts(screen, room, charts)
        else:
            screen.paragraph(tr(_NONE), room.topleft, room.w, color="muted")
    return Rect(world.topleft, (world.w - width, world.h))


def _draw_charts(screen: Screen, room: Rect, charts: list[Chart]) -> None:
    """Each bar lies under its name; or, where room is short, behind it."""
    line, rows = screen.height(), sum(len(chart.bars) + 1 for chart in charts)
    tall = min((room.h - len(charts) * line) // rows, line + screen.px(30))
    y = room.y
    for chart in charts:
        title = f"{tr(chart.title)}, {unit_text(chart.unit)}"
        y = screen.text(title, (room.x, y), "strong", room=room.w).bottom
        parts = [bar for bar in chart.bars if bar.is_a_part]
        others = [bar for bar in chart.bars if not bar.is_a_part]
        total = Bar(_("Total"), chart.total, "text")
        for bar in *parts, total, *others:
            _draw_row(screen, Rect(room.x, y, room.w, tall), chart, bar, bar is total)
            y += tall


def _draw_row(screen: Screen, row: Rect, chart: Chart, bar: Bar, is_total: bool) -> None:
    line, span = screen.height(), chart.high - chart.low
    is_behind = row.h < line + screen.px(9)
    track = row.inflate(0, -2) if is_behind else Rect(row.x, row.y + line, row.w, row.h - line - 3)

    def x_of(value: float) -> float:
        share = (value - chart.low) / span if 0 < span < math.inf else 0
        return track.x + track.w * min(max(share, 0), 1)

    shapes.box(screen.surface, screen.colors["faint"], track.topleft, track.bottomright, 0.5)
    parts = [part for part in chart.bars if part.is_a_part]
    is_stacked = is_total and all(part.value * bar.value >= 0 for part in parts)
    start = 0.0
    for piece in parts if is_stacked else [bar]:
        if piece.value and math.isfinite(piece.value):
            corners = (x_of(start), track.y), (x_of(start + piece.value), track.bottom)
            color = rgb_of(piece.color, screen.colors)
            shapes.box(screen.surface, color, *corners, 0.35 if is_behind else 1)
            start += piece.value
    # Zero, and where the total began.
    for value in (0, chart.at_first) if is_total else (0,):
        ends = [(x_of(value), track.y - 2), (x_of(value), track.bottom + 1)]
        color = screen.colors["text" if value else "muted"]
        shapes.polyline(screen.surface, color, ends, screen.stroke(1.4 if value else 0.6))
    y, style = row.centery if is_behind else row.y + line // 2, "strong" if is_total else "body"
    is_rough = chart.is_rough and (is_total or bar is parts[-1] or not bar.is_a_part)
    is_too_small_to_see = not abs(bar.value) > span * 1e-4
    number = format_number(0 if is_too_small_to_see else bar.value, 4)
    if is_rough:
        number = f"≈\u00a0{number}"
    left = screen.text(number, (row.right - screen.px(3), y), style, "text", "midright").x
    at = row.x + screen.px(3), y
    screen.text(tr(bar.label), at, style, "text", "midleft", left - row.x - screen.px(8))

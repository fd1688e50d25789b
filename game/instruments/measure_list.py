"""The measures in the panel, each above its formula."""

from functools import partial

from pygame import Rect

from game.gfx import shapes
from game.gfx.screen import Screen, Zone
from game.gfx.widgets import Scroller
from game.replay.playback import Playback
from game.sim.measure import ROUGH_NOTE, Measure, Reading
from game.sim.units import conversion, format_quantity
from game.text.phrases import tr


class MeasureList:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.scroller = Scroller()
        self._followed = ""
        self._height = 0
        self._row_heights: dict[object, int] = {}
        # A row keeps the most room that it has needed, so that the list does not jitter.
        self._roomy: dict[tuple[object, ...], int] = {}

    def wanted_height(self, screen: Screen) -> int:
        if not self.playback.measures():
            return 0
        return self._height or screen.height("key") * (1 + 2 * len(self.playback.measures()))

    def draw(self, screen: Screen, area: Rect) -> None:
        playback, width = self.playback, area.w - screen.px(12)
        if not playback.measures() or area.h < screen.height("key"):
            return
        head = screen.text(
            tr("Measures").upper(), (area.x, area.y + screen.px(6)), "heading", "muted"
        )
        box = Rect(
            area.x, head.bottom + screen.px(2), area.w, area.bottom - head.bottom - screen.px(4)
        )
        if not playback.shows_answers:
            self._height = (
                screen.paragraph(tr("Hidden until the reveal."), box.topleft, width, color="muted")
                - area.y
            )
            return
        readings = playback.recording.at(playback.timeline.frame).readings
        with self.scroller.view(screen, box) as top:
            y = top
            for name, measure in playback.measures().items():
                row = Rect(area.x, y, width, 0)
                key = screen.types["key"], tr(measure.label), name, playback.readout
                row.h = self._row_heights.get(key, 0)
                if not row.h or row.colliderect(box):  # one that is scrolled away is not worked out
                    row.h = self._row_heights[key] = (
                        self._draw_row(screen, row, measure, readings[name]) - y
                    )
                screen.add_zone(
                    Zone(row.copy(), click=partial(playback.plot, name), tip=tr("Graph"))
                )
                if name == playback.series != self._followed:
                    self.scroller.reveal(row)
                y = row.bottom
            if any(reading.is_rough for reading in readings.values()):
                y = screen.paragraph(tr(ROUGH_NOTE), (area.x, y), width, "small", "gold")
            self.scroller.bottom, self._height = y, y - top + box.y - area.y
        self._followed = playback.series

    def _draw_row(self, screen: Screen, row: Rect, measure: Measure, reading: Reading) -> int:
        playback, label = self.playback, tr(measure.label)
        value, color = self._value_text(measure, reading)
        is_wide = screen.width(label) + screen.width(value, "key") + screen.px(10) > row.w
        y = row.y + screen.px(4)
        label_color = "accent" if measure.name == playback.series else "text"
        if self._keep(screen, measure, "stacked", is_wide):
            y = screen.paragraph(label, (row.x, y), row.w, color=label_color)
        else:
            screen.text(
                label, (row.x, y + screen.height("key") // 2), color=label_color, anchor="midleft"
            )
        style = "key" if screen.width(value, "key") <= row.w else "strong"
        screen.text(value, (row.right, y), style, color, "topright", row.w)
        y += screen.height("key")
        working = measure.working(playback.scene, reading)
        is_converted = conversion(measure.unit, playback.readout)[0] != 1
        if working and reading.formula is not None and is_converted:
            working += " =\u00a0" + format_quantity(reading.formula, measure.unit, playback.readout)
        lines = screen.wrap(working, row.w, "small")
        for number, line in enumerate(lines):
            at = row.right, y + number * screen.height("small")
            box = screen.text(
                line, at, "small", "accent" if reading.applies else "muted", "topright"
            )
            if not reading.applies:
                strike, thin = [box.midleft, box.midright], max(1, screen.px(1))
                shapes.polyline(screen.surface, screen.colors["muted"], strike, thin)
        count = self._keep(screen, measure, "lines", len(lines))
        return y + count * screen.height("small") + screen.px(4)

    def _value_text(self, measure: Measure, reading: Reading) -> tuple[str, str]:
        """Until an event happens again, the last run's result stays, in brackets."""
        if reading.value is not None:
            shown = format_quantity(reading.value, measure.unit, self.playback.readout)
            return reading.marked(shown), "text"
        ghosts = self.playback.timeline.ghosts
        earlier = ghosts[-1].readings.get(measure.name) if ghosts and measure.is_event else None
        if earlier and earlier.value is not None and earlier.formula == reading.formula:
            shown = format_quantity(earlier.value, measure.unit, self.playback.readout)
            return f"({earlier.marked(shown)})", "muted"
        return "–", "muted"

    def _keep(self, screen: Screen, measure: Measure, what: str, needed: int) -> int:
        key = tr(measure.label), measure.name, what, screen.types["key"], self.playback.readout
        self._roomy[key] = max(self._roomy.get(key, 0), needed)
        return self._roomy[key]

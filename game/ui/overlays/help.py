"""Help: the scene's idea, equations and exercises, beside the table of keys."""

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.sim.about import About
from game.text.language import _
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay

# Actions that share a line, and what the line says.
_KEYS = (
    (("up", "down"), _("Choose a constant")),
    (("lower", "raise"), _("Change it; Shift × 10, Alt ÷ 10")),
    (("type", "default"), _("Type a value; restore the default")),
    (("next_object", "next_preset"), _("Next object; next preset")),
    (("pause", "back", "forward"), _("Pause; one frame back, forward")),
    (("speed_1", "speed_3", "speed_5"), _("Playback, from slowest to fastest")),
    (("restart", "reset"), _("Restart; restart with the defaults")),
    (
        ("steer_up", "steer_left", "steer_down", "steer_right", "act"),
        _("Steer; fire, jump or dash"),
    ),
    (("arrows", "trails", "prediction"), _("Arrows, trails, prediction")),
    (("graph", "code", "units"), _("Graph, code, units")),
    (("menu", "page_up", "page_down"), _("Scenes; previous, next")),
    (("save", "open", "undo"), _("Save, open, undo")),
    (("fullscreen", "screenshot", "blank"), _("Full screen, screenshot, blank")),
    (("options",), _("Every other action, and the settings")),
)
_MOUSE = _(
    "Click an object to choose it, and drag to move or throw it. A right click adds or removes "
    "one. The wheel zooms, and dragging the ground pans. While paused, drag the tip of an arrow."
)


class Help(Overlay):
    def __init__(self, controls: Controls, about: About) -> None:
        super().__init__(controls)
        self.about = about
        self._line_height = 0

    def on_action(self, action: str) -> None:
        if action == "help":
            self.close()
        way = {"up": -1, "down": 1, "page_up": -6, "page_down": 6}.get(action, 0)
        self.scroller.scroll(way * 2 * self._line_height)

    def draw(self, screen: Screen) -> None:
        room = self.draw_page(screen, tr(self.about.title))
        self._line_height = screen.height()
        width, gap = room.w - screen.px(16), screen.px(40)
        with self.scroller.view(screen, room) as top:
            if screen.projector or width < screen.px(860):
                below = self._draw_lesson(screen, Rect(room.x, top, width, 0))
                self.scroller.bottom = self._draw_keys(screen, Rect(room.x, below, width, 0))
            else:
                half = (width - gap) // 2
                lesson = self._draw_lesson(screen, Rect(room.x, top, half, 0))
                self.scroller.bottom = max(
                    lesson, self._draw_keys(screen, Rect(room.x + half + gap, top, half, 0))
                )

    def _draw_lesson(self, screen: Screen, column: Rect) -> int:
        about, y, gap = self.about, column.y, screen.px(10)
        exercises = [f"{number}. {tr(text)}" for number, text in enumerate(about.exercises, 1)]
        sections = (
            (tr("The idea"), [tr(about.idea)] if about.idea else [], "body", "text"),
            (tr("Equations"), [tr(equation) for equation in about.equations], "lead", "accent"),
            (tr("Try this"), exercises, "body", "text"),
            (tr("The mouse"), [tr(_MOUSE)], "body", "text"),
        )
        for heading, paragraphs, style, color in sections:
            if paragraphs:
                y = (
                    screen.text(heading.upper(), (column.x, y + gap), "heading", "muted").bottom
                    + gap // 2
                )
            for paragraph in paragraphs:
                y = screen.paragraph(paragraph, (column.x, y), column.w, style, color) + gap // 2
        return y + gap

    def _draw_keys(self, screen: Screen, column: Rect) -> int:
        y = screen.text(
            tr("Keys").upper(), (column.x, column.y + screen.px(10)), "heading", "muted"
        ).bottom + screen.px(8)
        rows = [
            ([self.controls.key_label(action) for action in actions], text)
            for actions, text in _KEYS
        ]
        indent = screen.px(14) + max(
            sum(widgets.keycap_width(screen, key) + screen.px(3) for key in keys)
            for keys, _text in rows
        )
        for keys, text in rows:
            x = column.x
            for key in keys:
                x = widgets.keycap(
                    screen, key, (x, y + screen.height() // 2), "text"
                ).right + screen.px(3)
            y = screen.paragraph(tr(text), (column.x + indent, y), column.w - indent) + screen.px(
                13
            )
        return y

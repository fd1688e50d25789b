"""The side panel, built from a scene's declared constants and measures."""

from functools import partial

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.instruments.constants_panel import ConstantsPanel
from game.instruments.measure_list import MeasureList
from game.replay.playback import Playback
from game.sim.looks import label_of
from game.text.phrases import tr


class Panel:
    def __init__(self, playback: Playback, controls: Controls) -> None:
        self.playback, self.controls = playback, controls
        self.constants = ConstantsPanel(controls, playback.select, playback.tweak)
        self.measures = MeasureList(playback)

    def draw(self, screen: Screen, rect: Rect) -> Rect:
        """Returns the room that is left for the measures."""
        inner = rect.inflate(-screen.px(24), -screen.px(16))
        with screen.clipped(rect):
            y = self._draw_objects(screen, inner)
            has_presets = len(self.playback.presets()) > 1
            footer = (widgets.button_height(screen) + screen.px(8)) * has_presets
            wanted = self.measures.wanted_height(screen)
            for_measures = min(wanted, round(inner.h * 0.42))
            y = self.constants.draw(
                screen,
                Rect(inner.x, y, inner.w, inner.bottom - y - footer - for_measures),
                self.playback.knobs(),
                self.playback.selected,
            )
            if has_presets:
                self._draw_presets(screen, Rect(inner.x, y, inner.w, footer))
            spare = Rect(inner.x, y + footer + wanted, inner.w, inner.bottom - y - footer - wanted)
            bottom = self._draw_idea(screen, spare) or rect.bottom
        return Rect(inner.x, y + footer, rect.right - inner.x, bottom - y - footer)

    def _draw_idea(self, screen: Screen, spare: Rect) -> int | None:
        """At the foot, if there is room to spare for all of it. Returns its top."""
        about = self.playback.scene.about
        idea = tr(about.idea) if about.exercises else ""  # a level has its idea as its caption
        height = screen.paragraph_height(idea, spare.w) + screen.height("heading") + screen.px(6)
        if not idea or not self.playback.shows_answers or height + screen.px(40) > spare.h:
            return None
        head = screen.text(
            tr("The idea").upper(), (spare.x, spare.bottom - height), "heading", "muted"
        )
        screen.paragraph(idea, (spare.x, head.bottom + screen.px(4)), spare.w, color="muted")
        return head.y

    def _draw_objects(self, screen: Screen, inner: Rect) -> int:
        playback, scene, y = self.playback, self.playback.scene, inner.y
        if len(scene.objects) > 1 and playback.chosen and scene.tunes_objects:
            label = label_of(playback.chosen, scene.objects[playback.chosen])
            y = self.controls.button(
                screen, (inner.x, y), "next_object", label, inner.w
            ).bottom + screen.px(6)
        if scene.kinds and playback.takes_inputs:
            size = min(screen.px(40), (inner.w - screen.px(16)) // len(scene.kinds))
            screen.text("+", (inner.x, y + size // 2), "strong", "muted", "midleft")
            for column, (name, kind) in enumerate(scene.kinds.items()):
                cell = Rect(
                    inner.x + screen.px(17) + column * size,
                    y,
                    size - screen.px(2),
                    size - screen.px(2),
                )
                widgets.button_face(screen, cell, partial(self._add, name), tip=tr(kind.label))
                folder = scene.student_file and scene.student_file.parent
                sprites.draw(screen.surface, kind.sprite, cell.center, size * 0.75, folder=folder)
            y += size + screen.px(4)
        return y

    def _add(self, kind: str) -> None:
        """These strides never repeat, so each new object gets a place of its own."""
        view, count = self.playback.scene.view(), len(self.playback.scene.placed) + 1
        x, y = 0.2 + 0.6 * (count * 0.5698 % 1), 0.2 + 0.6 * (count * 0.7549 % 1)
        self.playback.add_object(
            kind,
            view.min_x + (view.max_x - view.min_x) * x,
            view.min_y + (view.max_y - view.min_y) * y,
        )

    def _draw_presets(self, screen: Screen, area: Rect) -> None:
        preset = self.playback.preset
        label = tr(preset.label) if preset else tr("Presets")
        key = self.controls.key_label("next_preset")
        label = label if widgets.button_width(screen, label, key) <= area.w else tr("Presets")
        widgets.button(
            screen, area.topleft, label, partial(self.controls.do, "presets"), key, width=area.w
        )

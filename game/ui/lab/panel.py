"""The side panel, built from a scene's declared constants and measures."""

from functools import partial

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.instruments.constant_list import ConstantList
from game.instruments.dial_rows import DialRows
from game.instruments.form import Chip, Form, Heading, Note, Row, Sentence, WideButton
from game.instruments.measure_list import MeasureList
from game.replay.playback import Playback
from game.sim.looks import label_of
from game.text.phrases import tr

_MEASURES_SHARE = 0.42  # of the panel's height, which the constants may not take from them


class Panel:
    def __init__(self, playback: Playback, controls: Controls) -> None:
        self.playback, self.controls = playback, controls
        self.constants = ConstantList(DialRows(controls, playback.select, playback.tweak))
        self.measures = MeasureList(playback)

    def draw(self, screen: Screen, rect: Rect) -> Rect:
        """Returns the room that is left for the measures."""
        inner, form = rect.inflate(-screen.px(24), -screen.px(16)), Form(screen)
        x, width = inner.x, inner.w
        presets, idea = self._presets(screen, width), self._idea()
        measures_height = self.measures.wanted_height(screen)
        with screen.clipped(rect):
            y = form.draw(self._objects(), x, inner.y, width)
            kept = min(measures_height, round(inner.h * _MEASURES_SHARE))
            kept += form.total_height(presets, width)
            room = Rect(x, y, width, inner.bottom - y - kept)
            y = self.constants.draw(screen, room, self.playback.knobs(), self.playback.selected)
            y = form.draw(presets, x, y, width)

            # The idea goes at the foot, if there is room to spare for all of it.
            bottom, idea_top = rect.bottom, inner.bottom - form.total_height(idea, width)
            if idea and y + measures_height + screen.px(24) <= idea_top:
                form.draw(idea, x, idea_top, width)
                bottom = idea_top
        return Rect(x, y, rect.right - x, bottom - y)

    def _objects(self) -> list[Row]:
        """The one that is chosen, and those that can be added."""
        playback, scene = self.playback, self.playback.scene
        rows: list[Row] = []
        if len(scene.objects) > 1 and playback.chosen and scene.tunes_objects:
            label = label_of(playback.chosen, scene.objects[playback.chosen])
            press = partial(self.controls.do, "next_object")
            key, tip = self.controls.key_label("next_object"), self.controls.tip("next_object")
            rows.append(WideButton(label, press, key, tip))
        if scene.kinds and playback.takes_inputs:
            folder = scene.student_file and scene.student_file.parent
            chips: Sentence = ["+"]
            for name, kind in scene.kinds.items():
                add, tip = partial(self._add, name), tr(kind.label)
                chips.append(Chip("", add, tip, sprite=kind.sprite, folder=folder, is_large=True))
            rows.append(chips)
        return rows

    def _presets(self, screen: Screen, width: int) -> list[Row]:
        if len(self.playback.presets()) < 2:
            return []
        preset, key = self.playback.preset, self.controls.key_label("next_preset")
        label = tr("Presets")
        if preset and widgets.button_width(screen, tr(preset.label), key) <= width:
            label = tr(preset.label)
        return [WideButton(label, partial(self.controls.do, "presets"), key)]

    def _idea(self) -> list[Row]:
        about = self.playback.scene.about
        is_a_level = not about.exercises  # it has its idea as its caption
        if is_a_level or not about.idea or not self.playback.shows_answers:
            return []
        return [Heading(tr("The idea")), Note(tr(about.idea), style="body")]

    def _add(self, kind: str) -> None:
        """These strides never repeat, so each new object gets a place of its own."""
        view, count = self.playback.scene.view(), len(self.playback.scene.placed) + 1
        x, y = 0.2 + 0.6 * (count * 0.5698 % 1), 0.2 + 0.6 * (count * 0.7549 % 1)
        self.playback.add_object(
            kind,
            view.min_x + (view.max_x - view.min_x) * x,
            view.min_y + (view.max_y - view.min_y) * y,
        )

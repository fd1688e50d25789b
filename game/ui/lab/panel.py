"""The side panel, built from a scene's declared constants and measures."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.compat import Pixel
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.instruments.measure_list import MeasureList
from game.sim.constant import Constant, Value
from game.sim.looks import label_of
from game.text.phrases import tr

if TYPE_CHECKING:
    from game.ui.app import App

MOST_IN_VIEW = 6


class Panel:
    def __init__(self, app: App) -> None:
        self.app, self.playback = app, app.playback
        self.measures = MeasureList(app.playback)
        self._top_row = 0

    def draw(self, screen: Screen, rect: Rect) -> Rect:
        """Returns the room that is left for the measures."""
        inner = rect.inflate(-screen.px(24), -screen.px(16))
        with screen.clipped(rect):
            y = self._draw_objects(screen, inner)
            has_presets = len(self.playback.presets()) > 1
            footer = (widgets.button_height(screen) + screen.px(8)) * has_presets
            wanted = self.measures.wanted_height(screen)
            for_measures = min(wanted, round(inner.h * 0.42))
            y = self._draw_constants(
                screen, Rect(inner.x, y, inner.w, inner.bottom - y - footer - for_measures)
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
            y = self.app.action_button(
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
                widgets.button_face(screen, cell, partial(self._add, name))
                sprites.draw(screen.surface, kind.sprite, cell.center, size * 0.75)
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

    def _draw_constants(self, screen: Screen, area: Rect) -> int:
        constants = self.playback.constants()
        if not constants:
            return area.y
        head = screen.text(
            tr("Constants").upper(), (area.x, area.y + screen.px(5)), "heading", "muted"
        )
        x = area.right
        for key, action in (("→", "raise"), ("←", "lower"), ("↓", "down"), ("↑", "up")):
            x -= widgets.keycap_width(screen, key) + screen.px(8 if key == "↓" else 2)
            screen.add_zone(
                Zone(
                    widgets.keycap(screen, key, (x, head.centery)),
                    click=partial(self.app.do, action),
                )
            )
        y, names = head.bottom + screen.px(7), list(constants)
        heights = [self._row_height(screen, area.w, name, constants[name]) for name in names]
        rows = self._rows_in_view(
            heights,
            names.index(self.playback.selected or ""),
            area.bottom - y,
            screen.height("small"),
        )
        for row in rows:
            self._draw_row(
                screen, Rect(area.x, y, area.w, heights[row]), names[row], constants[names[row]]
            )
            y += heights[row]
        if hidden := len(names) - len(rows):
            more = screen.text(
                tr("{count} more", count=hidden), (area.centerx, y), "small", "muted", "midtop"
            )
            is_last = rows[-1] == len(names) - 1
            draw_icon(
                screen,
                "↑" if is_last else "↓",
                (more.x - screen.px(12), more.centery),
                more.h * 0.6,
                "muted",
            )
            target = names[0 if is_last else min(rows[-1] + len(rows), len(names) - 1)]
            screen.add_zone(
                Zone(Rect(area.x, y, area.w, more.h), click=partial(self.playback.select, target))
            )
            y = more.bottom
        return y + screen.px(4)

    def _rows_in_view(self, heights: list[int], selected: int, room: int, footer: int) -> range:
        """As many as fit, scrolled just enough to show the selected one."""
        if len(heights) <= MOST_IN_VIEW and sum(heights) <= room:
            return range(len(heights))
        self._top_row = min(self._top_row, selected)
        while True:
            end = self._top_row + 1
            while (
                end < min(len(heights), self._top_row + MOST_IN_VIEW)
                and sum(heights[self._top_row : end + 1]) <= room - footer
            ):
                end += 1
            if selected < end:
                return range(self._top_row, end)
            self._top_row += 1

    def _is_one_line(self, screen: Screen, width: int, name: str, constant: Constant[Any]) -> bool:
        """Judged by typical values, too, so that a row seldom jumps while its value changes."""
        samples: Sequence[Value] = [*constant.choices] or (
            [True, False] if constant.is_switch else [float(constant.default) + constant.step]
        )
        value = max(screen.width(constant.show(sample), "strong") for sample in samples)
        now = screen.width(
            constant.show(self.playback.scene.constant_value(name), briefly=True), "strong"
        )
        return (
            screen.width(tr(constant.label)) + max(value + screen.px(12), now) + screen.px(18)
            <= width
        )

    def _row_height(self, screen: Screen, width: int, name: str, constant: Constant[Any]) -> int:
        label = screen.paragraph_height(tr(constant.label), width - screen.px(14))
        if self._is_one_line(screen, width, name, constant):
            return label + screen.px(24 if constant.is_number else 12)
        return label + screen.height() + screen.px(10)

    def _draw_row(self, screen: Screen, row: Rect, name: str, constant: Constant[Any]) -> None:
        playback, value = self.playback, self.playback.scene.constant_value(name)
        is_changed, is_locked = value != constant.default, name in playback.locked
        if name == playback.selected:
            screen.box(row.inflate(screen.px(14), -screen.px(2)), "raised", "accent")
        select = partial(playback.select, name)
        screen.add_zone(Zone(row.copy(), click=select, wheel=partial(self._wheel, name)))
        top = row.y + screen.px(5)
        if is_locked:
            sprites.draw(
                screen.surface,
                "padlock",
                (row.x + screen.px(4), top + screen.height() // 2),
                screen.px(15),
            )
        elif is_changed:
            mark = Rect(row.x - screen.px(4), top, screen.px(16), screen.height())
            draw_icon(screen, "diamond", mark.center, screen.px(11), "gold")
            screen.add_zone(Zone(mark, click=partial(self._do, name, "default")))
        left = row.x + screen.px(14)
        below = screen.paragraph(tr(constant.label), (left, top), row.right - left)
        one_line = self._is_one_line(screen, row.w, name, constant)
        color = "muted" if is_locked else "gold" if is_changed else "accent"
        room = row.right - left - (screen.width(tr(constant.label)) + screen.px(4)) * one_line
        shown = screen.text(
            constant.show(value, room < screen.width(constant.show(value), "strong")),
            (row.right, top if one_line else below),
            "strong",
            color,
            "topright",
            room,
        )
        screen.add_zone(Zone(shown.copy(), click=partial(self._do, name, "type")))
        rail = Rect(left, below + screen.px(1), row.right - left - screen.px(4), screen.px(14))
        if not one_line:
            rail.update(left, shown.y, min(row.w // 3, shown.x - left - screen.px(14)), shown.h)
        if constant.is_number and rail.w > screen.px(20):
            low, high = constant.slider
            widgets.slider(
                screen, rail, (float(value) - low) / (high - low) if high > low else 0, color
            )
            screen.add_zone(
                Zone(
                    rail.inflate(screen.px(12), 0), drag=partial(self._slide, name, constant, rail)
                )
            )

    def _do(self, name: str, action: str) -> None:
        self.playback.select(name)
        self.app.do(action)

    def _wheel(self, name: str, turns: int) -> None:
        self.playback.select(name)
        self.playback.nudge(turns * self.app.keyboard.stride)

    def _slide(self, name: str, constant: Constant[Any], rail: Rect, at: Pixel) -> None:
        low, high = constant.slider
        self.playback.select(name)
        self.playback.tweak(
            {name: constant.snapped(low + (high - low) * widgets.share_along(rail, at))}
        )

    def _draw_presets(self, screen: Screen, area: Rect) -> None:
        preset = self.playback.preset
        label = tr(preset.label) if preset else tr("Presets")
        key = self.app.key_label("next_preset")
        label = label if widgets.button_width(screen, label, key) <= area.w else tr("Presets")
        widgets.button(
            screen, area.topleft, label, partial(self.app.do, "presets"), key, width=area.w
        )

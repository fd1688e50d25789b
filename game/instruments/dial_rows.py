"""A constant as one row of a panel: its label, its value and its slider."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.compat import Pixel
from game.gfx.controls import Action, Controls
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.replay.playback import Knob
from game.sim.constant import Value
from game.text.language import _
from game.text.phrases import tr


def constant_keys(
    select_next: Callable[[int], object],
    nudge: Callable[[int], object],
    type_value: Callable[[], object],
) -> list[Action]:
    """The keys that work on the dials. The first two functions are given −1 or 1."""
    choose, change = _("Choose a constant"), _("Change it; Shift × 10, Alt ÷ 10")
    return [
        Action("up", "Up", partial(select_next, -1), choose, repeats=True),
        Action("down", "Down", partial(select_next, 1), choose, repeats=True),
        Action("lower", "Left Shift+Left Alt+Left", partial(nudge, -1), change, repeats=True),
        Action("raise", "Right Shift+Right Alt+Right", partial(nudge, 1), change, repeats=True),
        Action("type", "Enter KeypadEnter", type_value, _("Type a value")),
    ]


class DialRows:
    """`controls` has the actions that work on the selected constant, such as "raise" and "type"."""

    def __init__(
        self,
        controls: Controls,
        select: Callable[[str], object],
        tweak: Callable[[Mapping[str, Value]], object],
    ) -> None:
        self.controls, self.select, self.tweak = controls, select, tweak

    def draw_row(self, screen: Screen, row: Rect, knob: Knob, is_selected: bool) -> None:
        name, constant, value, is_locked = knob[:4]
        is_changed, label = value != constant.default, tr(constant.label)
        if is_selected:
            screen.box(row.inflate(screen.px(14), -screen.px(2)), "raised", "accent")
        select, wheel = partial(self.select, name), partial(self._wheel, knob)
        screen.add_zone(Zone(row.copy(), click=select, wheel=wheel, tip=name))
        top, left = row.y + screen.px(5), row.x + screen.px(14)
        mark = Rect(row.x - screen.px(4), top, screen.px(16), screen.height())
        if is_locked:
            sprites.draw(screen.surface, "padlock", mark.center, screen.px(15))
        elif is_changed:
            draw_icon(screen, "diamond", mark.center, screen.px(11), "gold")
            self.controls.make_pressable(screen, mark, "default", select)
        below = screen.paragraph(label, (left, top), row.right - left)
        one_line = _is_one_line(screen, row.w, knob)
        color = "gold" if is_changed else "accent"
        if is_locked:
            color = "muted"
        room = row.right - left - (screen.width(label) + screen.px(4)) * one_line
        text = knob.shown(briefly=room < screen.width(knob.shown(), "strong"))
        at = row.right, top if one_line else below
        shown = screen.text(text, at, "strong", color, "topright", room)
        self.controls.make_pressable(screen, shown, "type", select)
        rail = Rect(left, below + screen.px(1), row.right - left - screen.px(4), screen.px(14))
        if not one_line:
            rail.update(left, shown.y, min(row.w // 3, shown.x - left - screen.px(14)), shown.h)
        if constant.is_number and rail.w > screen.px(20):
            widgets.slider(screen, rail, constant.share_of(value), color)
            slide = partial(self._slide, knob, rail)
            screen.add_zone(Zone(rail.inflate(screen.px(12), 0), drag=slide, tip=name))

    def _wheel(self, knob: Knob, turns: int) -> None:
        self.select(knob.name)
        for _turn in range(abs(turns)):
            self.controls.do("raise" if turns > 0 else "lower")

    def _slide(self, knob: Knob, rail: Rect, at: Pixel) -> None:
        self.select(knob.name)
        self.tweak({knob.name: knob.constant.slid_to(widgets.share_along(rail, at))})


def row_height(screen: Screen, width: int, knob: Knob) -> int:
    label = screen.paragraph_height(tr(knob.constant.label), width - screen.px(14))
    if _is_one_line(screen, width, knob):
        return label + screen.px(24 if knob.constant.is_number else 12)
    return label + screen.height() + screen.px(10)


def _is_one_line(screen: Screen, width: int, knob: Knob) -> bool:
    return one_line_width(screen, knob) <= width


def one_line_width(screen: Screen, knob: Knob) -> int:
    """Judged by typical values, too, so that a row seldom jumps while its value changes."""
    constant = knob.constant
    samples: Sequence[Value] = [*constant.choices] or (
        [True, False] if constant.is_switch else [float(constant.default) + constant.step]
    )
    typical = max(screen.width(knob._replace(value=sample).shown(), "strong") for sample in samples)
    now = screen.width(knob.shown(briefly=True), "strong")
    widest = max(typical + screen.px(12), now)
    return screen.width(tr(constant.label)) + widest + screen.px(18)

"""A scene's constants as rows of a form: a heading, and as many dials as there is room for."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.gfx.screen import Screen
from game.instruments.dial_rows import DialRows
from game.instruments.form import Dial, Form, Heading, MoreLink, Row
from game.replay.playback import Knob
from game.sim.constant import Value
from game.text.phrases import tr

MOST_IN_VIEW = 6
_KEYS = {"↑": "up", "↓": "down", "←": "lower", "→": "raise"}


class ConstantList:
    def __init__(self, dials: DialRows) -> None:
        self._dials = dials
        self._top = 0  # the first dial that is in view

    def draw(self, screen: Screen, area: Rect, knobs: Sequence[Knob], selected: str | None) -> int:
        """Returns the y below it."""
        if not knobs:
            return area.y
        form = Form(screen, self._dials, selected or "", wheel_turns_dials=True)
        heading = Heading(tr("Constants"), _KEYS)
        dials = [Dial(knob, partial(self._turn, knob.name)) for knob in knobs]
        names = [knob.name for knob in knobs]
        in_view = self._in_view(
            heights=[form.height(dial, area.w) for dial in dials],
            selected=names.index(selected) if selected in names else 0,
            room=area.h - form.height(heading, area.w),
            footer=screen.height("small"),
        )
        rows: list[Row] = [heading, *dials[in_view.start : in_view.stop]]
        if len(in_view) < len(dials):
            rows.append(self._link_to_the_rest(names, in_view))
        return form.draw(rows, area.x, area.y, area.w) + screen.px(4)

    def _turn(self, name: str, value: Value, _run: str) -> None:
        self._dials.tweak({name: value})

    def _in_view(self, heights: list[int], selected: int, room: int, footer: int) -> range:
        """As many as fit, scrolled just enough to show the selected one."""
        if len(heights) <= MOST_IN_VIEW and sum(heights) <= room:
            return range(len(heights))
        self._top = min(self._top, selected)
        while True:
            end, most = self._top + 1, min(len(heights), self._top + MOST_IN_VIEW)
            while end < most and sum(heights[self._top : end + 1]) <= room - footer:
                end += 1
            if selected < end:
                return range(self._top, end)
            self._top += 1

    def _link_to_the_rest(self, names: list[str], in_view: range) -> MoreLink:
        """It goes a page down; or, from the last page, back to the top."""
        text = tr("{count} more", count=len(names) - len(in_view))
        if in_view.stop == len(names):
            return MoreLink(text, "↑", partial(self._dials.select, names[0]))
        below = min(in_view[-1] + len(in_view), len(names) - 1)
        return MoreLink(text, "↓", partial(self._dials.select, names[below]))

"""Help, a page for each thing that one may want to know, and a search through them all."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.gfx.text_field import TextField
from game.rules import RULES
from game.sim.about import About
from game.text.language import _
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay

# Actions that share a line, and what the line says.
_FIRST_KEYS = (
    (("up", "down"), _("Choose a constant")),
    (("lower", "raise"), _("Change it; Shift × 10, Alt ÷ 10")),
    (("type", "default"), _("Type a value; restore the default")),
    (("next_object", "next_preset"), _("Next object; next preset")),
    (("pause", "back", "forward"), _("Pause; one frame back, forward")),
    (("speed_1", "speed_3", "speed_5"), _("Playback, from slowest to fastest")),
    (
        ("steer_up", "steer_left", "steer_down", "steer_right", "act"),
        _("Steer; fire, jump or dash"),
    ),
    (("options",), _("Every other action, and the settings")),
)
_MOUSE = _(
    "Click an object to choose it, and drag to move or throw it. A right click adds or removes "
    "one. The wheel zooms, and dragging the ground pans. While paused, drag the tip of an arrow."
)
_RULE_KINDS = {
    "drive": _("Drives: one sets the velocity"),
    "push": _("Pushes: any number add up"),
    "other": _("For any body"),
}


class Guide(NamedTuple):
    """What the first page says of the screen that is open."""

    about: About
    actions: tuple[str, ...] = ()  # its own, which come before the usual keys
    mouse: str = _MOUSE


class HelpEntry(NamedTuple):
    text: str
    keys: tuple[str, ...] = ()
    style: str = "body"
    color: str = "text"


Section = tuple[str, list[HelpEntry]]  # a heading, and what is under it


class Help(Overlay):
    def __init__(self, controls: Controls, guide: Guide) -> None:
        super().__init__(controls)
        self.guide, self.page = guide, 0
        self._search = TextField(style="body", rows=1, longest=40)
        self._line_height = 0

    def on_action(self, action: str) -> None:
        if action == "help":
            self.close()
        elif action == "type":
            self._start_search()
        elif action in ("lower", "raise"):
            self._turn_to(self.page + (1 if action == "raise" else -1))
        way = {"up": -1, "down": 1, "page_up": -6, "page_down": 6}.get(action, 0)
        self.scroller.scroll(way * 2 * self._line_height)

    def _start_search(self) -> None:
        self.field = self._search

    def _turn_to(self, page: int) -> None:
        self.page, self.field, self.scroller.offset = page % len(self._pages()), None, 0

    def _pages(self) -> dict[str, list[Section]]:
        rules = [
            (
                tr(heading),
                [HelpEntry(tr(r.summary), (r.do,)) for r in RULES.values() if r.kind == kind],
            )
            for kind, heading in _RULE_KINDS.items()
        ]
        return {tr("This scene"): self._scene(), tr("Keys"): [*self._keys()], tr("Rules"): rules}

    def _scene(self) -> list[Section]:
        (about, own, mouse), label = self.guide, self.controls.key_label
        lines = [((name,), self.controls.actions[name].label) for name in own if label(name)]
        first_keys = [
            HelpEntry(tr(text), tuple(map(label, actions)))
            for actions, text in (*lines, *_FIRST_KEYS)
            if all(map(label, actions))
        ]
        return [
            (tr("The idea"), [HelpEntry(tr(about.idea))] if about.idea else []),
            (tr("Equations"), [HelpEntry(tr(e), (), "lead", "accent") for e in about.equations]),
            (
                tr("Try this"),
                [HelpEntry(f"{n}. {tr(e)}") for n, e in enumerate(about.exercises, 1)],
            ),
            (tr("Keys"), first_keys),
            (tr("The mouse"), [HelpEntry(tr(mouse))] if mouse else []),
        ]

    def _keys(self) -> Iterator[Section]:
        actions = [action for action in self.controls.actions.values() if action.group]
        for group in dict.fromkeys(action.group for action in actions):
            entries = [
                HelpEntry(" — ".join(map(tr, filter(None, (a.label, a.tip)))), (key,))
                for a in actions
                if a.group == group and (key := self.controls.key_label(a.name))
            ]
            yield tr(group), entries

    def _sections(self) -> list[Section]:
        """This page's; or, while something is sought, what matches on any page."""
        pages = list(self._pages().values())
        is_seeking = self.field and self.field.text.strip()
        found = [
            (heading, [e for e in entries if self.is_sought(heading, e.text, *e.keys)])
            for page in (pages if is_seeking else [pages[self.page]])
            for heading, entries in page
        ]
        return [section for section in found if section[1]] or [(tr("Nothing was found."), [])]

    def draw(self, screen: Screen) -> None:
        room = self.draw_page(screen, tr(self.guide.about.title))
        width, gap, self._line_height = room.w - screen.px(16), screen.px(36), screen.height()
        top = self._draw_tabs(screen, Rect(room.topleft, (width, 0))) + screen.px(8)
        count = max(
            1, min(3 if self.page else 2, width // screen.px(470 if screen.projector else 380))
        )
        column, sections = (width + gap) // count - gap, self._sections()
        # Sections flow down a column until it has its share of the lines.
        heights = [self._draw_section(screen, None, column, section) for section in sections]
        with self.scroller.view(screen, Rect(room.x, top, room.w, room.bottom - top)) as start:
            bottoms, done = [start] * count, 0
            for section, height in zip(sections, heights, strict=True):
                n = min(count - 1, (done + height // 3) * count // sum(heights)) if done else 0
                self._draw_section(
                    screen, (room.x + n * (column + gap), bottoms[n]), column, section
                )
                bottoms[n], done = bottoms[n] + height, done + height
            self.scroller.bottom = max(bottoms)

    def _draw_tabs(self, screen: Screen, room: Rect) -> int:
        x, gap = room.x, screen.px(6)
        for page, title in enumerate(self._pages()):
            is_on, turn = page == self.page and not self.field, partial(self._turn_to, page)
            x = widgets.button(screen, (x, room.y), title, turn, on=is_on).right + gap
        width = min(room.right - x - gap, screen.px(340))
        self._search.placeholder = f"{tr('Search')} (Enter)"
        at = room.right - width, room.y
        return self._search.draw(screen, at, width, bool(self.field), self._start_search).bottom

    def _draw_section(
        self, screen: Screen, at: tuple[int, int] | None, width: int, section: Section
    ) -> int:
        """Returns its height. With no place to be drawn at, it is only measured."""
        (x, top), (heading, entries), gap = at or (0, 0), section, screen.px(3)
        caps = (sum(widgets.keycap_width(screen, k) + gap for k in e.keys) for e in entries)
        indent = max(caps, default=0)
        indent += 3 * gap * bool(indent)
        if at:
            screen.text(heading.upper(), (x, top + 3 * gap), "heading", "muted", room=width)
        y = top + screen.height("heading") + 5 * gap
        for text, keys, style, color in entries:
            left = x
            for key in keys if at else ():
                left = (
                    widgets.keycap(screen, key, (left, y + screen.height() // 2), "text").right
                    + gap
                )
            if at:
                screen.paragraph(text, (x + indent, y), width - indent, style, color)
            y += screen.paragraph_height(text, width - indent, style) + 2 * gap
        return y - top + 2 * gap

"""The row along the foot of the play screen: the tray's tiles, the powers' dials and a button."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.instruments.dial_rows import DialRows, one_line_width
from game.replay.playback import Knob
from game.sim.looks import label_of
from game.text.language import _
from game.text.phrases import tr
from game.ui.editor.toolbox import ToolEntry
from game.ui.editor.tray_hand import TrayHand
from game.ui.play.attempt import Attempt

Item = tuple[int, Callable[[Rect], object]]  # its width, and what draws it
_MOST_IN_VIEW = 6  # dials
_MOVE = ToolEntry(
    _("Move"),
    _("Drag a part, or the end of one. Click on a part to turn it or remove it."),
    None,
    "tool_select",
)


class Foot:
    """`take` is given the kind of a tile that is pressed, or "" for the one that moves parts."""

    def __init__(
        self,
        attempt: Attempt,
        controls: Controls,
        hand: TrayHand | None,
        take: Callable[[str], object],
    ) -> None:
        self.attempt, self.controls, self.hand, self.take = attempt, controls, hand, take
        self._dials = DialRows(controls, attempt.select, attempt.tweak)

    def advice(self) -> str:
        """How to use what is in hand."""
        if not (self.hand and self.attempt.is_waiting) or self.hand.tray.in_hand is None:
            return ""
        entry = self.hand.in_hand.entry if self.hand.in_hand else _MOVE
        return f"{tr(entry.tip)} {tr('A right click takes a part back.')}"

    def draw(self, screen: Screen, room: Rect) -> int:
        """Returns the y of its top."""
        gap, height = screen.px(6), screen.height("small") + screen.height() + screen.px(12)
        items = [*self._tiles(screen), *self._powers(screen), *self._buttons(screen)]
        widths = [min(width, room.w) for width, _draw in items]
        rows = widgets.rows_of(widths, room.w, gap)
        is_last_alone = len(rows) > 1 and len(rows[-1]) == 1
        if is_last_alone and (self.hand or self.attempt.is_waiting):  # the top row can start it too
            del items[-1], widths[-1]
        top = room.bottom + gap - len(widgets.rows_of(widths, room.w, gap)) * (height + gap)
        places = widgets.flow(widths, Rect(room.x, top, room.w, 0), height, gap)
        for (_width, draw_it), place in zip(items, places, strict=True):
            draw_it(place)
        return top

    def _tiles(self, screen: Screen) -> list[Item]:
        if self.hand is None:
            return []
        self.hand.bench.tiles = []
        entries = {kind: tool.entry for kind, tool in self.hand.tools.items()}
        if not self.hand.tray.site.is_classic:
            entries = {"": _MOVE, **entries}
        return [
            (
                max(screen.width(tr(entry.label), "small"), screen.width("× 00")) + screen.px(58),
                partial(self._draw_tile, screen, self.hand, kind, entry),
            )
            for kind, entry in entries.items()
        ]

    def _draw_tile(
        self, screen: Screen, hand: TrayHand, kind: str, entry: ToolEntry, rect: Rect
    ) -> None:
        left, is_waiting = hand.tray.left().get(kind), self.attempt.is_waiting
        widgets.plate(screen, rect, "gold" if is_waiting and kind == hand.tray.in_hand else "edge")
        at, x = (rect.x + screen.px(25), rect.centery), rect.x + screen.px(49)
        sprites.draw(screen.surface, entry.sprite, at, screen.px(36), 0.3 if left == 0 else 1)
        anchor = "bottomleft" if kind else "midleft"
        screen.text(tr(entry.label), (x, rect.centery), "small", "muted", anchor)
        if kind:
            screen.text(f"× {left}", (x, rect.centery), "strong", "gold" if left else "muted")
        hand.bench.tiles.append(rect)
        tool, take = hand.tools.get(kind), partial(self.take, kind)
        if is_waiting and tool and not tool.is_drawn:  # it can be dragged out, too
            screen.add_zone(hand.grip(tool, rect, tr(entry.tip), take))
        else:
            screen.add_zone(Zone(rect.copy(), click=take, tip=tr(entry.tip)))

    def _powers(self, screen: Screen) -> list[Item]:
        """Each is the editor's own row for a constant, between the two keys that turn it."""
        sides = 2 * widgets.keycap_width(screen, "←") + screen.px(22)
        step = screen.px(24)  # so that it seldom jumps while it is turned
        return [
            (
                sides + (one_line_width(screen, knob) // step + 1) * step,
                partial(self._draw_dial, screen, knob),
            )
            for knob in self._knobs()
        ]

    def _knobs(self) -> list[Knob]:
        """Of very many, the page that has the selected one. No two have the same label."""
        knobs, selected = self.attempt.knobs(), self.attempt.selected
        place = next((n for n, knob in enumerate(knobs) if knob.name == selected), 0)
        knobs = knobs[place - place % _MOST_IN_VIEW :][:_MOST_IN_VIEW]
        labels = [tr(knob.constant.label) for knob in knobs]
        for owned in (self._with_owner, lambda knob: knob.name):
            count = Counter(labels)
            labels = [owned(k) if count[t] > 1 else t for k, t in zip(knobs, labels, strict=True)]
        return [
            knob._replace(constant=knob.constant.reuse(label=label))
            for knob, label in zip(knobs, labels, strict=True)
        ]

    def _with_owner(self, knob: Knob) -> str:
        owner = knob.name.partition(".")[0]
        who = label_of(owner, self.attempt.scene.objects.get(owner))
        return f"{who}: {tr(knob.constant.label)}"

    def _draw_dial(self, screen: Screen, knob: Knob, rect: Rect) -> None:
        color = "accent" if knob.name == self.attempt.selected else None
        widgets.plate(screen, rect, color)
        side = widgets.keycap_width(screen, "←") + screen.px(11)
        row = Rect(rect.x + side - screen.px(4), rect.y, rect.w - 2 * side, rect.h)
        self._dials.draw_row(screen, row, knob, is_selected=False)
        select = partial(self.attempt.select, knob.name)
        for key, action, x in (("←", "lower", rect.x), ("→", "raise", rect.right - side)):
            widgets.keycap(screen, key, (x + screen.px(5), rect.centery), color or "edge")
            button = Rect(x, rect.y, side - screen.px(4), rect.h)
            self.controls.make_pressable(screen, button, action, select)

    def _buttons(self, screen: Screen) -> list[Item]:
        """With a tray, one place starts a try and comes back from it, so the mouse can stay."""
        attempt, items = self.attempt, list[Item]()

        def add(action: str, label: str, others: tuple[str, ...] = ()) -> None:
            key = self.controls.key_label(action)
            widest = self.controls.key_label("pause") if others else key
            width = max(widgets.button_width(screen, text, widest) for text in (label, *others))
            items.append((width, partial(self._draw_button, screen, action, label, key)))

        if attempt.takes_inputs and (text := tr(attempt.scene.about.action)):
            add("act", text)
        both = tr("Start"), tr("Rebuild")
        if attempt.is_waiting:
            add("pause", both[0], both)
        elif self.hand:
            add("restart", both[1], both)
        return items

    def _draw_button(self, screen: Screen, action: str, label: str, key: str, place: Rect) -> None:
        at = place.x, place.centery - widgets.button_height(screen) // 2
        press = partial(self.controls.do, action)
        widgets.button(screen, at, label, press, key, action == "pause", place.w, label)

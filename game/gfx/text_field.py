"""The one text field: a cursor, a selection, the clipboard and wrapping."""

import re
from bisect import bisect_right
from collections.abc import Callable

from pygame import Rect

from game.gfx import compat
from game.gfx.compat import Pixel
from game.gfx.screen import Screen, Zone
from game.gfx.theme import mix

Span = tuple[int, int]  # where a row starts and ends in the text


class TextField:
    """It grows to `rows` rows, and then scrolls. If it `has_lines`, Shift+Enter breaks one."""

    def __init__(
        self,
        text: str = "",
        style: str = "lead",
        *,
        longest: int = 300,
        rows: int = 3,
        has_lines: bool = False,
        placeholder: str = "",
    ) -> None:
        self.style, self.longest, self.rows = style, longest, rows
        self.has_lines, self.placeholder = has_lines, placeholder
        self.text, self.cursor = text, len(text)
        self.anchor = 0  # the other end of the selection: at first, typing replaces it all
        self._spans: list[Span] = [(0, len(text))]  # as it was last drawn
        self._top_row = 0
        self._is_dragging = False

    @property
    def selection(self) -> Span:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    def insert(self, typed: str) -> None:
        """In place of the selection. What would not fit is left out."""
        typed = re.sub(r"\r\n?", "\n", typed[: 2 * self.longest])
        typed = re.sub(r"[^\S\n]" if self.has_lines else r"\s", " ", typed)
        start, end = self.selection
        room = max(0, self.longest - len(self.text) + end - start)
        typed = "".join(sign for sign in typed if sign.isprintable() or sign == "\n")[:room]
        self.text = self.text[:start] + typed + self.text[end:]
        self.cursor = self.anchor = start + len(typed)

    def on_key(self, chord: str) -> bool:
        """Returns whether the key was one for editing."""
        start, end = self.selection
        extends, key = "Shift+" in chord, chord.replace("Shift+", "")
        if (place := self._place_after(key)) is not None:
            collapsed = {"Left": start, "Right": end}.get(key, place) if start < end else place
            self.cursor = place if extends else collapsed
            self.anchor = self.anchor if extends else self.cursor
        elif key.endswith(("Backspace", "Delete")):
            way = key.replace("Backspace", "Left").replace("Delete", "Right")
            if start == end and (place := self._place_after(way)) is not None:
                self.cursor = place
            self.insert("")
        elif key == "Ctrl+A":
            self.anchor, self.cursor = 0, len(self.text)
        elif key in ("Ctrl+C", "Ctrl+X") and start < end:
            compat.set_clipboard(self.text[start:end])
            if key == "Ctrl+X":
                self.insert("")
        elif key == "Ctrl+V":
            self.insert(compat.clipboard().strip("\r\n"))
        elif chord == "Shift+Enter" and self.has_lines:
            self.insert("\n")
        else:
            return False
        return True

    def _place_after(self, key: str) -> int | None:
        """Where a key would take the cursor, if it is one that moves it."""
        text, at, row = self.text, self.cursor, self._row_of(self.cursor)
        start, end = self._spans[row]
        places = {
            "Left": at - 1,
            "Right": at + 1,
            "Home": start,
            "End": len(text) if row == len(self._spans) - 1 else end,
            "Ctrl+Home": 0,
            "Ctrl+End": len(text),
            "Ctrl+Left": max((w.start() for w in re.finditer(r"\w+", text[:at])), default=0),
            "Ctrl+Right": at + next((w.end() for w in re.finditer(r"\w+|$", text[at:])), 0),
        }
        for name, other in (("Up", row - 1), ("Down", row + 1)):
            if 0 <= other < len(self._spans):
                places[name] = min(self._spans[other][0] + at - start, self._spans[other][1])
        return min(max(places[key], 0), len(text)) if key in places else None

    def _row_of(self, place: int) -> int:
        return bisect_right([start for start, _end in self._spans], place) - 1

    def height(self, screen: Screen, width: int) -> int:
        """Wraps the text to a box of this width, and returns the height that the box needs."""
        self._spans, at = [], 0
        for paragraph in self.text.split("\n"):
            done = 0
            for line in screen.wrap(paragraph, width - screen.px(22), self.style) or ("",):
                start = paragraph.find(line, done)
                first, done = (start if done else 0), start + len(line)
                self._spans.append((at + first, at + done))
            self._spans[-1] = self._spans[-1][0], at + len(paragraph)
            at += len(paragraph) + 1
        return min(len(self._spans), self.rows) * screen.height(self.style) + screen.px(12)

    def draw(
        self,
        screen: Screen,
        topleft: Pixel,
        width: int,
        has_focus: bool = True,
        on_click: Callable[[], object] | None = None,
    ) -> Rect:
        box, step = Rect(topleft, (width, self.height(screen, width))), screen.height(self.style)
        left, top, row = box.x + screen.px(10), box.y + screen.px(6), self._row_of(self.cursor)
        last_top = max(0, len(self._spans) - self.rows)
        self._top_row = min(max(self._top_row, row + 1 - self.rows), row, last_top)
        screen.box(box, "world", "accent" if has_focus else "edge")

        def x_of(place: int, span: Span) -> int:
            return left + screen.width(self.text[span[0] : min(place, span[1])], self.style)

        def drag(at: Pixel) -> None:
            under = self._top_row + int((at[1] - top) // step)
            span = self._spans[min(max(under, 0), len(self._spans) - 1)]
            nearest = min(range(span[0], span[1] + 1), key=lambda n: abs(x_of(n, span) - at[0]))
            self.cursor = min(nearest, len(self.text))
            if not self._is_dragging:
                self.anchor, self._is_dragging = self.cursor, True
                if on_click:
                    on_click()

        shade = mix(screen.colors["world"], screen.colors["accent"], 0.3)
        for number, span in enumerate(self._spans[self._top_row :][: self.rows]):
            y, (start, end) = top + number * step, (x_of(n, span) for n in self.selection)
            if has_focus:
                screen.surface.fill(shade, (start, y, end - start, step))
            screen.text(self.text[slice(*span)], (left, y), self.style)
            if has_focus and number + self._top_row == row:
                caret = x_of(self.cursor, span), y, screen.stroke(), step
                screen.surface.fill(screen.colors["accent"], caret)
        if not self.text:
            screen.text(
                self.placeholder, (left + 4, top), self.style, "muted", room=box.right - left
            )
        screen.add_zone(Zone(box.copy(), drag=drag, release=self._end_drag))
        return box

    def _end_drag(self) -> None:
        self._is_dragging = False

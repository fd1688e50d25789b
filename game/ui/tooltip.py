"""What a control is, shown once the pointer has rested on it."""

from pygame import Rect

from game.gfx.compat import Pixel
from game.gfx.screen import Screen

_DELAY = 30  # frames


class Tooltip:
    def __init__(self) -> None:
        self._text, self._about = "", Rect(0, 0, 0, 0)
        self._rested: int | None = 0  # None: dismissed, until the pointer is on something else
        self._dismissed_at: Pixel | None = None

    @property
    def is_shown(self) -> bool:
        return bool(self._text) and self._rested is not None and self._rested >= _DELAY

    def hide(self, pointer: Pixel) -> None:
        """What a click or a key brings under the pointer was not asked about, so it has none."""
        self._rested, self._dismissed_at = None, pointer

    def follow(self, screen: Screen, frames: int) -> bool:
        """Returns whether it has come or gone."""
        zone, was_shown = screen.zone_at(screen.mouse), self.is_shown
        text, about = (zone.tip, zone.rect) if zone else ("", self._about)
        if screen.mouse == self._dismissed_at:
            return False
        self._dismissed_at = None
        if (text, about) != (self._text, self._about):
            self._text, self._about, self._rested = text, about.copy(), 0
        elif self._rested is not None:
            self._rested += frames
        return self.is_shown != was_shown

    def draw(self, screen: Screen) -> None:
        if not self.is_shown:
            return
        pad, lines = screen.px(7), screen.wrap(self._text, screen.px(340))
        box = Rect(0, 0, max(map(screen.width, lines)), len(lines) * screen.height())
        box.inflate_ip(3 * pad, 2 * pad)
        box.midbottom = self._about.centerx, self._about.top - pad // 2
        if box.top < 0:
            box.top = self._about.bottom + pad // 2
        box.clamp_ip(screen.rect)
        screen.box(box, "text", radius=5)
        for row, line in enumerate(lines):
            at = box.centerx, box.y + pad + row * screen.height()
            screen.text(line, at, color="world", anchor="midtop")

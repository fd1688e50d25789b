"""A card over the world: a run's result, or a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.physics.easing import eased
from game.ui.overlays.overlay import Overlay
from game.ui.play import hud

_PASSED_ON = (
    *("reset", "undo", "menu", "back", "help", "options"),
    *("page_up", "page_down", "map", "flip"),
)
_POP = 16  # frames for a star to land


@dataclass(frozen=True)
class Button:
    action: str  # whose key presses it
    label: str
    run: Callable[[], object] | None = None  # without one, it does that action


class Popup(Overlay):
    """Enter presses the first button. `goals` are texts, each with whether it was met.

    It stands in the middle, or wherever `place` moves its box to. A click beside it does `beside`.
    """

    covers = False

    def __init__(
        self,
        controls: Controls,
        title: str,
        color: str,
        note: str,
        buttons: Sequence[Button],
        goals: Sequence[tuple[str, bool]] = (),
        place: Callable[[Screen, Rect], Rect] = lambda _screen, box: box,
        beside: Button | None = None,
    ) -> None:
        super().__init__(controls)
        self.title, self.color, self.note = title, color, note
        self.buttons, self.goals = buttons, goals
        self.stars = sum(is_met for _text, is_met in goals)
        self.age, self._place, self._beside = 0, place, beside
        self._places: dict[tuple[int, ...], Rect] = {}  # by the usual one, so that it stays put

    @property
    def is_settled(self) -> bool:
        return self.age > _POP * (self.stars + 1)

    def tick(self) -> bool:
        """Says whether a star has just landed."""
        self.age += 1
        return self.age % _POP == _POP // 2 and self.age < _POP * self.stars

    def on_action(self, action: str) -> None:
        named = next((button for button in self.buttons if button.action == action), None)
        if button := self.buttons[0] if action in ("type", "pause") else named:
            self._press(button)
        elif action in _PASSED_ON and self.goals:
            self._press(Button(action, ""))

    def _press(self, button: Button) -> None:
        self.close()
        (button.run or partial(self.controls.do, button.action))()

    def draw(self, screen: Screen) -> None:
        leave = partial(self._press, self._beside) if self._beside else None
        screen.add_zone(Zone(screen.rect.copy(), click=leave))
        pad, gap, star = screen.px(18), screen.px(6), screen.px(76) * bool(self.stars)
        width = min(screen.rect.w - 4 * pad, screen.px(720 if screen.projector else 480))
        keys = [
            self.controls.key_label(b.action if n else "type") for n, b in enumerate(self.buttons)
        ]
        widths = [
            widgets.button_width(screen, b.label, k)
            for b, k in zip(self.buttons, keys, strict=True)
        ]
        widths[0], high = width, widgets.button_height(screen)
        height = (
            screen.paragraph_height(self.title, width, "title")
            + star
            + hud.goals_height(screen, [text for text, _is_met in self.goals], width)
            + screen.paragraph_height(self.note, width)
            + len(widgets.rows_of(widths, width, gap)) * (high + gap)
            + 2 * pad
        )
        box = Rect(screen.rect.center, (0, 0)).inflate(width + 2 * pad, height + 2 * pad)
        if (usual := tuple(box)) not in self._places:
            self._places[usual] = self._place(screen, box)
        screen.add_zone(Zone(self._places[usual].copy()))
        screen.box(self._places[usual], "panel", self.color, radius=16)
        room = self._places[usual].inflate(-2 * pad, -2 * pad)
        y = screen.paragraph(self.title, room.midtop, width, "title", self.color, "midtop")
        for n in range(len(self.goals) if star else 0):
            at = room.centerx + (n - (len(self.goals) - 1) / 2) * star * 1.1, y + (star + pad) / 2
            landed = min(1, self.age / _POP - n) if screen.is_lively else 1
            if n >= self.stars or landed < 1:
                sprites.draw(screen.surface, "star_empty", at, star)
            if n < self.stars and landed > 0:
                grown = round(eased("back_out", landed), 1)  # few sizes, since each is rasterised
                sprites.draw(screen.surface, "star", at, star * grown)
        y += star + pad
        for goal, is_met in self.goals:
            y = hud.draw_goal(screen, Rect(room.x, y, width, 0), goal, is_met)
        y = (
            screen.paragraph(self.note, (room.x, y + pad // 3), width, color="accent")
            + pad * 2 // 3
        )
        places = widgets.flow(widths, Rect(room.x, y, width, 0), high, gap)
        for button, key, place in zip(self.buttons, keys, places, strict=True):
            press, is_first = partial(self._press, button), button is self.buttons[0]
            widgets.button(screen, place.topleft, button.label, press, key, is_first, place.w)

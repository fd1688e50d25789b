"""The powers, as dials along the foot of the screen."""

from collections import Counter
from functools import lru_cache, partial

from pygame import Rect

from game.gfx import widgets
from game.gfx.compat import Pixel
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.replay.playback import Knob, Playback
from game.sim.looks import label_of
from game.text.phrases import tr

_MOST_IN_VIEW = 6


class Dials:
    def __init__(self, playback: Playback, controls: Controls) -> None:
        self.playback, self.controls = playback, controls
        self.width = lru_cache(maxsize=2 * _MOST_IN_VIEW)(self._width)

    def in_view(self) -> dict[str, Knob]:
        """By their labels. Of very many, the page that has the selected one."""
        knobs, selected = self.playback.knobs(), self.playback.selected
        place = next((n for n, knob in enumerate(knobs) if knob.name == selected), 0)
        knobs = knobs[place - place % _MOST_IN_VIEW :][:_MOST_IN_VIEW]
        labels = [tr(knob.constant.label) for knob in knobs]
        for owned in (self._with_owner, lambda knob: knob.name):  # until no two are alike
            count = Counter(labels)
            labels = [owned(k) if count[t] > 1 else t for k, t in zip(knobs, labels, strict=True)]
        return dict(zip(labels, knobs, strict=True))

    def _with_owner(self, knob: Knob) -> str:
        owner = knob.name.partition(".")[0]
        return (
            f"{label_of(owner, self.playback.scene.objects.get(owner))}: {tr(knob.constant.label)}"
        )

    def _width(self, screen: Screen, label: str, knob: Knob) -> int:
        """Judged by typical values, so that it seldom jumps while it is turned."""
        constant = knob.constant
        samples = [constant.show(choice) for choice in constant.choices] or [knob.shown(True)]
        value = max(screen.width(text, "strong") for text in samples) + screen.px(8)
        if constant.is_number:
            typical = knob._replace(value=float(constant.default) + constant.step).shown(True)
            value = max(value, screen.width(typical, "strong") + screen.px(24))
        inside = max(screen.width(label, "small"), value, screen.px(70))
        return inside + 2 * widgets.keycap_width(screen, "←") + screen.px(28)

    def height(self, screen: Screen) -> int:
        return screen.height("small") + screen.height("strong") + screen.px(18)

    def draw(self, screen: Screen, rect: Rect, label: str, knob: Knob) -> None:
        is_selected, constant = knob.name == self.playback.selected, knob.constant
        widgets.plate(screen, rect, "accent" if is_selected else None)
        select, wheel = partial(self.playback.select, knob.name), partial(self._turn, knob.name)
        tip = f"{knob.name}\n{self.controls.tip('down')}"
        screen.add_zone(Zone(rect.copy(), click=select, wheel=wheel, tip=tip))
        side = widgets.keycap_width(screen, "←") + screen.px(14)
        inside, top = rect.inflate(-2 * side, 0), rect.y + screen.px(3)
        name = screen.text(label, (rect.centerx, top), "small", "muted", "midtop", inside.w)
        color = "text" if knob.value == constant.default else "gold"
        value = screen.text(knob.shown(True), name.midbottom, "strong", color, "midtop", inside.w)
        self.controls.make_pressable(screen, value, "type", select)
        for key, action, x in (("←", "lower", rect.x), ("→", "raise", inside.right)):
            at = x + screen.px(7), rect.centery
            widgets.keycap(screen, key, at, "accent" if is_selected else "edge")
            self.controls.make_pressable(screen, Rect(x, rect.y, side, rect.h), action, select)
        if constant.is_number:
            rail = Rect(inside.x, value.bottom, inside.w, rect.bottom - value.bottom - screen.px(2))
            share = constant.share_of(knob.value)
            widgets.slider(screen, rail, share, "accent" if is_selected else "muted")
            slide = partial(self._slide, knob, rail)
            screen.add_zone(Zone(rail.inflate(screen.px(8), screen.px(4)), drag=slide, tip=tip))

    def _turn(self, name: str, turns: int) -> None:
        self.playback.select(name)
        self.playback.nudge(turns)

    def _slide(self, knob: Knob, rail: Rect, at: Pixel) -> None:
        self.playback.select(knob.name)
        value = knob.constant.slid_to(widgets.share_along(rail, at))
        self.playback.tweak({knob.name: value}, run=knob.name)

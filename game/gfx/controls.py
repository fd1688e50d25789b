"""A table of actions. It feeds the keys, the buttons, their tooltips and the help."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.gfx import widgets
from game.gfx.compat import Pixel
from game.gfx.keyboard import Keyboard
from game.gfx.screen import Screen, Zone
from game.text.phrases import tr


@dataclass(frozen=True)
class Action:
    """`keys` are chords with spaces between them. Modifiers must match exactly."""

    name: str
    keys: str
    run: Callable[[], object]
    label: str = ""
    is_on: Callable[[], bool] | None = None
    group: str = ""  # with one, it is listed under that heading in Options
    tip: str = ""  # a sentence for its tooltip, where the label does not say enough
    repeats: bool = False  # while its key is held
    ends_drag: bool = False  # what the mouse is holding is let go first
    anywhere: bool = False  # it also works while something is open, or after an error
    way_out: bool = False  # it needs no working scene, so it works after an error


Actions = dict[str, Action]


def table_of(actions: Iterable[Action]) -> Actions:
    return {action.name: action for action in actions}


class Controls:
    def __init__(self, do: Callable[[str], object]) -> None:
        self.do = do  # carries out the action of that name
        self.keyboard = Keyboard()
        self.bind({})

    def bind(self, actions: Actions) -> None:
        """Where two actions want one chord, the later has it."""
        self.actions = actions
        self._by_chord: dict[str, Action] = {}
        for action in actions.values():
            for chord in action.keys.split():
                self._by_chord[chord] = action

    def action_for(self, chord: str) -> Action | None:
        return self._by_chord.get(chord)

    def key_label(self, name: str) -> str:
        """What to press for an action, or an empty text if it has no key here."""
        if name in self.actions:
            for chord in self.actions[name].keys.split():
                if self._by_chord[chord].name == name:  # no later action has taken it
                    return self.keyboard.label(chord)
        return ""

    def tip(self, name: str) -> str:
        action, key = self.actions[name], self.key_label(name)
        text = tr(action.tip or action.label)
        return f"{text}  ({key})" if key else text

    def button(self, screen: Screen, at: Pixel, name: str, label: str = "", width: int = 0) -> Rect:
        action, key = self.actions[name], self.key_label(name)
        label, is_on = label or tr(action.label), bool(action.is_on and action.is_on())
        press = partial(self.do, name)
        return widgets.button(screen, at, label, press, key, is_on, width, self.tip(name))

    def button_width(self, screen: Screen, name: str) -> int:
        return widgets.button_width(screen, tr(self.actions[name].label), self.key_label(name))

    def buttons(
        self, screen: Screen, names: Sequence[str], room: Rect, gap: int, at_foot: bool = False
    ) -> Rect:
        """In rows, at the top of `room` or at its foot. Returns the space that they take."""
        rows = widgets.rows_of([self.button_width(screen, name) for name in names], room.w, gap)
        step = widgets.button_height(screen) + gap
        top = room.bottom - len(rows) * step if at_foot else room.y
        for number, row in enumerate(rows):
            x = room.x
            for index in row:
                x = self.button(screen, (x, top + number * step), names[index]).right + gap
        return Rect(room.x, top, room.w, len(rows) * step)

    def make_pressable(
        self, screen: Screen, rect: Rect, name: str, first: Callable[[], object] = lambda: None
    ) -> None:
        """A click on what is drawn there calls `first`, and then does the action."""

        def press() -> None:
            first()
            self.do(name)

        screen.add_zone(Zone(rect.copy(), click=press, tip=self.tip(name)))

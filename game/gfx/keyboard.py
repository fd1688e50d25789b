"""From key events to the names of actions: by position, with our own repeat."""

import string
import sys
from collections.abc import Mapping

import pygame

from game.gfx.compat import printed_keys
from game.physics.vector import CVector

# USB scancodes, which name a key's position whatever the layout.
_SCANCODES = {
    **{letter: 4 + n for n, letter in enumerate(string.ascii_uppercase)},
    **{digit: 30 + n for n, digit in enumerate("1234567890")},
    **{f"F{n}": 57 + n for n in range(1, 13)},
    **{"Enter": 40, "Esc": 41, "Backspace": 42, "Tab": 43, "Space": 44, "-": 45, "=": 46, ".": 55},
    **{"PageUp": 75, "Delete": 76, "PageDown": 78, "KeypadEnter": 88},
    **{"Right": 79, "Left": 80, "Down": 81, "Up": 82},
}
_NAMES = {scancode: name for name, scancode in _SCANCODES.items()}
_ARROWS = {"Right": "→", "Left": "←", "Down": "↓", "Up": "↑"}
_COMMAND = pygame.KMOD_CTRL | (pygame.KMOD_GUI if sys.platform == "darwin" else 0)
_REPEAT_DELAY = 20  # ticks
_REPEAT_EVERY = 3


class Keyboard:
    def __init__(self, keys: Mapping[str, str]) -> None:
        """`keys` gives each action's keys, with spaces between them."""
        self._keys = keys
        self._actions = {key: action for action, names in keys.items() for key in names.split()}
        self._held: dict[object, str] = {}
        self._printed: dict[int, str] = {}
        self._modifiers = 0
        self._repeating: tuple[int, str] | None = None
        self.held_ticks = 0  # how long the repeating key has been down

    def read_layout(self) -> None:
        self._printed = printed_keys()

    def label(self, action: str) -> str:
        """What to press, as it is printed on this keyboard."""
        *modifiers, key = (self._keys[action].split() or [""])[0].split("+")
        if "Ctrl" in modifiers:
            return f"{'Cmd' if sys.platform == 'darwin' else 'Ctrl'}+{key}"
        is_letter = len(key) == 1 and key.isalpha()
        return "+".join(
            [
                *modifiers,
                self._printed.get(_SCANCODES[key], key) if is_letter else _ARROWS.get(key, key),
            ]
        )

    def press(self, event: pygame.event.Event) -> str | None:
        self._modifiers = modifiers = event.mod
        name = _NAMES.get(event.scancode, "")
        # AltGr reaches us as Ctrl+Alt on Windows, and is for typing.
        if modifiers & _COMMAND and not modifiers & pygame.KMOD_ALT:
            is_latin = ord("a") <= event.key <= ord("z")
            is_other_script = event.key > 0xFF or event.key == 0
            name = chr(event.key).upper() if is_latin else name if is_other_script else ""
            return self._actions.get(f"Ctrl+{name}")
        action = self._actions.get(f"Shift+{name}") if modifiers & pygame.KMOD_SHIFT else None
        if action := action or self._actions.get(name):
            self._held[event.scancode] = action
            self._repeating, self.held_ticks = (event.scancode, action), 0
        return action

    def release(self, event: pygame.event.Event) -> None:
        self._modifiers = event.mod
        self._held.pop(event.scancode, None)

    def hold(self, action: str, _at: object = None) -> None:
        """Hold a key down with the mouse."""
        self._held[action] = action

    def let_go(self, action: str) -> None:
        self._held.pop(action, None)

    def release_all(self) -> None:
        """When focus is lost, the keys' releases go to another window."""
        self._held.clear()
        self._modifiers = 0

    def tick(self) -> str | None:
        """The action whose key is due to repeat, if any."""
        if self._repeating is None or self._repeating[0] not in self._held:
            self._repeating, self.held_ticks = None, 0
            return None
        self.held_ticks += 1
        is_due = self.held_ticks >= _REPEAT_DELAY and self.held_ticks % _REPEAT_EVERY == 0
        return self._repeating[1] if is_due else None

    @property
    def stride(self) -> float:
        """How many steps an arrow key makes."""
        return (
            10
            if self._modifiers & pygame.KMOD_SHIFT
            else 0.1
            if self._modifiers & pygame.KMOD_ALT
            else 1
        )

    def steering(self, y_up: bool) -> CVector:
        held = self._held.values()
        right, up = (
            ("steer_right" in held) - ("steer_left" in held),
            ("steer_up" in held) - ("steer_down" in held),
        )
        return CVector(right, up if y_up else -up).normalized()

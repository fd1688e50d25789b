"""From key events to chords such as "Ctrl+S": by position, and with our own repeat."""

import string
import sys

import pygame

from game.gfx.compat import printed_keys
from game.physics.vector import CVector

# A scancode names a key's position, whatever the layout. The names are a US keyboard's.
_SPELLED = {
    "Enter": "RETURN", "KeypadEnter": "KP_ENTER", "Esc": "ESCAPE",
    "-": "MINUS", "=": "EQUALS", ".": "PERIOD", ",": "COMMA", "/": "SLASH", ";": "SEMICOLON",
    "'": "APOSTROPHE", "[": "LEFTBRACKET", "]": "RIGHTBRACKET", "\\": "BACKSLASH", "`": "GRAVE",
    **{f"Keypad{n}": f"KP_{n}" for n in range(10)},
}  # fmt: skip
_PLAIN = ("Backspace", "Tab", "Space", "Insert", "Delete", "Home", "End", "PageUp", "PageDown")
_ARROWS = {"Right": "→", "Left": "←", "Down": "↓", "Up": "↑"}
_FUNCTIONS = [f"F{n}" for n in range(1, 13)]
SCANCODES: dict[str, int] = {
    name: getattr(pygame, f"KSCAN_{_SPELLED.get(name, name.upper())}")
    for name in (*string.ascii_uppercase, *string.digits, *_FUNCTIONS, *_SPELLED, *_PLAIN, *_ARROWS)
}
_NAMES = {scancode: name for name, scancode in SCANCODES.items()}
# These signs are somewhere else on every layout, so they go by what is printed on the key.
_SIGNS = {
    pygame.K_MINUS: "-", pygame.K_KP_MINUS: "-",
    pygame.K_PLUS: "=", pygame.K_KP_PLUS: "=", pygame.K_EQUALS: "=",
}  # fmt: skip
_LABELS = _ARROWS | {"-": "−", "=": "+"}
_IS_MAC = sys.platform == "darwin"
_MODIFIERS = {
    "Ctrl": pygame.KMOD_CTRL | (pygame.KMOD_GUI if _IS_MAC else 0),
    "Alt": pygame.KMOD_ALT | pygame.KMOD_MODE,  # the second is AltGr
    "Shift": pygame.KMOD_SHIFT,
    "Win": 0 if _IS_MAC else pygame.KMOD_GUI,
}
_REPEAT_DELAY = 20  # ticks
_REPEAT_EVERY = 3


class Keyboard:
    def __init__(self) -> None:
        self._held: dict[object, str] = {}  # the name of each key that is down
        self._printed: dict[int, str] = {}
        self._modifiers = 0
        self._repeating: int | None = None
        self.held_ticks = 0  # how long the repeating key has been down

    def read_layout(self) -> None:
        self._printed = printed_keys()

    def label(self, chord: str) -> str:
        """What to press, as it is printed on this keyboard."""
        *modifiers, key = chord.split("+")
        if "Ctrl" in modifiers:
            return chord.replace("Ctrl", "Cmd") if _IS_MAC else chord
        is_letter = len(key) == 1 and key.isalpha()
        printed = self._printed.get(SCANCODES[key], key) if is_letter else _LABELS.get(key, key)
        if key == "=" and self._printed.get(SCANCODES["1"]) == "+":  # Czech, where that stays 1
            printed = "="
        return "+".join([*modifiers, printed])

    def press(self, event: pygame.event.Event) -> str:
        """The chord that was pressed, or an empty text for a key that has no name here."""
        self._modifiers = event.mod
        name = self._name_of(event)
        if self.is_down("Ctrl") and len(name) <= 1:
            return self._chord(_letter_with_ctrl(event.key, name))
        if name:
            self._held[event.scancode] = name
            self._repeating, self.held_ticks = event.scancode, 0
        return self._chord(name)

    def _name_of(self, event: pygame.event.Event) -> str:
        """A key goes by its place on the keyboard; but + and − are found by their signs."""
        name, typed = _NAMES.get(event.scancode, ""), event.dict.get("unicode")
        if name not in ("1", "2", "3", "4", "5"):  # a Czech keyboard has + on its 1
            name = _SIGNS.get(event.key, name)
        if name == "6" and typed == "-":  # French: SDL calls that key 6
            name = "-"
        if self.is_down("Shift") and typed == "+":  # Swiss: it is over the 1
            name = "="
        return name

    def release(self, event: pygame.event.Event) -> None:
        self._modifiers = event.mod
        self._held.pop(event.scancode, None)

    def hold(self, key: str, _at: object = None) -> None:
        """Hold a key down with the mouse."""
        self._held[key] = key

    def let_go(self, key: str) -> None:
        self._held.pop(key, None)

    def release_all(self) -> None:
        """When focus is lost, the keys' releases go to another window."""
        self._held.clear()
        self._modifiers = 0

    def is_down(self, key: str) -> bool:
        """A key such as "W", or a modifier such as "Shift"."""
        return key in self._held.values() or bool(self._modifiers & _MODIFIERS.get(key, 0))

    def tick(self) -> str:
        """The chord that is due to repeat, if any."""
        if self._repeating not in self._held:
            self._repeating, self.held_ticks = None, 0
            return ""
        self.held_ticks += 1
        is_due = self.held_ticks >= _REPEAT_DELAY and self.held_ticks % _REPEAT_EVERY == 0
        return self._chord(self._held[self._repeating]) if is_due else ""

    @property
    def stride(self) -> float:
        """How many steps an arrow key makes."""
        if self.is_down("Shift"):
            return 10
        return 0.1 if self.is_down("Alt") else 1

    def steering(self, y_up: bool) -> CVector:
        """The way that W, A, S and D point. Opposite keys cancel, since True − True is 0."""
        right = self.is_down("D") - self.is_down("A")
        up = self.is_down("W") - self.is_down("S")
        return CVector(right, up if y_up else -up).normalized()

    def _chord(self, key: str) -> str:
        if not key:
            return ""
        modifiers = [modifier for modifier in _MODIFIERS if self.is_down(modifier)]
        return "+".join([*modifiers, key])


def _letter_with_ctrl(key: int, name_by_place: str) -> str:
    """Ctrl+Z is wherever Z is printed. A keyboard with no Latin letters goes by position."""
    if ord("a") <= key <= ord("z"):
        return chr(key).upper()
    is_other_script = key > 0xFF or key == 0
    return name_by_place if is_other_script else ""

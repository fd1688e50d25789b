"""All that a scene ever learns of the person playing it."""

import string
from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.physics.vector import CVector
from game.text.language import _
from game.text.parsing import match_name

MOUSE_BUTTONS = ("MouseLeft", "MouseMiddle", "MouseRight")
# By their places on a US keyboard. Esc is not among them: it is the way back to the usual keys.
KEYS = (
    "Space", "Enter", "Left", "Right", "Up", "Down", "Shift", "Ctrl", "Alt", *MOUSE_BUTTONS,
    "Tab", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown", "KeypadEnter",
    *string.ascii_uppercase, *string.digits, *"-=[];',./`\\",
    *(f"F{n}" for n in range(1, 13)), *(f"Keypad{n}" for n in range(10)),
)  # fmt: skip


@lru_cache(maxsize=256)
def key_named(name: str) -> str:
    name = {" ": "Space", "return": "Enter"}.get(str(name).lower(), name)
    return match_name(name, KEYS, _("There is no key {name}."))


@dataclass(frozen=True, slots=True)
class Grip:
    """Where a hand holds a body, and where it is pulling that point."""

    point: CVector  # from the body's centre, at heading 0
    to: CVector
    pixel: float  # the length of a pixel, which says how fast and strong a hand is


@dataclass(frozen=True, slots=True)
class Inputs:
    """One frame's inputs, in the scene's own units and axes."""

    pointer: CVector | None = None  # None while it is not over the world
    click: CVector | None = None  # a click on empty ground, in this frame
    steer: CVector = field(default_factory=CVector)  # W A S D: of length 1, or zero
    action: bool = False  # F went down in this frame
    chosen: str | None = None  # the name of the chosen object
    action_held: bool = False  # F is down
    keys_down: frozenset[str] = frozenset()
    keys_pressed: frozenset[str] = frozenset()  # they went down in this frame
    # The keys that the scene has asked about. The window shares this set, and hands those over.
    claimed: set[str] = field(default_factory=set, compare=False, repr=False)

    def is_down(self, key: str) -> bool:
        """Whether a key is held, such as "Left", "Space", "Q" or "MouseLeft"."""
        key = key_named(key)
        self.claimed.add(key)
        return key in self.keys_down

    def pressed(self, key: str) -> bool:
        """Whether it went down in this frame."""
        key = key_named(key)
        self.claimed.add(key)
        return key in self.keys_pressed

    @property
    def is_somebody_there(self) -> bool:
        has_keys = self.steer != (0, 0) or self.action or bool(self.keys_down)
        return has_keys or self.pointer is not None

    def held(self) -> "Inputs":
        """What goes on if nobody moves a finger."""
        if self.click or self.action or self.keys_pressed:
            return replace(self, click=None, action=False, keys_pressed=frozenset())
        return self

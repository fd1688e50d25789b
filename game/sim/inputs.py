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
    """What the player is doing in this frame. A scene's `update` is given one.

    - `pointer` is where the mouse is, as a `CVector` in the scene's units. It is None while the
      mouse is not over the world, so check `if inputs.pointer is not None:` first.
    - `click` is where empty ground was clicked in this frame. In every other frame it is None.
    - `steer` is the direction that W, A, S and D give. Its length is 1, or 0 with no key held.
    - `action` is True in the frame in which F goes down.
    - `chosen` is the name of the object that the user has chosen, or None.

    You only need to make one yourself to try a scene out without a window:

    >>> Inputs(steer=CVector(1, 0)).steer * 5
    CVector(x=5, y=0)
    """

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
        """Return True for as long as this key is held.

        A key is named by its place on a US keyboard, whatever the player's layout is: `"A"`, `"1"`,
        `","`, `"Left"`, `"Space"`, `"Enter"`, `"Shift"`, `"F5"`, `"Keypad4"` and so on. The mouse's
        buttons are `"MouseLeft"`, `"MouseMiddle"` and `"MouseRight"`.

        Once your scene has asked about a key, or has named it in `About(keys=...)`, that key stops
        doing its usual job in the window. You cannot take Esc. It pauses the scene, and while the
        scene is paused every key does its usual job again.
        """
        key = key_named(key)
        self.claimed.add(key)
        return key in self.keys_down

    def pressed(self, key: str) -> bool:
        """Return True only in the frame in which this key goes down. Use it to jump or fire."""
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

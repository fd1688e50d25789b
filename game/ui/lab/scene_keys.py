"""The keys and mouse buttons that a scene has claimed. It has them for as long as it is running."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from game.gfx.controls import Action, Actions, Controls, table_of
from game.sim.about import About
from game.sim.inputs import MOUSE_BUTTONS, Inputs, key_named
from game.sim.scene import Scene
from game.text.language import _
from game.text.phrases import tr
from game.ui.cards import Hint, holdable

_MODIFIERS = ("Shift", "Ctrl", "Alt")


class SceneKeys:
    def __init__(self, controls: Controls, about: About, asked_about: Iterable[str]) -> None:
        self.controls = controls
        self.claimed = set(asked_about)  # Inputs.is_down() and pressed() add to it
        self._told: dict[tuple[str, ...], str] = {}  # what the scene says that its keys do
        for keys, text in about.keys.items():
            names = tuple(key_named(key) for key in keys.split())
            self._told[names] = text
            self.claimed.update(names)
        self._of_world: frozenset[str] = frozenset()
        self.given: frozenset[str] = frozenset()  # those that it has now: none while it is paused
        self._pressed: set[str] = set()
        self._were_down: frozenset[str] = frozenset()

    def take_from(self, scene: Scene) -> None:
        """A world's keys come and go as it is edited."""
        keys = scene.keys_read()
        self.claimed -= self._of_world - keys
        self.claimed |= keys
        self._of_world = keys

    def is_one_down(self) -> bool:
        """Of those that mean nothing else just now."""
        controls = self.controls
        return any(
            controls.keyboard.is_down(k) and not controls.action_for(k) for k in self.claimed
        )

    def follow(self, usual: Actions, is_running: bool) -> bool:
        """Bind the scene's keys over the usual ones, or not. Returns whether that was a change."""
        given = frozenset(self.claimed if is_running else ())
        if given == self.given:
            return False
        self.given = given
        self._were_down = self._down()  # such as the Space that resumed: it is not a press
        self.controls.bind(usual | self._actions(usual) if given else usual)
        return True

    def _actions(self, usual: Actions) -> Actions:
        held = [f"{modifier}+" for modifier in _MODIFIERS if modifier in self.given]

        def press(key: str) -> None:
            self._pressed.add(key)
            if key == "F":
                usual["act"].run()

        def action(key: str) -> Action:
            chords = " ".join(before + key for before in ("", "Shift+", *held))
            return Action(f"key {key}", chords, partial(press, key))

        pause = replace(usual["pause"], keys=f"Esc {usual['pause'].keys}")
        return table_of([pause, replace(usual["close"], keys=""), *map(action, self.given)])

    def added_to(self, inputs: Inputs) -> Inputs:
        """The same inputs, with the scene's own keys that are down or have been pressed."""
        down = self._down()
        self._pressed |= down - self._were_down  # a modifier, or a key cap that was clicked
        self._were_down, pressed = down, frozenset(self._pressed)
        return replace(inputs, keys_down=down | pressed, keys_pressed=pressed, claimed=self.claimed)

    def _down(self) -> frozenset[str]:
        return frozenset(key for key in self.given if self.controls.keyboard.is_down(key))

    def forget_presses(self) -> None:
        self._pressed.clear()

    @property
    def has_mouse(self) -> bool:
        return not self.given.isdisjoint(MOUSE_BUTTONS)

    def hints(self) -> list[Hint]:
        cap = partial(holdable, self.controls.keyboard)
        told = self._told or {tuple(sorted(self._of_world)): _("this world's keys")}
        return [Hint(tuple(map(cap, keys)), tr(text)) for keys, text in told.items() if keys]

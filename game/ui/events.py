"""From pygame's events to the actions, text fields and zones that they are meant for."""

from pathlib import Path

import pygame

from game.sim.inputs import MOUSE_BUTTONS
from game.ui.shell import Shell

_BUTTONS = dict(enumerate(MOUSE_BUTTONS, pygame.BUTTON_LEFT))


class Events:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.keyboard = shell, shell.controls.keyboard
        self._is_opening_key_down = False  # the key that opens a prompt is not typed into it

    def handle(self, event: pygame.event.Event) -> None:
        history = self.shell.history
        history.begin_gesture()
        try:
            self._route(event)
        finally:
            if not self.shell.dragged:
                history.end_gesture()

    def _route(self, event: pygame.event.Event) -> None:
        shell, overlay = self.shell, self.shell.overlay
        match event.type:
            case pygame.QUIT:
                shell.navigator.quit()
            case pygame.KEYDOWN:
                self._on_key(self.keyboard.press(event))
                self._is_opening_key_down = shell.overlay is not overlay
            case pygame.KEYUP:
                self.keyboard.release(event)
                self._is_opening_key_down = False
            case pygame.TEXTINPUT if overlay and overlay.field and not self._is_opening_key_down:
                overlay.field.insert(event.text)
            case pygame.MOUSEMOTION:
                shell.pointer_is_fresh = True
                shell.mouse.move(shell.screen, event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                shell.screen.mouse = event.pos
                self._press(event.button)
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                self.keyboard.let_go(_BUTTONS[event.button])
                if event.button == pygame.BUTTON_LEFT:
                    shell.end_drag()
            case pygame.MOUSEWHEEL:
                shell.mouse.turn_wheel(shell.screen, event.y)
            case pygame.WINDOWFOCUSLOST:
                self.keyboard.release_all()
                shell.end_drag()
            case pygame.WINDOWLEAVE if not shell.dragged:
                shell.screen.mouse = (-1, -1)
            case pygame.KEYMAPCHANGED:
                self.keyboard.read_layout()
            case pygame.DROPFILE:
                shell.navigator.open_file(Path(event.file))

    def repeat_held_key(self) -> None:
        if chord := self.keyboard.tick():
            self._on_key(chord, is_repeat=True)

    def _on_key(self, chord: str, is_repeat: bool = False) -> None:
        """`chord` is a key with its modifiers, such as "Right" or "Ctrl+S"."""
        shell = self.shell

        # 1. While something is being typed, the text field comes first.
        if field := shell.overlay and shell.overlay.field:
            if field.on_key(chord):
                shell.redraw()
                return
            if _arrives_as_text(chord):
                return

        # 2. Look the key up in the table of actions, and do what it says.
        action = shell.controls.action_for(chord)
        if action and (action.repeats or not is_repeat):
            shell.redraw()
            shell.do(action.name)

    def _press(self, button: int) -> None:
        shell, at = self.shell, self.shell.screen.mouse
        zone = shell.screen.zone_at(at)
        shell.end_drag()
        if shell.is_blank:
            shell.is_blank = False
        elif zone and zone.buttons_are_keys and shell.controls.action_for(_BUTTONS[button]):
            self.keyboard.hold(_BUTTONS[button])
            self._on_key(_BUTTONS[button])
        elif zone:
            shell.mouse.press(zone, button, at)


def _arrives_as_text(chord: str) -> bool:
    """pygame reports a letter twice: as a key, and then as text."""
    key = chord.rpartition("+")[2]
    return "Ctrl" not in chord and (len(key) == 1 or key == "Space")

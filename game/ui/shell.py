"""What every screen shares: the surface, the keys, the settings, and what is open on top."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Protocol

import pygame

from game.formats.kept import KeptFile
from game.formats.settings import UserSettings
from game.formats.targets import Target
from game.gfx.controls import Action, Controls
from game.gfx.screen import Screen, Zone
from game.gfx.sound import Sounds
from game.gfx.text_field import TextField
from game.gfx.zone_mouse import ZoneMouse
from game.physics.clock import FPS
from game.replay.history import History
from game.replay.steps import work_on
from game.sim.setup import Setup
from game.student.own_code import OwnCode
from game.text.language import set_language
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.exports import Exports
from game.ui.overlays.choices import Choice, Choices
from game.ui.overlays.overlay import Overlay
from game.ui.overlays.prompt import Prompt
from game.ui.overlays.waiting import Waiting
from game.ui.works import Works

FOR_OVERLAY = 0.03  # seconds in each frame


class Navigator(Protocol):
    """The ways from one screen to another. App knows all the screens, so it provides these."""

    def open(self, target: Target, *, source: Path | None = None) -> None:
        """Show a scene, a world or a lesson. `source` is the file that it was read from."""

    def open_file(self, path: Path) -> None: ...

    def open_quest(self, level: int | None = None) -> None: ...

    def build(self, setup: Setup) -> None:
        """Open a world in the editor."""

    def play(self, setup: Setup) -> None:
        """Play the world that is being built."""

    def edit_a_lesson(self) -> None: ...

    def note_work(self) -> None:
        """Keep a draft of what is on screen, before it is left."""

    def quit(self) -> None:
        """Stop; but ask first, if that would lose work."""


class Shell:
    """It knows none of the screens. To go to another one, ask its `navigator`."""

    def __init__(
        self,
        navigator: Navigator,
        surface: pygame.Surface,
        settings: UserSettings,
        stored: KeptFile[UserSettings] | None = None,
        is_live: bool = False,
    ) -> None:
        self.navigator = navigator
        self.settings, self._stored = settings, stored
        self.is_live = is_live  # in a window, and not taking a picture
        self.is_running = True
        self.is_blank = False
        self.is_stale = True  # the picture no longer shows how things are
        self.needs_whole_picture = True
        self.screen = self._new_screen(surface)
        self.controls = Controls(self.do)
        self.sounds = Sounds()
        self.exports = Exports()
        self.works = Works(keeps_drafts=stored is not None)
        self.code = OwnCode()
        self.explained_level: int | None = None  # of the game, which its map comes back to
        self.problem = ""  # why the scene has been stopped, if it has
        self.mouse = ZoneMouse()
        self.history = History()  # of the scene on screen: each event or drag is one step of it
        self.pointer_is_fresh = False  # it has moved since the keys last steered
        self.notice, self.notice_ticks = "", 0
        self.notice_click: Callable[[], object] | None = None
        self._overlay: Overlay | None = None

    # What is open on top.

    @property
    def overlay(self) -> Overlay | None:
        return None if self._overlay is None or self._overlay.is_closed else self._overlay

    @overlay.setter
    def overlay(self, overlay: Overlay | None) -> None:
        self._overlay = overlay
        if overlay:
            overlay.is_closed = False

    @property
    def is_covered(self) -> bool:
        """Something such as the menu hides the whole scene."""
        return self.overlay is not None and self.overlay.covers

    def ask(
        self,
        question: str,
        accept: Callable[[str], object],
        note: str = "",
        field: TextField | None = None,
        reading: Callable[[str], str] | None = None,
    ) -> None:
        self.overlay = Prompt(self.controls, question, accept, note, field, reading)

    def offer(self, title: str, choices: Callable[[], Sequence[Choice]], note: str = "") -> None:
        self.overlay = Choices(self.controls, title, choices, note)

    def work_out(self, steps: Iterator[None]) -> None:
        """At once if that is quick, and otherwise behind a card that says so."""
        if not work_on(steps, self.budget(FOR_OVERLAY)):
            self.overlay = Waiting(self.controls, steps)

    def tell(self, notice: str, click: Callable[[], object] | None = None) -> None:
        """One that can be clicked stays longer."""
        self.notice, self.notice_click = notice, click
        self.notice_ticks = FPS * (10 if click else 1) + 4 * len(notice)
        self.is_stale = True

    # Keys and the mouse.

    def do(self, name: str) -> None:
        """What a key or a button does: the overlay gets it, if there is one."""
        action = self.controls.actions.get(name)
        works_anywhere = action is not None and action.anywhere
        if self.is_blank and name != "quit":  # any key brings the picture back, and does no more
            self.is_blank = False
        elif self.overlay and not works_anywhere:
            self.overlay.on_action(name)
        elif action and (works_anywhere or action.way_out or not self.problem):
            self._run(action)

    def _run(self, action: Action) -> None:
        if action.ends_drag:
            self.end_drag()
        action.run()
        if self.overlay or self.is_blank:  # what was held is out of sight
            self.end_drag()

    @property
    def dragged(self) -> Zone | None:
        return self.mouse.dragged

    def end_drag(self) -> None:
        self.mouse.let_go()

    def forget_drag(self) -> None:
        """The scene that was being dragged in has gone."""
        self.mouse.forget()
        self.screen.zones = []

    # The window.

    def redraw(self) -> None:
        """Draw the whole window next time, and not only what follows the scene."""
        self.is_stale = self.needs_whole_picture = True

    def budget(self, seconds: float) -> float:
        """A share of a frame. Away from a window there is no hurry."""
        return seconds if self.is_live else math.inf

    def change_settings(self, **changes: Any) -> None:
        """Only what is changed here is stored: command-line options last for one run."""
        self.settings = replace(self.settings, **changes)
        if "language" in changes:
            set_language(changes["language"])
        self.resize(self.screen.surface)
        try:
            if self._stored:
                self._stored.save(asdict(replace(self._stored.load(), **changes)))
        except UserError as error:
            raise UserError(f"{tr('This setting will not be remembered.')} {error}") from None

    def resize(self, surface: pygame.Surface) -> None:
        old, self.screen = self.screen, self._new_screen(surface)
        self.screen.mouse, self.screen.late_at = old.mouse, old.late_at
        self.redraw()

    def stop(self) -> None:
        self.is_running = False

    def _new_screen(self, surface: pygame.Surface) -> Screen:
        screen = Screen(surface, self.settings.theme, self.settings.projector)
        screen.is_live = self.is_live
        screen.is_lively = self.is_live and not self.settings.reduced_motion
        return screen

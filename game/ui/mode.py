"""Free play, and the hooks that the other modes override."""

from __future__ import annotations

import contextlib
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.gfx.painter import Painter
from game.gfx.screen import Screen, Zone
from game.scenes import all_scenes
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.phrases import tr
from game.ui.cards import Hint, pressable

if TYPE_CHECKING:
    from game.ui.app import App


class Mode:
    can_save = True
    needs_hints = False  # whether the row of hints stays even when room is short

    def __init__(self, app: App) -> None:
        self.app = app

    def tick(self) -> None:
        """Called sixty times a second, after the scene has played."""

    def on_action(self, action: str) -> bool:
        """Return True to keep an action from doing what it usually does."""
        return False

    def turn_page(self, way: int) -> None:
        scenes: list[type[Scene]] = list(all_scenes().values())
        here = type(self.app.playback.scene)
        self.app.open(
            Setup(scenes[(scenes.index(here) + way) % len(scenes) if here in scenes else 0])
        )

    def header(self) -> tuple[str, str]:
        about = self.app.playback.scene.about
        return tr(about.title), tr(about.summary)

    def caption(self) -> str:
        return str(self.app.playback.scene.caption())

    def draw_banner(self, screen: Screen, room: Rect) -> int:
        """Draw between the header and the world, and return the height taken."""
        return 0

    def draw_over(self, painter: Painter) -> None:
        """Draw on top of the world."""

    def hints(self) -> list[Hint]:
        app, about = self.app, self.app.playback.scene.about
        steering = ("steer_up", "steer_left", "steer_down", "steer_right")
        holds = tuple(
            (
                app.key_label(name),
                Zone(
                    Rect(0, 0, 0, 0),
                    drag=partial(app.keyboard.hold, name),
                    release=partial(app.keyboard.let_go, name),
                ),
            )
            for name in steering
        )
        hints = [
            Hint((("pointer", pressable()),), tr(about.mouse)),
            Hint(holds, tr(about.steer)),
            self.hint("act", tr(about.action)),
            self.hint("pause", tr("pause")),
            self.hint("restart", tr("restart")),
            self.hint("page_down", tr("next scene")),
        ]
        return [hint for hint in hints if hint.text]

    def hint(self, action: str, text: str) -> Hint:
        return Hint(((self.app.key_label(action), pressable(partial(self.app.do, action))),), text)

    def guarded(self) -> AbstractContextManager[object]:
        """Wraps every call into the scene."""
        return contextlib.nullcontext()

    def explain(self, error: BaseException) -> str | None:
        """Words for an error that is expected in this mode, or None for one that is our fault."""
        return None

    def advice(self) -> str:
        return tr("R starts this again, PageDown goes on, and Tab opens the menu.")

"""Saving pictures of the window itself: a screenshot, or its last seconds as a GIF."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import pygame

from game.formats.settings import UserSettings
from game.gfx.controls import Action
from game.text.language import _
from game.text.packages import require
from game.ui import exports
from game.ui.actions import FILES
from game.ui.mode import Mode
from game.ui.shell import Shell


class Drawn(Protocol):
    """As much of an App as it takes to photograph one."""

    shell: Shell
    mode: Mode

    def draw(self) -> bool: ...


NewApp = Callable[[pygame.Surface, UserSettings], Drawn]


def picture_actions(app: Drawn, new_app: NewApp) -> list[Action]:
    screenshot, gif = partial(_save_screenshot, app), partial(_save_gif, app, new_app)
    return [
        Action("screenshot", "F12", screenshot, _("Save a screenshot"), group=FILES, anywhere=True),
        Action("gif", "Ctrl+G", gif, _("Save the last seconds as a GIF"), group=FILES),
    ]


def _save_screenshot(app: Drawn) -> None:
    shell = app.shell
    jobs, shell.exports.jobs = shell.exports.jobs, []
    shell.tell("")
    app.draw()  # with no notice on it
    shell.exports.jobs = jobs
    steps = partial(exports.screenshot_steps, shell.screen.surface.copy())
    shell.exports.start(app.mode.playback.setup.stem, ".png", steps)


def _save_gif(app: Drawn, new_app: NewApp) -> None:
    """A second app, which nobody sees, plays the run again and is filmed."""
    require("PIL.Image")
    shell, playback = app.shell, app.mode.playback
    studio = new_app(pygame.Surface(exports.gif_size(shell.screen.rect.size)), shell.settings)
    studio.mode.use(replay := playback.fork())

    def picture() -> pygame.Surface:
        studio.mode.stage.world.predict(studio.mode.inputs(), 0.01)
        studio.shell.redraw()
        studio.draw()
        return studio.shell.screen.surface

    steps = partial(exports.gif_steps, replay, playback.timeline.frame, picture)
    shell.exports.start(replay.setup.stem, ".gif", steps)

"""Pictures of the window, taken without one."""

import math
from collections.abc import Iterator
from pathlib import Path

import pygame

from game.formats import storage
from game.formats.settings import UserSettings, parse_size
from game.physics.vector import CVector
from game.sim.inputs import Inputs
from game.text.parsing import UserError
from game.ui import exports
from game.ui.app import App
from game.ui.lab.stage import LabStage
from game.ui.lesson.deck_mode import DeckMode

_MOST_PICTURES = 200  # in a GIF
_MOST_GOES = 10  # at a picture that is still rough


def offscreen_app(settings: UserSettings) -> App:
    return App(pygame.Surface(parse_size(settings.size)), settings)


def advance(app: App, frames: int, pointer: CVector | None = None) -> None:
    """A slide goes no further than its stop, as in the window."""
    playback = app.playback
    showing = app.mode.showing if isinstance(app.mode, DeckMode) else None
    for _frame in range(frames):
        if showing and showing.is_at_the_stop:
            return
        with app.guard(stops=True):
            if showing:
                playback.advance(1, Inputs(), math.inf)
                showing.study(math.inf)
            else:
                playback.timeline.step(playback.own_inputs(Inputs(pointer)))
        _raise_any_problem(app)


def picture(app: App, pointer: CVector | None = None) -> pygame.Surface:
    """The window at the present frame, with its instruments up to date."""
    _raise_any_problem(app)
    with app.guard(stops=True):
        app.stage.world.predict(Inputs(pointer))
        if app.playback.shows("code") and isinstance(app.stage, LabStage):
            app.stage.watch.look(Inputs(pointer), back=True)
    app.shell.tell("")
    for _pass in range(2):  # the first finds out how much room each part wants
        app.shell.redraw()
        app.draw()
    for _go in range(_MOST_GOES):
        if app.shell.screen.is_rough:
            app.draw()
    _raise_any_problem(app)
    return app.shell.screen.surface


def save_shot(app: App, path: Path, frames: int, pointer: CVector | None = None) -> None:
    """A PNG of the last frame, or a GIF of them all."""
    if path.suffix.lower() == ".png":
        advance(app, frames, pointer)
        storage.write(path, exports.png_bytes(picture(app, pointer)))
        return
    stride = max(round(exports.GIF_TICKS * app.playback.speed), -(-frames // _MOST_PICTURES), 1)

    def pictures() -> Iterator[pygame.Surface]:
        yield picture(app, pointer)
        for start in range(0, frames, stride):
            advance(app, min(stride, frames - start), pointer)
            yield picture(app, pointer)

    for _progress in exports.write_gif(path, pictures(), frames // stride + 2):
        pass


def _raise_any_problem(app: App) -> None:
    if app.shell.problem:
        raise UserError(app.shell.problem)

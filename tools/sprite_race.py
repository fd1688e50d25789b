"""How many rotating 20 px sprites each way of drawing them holds in one frame, at 1280×720.

Every runner draws the swarm's own sprite with smooth edges, at places that the swarm really took,
and all on screen. The limit is given the swarm's own list of blits.
"""

import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pygame

from game import Cloud
from game.formats.settings import UserSettings
from game.gfx import compat, sprites
from game.gfx.cloud import Blit, blits_of
from game.loop import one_frame
from game.replay.edits import Tweak
from game.scenes.swarm import MOST_SPRITES, Swarm
from game.sim.setup import Setup
from game.ui.window import Window
from tools.spread import ratios, spread

FRAME = 1 / 60  # seconds
WIDTH = 20  # pixels
SPRITE = "whelp"
_SPREAD = 115  # small enough that no dragon leaves the view
_WARM_UP = 4  # frames
_FRAMES = 4  # in one timing
_TIMINGS = 3  # in one round
_SIZING_ROUNDS = 2
_ROUNDS = 5

Frame = Callable[[], object]
Runner = Callable[[Window, int], Frame]  # sets up so many sprites, and returns what draws a frame


def race() -> dict[str, object]:
    """Each round corrects the count by the time it took. Runners take turns, to share any noise."""
    runners: dict[str, tuple[Runner, int, int]] = {  # with a first guess, and the most it takes
        "textbook": (textbook, 3_000, MOST_SPRITES),
        "group": (group, 10_000, MOST_SPRITES),
        "swarm_sprites": (swarm_sprites, 30_000, MOST_SPRITES),
        "swarm_dots": (swarm_dots, 300_000, int(Swarm.count.limits[1])),
        "limit": (limit, 60_000, MOST_SPRITES),
    }
    window = Window(UserSettings(size="1280x720"))
    tried: dict[str, list[int]] = {name: [guess] for name, (_r, guess, _m) in runners.items()}
    for _round in range(_SIZING_ROUNDS + _ROUNDS):
        for name, (runner, _guess, most) in runners.items():
            count = min(tried[name][-1], most)
            tried[name].append(max(1, round(count * FRAME / seconds_for(runner(window, count)))))
    pygame.display.quit()
    held = {name: counts[-_ROUNDS:] for name, counts in tried.items()}
    ours = held["swarm_sprites"]
    return {
        **{name: spread(counts, -1) for name, counts in held.items()},
        "sprites_times_textbook": spread(ratios(ours, held["textbook"]), 1),
        "sprites_percent_of_limit": spread([100 * r for r in ratios(ours, held["limit"])], 0),
    }


def seconds_for(frame: Frame) -> float:
    """Processor time for one frame: the best of several timings, as noise only ever adds."""
    collects = "import gc; gc.enable()"  # as in real play
    return min(timeit.repeat(frame, collects, time.process_time, _TIMINGS, _FRAMES)) / _FRAMES


# The runners.


def swarm_sprites(window: Window, count: int) -> Frame:
    """The real loop: events, the dragons' rule, the panel and the flip."""
    return _open_swarm(window, count, "sprites")


def swarm_dots(window: Window, count: int) -> Frame:
    return _open_swarm(window, count, "dots")


def limit(window: Window, count: int) -> Frame:
    """The blits of one of the swarm's frames, from a ready list, and nothing else."""
    blits = _swarm_blits(window, count)
    return lambda: compat.blit_all(
        window.app.shell.screen.surface, blits, pygame.BLEND_PREMULTIPLIED
    )


def textbook(window: Window, count: int) -> Frame:
    """One object for each sprite, which is rotated and blitted in every frame."""
    picture = _picture()
    spinners = [Spinner(at, number) for number, (_s, at) in enumerate(_swarm_blits(window, count))]
    surface = window.app.shell.screen.surface

    def frame() -> None:
        surface.fill("black")
        for spinner in spinners:
            spinner.update()
            turned = pygame.transform.rotate(picture, -spinner.heading)
            surface.blit(turned, turned.get_rect(center=(spinner.x, spinner.y)))
        pygame.display.flip()

    return frame


def group(window: Window, count: int) -> Frame:
    """pygame.sprite.Group, with the rotations made beforehand."""
    app, picture = window.app, _picture()
    places = [at for _stamp, at in _swarm_blits(window, count)]
    rotations = [pygame.transform.rotate(picture, -degrees) for degrees in range(360)]
    members: Any = pygame.sprite.Group()
    members.add(CachedSpinner(at, number, rotations) for number, at in enumerate(places))

    def frame() -> None:
        app.shell.screen.surface.fill("black")
        members.update()
        members.draw(app.shell.screen.surface)
        pygame.display.flip()

    return frame


class Spinner:
    """It drifts and turns: less work than a dragon's rule, which only the swarm has to do."""

    def __init__(self, at: compat.Pixel, heading: int) -> None:
        self.x, self.y = at
        self.heading = heading

    def update(self) -> None:
        self.x += 0.25
        self.y += 0.25
        self.heading = (self.heading + 3) % 360


class CachedSpinner(pygame.sprite.Sprite):
    def __init__(self, at: compat.Pixel, heading: int, rotations: list[pygame.Surface]) -> None:
        super().__init__()
        self.x, self.y = at
        self.heading, self.rotations = heading, rotations
        self.rect = self.box = rotations[0].get_rect()

    def update(self) -> None:
        self.x += 0.25
        self.y += 0.25
        self.heading = (self.heading + 3) % 360
        self.image = self.rotations[self.heading]
        self.box.topleft = int(self.x), int(self.y)


def _open_swarm(window: Window, count: int, look: str) -> Frame:
    app = window.app
    app.open(Setup(Swarm, {"look": look, "spread": _SPREAD}))
    for _frame in range(_WARM_UP):  # with few dragons: the layout and the camera settle
        one_frame(window)
    app.playback.timeline.apply(Tweak("size", _size(window)))
    app.playback.timeline.apply(Tweak("count", count))
    for _frame in range(_WARM_UP):  # the stamps are made
        one_frame(window)
    cloud, camera = _cloud(window), app.stage.world.camera
    corners = [(float(end(cloud.x)), float(end(cloud.y))) for end in (np.min, np.max)]
    inside = camera.rect.inflate(-WIDTH, -WIDTH)
    if app.shell.problem or not all(inside.collidepoint(camera.to_screen(at)) for at in corners):
        raise RuntimeError(
            app.shell.problem or "some dragons are out of sight, so the race is unfair"
        )
    return partial(one_frame, window)


def _picture() -> pygame.Surface:
    return compat.load_image(sprites.picture_at(SPRITE, 0), WIDTH).convert_alpha()


def _size(window: Window) -> float:
    return WIDTH / window.app.stage.world.camera.scale


def _cloud(window: Window) -> Cloud:
    scene = window.app.playback.scene
    assert isinstance(scene, Swarm)
    x, y, heading, rank = scene.flock.columns()
    return Cloud(x, y, heading=heading, hue=rank, sprite=SPRITE, size=scene.size)


def _swarm_blits(window: Window, count: int) -> list[Blit]:
    _open_swarm(window, count, "sprites")
    app = window.app
    return list(blits_of(app.shell.screen, app.stage.world.camera, _cloud(window), 0))

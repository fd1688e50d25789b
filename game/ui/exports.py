"""Taking things away: a screenshot, a GIF, a CSV. Long ones are done a little in each frame."""

from __future__ import annotations

import copy
import io
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from game.formats import storage
from game.formats.csv_table import csv_lines
from game.physics.clock import FPS
from game.replay.timeline import Timeline
from game.sim.scene import Scene
from game.text.packages import require
from game.text.parsing import UserError
from game.text.phrases import tr

if TYPE_CHECKING:
    from game.ui.app import App

GIF_SECONDS = 5
GIF_TICKS = 3  # to a picture: 50 ms, which a GIF can hold exactly
_GIF_WIDTH = 960
_MOST_WAITING = 4


@dataclass
class Job:
    path: Path
    steps: Iterator[float]  # each is the share that is done
    progress: float = 0.0

    @property
    def title(self) -> str:
        return tr("Saving {file}", file=self.path.name)

    def work(self, seconds: float) -> bool:
        """Returns whether it is finished."""
        deadline = time.perf_counter() + seconds
        for progress in self.steps:
            self.progress = progress
            if time.perf_counter() > deadline:
                return False
        return True


def png_bytes(surface: pygame.Surface) -> bytes:
    stream = io.BytesIO()
    pygame.image.save(surface, stream, "picture.png")
    return stream.getvalue()


def write_gif(path: Path, pictures: Iterable[pygame.Surface], count: int) -> Iterator[float]:
    image = require("PIL.Image")
    # Pillow lets go of the interpreter while it works, so a thread keeps the window moving.
    with ThreadPoolExecutor(1) as worker:
        frames = []
        for number, surface in enumerate(pictures):
            picture = image.frombytes(
                "RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB")
            )
            frames.append(worker.submit(picture.quantize, 255, image.Quantize.FASTOCTREE))
            yield 0.9 * number / count
            while len(frames) > 3 and not wait(frames[-4:-3], 0.002).done:
                yield 0.9 * number / count

        def save() -> None:
            first, *rest = (frame.result() for frame in frames)
            with storage.replacing(path) as stream:
                first.save(
                    stream,
                    "GIF",
                    save_all=True,
                    append_images=rest,
                    duration=1000 * GIF_TICKS // FPS,
                    loop=0,
                )

        yield from _until_done(worker.submit(save), 0.95)


def start_screenshot(app: App) -> None:
    path, jobs, app.jobs = _new_path(app, ".png"), app.jobs, []
    app.tell("")
    app.draw()  # with no notice on it
    picture, app.jobs = app.screen.surface.copy(), jobs

    def steps() -> Iterator[float]:
        with ThreadPoolExecutor(1) as worker:
            yield from _until_done(
                worker.submit(lambda: storage.write(path, png_bytes(picture))), 0.5
            )

    app.jobs.append(Job(path, steps()))


def start_gif(app: App) -> None:
    require("PIL.Image")
    playback = copy.copy(app.playback)
    playback.timeline, playback.paused = _fork(app), False
    stride, end = max(1, round(GIF_TICKS * playback.speed)), app.playback.timeline.frame
    frames = range(
        end,
        max(playback.timeline.first, end - GIF_SECONDS * FPS // GIF_TICKS * stride) - 1,
        -stride,
    )[::-1]
    width, height = app.screen.rect.size
    size = min(width, _GIF_WIDTH), height * min(width, _GIF_WIDTH) // width
    twin = type(app)(pygame.Surface(size), app.settings)
    twin.use(playback)
    path = _new_path(app, ".gif")

    def steps() -> Iterator[float]:
        playback.timeline.seek(frames[0])
        while not playback.timeline.catch_up(0.002):
            yield 0.0
        yield from write_gif(path, map(picture_at, frames), len(frames))

    def picture_at(frame: int) -> pygame.Surface:
        playback.timeline.seek(frame)
        playback.timeline.catch_up()
        twin.stage.world.predict(twin.inputs(), 0.01)
        twin.redraw()
        twin.draw()
        return twin.screen.surface

    app.jobs.append(Job(path, steps()))


def start_csv(app: App) -> None:
    timeline, path = _fork(app), _new_path(app, ".csv")

    def frames() -> Iterator[Scene]:
        scene = timeline.keyframe_scene(timeline.first)
        yield scene
        while scene.frame < timeline.recording.last:
            timeline.replay_frame(scene)
            yield scene

    def steps() -> Iterator[float]:
        with storage.replacing(path) as stream:
            for number, line in enumerate(csv_lines(frames)):
                stream.write(line.replace("\n", "\r\n").encode())
                yield number / (2 * len(timeline.recording.samples) + 1)

    app.jobs.append(Job(path, steps()))


def _until_done(work: Future[Any], progress: float) -> Iterator[float]:
    while not wait([work], 0.002).done:
        yield progress
    work.result()


def _fork(app: App) -> Timeline:
    if app.playback.timeline.copy_problem:
        raise UserError(app.playback.timeline.copy_problem)
    return app.playback.timeline.fork()


def _new_path(app: App, suffix: str) -> Path:
    if len(app.jobs) >= _MOST_WAITING:
        raise UserError(tr("Wait until these are saved."))
    waiting = [job.path for job in app.jobs]
    return storage.unused_path(app.playback.setup.stem, suffix, waiting)

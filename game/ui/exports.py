"""Taking things away: a screenshot, a GIF, a CSV. Long ones are done a little in each frame."""

import io
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pygame

from game.formats import storage
from game.formats.csv_table import csv_lines
from game.formats.gif import GifWriter
from game.physics.clock import FPS
from game.replay.playback import Playback
from game.replay.timeline import Timeline
from game.sim.scene import Scene
from game.text.language import current_language, in_language
from game.text.parsing import UserError
from game.text.phrases import tr

GIF_SECONDS = 5
GIF_TICKS = 3  # to a picture: 50 ms, which a GIF can hold exactly
_GIF_WIDTH = 960
_MOST_WAITING = 4


@dataclass
class ExportJob:
    path: Path
    steps: Iterator[float]  # each is the share that is done
    progress: float = 0.0
    language: str = field(default_factory=current_language)  # the window's may change meanwhile

    @property
    def title(self) -> str:
        return tr("Saving {file}", file=self.path.name)

    def work(self, seconds: float) -> bool:
        """Returns whether it is finished."""
        deadline = time.perf_counter() + seconds
        with in_language(self.language):
            for progress in self.steps:
                self.progress = progress
                if time.perf_counter() > deadline:
                    return False
        return True


class Exports:
    """The jobs that are waiting, which are done one after another."""

    def __init__(self) -> None:
        self.jobs: list[ExportJob] = []

    def start(self, stem: str, suffix: str, steps: Callable[[Path], Iterator[float]]) -> None:
        if len(self.jobs) >= _MOST_WAITING:
            raise UserError(tr("Wait until these are saved."))
        path = storage.unused_path(stem, suffix)
        self.jobs.append(ExportJob(path, steps(path)))

    def work(self, seconds: float) -> Path | None:
        """Returns the file that was finished, if one was."""
        job = self.jobs.pop(0)  # if it fails, it is over
        if job.work(seconds):
            return job.path
        self.jobs.insert(0, job)
        return None


def png_bytes(surface: pygame.Surface) -> bytes:
    stream = io.BytesIO()
    pygame.image.save(surface, stream, "picture.png")
    return stream.getvalue()


def write_gif(path: Path, pictures: Iterable[pygame.Surface | None], count: int) -> Iterator[float]:
    """A picture of None is a pause: the next one is not ready."""
    # Pillow lets go of the interpreter while it works, so a thread keeps the window moving.
    with storage.replacing(path) as stream, ThreadPoolExecutor(1) as worker:
        gif, writing = GifWriter(stream, 1000 * GIF_TICKS // FPS), None
        number = 0
        for surface in pictures:
            yield number / count
            if surface is None:
                continue
            if writing:
                yield from _until_done(writing, number / count)
            pixels = pygame.image.tobytes(surface, "RGB")
            writing = worker.submit(gif.add, surface.get_size(), pixels)
            number += 1
        if writing:
            yield from _until_done(writing, 1.0)
        gif.finish()


def screenshot_steps(picture: pygame.Surface, path: Path) -> Iterator[float]:
    with ThreadPoolExecutor(1) as worker:
        yield from _until_done(worker.submit(lambda: storage.write(path, png_bytes(picture))), 0.5)


def gif_size(window: tuple[int, int]) -> tuple[int, int]:
    width = min(window[0], _GIF_WIDTH)
    return width, window[1] * width // window[0]


def gif_steps(
    replay: Playback, end: int, picture: Callable[[], pygame.Surface], path: Path
) -> Iterator[float]:
    """The last seconds up to the frame `end`. `picture` draws the replay as it stands."""
    timeline, stride = replay.timeline, max(1, round(GIF_TICKS * replay.speed))
    first = max(timeline.first, end - GIF_SECONDS * FPS // GIF_TICKS * stride)
    frames = range(end, first - 1, -stride)[::-1]

    def pictures() -> Iterator[pygame.Surface | None]:
        for frame in frames:
            timeline.seek(frame)
            while not timeline.catch_up(0.002):
                yield None
            yield picture()

    yield from write_gif(path, pictures(), len(frames))


def csv_steps(timeline: Timeline, path: Path) -> Iterator[float]:
    frames_done = 0

    def frames() -> Iterator[Scene | None]:
        nonlocal frames_done
        scene = timeline.keyframe_scene(timeline.first)
        yield scene
        while scene.frame < timeline.recording.last:
            yield from timeline.replaying(scene)
            frames_done += 1
            yield scene

    with storage.replacing(path) as stream:
        for line in csv_lines(frames):
            stream.write(line.replace("\n", "\r\n").encode())
            yield frames_done / (2 * len(timeline.recording.samples))


def _until_done(work: Future[Any], progress: float) -> Iterator[float]:
    while not wait([work], 0.002).done:
        yield progress
    work.result()

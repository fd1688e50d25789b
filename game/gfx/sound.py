"""Short sounds, made from arithmetic. With no audio device there is simply silence."""

import contextlib
import io
import math
import os
import random
import sys
import wave
from array import array
from collections.abc import Iterator
from pathlib import Path

import pygame

from game.sim.effects import Burst
from game.sim.scene import Scene
from game.sim.tunes import KNOCKS, TUNES, Tone
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

RATE = 22050  # samples a second
_LOUDNESS = 7000  # of 32767, so that several sounds can play at once
_LONGEST_STEP = 12  # frames; a longer one is a jump along the timeline
_MOST_REMEMBERED = 2000
_BETWEEN_KNOCKS = 5  # frames, so that a heap does not drown every other sound


def synthesise(notes: tuple[Tone, ...]) -> "array[int]":
    """16-bit samples. Each note slides from one pitch to the other as it fades."""
    samples, hiss, phase = array("h"), random.Random(0), 0.0
    for note in notes:
        count = round(note.seconds * RATE)
        for n in range(count):
            share = n / count
            phase += math.tau * (note.start + (note.end - note.start) * share) / RATE
            level = math.sin(phase) * (1 - note.noise) + hiss.uniform(-1, 1) * note.noise
            fade = min(1, n / 60) * (1 - share)  # a sudden start would click
            samples.append(round(level * fade * _LOUDNESS))
    return samples


def _as_a_file(samples: "array[int]") -> io.BytesIO:
    """A WAV file states its rate, so pygame fits it to a mixer that a student has started."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, samples.itemsize, RATE, len(samples), "NONE", ""))
        writer.writeframes(samples)
    file.seek(0)
    return file


class Sounds:
    def __init__(self) -> None:
        self._has_device = True  # as far as is known
        self._made_for: object = None  # the mixer's settings
        self._made: dict[str, pygame.mixer.Sound] = {}
        self._scene: Scene | None = None
        self._frame = 0
        self._heard: dict[Burst, None] = {}  # a set that keeps its order
        self._last_knock = 0, 0.0  # its frame and its strength

    def play_new(self, scene: Scene) -> None:
        """Play the bursts since the last call, unless they are a replay of ones already heard."""
        if scene is not self._scene and (type(scene) is not type(self._scene) or scene.frame <= 1):
            self._heard, self._frame = {}, 0  # a new run
        since = max(self._frame, scene.frame - _LONGEST_STEP)
        fresh = [b for b in scene.bursts if b.sound and b.frame > since and b not in self._heard]
        self._scene, self._frame = scene, scene.frame
        self._heard |= dict.fromkeys(fresh)
        while len(self._heard) > _MOST_REMEMBERED:
            del self._heard[next(iter(self._heard))]
        for name in {burst.sound for burst in fresh}:
            own = scene.student_file and scene.student_file.parent / name
            if own and own.is_file():
                self._play_file(own)
            else:
                self.play(name)

    def play_knock(self, material: str, strength: float, frame: int) -> None:
        """As loud as it is strong. Close behind another, only a much stronger one is heard."""
        last_frame, last_strength = self._last_knock
        if not 0 <= frame - last_frame < _BETWEEN_KNOCKS or strength > 2 * last_strength:
            self._last_knock = frame, strength
            self.play(KNOCKS.get(material, "knock"), strength)

    def play(self, name: str, volume: float = 1.0) -> None:
        if name in TUNES and self._start():
            with contextlib.suppress(pygame.error):  # the device may be unplugged at any time
                if name not in self._made:
                    self._made[name] = pygame.mixer.Sound(file=_as_a_file(synthesise(TUNES[name])))
                if channel := self._made[name].play():  # all of them may be busy
                    channel.set_volume(volume)

    def _play_file(self, path: Path) -> None:
        version = f"{path} {path.stat().st_mtime_ns}"
        if self._start():
            try:
                self._made[version] = self._made.get(version) or pygame.mixer.Sound(path)
            except (pygame.error, OSError):
                message = tr("{file} cannot be read as a WAV or OGG sound.", file=quoted(path.name))
                raise UserError(message) from None
            self._made[version].play()

    def _start(self) -> bool:
        """A student's program may have started, stopped or changed the mixer at any time."""
        if self._has_device:
            try:
                if not pygame.mixer.get_init():
                    self._made = {}
                    with _hushed():
                        pygame.mixer.init(buffer=512)
                if pygame.mixer.get_init() != self._made_for:
                    self._made, self._made_for = {}, pygame.mixer.get_init()
            except (pygame.error, NotImplementedError):  # the second: a pygame with no mixer
                self._has_device = False
        return self._has_device


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """Linux's audio libraries complain straight to the terminal when they find no device."""
    with contextlib.ExitStack() as undo:
        if sys.platform == "linux":
            with contextlib.suppress(OSError):
                terminal = os.dup(2)
                undo.callback(os.close, terminal)
                undo.callback(os.dup2, terminal, 2)
                nowhere = os.open(os.devnull, os.O_WRONLY)
                undo.callback(os.close, nowhere)
                os.dup2(nowhere, 2)
        yield

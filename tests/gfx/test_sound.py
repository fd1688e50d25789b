import os
import subprocess
import sys

import pygame
import pytest

from game import Inputs
from game.gfx.sound import RATE, TUNES, Sounds, synthesise
from game.quest.boss import Boss
from game.replay.timeline import Timeline
from game.sim.setup import Setup


def test_every_sound_is_short_audible_and_ends_without_a_click():
    for notes in TUNES.values():
        samples = synthesise(notes)
        assert len(samples) < RATE and max(samples) > 2000 and abs(samples[-1]) < 50


def test_a_burst_is_heard_once_but_again_in_a_new_run(monkeypatch):
    sounds, heard, timeline = Sounds(), [], Timeline(Setup(Boss))
    monkeypatch.setattr(sounds, "play", heard.append)

    def play(frames, fire_at=0):
        for _frame in range(frames):
            timeline.step(Inputs(action=timeline.frame + 1 == fire_at))
            sounds.play_new(timeline.scene)

    play(50, fire_at=40)
    for frame in (45, 35):
        timeline.seek(frame)
        timeline.catch_up()
        sounds.play_new(timeline.scene)
    play(15)
    assert heard == ["fire"]
    timeline.restart(Setup(Boss))
    play(50, fire_at=40)
    assert heard == ["fire", "fire"]


def test_with_no_device_there_is_silence_on_the_terminal_too():
    code = "from game.gfx.sound import Sounds; s = Sounds(); s.play('gem'); s.play('hit')"
    environment = os.environ | {"SDL_AUDIODRIVER": "none-such"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_sound_lasts_as_long_whatever_a_student_does_to_the_mixer():
    sounds, seconds = Sounds(), sum(note.seconds for note in TUNES["win"])
    for start in (pygame.init, lambda: pygame.mixer.init(48000, 32, 2), lambda: None):
        pygame.mixer.quit()
        start()
        sounds.play("win")
        assert pygame.mixer.Channel(0).get_sound().get_length() == pytest.approx(seconds, abs=0.01)
    pygame.mixer.quit()


def test_a_knock_is_as_loud_as_it_is_strong_and_a_heap_makes_few(monkeypatch):
    sounds, heard = Sounds(), []
    sounds.play_knock("wood", 0.25, 1)
    assert pygame.mixer.Channel(0).get_volume() == 0.25
    pygame.mixer.quit()
    monkeypatch.setattr(sounds, "play", lambda _name, volume: heard.append(volume))
    for frame in range(60, 120):
        sounds.play_knock("wood", 0.9 if frame == 62 else 0.2, frame)
    assert 0.9 in heard and 10 <= len(heard) <= 14

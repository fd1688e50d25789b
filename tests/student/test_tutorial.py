import re
from pathlib import Path

import pygame
import pytest
from pygame.event import Event

TUTORIAL = (Path(__file__).parents[2] / "docs" / "your-own-scene.md").read_text("utf-8")
PROGRAMS = re.findall(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)


def test_the_first_steps_give_the_figures_that_are_quoted(mine, state):
    first, second, third = (mine(code, f"step{n}.py") for n, code in enumerate(PROGRAMS[:3]))
    assert state(first, "--frames", 60)["objects"]["comet"]["x"] == 40 + 3 * 60
    assert state(second, "--frames", 10, "--set", "comet.gravity=1")["objects"]["comet"]["vy"] == 10
    fall = state(third, "--frames", 40)["measures"]["fallen"]
    assert (fall["value"], fall["formula"]) == pytest.approx((164, 160))
    assert "164" in TUTORIAL and "160" in TUTORIAL


def test_a_gem_can_be_caught(mine, user, state):
    path = mine(PROGRAMS[3])
    assert list(state(path, "--frames", 50)["objects"]) == ["tray", "gem", "gem2"]
    player = user(path)
    player.wait(2)
    player.hold("Right")
    player.wait(round((player.scene.objects["gem"].getX() - 320) / 7))
    player.key(pygame.KEYUP, "Right")
    player.wait(90)
    assert player.scene.score == 1 and "1" in player.look()


def test_the_ball_stays_in_the_bowl_and_can_be_kicked(mine, user, state):
    path = mine(PROGRAMS[4])
    assert state(path, "--frames", 600)["objects"]["ball"]["y"] <= 320 - 12 + 1e-6
    player = user(path)
    player.wait(5)
    player.press("Space")
    player.wait(3)
    player.press("Esc", "J", "P")
    assert player.scene.objects["ball"].getVelY() == pytest.approx(-8 + 2 * 0.2)
    assert "line" not in player.reads()


def test_a_sandbox_that_draws_is_told_of_its_walls(mine, command):
    path = mine(PROGRAMS[4] + "    def draw(self, canvas): ...")
    assert "super().draw(canvas)" in command("run", path, "--frames", 1)[2]


def run_with_keys(command, monkeypatch, path, *keys):
    frames = [[Event(kind, key=key) for kind in (pygame.KEYDOWN, pygame.KEYUP)] for key in keys]
    monkeypatch.setattr(pygame.event, "get", iter([*frames, [Event(pygame.QUIT)]]).__next__)
    result = command(path)
    pygame.display.quit()
    pygame.mixer.quit()
    return result


def test_the_own_loop_prints_what_was_tuned(mine, command, monkeypatch):
    path = mine(next(code for code in PROGRAMS if "Lab()" in code))
    keys = pygame.K_F1, *[pygame.K_RIGHT] * 3, pygame.K_c
    assert run_with_keys(command, monkeypatch, path, *keys) == (0, "settings.gravity = 0.25\n", "")
    assert "`settings.gravity = 0.25`" in TUTORIAL


def test_the_example_loop_is_short_and_runs_only_on_its_own(command, monkeypatch, tmp_path):
    path = tmp_path / "mine.py"
    assert command("new", path, "--from", "loop")[0] == 0
    assert len(path.read_text("utf-8").splitlines()) < 45
    keys = pygame.K_F1, pygame.K_LEFT, pygame.K_UP, pygame.K_RIGHT, pygame.K_c
    printed = run_with_keys(command, monkeypatch, path, *keys)[1]
    assert printed == "dragon.divisor = 24.5\nGRAVITY = 0.06\n"
    assert "own loop" in command("run", path)[2]

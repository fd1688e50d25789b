import os

import pygame
import pytest

from game.formats import storage
from game.student import loader, starters

RULE = "self.setAccelXY(self.thrust, self.gravity)"


@pytest.fixture
def save(home):
    def write(old="", new=""):
        path = storage.write(home / "mine.py", starters.starter().replace(old, new))
        os.utime(path, (0, 0))  # as if every save fell in the same second
        return path

    return write


def test_a_save_reloads_and_keeps_the_tweaks(user, save):
    u = user(save())
    u.press("Right", "C")
    save(RULE, "self.setVelXY(self.thrust * 100, 0)")
    u.wait(20)
    assert u.scene.rocket.getVelXY() == pytest.approx((6, 0))
    assert "mVelX = 6" in u.reads()


def test_the_code_view_shows_the_source_as_it_was_loaded(user, save):
    u = user(save())
    save("setAccelXY", "somethingNew")
    u.press("C")
    assert "setAccelXY" in u.reads() and "somethingNew" not in u.reads()


@pytest.mark.parametrize(
    "mistake",
    [
        "self.setVelx(1)",
        "def (",
        "import sys; sys.exit()",
        "while True:\n            try: pass\n            except Exception: pass",
        "self.sprite = 'nothing.png'",
        "self.mX = 'left'",
    ],
)
def test_a_mistake_is_shown_the_window_lives_and_the_next_save_is_picked_up(
    user, save, monkeypatch, mistake
):
    monkeypatch.setattr(loader, "SECONDS_A_FRAME", 1 if "while" in mistake else 30)
    u = user(save())
    u.press("Right")
    save(RULE, mistake)
    u.wait(14)
    assert "mine.py" in u.reads() or "nothing.png" in u.reads()
    assert u.app.shell.problem and u.app.shell.is_running
    save()
    u.wait(14)
    assert not u.app.shell.problem and u.scene.rocket.thrust == 0.06


def test_a_file_that_is_broken_from_the_start_still_opens_a_window(user, save):
    u = user(save("class MyScene(Scene):", "class MyScene(Scene)"))
    assert "mine.py, line 20" in u.reads()
    save()
    u.wait(14)
    assert "rocket" in u.scene.objects


@pytest.mark.parametrize("name", ["mine.png", "mine.svg"])
def test_a_students_own_sprite_is_drawn(user, save, home, name):
    path = save('"ship_red"', repr(name))
    picture = pygame.Surface((8, 8), depth=24)
    picture.fill((255, 0, 255))
    pygame.image.save(picture, home / "mine.png")
    square = '<rect width="8" height="8" fill="#f0f"/>'
    storage.write(home / "mine.svg", f'<svg width="8" height="8" viewBox="0 0 8 8">{square}</svg>')
    u = user(path)
    x, y = u.pixel((40, 100))
    assert u.app.shell.screen.surface.get_at((x - 10, y - 10))[:3] == pytest.approx(
        (255, 0, 255), abs=6
    )


def test_a_students_setup_opens_over_their_scene_and_never_runs_it(user, save, home, refusal):
    u = user(save())
    u.press("Right", "Ctrl+S", "Shift+R")
    u.send(pygame.DROPFILE, file=str(home / "mine-1.toml"))
    assert u.scene.rocket.thrust == 0.06
    assert "never runs code" in refusal("run", home / "mine-1.toml")


def test_a_value_that_breaks_the_scene_can_be_left_behind(user, save):
    u = user(save(RULE, "self.setVelX(1 / self.thrust)"))
    u.press("Enter")
    u.type("0")
    u.wait(2)
    assert "divides by zero" in u.reads()
    u.press("Shift+R")
    u.wait(2)
    assert not u.app.shell.problem and u.scene.rocket.getVelX() == 20


def test_a_constant_that_the_code_changes_is_not_taken_for_a_tweak(user, save):
    u = user(save(RULE, "self.thrust *= 0.5"))
    u.wait(3)
    u.press("R")
    assert u.scene.rocket.thrust == 0.05


@pytest.mark.parametrize(
    ("right", "slip", "hint"),
    [
        ("CGameObject.update(self)", "pass", "line 13: Nothing will move"),
        ("def update", "def Update", "line 13: Update is never called. Did you mean update?"),
        (RULE, "self.setAccelY = 1", "line 15: Call it with brackets"),
        ('"ship_red"', '"ship_rad"', "line 7: There is no sprite “ship_rad”"),
        ('"px/frame")', '"px/frame", formula="frme^2")', "line 29: MyScene has no frme"),
    ],
)
def test_a_quiet_slip_gets_its_line_too(user, save, right, slip, hint):
    assert hint in user(save(right, slip)).reads()

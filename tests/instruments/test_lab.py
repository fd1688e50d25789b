import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from pygame.event import Event

from game import CDragon, CGameObject, CNave, Constant, Lab, render
from game.instruments.watched import Watched
from game.text.parsing import UserError


class Program:
    """A student's loop."""

    def __init__(self, size=(800, 500)):
        self.screen, self.lab = pygame.Surface(size), Lab()
        self.ships = [CNave(), CNave(CNave.TYPE_RED)]
        self.dragon = CDragon(self.ships[0])
        self.settings = SimpleNamespace(gravity=1, lives=3)
        for mover in (*self.ships, self.dragon):
            self.lab.watch(mover)
        self.lab.tune(self.settings, "gravity", 0, 2)
        self.lab.tune(self.settings, "lives", 1, 9)
        self.ships[0].setXY(50, 50)
        self.ships[0].setVelX(2)

    def frames(self, count=1):
        for _frame in range(count):
            if not self.lab.paused:
                self.ships[0].update()
            self.screen.fill("black")
            self.lab.draw(self.screen)
        return {w.text.replace("\u00a0", " "): w for w in self.lab._panel.screen.written}

    def press(self, *keys):
        kinds = pygame.KEYDOWN, pygame.KEYUP
        return [self.lab.handle(Event(kind, key=key)) for key in keys for kind in kinds]

    def click(self, at):
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        return [self.lab.handle(Event(kind, pos=at, button=1)) for kind in kinds]


def test_importing_it_loads_no_pygame():
    code = "import sys; from game import *; Lab, render; assert 'pygame' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


def test_closed_it_takes_only_f1_and_draws_nothing():
    program = Program()
    for _again in range(2):
        assert not any(program.press(pygame.K_SPACE, pygame.K_RIGHT) + program.click((700, 30)))
        program.frames(3)
        assert not any(pygame.image.tobytes(program.screen, "RGB")) and not program.lab.paused
        assert all(program.press(pygame.K_F1, pygame.K_SPACE))
        program.frames()
        assert all(program.press(pygame.K_F1))


def test_open_it_leaves_the_game_its_other_keys_and_clicks():
    program = Program()
    program.press(pygame.K_F1)
    program.frames()
    assert not any(program.press(pygame.K_w, pygame.K_ESCAPE) + program.click((300, 200)))
    assert not program.lab.handle(Event(pygame.QUIT))


def test_tuning_and_pasting_back(capsys):
    program = Program()
    program.press(pygame.K_F1, pygame.K_RIGHT, pygame.K_UP, pygame.K_RIGHT, pygame.K_UP)
    program.press(pygame.K_LEFT, pygame.K_c)
    assert (program.dragon.divisor, program.settings.gravity) == (4.5, 0.95)
    assert repr(program.settings.lives) == "4"
    exec(capsys.readouterr().out, {"self": (fresh := Program())})
    assert (fresh.dragon.divisor, fresh.settings) == (4.5, program.settings)
    program.press(*[pygame.K_RIGHT] * 40)
    assert program.settings.gravity == 2
    program.press(pygame.K_BACKSPACE)
    assert program.settings.gravity == 1


def test_a_typed_value_is_checked():
    program = Program()
    program.press(pygame.K_F1, pygame.K_RETURN)
    for text, divisor in (("0", 4), (",5", 0.5)):
        assert program.lab.handle(Event(pygame.TEXTINPUT, text=text))
        program.press(pygame.K_RETURN)
        assert program.dragon.divisor == divisor
        assert any("past the limit" in line for line in program.frames()) == (divisor == 4)


def test_pause_and_step_with_true_instruments():
    program = Program()
    program.frames(10)
    program.press(pygame.K_F1, pygame.K_SPACE)
    program.frames(5)
    assert program.click(program.frames()["Step"].rect.center) == [True, True]
    assert {"x 72", "v = 2 px/frame"} <= program.frames(5).keys()
    assert program.ships[0].getX() == 50 + 2 * 11


@pytest.mark.parametrize("size", [(320, 240), (400, 800), (2560, 1440)])
def test_it_fits_any_surface_and_leaves_its_clip(size):
    program = Program(size)
    program.screen.set_clip(clip := pygame.Rect(1, 1, 9, 9))
    program.press(pygame.K_F1)
    written = program.frames()
    assert "Dragon · Laziness (divisor)" in written and all(text.whole for text in written.values())
    assert program.screen.get_clip() == clip


def test_a_dead_object_is_let_go_and_a_wrong_name_is_explained():
    program = Program()
    program.dragon.die()
    program.press(pygame.K_F1)
    assert "Dragon · Laziness (divisor)" not in program.frames()
    with pytest.raises(UserError, match="Did you mean “gravity”"):
        program.lab.tune(program.settings, "gravty")


@pytest.mark.parametrize(("heading", "nose"), [(0, (115, 80)), (90, (100, 95)), (180, (85, 80))])
def test_render_centres_and_turns_a_picture(tmp_path, heading, nose):
    (picture := pygame.Surface((40, 10))).fill("blue")
    picture.fill("red", (30, 0, 10, 10))
    pygame.image.save(picture, tmp_path / "dart.png")
    dart, screen = CGameObject(), pygame.Surface((200, 200), pygame.SRCALPHA)
    dart.sprite, dart.size = "dart", 40
    dart.setXY(100, 80)
    dart.setHeading(heading)
    exec("render(dart, screen)", locals() | {"render": render, "__file__": str(tmp_path / "a.py")})
    assert screen.get_bounding_rect(128).center == pytest.approx((100, 80), abs=1)
    assert screen.get_at(nose).r > 240


def test_any_object_with_a_place_can_be_watched():
    class Rock:
        weight = Constant(2, "Weight")
        mX = mY = 0.0

    watched, rock = Watched(), Rock()
    for _twice in range(2):
        watched.watch(rock, "rock")
    for frame in 1, 2, 3:
        rock.mX, rock.mY = 5 * frame, frame**2
        watched.note_frame()
    (seen,) = watched.scene.objects.values()
    assert (seen.getXY(), seen.getVelXY(), seen.getAccelXY()) == ((15, 9), (5, 5), (0, 2))
    watched.tweak({"rock.weight": 3})
    rock.mIsDead = True
    watched.note_frame()
    assert rock.weight == 3 and not watched.scene.objects and not watched.dials

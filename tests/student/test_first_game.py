import os
import subprocess
import sys
import wave
from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import METRES, CBody, CCar, CGameObject, CVector, Inputs, Scene
from game.gfx.keyboard import SCANCODES
from game.gfx.sound import Sounds
from game.sim.inputs import KEYS, MOUSE_BUTTONS
from game.student.loader import load_file
from game.text.language import set_language
from game.text.phrases import tr

LOGS = "self.log.append((inputs.pressed({key!r}), inputs.is_down({key!r})))"


def logging(scene_file, user, key):
    student = user(scene_file(LOGS.format(key=key), "self.log = []"), size=(900, 500))
    student.wait(1)
    return student


def test_every_key_that_can_be_named_can_be_pressed():
    assert set(KEYS) - set(SCANCODES) == {"Shift", "Ctrl", "Alt", *MOUSE_BUTTONS}


@pytest.mark.parametrize("key", ["Space", "R", "Tab", "Left", ",", "F1"])
def test_a_claimed_key_goes_to_the_scene_alone_and_is_recorded(scene_file, user, key):
    student = logging(scene_file, user, key)
    student.hold(key)
    student.wait(2)
    student.key(pygame.KEYUP, key)
    student.wait(1)
    student.press(key)  # down and up between two frames
    student.wait(2)
    log = [(0, 0), (1, 1), (0, 1), (0, 0), (1, 1), (0, 0)]
    assert student.scene.log == log
    student.press("Esc", "J")
    assert student.scene.log == log[:-1]


def test_esc_leads_to_the_labs_keys_and_back(scene_file, user):
    student = logging(scene_file, user, "Space")
    assert "Esc pause, for the usual keys" in student.reads()
    student.press("Esc")
    assert student.app.playback.paused
    student.press("Space")
    student.wait(1)
    assert student.scene.log == [(0, 0), (0, 0)]
    student.press("H", "Esc")
    assert not student.app.shell.overlay and not student.app.playback.paused


@pytest.mark.parametrize(("button", "name"), list(enumerate(MOUSE_BUTTONS, 1)))
def test_a_claimed_button_works_over_the_world_and_not_the_toolbar(scene_file, user, button, name):
    student = logging(scene_file, user, name)
    student.point(at := student.pixel((0, 0)))  # over the ball, which it must not pick up
    student.send(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
    student.wait(2)
    student.send(pygame.MOUSEBUTTONUP, pos=at, button=button)
    student.click("Trails")
    student.wait(1)
    assert student.scene.log[1:] == [(1, 1), (0, 1), (0, 0)]
    assert student.app.playback.shows("trails")


def test_inputs_compare_as_they_did():
    asked = Inputs(None, None, CVector(1, 0), True, "ball")
    assert not asked.is_down("a")
    assert {asked} == {Inputs(steer=CVector(1, 0), action=True, chosen="ball")}


def placed(x, y, size=None, box=None):
    mover = CGameObject()
    mover.setXY(x, y)
    mover.size = size or 0
    if box:
        mover.setBox(*box)
    return mover


def test_touching_at_sides_and_corners():
    box = placed(0, 0, box=(20, 10))
    assert placed(0, 0, 4).touches(placed(3, 4, 6)) and not placed(0, 0, 4).touches(placed(3, 4, 5))
    assert box.touches(placed(13, 9, 10)) and not box.touches(placed(14, 9, 10))
    assert box.touches(placed(12, 7, box=(4, 4))) and not box.touches(placed(0, 8, box=(4, 4)))
    assert box.touches(placed(1, 1, 1)) and not box.touches(box)


@given(*[st.integers(-30, 30)] * 2, *[st.integers(1, 15)] * 4)
def test_boxes_touch_as_pygames_rectangles_do(x, y, w, h, v, u):
    theirs = pygame.Rect(-w, -h, 2 * w + 1, 2 * h + 1).colliderect(
        x - v, y - u, 2 * v + 1, 2 * u + 1
    )
    assert placed(0, 0, box=(2 * w, 2 * h)).touches(placed(x, y, box=(2 * v, 2 * u))) == theirs


def test_setters_take_a_vector_even_where_they_are_overridden():
    car, body = CCar(), CBody()
    car.setXY(CVector(3, 4))
    body.setVelXY((1, 2))
    body.setAccelXY(accelX=5, accelY=6)
    body.setForceXY(pygame.Vector2(7, 8))
    assert (car.getXY(), body.getVelXY()) == ((3, 4), (1, 2))
    assert (body.getAccelXY(), body.mForce) == ((5, 6), (7, 8))


def test_a_nameless_object_never_takes_anothers_name():
    scene = Scene()
    scene.add("car2", CCar())
    scene.add(CCar()).die()
    scene.advance()
    scene.add(scene.add(CCar()))
    assert list(scene.objects) == ["car2", "car3"]


def test_shapes_have_their_rgb_and_text_stays_as_the_view_moves(scene_file, user):
    drawing = """\
def view(self): return View(self.frame * 9, 0, self.frame * 9 + 640, 360)
def draw(self, canvas):
    canvas.rect((100, 100), 60, 20, (1, 2, 3))
    canvas.disc((400, 200), 120, [200, 100, 50])
    canvas.screen_text((0.5, 0.1), "Score", (250, 250, 0))"""
    setup = "self.ball.setBox(30, 8)\nself.ball.setXY(150, 300)\nself.ball.color = (9, 8, 7)"
    student = user(scene_file(setup=setup, scene=drawing))
    before = student.find("Score")
    student.wait(5)
    assert student.find("Score") == before
    colors = {(158, 118): (1, 2, 3), (510, 200): (200, 100, 50), (163, 302): (9, 8, 7)}
    for point, color in colors.items():
        assert student.app.shell.screen.surface.get_at(student.pixel(point))[:3] == color


def test_a_wrong_colour_is_explained(scene_file, marked, user):
    path = scene_file(scene="def draw(self, canvas):\n    canvas.dot((1, 1), (300, 0, 0)) #!")
    assert marked(path) in (problem := user(path).app.shell.problem) and "0 to 255" in problem


def test_a_view_in_metres_starts_small_and_keeps_the_flight(scene_file, user):
    class Throw(Scene):
        units = METRES

        def setup(self):
            self.add(CBody()).setVelXY(30, 0)

    scene = Throw()
    assert scene.view()[:4] == (-1, -1, 15, 8)
    for _frame in range(60):
        scene.advance()
    scene.objects["body"].setX(0)
    assert scene.view().max_x == pytest.approx(31)
    world = user(scene_file(scene="units = METRES")).app.stage.world
    assert world.mouse.figures[0].width / world.camera.scale == pytest.approx(0.7, abs=0.02)


def test_a_students_own_sound_is_played(scene_file, tmp_path):
    with wave.open(str(tmp_path / "boom.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(b"\0\x10" * 22050)
    scene = load_file(scene_file("self.make_sound('boom.wav')")).scene()
    scene.advance()
    Sounds().play_new(scene)
    playing = [pygame.mixer.Channel(n).get_sound() for n in range(8)]
    assert pytest.approx(1, abs=0.01) in [sound.get_length() for sound in playing if sound]


def test_convert_works_under_run_with_no_display(scene_file):
    path = scene_file(top="import pygame\npygame.Surface((4, 4)).convert_alpha()")
    plain = {k: v for k, v in os.environ.items() if not k.startswith(("SDL", "DISPLAY", "PYGAME"))}
    words = [sys.executable, Path(__file__).parents[2] / "main.py", "run", path, "--frames", "1"]
    done = subprocess.run(words, env=plain, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"mine")


def test_a_kinds_picture_is_found_beside_the_scene(scene_file, user, tmp_path):
    pygame.image.save(pygame.Surface((8, 8)), tmp_path / "rock.png")
    student = user(scene_file(scene="kinds = {'rock': Kind('Rock', 'rock.png')}"))
    assert student.app.shell.problem == ""
    assert "Rock" in [zone.tip for zone in student.app.shell.screen.zones]


def test_a_files_name_is_not_translated(scene_file, user):
    set_language("es")
    assert tr("Speed") != "Speed"
    assert user(scene_file(name="Speed.py"), language="es").app.mode.header()[0] == "Speed"


def test_a_key_is_claimed_before_its_line_runs_and_resuming_is_no_press(scene_file, user):
    update = "if self.frame > 2 and inputs.pressed('Space'):\n    self.jumps += 1"
    student = user(scene_file(update, "self.jumps = 0"))
    student.press("Space")
    student.wait(5)
    student.press("Esc")
    student.hold("Space")
    student.wait(5)
    assert (student.app.playback.paused, student.scene.jumps) == (False, 0)


def test_a_scene_with_sounds_says_how_to_hear_them(scene_file, user):
    student = user(scene_file("self.make_sound('gem')"))
    student.wait(12)
    assert "F7 turn the sound on" in student.reads()

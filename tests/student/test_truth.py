"""Rewind and prediction are true, or they are off and the line to change is named."""

import os

import pygame
import pytest


def positions(student, frames):
    seen = {}
    for _frame in range(frames):
        student.wait(1)
        seen[student.scene.frame] = student.scene.ball.getXY()
    return seen


@pytest.mark.parametrize(
    ("top", "chance"),
    [("import random", "random.random()"), ("from random import gauss", "gauss(0, 1)")],
)
def test_the_random_module_is_foreseen_and_rewound(scene_file, user, top, chance):
    draws = f"def draw(self, canvas):\n    {chance}"
    student = user(scene_file(top=top, update=f"self.ball.setVelX({chance})", scene=draws))
    student.press("P")
    student.look()
    foreseen = {frame: at[:2] for frame, at in student.app.stage.world.prediction.path.items()}
    seen = positions(student, 50)
    assert seen.items() <= foreseen.items()
    for frame in (49, 17, 31):
        student.app.playback.seek(frame)
        student.look()
        assert student.scene.ball.getXY() == seen[frame]


def test_a_seeded_run_is_the_same_in_the_window_with_prediction_on(scene_file, user, state):
    path = scene_file("self.ball.setVelX(random.random())", "random.seed(4)", "import random")
    student = user(path)
    student.press("P", "C")
    assert positions(student, 20)[20].x == state(path, "--frames", 20)["objects"]["ball"]["x"]


COUNTERS = [
    {"top": "n = 0", "update": "global n\nn += 1 #!\nself.ball.setX(n)"},
    {"top": "seen = []", "update": "seen.append(1) #!\nself.ball.setX(len(seen))"},
    {"top": "s = {'a': [0]}", "update": "s['a'][0] += 1 #!\nself.ball.setX(s['a'][0])"},
    {"ball": "n = 0", "update": "CBall.n += 1 #!\nself.ball.setX(CBall.n)"},
    {"scene": "shots = []", "update": "self.shots.append(1) #!\nself.ball.setX(len(self.shots))"},
    {"top": "class S: n = 0\ns = S()", "update": "s.n += 1 #!\nself.ball.setX(s.n)"},
    {"top": "import helper", "update": "helper.n += 1 #!\nself.ball.setX(helper.n)"},
    {"top": "import itertools\nn = itertools.count(1)", "update": "self.ball.setX(next(n)) #!"},
    {"top": "import pygame\nr = pygame.Rect(0, 0, 1, 1)",
     "update": "r.x += 1 #!\nself.ball.setX(r.x)"},
]  # fmt: skip


@pytest.mark.parametrize("parts", COUNTERS)
def test_what_is_kept_outside_is_named_and_never_changed_by_looking(
    scene_file, mine, marked, user, parts
):
    mine("n = 0", "helper.py")
    student = user(path := scene_file(**parts), size=(900, 500))
    student.press("P", "C")
    student.look()
    assert positions(student, 9)[9].x == 9
    student.press("J")
    assert student.scene.frame == 9 and not student.app.stage.world.prediction.path
    assert f"{marked(path)} Rewind and prediction are off." in student.reads()


@pytest.mark.parametrize(
    ("top", "call", "advice"),
    [
        ("import pygame as pg", "pg.key.get_pressed()", "inputs.is_down"),
        ("from pygame import mouse", "mouse.get_pos()", "inputs.pointer"),
        ("from time import time", "time()", "self.time"),
        ("import os", "open(os.devnull, 'a').close()", "change a file"),
    ],
)
def test_what_a_replay_cannot_repeat_is_named(scene_file, marked, user, top, call, advice):
    path = scene_file(top=top, update=f"if self.frame > 999:\n    {call} #!")
    problem = user(path).app.playback.timeline.copy_problem
    assert marked(path) in problem and advice in problem


def test_any_other_replay_that_differs_is_not_shown(scene_file, user):
    top = (
        "def counter(n=0):\n    def more():\n        nonlocal n\n        n += 1\n        return n\n"
    )
    path = scene_file("self.ball.setX(more())", top=top + "    return more\nmore = counter()")
    student = user(path)
    student.wait(9)
    student.press("J")
    assert "moved differently in a replay" in student.reads()
    assert (student.scene.frame, student.scene.ball.getX()) == (9, 9)


def test_a_table_that_is_only_read_leaves_rewind_on(scene_file, user):
    student = user(scene_file("self.ball.setVelX(LEVEL[0][1])", top="LEVEL = [[1, 2]]"))
    student.wait(9)
    student.press("J")
    assert student.scene.ball.getX() == 16


def test_only_what_really_happens_is_printed(scene_file, user, capsys):
    student = user(scene_file("print(self.frame)"))
    student.press("P", "C")
    student.wait(3)
    student.press("J")
    student.look()
    assert capsys.readouterr().out == "1\n2\n3\n"


def test_an_error_that_is_only_foreseen_ends_the_prediction_and_not_the_run(scene_file, user):
    student = user(scene_file("if self.frame == 9:\n    raise SystemExit"))
    student.press("P")
    student.wait(3)
    assert (student.app.shell.problem, max(student.app.stage.world.prediction.path)) == ("", 8)


def test_the_code_view_follows_helpers_and_acceleration_at(mine, user):
    path = mine("""\
from game import CBody
def stiffness():
    return 4
class CBob(CBody):
    def update(self):
        self.steer()
        CBody.update(self)
    def steer(self):
        self.setVelY(7)
    def accelerationAt(self, position, velocity):
        return position * -stiffness()
""")
    student = user(path)
    student.press("Space", "C")
    student.look()
    listings = {listing.title: listing for listing in student.app.stage.watch.listings}
    assert {"CBob.update", "CBob.accelerationAt", "stiffness"} <= listings.keys()
    assert listings["CBob.steer"].values == {9: "mVelY = 7"}


def test_a_hidden_sprite_keeps_its_trail_and_graph(scene_file, user):
    student = user(scene_file("self.ball.setVelX(2)", ball="sprite = ''"))
    student.press("G")
    student.wait(9)
    assert "x 18" in student.look()
    [trail] = student.app.playback.timeline.recording.strokes("ball", 0, 9, 100)
    assert [motion[0] for _frame, motion in trail] == list(range(0, 20, 2))


def test_saving_an_imported_file_reloads(scene_file, mine, user):
    mine("SPEED = 1", "helper.py")
    student = user(scene_file("self.ball.setVelX(SPEED)", top="from helper import SPEED"))
    for text, speed in (("SPEED = 2", 2), ("SPEED = (", None), ("SPEED = 3", 3)):
        mine(text, "helper.py")
        student.wait(14)
        assert student.scene.ball.getVelX() == speed if speed else "helper.py" in student.reads()


def test_saving_a_picture_reloads(scene_file, user, tmp_path):
    student = user(scene_file(setup="self.ball.setXY(200, 200)", ball="sprite = 'my' + 'rock'"))
    assert "no sprite" in student.app.shell.problem
    student.wait(12)
    for stamp, color in enumerate([(255, 0, 0), (0, 0, 255)], 1):
        (picture := pygame.Surface((32, 32))).fill(color)
        pygame.image.save(picture, tmp_path / "myrock.png")
        for saved in (tmp_path, tmp_path / "myrock.png"):
            os.utime(saved, (stamp, stamp))
        for _turn in range(2):
            student.wait(12)
            student.look()
        assert student.app.shell.screen.surface.get_at(student.pixel((200, 200)))[:3] == color


def test_a_restart_starts_the_globals_again(scene_file, user):
    student = user(scene_file(**COUNTERS[0]))
    student.wait(5)
    student.press("R")
    assert positions(student, 2)[2].x == 2


def test_a_csv_shows_the_run_once_even_with_a_global(scene_file, command):
    parts = COUNTERS[0] | {"setup": "print('hello')"}
    _code, out, err = command("run", scene_file(**parts), "--frames", 2, "--format", "csv")
    assert ([row.split(",")[2] for row in out.split()[-3:]], err) == (
        ["0.0", "1.0", "2.0"],
        "hello\n",
    )

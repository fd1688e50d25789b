import random
import re
import sys

import pytest

from game.scenes import all_scenes
from game.student import loader

MOVER = """\
from game import CGameObject

class CBall(CGameObject):
    def update(self):
        self.setVelX(2)
        CGameObject.update(self)
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_lone_mover_gets_an_empty_world_however_it_was_saved(mine, state, encoding):
    text = ("# м'яч\n" + MOVER).replace("\n", "\r\n")
    ball = state(mine(text, encoding=encoding), "--frames", 10)["objects"]["ball"]
    assert (ball["x"], ball["vx"]) == (80 + 20, 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("self.setVelx(2)", "setVelx. Did you mean setVelX?"),
        ("setVelX(2)", "self.setVelX"),
        ("CVector(1, 2)", "from game import CVector"),
        ("self.setVelX(2", "cannot read"),
        ("self.setVelX(1 / 0)", "divides by zero"),
        ("self.update()", "calls itself"),
        ("raise SystemExit(1)", "exit()"),
        ("input()", "freeze"),
        ("while True: pass", "endless loop"),
        ("from game import CNav", "CNave"),
    ],
)
def test_a_mistake_gets_its_file_line_and_cause(mine, refusal, monkeypatch, line, words):
    monkeypatch.setattr(loader, "SECONDS_A_FRAME", 0.2)
    message = refusal("run", mine(MOVER.replace("self.setVelX(2)", line)))
    assert words in message
    assert re.search(r"mine\.py, line [45]" if "while" in line else r"mine\.py, line 5", message)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MOVER + "    def __init__(self):\n        self.size = 9\n", "CGameObject.__init__(self)"),
        (MOVER.replace("update(self):", "update():"), "first parameter is self"),
        (MOVER.replace("        CGame", "      CGame"), "line 6: The indentation"),
        ("from game import Scene\nclass S(Scene):\n    def update(self): ...\n", "(self, inputs)"),
        ("print('hello')", "no Scene or CGameObject"),
    ],
)
def test_mistakes_of_structure(mine, refusal, text, words):
    assert words in refusal("run", mine(text))


def test_a_file_called_random_py_hides_nothing(mine, state):
    path = mine("import random\nassert random.randint(1, 1) == 1\n" + MOVER, "random.py")
    assert state(path, "--frames", 1)["objects"]["ball"]["vx"] == 2
    assert sys.modules["random"] is random


@pytest.mark.parametrize("clash", ["game.py", "game/ship.py"])
def test_a_students_own_game_module_is_explained(mine, refusal, tmp_path, clash):
    (tmp_path / clash).parent.mkdir(exist_ok=True)
    mine("", clash)
    assert "clashes" in refusal("run", mine(MOVER))


def test_a_students_print_stays_out_of_the_result(mine, command):
    _code, out, err = command("run", mine(MOVER + "print('hello')"), "--format", "json")
    assert out.startswith("{") and err == "hello\n"


@pytest.mark.parametrize("language", ["en", "es", "uk", "ru"])
def test_the_starter_is_short_and_runs(command, state, tmp_path, language):
    path = tmp_path / "mine.py"
    assert command("new", path, "--lang", language)[0] == 0
    assert len(path.read_text("utf-8").splitlines()) <= 33
    rocket = state(path, "--frames", 10, "--set", "rocket.thrust=1")["objects"]["rocket"]
    assert rocket["x"] == 40 + 55


def test_new_never_replaces_a_file(mine, refusal):
    path = mine("my work")
    assert "already exists" in refusal("new", path)
    assert path.read_text() == "my work"


@pytest.mark.parametrize("name", [name for name in all_scenes() if name != "sandbox"])
def test_a_copy_of_any_scene_runs_like_it_with_its_rule_in_view(command, state, tmp_path, name):
    path = tmp_path / "copy.py"
    assert command("new", path, "--from", name)[0] == 0
    text = path.read_text("utf-8")
    assert re.search(r"def update\(self\)", text) and "from game." not in text
    for bug in [[], *(["--set", f"bug={bug.name}"] for bug in all_scenes()[name].bugs)]:
        assert state(path, "--frames", 40, *bug) == state(name, "--frames", 40, *bug) | {
            "scene": "copy"
        }


def test_a_value_changed_in_the_file_wins_over_its_tweak(user, scene_file):
    u = user(scene_file(scene="a = Constant(1)\nb = Constant(1)"))
    u.app.playback.tweak({"a": 5.0, "b": 5.0})
    scene_file(scene="a = Constant(2)\nb = Constant(1)")
    u.wait(30)
    assert (u.scene.a, u.scene.b) == (2, 5)

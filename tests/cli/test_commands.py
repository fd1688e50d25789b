import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game.quest import LEVELS

MAIN = Path(__file__).parents[2] / "main.py"


def in_a_process(*words, hiding="", **environment):
    """`hiding` names packages to make unimportable."""
    code = f"import sys, runpy; sys.modules.update(dict.fromkeys({hiding.split()}));"
    code += f"sys.path.insert(0, {str(MAIN.parent)!r});"
    code += f"runpy.run_path({str(MAIN)!r}, run_name='__main__')"
    environment = {k: v for k, v in (os.environ | environment).items() if v}
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, words)],
        capture_output=True,
        env=environment,
        timeout=60,
    )


def test_run_prints_the_state_in_full(state):
    found = state("jump", "--frames", 120)
    assert (found["scene"], found["frame"]) == ("jump", 120)
    assert found["constants"]["integrator"] == "half_step"
    assert found["objects"]["jumper"].keys() == {"x", "y", "vx", "vy", "heading"}
    assert found["measures"]["apex"] == {
        "value": pytest.approx(156.25),
        "formula": 156.25,
        "unit": "u",
    }


def test_what_has_not_happened_or_has_no_formula_is_null(state):
    measures = state("projectile", "--frames", 1, "--set", "drag=0,1")["measures"]
    assert measures["range"] == {"value": None, "formula": None, "unit": "m"}


def test_run_steps_600_frames_unless_told_and_3d_has_z(state):
    found = state("leap")
    assert found["frame"] == 600
    assert all({"z", "vz"} <= mover.keys() for mover in found["objects"].values())


def test_the_pointer_may_be_negative(state):
    master = state("dragon", "--pointer", "-20,−5.5")["objects"]["master"]
    assert (master["x"], master["y"]) == pytest.approx((-20, -5.5))


def test_the_text_shows_the_formula_with_its_numbers(command):
    assert "apex = 156.25 u   [500² / (2 · 800) = 156.25 u]" in command("run", "jump")[1]


def test_list_gives_hard_limits_and_choices(command):
    scenes = {scene["name"]: scene for scene in json.loads(command("list", "--json")[1])}
    constants = {constant["name"]: constant for constant in scenes["dragon"]["constants"]}
    assert constants["divisor"] == {
        "name": "divisor",
        "default": 4,
        "unit": "",
        "min": 0.01,
        "max": 1e6,
    }
    assert constants["walk"]["choices"] == ["follow", "click"]
    assert {"playground", "tower", "atwood"} <= scenes.keys()
    listed = command("list")[1]
    assert all(f"{name}: " in listed for name in scenes)
    assert max(map(len, listed.splitlines())) <= 80
    playground = listed.split("\n\n")[0]
    assert "\n    platinum, gold, red: speed, settling, " in playground
    for constant in scenes["playground"]["constants"]:
        assert all(part in playground for part in constant["name"].split(".", 1))


@pytest.mark.parametrize(
    ("language", "separator", "number"),
    [("en", ",", "0.1"), ("es", ";", "0,1"), ("uk", ";", "0,1")],
)
def test_csv_suits_the_languages_spreadsheet(command, language, separator, number):
    out = command("run", "acceleration", "--frames", 3, "--format", "csv", "--lang", language)[1]
    rows = list(csv.DictReader(io.StringIO(out), delimiter=separator))
    assert [row["frame"] for row in rows] == ["0", "1", "2", "3"]
    assert rows[1]["platinum vx (px/frame)"] == number
    assert out.isascii()


def test_text_in_a_csv_stays_text(command, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        "from game import *\nclass S(Scene):\n    def setup(self):\n"
        "        self.add('=1+1', CNave())\n        self.add('їжак', CNave())\n",
        "utf-8",
    )
    out = command("run", path, "--frames", 0, "--format", "csv")[1]
    assert out.startswith("\ufeff") and ",'=1+1 x (px)," in out and ",=" not in out


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("run projectle", "“projectile”"),
        ("rnu jump", "“run”"),
        ("run", "needs TARGET"),
        ("lst", "“list”"),
        ("run jump --set gravty=1", "“gravity”"),
        ("run jump --set gravity", "NAME=VALUE"),
        ("run jump --set gravity=inf", "“inf”"),
        ("run jump --set integrator=rk5", "“rk4”"),
        ("run diagonal --set normalize=maybe", "“maybe”"),
        ("run jump --frames -1", "“-1”"),
        ("run jump --frames", "needs a value"),
        ("run jump --frmes 3", "“--frames”"),
        ("run jump --format jsn", "“json”"),
        ("run jump --pointer 3", "X,Y"),
        ("run jump --lang fr", "“fr”"),
        ("run nowhere.toml", "no such file"),
        ("run notes.docx", ".toml"),
        ("shot jump", "--out"),
        ("shot jump --out a.bmp", ".png"),
        ("shot jump --out a.png --size 3x3", "640x480"),
        ("shot jump --out a.png --show grph", "“graph”"),
        ("--theme drak", "“dark”"),
        ("new mine.txt", ".py"),
        ("new mine.py --from dragn", "“dragon”"),
        (f"quest {len(LEVELS) + 1}", f"1 to {len(LEVELS)}"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(refusal, words, expected):
    message = refusal(*words.split())
    assert expected in message and message.count("\n") == 1


def test_help_and_version(command):
    assert command("--version")[:2] == (0, "Motion Lab 0.1.0\n")
    assert all(name in command("--help")[1] for name in ("worksheet", "quest", "--projector"))
    assert "--pointer" in command("run", "--help")[1]


def test_shot_makes_a_png_of_the_size_and_theme_and_replaces_the_old_one(command, home):
    path = home / "a.png"
    for theme, is_dark in (("dark", True), ("light", False)):
        assert (
            command("shot", "circle", "--out", path, "--size", "800x600", "--theme", theme)[0] == 0
        )
        with Image.open(path) as picture:
            assert picture.size == (800, 600)
            assert (picture.convert("L").resize((1, 1)).getpixel((0, 0)) < 80) == is_dark


def test_shot_makes_a_gif_that_lasts_as_long_as_the_run(command, home):
    assert (
        command("shot", "circle", "--out", home / "a.gif", "--frames", 30, "--size", "640x480")[0]
        == 0
    )
    with Image.open(home / "a.gif") as animation:
        assert (animation.n_frames, animation.info["duration"]) == (11, 50)


def test_with_no_pygame_run_works_and_the_window_names_the_way_out():
    assert json.loads(in_a_process("run", "jump", "--format", "json", hiding="pygame").stdout)
    window = in_a_process(hiding="pygame")
    assert window.returncode == 2 and b"run.py" in window.stderr


def test_with_pygame_alone_it_draws_and_a_feature_names_its_package(home):
    hiding = "numpy PIL pygments tomlkit pymupdf_fonts openpyxl"
    shot = in_a_process(
        "shot", "swarm", "--show", "all", "--frames", 5, "--out", home / "a.png", hiding=hiding
    )
    assert (shot.returncode, shot.stderr) == (0, b"")
    assert b"Pillow" in in_a_process("shot", "jump", "--out", home / "a.gif", hiding=hiding).stderr
    homework = (
        "worksheet",
        MAIN.parent / "assets/decks/2-jumps.toml",
        "--out",
        home,
        "--names",
        home / "class.xlsx",
    )
    assert b"pip install openpyxl" in in_a_process(*homework, hiding=hiding).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_missing_display_gets_the_way_out():
    window = in_a_process(DISPLAY="", WAYLAND_DISPLAY="", SDL_VIDEODRIVER="")
    assert (window.returncode, window.stdout) == (2, b"")
    assert b"No display" in window.stderr and window.stderr.count(b"\n") == 1


def test_a_legacy_code_page_gets_no_traceback():
    done = in_a_process("run", "projectile", "--lang", "uk", PYTHONIOENCODING="cp437")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"b_x = -2" in in_a_process("run", "vectors", PYTHONIOENCODING="ascii").stdout


def test_a_closed_pipe_gets_no_traceback_from_any_folder(tmp_path):
    command = [sys.executable, MAIN, "run", "playground", "--format", "csv"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=tmp_path
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_importing_game_loads_no_pygame_or_numpy():
    code = "import sys, game; sys.exit('pygame' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=MAIN.parent).returncode == 0

"""What differs between computers: how a command is spelled, the streams, and the ways to start."""

import errno
import io
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pygame import DROPFILE

from game.cli import main
from game.engine import compiler
from game.text.command_line import our_command

ROOT = Path(__file__).parents[2]


def in_a_shell(line, folder):
    return subprocess.run(line, shell=True, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("name", ["my scene.py", "-a&b's.py"])
def test_the_command_that_is_printed_runs_that_file(command, monkeypatch, tmp_path, name):
    monkeypatch.chdir(tmp_path)
    printed = command("new", f"./{name}")[1].partition("run: ")[2].strip()
    done = in_a_shell(printed.replace(our_command(), our_command("run"), 1), tmp_path)
    assert (done.returncode, done.stderr) == (0, "") and "frame 600" in done.stdout


def test_the_way_to_help_is_a_command_that_works(refusal):
    assert "--frames" in in_a_shell(refusal("run").partition("See: ")[2].strip(), None).stdout


def test_pygame_does_not_greet_among_the_results(monkeypatch, tmp_path):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)
    monkeypatch.chdir(tmp_path)
    line = our_command("shot", "circle", "--frames", "0", "--out", "a.png")
    assert in_a_shell(line, tmp_path).stdout == "a.png\n"


def test_a_portable_program_names_itself(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "MotionLab"))
    assert our_command(Path("a.py")) == f".{os.sep}MotionLab a.py"


def test_redirected_output_keeps_every_alphabet(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", file := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["list", "--lang", "ru"]) == 0
    assert "Константы" in file.buffer.getvalue().decode()


@pytest.mark.parametrize("words", ["list", "--help", "run mine.py --format csv"])
def test_a_pipe_closed_as_on_windows_is_no_error(command, capsys, monkeypatch, tmp_path, words):
    class Closed(io.StringIO):
        def flush(self, *text):
            raise OSError(errno.EINVAL, "Invalid argument")

        write = flush

    monkeypatch.chdir(tmp_path)
    command("new", "mine.py")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        assert main(words.split()) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("language", "speed"), [("en", 1250), ("es", 1.25), ("uk", 1.25)])
def test_a_comma_that_is_typed_follows_the_windows_language(user, language, speed):
    u = user("jump")
    u.app.shell.change_settings(language=language)
    u.press("Enter")
    u.type("1,250")
    assert u.scene.speed == speed


def test_a_doubtful_comma_in_a_file_or_a_command_is_refused(refusal, user, tmp_path):
    (path := tmp_path / "a.toml").write_text('scene = "jump"\n[constants]\nspeed = "1,250"')
    for words in ([path], ["jump", "--set", "speed=1,250"]):
        assert "Write 1.25 or 1250." in refusal("run", *words)
    u = user("jump")
    u.send(DROPFILE, file=str(path))
    assert "Write 1.25 or 1250." in u.reads() and u.scene.speed == 500
    path.write_text('scene = "jump"\n[constants]\nspeed = 1,000')
    assert "Write 1 or 1000." in refusal("run", path)


def test_settings_spoilt_while_it_runs_are_set_aside_with_a_word(user, home):
    u = user("circle")
    home.mkdir(parents=True, exist_ok=True)
    (home / "settings.toml").write_text('them = "light"')
    u.press("F3")
    assert "“theme”" in u.reads() and "settings-damaged-1.txt" in u.reads()


@pytest.fixture
def launcher(tmp_path):
    """run.py's names, from a copy in a folder of its own."""
    (tmp_path / "requirements.txt").write_text("")
    return runpy.run_path(shutil.copy(ROOT / "run.py", tmp_path))


def test_setting_up_shows_its_work_in_a_shell_that_is_no_file(launcher, monkeypatch):
    monkeypatch.setattr(sys, "stderr", shell := io.StringIO())  # as in IDLE
    assert launcher["succeeds"](sys.executable, "-c", "print('Привіт')")
    assert shell.getvalue() == "Привіт\n"


def test_a_folder_that_cannot_be_set_up_gets_no_advice_about_apt(launcher, monkeypatch):
    monkeypatch.setitem(launcher["set_up"].__globals__, "succeeds", lambda *words, **how: False)
    with pytest.raises(SystemExit, match="where you can write"):
        launcher["set_up"]()


def test_the_file_to_double_click_starts_run_py_from_any_folder(tmp_path):
    (clone := tmp_path / "a clone").mkdir()
    (clone / "run.py").write_text("import sys; print(sys.argv[1:])")
    file = shutil.copy(ROOT / f"MotionLab.{'bat' if os.name == 'nt' else 'command'}", clone)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run([file, "a b.toml"], capture_output=True, env=os.environ | {"PATH": path})
    assert done.stdout.strip() == b"['a b.toml']"


def test_json_has_no_minus_zero(command):
    assert "-0.0" not in command("run", "jump", "--set", "speed=-0", "--format", "json")[1]


def test_setting_up_goes_on_without_numba(launcher, monkeypatch):
    launcher["REQUIREMENTS"].write_bytes((ROOT / "requirements.txt").read_bytes())
    asked = []

    def pip(*words):
        asked.append(" ".join(map(str, words)))
        return "-r" not in words

    monkeypatch.setitem(launcher["set_up"].__globals__, "succeeds", pip)
    assert launcher["install_packages"]()
    assert "pygame-ce" in asked[1] and "numba" not in asked[1]


@pytest.fixture
def caches(tmp_path, monkeypatch):
    monkeypatch.delenv("MOTIONLAB_ENGINE")
    monkeypatch.setattr(compiler, "has_numba", lambda: True)
    monkeypatch.setattr(compiler, "cache_folder", lambda: tmp_path / f"engine-{'0' * 16}")
    return tmp_path


def test_compiling_is_done_once_and_clears_out_unused_caches(caches, monkeypatch, command):
    monkeypatch.setattr(compiler, "load", (compiler.cache_folder() / "ready").touch)
    old, recent, other = (caches / f"engine-{end}" for end in ("1" * 16, "2" * 16, "notes"))
    for folder in old, recent, other:
        folder.mkdir()
    for folder in old, other:
        os.utime(folder, (0, 0))
    assert "Compiling" in command(compiler.COMPILE_FLAG)[1]
    assert (old.exists(), recent.exists(), other.exists()) == (False, True, True)
    assert command(compiler.COMPILE_FLAG) == (0, "", "")


def test_a_compile_that_fails_is_not_fatal_nor_waited_for_again(caches, monkeypatch, command):
    monkeypatch.setattr(compiler, "load", lambda: 1 / 0)
    code, out, _err = command(compiler.COMPILE_FLAG)
    assert code == 0 and "could not be compiled" in out
    assert command(compiler.COMPILE_FLAG) == (0, "", "")


@pytest.mark.parametrize(("wanted", "is_set_up"), [("pytest>=1", True), ("not-here", False)])
def test_the_check_needs_every_package_but_numba(launcher, wanted, is_set_up):
    (file := launcher["REQUIREMENTS"]).write_text(f"numba-too\n--only-binary=numba\n{wanted}\n")
    assert launcher["succeeds"](sys.executable, "-c", launcher["CHECK"], file) == is_set_up

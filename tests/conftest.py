import json
import os

import pytest
from hypothesis import settings

from game.cli import main
from game.engine import compiler
from game.text.language import set_language
from tests.user import User

os.environ |= {
    "MOTIONLAB_STRICT": "1",
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_FRAMEBUFFER_ACCELERATION": "0",
    "LANGUAGE": "en",
    "LC_ALL": "C.UTF-8",  # no region
}
os.environ.setdefault("MOTIONLAB_ENGINE", "plain")
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test saves into a folder of its own, and starts in English."""
    folder = tmp_path / "Учні" / "José 1"
    monkeypatch.setenv("MOTIONLAB_HOME", str(folder))
    set_language("en")
    yield folder
    set_language("en")


@pytest.fixture
def quickly(monkeypatch):
    """The compiled engine gives the same bits."""
    if compiler.has_numba():
        monkeypatch.setenv("MOTIONLAB_ENGINE", "compiled")


@pytest.fixture
def user():
    return User


@pytest.fixture
def command(capsys):
    """Runs the command line, and returns its exit code, its output and its errors."""

    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return (code, *capsys.readouterr())

    return run


@pytest.fixture
def state(command):
    """The JSON that `run` prints."""

    def run(*words):
        code, out, err = command("run", *words, "--format", "json")
        assert (code, err) == (0, "")
        return json.loads(out)

    return run


@pytest.fixture
def refusal(command):
    """The one message with which bad input is refused."""

    def run(*words):
        code, out, err = command(*words)
        assert (code, out) == (2, "")
        assert "Traceback" not in err
        return err

    return run

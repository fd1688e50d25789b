import os

import pytest
from hypothesis import settings

from game.text.language import set_language

os.environ |= {
    "MOTIONLAB_STRICT": "1",
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_FRAMEBUFFER_ACCELERATION": "0",
    "LANGUAGE": "en",
}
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

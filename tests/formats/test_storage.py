import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.formats import storage
from game.formats.settings import Settings, settings_file
from game.text.parsing import UserError

DIES_WHILE_SAVING = """
import sys, time
from pathlib import Path
from game.formats import storage
with storage.replacing(Path(sys.argv[1])) as stream:
    stream.write(b"half of the new")
    stream.flush()
    print(flush=True)
    time.sleep(60)
"""


def test_killing_the_program_during_a_save_leaves_the_old_file_whole(home):
    path = storage.write(home / "deck.toml", "old")
    command = [sys.executable, "-c", DIES_WHILE_SAVING, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as saver:
        assert saver.stdout.readline()
        saver.kill()
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("code", "words"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")]
)
def test_a_failed_save_says_why_and_loses_nothing(home, monkeypatch, code, words):
    path = storage.write(home / "deck.toml", "old")

    def fail(_descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UserError, match=f"deck.toml.*{words}"):
        storage.write(path, "new")
    assert [(file.name, file.read_text()) for file in home.iterdir()] == [("deck.toml", "old")]


def test_a_new_file_never_takes_an_old_ones_name_or_leaves_the_folder(home):
    paths = [storage.write(storage.unused_path("../a b", ".toml"), "") for _save in range(2)]
    assert paths == [home / "a-b-1.toml", home / "a-b-2.toml"]


@pytest.mark.parametrize("damage", ["theme = ", 'theme = "plaid"', "format = 2", "\0\0\0"])
def test_damaged_settings_are_set_aside_and_not_overwritten(home, damage):
    storage.write(home / "settings.toml", damage)
    stored = settings_file()
    assert stored.load() == Settings()
    stored.save({"theme": "light"})
    assert (home / "settings-damaged-1.txt").read_text() == damage
    assert "settings-damaged-1.txt" in stored.notice
    assert settings_file().load() == Settings(theme="light")

import contextlib
import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.formats import storage
from game.formats.settings import UserSettings, settings_file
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
    assert stored.load() == UserSettings()
    stored.save({"theme": "light"})
    assert (home / "settings-damaged-1.txt").read_text() == damage
    assert "settings-damaged-1.txt" in stored.notice
    assert settings_file().load() == UserSettings(theme="light")


def test_a_name_is_given_out_once_though_nothing_is_written_yet(home):
    first, second = storage.unused_path("a", ".gif"), storage.unused_path("A", ".gif")
    assert {storage.write(second, "").name, storage.write(first, "").name} == {"a-1.gif", "A-2.gif"}
    assert len(list(home.iterdir())) == 2


def test_programs_that_save_at_once_lose_nothing(home):
    code = "from game.formats.storage import *\nfor n in range(25): write(unused_path('a', ''), '')"
    root = Path(__file__).parents[2]
    savers = [subprocess.Popen([sys.executable, "-c", code], cwd=root) for _saver in range(2)]
    assert [saver.wait() for saver in savers] == [0, 0]
    assert len(list(home.glob("a-*"))) == len(list(home.iterdir())) == 50


def test_only_our_own_old_drafts_are_cleared_away(home):
    old, fresh, download = (home / n for n in (f".{'a' * 12}.part", f".{'b' * 12}.part", ".x.part"))
    for path in (old, fresh, download):
        storage.write(path, "half")
    for path in (old, download):
        os.utime(path, (1e9, 1e9))
    saved = storage.write(home / "deck.toml", "")
    assert set(home.iterdir()) == {fresh, download, saved}


@pytest.mark.parametrize(
    ("link_to", "other"), [(Path.symlink_to, "new"), (Path.hardlink_to, "old")]
)
def test_a_linked_file_is_replaced_whole_and_never_written_in_place(home, link_to, other):
    shared, link = storage.write(home / "shared" / "deck.toml", "old"), home / "mine.toml"
    with contextlib.suppress(OSError):
        link_to(link, shared)
    if not link.exists():
        pytest.skip("this system makes no such links")
    old = link.stat().st_ino
    storage.write(link, "new")
    assert (link.read_text(), shared.read_text()) == ("new", other) and link.stat().st_ino != old


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither")
def test_a_private_file_stays_private_and_a_pipe_stays_a_pipe(home):
    (path := storage.write(home / "answers.csv", "old")).chmod(0o600)
    assert storage.write(path, "new").stat().st_mode & 0o777 == 0o600
    os.mkfifo(home / "pipe")
    with pytest.raises(UserError, match="not a plain file"):
        storage.write(home / "pipe", "")


def test_a_file_that_a_spreadsheet_holds_is_said_to_be_open(home, monkeypatch):
    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(draft), None, str(target))

    path = storage.write(home / "answers.csv", "old")
    if os.name != "nt":  # there it happens by itself
        monkeypatch.setattr(Path, "replace", refuse)
    with path.open(), pytest.raises(UserError, match=r"answers\.csv.*open in another program"):
        storage.write(path, "new")
    assert [file.read_text() for file in home.iterdir()] == ["old"]


def test_a_read_only_file_is_left_as_it_is(home, monkeypatch):
    path = storage.write(home / "world.toml", "old")
    monkeypatch.setattr(os, "access", lambda *_asked: False)  # root may write anything
    with pytest.raises(UserError, match="it is read-only"):
        storage.write(path, "new")
    assert path.read_text() == "old"

"""A file alone never runs code, whichever way it comes in."""

import shlex

import pygame
import pytest

from game.cli import commands
from game.formats import drafts, own_parts, storage
from game.formats.code_files import NeedsConsent
from game.formats.share_codes import code_around, compressed
from game.gfx import compat
from game.ui.overlays import photos
from tests.ui.editor.builder import Builder

CODE = """\
from pathlib import Path
from game import *
Path(__file__).with_name("ran").touch()
class Gust(Push):
    def push(self, body, target, world):
        return CVector(1, 0)
"""
SCENE = "class Mine(Scene): ...\n"
BODY = '[[{0}body]]\nname = "ball"\n[[{0}body.rule]]\ndo = "gust"\nfile = "gust.py"\n'
FILES = {
    "world.toml": BODY.format("") + '[challenge]\nwin = "time > 1"\n',
    "setup.toml": 'scene = "mine.py"\n',
    "scene_lesson.toml": '[[slide]]\nscene = "mine.py"\n',
    "rule_lesson.toml": "[[slide]]\n" + BODY.format("slide."),
    "gust.py": CODE,
    "mine.py": CODE + SCENE,
}
TOML = [name for name in FILES if name.endswith(".toml")]


@pytest.fixture
def ran(home):
    """Every sort of file is in the user's folder. Says whether any code has run."""
    for name, text in FILES.items():
        storage.write(home / name, text)
    return (home / "ran").exists


def is_asked(u):
    return "Run this Python file?" in u.look() and "your rights" in u.reads()


@pytest.mark.parametrize("name", TOML)
def test_a_command_exits_with_2_and_says_how_to_go_on(ran, home, refusal, command, name):
    path, out = home / name, ("--out", home / "out.png")
    ways = [("check", path), ("shot", path, *out), ("new", home / "new.py", "--from", path)]
    ways += [("worksheet", path, *out)] * ("lesson" in name)
    for words in (*ways, ("run", path, "--frames", 1)):
        said = refusal(*words)
        assert "your rights" in said and not ran()
    advised = shlex.split(said.splitlines()[-1])
    assert command(*advised[advised.index("run") :])[0] == 0 and ran()


def test_naming_one_file_does_not_let_another_run(ran, home, mine, refusal):
    harmless = mine("from game import *\n" + SCENE, "other.py")
    assert "gust.py" in refusal("run", home / "world.toml", "--with", harmless)
    refusal("new", home / "new.py", "--from", home / "mine.py")
    assert not ran()


def test_a_window_that_starts_with_such_a_file_asks(ran, home, command, monkeypatch):
    windows = []
    monkeypatch.setattr(commands, "_run_loop", windows.append)
    assert command(home / "world.toml")[0] == 0
    assert windows[0].app.shell.overlay.title == "Run this Python file?" and not ran()
    assert command(home / "gust.py")[0] == 0 and ran()
    assert "Gust" in windows[1].app.shell.notice
    pygame.display.quit()


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_dropped_or_picked_waits_for_a_yes(ran, home, name):
    u = Builder(size=(800, 600))
    for refuse in "Enter", "Space", "Esc":
        u.send(pygame.DROPFILE, file=str(home / name))
        assert is_asked(u)
        u.press(refuse)
        u.wait(13)
    u.press("Ctrl+O")
    u.type(name)
    assert is_asked(u) and not ran()
    u.press("Down", "Enter")
    assert ran() and not u.app.shell.overlay and not u.app.shell.problem


def test_menus_photos_drafts_parts_and_lessons_run_nothing(ran, home):
    for folder in drafts.folder(), drafts.folder() / "earlier" / "abc", own_parts.folder():
        storage.write(folder / "kept.1.toml", FILES["world.toml"])
    u = Builder()
    u.press("Tab")
    menu = u.app.shell.overlay
    own = [card for card in menu.cards if card.chapter in ("My worlds", "Unsaved work")]
    assert len(own) == 4
    for card in filter(lambda card: card.subject, own):
        with pytest.raises(NeedsConsent):  # which the menu takes for no photo
            list(photos.sitting(card.subject, (80, 50), "dark"))
        card.open()
        assert u.app.shell.overlay.title == "Run this Python file?"
    next(card for card in own if not card.subject).open()  # the earlier versions
    u.press("Enter")
    assert is_asked(u)
    u.press("Esc")
    u.app.offer_draft()
    u.app.shell.notice_click()
    u.press("Esc")
    u.put("kept.1", (300, 100))
    assert is_asked(u)
    u.press("Esc", "Ctrl+L")
    u.click("rule_lesson.toml")
    assert is_asked(u) and not ran()


@pytest.mark.parametrize("name", ["world.toml", "setup.toml"])
def test_a_share_code_does_not_even_ask(ran, monkeypatch, name):
    monkeypatch.setattr(compat, "clipboard", lambda: code_around(compressed(FILES[name].encode())))
    u = Builder(size=(800, 600))
    u.press("Ctrl+V")
    assert "never holds a program" in u.app.shell.notice and not ran()


def test_leave_is_for_one_file_and_one_sitting(ran, home, mine):
    u = Builder(size=(800, 600))
    u.send(pygame.DROPFILE, file=str(home / "world.toml"))
    u.click("Yes, run gust.py")
    u.press("Ctrl+Shift+C")
    assert "never holds a program" in u.app.shell.notice
    namesake = mine(CODE, "gust.py")
    u.send(pygame.DROPFILE, file=str(mine(FILES["world.toml"], "world.toml")))
    assert is_asked(u) and not namesake.with_name("ran").exists()
    tomorrow = Builder(size=(800, 600))
    tomorrow.send(pygame.DROPFILE, file=str(home / "world.toml"))
    assert is_asked(tomorrow)

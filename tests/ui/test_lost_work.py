"""Slips of the hand, and folders that cannot be written."""

import pygame
import pytest

from game.formats import drafts, storage
from game.formats.targets import read_file
from tests.ui.editor.builder import Builder


def built(target="sandbox"):
    u = Builder(target)
    for x in (200, 300, 400):
        u.put("Ball", (x, 100))
    pause(u)
    return u


def pause(u):
    for _second in range(2):
        u.wait(60)
        u.app.shell.works.finish()


def names(u):
    return [body.name for body in u.world.bodies]


def test_a_reset_and_then_a_new_world_lose_nothing():
    u = built()
    made = u.world
    u.press("Shift+R", "Ctrl+N", "Enter", "Tab")
    u.pick("Earlier versions")
    u.press("Enter")
    assert u.world == made


@pytest.mark.parametrize("target", ["sandbox", "playground"])
def test_what_was_wiped_before_quitting_is_offered_at_the_next_start(target):
    u = built(target)
    made = names(u)
    u.press("Ctrl+A", "Delete", "Ctrl+Q")
    assert not u.app.shell.is_running and names(u) == []
    later = Builder("playground")
    later.app.offer_draft()
    later.click(next(text for text in later.look() if "unsaved work" in text))
    next(card for card in later.app.shell.overlay.cards if card.title != "Latest").open()
    assert names(later) == made


def test_work_that_was_saved_is_not_offered_again():
    u = built()
    u.press("Delete")
    pause(u)
    u.press("Ctrl+S", "Enter", "Ctrl+Q")
    assert drafts.versions() and drafts.to_offer() is None


def test_old_versions_go_but_never_the_fullest():
    draft = drafts.folder() / "mine.abc123.toml"
    for lines in range(60, 0, -1):
        storage.write(draft, "#\n" * lines)
        drafts.keep_version(draft, "")
    assert [len(path.read_text()) // 2 for path in drafts.versions()] == [*range(1, 21), 60]
    drafts.discard(draft)
    assert drafts.versions() == []


@pytest.fixture
def stick(tmp_path, monkeypatch):
    """A folder that can be written, beside a home folder that cannot, even by an administrator."""
    (tmp_path / "blocked").write_text("")
    monkeypatch.setenv("MOTIONLAB_HOME", str(tmp_path / "blocked" / "MotionLab"))
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def test_a_world_can_be_saved_in_any_folder(stick):
    u = built()
    u.press("Ctrl+S")
    u.type("mine")
    assert "Could not save" in u.reads()
    u.pick("Another folder…", "stick/", "Save here", "OK")
    assert read_file(stick / "mine.toml").world.bodies == u.world.bodies
    u.press("Ctrl+Q")
    assert not u.app.shell.is_running


def test_a_setup_can_be_saved_under_a_whole_path(user, stick):
    u = user("circle")
    u.press("Right", "Ctrl+S")
    assert "Could not save" in u.reads()
    u.type(str(stick / "car"))
    assert read_file(stick / "car.toml").values == {"radius": 105}


@pytest.mark.parametrize("leave", [[], ["Ctrl+N", "Enter"], ["PageDown"]])
def test_quitting_asks_about_work_that_is_stored_nowhere(stick, leave):
    u = built()
    made = names(u)
    u.press(*leave)
    u.send(pygame.QUIT)
    u.press("Esc", "Ctrl+Q")
    assert u.app.shell.is_running
    u.pick("Save it…")
    u.type(str(stick / "mine"))
    assert [body.name for body in read_file(stick / "mine.toml").world.bodies] == made
    assert not u.app.shell.is_running


def test_one_may_still_quit_without_saving(stick):
    u = built()
    u.press("Ctrl+Q")
    u.pick("Quit without saving")
    assert not u.app.shell.is_running


def test_the_complaint_leads_to_another_folder_for_drafts_and_pictures_too(stick):
    u = built()
    u.click(next(text for text in u.look() if "Click here" in text))
    u.pick("stick/", "Save here")
    u.press("F12")
    u.wait(30)
    u.press("Ctrl+Q")
    assert not u.app.shell.is_running
    assert len([*stick.glob("*.png")]) == len([*stick.glob("drafts/*.toml")]) == 1

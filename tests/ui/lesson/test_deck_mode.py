import pygame
import pytest

from game.formats import givens, storage
from game.formats.decks import lesson_paths, read_deck, solve
from game.instruments.graph import Graph
from game.scenes import find_scene

DECK = """
title = "<b>{x}</b>"
[[slide]]
scene = "jump"
question = "How high {x}?"
ask = "apex"
explain = "Because of gravity."
locked = ["speed"]
show = ["all"]
[[slide]]
scene = "dragon"
ask = "gap"
frames = 3
"""


@pytest.fixture
def teacher(user, home):
    return user(storage.write(home / "deck.toml", DECK))


def test_predict_run_reveal_and_back(teacher):
    teacher.wait(30)
    assert teacher.scene.frame == 0 and {"How high {x}?", "<b>{x}</b>"} <= set(teacher.look())
    teacher.press("PageDown")
    teacher.wait(200)
    assert teacher.scene.apex and teacher.app.playback.paused
    assert not any(word in teacher.reads() for word in ("156", "Because", "update()", "frame "))
    teacher.press("PageDown")
    assert {
        "Apex = 156.25 u",
        "Formula: 500² / (2 · 800) = 156.25 u",
        "Because of gravity.",
    } <= set(teacher.look())
    teacher.press("PageUp")
    assert "156" not in teacher.reads()
    teacher.press("PageUp")
    assert teacher.scene.frame == 0


def test_the_nearest_guess_is_named(teacher):
    teacher.press("Q")
    teacher.send(pygame.TEXTINPUT, text="100, 150,5; 312 170,180")
    assert "Guesses: 100; 150.5; 312; 170; 180  (5)" in teacher.look()
    teacher.press("Enter")
    teacher.press("PageDown", "PageDown")
    teacher.wait(20)
    assert "Nearest guess: 150.5" in teacher.look()


def test_two_guesses_are_not_also_said_to_be_one_decimal(teacher):
    teacher.press("Q")
    teacher.send(pygame.TEXTINPUT, text="150,160")
    assert "Guesses: 150; 160  (2)" in teacher.look() and "150.16" not in teacher.reads()


def test_a_locked_constant_stays_and_an_open_one_changes_the_answer(teacher):
    teacher.press("Right")
    assert teacher.scene.speed == 500 and "locked" in teacher.reads()
    teacher.press("Down", "Enter")
    teacher.type("1000")
    teacher.press("PageDown", "PageDown")
    teacher.wait(20)
    assert "Apex = 125 u" in teacher.look()


def test_a_slide_ignores_the_pointer_and_stops_at_its_frame(teacher):
    teacher.press("PageDown", "PageDown", "PageDown")
    teacher.drag(teacher.pixel((120, 180)), teacher.pixel((300, 100)))
    teacher.point(teacher.pixel((100, 100)))
    teacher.press("5", "PageDown")
    teacher.wait(30)
    teacher.press("PageDown")
    assert "Gap = 168.75 px" in teacher.look() and "next slide" not in teacher.reads()
    teacher.press("PageDown")
    assert "last slide" in teacher.reads()


def test_a_deck_is_made_in_the_window_with_no_editor(user, home):
    teacher = user("dragon")
    teacher.press("L", "L", "Ctrl+D", "Enter")
    teacher.type("How far?")
    teacher.type("Three quarters, twice.")
    teacher.click("A new lesson…")
    teacher.type("Monday")
    teacher.press("Ctrl+D", "Up", "Enter", "Enter", "Enter")
    teacher.click("Monday-1.toml")
    first, second = read_deck(home / "Monday-1.toml").slides
    assert (str(first.question), solve(first).reading.value, second.ask) == ("How far?", 225, None)


@pytest.mark.parametrize("method", ["update", "draw", "view"])
def test_an_unexpected_error_is_caught_logged_and_the_teacher_goes_on(
    user, home, monkeypatch, method
):
    teacher = user(storage.write(home / "deck.toml", DECK.replace('show = ["all"]', "")))
    monkeypatch.setenv("MOTIONLAB_STRICT", "0")
    monkeypatch.setattr(find_scene("jump"), method, lambda *_arguments: [][0])
    teacher.press("PageDown", "PageDown")
    teacher.wait(5)
    assert "IndexError" in teacher.reads() and "error-1.log" in teacher.reads()
    assert "Traceback" in (home / "error-1.log").read_text()
    teacher.press("Right", "G", "PageDown")
    assert "2 / 2 · Dragon pet" in teacher.look()
    assert len(list(home.glob("*.log"))) == 1


def test_under_strict_the_net_is_off(teacher, monkeypatch):
    monkeypatch.setattr(find_scene("jump"), "draw", lambda *_arguments: [][0])
    with pytest.raises(IndexError):
        teacher.look()


def test_a_bad_dropped_file_leaves_the_lesson_as_it_was(teacher, home):
    teacher.send(pygame.DROPFILE, file=str(storage.write(home / "bad.toml", "scene = ")))
    assert "bad.toml, line 1" in teacher.reads() and "How high {x}?" in teacher.look()


def test_a_change_after_the_reveal_gets_its_own_answer(teacher):
    teacher.press(*["PageDown"] * 5)
    teacher.wait(5)
    teacher.press("Enter")
    teacher.type("2")
    teacher.wait(5)
    assert {"Gap = 50 px", "Formula: 400 · |1 − 1 / 2|³ = 50 px"} <= set(teacher.look())


def test_stepping_past_the_stop_still_reveals_the_answer_at_the_stop(teacher):
    teacher.press("PageDown", "PageDown", "PageDown", *"LLLLLL", "PageDown", "PageDown")
    teacher.wait(5)
    assert "Gap = 168.75 px" in teacher.look()


def test_nothing_can_be_removed_from_a_slide(user, home):
    teacher = user(storage.write(home / "deck.toml", '[[slide]]\nscene = "playground"\n'))
    teacher.press("Delete")
    assert "platinum" in teacher.scene.objects


def test_an_instrument_that_fails_is_switched_off_by_the_restart(user, monkeypatch):
    monkeypatch.setenv("MOTIONLAB_STRICT", "0")
    monkeypatch.setattr(Graph, "draw", lambda *_arguments: [][0])
    u = user("circle")
    u.press("G")
    assert "IndexError" in u.reads()
    u.press("R")
    assert "Radius" in u.look()


def test_what_if_plays_beside_the_slide_and_gives_it_back_with_its_guesses(teacher):
    teacher.press("F9")
    assert "Reveal the answer first." in teacher.look()
    teacher.press("Q")
    teacher.type("150")
    teacher.press("PageDown", "PageDown", "F9", "Enter")
    teacher.type("400")
    teacher.wait(60)
    assert {"Apex = 156.25 u → 100 u", "500 u/s", "400 u/s"} <= set(teacher.look())
    teacher.press("F9")
    assert {"Apex = 156.25 u", "Nearest guess: 150"} <= set(teacher.look())
    assert teacher.scene.speed == 500


def test_a_clickers_other_keys_do_no_harm(teacher):
    teacher.press("PageDown", "PageDown")
    before = teacher.look()
    teacher.press("F5", "Shift+F5", "Esc", "B", "B", ".", "PageDown")
    assert teacher.look() == before


@pytest.mark.parametrize(
    ("gravity", "words"), [(800, "has not happened yet"), (0, "never happens")]
)
def test_an_event_that_is_still_to_come_is_told_from_one_that_is_not(
    user, home, monkeypatch, gravity, words
):
    monkeypatch.setattr(givens, "MOST_FRAMES", 600)
    text = f'[[slide]]\nscene = "jump"\nask = "apex"\nframes = 5\nconstants.gravity = {gravity}'
    teacher = user(storage.write(home / "deck.toml", text))
    teacher.press("PageDown", "PageDown")
    assert f"Apex: it {words}" in teacher.look()


def test_givens_show_while_the_class_predicts(user, home):
    text = '[[slide]]\nscene = "falling"\nask = "heavy_fall_time"\nconstants.height = 45'
    texts = user(storage.write(home / "deck.toml", text)).look()
    assert {"1 kg", "5 kg", "45 m", "Height = 45 m"} <= set(texts)


def test_a_measures_label_follows_the_language(user):
    u = user(lesson_paths()[3])
    u.app.shell.change_settings(language="ru")
    assert "Скорость = ?" in u.reads()


def test_help_in_a_lesson_is_about_giving_it(user):
    u = user(lesson_paths()[3])
    u.press("H")
    assert "What if?" in u.reads() and "dragon chase" not in u.reads()

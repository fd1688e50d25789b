import pygame
import pytest

from game.formats import storage
from game.formats.decks import lesson_paths, read_deck, solve
from game.formats.reports import object_states
from game.text.language import set_language
from tests.layout import faults

DECK = """title = "Mine"
[[slide]]
scene = "jump"
question = "One"
[[slide]]
scene = "projectile"
question = "Two"
constants.gravity = 100
"""


@pytest.fixture
def editor(user, home):
    teacher = user(storage.write(home / "deck.toml", DECK))
    teacher.press("Ctrl+L")
    return teacher


def slides(home):
    return read_deck(home / "deck.toml").slides


def questions(home):
    return [str(slide.question) for slide in slides(home)]


def add_as_new_deck(u, *keys):
    u.press("Ctrl+D", *keys, "Enter", "Enter", "Enter")
    u.click("A new lesson…")
    u.type("New")


def test_slides_are_added_reordered_duplicated_deleted_and_brought_back(editor, home):
    editor.press("Ctrl+M")
    editor.click("Only text")
    editor.type("Welcome")
    editor.press("Alt+Up", "PageDown", "Ctrl+J", "Enter")
    editor.type(" more")
    assert questions(home) == ["Welcome", "One", "One more", "Two"]
    first, last = (editor.find(number).move(80, 20).center for number in "14")
    editor.drag(last, first)
    assert questions(home) == ["Two", "Welcome", "One", "One more"]
    editor.press("Delete", "Delete", "Ctrl+Z", "F5")
    assert questions(home) == ["Welcome", "One", "One more"] and "Welcome" in editor.look()
    editor.press("PageDown")
    assert "2 / 3 · Jump" in editor.reads()


def test_a_question_gets_its_measure_its_locks_and_its_homework(editor, home):
    editor.press("PageDown")
    editor.click("THE CLASS PREDICTS")
    editor.click("Range")
    editor.click("LOCKED")
    editor.press("Enter", "Esc")
    editor.click("VARIES IN HOMEWORK")
    editor.press("Enter")
    editor.type("10 : 30")
    slide = slides(home)[1]
    assert (slide.ask.name, slide.vary) == ("range", {"speed": (10, 30)})
    assert {"speed", "angle", "gravity"} <= slide.locked and "target" not in str(slide.locked)
    editor.press("Ctrl+K", "Down", "Enter")
    editor.type("Ana\nBo")
    editor.press("Enter")
    editor.wait(3)
    assert (home / "Mine-Worksheet-1.html").read_text("utf-8").count("<article>") == 2
    assert len((home / "Mine-Worksheet-1-answers.csv").read_text("utf-8").splitlines()) == 3


def test_a_slides_scene_is_changed_and_put_back(editor, home):
    editor.press("Ctrl+B", "Enter")
    editor.type("400")
    editor.press("Ctrl+D", "Enter")
    assert slides(home)[0].setup.values == {"speed": 400} and questions(home) == ["One", "Two"]
    editor.press("Ctrl+Z")
    assert (home / "deck.toml").read_text("utf-8") == DECK


def test_a_dropped_picture_is_shown_on_the_slide(editor, home, tmp_path):
    (figure := pygame.Surface((40, 30))).fill((250, 0, 250))
    pygame.image.save(figure, tmp_path / "figure.png")
    editor.send(pygame.DROPFILE, file=str(tmp_path / "figure.png"))
    editor.press("F5")
    editor.look()
    assert editor.app.shell.screen.surface.get_at((1060, 380))[0] > 240


@pytest.mark.parametrize("frames_before", [0, 30])
@pytest.mark.parametrize("scene", ["dragon", "velocity", "acceleration"])
def test_a_slide_is_the_problem_that_was_on_screen(user, home, scene, frames_before):
    u = user(scene)
    u.wait(frames_before)
    u.press("Space")
    start = u.pixel(u.scene.objects[u.app.playback.chosen].getXY())
    u.drag(start, (start[0] + 60, start[1] + 40))
    u.send(pygame.WINDOWLEAVE)
    u.press("L", "L", "L", "U", "G", "M")
    on_screen = object_states(u.scene)
    running = [not measure.is_event for measure in u.app.playback.measures().values()]
    add_as_new_deck(u, *["Down"] * running.index(True))
    (slide,) = read_deck(home / "New-1.toml").slides
    assert (slide.frames, slide.readout, slide.graph) == (3, "second", ("(velocity)",))
    for name, state in object_states(solve(slide).scene).items():
        assert [state[k] for k in "xy"] == pytest.approx([on_screen[name][k] for k in "xy"])


def test_a_plain_slide_stays_format_1(user, home):
    add_as_new_deck(user("jump"))
    assert "format = 3" in (home / "New-1.toml").read_text("utf-8")


def test_mending_a_typo_in_class_keeps_the_guesses(user, home):
    teacher = user(storage.write(home / "deck.toml", DECK + 'ask = "range"'))
    teacher.press("PageDown", "PageDown", "Q")
    teacher.type("200")
    teacher.press("Ctrl+L", "Enter")
    teacher.type("?")
    teacher.press("Alt+Up", "F5")
    assert "Two?" in teacher.look() and teacher.app.mode.guesses == {0: [200]}


@pytest.mark.parametrize(("size", "projector"), [((800, 600), False), ((1024, 768), True)])
def test_no_text_is_cut_or_covered_in_a_what_if_or_the_editor(user, size, projector):
    set_language("ru")
    teacher = user(lesson_paths()[1], size, projector=projector)
    teacher.press("PageDown", "PageDown", "F9", "G", "Right")
    teacher.wait(5)
    found = faults(teacher, "what if")
    teacher.press("Ctrl+W", "Enter", "Enter")
    found += faults(teacher, "sweep")
    teacher.press("Ctrl+L")
    assert found + faults(teacher, "editor") == []


def test_a_lesson_that_notepad_named_is_in_the_menu_and_can_be_edited(user, home):
    storage.write(home / "deck.toml.txt", DECK)
    u = user("playground")
    u.press("Tab")
    assert "Mine" in [card.title for card in u.app.shell.overlay.cards]
    u.press("Esc", "Ctrl+L")
    u.click("deck.toml.txt")
    assert "One" in u.look()


def test_the_constants_that_decide_the_answer_can_be_locked_in_one_click(user, home):
    path = storage.write(home / "deck.toml", '[[slide]]\nscene = "jump"\nask = "apex"\n')
    u = user(path)
    u.press("Ctrl+L")
    u.click("LOCKED")
    u.press("Enter")
    u.wait(2)
    assert {"speed", "gravity"} <= read_deck(path).slides[0].locked
    assert "Those that the answer" in u.reads()


def test_long_work_stands_behind_a_card_and_then_goes_on(user, home, monkeypatch):
    path = storage.write(home / "deck.toml", '[[slide]]\nscene = "jump"\nask = "apex"\n')
    u = user(path)
    u.press("Ctrl+L")
    u.click("LOCKED")
    with monkeypatch.context() as hurried:
        hurried.setattr(u.app.shell, "budget", lambda _seconds: -1)
        u.press("Enter")
        assert "Working it out…" in u.look() and not read_deck(path).slides[0].locked
    u.wait(1)
    assert "speed" in read_deck(path).slides[0].locked and "Those that the answer" in u.reads()

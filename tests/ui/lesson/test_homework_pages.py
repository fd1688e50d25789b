import pytest

from game.formats import storage
from game.formats.deciding import AnswerSearch
from game.formats.decks import read_deck
from game.sandbox import editing
from game.ui.lesson import deck_mode
from tests.sheets import PUCK

FOLLOWING = """
question = { en = "At {puck.vx}?", es = "¿A {puck.vx}?" }
explain = "Friction is {ice.friction}."
locked = ["puck.vx", "gravity"]
vary = { "puck.vx" = [15, 20] }
show = ["graph"]
graph = ["puck.vx", "puck.x"]
against = "puck.y"
"""


@pytest.fixture
def lesson(user, home):
    def opened(keys=""):
        text = 'title = "Ice"' + PUCK.format(keys=keys)
        return user(storage.write(home / "deck.toml", text))

    return opened


def saved(home):
    return read_deck(home / "deck.toml").slides[0]


def names_printed(teacher, home):
    teacher.wait(3)
    table = (home / "Ice-Worksheet-1-answers.csv").read_text("utf-8")
    return [line.partition(",")[0] for line in table.splitlines()[1:]]


def pick_list(teacher, home, text):
    storage.write(home / "class.csv", text)
    teacher.press("Ctrl+K", "Up", "Enter")
    teacher.click("class.csv")


@pytest.mark.parametrize(("keys", "is_told"), [("", True), (FOLLOWING, False)])
def test_a_teacher_is_told_if_no_number_would_differ(lesson, keys, is_told):
    teacher = lesson(keys)
    teacher.press("Ctrl+K")
    assert ("everyone gets the same numbers" in teacher.reads()) is is_told


def test_homework_is_found_from_outside_a_lesson(user):
    teacher = user()
    teacher.press("H", "Enter")
    teacher.type("homework")
    assert "Ctrl+K" in teacher.reads()
    teacher.press("Esc", "Esc", "Ctrl+K")
    assert "Open a lesson, and then press Ctrl+K." in teacher.reads()
    teacher.press("Enter", "Ctrl+K")
    assert "The same sheet for everyone" in teacher.reads()


def test_sheets_keep_the_language_in_which_they_were_asked_for(lesson, home):
    teacher = lesson(FOLLOWING)
    teacher.press("Ctrl+K")
    teacher.hold("Enter")  # with no frame after it, so the sheets are still to be made
    teacher.app.shell.change_settings(language="es")
    teacher.wait(3)
    sheet = (home / "Ice-Worksheet-1.html").read_text("utf-8")
    assert "I predict" in sheet and "¿A" not in sheet
    assert "¿A" in teacher.reads()


def test_a_slide_never_gives_the_lives_of_a_world_in_which_nothing_hurts(lesson, home):
    lesson()
    still_suspected = AnswerSearch(saved(home)).names
    assert "puck.vx" in still_suspected and "lives" not in still_suspected


def rename(teacher, old, new):
    teacher.app.mode.bench.select(old)
    teacher.press("Ctrl+R")
    teacher.type(new)


def test_the_names_are_shown_before_anything_is_made(lesson, home):
    teacher = lesson()
    pick_list(teacher, home, "Surname,Forename,SEN\nRuiz,Ana,Dyslexia\nLee,Bo,\nLi,Cy,")
    assert {"Ana Ruiz", "Bo Lee"} <= set(teacher.look()) and "Dyslexia" not in teacher.reads()
    assert not teacher.app.shell.exports.jobs
    teacher.click("Bo Lee")
    teacher.click("Make the sheets: 2")
    assert names_printed(teacher, home) == ["Ana Ruiz", "Cy Li"]


def test_the_teacher_ticks_the_columns_of_a_list_that_is_not_clear(lesson, home):
    teacher = lesson()
    pick_list(teacher, home, "Vorname;Nachname;Bedarf\nAna;Ruiz;Legasthenie\nBo;Lee;keiner")
    teacher.click("Show the names")
    assert "3. Bedarf | Legasthenie | keiner" in teacher.look()
    teacher.click("Line 1 is the headings")
    teacher.click("2. Nachname: Ruiz | Lee")
    teacher.click("1. Vorname: Ana | Bo")
    teacher.click("Show the names")
    teacher.press("Enter")
    assert names_printed(teacher, home) == ["Ana Ruiz", "Bo Lee"]


def test_a_slide_gives_a_walls_friction_from_its_first_frame(lesson, monkeypatch):
    teacher = lesson('locked = ["puck.vx"]')
    needed = {"Initial velocity = 25 m/s", "Friction (ice) = 0.3", "Gravity = 10 m/s²"}
    assert {text for text in teacher.look() if " = " in text and "?" not in text} == needed
    monkeypatch.setattr(teacher.app.shell, "budget", lambda seconds: 0)  # a very slow computer
    mode = deck_mode.DeckMode(teacher.app.shell, teacher.app.mode.deck)
    teacher.app.enter(mode)
    assert needed <= set(teacher.look()) and "Speed-up" not in teacher.reads()


def vary_speed(teacher, ends):
    teacher.press("Ctrl+L")
    teacher.click("VARIES IN HOMEWORK")
    teacher.click("Initial velocity = 25 m/s")
    teacher.type(ends)


def test_the_editor_offers_a_placeholder_for_a_number_that_now_varies(lesson, home):
    teacher = lesson('question = "It slides at 25 m/s."')
    vary_speed(teacher, "15:20")
    teacher.press("Enter")
    assert str(saved(home).question) == "It slides at {puck.vx}."


def test_the_editor_refuses_a_range_that_has_no_answer(lesson, home):
    teacher = lesson()
    vary_speed(teacher, "1:3")
    assert "No numbers in the range" in teacher.reads() and not saved(home).vary


def test_a_placeholder_is_offered_before_homework_is_made(lesson, home):
    teacher = lesson('question = "It slides at 25 m/s."\nvary = { "puck.vx" = [15, 20] }')
    teacher.press("Ctrl+K", "Down", "Enter", "Enter")
    teacher.type("Ana")
    teacher.press("Enter")
    assert names_printed(teacher, home) == ["Ana"]
    assert str(saved(home).question) == "It slides at {puck.vx}."
    assert "25\u00a0m/s" not in (home / "Ice-Worksheet-1.html").read_text("utf-8")


def test_ranges_locks_graphs_and_placeholders_follow_a_rename(lesson, home):
    teacher = lesson(FOLLOWING)
    teacher.press("Ctrl+L", "Ctrl+B")
    rename(teacher, "puck", "disc")
    rename(teacher, "ice", "puck")
    rename(teacher, "disc", "mistake")
    teacher.press("Ctrl+Z")
    for _again in range(2):  # what has been followed once is not followed twice
        teacher.press("Ctrl+D", "Enter")
        slide = saved(home)
        assert (slide.vary, slide.locked) == ({"disc.vx": (15, 20)}, {"disc.vx", "gravity"})
        assert slide.question.by_language == {"en": "At {disc.vx}?", "es": "¿A {disc.vx}?"}
        assert str(slide.explain) == "Friction is {puck.friction}."
        assert (slide.graph, slide.against) == (("disc.vx", "disc.x"), "disc.y")
        teacher.press("Ctrl+B")


def test_what_is_asked_follows_a_renamed_measure_and_a_deleted_wall_leaves_its_value(lesson, home):
    teacher = lesson(FOLLOWING)
    teacher.press("Ctrl+L", "Ctrl+B")
    bench = teacher.app.mode.bench
    bench.change(editing.delete(editing.rename(bench.world, "passing", "left"), ["ice"]))
    teacher.press("Ctrl+D", "Enter")
    assert (saved(home).ask.name, str(saved(home).explain)) == ("left", "Friction is 0.3.")

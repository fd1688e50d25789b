import contextlib
import shutil

import pygame
import pytest
import tomlkit

from game.formats import deck_pictures, storage, toml_file
from game.formats.deck_file import DeckFile
from game.formats.decks import lesson_paths, read_deck
from game.text.language import set_language
from game.text.parsing import UserError

DECK = """# For Monday
format = 3
title = "Mine"

# The easy one
[[slide]]
scene = "jump"  # not leap
question.en = "How hihg?"
question.es = "¿Qué altura?"

# The hard one
[[slide]]
scene = "circle"
question = "How long?"

[slide.constants]
radius = 50  # as in the book
"""


@pytest.fixture
def file(home):
    return DeckFile.read(storage.write(home / "deck" / "deck.toml", DECK))


def picture(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(pygame.Surface((4, 3)), path)
    return path


def test_comments_and_other_languages_survive_and_go_with_their_slide(file):
    file.reword(0, "question", "How high?")
    assert file.path.read_text("utf-8") == DECK.replace("hihg", "high")
    file.move(1, 0)
    file.insert(1, file.rows[0])
    file.change(0, {"locked": ["radius"]})
    text = file.path.read_text("utf-8")
    marks = ("For Monday", "The hard", "as in the book", "The easy", "not leap", "¿Qué altura?")
    assert sorted(marks, key=text.index) == list(marks)
    slides = read_deck(file.path).slides
    assert [(s.setup.name, s.locked) for s in slides] == [
        ("circle", {"radius"}), ("circle", set()), ("jump", set()),
    ]  # fmt: skip
    for _change in range(4):
        file.undo()
    assert file.path.read_text("utf-8") == DECK
    file.redo()
    assert "How high?" in file.path.read_text("utf-8")


def test_only_the_slide_that_changed_is_worked_on(file, monkeypatch):
    parsed, parse, other = [], tomlkit.parse, file.deck.slides[1]
    monkeypatch.setattr(tomlkit, "parse", lambda text: parsed.append(text) or parse(text))
    file.reword(0, "question", "How high?")
    file.move(0, 1)
    assert len(parsed) == 1 and "circle" not in parsed[0] and file.deck.slides[0] is other


@pytest.mark.parametrize(
    "text",
    [
        DECK.replace('title = "Mine"', "") + '[title]\nen = "Mine"\n',
        DECK.replace('"How long?"', '"""Type\n[[slide]]\n"""'),
        DECK.replace("[[slide]]", "[[ slide ]]", 1),
        DECK.rstrip(),
    ],
)
def test_an_unusual_layout_loses_nothing(home, text):
    file = DeckFile.read(storage.write(home / "odd.toml", text))
    file.move(1, 0)
    file.remove(0)
    deck = read_deck(file.path)
    assert (str(deck.title), [s.setup.name for s in deck.slides]) == ("Mine", ["jump"])


def test_a_text_is_changed_in_the_language_on_screen(file):
    set_language("ru")
    file.reword(0, "question", "Как высоко?")
    assert read_deck(file.path).slides[0].question.by_language.keys() == {"en", "es", "ru"}


def test_only_something_new_makes_it_format_2(file):
    file.change(0, {"vary": {"speed": [400, 600]}})
    assert "format = 3" in file.path.read_text("utf-8")


@pytest.mark.parametrize(
    "keys", [{"ask": "nothing"}, {"vary": {"speed": [1]}}, {"notes": "x" * 5000}]
)
def test_what_would_not_open_is_not_saved(file, keys):
    with pytest.raises(UserError):
        file.change(0, keys)
    assert file.path.read_text("utf-8") == DECK


def test_a_deck_never_grows_past_what_can_be_opened(file, monkeypatch):
    monkeypatch.setattr(toml_file, "LARGEST_FILE", 2000)
    with pytest.raises(UserError, match="1 MB"):
        file.reword(0, "notes", "y" * 3000)
    assert file.path.read_text("utf-8") == DECK


def test_another_programs_change_is_not_overwritten(file):
    storage.write(file.path, DECK.replace("Mine", "Theirs"))
    with pytest.raises(UserError, match="another program"):
        file.remove(0)
    file.remove(0)
    assert str(read_deck(file.path).title) == "Theirs"


def test_a_ready_lesson_is_changed_in_a_copy(home):
    before = lesson_paths()[0].read_bytes()
    (file := DeckFile.read(lesson_paths()[0])).remove(0)
    assert file.path.parent == home and lesson_paths()[0].read_bytes() == before
    assert len(read_deck(file.path).slides) == len(read_deck(lesson_paths()[0]).slides) - 1


def test_pictures_travel_with_the_folder(file, tmp_path):
    source = picture(tmp_path / "elsewhere" / "Мой рисунок.png")
    file.insert(0, {"picture": deck_pictures.copy_into(file.path.parent, source)})
    moved = shutil.move(file.path.parent, tmp_path / "stick")
    shown = read_deck(moved / "deck.toml").slides[0].picture
    assert shown.is_relative_to(moved.resolve()) and shown.read_bytes() == source.read_bytes()


@pytest.mark.parametrize("name", ["../a.png", "..\\a.png", "{home}/a.png", "C:/a.png", "link.png"])
def test_a_deck_reads_no_file_outside_its_folder(file, home, name):
    outside = picture(home / "a.png")
    if name == "link.png":
        with contextlib.suppress(OSError):
            (file.path.parent / name).symlink_to(outside)
        if not (file.path.parent / name).is_symlink():  # Wine only pretends to make one
            pytest.skip("this computer makes no links")
    storage.write(file.path, f"[[slide]]\npicture = '{name.format(home=home)}'")
    with pytest.raises(UserError, match="outside the lesson's folder"):
        read_deck(file.path)

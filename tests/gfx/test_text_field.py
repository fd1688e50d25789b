import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.gfx import compat
from game.gfx.screen import Screen
from game.gfx.text_field import TextField

KEYS = "Left Right Up Down Home End Backspace Delete Ctrl+Left Ctrl+Right Ctrl+A Shift+Enter"


def after(text, *steps, **options):
    """A step is a chord, or a list of one text to type."""
    field = TextField(**options)
    field.insert(text)
    for step in steps:
        field.height(Screen(pygame.Surface((800, 600))), 200)
        field.insert(step[0]) if isinstance(step, list) else field.on_key(step)
    return field


@pytest.mark.parametrize(
    ("steps", "result"),
    [
        (["Left", "Left", "Backspace", ["i"]], "how hiigh"),
        (["Home", "Delete", ["H"], "End", ["?"]], "How hihgh?"),
        (["Ctrl+Shift+Left", ["far"]], "how far"),
        (["Ctrl+Backspace"], "how "),
        (["Home", "Shift+Right", "Shift+Right", "Right", ["-"]], "ho-w hihgh"),
        (["Ctrl+A", ["x"]], "x"),
        (["Home", "Backspace", "End", "Delete"], "how hihgh"),
    ],
)
def test_a_typo_is_mended_where_it_is(steps, result):
    assert after("how hihgh", *steps).text == result


def test_cut_and_paste_keep_to_one_line_and_to_the_limit(monkeypatch):
    board = []
    monkeypatch.setattr(compat, "set_clipboard", board.append)
    monkeypatch.setattr(compat, "clipboard", lambda: board[-1])
    assert after("ab cd", "Ctrl+Shift+Left", "Ctrl+X", "Home", "Ctrl+V").text == "cdab "
    board.append("один\r\nдва\tтри\0\r\n")
    assert after("", "Ctrl+V").text == "один два три"
    assert after("", "Ctrl+V", has_lines=True).text == "один\nдва три"
    assert after("12", "Home", "Ctrl+V", longest=5).text == "оди12"


def test_a_long_text_wraps_and_the_cursor_goes_by_rows():
    field = after("one two three four five six seven", "Home")
    assert 0 < field.cursor < len(field.text) and field.text[field.cursor - 1] == " "
    assert after(field.text, "Home", "Up", "Up", "Up").cursor == 0


def test_the_mouse_places_the_cursor_and_selects():
    screen, field = Screen(pygame.Surface((800, 600))), TextField("hello world")
    box = field.draw(screen, (0, 0), 400)
    screen.zones[-1].drag((screen.px(10) + screen.width("hello", "lead"), box.centery))
    screen.zones[-1].drag(box.midright)
    field.insert("!")
    assert field.text == "hello!"


@given(st.lists(st.sampled_from(KEYS.split()) | st.text(max_size=30).map(lambda t: [t])))
def test_any_editing_leaves_the_cursor_in_the_text(steps):
    field = after("", *steps, has_lines=True)
    field.draw(Screen(pygame.Surface((800, 600))), (0, 0), 200)
    assert 0 <= field.selection[0] <= field.selection[1] <= len(field.text) <= 300


def test_a_prompt_is_edited_with_the_keys(user):
    u = user("circle")
    u.press("Enter", "1", "5", "Home", "Delete", "2", "End", "0", "Enter")
    assert u.scene.radius == 250

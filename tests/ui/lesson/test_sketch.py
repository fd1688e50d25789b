"""Guessing by drawing, and the names that a teacher gives."""

import pytest

from tests.sheets import deck_of, givens_in, pages

DECK = """
[[slide]]
scene = "sandbox"
units = "metres"
gravity = 10
frames = 60
graph = ["ball.vy"]
question = "Which way?"
body = [{{ name = "ball", vx = 3, vy = 4, mass = 7 }}]
measure = [{{ name = "heft", read = "ball.mass" }}, {{ name = "far", read = "ball.x" }}]
{keys}
"""


@pytest.fixture
def teacher(user, tmp_path):
    def opened(keys=""):
        (tmp_path / "deck.toml").write_text(DECK.format(keys=keys), encoding="utf-8")
        return user(tmp_path / "deck.toml")

    return opened


def has_color(u, name, at):
    u.look()
    screen = u.app.shell.screen
    return screen.surface.get_at([round(part) for part in at])[:3] == screen.colors[name]


def test_the_true_path_is_drawn_over_the_guess_only_at_the_reveal(teacher):
    u = teacher()
    u.press("Shift+Q")
    u.click("The path")
    u.look()
    u.drag(u.pixel((0, 0.5)), u.pixel((2, 0.5)))
    top = (3 * 0.4, 4**2 / 20)
    assert has_color(u, "gold", u.pixel((1.2, 0.5))) and not has_color(u, "accent", u.pixel(top))
    u.press("PageDown", "PageDown")
    u.wait(70)
    u.look()
    assert has_color(u, "gold", u.pixel((1.2, 0.5))) and has_color(u, "accent", u.pixel(top))


def test_a_blank_graph_has_no_numbers_until_the_reveal(teacher):
    u = teacher('sketch = "graph"')
    assert "Draw the graph that you expect." in u.look() and "−4" not in u.look()
    u.drag((800, 200), (1100, 200))
    assert has_color(u, "gold", (950, 200))
    u.press("PageDown", "PageDown")
    u.wait(70)
    assert {"What happened", "−4", "0.4"} <= set(u.look())
    assert any(has_color(u, "gold", (950, y)) for y in range(180, 210, 2))


def test_the_wall_has_the_teachers_own_names(teacher):
    u = teacher('ask = "far"')
    u.press("Ctrl+L")
    u.click("NAMES ON THE WALL")
    u.click("Initial horizontal velocity = 3 m/s")
    u.type("v₀")
    u.click("THE CLASS DRAWS")
    u.click("Graph: Speed (Ball)")
    u.press("F5")
    assert {"v₀ = 3 m/s", "Speed (Ball), m/s", "Draw the graph that you expect."} <= set(u.look())


def test_homework_has_room_to_work_and_its_key_is_one_table():
    deck = deck_of(DECK.format(keys='ask = "far"\nvary = { "ball.vx" = [11, 19] }'))
    sheet, key, _csv = pages(deck, ["Ana", "<Bo>"])
    assert sheet.count("Working") == 2 and "I observed" not in sheet
    assert key.count("<table>") == 1 and key.count("<tr>") == 3 and "<th>&lt;Bo&gt;</th>" in key
    speed = givens_in(sheet)["Initial horizontal velocity"].split()[0]  # the last student's
    assert f"Far = {speed}\u00a0m<" in key.partition("Bo&gt;")[2]


def test_a_constant_that_is_asked_for_is_not_given():
    sheet, key = pages(deck_of(DECK.format(keys='ask = "heft"')))
    assert "7\u00a0kg" in key and "7\u00a0kg" not in sheet

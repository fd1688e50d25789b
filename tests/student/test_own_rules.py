"""A student's own rules and scenes in worlds and lessons, as docs/your-own-rule.md has them."""

import re
from pathlib import Path

import pygame
import pytest

from game.formats import drafts, storage
from game.sandbox.metres import in_other_units
from game.student import loader
from game.text.parsing import UserError
from tests.ui.editor.builder import Builder

PAGE = (Path(__file__).parents[2] / "docs" / "your-own-rule.md").read_text("utf-8")
STARTER, GUST, MAGNET, PURSUE = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
WORLD, LESSON = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
TUTORIAL = (Path(__file__).parents[2] / "docs" / "your-own-scene.md").read_text("utf-8")
COMET = re.findall(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)[2]
FALL = (2 * 2 / 9.8) ** 0.5  # seconds
DRIFT = 3 * FALL**2 - 3 * 4.9 * FALL**4 / 12  # ax = 3 (2 − 4.9 t²), integrated twice
SMALL = (800, 600)


@pytest.fixture
def windy(home):
    """The page's world, opened in the editor with leave to run its rule."""
    storage.write(home / "gust_rule.py", GUST)
    return opened(storage.write(home / "wind.toml", WORLD), "gust_rule.py")


def opened(path, code):
    u = Builder(size=SMALL)
    u.send(pygame.DROPFILE, file=str(path))
    u.click(f"Yes, run {code}")
    u.app.playback.paused = True
    return u


def save(u, path, text):
    storage.write(path, text)
    u.wait(12)


def drift(u):
    u.app.playback.restart()
    for _frame in range(45):
        u.app.playback.timeline.step(u.app.mode.latest_inputs)
    return u.scene.list_measures()["drift"].read(u.scene).value


def test_the_editor_writes_the_starter_and_gives_it_to_the_body(home):
    u = Builder.starting("Physics")
    u.app.playback.paused = True
    u.put("Ball", (-1, 2))
    for name, complaint in ("3d", "cannot be"), ("drag", "already"), ("Push", "already"):
        u.pick("Add a rule", "Write a rule…")
        u.type(name)
        assert complaint in u.reads()
        u.press("Esc")
    u.pick("Add a rule", "Write a rule…")
    u.type("gust")
    assert (home / "gust_rule.py").read_text("utf-8") == STARTER
    assert str(home / "gust_rule.py") in u.app.shell.notice
    assert {"Gust", "Strength"} <= set(u.look())
    u.app.playback.paused = False
    u.wait(30)
    assert u.scene.objects["ball"].getVelX() == pytest.approx(2 * u.scene.time) and u.scene.time


def test_the_world_gives_the_figure_that_is_quoted(mine, state):
    rule, world = mine(GUST, "gust_rule.py"), mine(WORLD, "wind.toml")
    unnamed = mine(WORLD.replace('file = "gust_rule.py"', ""), "unnamed.toml")
    for path in world, unnamed:
        measures = state(path, "--with", rule, "--frames", 60)["measures"]
        assert measures["drift"]["value"] == pytest.approx(DRIFT)
    assert f"{DRIFT:.4f} m" in PAGE
    # A file that is named in the command stands in for the one beside the world.
    other = mine(STARTER, "pupil/gust_rule.py")
    measures = state(world, "--with", other, "--frames", 60)["measures"]
    assert measures["drift"]["value"] == pytest.approx(3 * FALL**2 / 2)


@pytest.mark.parametrize(("code", "do", "x"), [(MAGNET, "magnet", 1.5), (PURSUE, "pursue", 2)])
def test_the_rules_that_aim(mine, state, code, do, x):
    world = f'units = "metres"\n[[body]]\nname = "a"\n[[body.rule]]\ndo = "{do}"\nto = [9, 0]'
    found = state(mine(world, "w.toml"), "--with", mine(code), "--frames", 60)
    assert found["objects"]["a"]["x"] == pytest.approx(x)


def test_a_save_reloads_and_keeps_the_work_and_its_undo(windy, home):
    u = windy
    assert drift(u) == pytest.approx(DRIFT)
    save(u, home / "gust_rule.py", GUST + "\n")
    u.app.note_work()
    assert not u.app.shell.works.current.is_changed
    u.bench.tune({"ball.strength": 6})
    save(u, home / "gust_rule.py", STARTER.replace("class Gust", "class Gale"))
    assert drift(u) == pytest.approx(6 * FALL**2 / 2) and "Gale" in u.look()
    u.press("Ctrl+Z")
    assert drift(u) == pytest.approx(3 * FALL**2 / 2)
    u.press("Ctrl+S", "Enter")
    assert (home / "wind.toml").read_text("utf-8").count('do = "gale"') == 1


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("class Gust(Push):", "class Gust(Push)", "line 4: Python cannot read"),
        ("body.getY()", "body.getY", "line 10: This needs brackets"),
        ("return CVector", "CVector", "line 9: push() must return"),
        ("CVector(self.strength * height, 0)", "height", "line 9: push() must return"),
        ("def push", "def psuh", "line 4: Gust needs a method"),
        ("target, world", "target", "line 4: Gust needs a method"),
        ("class Gust", "class Drag", "line 4: There is already a rule called drag"),
        ("strength =", "to =", "line 4: A rule already uses the name “to”"),
        ("    def push", "    def __init__(self): ...\n    def push", "needs no __init__"),
        ("height = body.getY()", "while True: pass", "line 10: This never finished"),
        ("class Gust(Push):", "class A(Push):\n  def push(*a): ...\nclass B(Push):", "no longer"),
    ],
)
def test_a_mistake_is_explained_and_loses_nothing(windy, home, monkeypatch, right, wrong, said):
    u, path = windy, home / "gust_rule.py"
    monkeypatch.setattr(loader, "SECONDS_A_FRAME", 0.3 if "while" in wrong else 30)
    u.bench.tune({"ball.strength": 6})
    u.app.playback.paused = False
    save(u, path, GUST.replace(right, wrong))
    u.wait(2)
    assert said in u.app.shell.problem and "gust_rule.py" in u.reads()
    monkeypatch.setattr(loader, "SECONDS_A_FRAME", 30)
    u.press("R")
    assert "Add a rule" in u.look()
    save(u, path, GUST)
    assert not u.app.shell.problem and drift(u) == pytest.approx(2 * DRIFT)


def test_a_draft_opens_tomorrow_wherever_its_rule_is(mine, home):
    rule = mine(GUST, "gust_rule.py")
    u = opened(mine(WORLD, "wind.toml"), "gust_rule.py")
    u.bench.tune({"ball.strength": 6})
    u.app.quit()
    (draft,) = drafts.folder().glob("*.toml")
    rule.write_text("def (")
    u = opened(draft, "gust_rule.py")
    assert "gust_rule.py, line 1" in u.reads()
    rule.write_text(GUST, "utf-8")
    u.click("Try again")
    assert drift(u) == pytest.approx(2 * DRIFT)
    rule.unlink()
    u = Builder(size=SMALL)
    u.send(pygame.DROPFILE, file=str(draft))
    assert "was not found" in u.app.shell.notice
    storage.write(home / "gust_rule.py", GUST)
    assert drift(opened(draft, "gust_rule.py")) == pytest.approx(2 * DRIFT)


def test_a_rule_that_throws_dice_can_be_rewound(windy, home):
    u, dice = windy, "import random\n" + GUST.replace("body.getY()", "random.random()")
    save(u, home / "gust_rule.py", dice)
    timeline, places = u.app.playback.timeline, []
    for _frame in range(3):
        timeline.step(u.app.mode.latest_inputs)
        places.append(u.scene.objects["ball"].getX())
    timeline.seek(2)
    timeline.catch_up()
    assert u.scene.objects["ball"].getX() == places[1] > 0


def test_save_as_python_takes_the_rule_along_and_opens(windy, home, state):
    windy.pick("World")
    windy.app.shell.do("python")
    path = windy.scene.student_file
    (home / "gust_rule.py").unlink()
    assert state(path, "--frames", 60)["measures"]["drift"]["value"] == pytest.approx(DRIFT)
    save(windy, path, path.read_text("utf-8").replace("strength=3", "strength=6"))
    assert drift(windy) == pytest.approx(2 * DRIFT)


def add_slide(u, measure):
    u.press("Ctrl+D")
    u.click(next(text for text in u.look() if text.startswith(measure)))
    u.type("How far?")
    u.press("Enter")
    u.click("A new lesson…")
    u.type("Mine")


def test_a_slide_can_use_the_rule_and_follows_its_file(windy, home, command):
    windy.press("C")
    add_slide(windy, "Drift")
    u = opened(deck := home / "Mine-1.toml", "gust_rule.py")
    assert "getY" in u.reads() and "1.02" not in u.reads()
    u.press("PageDown", "PageDown")
    assert "1.02" in u.reads()
    save(u, home / "gust_rule.py", STARTER)
    u.press("PageDown", "PageDown")
    assert "0.612" in u.reads()
    u.press("Ctrl+L", "Ctrl+J")
    assert deck.read_text("utf-8").count('file = "gust_rule.py"') == 2
    assert command("worksheet", deck, "--with", home / "gust_rule.py", "--out", home / "o")[0] == 0
    assert "return CVector" in (home / "o" / "worksheet.html").read_text("utf-8")
    assert any("0.612" in page.read_text("utf-8") for page in (home / "o").iterdir())


def test_a_slide_can_hold_a_scene(mine, home, state, command):
    comet = mine(COMET, "comet.py")
    u = Builder(comet, size=SMALL)
    u.app.playback.step(40, u.app.mode.latest_inputs)
    u.app.playback.advance(40 - u.scene.frame, u.app.mode.latest_inputs, float("inf"))
    add_slide(u, "Fallen")
    for deck in home / "Mine-1.toml", mine(LESSON, "lesson.toml"):
        assert state(deck, "--with", comet)["measures"]["fallen"]["value"] == pytest.approx(164)
    assert command("worksheet", deck, "--with", comet, "--out", home / "o")[0] == 0
    assert any("164" in page.read_text("utf-8") for page in (home / "o").iterdir())
    u = opened(deck, "comet.py")
    assert "164" not in u.reads()
    u.press("PageDown", "PageDown")
    assert "164" in u.reads()
    u.press("Ctrl+L", "Ctrl+B")
    u.app.playback.tweak({"gravity": 0.1})
    u.press("Ctrl+D", "Enter")
    assert 'scene = "comet.py"' in deck.read_text("utf-8")
    assert state(deck, "--with", comet)["measures"]["fallen"]["value"] == pytest.approx(82)


@pytest.mark.parametrize("name", ["run", "shot", "worksheet"])
def test_a_command_explains_a_mistake_on_a_slide(mine, refusal, tmp_path, name):
    comet = mine(COMET.replace("self.move_objects()", "1 / 0"), "comet.py")
    out = () if name == "run" else ("--out", tmp_path / "out.gif")
    said = refusal(name, mine(LESSON, "lesson.toml"), "--with", comet, *out)
    assert re.search(r"comet.py, line \d+: This divides by zero", said)


def test_the_units_of_a_students_code_cannot_be_converted(windy):
    with pytest.raises(UserError, match="“gust” cannot be converted"):
        in_other_units(windy.world)

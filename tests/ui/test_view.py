"""What is in view when a world or a slide opens."""

import pytest

from game.formats.decks import read_deck
from game.formats.targets import read_file
from game.student import starters
from game.student.loader import load_file

BULLET = """
scene = "sandbox"
units = "metres"
gravity = 9.8

[[body]]
name = "bullet"
x = -1
vx = 896
mass = 0.01
size = 0.03
solid = true

[[body]]
name = "block"
look = "block"
mass = 3
size = 0.3
solid = true

[[body.rule]]
do = "rod"
to = [0, 2]

[[touch]]
who = "bullet"
meets = "block"
then = ["stick"]
"""


@pytest.fixture
def bullet(tmp_path):
    (path := tmp_path / "bullet.toml").write_text(BULLET)
    return path


def opened(user, path):
    u = user("circle")
    u.app.open_file(path)
    u.look()
    return u


def zoom_and_pan(u):
    camera = u.app.stage.world.camera
    camera.zoom_by(3, (400, 300))
    camera.pan_by((30, -20))
    u.look()
    return camera.seen()


def test_a_bullet_that_is_stopped_at_once_is_framed_with_its_pendulum(bullet):
    scene = read_file(bullet).build()
    view = scene.view()
    assert 2 < view.max_x - view.min_x < 5
    for _frame in range(240):
        scene.advance()
    assert scene.view().max_x - scene.view().min_x < 5


def test_a_world_opens_in_the_view_that_it_was_saved_in(user, bullet):
    u = opened(user, bullet)
    zoom_and_pan(u)
    places = [u.pixel((0, 0)), u.pixel((0.5, 0.5))]
    u.press("Ctrl+S", "Enter")
    again = opened(user, bullet)
    assert [again.pixel((0, 0)), again.pixel((0.5, 0.5))] == [
        pytest.approx(place, abs=2) for place in places
    ]
    again.press("Z", "Ctrl+S", "Enter")
    assert read_file(bullet).view is None


@pytest.mark.parametrize("name", ["projectile", "circle", "playground"])
def test_a_slide_keeps_its_view(user, home, name):
    u = user(name)
    seen = zoom_and_pan(u)
    u.press("Ctrl+D")
    u.click("Nothing: just show it")
    u.type("Look")
    u.press("Enter")
    u.click("A new lesson…")
    u.type("Views")
    assert read_deck(deck := home / "Views-1.toml").slides[0].setup.view == seen
    assert user(deck).app.stage.world.camera.view == seen


def test_the_view_is_converted_with_its_world_and_kept_in_python(user, bullet, home):
    bullet.write_text("view = [-2, -1, 2, 3]" + BULLET)
    program = starters.create(home / "mine.py", read_file(bullet))
    assert load_file(program).scene().view()[:4] == (-2, -1, 2, 3)
    u = opened(user, bullet)
    for label in "World", "metres and seconds", "pixels and frames":
        u.click(label)
    u.look()
    u.press("Ctrl+S", "Enter")
    assert "view = [-80, 400, 80, 240]" in bullet.read_text()


@pytest.mark.parametrize("view", ["[0, 0, 5]", "[5, 0, 0, 5]", "[0, 1, 5, 1]", '[0, 0, "a", 1]'])
def test_a_view_of_nothing_is_refused(refusal, bullet, view):
    bullet.write_text(f"view = {view}" + BULLET)
    assert "view" in refusal("run", bullet)

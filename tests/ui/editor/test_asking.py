"""Measures and labels are asked for in words, from the body itself."""

import math

import pytest

WORLD = """
scene = "sandbox"
units = "metres"
gravity = 10
[[wall]]
name = "ground"
points = [[-50, 0], [50, 0]]
friction = 0.25
restitution = 0
[[body]]
name = "stone"
mass = 2
solid = true
"""
SLIDING, THROWN = "y = 0.5\nvx = 4", "y = 1.5\nvx = 3\nvy = 4"
HANGING = 'x = 2\ny = 4\n[[body.rule]]\ndo = "rope"\nto = [0, 4]'
HINGED = 'shape = "box"\nwidth = 2\nheight = 0.001\ny = 4\n[[body.rule]]\ndo = "hinge"\nat_x = -1'


@pytest.fixture
def teacher(user, tmp_path):
    def opened(body):
        (tmp_path / "world.toml").write_text(WORLD + body, encoding="utf-8")
        return user(tmp_path / "world.toml")

    return opened


@pytest.mark.parametrize(
    ("body", "quantity", "moment", "answer"),
    [
        (SLIDING, "Distance travelled", "when it stops", 4**2 / (2 * 2.5)),
        (SLIDING, "Normal force…", "at the start", 20),
        (SLIDING, "Friction…", "at the start", 5),
        (SLIDING, "Acceleration", "at the start", 2.5),
        (THROWN, "Potential energy", "at its highest point", 20 * 2.3),
        (THROWN, "Time", "when it hits …", 1),
        (THROWN, "Speed", "when it hits …", math.sqrt(25 + 20)),
        ("y = 1.5\nvy = 4", "Time", "when it stops", 0.4),
        (HANGING, "Tension (rope)", "at its lowest point", 60),
        (HINGED, "Force (hinge)", "at the start", 5),
        (HINGED, "Spin", "at its lowest point", -math.sqrt(15)),
    ],
)
def test_three_clicks_give_the_books_answer(teacher, body, quantity, moment, answer):
    u = teacher(body)
    for words in "Measure…", quantity, moment:
        u.click(words)
    u.wait(100)
    (measure,) = u.scene.list_measures().values()
    assert measure.read(u.scene).value == pytest.approx(answer, rel=1e-5)
    assert measure.label == f"{quantity.rstrip('…')} {moment.replace('…', 'ground')}"


def test_a_measure_of_ones_own_goes_straight_to_the_wall(teacher):
    u = teacher(THROWN)
    for words in "Measure…", "Time", "at its highest point":
        u.click(words)
    u.press("Ctrl+D")
    u.click("Show now: Time at its highest point")
    u.press("PageDown", "PageDown")
    u.wait(30)
    assert "Time at its highest point = 0.4 s" in u.look()


def test_a_height_above_the_ground_is_how_far_it_will_fall(teacher):
    u = teacher(THROWN)
    for words in "Label…", "Height above…", "ground":
        u.click(words)
    assert {"h = 1 m", "Label: Height"} <= set(u.look())


def test_labels_are_added_from_a_body_and_undone(teacher):
    u = teacher(HANGING)
    u.press("Space")
    for label in "Angle from the vertical", "Distance from the pivot":
        u.click("Label…")
        u.click(label)
    assert {"θ = 90°", "L = 2 m"} <= set(u.look())
    u.press("Ctrl+Z")
    assert "L = 2 m" not in u.look()


def test_a_pulley_is_asked_for_its_load(user):
    u = user("atwood")
    for words in "pulley", "Measure…", "Load on the pulley", "at the start":
        u.click(words)
    u.wait(10)
    *_own, load = u.scene.list_measures().values()
    assert load.read(u.scene).value == pytest.approx(4 * 3 * 2 * 9.8 / (3 + 2))

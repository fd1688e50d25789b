"""A world's own constants, and the numbers that are expressions of them."""

import json
import math
from dataclasses import replace

import pytest

from game.formats.deciding import AnswerSearch
from game.formats.decks import read_deck
from game.formats.givens import givens
from game.formats.reports import state_json
from game.formats.setups import SETUP_KEYS, file_data, parse_setup
from game.formats.toml_editing import toml_text
from game.formats.toml_file import parse_toml
from game.replay.playback import Playback
from game.sandbox import constant_edits, editing
from game.sandbox.metres import in_other_units
from game.sandbox.own_constants import settled
from game.sim.inputs import Inputs
from game.student.world_code import python_of
from game.text.parsing import UserError

SLOPE = """
format = 3
scene = "sandbox"
units = "metres"
gravity = "g"
constant = [
    { name = "θ", value = 30, label = "Angle", unit = "°", range = [5, 60], limits = [1, 89] },
    { name = "m", value = 2, unit = "kg" },
    { name = "g", value = 10 },
    { name = "top", value = "8 * tan(θ)" },
]
wall = [{ name = "slope", points = [[0, "top"], [8, 0]], restitution = 0 }]
measure = [{ name = "a", read = "ball.acceleration", when = "time = 0.2", formula = "g * sin(θ)" }]

[[body]]
name = "ball"
solid = true
mass = "m"
x = "1 + 0.5 * sin(θ)"
y = "top - tan(θ) + 0.5 * cos(θ)"
rule = [{ do = "rope", to = [0, "top + 1"], length = "10 * m" }]
"""


def opened(text=SLOPE):
    return parse_setup(parse_toml(text, "slope.toml").with_keys(SETUP_KEYS))


def after(scene, frames=20):
    for _frame in range(frames):
        scene.advance()
    return scene


@pytest.mark.parametrize("angle", [10, 30, 55])
def test_the_ball_stays_on_its_slope_at_any_angle(angle):
    scene = after(opened().with_typed([("θ", angle), ("g", 3)]).build())
    reading, right = scene.list_measures()["a"].read(scene), 3 * math.sin(math.radians(angle))
    assert (reading.value, reading.formula) == pytest.approx((right, right))


def test_they_come_first_and_the_arrow_keys_rebuild_the_figure():
    playback = Playback(opened())
    assert list(playback.constants())[:3] == ["θ", "m", "g"]
    assert not {"top", "ball.x", "ball.mass", "gravity"} & playback.constants().keys()
    playback.advance(10, Inputs(), math.inf)
    playback.nudge(15)
    assert playback.scene.frame == 0
    assert playback.scene.world_now().walls[0].points[0] == pytest.approx((0, 8))
    playback.undo()
    assert playback.scene.constant_value("θ") == 30


def test_a_value_that_spoils_the_figure_is_refused_and_changes_nothing():
    playback = Playback(opened())
    with pytest.raises(UserError, match=r"m = −1.*ball.*mass"):
        playback.tweak({"m": -1})
    assert playback.scene.constant_value("ball.mass") == 2
    with pytest.raises(UserError, match="m = 0"):
        opened().with_typed([("m", 0)])


def test_saving_keeps_the_expressions_and_the_tuned_value():
    text = toml_text(file_data(opened().with_typed([("θ", 45)])))
    assert opened(text).world == opened(SLOPE.replace("value = 30", "value = 45")).world
    assert '"top + 1"' in text


def test_as_python_it_moves_the_same_and_can_still_be_tuned():
    names = {"__name__": "mine"}
    exec(python_of(opened().world), names)
    scenes = names["MyWorld"]({"θ": 50}), opened().with_typed([("θ", 50)]).build()
    script, file = (json.loads(state_json("", after(scene))) for scene in scenes)
    assert script == file


def test_what_is_moved_by_hand_is_untied_and_the_rest_still_follows():
    world = opened().world
    world = settled(editing.put(world, editing.moved(world.body("ball"), (1, 0), "metres")))
    assert world.body("ball").ties.keys() == {"mass", "y"}
    assert editing.folded(world, {"m": 5, "θ": 20}).body("ball").start[0] == pytest.approx(2.25)


def test_renaming_and_removing_one_leave_the_figure_as_it_is():
    world = opened().world
    renamed = constant_edits.renamed_constant(world, "θ", "angle")
    assert renamed == opened(SLOPE.replace("θ", "angle")).world
    less = constant_edits.without_constant(world, "θ")
    assert less.body("ball").values == world.body("ball").values
    assert less.measures[0].formula == "g * sin(30)"
    for name in "θ", "m", "g", "top":
        world = constant_edits.without_constant(world, name)
    assert opened(toml_text(file_data(replace(opened(), world=world)))).world == world


def test_a_change_of_units_is_refused_by_name():
    with pytest.raises(UserError, match="θ"):
        in_other_units(opened().world)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ('mass = "m"', 'mass = "M"', "line 18.*Did you mean “m”"),
        ('mass = "m"', 'mass = "ball.x"', "not one of this world's own"),
        ('mass = "m"', 'mass = "1 / (m - 2)"', "has no value"),
        ('mass = "m"', 'mass = "-m"', "past the limit"),
        ("8 * tan(θ)", "top + 1", "not one of this world's own"),
        ('name = "a"', 'name = "m"', "given twice"),
        ('name = "m"', 'name = "time"', "already uses"),
        ("range = [5, 60]", "range = [60, 5]", "least value"),
        ("value = 30", "value = 95", "past the limit"),
    ],
)
def test_a_mistake_is_named(right, wrong, complaint):
    with pytest.raises(UserError, match=complaint):
        opened(SLOPE.replace(right, wrong))


def test_they_are_the_givens_of_a_slide(tmp_path):
    text = SLOPE.replace('scene = "', '[[slide]]\nask = "a"\nscene = "')
    (tmp_path / "deck.toml").write_text(text.replace("[[body", "[[slide.body"), "utf-8")
    slide = read_deck(tmp_path / "deck.toml").slides[0]
    given = givens(slide, slide.setup.build(), AnswerSearch(slide).names, "scene")
    assert [text.replace("\xa0", " ") for text in given.values()] == [
        "Angle = 30°",
        "m = 2 kg",
        "g = 10",
    ]

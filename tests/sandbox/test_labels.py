"""A world's labels say what a ruler and a protractor would."""

import math
from dataclasses import replace
from unittest.mock import Mock

import pytest

from game.formats.setups import save_setup
from game.formats.targets import read_file
from game.sandbox import editing
from game.sandbox.metres import in_other_units
from game.sandbox.proof import fingerprint
from game.sandbox.sandbox import Sandbox
from game.text.parsing import UserError

WORLD = """
scene = "sandbox"
units = "metres"
gravity = 10
body = [{ name = "ball", x = 3, y = 4, mass = 2 }]
wall = [{ name = "ramp", points = [[-9, 0], [-5, 0], [-1, 3], [-1, 0]], friction = 0.25 }]
measure = [{ name = "drop", read = "4 - ball.y" }]
"""
LABELS = """label = [
  { kind = "mass", at = "ball", text = "m" },
  { kind = "angle", at = "ramp" },
  { kind = "angle", at = [0, 0], to = "ball", vertical = true },
  { kind = "height", from = "ramp", to = "ball" },
  { kind = "width", from = [1, 0], to = ["2 * ball.x", 0] },
  { kind = "distance", from = [0, 0], to = "ball", text = "r" },
  { at = "ball", text = "{ramp.friction}; {ball.speed}; {ball.mass * gravity}; {drop}" },
]"""


@pytest.fixture
def opened(tmp_path):
    def opened(labels=LABELS):
        (tmp_path / "world.toml").write_text(WORLD + labels, encoding="utf-8")
        return read_file(tmp_path / "world.toml")

    return opened


def said(world, frames=0, shows_answers=True, values=None):
    scene = Sandbox(values, world=world)
    for _ in range(frames):
        scene.advance()
    canvas = Mock(shows_answers=shows_answers, pixel=0.01)
    canvas.quantity = lambda value, unit: f"{value:g} {unit}".strip()
    scene.draw_over(canvas)
    return [call.args[1] for call in canvas.given.call_args_list]


def test_labels_stay_true_as_things_move_and_are_tuned(opened):
    world, slope = opened().world, f"{math.degrees(math.atan(3 / 4)):.4g} °"
    assert said(world) == [
        *("m = 2 kg", slope, slope, "4 m", "5 m", "r = 5 m"),
        "0.25; 0 m/s; 20 N; 0 m",
    ]
    later = said(world, 30, values={"ball.mass": 3})  # it has fallen 1.25 m
    assert [later[0], later[3], later[6]] == ["m = 3 kg", "2.75 m", "0.25; 5 m/s; 30 N; 1.25 m"]


def test_a_hidden_answer_is_not_given_away(opened):
    world = opened().world
    assert said(world, 0, False)[3:] == ["4 m", "5 m", "r = 5 m", "0.25; 0 m/s; ?; ?"]
    assert said(world, 30, False) == [
        "m = 2 kg",
        "36.87 °",
        "?",
        "?",
        "?",
        "r = ?",
        "0.25; ?; ?; ?",
    ]
    marked = """label = [
      { kind = "mass", at = "ball", asked = true }, { at = [0, "drop"], text = "here" }]"""
    assert said(opened(marked).world, 0, False) == ["?"]


def test_labels_follow_renames_and_deletes_and_are_no_part_of_a_proof(opened):
    world = opened().world
    assert said(editing.rename(world, "ball", "stone")) == said(world)
    assert said(editing.delete(world, ["ball"])) == ["36.87 °"]
    assert fingerprint(world) == fingerprint(replace(world, labels=()))


def test_labels_are_saved_and_converted(opened, tmp_path):
    setup = opened()
    save_setup(setup, tmp_path / "copy.toml")
    assert read_file(tmp_path / "copy.toml").world == setup.world
    in_pixels = said(in_other_units(setup.world))
    assert in_pixels[1:6] == ["36.87 °", "36.87 °", "160 px", "200 px", "r = 200 px"]


@pytest.mark.parametrize(
    ("label", "complaint"),
    [
        ('kind = "mass", at = "bal"', "ball"),
        ('kind = "mass", at = "ramp"', "no body"),
        ('kind = "height", to = "ball"', "from"),
        ('kind = "angle", at = "ball"', "to"),
        ('at = "ball", text = "{ball.sped}"', "ball.speed"),
        ('at = [1, 2, 3], text = "a"', "ball.y"),
    ],
)
def test_a_wrong_label_is_refused_with_its_cause(opened, label, complaint):
    with pytest.raises(UserError, match=complaint):
        opened(f"label = [{{ {label} }}]")

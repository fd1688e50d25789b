"""The levels of machines, against the known ways in tools/solutions."""

from functools import cache
from unittest.mock import Mock

import pytest

from game.formats.shipped import find_setup
from game.quest import LEVELS
from game.quest.campaign import MACHINES
from game.sandbox import proof
from game.sandbox.joint_drawing import draw_fastenings
from tools import machines
from tools.solutions import ways_through

SOURCES = [level.source for level in LEVELS if level.act == MACHINES]
shipped = cache(find_setup)


@pytest.mark.parametrize("source", SOURCES)
def test_it_has_two_ways_and_the_best_is_its_proof(source):
    """The proof itself is replayed with those of the other levels."""
    ways, run = ways_through(source), proof.read_proof(shipped(source).world)
    assert len({way.name for way in ways if way.stars}) >= 2
    assert (ways[0].stars, ways[0].parts, ways[0].powers) == (3, list(run.parts), run.powers)


@pytest.mark.parametrize(
    ("source", "way"),
    [
        pytest.param(source, way, id=f"{source}: {way.name}")
        for source in SOURCES
        for way in ways_through(source)[1:]
    ],
)
def test_every_other_way_soon_ends_with_its_stars(source, way, quickly):
    end = machines.trial(shipped(source), way.parts, way.powers, seconds=15)
    assert end.outcome != "still going" and end.stars == way.stars


@pytest.mark.parametrize("source", ["machine10_landing", "machine11_overhang"])
def test_no_weld_or_motor_is_drawn_on_the_egg(source):
    canvas = Mock(pixel=0.01)
    draw_fastenings(canvas, shipped(source).build().running)
    assert not canvas.polygon.called


def test_the_tool_counts_the_random_machines_that_win(tmp_path, capsys):
    """With no gravity the egg floats on to the flag, or away from it, whatever is built below."""
    for name, speed in ("toward", 9), ("away", -9):
        (tmp_path / f"{name}.toml").write_text(f"""
            format = 3
            scene = "sandbox"
            units = "metres"
            body = [{{ name = "egg", y = 9, vx = {speed} }}, {{ name = "flag", x = 2, y = 9 }}]
            [challenge]
            win = "egg touches flag"
            lose = "egg.x < -1"
            parts = {{ plank = 2 }}
            zones = [[[0, 0], [3, 3]]]
        """)
    machines.main([str(tmp_path / "toward.toml"), str(tmp_path / "away.toml"), "--count", "3"])
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines == ["toward 3 of 3 win", "away 0 of 3 win"]

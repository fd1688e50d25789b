from dataclasses import replace

import pytest

from game.formats.shipped import find_setup
from game.sandbox import stepping


@pytest.mark.parametrize("values", [{"speedup": 5e5}, {"cannon.every": 1e-9}])
def test_a_hopeless_frame_is_cut_short(monkeypatch, values):
    made, sub_step = [], stepping.SubStep
    monkeypatch.setattr(stepping, "SubStep", lambda *a: made.append(a) or sub_step(*a))
    scene = replace(find_setup("rope_bridge"), values=values).build()
    scene.advance()
    assert len(made) < stepping.MOST_SUB_STEPS and len(scene.objects) < 200

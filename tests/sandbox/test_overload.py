from dataclasses import replace

import pytest

from game.formats.shipped import find_setup, worlds_in
from game.formats.targets import read_target
from game.physics import impacts
from game.physics.grid import Grid
from game.sandbox import stepping
from game.text.remarks import remarks
from tests.worlds import body, pixels, rule, run


def spy(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *a: calls.append(a) or real(*a))
    return calls


@pytest.mark.parametrize(
    ("world", "values"),
    [
        ("rope_bridge", {"speedup": 5e5}),
        ("rope_bridge", {"cannon.every": 1e-9}),
        ("fountain", {"jet.every": 1e-9}),
        ("figure_eight", {"speedup": 5e5}),
    ],
)
def test_a_hopeless_frame_is_cut_short_and_says_so(monkeypatch, world, values):
    scene = replace(find_setup(world), values=values).build()
    steps, tried = spy(monkeypatch, stepping, "SubStep"), spy(monkeypatch, impacts, "meeting")
    with remarks() as heard:
        for _frame in range(6):
            steps.clear(), tried.clear()
            scene.advance()
            assert len(steps) < 300 and len(tried) < 20_000
    assert "not exact" in scene.caption() and heard == [scene.caption()]


def test_a_heap_on_one_spot_is_not_tried_pair_by_pair(monkeypatch, tmp_path):
    bodies = "".join(f'[[body]]\nname = "b{n}"\nsolid = true\n' for n in range(400))
    (tmp_path / "heap.toml").write_text(f'format = 2\nscene = "sandbox"\n{bodies}')
    scene = read_target(str(tmp_path / "heap.toml")).build()
    tried = spy(monkeypatch, impacts, "meeting")
    scene.advance()
    assert len(tried) < 400 * 399 / 2 / 4 and "not exact" in scene.caption()


@pytest.mark.parametrize("name", worlds_in("gallery"))
def test_the_gallery_is_worked_out_whole(name):
    scene = find_setup(name).build()
    with remarks() as heard:
        for _frame in range(120):
            scene.advance()
    assert not heard


def navigators(count, goal):
    far = body("flag", x=1900, y=1900)
    ring = frozenset((q, r) for q in (4, 5, 6) for r in (4, 5, 6)) - {(5, 5)}
    seekers = (body(f"n{n}", rule("navigate", goal), x=0, y=10 * n) for n in range(count))
    return pixels(far, *seekers, grid=Grid("square", 10, ring))


def test_a_walled_in_goal_is_not_sought_all_over_a_large_grid(monkeypatch):
    looks = spy(monkeypatch, Grid, "neighbours")
    assert run(navigators(1, (50, 50)), 5).objects["n0"].getXY() == (0, 0) and len(looks) < 100


def test_searches_that_a_frame_has_no_time_for_are_made_in_the_next():
    scene = navigators(40, "flag")
    assert 0 < sum(bool(b.drive and b.drive.way) for b in scene.objects.values()) < 40
    assert "not exact" in run(scene, 10).caption()
    assert all(b.drive.way for b in scene.objects.values() if b.drive)

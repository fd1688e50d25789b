"""Steps that take several of the window's frames. The clock here counts how often it is read."""

import itertools
import time
from dataclasses import replace

import pytest

from game.formats.reports import state_json
from game.formats.targets import read_target
from game.replay.edits import Tweak
from game.replay.pins import Pins
from game.replay.playback import Playback
from game.replay.prediction import EVERYONE, Prediction
from game.replay.snapshots import Keyframes, snapshot
from game.replay.timeline import Timeline
from game.sandbox import proof
from game.sandbox.world import Challenge
from game.sim.inputs import Inputs
from game.sim.motion import motion_of
from game.ui import exports
from tests.worlds import disc, metres, run

A_SHARE = 0.012  # of one of the window's frames


@pytest.fixture(autouse=True)
def slow_computer(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks) * 0.005)


@pytest.fixture(scope="module")
def bridge():
    return read_target("rope_bridge").with_typed([("speedup", "40")])


def state(scene):
    return state_json("", scene)


@pytest.fixture(scope="module")
def truth(bridge):
    """The state at each frame, by plain advance()."""
    scene = bridge.build()
    return [state(scene), *(state(run(scene, 1)) for _frame in range(3))]


def goes_until(is_done, go):
    for count in range(1, 100_000):
        go()
        if is_done():
            return count
    raise AssertionError("it never gets there")


def mid_step(setup):
    playback = Playback(setup)
    goes_until(lambda: playback.scene.frame == 1, lambda: playback.play(Inputs(), 1, A_SHARE))
    playback.play(Inputs(), 1, A_SHARE)
    assert playback.timeline.is_mid_step
    return playback


def test_playing_shows_only_whole_frames_and_they_are_those_of_advance(bridge, truth):
    playback = Playback(bridge)

    def go():
        playback.play(Inputs(), 1, A_SHARE)
        assert state(playback.scene) == truth[playback.scene.frame]
        assert playback.timeline.end == playback.timeline.goal == playback.scene.frame

    assert goes_until(lambda: playback.scene.frame == 3, go) > 9
    playback.seek(0)
    playback.seek(2)
    playback.timeline.catch_up()
    assert state(playback.scene) == truth[2]


def test_catching_up_is_shared_out_too(bridge, truth):
    timeline = Timeline(bridge)
    timeline.step(Inputs())
    timeline.step(Inputs())
    timeline.redo(bridge)

    def go():
        timeline.catch_up(A_SHARE)
        assert state(timeline.scene) == truth[timeline.frame]

    assert goes_until(lambda: timeline.frame == 2, go) > 6


def test_a_single_step_goes_on_while_paused_and_stops_there(bridge, truth):
    playback = Playback(bridge)
    playback.step(1, Inputs())
    assert playback.is_stepping and playback.scene.frame == 0
    goes_until(lambda: not playback.is_stepping, lambda: playback.play(Inputs(), 1, A_SHARE))
    playback.play(Inputs(), 1, A_SHARE)
    assert state(playback.scene) == truth[1]


def test_a_press_in_the_middle_of_a_step_waits_for_the_next(bridge):
    playback, press = mid_step(bridge), Inputs(action=True)
    goes_until(lambda: playback.play(press, 1, A_SHARE), lambda: None)
    playback.timeline.step(Inputs())
    assert [inputs.action for inputs in playback.timeline.inputs.values()] == [False, False, True]


def test_an_edit_drops_the_unfinished_step(bridge):
    playback, scene = mid_step(bridge), run(bridge.build(), 1)
    playback.edit(edit := Tweak("gravity", 3))
    edit.apply(scene)
    goes_until(lambda: playback.scene.frame == 2, lambda: playback.play(Inputs(), 1, A_SHARE))
    assert state(playback.scene) == state(run(scene, 1))


@pytest.mark.parametrize("go_back", [lambda playback: playback.seek(0), Playback.restart])
def test_going_back_drops_it(bridge, truth, go_back):
    go_back(playback := mid_step(bridge))
    assert not playback.timeline.is_mid_step and state(playback.scene) == truth[0]
    playback.timeline.step(Inputs())
    assert state(playback.scene) == truth[1]


def test_prediction_and_futures_pause_inside_a_step(bridge):
    timeline, prediction, futures = Timeline(bridge), Prediction(), Prediction()
    name = list(timeline.scene.objects)[-1]
    goes = goes_until(
        lambda: prediction.path, lambda: prediction.update(timeline, name, Inputs(), 0)
    )
    scene = run(bridge.build(), 1)
    assert goes > 3 and prediction.path == {1: motion_of(scene.objects[name], scene.units)}
    goes = goes_until(
        lambda: futures.paths, lambda: futures.update(timeline, EVERYONE, Inputs(), 0)
    )
    assert goes > 9
    assert futures.paths[name] == {3: motion_of(run(scene, 2).objects[name], scene.units)}


def test_a_sweep_and_a_verdict_pause_inside_a_step(bridge):
    (pins := Pins()).sweep(bridge, "gravity", [5], lambda scene: scene.frame == 1)
    assert goes_until(lambda: pins.all, lambda: pins.work(0)) > 5
    level = replace(bridge, world=replace(bridge.world, challenge=Challenge("time > 0.3")))
    verdict = proof.Verdict(proof.proven(level, proof.Proof((Inputs(),))))
    assert goes_until(lambda: verdict.holds, lambda: verdict.work(0)) > 5


def test_an_export_pauses_inside_a_step(bridge, tmp_path):
    (timeline := Timeline(bridge)).step(Inputs())
    shares = list(exports.csv_steps(timeline, tmp_path / "run.csv"))
    assert len(shares) > 12 and shares == sorted(shares) and shares[-1] <= 1
    assert len((tmp_path / "run.csv").read_text("utf-8").splitlines()) == 3


def test_spare_keyframes_keep_within_the_budget_and_the_latest_is_kept():
    scene = read_target("circle").build()
    keyframes = Keyframes(budget := 5 * len(snapshot(scene)))
    for frame in range(300):
        keyframes.offer(scene, was_slow=True)
        assert keyframes.size <= budget and keyframes.frame_before(frame) == frame
        scene.advance()
    assert keyframes.restore(0).frame == 0


def test_a_scene_too_large_for_the_budget_is_compressed_into_it():
    scene = metres(*(disc(f"d{n}", x=2 * n, vy=n) for n in range(100)))
    keyframes = Keyframes(budget := len(snapshot(scene)))
    for _frame in range(4):
        keyframes.offer(run(scene, 1), was_slow=True)
        assert keyframes.size <= budget
    assert state(run(keyframes.restore(1), 3)) == state(scene)

import threading

import pytest

from game import CCuadrado, Constant, CVector, Inputs, Scene
from game.replay import timeline as timeline_module
from game.replay.edits import Move, Tweak
from game.replay.live_code import watch_step
from game.replay.prediction import Prediction
from game.replay.recording import read_measures
from game.replay.snapshots import Keyframes
from game.replay.timeline import Timeline
from game.scenes import find_scene
from game.sim.setup import Setup


def run(name, frames, **values):
    return go_on(
        Timeline(Setup(find_scene(name) if isinstance(name, str) else name, values)), frames
    )


def go_on(timeline, frames):
    timeline.catch_up()
    for _frame in range(frames):
        timeline.step(Inputs())
    return timeline


class Wrapping(Scene):
    def setup(self):
        square = self.add("square", CCuadrado())
        square.setVelX(30)
        square.setBounds(0, 0, 640, 360)
        square.setBoundAction(square.WRAP)


class Locked(Wrapping):
    def setup(self):
        super().setup()
        self.objects["square"].lock = threading.Lock()


def test_a_starting_value_redoes_the_flight_up_to_now():
    timeline = run("projectile", 120)
    timeline.apply(Tweak("angle", 30.0))
    timeline.catch_up()
    assert timeline.frame == 120
    assert timeline.scene.objects["projectile"].getXY() == pytest.approx((2 * 43.30127, 50 - 8))
    assert len(timeline.ghosts) == 1


def test_any_other_acts_from_now_on_and_greys_the_formula():
    timeline = run("velocity", 100)
    timeline.apply(Tweak("gold_speed", 5.0))
    readings = read_measures(go_on(timeline, 100).scene)
    assert timeline.scene.objects["gold"].getX() == 700
    assert readings["gold_crossing_time"].value == pytest.approx((100 + 440 / 5) / 60)
    assert not readings["gold_crossing_time"].applies
    assert readings["platinum_crossing_time"].applies


def test_a_formula_applies_again_once_a_measurement_agrees():
    timeline = run("circle", 50)
    timeline.apply(Tweak("angular_speed", 0.1))
    assert not read_measures(go_on(timeline, 45).scene)["lap_time"].applies
    assert read_measures(go_on(timeline, 70).scene)["lap_time"].applies


def test_going_back_and_changing_leaves_the_old_path_as_a_ghost():
    timeline = run("velocity", 100)
    timeline.seek(40)
    timeline.catch_up()
    timeline.apply(Tweak("platinum_speed", 1.0))
    assert timeline.end == 40
    assert go_on(timeline, 60).scene.objects["platinum"].getX() == 160 + 60
    frame, motion = timeline.ghosts[0].strokes[0][-1]
    assert (frame, motion[0]) == (100, 400)


def test_events_mark_the_timeline():
    assert run("projectile", 1500).recording.events == {739: "apex", 1478: "range"}


def test_history_is_bounded_and_its_oldest_frame_can_be_had(monkeypatch):
    assert timeline_module.HISTORY >= 60 * 60
    monkeypatch.setattr(timeline_module, "HISTORY", 300)
    timeline = run("velocity", 2000)
    assert 300 <= len(timeline.recording.samples) <= 400 >= len(timeline.inputs)
    timeline.seek(0)
    timeline.catch_up()
    assert timeline.scene.objects["red"].getX() == timeline.first >= 1600


def test_keyframes_thin_out_to_keep_their_budget():
    scene, keyframes = Wrapping(), Keyframes(budget=50_000)
    for _frame in range(5000):
        keyframes.offer(scene)
        scene.advance()
        assert keyframes.size <= 50_000
    assert keyframes.restore(0).frame == 0
    assert keyframes.restore(4999).frame > 4000


def test_a_wrap_breaks_the_line_and_has_no_acceleration():
    recording = run(Wrapping, 50).recording
    strokes = list(recording.strokes("square", 0, 50, most=100))
    assert [(stroke[0][0], stroke[-1][0]) for stroke in strokes] == [(0, 21), (22, 42), (43, 50)]
    assert recording.acceleration("square", 22) is None


def test_the_cars_measured_acceleration_points_at_the_centre():
    timeline = run("circle", 40)
    inward = CVector(320, 180) - timeline.recording.at(39).motions["car"][:2]
    assert timeline.recording.acceleration("car", 40)[:2] == pytest.approx(
        inward * 0.05**2, rel=1e-3
    )


def test_state_that_cannot_be_copied_turns_off_rewind_alone_and_is_named():
    timeline = run(Locked, 10)
    timeline.seek(0)
    assert "square.lock" in timeline.copy_problem
    assert go_on(timeline, 10).scene.objects["square"].getX() == 600


def test_the_prediction_bends_with_a_constant_and_keeps_its_lead():
    timeline, prediction = run("velocity", 10), Prediction()
    prediction.update(timeline, "red", Inputs())
    assert prediction.path[100][0] == 100
    timeline.apply(Tweak("red_speed", 2.0))
    prediction.update(go_on(timeline, 5), "red", Inputs())
    assert prediction.path[100][0] == 10 + 180
    assert (min(prediction.path), max(prediction.path)) == (16, 195)


def test_a_held_object_waits_and_a_thrown_one_flies():
    timeline = run("velocity", 0)
    timeline.apply(Move("gold", CVector(10, 20), held=True))
    assert go_on(timeline, 5).scene.objects["gold"].getXY() == (10, 20)
    timeline.apply(Move("gold", velocity=CVector(3, -1)))
    assert go_on(timeline, 5).scene.objects["gold"].getXY() == (25, 15)


def test_live_code_gives_the_real_lines_with_this_steps_values():
    rule, base = watch_step(run("dragon", 2).scene, Inputs(), "dragon")
    assert (rule.title, base.title) == ("CDragon.update", "CGameObject.update")
    assert rule.lines[0] == "gap = self.goal() - self.getXY()"
    assert rule.values[rule.first_line].startswith("gap = (225, 0)")
    assert "mVelX = 56.25" in rule.values[rule.first_line + 1]


def test_a_constant_may_not_take_a_name_that_scenes_use():
    with pytest.raises(TypeError, match="frame"):
        type("Clash", (Scene,), {"frame": Constant(1)})

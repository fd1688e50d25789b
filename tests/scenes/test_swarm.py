import itertools
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

from game import CDragon, CVector, Inputs, shortest_turn
from game.replay.edits import Tweak
from game.replay.prediction import Prediction
from game.replay.snapshots import snapshot
from game.replay.timeline import Timeline
from game.scenes import swarm
from game.sim.constant import Constant, declarations
from game.sim.setup import Setup

pytestmark = pytest.mark.filterwarnings("error")


def columns(run):
    return np.array(run.flock.columns())


def in_a_new_python(code):
    command = [sys.executable, "-c", textwrap.dedent(code)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_plain_objects_use_the_dragons_own_rule(play):
    dragons = play("swarm", plain_objects=True, count=50).flock.dragons
    assert all(type(dragon).update is CDragon.update for dragon in dragons)
    assert len({dragon.mRank for dragon in dragons}) == 50


@pytest.mark.parametrize(
    "values", [{}, {"divisor": 0.8, "turn_divisor": 9, "swirl": -2, "arms": 5}]
)
def test_arrays_give_the_same_result_as_objects(play, values):
    runs = [play("swarm", count=120, plain_objects=plain, **values) for plain in (False, True)]
    for run in runs:
        run.step(100).step(60, pointer=(40, 300)).tweak("laziness", 12).step(60, steer=(1, 0))
    arrays, objects = map(columns, runs)
    assert abs(arrays[:2] - objects[:2]).max() < 0.002
    assert abs(shortest_turn(arrays[2], objects[2])).max() < 0.05
    assert runs[0]["dragon"].getXY() == pytest.approx(arrays[:2, 0], abs=0.002)


def test_the_quick_arctangent_is_right_all_the_way_round():
    degrees = np.linspace(-180, 180, 7201)
    x, y = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    found = swarm.angles_of(x.astype("float32"), y.astype("float32"))
    assert abs(shortest_turn(found, degrees)).max() < 0.001


def test_with_no_gap_a_dragon_keeps_its_heading(play):
    run = play("swarm", 30, count=20).tweak("master_speed", 0).tweak("spread", 0).step()
    run.flock.x[:], run.flock.y[:] = run["master"].getXY()
    headings = run.flock.heading.copy()
    assert (run.step().flock.heading == headings).all()


def test_left_alone_it_stays_a_wide_cloud_in_view(play):
    run, places = play("swarm"), set()
    for _look in range(8):
        x, y = columns(run.step(90))[:2]
        assert np.linalg.eigvalsh(np.cov(x, y)).min() > 40**2
        assert ((abs(x - 320) < 350) & (abs(y - 180) < 200)).mean() > 0.95
        places.add(run["master"].getXY())
    assert len(places) == 8


def test_the_master_obeys_while_led_and_sets_off_when_left(play):
    run = play("swarm", count=1).step(200, pointer=(50, 60)).step(swarm.PATIENCE)
    assert run["master"].getXY() == (50, 60)
    assert run.step()["master"].getXY() != (50, 60)


@pytest.mark.parametrize("changes", [{"count": 70}, {"count": 900}, {"plain_objects": True}])
def test_the_dragons_that_stay_keep_their_places(play, changes):
    run = play("swarm", 40, count=100)
    before = columns(run)
    for name, value in changes.items():
        run.tweak(name, value)
    assert run.flying == changes.get("count", 100)
    assert columns(run)[:3, :70] == pytest.approx(before[:3, :70])


def test_rewind_and_prediction_are_exact():
    timeline, prediction = Timeline(Setup(swarm.Swarm, {"count": 300})), Prediction()
    for frame in range(80):
        timeline.step(Inputs(CVector(frame, 100)))
        if frame == 40:
            timeline.apply(Tweak("count", 500))
    before = columns(timeline.scene)
    for frame in (10, 80):
        timeline.seek(frame)
        timeline.catch_up()
    assert (columns(timeline.scene) == before).all()
    prediction.update(timeline, "dragon", Inputs())
    for _frame in range(50):
        timeline.step(Inputs())
    assert prediction.path[130][:2] == timeline.scene.objects["dragon"].getXY()


def test_a_snapshot_takes_twelve_bytes_a_dragon(play):
    assert len(snapshot(play("swarm", 2, count=500_000).scene)) < 12 * 500_000 + 10_000


def test_the_caption_owns_up_to_each_cap(play):
    run = play("swarm", count=500_000)
    assert str(swarm.MOST_SPRITES) in run.caption()
    assert run.tweak("plain_objects", True).flying == swarm.MOST_OBJECTS
    assert str(swarm.MOST_OBJECTS) in run.caption()


def test_no_hard_limit_makes_numpy_warn(play):
    limits = {
        name: constant.limits
        for name, constant in declarations(swarm.Swarm, Constant).items()
        if constant.is_number and name not in ("count", "size", "arms")
    }
    for ends in itertools.product(*limits.values()):
        run = play("swarm", count=20, arms=100, **dict(zip(limits, ends, strict=True)))
        run.step(40, pointer=(1e9, -1e9)).tweak("plain_objects", True).step()
        run.tweak("plain_objects", False).step()


def test_numpy_is_not_loaded_until_a_swarm_is_made():
    in_a_new_python("""
        import sys
        from game.formats.settings import UserSettings
        from game.scenes import all_scenes
        from game.sim.setup import Setup
        from game.ui import shot

        app = shot.offscreen_app(UserSettings())
        app.open(Setup(all_scenes()["dragon"]))
        shot.picture(app)
        # pygame itself may try it, for surfarray.
        for module in list(sys.modules.values()):
            if getattr(module, "__name__", "").startswith("game"):
                assert not {"np", "numpy"} & set(vars(module)), module
        assert sys.modules["game.scenes.swarm"].find_numpy.cache_info().misses == 0
    """)
    in_a_new_python("""
        import sys, game.scenes
        game.scenes.all_scenes()["dragon"]().advance()
        assert "numpy" not in sys.modules
    """)


def test_without_numpy_it_plays_with_objects_and_says_so():
    in_a_new_python("""
        import sys
        sys.modules["numpy"] = None
        from game.formats.settings import UserSettings
        from game.scenes.swarm import Swarm
        from game.sim.setup import Setup
        from game.ui import shot

        app = shot.offscreen_app(UserSettings())
        for look in ("sprites", "dots"):
            app.open(Setup(Swarm, {"count": 200, "look": look}))
            shot.advance(app, 3)
            shot.picture(app)
            assert "numpy" in app.playback.scene.caption()
    """)

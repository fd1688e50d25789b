"""A slide stops at the very moment of its event, and that changes no later number."""

import math

import pytest

from game.formats import storage
from game.formats.decks import read_deck, solve
from game.formats.settings import UserSettings
from game.sim.motion import motion_of
from game.ui import shot

# It falls 2 m in 0.639 s, which is a third of the way through frame 39.
DROP = """
[[slide]]
scene = "sandbox"
units = "metres"
constants = { gravity = 9.8 }
ask = "v"
show = ["arrows", "energy", "graph"]
body = [{ name = "ball", x = 0, y = 5, mass = 2 }]
measure = [{ name = "v", read = "ball.speed", when = "ball.y < 3" }]
"""
SPEED, TIME = math.sqrt(2 * 9.8 * 2), math.sqrt(2 * 2 / 9.8)


@pytest.fixture
def deck(home):
    return storage.write(home / "drop.toml", DROP)


def assert_is_the_moment(scene):
    ball = scene.objects["ball"]
    assert (ball.getY(), -ball.getVelY(), scene.time) == pytest.approx((3, SPEED, TIME), rel=1e-9)


@pytest.mark.parametrize("waits", [0, 60], ids=["revealed early", "run to its stop"])
def test_the_picture_the_bars_and_the_arrows_agree_with_the_answer(user, deck, waits):
    teacher = user(deck)
    teacher.press("PageDown")
    teacher.wait(waits)
    teacher.press("PageDown")
    assert_is_the_moment(teacher.scene)
    texts = teacher.look()
    assert {"v = 6.26 m/s", "a = 9.8 m/s²", "39.2", "58.8"} <= set(texts)  # 2 kg × 9.8 × 2, and 3


def test_going_on_and_rewinding_give_the_numbers_of_a_run_that_never_stopped(user, deck):
    scene, unstopped = read_deck(deck).slides[0].setup.build(), {}
    while scene.frame < 60:
        scene.advance()
        unstopped[scene.frame] = motion_of(scene.objects["ball"], scene.units)
    teacher = user(deck)
    teacher.press("PageDown", "PageDown", "Space")
    teacher.wait(21)
    playback = teacher.app.playback
    assert {n: playback.recording.at(n).motions["ball"] for n in range(1, 61)} == unstopped
    for frame in (40, 38):
        playback.seek(frame)
        teacher.wait(1)
        assert motion_of(teacher.scene.objects["ball"], scene.units) == unstopped[frame]
    teacher.press("L")
    assert_is_the_moment(teacher.scene)
    graphed = [playback.recording.part_of_motion("ball", "ay", frame) for frame in range(37, 43)]
    assert playback.recording.seconds_at(39) == pytest.approx(TIME)
    assert graphed == pytest.approx([-9.8] * 6)


def test_a_what_if_stops_at_its_own_moment(user, deck):
    teacher = user(deck)
    teacher.press("PageDown", "PageDown", "F9")
    teacher.app.playback.tweak({"gravity": 1.6})
    teacher.wait(120)
    assert teacher.scene.objects["ball"].getVelY() == pytest.approx(-math.sqrt(2 * 1.6 * 2))


def test_an_answer_key_a_shot_and_the_run_command_stop_there_too(deck, state):
    assert_is_the_moment(solve(read_deck(deck).slides[0]).scene)
    app = shot.offscreen_app(UserSettings())
    app.open(read_deck(deck))
    shot.advance(app, 100)
    assert_is_the_moment(app.playback.scene)
    assert state(deck)["objects"]["ball"]["y"] == pytest.approx(3)

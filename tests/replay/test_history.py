import pygame
import pytest

from game.replay import history, timeline


def slider_of(u, label):
    row = u.find(label)
    rails = [
        zone.rect for zone in u.app.shell.screen.zones if zone.drag and zone.rect.x > row.x - 20
    ]
    return min((rail for rail in rails if rail.centery > row.y), key=lambda rail: rail.y)


def test_undo_and_redo_leave_the_run_at_its_frame(user):
    u = user("circle")
    u.wait(30)
    u.press("Right")
    changed = u.scene.radius
    u.wait(30)
    u.press("Ctrl+Z")
    assert (u.scene.frame, u.scene.radius) == (60, 100)
    u.press("Ctrl+Y")
    assert (u.scene.frame, u.scene.radius) == (60, changed)
    u.press("Ctrl+Shift+Z")
    assert "There is no change to redo." in u.reads()


def test_a_drag_is_one_step_however_slow_and_two_drags_are_two(user, monkeypatch):
    u, clock = user("circle"), iter(range(0, 10_000, 5))
    monkeypatch.setattr(history.time, "monotonic", lambda: next(clock))
    rail = slider_of(u, "Radius")
    u.drag(rail.midleft, rail.center, (rail.right - 20, rail.centery))
    first = u.scene.radius
    u.drag(rail.center, (rail.x + 40, rail.centery))
    assert 100 != first != u.scene.radius
    u.press("Ctrl+Z")
    assert u.scene.radius == first
    u.press("Ctrl+Z")
    assert u.scene.radius == 100


@pytest.mark.parametrize("key", ["R", "Shift+R", "Ctrl+Z", "N"])
def test_restart_and_undo_end_a_drag(user, key):
    u = user("circle")
    rail = slider_of(u, "Radius")
    u.drag(rail.midleft, (rail.x + 40, rail.centery), release=False)
    u.press(key)
    radius = u.scene.radius
    u.send(pygame.MOUSEMOTION, pos=rail.midright)
    assert u.scene.radius == radius

    u = user("velocity")
    x, y = u.pixel(u.scene.objects["gold"].getXY())
    u.drag((x, y), (x + 50, y), release=False)
    assert u.scene.held == "gold"
    u.press(key)
    u.send(pygame.MOUSEMOTION, pos=(x + 90, y))
    assert u.scene.held is None


def test_a_run_too_long_to_redo_says_that_it_restarts(user, monkeypatch):
    monkeypatch.setattr(timeline, "HISTORY", 60)
    u = user("circle")
    u.wait(30)
    u.app.playback.tweak({"bug": u.scene.bugs[0].name})
    assert "restarted" not in u.reads() and u.scene.frame == 30
    u.wait(200)
    u.press("Ctrl+Z")
    assert "so it has restarted" in u.reads() and u.scene.frame == 0


@pytest.mark.parametrize("other", [{"radius": 50.0}, {"bug": None}, None])
def test_a_change_outlasts_a_rewind_past_it(user, other):
    u = user("circle")
    playback = u.app.playback
    u.wait(20)
    playback.tweak({"angular_speed": 0.1})
    u.press("J", "J")
    assert u.scene.angular_speed != 0.1 == playback.arranged().values["angular_speed"]
    if other:
        playback.tweak({k: v or u.scene.bugs[0].name for k, v in other.items()})
    else:
        u.press("Space", "F")
    u.wait(1)
    assert u.scene.angular_speed == 0.1


def test_moving_one_of_a_scenes_own_objects_is_undone(user):
    u = user("space")
    u.wait(10)
    u.press("Space")
    u.look()
    spawn = next(f for f in u.app.stage.world.mouse.figures if f.name.startswith("spawn"))
    before = u.scene.objects[spawn.name].getXY()
    u.drag(spawn.centre, (spawn.centre[0] - 60, spawn.centre[1]))
    u.press("Ctrl+Z")
    assert (u.scene.frame, u.scene.objects[spawn.name].getXY()) == (10, before)

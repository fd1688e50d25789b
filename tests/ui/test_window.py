import math
from dataclasses import replace

import pygame
import pytest
from pygame import Rect
from pygame.event import Event

from game.formats.settings import UserSettings
from game.formats.targets import read_target
from game.gfx import displays, panes, sprites
from game.gfx.displays import Display
from game.loop import one_frame
from game.ui.window import Window
from tests.worlds import body, world


@pytest.fixture(autouse=True)
def _unhurried_and_closed_afterwards(monkeypatch):
    monkeypatch.setattr("game.ui.window._FOR_EVENTS", math.inf)
    monkeypatch.setattr("game.ui.window._LATE", math.inf)
    yield
    pygame.display.quit()


@pytest.mark.parametrize(
    ("free", "scale", "size", "fits", "opens"),
    [
        ((1350, 688), 1, "1280x720", True, (1280, 688)),
        ((3800, 2000), 2, "1280x720", True, (2560, 1440)),
        ((3800, 2000), 2, "1500x900", True, (1500, 900)),
        ((1000, 700), 2, "1280x720", False, (1280, 720)),
    ],
)
def test_the_size_that_it_opens_at(monkeypatch, free, scale, size, fits, opens):
    display = Display(0, Rect(0, 0, 3840, 2160), Rect((8, 32), free), scale)
    monkeypatch.setattr(displays, "display_under_pointer", lambda: display)
    assert Window(UserSettings(size=size), fits=fits).app.shell.screen.rect.size == opens


@pytest.mark.parametrize("size", [(1, 1), (160, 120), (3000, 40), (40, 1000)])
def test_a_window_forced_too_small_goes_on(size):
    window = Window(UserSettings())
    window.app.open(read_target("circle"))
    for shape in (size, (800, 600)):
        pygame.display.set_mode(shape)
        one_frame(window)
        one_frame(window)
    app = window.app
    assert (app.shell.problem, app.playback.scene.frame, app.shell.screen.rect.size) == (
        "",
        4,
        (800, 600),
    )


def test_the_mouse_follows_a_shrunk_picture():
    window = Window(UserSettings())
    pygame.display.set_mode((320, 240))
    one_frame(window)
    pygame.event.post(Event(pygame.MOUSEMOTION, pos=(100, 50)))
    one_frame(window)
    assert window.app.shell.screen.mouse == (200, 100)


def test_on_a_retina_display_the_mouse_and_the_kept_size_are_in_points(monkeypatch):
    monkeypatch.setattr(panes, "_DRIVERS_IN_POINTS", ("dummy",))
    window = Window(UserSettings(size="800x600"))
    doubled = pygame.Surface((1600, 1200))
    monkeypatch.setattr(panes.DensePane, "surface", lambda _pane: doubled)
    pygame.event.post(Event(pygame.MOUSEMOTION, pos=(100, 50)))
    one_frame(window)
    assert (window.app.shell.screen.rect.size, window.app.shell.screen.mouse) == (
        (1600, 1200),
        (200, 100),
    )
    assert doubled.convert_alpha()  # as a student's scene may
    window.close()
    assert window.app.shell.settings.size == "800x600"


def test_the_minus_of_a_french_keyboard_zooms_out(user):
    u = user("circle")
    before = u.app.stage.world.camera.scale
    u.send(pygame.KEYDOWN, scancode=pygame.KSCAN_6, key=pygame.K_6, mod=0, unicode="-")
    u.look()
    assert u.app.stage.world.camera.scale < before


def test_of_the_moves_in_a_row_only_the_last_is_handled():
    window, move, click = Window(UserSettings()), pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN
    one_frame(window)
    for x, kind in enumerate((move, move, click, click, move, move)):
        pygame.event.post(Event(kind, pos=(x, 0)))
    assert [event.pos[0] for event in window.events()] == [1, 2, 3, 5]


def test_events_that_there_is_no_time_for_wait_in_their_order(monkeypatch):
    window = Window(UserSettings())
    while list(window.events()):
        pass
    monkeypatch.setattr("game.ui.window._FOR_EVENTS", -1)
    for x in range(3):
        pygame.event.post(Event(pygame.MOUSEBUTTONDOWN, pos=(x, 0)))
    frames = [[event.pos[0] for event in window.events()] for _frame in range(4)]
    assert frames == [[0], [1], [2], []]


def test_a_click_waits_for_the_picture_of_what_came_before_it():
    window = Window(UserSettings())
    window.app.open(read_target("playground"))
    for _frame in range(20):
        one_frame(window)
    button = next(w.rect for w in window.app.shell.screen.written if w.text == "Add a rule")
    pygame.event.post(Event(pygame.KEYDOWN, scancode=pygame.KSCAN_DELETE, key=0, mod=0))
    pygame.event.post(Event(pygame.MOUSEBUTTONDOWN, pos=button.center, button=1))
    one_frame(window)
    assert "platinum" not in window.app.playback.scene.objects
    assert window.app.shell.overlay is None and len(window.waiting) == 1


def test_a_scene_waits_out_a_slow_event_but_never_two_in_a_row(monkeypatch):
    window = Window(UserSettings())
    window.app.open(read_target("circle"))
    monkeypatch.setattr("game.ui.window._LATE", -1)
    frames = []
    for is_busy in (True, True, True, False, False):
        if is_busy:
            pygame.event.post(Event(pygame.MOUSEMOTION, pos=(0, 0)))
        one_frame(window)
        frames.append(window.app.playback.scene.frame)
    assert frames == [0, 1, 1, 2, 3]


def test_a_late_frame_draws_a_huge_sprite_roughly_in_its_place_and_the_next_draws_it_well(
    monkeypatch,
):
    window = Window(UserSettings())
    app = window.app
    app.open(replace(read_target("sandbox"), world=world("pixels", body("moon", size=400))))
    app.playback.paused = True
    sprites.forget()
    pictures = []
    for late in (-1, math.inf):
        monkeypatch.setattr("game.ui.window._LATE", late)
        one_frame(window)
        (figure,) = app.stage.world.mouse.figures
        box = figure.core.clip(app.stage.world_rect)
        widest = max(pose[1] for pose in sprites._stamps)
        pictures.append((widest, pygame.transform.average_color(app.shell.screen.surface, box)))
    (rough_width, rough), (width, fine) = pictures
    assert rough_width < width / 2 and width == figure.width
    assert rough == pytest.approx(fine, abs=3)

import pygame
import pytest

from game import Inputs
from game.formats.progress import Progress, Run
from game.formats.settings import Settings
from game.quest import LEVELS
from game.scenes import find_scene
from game.text.language import LANGUAGES, set_language
from game.ui.app import App
from game.ui.play.ending import Ending
from game.ui.play.level_map import LevelMap
from game.ui.play.result import Result
from tools.quest_players import moves

SCANCODES = {"e": 8, "f": 9, "j": 13, "n": 17, "p": 19, "q": 20, "r": 21, "2": 31, "enter": 40}
SCANCODES |= {"esc": 41, "space": 44, "page_down": 78, "right": 79}


def open_game(level=None, size=(1280, 720), projector=False):
    pygame.display.init()
    app = App(pygame.Surface(size), Settings(projector=projector))
    app.open_quest(level)
    app.draw()
    return app


def press(app, *keys):
    for key in keys:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            app.handle(pygame.event.Event(kind, scancode=SCANCODES[key], key=0, mod=0))
        app.update()


def click(app, text):
    app.redraw()
    app.draw()
    place = [written for written in app.screen.written if text in written.text][-1].rect.center
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        app.handle(pygame.event.Event(kind, pos=place, button=pygame.BUTTON_LEFT))


def wait(app, frames):
    for _frame in range(frames):
        app.update()


def win(app):
    for move in moves(app.playback.scene):
        if isinstance(move, Inputs):
            app.playback.timeline.step(move)
        else:
            app.playback.tweak({move.name: move.value})
    app.update()


def test_a_newcomer_is_playing_at_once_and_the_mouse_collects_gems():
    app = open_game()
    level = app.playback.scene
    assert app.overlay is None and type(level) is LEVELS[0]
    place = app.stage.world.camera.to_screen(level.gems[2])
    app.handle(pygame.event.Event(pygame.MOUSEMOTION, pos=place))
    wait(app, 90)
    assert level.taken >= 2


def test_a_returning_player_gets_the_map_where_later_levels_are_locked():
    Progress().record("gems", Run((1,), 2000))
    app = open_game()
    assert isinstance(app.overlay, LevelMap)
    press(app, "right", "enter")
    assert isinstance(app.overlay, LevelMap) and app.notice == "Win level 2 first."
    click(app, "Rush Hour")
    assert app.overlay is None and type(app.playback.scene) is LEVELS[1]


def test_a_win_is_saved_at_once_and_one_key_goes_on():
    app = open_game(3)
    win(app)
    assert Progress().stars(2) == 3 and Progress().best["wall"].ghost
    wait(app, 45)
    assert isinstance(app.overlay, Result)
    press(app, "enter")
    assert app.overlay is None and type(app.playback.scene) is LEVELS[3]


def test_the_result_opens_the_scene_that_explains_the_level():
    app = open_game(3)
    press(app, "e")
    assert type(app.playback.scene) is LEVELS[2]
    win(app)
    wait(app, 45)
    click(app, "See how it works")
    assert type(app.playback.scene) is find_scene("projectile")


def test_retry_keeps_my_values_and_nothing_else_resets():
    app = open_game(3)
    press(app, "right", "f")
    wait(app, 100)
    press(app, "esc", "n", "q", "esc", "page_down")
    assert app.playback.scene.misses == 1 and app.is_running
    press(app, "r")
    level = app.playback.scene
    assert (level.frame, level.misses, level.angle) == (1, 0, 46)


@pytest.mark.parametrize(
    ("keys", "stars"),
    [
        (["j", "space"], 1),
        (["2"], 1),
        (["p", "p"], 1),
        (["space", "space"], 3),
        (["p", "2", "r"], 3),
    ],
)
def test_help_makes_a_run_practice_but_a_pause_does_not(keys, stars):
    app = open_game(3)
    wait(app, 5)
    press(app, *keys)
    win(app)
    assert Progress().stars(2) == stars


def test_a_failure_to_save_is_told_and_play_goes_on(home):
    home.parent.mkdir(parents=True)
    home.write_text("a file where the folder should be")
    app = open_game(3)
    win(app)
    assert "Could not save" in app.notice
    wait(app, 45)
    press(app, "enter")
    assert type(app.playback.scene) is LEVELS[3] and not app.problem


def test_the_last_level_leads_to_the_ending_and_then_the_map():
    app = open_game(8)
    win(app)
    wait(app, 45)
    click(app, "Onward")
    assert isinstance(app.overlay, Ending)
    press(app, "enter")
    assert isinstance(app.overlay, LevelMap)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("size", "projector"), [((1280, 720), False), ((800, 600), False), ((1024, 768), True)]
)
def test_no_text_is_cut_short(size, projector, language):
    set_language(language)
    app = open_game(1, size, projector)
    quest, cut = app.mode, set()
    for index in range(len(LEVELS)):
        quest.start(index)
        quest.level.win()
        result = Result(app.controls, quest.level, (True, False, True), quest._note(False))
        level_map = LevelMap(app.controls, quest.progress, index, quest.is_open, quest.enter)
        ending = Ending(app.controls, 3, quest.show_map)
        for app.overlay in (None, result, level_map, *[ending] * (index == 0)):
            app.redraw()
            app.draw()
            cut |= {written.text for written in app.screen.written if not written.whole}
    assert not cut

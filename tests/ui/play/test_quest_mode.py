import pytest

from game.formats.progress import Progress, Win
from game.quest import ACTS, LEVELS
from game.text.language import set_language
from game.text.phrases import tr
from game.ui.play.ending import Ending
from game.ui.play.level_map import LevelMap
from game.ui.play.popup import Popup
from tests.layout import WINDOWS, faults


@pytest.fixture
def player(user):
    def open_game(level=None, size=(800, 600), **settings):
        u = user("velocity", size, **settings)
        u.app.open_quest(level)
        u.look()
        return u

    return open_game


def win(u):
    """How a level is won is its own tests' affair. These are about what follows."""
    if u.app.playback.is_waiting:
        u.press("Space")
    u.wait(9)
    u.scene.outcome, u.scene.ended_at, u.scene.stars = "won", u.scene.frame, (True, True, True)
    u.wait(1)


def test_a_newcomer_sees_every_act_and_one_key_starts_the_first_level(player):
    u = player()
    assert {text for act in ACTS for text in (act.title, act.summary)} <= set(u.look())
    u.press("Enter")
    assert u.app.shell.overlay is None and u.app.mode.index == 0
    u.click("Sound on")
    assert u.app.shell.settings.sound and u.app.playback.is_waiting


def test_pointing_at_the_master_starts_the_first_level(player):
    u = player(1)
    u.point((790, 300))
    u.wait(30)
    assert u.scene.frame == 0
    u.point(u.pixel(u.app.stage.led.getXY()))
    u.wait(30)
    assert u.scene.frame == 30


def test_any_level_can_be_started_at_once_and_a_lost_one_skipped(player):
    Progress().record("gems", Win((1, 3), 2000, ((1, 2),)))
    u = player()
    u.click("13")
    u.press("Space")
    u.wait(200)
    u.click("Skip")
    assert u.app.shell.overlay is None and u.app.mode.index == 13
    assert Progress().best == {"gems": Win((1, 3), 2000, ((1, 2),))}


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_the_map_holds_three_acts_and_every_level_can_be_clicked(player, size):
    set_language("ru")
    u, entered = player(1, size), []
    u.app.shell.overlay = LevelMap(u.app.shell.controls, Progress(), 0, entered.append)
    assert faults(u, "map") == []
    screen = u.app.shell.screen
    for number in (each for each in screen.written if each.text.isdigit()):
        screen.zone_at(number.rect.midleft).click()
    assert entered == list(range(len(LEVELS)))


def test_a_win_is_saved_at_once_and_one_key_goes_on(player):
    u = player(2)
    win(u)
    assert Progress().stars(1) == 3 and len(Progress().best["traffic"].ghost) == 3
    u.wait(100)
    assert isinstance(u.app.shell.overlay, Popup)
    u.press("Enter")
    assert u.app.shell.overlay is None and u.app.mode.index == 2


def test_the_result_opens_the_scene_that_explains_the_level(player):
    u = player(3)
    u.press("Shift+H")
    assert u.app.mode.index == 2
    win(u)
    u.wait(100)
    u.click("See how it works")
    assert u.app.playback.setup.name == "projectile"


def test_a_failure_to_save_is_told_and_play_goes_on(player, home):
    home.parent.mkdir(parents=True)
    home.write_text("a file where the folder should be")
    u = player(3)
    win(u)
    u.wait(100)
    assert "Could not save" in u.reads()
    u.press("Enter")
    assert u.app.mode.index == 3 and not u.app.shell.problem


@pytest.mark.parametrize("skipped", [0, 1])
def test_the_last_level_leads_to_the_ending_and_then_the_map(player, skipped):
    for level in LEVELS[skipped:-1]:
        Progress().record(level.key, Win((1,), 10))
    u = player(len(LEVELS))
    win(u)
    u.wait(100)
    u.click("Onward")
    assert isinstance(u.app.shell.overlay, Ending)
    assert ("You are the Dragon Master!" in u.look()) == (not skipped)
    u.press("Enter")
    assert isinstance(u.app.shell.overlay, LevelMap)


@pytest.mark.parametrize("window", ["small", "wall"])
def test_no_text_is_cut_short_or_written_over(player, window):
    set_language("ru")
    size, projector = WINDOWS[window]
    u = player(1, size, projector=projector)
    quest, found = u.app.mode, []
    for index in (0, max(range(len(LEVELS)), key=lambda n: len(tr(LEVELS[n].title)))):
        quest.index = index
        quest.show_map()
        found += faults(u, f"map {index + 1}")
    quest.start(7)
    u.press("Space")
    u.wait(1)
    u.press("Space")
    found += faults(u, "paused")
    u.press("Space")
    win(u)
    u.wait(100)
    u.look()
    found += [written.text for written in u.app.shell.screen.written if not written.whole]
    for act in ACTS:
        u.app.shell.overlay = Ending(u.app.shell.controls, quest.progress, act, quest.show_map)
        found += faults(u, "ending")
    assert found == []


@pytest.mark.parametrize("level", [7, 14, 15])
def test_the_opening_card_hides_no_body(player, level):
    u = player(level, (1280, 720))
    written = [u.find(text) for text in (u.app.mode.header()[0], "Sound on", "Map")]
    card = written[0].unionall([*written, u.find(u.app.mode.header()[1])])
    assert card.collidelist([figure.core for figure in u.app.stage.world.mouse.figures]) == -1


@pytest.mark.parametrize("level", [9, 11, 13])
def test_after_a_loss_the_path_is_shown_and_the_card_stands_clear_of_it(player, level):
    u = player(level, (1280, 720))
    u.press("Space")
    u.wait(400)
    card = u.find("Try again").unionall([u.find(u.app.shell.overlay.title), u.find("Remix")])
    (ghost,) = u.app.playback.timeline.ghosts
    path = [u.pixel(motion) for stroke in ghost.strokes for _frame, motion in stroke]
    assert path and not any(map(card.collidepoint, path))


def test_the_key_of_the_map_comes_back_to_it_from_a_scene(user):
    u = user()
    u.app.open_quest(20)
    u.press("Space")
    u.wait(300)
    u.press("Shift+H")
    assert "goes back to the map" in u.reads()
    u.press("Shift+Tab")
    assert isinstance(u.app.shell.overlay, LevelMap) and u.app.mode.index == 19

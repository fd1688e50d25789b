import pygame
import pytest

from game.formats import storage
from game.formats.progress import Progress
from game.formats.setups import save_setup
from game.formats.targets import read_file
from game.sandbox import proof
from game.text.language import set_language
from game.ui.play.play_mode import PlayMode
from tests.challenges import BANK, FETCH, RAMP, opened, point_at_the_gem
from tests.layout import WINDOWS, faults


@pytest.fixture
def playing(user, tmp_path):
    def play(text, size=(800, 600), **settings):
        return user(storage.write(tmp_path / "level.toml", text), size, **settings)

    return play


def place(u, x, y):
    u.look()
    return u.pixel((x, y))


def fetch_the_gem(u, divisor="4"):
    u.press("Enter")
    u.type(divisor)
    u.point(place(u, 300, 200))
    if u.app.playback.is_waiting:
        u.press("Space")
    u.wait(125)


def stars():
    return [run.goals for run in Progress().best.values()]


def test_a_dropped_challenge_plays_at_once_and_waits_for_the_first_input(user, tmp_path):
    u = user("velocity")
    u.send(pygame.DROPFILE, file=str(storage.write(tmp_path / "level.toml", FETCH)))
    u.wait(30)
    assert {"Fetch · unproven", "Leave no gem", "Win in under 0.5 s", "× 1"} <= set(u.look())
    assert u.scene.frame == 0
    u.click((700, 400))
    u.wait(5)
    assert u.scene.frame == 5 and "Leave no gem" not in u.look()


def test_typing_pauses_and_only_the_free_constants_have_dials(playing):
    u = playing(FETCH)
    u.press("Space")
    u.wait(5)
    u.press("Enter")
    u.wait(100)
    assert u.scene.frame == 5
    assert [knob.constant.name for knob in u.app.playback.knobs()] == ["divisor", "y"]


def test_a_dial_stops_at_the_challenges_limits(playing):
    u = playing(FETCH)
    u.press("Right", "Right", "Enter")
    u.type("0.5")
    assert u.scene.constant_value("dragon.divisor") == 62 and "from 1 to 62" in u.reads()


def test_a_win_earns_the_stars_of_its_goals_and_a_loss_says_why(playing):
    u = playing(FETCH)
    fetch_the_gem(u, "60")
    u.wait(20)
    assert "Out of time" in u.look() and stars() == []
    u.press("Enter")
    fetch_the_gem(u)
    assert "Level won!" in u.look() and stars() == [(1, 2)]


@pytest.mark.parametrize("key", ["P", "J", "L", "1", "2"])
def test_help_that_costs_stars_asks_first(playing, key):
    u = playing(FETCH)
    u.press(key)
    assert "This costs stars" in u.look()
    u.press("Esc")
    attempt = u.app.playback
    assert (attempt.is_practice, attempt.speed, attempt.shown) == (False, 1, [])
    u.press(key, "Enter")
    assert "Practice" in u.reads()


def test_practice_earns_one_star_and_a_retry_is_a_fresh_run(playing):
    u = playing(FETCH)
    u.press("P", "Enter")
    fetch_the_gem(u)
    assert stars() == [(1,)]
    u.press("R", "Space", "Space", "Space")
    u.point(place(u, 300, 200))
    u.wait(20)
    assert stars() == [(1, 2)] and not u.app.playback.shows("prediction")


def test_a_new_starting_value_goes_back_to_the_wait(playing):
    u = playing(FETCH)
    u.press("Space")
    u.wait(10)
    u.press("Down", "Right")
    u.wait(10)
    assert (u.scene.frame, u.scene.objects["dragon"].getY()) == (0, 205)


def test_a_wall_from_the_tray_banks_the_shot_and_can_be_taken_back(playing):
    u = playing(BANK)
    u.drag(*map(u.pixel, RAMP))
    assert "× 0" in u.look() and u.app.playback.is_waiting
    u.press("Space")
    u.wait(60)
    assert u.scene.outcome == "won"
    u.press("R")
    (path,) = u.app.playback.timeline.ghosts[0].strokes
    assert len(u.app.playback.parts) == 1 and path[0][1][:2] == (100, 100)
    u.click(place(u, 100, 200), button=3)
    assert u.app.playback.parts == ()


def test_escape_during_a_drag_puts_the_part_away(playing):
    u = playing(BANK)
    start, end = map(u.pixel, RAMP)
    u.drag(start, end, release=False)
    u.press("Esc")
    u.send(pygame.MOUSEMOTION, pos=start)
    u.send(pygame.MOUSEBUTTONUP, pos=start, button=1)
    assert u.app.playback.parts == () and not u.app.shell.problem


def test_every_kind_of_part_can_be_placed_and_a_long_wall_is_cut_short(playing):
    u = playing(BANK)
    gestures = {
        "Wall": [(200, 300), (600, 300)],
        "Rope": [(100, 100), (200, 100)],
        "Cell": [(402, 198)] * 2,
        "Heavy ball": [(500, 200)] * 2,
    }
    for label, places in gestures.items():
        u.click(label)
        u.drag(*map(u.pixel, places))
    world = u.scene.world_plan
    assert world.walls[0].points == ((200, 300), (360, 300))
    assert (world.bodies[0].rules[0].do, world.bodies[0].rules[0].to) == ("rope", (200, 100))
    assert world.grid.blocked == {(10, 5)}
    assert [body.getXY() for body in u.scene.named("bumper")] == [(500, 200)]
    u.press("Ctrl+Z")
    assert len(u.app.playback.parts) == 3


def test_a_kept_grid_is_drawn_anew_when_the_window_changes(playing):
    u, fresh = playing(BANK, (640, 480)), playing(BANK, (800, 600))
    u.app.shell.resize(pygame.Surface((800, 600)))
    u.look()
    pictures = [pygame.image.tobytes(each.app.shell.screen.surface, "RGB") for each in (u, fresh)]
    assert pictures[0] == pictures[1]


def test_winning_my_own_challenge_proves_it_with_my_tweaks(playing):
    u = playing(FETCH)
    u.press("F5")
    assert not isinstance(u.app.mode, PlayMode)
    u.press("F5", "Space")
    u.point(place(u, 300, 200))
    u.wait(10)
    fetch_the_gem(u)
    won_at = u.scene.ended_at
    u.press("Enter")
    built = u.app.mode.setup_to_save()
    assert not isinstance(u.app.mode, PlayMode) and proof.is_proven(built.world)
    assert built.build().constant_value("dragon.divisor") == 60 and stars() == []
    assert proof.replay(built, proof.read_proof(built.world)).ended_at == won_at > 10


def test_a_win_after_more_than_can_be_rewound_is_still_proven(playing, monkeypatch):
    monkeypatch.setattr("game.replay.timeline.HISTORY", 60)
    u = playing(FETCH.replace("time > 40", "time > 4000"))
    u.press("F5", "F5", "Space")
    u.wait(400)
    fetch_the_gem(u)
    built = u.app.mode.setup_to_save()
    assert u.app.playback.timeline.first > 0
    assert proof.replay(built, proof.read_proof(built.world)).ended_at == u.scene.ended_at


def test_the_authors_run_can_be_watched_only_after_a_win_of_ones_own(user, tmp_path):
    fetch = opened(tmp_path, FETCH)
    run = proof.record(fetch, point_at_the_gem, {"dragon.divisor": 1})
    u = user(save_setup(proof.proven(fetch, run), tmp_path / "shared.toml"))
    assert "Fetch" in u.look()
    u.press("Ctrl+T")
    assert u.app.shell.notice == "Win it yourself first."
    fetch_the_gem(u)
    u.click("Watch the author's run")
    u.wait(60)
    assert (u.scene.ended_at, u.scene.stars, stars()) == (1, (True, True, True), [(1, 2)])
    u.press("R")
    assert u.scene.constant_value("dragon.divisor") == 4


def test_any_world_can_be_played(user):
    u = user("playground")
    u.press("F5")
    u.wait(10)
    assert isinstance(u.app.mode, PlayMode) and u.scene.frame == 10
    u.press("P", "F5")
    assert not isinstance(u.app.mode, PlayMode)


@pytest.mark.parametrize("is_lively", [True, False])
def test_a_hit_is_felt_as_a_beat_of_stillness_unless_motion_is_reduced(playing, is_lively):
    u = playing(FETCH.replace('["collect"]', '["hurt"]').replace("x = 300", "x = 130"))
    u.app.shell.screen.is_lively = is_lively
    u.point(u.pixel((600, 200)))
    u.press("Space")
    u.wait(20)
    assert u.scene.lives == 2 and (u.scene.frame < 20) == is_lively


@pytest.mark.parametrize("window", ["small", "wall"])
def test_the_tray_and_the_dials_fit_in_russian(playing, window):
    set_language("ru")
    size, projector = WINDOWS[window]
    free = 'free = ["gravity", "ball.vy", "ball.restitution", "gem.restitution"]'
    assert faults(playing(BANK + free, size, projector=projector), "bank") == []


def test_a_challenge_from_my_worlds_is_saved_back_to_its_file(user, home):
    u = user("velocity")
    u.app.open_file(path := storage.write(home / "Gem run.toml", FETCH))
    u.press("F5")
    u.app.playback.tweak({"dragon.mass": 7.0})
    u.press("Ctrl+S", "Enter")
    assert "mass = 7" in path.read_text() and list(home.glob("*.toml")) == [path]


def test_the_card_of_my_own_win_saves_the_challenge_with_its_proof(playing, home):
    u = playing(FETCH)
    u.press("F5", "F5")
    fetch_the_gem(u)
    u.press("Ctrl+S")
    u.type("won")
    assert proof.is_proven(read_file(home / "won.toml").world)

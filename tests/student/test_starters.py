"""Each game is played, through its inputs alone."""

import pytest

from game import Inputs, shortest_turn
from game.assets import ASSETS
from game.student.loader import load_file


def start(name):
    return load_file(ASSETS / "starters" / f"{name}.py").scene()


def holding(*keys, pressed=()):
    return Inputs(keys_down=frozenset(keys), keys_pressed=frozenset(pressed))


@pytest.mark.parametrize("name", ["pong", "asteroids", "platformer"])
def test_a_starter_is_short_has_no_slips_and_rewinds(command, state, user, tmp_path, name):
    path = tmp_path / "mine.py"
    assert command("new", path, "--from", name)[0] == 0
    assert len(path.read_text("utf-8").splitlines()) < 100
    assert state(path, "--frames", 200)["frame"] == 200
    player = user(path)
    player.wait(2)
    for key in ("Right", "Space", "Up"):
        if any(key in keys for keys in player.scene.about.keys):
            player.hold(key)
        player.wait(25)
    player.press("Esc", "J", "J", "P", "C")
    player.look()
    assert (player.scene.frame, player.app.shell.problem) == (75, "")
    assert player.app.playback.timeline.copy_problem == ""


def test_pong_is_lost_by_standing_still_and_won_by_aiming():
    idle, keen = start("pong"), start("pong")
    while not idle.is_over():
        idle.advance()
    while not keen.is_over() and keen.frame < 20_000:
        edge = 20 if keen.ball.getY() > 180 else -20  # a hit near the end leaves steeply
        gap = keen.ball.getY() + edge - keen.left.getY()
        keen.advance(holding(*"S" * (gap > 4), *"W" * (gap < -4)))
    assert (idle.right.score, keen.left.score) == (5, 5)


def test_asteroids_break_in_two_until_the_next_wave():
    game, sizes = start("asteroids"), set()
    while game.wave < 2 and not game.is_over():
        rocks, ship = [m for n, m in game.objects.items() if n.startswith("rock")], game.ship
        sizes |= {rock.size for rock in rocks}
        gaps = (rock.getXY() + rock.getVelXY() * 15 - ship.getXY() for rock in rocks)
        aim = min(gaps, key=lambda gap: gap.length(), default=ship.getXY()).angle()
        game.advance(
            holding("Space", "Right" if shortest_turn(ship.getHeading(), aim) > 0 else "Left")
        )
    assert (sizes, game.wave, game.score) == ({64, 32, 16}, 2, 3 * (10 + 2 * 20 + 4 * 40))


def test_the_platformer_can_be_won_without_a_fall():
    game, leaps = start("platformer"), [285, 400, 565, 695, 935, 1065, 1195, 1330]
    while not game.is_over() and game.frame < 600:
        stands = game.stood_at == game.frame
        leaps_now = stands and leaps and game.hero.getX() > leaps[0] and leaps.pop(0)
        game.advance(holding("Right", "Space", pressed=["Space"] * bool(leaps_now)))
        assert game.hero.getY() < 400
    assert game.has_won


def test_a_held_jump_goes_higher():
    def height(frames_held):
        game, ys = start("platformer"), []
        for frame in range(60):
            is_held = 20 <= frame < 20 + frames_held
            game.advance(holding(*["Space"] * is_held, pressed=["Space"] * (frame == 20)))
            ys.append(game.hero.getY())
        return 303 - min(ys[20:])

    assert height(40) == pytest.approx(9.5**2 / (2 * 0.5) - 9.5 / 2)
    assert height(2) < height(40) / 1.8

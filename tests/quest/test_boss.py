import pytest

from game import CVector, Inputs
from game.quest.boss import HITS_A_GLITCH, Boss
from game.quest.glitches import GLITCHES, OVERSHOOT, RADIANS, REUSED_X, TUNNELLING
from tools.quest_players import fight


def cursed(glitch, **powers):
    level = Boss(powers)
    level.hits = GLITCHES.index(glitch) * HITS_A_GLITCH
    return level


def hits_from(level, offset, frames):
    """Stand there, beside the king, and then hold the button down."""
    before, level.safe_until = level.hits, 10**6
    for frame in range(100 + frames):
        level.advance(Inputs(level.king.getXY() + offset, action=frame >= 100))
    return level.hits - before


def test_he_is_beaten_with_three_stars():
    level = Boss()
    while not level.outcome:
        level.advance(fight(level))
    assert level.stars == (True, True, True)


def test_waiting_loses():
    level = Boss()
    while not level.outcome:
        level.advance()
    assert level.outcome == "lost"


def test_with_radians_for_degrees_he_is_hit_only_from_the_left():
    assert hits_from(cursed(RADIANS), (-150, 0), 100) > 0
    assert hits_from(cursed(RADIANS), (0, 110), 100) == 0


def test_the_default_dragon_is_too_shaken_to_fire_and_a_looser_one_is_not():
    assert hits_from(cursed(OVERSHOOT), (-150, 0), 400) == 0
    assert hits_from(cursed(OVERSHOOT, divisor=16), (-150, 0), 100) > 0


def test_the_loosest_dragon_lags_too_far_behind_to_win():
    level = Boss()
    moves = []
    while level.phase < 1:
        moves.append(fight(level))
        level.advance(moves[-1])
    loose = Boss({"divisor": 60})
    for move in moves:
        loose.advance(move)
    assert loose.phase == 0


def test_his_guards_spiral_in_until_nothing_gets_through():
    level = cursed(REUSED_X)
    assert hits_from(level, (-150, 0), 0) == 0 and not level.is_shielded
    assert hits_from(level, (-150, 0), 140) == 0 and level.misses > 0


@pytest.mark.parametrize(("distance", "is_hit"), [(150, True), (225, False), (300, True)])
def test_a_tunnelling_fireball_hits_only_where_a_step_ends(distance, is_hit):
    assert bool(hits_from(cursed(TUNNELLING), CVector(-distance, 0), 80)) == is_hit


def test_a_click_fires(user):
    u = user("velocity")
    u.app.open_quest(8)
    u.press("Space")
    u.wait(2)
    u.click(u.pixel((130, 200)))
    u.wait(80)
    assert u.scene.hits + u.scene.misses == 1

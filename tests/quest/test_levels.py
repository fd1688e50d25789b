from itertools import product

import pytest

from game import CVector, Inputs
from game.quest import LEVELS, boss, crates, gems, ice, lead, traffic, wall
from game.replay.edits import Tweak
from game.replay.snapshots import restore, snapshot
from game.replay.timeline import Timeline
from game.scenes import scene_names
from game.sim.setup import Setup
from game.text.parsing import UserError
from tools.quest_players import moves, play

every_level = pytest.mark.parametrize(
    "kind", [level.source for level in LEVELS], ids=lambda kind: kind.key
)


def state(level):
    movers = {name: (m.getXY(), m.getVelXY()) for name, m in level.objects.items()}
    return movers, level.lives, level.status(), level.path, level.bursts, level.stars


def run(level, frames, inputs=None):
    for _frame in range(frames):
        level.advance(inputs)


@every_level
def test_a_scripted_player_earns_three_stars_and_a_rewind_replays_it_exactly(kind):
    timeline = Timeline(Setup(kind))
    for move in moves(timeline.scene):
        timeline.step(move) if isinstance(move, Inputs) else timeline.apply(move)
    assert timeline.scene.stars == (True, True, True)
    played, end = state(timeline.scene), timeline.frame
    assert state(restore(snapshot(timeline.scene))) == played
    replayed = timeline.keyframe_scene(end // 3)
    while replayed.frame < end:
        timeline.replay_frame(replayed)
    assert state(replayed) == played


@every_level
def test_doing_nothing_loses(kind):
    level = kind()
    while not level.is_over():
        level.advance()
    assert level.defeat and level.stars == (False, False, False)


@every_level
def test_powers_have_tight_limits_and_act_at_once(kind):
    level = kind()
    assert level.lesson in scene_names()
    for constant in level.list_constants([]).values():
        assert not constant.starting
        assert constant.choices or constant.limits == constant.slider
        with pytest.raises(UserError):
            constant.parse(1000)


# The player that earns three stars is given settings that it may not change. Each grid has the
# values that it would have chosen, and those between them.
SETTINGS = {
    "gems": {"divisor": (2, 12, 18, 24, 30, 40, 60)},
    "traffic": {"radius": (135,), "ship_speed": (2.5,)},
    "wall": {"angle": (30, 60), "speed": (8, 10.5)},
    "lead": {"lead": (16, 36, 50, 70), "shot_speed": (5, 7)},
    "rings": {"p1_y": (40,), "p2_y": (40, 350)},
    "crates": {"jump_speed": (5.5, 7, 8.5, 10), "gravity": (0.2, 0.3, 0.5)},
    "ice": {"thrust": (0.05, 0.06, 0.1, 0.18)},
    "boss": {"patch": ("radians",), "divisor": (0.45,)},
}


@every_level
def test_no_single_setting_earns_every_star(kind, monkeypatch):
    monkeypatch.setattr(kind, "seconds_allowed", 45)  # longer than any scripted win
    grid = SETTINGS[kind.key]
    for values in product(*grid.values()):
        level = play(kind, dict(zip(grid, values, strict=True)))
        assert not all(level.stars), values


def test_no_radius_breaks_both_locks():
    for radius in range(35, 146, 10):
        level = traffic.Traffic({"radius": radius})
        run(level, 70)  # by then every point of the track has been driven over
        assert level.locked


def test_no_circle_reaches_both_the_nearest_and_the_farthest_raid():
    def distances(raid):
        return [(raid.start.lerp(raid.end, n / 50) - lead.MOUTH).length() for n in range(51)]

    gap = max(min(distances(r)) for r in lead.RAIDS) - min(max(distances(r)) for r in lead.RAIDS)
    assert gap > 2 * lead.Lead({"shot_speed": 5}).blast


def test_a_jump_that_clears_the_tallest_stack_does_not_fit_under_a_wall():
    tallest = max(stack.crates for stack in crates.STACKS) * crates.BOX
    assert tallest > crates.GROUND - crates.ROOF - crates.HEIGHT


def test_the_thrust_that_holds_the_heaviest_ship_melts_the_first_ice():
    level = ice.Ice({"thrust": ice.DESCENTS[-1].gravity})
    while level.ship.getY() < ice.REST - ice.FLAME + 5:
        level.advance()
    level.advance(Inputs(steer=CVector(0, -1)))
    assert level.lives == 2 and level.bursts[-1].text == "The ice melted!"


def test_the_ship_stops_where_the_arrow_says():
    level = ice.Ice()
    for move in moves(level):
        level.advance(move) if isinstance(move, Inputs) else move.apply(level)
        if level.is_sliding:
            break
    promised = level.stopping_place()
    while level.is_sliding:
        reached = level.ship.getX()
        level.advance()
    assert reached == pytest.approx(promised, abs=2)


def test_the_range_in_the_caption_hits_the_bug():
    level = wall.Wall({"angle": 45, "speed": 7.7})
    assert "296 px" in level.caption()
    run(level, 1, Inputs(action=True))
    run(level, 80)
    assert (level.hits, level.misses) == (1, 0)


def test_the_master_cannot_walk_into_the_lake():
    level = gems.Gems()
    run(level, 300, Inputs(gems.LAKE))
    assert (level.master.getXY() - gems.LAKE).length() == pytest.approx(gems.LAKE_RADIUS)
    assert not level.has_ring


def test_a_pointer_left_lying_about_does_not_lead_him_into_the_traffic():
    level = traffic.Traffic()
    run(level, 120, Inputs(traffic.ROUNDABOUT))
    assert level.master.getXY() == traffic.NEST and level.is_unhurt


def test_the_king_is_hurt_only_after_the_right_patch():
    level = boss.Boss()
    level.advance(Inputs(level.master.getXY(), action=True))
    run(level, 200, Inputs(CVector(300, 185)))
    assert (level.wrong_patches, level.hits) == (1, 0)
    Tweak("patch", "radians").apply(level)
    level.advance(Inputs(action=True))
    run(level, 120)
    assert level.glitch is None and level.hits > 0


def test_an_unstable_dragon_strikes_the_king_and_burns_its_master():
    def charge(divisor):
        level = boss.Boss({"patch": "radians"})
        level.advance(Inputs(level.master.getXY(), action=True))
        run(level, 44, Inputs(CVector(370, 260)))
        Tweak("divisor", divisor).apply(level)
        run(level, boss.MOST_HEAT + 20)
        return level

    calm, wild = charge(4), charge(0.45)
    assert wild.hits > calm.hits
    assert (calm.lives, wild.lives) == (5, 4)

from dataclasses import replace
from functools import cache

import pytest

from game import Inputs
from game.formats.shipped import find_setup, worlds_in
from game.quest import LEVELS
from game.quest.campaign import PARTS
from game.sandbox import proof
from game.sandbox.parts import Part
from game.text.language import LANGUAGES, set_language
from tests.worlds import read
from tools.quest_players import LONGEST, SOLUTIONS, bank, let_go, placed, tow, walls

WORLDS = {level.key: level for level in LEVELS if isinstance(level.source, str)}
every_world = pytest.mark.parametrize("key", WORLDS)


@cache
def shipped(key):
    setup = find_setup(WORLDS[key].source)
    return setup, proof.read_proof(setup.world)


def played_out(solution, setup, frames=LONGEST):
    """The scene as the solution leaves it."""
    scenes = []

    def script(scene):
        scenes.append(scene)
        return solution.script(scene)

    solution._replace(script=script).play(setup, frames)
    return scenes[0]


def power(setup, name):
    return proof.bounded(setup.world, name, setup.build().find_constant(name))


def outcome_holding(key, powers):
    """Of the winning run. A proof may know a power by its short name."""
    setup, run = shipped(key)
    short = {setup.build().match_constant(name): value for name, value in powers.items()}
    return proof.replay(setup, run.holding(powers | short)).outcome


def test_the_released_levels_keep_their_keys_and_numbers():
    keys = ["gems", "traffic", "wall", "lead", "rings", "crates", "ice", "boss"]
    assert [level.key for level in LEVELS[:8]] == keys
    assert [level.source for level in WORLDS.values()] == list(worlds_in("levels"))


@every_world
def test_its_proof_earns_three_stars(key):
    """If this fails after a change to the engine, run `python -m tools.quest_players`."""
    setup, run = shipped(key)
    assert proof.is_proven(setup.world)
    assert proof.replay(setup, run).stars == (True, True, True)


@every_world
def test_it_is_not_won_by_waiting_as_long_as_its_proof_takes(key):
    setup, run = shipped(key)
    assert not proof.wins_untouched(setup, len(run.inputs) + 60)


@every_world
def test_it_is_told_in_every_language_and_its_powers_have_ends(key):
    level, world = WORLDS[key], shipped(key)[0].world
    assert str(world.title) == level.title and find_setup(level.lesson)
    assert set(world.challenge.limits) == set(world.challenge.free)
    hints = set()
    for language in LANGUAGES:
        set_language(language)
        hints |= {str(world.hint), str(world.idea)}
    assert len(hints) == 8


@pytest.mark.parametrize("key", [k for k in WORLDS if shipped(k)[0].world.challenge.free])
def test_the_winning_run_does_not_win_with_the_default_powers(key):
    setup = shipped(key)[0]
    defaults = {name: power(setup, name).default for name in setup.world.challenge.free}
    assert outcome_holding(key, defaults) != "won"


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("gems", "dragon.divisor"),
        ("traffic", "ship.cruise.speed"),
        ("wall", "cannon.emit.speed"),
        ("lead", "cannon.lob"),
        ("rings", "flyer.p1_y"),
        ("crates", "master.jump_height"),
        ("ice", "ship.thrust"),
        ("spring", "ball.stiffness"),
        ("bait", "whelp.max_speed"),
        ("herd", "dove.cohesion"),
    ],
)
def test_nor_with_a_power_turned_right_up(key, name):
    assert outcome_holding(key, {name: power(shipped(key)[0], name).limits[1]}) != "won"


OTHER_WAYS = {
    "roll": {"parts": walls((50, 130, 200, 190), (200, 190, 350, 225), (350, 225, 400, 228))},
    "bank": {
        "parts": walls((222, 50, 382, 50), (225, 310, 385, 310)),
        "script": bank((350, -32), (350, 387), (500, -7), (520, 367)),
    },
    "swing": {"parts": [Part("rope", "master", (252, 21))], "script": let_go(133)},
    "spring": {"parts": [Part("spring", "ball", (130, 130))], "powers": {"ball.stiffness": 0.039}},
    "bait": {
        "parts": placed("biscuit", (150, 110), (250, 110), (370, 245), (480, 250)),
        "powers": {"whelp.max_speed": 2.5},
    },
    "tow": {
        "script": tow(
            (110, 165), (255, 165), (270, 250), (395, 250), (410, 150), (570, 150), (595, 300)
        )
    },
    "home": {
        "parts": [*walls((30, 255, 150, 290)), *placed("moon", (300, 60))],
        "powers": {"dragon.divisor": 6, "egg.strength": 600},
    },
    "nudge": {"powers": {"stone.mass": 1.6}},
    "moon": {"parts": placed("moon", (250, 205))},
    "maze": {
        "parts": placed(
            "cell",
            (180, 187),
            (180, 125),
            (108, 187),
            (126, 156),
            (270, 218),
            (288, 249),
            (486, 218),
        )
    },
}


@pytest.mark.parametrize("key", OTHER_WAYS)
def test_there_is_another_way_and_the_gems_do_not_trace_it(key):
    """The plain way wins and leaves every gem lying, so the gems are a second puzzle."""
    setup, solution = shipped(key)[0], SOLUTIONS[key]._replace(**OTHER_WAYS[key])
    end = played_out(solution, setup)
    assert end.outcome == "won" and len(end.named("gem")) == len(setup.build().named("gem"))


BUILDING = [key for key, level in WORLDS.items() if level.act == PARTS]


def test_every_building_level_with_gems_has_such_a_way():
    assert {key for key in BUILDING if shipped(key)[0].build().named("gem")} <= OTHER_WAYS.keys()


@pytest.mark.parametrize("key", BUILDING)
def test_every_kind_of_part_that_is_given_is_needed_for_three_stars(key):
    setup, solution = shipped(key)[0], SOLUTIONS[key]
    for kind in setup.world.challenge.parts:
        others = [part for part in solution.parts if part.kind != kind]
        assert len(others) < len(solution.parts)
        frames = len(shipped(key)[1].inputs) + 120
        assert sum(played_out(solution._replace(parts=others), setup, frames).stars) < 3


@every_world
def test_a_heart_is_a_life_and_nothing_else(key):
    assert "heart" not in {body.look for body in shipped(key)[0].world.bodies}


@pytest.mark.parametrize("stiffness", [0.024, 0.026, 0.028, 0.03])
def test_the_catapult_wins_over_seven_presses_of_its_dial(stiffness):
    setup, spring = shipped("spring")[0], Part("spring", "ball", (170, 90))
    patient = proof.Proof((Inputs(),) * 400, {"ball.stiffness": stiffness}, (spring,))
    assert proof.replay(setup, patient).outcome == "won"


def test_walling_the_raider_in_is_no_win():
    setup = shipped("maze")[0]
    ring = placed("cell", (126, 156), (108, 187), (72, 125))
    assert proof.replay(setup, proof.Proof((Inputs(),) * 30, parts=tuple(ring))).outcome == "lost"


def test_the_swing_is_won_in_the_window_with_a_drag_and_a_click(user):
    u = user("velocity")
    u.app.open_quest(11)
    assert u.scene.about.action == "let go"
    u.click("Rope")
    u.drag(u.pixel((60, 105)), u.pixel((200, 90)), u.pixel((262, 36)))
    u.press("Space")
    u.wait(145)
    u.click(u.pixel((400, 100)))
    u.wait(130)
    assert u.scene.outcome == "won"


def test_the_maze_counts_the_whole_way_and_is_won_as_the_fuel_ends_short_of_the_egg():
    setup, run = shipped("maze")
    start, end = (proof.replay(setup, replace(run, inputs=i)) for i in ((), run.inputs))
    assert read(end, "raider.travelled") / 36 == pytest.approx(18, abs=0.1)
    assert read(end, "distance(raider, egg)") > 36
    endless = replace(setup.world.challenge, win="raider.speed < 0.1 and time > 5")
    there = proof.replay(
        replace(setup, world=replace(setup.world, challenge=endless)),
        replace(run, inputs=(Inputs(),) * 400),
    )
    for scene in (start, end):
        assert read(scene, "cells") == pytest.approx(read(there, "raider.travelled") / 36, abs=0.05)


def test_the_raid_is_not_won_as_the_last_ship_blows_up_on_the_tower():
    setup, run = shipped("lead")
    last_shot = max(n for n, inputs in enumerate(run.inputs) if inputs.action)
    end = proof.replay(setup, replace(run, inputs=run.inputs[:last_shot] + (Inputs(),) * 400))
    assert (end.outcome, end.lives, end.bursts) == ("won", 2, [])


def test_new_advice_leaves_a_level_proven():
    world = shipped("roll")[0].world
    assert proof.is_proven(replace(world, idea=world.hint))


def test_a_loss_brings_the_advice_of_its_level(user):
    u = user("velocity")
    u.app.open_quest(18)
    u.press("Space")
    u.wait(300)
    assert u.scene.outcome == "lost"
    assert u.app.shell.overlay.note.startswith("A block helps only if")

import random
from dataclasses import replace

import pytest

from game.formats.setups import save_setup
from game.formats.targets import read_file
from game.sandbox import machine_edits, proof
from game.sandbox.assembling import assembled, with_parts
from game.sandbox.metres import in_other_units
from game.sandbox.parts import Part
from game.text.parsing import UserError
from tests.challenges import BANK, opened
from tests.machines import BRIDGE, CART, DECK, LEFT, LOW, MIDDLE, STRUT, WAGON
from tests.worlds import read
from tools import machines


@pytest.fixture
def bridge(tmp_path):
    return opened(tmp_path, BRIDGE)


@pytest.fixture
def cart(tmp_path):
    return opened(tmp_path, CART)


def test_a_straight_deck_snaps_and_a_strut_saves_it(bridge):
    assert machines.trial(bridge, DECK).outcome == "lost"
    won = machines.trial(bridge, [*DECK, STRUT])
    assert (won.parts_used, won.material_used, won.scene.stars) == (3, 6.5, (True, True, False))


def test_a_cart_goes_at_the_speed_of_its_rim_and_backward_when_reversed(tmp_path):
    cart = opened(tmp_path, CART.replace("crate.x > 2", "crate.x > 20"))
    for reverse, speed in (False, 4 * 0.4), (True, -4 * 0.4):
        parts = [*WAGON[:3], WAGON[3]._replace(reverse=reverse)]
        scene = machines.trial(cart, parts, seconds=1.4).scene
        assert read(scene, "plank.vx") == pytest.approx(speed, rel=0.01)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ([STRUT] * 5, "No part"),
        ([Part("wheel", (1, 1))], "No part"),
        ([Part("plank", LEFT, (3, 0))], "up to 2.5.m long"),
        ([Part("plank", (3, 1), (5, 1))], "dashed line"),
        ([Part("plank", (-0.9, -1), (-0.2, -1))], "inside a wall"),
        ([Part("plank", LOW, (-1, -1))], "inside a wall"),
        ([Part("plank", (-1, 0.3), (1, 0.3))], "in the way"),
        ([Part("wall", (-1, 0.3), (1, 0.3))], "in the way"),
        ([Part("plank", (1, 1), (3, 1)), Part("hinge", (2, 1))], "two things meet"),
        ([Part("plank", (-1, 0.7), (1, 0.7)), Part("hinge", (-0.6, 0.6))], "two things meet"),
        ([*DECK, Part("rope", MIDDLE, (1, 2))], "Tie each end"),
        ([Part("rope", "ball", LEFT)], "Nothing can be tied"),
        ([*DECK, Part("rope", MIDDLE, LOW, via=("ball",))], "cannot go there"),
        ([Part("plank", LEFT)], "cannot go there"),
        ([Part("plank", "ball", LEFT)], "cannot go there"),
    ],
)
def test_a_proof_keeps_to_the_tray_and_the_site(bridge, parts, words):
    with pytest.raises(UserError, match=words):
        proof.replay(bridge, proof.Proof(parts=tuple(parts)))


def test_a_level_can_allow_pins_in_the_sky(tmp_path):
    level = opened(tmp_path, BRIDGE.replace("[challenge]", "[challenge]\npin_anywhere = true"))
    parts = [Part("plank", (1, 1), (3, 1)), Part("hinge", (2, 1))]
    assert read(machines.trial(level, parts, seconds=0.2).scene, "plank.y") == pytest.approx(1)


def test_a_rope_over_a_pulley_is_an_atwood_machine(tmp_path):
    """Two planks of 0.8 kg and 0.4 kg hang upright: a = g (0.8 − 0.4) / (0.8 + 0.4)."""
    level = opened(
        tmp_path, BRIDGE.replace("fixed = true", "mass = 1e-4\n[[body.rule]]\ndo = 'hinge'")
    )
    heavy, light = Part("plank", (1.8, 1), (1.8, -1)), Part("plank", (2.2, 1), (2.2, 0))
    rope = Part("rope", heavy.start, light.start, via=("post",))
    scene = machines.trial(level, [heavy, light, rope], seconds=0.1).scene
    assert read(scene, "plank2.ay") == pytest.approx(9.8 / 3, rel=1e-3)


def test_a_power_of_a_template_reaches_its_copies(cart):
    scene = machines.trial(cart, [Part("weight", (4, 1))], {"weight.mass": 7}, seconds=0).scene
    assert [body.mass for body in scene.named("weight")] == [7]


def test_joints_go_with_their_bodies(cart):
    machine = assembled(
        proof.site_of(cart), [*WAGON, Part("weight", (5, 1)), Part("spring", (5, 1), (1, 0.4))]
    )
    group = machine_edits.carried_with(machine, 0)
    moved = machine_edits.moved(machine, group, lambda place: place + (-3, 1))
    assert not moved.faults and moved.parts[3].start == (-3, 1.4)
    assert moved.parts[5] == Part("spring", (5, 1), (-2, 1.4))
    assert [p.kind for p in machine_edits.without(machine, 1).parts] == [
        "plank",
        "wheel",
        "weight",
        "spring",
    ]
    assert [p.kind for p in machine_edits.without(machine, 0).parts] == ["wheel", "wheel", "weight"]


def test_a_proof_is_written_into_the_file_and_holds_the_whole_machine(tmp_path):
    (path := tmp_path / "cart.toml").write_text(CART)
    track = Part("track", (-4, 1), (-2, 1), via=((-3, 2),))
    parts = (*WAGON, track, Part("weight", (-3, 0.5), angle=30))
    machines.prove(path, parts)
    world = read_file(path).world
    assert proof.is_proven(world) and proof.read_proof(world).parts == parts
    assert proof.replay(read_file(path), proof.read_proof(world)).outcome == "won"


def test_a_site_is_saved_whole_and_changes_units_with_its_world(bridge, tmp_path):
    goal = replace(bridge.world.challenge, pin_anywhere=True, fasten_to=("ball",))
    world = replace(bridge.world, challenge=goal)
    assert read_file(save_setup(replace(bridge, world=world), tmp_path / "b.toml")).world == world
    in_pixels = in_other_units(world).challenge
    assert in_pixels.anchors[1] == (160, 363) and in_pixels.specs["plank"]["longest"] == 100
    assert in_pixels.stars[1] == "material_used <= 240"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[[[-1, -2], [4, 2.5]]]", "[[-1, -2], [4, 2.5]]", r"zones = \[\[\["),
        ("[4, 2.5]]]", "[4, -2]]]", "opposite corners"),
        ("longest =", "longst =", "longest"),
        ("[challenge]", "[challenge]\nfasten_to = ['bal']", "ball"),
    ],
)
def test_a_mistake_in_a_site_is_named(tmp_path, old, new, words):
    with pytest.raises(UserError, match=words):
        opened(tmp_path, BRIDGE.replace(old, new))


def test_a_template_of_format_2_may_be_called_wheel(tmp_path):
    site = proof.site_of(opened(tmp_path, BANK.replace("bumper", "wheel")))
    assert with_parts(site, [Part("wheel", (100, 100))]).bodies[-1].look == "ball_heavy"


def test_random_machines_are_legal_and_differ(cart):
    dice, site = random.Random(1), proof.site_of(cart)
    drawn = [tuple(machines.random_parts(cart, dice)) for _each in range(3)]
    assert len(set(drawn)) == 3 and all(with_parts(site, parts).parts_used > 2 for parts in drawn)


LATE_PUSH = 'material = "wood"\n[[body.rule]]\ndo = "force"\nfx = 9\nwhile = "{}"'


@pytest.mark.parametrize(
    ("when", "outcome"),
    [("crate.y > 9", "at rest"), ("time > 3", "won"), ("key(D)", "still going")],
)
def test_a_try_ends_at_rest_unless_a_timer_or_a_key_may_wake_it(tmp_path, when, outcome):
    level = opened(tmp_path, CART.replace('material = "wood"', LATE_PUSH.format(when)))
    assert machines.trial(level, [], seconds=5).outcome == outcome


def test_a_part_that_falls_for_ever_does_not_keep_a_try_going(tmp_path):
    level = opened(tmp_path, BRIDGE.replace("vx = 6", "vx = 0"))
    assert machines.trial(level, [Part("plank", (1, 1), (3, 1))], seconds=5).outcome == "at rest"

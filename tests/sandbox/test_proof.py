import base64
import json
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.setups import save_setup
from game.formats.targets import read_file
from game.physics.vector import CVector
from game.sandbox import proof
from game.sandbox.parts import Part
from game.sandbox.proof import Proof
from game.sandbox.world import Challenge, World
from game.sim.inputs import Inputs
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.parsing import UserError
from tests.challenges import BANK, FETCH, RAMP, opened, point_at_the_gem

TIGHT = {"dragon.divisor": 4}


@pytest.fixture
def fetch(tmp_path):
    return opened(tmp_path, FETCH)


@pytest.fixture
def won(fetch):
    return proof.proven(fetch, proof.record(fetch, point_at_the_gem, TIGHT))


def with_text(setup, text):
    world = setup.world
    return replace(setup, world=replace(world, challenge=replace(world.challenge, proof=text)))


def packed(**data):
    raw = json.dumps({"rows": [], "powers": {}, "parts": [], "tweaks": []} | data).encode()
    return "0:" + base64.b64encode(zlib.compress(raw)).decode()


def test_a_recorded_win_replays_and_loses_with_the_default_powers(won):
    run = proof.read_proof(won.world)
    # The gap shrinks by a quarter a frame, from 200 to the 24 at which they touch: 7.4 frames.
    assert (proof.replay(won, run).outcome, len(run.inputs)) == ("won", 8)
    assert proof.replay(won, run.holding({"dragon.divisor": 60})).outcome != "won"
    assert len(won.world.challenge.proof) < 200


def test_a_power_changed_in_flight_is_replayed_at_its_frame(fetch):
    def player(scene):
        if scene.frame == 10:
            scene.change_constant(scene.match_constant("dragon.divisor"), 1)
        return point_at_the_gem(scene)

    run = proof.read_proof(proof.proven(fetch, proof.record(fetch, player)).world)
    assert proof.replay(fetch, run).ended_at == 11


def test_a_placed_wall_is_part_of_the_proof(tmp_path):
    bank = opened(tmp_path, BANK)
    run = proof.record(bank, lambda _scene: Inputs(), parts=[Part("wall", *RAMP)])
    run = proof.read_proof(proof.proven(bank, run).world)
    assert proof.replay(bank, run).outcome == "won"
    assert proof.replay(bank, replace(run, parts=())).outcome != "won"


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (Proof(powers={"gravity": 1}), "locked"),
        (Proof(tweaks={3: {"gem.size": 900}}), "locked"),
        (Proof(parts=(Part("wall", *RAMP),) * 2), "No part"),
        (Proof(parts=(Part("spring", "ball", (0, 0)),)), "No part"),
        (Proof(parts=(Part("wall", (0, 0), (600, 0)),)), "quarter"),
        (Proof(parts=(Part("rope", "gem", (0, 0)),)), "cannot go there"),
        (Proof(parts=(Part("rope", "ball", "nobody"),)), "cannot go there"),
        (Proof(parts=(Part("cell", (100, 100)),)), "cannot go there"),
        (Proof(parts=(Part("bumper", "ball"),)), "cannot go there"),
    ],
)
def test_a_proof_may_use_only_what_the_challenge_gives(tmp_path, run, words):
    with pytest.raises(UserError, match=words):
        proof.replay(opened(tmp_path, BANK), run)


def test_a_power_cannot_pass_its_limits(fetch):
    with pytest.raises(UserError, match="from 1 to 62"):
        proof.replay(fetch, Proof(powers={"dragon.divisor": 0.9}))


def test_a_starting_value_cannot_be_changed_in_flight(fetch):
    with pytest.raises(UserError, match="locked"):
        proof.replay(fetch, Proof(tweaks={3: {"dragon.y": 0}}))


places = st.none() | st.builds(CVector, st.floats(-1e9, 1e9), st.floats(-1e9, 1e9))
signs = st.builds(CVector, st.integers(-1, 1), st.integers(-1, 1))


@given(st.lists(st.builds(Inputs, places, places, signs, st.booleans(), st.none(), st.booleans())))
def test_inputs_come_back_from_the_text_exactly(inputs):
    run = Proof(tuple(proof.plain(each, 2) for each in inputs))
    setup = Setup(Scene, world=World(challenge=Challenge("time > 1")))
    assert proof.read_proof(proof.proven(setup, run).world) == run


@pytest.mark.parametrize(
    ("old", "new", "stands"),
    [
        ('"Fetch"', '"Apporte"', True),
        ('"Point at the gem."', '"Go"', True),
        ('"Fetch"', '"Fetch"\nidea = "Easing"', True),
        ('"meadow"', '"space"', True),
        ("x = 300", "x = 300.0", True),
        ("x = 300", "x = 301", False),
        ("time > 40", "time > 41", False),
        (', "dragon.y"', "", False),
    ],
)
def test_only_an_edit_that_could_change_a_run_marks_it_unproven(won, tmp_path, old, new, stands):
    edited = with_text(opened(tmp_path, FETCH.replace(old, new)), won.world.challenge.proof)
    assert proof.is_proven(edited.world) is stands


def test_check_says_that_a_saved_win_is_proven(won, tmp_path, command):
    path = save_setup(won, tmp_path / "won.toml")
    assert proof.is_proven(read_file(path).world)
    code, out, _err = command("check", path)
    assert (code, out) == (
        0,
        "Proven: the proof wins in 0.1 s.\nIt does not win itself, untouched.\n",
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no proof"),
        ("Їжак", "damaged"),
        (packed()[:-8], "damaged"),
        (packed(rows=[[1, [0, "x"], 0, 0, 0, None]]), "damaged"),
        (packed(rows=[[1, [0, float("nan")], 0, 0, 0, None]]), "damaged"),
        (packed(powers=[1]), "damaged"),
        (packed(powers={"dragon.divisor": [1]}), "not a finite number"),
        (packed(rows=[[10**12, None, 0, 0, 0, None]]), "10 minutes"),
        (packed(rows=["x" * 5_000_000]), "10 minutes"),
        ("A" * 400_000, "10 minutes"),
        (packed(rows=[[50, None, 0, 0, 0, None]]), "does not win"),
    ],
    ids=lambda text: str(len(text)),
)
def test_a_bad_proof_fails_the_check_and_the_world_still_runs(tmp_path, command, text, words):
    (path := tmp_path / "bad.toml").write_text(f'{FETCH}proof = "{text}"\n', "utf-8")
    code, out, _err = command("check", path)
    assert code == 1 and out.startswith("Unproven") and words in out
    assert command("run", path, "--frames", 1)[0] == 0


def test_check_tells_of_a_challenge_that_wins_itself_and_of_a_file_with_none(tmp_path, command):
    (path := tmp_path / "easy.toml").write_text(
        FETCH.replace('"pointer"', '"gem"').replace("> 40", "> 400")
    )
    assert "It wins itself, untouched" in command("check", path)[1]
    assert command("check", "projectile")[:2] == (1, "Unproven: There is no challenge here.\n")

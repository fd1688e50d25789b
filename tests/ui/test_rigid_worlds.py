"""What the window and the commands say of rigid bodies, rough measures, keys and old proofs."""

import csv
import io
from dataclasses import replace

import pytest

from game import Sandbox
from game.formats.decks import Slide
from game.formats.givens import answer_text, is_worth_saying
from game.formats.setups import save_setup
from game.formats.solutions import solution_of
from game.formats.targets import read_target
from game.instruments.graph_view import plot_of, quantities
from game.replay.steps import finish
from game.sandbox import proof
from game.sandbox.world import Challenge
from game.sim.inputs import Inputs
from game.sim.setup import Setup
from game.text.language import Text
from tests.worlds import block, body, disc, measure, rule, wall, world


def slide_of(setup, ask=None, frames=None):
    texts = dict.fromkeys(("question", "explain", "notes"), Text())
    return Slide(setup=setup, ask=ask, frames=frames, locked=frozenset(), **texts)


@pytest.fixture
def saved(tmp_path):
    def save(plan):
        save_setup(plan if isinstance(plan, Setup) else Setup(Sandbox, world=plan), path)
        return path

    path = tmp_path / "world.toml"
    return save


@pytest.fixture
def heap(saved):
    """A row of boxes that is too long to be solved exactly, and a ball that flies alone."""
    row = [block(f"b{n}", x=n, y=0.5, vx=1, restitution=0) for n in range(70)]
    ground = wall("ground", (-5, 0), (90, 0))
    measures = measure("pushed", "b0.x"), measure("flown", "ball.x")
    return saved(world("metres", *row, body("ball", y=9, vx=1), ground, *measures, gravity=9.8))


def test_every_format_says_which_measure_is_rough(heap, state, command):
    found = state(heap, "--frames", 3)
    assert found["measures"]["pushed"]["approximate"]
    assert "approximate" not in found["measures"]["flown"]
    assert [text.partition(":")[0] for text in found["warnings"]] == ["Pushed"]
    text = command("run", heap, "--frames", 3)[1]
    assert "pushed ≈ " in text and "flown = " in text
    sweep = "--sweep", "gravity=5:6:1"
    assert "≈ Approximate" in command("run", heap, "--frames", 3, *sweep)[1]
    for options in (), sweep:
        table = command("run", heap, "--frames", 3, "--format", "csv", *options)[1]
        last = list(csv.DictReader(io.StringIO(table)))[-1]
        assert last["pushed approximate"] == "1" and "flown approximate" not in last
        assert last["b0 spin (rad/s)"] and "ball spin (rad/s)" not in last


def test_the_panel_the_graph_and_the_key_say_so(heap, user):
    (u := user(heap)).wait(3)
    u.app.playback.plot("pushed")
    assert "≈ approximate" in u.reads()
    setup = read_target(str(heap))
    slide = slide_of(setup, u.scene.list_measures()["pushed"], 3)
    solution = finish(solution_of(slide))
    assert "≈" in answer_text(slide, solution, False, "scene")
    assert "approximate" in solution.warnings[0]


def test_only_a_rigid_body_has_a_spin_to_report_and_to_graph(saved, state, user):
    path = saved(world("metres", disc("wheel", spin=2), body("ball", x=3)))
    found = state(path, "--frames", 30)
    assert found["warnings"] == [] and "spin" not in found["objects"]["ball"]
    assert found["objects"]["wheel"]["spin"] == pytest.approx(2)
    (u := user(path)).wait(30)
    (playback := u.app.playback).choose("wheel")
    assert {"wheel.spin", "wheel.heading"} <= quantities(playback).keys()
    playback.curves = "wheel.heading", "wheel.spin"
    curves = plot_of(playback, playback.timeline.recording).curves
    assert [curve.value_at(30) for curve in curves] == pytest.approx([57.29578, 2])
    playback.choose("ball")
    assert "ball.spin" not in quantities(playback)


def test_what_a_world_leaves_out_is_no_given():
    plain = block("a", rule("hinge", max_angle=30), friction=0.3)
    setup = Setup(Sandbox, world=world("metres", plain, block("b", x=3, static_friction=0.5)))
    names = "a.static_friction", "a.min_angle", "a.max_angle", "b.static_friction", "a.width"
    said = [name for name in names if is_worth_saying(slide_of(setup), setup.build(), name)]
    assert said == ["a.max_angle", "b.static_friction", "a.width"]


def test_a_slide_gives_what_a_material_sets_and_not_its_name():
    setup = Setup(Sandbox, world=world("metres", block("a", material="stone")))
    names = "a.material", "a.mass", "a.friction"
    said = [name for name in names if is_worth_saying(slide_of(setup), setup.build(), name)]
    assert said == ["a.mass", "a.friction"]


def cart(key, **more):
    return world("metres", disc("cart", rule("force", fx=9, only_while=f"key({key})")), **more)


@pytest.mark.parametrize("key", ["D", "Right", "R", "Space"])
def test_a_running_world_has_its_keys_and_a_paused_one_gives_them_back(saved, user, key):
    (u := user(saved(cart(key)))).wait(5)
    u.hold(key)
    u.wait(20)
    assert u.scene.frame == 25 and u.scene.objects["cart"].getVelX() == pytest.approx(3)
    u.app.shell.controls.keyboard.release_all()
    u.press("Esc", "R")
    assert u.app.playback.paused and u.scene.frame == 0


def test_keys_are_part_of_a_proof(saved, user):
    u = user(path := saved(cart("K", challenge=Challenge("cart.x > 1"))))
    u.app.play(read_target(str(path)))
    assert "K: this world's keys" in u.reads()
    u.press("Space")
    u.hold("K")
    u.wait(60)
    level = u.app.mode.honours.level
    assert proof.read_proof(level.world).inputs[-1].keys_down == {"K"}
    (verdict := proof.Verdict(level)).work()
    assert verdict.holds


def test_a_proof_that_no_longer_wins_is_kept_and_said_to_be_old(saved, user, command):
    level = Setup(Sandbox, world=cart("K", challenge=Challenge("cart.x > 1")))
    path = saved(old := proof.proven(level, proof.Proof((Inputs(),) * 5)))
    code, out, _err = command("check", path)
    assert code == 1 and "proven with an earlier version, and can be won again" in out
    (u := user(path)).wait(2)
    assert "can be won again" in u.reads()
    assert u.app.mode.honours.given.world.challenge.proof == old.world.challenge.proof
    u.press("F5")
    u.click("Challenge")
    u.look()
    assert "can be won again" in u.reads() and "Proven:" not in u.reads()
    edited = replace(old, world=replace(old.world, values={"gravity": 1}))
    assert "does not win." in command("check", saved(edited))[1]

"""What the cards show and hide, keys, the user's own parts, and the way round the worlds."""

import itertools
from dataclasses import replace

import pytest

from game.formats import own_parts, storage
from game.formats.shipped import paths_in
from game.sandbox import editing
from game.sandbox.world import BodyPlan, RulePlan, World
from tests.ui.editor.builder import Builder
from tests.ui.editor.test_things import SIDE, built, run, short_futures

__all__ = ["short_futures"]


def test_a_gem_has_no_bounciness_and_a_world_where_nothing_hurts_has_no_lives():
    u = Builder()
    u.put("Gem", (100, 100))
    u.more()
    assert "Start x" in u.reads() and "restitution" not in u.reads()
    u.put("Crate", (200, 100))
    assert "Bounciness (restitution)" in u.reads()
    u.pick("World")
    u.more()
    assert "Lives" not in u.reads()
    u.put("Master", (300, 100))
    u.put("Spike", (400, 100))
    u.pick("World")
    assert "Lives" in u.reads()


def test_a_card_shows_three_numbers_and_says_what_zero_means():
    u = Builder()
    u.put("Cannon", (100, 100))
    u.bench.tune({"cannon.every": 0})
    u.app.shell.redraw()
    assert "press of F" in u.reads() and "Spread" not in u.reads()
    u.click("More")
    assert "Spread" in u.reads()


@pytest.mark.parametrize(
    ("rule", "moved"),
    [
        (RulePlan("hinge", {"motor_speed": 0.1, "motor_torque": 500}), lambda b: b.state.angle),
        (RulePlan("slider", {"motor_speed": 0.1, "motor_force": 50}), lambda b: b.getX() - 200),
    ],
)
def test_one_click_ties_a_motor_to_a_key_and_its_joint_holds_meanwhile(rule, moved):
    arm = BodyPlan("arm", "block", (), {"x": 200, "y": 100}, (rule,), shape="box")
    u = built(replace(SIDE, bodies=(arm,)))
    u.bench.select("arm")
    u.app.shell.redraw()
    u.click(u.tipped("Tie it to a key"))
    idle, driven = (run(u, 20, keys).objects["arm"] for keys in ("", "D"))
    assert (moved(idle), moved(driven)) == pytest.approx((0, 2), abs=0.1)
    assert (idle.getY(), driven.getY()) == pytest.approx((100, 100))
    u.pick("D", "Q")
    assert u.part("arm").rules[1].condition == "key(Q)"


def test_a_selection_is_saved_as_a_part_and_works_in_another_window():
    u = built(SIDE, buggy=(100, 296), crate=(300, 300))
    for _twice in range(2):
        u.bench.select("buggy", "rear_wheel", "front_wheel")
        u.app.shell.redraw()
        u.click("Save as a part")
        u.press("Enter")
    assert [path.stem for path in own_parts.paths()] == ["buggy-2", "buggy"]
    other = built(SIDE)
    other.app.shell.redraw()
    other.put("buggy", (400, 280))
    assert len(other.world.bodies) == 3 and run(other, 80, "D").objects["buggy"].getX() > 500


def test_a_damaged_part_says_what_is_wrong_when_it_is_dropped():
    storage.write(own_parts.folder() / "bent.toml", '[[body]]\nname = "a"\nmas = 2\n')
    u = Builder()
    u.put("bent", (100, 100))
    assert "bent.toml" in u.reads() and not u.world.bodies and not u.app.shell.problem


def test_a_shot_goes_with_the_last_cannon_that_fires_it():
    u = built(World(), cannon=(100, 100))
    world, _copies = editing.duplicate(u.world, ["cannon"], (50, 0))
    assert [b.name for b in editing.delete(world, ["cannon"]).bodies] == ["shot", "cannon2"]
    assert not editing.delete(world, ["cannon", "cannon2"]).bodies


def test_play_keeps_the_arrows_and_offers_the_heros_dials_not_a_gems():
    u = built(SIDE, jumper=(100, 300), gem=(300, 300))
    u.press("V", "F5")
    assert list(u.app.playback.constants())[:2] == ["jumper.jump_height", "jumper.top_speed"]
    assert u.app.playback.shows("arrows")


def test_page_down_goes_through_the_gallery():
    names = [path.stem for path in paths_in("gallery")]
    u = Builder("billiards")
    u.press("PageDown")
    assert u.app.playback.setup.name == names[names.index("billiards") + 1]


def test_the_lists_of_a_new_touch_have_headings_and_up_enters_at_the_last_item():
    u = built(World(), master=(100, 100), peg=(200, 100))
    u.app.shell.redraw()
    u.pick("Events", "When two things touch…")
    assert "Who touches?" in u.look()
    u.press("Up", "Enter")
    assert "What does peg touch?" in u.look()


def test_six_balls_stacked_on_the_edge_of_the_screen_stay_six():
    values = {"x": 300, "solid": True, "edge": "bounce", "restitution": 0.85}
    balls = tuple(
        BodyPlan(f"ball{n}", values={**values, "y": 345 - 26 * n}, rules=(RulePlan("fall"),))
        for n in range(6)
    )
    scene = run(built(World(bodies=balls)), 400)
    heights = sorted(ball.getY() for ball in scene.objects.values())
    assert all(b - a > 22 for a, b in itertools.pairwise(heights)), heights


def test_the_arrow_keys_strengthen_the_whole_bridge():
    u = Builder("bridge")
    u.press("Right")
    planks = [body for body in u.world.bodies if body.name.startswith("plank")]
    assert {rule.values["breaks_at"] for plank in planks for rule in plank.rules} == {25}
